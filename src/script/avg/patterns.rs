//! Reads the heads that match what the player does: `#AU_LIEU`, `#APRES`, `#SUJET` and `#REPONSE`.

use super::Reader;
use super::arguments::{direction, split_once};
use super::keywords::{ArgumentKind, Context, Word};
use super::lines::Line;
use super::rules::Draft;
use super::symbols::Kind;
use crate::diagnostic::{Diagnostic, Span, tr};
use crate::game::{
    Action, Expr, MAX_VERB_WORDS, Nature, ObjectId, Pattern, Phase, Phrase, Trigger, Verb,
};
use crate::text::folded;

const ANY: &str = "*";

/// Splits `PUSH/PULL` into its verbs.
fn alternatives(verbs: &Span) -> Vec<Span> {
    let (mut all, mut rest) = (Vec::new(), verbs.clone());
    while let Some((verb, others)) = split_once(&rest, '/') {
        all.push(verb);
        rest = others;
    }
    all.push(rest);
    all
}

impl<'a> Reader<'a> {
    /// Reads an `#AU_LIEU` or an `#APRES`, with its `#OU` and `#SAUF` lines.
    pub fn action_rule(
        &mut self,
        head: &'a Line,
        others: &[&'a Line],
        owner: Option<ObjectId>,
    ) -> Draft<'a> {
        self.world();
        let phase = match head.directive.name {
            "APRES" => Phase::After,
            _ => Phase::Instead,
        };
        let mut draft = Draft::default();
        for &line in [head].iter().chain(others) {
            let (objects, is_unique) = self.without_flag(&line.arguments[1..], "UNIQUE");
            draft.is_unique |= is_unique;
            let is_exception = line.directive.name == "SAUF";
            let owner = owner.filter(|_| !is_exception);
            for verb in alternatives(&line.arguments[0]) {
                let arguments = [&[verb][..], objects].concat();
                match self.pattern(line, &arguments, owner) {
                    Some(pattern) if is_exception => {
                        let condition = Expr::Not(Box::new(Expr::Matches(pattern)));
                        self.add_condition(&mut draft, condition, &line.span);
                    }
                    Some(pattern) => draft.triggers.push((Trigger::On(phase, pattern), line)),
                    None => {}
                }
            }
        }
        draft
    }

    pub fn has_at_most_two_objects(&mut self, line: &Line, arguments: &[Span]) -> bool {
        let Some(surplus) = arguments.get(3) else {
            return true;
        };
        let message = tr!(
            "a command has a verb, and two objects at most",
            "une commande a un verbe, et deux objets au plus"
        );
        let fault = Diagnostic::error("wrong-argument-count", message).at(surplus);
        self.report.push(fault.hint(self.script.usage(line)));
        false
    }

    /// Reads a verb and its objects. A first object that is left out is `owner`.
    fn pattern(
        &mut self,
        line: &Line,
        arguments: &[Span],
        owner: Option<ObjectId>,
    ) -> Option<Pattern> {
        self.has_at_most_two_objects(line, arguments)
            .then_some(())?;
        let action = self.pattern_action(&arguments[0]);
        if let Some(action) = action.filter(|it| !matches!(it, Action::Any | Action::Verb(_))) {
            return self.without_objects(action, arguments).map(Pattern::from);
        }
        let mut object = |span: Option<&Span>, default| match span.map(|it| (it, it.text())) {
            None | Some((_, "")) => Some(default),
            Some((_, ANY)) => Some(None),
            Some((span, _)) => self.id(Kind::Object, span).map(Some),
        };
        let (first, second) = (
            object(arguments.get(1), owner),
            object(arguments.get(2), None),
        );
        if let (Some(Action::Verb(verb)), Some(owner), 1) = (action, owner, arguments.len()) {
            self.check_receiver(verb, owner, line);
        }
        Some(Pattern {
            action: action?,
            first: first?,
            second: second?,
        })
    }

    fn pattern_action(&mut self, span: &Span) -> Option<Action> {
        if span.text() == ANY {
            return Some(Action::Any);
        }
        let word = Word::find(ArgumentKind::Verb, span.text())
            .or(Word::find(ArgumentKind::Direction, span.text()))
            .filter(|_| self.symbols.find(Kind::Verb, span).is_none());
        Some(match word.map_or("", |word| word.name) {
            "REGARDER" => Action::Look,
            "INVENTAIRE" => Action::Inventory,
            "ATTENDRE" => Action::Wait,
            "ALLER" => Action::Go(None),
            name => match direction(name) {
                Some(way) => Action::Go(Some(self.uses_direction(way))),
                None => Action::Verb(self.verb(span)?),
            },
        })
    }

    /// Checks the arguments of an action that takes no object. `ALLER` may take a direction.
    fn without_objects(&mut self, action: Action, arguments: &[Span]) -> Option<Action> {
        let surplus = match (action, &arguments[1..]) {
            (_, []) => return Some(action),
            (Action::Go(None), [way]) if way.text() == ANY => return Some(action),
            (Action::Go(None), [way]) => return Some(Action::Go(Some(self.direction(way)?))),
            (_, [surplus, ..]) => surplus,
        };
        let message = tr!(
            "`{}` takes no object",
            "`{}` ne prend pas d'objet",
            arguments[0].text()
        );
        let (examine, or) = (
            self.spell(ArgumentKind::Verb, "EXAMINER"),
            self.script.spell("OU"),
        );
        let hint = match action {
            Action::Look => tr!(
                "looking at an object is `{examine}`",
                "regarder un objet, c'est `{examine}`"
            ),
            _ => tr!(
                "another command goes on a line of its own, after `{or}`",
                "une autre commande s'écrit sur une ligne à part, après `{or}`"
            ),
        };
        (self.report).fail(
            Diagnostic::error("unexpected-text", message)
                .at(surplus)
                .hint(hint),
        )
    }

