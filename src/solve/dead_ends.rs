//! Groups the fatal moves that `traps` finds into dead ends, one for each line to blame, and finds
//! the shortest path into each.

use super::act::{Act, outcomes};
use super::budget::{Bounded, Event, Limit, Stage};
use super::finder::{Goal, Standing};
use super::layers::{Layers, Leg};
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
    /// The fatal moves, each with its room.
    pub entrances: Vec<(RoomId, Step)>,
    /// A walkthrough from a start, whose last step is one of `entrances`.
    pub way_in: Option<Walk>,
    /// The fewest moves from a start, the fatal one included, if that was proved.
    pub shortest: Option<usize>,
}

impl DeadEnd {
    /// The rooms in which a fatal move may be made.
    pub fn rooms(&self) -> impl Iterator<Item = RoomId> {
        BTreeSet::from_iter(self.entrances.iter().map(|it| it.0)).into_iter()
    }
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

/// The traps for which one line is to blame, with the best way into them that has been found.
pub struct Cause {
    blame: Span,
    /// Each trap, with the states in which its move may begin. A wait is one move, so it may begin
    /// several seconds before the fatal one. The first trap is the one that `way_in` ends with.
    traps: Vec<(Trap, States)>,
    way_in: Option<Walk>,
    shortest: Option<usize>,
}

impl Cause {
    /// The levels of the things whose idle drops the shortest way in may need.
    fn drops(&self) -> Vec<usize> {
        let levels = self.traps.iter().flat_map(|it| it.0.drops.iter().copied());
        Vec::from_iter(BTreeSet::from_iter(levels))
    }

    /// A state in which the first trap's move is fatal: the one on the way in, if there is one.
    fn example(&self, whole: &Game, space: &Space) -> State {
        let trap = &self.traps[0].0;
        let walked = self.way_in.as_ref().filter(|_| trap.act != Act::Second);
        walked.map_or_else(|| example(trap, space), |it| it.last_prompt(whole))
    }
}

fn example(trap: &Trap, space: &Space) -> State {
    let values = space.diagrams.first(trap.before).unwrap_or_default();
    space.state(trap.room, &values)
}

impl Search<'_> {
    /// Finds the traps, and groups them by the line to blame.
    pub fn causes(&mut self) -> Option<Vec<Cause>> {
        let (space, survey) = (&mut self.space, self.survey.as_ref()?);
        self.meter.begin(Stage::DeadEnds, 0.9);
        let mut traps = Vec::new();
        for trap in traps::find(space, survey).ok()? {
            let mut brink = States::only(Site::Room(trap.room), trap.before);
            if trap.act == Act::Second {
                brink = (space.leading_to(&brink, &survey.winnable, &|it| it.act == Act::Second))
                    .ok()?;
            }
            traps.push((trap, brink));
        }
        self.meter.begin(Stage::DeadEnds, 0.3);
        let mut causes = IndexMap::new();
        for (trap, brink) in traps {
            let blame = blame::line(&trap, &example(&trap, space), (space, survey));
            let key = (trap.left_behind.is_some(), blame.to_string());
            let cause = causes.entry(key).or_insert(Cause {
                blame,
                traps: Vec::new(),
                way_in: None,
                shortest: None,
            });
            cause.traps.push((trap, brink));
        }
        self.meter.tell(Event::DeadEnds(causes.len()));
        Some(causes.into_values().collect())
    }

    /// Looks for the shortest way into each cause that has none yet, by breadth-first search.
    pub fn trace(&mut self, causes: &mut [Cause]) {
        // The first pass skips all idle drops. It is quick and finds a way into most dead ends,
        // though not always the shortest.
        for may_drop in [false, true] {
            for cause in causes.iter_mut().filter(|it| it.shortest.is_none()) {
                let drops = if may_drop { cause.drops() } else { Vec::new() };
                if may_drop || cause.way_in.is_none() {
                    _ = self.with_memory(|this| this.search_way_in(cause, drops.clone()));
                }
            }
        }
    }

    /// Runs a breadth-first search. If memory runs out, it frees what the searches before it have
    /// made, and tries once more.
    pub fn with_memory(&mut self, mut search: impl FnMut(&mut Self) -> Bounded<()>) -> Bounded<()> {
        let had_garbage = self.checkpoint != Some(self.space.diagrams.checkpoint());
        let result = search(self);
        let (Err(Limit::Memory), Some(checkpoint)) = (result, self.checkpoint) else {
            return result;
        };
        self.shared_layers = SharedLayers::default();
        self.space.diagrams.free_since(checkpoint);
        match had_garbage {
            true => self.with_memory(search),
            false => result,
        }
    }

