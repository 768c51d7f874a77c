//! Multi-valued decision diagrams (MDDs), which hold sets of equally long lists of numbers.
//!
//! A node tests one position of the list, called its *level*, and each edge covers a range of
//! values. Level 0 is at the top. The diagrams are quasi-reduced: no level is skipped, and equal
//! sets share one node. So fifteen objects that may each lie in twenty rooms take fifteen nodes,
//! not 20^15.

mod pairs;
mod relation;

pub use relation::{Change, Column, Levels};

use super::budget::{Bounded, Meter};
use hashbrown::HashTable;
use rustc_hash::{FxBuildHasher, FxHashMap};
use std::hash::BuildHasher;
use std::ops::Range;

pub type Value = u16;

/// A set of lists, identified by the root of its diagram in a [`Diagrams`].
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Node(u32);

impl Node {
    pub const EMPTY: Self = Self(0);
    /// The terminal node below the last level. It is the set that holds only the empty list.
    pub const END: Self = Self(1);

    pub fn is_empty(self) -> bool {
        self == Self::EMPTY
    }
}

/// An edge stands for the lists that start with a value in `first..=last` and go on with any list
/// of `child`.
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
struct Edge {
    first: u32,
    last: u32,
    child: Node,
}

/// Identifies an operation in the keys of the caches.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Operation(u32);

const UNION: Operation = Operation(1);
const INTERSECTION: Operation = Operation(2);
const DIFFERENCE: Operation = Operation(3);
const DOUBLING: Operation = Operation(4);
/// The operation that stands for an empty list of columns.
const NO_COLUMN: Operation = Operation(5);

/// An operation and its operands. Unused operands are `Node::EMPTY`.
type CacheKey = (Operation, [Node; 3]);

const EMPTY_ENTRY: (CacheKey, Node) = ((Operation(0), [Node::EMPTY; 3]), Node::EMPTY);
/// The smallest and the largest size of the operation cache, in entries.
const CACHE_SIZES: Range<usize> = 1 << 10..1 << 20;
const STEPS_BETWEEN_CHECKS: u64 = 1 << 10;
/// The memory that a list takes in addition to its values.
const LIST_BYTES: usize = 64;

/// Owns the nodes of all the diagrams, and the caches of operations on them. There is no garbage
/// collection, but for [`Self::free_since`].
pub struct Diagrams<'a> {
    /// The edges of all the nodes. A node is the index of a header entry, whose `last` is the
    /// number of edges that follow it.
    edges: Vec<Edge>,
    /// The unique table. Each node is stored with its hash, so that the table can grow without
    /// reading the edges.
    nodes: HashTable<(u32, Node)>,
    /// The operation cache. It is direct-mapped, so a new entry may evict an old one.
    cache: Vec<(CacheKey, Node)>,
    /// The results of saturation, which cost too much to be evicted.
    pub closures: FxHashMap<(Operation, [Node; 2]), Node>,
    /// Gives each list of columns its own operation. The key is the list's first column and the
    /// operation of the rest.
    tails: FxHashMap<(Column, Operation), Operation>,
    /// A stack of the edges of the nodes under construction, with those of the innermost call on
    /// top.
    pending: Vec<Edge>,
    operations: u32,
    steps: u64,
    /// The value of `steps` at which the budget is next checked.
    next_check: u64,
    meter: &'a Meter<'a>,
}

impl Drop for Diagrams<'_> {
    fn drop(&mut self) {
        self.meter.hold(0);
    }
}

impl<'a> Diagrams<'a> {
    pub fn new(meter: &'a Meter<'a>) -> Self {
        Self {
            edges: vec![Edge::default(); 2],
            nodes: HashTable::new(),
            cache: vec![EMPTY_ENTRY; CACHE_SIZES.start],
            closures: FxHashMap::default(),
            tails: FxHashMap::default(),
            pending: Vec::new(),
            operations: NO_COLUMN.0,
            steps: 0,
            next_check: 0,
            meter,
        }
    }

