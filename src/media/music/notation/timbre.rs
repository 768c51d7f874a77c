//! The notation's instruments: a few series of numbers, which become rows.

use super::Result;
use super::words::{Letters, Statement, fault};
use crate::diagnostic::{Span, tr};
use crate::media::music::score::Instrument;
use crate::media::music::sk10::*;
use std::ops::RangeInclusive;

const MAX_ROWS: usize = 256;
const PROPERTIES: [&str; 6] = ["volume", "pitch", "detune", "noise", "tone", "step"];

#[derive(Clone)]
pub struct Timbre {
    volume: Series,
    pitch: Series,
    detune: Series,
    noise: Series,
    tone: Series,
    /// Ticks per row.
    step: u8,
}

impl Timbre {
    pub fn read(statement: &Statement) -> Result<Self> {
        let mut timbre = Self {
            volume: Series::steady(15),
            pitch: Series::steady(0),
            detune: Series::steady(0),
            noise: Series::steady(0),
            tone: Series::steady(1),
            step: 1,
        };
        let is_value = |word: &Span| !word.text().starts_with(char::is_alphabetic);
        let mut given = Vec::new();
        for words in statement.words.chunk_by(|_, next| is_value(next)) {
            let (property, values) = (&words[0], &words[1..]);
            let name = property.text().to_lowercase();
            let series = |what: String, range| Series::read(property, values, &what, range);
            match &*name {
                _ if given.contains(&name) => {
                    return Err(fault(
                        property,
                        tr!("this is given twice", "ceci figure deux fois"),
                    ));
                }
                "volume" => timbre.volume = series(tr!("a volume", "un volume"), 0..=15)?,
                "pitch" => {
                    timbre.pitch = series(
                        tr!("a change of pitch", "un changement de hauteur"),
                        -95..=95,
                    )?
                }
                "detune" => timbre.detune = series(tr!("a detune", "un désaccord"), -4095..=4095)?,
                "noise" => timbre.noise = series(tr!("a noise", "un bruit"), 0..=31)?,
                "tone" => {
                    timbre.tone = series(tr!("a tone's switch", "la valeur de `tone`"), 0..=1)?
                }
                "step" => timbre.step = super::only_number(property, values, 1..=255)? as u8,
                _ => {
                    let error = fault(
                        property,
                        tr!(
                            "an instrument has no such property",
                            "un instrument n'a pas cette propriété"
                        ),
                    );
                    let error = error.hint(tr!(
                        "it may have: {}",
                        "il peut avoir : {}",
                        PROPERTIES.join(", ")
                    ));
                    return Err(error.suggest(&name, PROPERTIES));
                }
            }
            given.push(name);
        }
        timbre.instrument(&[], &statement.head)?;
        Ok(timbre)
    }

    /// With a `chord`, it runs in turn through the note and those that many semitones from it.
    pub fn instrument(&self, chord: &[i32], span: &Span) -> Result<Instrument> {
        let chord = Series {
            opening: Vec::new(),
            cycle: [&[0], chord].concat(),
        };
        let Self {
            volume,
            pitch,
            detune,
            noise,
            tone,
            step,
        } = self;
        let row = |at| {
            let pitch = pitch.at(at) + chord.at(at);
            let tone = (tone.at(at) != 0).then_some((pitch, detune.at(at)));
            row(volume.at(at) as u8, noise.at(at) as u8, tone)
        };
        let all = [volume, pitch, detune, noise, tone, &chord];
        let opening = all.iter().map(|series| series.opening.len()).max();
        let opening = opening.unwrap_or_default();
        let (rows, loop_row) = if volume.cycle == [0] {
            (volume.opening.len().max(1), None)
        } else {
            let in_step = |rows: &usize| all.iter().all(|s| rows.is_multiple_of(s.cycle.len()));
            let cycle = (1..=MAX_ROWS).find(in_step).unwrap_or(MAX_ROWS + 1);
            (opening + cycle, Some(opening))
        };
        if rows > MAX_ROWS {
            let cause = tr!(
                "this takes more than {MAX_ROWS} steps to end or to repeat",
                "il faut à ceci plus de {MAX_ROWS} pas pour finir ou se répéter"
            );
            return Err(fault(span, cause).hint(tr!(
                "use fewer values, and a longer `step`",
                "mettez moins de valeurs, et un `step` plus long"
            )));
        }
        Ok(Instrument {
            slowness: step - 1,
            restarts_envelope: false,
            rows: (0..rows).map(row).collect(),
            loop_row,
        })
    }
}

