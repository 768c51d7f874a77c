//! Reads an `SK10` song by going wherever the player can go, which finds its end and its pointers.
//!
//! The player checks nothing. What passes here keeps it inside the song at any address: every
//! read is in bounds, and no byte that relocation changes is also read as something else.

use super::Song;
use super::sk10::*;
use crate::diagnostic::tr;
use crate::media::FormatError;

type Result<T> = std::result::Result<T, FormatError>;

/// The song that starts at `start` in `file`.
pub fn song(file: &[u8], start: usize) -> Result<Song> {
    let bytes = &file[start..];
    let mut walk = Walk {
        bytes,
        start,
        base: 0,
        roles: Vec::new(),
        instruments: 0,
    };
    walk.base = walk.word(HEADER_BASE)?;
    walk.whole_song()?;
    let roles = walk.roles.iter().enumerate();
    let mut song = Song {
        bytes: bytes[..walk.roles.len()].to_vec(),
        pointers: (roles.filter(|(_, role)| **role == Some(Role::PointerLow)))
            .map(|(at, _)| at)
            .collect(),
    };
    song.bytes = song.relocated(walk.base.wrapping_neg());
    Ok(song)
}

#[derive(Clone, Copy, PartialEq)]
enum Role {
    Data,
    PointerLow,
    PointerHigh,
}

/// Where each list is to be read next.
struct Lists {
    transpositions: usize,
    heights: usize,
    tracks: usize,
    specials: usize,
}

struct Walk<'a> {
    bytes: &'a [u8],
    /// Of `bytes` in the file.
    start: usize,
    base: u16,
    /// How each byte was read, up to the furthest.
    roles: Vec<Option<Role>>,
    instruments: usize,
}

impl Walk<'_> {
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
        let again = Lists {
            transpositions: self.pointer(at)?,
            heights: self.pointer(at)?,
            tracks: self.pointer(at)?,
            specials: self.pointer(at)?,
        };
        self.skip(&mut { HEADER_SPEED }, 1)?;

        self.instruments(instruments)?;
        let tracks_end = first.specials;
        for (lists, field) in [(first, HEADER_LISTS), (again, HEADER_LOOPS)] {
            let size = tracks_end.saturating_sub(lists.tracks);
            if size == 0 || !size.is_multiple_of(2 * CHANNELS) {
                return Err(self.fault(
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
        self.instruments = self.pointer(&mut { table })?.saturating_sub(table) / 2;
        if !(1..=256).contains(&self.instruments) {
            return Err(self.fault(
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
            let (again, end) = (self.pointer(at)?, self.pointer(at)?);
            let [_speed, kind, _restart] = [self.byte(at)?, self.byte(at)?, self.byte(at)?];
            self.rows(*at, end)?;
            match kind {
                INSTRUMENT_LOOPS => self.rows(again, end)?,
                INSTRUMENT_ENDS => {}
                _ => {
                    return Err(self.fault(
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

    /// A loop may start inside a row, so the rows met from there need not stop exactly at `end`.
    fn rows(&mut self, mut at: usize, end: usize) -> Result<()> {
        if at >= end {
            return Err(self.fault(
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
                lines += if has(item, 0) { run(item) } else { 1 };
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
            if has(entry, 0) {
                covered += run(entry);
            } else {
                self.skip(&mut at, (entry >> 6).count_ones() as usize)?;
                covered += 1;
            }
        }
        Ok(())
    }

    /// At least `count` of them.
    fn heights(&mut self, mut at: usize, count: usize) -> Result<Vec<usize>> {
        let mut heights = Vec::new();
        while heights.len() < count {
            let entry = self.byte(&mut at)?;
            let more = if has(entry, 0) {
                self.byte(&mut at)?
            } else {
                0
            };
            heights.extend(std::iter::repeat_n(run(entry), usize::from(more) + 1));
        }
        Ok(heights)
    }

    /// At least `count` of them: GenSong sometimes counts far more positions than there are.
    fn specials(&mut self, mut at: usize, count: usize) -> Result<Vec<usize>> {
        let mut tracks = Vec::new();
        while tracks.len() < count {
            let entry = self.byte(&mut at)?;
            if has(entry, 0) {
                for _ in 0..run(entry).min(count - tracks.len()) {
                    tracks.push(self.pointer(&mut at)?);
                }
            } else {
                tracks.extend(std::iter::repeat_n(self.pointer(&mut at)?, run(entry)));
            }
        }
        Ok(tracks)
    }

    /// Returns the lines that the item takes.
    fn track_item(&mut self, at: &mut usize) -> Result<usize> {
        let item = self.byte(at)?;
        match item >> 1 {
            // The player takes a note too high for its table as the highest.
            _ if has(item, 0) => {}
            0..NOTES => {
                let flags = self.byte(at)?;
                if has(flags, NOTE_INSTRUMENT_BIT) {
                    let number = usize::from(self.byte(at)?);
                    if number >= self.instruments {
                        let cause = tr!(
                            "the song has no instrument {number}",
                            "le morceau n'a pas d'instrument {number}"
                        );
                        return Err(self.fault(*at - 1, cause));
                    }
                }
                self.skip(at, has(flags, NOTE_SLIDE_BIT).into())?;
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

    /// Returns the offset that it leads to.
    fn pointer(&mut self, at: &mut usize) -> Result<usize> {
        let field = *at;
        let offset = self.word(field)?.checked_sub(self.base);
        self.take(at, Role::PointerLow)?;
        self.take(at, Role::PointerHigh)?;
        (offset.map(usize::from))
            .filter(|&offset| offset <= self.bytes.len())
            .ok_or_else(|| {
                self.fault(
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
            return Err(self.fault(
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
            .ok_or_else(|| self.fault(at, tr!("the song is cut short", "le morceau est tronqué")))
    }

    fn fault(&self, at: usize, cause: impl Into<String>) -> FormatError {
        FormatError::at(self.start + at, cause)
    }
}

/// The count of lines or positions in the upper seven bits of a byte.
fn run(byte: u8) -> usize {
    usize::from(byte >> 1) + 1
}
