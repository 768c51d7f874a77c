//! Programs that others wrote against real machines. `docs/accuracy.md` says where each comes from.

mod acid;
mod processor;
mod shaker;
mod systems;

use crate::support::outside;
use dedale::internals::host::rom_folder;
use dedale::internals::media::{amsdos, dsk::Disc};
use dedale::internals::session::{SECOND, Session, Setup, Software};
use std::path::PathBuf;

fn path(name: &str) -> PathBuf {
    outside("DEDALE_CPC_TESTS").join(name)
}

fn bytes(name: &str) -> Vec<u8> {
    std::fs::read(path(name)).unwrap_or_else(|cause| panic!("{name}: {cause}"))
}

fn disc(name: &str) -> Disc {
    Disc::parse(&bytes(name)).unwrap()
}

/// A disc whose only program is this file, which has its AMSDOS header.
fn disc_of(file: &[u8]) -> Disc {
    let (mut disc, name) = (Disc::data_format(), "TEST.BIN".parse().unwrap());
    amsdos::put(&mut disc, &name, file, Default::default()).unwrap();
    disc
}

fn amstrad() -> Setup {
    Setup {
        roms: Some(rom_folder(outside("DEDALE_ROMS"))),
        ..Setup::default()
    }
}

fn start(disc: Disc, setup: &Setup) -> Session {
    Session::new(Software::Discs(vec![disc]), setup).unwrap()
}

/// What the firmware prints, up to one of these endings.
fn read_until(session: &mut Session, endings: &[&str], seconds: u64) -> String {
    let mut text = String::new();
    for _ in 0..seconds {
        session.run_for(SECOND);
        let news = session.take_text();
        text += &news;
        if !news.is_empty() && endings.iter().any(|ending| text.contains(ending)) {
            return text;
        }
    }
    panic!("no {endings:?} after {seconds} s:\n{text}");
}
