//! Sets of game states, and the set operations on them.

use super::budget::Bounded;
use super::diagram::{Diagrams, Node};
use super::slot::Site;
use crate::game::RoomId;
use rustc_hash::FxHashMap;
use std::collections::BTreeMap;

/// A set of states, held as one diagram of slot values for each site. Empty diagrams are not
/// stored.
#[derive(Clone, Default, PartialEq, Eq)]
pub struct States(BTreeMap<Site, Node>);

impl States {
    pub fn only(site: Site, node: Node) -> Self {
        let mut states = Self::default();
        states.set(site, node);
        states
    }

    pub fn at(&self, site: Site) -> Node {
        self.0.get(&site).copied().unwrap_or_default()
    }

    pub fn set(&mut self, site: Site, node: Node) {
        match node.is_empty() {
            true => self.0.remove(&site),
            false => self.0.insert(site, node),
        };
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub fn iter(&self) -> impl Iterator<Item = (Site, Node)> {
        self.0.iter().map(|(&site, &node)| (site, node))
    }

    pub fn rooms(&self) -> impl Iterator<Item = (RoomId, Node)> {
        self.iter().filter_map(|(site, node)| match site {
            Site::Room(room) => Some((room, node)),
            Site::Won | Site::Lost => None,
        })
    }

    /// Adds states at one site, and returns whether the set grew.
    pub fn add(&mut self, site: Site, node: Node, diagrams: &mut Diagrams) -> Bounded<bool> {
        let before = self.at(site);
        let after = diagrams.union(before, node)?;
        self.set(site, after);
        Ok(after != before)
    }

    pub fn add_all(&mut self, other: &Self, diagrams: &mut Diagrams) -> Bounded<()> {
        (other.iter()).try_for_each(|(site, node)| self.add(site, node, diagrams).map(drop))
    }

    /// The set difference.
    pub fn without(&self, other: &Self, diagrams: &mut Diagrams) -> Bounded<Self> {
        self.map(|site, node| diagrams.difference(node, other.at(site)))
    }

    /// The set intersection.
    pub fn within(&self, other: &Self, diagrams: &mut Diagrams) -> Bounded<Self> {
        self.map(|site, node| diagrams.intersection(node, other.at(site)))
    }

    fn map(&self, mut change: impl FnMut(Site, Node) -> Bounded<Node>) -> Bounded<Self> {
        let mut changed = Self::default();
        for (site, node) in self.iter() {
            changed.set(site, change(site, node)?);
        }
        Ok(changed)
    }

    pub fn count(&self, diagrams: &Diagrams) -> f64 {
        let mut counted = FxHashMap::default();
        let counts = self.iter().map(|(_, it)| diagrams.count(it, &mut counted));
        counts.sum()
    }
}
