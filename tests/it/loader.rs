//! The loader checks its disc and its drive, and says what is wrong.

use crate::support::{Folder, engine_sources, play};
use dedale::internals::cpc::Key;
use dedale::internals::media::amsdos::{self, Attributes, FileName};
use dedale::internals::media::dsk::Disc;
use dedale::internals::session::{SECOND, Session, Setup, Slot, Software};

const SCRIPT: &str = "#LANGUE EN\n#SALLE 0\n#NORD 1\n#SALLE 1\n#ARRIVEE 1";

fn first_side(script: &str) -> Disc {
    play(script).disc(Slot::Side(1)).unwrap().clone()
}

/// Starts a disc, and runs until the loader has said `words`.
fn run_until_it_says(disc: Disc, words: &str) -> Session {
    let mut session = Session::new(Software::Discs(vec![disc]), &Setup::default()).unwrap();
    let has_said = session.run_until(30 * SECOND, |session| session.text().contains(words));
    assert!(has_said, "{}", session.text());
    assert!(!session.engine_has_started());
    session
}

#[test]
fn its_file_alone_asks_for_the_whole_disc_and_then_loads_it() {
    let side = first_side(SCRIPT);
    let loader = amsdos::get(&side, &FileName::DISC).unwrap();
    for mut copy in [Disc::data_format(), Disc::system_format()] {
        amsdos::put(&mut copy, &FileName::DISC, &loader, Attributes::default()).unwrap();
        let mut session = run_until_it_says(copy, "The whole disc is needed");
        let whole = session.add_disc(side.clone());
        session.insert(whole);
        session.tap(&[Key::SPACE]);
        assert!(session.run_until(30 * SECOND, Session::engine_has_started));
    }
}

#[test]
fn one_wrong_byte_or_two_exchanged_sectors_are_noticed() {
    let side = first_side(SCRIPT);
    let mut altered = side.clone();
    altered.sector_mut(3, 0xC4).unwrap()[200] ^= 0x80;
    let mut exchanged = side.clone();
    for (to, from) in [(0xC1, 0xC2), (0xC2, 0xC1)] {
        let sector = exchanged.sector_mut(2, to).unwrap();
        sector.copy_from_slice(side.sector(2, from).unwrap());
    }
    for disc in [altered, exchanged] {
        run_until_it_says(disc, "The whole disc is needed");
    }
}

#[test]
fn a_disc_taken_out_is_asked_for() {
    let mut session = run_until_it_says(first_side(SCRIPT), "Loading...");
    session.eject();
    assert!(session.run_until(10 * SECOND, |it| it.text().contains("The drive is empty")));
}

/// The firmware starts the loader as a mass storage would. The loader itself is pointed at a port
/// where no chip answers, which is what it would meet on a CPC without a controller.
#[test]
fn a_cpc_without_a_floppy_controller_is_told_what_it_needs() {
    let mut folder = Folder::new().with("a.avg", SCRIPT);
    for (name, text) in engine_sources() {
        let text = text.replace("equ &FB7E", "equ &FBFE");
        folder = folder.with(&format!("engine/{name}"), text);
    }
    folder.run("build a.avg --engine engine");
    let said = folder.run("run a-1.dsk --frames 400");
    assert!(said.contains("needs a disc drive"), "{said}");
    assert!(said.contains("or a Gotek"), "{said}");
}
