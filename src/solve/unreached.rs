//! Finds the rooms, objects, rules and labels that no play can reach.
//!
//! `playtest` and the survey show most of what can be reached. For the rest, the game is sliced
//! again to keep the rules and texts that have not been seen yet, and that slice is explored.

use super::budget::{Bounded, Meter, Milestone, Stage};
use super::diagram::Diagrams;
use super::mentions::{Mentions, applied};
use super::seen::Seen;
use super::slice::{Focus, Slice};
use super::slot::{Slot, Slots};
use super::space::Space;
use crate::diagnostic::Span;
use crate::game::{
    Entity, Game, ObjectId, Origin, Place, Random, RoomId, Rule, State, TextId, ThingId,
};
use std::collections::{BTreeMap, BTreeSet};

#[derive(Clone, Debug)]
pub struct Unreached {
    pub rooms: Vec<RoomId>,
    pub objects: Vec<ObjectId>,
    /// The rules that never fire, except those of unreached rooms.
    pub rules: Vec<Span>,
    pub labels: Vec<TextId>,
    /// False if some rules were too costly to decide. Those count as reached.
    pub is_complete: bool,
}

pub fn is_all_seen(game: &Game, seen: &Seen) -> bool {
    seen.rooms.len() == game.rooms.len() && game.all_rules().all(|it| seen.has_all_of(it))
}

/// Finds what no play reaches, and adds what it sees to `seen`. `outcome` is the survey's slice.
/// Until the survey is complete, some time is kept for the stage that must do without a survey.
pub fn find(whole: &Game, outcome: &Slice, seen: &mut Seen, meter: &Meter) -> Option<Unreached> {
    let all_seen =
        |seen: &Seen| is_all_seen(whole, seen).then(|| Unreached::new(whole, whole, seen));
    meter.begin(Stage::Unreached, 0.3);
    if is_all_seen(whole, seen) || meter.check(0).is_err() {
        return all_seen(seen);
    }
    let slice = |seen: &Seen, except: &Slots| Slice::new(whole, Focus::Rules { seen, except });
    // The first pass leaves out the counters that cannot change the outcome. A count of turns that
    // only a message reads might multiply the number of states by 65,536.
    let (none, mut first) = (Slots::default(), slice(seen, &Slots::default()));
    let mut counters = counters(&first);
    counters.retain(|&slot| outcome.layout.level(slot).is_none());
    if !counters.is_empty() {
        first = slice(seen, &counters);
    }
    _ = with_space(&first, meter, seen, explore_cheaply);
    if is_all_seen(whole, seen) {
        return all_seen(seen);
    }
    for except in [&none, &counters] {
        let rest = slice(seen, except);
        let is_last = rest.layout.slots.is_disjoint(&counters);
        match is_last {
            true => meter
                .begin(Stage::Unreached, 0.6)
                .extend_on(Milestone::Surveyed),
            false => _ = meter.begin(Stage::Unreached, 0.3),
        }
        let explore =
            |space: &mut Space| space.starts().and_then(|it| space.reachable(&it)).map(drop);
        if with_space(&rest, meter, seen, explore).is_ok() && rest.blind_spot.is_none() {
            seen.counters.extend(rest.layout.endless_counters());
            return Some(Unreached::new(whole, &rest.game, seen));
        } else if is_last {
            break;
        }
    }
    all_seen(seen)
}

/// Runs a search on a new state space. What it sees is added to `seen`, even if the budget runs
/// out.
fn with_space(
    slice: &Slice,
    meter: &Meter,
    seen: &mut Seen,
    search: impl FnOnce(&mut Space) -> Bounded<()>,
) -> Bounded<()> {
    let mut space = Space::new(slice, Diagrams::new(meter));
    let result = search(&mut space);
    seen.add_all(&space.runner.seen);
    result
}

/// Explores only the states that are reached without dropping anything, and those just after a
/// first drop. Most rules fire in those states, and the slots that only they test can then be left
/// out of the full exploration.
fn explore_cheaply(space: &mut Space) -> Bounded<()> {
    let starts = space.starts()?;
    let carrying = space.without_drops(&starts)?;
    (carrying.rooms()).try_for_each(|set| space.learn_room(set, |_| true))?;
    let dropped = space.successors(&carrying, |it, _| it.act.dropped().is_some())?;
    (dropped.rooms()).try_for_each(|set| space.learn_room(set, |_| true))
}

/// Returns the slice's counters: the named variables that one effect both reads and writes.
fn counters(Slice { game, layout, .. }: &Slice) -> Slots {
    let (mentions, mut counters) = (Mentions::new(game), Slots::default());
    for (rule, room) in applied(game) {
        for effect in rule.footprints() {
            let [mut reads, mut writes] = [Slots::default(), Slots::default()];
            mentions.reads(&effect, (rule, room), &mut reads);
            mentions.writes(&effect, (rule, room), &mut writes);
            counters.extend(reads.intersection(&writes));
        }
    }
    counters.retain(|&slot| matches!(slot, Slot::Named(_)) && layout.level(slot).is_some());
    counters
}

