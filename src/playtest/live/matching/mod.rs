//! Which part of a new build each part of an old one has become. A part is matched only on evidence
//! that fits no other as well. docs/live-editing.md lists that evidence for authors.

mod pairs;
mod parts;
mod rooms;

use super::legend::{HIDDEN_MARK, Legend, Marks, Once};
use crate::game::{State, words::same_name};
use pairs::{Pairs, Side};
use std::collections::BTreeSet;

pub struct Matching {
    pub rooms: Pairs,
    pub objects: Pairs,
    pub views: Pairs,
    pub sprites: Pairs,
    pub tunes: Pairs,
    /// These three pair ranks in the legends' lists.
    pub things: Pairs<usize>,
    pub once: Pairs<usize>,
    pub variables: Pairs<usize>,
}

/// What is known of one build.
struct Build<'a> {
    legend: &'a Legend,
    first: State,
    /// None unless both builds have them.
    marks: Option<&'a Marks>,
}

struct Builds<'a>([Build<'a>; 2]);

impl<'a> std::ops::Index<Side> for Builds<'a> {
    type Output = Build<'a>;

    fn index(&self, side: Side) -> &Build<'a> {
        &self.0[side as usize]
    }
}

impl Builds<'_> {
    /// Whether an author wrote the numbers of both. The compiler numbers named rooms.
    fn have_authors_numbers(&self) -> bool {
        self.0.iter().all(|build| !build.legend.has_named_rooms)
    }

    /// Empty pairs for the ranks of one of the legends' lists.
    fn ranks(&self, length: impl Fn(&Legend) -> usize) -> Pairs<usize> {
        let [old, new] = self.0.each_ref().map(|build| 0..length(build.legend));
        Pairs::new(old, new)
    }
}

impl Matching {
    pub fn new(old: &Legend, new: &Legend) -> Self {
        let have_marks = old.marks.is_some() && new.marks.is_some();
        let builds = &Builds([old, new].map(|legend| Build {
            legend,
            first: legend.first_state(),
            marks: legend.marks.as_ref().filter(|_| have_marks),
        }));
        let rooms = rooms::pair(builds);
        let objects = parts::objects(builds, &rooms);
        Self {
            views: parts::views(builds, &rooms),
            sprites: parts::sprites(builds, &rooms),
            tunes: parts::tunes(builds, &rooms),
            things: things(builds, &rooms, &objects),
            once: once(builds, &rooms, &objects),
            variables: variables(builds, &rooms),
            rooms,
            objects,
        }
    }
}

fn things(builds: &Builds, rooms: &Pairs, objects: &Pairs) -> Pairs<usize> {
    let thing = |side, rank: usize| {
        let (home, object) = builds[side].legend.things[rank];
        let object = objects.in_new_terms(side, Some(object))?;
        Some((rooms.in_new_terms(side, home), object))
    };
    let mut pairs = builds.ranks(|legend| legend.things.len());
    pairs.join(thing);
    // The author has given it another home. Of several things of one object, that is only likely
    // of one whose home is still there.
    pairs.join(|side, rank| thing(side, rank).map(|(_, object)| object));
    pairs.join_singles(|side, rank| {
        let (home, object) = thing(side, rank)?;
        home.map(|_| object)
    });
    pairs
}

fn once(builds: &Builds, rooms: &Pairs, objects: &Pairs) -> Pairs<usize> {
    let rule = |side, rank: usize| {
        let rule: &Once = &builds[side].legend.once[rank];
        let [first, second] = rule.objects.map(|it| objects.in_new_terms(side, it));
        let trigger = (&rule.trigger, [first?, second?]);
        Some((rooms.in_new_terms(side, rule.room)?, trigger, rule))
    };
    let mut pairs = builds.ranks(|legend| legend.once.len());
    // Rules that differ in their conditions alone go in order, if there are still as many.
    let groups = pairs.groups(|side, rank| {
        rule(side, rank).map(|(room, trigger, it)| (room, trigger, it.says, it.does))
    });
    let even = groups
        .into_iter()
        .filter(|[old, new]| old.len() == new.len());
    pairs.accept(even.flat_map(|[old, new]| old.into_iter().zip(new)));
    pairs.join_singles(|side, rank| {
        rule(side, rank).map(|(room, trigger, it)| (room, trigger, it.says))
    });
    pairs.join_singles(|side, rank| {
        rule(side, rank).map(|(room, trigger, it)| (room, trigger, it.does))
    });
    // Another command may do the same, but many rules say nothing: those need the same objects.
    pairs.join_singles(|side, rank| {
        let (room, (_, objects), it) = rule(side, rank)?;
        Some((room, it.is_silent().then_some(objects), it.says, it.does))
    });
    // A command alone tells a rule. The directive of an automatic one does not.
    pairs.join_singles(|side, rank| {
        let (room, trigger, it) = rule(side, rank)?;
        (!it.is_automatic()).then_some((room, trigger))
    });
    pairs
}

fn variables(builds: &Builds, rooms: &Pairs) -> Pairs<usize> {
    let name = |side, rank: usize| builds[side].legend.variables[rank].to_uppercase();
    // The compiler's own end with their rank among namesakes, as in `#uses CELLAR Sing (1)`, which
    // means nothing once there are more or fewer of those.
    let namesakes = |side, name: &str| {
        let is_hidden = name.starts_with(HIDDEN_MARK);
        let (stem, _) = name.rsplit_once(" (").filter(|_| is_hidden)?;
        let all = builds[side].legend.variables.iter();
        let is_namesake = |it: &&String| {
            (it.rsplit_once(" (")).is_some_and(|(other, _)| other.to_uppercase() == stem)
        };
        Some(all.filter(is_namesake).count())
    };
    let mut pairs = builds.ranks(|legend| legend.variables.len());
    pairs.join(|side, rank| {
        let name = name(side, rank);
        Some((namesakes(side, &name), name))
    });
    // The second word of such a name starts the name of its room, which may have been renamed.
    let renamed = |side, rank| {
        let name = name(side, rank);
        let mut keys = BTreeSet::new();
        let (count, (purpose, owner)) = namesakes(side, &name).zip(name.split_once(' '))?;
        for (space, _) in owner.match_indices(' ') {
            let (start, rest) = owner.split_at(space);
            let mut names = builds[side].legend.rooms.iter();
            let room = names.find(|(_, known)| same_name(known, start));
            let room = room.and_then(|(&id, _)| rooms.in_new_terms(side, Some(id)));
            keys.extend(room.map(|room| (purpose.to_owned(), room, rest.to_owned(), count)));
        }
        Some(keys)
    };
    pairs.accept(pairs.sole_holders(|side, rank| {
        let keys = pairs.is_single(side, rank).then(|| renamed(side, rank));
        keys.flatten().unwrap_or_default()
    }));
    pairs
}
