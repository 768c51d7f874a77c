//! The FF heuristic (Hoffmann and Nebel, 2001). In the *relaxed* game, a fact that was once true
//! stays true. The length of a plan for it estimates how far a win is, and the acts that can start
//! that plan are *helpful*.
//!
//! The relaxed game is an AND/OR graph, which `relax` builds. It is only a guess at the rules: it
//! orders the search, and nothing is ever concluded from it.

use crate::game::{
    Direction, ObjectId, OnceId, Operator, Outcome, Place, RoomId, State, Status, ThingId,
};
use crate::solve::act::Act;
use crate::solve::slot::Slot;
use std::cmp::Reverse;
use std::collections::BinaryHeap;

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Fact {
    Won,
    At(RoomId),
    Exit(RoomId, Direction, RoomId),
    Lies(ThingId, Place),
    LiesNot(ThingId, Place),
    Is(ThingId, ObjectId),
    /// Whether a thing has a status.
    Status(ThingId, Status, bool),
    Unspent(OnceId),
    /// A comparison of a variable with a constant.
    Compares(Slot, Operator, i16),
}

impl Fact {
    fn holds(self, state: &State) -> bool {
        match self {
            Self::Won => state.outcome == Some(Outcome::Won),
            Self::At(room) => state.room == room,
            Self::Exit(room, way, to) => state.rooms[&room].exits[way] == Some(to),
            Self::Lies(thing, place) => state.things[thing].place == place,
            Self::LiesNot(thing, place) => state.things[thing].place != place,
            Self::Is(thing, object) => state.things[thing].object == object,
            Self::Status(thing, status, has) => state.things[thing].statuses.has(status) == has,
            Self::Unspent(once) => !state.spent[once],
            Self::Compares(slot, operator, number) => {
                let value = match slot {
                    Slot::Named(id) => state.variables[id],
                    Slot::RoomVariable(room) => state.rooms[&room].variable.into(),
                    _ => state.global.into(),
                };
                compares(value, operator, number)
            }
        }
    }
}

pub fn compares(left: i16, operator: Operator, right: i16) -> bool {
    match operator {
        Operator::Equal => left == right,
        Operator::Less => left < right,
        Operator::LessOrEqual => left <= right,
        Operator::Greater => left > right,
        Operator::GreaterOrEqual => left >= right,
        _ => left != right,
    }
}

/// An index into the nodes of a graph.
pub type NodeId = usize;

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Gate {
    /// It holds if it does in the state, or if any input does.
    Fact(Fact),
    Any,
    All,
    /// An act, which can be done once its one input holds.
    Act(Act),
}

pub struct Graph {
    gates: Vec<Gate>,
    inputs: Vec<Vec<NodeId>>,
    /// For each node, those that it is an input of, and that may serve to win.
    users: Vec<Vec<u32>>,
    /// For each node, how many of its inputs must hold.
    needs: Vec<u32>,
    /// The nodes that may serve to win, and that may hold with no input.
    leaves: Vec<(NodeId, Option<Fact>)>,
    won: NodeId,
}

impl Graph {
    pub fn new(gates: Vec<Gate>, inputs: Vec<Vec<NodeId>>, won: NodeId) -> Self {
        let (mut users, mut leaves) = (vec![Vec::new(); gates.len()], Vec::new());
        let (mut is_useful, mut stack) = (vec![false; gates.len()], vec![won]);
        while let Some(node) = stack.pop() {
            if !std::mem::replace(&mut is_useful[node], true) {
                inputs[node]
                    .iter()
                    .for_each(|&it| users[it].push(node as u32));
                stack.extend(&inputs[node]);
                match gates[node] {
                    Gate::Fact(fact) => leaves.push((node, Some(fact))),
                    Gate::All if inputs[node].is_empty() => leaves.push((node, None)),
                    _ => {}
                }
            }
        }
        let need = |(gate, inputs): (&Gate, &Vec<_>)| match gate {
            Gate::All => inputs.len() as u32,
            _ => 1,
        };
        Self {
            needs: gates.iter().zip(&inputs).map(need).collect(),
            gates,
            inputs,
            users,
            leaves,
            won,
        }
    }
}

/// The working memory for estimates on one graph.
pub struct Estimator<'a> {
    graph: &'a Graph,
    /// For each node, how many more of its inputs must hold.
    missing: Vec<u32>,
    /// For each node, the sum of the costs of the inputs that made it hold (the additive heuristic).
    costs: Vec<u32>,
    /// For each node, the input that made it hold.
    supporters: Vec<u32>,
}

impl<'a> Estimator<'a> {
    pub fn new(graph: &'a Graph) -> Self {
        let zeros = || vec![0; graph.gates.len()];
        Self {
            graph,
            missing: zeros(),
            costs: zeros(),
            supporters: zeros(),
        }
    }

    /// The length of a relaxed plan and its helpful acts, or `None` if there is no such plan.
    pub fn estimate(&mut self, state: &State) -> Option<(u32, Vec<Act>)> {
        self.propagate(state)?;
        let Graph { gates, inputs, .. } = self.graph;
        let (mut length, mut helpful, mut stack) = (0, Vec::new(), vec![self.graph.won]);
        while let Some(node) = stack.pop() {
            // A node that holds has no input missing, so that count is free to mark it as visited.
            if self.costs[node] == 0 || std::mem::replace(&mut self.missing[node], 1) == 1 {
                continue;
            }
            match gates[node] {
                Gate::All => stack.extend(&inputs[node]),
                _ => stack.push(self.supporters[node] as usize),
            }
            if let Gate::Act(act) = gates[node] {
                length += 1;
                helpful.extend((self.costs[node] == 1 && !helpful.contains(&act)).then_some(act));
            }
        }
        Some((length, helpful))
    }

    /// Works out the cost of each node, cheapest first, until the win has one.
    fn propagate(&mut self, state: &State) -> Option<()> {
        let graph = self.graph;
        self.missing.copy_from_slice(&graph.needs);
        self.costs.fill(0);
        // `ready` holds nodes of the cost being dealt with, and `later` the dearer ones.
        let (mut ready, mut later) = (Vec::new(), BinaryHeap::new());
        for &(node, fact) in &graph.leaves {
            if fact.is_none_or(|it| it.holds(state)) {
                self.missing[node] = 0;
                ready.push(node);
            }
        }
        loop {
            let node = (ready.pop()).or_else(|| later.pop().map(|Reverse((_, it))| it))?;
            if node == graph.won {
                return Some(());
            }
            let cost = self.costs[node];
            for user in graph.users[node].iter().map(|&it| it as usize) {
                if self.missing[user] == 0 {
                    continue;
                }
                self.missing[user] -= 1;
                self.costs[user] = self.costs[user].saturating_add(cost);
                if self.missing[user] == 0 {
                    let own = u32::from(matches!(graph.gates[user], Gate::Act(_)));
                    self.costs[user] = self.costs[user].saturating_add(own);
                    self.supporters[user] = node as u32;
                    match self.costs[user] == cost {
                        true => ready.push(user),
                        false => later.push(Reverse((self.costs[user], user))),
                    }
                }
            }
        }
    }
}
