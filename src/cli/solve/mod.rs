//! `dedale solve`

mod advice;
mod early;
mod findings;
mod json;
mod prose;
mod walkthrough;

use crate::diagnostic::{Diagnostic, Diagnostics};
use crate::files::{self, Kind, Outputs};
use crate::host;
use crate::locale::local;
use crate::replay;
use crate::session::Compiled;
use crate::solve::{self, Budget, Event, Stage};
use early::EarlyReport;
use findings::Findings;
use indicatif::{ProgressBar, ProgressStyle};
use std::path::PathBuf;
use std::process::ExitCode;
use std::sync::{Mutex, mpsc};
use std::time::Duration;

const MEGABYTE: usize = 1 << 20;

/// Proves that a game can be won, and finds its dead ends and what no play can reach
#[derive(clap::Args)]
pub struct Args {
    /// A script or a scenario
    script: PathBuf,
    /// Write the shortest win from the worst start, as a replay
    #[arg(short, long, value_name = "REPLAY")]
    output: Option<PathBuf>,
    /// Write a replay for each start's win, and for the way into each dead end
    #[arg(long, value_name = "DIR")]
    replays: Option<PathBuf>,
    /// Print a JSON object on standard output
    #[arg(long)]
    json: bool,
    /// Also fail on a dead end, on a win that needs luck, and on either being unknown
    #[arg(long)]
    strict: bool,
    /// Search for this long at most
    #[arg(long, value_name = "SECONDS", default_value_t = Budget::default().time.as_secs_f64(), value_parser = seconds)]
    time: f64,
    /// Search in this much memory at most
    #[arg(long, value_name = "MB", default_value_t = (Budget::default().bytes / MEGABYTE) as u32,
        value_parser = clap::value_parser!(u32).range(..=32_768))]
    memory: u32,
}

fn seconds(text: &str) -> Result<f64, &'static str> {
    let seconds = text.parse().ok().filter(|it| (0.0..=1e7).contains(it));
    seconds.ok_or("expected a number of seconds, from 0 to 10000000")
}

impl Args {
    pub fn run(self) -> Result<ExitCode, Diagnostics> {
        let outputs = Outputs::default();
        let compiled = super::progress::with_bar(host::build_options(), |options| {
            Compiled::load_with(&self.script, &outputs, options)
        })?;
        if let Some(path) = &self.output {
            outputs.reserve(path, Kind::Walkthrough)?;
        }
        let budget = Budget {
            time: Duration::from_secs_f64(self.time),
            bytes: self.memory as usize * MEGABYTE,
        };
        let style = ProgressStyle::with_template("{spinner} {msg} {elapsed}, {pos} MB");
        let bar = ProgressBar::no_length().with_style(style.expect("the template is valid"));
        let early = EarlyReport::new(&self.script, &compiled);
        let (analysis, played) = std::thread::scope(|scope| {
            let (answers, received) = mpsc::channel();
            let tell = |line: String| bar.suspend(|| crate::terminal::tell(&line));
            let reporter = scope.spawn({
                let early = &early;
                move || early.follow(received, tell)
            });
            let (shown, host) = (Mutex::new(None), (host::CLOCK, host::ALL_CORES));
            let analysis = solve::analyse(&compiled.game, budget, host, &|event| match event {
                Event::Working(stage, bytes) => {
                    if shown
                        .lock()
                        .is_ok_and(|mut it| it.replace(stage) != Some(stage))
                    {
                        bar.set_message(name(stage));
                    }
                    bar.set_position((bytes / MEGABYTE) as u64);
                }
                answer => _ = answers.send(answer),
            });
            drop(answers);
            bar.set_message(local!(
                "Playing on the Z80 engine",
                "Essai sur le moteur Z80"
            ));
            (
                analysis,
                reporter.join().expect("the report does not panic"),
            )
        });
        let mut findings = Findings::confirm(analysis, &played, &compiled);
        if findings.longest_win().is_none()
            && let Some(path) = early.winning_replay()
        {
            findings.add_winning_replay(path);
        }
        bar.finish_and_clear();

        super::report(&findings.faults);
        match self.json {
            true => super::print(format!("{:#}\n", json::of(&findings)))?,
            false => super::print(prose::of(&findings))?,
        }
        self.write_replays(&findings, &outputs)?;
        let has_failed = findings.analysis.winnable() == Some(false);
        Ok(ExitCode::from(u8::from(
            has_failed || self.strict && !findings.is_fair(),
        )))
    }

    fn write_replays(&self, findings: &Findings, outputs: &Outputs) -> Result<(), Diagnostics> {
        let mut replays = Vec::new();
        if let Some(folder) = &self.replays {
            files::create_folder(folder)?;
            for win in findings.wins.iter().flatten() {
                replays.push((
                    folder.join(format!("win-from-{}.replay", win.walk.start)),
                    win,
                ));
            }
            for (number, way_in) in (1..).zip(&findings.ways_in) {
                let path = folder.join(format!("dead-end-{number}.replay"));
                replays.extend(way_in.as_ref().map(|way_in| (path, way_in)));
            }
        }
        let mut faults = Diagnostics::default();
        match (&self.output, findings.longest_win()) {
            (Some(path), Some(win)) => replays.push((path.clone(), win)),
            (Some(path), None) => {
                let cause = local!(
                    "not written: no win was found",
                    "non écrit : aucune victoire trouvée"
                );
                faults.push(Diagnostic::in_file("no-win-found", path, cause));
            }
            (None, _) => {}
        }
        // The search may have been long, so one refusal does not stop the other replays.
        for (path, walkthrough) in replays {
            let game = replay::write::path(&self.script, files::folder_of(&path), outputs);
            faults.extend(
                outputs
                    .write(&path, Kind::Walkthrough, walkthrough.replay(&game))
                    .err(),
            );
        }
        if faults.is_empty() {
            Ok(())
        } else {
            Err(faults)
        }
    }
}

fn name(stage: Stage) -> String {
    match stage {
        Stage::Scouting => local!("Looking for a win", "Recherche d'une victoire"),
        Stage::Exploring => local!("Exploring every state", "Exploration de tous les états"),
        Stage::Shortening => local!(
            "Finding the shortest win",
            "Recherche de la victoire la plus courte"
        ),
        Stage::DeadEnds => local!("Tracing dead ends", "Recherche des impasses"),
        Stage::Unreached => local!(
            "Listing what is never reached",
            "Recherche de l'inaccessible"
        ),
    }
}
