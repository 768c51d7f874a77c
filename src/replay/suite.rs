//! Runs many replays, on one or several machines, in parallel.

use super::coverage::Coverage;
use super::explore::Opening;
use super::report::Verdict;
use super::run::{self, Runner};
use super::syntax::{Placed, Replay, Target};
use crate::compile::Options;
use crate::diagnostic::{Diagnostic, Diagnostics};
use crate::files::Files;
use crate::platform::Clock;
use crate::session::{Compiled, Setup, Software};
use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::sync::Mutex;

/// One replay on one machine.
pub struct Case {
    path: PathBuf,
    /// Whether the suite runs on several machines, so that the case's name must say which.
    is_in_matrix: bool,
    setup: Setup,
    replay: Result<Replay, Diagnostics>,
}

impl Case {
    /// Makes a case for each replay on each machine. A replay that chooses its own model or CRTC
    /// may turn two machines into the same one, and then runs on it only once.
    pub fn all(paths: &[PathBuf], files: &dyn Files, machines: &[Setup]) -> Vec<Self> {
        let mut cases = Vec::new();
        for path in paths {
            let source = files.source(path).map_err(Diagnostics::from);
            let replay = source.and_then(|source| super::parse::parse(&source, files));
            let mut setups: Vec<Setup> = Vec::new();
            for machine in machines {
                let setup = replay.as_ref().ok().map(|it| run::setup_of(it, machine));
                let setup = setup.unwrap_or_else(|| machines[0].clone());
                if !(setups.iter()).any(|it| (it.model, it.crtc) == (setup.model, setup.crtc)) {
                    setups.push(setup);
                }
            }
            cases.extend(setups.into_iter().map(|setup| Self {
                path: path.clone(),
                is_in_matrix: machines.len() > 1,
                setup,
                replay: replay.clone(),
            }));
        }
        cases
    }

    pub fn name(&self) -> String {
        self.verdict().name()
    }

    /// Returns the files that the replay's lines name.
    pub fn files(&self) -> impl Iterator<Item = &Path> {
        let target = self.target().map(|target| match &target.value {
            Target::Script(path) | Target::Program(path) => path.as_path(),
        });
        (self.replay.iter().flat_map(Replay::files_of_steps)).chain(target)
    }

    fn verdict(&self) -> Verdict {
        Verdict {
            machine: self
                .is_in_matrix
                .then_some((self.setup.model, self.setup.crtc)),
            ..Verdict::of(&self.path)
        }
    }

    /// Returns the script that the replay plays, if any, with the replay's first moves.
    pub fn opening(&self) -> Result<Option<(&Path, Opening)>, Diagnostics> {
        let replay = self.replay.as_ref().map_err(Clone::clone)?;
        Ok(match self.target().map(|target| &target.value) {
            Some(Target::Script(path)) => Some((path, Opening::of(replay))),
            _ => None,
        })
    }

    fn target(&self) -> Option<&Placed<Target>> {
        self.replay.as_ref().ok()?.target.as_ref()
    }

    /// Builds the replay's game for this case alone, and returns a runner that has not started.
    pub fn prepare<'a>(
        &self,
        files: &'a dyn Files,
        options: &Options,
    ) -> Result<Runner<'a>, Diagnostics> {
        self.runner(files, |target| {
            open(target, files, options, &self.setup.program)
        })
    }

    fn runner<'a>(
        &self,
        files: &'a dyn Files,
        open: impl FnOnce(&Target) -> Result<Software, Diagnostics>,
    ) -> Result<Runner<'a>, Diagnostics> {
        let subject = match self.target() {
            Some(target) => open(&target.value).map_err(|faults| at_target(faults, target))?,
            None => Software::Bare,
        };
        Ok(Runner::new(
            self.replay.clone()?,
            subject,
            &self.setup,
            files,
        )?)
    }
}

