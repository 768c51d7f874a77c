//! Turns the voices' signs into timed events, and checks that they keep together.

use super::Result;
use super::phrase::{Meaning, Sign, Sound, WHOLE_NOTE};
use super::timbre::Timbre;
use super::words::fault;
use crate::diagnostic::{Span, tr};
use crate::media::music::score::{Instrument, enrol};
use crate::media::music::sk10::{CHANNELS, NOTES};
use std::collections::BTreeMap;

pub const TICKS_PER_SECOND: u32 = 50;
const DEFAULT_INSTRUMENT: &str = "plain";
/// C3.
const DRUM_PITCH: u8 = 36;

#[derive(Clone, Copy)]
pub struct Pace {
    /// Quarter notes a minute.
    pub tempo: u32,
    pub bar: u32,
}

impl Default for Pace {
    fn default() -> Self {
        Self {
            tempo: 120,
            bar: WHOLE_NOTE,
        }
    }
}

impl Pace {
    /// The tick nearest to a time. Every bar has as many, so that equal bars are stored once.
    pub fn tick(self, time: u32) -> u32 {
        let bar = u64::from(self.bar);
        ((u64::from(time) * u64::from(self.bar_ticks()) + bar / 2) / bar) as u32
    }

    pub fn bar_ticks(self) -> u32 {
        let time_a_minute = self.tempo * WHOLE_NOTE / 4;
        (self.bar * 60 * TICKS_PER_SECOND + time_a_minute / 2) / time_a_minute
    }
}

pub struct System {
    pub pace: Pace,
    pub length: u32,
    /// Each fills the length, or is empty if the voice is left out.
    pub voices: [Vec<Event>; CHANNELS],
}

impl System {
    pub fn silence() -> Self {
        Self {
            pace: Pace::default(),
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

/// The instruments, and what each voice has been told so far.
#[derive(Default)]
pub struct Band {
    pub timbres: BTreeMap<String, Timbre>,
    /// Those that have been played.
    pub instruments: Vec<Instrument>,
    chosen: [Option<String>; CHANNELS],
    attenuations: [u8; CHANNELS],
}

impl Band {
    pub fn play(
        &mut self,
        staves: &[Option<(Span, Vec<Sign>)>; CHANNELS],
        pace: Pace,
    ) -> Result<System> {
        let mut voices: [Vec<Event>; CHANNELS] = Default::default();
        let mut first: Option<(&Span, u32)> = None;
        for (voice, stave) in staves.iter().enumerate() {
            let Some((head, signs)) = stave else { continue };
            voices[voice] = self.events(voice, signs, pace)?;
            let length = voices[voice].last().map_or(0, |event| event.end);
            let (other, expected) = *first.get_or_insert((head, length));
            if length != expected {
                let lasts = |length| {
                    tr!(
                        "this voice lasts {}",
                        "cette voix dure {}",
                        in_bars(length, pace)
                    )
                };
                return Err(fault(head, lasts(length))
                    .related(other, lasts(expected))
                    .hint(tr!(
                        "voices with no blank line between them play together, for as long",
                        "les voix qu'aucune ligne vide ne sépare jouent ensemble, et durent autant"
                    )));
            }
        }
        Ok(System {
            pace,
            length: first.map_or(0, |(_, length)| length),
            voices,
        })
    }

    fn events(&mut self, voice: usize, signs: &[Sign], pace: Pace) -> Result<Vec<Event>> {
        let mut events = Vec::new();
        let (mut time, mut bar_line) = (0_u32, 0);
        for Sign { meaning, span } in signs {
            match meaning {
                Meaning::Instrument(name) => {
                    self.timbre(name, span)?;
                    self.chosen[voice] = Some(name.clone());
                }
                Meaning::Volume(volume) => self.attenuations[voice] = 15 - volume,
                Meaning::BarLine if time.is_multiple_of(pace.bar) => bar_line = time,
                Meaning::BarLine => {
                    let (found, bar) = (in_notes(time - bar_line), in_notes(pace.bar));
                    let cause = tr!(
                        "the notes before this bar line last {found}",
                        "les notes qui précèdent cette barre de mesure durent {found}"
                    );
                    return Err(fault(span, cause).hint(tr!(
                        "by `meter`, a bar lasts {bar}",
                        "d'après `meter`, une mesure dure {bar}"
                    )));
                }
                Meaning::Timed(_, length) if length * pace.bar_ticks() < pace.bar => {
                    let cause = tr!(
                        "at this tempo, this is shorter than a fiftieth of a second",
                        "à ce tempo, ceci dure moins d'un cinquantième de seconde"
                    );
                    return Err(fault(span, cause));
                }
                Meaning::Timed(sound, length) => {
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
                fault(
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
                let name = self.chosen[voice].clone();
                let name = name.as_deref().unwrap_or(DEFAULT_INSTRUMENT);
                Action::Note {
                    pitch: playable(*pitch)?,
                    instrument: self.number(name, chord, span)?,
                }
            }
            Sound::Drum(name) => Action::Note {
                pitch: DRUM_PITCH,
                instrument: self.number(name, &[], span)?,
            },
            Sound::Slide { pitch } => Action::Slide {
                pitch: playable(*pitch)?,
            },
            Sound::Tie => Action::Tie,
            Sound::Rest => Action::Rest,
        })
    }

    fn number(&mut self, name: &str, chord: &[i32], span: &Span) -> Result<u8> {
        let instrument = self.timbre(name, span)?.instrument(chord, span)?;
        enrol(&mut self.instruments, instrument).ok_or_else(|| {
            let error = fault(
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

    fn timbre(&self, name: &str, span: &Span) -> Result<&Timbre> {
        self.timbres.get(name).ok_or_else(|| {
            let known: Vec<_> = self.timbres.keys().map(String::as_str).collect();
            fault(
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

/// As a fraction of a whole note, in the longest notes that can count it.
fn in_notes(time: u32) -> String {
    let mut divisors = (4..=WHOLE_NOTE).filter(|&divisor| WHOLE_NOTE.is_multiple_of(divisor));
    let divisor = divisors.find(|divisor| time.is_multiple_of(WHOLE_NOTE / divisor));
    let divisor = divisor.unwrap_or(WHOLE_NOTE);
    format!("{}/{divisor}", time / (WHOLE_NOTE / divisor))
}

fn in_bars(time: u32, pace: Pace) -> String {
    let (bars, rest) = (time / pace.bar, time % pace.bar);
    let plural = if bars == 1 { "" } else { "s" };
    match (bars, rest) {
        (_, 0) => tr!("{bars} bar{plural}", "{bars} mesure{plural}"),
        (0, _) => in_notes(rest),
        _ => tr!(
            "{bars} bar{plural} and {}",
            "{bars} mesure{plural} et {}",
            in_notes(rest)
        ),
    }
}
