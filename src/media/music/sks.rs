//! Reads STarKos source files (`.SKS`) into a score.
//!
//! A file has a header, a list of positions, and then three sections of numbered records: the
//! instruments, the special tracks (changes of speed) and the tracks.

use super::score::{Cell, Instrument, Position, Score, Trigger, instrument_number_of};
use super::sk10::{CHANNELS, NOTES, has_bit, row_bytes};
use crate::diagnostic::{Message, tr};
use crate::media::FormatError;
use std::collections::BTreeMap;

type Result<T> = std::result::Result<T, FormatError>;

pub const MAGIC: &[u8] = b"STK1.0SONG";
/// The size of the fields that are skipped: the signature, the author, a comment and the samples'
/// channel.
const PREAMBLE_BYTES: usize = 53;
const RATES: [u16; 6] = [13, 25, 50, 100, 150, 300];
const END_OF_SECTION: u16 = 0xFFFF;
const END_OF_TRACK: u8 = 0xFF;

/// Reads the song that starts at the offset `start` in `file`.
pub fn score(file: &[u8], start: usize) -> Result<Score> {
    let mut input = Cursor {
        bytes: file,
        at: start + PREAMBLE_BYTES,
    };
    let [
        last,
        loop_position,
        transposition,
        speed,
        rate,
        last_stored,
        _,
    ] = input.array()?;
    let rate = RATES.get(usize::from(rate));
    let Some(&rate) = rate.filter(|_| loop_position <= last && last <= last_stored) else {
        return Err(input.error(tr!(
            "the song's header is damaged",
            "l'en-tête du morceau est abîmé"
        )));
    };
    let mut list = input.part(8 * (usize::from(last_stored) + 1))?;
    let instruments = section(&mut input, 2, instrument)?;
    let specials = section(&mut input, 1, special_track)?;
    let tracks = section(&mut input, 2, track)?;

    let mut used = Vec::new();
    let mut positions = Vec::new();
    for _ in 0..=last {
        let words: [u16; CHANNELS] = [list.word()?, list.word()?, list.word()?];
        let [height, special] = list.array()?;
        let height = usize::from(height) + 1;
        if height > Position::MAX_LINES {
            return Err(list.error(tr!(
                "a position has more than 128 lines",
                "une position a plus de 128 lignes"
            )));
        }
        // Each channel's word has a track number in its low nine bits, and a signed transposition
        // above.
        let mut position = Position {
            speeds: lines(specials.get(&special.into()), height),
            tracks: words.map(|word| lines(tracks.get(&(word & 0x1FF)), height)),
        };
        for (cells, word) in position.tracks.iter_mut().zip(words) {
            let by = ((word as i16 >> 9) as u8).wrapping_add(transposition);
            for cell in cells {
                if let Some(Trigger::Note { pitch, instrument }) = &mut cell.start {
                    *pitch = pitch.wrapping_add(by);
                    // An instrument that was never filled in is silence.
                    *instrument = instrument.and_then(|number| {
                        let stored = instruments.get(&number.into()).filter(|_| number != 0);
                        stored.map_or(Some(0), |stored| instrument_number_of(&mut used, stored))
                    });
                }
            }
        }
        positions.push(position);
    }
    Ok(Score {
        rate,
        speed: speed.max(1),
        instruments: used.into_iter().cloned().collect(),
        positions,
        loop_position: loop_position.into(),
    })
}

/// Truncates a track to a position's height, or pads it with empty lines.
fn lines<T: Clone + Default>(track: Option<&Vec<T>>, height: usize) -> Vec<T> {
    let mut lines = track.cloned().unwrap_or_default();
    lines.resize(height, T::default());
    lines
}

/// Reads a section's records, keyed by number. Each record has a size field of `size_bytes` bytes,
/// which counts itself.
fn section<T>(
    input: &mut Cursor,
    size_bytes: usize,
    record: fn(&mut Cursor) -> Result<T>,
) -> Result<BTreeMap<u16, T>> {
    let mut records = BTreeMap::new();
    loop {
        let number = input.word()?;
        if number == END_OF_SECTION {
            return Ok(records);
        }
        let digits = input.take(size_bytes)?.iter().rev();
        let size = digits.fold(0, |size, &digit| size << 8 | usize::from(digit));
        let size = (size.checked_sub(size_bytes)).ok_or_else(|| {
            input.error(tr!(
                "this record's size is impossible",
                "la taille de cet enregistrement est impossible"
            ))
        })?;
        records.insert(number, record(&mut input.part(size)?)?);
    }
}

