//! The files that a run of `test` leaves.

use crate::diagnostic::Diagnostic;
use crate::files::{self, Kind, Outputs};
use crate::locale;
use crate::replay::{Coverage, FAILURES_FOLDER, Verdict};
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
    /// Print the coverage, and write it as an LCOV file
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

    pub fn failures<'a>(&'a self, outputs: &'a Outputs<'a>) -> Folder<'a> {
        Folder::new(&self.failures, outputs)
    }

    /// Refuses, before the run, a report that could not be written after it.
    pub fn reserve(&self, outputs: &Outputs) -> Result<(), Diagnostic> {
        (self.junit.iter()).try_for_each(|path| outputs.reserve(path, Kind::Junit))?;
        (self.lcov.iter()).try_for_each(|path| outputs.reserve(path, Kind::Lcov))
    }

    pub fn write(
        &self,
        verdicts: &[Verdict],
        coverage: &Coverage,
        outputs: &Outputs,
    ) -> Result<(), Diagnostic> {
        if let Some(path) = &self.junit {
            outputs.write(
                path,
                Kind::Junit,
                super::junit::junit(verdicts, locale::language())?,
            )?;
        }
        if let Some(path) = &self.lcov {
            let mut folder = path.with_extension("").into_os_string();
            folder.push("-sources");
            let (lcov, sources) = coverage.lcov(folder.as_ref(), outputs);
            outputs.write(path, Kind::Lcov, lcov)?;
            for (path, source) in sources {
                write_below(outputs, &path, Kind::Byproduct, source.text().into())?;
            }
        }
        if let Some(folder) = &self.screenshots {
            let mut folder = Folder::new(folder, outputs);
            for verdict in verdicts {
                if let Some(session) = &verdict.session {
                    let screen = ("png", Kind::Screenshot, session.screenshot().to_png());
                    folder.write(&stem(verdict), vec![screen])?;
                }
            }
        }
        Ok(())
    }
}

/// It is made when the first file goes in.
pub struct Folder<'a> {
    pub path: &'a Path,
    outputs: &'a Outputs<'a>,
    taken: BTreeSet<String>,
}

impl<'a> Folder<'a> {
    fn new(path: &'a Path, outputs: &'a Outputs<'a>) -> Self {
        let taken = BTreeSet::new();
        Self {
            path,
            outputs,
            taken,
        }
    }

    /// Writes `STEM.END` for each file, given as the end of its name, its kind and its bytes. The stem
    /// gets a number if another replay has used it, or if a file of the user's is in the way.
    pub fn write(
        &mut self,
        stem: &str,
        files: Vec<(&str, Kind, Vec<u8>)>,
    ) -> Result<Vec<PathBuf>, Diagnostic> {
        let path = |stem: &str, end: &str| self.path.join(format!("{stem}.{end}"));
        let key = |stem: &str| format!("{stem}.{}", files[0].0).to_lowercase();
        let is_free = |stem: &String| {
            !self.taken.contains(&key(stem))
                && (files.iter()).all(|(end, kind, _)| self.outputs.allows(&path(stem, end), *kind))
        };
        let numbered = (2u32..).map(|number| format!("{stem}-{number}"));
        let stem =
            ([stem.to_owned()].into_iter().chain(numbered).find(is_free)).unwrap_or_default();
        self.taken.insert(key(&stem));
        let write = |(end, kind, bytes)| {
            let path = path(&stem, end);
            write_below(self.outputs, &path, kind, bytes).map(|()| path)
        };
        files.into_iter().map(write).collect()
    }

    /// Writes what a failure leaves. Returns a line about each file.
    pub fn keep(&mut self, verdict: &Verdict) -> String {
        let (Some(failure), Some(session)) = (&verdict.failure, &verdict.session) else {
            return String::new();
        };
        let mut files = vec![
            ("png", Kind::Screenshot, session.screenshot().to_png()),
            (
                "sna",
                Kind::Snapshot,
                session.machine().snapshot().to_bytes(),
            ),
        ];
        files.extend_from_slice(&failure.evidence);
        let told = match self.write(&stem(verdict), files) {
            Ok(paths) => (paths
                .iter()
                .map(|path| format!("wrote {}\n", path.display())))
            .collect(),
            // The verdict matters more.
            Err(fault) => format!("warning: {}\n", locale::text(&fault.message)),
        };
        format!("\n{}", harmless(&told))
    }
}

/// The replay's name, with its machine if it runs on several.
fn stem(verdict: &Verdict) -> String {
    let name = verdict.path.file_stem().unwrap_or_default().display();
    match verdict.machine {
        Some((model, crtc)) => format!("{name}-{model}-crtc{crtc}"),
        None => name.to_string(),
    }
}

/// Makes the file's folder if need be.
pub fn write_below(
    outputs: &Outputs,
    path: &Path,
    kind: Kind,
    bytes: Vec<u8>,
) -> Result<(), Diagnostic> {
    files::create_folder(files::folder_of(path))?;
    outputs.write(path, kind, bytes)
}
