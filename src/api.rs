//! The library's supported interface. Whatever is public here must keep working in every release.

#![deny(missing_docs)]

use crate::compile::Options;
use crate::diagnostic::{Diagnostic, Source};
use crate::files::HostFiles;
use crate::files::{Kind, sealed};
use crate::game::Outcome;
use crate::host;
use crate::replay::{self, Failure};
use crate::session::{Compiled, Session, Setup};
use std::fmt;
use std::path::Path;
use std::sync::{Arc, LazyLock};

/// A script, built into discs. Clones share the build.
#[derive(Clone)]
pub struct Game(Arc<Compiled>);

impl Game {
    /// Reads a script and the files that it names, and builds its discs in memory.
    ///
    /// # Errors
    /// All that `dedale check` would report, if any of it is an error.
    pub fn build(script: impl AsRef<Path>) -> Result<Self, Error> {
        // Tests often build one game many times, so all builds share their caches.
        static OPTIONS: LazyLock<Options> = LazyLock::new(host::build_options);
        let compiled = Compiled::load_with(script.as_ref(), &HostFiles, &OPTIONS);
        compiled.map(Self).map_err(Error::of)
    }

    /// The warnings of `dedale check`, each as it would print it.
    pub fn warnings(&self) -> Vec<String> {
        let warnings = self.0.build.warnings.iter();
        warnings.map(Diagnostic::to_string).collect()
    }

    /// The `.dsk` file of each side, from side 1, as `dedale build` would write it.
    pub fn discs(&self) -> Vec<Vec<u8>> {
        let sides = self.0.build.sides.iter();
        sides
            .map(|side| sealed(Kind::Disc, side.to_bytes()))
            .collect()
    }

    /// Boots the discs on an emulated CPC 6128, and runs past the intro to the first prompt.
    /// The same seed and the same commands always give the same game.
    ///
    /// # Errors
    /// If the game does not reach its prompt.
    pub fn play(&self, seed: u32) -> Result<Playthrough, Error> {
        let setup = Setup {
            seed: Some(seed),
            ..Setup::default()
        };
        let session = Session::at_first_prompt(&self.0, &setup);
        session.map(Playthrough).map_err(Error::of)
    }
}

/// A game under way on its CPC. Time passes only during a call, and no file is written.
///
/// A clone goes on from the same moment, which is a cheap way to try two choices.
#[derive(Clone)]
pub struct Playthrough(Session);

impl Playthrough {
    /// Types a command, turns pages and swaps discs until the next prompt, and returns what the
    /// game printed, without word wrap.
    ///
    /// # Errors
    /// If the CPC's keyboard cannot type the command, or the game does not come back to its prompt.
    pub fn command(&mut self, command: &str) -> Result<String, Error> {
        self.0.command(command).map_err(Error::of)
    }

    /// Takes steps written as in a replay file, one a line: `expect room 2`, `click 100,60`,
    /// `wait 3 s`. `docs/replays.md` lists them. Paths start from the current folder.
    ///
    /// # Errors
    /// If a line is not a step, or at the first step that fails.
    pub fn replay(&mut self, steps: &str) -> Result<(), Error> {
        let steps = Source::new("steps", steps.replace("\r\n", "\n"));
        replay::go_on(&mut self.0, &steps, &HostFiles).map_err(Error::of)
    }

    /// What the game has printed since the last input.
    pub fn text(&self) -> &str {
        self.0.text()
    }

    /// Whether the game has ended in a win.
    pub fn is_won(&self) -> bool {
        self.0.state().outcome == Some(Outcome::Won)
    }

    /// Whether the game has ended in a loss.
    pub fn is_lost(&self) -> bool {
        self.0.state().outcome == Some(Outcome::Lost)
    }

    /// The screen with its border, as a PNG file.
    pub fn screenshot(&self) -> Vec<u8> {
        self.0.screenshot().to_png()
    }
}

/// What went wrong, as the command would print it. The wording may change between releases.
pub struct Error(String);

impl Error {
    fn of(failure: impl Into<Failure>) -> Self {
        Self(failure.into().to_string())
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(&self.0)
    }
}

/// As `Display`, since this is what a failed test shows.
impl fmt::Debug for Error {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "\n{self}")
    }
}

impl std::error::Error for Error {}
