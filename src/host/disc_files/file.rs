//! One disc's file, which other processes may be changing too.

use super::{CHANGED, SAVES, save_slots, with_suffix};
use crate::diagnostic::{Diagnostic, tr};
use crate::files::{self, HostFiles};
use crate::locale::local;
use crate::media::dsk::Disc;
use crate::session::{Slot, read_disc};
use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

pub struct DiscFile {
    pub slot: Slot,
    pub path: PathBuf,
    /// The session's disc at the last look. Whatever differs from it has been written since.
    pub seen: Disc,
    /// The disc with every write, including those that the session has gone back past.
    latest: Disc,
    /// The disc as the file was last read or written.
    pub kept: Disc,
    /// Whether changes go to `path` itself, rather than to a copy.
    pub is_ours: bool,
    /// Whether the user has been told that `path` has the changes.
    is_announced: bool,
    /// The slots in which the latest game was saved by another process.
    saved_elsewhere: BTreeSet<u8>,
}

impl DiscFile {
    pub fn new(slot: Slot, path: PathBuf, disc: &Disc) -> Self {
        let stem = path.file_stem().unwrap_or_default();
        let stem = stem.to_string_lossy().to_lowercase();
        let stem = stem.trim_end_matches(|last: char| last.is_ascii_digit());
        Self {
            is_ours: (stem.ends_with(SAVES) || stem.ends_with(CHANGED))
                && !files::has_extension(&path, "zip"),
            slot,
            path,
            seen: disc.clone(),
            latest: disc.clone(),
            kept: disc.clone(),
            is_announced: false,
            saved_elsewhere: BTreeSet::new(),
        }
    }

    /// A three-way merge: `theirs` with the changes from `base` to `ours`. None if they conflict.
    fn merge(&self, base: &Disc, ours: &Disc, theirs: &Disc) -> Option<Disc> {
        match theirs == base || theirs == ours {
            true => Some(ours.clone()),
            false => save_slots::merge(base, ours, theirs).filter(|_| self.slot == Slot::Saves),
        }
    }

    /// Takes note of what has been written to the session's disc since the last look.
    pub fn look_at(&mut self, disc: &Disc) {
        if *disc != self.seen {
            let merged = self.merge(&self.seen, disc, &self.latest);
            // The session went back, and has written something else: the file keeps the first version.
            self.is_ours &= merged.is_some();
            self.latest = merged.unwrap_or_else(|| disc.clone());
            self.seen = disc.clone();
        }
    }

    /// The save disc with every saved game, whichever process saved it.
    pub fn all_saves(&mut self) -> &Disc {
        if self.is_ours
            && self.latest == self.kept
            && let Ok(found) = read_disc(&self.path, &HostFiles)
            && found != self.kept
            && save_slots::is_claimed(&found)
        {
            (self.saved_elsewhere).extend(save_slots::changed(&self.kept, &found));
            (self.latest, self.kept) = (found.clone(), found);
        }
        &self.latest
    }

    /// Writes the changes that the file lacks. Returns what to tell the user.
    pub fn write(&mut self) -> Result<Vec<String>, Diagnostic> {
        if self.latest == self.kept {
            return Ok(Vec::new());
        }
        self.write_somewhere().map_err(|mut fault| {
            self.is_announced = false;
            let cause = fault.message;
            fault.message = match self.slot {
                Slot::Saves => tr!(
                    "the saved game is NOT kept: {cause}",
                    "la partie sauvée N'EST PAS conservée : {cause}"; cause
                ),
                _ => tr!(
                    "what was written to the disc is NOT kept: {cause}",
                    "ce qui a été écrit sur la disquette N'EST PAS conservé : {cause}"; cause
                ),
            };
            fault
        })
    }

    fn write_somewhere(&mut self) -> Result<Vec<String>, Diagnostic> {
        let name = self.path.display().to_string();
        let mut notices = Vec::new();
        if self.is_ours
            && let Some(merged) = self.write_in_place()?
        {
            if !self.is_announced {
                notices.push(format!("wrote {name}"));
            }
            for slot in save_slots::changed(&self.kept, &self.latest) {
                if self.saved_elsewhere.remove(&slot) {
                    notices.push(local!(
                        "this replaces the game {slot} that another dedale saved in {name}",
                        "ceci remplace la partie {slot} qu'un autre dedale a sauvée dans {name}"
                    ));
                }
            }
            self.latest = merged;
        } else {
            self.path = write_copy(&self.path, &self.latest)?;
            let copy = self.path.display();
            notices.push(match self.is_ours {
                true => format!(
                    "could not add these changes to {name}, since another program has changed it: \
                     wrote {copy} instead"
                ),
                false => format!("wrote {copy}, and left {name} as it was"),
            });
        }
        (self.kept, self.is_ours, self.is_announced) = (self.latest.clone(), true, true);
        Ok(notices)
    }

    /// Merges the changes into the file, and returns what it then holds. It returns None and leaves the
    /// file alone if that has changed in a way that cannot be merged.
    fn write_in_place(&mut self) -> Result<Option<Disc>, Diagnostic> {
        let (mut merged, path) = (None, self.path.clone());
        files::update(&path, |old| {
            let old = old.filter(|old| *old != self.kept.to_bytes());
            let found = old.map_or(Ok(self.kept.clone()), |old| Disc::parse(&old));
            if let Ok(found) = found {
                merged = self.merge(&self.kept, &self.latest, &found);
                if merged.is_some() && self.slot == Slot::Saves {
                    (self.saved_elsewhere).extend(save_slots::changed(&self.kept, &found));
                }
            }
            Ok(merged.as_ref().map(Disc::to_bytes))
        })?;
        Ok(merged)
    }
}

/// Writes the first of `NAME-changed.dsk`, `NAME-changed2.dsk` and so on that does not exist.
fn write_copy(original: &Path, disc: &Disc) -> Result<PathBuf, Diagnostic> {
    let mut path = with_suffix(original, CHANGED);
    for number in 2.. {
        let mut is_free = !path.exists();
        if is_free {
            // Another process may be about to take the same name.
            files::update(&path, |old| {
                is_free = old.is_none();
                Ok(is_free.then(|| disc.to_bytes()))
            })?;
        }
        if is_free {
            break;
        }
        path = with_suffix(original, &format!("{CHANGED}{number}"));
    }
    Ok(path)
}
