//! Groups the lines of a block into rules, and reads each: its head, then its body.

use super::keywords::{ArgumentKind, Context};
use super::lines::Line;
use super::symbols::Kind;
use super::{Reader, Scope};
use crate::diagnostic::{Diagnostic, Span, tr};
use crate::game::{Effect, Expr, ObjectId, OnceId, RoutineId, Rule, Signal, Trigger};

/// A rule being read.
#[derive(Default)]
pub struct Draft<'a> {
    /// Each trigger, with the line that gives it. A line with an error gives none, but the rule's
    /// other lines are still checked.
    pub triggers: Vec<(Trigger, &'a Line)>,
    pub is_unique: bool,
    pub condition: Option<Expr>,
    pub effects: Vec<Effect>,
}

impl<'a> Reader<'a> {
    /// Reads the rules among the lines of a room, of `#PARTOUT` or of the object `owner`. Routines
    /// go straight to the rules of every room.
    pub fn rules(&mut self, block: &[&'a Line], owner: Option<ObjectId>) -> Vec<Rule> {
        let is_body = |line: &Line| line.directive.context == Context::RuleBody;
        let mut lines = block.to_vec();
        lines.retain(|line| is_body(line) || line.directive.context == Context::RuleHead);
        let mut rules = Vec::new();
        for group in lines.chunk_by(|_, line| is_body(line)) {
            let (head, body) = (group[0], &group[1..]);
            let stray = match head.directive.name {
                _ if is_body(head) => Some(head),
                "ACTION" => {
                    rules.extend(self.rule(head, &[], owner));
                    body.first().copied()
                }
                "ROUTINE" => {
                    let routine = self.rule(head, body, owner);
                    self.game.everywhere.extend(routine);
                    None
                }
                _ => {
                    rules.extend(self.rule(head, body, owner));
                    None
                }
            };
            if let Some(line) = stray {
                self.report.push(self.outside_rule(line));
            }
        }
        rules
    }

    fn outside_rule(&self, line: &Line) -> Diagnostic {
        let [name, instead, after, entry, turn, is] = [
            line.directive.name,
            "AU_LIEU",
            "APRES",
            "ENTREE",
            "CHAQUE_TOUR",
            "NATURE",
        ]
        .map(|it| self.script.spell(it));
        let message = tr!(
            "`{name}` has no rule to belong to",
            "`{name}` ne se rattache à aucune règle"
        );
        let hint = match line.directive.name {
            "ETAT" => tr!(
                "an object's first states go in its `{is}` line",
                "les états de départ d'un objet se donnent sur sa ligne `{is}`"
            ),
            _ => tr!(
                "it follows the head of a rule, such as `{instead}`, `{after}`, `{entry}` or `{turn}`",
                "cette ligne doit suivre l'en-tête d'une règle, comme `{instead}`, `{after}`, `{entry}` ou `{turn}`"
            ),
        };
        Diagnostic::error("outside-rule", message)
            .at(&line.keyword)
            .hint(hint)
    }

    /// Reads one rule of the script. Each trigger becomes a rule of its own, and with `UNIQUE`,
    /// firing one uses them all up.
    fn rule(&mut self, head: &'a Line, body: &[&'a Line], owner: Option<ObjectId>) -> Vec<Rule> {
        let is_automatic = matches!(head.directive.name, "ACTION" | "ENTREE" | "CHAQUE_TOUR");
        self.scope = Scope {
            has_first: !is_automatic,
            has_nouns: !is_automatic,
            may_draw: true,
        };
        let (patterns, body): (Vec<&Line>, Vec<_>) =
            (body.iter()).partition(|line| matches!(line.directive.name, "OU" | "SAUF"));
        let mut draft = match head.directive.name {
            "COMMANDE" => self.command(head, &patterns),
            "AU_LIEU" | "APRES" => self.action_rule(head, &patterns, owner),
            "SUJET" | "REPONSE" => self.topic_rule(head, &patterns, owner),
            name => {
                patterns
                    .iter()
                    .for_each(|line| self.misplaced_pattern(head, line));
                match name {
                    "ACTION" => self.masked_action(head),
                    "ROUTINE" => self.routine(head),
                    "ENTREE" => self.simple_head(head, 0, Some(Trigger::Entry)),
                    _ => self.simple_head(head, 0, Some(Trigger::EachTurn)),
                }
            }
        };
        let lines = self.body(&mut draft, head, &body);
        self.scope = Scope::default();
        let once = draft.is_unique.then(|| self.new_once());
        let rule = |&(trigger, line): &(Trigger, &Line)| {
            // Coverage counts the wordings of a `#COMMANDE` apart, and any other rule as one.
            let line = if head.directive.name == "COMMANDE" {
                line
            } else {
                head
            };
            let (condition, effects) = (draft.condition.clone(), draft.effects.clone());
            Rule {
                once,
                lines: lines.clone(),
                keyword: Some(line.keyword.text().into()),
                ..Rule::new(trigger, condition, effects, &line.span)
            }
        };
        draft.triggers.iter().map(rule).collect()
    }

    pub fn new_once(&mut self) -> OnceId {
        self.game.once_count += 1;
        OnceId(self.game.once_count - 1)
    }

    /// Reports an `#OU` or a `#SAUF` under a head that cannot have it.
    pub fn misplaced_pattern(&mut self, head: &Line, line: &Line) {
        let [name, head, condition] =
            [line.directive.name, head.directive.name, "SI"].map(|it| self.script.spell(it));
        let message = tr!(
            "`{name}` cannot follow `{head}`",
            "`{name}` ne peut pas suivre `{head}`"
        );
        let hint = tr!(
            "`{name}` gives a command that the player types; a condition goes in a `{condition}` line",
            "`{name}` donne une commande du joueur ; une condition s'écrit sur une ligne `{condition}`"
        );
        let fault = Diagnostic::error("misplaced-alternative", message).at(&line.keyword);
        self.report.push(fault.hint(hint));
    }

    /// Takes a final flag off a list of arguments. A name of the script's wins over its English
    /// spelling.
    pub fn without_flag<'s>(&mut self, arguments: &'s [Span], flag: &str) -> (&'s [Span], bool) {
        let Some((last, others)) = arguments.split_last() else {
            return (arguments, false);
        };
        let is_own = [Kind::Label, Kind::Object, Kind::Room, Kind::View]
            .iter()
            .any(|&kind| self.symbols.find(kind, last).is_some());
        let is_flag = super::arguments::keyword(last) == flag
            || !is_own
                && (self.keyword(ArgumentKind::Flag, last)).is_some_and(|it| it.name == flag);
        (if is_flag { others } else { arguments }, is_flag)
    }

    /// Reads a head that has only a `UNIQUE` after its first `count` arguments, if anything.
    fn simple_head(&mut self, line: &'a Line, count: usize, trigger: Option<Trigger>) -> Draft<'a> {
        let once = self.spell(ArgumentKind::Flag, "UNIQUE");
        let what = tr!("`{once}` or nothing", "`{once}` ou rien");
        let flag = line.arguments.get(count);
        let flag =
            flag.and_then(|it| self.keyword_among(ArgumentKind::Flag, &["UNIQUE"], it, &what));
        Draft {
            triggers: Vec::from_iter(trigger.map(|trigger| (trigger, line))),
            is_unique: flag.is_some(),
            ..Draft::default()
        }
    }

    fn routine(&mut self, line: &'a Line) -> Draft<'a> {
        let id: Option<RoutineId> = line.id();
        let trigger = id.map(|id| Trigger::Signal(Signal::Routine(id)));
        self.simple_head(line, 1, trigger)
    }
}
