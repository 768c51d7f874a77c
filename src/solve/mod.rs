//! Whether a game can be won, where a player can get stuck, and its map.
//!
//! No rule is interpreted here. The game is cut down to what matters (`slice`), each act is tried on the
//! interpreter (`route`), and the results are applied to whole sets of states (`diagram`, `closure`).

mod act;
mod answers;
mod blame;
mod bound;
mod budget;
mod closure;
mod dead_ends;
mod diagram;
mod drops;
mod jumps;
mod layers;
pub mod map;
mod mentions;
mod moves;
mod order;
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
mod wins;

pub use act::answer_words;
pub use budget::{Budget, Limit, Progress, Stage};
pub use dead_ends::{DeadEnd, Entrance};
pub use unreached::Unreached;
pub use walk::{Step, Walk};
pub use wins::Start;

use crate::game::Game;
use budget::Meter;
use dead_ends::SharedLayers;
use diagram::Diagrams;
use slice::{Focus, Slice};
use space::Space;
use survey::Survey;

/// `None` stands for what the budget left unknown.
#[derive(Clone, Debug)]
pub struct Analysis {
    pub starts: Vec<Start>,
    /// Those that come only of leaving things behind are last.
    pub dead_ends: Option<Vec<DeadEnd>>,
    pub unreached: Option<Unreached>,
    /// How many can be reached, told apart by what bears on the outcome.
    pub states: Option<f64>,
    /// The last that a stage ran into. Another stage may have answered its question all the same.
    pub limit: Option<Limit>,
}

impl Analysis {
    /// With moves that were not tried, a win still stands, but nothing else does.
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

    /// From every start.
    pub fn winnable(&self) -> Option<bool> {
        let verdicts = || self.starts.iter().map(|start| start.winnable);
        match verdicts().any(|verdict| verdict == Some(false)) {
            true => Some(false),
            false => verdicts().try_fold(true, |_, verdict| verdict),
        }
    }

    /// From some start.
    pub fn needs_luck(&self) -> Option<bool> {
        let verdicts = || self.starts.iter().map(|start| start.needs_luck);
        match verdicts().any(|verdict| verdict == Some(true)) {
            true => Some(true),
            false => verdicts().try_fold(false, |_, verdict| verdict),
        }
    }

    /// From the worst start.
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

/// What the stages share.
struct Search<'a> {
    whole: &'a Game,
    meter: &'a Meter<'a>,
    space: Space<'a>,
    survey: Option<Survey>,
    shared_layers: SharedLayers,
}

pub fn analyse(game: &Game, budget: Budget, progress: Progress) -> Analysis {
    let meter = &Meter::new(budget, progress);
    let slice = &Slice::new(game, Focus::Outcome);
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
    // Looking for the line to blame goes through states that play cannot reach.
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
        unreached: surveyed.map(|surveyed| unreached::find(game, surveyed, meter)),
        states,
        limit: meter.limit(),
    }
}
