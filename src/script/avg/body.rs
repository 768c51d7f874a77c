//! Reads the body of a rule: its conditions, and its effects with their branches.

use super::Reader;
use super::lines::Line;
use super::rules::Draft;
use crate::diagnostic::{Diagnostic, Span, tr};
use crate::game::{Effect, Expr, Operator, RuleLines, with_nested};
use std::sync::Arc;

/// The most branches that may be open at once. Each `#SINON` with a condition counts as one.
const MAX_BRANCHES: usize = 64;

/// A `#QUAND` that has not met its `#FIN` yet.
struct OpenBranch<'a> {
    line: &'a Line,
    /// The effects that come before the `#QUAND`.
    before: Vec<Effect>,
    /// The conditions and the effects of the parts that are complete.
    parts: Vec<(Expr, Vec<Effect>)>,
    /// The condition of the part being read. It is `None` after a `#SINON` that has none.
    condition: Option<Expr>,
}

impl OpenBranch<'_> {
    /// Closes the branch, whose last part is `effects`. Returns the list that it belongs to.
    fn close(mut self, mut effects: Vec<Effect>) -> Vec<Effect> {
        if let Some(condition) = self.condition {
            self.parts.push((condition, std::mem::take(&mut effects)));
        }
        for (condition, then) in self.parts.into_iter().rev() {
            effects = vec![Effect::If(condition, then, effects)];
        }
        self.before.extend(effects);
        self.before
    }
}

impl<'a> Reader<'a> {
    /// Adds the body to the draft, and returns the line of each of the rule's effects.
    pub fn body(&mut self, draft: &mut Draft, head: &Line, lines: &[&'a Line]) -> Arc<RuleLines> {
        let mut open: Vec<OpenBranch> = Vec::new();
        let mut effects = std::mem::take(&mut draft.effects);
        let mut has_reported = false;
        let mut effect_lines = vec![None; with_nested(&effects).count()];
        for (index, &line) in lines.iter().enumerate() {
            if open.iter().map(|it| 1 + it.parts.len()).sum::<usize>() > MAX_BRANCHES {
                let message = tr!(
                    "more than {MAX_BRANCHES} branches are open here",
                    "plus de {MAX_BRANCHES} branches sont ouvertes ici"
                );
                let fault = Diagnostic::error("nested-too-deep", message);
                self.report.push(fault.at(&lines[index - 1].span));
                return RuleLines::new(&head.span, Vec::new());
            }
            match (line.directive.name, open.last_mut()) {
                ("SI", branch) => {
                    if index > 0 && lines[index - 1].directive.name != "SI" {
                        self.late_condition(line, branch.is_some());
                    }
                    let condition = self.condition(&line.arguments[0]);
                    self.add_condition(draft, condition, &line.arguments[0]);
                }
                ("QUAND", _) => {
                    effect_lines.push(Some(line.span.clone()));
                    open.push(OpenBranch {
                        line,
                        before: std::mem::take(&mut effects),
                        parts: Vec::new(),
                        condition: Some(self.condition(&line.arguments[0])),
                    })
                }
                ("SINON", Some(branch)) => {
                    self.next_part(branch, line, &mut effects);
                    effect_lines.extend(branch.condition.as_ref().map(|_| Some(line.span.clone())));
                }
                ("FIN", Some(_)) => {
                    effects = open.pop().map(|it| it.close(effects)).unwrap_or_default()
                }
                ("SINON" | "FIN", None) => {
                    if !std::mem::replace(&mut has_reported, true) {
                        self.outside_branch(line);
                    }
                }
                _ => {
                    let statement = self.statement(head, line).unwrap_or_default();
                    let mut span = Some(line.span.clone());
                    effect_lines.extend(with_nested(&statement).map(|_| span.take()));
                    effects.extend(statement);
                }
            }
        }
        while let Some(branch) = open.pop() {
            let end = self.script.spell("FIN");
            let message = tr!(
                "this branch has no `{end}`",
                "il manque le `{end}` qui termine cette branche"
            );
            let hint = tr!(
                "write `{end}` after its last line",
                "écrivez `{end}` après sa dernière ligne"
            );
            let fault = Diagnostic::error("unclosed-branch", message).at(&branch.line.span);
            self.report.push(fault.hint(hint));
            effects = branch.close(effects);
        }
        draft.effects = effects;
        RuleLines::new(&head.span, effect_lines)
    }

    fn next_part(&mut self, branch: &mut OpenBranch, line: &Line, effects: &mut Vec<Effect>) {
        let Some(condition) = branch.condition.take() else {
            let otherwise = self.script.spell("SINON");
            let message = tr!(
                "this can never run: an `{otherwise}` with no condition comes before it",
                "ceci ne s'exécutera jamais : un `{otherwise}` sans condition le précède"
            );
            return (self.report).push(Diagnostic::error("outside-branch", message).at(&line.span));
        };
        branch.parts.push((condition, std::mem::take(effects)));
        let next = line.arguments.first().map(|text| self.without_if(text));
        branch.condition = next.map(|text| self.condition(&text));
    }

    pub fn add_condition(&mut self, draft: &mut Draft, condition: Expr, span: &Span) {
        draft.condition = Some(match draft.condition.take() {
            Some(earlier) => self.joined(Operator::And, earlier, condition, span),
            None => condition,
        });
    }

    fn late_condition(&mut self, line: &Line, is_in_branch: bool) {
        let [when, end] = ["QUAND", "FIN"].map(|it| self.script.spell(it));
        let message = tr!(
            "this condition also governs the results above it",
            "cette condition porte aussi sur les résultats qui la précèdent"
        );
        let hint = tr!(
            "move it up or, for the lines below it alone, write `{when} condition` and `{end}`",
            "remontez-la ou, pour les seules lignes qui suivent, écrivez `{when} condition` et `{end}`"
        );
        let fault = match is_in_branch {
            true => Diagnostic::error("late-condition", message),
            false => Diagnostic::warning("late-condition", message),
        };
        self.report.push(fault.at(&line.span).hint(hint));
    }

    fn outside_branch(&mut self, line: &Line) {
        let [name, when, condition] =
            [line.directive.name, "QUAND", "SI"].map(|it| self.script.spell(it));
        let message = tr!(
            "`{name}` has no `{when}` to belong to",
            "`{name}` ne se rattache à aucun `{when}`"
        );
        let hint = tr!(
            "a branch starts with `{when} condition`; a rule and its `{condition}` need no closing line",
            "une branche commence par `{when} condition` ; une règle et son `{condition}` n'ont pas à être refermés"
        );
        let fault = Diagnostic::error("outside-branch", message).at(&line.keyword);
        self.report.push(fault.hint(hint));
    }
}
