//! Validates an `SK10` song by following every path that the player can take. This also finds where
//! the song ends, and which of its bytes are pointers to relocate.
//!
//! The player checks nothing. A song that passes here is safe at any address: every read is in
//! bounds, and no byte that relocation changes is also read as data.

use super::Song;
use super::sk10::*;
use crate::diagnostic::{Message, tr};
use crate::media::FormatError;

type Result<T> = std::result::Result<T, FormatError>;

/// Validates the song that starts at the offset `start` in `file`, and relocates it to address 0.
pub fn song(file: &[u8], start: usize) -> Result<Song> {
    let bytes = &file[start..];
    let mut validate = Validator {
        bytes,
        start,
        base: 0,
        roles: Vec::new(),
        instruments: 0,
    };
    validate.base = validate.word(HEADER_BASE)?;
    validate.whole_song()?;
    let roles = validate.roles.iter().enumerate();
    let mut song = Song {
        bytes: bytes[..validate.roles.len()].to_vec(),
        pointers: (roles.filter(|(_, role)| **role == Some(Role::PointerLow)))
            .map(|(at, _)| at)
            .collect(),
    };
    song.bytes = song.relocated(validate.base.wrapping_neg());
    Ok(song)
}

/// What the player reads a byte as.
#[derive(Clone, Copy, PartialEq)]
enum Role {
    Data,
    PointerLow,
    PointerHigh,
}

/// The offset of the next entry in each of the four lists.
struct Lists {
    transpositions: usize,
    heights: usize,
    tracks: usize,
    specials: usize,
}

struct Validator<'a> {
    bytes: &'a [u8],
    /// The offset of `bytes` in the file, for error messages.
    start: usize,
    /// The address that the song was compiled for.
    base: u16,
    /// The role of each byte, up to the last one that has been read.
    roles: Vec<Option<Role>>,
    /// The number of instruments.
    instruments: usize,
}

