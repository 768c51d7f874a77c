//! The host's files behind a session's discs, and where what is written to those discs is kept.

use super::subject::{game_name, read_disc, side_paths};
use super::{Session, Slot};
use crate::diagnostic::Diagnostic;
use crate::files::{self, HostFiles, file_name, folder_of, in_any_case};
use crate::media::dsk::Disc;
use std::path::{Path, PathBuf};

const SAVES: &str = "-saves";
const CHANGED: &str = "-changed";

struct DiscFile {
    slot: Slot,
    path: PathBuf,
    /// The disc as it was last read or written.
    kept: Disc,
    /// Whether changes go to `path` itself, rather than to a copy.
    is_ours: bool,
    was_written: bool,
}

#[derive(Default)]
pub struct DiscFiles(Vec<DiscFile>);

impl DiscFiles {
    /// For a game: `NAME-saves.dsk`, beside its script. The file is made at the first save.
    pub fn of_script(session: &mut Session, script: &Path) -> Result<Self, Diagnostic> {
        let mut files = Self::default();
        files.open_saves(session, with_suffix(script, SAVES))?;
        Ok(files)
    }

    /// For a session of the discs that [`super::Subject::open`] found at `path`.
    pub fn of_program(session: &mut Session, path: &Path) -> Result<Self, Diagnostic> {
        let mut files = Self::default();
        let paths = match files::has_extension(path, "zip") {
            true => vec![path.to_owned(); session.subject().sides().len()],
            false => side_paths(path, &HostFiles),
        };
        for (side, path) in (1..=u8::MAX).zip(paths) {
            files.follow(session, Slot::Side(side), path);
        }
        match game_name(path) {
            Some(name) => {
                files.open_saves(session, path.with_file_name(format!("{name}{SAVES}.dsk")))?
            }
            None if session.disc(Slot::Saves).is_some() => {
                files.open_saves(session, with_suffix(path, SAVES))?
            }
            None => {}
        }
        Ok(files)
    }

    fn open_saves(&mut self, session: &mut Session, path: PathBuf) -> Result<(), Diagnostic> {
        // A stick that has been in a Gotek may give the name back in capitals.
        let path = in_any_case(&HostFiles, folder_of(&path), file_name(&path)).unwrap_or(path);
        if path.exists() {
            let hint = "it is left as it is: move it away to start a blank save disc";
            let saves = read_disc(&path, &HostFiles).map_err(|fault| fault.hint(hint))?;
            session.put_disc(Slot::Saves, saves);
        }
        self.follow(session, Slot::Saves, path);
        Ok(())
    }

    /// Adds a file's disc to the session, unless it is there already.
    pub fn open(&mut self, session: &mut Session, path: &Path) -> Result<Slot, Diagnostic> {
        let disc = read_disc(path, &HostFiles)?;
        let is_same = |file: &&DiscFile| {
            file.path.canonicalize().ok() == path.canonicalize().ok() && file.kept == disc
        };
        if let Some(file) = self.0.iter().find(is_same) {
            return Ok(file.slot);
        }
        let slot = session.add_disc(disc);
        self.follow(session, slot, path.to_owned());
        Ok(slot)
    }

    fn follow(&mut self, session: &Session, slot: Slot, path: PathBuf) {
        let stem = path
            .file_stem()
            .unwrap_or_default()
            .to_string_lossy()
            .to_lowercase();
        let stem = stem.trim_end_matches(|last: char| last.is_ascii_digit());
        let is_ours = (stem.ends_with(SAVES) || stem.ends_with(CHANGED))
            && !files::has_extension(&path, "zip");
        let kept = session.disc(slot).cloned();
        self.0.extend(kept.map(|kept| DiscFile {
            slot,
            path,
            kept,
            is_ours,
            was_written: false,
        }));
    }

    /// The name of a disc's file, or else of its place.
    pub fn label(&self, slot: Slot) -> String {
        let file = self.0.iter().find(|file| file.slot == slot);
        let name = file.and_then(|file| file.path.file_name());
        name.map_or_else(
            || slot.to_string(),
            |name| name.to_string_lossy().into_owned(),
        )
    }

    /// Writes each disc that has changed. Returns what to tell the user: each file, the first time.
    /// A disc that could not be written is tried again at the next call.
    pub fn keep(&mut self, session: &Session) -> Result<Vec<String>, Diagnostic> {
        let outcomes: Vec<_> = self.0.iter_mut().map(|file| file.keep(session)).collect();
        outcomes.into_iter().filter_map(Result::transpose).collect()
    }
}

