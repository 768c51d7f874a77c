//! Rooms: by their words where no other room has them, and else by their contents and neighbours.

use super::Builds;
use super::pairs::{Candidates, Pairs, Side};
use super::sorted::{Map, Set};
use crate::game::Direction;
use crate::session::game::live::names::RoomNumber;
use crate::text::folded;

/// Something that a room has.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Belonging<'a> {
    Object(&'a str),
    Text(u32),
}

/// An exit: the room that has it, its direction, and the room that it leads to.
type Link = (RoomNumber, Direction, RoomNumber);

#[derive(Default)]
struct Room<'a> {
    /// A hash of its view's text, or its name if it has one.
    label: &'a str,
    /// The hashes of its first view's text and picture.
    description: Option<&'a str>,
    picture: Option<u32>,
    belongings: Set<Belonging<'a>>,
    objects: Set<u8>,
    /// The exits that lead from it or to it.
    links: Set<Link>,
}

struct Matcher<'a> {
    builds: &'a Builds<'a>,
    maps: [Map<RoomNumber, Room<'a>>; 2],
    pairs: Pairs,
}

pub fn pair(builds: &Builds) -> Pairs {
    let maps = [Side::Old, Side::New].map(|side| map(builds, side));
    let mut matcher = Matcher {
        pairs: Pairs::new(maps[0].keys().copied(), maps[1].keys().copied()),
        builds,
        maps,
    };
    match builds.have_authors_numbers() {
        true => matcher.pair_numbered_rooms(),
        false => matcher.pair_named_rooms(),
    }
    let [old, new] = [Side::Old, Side::New].map(|side| builds[side].names.has_named_rooms);
    if builds.may_be_rewritten() || old != new {
        matcher.pair_rewritten_rooms();
    }
    matcher.pairs
}

fn map<'a>(builds: &Builds<'a>, side: Side) -> Map<RoomNumber, Room<'a>> {
    let (build, mut rooms) = (&builds[side], Map::<RoomNumber, Room>::default());
    for (&id, label) in &build.names.rooms {
        let room = rooms.entry(id);
        room.label = label;
        let view = build
            .first
            .rooms
            .get(&id.into())
            .and_then(|it| it.view)
            .map(u8::from);
        room.description = view
            .and_then(|it| build.names.views.get(&it))
            .map(|it| &it[..]);
        room.picture = view
            .and_then(|it| build.marks?.views.contents.get(&it))
            .copied();
        let texts = build.marks.and_then(|marks| marks.rooms.get(&id));
        (room.belongings).extend(texts.into_iter().flatten().map(|&it| Belonging::Text(it)));
    }
    for &(home, object) in &build.names.things {
        let room = home.and_then(|home| rooms.get_mut(&home));
        if let (Some(room), Some(name)) = (room, build.names.objects.get(&object)) {
            room.belongings.insert(Belonging::Object(name));
            room.objects.insert(object);
        }
    }
    for (&from, room) in &build.first.rooms {
        for link @ (from, _, to) in room.exits.iter().map(|(way, to)| (from.0, way, to.0)) {
            for end in [from, to] {
                if let Some(room) = rooms.get_mut(&end) {
                    room.links.insert(link);
                }
            }
        }
    }
    rooms
}

