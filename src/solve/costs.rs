//! Finds what makes a game too large to explore, so that the report can say what to change.

use super::answers::expressions;
use super::counters::constant;
use super::slot::Slot;
use super::space::Space;
use crate::diagnostic::Span;
use crate::game::{Expr, ObjectId, Variable, VariableId};
use std::cmp::Reverse;

/// A variable that has taken no more values than this is not worth naming.
const FEW_VALUES: usize = 12;
const MOST_VARIABLES: usize = 3;

/// The causes of an exploration that did not end.
#[derive(Clone, Debug)]
pub struct Costs {
    /// The variables that took the most values, with the costliest first.
    pub variables: Vec<CostlyVariable>,
    /// The portable objects whose places bear on the outcome.
    pub objects: Vec<ObjectId>,
    /// Whether a carrying limit or a capacity makes every portable object count.
    pub counts_things: bool,
}

#[derive(Clone, Debug)]
pub struct CostlyVariable {
    pub variable: VariableId,
    /// How many values it had taken when the exploration stopped.
    pub values: usize,
    /// A rule that computes it or, failing that, one that reads it.
    pub rule: Option<Span>,
}

impl Costs {
    pub(super) fn of(space: &Space) -> Self {
        let game = &space.slice.game;
        let all = || {
            let rules = game.all_rules();
            rules.flat_map(|rule| expressions(rule).map(move |it| (rule, it.0, it.1)))
        };
        let slots = space.slice.layout.slots.iter().zip(&space.runner.values);
        let mut variables = Vec::from_iter(slots.filter_map(|(slot, values)| {
            let (&Slot::Named(variable), true) = (slot, values.len() > FEW_VALUES) else {
                return None;
            };
            let named = Variable::Named(variable);
            let writer = all().find(|it| it.2 == Some(named) && constant(it.1).is_none());
            let reader = || all().find(|it| it.1.parts().any(|it| *it == Expr::Variable(named)));
            Some(CostlyVariable {
                variable,
                values: values.len(),
                rule: writer.or_else(reader).map(|it| it.0.span.clone()),
            })
        }));
        variables.sort_by_key(|it| Reverse(it.values));
        variables.truncate(MOST_VARIABLES);
        Self {
            variables,
            objects: space.mentions().portable_objects(&space.slice.layout.slots),
            counts_things: all().any(|it| it.1.parts().any(|it| matches!(it, Expr::Count(_)))),
        }
    }
}
