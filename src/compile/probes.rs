//! Where the names of [`protocol`] lie in one build of the engine. Side 1 carries them in its label,
//! so that tools can watch a game whose script they do not have.

use super::codes::{FIRST_SECTOR, LABEL_SECTOR, SECTOR_BYTES};
use super::disc::LABEL_MARK;
use super::{Charset, protocol};
use crate::asm::Program;
use crate::media::dsk::Disc;

const LABEL_ID: u8 = FIRST_SECTOR + LABEL_SECTOR as u8;
/// Past the longest title. Words follow: the addresses of [`SYMBOLS`], 0 for one that the engine
/// lacks, then the charset in UTF-16, then zeros.
const START: usize = SECTOR_BYTES / 4;

const SYMBOLS: [&str; 9] = [
    protocol::STARTED,
    protocol::TRANSCRIPT,
    protocol::SEEDED,
    protocol::RANDOM,
    protocol::START_DRAWN,
    protocol::ROOM,
    protocol::WAIT,
    protocol::WANTED_SIDE,
    protocol::POINTER,
];

pub struct Probes {
    pub started: u16,
    pub transcript: u16,
    pub seeded: u16,
    pub random: u16,
    pub start_drawn: u16,
    pub room: u16,
    pub wait: u16,
    pub wanted_side: u16,
    pub pointer: Option<u16>,
    pub charset: Charset,
}

impl Probes {
    pub(super) fn write(engine: &Program, charset: &Charset, first_side: &mut Disc) {
        let addresses = SYMBOLS.map(|name| engine.symbol(name).unwrap_or(0) as u16);
        let extras = charset.glyphs().map(|(character, _)| character);
        let extras: String = extras.filter(|character| !character.is_ascii()).collect();
        let words = addresses.into_iter().chain(extras.encode_utf16());
        let bytes: Vec<_> = words.flat_map(u16::to_le_bytes).collect();
        let label = first_side
            .sector_mut(0, LABEL_ID)
            .expect("a side is a data disc");
        label[START..][..bytes.len()].copy_from_slice(&bytes);
    }

    /// `None` unless this is the first side of a game.
    pub fn read(disc: &Disc) -> Option<Self> {
        let label = disc
            .sector(0, LABEL_ID)
            .filter(|label| label.starts_with(LABEL_MARK))?;
        let (words, _) = label.get(START..)?.as_chunks();
        let words: Vec<_> = words.iter().map(|&word| u16::from_le_bytes(word)).collect();
        let (addresses, extras) = words.split_first_chunk::<{ SYMBOLS.len() }>()?;
        let [
            started,
            transcript,
            seeded,
            random,
            start_drawn,
            room,
            wait,
            wanted_side,
            pointer,
        ] = *addresses;
        let extras = char::decode_utf16(extras.iter().copied()).flatten();
        let extras = extras.filter(|character| !character.is_ascii());
        (started != 0).then(|| Self {
            started,
            transcript,
            seeded,
            random,
            start_drawn,
            room,
            wait,
            wanted_side,
            pointer: Some(pointer).filter(|&address| address != 0),
            charset: Charset::with_extras(extras.collect()),
        })
    }
}
