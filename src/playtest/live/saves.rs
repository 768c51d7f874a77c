//! Saved games across edits. A file beside the save disc keeps the legend of each one's build.
//!
//! A saved game is never rewritten. It is translated as the engine reads it, always from the
//! original, so that a part of the script that goes and comes back loses nothing.

use super::{Legend, carry};
use crate::compile::saves::{Header, SavedGame};
use crate::diagnostic::Diagnostic;
use crate::files::{self, Files, HostFiles};
use crate::media::dsk::Disc;
use crate::playtest::{Compiled, Session, Slot};
use serde::{Deserialize, Serialize};
use std::path::{Path, PathBuf};

const FORMAT: u32 = 1;

/// What the engine is to find in place of the saved game that starts with `header`.
pub struct Translation {
    pub header: Header,
    pub bytes: Vec<u8>,
    pub lost: Vec<String>,
}

#[derive(Serialize, Deserialize)]
struct Contents {
    format: u32,
    builds: Vec<Build>,
}

#[derive(Clone, Serialize, Deserialize)]
struct Build {
    saves: Vec<Header>,
    legend: Legend,
}

pub struct SaveLegends {
    path: PathBuf,
    builds: Vec<Build>,
    /// The disc whose saved games have all been noted.
    noted: Option<Disc>,
    /// Whether `builds` has more than the file.
    is_ahead: bool,
}

impl SaveLegends {
    pub fn open(path: PathBuf) -> Result<Self, Diagnostic> {
        Ok(Self {
            builds: read(&path)?,
            path,
            noted: None,
            is_ahead: false,
        })
    }

    /// Takes the saved games that are new on the session's disc, and fit its build, to be of that build.
    pub fn note(&mut self, session: &Session) {
        let (Some(compiled), Some(disc)) = (session.compiled(), session.disc(Slot::Saves)) else {
            return;
        };
        if self.noted.as_ref() == Some(disc) {
            return;
        }
        let legend = Legend::of(compiled);
        for saved in SavedGame::all(disc).filter(|saved| saved.has_stamp(&legend.stamp)) {
            self.is_ahead |= add(&mut self.builds, &legend, saved.header);
        }
        self.noted = Some(disc.clone());
    }

    /// Writes what was noted. After an error it tries again at the next call.
    pub fn keep(&mut self) -> Result<(), Diagnostic> {
        if self.is_ahead {
            let path = self.path.clone();
            files::update(&path, |old| {
                self.merge_into(old.map_or(Ok(Vec::new()), |old| parse(&path, &old))?);
                let contents = Contents {
                    format: FORMAT,
                    builds: self.builds.clone(),
                };
                let json = serde_json::to_vec(&contents).expect("its keys are numbers and names");
                Ok(Some(json))
            })?;
            self.is_ahead = false;
        }
        Ok(())
    }

    /// Learns the builds of the games that other processes have saved.
    pub fn refresh(&mut self) {
        // A file that cannot be read is reported at the next save.
        if let Ok(builds) = read(&self.path) {
            self.merge_into(builds);
        }
    }

    /// Where both know a saved game, the file's `builds` are right.
    fn merge_into(&mut self, mut builds: Vec<Build>) {
        for Build { saves, legend } in &self.builds {
            (saves.iter()).for_each(|&header| _ = add(&mut builds, legend, header));
        }
        self.builds = builds;
    }

    /// For each sound saved game that came from another build than this.
    pub fn translations(&self, compiled: &Compiled, disc: &Disc) -> Vec<Translation> {
        let new = Legend::of(compiled);
        let translate = |saved: SavedGame| {
            let mut builds = self.builds.iter();
            let known = (builds.clone()).find(|build| build.saves.contains(&saved.header));
            // One that was saved on another machine has at least the same layout.
            let alike = || builds.rfind(|build| saved.has_stamp(&build.legend.stamp));
            let old = &known.or_else(alike).filter(|it| it.legend != new)?.legend;
            let carried = carry(old, &old.read(saved.state(old.state_size())?)?, compiled);
            Some(Translation {
                header: saved.header,
                bytes: saved.rewritten(&new.stamp, &compiled.build.layout.encode(&carried.state)),
                lost: carried.lost,
            })
        };
        SavedGame::all(disc).filter_map(translate).collect()
    }
}

/// False if some build has that saved game already.
fn add(builds: &mut Vec<Build>, legend: &Legend, header: Header) -> bool {
    let is_new = !builds.iter().any(|build| build.saves.contains(&header));
    match builds.iter_mut().find(|build| build.legend == *legend) {
        _ if !is_new => {}
        Some(build) => build.saves.push(header),
        None => builds.push(Build {
            saves: vec![header],
            legend: legend.clone(),
        }),
    }
    is_new
}

fn read(path: &Path) -> Result<Vec<Build>, Diagnostic> {
    match path.exists() {
        true => parse(path, &HostFiles.bytes(path)?),
        false => Ok(Vec::new()),
    }
}

fn parse(path: &Path, json: &[u8]) -> Result<Vec<Build>, Diagnostic> {
    let refusal = |cause: String| {
        Diagnostic::in_file(path, cause).hint(
            "it is left as it is: move it away to play on. Games saved before the script last changed need it",
        )
    };
    match serde_json::from_slice(json) {
        Ok(Contents {
            format: FORMAT,
            builds,
        }) => Ok(builds),
        Ok(_) => Err(refusal("a later release of dedale wrote this".into())),
        Err(cause) => Err(refusal(format!(
            "cannot read the legends of the saved games: {cause}"
        ))),
    }
}
