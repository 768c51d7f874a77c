//! The files that a run of `test` leaves.

use crate::diagnostic::Diagnostic;
use crate::files;
use crate::replay::{self, Coverage, FAILURES_FOLDER, Verdict};
use crate::text::harmless;
use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

#[derive(clap::Args)]
#[command(next_help_heading = "Results")]
pub struct Results {
    /// Also write the results as JUnit XML
    #[arg(long, value_name = "FILE")]
    junit: Option<PathBuf>,
    /// Print which lines of the scripts, the engine and Z80 programs were run
    #[arg(long, conflicts_with = "explore")]
    coverage: bool,
    /// Likewise, and write it as an LCOV file
    #[arg(long, value_name = "FILE", conflicts_with = "explore")]
    lcov: Option<PathBuf>,
    /// Save the screen where each replay ends or fails, as DIR/NAME.png
    #[arg(long, value_name = "DIR")]
    screenshots: Option<PathBuf>,
    /// Where a failure leaves its screen, its snapshot and a picture of the differences
    #[arg(long, value_name = "DIR", default_value = FAILURES_FOLDER)]
    failures: PathBuf,
}

impl Results {
    pub fn wants_coverage(&self) -> bool {
        self.coverage || self.lcov.is_some()
    }

    pub fn failures(&self) -> Folder<'_> {
        Folder::new(&self.failures)
    }

    pub fn write(&self, verdicts: &[Verdict], coverage: &Coverage) -> Result<(), Diagnostic> {
        if let Some(path) = &self.junit {
            files::write(path, replay::junit(verdicts)?.as_bytes())?;
        }
        if let Some(path) = &self.lcov {
            let mut folder = path.with_extension("").into_os_string();
            folder.push("-sources");
            let (lcov, sources) = coverage.lcov(folder.as_ref());
            files::write(path, lcov.as_bytes())?;
            for (path, source) in sources {
                write_below(&path, source.text().as_bytes())?;
            }
        }
        if let Some(folder) = &self.screenshots {
            let mut folder = Folder::new(folder);
            for verdict in verdicts {
                if let Some(session) = &verdict.session {
                    let stem = folder.stem(verdict);
                    folder.write(&stem, "png", &session.screenshot().to_png())?;
                }
            }
        }
        Ok(())
    }
}

/// It is made when the first file goes in.
pub struct Folder<'a> {
    pub path: &'a Path,
    taken: BTreeSet<String>,
}

impl<'a> Folder<'a> {
    fn new(path: &'a Path) -> Self {
        let taken = BTreeSet::new();
        Self { path, taken }
    }

    /// A name of its own, though replays of two folders may have one name.
    pub fn stem(&mut self, verdict: &Verdict) -> String {
        let mut stem = (verdict
            .path
            .file_stem()
            .unwrap_or_default()
            .to_string_lossy())
        .into_owned();
        if let Some((model, crtc)) = verdict.machine {
            stem += &format!("-{model}-crtc{crtc}");
        }
        let numbered = (2..).map(|number| format!("{stem}-{number}"));
        let mut names = [stem.clone()].into_iter().chain(numbered);
        (names.find(|name| self.taken.insert(name.to_lowercase()))).unwrap_or_default()
    }

    pub fn write(&self, stem: &str, end: &str, bytes: &[u8]) -> Result<PathBuf, Diagnostic> {
        let path = self.path.join(format!("{stem}.{end}"));
        write_below(&path, bytes).map(|()| path)
    }

    /// Writes what a failure leaves. Returns a line about each file.
    pub fn keep(&mut self, verdict: &Verdict) -> String {
        let (Some(failure), Some(session)) = (&verdict.failure, &verdict.session) else {
            return String::new();
        };
        let stem = self.stem(verdict);
        let usual = [
            ("png", session.screenshot().to_png()),
            ("sna", session.machine().snapshot().to_bytes()),
        ];
        let mut told = String::from("\n");
        for (end, bytes) in usual.iter().chain(&failure.evidence) {
            match self.write(&stem, end, bytes) {
                Ok(path) => told += &harmless(&format!("wrote {}\n", path.display())),
                // The verdict matters more.
                Err(fault) => return format!("{told}warning: {}\n", fault.message),
            }
        }
        told
    }
}

/// Makes the file's folder if need be.
pub fn write_below(path: &Path, bytes: &[u8]) -> Result<(), Diagnostic> {
    let folder = path.parent().unwrap_or(Path::new(""));
    files::create_folder(folder)?;
    files::write(path, bytes)
}
