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
//! Beside all this, `finder` looks for any win one state at a time, which works on games far too
//! large to survey. `workers` shares the stages between two cores.
//!
//! Throughout, a *draw* is a random number that the game takes, and `whole` is the game before
//! slicing.

mod act;
mod advice;
mod answers;
mod blame;
mod bound;
mod budget;
mod closure;
mod costs;
mod counters;
mod dead_ends;
mod diagram;
mod drops;
mod finder;
mod ground;
mod jumps;
mod layers;
mod liveness;
pub mod map;
mod mentions;
mod moves;
mod natives;
mod order;
mod places;
mod playtest;
mod route;
mod seen;
mod slice;
mod slot;
mod space;
mod split;
mod states;
mod survey;
mod tour;
mod traps;
mod unreached;
mod walk;
mod warnings;
mod wins;
mod wording;
mod workers;

pub use advice::{Advice, advise};
pub use budget::{Budget, Event, Limit, Progress, Stage};
pub use costs::{CostlyVariable, Costs};
pub use dead_ends::DeadEnd;
pub use unreached::Unreached;
pub use walk::{Step, Walk};
pub use wins::Start;
pub use wording::{answer_line, natural_move};

use crate::game::{Game, VariableId};
use crate::platform::{Clock, Threads};
use budget::{Allowance, Meter, Worker};
use dead_ends::SharedLayers;
use diagram::Node;
use finder::{Finder, Goal};
use slice::{Focus, Slice};
use space::Space;
use std::collections::BTreeSet;
use survey::Survey;
use workers::Problem;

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
    /// The counters that go on without end, and that are taken never to overflow.
    pub endless_counters: BTreeSet<VariableId>,
    /// What makes the game large, if the budget ran out.
    pub costs: Option<Costs>,
    /// A limit that a stage ran into. Another stage may still have answered its question.
    pub limit: Option<Limit>,
}

impl Analysis {
    /// Keeps only the wins, for a game that may do things that the search does not try.
    fn of_wins_alone(mut starts: Vec<Start>, blind_spot: Limit) -> Self {
        for start in &mut starts {
            if blind_spot == Limit::Z80Code {
                // That code may defeat a win too, so only one that the engine can play is kept.
                start.winnable = start.walk.is_some().then_some(true);
                (start.needs_luck, start.walk_is_sure) = (None, false);
            }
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
            endless_counters: BTreeSet::new(),
            costs: None,
            limit: Some(blind_spot),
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
        self.starts.iter().all(is_settled)
            && (self.dead_ends.as_ref())
                .is_some_and(|all| all.iter().all(|it| it.shortest.is_some()))
            && (self.unreached.as_ref()).is_some_and(|unreached| unreached.is_complete)
    }
}

/// The state that the stages of an analysis share. `wins` and `dead_ends` hold its methods.
struct Search<'a> {
    whole: &'a Game,
    finder: &'a Finder<'a>,
    meter: &'a Meter<'a>,
    space: Space<'a>,
    survey: Option<Survey>,
    shared_layers: SharedLayers,
    /// If set, only `shared_layers` holds on to the nodes made since this checkpoint.
    checkpoint: Option<Node>,
}

/// Runs every stage of the analysis, within a budget.
pub fn analyse(
    game: &Game,
    budget: Budget,
    (clock, threads): (Clock, Threads),
    progress: Progress,
) -> Analysis {
    let mut allowance = Allowance::new(budget, clock, progress);
    let ground = &*ground::ground(game);
    let slice = &Slice::new(ground, Focus::Outcome);
    allowance.withholds_proofs = slice.blind_spot.is_some();
    let (allowance, finder) = (&allowance, &Finder::new(game, slice));
    let mut starts = Vec::from_iter(game.starts.iter().copied().map(Start::unknown));
    let meter = allowance.meter(Worker::Main);
    meter.begin(Stage::Scouting, 0.1);
    (starts.iter_mut()).for_each(|it| it.scout(finder, Goal::Win, 0..1, &meter));

    let problem = Problem {
        whole: game,
        ground,
        slice,
        finder,
        allowance,
        surveyed: Default::default(),
        starts,
    };
    let mut results = threads.map(&[Worker::Main, Worker::Helper], |&it| problem.work(it));
    let (mut helper, mut main) = (results.remove(1), results.remove(0));
    for (start, other) in main.starts.iter_mut().zip(helper.starts) {
        start.merge(other);
    }
    if let Some(blind_spot) = slice.blind_spot {
        return Analysis::of_wins_alone(main.starts, blind_spot);
    }
    if let Some(surveyed) = problem.surveyed.get()
        && helper.unreached.is_none()
    {
        helper.seen.add_all(surveyed);
        helper.unreached = Some(Unreached::new(ground, &slice.game, &helper.seen));
    }
    let mut endless_counters = helper.seen.counters;
    let has_a_proof = |it: &Start| it.winnable == Some(false) || it.shortest.is_some();
    if main.states.is_some() || main.starts.iter().any(has_a_proof) {
        endless_counters.extend(slice.layout.endless_counters());
    }
    Analysis {
        starts: main.starts,
        dead_ends: main.dead_ends,
        unreached: helper.unreached,
        states: main.states,
        endless_counters,
        costs: main.costs,
        limit: main.limit.or(helper.limit),
    }
}
