//! The worklist of rooms whose sets of states have grown.
//!
//! It visits them depth first, as a player would: to the end of each branch and back, before the
//! next. So what one branch adds is taken into all the others at once. In any other order, the
//! intermediate sets would distinguish every subset of the branches.

use crate::game::RoomId;
use indexmap::IndexSet;
use std::collections::{BTreeMap, BTreeSet};

#[derive(Default)]
pub struct Tour {
    due: BTreeSet<RoomId>,
    neighbours: BTreeMap<RoomId, IndexSet<RoomId>>,
    path: Vec<RoomId>,
    entered: BTreeSet<RoomId>,
}

impl Tour {
    /// Marks a room as due for a visit, and as a neighbour of the room that `next_room` last
    /// returned, if any.
    pub fn add(&mut self, room: RoomId) {
        self.due.insert(room);
        if let Some(&here) = self.path.last() {
            self.neighbours.entry(here).or_default().insert(room);
        }
    }

    pub fn next_room(&mut self) -> Option<RoomId> {
        loop {
            let next = match self.path.last() {
                Some(here) if self.due.remove(here) => return Some(*here),
                Some(here) => (self.neighbours.get(here).into_iter().flatten())
                    .find(|room| self.due.contains(room) && !self.entered.contains(room)),
                None => {
                    self.entered.clear();
                    Some(self.due.first()?)
                }
            };
            match next.copied() {
                Some(room) => {
                    self.entered.insert(room);
                    self.path.push(room);
                }
                None => _ = self.path.pop(),
            }
        }
    }
}
