//! Reads the words of a voice or a phrase as symbols, expanding repeats and references to named
//! phrases.

use super::Result;
use super::words::{Cursor, KEYWORDS, error_at};
use crate::diagnostic::{Span, tr};
use std::collections::BTreeMap;

/// The length of a whole note. All times and lengths in the notation are in this unit, a 384th of a
/// whole note.
pub const WHOLE_NOTE: u32 = 384;
/// The numbers that may follow `/`, each a divisor of the whole note.
const LENGTHS: [i32; 12] = [1, 2, 3, 4, 6, 8, 12, 16, 24, 32, 48, 64];
/// The limit is far more than fits in a CPC's memory, yet low enough to stop nested repeats at
/// once.
const MAX_SYMBOLS: usize = 100_000;
const MAX_CHORD: usize = 7;

/// One element of the notation, such as a note or a bar line, with its place in the source.
#[derive(Clone)]
pub struct Symbol {
    pub kind: SymbolKind,
    pub span: Span,
}

#[derive(Clone)]
pub enum SymbolKind {
    /// A sound and its length.
    Timed(Sound, u32),
    Instrument(String),
    Volume(u8),
    BarLine,
}

/// A symbol that takes time. Pitches are in semitones above C0, and a chord's intervals in
/// semitones above its note.
#[derive(Clone)]
pub enum Sound {
    Note { pitch: i32, chord: Vec<i32> },
    Slide { pitch: i32 },
    Drum(String),
    Tie,
    Rest,
}

/// The octave and the length last written, which apply to a note that does not give its own.
#[derive(Clone, Copy)]
pub struct NoteDefaults {
    octave: i32,
    length: u32,
}

impl Default for NoteDefaults {
    fn default() -> Self {
        Self {
            octave: 4,
            length: WHOLE_NOTE / 4,
        }
    }
}

#[derive(Default)]
pub struct Phrases {
    pub named: BTreeMap<String, Vec<Symbol>>,
    /// The number of symbols expanded so far in the whole file.
    symbol_count: usize,
}

impl Phrases {
    pub fn read(&mut self, words: &[Span], defaults: &mut NoteDefaults) -> Result<Vec<Symbol>> {
        let mut symbols = Vec::new();
        let mut open = Vec::new();
        for word in words {
            let mut cursor = Cursor::of(word);
            let mut group = if cursor.skip("(") {
                open.push((symbols.len(), word));
                continue;
            } else if cursor.skip(")") {
                let (start, _) = open.pop().ok_or_else(|| {
                    error_at(
                        word,
                        tr!("no `(` opens this", "aucune `(` ne lui correspond"),
                    )
                })?;
                symbols.split_off(start)
            } else if cursor.skip("$") {
                self.phrase(&cursor.name()?, word)?
            } else {
                let kind = defaults.kind(&mut cursor)?;
                let span = word.clone();
                vec![Symbol { kind, span }]
            };
            if word.text().starts_with([')', '$']) && cursor.at_sign() {
                transpose(
                    &mut group,
                    cursor.number(&tr!("a transposition", "une transposition"), -95..=95)?,
                );
            }
            let repeat_count = cursor.repeat_count()?;
            self.symbol_count += group.len() * repeat_count;
            if self.symbol_count > MAX_SYMBOLS {
                return Err(error_at(
                    word,
                    tr!(
                        "the song has too many notes, with its repeats",
                        "le morceau a trop de notes, reprises comprises"
                    ),
                ));
            }
            (0..repeat_count).for_each(|_| symbols.extend_from_slice(&group));
        }
        match open.pop() {
            Some((_, word)) => Err(error_at(
                word,
                tr!("no `)` closes this", "aucune `)` ne la ferme"),
            )),
            None => Ok(symbols),
        }
    }

