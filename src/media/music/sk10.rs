//! Defines the constants of the `SK10` format, for its reader, its writer and the Z80 player.
//!
//! After the header come four lists, which give each position's transpositions, height (its number
//! of lines), tracks, and special track (its changes of speed). A track is a sequence of items,
//! each a code in the upper seven bits of a byte, then its arguments. An instrument is a sequence
//! of rows.

pub const MAGIC: &[u8] = b"SK10";
pub const CHANNELS: usize = 3;

macro_rules! shared_with_the_player {
    ($($(#[$doc:meta])* $name:ident: $type:ty = $value:expr;)*) => {
        $($(#[$doc])* pub const $name: $type = $value;)*

        /// The constants that `engine-z80/music/player.asm` needs, each prefixed with `MUSIC_`.
        pub fn player_symbols() -> Vec<(String, i64)> {
            vec![$((concat!("MUSIC_", stringify!($name)).to_owned(), $name as i64)),*]
        }
    };
}

shared_with_the_player! {
    /// The offset of the number of ticks per second.
    HEADER_RATE: usize = 7;
    /// The offset of the pointers to the heights, the tracks, the special tracks and the
    /// instruments.
    HEADER_LISTS: usize = 9;
    /// The offset of the pointers to where each of the four lists resumes when the song loops.
    HEADER_LOOPS: usize = 17;
    /// The offset of the initial number of ticks per line, minus one.
    HEADER_SPEED: usize = 25;
    /// The size of the header, which the list of transpositions follows.
    HEADER_BYTES: usize = 26;

    /// The number of notes. Item codes below this are notes.
    NOTES: u8 = 96;
    ITEM_LONG_WAIT: u8 = 96;
    ITEM_WAIT_TO_END: u8 = 97;
    ITEM_ATTENUATION: u8 = 98;
    ITEM_SLIDE: u8 = 99;
    ITEM_ATTENUATION_SLIDE: u8 = 100;
    ITEM_CUT: u8 = 101;
    ITEM_CUT_SAMPLE: u8 = 102;
    /// This code waits for one line, and each code above it waits one line longer.
    ITEM_SHORT_WAIT: u8 = 103;

    NOTE_ATTENUATION_BIT: u8 = 0;
    NOTE_SLIDE_BIT: u8 = 6;
    NOTE_INSTRUMENT_BIT: u8 = 7;

    ROW_SECOND_BYTE_BIT: u8 = 4;
    ROW_ARPEGGIO_BIT: u8 = 5;
    ROW_DETUNE_BIT: u8 = 6;
    ROW_ENVELOPE_BIT: u8 = 7;
    /// The `NOISE_` bits are in an ordinary row's second byte, above the noise period.
    NOISE_TONE_BIT: u8 = 5;
    NOISE_FIXED_TONE_BIT: u8 = 6;

    ENVELOPE_NO_TONE_BIT: u8 = 0;
    ENVELOPE_ARPEGGIO_BIT: u8 = 1;
    ENVELOPE_DETUNE_BIT: u8 = 2;
    ENVELOPE_NOISE_BIT: u8 = 3;
    ENVELOPE_FIXED_TONE_BIT: u8 = 4;
    ENVELOPE_FIXED_PERIOD_BIT: u8 = 5;
    ENVELOPE_RESTART_BIT: u8 = 6;
    /// The `SHAPE_` bits are in an envelope row's second byte, above the shape and the shift.
    SHAPE_FINE_TUNE_BIT: u8 = 6;
    SHAPE_SYNC_BIT: u8 = 7;
}

/// The offset of the address that the song was compiled for.
pub const HEADER_BASE: usize = 4;
// The two values of the byte that says what an instrument does after its last row.
pub const INSTRUMENT_LOOPS: u8 = 0x37;
pub const INSTRUMENT_ENDS: u8 = 0xB7;

pub fn has_bit(byte: u8, bit: u8) -> bool {
    byte >> bit & 1 != 0
}

/// The size of the instrument row that starts with these two bytes. A one-byte row ignores
/// `second`.
pub fn row_bytes(first: u8, second: u8) -> usize {
    let sized = |byte, bit, size: usize| if has_bit(byte, bit) { size } else { 0 };
    if has_bit(first, ROW_ENVELOPE_BIT) {
        let fixed_tone = has_bit(first, ENVELOPE_FIXED_TONE_BIT);
        let sync = has_bit(second, SHAPE_SYNC_BIT);
        let tone = if fixed_tone {
            2
        } else {
            sized(first, ENVELOPE_ARPEGGIO_BIT, 1) + sized(first, ENVELOPE_DETUNE_BIT, 2)
        };
        let fine_tune = sized(second, SHAPE_FINE_TUNE_BIT, sync.into());
        let period = if sync && !fixed_tone { 0 } else { 2 };
        let noise = sized(first, ENVELOPE_NOISE_BIT, 1);
        return 2 + noise + fine_tune + tone + sized(first, ENVELOPE_FIXED_PERIOD_BIT, period);
    }
    let pitch = sized(first, ROW_ARPEGGIO_BIT, 1) + sized(first, ROW_DETUNE_BIT, 2);
    match has_bit(first, ROW_SECOND_BYTE_BIT) {
        false if first & 15 == 0 => 1,
        false => 1 + pitch,
        true if has_bit(second, NOISE_FIXED_TONE_BIT) => 4,
        true => 2 + sized(second, NOISE_TONE_BIT, pitch),
    }
}
