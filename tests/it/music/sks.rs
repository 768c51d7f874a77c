//! Made-up STarKos sources, for what real songs seldom use. The format gives the expected values.

use super::rig::{Psg, Rig, SHAPE_NOT_WRITTEN, song};
use dedale::internals::diagnostic::Diagnostic;
use dedale::internals::media::music::Song;
use std::path::Path;

/// A2, whose period is 568, on instrument 1.
pub const NOTE: [u8; 3] = [33, 0x40, 1];
const RATE_OFFSET: usize = 57;

/// One position of 64 lines of 2 ticks, with `track` on channel A and one looping instrument.
pub fn source(rows: &[&[u8]], track: &[u8]) -> Vec<u8> {
    let record = |body: &[u8]| [&[1, 0, body.len() as u8 + 2, 0], body, &[0xFF, 0xFF]].concat();
    let header = [15, 0, 0, 0, rows.len() as u8 - 1, 0, 1];
    [
        format!("{:52}", "STK1.0SONG").as_bytes(),
        &[1, 0, 0, 0, 2, 2, 0, 0],
        &[1, 0, 0, 0, 0, 0, 63, 0],
        &record(&[&header[..], b"A NAME  ", &rows.concat()].concat()),
        &[0xFF, 0xFF],
        &record(&[track, &[0xFF]].concat()),
    ]
    .concat()
}

fn read(bytes: &[u8]) -> Result<Song, Diagnostic> {
    Song::read(bytes, Path::new("a.sks"))
}

fn word(psg: &Psg, register: usize) -> u16 {
    u16::from_le_bytes([psg[register], psg[register + 1]])
}

#[test]
fn every_kind_of_row_sets_the_chip_as_the_format_says() {
    const SAME: u8 = SHAPE_NOT_WRITTEN;
    let (tone, both, neither) = (0x3E, 0x36, 0x3F);
    // The row, then the mixer, the volume, the periods of tone and envelope, and the shape.
    let rows: [(&[u8], _, _, _, _, _); 12] = [
        (&[0x80, 0x0C], tone, 16, 568, 36, 8),
        (&[0x81, 0x09], neither, 16, 568, 18, 10),
        (&[0x80, 0x8D], tone, 16, 576, 36, SAME),
        (&[0x80, 0xCD, 3], tone, 16, 579, 36, SAME),
        (&[0x80, 0x4D], tone, 16, 568, 36, SAME),
        (&[0x86, 0x0D, 12, 0xFC, 0xFF], tone, 16, 280, 18, SAME),
        (&[0xB8, 0x1F, 9, 1, 2, 3, 4], both, 16, 0x201, 0x403, 14),
        (&[0xA0, 0x8F], tone, 16, 576, 36, SAME),
        (&[0xC0, 0x1F], tone, 16, 568, 568, 14),
        (&[0x1A, 0x45, 0, 1], both, 10, 256, 568, SAME),
        (&[0x1A, 0x40, 7, 0], tone, 10, 7, 568, SAME),
        (&[0x2F, -40_i8 as u8], tone, 15, 16, 568, SAME),
    ];
    let mut rig = Rig::playing(&read(&source(&rows.map(|row| row.0), &NOTE)).unwrap());
    for expected in rows {
        let psg = rig.tick();
        let (period, envelope) = (word(&psg, 0), word(&psg, 11));
        let found = (expected.0, psg[7], psg[8], period, envelope, psg[13]);
        assert_eq!(found, expected);
    }
}

#[test]
fn a_slide_lasts_a_line_and_an_attenuation_until_changed() {
    let items: [&[u8]; 7] = [
        &NOTE,
        &[0x61, 10],
        &[0x60, 4],
        &[0x62, 15, -3_i8 as u8],
        &[45, 0x32, 2],
        &[0x80],
        &[0x64, 1],
    ];
    let log = Rig::playing(&read(&source(&[&[12]], &items.concat())).unwrap()).ticks(14);
    let line_ends = log.iter().skip(1).step_by(2);
    let found = Vec::from_iter(line_ends.map(|psg| (word(psg, 0), psg[8])));
    let before_the_note = [(568, 12), (578, 12), (578, 8), (575, 0)];
    assert_eq!(found[..4], before_the_note);
    assert_eq!(found[4..], [(286, 10), (286, 10), (286, 0)]);
}

#[test]
fn the_envelope_goes_back_to_the_tune_after_a_sound() {
    let mut rig = Rig::playing(&read(&source(&[&[0x80, 0x0C]], &NOTE)).unwrap());
    let envelope = |psg: Psg| (word(&psg, 11), psg[13]);
    assert_eq!(envelope(rig.tick()), (36, 8));
    rig.start_sound(&song("B: c/1"));
    assert_eq!(envelope(rig.tick()), (36, SHAPE_NOT_WRITTEN));
    rig.start_sound(&read(&source(&[&[0x80, 0x09]], &NOTE)).unwrap());
    assert_eq!(envelope(rig.ticks(128)[0]), (18, 10));
    assert_eq!(envelope(rig.tick()), (36, 8));
}

#[test]
fn a_source_that_is_cut_short_or_too_fast_is_refused() {
    let mut bytes = source(&[&[12]], &NOTE);
    for length in 10..bytes.len() {
        let message = read(&bytes[..length]).unwrap_err().message;
        assert!(
            message.english().starts_with("a.sks: at byte "),
            "{message:?}"
        );
    }
    bytes[RATE_OFFSET] = 5;
    assert!(
        read(&bytes)
            .unwrap_err()
            .message
            .english()
            .contains("300 Hz")
    );
}