    fn search_way_in(&mut self, cause: &mut Cause, drops: Vec<usize>) -> Bounded<()> {
        let (Some(survey), space) = (&self.survey, &mut self.space) else {
            return Ok(());
        };
        space.diagrams.make_room_for(0)?;
        let is_exact = drops == cause.drops();
        let (layers, mut brinks) = (self.shared_layers.of(survey, drops), States::default());
        for (_, brink) in &cause.traps {
            brinks.add_all(brink, &mut space.diagrams)?;
        }
        let goal = |layer: &States, it: &mut Space| brinks.within(layer, &mut it.diagrams);
        let Some(mut found) = layers.nearest(space, goal)? else {
            return Ok(());
        };
        let mut rank = 0;
        while (cause.traps[rank]
            .1
            .within(found.end(), &mut space.diagrams)?)
        .is_empty()
        {
            rank += 1;
        }
        let (trap, brink) = &cause.traps[rank];
        layers.narrow(space, &mut found, brink)?;
        let mut legs = layers.legs(space, &found)?;
        legs.push(Leg {
            act: Some(trap.act),
            end: trap.after.clone(),
            waiting: brink.clone(),
        });
        cause.way_in = Walk::along(&legs, &self.whole.starts, self.whole, space)?;
        cause.shortest = is_exact.then_some(found.moves() + 1);
        cause.traps.swap(0, rank);
        Ok(())
    }

    /// Looks for any way into the causes that breadth-first search did not reach.
    pub fn trace_greedily(&mut self, causes: &mut [Cause]) {
        let lacking = |it: &&mut Cause| it.way_in.is_none() && it.shortest.is_none();
        for cause in causes.iter_mut().filter(lacking) {
            _ = self.with_memory(|this| {
                cause.way_in = this.any_way_in(&cause.traps[0].0)?;
                Ok(())
            });
        }
    }

    fn any_way_in(&mut self, trap: &Trap) -> Bounded<Option<Walk>> {
        let (Some(survey), space, whole) = (&self.survey, &mut self.space, self.whole) else {
            return Ok(None);
        };
        let before = States::only(Site::Room(trap.room), trap.before);
        let within = space.leading_to(&before, &survey.winnable, &|_| true)?;
        let standing = |state: &State| {
            if !space.holds(&within, state)? {
                return Ok(Standing::Hopeless);
            }
            let mut play = Interpreter::resume(whole, state.clone());
            let is_there = space.holds(&before, state)?
                && trap.act.perform(whole, &mut play).is_some()
                && space.holds(&trap.after, &play.state)?;
            Ok(if is_there {
                Standing::There
            } else {
                Standing::OnTheWay
            })
        };
        for &start in &whole.starts {
            let goal = Goal::Other(&standing);
            if let Some(mut walk) = self.finder.walk(start, goal, 0..3, self.meter)? {
                walk.push(Step::of(trap.act, 1));
                return Ok(Some(walk));
            }
        }
        Ok(None)
    }

    /// The dead ends, nearest first. Those caused only by leaving things behind come last.
    pub fn dead_ends(&mut self, mut causes: Vec<Cause>) -> Option<Vec<DeadEnd>> {
        let (space, survey) = (&mut self.space, self.survey.as_ref()?);
        let mut dead_ends = IndexMap::<_, DeadEnd>::new();
        causes.sort_by_key(|it| {
            let moves = it.shortest.or(it.way_in.as_ref().map(|it| it.steps.len()));
            let trap = &it.traps[0].0;
            (
                trap.left_behind.is_some(),
                moves.unwrap_or(usize::MAX),
                trap.room,
            )
        });
        for cause in causes {
            let (trap, before) = (&cause.traps[0].0, cause.example(self.whole, space));
            // The line must explain the way in that is shown, which may not be the state that was
            // first blamed.
            let line = blame::line(trap, &before, (space, survey));
            let has_budget = space.diagrams.make_room_for(0).is_ok();
            let blame = if has_budget { line } else { cause.blame };
            let key = (trap.left_behind.is_some(), blame.to_string());
            let dead_end = dead_ends.entry(key).or_insert_with(|| DeadEnd {
                blame,
                left_behind: None,
                by_chance: may_be_harmless(trap.act, before, survey, space),
                entrances: Vec::new(),
                way_in: cause.way_in,
                shortest: cause.shortest,
            });
            dead_end.shortest = cause.shortest.and(dead_end.shortest);
            for (trap, _) in cause.traps {
                dead_end.entrances.push((trap.room, Step::of(trap.act, 1)));
                if let Some(objects) = trap.left_behind {
                    dead_end.left_behind.get_or_insert_default().extend(objects);
                }
            }
        }
        Some(dead_ends.into_values().collect())
    }
}

fn may_be_harmless(act: Act, before: State, survey: &Survey, space: &Space) -> bool {
    let game = &space.slice.game;
    let mut turns = outcomes(game, before, |it| act.perform(game, it));
    turns.any(|(after, _)| space.holds(&survey.winnable, &after) == Ok(true))
}
