//! Dead ends, one for each line to blame, each with its shortest way in.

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
    /// If leaving things behind is the only cause: the objects to think of.
    pub left_behind: Option<BTreeSet<ObjectId>>,
    /// Whether other draws would have made the way in's last move harmless.
    pub by_chance: bool,
    /// The nearest first.
    pub entrances: Vec<Entrance>,
    /// By the first entrance. Its last step is the fatal one.
    pub way_in: Option<Walk>,
}

impl DeadEnd {
    /// Those where the fatal move may be made.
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

/// Searches from all the starts, by the levels of the things whose idle drops are tried all the same.
#[derive(Default)]
pub struct SharedLayers(BTreeMap<Vec<usize>, Layers>);

impl SharedLayers {
    pub fn of(&mut self, survey: &Survey, drops: Vec<usize>) -> &mut Layers {
        self.0
            .entry(drops)
            .or_insert_with_key(|drops| Layers::new(survey.starts.clone(), Some(survey), drops))
    }
}

/// A trap, and how near it was found to be.
struct Sighting<'a> {
    trap: Trap<'a>,
    /// The states where the fatal move may begin. A wait is one move, so it may begin seconds before.
    brink: States,
    /// The key of the search that met it, and the ways to its brink.
    nearest: Option<(Vec<usize>, Meeting)>,
}

impl<'a> Sighting<'a> {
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

    /// One of the nearest states where it is fatal.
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
        let sightings = traps.into_iter().map(|it| Sighting::new(it, survey, space));
        let mut sightings = sightings.collect::<Bounded<Vec<_>>>().ok()?;
        // A search with no idle drop is quick, and finds a way to most traps, if not the shortest.
        for may_drop in [false, true] {
            self.meter.begin(Stage::DeadEnds, 0.4);
            sightings.sort_by_key(|it| (it.trap.drops.len(), it.moves()));
            let unproved = sightings
                .iter_mut()
                .filter(|it| it.entrance().shortest.is_none());
            for Sighting {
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
        sightings.sort_by_key(|it| (it.moves().unwrap_or(usize::MAX), it.trap.room));

        self.meter.begin(Stage::DeadEnds, 0.4);
        let mut causes = IndexMap::<_, (Span, Vec<Sighting>)>::new();
        for sighting in sightings {
            let (trap, example) = (&sighting.trap, sighting.example(space));
            let line = blame::line(trap, &example, (space, survey));
            let cause = (trap.left_behind.is_some(), line.to_string());
            let (_, sightings) = causes.entry(cause).or_insert((line, Vec::new()));
            sightings.push(sighting);
        }
        causes.sort_by_key(|&(is_left_behind, _), _| is_left_behind);

        let mut dead_ends = Vec::new();
        for (blame, sightings) in causes.into_values() {
            self.meter.begin(Stage::DeadEnds, 0.3);
            let (first, trap) = (&sightings[0], &sightings[0].trap);
            let left_behind = sightings
                .iter()
                .filter_map(|it| it.trap.left_behind.clone());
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
                entrances: sightings.iter().map(Sighting::entrance).collect(),
                way_in,
            });
        }
        Some(dead_ends)
    }
}

fn shortest_way_in(
    Sighting { trap, brink, .. }: &Sighting,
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
