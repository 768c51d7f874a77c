//! Reads an instrument's definition, which is a list of values for each property, and compiles it
//! to `SK10` rows.

use super::Result;
use super::words::{Cursor, Statement, error_at};
use crate::diagnostic::{Message, Span, tr};
use crate::media::music::score::Instrument;
use crate::media::music::sk10::*;
use std::ops::RangeInclusive;

const MAX_ROWS: usize = 256;
const PROPERTIES: [&str; 6] = ["volume", "pitch", "detune", "noise", "tone", "step"];

/// An instrument as the notation defines it.
#[derive(Clone)]
pub struct InstrumentDefinition {
    volume: Series,
    pitch: Series,
    detune: Series,
    noise: Series,
    tone: Series,
    /// Ticks per row.
    step: u8,
}

impl InstrumentDefinition {
    pub fn read(statement: &Statement) -> Result<Self> {
        let mut definition = Self {
            volume: Series::constant(15),
            pitch: Series::constant(0),
            detune: Series::constant(0),
            noise: Series::constant(0),
            tone: Series::constant(1),
            step: 1,
        };
        let is_value = |word: &Span| !word.text().starts_with(char::is_alphabetic);
        let mut given = Vec::new();
        for words in statement.words.chunk_by(|_, next| is_value(next)) {
            let (property, values) = (&words[0], &words[1..]);
            let name = property.text().to_lowercase();
            let series = |what: Message, range| Series::read(property, values, &what, range);
            match &*name {
                _ if given.contains(&name) => {
                    return Err(error_at(
                        property,
                        tr!("this is given twice", "ceci figure deux fois"),
                    ));
                }
                "volume" => definition.volume = series(tr!("a volume", "un volume"), 0..=15)?,
                "pitch" => {
                    definition.pitch = series(
                        tr!("a change of pitch", "un changement de hauteur"),
                        -95..=95,
                    )?
                }
                "detune" => {
                    definition.detune = series(tr!("a detune", "un désaccord"), -4095..=4095)?
                }
                "noise" => definition.noise = series(tr!("a noise", "un bruit"), 0..=31)?,
                "tone" => {
                    definition.tone = series(tr!("a tone's switch", "la valeur de `tone`"), 0..=1)?
                }
                "step" => definition.step = super::only_number(property, values, 1..=255)? as u8,
                _ => {
                    let error = error_at(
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
        definition.instrument(&[], &statement.head)?;
        Ok(definition)
    }

    /// Compiles the instrument. A `chord` becomes an arpeggio, which cycles through the note and
    /// the notes that many semitones above it.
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
            // The loop's length is the least common multiple of the lengths of all the cycles.
            let in_step = |rows: &usize| all.iter().all(|s| rows.is_multiple_of(s.cycle.len()));
            let cycle = (1..=MAX_ROWS).find(in_step).unwrap_or(MAX_ROWS + 1);
            (opening + cycle, Some(opening))
        };
        if rows > MAX_ROWS {
            let cause = tr!(
                "this takes more than {MAX_ROWS} steps to end or to repeat",
                "il faut à ceci plus de {MAX_ROWS} pas pour finir ou se répéter"
            );
            return Err(error_at(span, cause).hint(tr!(
                "use fewer values, and a longer `step`",
                "mettez moins de valeurs, et un `step` plus long"
            )));
        }
        Ok(Instrument {
            extra_ticks_per_row: step - 1,
            restarts_envelope: false,
            rows: (0..rows).map(row).collect(),
            loop_row,
        })
    }
}

/// Encodes one row. `tone` is the change of pitch and the detune, or `None` if the tone is off.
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

/// A property's value at each step of a note: `opening` is played once, then `cycle` repeats until
/// the note ends.
#[derive(Clone)]
struct Series {
    opening: Vec<i32>,
    /// The values that repeat, of which there is at least one.
    cycle: Vec<i32>,
}

impl Series {
    fn constant(value: i32) -> Self {
        Self {
            opening: Vec::new(),
            cycle: vec![value],
        }
    }

    fn read(
        name: &Span,
        words: &[Span],
        what: &Message,
        range: RangeInclusive<i32>,
    ) -> Result<Self> {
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
                    return Err(error_at(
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
            return Err(error_at(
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
fn values(words: &[Span], what: &Message, range: &RangeInclusive<i32>) -> Result<Vec<i32>> {
    let mut values = Vec::new();
    for word in words {
        let mut cursor = Cursor::of(word);
        let first = cursor.number(what, range.clone())?;
        let last = match cursor.skip("..") {
            true => cursor.number(what, range.clone())?,
            false => first,
        };
        let repeat_count = cursor.repeat_count()?;
        let ramp = (0..=(last - first).abs()).map(|by| first + by * (last - first).signum());
        values.extend(ramp.flat_map(|value| std::iter::repeat_n(value, repeat_count)));
        if values.len() > MAX_ROWS {
            let error = error_at(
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
