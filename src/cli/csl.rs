//! `dedale csl`

use super::machine::MachineOptions;
use crate::csl::{self, Page};
use crate::diagnostic::{Diagnostic, Diagnostics};
use crate::files::{self, Kind, Outputs};
use crate::text::harmless;
use std::collections::BTreeSet;
use std::path::{Path, PathBuf};
use std::process::ExitCode;

/// Runs the CSL scripts of the SHAKER hardware tests, and counts their self-checks
#[derive(clap::Args)]
pub struct Args {
    /// The scripts. Each runs by itself, from power-on
    #[arg(required = true, value_name = "SCRIPT")]
    scripts: Vec<PathBuf>,
    /// Save each page, as DIR/SCRIPT-MARK.png, with its text as .txt
    #[arg(long, value_name = "DIR")]
    screenshots: Option<PathBuf>,
    #[command(flatten)]
    machine: MachineOptions,
}

#[derive(Default)]
struct Tally {
    pages: usize,
    /// A page may be marked again as it fills: its title, and each line with its row.
    seen: BTreeSet<(String, usize, String)>,
    right: usize,
    wrong: Vec<String>,
}

impl Args {
    pub fn run(self) -> Result<ExitCode, Diagnostics> {
        if let Some(folder) = &self.screenshots {
            files::create_folder(folder)?;
        }
        let outputs = Outputs::default();
        self.scripts
            .iter()
            .for_each(|script| outputs.add_input(script));
        let mut status = ExitCode::SUCCESS;
        for script in &self.scripts {
            let mut tally = Tally::default();
            let mut take_page = |page| self.take(&page, script, &mut tally, &outputs);
            let next = csl::run(script, &outputs, &self.machine.setup(), &mut take_page)?;
            let (pages, right, wrong) = (tally.pages, tally.right, tally.wrong.len());
            let name = script.display();
            let mut report = format!("{name}: {pages} pages, {right} right, {wrong} wrong\n");
            report.extend(tally.wrong);
            report.extend(next.map(|next| format!("  not run: {next}, which it names next\n")));
            super::print(harmless(&report))?;
            if wrong > 0 {
                status = ExitCode::FAILURE;
            }
        }
        Ok(status)
    }

    fn take(
        &self,
        page: &Page,
        script: &Path,
        tally: &mut Tally,
        outputs: &Outputs,
    ) -> Result<(), Diagnostic> {
        tally.pages += 1;
        let mark = match page.mark {
            Some(mark) => format!("{mark:04X}"),
            None => format!("page{}", tally.pages),
        };
        let title = page.rows.first().cloned().unwrap_or_default();
        for (row, check) in csl::self_checks(page).enumerate() {
            match tally
                .seen
                .insert((title.clone(), row, check.line.to_owned()))
            {
                true if check.is_right => tally.right += 1,
                true => tally.wrong.push(format!("  {mark}  {}\n", check.line)),
                false => {}
            }
        }
        let Some(folder) = &self.screenshots else {
            return Ok(());
        };
        let stem = script.file_stem().unwrap_or_default().to_string_lossy();
        let path = |extension| folder.join(format!("{stem}-{mark}.{extension}"));
        outputs.write(&path("png"), Kind::Screenshot, page.frame.to_png())?;
        outputs.write(&path("txt"), Kind::Raw, page.rows.join("\n"))
    }
}
