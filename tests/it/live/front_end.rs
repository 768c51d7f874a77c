//! A front end with no files, such as a browser's: it gives a studio commands, and runs its frames.

use crate::support::compiled;
use dedale::internals::cpc::{Key, Output};
use dedale::internals::debug::{Debugger, Motion};
use dedale::internals::diagnostic::Diagnostic;
use dedale::internals::files::{Kind, MemoryFiles};
use dedale::internals::replay::record::{self, Destination};
use dedale::internals::session::{SECOND, Session, Setup, Slot, Software};
use dedale::internals::studio::{Command, HostKey, Storage, Studio};
use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};
use std::sync::Arc;

const TOWER: &str = "
#NOM_JEU Tower
#LANGUE EN
#ARRIVEE 3
#LIBELLE FOOT,The foot.
#LIBELLE TOP,The top.
#VUE 1,1,FOOT
#VUE 2,1,TOP
#SALLE 1
    #CHGT_VUE 1
    #HAUT 2
#SALLE 2
    #CHGT_VUE 2
    #BAS 1
    #HAUT 3
#SALLE 3
    #CHGT_VUE 2
";

/// Keeps quick saves. Its notice of a bug report is the whole replay.
#[derive(Default)]
struct InMemory(BTreeMap<u8, Vec<u8>>);

impl Storage for InMemory {
    fn read_quick_save(&self, slot: u8) -> Result<(PathBuf, Vec<u8>), Diagnostic> {
        Ok((slot.to_string().into(), self.0[&slot].clone()))
    }

    fn write_quick_save(&mut self, slot: u8, bytes: Vec<u8>) -> Result<String, Diagnostic> {
        self.0.insert(slot, bytes);
        Ok(String::new())
    }

    fn write_screenshot(&mut self, _: &[u8]) -> Result<String, Diagnostic> {
        unreachable!("no test here takes a screenshot")
    }

    fn write_bug_report(&mut self, session: &Session) -> Result<String, Diagnostic> {
        let recorded = record::finish(session, Arc::new(Download))?;
        assert_eq!(recorded.fault, None);
        Ok(recorded.text)
    }

    fn disc_name(&self, slot: Slot) -> String {
        slot.to_string()
    }
}

struct Download;

impl Destination for Download {
    fn path(&self) -> &Path {
        "a.replay".as_ref()
    }

    fn played_name(&self) -> String {
        "a.avg".into()
    }

    fn attachment(&self, last: &mut u32, extension: &str, _: Kind) -> PathBuf {
        *last += 1;
        format!("a.{last}.{extension}").into()
    }
}

/// Gives the commands, runs five seconds of frames, and returns the player's room.
fn room_after(studio: &mut Studio<InMemory>, commands: impl IntoIterator<Item = Command>) -> u8 {
    for command in commands {
        studio.execute(command).unwrap();
    }
    for _ in 0..250 {
        studio.run_frame(BTreeSet::new(), &mut Output::default());
    }
    studio.session.state().room.0
}

#[test]
fn a_game_is_played_saved_rewound_and_reported_without_a_file() {
    let game = Software::Game(compiled(MemoryFiles::default(), TOWER));
    let mut session = Session::new(game, &Setup::default()).unwrap();
    session.log_for_replay();
    session.run_to_prompt().unwrap();
    let studio = &mut Studio::new(session, InMemory::default());

    assert_eq!(room_after(studio, [Command::EnterLine("up".into())]), 2);
    let keys = [
        Command::QuickSave(1),
        Command::PressText(HostKey(0), "down".into()),
        Command::PressKey(HostKey(1), Key::RETURN.into()),
        Command::ReleaseAllKeys,
    ];
    assert_eq!(room_after(studio, keys), 1);
    assert_eq!(room_after(studio, [Command::QuickLoad(1)]), 2);
    assert_eq!(room_after(studio, [Command::Rewind(5 * SECOND)]), 1);

    let transcript = studio.transcript.text().to_lowercase();
    let lines = transcript
        .lines()
        .filter(|it| it.starts_with(['>', '[']) || it.starts_with("the "));
    let expected = ["> up", "the top.", "> down", "the foot.", "[…]"];
    assert_eq!(Vec::from_iter(lines)[..5], expected);

    let replay = studio.execute(Command::BugReport).unwrap().notice;
    let steps = replay
        .lines()
        .filter(|it| it.starts_with('>') || it.starts_with("restore"));
    assert_eq!(steps.collect::<String>().to_lowercase(), "> up> down");
}

#[test]
fn what_a_program_is_typed_under_the_debugger_is_in_its_replay() {
    let echo = " org &4000\nnext: call &BB06\n call &BB5A\n jr next";
    let files = MemoryFiles::default().with("a.asm", echo);
    let program = Software::open("a.asm".as_ref(), &files).unwrap();
    let mut session = Session::new(program, &Setup::default()).unwrap();
    session.log_for_replay();
    let mut debugger = Debugger::new(session);
    debugger.act(|session| session.command("hello")).unwrap();
    debugger.go(Motion::Continue, 60 * SECOND).unwrap();

    let replay = InMemory::default().write_bug_report(debugger.session());
    assert!(replay.unwrap().contains("> hello"));
}