    pub fn bytes(&self) -> usize {
        // While a table grows, its old allocation is still in memory.
        size_of_val(&self.edges[..])
            + size_of_val(&self.cache[..])
            + 3 * self.nodes.allocation_size() / 2
            + 2 * self.closures.capacity() * size_of::<CacheKey>()
    }

    /// Counts a small piece of work against the budget.
    pub fn step(&mut self) -> Bounded<()> {
        self.steps += 1;
        if self.steps >= self.next_check {
            self.make_room_for(0)?;
            self.next_check = self.steps + STEPS_BETWEEN_CHECKS;
        }
        Ok(())
    }

    /// The number of steps counted so far.
    pub fn work(&self) -> u64 {
        self.steps
    }

    /// Fails if the time is up, or if this many more bytes would exceed the memory budget.
    pub fn make_room_for(&self, bytes: usize) -> Bounded<()> {
        self.meter.hold(self.bytes());
        self.meter.check(bytes)
    }

    /// Marks the nodes that exist now, for `free_since`.
    pub fn checkpoint(&self) -> Node {
        Node(self.edges.len() as u32)
    }

    /// Frees every node made since a checkpoint. The caller must not use any of them again.
    pub fn free_since(&mut self, checkpoint: Node) {
        self.edges.truncate(checkpoint.0 as usize);
        self.edges.shrink_to_fit();
        self.nodes.retain(|it| it.1 < checkpoint);
        self.nodes.shrink_to_fit(|it| widened(it.0));
        self.cache.fill(EMPTY_ENTRY);
        self.closures = FxHashMap::default();
        self.meter.hold(self.bytes());
    }

    pub fn new_operation(&mut self) -> Operation {
        self.operations += 1;
        Operation(self.operations)
    }

    fn cache_index(&self, (operation, [a, b, c]): CacheKey) -> usize {
        let pair = |high: u32, low: Node| u64::from(high) << 32 | u64::from(low.0);
        let hash = FxBuildHasher.hash_one((pair(operation.0, a), pair(b.0, c)));
        hash as usize & (self.cache.len() - 1)
    }

    pub fn recall(&self, key: CacheKey) -> Option<Node> {
        let (stored_key, answer) = self.cache[self.cache_index(key)];
        (stored_key == key).then_some(answer)
    }

    pub fn remember(&mut self, key: CacheKey, answer: Node) -> Bounded<Node> {
        let rank = self.cache_index(key);
        self.cache[rank] = (key, answer);
        self.step().map(|()| answer)
    }

    /// The indices of a node's edges. Callers hold indices because `edges` may be reallocated while
    /// they iterate.
    fn span(&self, node: Node) -> Range<usize> {
        span(&self.edges, node)
    }

    /// The indices of those of a node's edges that overlap `first..=last`.
    fn span_over(&self, node: Node, first: u32, last: u32) -> Range<usize> {
        let span = self.span(node);
        let edges = &self.edges[span.clone()];
        span.start + edges.partition_point(|edge| edge.last < first)
            ..span.start + edges.partition_point(|edge| edge.first <= last)
    }

    fn add(&mut self, first: u32, last: u32, child: Node) {
        if !child.is_empty() {
            self.pending.push(Edge { first, last, child });
        }
    }

    /// Pops the pending edges from index `base` on, and returns their node. They must be in
    /// ascending order and must not overlap. The result is often one of the `likely` nodes, so
    /// those are compared before the unique table is searched.
    fn make(&mut self, base: usize, likely: &[Node]) -> Node {
        if self.pending.len() == base {
            return Node::EMPTY;
        }
        let mut end = base;
        for index in base + 1..self.pending.len() {
            let (edge, before) = (self.pending[index], &mut self.pending[end]);
            if before.child == edge.child && before.last + 1 == edge.first {
                before.last = edge.last;
            } else {
                end += 1;
                self.pending[end] = edge;
            }
        }
        let node = self.node_of(base..end + 1, likely);
        self.pending.truncate(base);
        node
    }