/// `tone` is its change of pitch and its detune.
fn row(volume: u8, noise: u8, tone: Option<(i32, i32)>) -> Vec<u8> {
    if volume == 0 || (noise == 0 && tone.is_none()) {
        return vec![0];
    }
    let mut bytes = vec![volume];
    if noise != 0 {
        bytes[0] |= 1 << ROW_SECOND_BYTE_BIT;
        bytes.push(noise | u8::from(tone.is_some()) << NOISE_TONE_BIT);
    }
    let (pitch, detune) = tone.unwrap_or_default();
    if pitch != 0 {
        bytes[0] |= 1 << ROW_ARPEGGIO_BIT;
        bytes.push(pitch as u8);
    }
    if detune != 0 {
        bytes[0] |= 1 << ROW_DETUNE_BIT;
        bytes.extend((detune as i16).to_le_bytes());
    }
    bytes
}

/// Values for each step of a note: the opening once, then the cycle for as long as it lasts.
#[derive(Clone)]
struct Series {
    opening: Vec<i32>,
    /// Never empty.
    cycle: Vec<i32>,
}

impl Series {
    fn steady(value: i32) -> Self {
        Self {
            opening: Vec::new(),
            cycle: vec![value],
        }
    }

    fn read(name: &Span, words: &[Span], what: &str, range: RangeInclusive<i32>) -> Result<Self> {
        let values = |words| values(words, what, &range);
        let (opening, cycle) = match words.iter().position(|word| word.text() == "(") {
            None => {
                let mut opening = values(words)?;
                let last = opening.pop();
                (opening, Vec::from_iter(last))
            }
            Some(open) => match &words[open + 1..] {
                [cycle @ .., close] if close.text() == ")" => {
                    (values(&words[..open])?, values(cycle)?)
                }
                _ => {
                    return Err(fault(
                        &words[open],
                        tr!(
                            "the list must end with this one's `)`",
                            "la liste doit finir par la `)` qui ferme celle-ci"
                        ),
                    ));
                }
            },
        };
        if cycle.is_empty() {
            return Err(fault(
                name,
                tr!(
                    "this needs at least one value",
                    "il faut ici au moins une valeur"
                ),
            ));
        }
        Ok(Self { opening, cycle })
    }

    fn at(&self, step: usize) -> i32 {
        match step.checked_sub(self.opening.len()) {
            Some(beyond) => self.cycle[beyond % self.cycle.len()],
            None => self.opening[step],
        }
    }
}

/// Reads words such as `12`, `12*3`, `12..8` and `12..8*3`.
fn values(words: &[Span], what: &str, range: &RangeInclusive<i32>) -> Result<Vec<i32>> {
    let mut values = Vec::new();
    for word in words {
        let mut letters = Letters::of(word);
        let first = letters.number(what, range.clone())?;
        let last = match letters.skip("..") {
            true => letters.number(what, range.clone())?,
            false => first,
        };
        let times = letters.times()?;
        let ramp = (0..=(last - first).abs()).map(|by| first + by * (last - first).signum());
        values.extend(ramp.flat_map(|value| std::iter::repeat_n(value, times)));
        if values.len() > MAX_ROWS {
            let error = fault(
                word,
                tr!(
                    "a list has at most {MAX_ROWS} values",
                    "une liste a au plus {MAX_ROWS} valeurs"
                ),
            );
            return Err(error.hint(tr!(
                "use fewer values, and a longer `step`",
                "mettez moins de valeurs, et un `step` plus long"
            )));
        }
    }
    Ok(values)
}
