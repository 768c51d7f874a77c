//! The host's files behind a session's discs, and where what is written to those discs is kept.

mod file;
mod save_slots;

use crate::diagnostic::Diagnostic;
use crate::files::{self, HostFiles, folder_of, in_any_case};
use crate::session::{Session, Slot, game_name, read_disc, side_paths};
use file::DiscFile;
use std::path::{Path, PathBuf};

const SAVES: &str = "-saves";
const CHANGED: &str = "-changed";

#[derive(Default)]
pub struct DiscFiles {
    files: Vec<DiscFile>,
    notices: Vec<String>,
    /// Whether the user has been told that the game refuses its save disc.
    has_told_refusal: bool,
}

impl DiscFiles {
    /// Opens the save disc of a game that is played from its script. The file is made at the first save.
    pub fn of_script(session: &mut Session, save_disc: PathBuf) -> Result<Self, Diagnostic> {
        let mut files = Self::default();
        files.open_saves(session, save_disc)?;
        Ok(files)
    }

    /// For a session of the discs that [`crate::session::Software::open`] found at `path`.
    pub fn of_program(session: &mut Session, path: &Path) -> Result<Self, Diagnostic> {
        let mut files = Self::default();
        let paths = match files::has_extension(path, "zip") {
            true => vec![path.to_owned(); session.software().sides().len()],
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

    /// For the debugger: no file is read or changed, and what is written to a disc from now on goes
    /// to a new copy beside `path`, which is the file that is being debugged.
    pub fn copies_beside(session: &Session, path: &Path) -> Self {
        let sides = side_paths(path, &HostFiles);
        let mut files = Self::default();
        for slot in session.slots() {
            let original = match (slot, game_name(path)) {
                (Slot::Saves, Some(name)) => path.with_file_name(format!("{name}{SAVES}.dsk")),
                (Slot::Saves, None) => with_suffix(path, SAVES),
                (Slot::Side(side), _) => (sides.get(usize::from(side) - 1))
                    .map_or(path, |it| it)
                    .to_owned(),
                (Slot::Other(_), _) => path.to_owned(),
            };
            files.follow(session, slot, original);
        }
        files.files.iter_mut().for_each(|it| it.is_ours = false);
        files
    }

    fn open_saves(&mut self, session: &mut Session, path: PathBuf) -> Result<(), Diagnostic> {
        let path = find_in_any_case(path);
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
        if let Some(file) = self.files.iter().find(is_same) {
            return Ok(file.slot);
        }
        let slot = session.add_disc(disc);
        self.follow(session, slot, path.to_owned());
        Ok(slot)
    }

    fn follow(&mut self, session: &Session, slot: Slot, path: PathBuf) {
        let disc = session.disc(slot);
        (self.files).extend(disc.map(|disc| DiscFile::new(slot, path, disc)));
    }

    /// The file of each disc, whether it exists yet or not.
    pub fn paths(&self) -> impl Iterator<Item = &Path> {
        self.files.iter().map(|file| &*file.path)
    }

    /// The name of a disc's file, or else of its place.
    pub fn label(&self, slot: Slot) -> String {
        let file = self.files.iter().find(|file| file.slot == slot);
        let name = file.and_then(|file| file.path.file_name());
        name.map_or_else(
            || slot.to_string(),
            |name| name.to_string_lossy().into_owned(),
        )
    }

    /// Whether a disc has been written to since the last [`Self::keep`].
    pub fn have_changed(&self, session: &Session) -> bool {
        let has_changed = |it: &DiscFile| session.disc(it.slot).is_some_and(|now| *now != it.seen);
        self.files.iter().any(has_changed)
    }

    /// Notes what has been written to the session's discs, for the next [`Self::keep`] to write.
    pub fn note_writes(&mut self, session: &Session) {
        for file in &mut self.files {
            (session.disc(file.slot).into_iter()).for_each(|disc| file.look_at(disc));
        }
    }

    /// Writes each disc that has changed. One that could not be written is tried again at the next call.
    pub fn keep(&mut self, session: &Session) -> Result<(), Diagnostic> {
        self.note_writes(session);
        if session.has_refused_save_disc && !std::mem::replace(&mut self.has_told_refusal, true) {
            let saves = self
                .files
                .iter()
                .filter(|it| it.slot == Slot::Saves && it.path.exists());
            self.notices.extend(saves.map(|file| {
                format!(
                    "the game refuses {}, which may be from a game of another title: \
                     move it away to start a blank save disc",
                    file.path.display()
                )
            }));
        }
        let mut outcome = Ok(());
        for file in &mut self.files {
            outcome = outcome.and(file.write().map(|notices| self.notices.extend(notices)));
        }
        outcome
    }

    /// What to tell the user of the writes since the last call: each file, the first time.
    pub fn take_notices(&mut self) -> Vec<String> {
        std::mem::take(&mut self.notices)
    }

    /// Play goes on from this earlier moment. Its discs lack what was written after it, which the
    /// files do not give back.
    pub fn go_back_to(&mut self, session: &Session) {
        for file in &mut self.files {
            (session.disc(file.slot).into_iter()).for_each(|disc| file.seen = disc.clone());
        }
    }

    /// Gives the session's save disc the games that it lacks: those of other processes, and those
    /// that it has gone back past. False if there are none.
    pub fn refresh_saves(&mut self, session: &mut Session) -> bool {
        let file = self.files.iter_mut().find(|file| file.slot == Slot::Saves);
        let Some((file, disc)) = file.zip(session.disc(Slot::Saves)) else {
            return false;
        };
        file.look_at(disc);
        let saves = file.all_saves().clone();
        let lacks_some = saves != *disc;
        if lacks_some {
            file.seen = saves.clone();
            session.put_disc(Slot::Saves, saves);
        }
        lacks_some
    }
}

/// The file of that name in any case, if there is one. A stick that has been in a Gotek may give a
/// name back in capitals.
pub fn find_in_any_case(path: PathBuf) -> PathBuf {
    let name = path.file_name().and_then(|name| name.to_str());
    let found = name.and_then(|name| in_any_case(&HostFiles, folder_of(&path), name));
    found.unwrap_or(path)
}

fn with_suffix(path: &Path, suffix: &str) -> PathBuf {
    let mut name = path.file_stem().unwrap_or_default().to_owned();
    name.push(format!("{suffix}.dsk"));
    path.with_file_name(name)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::media::dsk::Disc;
    use crate::session::{Setup, Software};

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
        let software = Software::open(path, &HostFiles).unwrap();
        let mut session = Session::new(software, &Setup::default()).unwrap();
        let files = DiscFiles::of_program(&mut session, path).unwrap();
        (session, files)
    }

    #[test]
    fn changes_go_to_a_copy_that_overwrites_no_earlier_one() {
        let folder = tempfile::tempdir().unwrap();
        let path = |name| folder.path().join(name);
        std::fs::write(path("a.dsk"), marked(1).to_bytes()).unwrap();
        for marks in [[2, 3], [4, 5]] {
            let (mut session, mut files) = open(&path("a.dsk"));
            files.keep(&session).unwrap();
            assert!(files.take_notices().is_empty());
            let notices = marks.map(|mark| {
                session.put_disc(Slot::Side(1), marked(mark));
                files.keep(&session).unwrap();
                files.take_notices().len()
            });
            assert_eq!(notices, [1, 0]);
        }
        let names = ["a.dsk", "a-changed.dsk", "a-changed2.dsk"];
        assert_eq!(names.map(|name| mark_of(&path(name))), [1, 3, 5]);
    }

    #[test]
    fn changes_that_cannot_be_merged_go_to_a_copy() {
        let folder = tempfile::tempdir().unwrap();
        let path = |name| folder.path().join(name);
        for name in ["a-1.dsk", "a-2.dsk", "a-4.dsk", "a-saves.dsk"] {
            std::fs::write(path(name), marked(1).to_bytes()).unwrap();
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
        let mut session = Session::new(Software::Bare, &Setup::default()).unwrap();
        session.put_disc(Slot::Saves, marked(1));
        let mut files = DiscFiles::of_script(&mut session, inner.join("a-saves.dsk")).unwrap();
        session.put_disc(Slot::Saves, marked(2));
        assert!(
            files
                .keep(&session)
                .unwrap_err()
                .message
                .english()
                .contains("cannot write")
        );
        std::fs::create_dir(&inner).unwrap();
        files.keep(&session).unwrap();
        assert_eq!(mark_of(&inner.join("a-saves.dsk")), 2);
    }
}
