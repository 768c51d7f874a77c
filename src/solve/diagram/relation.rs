//! Transition relations that touch only a few levels, and the image, preimage and projection of a
//! set.
//!
//! A relation is itself a diagram. It has two levels for each level that it touches: the value
//! before, then a code for the value after.

use super::{Diagrams, Edge, NO_COLUMN, Node, Operation, Value};
use crate::solve::budget::Bounded;
use std::ops::RangeInclusive;

/// The code that leaves a value unchanged. A code below 65,536 is the new value itself. Any other
/// code adds `code - UNCHANGED` to the value, so that incrementing a counter is one edge, however
/// many values the counter takes.
const UNCHANGED: u32 = 1 << 18;

/// The levels that a relation touches, or that a projection keeps, in ascending order.
///
/// Each is paired with an operation that identifies it together with the levels below it. So acts
/// whose last levels are the same, as they all are when a clock runs, share cached results for
/// those levels.
#[derive(PartialEq, Eq)]
pub struct Levels(Vec<(Column, Operation)>);

impl Levels {
    pub fn top(&self) -> Option<usize> {
        self.columns().next().map(|column| column.level)
    }

    pub fn columns(&self) -> impl Iterator<Item = &Column> {
        self.0.iter().map(|(column, _)| column)
    }
}

/// A transition on one level: a range of values before, and the codes of the values after.
pub struct Change {
    before: RangeInclusive<Value>,
    codes: RangeInclusive<u32>,
}

impl Change {
    pub fn keep(before: RangeInclusive<Value>) -> Self {
        let codes = UNCHANGED..=UNCHANGED;
        Self { before, codes }
    }

    pub fn to_any(before: RangeInclusive<Value>, after: RangeInclusive<Value>) -> Self {
        let codes = u32::from(*after.start())..=u32::from(*after.end());
        Self { before, codes }
    }

    /// The changes of every value but those `apart`, which are in ascending order. Each becomes
    /// `after`, or stays as it is.
    pub fn all_but(apart: &[Value], after: Option<Value>) -> Vec<Self> {
        let apart = || apart.iter().map(|&it| u32::from(it));
        let firsts = std::iter::once(0).chain(apart().map(|it| it + 1));
        let gaps = firsts.zip(apart().chain([1 << Value::BITS]));
        Vec::from_iter(gaps.filter(|(first, end)| first < end).map(|(first, end)| {
            let before = first as Value..=(end - 1) as Value;
            match after {
                None => Self::keep(before),
                Some(after) => Self::to_any(before, after..=after),
            }
        }))
    }

    /// The change from one value to another. It is coded as a difference unless that is larger than
    /// the new value.
    pub fn of(before: Value, after: Value) -> Self {
        let code = match before.abs_diff(after) <= after {
            true => UNCHANGED + u32::from(after) - u32::from(before),
            false => after.into(),
        };
        let (before, codes) = (before..=before, code..=code);
        Self { before, codes }
    }
}

/// One level of a relation or of a projection.
#[derive(Clone, PartialEq, Eq, Hash)]
pub struct Column {
    pub level: usize,
    /// If set, a projection keeps only the listed values distinct, and replaces every other by the
    /// second field.
    pub coarse: Option<(Vec<Value>, Value)>,
}

impl Column {
    /// Whether this column is on the other's level, and tells apart all the values that it does.
    pub fn refines(&self, other: &Self) -> bool {
        self.level == other.level
            && match (&self.coarse, &other.coarse) {
                (Some((own, _)), Some((its, _))) => its.iter().all(|it| own.contains(it)),
                (own, _) => own.is_none(),
            }
    }

    /// The transitions of all the values that `before` stands for, given that it becomes `after`.
    pub fn changes(&self, before: Value, after: Value) -> Vec<Change> {
        match &self.coarse {
            Some((apart, rest)) if before == *rest => {
                Change::all_but(apart, (after != before).then_some(after))
            }
            _ => vec![Change::of(before, after)],
        }
    }
}

/// The offsets to add to the two ends of a range, or `None` if the codes are absolute values.
fn shifts(codes: Edge) -> Option<[i32; 2]> {
    let shift = |code: u32| code as i32 - UNCHANGED as i32;
    (codes.first > Value::MAX.into()).then(|| [shift(codes.first), shift(codes.last)])
}

/// The range that `first..=last` becomes.
fn after(first: u32, last: u32, codes: Edge) -> (u32, u32) {
    shifts(codes).map_or((codes.first, codes.last), |[low, high]| {
        (
            first.saturating_add_signed(low),
            last.saturating_add_signed(high),
        )
    })
}

