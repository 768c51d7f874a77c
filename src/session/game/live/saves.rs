//! Saved games across edits of the script. A JSON file beside the save disc keeps the names of the
//! state of the build that each game was saved by.
//!
//! A saved game is never rewritten. It is translated as the engine reads it, always from the
//! original, so that a part of the script that goes and comes back loses nothing.

use super::{Carrier, CarryTarget, StateNames};
use crate::compile::saves::{Header, SavedGame};
use crate::diagnostic::Diagnostic;
use crate::game::State;
use crate::media::dsk::Disc;
use crate::session::{Compiled, Session, Slot};
use serde::{Deserialize, Serialize};
use std::path::Path;
use std::sync::Arc;

const FORMAT: u32 = 1;

/// What the engine is to find in place of the saved game that starts with `header`.
pub struct Translation {
    pub header: Header,
    /// The same game, as the present build would have saved it.
    pub bytes: Vec<u8>,
    /// A phrase for each thing that could not be carried over.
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
    #[serde(rename = "legend")]
    names: StateNames,
}

/// Which build each saved game came from.
#[derive(Default)]
pub struct SaveOrigins {
    builds: Vec<Build>,
    /// The disc whose saved games have all been noted.
    noted: Option<Disc>,
    /// Whether there are notes that have not been stored. Whoever stores them clears this.
    pub has_changed: bool,
}

impl SaveOrigins {
    /// Notes the session's build as the origin of each new saved game on its disc that fits that build.
    pub fn note(&mut self, session: &Session) {
        let (Some(compiled), Some(disc)) = (session.compiled(), session.disc(Slot::Saves)) else {
            return;
        };
        if self.noted.as_ref() == Some(disc) {
            return;
        }
        let names = StateNames::of(compiled);
        for saved in SavedGame::all(disc).filter(|saved| saved.fits(&compiled.game)) {
            self.has_changed |= add(&mut self.builds, &names, saved.header);
        }
        self.noted = Some(disc.clone());
    }

    /// The contents of the file.
    pub fn to_json(&self) -> Vec<u8> {
        let contents = Contents {
            format: FORMAT,
            builds: self.builds.clone(),
        };
        serde_json::to_vec(&contents).expect("its keys are numbers and names")
    }

    /// Adds the contents of a file, which win where both know a saved game. `path` only names the
    /// file in messages.
    pub fn merge_json(&mut self, path: &Path, json: &[u8]) -> Result<(), Diagnostic> {
        let mut builds = parse(path, json)?;
        for Build { saves, names } in &self.builds {
            (saves.iter()).for_each(|&header| _ = add(&mut builds, names, header));
        }
        self.builds = builds;
        Ok(())
    }

    /// A translation for each undamaged saved game that came from another build than `compiled`,
    /// or is of an older version.
    pub fn translations(&self, compiled: &Compiled, disc: &Disc) -> Vec<Translation> {
        self.translate(&CarryTarget::of(&compiled.game), disc, |it| {
            compiled.game.relit(it)
        })
    }

    /// As [`Self::translations`], for a build of which only its target is at hand.
    pub fn translations_to(&self, target: &Arc<CarryTarget>, disc: &Disc) -> Vec<Translation> {
        self.translate(target, disc, |it| it)
    }

    /// `finish` makes the last changes to each carried state.
    fn translate(
        &self,
        target: &Arc<CarryTarget>,
        disc: &Disc,
        finish: impl Fn(State) -> State,
    ) -> Vec<Translation> {
        let new = &target.names;
        let translate = |saved: SavedGame| {
            let mut builds = self.builds.iter();
            let known = (builds.clone()).find(|build| build.saves.contains(&saved.header));
            // One that was saved on another machine has at least the same layout.
            let alike = || builds.rfind(|build| saved.has_stamp(&build.names.stamp));
            let is_current = |build: &Build| build.names == *new && saved.has_stamp(&new.stamp);
            let old = &known.or_else(alike).filter(|it| !is_current(it))?.names;
            let played = old.read(saved.state(old.state_size())?)?;
            let carried = Carrier::to_target(old, target.clone()).carry(&played);
            Some(Translation {
                header: saved.header,
                bytes: saved.rewritten(&new.stamp, &target.layout.encode(&finish(carried.state))),
                lost: carried.lost,
            })
        };
        SavedGame::all(disc).filter_map(translate).collect()
    }
}

/// Reads what [`SaveOrigins::to_json`] writes.
impl<'de> Deserialize<'de> for SaveOrigins {
    fn deserialize<D: serde::Deserializer<'de>>(contents: D) -> Result<Self, D::Error> {
        Ok(Self {
            builds: Contents::deserialize(contents)?.builds,
            ..Self::default()
        })
    }
}

/// Notes the origin of a saved game. Returns false if it has one already.
fn add(builds: &mut Vec<Build>, names: &StateNames, header: Header) -> bool {
    let is_new = !builds.iter().any(|build| build.saves.contains(&header));
    match builds.iter_mut().find(|build| build.names == *names) {
        _ if !is_new => {}
        Some(build) => build.saves.push(header),
        None => builds.push(Build {
            saves: vec![header],
            names: names.clone(),
        }),
    }
    is_new
}

fn parse(path: &Path, json: &[u8]) -> Result<Vec<Build>, Diagnostic> {
    let refusal = |cause: String| {
        Diagnostic::in_file("invalid-saves-file", path, cause).hint(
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
            "cannot read the names that go with the saved games: {cause}"
        ))),
    }
}
