//! The studio on the user's own computer: all that it does with files, threads and the clock.

pub mod capture;

mod adviser;
mod disc_files;
mod recording;
mod services;
mod siblings;
mod storage;
mod watcher;

pub use adviser::Adviser;
pub use disc_files::DiscFiles;
pub use recording::{BugReport, Recording};
pub use services::{ALL_CORES, CLOCK, build_options, find_replays, rom_folder};
pub use storage::HostStorage;
pub use watcher::NotedFiles;

use crate::compile::{EngineSources, Options};
use crate::diagnostic::Diagnostics;
use crate::session::{Compiled, Session, Setup, Software};
use crate::studio::{Reload, Studio};
use std::path::Path;
use std::time::Duration;
use watcher::Watcher;

/// A studio that watches the files of what it plays, and keeps its own files beside them.
pub type HostStudio = Studio<HostStorage>;

impl HostStudio {
    /// A game at power-on. `engine` is a folder of sources, to use instead of the built-in engine.
    pub fn of_script(
        path: &Path,
        engine: Option<&Path>,
        setup: &Setup,
    ) -> Result<Self, Diagnostics> {
        let (script, engine) = (path.to_owned(), engine.map(Path::to_owned));
        // Every rebuild shares this context's caches.
        let context = build_options().context;
        let (watcher, software) = Watcher::start(move |files| {
            let options = Options {
                engine: EngineSources::select(engine.as_deref(), files)?,
                context: context.clone(),
                ..Options::default()
            };
            Compiled::load_with(&script, files, &options).map(Software::Game)
        })?;
        let mut studio = Self::new(Session::new(software, setup)?, HostStorage::beside(path)?);
        let save_disc = studio.storage.path_with_suffix("-saves.dsk");
        studio.storage.discs = DiscFiles::of_script(&mut studio.session, save_disc)?;
        studio.storage.watcher = Some(watcher);
        studio.open_save_origins()?;
        studio.session.log_for_replay();
        studio.translate_saves();
        Ok(studio)
    }

    /// Whatever [`Software::open`] takes, or else the bare machine, with a text to type.
    /// Z80 source and binaries are watched.
    pub fn of_program(path: Option<&Path>, setup: &Setup, text: &str) -> Result<Self, Diagnostics> {
        let mut storage = HostStorage::beside(path.unwrap_or("dedale".as_ref()))?;
        let mut session;
        if let Some(path) = path {
            let (program, options) = (path.to_owned(), setup.program.clone());
            let (watcher, software) =
                Watcher::start(move |files| Software::open_with(&program, files, &options))?;
            storage.watcher = matches!(software, Software::Code(_)).then_some(watcher);
            session = Session::new(software, setup)?;
            storage.discs = DiscFiles::of_program(&mut session, path)?;
        } else {
            session = Session::new(Software::Bare, setup)?;
        }
        session.log_for_replay();
        let mut studio = Self::new(session, storage);
        studio.type_at_start(text)?;
        Ok(studio)
    }

    /// Takes up the latest build, if the files have changed or do within `patience`.
    /// It is also None if that gives nothing new to tell.
    pub fn reload(&mut self, patience: Duration) -> Option<Reload> {
        let built = self.storage.watcher.as_ref()?.next_build(patience)?;
        self.take_build(built)
    }
}
