//! Decides whether the game can be won from each start, and in how few moves.

use super::Search;
use super::act::openings;
use super::bound::Relaxation;
use super::budget::{Bounded, Event, Meter};
use super::finder::{Finder, Goal, Standing};
use super::layers::Layers;
use super::slot::Site;
use super::space::Space;
use super::states::States;
use super::walk::Walk;
use crate::game::{RoomId, State};
use std::ops::Range;

/// The verdict for one starting room. A field is `None` if the budget ran out before it was known.
#[derive(Clone, Debug)]
pub struct Start {
    pub room: RoomId,
    /// Whether the game can be won with the best draws.
    pub winnable: Option<bool>,
    /// Whether bad draws can defeat the best play, even by a player who tries again.
    pub needs_luck: Option<bool>,
    /// The fewest moves that win, with the best draws.
    pub shortest: Option<usize>,
    /// The shortest win that was found.
    pub walk: Option<Walk>,
    /// Whether the steps of `walk` win with any seed.
    pub walk_is_sure: bool,
}

impl Start {
    pub(super) fn unknown(room: RoomId) -> Self {
        Self {
            room,
            winnable: None,
            needs_luck: None,
            shortest: None,
            walk: None,
            walk_is_sure: false,
        }
    }

    /// Looks for any win, unless one is known or there is none.
    pub(super) fn scout(
        &mut self,
        finder: &Finder,
        goal: Goal,
        attempts: Range<u32>,
        meter: &Meter,
    ) {
        if self.walk.is_none() && self.winnable != Some(false) {
            let walk = finder.walk(self.room, goal, attempts, meter);
            self.offer(walk.ok().flatten(), meter);
        }
    }

    /// Keeps a win and reports it, if it is the shortest so far.
    fn offer(&mut self, walk: Option<Walk>, meter: &Meter) {
        if let Some(walk) = walk.filter(|it| self.is_beaten_by(it.steps.len())) {
            meter.tell(Event::Win(walk.clone()));
            (self.winnable, self.walk, self.walk_is_sure) = (Some(true), Some(walk), false);
        }
    }

    fn is_beaten_by(&self, moves: usize) -> bool {
        self.walk.as_ref().is_none_or(|it| moves < it.steps.len())
    }

    fn prove_shortest(&mut self, moves: usize, meter: &Meter) {
        (self.winnable, self.shortest) = (Some(true), Some(moves));
        meter.tell(Event::Shortest(self.room, moves));
    }

    /// Adds what another search has found about the same start.
    pub(super) fn merge(&mut self, other: Self) {
        self.winnable = self.winnable.or(other.winnable);
        self.needs_luck = self.needs_luck.or(other.needs_luck);
        self.shortest = self.shortest.or(other.shortest);
        if (other.walk.as_ref()).is_some_and(|it| self.is_beaten_by(it.steps.len())) {
            (self.walk, self.walk_is_sure) = (other.walk, other.walk_is_sure);
        }
    }

    /// Finds whether the steps of the win are right whatever is drawn.
    pub(super) fn check_walk(&mut self, space: &mut Space) {
        if let Some(walk) = self.walk.as_ref().filter(|_| !self.walk_is_sure) {
            self.walk_is_sure = walk.always_wins(space) == Ok(true);
            self.needs_luck = self.needs_luck.or(self.walk_is_sure.then_some(false));
        }
    }
}

impl Search<'_> {
    /// Sets `winnable` and `needs_luck` for each start, from the survey.
    pub fn judge(&mut self, starts: &mut [Start]) -> Bounded<()> {
        let (Some(survey), space) = (&self.survey, &mut self.space) else {
            return Ok(());
        };
        for start in starts.iter_mut() {
            let states = space.start(start.room)?;
            let winnable = states.within(&survey.winnable, &mut space.diagrams)?;
            start.winnable = Some(!winnable.is_empty());
            if winnable.is_empty() {
                self.meter.tell(Event::NoWin(start.room));
            }
        }
        let sure = space.sure_to_win(&survey.reached, &survey.winnable)?;
        for start in starts {
            let unsure = space
                .start(start.room)?
                .without(&sure, &mut space.diagrams)?;
            start.needs_luck = Some(start.winnable == Some(true) && !unsure.is_empty());
        }
        Ok(())
    }

    /// Looks for the wins that are still lacking. The survey keeps this search out of dead ends.
    pub fn scout(&self, starts: &mut [Start], attempts: Range<u32>) {
        let Some(survey) = &self.survey else { return };
        let standing = |state: &State| Standing::within(&survey.winnable, state, &self.space);
        for start in starts {
            start.scout(
                self.finder,
                Goal::WinWithin(&standing),
                attempts.clone(),
                self.meter,
            );
        }
    }

    /// Proves that the wins already found are the shortest, if a lower bound is enough for that.
    pub fn prove_by_bound(&mut self, starts: &mut [Start]) -> Bounded<()> {
        let Some(survey) =
            (self.survey.as_ref()).filter(|_| starts.iter().any(|it| it.walk.is_some()))
        else {
            return Ok(());
        };
        let Some(relaxation) = Relaxation::new(&mut self.space, &survey.idle_drops)? else {
            return Ok(());
        };
        for start in starts.iter_mut().filter(|it| it.walk.is_some()) {
            let states = openings(&self.space.slice.game, start.room).map(|(state, _)| state);
            let bound = relaxation.bound(states, &self.space)?;
            if !start.is_beaten_by(bound) {
                start.prove_shortest(bound, self.meter);
            }
        }
        Ok(())
    }

    /// Finds the shortest win from each start that lacks one, by breadth-first search.
    pub fn shorten(&mut self, starts: &mut [Start]) {
        for start in starts {
            if start.shortest.is_none() && start.winnable != Some(false) {
                _ = self.with_memory(|this| this.search_layers(start));
            }
        }
    }

    fn search_layers(&mut self, start: &mut Start) -> Bounded<()> {
        let space = &mut self.space;
        space.diagrams.make_room_for(0)?;
        let mut own;
        let layers = match (&self.survey, &self.whole.starts[..]) {
            (Some(survey), [_]) => self.shared_layers.of(survey, Vec::new()),
            (survey, _) => {
                own = Layers::new(space.start(start.room)?, survey.as_ref(), &[]);
                &mut own
            }
        };
        let won = |layer: &States, _: &mut Space| Ok(States::only(Site::Won, layer.at(Site::Won)));
        let Some(found) = layers.nearest(space, won)? else {
            start.winnable = Some(false);
            return Ok(());
        };
        start.prove_shortest(found.moves(), self.meter);
        if start.is_beaten_by(found.moves()) {
            let legs = layers.legs(space, &found)?;
            let walk = Walk::along(&legs, &[start.room], self.whole, space)?;
            start.offer(walk, self.meter);
        }
        Ok(())
    }
}
