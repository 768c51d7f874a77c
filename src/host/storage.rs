//! Keeping in the host's files what a studio saves.

use super::watcher::Watcher;
use super::{Adviser, BugReport, DiscFiles, HostStudio, Recording, capture, siblings};
use crate::compile::protocol::Wait;
use crate::diagnostic::{Diagnostic, Diagnostics};
use crate::files::{self, Files, HostFiles, Kind, Outputs};
use crate::script;
use crate::session::{Session, Slot};
use crate::studio::Storage;
use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::{Duration, Instant};

/// A draft that is this old is written again for a single new input.
const DRAFT_INTERVAL: Duration = Duration::from_millis(250);
/// A more recent draft is written again once it lacks one input in this many.
const DRAFT_BATCHES: usize = 25;

#[derive(Default)]
pub struct HostStorage {
    pub discs: DiscFiles,
    pub adviser: Adviser,
    /// The bug reports that are still being written. If this is None, each is waited for instead.
    pub pending_reports: Option<Vec<BugReport>>,
    pub(super) watcher: Option<Watcher>,
    /// The script or the program that is played.
    played: PathBuf,
    /// How the names of the files beside it start.
    prefix: OsString,
    /// The file of the saved games' origins, if a script is played.
    origins: Option<PathBuf>,
    recording: Option<Arc<Recording>>,
    /// How many inputs the recording's draft holds.
    drafted: usize,
    drafted_at: Option<Instant>,
}

impl HostStorage {
    /// A storage that puts quick saves beside this script or program. It keeps no disc yet.
    pub fn beside(played: &Path) -> Result<Self, Diagnostic> {
        Ok(Self {
            played: played.into(),
            prefix: match script::is_script(played) {
                true => siblings::prefix_of_saves(played)?,
                false => played.file_stem().unwrap_or_default().into(),
            },
            ..Self::default()
        })
    }

    pub(super) fn path_with_suffix(&self, suffix: &str) -> PathBuf {
        let mut name = self.prefix.clone();
        name.push(suffix);
        self.played.with_file_name(name)
    }

    fn quick_save_path(&self, slot: u8) -> PathBuf {
        self.path_with_suffix(&format!("-quick{slot}.sna"))
    }

    /// Refuses an output under the name of a file that play may write, even if it does not exist yet.
    pub fn check_is_not_kept(&self, output: &Path) -> Result<(), Diagnostic> {
        let place = |path: &Path| {
            let folder = HostFiles.canonical(files::folder_of(path));
            (folder, files::file_name(path).to_ascii_lowercase())
        };
        let kept = self.discs.paths().chain(self.origins.as_deref());
        match kept.map(place).any(|kept| kept == place(output)) {
            true => Err(Diagnostic::in_file(
                "would-replace-saves",
                output,
                "play keeps a disc or saved games in this file",
            )
            .hint("give the output another name")),
            false => Ok(()),
        }
    }

    /// Writes the recording's draft again, if there have been inputs since the last. Inputs that
    /// come faster than a person's are written in batches, since each draft holds them all.
    fn keep_draft(&mut self, session: &Session) -> Result<(), Diagnostic> {
        let Some(recording) = &self.recording else {
            return Ok(());
        };
        let count = session.input_log().map_or(0, |log| log.inputs().count());
        let new = count.abs_diff(self.drafted);
        let is_recent = self
            .drafted_at
            .is_some_and(|it| it.elapsed() < DRAFT_INTERVAL);
        if new == 0 || is_recent && new < count / DRAFT_BATCHES {
            return Ok(());
        }
        (self.drafted, self.drafted_at) = (count, Some(Instant::now()));
        recording.write_draft(session)
    }
}

impl Storage for HostStorage {
    fn read_quick_save(&self, slot: u8) -> Result<(PathBuf, Vec<u8>), Diagnostic> {
        let path = self.quick_save_path(slot);
        if !path.exists() {
            return Err(Diagnostic::in_file(
                "no-quick-save",
                &path,
                format!("there is no quick save {slot} yet"),
            ));
        }
        HostFiles.bytes(&path).map(|bytes| (path, bytes))
    }

