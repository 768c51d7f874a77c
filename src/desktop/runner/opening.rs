//! Changing what the window runs, or the machine that it runs on.

use super::Runner;
use crate::cpc::{CrtcType, Model};
use crate::debug::{self, Debugger, Opened};
use crate::desktop::panels::Debugging;
use crate::diagnostic::Diagnostics;
use crate::files::{file_name, has_extension};
use crate::host::{self, HostStudio};
use crate::session::Setup;
use crate::{locale, script};
use std::path::Path;

impl Runner<'_> {
    /// Runs another file. If it cannot be opened, the one before plays on.
    pub(super) fn start(&mut self, path: &Path) {
        match self.replace_studio(path) {
            Ok(()) => {
                self.scene.title = Some(file_name(path).to_string_lossy().into_owned());
                self.scene.faults.clear();
                self.scene.trace.clear();
                self.notify(&format!("opened {}", path.display()));
            }
            Err(faults) => self.tell(&locale::text(&faults.to_message())),
        }
    }

    fn replace_studio(&mut self, path: &Path) -> Result<(), Diagnostics> {
        // The new studio may read the saved games of the old.
        self.follow_debugger();
        self.keep();
        let (mut studio, debugging) = self.open(path)?;
        self.close_debugger();
        self.keep_transcript(false);
        let (notices, faults) = self.studio.finish();
        notices.iter().for_each(|notice| self.tell(notice));
        if !faults.is_empty() {
            // The old studio stays, since it holds what could not be written.
            return Err(faults);
        }
        studio.storage.pending_reports = self.studio.storage.pending_reports.take();
        *self.studio = studio;
        self.closed_debugger = None;
        (self.debugging, self.rewinding, self.paused) = (debugging, None, false);
        self.follow_debugger();
        Ok(())
    }

    /// Opens a file on the same machine, under the panels if they are open.
    fn open(&self, path: &Path) -> Result<(HostStudio, Option<Debugging>), Diagnostics> {
        let old = self.studio.session.setup();
        let setup = Setup {
            model: old.model,
            crtc: old.crtc,
            roms: old.roms.clone(),
            seed: old.seed,
            warns: old.warns,
            ..Setup::default()
        };
        if self.changes_no_file || has_extension(path, "replay") {
            let Opened { debugger, failure } = debug::open(path, &setup, &host::build_options())?;
            let greeting = failure.map_or_else(String::new, |failure| failure.to_string());
            let (studio, debugging) = crate::desktop::studio_for(debugger, &greeting, path)?;
            return Ok((studio, Some(debugging)));
        }
        let studio = match script::is_script(path) {
            true => HostStudio::of_script(path, None, &setup)?,
            false => HostStudio::of_program(Some(path), &setup, "")?,
        };
        let debugger = (self.debugging.as_ref()).map(|_| Debugger::new(studio.session.clone()));
        Ok((
            studio,
            debugger.map(|debugger| Debugging::new(debugger, "")),
        ))
    }

    pub(super) fn change_machine(&mut self, model: Model, crtc: CrtcType) {
        self.follow_debugger();
        self.keep_new_writes();
        let changed = self.studio.change_machine(model, crtc);
        self.scene.frame = self.studio.session.screenshot();
        self.report(changed);
        self.follow_debugger();
    }
}
