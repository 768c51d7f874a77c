//! Turns each voice's symbols into timed events, and checks the bar lines and that the voices last
//! equally long.

use super::Result;
use super::definition::InstrumentDefinition;
use super::phrase::{Sound, Symbol, SymbolKind, WHOLE_NOTE};
use super::words::error_at;
use crate::diagnostic::{Message, Span, tr};
use crate::media::music::score::{Instrument, instrument_number_of};
use crate::media::music::sk10::{CHANNELS, NOTES};
use std::collections::BTreeMap;

pub const TICKS_PER_SECOND: u32 = 50;
const DEFAULT_INSTRUMENT: &str = "plain";
/// The note at which drums are played: C3.
const DRUM_PITCH: u8 = 36;

/// The tempo and the meter.
#[derive(Clone, Copy)]
pub struct Timing {
    /// Quarter notes a minute.
    pub tempo: u32,
    /// The length of a bar.
    pub bar: u32,
}

impl Default for Timing {
    fn default() -> Self {
        Self {
            tempo: 120,
            bar: WHOLE_NOTE,
        }
    }
}

impl Timing {
    /// Converts a time to the nearest tick. Every bar has the same whole number of ticks, so that
    /// equal bars are encoded alike and stored once.
    pub fn tick(self, time: u32) -> u32 {
        let bar = u64::from(self.bar);
        ((u64::from(time) * u64::from(self.bar_ticks()) + bar / 2) / bar) as u32
    }

    pub fn bar_ticks(self) -> u32 {
        let time_a_minute = self.tempo * WHOLE_NOTE / 4;
        (self.bar * 60 * TICKS_PER_SECOND + time_a_minute / 2) / time_a_minute
    }
}

/// A passage in which the voices play together.
pub struct System {
    pub timing: Timing,
    pub length: u32,
    /// Each voice's events, which fill the whole length. A voice that is left out has none.
    pub voices: [Vec<Event>; CHANNELS],
}

impl System {
    pub fn silence() -> Self {
        Self {
            timing: Timing::default(),
            length: WHOLE_NOTE,
            voices: Default::default(),
        }
    }
}

pub struct Event {
    pub start: u32,
    pub end: u32,
    pub action: Action,
    pub attenuation: u8,
    pub span: Span,
}

#[derive(Clone, Copy)]
pub enum Action {
    Note { pitch: u8, instrument: u8 },
    Slide { pitch: u8 },
    Tie,
    Rest,
}

/// The song's instruments, and the instrument and volume that each voice currently uses.
#[derive(Default)]
pub struct Performer {
    /// The instruments as they are defined, by name.
    pub definitions: BTreeMap<String, InstrumentDefinition>,
    /// The compiled instruments that notes have used. Each kind of chord makes a separate one.
    pub instruments: Vec<Instrument>,
    current_instruments: [Option<String>; CHANNELS],
    attenuations: [u8; CHANNELS],
}

impl Performer {
    /// Builds a system from the symbols of its voices.
    pub fn play(
        &mut self,
        staves: &[Option<(Span, Vec<Symbol>)>; CHANNELS],
        timing: Timing,
    ) -> Result<System> {
        let mut voices: [Vec<Event>; CHANNELS] = Default::default();
        let mut first: Option<(&Span, u32)> = None;
        for (voice, stave) in staves.iter().enumerate() {
            let Some((head, symbols)) = stave else {
                continue;
            };
            voices[voice] = self.events(voice, symbols, timing)?;
            let length = voices[voice].last().map_or(0, |event| event.end);
            let (other, expected) = *first.get_or_insert((head, length));
            if length != expected {
                let lasts = |length| {
                    tr!(
                        "this voice lasts {}",
                        "cette voix dure {}",
                        format_bars(length, timing)
                    )
                };
                return Err(error_at(head, lasts(length))
                    .related(other, lasts(expected))
                    .hint(tr!(
                        "voices with no blank line between them play together, for as long",
                        "les voix qu'aucune ligne vide ne sépare jouent ensemble, et durent autant"
                    )));
            }
        }
        Ok(System {
            timing,
            length: first.map_or(0, |(_, length)| length),
            voices,
        })
    }

