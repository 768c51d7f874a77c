//! `dedale test`

mod bless;
mod choice;
mod explore;
mod junit;
mod keep;

use super::engine::EngineOption;
use super::print;
use crate::compile::{Context, EngineSources, Options};
use crate::diagnostic::{Diagnostic, Diagnostics};
use crate::files::{Files, HostFiles, Outputs};
use crate::host::{self, NotedFiles};
use crate::locale;
use crate::replay::{self, Case, Coverage, Suite, Verdict};
use crate::session::SECOND;
use crate::text::harmless;
use std::path::PathBuf;
use std::process::ExitCode;

/// Runs replay files on the emulated machine
#[derive(clap::Args)]
pub struct Args {
    /// Replay files, or folders to search for them; with --explore, scripts too
    #[arg(required = true, value_name = "PATH")]
    paths: Vec<PathBuf>,
    /// Renew the screens and transcripts that differ, showing the difference, and write those that are missing
    #[arg(long, conflicts_with_all = ["watch", "explore"])]
    bless: bool,
    /// Run again whenever a replay, or a file that one reads, is saved
    #[arg(long)]
    watch: bool,
    /// Fail a replay that takes more emulated time than this
    #[arg(long, value_name = "SECONDS", value_parser = clap::value_parser!(u32).range(1..), conflicts_with = "explore")]
    budget: Option<u32>,
    /// Fail a replay that raises a hardware warning
    #[arg(long, conflicts_with = "explore")]
    strict: bool,
    /// How many replays run at once [default: one for each core]
    #[arg(long, short, value_name = "N", value_parser = clap::value_parser!(u16).range(1..=1024))]
    jobs: Option<u16>,
    #[command(flatten)]
    engine: EngineOption,
    #[command(flatten)]
    choice: choice::Choice,
    #[command(flatten)]
    results: keep::Results,
    #[command(flatten)]
    exploring: explore::Exploring,
    #[command(flatten)]
    machines: choice::Machines,
}

impl Args {
    pub fn run(self) -> Result<ExitCode, Diagnostics> {
        if let Some(jobs) = self.jobs {
            let pool = rayon::ThreadPoolBuilder::new().num_threads(jobs.into());
            (pool.build_global())
                .map_err(|cause| Diagnostic::error("cannot-start-threads", cause.to_string()))?;
        }
        // Under `--watch`, every run shares this context's caches.
        let context = &host::build_options().context;
        if !self.watch {
            return self.run_once(&HostFiles, context);
        }
        loop {
            let files = NotedFiles::default();
            if let Err(faults) = self.run_once(&files, context) {
                super::report(&faults);
            }
            // Writing the results may have touched them.
            files.note_folders_again();
            print("\nwaiting for a change; Ctrl-C leaves\n")?;
            files.wait_for_change(|| true);
            print("\n")?;
        }
    }

    fn run_once(
        &self,
        files: &(dyn Files + Sync),
        context: &Context,
    ) -> Result<ExitCode, Diagnostics> {
        let files = &Outputs::reading(files);
        let suite = Suite {
            options: Options {
                engine: EngineSources::select(self.engine.folder.as_deref(), files)?,
                context: context.clone(),
                ..Options::default()
            },
            clock: host::CLOCK,
            budget: self.budget.map(|seconds| u64::from(seconds) * SECOND),
            is_strict: self.strict,
            blesses: false,
            measures_coverage: self.results.wants_coverage(),
        };
        let paths = host::find_replays(&self.paths, files)?;
        paths.iter().for_each(|path| files.add_input(path));
        self.results.reserve(files)?;
        let mut coverage = Coverage::default();
        let verdicts = if self.exploring.explore {
            explore::run(self, &paths, &suite, files)?
        } else {
            let mut cases = Case::all(&paths, files, &self.machines.setups()?);
            (cases.iter().flat_map(Case::files)).for_each(|path| files.add_input(path));
            self.choice.filter(&mut cases, Case::name)?;
            let cases = self.choice.shard.share(cases);
            if self.choice.list {
                let names = cases.iter().map(|case| harmless(&case.name()) + "\n");
                print(String::from_iter(names))?;
                return Ok(ExitCode::SUCCESS);
            }
            self.run_cases(&cases, suite, &mut coverage, files)?
        };

        if self.results.wants_coverage() {
            print(coverage.summary(files) + "\n")?;
        }
        let failed = verdicts.iter().filter(|it| it.failure.is_some()).count();
        let told = print(format!(
            "{} passed, {failed} failed\n",
            verdicts.len() - failed
        ));
        self.results.write(&verdicts, &coverage, files)?;
        told?;
        Ok(ExitCode::from(u8::from(failed > 0)))
    }

    fn run_cases(
        &self,
        cases: &[Case],
        mut suite: Suite,
        coverage: &mut Coverage,
        files: &Outputs,
    ) -> Result<Vec<Verdict>, Diagnostic> {
        if self.bless {
            // The verdicts come from a second run, as two replays may want one file to differ.
            let measures_coverage = std::mem::take(&mut suite.measures_coverage);
            suite.blesses = true;
            for (path, (kind, bytes)) in replay::renewals(suite.run(cases, files, |_| {})) {
                bless::renew(&path, kind, bytes)?;
            }
            (suite.blesses, suite.measures_coverage) = (false, measures_coverage);
        }
        let mut failures = self.results.failures(files);
        Ok(suite.run(cases, files, |verdict| {
            coverage.merge(&std::mem::take(&mut verdict.coverage), files);
            tell(verdict, &failures.keep(verdict))
        }))
    }
}

/// If this cannot be printed, neither can the last line, which reports it.
fn tell(verdict: &Verdict, remark: &str) {
    let (name, remark) = (harmless(&verdict.name()), harmless(remark));
    let mut text = match &verdict.failure {
        None => format!("ok    {name}{remark}\n"),
        Some(failure) => {
            let failure = failure.render(|fault| fault.render_in_colour(locale::language()));
            format!("FAIL  {name}\n{failure}\n{remark}\n")
        }
    };
    let of_source = verdict
        .session
        .iter()
        .flat_map(|it| it.software().source_warnings());
    for warning in of_source.chain(verdict.warnings()) {
        text += &format!("{}\n\n", warning.render_in_colour(locale::language()));
    }
    _ = print(text);
}
