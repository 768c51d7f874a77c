//! Groups the fatal moves that `traps` finds into dead ends, one for each line to blame, and finds
//! the shortest path into each.

use super::act::{Act, outcomes};
use super::budget::{Bounded, Stage};
use super::layers::{Layers, Leg, Meeting};
use super::scout::Scout;
use super::slot::Site;
use super::space::Space;
use super::states::States;
use super::survey::Survey;
use super::traps::{self, Trap};
use super::walk::{Step, Walk};
use super::{Search, blame};
use crate::diagnostic::Span;
use crate::game::interpreter::Interpreter;
use crate::game::{Game, ObjectId, RoomId, State};
use indexmap::IndexMap;
use std::collections::{BTreeMap, BTreeSet};

#[derive(Clone, Debug)]
pub struct DeadEnd {
    pub blame: Span,
    /// If the only cause is that things were left behind, the objects that the player may have
    /// needed.
    pub left_behind: Option<BTreeSet<ObjectId>>,
    /// Whether other draws would have made the last move of `way_in` harmless.
    pub by_chance: bool,
    /// The fatal moves, with the nearest to a start first.
    pub entrances: Vec<Entrance>,
    /// A walkthrough from a start, whose last step is the first of `entrances`.
    pub way_in: Option<Walk>,
}

impl DeadEnd {
    /// The rooms in which a fatal move may be made.
    pub fn rooms(&self) -> impl Iterator<Item = RoomId> {
        BTreeSet::from_iter(self.entrances.iter().map(|entrance| entrance.room)).into_iter()
    }

    /// The fewest moves from a start, if that was proved.
    pub fn shortest(&self) -> Option<usize> {
        let lengths = self.entrances.iter().map(|entrance| entrance.shortest);
        lengths.min().flatten()
    }
}

/// A fatal move.
#[derive(Clone, Copy, Debug)]
pub struct Entrance {
    pub room: RoomId,
    pub step: Step,
    /// The fewest moves from a start, this one included, if that was proved.
    pub shortest: Option<usize>,
}

/// A cache of breadth-first searches from all the starts. The key is the `drops` argument of
/// [`Layers::new`].
#[derive(Default)]
pub struct SharedLayers(BTreeMap<Vec<usize>, Layers>);

impl SharedLayers {
    pub fn of(&mut self, survey: &Survey, drops: Vec<usize>) -> &mut Layers {
        self.0
            .entry(drops)
            .or_insert_with_key(|drops| Layers::new(survey.starts.clone(), Some(survey), drops))
    }
}

/// A trap, with the shortest paths to it that have been found.
struct LocatedTrap<'a> {
    trap: Trap<'a>,
    /// The states in which the fatal move may begin. A wait is one move, so it may begin several
    /// seconds before the fatal one.
    brink: States,
    /// The key in [`SharedLayers`] of the search that reached the trap, and its paths to `brink`.
    nearest: Option<(Vec<usize>, Meeting)>,
}

impl<'a> LocatedTrap<'a> {
    fn new(trap: Trap<'a>, survey: &Survey, space: &mut Space) -> Bounded<Self> {
        let mut brink = States::only(Site::Room(trap.room), trap.before);
        if trap.act == Act::Second {
            brink = space.leading_to(&brink, &survey.winnable, &|it| it.act == Act::Second)?;
        }
        let nearest = None;
        Ok(Self {
            trap,
            brink,
            nearest,
        })
    }

    fn moves(&self) -> Option<usize> {
        self.nearest
            .as_ref()
            .map(|(_, meeting)| meeting.moves() + 1)
    }

    fn entrance(&self) -> Entrance {
        let is_proved = matches!(&self.nearest, Some((drops, _)) if *drops == self.trap.drops);
        Entrance {
            room: self.trap.room,
            step: Step::of(self.trap.act, 1),
            shortest: self.moves().filter(|_| is_proved),
        }
    }

    /// A state in which the move is fatal, and one of the nearest if those are known.
    fn example(&self, space: &Space) -> State {
        let Trap { room, before, .. } = self.trap;
        let nearest = (self.nearest.as_ref()).filter(|_| self.trap.act != Act::Second);
        let states = nearest.map_or(before, |(_, it)| it.end().at(Site::Room(room)));
        space.state(room, &space.diagrams.first(states).unwrap_or_default())
    }
}

