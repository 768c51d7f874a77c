//! Objects, views, sprites and tunes: each has a name, perhaps contents, and rooms that use it.

use super::pairs::{Candidates, Pairs, Side};
use super::sorted::{Map, Set};
use super::{Build, Builds};
use crate::session::game::live::names::RoomNumber;
use crate::session::game::live::names::{Marks, Names, PartMarks, StateNames};
use crate::text::folded;

#[derive(Default, PartialEq, Eq, PartialOrd, Ord)]
struct Part<'a> {
    name: Option<&'a str>,
    contents: Option<u32>,
    /// The rooms that use it, as [`Pairs::in_new_terms`] gives them.
    rooms: Set<Option<Option<RoomNumber>>>,
}

type Lists<'a> = [Map<u8, Part<'a>>; 2];

pub fn objects(builds: &Builds, rooms: &Pairs) -> Pairs {
    let homes = |build: &Build| build.names.things.clone();
    let lists = lists(builds, rooms, |it| &it.objects, |it| &it.objects, homes);
    let mut pairs = unpaired(&lists);
    pairs.join(|side, id| {
        builds[side]
            .names
            .world_objects
            .get(&id)
            .map(|it| folded(it))
    });
    let mut pairs = pair_the_rest(pairs, builds, &lists);
    if builds.may_be_rewritten() {
        // An older script spells its names in capitals.
        let part = |side: Side, id: u8| &lists[side as usize][&id];
        pairs.join(|side, id| Some((folded(part(side, id).name?), &part(side, id).rooms)));
        pairs.join_singles(|side, id| part(side, id).name.map(folded));
        pairs.join_singles(|side, id| part(side, id).contents);
    }
    // Where the compiler gives the numbers, an object without a description is known only if its name is all that has changed.
    let [old, new] = &lists;
    let is_alike = |((one, old), (other, new)): (&(u8, Part), &(u8, Part))| {
        (one, old.contents, &old.rooms) == (other, new.contents, &new.rooms)
    };
    if old.len() == new.len() && old.iter().zip(new.iter()).all(is_alike) {
        pairs.join_singles(|_, id| Some(id).filter(|_| is_one_renamed(&lists)));
    }
    pairs
}

fn is_one_renamed([old, new]: &Lists) -> bool {
    let both = old.values().zip(new.values());
    both.filter(|(old, new)| old.name != new.name).count() == 1
}

pub fn views(builds: &Builds, rooms: &Pairs) -> Pairs {
    let first_views = |build: &Build| {
        let rooms = build.first.rooms.iter();
        Vec::from_iter(rooms.filter_map(|(&id, room)| Some((Some(id.0), room.view?.0))))
    };
    let lists = lists(builds, rooms, |it| &it.views, |it| &it.views, first_views);
    let mut pairs = pair(builds, &lists);
    if builds.may_be_rewritten() {
        pairs.join_singles(|side, id| lists[side as usize][&id].contents);
    }
    pairs
}

pub fn sprites(builds: &Builds, rooms: &Pairs) -> Pairs {
    let lists = lists(
        builds,
        rooms,
        |it| &it.sprites,
        |it| &it.sprites,
        |_| vec![],
    );
    pair(builds, &lists)
}

pub fn tunes(builds: &Builds, rooms: &Pairs) -> Pairs {
    let lists = lists(builds, rooms, |it| &it.tunes, |it| &it.tunes, |_| vec![]);
    pair(builds, &lists)
}

/// `homes` gives the rooms that have a part from the start, each with that part's number.
fn lists<'a>(
    builds: &Builds<'a>,
    rooms: &Pairs,
    names: fn(&StateNames) -> &Names,
    marks: fn(&Marks) -> &PartMarks,
    homes: impl Fn(&Build) -> Vec<(Option<RoomNumber>, u8)>,
) -> Lists<'a> {
    [Side::Old, Side::New].map(|side| {
        let build = &builds[side];
        let marks = build.marks.map(marks);
        let mut uses = homes(build);
        uses.extend(marks.iter().flat_map(|it| &it.uses));
        let mut parts = Map::default();
        for (&id, name) in names(build.names) {
            let users = uses.iter().filter(|&&(_, used)| used == id);
            *parts.entry(id) = Part {
                name: Some(&name[..]).filter(|name| !name.is_empty()),
                contents: marks.and_then(|it| it.contents.get(&id)).copied(),
                rooms: (users.map(|&(room, _)| rooms.in_new_terms(side, room))).collect(),
            };
        }
        parts
    })
}

fn unpaired([old, new]: &Lists) -> Pairs {
    Pairs::new(old.keys().copied(), new.keys().copied())
}

fn pair(builds: &Builds, lists: &Lists) -> Pairs {
    pair_the_rest(unpaired(lists), builds, lists)
}

fn pair_the_rest(mut pairs: Pairs, builds: &Builds, lists: &Lists) -> Pairs {
    let part = |side: Side, id: u8| &lists[side as usize][&id];
    if lists[0] == lists[1] {
        pairs.join(|_, id| Some(id));
    }
    // Any two of the name, the contents and the rooms identify a part.
    pairs.join(|side, id| Some(part(side, id)));
    pairs.join(|side, id| Some((part(side, id).name?, &part(side, id).rooms)));
    pairs.join(|side, id| part(side, id).name.zip(part(side, id).contents));
    pairs.join(|side, id| Some((part(side, id).contents?, &part(side, id).rooms)));

    // So does a name, or a number that is used in the same place, unless the two disagree.
    let by_name = pairs.sole_holders(|side, id| part(side, id).name);
    let with_numbers = |pairs: &Pairs| {
        let fits = |&id: &u8| {
            let [old, new] = [Side::Old, Side::New].map(|side| &part(side, id).rooms);
            builds.have_authors_numbers() && (old == new || !old.is_disjoint(new))
        };
        let numbers = pairs.steady_numbers(&Candidates::default()).into_iter();
        &numbers.filter(fits).map(|id| (id, id)).collect() | &by_name
    };
    // The names go first, since they may show that numbers have shifted.
    pairs.accept(&pairs.unrivalled(with_numbers(&pairs)) & &by_name);
    pairs.accept(with_numbers(&pairs));
    pairs
}
