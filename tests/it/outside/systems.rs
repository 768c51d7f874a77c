//! BASIC, AMSDOS and CP/M, under each of Amstrad's firmwares that the folder of ROMs holds.

use super::*;
use dedale::internals::cpc::Model;
use dedale::internals::files::{Files, HostFiles};
use dedale::internals::firmware::Firmware;
use dedale::internals::host::rom_folder;

fn setups() -> Vec<Setup> {
    let roms = outside("DEDALE_ROMS");
    let mut folders = HostFiles.list(&roms);
    folders.retain(|path| path.is_dir());
    folders.push(roms);
    let mut setups = Vec::new();
    for (folder, model) in folders
        .iter()
        .flat_map(|it| Model::ALL.map(|model| (it, model)))
    {
        let roms = rom_folder(folder);
        if Firmware::amstrad(model, &roms).is_ok() {
            setups.push(Setup {
                model,
                roms: Some(roms),
                ..Setup::default()
            });
        }
    }
    assert!(!setups.is_empty());
    setups
}

/// CP/M does not print through the firmware's jump block, so this reads the pixels.
fn answer(session: &mut Session, line: &str, expected: &str) {
    session.type_text(line);
    for _ in 0..30 {
        session.run_for(2 * SECOND);
        if !session.is_typing() && session.screen_text().contains(expected) {
            return;
        }
    }
    panic!("no {expected:?} after {line:?}:\n{}", session.screen_text());
}

#[test]
#[ignore]
fn basic_saves_a_program_and_runs_it_again_needs_roms() {
    for setup in setups() {
        let mut session = start(Disc::data_format(), &setup);
        answer(&mut session, "10 print 1234*5\nsave\"sum\n", "save");
        session.run_for(5 * SECOND);
        answer(&mut session, "new\nrun\"sum\n", " 6170");
    }
}

#[test]
#[ignore]
fn cpm_2_starts_and_copies_a_file_needs_cpc_tests() {
    for setup in setups() {
        let mut session = start(disc("6128sp_4.dsk"), &setup);
        answer(&mut session, "", "A>");
        answer(&mut session, "era logo2.com\n", "era");
        session.run_for(5 * SECOND);
        answer(&mut session, "pip twin.sub=logo2.sub\n", "pip");
        session.run_for(20 * SECOND);
        let disc = session.disc(session.inserted().unwrap()).unwrap();
        let file = |name: &str| amsdos::get(disc, &name.parse().unwrap()).unwrap();
        let text = |name| {
            file(name)
                .split(|&byte| byte == 0x1A)
                .next()
                .map(<[u8]>::to_vec)
        };
        assert_eq!(text("TWIN.SUB"), text("LOGO2.SUB"));
    }
}

#[test]
#[ignore]
fn cpm_plus_starts_on_a_6128_needs_cpc_tests() {
    for setup in setups().iter().filter(|it| it.model == Model::Cpc6128) {
        let mut session = start(disc("6128sp_1.dsk"), setup);
        answer(&mut session, "", "A>");
        answer(&mut session, "dir\n", "DISCKIT3");
    }
}