impl Validator<'_> {
    fn whole_song(&mut self) -> Result<()> {
        self.pointer(&mut { HEADER_BASE })?;
        self.rate()?;
        let at = &mut { HEADER_LISTS };
        let first = Lists {
            transpositions: HEADER_BYTES,
            heights: self.pointer(at)?,
            tracks: self.pointer(at)?,
            specials: self.pointer(at)?,
        };
        let instruments = self.pointer(at)?;
        let on_loop = Lists {
            transpositions: self.pointer(at)?,
            heights: self.pointer(at)?,
            tracks: self.pointer(at)?,
            specials: self.pointer(at)?,
        };
        self.skip(&mut { HEADER_SPEED }, 1)?;

        self.instruments(instruments)?;
        let tracks_end = first.specials;
        for (lists, field) in [(first, HEADER_LISTS), (on_loop, HEADER_LOOPS)] {
            let size = tracks_end.saturating_sub(lists.tracks);
            if size == 0 || !size.is_multiple_of(2 * CHANNELS) {
                return Err(self.error(
                    field,
                    tr!(
                        "the header does not lead to a list of positions",
                        "l'en-tête ne mène pas à une liste de positions"
                    ),
                ));
            }
            self.positions(lists, size / (2 * CHANNELS))?;
        }
        Ok(())
    }

    fn rate(&mut self) -> Result<()> {
        self.skip(&mut { HEADER_RATE }, 2)?;
        match self.word(HEADER_RATE)? {
            13 | 25 | 50 | 100 => Ok(()),
            rate => Err(FormatError::new(tr!(
                "the song is made to be replayed at {rate} Hz, \
                 and a game has time only for 13, 25, 50 or 100 Hz",
                "le morceau doit être joué à {rate} Hz, \
                 et un jeu n'a le temps que pour 13, 25, 50 ou 100 Hz"
            ))),
        }
    }

    fn instruments(&mut self, mut table: usize) -> Result<()> {
        // The table has no count: it ends where the first instrument starts.
        self.instruments = self.pointer(&mut { table })?.saturating_sub(table) / 2;
        if !(1..=256).contains(&self.instruments) {
            return Err(self.error(
                table,
                tr!(
                    "this is not a table of 1 to 256 instruments",
                    "ceci n'est pas une table de 1 à 256 instruments"
                ),
            ));
        }
        for _ in 0..self.instruments {
            let instrument = self.pointer(&mut table)?;
            let at = &mut { instrument };
            let (on_loop, end) = (self.pointer(at)?, self.pointer(at)?);
            let [_speed, kind, _restart] = [self.byte(at)?, self.byte(at)?, self.byte(at)?];
            self.rows(*at, end)?;
            match kind {
                INSTRUMENT_LOOPS => self.rows(on_loop, end)?,
                INSTRUMENT_ENDS => {}
                _ => {
                    return Err(self.error(
                        instrument,
                        tr!(
                            "this instrument neither loops nor ends",
                            "cet instrument n'a ni boucle ni fin"
                        ),
                    ));
                }
            }
        }
        Ok(())
    }

    /// Checks an instrument's rows. A loop may start in the middle of a row, so the rows read from
    /// there need not stop exactly at `end`.
    fn rows(&mut self, mut at: usize, end: usize) -> Result<()> {
        if at >= end {
            return Err(self.error(
                at,
                tr!(
                    "an instrument's rows start after their end",
                    "les lignes d'un instrument commencent après leur fin"
                ),
            ));
        }
        while at < end {
            let first = self.byte(&mut at)?;
            let second = self.bytes.get(at).copied().unwrap_or_default();
            self.skip(&mut at, row_bytes(first, second) - 1)?;
        }
        Ok(())
    }

    fn positions(&mut self, mut lists: Lists, count: usize) -> Result<()> {
        self.transpositions(lists.transpositions, count)?;
        let heights = self.heights(lists.heights, count)?;
        let specials = self.specials(lists.specials, count)?;
        for (height, mut special) in heights.into_iter().zip(specials).take(count) {
            let mut lines = 0;
            while lines < height {
                let item = self.byte(&mut special)?;
                lines += if has_bit(item, 0) {
                    run_length(item)
                } else {
                    1
                };
            }
            for _ in 0..CHANNELS {
                let mut track = self.pointer(&mut lists.tracks)?;
                let mut lines = 0;
                while lines < height {
                    lines += self.track_item(&mut track)?;
                }
            }
        }
        Ok(())
    }

    fn transpositions(&mut self, mut at: usize, count: usize) -> Result<()> {
        let mut covered = 0;
        while covered < count {
            let entry = self.byte(&mut at)?;
            if has_bit(entry, 0) {
                covered += run_length(entry);
            } else {
                self.skip(&mut at, (entry >> 6).count_ones() as usize)?;
                covered += 1;
            }
        }
        Ok(())
    }

    /// Reads the heights of at least `count` positions.
    fn heights(&mut self, mut at: usize, count: usize) -> Result<Vec<usize>> {
        let mut heights = Vec::new();
        while heights.len() < count {
            let entry = self.byte(&mut at)?;
            let more = if has_bit(entry, 0) {
                self.byte(&mut at)?
            } else {
                0
            };
            heights.extend(std::iter::repeat_n(
                run_length(entry),
                usize::from(more) + 1,
            ));
        }
        Ok(heights)
    }

    /// Reads the offsets of the special tracks of at least `count` positions. It stops there
    /// because GenSong, STarKos's compiler, sometimes writes a run of far more positions than the
    /// song has.
    fn specials(&mut self, mut at: usize, count: usize) -> Result<Vec<usize>> {
        let mut tracks = Vec::new();
        while tracks.len() < count {
            let entry = self.byte(&mut at)?;
            if has_bit(entry, 0) {
                for _ in 0..run_length(entry).min(count - tracks.len()) {
                    tracks.push(self.pointer(&mut at)?);
                }
            } else {
                tracks.extend(std::iter::repeat_n(
                    self.pointer(&mut at)?,
                    run_length(entry),
                ));
            }
        }
        Ok(tracks)
    }

    /// Reads one item of a track, and returns the number of lines that it lasts.
    fn track_item(&mut self, at: &mut usize) -> Result<usize> {
        let item = self.byte(at)?;
        match item >> 1 {
            // Bit 0 marks a note with no arguments. The player clamps one that is too high for its
            // table.
            _ if has_bit(item, 0) => {}
            0..NOTES => {
                let flags = self.byte(at)?;
                if has_bit(flags, NOTE_INSTRUMENT_BIT) {
                    let number = usize::from(self.byte(at)?);
                    if number >= self.instruments {
                        let cause = tr!(
                            "the song has no instrument {number}",
                            "le morceau n'a pas d'instrument {number}"
                        );
                        return Err(self.error(*at - 1, cause));
                    }
                }
                self.skip(at, has_bit(flags, NOTE_SLIDE_BIT).into())?;
            }
            ITEM_LONG_WAIT => return Ok(usize::from(self.byte(at)?) + 1),
            ITEM_WAIT_TO_END => return Ok(256),
            ITEM_ATTENUATION | ITEM_SLIDE | ITEM_CUT_SAMPLE => self.skip(at, 1)?,
            ITEM_ATTENUATION_SLIDE => self.skip(at, 2)?,
            ITEM_CUT => {}
            wait => return Ok(usize::from(wait - ITEM_SHORT_WAIT) + 1),
        }
        Ok(1)
    }

    /// Reads a pointer, and returns the offset in the song that it points to.
    fn pointer(&mut self, at: &mut usize) -> Result<usize> {
        let field = *at;
        let offset = self.word(field)?.checked_sub(self.base);
        self.take(at, Role::PointerLow)?;
        self.take(at, Role::PointerHigh)?;
        (offset.map(usize::from))
            .filter(|&offset| offset <= self.bytes.len())
            .ok_or_else(|| {
                self.error(
                    field,
                    tr!(
                        "this pointer leads outside the song: is it whole?",
                        "ce pointeur mène hors du morceau : est-il complet ?"
                    ),
                )
            })
    }

    fn byte(&mut self, at: &mut usize) -> Result<u8> {
        self.take(at, Role::Data)
    }

    fn skip(&mut self, at: &mut usize, count: usize) -> Result<()> {
        (0..count).try_for_each(|_| self.byte(at).map(drop))
    }

    fn take(&mut self, at: &mut usize, role: Role) -> Result<u8> {
        let byte = self.peek(*at)?;
        if self.roles.len() <= *at {
            self.roles.resize(*at + 1, None);
        }
        if *self.roles[*at].get_or_insert(role) != role {
            return Err(self.error(
                *at,
                tr!(
                    "two parts of the song overlap",
                    "deux parties du morceau se chevauchent"
                ),
            ));
        }
        *at += 1;
        Ok(byte)
    }

    fn word(&self, at: usize) -> Result<u16> {
        Ok(u16::from_le_bytes([self.peek(at)?, self.peek(at + 1)?]))
    }

    fn peek(&self, at: usize) -> Result<u8> {
        let in_memory = usize::from(self.base) + at <= usize::from(u16::MAX);
        (self.bytes.get(at).copied())
            .filter(|_| in_memory)
            .ok_or_else(|| self.error(at, tr!("the song is cut short", "le morceau est tronqué")))
    }

    fn error(&self, at: usize, cause: impl Into<Message>) -> FormatError {
        FormatError::at(self.start + at, cause)
    }
}

/// Decodes a count of lines or positions, which is stored minus one in the upper seven bits of a
/// byte.
fn run_length(byte: u8) -> usize {
    usize::from(byte >> 1) + 1
}