    /// The node that has these pending edges, which is stored if it is new.
    fn node_of(&mut self, pending: Range<usize>, likely: &[Node]) -> Node {
        let new = &self.pending[pending];
        let is_it = |node: Node| self.edges[span(&self.edges, node)] == *new;
        if let Some(&node) = likely.iter().find(|&&node| is_it(node)) {
            return node;
        }
        let hash = FxBuildHasher.hash_one(new) as u32;
        if let Some(&(_, node)) = (self.nodes).find(widened(hash), |it| it.0 == hash && is_it(it.1))
        {
            return node;
        }
        let node = Node(self.edges.len() as u32);
        self.edges.push(Edge {
            last: new.len() as u32,
            ..Edge::default()
        });
        self.edges.extend_from_slice(new);
        (self.nodes).insert_unique(widened(hash), (hash, node), |it| widened(it.0));
        if 4 * self.nodes.len() > self.cache.len() && self.cache.len() < CACHE_SIZES.end {
            self.cache = self.cache.repeat(2);
        }
        node
    }

    /// Like `make`, but the edges may be in any order. Where they overlap, the child is the union
    /// of their children.
    fn merge(&mut self, base: usize) -> Bounded<Node> {
        self.pending[base..].sort_unstable_by_key(|edge| edge.first);
        if (self.pending[base..].windows(2)).all(|pair| pair[0].last < pair[1].first) {
            return Ok(self.make(base, &[]));
        }
        let pieces = self.pending.split_off(base);
        let mut cuts = Vec::from_iter(pieces.iter().flat_map(|it| [it.first, it.last + 1]));
        cuts.sort_unstable();
        cuts.dedup();
        let mut children = vec![Node::EMPTY; cuts.len()];
        for piece in pieces {
            let rank = |value| cuts.partition_point(|&cut| cut < value);
            for child in &mut children[rank(piece.first)..rank(piece.last + 1)] {
                *child = self.union(*child, piece.child)?;
            }
            self.step()?;
        }
        for (pair, child) in cuts.windows(2).zip(children) {
            self.add(pair[0], pair[1] - 1, child);
        }
        Ok(self.make(base, &[]))
    }

    /// The set that holds only this list.
    pub fn single(&mut self, values: &[Value]) -> Node {
        values.iter().rfold(Node::END, |child, &value| {
            let base = self.pending.len();
            self.add(value.into(), value.into(), child);
            self.make(base, &[])
        })
    }

    pub fn union(&mut self, a: Node, b: Node) -> Bounded<Node> {
        match (a.min(b), a.max(b)) {
            (low, high) if low == high || low.is_empty() => Ok(high),
            (low, high) => self.combine(UNION, low, high, Self::union),
        }
    }

    /// The union of many sets. It is computed as a balanced tree, so that few intermediate results
    /// are large.
    pub fn union_of(&mut self, sets: &[Node]) -> Bounded<Node> {
        if sets.len() < 2 {
            return Ok(sets.first().copied().unwrap_or_default());
        }
        let (low, high) = sets.split_at(sets.len() / 2);
        let (low, high) = (self.union_of(low)?, self.union_of(high)?);
        self.union(low, high)
    }

    pub fn intersection(&mut self, a: Node, b: Node) -> Bounded<Node> {
        match (a.min(b), a.max(b)) {
            (low, high) if low == high || low.is_empty() => Ok(low),
            (low, high) => self.combine(INTERSECTION, low, high, Self::intersection),
        }
    }

    pub fn difference(&mut self, a: Node, b: Node) -> Bounded<Node> {
        match (a, b) {
            _ if a == b || a.is_empty() => Ok(Node::EMPTY),
            (_, Node::EMPTY) => Ok(a),
            _ => self.combine(DIFFERENCE, a, b, Self::difference),
        }
    }

    fn combine(
        &mut self,
        operation: Operation,
        a: Node,
        b: Node,
        combine: impl Fn(&mut Self, Node, Node) -> Bounded<Node>,
    ) -> Bounded<Node> {
        let key = (operation, [a, b, Node::EMPTY]);
        if let Some(answer) = self.recall(key) {
            return Ok(answer);
        }
        let answer = Self::zip(self, |it| it, [a, b], combine)?;
        self.remember(key, answer)
    }