    fn events(&mut self, voice: usize, symbols: &[Symbol], timing: Timing) -> Result<Vec<Event>> {
        let mut events = Vec::new();
        let (mut time, mut bar_line) = (0_u32, 0);
        for Symbol { kind, span } in symbols {
            match kind {
                SymbolKind::Instrument(name) => {
                    self.definition(name, span)?;
                    self.current_instruments[voice] = Some(name.clone());
                }
                SymbolKind::Volume(volume) => self.attenuations[voice] = 15 - volume,
                SymbolKind::BarLine if time.is_multiple_of(timing.bar) => bar_line = time,
                SymbolKind::BarLine => {
                    let (found, bar) = (
                        format_fraction(time - bar_line),
                        format_fraction(timing.bar),
                    );
                    let cause = tr!(
                        "the notes before this bar line last {found}",
                        "les notes qui précèdent cette barre de mesure durent {found}"
                    );
                    return Err(error_at(span, cause).hint(tr!(
                        "by `meter`, a bar lasts {bar}",
                        "d'après `meter`, une mesure dure {bar}"
                    )));
                }
                SymbolKind::Timed(_, length) if length * timing.bar_ticks() < timing.bar => {
                    let cause = tr!(
                        "at this tempo, this is shorter than a fiftieth of a second",
                        "à ce tempo, ceci dure moins d'un cinquantième de seconde"
                    );
                    return Err(error_at(span, cause));
                }
                SymbolKind::Timed(sound, length) => {
                    events.push(Event {
                        start: time,
                        end: time + length,
                        action: self.action(voice, sound, span)?,
                        attenuation: self.attenuations[voice],
                        span: span.clone(),
                    });
                    time += length;
                }
            }
        }
        Ok(events)
    }

    fn action(&mut self, voice: usize, sound: &Sound, span: &Span) -> Result<Action> {
        let playable = |pitch: i32| {
            (u8::try_from(pitch).ok().filter(|&pitch| pitch < NOTES)).ok_or_else(|| {
                error_at(
                    span,
                    tr!(
                        "as played, this is outside the range from c0 to b7",
                        "une fois jouée, cette note sort de l'étendue de c0 à b7"
                    ),
                )
            })
        };
        Ok(match sound {
            Sound::Note { pitch, chord } => {
                let name = self.current_instruments[voice].clone();
                let name = name.as_deref().unwrap_or(DEFAULT_INSTRUMENT);
                Action::Note {
                    pitch: playable(*pitch)?,
                    instrument: self.instrument_number(name, chord, span)?,
                }
            }
            Sound::Drum(name) => Action::Note {
                pitch: DRUM_PITCH,
                instrument: self.instrument_number(name, &[], span)?,
            },
            Sound::Slide { pitch } => Action::Slide {
                pitch: playable(*pitch)?,
            },
            Sound::Tie => Action::Tie,
            Sound::Rest => Action::Rest,
        })
    }

    /// The number in the score of the instrument called `name`, playing `chord`.
    fn instrument_number(&mut self, name: &str, chord: &[i32], span: &Span) -> Result<u8> {
        let instrument = self.definition(name, span)?.instrument(chord, span)?;
        instrument_number_of(&mut self.instruments, instrument).ok_or_else(|| {
            let error = error_at(
                span,
                tr!(
                    "a song has at most 255 instruments",
                    "un morceau a au plus 255 instruments"
                ),
            );
            error.hint(tr!(
                "each kind of chord counts as one",
                "chaque sorte d'accord compte pour un"
            ))
        })
    }

    fn definition(&self, name: &str, span: &Span) -> Result<&InstrumentDefinition> {
        self.definitions.get(name).ok_or_else(|| {
            let known: Vec<_> = self.definitions.keys().map(String::as_str).collect();
            error_at(
                span,
                tr!(
                    "no instrument of this name is defined above",
                    "aucun instrument de ce nom n'est défini plus haut"
                ),
            )
            .hint(tr!("there are: {}", "il y a : {}", known.join(", ")))
            .suggest(name, known)
        })
    }
}

/// Formats a time as a fraction of a whole note, such as `3/4`, with the smallest denominator from
/// 4 up.
fn format_fraction(time: u32) -> String {
    let mut divisors = (4..=WHOLE_NOTE).filter(|&divisor| WHOLE_NOTE.is_multiple_of(divisor));
    let divisor = divisors.find(|divisor| time.is_multiple_of(WHOLE_NOTE / divisor));
    let divisor = divisor.unwrap_or(WHOLE_NOTE);
    format!("{}/{divisor}", time / (WHOLE_NOTE / divisor))
}

fn format_bars(time: u32, timing: Timing) -> Message {
    let (bars, rest) = (time / timing.bar, time % timing.bar);
    let plural = if bars == 1 { "" } else { "s" };
    match (bars, rest) {
        (_, 0) => tr!("{bars} bar{plural}", "{bars} mesure{plural}"),
        (0, _) => format_fraction(rest).into(),
        _ => tr!(
            "{bars} bar{plural} and {}",
            "{bars} mesure{plural} et {}",
            format_fraction(rest)
        ),
    }
}