impl DiscFile {
    fn keep(&mut self, session: &Session) -> Result<Option<String>, Diagnostic> {
        let Some(disc) = session.disc(self.slot).filter(|&disc| *disc != self.kept) else {
            return Ok(None);
        };
        // Another session may have saved there meanwhile.
        let is_untouched =
            || read_disc(&self.path, &HostFiles).is_ok_and(|found| found == self.kept);
        let in_place = self.is_ours && (!self.path.exists() || is_untouched());
        let path = if in_place {
            self.path.clone()
        } else {
            free_name(&self.path)
        };
        files::write(&path, &disc.to_bytes())?;
        let notice = match (in_place, self.was_written) {
            (true, true) => None,
            (true, false) => Some(format!("wrote {}", path.display())),
            (false, _) => Some(format!(
                "wrote {}, and left {} as it was",
                path.display(),
                self.path.display()
            )),
        };
        (self.path, self.kept, self.is_ours, self.was_written) = (path, disc.clone(), true, true);
        Ok(notice)
    }
}

/// `NAME-changed.dsk`, or else `NAME-changed2.dsk` and so on.
fn free_name(original: &Path) -> PathBuf {
    let mut path = with_suffix(original, CHANGED);
    for number in 2.. {
        if !path.exists() {
            break;
        }
        path = with_suffix(original, &format!("{CHANGED}{number}"));
    }
    path
}

fn with_suffix(path: &Path, suffix: &str) -> PathBuf {
    let mut name = path.file_stem().unwrap_or_default().to_owned();
    name.push(format!("{suffix}.dsk"));
    path.with_file_name(name)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::playtest::{Setup, Subject};

    /// A blank disc, but for its first byte.
    fn marked(mark: u8) -> Disc {
        let mut disc = Disc::data_format();
        disc.sector_mut(0, 0xC1).unwrap()[0] = mark;
        disc
    }

    fn mark_of(path: &Path) -> u8 {
        read_disc(path, &HostFiles)
            .unwrap()
            .sector(0, 0xC1)
            .unwrap()[0]
    }

    fn open(path: &Path) -> (Session, DiscFiles) {
        let subject = Subject::open(path, &HostFiles).unwrap();
        let mut session = Session::new(subject, &Setup::default()).unwrap();
        let files = DiscFiles::of_program(&mut session, path).unwrap();
        (session, files)
    }

    #[test]
    fn changes_go_to_a_copy_that_overwrites_no_earlier_one() {
        let folder = tempfile::tempdir().unwrap();
        let path = |name| folder.path().join(name);
        files::write(&path("a.dsk"), &marked(1).to_bytes()).unwrap();
        for marks in [[2, 3], [4, 5]] {
            let (mut session, mut files) = open(&path("a.dsk"));
            assert!(files.keep(&session).unwrap().is_empty());
            let notices = marks.map(|mark| {
                session.put_disc(Slot::Side(1), marked(mark));
                files.keep(&session).unwrap().len()
            });
            assert_eq!(notices, [1, 0]);
        }
        let names = ["a.dsk", "a-changed.dsk", "a-changed2.dsk"];
        assert_eq!(names.map(|name| mark_of(&path(name))), [1, 3, 5]);
    }

    #[test]
    fn two_players_of_one_game_keep_both_their_saves() {
        let folder = tempfile::tempdir().unwrap();
        let path = |name| folder.path().join(name);
        for name in ["a-1.dsk", "a-2.dsk", "a-4.dsk", "a-saves.dsk"] {
            files::write(&path(name), &marked(1).to_bytes()).unwrap();
        }
        let players = [2, 3].map(|mark| (mark, open(&path("a-1.dsk"))));
        for (mark, (mut session, mut files)) in players {
            assert!(
                session
                    .slots()
                    .eq([Slot::Side(1), Slot::Side(2), Slot::Saves])
            );
            assert_eq!(
                files.open(&mut session, &path("a-2.dsk")).unwrap(),
                Slot::Side(2)
            );
            session.put_disc(Slot::Saves, marked(mark));
            files.keep(&session).unwrap();
        }
        let names = ["a-saves.dsk", "a-saves-changed.dsk"];
        assert_eq!(names.map(|name| mark_of(&path(name))), [2, 3]);
    }

    #[test]
    fn a_write_that_fails_is_tried_again() {
        let folder = tempfile::tempdir().unwrap();
        let inner = folder.path().join("inner");
        let mut session = Session::new(Subject::Bare, &Setup::default()).unwrap();
        session.put_disc(Slot::Saves, marked(1));
        let mut files = DiscFiles::of_script(&mut session, &inner.join("a.avg")).unwrap();
        session.put_disc(Slot::Saves, marked(2));
        assert!(
            files
                .keep(&session)
                .unwrap_err()
                .message
                .contains("cannot write")
        );
        std::fs::create_dir(&inner).unwrap();
        files.keep(&session).unwrap();
        assert_eq!(mark_of(&inner.join("a-saves.dsk")), 2);
    }
}