impl<'a> Search<'a> {
    pub fn traps(&mut self) -> Option<Vec<Trap<'a>>> {
        self.meter.begin(Stage::DeadEnds, 0.5);
        traps::find(&mut self.space, self.survey.as_ref()?).ok()
    }

    pub fn dead_ends(&mut self, traps: Vec<Trap>) -> Option<Vec<DeadEnd>> {
        let (space, survey) = (&mut self.space, self.survey.as_ref()?);
        let shared = &mut self.shared_layers;
        self.meter.begin(Stage::DeadEnds, 0.4);
        let located = traps
            .into_iter()
            .map(|it| LocatedTrap::new(it, survey, space));
        let mut located = located.collect::<Bounded<Vec<_>>>().ok()?;
        // The first pass skips all idle drops. It is quick and finds a path to most traps, though
        // not always the shortest.
        for may_drop in [false, true] {
            self.meter.begin(Stage::DeadEnds, 0.4);
            located.sort_by_key(|it| (it.trap.drops.len(), it.moves()));
            let unproved = located
                .iter_mut()
                .filter(|it| it.entrance().shortest.is_none());
            for LocatedTrap {
                trap,
                brink,
                nearest,
            } in unproved
            {
                let drops = Vec::from_iter(trap.drops.iter().copied().filter(|_| may_drop));
                let goal = |layer: &States, it: &mut Space| brink.within(layer, &mut it.diagrams);
                if let Ok(Some(found)) = shared.of(survey, drops.clone()).nearest(space, goal) {
                    *nearest = Some((drops, found));
                }
            }
        }
        located.sort_by_key(|it| (it.moves().unwrap_or(usize::MAX), it.trap.room));

        self.meter.begin(Stage::DeadEnds, 0.4);
        let mut causes = IndexMap::<_, (Span, Vec<LocatedTrap>)>::new();
        for located_trap in located {
            let (trap, example) = (&located_trap.trap, located_trap.example(space));
            let line = blame::line(trap, &example, (space, survey));
            let cause = (trap.left_behind.is_some(), line.to_string());
            let (_, located) = causes.entry(cause).or_insert((line, Vec::new()));
            located.push(located_trap);
        }
        causes.sort_by_key(|&(is_left_behind, _), _| is_left_behind);

        let mut dead_ends = Vec::new();
        for (blame, located) in causes.into_values() {
            self.meter.begin(Stage::DeadEnds, 0.3);
            let (first, trap) = (&located[0], &located[0].trap);
            let left_behind = located.iter().filter_map(|it| it.trap.left_behind.clone());
            let way_in = match &first.nearest {
                Some((drops, found)) => {
                    let layers = shared.of(survey, drops.clone());
                    shortest_way_in(first, (layers, found), self.whole, space)
                }
                None => any_way_in(trap, survey, self.whole, space),
            };
            let way_in = way_in.ok().flatten();
            let walked = way_in.as_ref().filter(|_| trap.act != Act::Second);
            let before =
                walked.map_or_else(|| first.example(space), |it| it.last_prompt(self.whole));
            dead_ends.push(DeadEnd {
                blame,
                left_behind: left_behind.reduce(|all, more| &all | &more),
                by_chance: may_be_harmless(trap.act, before, survey, space) == Ok(true),
                entrances: located.iter().map(LocatedTrap::entrance).collect(),
                way_in,
            });
        }
        Some(dead_ends)
    }
}

fn shortest_way_in(
    LocatedTrap { trap, brink, .. }: &LocatedTrap,
    (layers, found): (&Layers, &Meeting),
    whole: &Game,
    space: &mut Space,
) -> Bounded<Option<Walk>> {
    let mut legs = layers.legs(space, found)?;
    legs.push(Leg {
        act: Some(trap.act),
        end: trap.after.clone(),
        waiting: brink.clone(),
    });
    Walk::along(&legs, &whole.starts, whole, space)
}

/// Looks for a path into a trap by greedy search, for when the breadth-first search found none.
fn any_way_in(
    trap: &Trap,
    survey: &Survey,
    whole: &Game,
    space: &mut Space,
) -> Bounded<Option<Walk>> {
    let before = States::only(Site::Room(trap.room), trap.before);
    let within = space.leading_to(&before, &survey.winnable, &|_| true)?;
    let is_goal =
        |state: &State, space: &Space| {
            if !space.holds(&before, state)? {
                return Ok(false);
            }
            let mut play = Interpreter::resume(whole, state.clone());
            Ok(trap.act.perform(whole, &mut play).is_some()
                && space.holds(&trap.after, &play.state)?)
        };
    for &start in &whole.starts {
        let scout = Scout {
            whole,
            start,
            within: Some(&within),
            max_visits: usize::MAX,
        };
        if let Some(mut walk) = scout.find(space, is_goal)? {
            walk.push(Step::of(trap.act, 1));
            return Ok(Some(walk));
        }
    }
    Ok(None)
}

fn may_be_harmless(act: Act, before: State, survey: &Survey, space: &mut Space) -> Bounded<bool> {
    let game = &space.slice.game;
    for (after, _) in outcomes(game, before, |it| act.perform(game, it)) {
        space.diagrams.step()?;
        if space.holds(&survey.winnable, &after)? {
            return Ok(true);
        }
    }
    Ok(false)
}