impl Unreached {
    /// Lists what was not seen. `seen` must cover every reachable state of the slice. What the
    /// slice left out is assumed to be reachable.
    pub(super) fn new(whole: &Game, slice: &Game, seen: &Seen) -> Self {
        let is_reached = |&(_, room): &(&Rule, RoomId)| seen.rooms.contains(&room);
        // These count the copies of each unfired rule and unprinted text that the slice left out:
        // those in the whole game, minus those in the slice.
        let mut cut_rules = BTreeMap::<_, isize>::new();
        let mut cut_texts = BTreeMap::<_, isize>::new();
        for (game, change) in [(whole, 1), (slice, -1)] {
            for (rule, _) in applied(game).filter(is_reached) {
                if !seen.has_fired(rule) {
                    *cut_rules.entry(rule.first_copy).or_default() += change;
                }
                for text in rule.texts().filter(|text| !seen.texts.contains(text)) {
                    *cut_texts.entry(text).or_default() += change;
                }
            }
        }
        cut_rules.retain(|_, count| *count > 0);
        cut_texts.retain(|_, count| *count > 0);

        let (live, dead): (Vec<_>, Vec<_>) = (applied(whole).filter(is_reached))
            .map(|(rule, _)| rule)
            .partition(|it| seen.has_fired(it) || cut_rules.contains_key(&it.first_copy));
        let spans = dead.into_iter().map(|rule| &rule.span);
        let rules =
            BTreeMap::from_iter(spans.map(|it| ((it.path(), it.range().start), it.clone())));

        let (objects, mut texts) = shown(whole, &seen.rooms, &live);
        texts.extend(seen.texts.iter().chain(cut_texts.keys()));
        let mut labels = Vec::from_iter((0..whole.texts.len()).map(TextId));
        labels.retain(|label| !texts.contains(label));
        // A text with no name is used by one rule only, so it is not listed when that rule is.
        let printable = BTreeSet::from_iter(live.iter().flat_map(|rule| rule.texts()));
        labels.retain(|&it| {
            whole.names.get(Entity::Text(it)).is_some()
                || printable.contains(&it) && whole.texts[it].origin == Origin::Author
        });
        Self {
            rooms: Vec::from_iter(
                whole
                    .rooms
                    .keys()
                    .copied()
                    .filter(|it| !seen.rooms.contains(it)),
            ),
            objects: Vec::from_iter(
                whole
                    .objects
                    .keys()
                    .copied()
                    .filter(|it| !objects.contains(it)),
            ),
            rules: rules.into_values().collect(),
            labels,
            is_complete: cut_rules.is_empty() && cut_texts.is_empty(),
        }
    }
}

/// The objects that these rooms and rules show to the player, and the labels of those objects and
/// of the views shown.
fn shown(
    game: &Game,
    rooms: &BTreeSet<RoomId>,
    rules: &[&Rule],
) -> (BTreeSet<ObjectId>, BTreeSet<TextId>) {
    let first = State::initial(game, Random(1));
    let is_in_sight = |&thing: &ThingId| {
        let outermost = first.things[first.outwards(thing).last().unwrap_or(thing)];
        match outermost.place {
            Place::Room(room) => rooms.contains(&room),
            Place::Shared => (game.traits(outermost.object))
                .is_some_and(|it| it.rooms.iter().any(|it| rooms.contains(it))),
            place => place.is_on_player(),
        }
    };
    let in_sight = (0..game.things.len()).map(ThingId).filter(is_in_sight);
    let mut objects = BTreeSet::from_iter(in_sight.map(|thing| game.things[thing].object));
    let mut views = Vec::from_iter(rooms.iter().filter_map(|room| game.rooms[room].view));
    // The standard actions only move what is already at hand.
    let rules = rules
        .iter()
        .filter(|it| it.written().is_some() || it.trigger.pattern().is_none());
    for effect in rules.flat_map(|rule| rule.footprints()) {
        objects.extend(effect.brings);
        objects.extend(effect.transforms.map(|(_, object)| object));
        views.extend(effect.view);
    }
    for (id, thing) in ThingId::enumerate(&first.things) {
        let is_inside = first
            .outwards(id)
            .any(|it| objects.contains(&first.things[it].object));
        objects.extend(is_inside.then_some(thing.object));
    }
    let mut texts = BTreeSet::from_iter(views.iter().map(|view| game.views[view].label));
    for object in objects.iter().map(|object| &game.objects[object]) {
        let name = (game.texts.iter()).position(|text| text.span.is_at(&object.name.span));
        texts.extend(name.map(TextId).into_iter().chain(object.description));
    }
    (objects, texts)
}
