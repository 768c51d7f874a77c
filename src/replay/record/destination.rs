//! Where a recording and its attachments go, so that neither they nor the user's files are lost.

use crate::diagnostic::Diagnostic;
use crate::files::{self, Files, HostFiles, Kind, Outputs};
use crate::replay::parse;
use std::path::{Path, PathBuf};

pub struct Destination {
    pub outputs: Outputs<'static>,
    wanted: PathBuf,
    /// A free name, for when somebody edits the file while play goes on.
    spare: PathBuf,
    /// The attachments of the recording that this one replaces.
    earlier: Vec<PathBuf>,
}

impl Destination {
    /// `played` is the script or the program.
    pub fn new(path: &Path, played: &Path) -> Result<Self, Diagnostic> {
        let outputs = Outputs::default();
        outputs.add_input(played);
        outputs.reserve(path, Kind::Recording)?;
        let source = path.is_file().then(|| HostFiles.source(path).ok());
        let replay = (source.flatten()).and_then(|source| parse(&source, &HostFiles).ok());
        let earlier = replay.iter().flat_map(|replay| replay.files_of_steps());
        let spares = (2u32..).map(|number| {
            let mut name = path.file_stem().unwrap_or_default().to_owned();
            name.push(format!("-{number}.replay"));
            path.with_file_name(name)
        });
        let spare = spares.into_iter().find(|it| outputs.allows(it, Kind::New));
        Ok(Self {
            earlier: earlier.map(|it| files::file_name(it).into()).collect(),
            wanted: path.into(),
            spare: spare.unwrap_or_default(),
            outputs,
        })
    }

    pub fn wanted(&self) -> &Path {
        &self.wanted
    }

    /// Where the replay can go at this moment.
    pub fn replay(&self) -> &Path {
        match self.outputs.allows(&self.wanted, Kind::Recording) {
            true => &self.wanted,
            false => &self.spare,
        }
    }

    /// `NAME.N.EXTENSION`, with the first number after `last` whose name can be used.
    pub fn attachment(&self, last: &mut u32, extension: &str, kind: Kind) -> PathBuf {
        let replay = self.replay();
        loop {
            *last += 1;
            let path = replay.with_extension(format!("{last}.{extension}"));
            // Even a screenshot of dedale's may belong to another replay.
            let is_earlier = self.earlier.iter().any(|it| it == files::file_name(&path));
            if (self.outputs).allows(&path, if is_earlier { kind } else { Kind::New }) {
                return path;
            }
        }
    }
}
