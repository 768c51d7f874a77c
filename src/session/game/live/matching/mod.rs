//! Which part of a new build each part of an old one has become. A part is matched only on evidence
//! that fits no other as well. docs/live-editing.md lists that evidence for authors.

mod pairs;
mod parts;
mod rooms;
mod sorted;

use super::names::{HIDDEN_MARK, Marks, Once, StateNames};
use crate::game::{State, words::same_name};
use pairs::{Pairs, Side};
use sorted::Set;

pub struct Matching {
    pub rooms: Pairs,
    pub objects: Pairs,
    pub views: Pairs,
    pub sprites: Pairs,
    pub tunes: Pairs,
    /// These three pair indices into the lists of [`StateNames`].
    pub things: Pairs<usize>,
    pub once: Pairs<usize>,
    pub variables: Pairs<usize>,
}

/// What is known of one build.
struct Build<'a> {
    names: &'a StateNames,
    first: State,
    /// The marks, unless either build lacks them.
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
        self.0.iter().all(|build| !build.names.has_named_rooms)
    }

    /// Whether either build has a world. Its script may then be a rewriting of the other's, with
    /// other numbers, other words and other rules.
    fn may_be_rewritten(&self) -> bool {
        self.0.iter().any(|build| build.names.has_world())
    }

    /// Empty pairs for the indices of one of the lists of [`StateNames`].
    fn indices(&self, length: impl Fn(&StateNames) -> usize) -> Pairs<usize> {
        let [old, new] = self.0.each_ref().map(|build| 0..length(build.names));
        Pairs::new(old, new)
    }
}

impl Matching {
    pub fn new(old: &StateNames, new: &StateNames) -> Self {
        let have_marks = old.marks.is_some() && new.marks.is_some();
        let builds = &Builds([old, new].map(|names| Build {
            names,
            first: names.first_state(),
            marks: names.marks.as_ref().filter(|_| have_marks),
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
    let thing = |side, index: usize| {
        let (home, object) = builds[side].names.things[index];
        let object = objects.in_new_terms(side, Some(object))?;
        Some((rooms.in_new_terms(side, home), object))
    };
    let mut pairs = builds.indices(|names| names.things.len());
    pairs.join(thing);
    // The author has given it another home. Of several things of one object, that is only likely
    // of one whose home is still there.
    pairs.join(|side, index| thing(side, index).map(|(_, object)| object));
    pairs.join_singles(|side, index| {
        let (home, object) = thing(side, index)?;
        home.map(|_| object)
    });
    pairs
}

fn once(builds: &Builds, rooms: &Pairs, objects: &Pairs) -> Pairs<usize> {
    let rule = |side, index: usize| {
        let rule: &Once = &builds[side].names.once[index];
        let [first, second] = rule.objects.map(|it| objects.in_new_terms(side, it));
        let trigger = (&rule.trigger, [first?, second?]);
        Some((rooms.in_new_terms(side, rule.room)?, trigger, rule))
    };
    let mut pairs = builds.indices(|names| names.once.len());
    // Rules that differ in their conditions alone go in order, if there are still as many.
    let groups = pairs.groups(|side, index| {
        rule(side, index).map(|(room, trigger, it)| (room, trigger, it.says, it.does))
    });
    let even = groups
        .into_iter()
        .filter(|[old, new]| old.len() == new.len());
    pairs.accept(even.flat_map(|[old, new]| old.into_iter().zip(new)));
    pairs.join_singles(|side, index| {
        rule(side, index).map(|(room, trigger, it)| (room, trigger, it.says))
    });
    pairs.join_singles(|side, index| {
        rule(side, index).map(|(room, trigger, it)| (room, trigger, it.does))
    });
    // Another command may do the same, but many rules say nothing: those need the same objects.
    pairs.join_singles(|side, index| {
        let (room, (_, objects), it) = rule(side, index)?;
        Some((room, it.is_silent().then_some(objects), it.says, it.does))
    });
    // A command alone identifies a rule, but the directive of an automatic rule does not.
    pairs.join_singles(|side, index| {
        let (room, trigger, it) = rule(side, index)?;
        (!it.is_automatic()).then_some((room, trigger))
    });
    // The rules of an object go wherever the object may be, so their room may have changed.
    if builds.may_be_rewritten() {
        pairs.join_singles(|side, index| {
            let rule: &Once = &builds[side].names.once[index];
            let [first, second] = rule.objects.map(|it| objects.in_new_terms(side, it));
            Some((
                &rule.trigger,
                [first?, second?],
                first?.is_none().then_some(rule.says),
            ))
        });
    }
    pairs
}

fn variables(builds: &Builds, rooms: &Pairs) -> Pairs<usize> {
    let name = |side, index: usize| builds[side].names.variables[index].to_uppercase();
    // A compiler's variable ends with its number among those of that name, as in `#uses CELLAR Sing
    // (1)`. That number means nothing once there are more or fewer of those.
    let namesakes = |side, name: &str| {
        let is_hidden = name.starts_with(HIDDEN_MARK);
        let (stem, _) = name.rsplit_once(" (").filter(|_| is_hidden)?;
        let all = builds[side].names.variables.iter();
        let is_namesake = |it: &&String| {
            (it.rsplit_once(" (")).is_some_and(|(other, _)| other.to_uppercase() == stem)
        };
        Some(all.filter(is_namesake).count())
    };
    let mut pairs = builds.indices(|names| names.variables.len());
    pairs.join(|side, index| {
        let name = name(side, index);
        Some((namesakes(side, &name), name))
    });
    // A world keeps the score and counts the turns, as an older script did in variables of its own.
    if builds.may_be_rewritten() {
        pairs.join_singles(
            |side, index| match name(side, index).trim_start_matches(HIDDEN_MARK) {
                "SCORE" => Some("score"),
                "TOURS" | "TURNS" => Some("turns"),
                _ => None,
            },
        );
    }
    // The second word of such a name starts the name of its room, which may have been renamed.
    let renamed = |side, index| {
        let name = name(side, index);
        let mut keys = Set::default();
        let (count, (purpose, owner)) = namesakes(side, &name).zip(name.split_once(' '))?;
        for (space, _) in owner.match_indices(' ') {
            let (start, rest) = owner.split_at(space);
            let mut names = builds[side].names.rooms.iter();
            let room = names.find(|(_, known)| same_name(known, start));
            let room = room.and_then(|(&id, _)| rooms.in_new_terms(side, Some(id)));
            keys.extend(room.map(|room| (purpose.to_owned(), room, rest.to_owned(), count)));
        }
        Some(keys)
    };
    pairs.accept(pairs.sole_holders(|side, index| {
        let keys = pairs.is_single(side, index).then(|| renamed(side, index));
        keys.flatten().unwrap_or_default()
    }));
    pairs
}
