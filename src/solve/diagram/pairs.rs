//! Sets of *pairs*, in which each value before a turn is followed by its present value. Relations
//! are composed by applying them, one after another, to the present values.

use super::{Change, DOUBLING, Diagrams, Edge, Node, Operation, Value};
use crate::solve::budget::Bounded;

/// Gives the transitions of a column, from its index and its values before and after.
type Changes<'a> = &'a dyn Fn(usize, Value, Value) -> Vec<Change>;

impl Diagrams<'_> {
    /// The pairs in which each list of a set is still unchanged.
    pub fn doubled(&mut self, set: Node) -> Bounded<Node> {
        let key = (DOUBLING, [set, Node::EMPTY, Node::EMPTY]);
        if let Some(answer) = (set <= Node::END).then_some(set).or(self.recall(key)) {
            return Ok(answer);
        }
        let base = self.pending.len();
        for index in self.span(set) {
            let Edge { first, last, child } = self.edges[index];
            let child = self.doubled(child)?;
            for value in first..=last {
                let inner = self.pending.len();
                self.add(value, value, child);
                let present = self.make(inner, &[]);
                self.add(value, value, present);
            }
        }
        let answer = self.make(base, &[]);
        self.remember(key, answer)
    }

    /// Turns a set of pairs into the diagram of a relation.
    pub fn relation_of(&mut self, pairs: Node, changes: Changes) -> Bounded<Node> {
        let operation = self.new_operation();
        self.relation_below(pairs, 0, (operation, changes))
    }

    fn relation_below(
        &mut self,
        pairs: Node,
        column: usize,
        way @ (operation, changes): (Operation, Changes),
    ) -> Bounded<Node> {
        let key = (operation, [pairs, Node::EMPTY, Node::EMPTY]);
        if let Some(answer) = (pairs <= Node::END).then_some(pairs).or(self.recall(key)) {
            return Ok(answer);
        }
        let base = self.pending.len();
        for index in self.span(pairs) {
            let befores = self.edges[index];
            for index in self.span(befores.child) {
                let afters = self.edges[index];
                let below = self.relation_below(afters.child, column + 1, way)?;
                for before in befores.first..=befores.last {
                    for after in afters.first..=afters.last {
                        for change in changes(column, before as Value, after as Value) {
                            self.add_change(&change, below);
                        }
                    }
                    self.step()?;
                }
            }
        }
        let answer = self.merge(base)?;
        self.remember(key, answer)
    }
}