    /// Warns of a rule that was meant for what an object receives, but matches handing over the
    /// object itself.
    fn check_receiver(&mut self, verb: Verb, owner: ObjectId, line: &Line) {
        let is_fixed = self.game.traits(owner).is_some_and(|it| it.is_fixed());
        if is_fixed && matches!(verb, Verb::Give | Verb::Show | Verb::PutIn | Verb::PutOn) {
            let (name, written) = (self.object_name(owner), line.arguments[0].text());
            let message = tr!(
                "the first object is `{name}` here, which the player cannot hold",
                "le premier objet est ici `{name}`, que le joueur ne peut pas tenir"
            );
            let hint = tr!(
                "for what it receives, write `{written},*,{name}`",
                "pour ce qu'il reçoit, écrivez `{written},*,{name}`"
            );
            (self.report).push(
                Diagnostic::warning("never-fires", message)
                    .at(&line.span)
                    .hint(hint),
            );
        }
    }

    /// Reads the words of every `#SUJET` and `#REPONSE`, and numbers them. That takes the whole
    /// script, since two rules that share a word share a number.
    pub fn topics(&mut self) {
        let (mut lines, mut lists, mut head) = (Vec::new(), Vec::new(), "");
        for line in &self.script.lines {
            if line.directive.context == Context::RuleHead || line.opens_block() {
                head = line.directive.name;
            }
            if matches!(head, "SUJET" | "REPONSE") && [head, "OU"].contains(&line.directive.name) {
                let (words, _) = self.topic_words(line);
                let words = words.iter().filter(|word| word.text() != ANY);
                lists.push(Vec::from_iter(words.filter_map(|word| self.topic(word))));
                lines.push(line);
            }
        }
        let Some(last) = lines.last() else { return };
        let language = self.game.language;
        let Some(ids) = self.world().number_topics(&lists, language) else {
            let message = tr!(
                "a game has at most 255 topics and answers",
                "un jeu a au plus 255 sujets et réponses"
            );
            return (self.report).push(Diagnostic::error("too-many", message).at(&last.span));
        };
        self.topics = lines.iter().map(|line| line.index).zip(ids).collect();
    }

    fn topic_words(&mut self, line: &'a Line) -> (&'a [Span], bool) {
        let (others, is_unique) = self.without_flag(&line.arguments[1..], "UNIQUE");
        (&line.arguments[..=others.len()], is_unique)
    }

    fn topic(&mut self, span: &Span) -> Option<Phrase> {
        let word = self.player_word(span);
        let plain = folded(&word.text);
        let runs = plain.split(|letter: char| !letter.is_ascii_alphanumeric());
        let message = match runs.filter(|run| !run.is_empty()).count() {
            1..=MAX_VERB_WORDS => return Some(word),
            0 => tr!(
                "the player could not type this: it has no letter or digit",
                "le joueur ne pourrait pas taper ceci : il n'y a ni lettre ni chiffre"
            ),
            _ => tr!(
                "a topic or an answer has at most {MAX_VERB_WORDS} words; commas separate several",
                "un sujet ou une réponse a au plus {MAX_VERB_WORDS} mots ; s'il y en a plusieurs, des virgules les séparent"
            ),
        };
        (self.report).fail(Diagnostic::error("cannot-be-typed", message).at(span))
    }

    /// Reads a `#SUJET` or a `#REPONSE`, with the `#OU` lines that give it more words.
    pub fn topic_rule(
        &mut self,
        head: &'a Line,
        others: &[&'a Line],
        owner: Option<ObjectId>,
    ) -> Draft<'a> {
        let is_topic = head.directive.name == "SUJET";
        if is_topic && !owner.is_some_and(|id| self.has_nature(id, Nature::Person)) {
            let [topic, is] = ["SUJET", "NATURE"].map(|it| self.script.spell(it));
            let person = self.spell(ArgumentKind::Nature, "PERSONNE");
            let message = tr!(
                "`{topic}` belongs under a person",
                "`{topic}` n'a sa place que sous une personne"
            );
            let hint = tr!(
                "a person is an object that has `{is} {person}`",
                "une personne est un objet qui a `{is} {person}`"
            );
            (self.report).push(
                Diagnostic::error("wrong-nature", message)
                    .at(&head.keyword)
                    .hint(hint),
            );
        }
        let mut draft = Draft::default();
        for &line in [head].iter().chain(others) {
            if line.directive.name == "SAUF" {
                self.misplaced_pattern(head, line);
                continue;
            }
            let (words, is_unique) = self.topic_words(line);
            draft.is_unique |= is_unique;
            let any = words.iter().any(|word| word.text() == ANY).then_some(None);
            let ids = self.topics.get(&line.index).into_iter().flatten();
            for topic in ids.copied().map(Some).chain(any) {
                let pattern = match is_topic {
                    true => Pattern {
                        first: owner,
                        ..Pattern::from(Action::Ask(topic))
                    },
                    false => Pattern::from(Action::Answer(topic)),
                };
                draft
                    .triggers
                    .push((Trigger::On(Phase::Instead, pattern), line));
            }
        }
        draft
    }
}