    fn write_quick_save(&mut self, slot: u8, bytes: Vec<u8>) -> Result<String, Diagnostic> {
        let path = self.quick_save_path(slot);
        Outputs::default().write(&path, Kind::QuickSave, bytes)?;
        Ok(format!("wrote {}", path.display()))
    }

    fn write_screenshot(&mut self, png: &[u8]) -> Result<String, Diagnostic> {
        capture::keep("png", png)
    }

    fn write_bug_report(&mut self, session: &Session) -> Result<String, Diagnostic> {
        let report = BugReport::begin(&self.played, session.clone())?;
        let Some(pending) = &mut self.pending_reports else {
            return report.wait();
        };
        pending.push(report);
        Ok(String::new())
    }

    fn note_rewind(&mut self, from: &Session, to: &Session) {
        self.discs.note_writes(from);
        self.discs.go_back_to(to);
    }

    fn disc_name(&self, slot: Slot) -> String {
        self.discs.label(slot)
    }
}

impl HostStudio {
    /// Records all play to a replay. [`Self::keep`] writes its draft, and [`Self::finish`] the whole.
    pub fn record_to(&mut self, path: &Path) -> Result<Arc<Recording>, Diagnostic> {
        self.storage.check_is_not_kept(path)?;
        let recording = Recording::begin(path, &self.storage.played, &self.session)?;
        Ok(self.storage.recording.insert(recording).clone())
    }

    /// Writes the origins of any new saved games, then the discs that have changed, then the
    /// recording's draft. Returns what to tell the user. A failed disc is tried again at the next call.
    pub fn keep(&mut self) -> Result<Vec<String>, Diagnostic> {
        let noted = self.keep_save_origins();
        let written = self.storage.discs.keep(&self.session);
        let recorded = self.storage.keep_draft(&self.session);
        written.and(noted).and(recorded)?;
        Ok(self.storage.discs.take_notices())
    }

    /// Writes all that is left to write when play ends. Returns what to tell the user, and what
    /// failed. A second call only tries again what failed.
    pub fn finish(&mut self) -> (Vec<String>, Diagnostics) {
        let recording = self.storage.recording.take();
        let mut faults = Diagnostics::default();
        let mut notices = self.keep().unwrap_or_else(|fault| {
            faults.push(fault);
            self.storage.discs.take_notices()
        });
        match recording.as_ref().map(|it| it.finish(&self.session)) {
            Some(Ok(told)) => notices.push(told),
            Some(Err(fault)) => {
                self.storage.recording = recording;
                faults.push(fault);
            }
            None => {}
        }
        (notices, faults)
    }

    /// Lets the game load what other processes have saved, unless it is busy with the disc.
    pub fn refresh_saves(&mut self) {
        if self.session.wait() == Wait::Busy {
            return;
        }
        self.save_origins.note(&self.session);
        if self.storage.discs.refresh_saves(&mut self.session) {
            // Origins are written before their disc, so they are read after it.
            // A file that cannot be read is reported at the next save.
            let _ = self.read_save_origins();
            self.translate_saves();
        }
    }

    /// Reads `NAME-saves.json`, and has [`Self::keep`] add to it.
    pub(super) fn open_save_origins(&mut self) -> Result<(), Diagnostic> {
        self.storage.origins = Some(self.storage.path_with_suffix("-saves.json"));
        self.read_save_origins()
    }

    fn read_save_origins(&mut self) -> Result<(), Diagnostic> {
        match self.storage.origins.as_ref().filter(|path| path.exists()) {
            Some(path) => self.save_origins.merge_json(path, &HostFiles.bytes(path)?),
            None => Ok(()),
        }
    }

    fn keep_save_origins(&mut self) -> Result<(), Diagnostic> {
        let origins = &mut self.save_origins;
        origins.note(&self.session);
        if let Some(path) = &self.storage.origins
            && origins.has_changed
        {
            files::update(path, |old| {
                old.map_or(Ok(()), |old| origins.merge_json(path, &old))?;
                Ok(Some(origins.to_json()))
            })?;
            origins.has_changed = false;
        }
        Ok(())
    }
}