impl Diagrams<'_> {
    pub fn levels(&mut self, columns: Vec<Column>) -> Levels {
        let (mut levels, mut below) = (Vec::new(), NO_COLUMN);
        for column in columns.into_iter().rev() {
            let unused = self.new_operation();
            below = *self.tails.entry((column.clone(), below)).or_insert(unused);
            levels.push((column, below));
        }
        levels.reverse();
        Levels(levels)
    }

    pub fn relation(&mut self, levels: impl IntoIterator<Item = usize>) -> Levels {
        let columns = levels.into_iter().map(|level| Column {
            level,
            coarse: None,
        });
        self.levels(columns.collect())
    }

    /// The diagram of a relation whose levels change independently, each in any of the ways given.
    pub fn product(&mut self, levels: &[Vec<Change>]) -> Bounded<Node> {
        levels.iter().try_rfold(Node::END, |below, changes| {
            let base = self.pending.len();
            changes.iter().for_each(|it| self.add_change(it, below));
            self.merge(base)
        })
    }

    /// Adds a pending edge for a change, which goes on with the relation `below`.
    pub(super) fn add_change(&mut self, Change { before, codes }: &Change, below: Node) {
        let inner = self.pending.len();
        self.add(*codes.start(), *codes.end(), below);
        let codes = self.make(inner, &[]);
        self.add((*before.start()).into(), (*before.end()).into(), codes);
    }

    /// The image of a set: all the lists that its lists may become. `level` is the level of the
    /// set's node, and `changes` is the relation's diagram.
    pub fn image(
        &mut self,
        set: Node,
        level: usize,
        relation: &Levels,
        changes: Node,
    ) -> Bounded<Node> {
        self.image_below(set, level, &relation.0, changes)
    }

    fn image_below(
        &mut self,
        set: Node,
        level: usize,
        levels: &[(Column, Operation)],
        changes: Node,
    ) -> Bounded<Node> {
        if set.is_empty() || changes.is_empty() {
            return Ok(Node::EMPTY);
        }
        let Some((&(Column { level: touched, .. }, operation), lower)) = levels.split_first()
        else {
            return Ok(set);
        };
        let key = (operation, [set, changes, Node::EMPTY]);
        if let Some(answer) = self.recall(key) {
            return Ok(answer);
        }
        let base = self.pending.len();
        for index in self.span(set) {
            let edge = self.edges[index];
            if level < touched {
                let child = self.image_below(edge.child, level + 1, levels, changes)?;
                self.add(edge.first, edge.last, child);
                continue;
            }
            for index in self.span_over(changes, edge.first, edge.last) {
                let before = self.edges[index];
                for index in self.span(before.child) {
                    let codes = self.edges[index];
                    let child = self.image_below(edge.child, level + 1, lower, codes.child)?;
                    let (first, last) = (edge.first.max(before.first), edge.last.min(before.last));
                    let (first, last) = after(first, last, codes);
                    self.add(first, last, child);
                }
            }
        }
        let answer = match level < touched {
            true => self.make(base, &[set]),
            false => self.merge(base)?,
        };
        self.remember(key, answer)
    }

    /// The preimage of `target`, restricted to `within`: the lists of `within` that may become a
    /// list of `target`.
    pub fn preimage(
        &mut self,
        [within, target]: [Node; 2],
        level: usize,
        relation: &Levels,
        changes: Node,
    ) -> Bounded<Node> {
        self.preimage_below([within, target], level, &relation.0, changes)
    }

    fn preimage_below(
        &mut self,
        [within, target]: [Node; 2],
        level: usize,
        levels: &[(Column, Operation)],
        changes: Node,
    ) -> Bounded<Node> {
        if within.is_empty() || target.is_empty() || changes.is_empty() {
            return Ok(Node::EMPTY);
        }
        let Some((&(Column { level: touched, .. }, operation), lower)) = levels.split_first()
        else {
            return self.intersection(within, target);
        };
        let key = (operation, [within, target, changes]);
        if let Some(answer) = self.recall(key) {
            return Ok(answer);
        }
        if level < touched {
            let below = |this: &mut Self, within, target| {
                this.preimage_below([within, target], level + 1, levels, changes)
            };
            let answer = Self::zip(self, |it| it, [within, target], below)?;
            return self.remember(key, answer);
        }
        let base = self.pending.len();
        for index in self.span(within) {
            let edge = self.edges[index];
            for index in self.span_over(changes, edge.first, edge.last) {
                let before = self.edges[index];
                let (first, last) = (edge.first.max(before.first), edge.last.min(before.last));
                for index in self.span(before.child) {
                    let codes = self.edges[index];
                    let (lowest, highest) = after(first, last, codes);
                    for index in self.span_over(target, lowest, highest) {
                        let goal = self.edges[index];
                        let sets = [edge.child, goal.child];
                        let child = self.preimage_below(sets, level + 1, lower, codes.child)?;
                        let (first, last) = shifts(codes).map_or((first, last), |[low, high]| {
                            (
                                first.max(goal.first.saturating_add_signed(-high)),
                                last.min(goal.last.saturating_add_signed(-low)),
                            )
                        });
                        self.add(first, last, child);
                    }
                }
            }
        }
        let answer = self.merge(base)?;
        self.remember(key, answer)
    }

    /// Projects a set onto the `kept` levels, by existential quantification of the others.
    pub fn project(&mut self, set: Node, level: usize, kept: &Levels) -> Bounded<Node> {
        self.project_below(set, level, &kept.0)
    }

    fn project_below(
        &mut self,
        set: Node,
        level: usize,
        columns: &[(Column, Operation)],
    ) -> Bounded<Node> {
        let Some((&(ref column, operation), lower)) = columns.split_first() else {
            return Ok(set.min(Node::END));
        };
        let key = (operation, [set, Node::EMPTY, Node::EMPTY]);
        if let Some(answer) = self.recall(key) {
            return Ok(answer);
        }
        let (base, mut answer) = (self.pending.len(), Node::EMPTY);
        for index in self.span(set) {
            let Edge { first, last, child } = self.edges[index];
            if level < column.level {
                let child = self.project_below(child, level + 1, columns)?;
                answer = self.union(answer, child)?;
                continue;
            }
            let child = self.project_below(child, level + 1, lower)?;
            let Some((apart, rest)) = &column.coarse else {
                self.add(first, last, child);
                continue;
            };
            let mut others = last - first + 1;
            for value in apart.iter().map(|&value| u32::from(value)) {
                if (first..=last).contains(&value) {
                    self.add(value, value, child);
                    others -= 1;
                }
            }
            if others > 0 {
                self.add((*rest).into(), (*rest).into(), child);
            }
        }
        if level == column.level {
            answer = self.merge(base)?;
        }
        self.remember(key, answer)
    }
}
