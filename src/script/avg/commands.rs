//! Reads the two heads of V0.2, `#COMMANDE` and `#ACTION`, which carry their own results.

use super::Reader;
use super::keywords::{ArgumentKind, Word};
use super::lines::Line;
use super::results::Meaning;
use super::rules::Draft;
use crate::diagnostic::{Diagnostic, Span, tr};
use crate::game::{Expr, Operator, Trigger, Variable, VerbPhrase};
use crate::text::parse_number;

/// A V0.2 `#COMMANDE` takes the verb, two objects, and two results with their values.
const V02_COMMAND_ARGUMENTS: usize = 7;

impl<'a> Reader<'a> {
    /// Reads a `#COMMANDE`, with the `#OU` lines that give its other wordings.
    pub fn command(&mut self, head: &'a Line, patterns: &[&'a Line]) -> Draft<'a> {
        let mut draft = self.command_line(head);
        for &line in patterns {
            let arguments = &line.arguments;
            if line.directive.name == "SAUF" {
                self.misplaced_pattern(head, line);
            } else if self.has_at_most_two_objects(line, arguments)
                && let Some(order) = self.order(&arguments[0], arguments.get(1), arguments.get(2))
            {
                self.scope.has_first &= order.first.is_some();
                draft.triggers.push((Trigger::Command(order), line));
            }
        }
        draft
    }

    fn command_line(&mut self, line: &'a Line) -> Draft<'a> {
        let (verb, others) = (&line.arguments[0], &line.arguments[1..]);
        let (others, is_unique) = self.without_flag(others, "UNIQUE");
        let count = 1 + others.len();
        let mut draft = Draft {
            is_unique,
            ..Draft::default()
        };
        if count > V02_COMMAND_ARGUMENTS {
            self.keyword_among(
                ArgumentKind::Flag,
                &["UNIQUE"],
                &line.arguments[count - 1],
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
                .push(fault.at(&line.span).hint(self.script.usage(line)));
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
        self.scope.has_first = order.is_none_or(|order| order.first.is_some());
        let order = order.filter(|_| count <= V02_COMMAND_ARGUMENTS);
        (draft.triggers).extend(order.map(|order| (Trigger::Command(order), line)));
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
            if Word::find(ArgumentKind::Action, name.text()).is_some() {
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
            draft.effects.extend(self.effect(meaning, name, values));
        }
    }

    pub fn masked_action(&mut self, line: &'a Line) -> Draft<'a> {
        let (mask, name) = (&line.arguments[0], &line.arguments[1]);
        let (mut values, is_global) = self.without_flag(&line.arguments[2..], "VAR_GLOBALE");
        if let [_, last] = values {
            self.keyword_among(
                ArgumentKind::Flag,
                &["VAR_GLOBALE"],
                last,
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
        let effect = (self.action(name)).and_then(|meaning| self.effect(meaning, name, values));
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
            triggers: Vec::from_iter(effect.is_some().then_some((Trigger::Action, line))),
            condition: Some(Expr::binary(Operator::BitAnd, variable, bits)),
            effects: effect.into_iter().collect(),
            ..Draft::default()
        }
    }
}
