//! A symbolic model checker for games: it finds whether a game can be won, where a player can get
//! stuck, and what no play reaches. `map` draws the game's map.
//!
//! No rule is interpreted here. The steps are:
//! - `ground` copies the rules of a world for each command that they match.
//! - `slice` removes what cannot change the outcome, and `slot` encodes a state as a list of
//!   numbers.
//! - `route` learns the transition relation of each *act* (something that the player can do) by
//!   running it on the interpreter.
//! - `closure` applies those relations to whole sets of states, which `diagram` holds as decision
//!   diagrams. `survey` keeps the reachable and the winnable states.
//! - `wins`, `dead_ends` and `unreached` answer the three questions from those sets.
//!
//! Throughout, a *draw* is a random number that the game takes, and `whole` is the game before
//! slicing.

mod act;
mod answers;
mod blame;
mod bound;
mod budget;
mod closure;
mod dead_ends;
mod diagram;
mod drops;
mod ground;
mod jumps;
mod layers;
pub mod map;
mod mentions;
mod moves;
mod order;
mod places;
mod route;
mod scout;
mod seen;
mod slice;
mod slot;
mod space;
mod states;
mod survey;
mod tour;
mod traps;
mod unreached;
mod walk;
mod warnings;
mod wins;

pub use act::answer_words;
pub use budget::{Budget, Limit, Progress, Stage};
pub use dead_ends::{DeadEnd, Entrance};
pub use unreached::Unreached;
pub use walk::{Step, Walk};
pub use wins::Start;

use crate::game::Game;
use crate::platform::Clock;
use budget::Meter;
use dead_ends::SharedLayers;
use diagram::Diagrams;
use slice::{Focus, Slice};
use space::Space;
use survey::Survey;

/// The solver's results. A field is `None` if the budget ran out before it was known.
#[derive(Clone, Debug)]
pub struct Analysis {
    pub starts: Vec<Start>,
    /// The dead ends. Those caused only by leaving things behind come last.
    pub dead_ends: Option<Vec<DeadEnd>>,
    pub unreached: Option<Unreached>,
    /// The number of reachable states, counting as one those that differ only in what cannot change
    /// the outcome.
    pub states: Option<f64>,
    /// The last limit that a stage ran into. Another stage may still have answered its question.
    pub limit: Option<Limit>,
}

impl Analysis {
    /// Keeps only the wins, for a game in which some typed answers were not tried. A win that was
    /// found is still a win, but no other result is proved.
    fn of_wins_alone(mut starts: Vec<Start>) -> Self {
        for start in &mut starts {
            start.winnable.take_if(|is_winnable| !*is_winnable);
            start.needs_luck = start
                .winnable
                .and(start.needs_luck)
                .filter(|needs_luck| !needs_luck);
            start.shortest = None;
        }
        Self {
            starts,
            dead_ends: None,
            unreached: None,
            states: None,
            limit: Some(Limit::Answers),
        }
    }

    /// Whether the game can be won from every start.
    pub fn winnable(&self) -> Option<bool> {
        let verdicts = || self.starts.iter().map(|start| start.winnable);
        match verdicts().any(|verdict| verdict == Some(false)) {
            true => Some(false),
            false => verdicts().try_fold(true, |_, verdict| verdict),
        }
    }

    /// Whether winning needs luck from some start.
    pub fn needs_luck(&self) -> Option<bool> {
        let verdicts = || self.starts.iter().map(|start| start.needs_luck);
        match verdicts().any(|verdict| verdict == Some(true)) {
            true => Some(true),
            false => verdicts().try_fold(false, |_, verdict| verdict),
        }
    }

    /// The length of the shortest win from the worst start.
    pub fn shortest(&self) -> Option<usize> {
        (self.starts.iter()).try_fold(0, |worst, start| Some(start.shortest?.max(worst)))
    }

    /// Whether every question has its answer, and every length its proof.
    pub fn is_complete(&self) -> bool {
        let is_settled = |start: &Start| match start.winnable {
            Some(true) => start.shortest.is_some() && start.needs_luck.is_some(),
            verdict => verdict.is_some(),
        };
        let mut entrances = self.dead_ends.iter().flatten().flat_map(|it| &it.entrances);
        self.starts.iter().all(is_settled)
            && self.dead_ends.is_some()
            && entrances.all(|entrance| entrance.shortest.is_some())
            && (self.unreached.as_ref()).is_some_and(|unreached| unreached.is_complete)
    }
}

/// The state that the stages of an analysis share. `wins` and `dead_ends` hold its methods.
struct Search<'a> {
    whole: &'a Game,
    meter: &'a Meter<'a>,
    space: Space<'a>,
    survey: Option<Survey>,
    shared_layers: SharedLayers,
}

/// Runs every stage of the analysis, each within its share of the budget.
pub fn analyse(game: &Game, budget: Budget, clock: Clock, progress: Progress) -> Analysis {
    let meter = &Meter::new(budget, clock, progress);
    let ground = &*ground::ground(game);
    let slice = &Slice::new(ground, Focus::Outcome);
    let mut search = Search {
        whole: game,
        meter,
        space: Space::new(slice, Diagrams::new(meter)),
        survey: None,
        shared_layers: SharedLayers::default(),
    };
    let mut starts = search.first_look();
    meter.begin(Stage::Exploring, 0.6);
    search.survey = Survey::new(&mut search.space).ok();
    if search.survey.is_none() {
        search.space = Space::new(slice, Diagrams::new(meter));
    }
    let (space, survey) = (&search.space, search.survey.as_ref());
    let states = survey.map(|survey| survey.reached.count(&space.diagrams));
    // The coverage is copied here, because the search for a line to blame goes through unreachable
    // states.
    let seen = space.seen.clone();
    let traps = search.traps();
    let _ = search.judge(&mut starts);
    search.shorten(&mut starts);
    let dead_ends = traps.and_then(|traps| search.dead_ends(traps));

    if slice.answers.are_open {
        return Analysis::of_wins_alone(starts);
    }
    let surveyed = search.survey.map(|survey| unreached::Surveyed {
        slice,
        seen,
        reached: survey.reached,
        diagrams: search.space.diagrams,
    });
    Analysis {
        starts,
        dead_ends,
        unreached: surveyed.map(|surveyed| unreached::find(ground, surveyed, meter)),
        states,
        limit: meter.limit(),
    }
}