/// How cases are run.
#[derive(Default)]
pub struct Suite {
    /// How games are built. The cases run on the same threads as the builds.
    pub options: Options,
    /// Measures how long each case takes.
    pub clock: Clock,
    /// The emulated microseconds that a replay may take, unless it says otherwise.
    pub budget: Option<u64>,
    /// Whether a hardware warning is a failure.
    pub is_strict: bool,
    /// Whether a screen or a transcript that differs is to be renewed, rather than a failure.
    pub blesses: bool,
    pub measures_coverage: bool,
}

impl Suite {
    /// Builds each game once. `tell` is given the verdicts in order, each as soon as it can be.
    pub fn run(
        &self,
        cases: &[Case],
        files: &(dyn Files + Sync),
        tell: impl FnMut(&mut Verdict) + Send,
    ) -> Vec<Verdict> {
        let targets = cases.iter().filter_map(Case::target).map(|it| &it.value);
        let identity = |target: &Target| identity(target, files);
        let targets: BTreeMap<_, _> = targets.map(|target| (identity(target), target)).collect();
        let threads = self.options.context.threads;
        let (keys, targets): (Vec<_>, Vec<_>) = targets.into_iter().unzip();
        // The cases differ only in their machines.
        let open = |target| open(target, files, &self.options, &cases[0].setup.program);
        let subjects = threads.map(&targets, |&target| open(target));
        let subjects: BTreeMap<_, _> = keys.into_iter().zip(subjects).collect();

        // A verdict waits in `early` until all those before it have been told.
        let queue = Mutex::new((Vec::new(), BTreeMap::new(), tell));
        threads.for_each(cases, |index, case| {
            let runner = || case.runner(files, |target| subjects[&identity(target)].clone());
            let verdict = self.judge(case, runner);
            let (told, early, tell) = &mut *queue.lock().expect("telling does not panic");
            early.insert(index, verdict);
            while let Some(mut next) = early.remove(&told.len()) {
                tell(&mut next);
                told.push(next);
            }
        });
        queue.into_inner().expect("telling does not panic").0
    }

    fn judge<'a>(
        &self,
        case: &Case,
        runner: impl FnOnce() -> Result<Runner<'a>, Diagnostics>,
    ) -> Verdict {
        let elapsed = self.clock.stopwatch();
        let mut verdict = case.verdict();
        match runner() {
            Ok(mut runner) => {
                runner.budget = runner.budget.or(self.budget);
                runner.references.blesses = self.blesses;
                if self.measures_coverage {
                    runner.session.begin_coverage();
                }
                verdict.failure = runner.run().err();
                verdict.coverage = Coverage::take(&mut runner.session);
                verdict.renewals = runner.references.renewals;
                verdict.session = Some(runner.session);
            }
            Err(faults) => verdict.failure = Some(faults.into()),
        }
        if self.is_strict && verdict.failure.is_none() && !verdict.warnings().is_empty() {
            let fault =
                Diagnostic::error("hardware-warning", "this replay raises hardware warnings");
            verdict.failure = Some(fault.into());
        }
        verdict.took = elapsed();
        verdict
    }
}

fn at_target(faults: Diagnostics, target: &Placed<Target>) -> Diagnostics {
    let mut placed = Diagnostics::default();
    placed.extend((faults.into_iter()).map(|fault| run::placed(fault, &target.span)));
    placed
}

/// Returns a key that is the same for any two spellings of one file.
fn identity(target: &Target, files: &dyn Files) -> Target {
    match target {
        Target::Script(path) => Target::Script(super::shortest(path, files)),
        Target::Program(path) => Target::Program(super::shortest(path, files)),
    }
}

fn open(
    target: &Target,
    files: &dyn Files,
    options: &Options,
    program: &crate::session::ProgramOptions,
) -> Result<Software, Diagnostics> {
    match target {
        Target::Script(path) => Compiled::load_with(path, files, options).map(Software::Game),
        Target::Program(path) => Software::open_with(path, files, program),
    }
}
