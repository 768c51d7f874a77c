//! The checks that are too slow for each keystroke. Each kind has a thread of its own, so that
//! neither holds up the answers to the editor, and a long search does not hold up a build.

use super::documents::Documents;
use super::project::Project;
use crate::asm::{self, Program};
use crate::diagnostic::Diagnostic;
use crate::platform::{Clock, Threads};
use crate::solve::{self, Budget};
use crate::{compile, host};
use crossbeam_channel::{Receiver, Sender};
use std::cell::Cell;
use std::collections::BTreeMap;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::path::PathBuf;
use std::sync::Arc;
use std::time::Duration;

/// A check starts once no other has been asked for during this time.
const PAUSE: Duration = Duration::from_millis(250);
/// Half of the command's default, since the editor runs beside the search.
const SOLVER_BYTES: usize = 400 << 20;
const FAR_FUTURE: Duration = Duration::from_secs(1 << 40);
/// As much as the main thread has, where the commands do the same work.
const STACK_BYTES: usize = 8 << 20;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Check {
    /// Builds a game's discs, or assembles a program.
    Build,
    Solve,
}

pub struct Job {
    pub project: Arc<Project>,
    /// The texts that the project was read from.
    pub documents: Documents,
}

pub struct Report {
    pub check: Check,
    pub job: Job,
    pub diagnostics: Vec<Diagnostic>,
    /// The Z80 code, if it assembled.
    pub program: Option<Program>,
}

/// Starts a thread that runs one kind of check. It ends when the returned sender is dropped.
pub fn start(check: Check, solver_time: Duration, reports: Sender<Report>) -> Sender<Job> {
    let (sender, jobs) = crossbeam_channel::unbounded::<Job>();
    let work = move || {
        // The builds share their caches, and use one core.
        let options = compile::Options::default();
        let mut waiting = BTreeMap::<PathBuf, Job>::new();
        loop {
            let next = match waiting.is_empty() {
                true => jobs.recv().map_err(|_| true),
                false => jobs.recv_timeout(PAUSE).map_err(|it| it.is_disconnected()),
            };
            let job = match next {
                Ok(job) => {
                    waiting.insert(job.project.entry.clone(), job);
                    continue;
                }
                Err(true) => return,
                Err(false) => waiting.pop_first().expect("a job is waiting").1,
            };
            let run = || match check {
                Check::Build => Some(build(&job, &options)),
                Check::Solve => solve(&job, solver_time, &jobs).map(|found| (found, None)),
            };
            match catch_unwind(AssertUnwindSafe(run)) {
                Ok(Some((diagnostics, program))) => {
                    _ = reports.send(Report {
                        check,
                        job,
                        diagnostics,
                        program,
                    });
                }
                // The job was interrupted. It runs again, unless the new one is for the same project.
                Ok(None) => _ = waiting.insert(job.project.entry.clone(), job),
                // The panic is on standard error, which editors keep in their log.
                Err(_) => {}
            }
        }
    };
    let thread = std::thread::Builder::new().stack_size(STACK_BYTES);
    thread.spawn(work).expect("the system can start a thread");
    sender
}

/// Returns only the diagnostics that reading the project did not give.
fn build(
    Job { project, documents }: &Job,
    options: &compile::Options,
) -> (Vec<Diagnostic>, Option<Program>) {
    let Some(game) = &project.game else {
        return match asm::assemble_any(&project.entry, documents, &[], None) {
            Ok(program) => (program.warnings.to_vec(), Some(program)),
            Err(faults) => (faults.to_vec(), None),
        };
    };
    let mut found = project.diagnostics.clone();
    let built = compile::build_noting(game, options, &mut found);
    let place = |it: &Diagnostic| it.span.as_ref().map(|span| span.range());
    let is_new = |it: &Diagnostic| {
        !(project.diagnostics.iter())
            .any(|old| old.message == it.message && place(old) == place(it))
    };
    (
        found.into_iter().filter(is_new).collect(),
        built.map(|it| it.engine),
    )
}

thread_local! {
    /// Whether the search on this thread must stop.
    static IS_INTERRUPTED: Cell<bool> = const { Cell::new(false) };
}

/// Returns `None` if another job came before the search had ended.
fn solve(job: &Job, time: Duration, jobs: &Receiver<Job>) -> Option<Vec<Diagnostic>> {
    let Some(game) = job
        .project
        .game
        .as_ref()
        .filter(|_| !job.project.diagnostics.has_errors())
    else {
        return Some(Vec::new());
    };
    // The solver stops when its time is up, so its clock jumps ahead to interrupt it.
    let clock = Clock(|| {
        if IS_INTERRUPTED.get() {
            FAR_FUTURE
        } else {
            host::CLOCK.0()
        }
    });
    IS_INTERRUPTED.set(false);
    let budget = Budget {
        time,
        bytes: SOLVER_BYTES,
    };
    let analysis = solve::analyse(game, budget, (clock, Threads::default()), &|_| {
        IS_INTERRUPTED.set(!jobs.is_empty())
    });
    (!IS_INTERRUPTED.get()).then(|| analysis.warnings(game))
}
