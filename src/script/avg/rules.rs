//! Reads the lines that make a rule: its head, then its conditions and results.

use super::Reader;
use super::arguments::{keyword, split_once};
use super::lines::Line;
use super::results::{Meaning, is_action};
use crate::diagnostic::{Diagnostic, Span, tr};
use crate::game::{Effect, Expr, OnceId, Operator, Rule, Trigger, Variable, VerbPhrase};
use crate::text::parse_number;

/// A V0.2 `#COMMANDE` takes the verb, two objects, and two results with their values.
const V02_COMMAND_ARGUMENTS: usize = 7;

/// A rule being read.
#[derive(Default)]
pub struct Draft {
    /// The trigger, or `None` if the head had an error. The lines that follow are then still
    /// checked.
    trigger: Option<Trigger>,
    has_first: bool,
    is_unique: bool,
    condition: Option<Expr>,
    effects: Vec<Effect>,
}

/// Takes a final keyword off a list of arguments.
fn without_last<'a>(arguments: &'a [Span], word: &str) -> (&'a [Span], bool) {
    match arguments {
        [others @ .., last] if keyword(last) == word => (others, true),
        _ => (arguments, false),
    }
}

impl Reader<'_> {
    /// Reads one rule of the script. `body` holds the `#OU`, `#SI`, `#RESULTAT` and `#FAIRE` lines
    /// that follow `head`. Each wording of a command becomes a rule of its own, and with `UNIQUE`,
    /// firing one uses them all up.
    pub fn rule(&mut self, head: &Line, body: &[&Line]) -> Vec<Rule> {
        let mut draft = match head.directive.name {
            "COMMANDE" => self.command(head),
            "ACTION" => self.masked_action(head),
            "ENTREE" => self.automatic(head, Trigger::Entry),
            _ => self.automatic(head, Trigger::EachTurn),
        };
        let (wordings, body): (Vec<&Line>, Vec<_>) =
            body.iter().partition(|line| line.directive.name == "OU");
        let mut triggers = vec![(draft.trigger, head)];
        for line in wordings {
            let order = self.other_wording(head, line);
            draft.has_first &= order.is_none_or(|order| order.first.is_some());
            triggers.push((order.map(Trigger::Command), line));
        }
        for (index, line) in body.iter().enumerate() {
            let follows_a_result = index > 0 && body[index - 1].directive.name != "SI";
            if line.directive.name == "SI" && follows_a_result {
                self.report.push(
                    Diagnostic::warning(
                        "late-condition",
                        tr!(
                            "this condition also governs the results above it",
                            "cette condition porte aussi sur les résultats qui la précèdent"
                        ),
                    )
                    .at(&line.span)
                    .hint(tr!(
                        "move it up, or start another rule before it",
                        "remontez-la, ou commencez une autre règle avant elle"
                    )),
                );
            }
            self.extend_rule(&mut draft, line);
        }
        let once = draft.is_unique.then_some(OnceId(self.game.once_count));
        self.game.once_count += usize::from(draft.is_unique);
        let rule = |(trigger, line): (Option<Trigger>, &Line)| {
            let (condition, effects) = (draft.condition.clone(), draft.effects.clone());
            Some(Rule {
                once,
                keyword: line.span.text().split_whitespace().next().map(String::from),
                ..Rule::new(trigger?, condition, effects, &line.span)
            })
        };
        triggers.into_iter().filter_map(rule).collect()
    }

    fn other_wording(&mut self, head: &Line, line: &Line) -> Option<VerbPhrase> {
        if head.directive.name != "COMMANDE" {
            let fault = Diagnostic::error(
                "misplaced-alternative",
                tr!(
                    "`#OU` gives another wording to a `#COMMANDE` only",
                    "`#OU` ne sert qu'à formuler autrement une `#COMMANDE`"
                ),
            );
            return self.report.fail(fault.at(&line.keyword));
        }
        self.order(
            &line.arguments[0],
            line.arguments.get(1),
            line.arguments.get(2),
        )
    }

    fn command(&mut self, line: &Line) -> Draft {
        let (verb, others) = (&line.arguments[0], &line.arguments[1..]);
        let (others, is_unique) = without_last(others, "UNIQUE");
        let count = 1 + others.len();
        let mut draft = Draft {
            is_unique,
            has_first: true,
            ..Draft::default()
        };
        if count > V02_COMMAND_ARGUMENTS {
            self.choice(
                &line.arguments[count - 1],
                &[("UNIQUE", ())],
                &tr!("the end of the command", "la fin de la commande"),
            );
        } else if matches!(count, 4 | 6) {
            let fault = Diagnostic::error(
                "wrong-argument-count",
                tr!(
                    "this command has too few arguments: each result has a value",
                    "il manque un argument à cette commande : chaque résultat a une valeur"
                ),
            );
            self.report
                .push(fault.at(&line.span).hint(line.directive.usage()));
            return draft;
        } else if count < V02_COMMAND_ARGUMENTS {
            self.report.extension(
                &line.span,
                &tr!(
                    "a command without its two results",
                    "une commande sans ses deux résultats"
                ),
            );
        }
        let order = self.order(verb, others.first(), others.get(1));
        draft.has_first = order.is_none_or(|order| order.first.is_some());
        draft.trigger = order
            .filter(|_| count <= V02_COMMAND_ARGUMENTS)
            .map(Trigger::Command);
        let results = others.get(2..others.len().min(V02_COMMAND_ARGUMENTS - 1));
        self.inline_results(&mut draft, results.unwrap_or_default());
        draft
    }

    pub fn order(
        &mut self,
        verb: &Span,
        first: Option<&Span>,
        second: Option<&Span>,
    ) -> Option<VerbPhrase> {
        let verb = self.verb(verb);
        let (first, second) = (self.optional_object(first), self.optional_object(second));
        Some(VerbPhrase {
            verb: verb?,
            first: first?,
            second: second?,
        })
    }

    /// The pairs of a result and its value on a `#COMMANDE` line.
    fn inline_results(&mut self, draft: &mut Draft, mut pairs: &[Span]) {
        while let [name, rest @ ..] = pairs {
            pairs = &rest[1..];
            if parse_number(name.text()) == Some(0) {
                continue;
            }
            let Some(meaning) = self.result(name) else {
                continue;
            };
            if is_action(&keyword(name)) {
                self.report.extension(
                    name,
                    &tr!(
                        "an action as the result of a command",
                        "une action comme résultat d'une commande"
                    ),
                );
            }
            // A replacement takes the place of the second result too.
            let values = if meaning == Meaning::Replace {
                pairs = &[];
                rest
            } else {
                &rest[..1]
            };
            if meaning == Meaning::Replace && values.len() == 1 {
                return self.report.push(
                    Diagnostic::error(
                        "misplaced-replacement",
                        tr!(
                            "a replacement takes the place of both results",
                            "un remplacement occupe la place des deux résultats"
                        ),
                    )
                    .at(name)
                    .hint(tr!(
                        "write `RES_CMD_OBJ_REMPLACE,ancien,0,nouveau`",
                        "écrivez `RES_CMD_OBJ_REMPLACE,ancien,0,nouveau`"
                    )),
                );
            }
            draft
                .effects
                .extend(self.effect(meaning, name, values, draft.has_first));
        }
    }

    fn masked_action(&mut self, line: &Line) -> Draft {
        let (mask, name) = (&line.arguments[0], &line.arguments[1]);
        let (mut values, is_global) = without_last(&line.arguments[2..], "VAR_GLOBALE");
        if let [_, last] = values {
            self.choice(
                last,
                &[("VAR_GLOBALE", ())],
                &tr!("the end of the action", "la fin de l'action"),
            );
            values = &values[..1];
        }
        let bits = self.number(mask, 0..=u8::MAX, &tr!("a mask", "un masque"));
        if bits == Some(0) {
            let message = tr!(
                "this action can never run: its mask has no bit set",
                "cette action ne s'exécutera jamais : aucun bit de son masque n'est à 1"
            );
            self.report
                .push(Diagnostic::warning("never-fires", message).at(mask));
        }
        let effect =
            (self.action(name)).and_then(|meaning| self.effect(meaning, name, values, false));
        let variable = if is_global {
            Variable::Global
        } else {
            Variable::Room
        };
        let (variable, bits) = (
            Expr::Variable(variable),
            Expr::Number(bits.unwrap_or(0).into()),
        );
        Draft {
            trigger: effect.is_some().then_some(Trigger::Action),
            condition: Some(Expr::binary(Operator::BitAnd, variable, bits)),
            effects: effect.into_iter().collect(),
            ..Draft::default()
        }
    }

    fn automatic(&mut self, line: &Line, trigger: Trigger) -> Draft {
        let unique = line.arguments.first();
        let unique = unique.and_then(|word| {
            self.choice(
                word,
                &[("UNIQUE", ())],
                &tr!("`UNIQUE` or nothing", "`UNIQUE` ou rien"),
            )
        });
        Draft {
            trigger: Some(trigger),
            is_unique: unique.is_some(),
            ..Draft::default()
        }
    }

    fn extend_rule(&mut self, draft: &mut Draft, line: &Line) {
        let (first, has_first) = (&line.arguments[0], draft.has_first);
        match line.directive.name {
            "SI" => {
                // A condition with an error still counts as one, so that the rule is not reported
                // as hiding the next.
                let condition = self.expression(first, has_first).unwrap_or(Expr::Number(0));
                draft.condition = Some(match draft.condition.take() {
                    Some(earlier) => self.both(earlier, condition, first),
                    None => condition,
                });
            }
            "FAIRE" => draft.effects.extend(self.assignment(line, has_first)),
            _ => {
                let (meaning, values) = (self.result(first), &line.arguments[1..]);
                let effect =
                    meaning.and_then(|meaning| self.effect(meaning, first, values, has_first));
                draft.effects.extend(effect);
            }
        }
    }

    fn assignment(&mut self, line: &Line, has_first: bool) -> Option<Effect> {
        let text = &line.arguments[0];
        let parts = split_once(text, '=').filter(|(name, value)| {
            !name.text().ends_with(['+', '-', '*', '/', ':']) && !value.text().starts_with('=')
        });
        let Some((name, value)) = parts else {
            let fault = Diagnostic::error(
                "invalid-assignment",
                tr!(
                    "expected a variable, `=` and its new value",
                    "il faut ici une variable, `=` et sa nouvelle valeur"
                ),
            )
            .at(text);
            return self.report.fail(fault.hint(line.directive.usage()));
        };
        if keyword(&name) == "ICI" {
            let fault = Diagnostic::error(
                "cannot-be-set",
                tr!("`ICI` cannot be changed", "`ICI` ne peut pas être modifié"),
            )
            .at(&name);
            return self.report.fail(fault.hint(tr!(
                "move the player with `#RESULTAT RES_CMD_DEPL,salle`",
                "déplacez le joueur avec `#RESULTAT RES_CMD_DEPL,salle`"
            )));
        }
        let (variable, value) = (self.variable(&name), self.expression(&value, has_first));
        Some(Effect::Assign(variable?, value?))
    }
}