fn instrument(input: &mut Cursor) -> Result<Instrument> {
    let [
        _,
        _,
        extra_ticks_per_row,
        restart,
        last_row,
        loop_row,
        loops,
    ] = input.array()?;
    if loops != 0 && loop_row > last_row {
        return Err(input.error(tr!(
            "this instrument loops to a row that it does not have",
            "cet instrument boucle sur une ligne qu'il n'a pas"
        )));
    }
    let _name: [u8; 8] = input.array()?;
    let rows = (0..=last_row).map(|_| {
        let ahead = |by| input.bytes.get(input.at + by).copied().unwrap_or_default();
        Ok(input.take(row_bytes(ahead(0), ahead(1)))?.to_vec())
    });
    Ok(Instrument {
        extra_ticks_per_row,
        restarts_envelope: restart != 0,
        rows: rows.collect::<Result<_>>()?,
        loop_row: (loops != 0).then_some(loop_row.into()),
    })
}

fn special_track(input: &mut Cursor) -> Result<Vec<Option<u8>>> {
    // Items from `MAX_SPEED` up play samples, and are ignored because the file does not hold those.
    items(input, |item, _| {
        Ok((1..Position::MAX_SPEED).contains(&item).then_some(item))
    })
}

fn track(input: &mut Cursor) -> Result<Vec<Cell>> {
    let mut instrument = None;
    items(input, |item, input| {
        let mut cell = Cell::default();
        match item {
            0..NOTES => {
                let flags = input.byte()?;
                cell.attenuation = (!has_bit(flags, 6)).then_some(flags & 15);
                if !has_bit(flags, 5) {
                    instrument = Some(input.byte()?);
                }
                if has_bit(flags, 4) {
                    cell.slide = input.byte()? as i8;
                }
                cell.start = Some(Trigger::Note {
                    pitch: item,
                    instrument,
                });
            }
            // &60 sets the attenuation, &61 the slide, and &62 both.
            0x60..=0x62 => {
                if item != 0x61 {
                    cell.attenuation = Some(input.byte()?.min(15));
                }
                if item != 0x60 {
                    cell.slide = input.byte()? as i8;
                }
            }
            // &63 cuts the note, and &64 also names a sample to play.
            0x63 | 0x64 => {
                let _sample = input.take((item == 0x64).into())?;
                cell.start = Some(Trigger::Cut);
            }
            _ => {
                return Err(input.error(tr!(
                    "a track cannot hold the code {item}",
                    "une piste ne peut pas contenir le code {item}"
                )));
            }
        }
        Ok(cell)
    })
}

/// Reads the lines of a track or a special track, up to the most that a position can play. `line`
/// reads each item that is not a wait.
fn items<T: Clone + Default>(
    input: &mut Cursor,
    mut line: impl FnMut(u8, &mut Cursor) -> Result<T>,
) -> Result<Vec<T>> {
    let mut lines = Vec::new();
    // A track may lack its end mark.
    while input.at < input.bytes.len() && lines.len() < Position::MAX_LINES {
        match input.byte()? {
            END_OF_TRACK => break,
            wait @ 0x80.. => lines.resize(lines.len() + usize::from(wait - 0x7F), T::default()),
            item => lines.push(line(item, input)?),
        }
    }
    Ok(lines)
}

/// A cursor in the file. `bytes` starts where the file does, so that errors give true offsets, and
/// ends with the current record.
struct Cursor<'a> {
    bytes: &'a [u8],
    at: usize,
}

impl<'a> Cursor<'a> {
    fn take(&mut self, count: usize) -> Result<&'a [u8]> {
        let taken = self.bytes.get(self.at..self.at + count);
        let taken = taken
            .ok_or_else(|| self.error(tr!("the song is cut short", "le morceau est tronqué")))?;
        self.at += count;
        Ok(taken)
    }

    /// Consumes `count` bytes, and returns a cursor that is limited to them.
    fn part(&mut self, count: usize) -> Result<Cursor<'a>> {
        let at = self.at;
        self.take(count)?;
        let bytes = &self.bytes[..self.at];
        Ok(Cursor { bytes, at })
    }

    fn array<const N: usize>(&mut self) -> Result<[u8; N]> {
        let taken = self.take(N)?;
        Ok(std::array::from_fn(|index| taken[index]))
    }

    fn byte(&mut self) -> Result<u8> {
        self.array().map(u8::from_le_bytes)
    }

    fn word(&mut self) -> Result<u16> {
        self.array().map(u16::from_le_bytes)
    }

    fn error(&self, cause: impl Into<Message>) -> FormatError {
        FormatError::at(self.at, cause)
    }
}
