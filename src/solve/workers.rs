//! The two jobs of an analysis, and how each spends its time.
//!
//! The main worker explores every state, and answers from that survey. The helper answers what it
//! can without one: it looks for a win, then for what is never reached. They run side by side if
//! there are two cores, and otherwise the helper has what the main worker leaves.

use super::Search;
use super::budget::{Allowance, Limit, Meter, Milestone, Stage, Worker};
use super::costs::Costs;
use super::dead_ends::{DeadEnd, SharedLayers};
use super::diagram::Diagrams;
use super::finder::{Finder, Goal};
use super::playtest;
use super::seen::Seen;
use super::slice::Slice;
use super::space::Space;
use super::survey::Survey;
use super::unreached::{self, Unreached};
use super::wins::Start;
use crate::game::Game;
use std::sync::OnceLock;

/// What the workers share.
pub struct Problem<'a> {
    pub whole: &'a Game,
    pub ground: &'a Game,
    pub slice: &'a Slice,
    pub finder: &'a Finder<'a>,
    pub allowance: &'a Allowance<'a>,
    /// What the survey saw, once it is complete.
    pub surveyed: OnceLock<Seen>,
    /// What was known before the workers began.
    pub starts: Vec<Start>,
}

/// What one worker has found.
#[derive(Default)]
pub struct Results {
    pub starts: Vec<Start>,
    pub dead_ends: Option<Vec<DeadEnd>>,
    pub unreached: Option<Unreached>,
    pub seen: Seen,
    pub states: Option<f64>,
    pub costs: Option<Costs>,
    pub limit: Option<Limit>,
}

impl Problem<'_> {
    pub fn work(&self, worker: Worker) -> Results {
        let meter = &self.allowance.meter(worker);
        let mut results = Results {
            starts: self.starts.clone(),
            ..Results::default()
        };
        match worker {
            Worker::Main => {
                self.explore(meter, &mut results);
                self.allowance.pass(Milestone::MainHasEnded);
            }
            Worker::Helper => self.help(meter, &mut results),
        }
        meter.hold(0);
        results.limit = results.limit.or(meter.limit());
        results
    }

    fn search<'a>(&'a self, meter: &'a Meter) -> Search<'a> {
        Search {
            whole: self.whole,
            finder: self.finder,
            meter,
            space: Space::new(self.slice, Diagrams::new(meter)),
            survey: None,
            shared_layers: SharedLayers::default(),
            checkpoint: None,
        }
    }

    fn explore(&self, meter: &Meter, results: &mut Results) {
        let (mut search, starts) = (self.search(meter), &mut results.starts);
        (meter.begin(Stage::Exploring, 0.6)).extend_on(Milestone::HelperHasBegun);
        let survey = match Survey::new(&mut search.space) {
            Ok(survey) => search.survey.insert(survey),
            Err(limit) => {
                (results.costs, results.limit) = (Some(Costs::of(&search.space)), Some(limit));
                return;
            }
        };
        results.states = Some(survey.reached.count(&search.space.diagrams));
        // The coverage is copied now, because the search for a line to blame goes through
        // unreachable states.
        _ = self.surveyed.set(search.space.runner.seen.clone());
        self.allowance.pass(Milestone::Surveyed);

        meter.begin(Stage::Exploring, 0.7);
        _ = search.judge(starts);
        meter.begin(Stage::Shortening, 0.1);
        _ = search.prove_by_bound(starts);
        let mut causes = search.causes();

        // Nothing more is learnt until the dead ends are listed, so later diagrams may be freed.
        search.checkpoint = Some(search.space.diagrams.checkpoint());
        // The searches keep their layers, so the second round goes on from where the first stopped.
        for share in [0.5, 0.95] {
            meter.begin(Stage::Shortening, share);
            search.shorten(starts);
            meter.begin(Stage::Scouting, 0.3);
            search.scout(starts, 0..8);
            meter.begin(Stage::DeadEnds, share);
            causes.iter_mut().for_each(|it| search.trace(it));
            meter.begin(Stage::DeadEnds, 0.3);
            causes.iter_mut().for_each(|it| search.trace_greedily(it));
        }
        meter.begin(Stage::Shortening, 0.5);
        (starts.iter_mut()).for_each(|it| it.check_walk(&mut search.space));
        meter.begin(Stage::DeadEnds, 1.0);
        results.dead_ends = causes.and_then(|it| search.dead_ends(it));
        if meter.limit().is_some() {
            results.costs = Some(Costs::of(&search.space));
        }
    }

    fn help(&self, meter: &Meter, results: &mut Results) {
        let (starts, count) = (&mut results.starts, self.starts.len());
        self.allowance.pass(Milestone::HelperHasBegun);
        for (rank, start) in starts.iter_mut().enumerate() {
            (meter.begin(Stage::Scouting, 0.9 / (count - rank) as f64))
                .cancel_on(Milestone::Surveyed);
            start.scout(self.finder, Goal::Win, 1..u32::MAX, meter);
        }
        meter
            .begin(Stage::Scouting, 0.1)
            .cancel_on(Milestone::Surveyed);
        let mut space = Space::new(self.slice, Diagrams::new(meter));
        starts.iter_mut().for_each(|it| it.check_walk(&mut space));
        drop(space);

        if self.slice.blind_spot.is_none() {
            results.seen = self.surveyed.get().cloned().unwrap_or_default();
            meter.begin(Stage::Unreached, 0.1);
            let wins = starts.iter().filter_map(|it| it.walk.as_ref());
            _ = playtest::run(self.whole, self.ground, wins, &mut results.seen, meter);
            results.unreached = unreached::find(self.ground, self.slice, &mut results.seen, meter);
        }

        if !self.allowance.has_passed(Milestone::Surveyed) {
            let mut search = self.search(meter);
            meter
                .begin(Stage::Shortening, 1.0)
                .cancel_on(Milestone::Surveyed);
            search.shorten(starts);
            (starts.iter_mut()).for_each(|it| it.check_walk(&mut search.space));
        }
    }
}