    fn phrase(&self, name: &str, word: &Span) -> Result<Vec<Symbol>> {
        self.named.get(name).cloned().ok_or_else(|| {
            let error = error_at(
                word,
                tr!(
                    "no phrase of this name is defined above",
                    "aucune phrase de ce nom n'est définie plus haut"
                ),
            );
            error.suggest(name, self.named.keys().map(String::as_str))
        })
    }
}

fn transpose(symbols: &mut [Symbol], by: i32) {
    for sign in symbols {
        if let SymbolKind::Timed(Sound::Note { pitch, .. } | Sound::Slide { pitch }, _) =
            &mut sign.kind
        {
            *pitch += by;
        }
    }
}

impl NoteDefaults {
    fn kind(&mut self, cursor: &mut Cursor) -> Result<SymbolKind> {
        let sound = if cursor.skip("|") {
            return Ok(SymbolKind::BarLine);
        } else if cursor.skip("@") {
            return cursor.name().map(SymbolKind::Instrument);
        } else if cursor.skip("v") {
            return Ok(SymbolKind::Volume(
                cursor.number(&tr!("a volume", "un volume"), 0..=15)? as u8,
            ));
        } else if cursor.skip("r") {
            Sound::Rest
        } else if cursor.skip("_") {
            Sound::Tie
        } else if cursor.skip("!") {
            Sound::Drum(cursor.name()?)
        } else if cursor.skip(">") {
            let pitch = self.pitch(cursor)?;
            Sound::Slide { pitch }
        } else {
            let pitch = self.pitch(cursor)?;
            let mut chord = Vec::new();
            while chord.len() < MAX_CHORD && cursor.skip("+") {
                chord.push(
                    cursor.number(&tr!("a chord's interval", "un intervalle d'accord"), 0..=36)?,
                );
            }
            Sound::Note { pitch, chord }
        };
        Ok(SymbolKind::Timed(sound, self.length(cursor)?))
    }

    fn pitch(&mut self, cursor: &mut Cursor) -> Result<i32> {
        let mut scale = ["c", "d", "e", "f", "g", "a", "b"]
            .into_iter()
            .zip([0, 2, 4, 5, 7, 9, 11]);
        let Some((_, mut semitone)) = scale.find(|(name, _)| cursor.skip(name)) else {
            let hint = tr!(
                "notes look like `c`, `f#5`, `bb3/8` or `a/4.`; `r` is a rest",
                "une note s'écrit comme `c`, `f#5`, `bb3/8` ou `a/4.` ; `r` est un silence"
            );
            let error = cursor
                .error(tr!("this is not a note", "ceci n'est pas une note"))
                .hint(hint);
            return Err(error.suggest(cursor.rest(), KEYWORDS));
        };
        if cursor.skip("#") {
            semitone += 1;
        } else if cursor.skip("b") {
            semitone -= 1;
        }
        if cursor.at_number() && !cursor.at_sign() {
            self.octave = cursor.number(&tr!("an octave", "une octave"), 0..=7)?;
        }
        Ok(12 * self.octave + semitone)
    }

    fn length(&mut self, cursor: &mut Cursor) -> Result<u32> {
        if cursor.skip("/") {
            let divisor = cursor.number(&tr!("a length", "une durée"), 1..=64).ok();
            let Some(divisor) = divisor.filter(|divisor| LENGTHS.contains(divisor)) else {
                let hint = tr!(
                    "use 1, 2, 4, 8, 16, 32 or 64, or for triplets 3, 6, 12, 24 or 48",
                    "écrivez 1, 2, 4, 8, 16, 32 ou 64, ou pour les triolets 3, 6, 12, 24 ou 48"
                );
                return Err(cursor
                    .error(tr!(
                        "no note has this length",
                        "aucune note n'a cette durée"
                    ))
                    .hint(hint));
            };
            self.length = WHOLE_NOTE / divisor as u32;
            if cursor.skip(".") {
                self.length += self.length / 2;
            }
        }
        Ok(self.length)
    }
}
