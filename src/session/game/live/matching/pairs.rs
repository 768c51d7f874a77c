//! Pairing the members of an old list with those of a new one, where nothing leaves a doubt.

use super::sorted::{Map, Set};

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Side {
    Old,
    New,
}

/// Pairs of an old member and a new one that may be the same.
pub type Candidates<Id> = Set<(Id, Id)>;

/// Which member of a new list each member of an old list has become.
pub struct Pairs<Id = u8> {
    members: [Set<Id>; 2],
    paired: [Set<Id>; 2],
    found: Map<Id, Id>,
}

impl<Id: Copy + Ord + Default> Pairs<Id> {
    pub fn new(old: impl IntoIterator<Item = Id>, new: impl IntoIterator<Item = Id>) -> Self {
        Self {
            members: [old.into_iter().collect(), new.into_iter().collect()],
            paired: Default::default(),
            found: Map::default(),
        }
    }

    /// The partner of an old member, which may be given as a plain number or as an identifier.
    pub fn get<T: From<Id> + Into<Id>>(&self, old: T) -> Option<T> {
        self.found.get(&old.into()).map(|&new| new.into())
    }

    /// The partner of an optional old member. The outer None means that there is a member, with no
    /// partner.
    pub fn get_optional<T: From<Id> + Into<Id>>(&self, old: Option<T>) -> Option<Option<T>> {
        old.map_or(Some(None), |old| self.get(old).map(Some))
    }

    /// A member's number in the new list: [`Self::get_optional`] of an old member, or a new member
    /// itself.
    pub fn in_new_terms(&self, side: Side, id: Option<Id>) -> Option<Option<Id>> {
        match side {
            Side::Old => self.get_optional(id),
            Side::New => Some(id),
        }
    }

    pub fn found(&self) -> impl Iterator<Item = (Id, Id)> {
        self.found.iter().copied()
    }

    /// The members of one list that have no partner yet.
    pub fn singles(&self, side: Side) -> impl Iterator<Item = Id> {
        (self.members[side as usize].difference(&self.paired[side as usize])).copied()
    }

    pub fn is_single(&self, side: Side, id: Id) -> bool {
        self.members[side as usize].contains(&id) && !self.paired[side as usize].contains(&id)
    }

    pub fn are_single(&self, (old, new): (Id, Id)) -> bool {
        self.is_single(Side::Old, old) && self.is_single(Side::New, new)
    }

    /// For each key, the old and the new members that have it.
    pub fn groups<Keys: IntoIterator<Item: Ord>>(
        &self,
        keys: impl Fn(Side, Id) -> Keys,
    ) -> Vec<[Set<Id>; 2]> {
        let mut groups = Map::<_, [Set<Id>; 2]>::default();
        for side in [Side::Old, Side::New] {
            for &id in self.members[side as usize].iter() {
                for key in keys(side, id) {
                    groups.entry(key)[side as usize].insert(id);
                }
            }
        }
        groups.into_values()
    }

    /// The pairs that have a key which no other member of either list has.
    pub fn sole_holders<Keys: IntoIterator<Item: Ord>>(
        &self,
        keys: impl Fn(Side, Id) -> Keys,
    ) -> Candidates<Id> {
        Self::sole_members(self.groups(keys))
    }

    fn sole_members(groups: Vec<[Set<Id>; 2]>) -> Candidates<Id> {
        let sole = groups
            .iter()
            .filter(|[old, new]| old.len() == 1 && new.len() == 1);
        sole.map(|[old, new]| (old[0], new[0])).collect()
    }

    /// Pairs the [`Self::sole_holders`] of each key.
    pub fn join<Keys: IntoIterator<Item: Ord>>(&mut self, keys: impl Fn(Side, Id) -> Keys) {
        self.accept(self.sole_holders(keys));
    }

    /// As [`Self::join`], but a member that already has a partner is no rival for a key.
    pub fn join_singles<Key: Ord>(&mut self, key: impl Fn(Side, Id) -> Option<Key>) {
        let key = |side, id| key(side, id).filter(|_| self.is_single(side, id));
        self.accept(self.sole_holders(key));
    }

    /// The candidates whose members are single, and in no other such candidate.
    pub fn unrivalled(&self, candidates: impl IntoIterator<Item = (Id, Id)>) -> Candidates<Id> {
        self.without_rivals(Candidates::from_iter(candidates))
    }

    fn without_rivals(&self, mut open: Candidates<Id>) -> Candidates<Id> {
        open.retain(|&pair| self.are_single(pair));
        let mut counts = <[Map<Id, usize>; 2]>::default();
        for &(old, new) in open.iter() {
            *counts[0].entry(old) += 1;
            *counts[1].entry(new) += 1;
        }
        open.retain(|(old, new)| counts[0][old] == 1 && counts[1][new] == 1);
        open
    }

    /// Pairs the [`Self::unrivalled`] candidates. False if there is none.
    pub fn accept(&mut self, candidates: impl IntoIterator<Item = (Id, Id)>) -> bool {
        self.add(self.unrivalled(candidates))
    }

    fn add(&mut self, accepted: Candidates<Id>) -> bool {
        for &(old, new) in accepted.iter() {
            *self.found.entry(old) = new;
            self.paired[0].insert(old);
            self.paired[1].insert(new);
        }
        !accepted.is_empty()
    }

    /// The numbers that both lists have, without a partner, and that show no sign of a shift: the
    /// nearest members below and above them that are found, or `suspected`, have kept their own.
    pub fn steady_numbers(&self, suspected: &Candidates<Id>) -> Set<Id> {
        let open = suspected.iter().filter(|&&pair| self.are_single(pair));
        let mut has_moved = Map::<Id, bool>::default();
        for (old, new) in self.found().chain(open.copied()) {
            *has_moved.entry(old) |= old != new;
        }
        let is_steady = |&id: &Id| {
            let nearest = [
                has_moved.iter().rfind(|(other, _)| *other <= id),
                has_moved.iter().find(|(other, _)| *other >= id),
            ];
            self.is_single(Side::New, id) && nearest.iter().flatten().all(|(_, moved)| !*moved)
        };
        self.singles(Side::Old).filter(is_steady).collect()
    }
}