impl<'a> Matcher<'a> {
    fn room(&self, side: Side, id: RoomNumber) -> &Room<'a> {
        &self.maps[side as usize][&id]
    }

    fn both(&self, (old, new): (RoomNumber, RoomNumber)) -> (&Room<'a>, &Room<'a>) {
        (self.room(Side::Old, old), self.room(Side::New, new))
    }

    /// The pairs of rooms that share a key which no other room has.
    fn sole<Keys: IntoIterator<Item: Ord>>(
        &self,
        keys: impl Fn(&Room<'a>) -> Keys,
    ) -> Candidates<RoomNumber> {
        self.pairs
            .sole_holders(|side, id| keys(self.room(side, id)))
    }

    /// Pairs rooms that have names. The one text of such a room is its description.
    fn pair_named_rooms(&mut self) {
        let by_name = self.sole(|room| Some(room.label));
        let by_text = self.sole(|room| {
            let mut belongings = room.belongings.iter().copied();
            belongings.find(|it| matches!(it, Belonging::Text(_)))
        });
        // Names that are numbers may have shifted, as any numbers may.
        let is_numbered = |pair| {
            let (old, new) = self.both(pair);
            old.label.parse::<u32>().is_ok() && new.label.parse::<u32>().is_ok()
        };
        let renumbered = by_text.difference(&by_name).copied();
        let renumbered = Vec::from_iter(renumbered.filter(|&pair| is_numbered(pair)));
        let names = by_name.iter().copied();
        let names = Vec::from_iter(names.filter(|&it| renumbered.is_empty() || !is_numbered(it)));
        // Without descriptions to compare, the same objects in the same index of the file will do.
        let mut by_belongings =
            self.sole(|room| Some(room.belongings.clone()).filter(|all| !all.is_empty()));
        by_belongings.retain(|(old, new)| old == new);
        self.pairs.accept(names);
        self.pairs.accept(by_text);
        self.pairs.accept(by_belongings);
    }

    /// Pairs the rooms that are left when a script gives names to its numbered rooms, or renames them:
    /// by their descriptions, their pictures or what only they hold, then by their neighbours.
    fn pair_rewritten_rooms(&mut self) {
        self.pairs.accept(self.sole(|room| room.description));
        self.pairs.accept(self.sole(|room| room.picture));
        self.pairs.accept(self.sole(|room| {
            let key = |it: &Belonging| match *it {
                Belonging::Object(name) => (folded(name), 0),
                Belonging::Text(hash) => (String::new(), hash),
            };
            Vec::from_iter(room.belongings.iter().map(key))
        }));
        // Two rooms are the same if they have just the same exits, to and from rooms that are known.
        loop {
            let found = self.pairs.sole_holders(|side, id| {
                let end = |end| match end == id {
                    true => Some(None),
                    false => self.pairs.in_new_terms(side, Some(end)),
                };
                let links = self.room(side, id).links.iter();
                let links: Option<Set<_>> = links
                    .map(|&(from, way, to)| Some((end(from)?, way, end(to)?)))
                    .collect();
                links.filter(|it| !it.is_empty())
            });
            if !self.pairs.accept(found) {
                return;
            }
        }
    }

    fn pair_numbered_rooms(&mut self) {
        let mut by_belonging = self.sole(|room| room.belongings.clone());
        // A room that has kept its number, its exits and something of its own may have any view.
        let has_stayed = |&pair: &(RoomNumber, RoomNumber)| {
            let (old, new) = self.both(pair);
            pair.0 == pair.1 && old.links == new.links && old.belongings == new.belongings
        };
        let stayed = Vec::from_iter(by_belonging.iter().copied().filter(has_stayed));
        self.pairs.accept(stayed);
        let by_label = self.sole(|room| Some(room.label).filter(|label| !label.is_empty()));
        let labelled = by_label.iter().copied();
        let labelled = Vec::from_iter(labelled.filter(|&it| !self.is_unrelated(it, &by_label)));
        self.pairs.accept(labelled);
        // On an unchanged map, what is found in another room has been moved there.
        let outline = |(id, room): &(RoomNumber, Room<'a>)| (*id, room.label, room.links.clone());
        if (self.maps[0].iter().map(outline)).eq(self.maps[1].iter().map(outline)) {
            by_belonging.retain(|(old, new)| old == new);
        }
        loop {
            let steady = self.pairs.steady_numbers(&by_belonging);
            let is_trusted = |id: &RoomNumber| steady.contains(id) || self.has_same_neighbours(*id);
            let by_number = self
                .pairs
                .singles(Side::Old)
                .filter(is_trusted)
                .map(|id| (id, id));
            let by_number = Vec::from_iter(by_number.filter(|&pair| self.fits(pair, &steady)));
            if !self.pairs.accept(by_number) && !self.pair_by_position(&by_belonging, &steady) {
                return;
            }
        }
    }

    /// Whether the single rooms of this number have just the same exits, to and from known rooms.
    fn has_same_neighbours(&self, id: RoomNumber) -> bool {
        if !self.pairs.are_single((id, id)) {
            return false;
        }
        let (old, new) = self.both((id, id));
        let known = |end| {
            if end == id {
                Some(id)
            } else {
                self.pairs.get(end)
            }
        };
        let links =
            (old.links.iter()).map(|&(from, way, to)| Some((known(from)?, way, known(to)?)));
        !old.links.is_empty() && Option::from_iter(links).as_ref() == Some(&new.links)
    }

    /// Whether two rooms of one label differ in all else: what the old one held, and its neighbours.
    fn is_unrelated(
        &self,
        pair: (RoomNumber, RoomNumber),
        by_label: &Candidates<RoomNumber>,
    ) -> bool {
        let (old, new) = self.both(pair);
        let is_kept = |&(from, way, to): &Link| {
            let mut links = new.links.iter().filter(|link| link.1 == way);
            links.any(|link| by_label.contains(&(from, link.0)) && by_label.contains(&(to, link.2)))
        };
        !old.objects.is_empty()
            && !old.links.is_empty()
            && old.belongings.is_disjoint(&new.belongings)
            && !old.links.iter().any(is_kept)
    }

    /// Whether the rest of what is known bears out two rooms that share a number or a belonging.
    fn fits(&self, pair: (RoomNumber, RoomNumber), steady: &Set<RoomNumber>) -> bool {
        let (old, new) = self.both(pair);
        let presumed = |id: RoomNumber| match id == pair.0 {
            true => Some(pair.1),
            false => self.pairs.get(id).or(steady.contains(&id).then_some(id)),
        };
        let is_added = |id| self.pairs.is_single(Side::New, id) && !steady.contains(&id);
        let (mut kept, mut broken) = (0, 0);
        for &(from, way, to) in old.links.iter() {
            let Some((from, to)) = presumed(from).zip(presumed(to)) else {
                continue;
            };
            match self.builds[Side::New].first.rooms[&from.into()].exits[way].map(u8::from) {
                Some(now) if now == to => kept += 1,
                // A room that is put between two others says nothing against either.
                Some(now) if is_added(now) => {}
                _ => broken += 1,
            }
        }
        let [old_marks, new_marks] = [Side::Old, Side::New].map(|side| self.builds[side].marks);
        let ways = old_marks.iter().flat_map(|marks| &marks.ways);
        for &(from, to) in ways.filter(|way| way.0 == Some(pair.0) || way.1 == pair.0) {
            let from = from.map_or(Some(None), |from| presumed(from).map(Some));
            match from.zip(presumed(to)).zip(new_marks) {
                Some((way, marks)) if marks.ways.contains(&way) => kept += 1,
                Some(_) => broken += 1,
                None => {}
            }
        }
        if old.label == new.label {
            return kept > 0 || broken == 0;
        }
        let is_an_object = |it: &Belonging| matches!(it, Belonging::Object(_));
        let has_an_old_object = !old.objects.is_disjoint(&new.objects)
            || (old.belongings.intersection(&new.belongings)).any(is_an_object);
        let is_isolated = old.links.is_empty() && broken == 0 && pair.0 == pair.1;
        let is_in_its_place = kept > broken || is_isolated;
        is_in_its_place && (has_an_old_object || old.objects.is_empty())
    }

    /// Pairs rooms whose numbers are no guide. False if it finds none.
    fn pair_by_position(
        &mut self,
        by_belonging: &Candidates<RoomNumber>,
        steady: &Set<RoomNumber>,
    ) -> bool {
        let walked = self.walk();
        let is_borne_out = |pair: &(RoomNumber, RoomNumber)| {
            let is_elsewhere =
                |other: &(RoomNumber, RoomNumber)| other.0 == pair.0 || other.1 == pair.1;
            let is_disputed = !walked.contains(pair) && walked.iter().any(is_elsewhere);
            !is_disputed && self.fits(*pair, steady)
        };
        let owners = self.pairs.unrivalled(by_belonging.iter().copied());
        let owners = Vec::from_iter(owners.into_iter().filter(is_borne_out));
        // Where a room has been added to a maze or taken out, counting steps may be one out.
        let is_in_a_whole_maze = |&pair: &(RoomNumber, RoomNumber)| {
            let label = self.both(pair).0.label;
            let count = |side| {
                let singles = self.pairs.singles(side);
                singles
                    .filter(|&id| self.room(side, id).label == label)
                    .count()
            };
            count(Side::Old) == count(Side::New)
        };
        let placed = &self.pairs.unrivalled(&walked | by_belonging) & &walked;
        let placed = Vec::from_iter(placed.into_iter().filter(is_in_a_whole_maze));
        self.pairs.accept(owners) || self.pairs.accept(placed)
    }

    /// Follows the same exits in both builds, forwards and backwards, from every known room and
    /// through single rooms of one label. Returns each pair that it reaches.
    fn walk(&self) -> Candidates<RoomNumber> {
        let (mut reached, mut pending) =
            (Candidates::default(), Vec::from_iter(self.pairs.found()));
        while let Some(here) = pending.pop() {
            let (old, new) = self.both(here);
            for &(from, way, to) in old.links.iter() {
                for &(new_from, _, new_to) in new.links.iter().filter(|link| link.1 == way) {
                    let next = match ((from, new_from), (to, new_to)) {
                        (start, end) if start == here => end,
                        (start, end) if end == here => start,
                        _ => continue,
                    };
                    let is_alike = |(old, new): (&Room, &Room)| old.label == new.label;
                    if self.pairs.are_single(next)
                        && is_alike(self.both(next))
                        && reached.insert(next)
                    {
                        pending.push(next);
                    }
                }
            }
        }
        reached
    }
}
