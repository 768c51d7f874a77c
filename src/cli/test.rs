//! `dedale test`

use super::machine::MachineOptions;
use crate::diagnostic::{Diagnostic, Diagnostics};
use crate::files::{self, HostFiles};
use crate::replay::{self, Verdict};
use crate::text::harmless;
use std::collections::BTreeSet;
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::process::ExitCode;

/// Runs replay files on the emulated machine
#[derive(clap::Args)]
pub struct Args {
    /// Replay files, or folders to search for them
    #[arg(required = true, value_name = "PATH")]
    paths: Vec<PathBuf>,
    /// Also write the results as JUnit XML
    #[arg(long, value_name = "FILE")]
    junit: Option<PathBuf>,
    /// Save the screen where each replay ends or fails, as DIR/NAME.png
    #[arg(long, value_name = "DIR")]
    screenshots: Option<PathBuf>,
    /// Fail a replay that raises a hardware warning
    #[arg(long)]
    strict: bool,
    #[command(flatten)]
    machine: MachineOptions,
}

impl Args {
    pub fn run(self) -> Result<ExitCode, Diagnostics> {
        let paths = replay::find(&self.paths)?;
        let mut verdicts = replay::run_all(&paths, &HostFiles, &self.machine.setup());
        for verdict in verdicts.iter_mut().filter(|it| it.failure.is_none()) {
            if self.strict && !verdict.warnings().is_empty() {
                let fault = Diagnostic::error("this replay raises hardware warnings");
                verdict.failure = Some(fault.into());
            }
        }
        // The exit status and the files still tell, if nobody reads the output.
        let _ = print(&verdicts);
        if let Some(path) = &self.junit {
            files::write(path, replay::junit(&verdicts)?.as_bytes())?;
        }
        if let Some(folder) = &self.screenshots {
            save_screens(&verdicts, folder)?;
        }
        let all_passed = verdicts.iter().all(|verdict| verdict.failure.is_none());
        Ok(if all_passed {
            ExitCode::SUCCESS
        } else {
            ExitCode::FAILURE
        })
    }
}

fn print(verdicts: &[Verdict]) -> io::Result<()> {
    let mut stdout = anstream::stdout().lock();
    let mut failed = 0;
    for verdict in verdicts {
        let path = harmless(&verdict.path.to_string_lossy());
        match &verdict.failure {
            None => writeln!(stdout, "ok    {path}")?,
            Some(failure) => {
                failed += 1;
                writeln!(
                    stdout,
                    "FAIL  {path}\n{}\n",
                    failure.render(Diagnostic::render_in_colour)
                )?;
            }
        }
        for warning in verdict.warnings().iter() {
            writeln!(stdout, "{}\n", warning.render_in_colour())?;
        }
    }
    writeln!(
        stdout,
        "{} passed, {failed} failed",
        verdicts.len() - failed
    )
}

fn save_screens(verdicts: &[Verdict], folder: &Path) -> Result<(), Diagnostic> {
    std::fs::create_dir_all(folder).map_err(|cause| Diagnostic::in_file(folder, cause))?;
    let mut taken = BTreeSet::new();
    for verdict in verdicts {
        let Some(session) = &verdict.session else {
            continue;
        };
        // Replays of two folders may have one name.
        let stem = verdict
            .path
            .file_stem()
            .unwrap_or_default()
            .to_string_lossy();
        let mut name = format!("{stem}.png");
        for number in 2.. {
            if taken.insert(name.clone()) {
                break;
            }
            name = format!("{stem}-{number}.png");
        }
        files::write(&folder.join(name), &session.screenshot().to_png())?;
    }
    Ok(())
}
