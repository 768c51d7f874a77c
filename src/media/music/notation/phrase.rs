//! Reads a run of notes, writing out its repeats and the phrases that it names.

use super::Result;
use super::words::{KEYWORDS, Letters, fault};
use crate::diagnostic::{Span, tr};
use std::collections::BTreeMap;

/// The unit of time divides a whole note into this many.
pub const WHOLE_NOTE: u32 = 384;
const LENGTHS: [i32; 12] = [1, 2, 3, 4, 6, 8, 12, 16, 24, 32, 48, 64];
/// Far more than memory can play, and few enough that nested repeats stop at once.
const MAX_SIGNS: usize = 100_000;
const MAX_CHORD: usize = 7;

#[derive(Clone)]
pub struct Sign {
    pub meaning: Meaning,
    pub span: Span,
}

#[derive(Clone)]
pub enum Meaning {
    Timed(Sound, u32),
    Instrument(String),
    Volume(u8),
    BarLine,
}

/// Pitches count semitones from C0.
#[derive(Clone)]
pub enum Sound {
    Note { pitch: i32, chord: Vec<i32> },
    Slide { pitch: i32 },
    Drum(String),
    Tie,
    Rest,
}

/// What a note that does not give its octave or its length takes from the one written before it.
#[derive(Clone, Copy)]
pub struct Habits {
    octave: i32,
    length: u32,
}

impl Default for Habits {
    fn default() -> Self {
        Self {
            octave: 4,
            length: WHOLE_NOTE / 4,
        }
    }
}

#[derive(Default)]
pub struct Phrases {
    pub named: BTreeMap<String, Vec<Sign>>,
    /// In the whole file.
    signs_written: usize,
}

impl Phrases {
    pub fn read(&mut self, words: &[Span], habits: &mut Habits) -> Result<Vec<Sign>> {
        let mut signs = Vec::new();
        let mut open = Vec::new();
        for word in words {
            let mut letters = Letters::of(word);
            let mut group = if letters.skip("(") {
                open.push((signs.len(), word));
                continue;
            } else if letters.skip(")") {
                let (start, _) = open.pop().ok_or_else(|| {
                    fault(
                        word,
                        tr!("no `(` opens this", "aucune `(` ne lui correspond"),
                    )
                })?;
                signs.split_off(start)
            } else if letters.skip("$") {
                self.phrase(&letters.name()?, word)?
            } else {
                let meaning = habits.meaning(&mut letters)?;
                let span = word.clone();
                vec![Sign { meaning, span }]
            };
            if word.text().starts_with([')', '$']) && letters.at_sign() {
                transpose(
                    &mut group,
                    letters.number(&tr!("a transposition", "une transposition"), -95..=95)?,
                );
            }
            let times = letters.times()?;
            self.signs_written += group.len() * times;
            if self.signs_written > MAX_SIGNS {
                return Err(fault(
                    word,
                    tr!(
                        "the song has too many notes, with its repeats",
                        "le morceau a trop de notes, reprises comprises"
                    ),
                ));
            }
            (0..times).for_each(|_| signs.extend_from_slice(&group));
        }
        match open.pop() {
            Some((_, word)) => Err(fault(
                word,
                tr!("no `)` closes this", "aucune `)` ne la ferme"),
            )),
            None => Ok(signs),
        }
    }

    fn phrase(&self, name: &str, word: &Span) -> Result<Vec<Sign>> {
        self.named.get(name).cloned().ok_or_else(|| {
            let error = fault(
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

fn transpose(signs: &mut [Sign], by: i32) {
    for sign in signs {
        if let Meaning::Timed(Sound::Note { pitch, .. } | Sound::Slide { pitch }, _) =
            &mut sign.meaning
        {
            *pitch += by;
        }
    }
}

impl Habits {
    fn meaning(&mut self, letters: &mut Letters) -> Result<Meaning> {
        let sound = if letters.skip("|") {
            return Ok(Meaning::BarLine);
        } else if letters.skip("@") {
            return letters.name().map(Meaning::Instrument);
        } else if letters.skip("v") {
            return Ok(Meaning::Volume(
                letters.number(&tr!("a volume", "un volume"), 0..=15)? as u8,
            ));
        } else if letters.skip("r") {
            Sound::Rest
        } else if letters.skip("_") {
            Sound::Tie
        } else if letters.skip("!") {
            Sound::Drum(letters.name()?)
        } else if letters.skip(">") {
            let pitch = self.pitch(letters)?;
            Sound::Slide { pitch }
        } else {
            let pitch = self.pitch(letters)?;
            let mut chord = Vec::new();
            while chord.len() < MAX_CHORD && letters.skip("+") {
                chord.push(
                    letters.number(&tr!("a chord's interval", "un intervalle d'accord"), 0..=36)?,
                );
            }
            Sound::Note { pitch, chord }
        };
        Ok(Meaning::Timed(sound, self.length(letters)?))
    }

    fn pitch(&mut self, letters: &mut Letters) -> Result<i32> {
        let mut scale = ["c", "d", "e", "f", "g", "a", "b"]
            .into_iter()
            .zip([0, 2, 4, 5, 7, 9, 11]);
        let Some((_, mut semitone)) = scale.find(|(name, _)| letters.skip(name)) else {
            let hint = tr!(
                "notes look like `c`, `f#5`, `bb3/8` or `a/4.`; `r` is a rest",
                "une note s'écrit comme `c`, `f#5`, `bb3/8` ou `a/4.` ; `r` est un silence"
            );
            let error = letters
                .fault(tr!("this is not a note", "ceci n'est pas une note"))
                .hint(hint);
            return Err(error.suggest(letters.rest(), KEYWORDS));
        };
        if letters.skip("#") {
            semitone += 1;
        } else if letters.skip("b") {
            semitone -= 1;
        }
        if letters.at_number() && !letters.at_sign() {
            self.octave = letters.number(&tr!("an octave", "une octave"), 0..=7)?;
        }
        Ok(12 * self.octave + semitone)
    }

    fn length(&mut self, letters: &mut Letters) -> Result<u32> {
        if letters.skip("/") {
            let divisor = letters.number(&tr!("a length", "une durée"), 1..=64).ok();
            let Some(divisor) = divisor.filter(|divisor| LENGTHS.contains(divisor)) else {
                let hint = tr!(
                    "use 1, 2, 4, 8, 16, 32 or 64, or for triplets 3, 6, 12, 24 or 48",
                    "écrivez 1, 2, 4, 8, 16, 32 ou 64, ou pour les triolets 3, 6, 12, 24 ou 48"
                );
                return Err(letters
                    .fault(tr!(
                        "no note has this length",
                        "aucune note n'a cette durée"
                    ))
                    .hint(hint));
            };
            self.length = WHOLE_NOTE / divisor as u32;
            if letters.skip(".") {
                self.length += self.length / 2;
            }
        }
        Ok(self.length)
    }
}