    /// Walks the edges of two nodes together, and builds a node whose child for each value is
    /// `visit` of their two children. `diagrams` gets the [`Diagrams`] from `owner`, so that
    /// `visit` can borrow all of `owner`.
    pub fn zip<T>(
        owner: &mut T,
        diagrams: impl Fn(&mut T) -> &mut Self,
        nodes: [Node; 2],
        mut visit: impl FnMut(&mut T, Node, Node) -> Bounded<Node>,
    ) -> Bounded<Node> {
        let base = diagrams(owner).pending.len();
        let mut spans = nodes.map(|node| diagrams(owner).span(node));
        let mut first = 0;
        while spans.iter().any(|span| !span.is_empty()) {
            let edges = &diagrams(owner).edges;
            let next = (spans.each_ref()).map(|span| edges[span.clone()].first().copied());
            let starts = next.map(|edge| edge.map_or(u32::MAX, |edge| edge.first));
            first = first.max(starts[0].min(starts[1]));
            let [(a, a_last), (b, b_last)] = next.map(|edge| match edge {
                Some(edge) if edge.first <= first => (edge.child, edge.last),
                Some(edge) => (Node::EMPTY, edge.first - 1),
                None => (Node::EMPTY, u32::MAX),
            });
            let (last, child) = (a_last.min(b_last), visit(owner, a, b)?);
            diagrams(owner).add(first, last, child);
            for (span, edge) in spans.iter_mut().zip(next) {
                span.start += usize::from(edge.is_some_and(|edge| edge.last == last));
            }
            first = last + 1;
        }
        Ok(diagrams(owner).make(base, &nodes))
    }

    pub fn contains(&self, set: Node, values: &[Value]) -> bool {
        let below = |node, &value: &Value| {
            let edges = &self.edges[self.span_over(node, value.into(), value.into())];
            edges.first().map(|edge| edge.child)
        };
        values.iter().try_fold(set, below) == Some(Node::END)
    }

    /// The first list of a set in lexicographic order, or `None` if the set is empty.
    pub fn first(&self, mut set: Node) -> Option<Vec<Value>> {
        let mut values = Vec::new();
        while set != Node::END {
            let edge = self.edges[self.span(set)].first()?;
            values.push(edge.first as Value);
            set = edge.child;
        }
        Some(values)
    }

    /// All the lists of a set, in lexicographic order.
    pub fn lists(&self, set: Node) -> Bounded<Vec<Vec<Value>>> {
        let mut lists = vec![(Vec::new(), set)];
        while lists.first().is_some_and(|(_, rest)| *rest != Node::END) {
            let mut longer = Vec::new();
            for (list, rest) in &lists {
                for edge in &self.edges[self.span(*rest)] {
                    let extend = |value| ([list, &[value as Value][..]].concat(), edge.child);
                    longer.extend((edge.first..=edge.last).map(extend));
                }
                if longer.len() >= STEPS_BETWEEN_CHECKS as usize {
                    self.make_room_for(2 * longer.len() * (LIST_BYTES + size_of_val(&list[..])))?;
                }
            }
            lists = longer;
        }
        Ok(lists.into_iter().map(|(list, _)| list).collect())
    }

    /// The number of lists in a set, which is rounded above 2^53.
    pub fn size(&self, set: Node) -> f64 {
        self.count(set, &mut FxHashMap::default())
    }

    /// As `size`. `counted` caches the count of each node.
    pub fn count(&self, set: Node, counted: &mut FxHashMap<Node, f64>) -> f64 {
        if set == Node::END {
            return 1.0;
        }
        if let Some(&count) = counted.get(&set) {
            return count;
        }
        let edges = self.edges[self.span(set)].iter();
        let count = edges
            .map(|edge| f64::from(edge.last - edge.first + 1) * self.count(edge.child, counted))
            .sum();
        counted.insert(set, count);
        count
    }
}

fn widened(hash: u32) -> u64 {
    u64::from(hash) << 32 | u64::from(hash)
}

fn span(edges: &[Edge], node: Node) -> Range<usize> {
    let start = node.0 as usize + 1;
    start..start + edges[start - 1].last as usize
}
