//! Decides whether the game can be won from each start, and in how few moves.

use super::Search;
use super::act::openings;
use super::bound::Relaxation;
use super::budget::{Bounded, Stage};
use super::layers::Layers;
use super::scout::Scout;
use super::slot::Site;
use super::space::Space;
use super::states::States;
use super::walk::Walk;
use crate::game::RoomId;

/// The number of states that the first greedy search may visit. It is enough for a long game
/// without traps, and costs little compared with a survey.
const FIRST_VISITS: usize = 1_000;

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

impl Search<'_> {
    /// Runs a short greedy search for a win from each start. A win found here still stands if the
    /// survey runs out of budget.
    pub fn first_look(&mut self) -> Vec<Start> {
        self.meter.begin(Stage::Scouting, 0.1);
        Vec::from_iter(self.whole.starts.iter().map(|&room| {
            let walk = self.scout_win(room, FIRST_VISITS);
            Start {
                room,
                winnable: walk.as_ref().map(|_| true),
                needs_luck: None,
                shortest: None,
                walk,
                walk_is_sure: false,
            }
        }))
    }

    fn scout_win(&mut self, start: RoomId, max_visits: usize) -> Option<Walk> {
        let scout = Scout {
            whole: self.whole,
            start,
            within: self.survey.as_ref().map(|survey| &survey.winnable),
            max_visits,
        };
        let found = scout.find(&mut self.space, |state, _| Ok(Site::of(state) == Site::Won));
        found.ok().flatten()
    }

    /// Sets `winnable` and `needs_luck` for each start, from the survey.
    pub fn judge(&mut self, starts: &mut [Start]) -> Bounded<()> {
        let (Some(survey), space) = (&self.survey, &mut self.space) else {
            return Ok(());
        };
        for start in starts.iter_mut() {
            let states = space.start(start.room)?;
            let winnable = states.within(&survey.winnable, &mut space.diagrams)?;
            start.winnable = Some(!winnable.is_empty());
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

    /// Finds the shortest win from each start. It tries the lower bound, then breadth-first search,
    /// and falls back on greedy search for a win of any length.
    pub fn shorten(&mut self, starts: &mut [Start]) {
        self.meter.begin(Stage::Shortening, 0.2);
        let _ = self.prove_by_bound(starts);
        self.meter.begin(Stage::Shortening, 0.5);
        for start in starts.iter_mut() {
            if start.shortest.is_none() && start.winnable != Some(false) {
                let _ = self.search_layers(start);
            }
        }
        self.meter.begin(Stage::Scouting, 0.5);
        for start in starts.iter_mut().filter(|it| it.winnable != Some(false)) {
            if start.walk.is_none() {
                start.walk = self.scout_win(start.room, usize::MAX);
            }
        }
        self.meter.begin(Stage::Shortening, 0.2);
        for start in starts {
            if let Some(walk) = &start.walk {
                start.winnable = Some(true);
                start.walk_is_sure = walk.always_wins(&mut self.space) == Ok(true);
                start.needs_luck = start.needs_luck.or(start.walk_is_sure.then_some(false));
            }
        }
    }

    fn prove_by_bound(&mut self, starts: &mut [Start]) -> Bounded<()> {
        let Some(survey) =
            (self.survey.as_ref()).filter(|_| starts.iter().any(|it| it.walk.is_some()))
        else {
            return Ok(());
        };
        let relaxation = Relaxation::new(&mut self.space, &survey.idle_drops)?;
        for start in starts {
            if let Some(walk) = &start.walk {
                let states = openings(&self.space.slice.game, start.room).map(|(state, _)| state);
                let bound = relaxation.bound(states, &self.space)?;
                start.shortest = Some(bound).filter(|&bound| bound == walk.steps.len());
            }
        }
        Ok(())
    }

    fn search_layers(&mut self, start: &mut Start) -> Bounded<()> {
        let space = &mut self.space;
        let mut own;
        let layers = match (&self.survey, &self.whole.starts[..]) {
            (Some(survey), [_]) => self.shared_layers.of(survey, Vec::new()),
            (survey, _) => {
                own = Layers::new(space.start(start.room)?, survey.as_ref(), &[]);
                &mut own
            }
        };
        let won = |layer: &States, _: &mut Space| Ok(States::only(Site::Won, layer.at(Site::Won)));
        let found = layers.nearest(space, won)?;
        start.winnable = Some(found.is_some());
        if let Some(found) = found {
            start.shortest = Some(found.moves());
            if (start.walk.as_ref()).is_none_or(|walk| walk.steps.len() > found.moves()) {
                let legs = layers.legs(space, &found)?;
                let walk = Walk::along(&legs, &[start.room], self.whole, space)?;
                start.walk = walk.or(start.walk.take());
            }
        }
        Ok(())
    }
}
