//! Typing on the CPC's keyboard. A text waits until the program wants keys, and each key stays down
//! until the program has had a chance to see it.

use super::{FRAME, SECOND};
use crate::cpc::{Key, Machine};
use std::collections::VecDeque;

/// How long a key stays down for a program that is not reading its line of the keyboard.
const PATIENCE: u64 = 2 * SECOND;
/// How long a text waits for a program that never asks for a key, while the firmware scans them
/// and the drive is idle. Such a one may be reading the firmware's variables.
const LONG_PATIENCE: u64 = 30 * SECOND;
/// The monitor's frames are not all exactly as long.
const SLACK: u64 = FRAME / 8;

/// The least number of frames for which a key is down, then up.
#[derive(Clone, Copy)]
pub struct Pace {
    down: u64,
    up: u64,
}

impl Pace {
    pub const ENGINE: Self = Self { down: 1, up: 1 };
    /// Amstrad's firmware wants to see a key up twice.
    pub const FIRMWARE: Self = Self { down: 2, up: 3 };
}

#[derive(Clone)]
pub struct Stroke {
    pub keys: Vec<Key>,
    /// Whether it waits while the program is busy. A key typed then could be flushed from the program's
    /// buffer, or overflow it.
    pub waits: bool,
}

/// Who has looked at the keyboard during a stretch of time.
pub enum Reader {
    /// The program, by itself or by asking the firmware.
    Program,
    /// Only the firmware's interrupt.
    Firmware,
    /// Nobody; or only the firmware, while the drive turns.
    Busy,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Phase {
    /// SHIFT and CONTROL go first: a scan in progress would otherwise see the key without them.
    Modifiers,
    Down,
    Up,
}

#[derive(Clone)]
struct Press {
    stroke: Stroke,
    phase: Phase,
    since: u64,
    /// A bit for each line of the matrix that has not been read in this phase.
    unread: u16,
    /// Whether any line has been read in this phase.
    is_scanned: bool,
}

#[derive(Clone, Default)]
pub struct Typist {
    pub queue: VecDeque<Stroke>,
    press: Option<Press>,
    /// The first and the last time that the program asked for a key, since one was last down.
    asked: Option<(u64, u64)>,
    /// For how long a text has waited on [`Reader::Firmware`] since the program last asked.
    unasked: u64,
    /// The end of the last stretch whose reader was noted.
    noted: u64,
}

impl Typist {
    pub fn is_done(&self) -> bool {
        self.queue.is_empty() && self.is_between_keys()
    }

    pub fn is_between_keys(&self) -> bool {
        self.press.is_none()
    }

    /// Notes who read the keyboard in the stretch of time that ends `now`. Call it after each stretch.
    pub fn note_reader(&mut self, reader: Reader, now: u64) {
        let elapsed = now.saturating_sub(std::mem::replace(&mut self.noted, now));
        match reader {
            Reader::Program => {
                self.asked = Some((self.asked.map_or(now, |(first, _)| first), now));
                self.unasked = 0;
            }
            Reader::Firmware if !self.queue.is_empty() => self.unasked += elapsed.min(FRAME),
            _ => {}
        }
        if (self.press.as_ref()).is_some_and(|it| it.phase != Phase::Up) {
            self.asked = None;
        }
    }

    /// Whether to type the next key of a text for a program other than our engine. It must have
    /// asked just now, and in an earlier frame too: to ask once may only be to empty the buffer.
    pub fn is_program_ready(&self, now: u64) -> bool {
        let is_asking = |(first, last)| first + FRAME / 2 < last && now <= last + 2 * FRAME;
        // A key such as ESC must get through to a busy program, even from behind a text.
        let is_pressed = || self.queue.iter().any(|stroke| !stroke.waits);
        self.asked.is_some_and(is_asking) || self.unasked >= LONG_PATIENCE || is_pressed()
    }

    pub fn begin_stroke(&mut self, machine: &mut Machine, is_busy: bool) {
        if !self.is_between_keys() {
            return;
        }
        if let Some(stroke) = self.queue.pop_front_if(|next| !(next.waits && is_busy)) {
            let is_chord = stroke.keys.len() > 1 && stroke.keys.iter().any(is_modifier);
            let phase = if is_chord {
                Phase::Modifiers
            } else {
                Phase::Down
            };
            self.enter(phase, stroke, machine);
        }
    }

    /// Takes the stroke to its next phase, if that is due. `lines_read` has a bit for each line of the
    /// matrix that was read since the last call.
    pub fn continue_stroke(&mut self, machine: &mut Machine, lines_read: u16, pace: Pace) {
        let Some(mut press) = self.press.take() else {
            return;
        };
        press.unread &= !lines_read;
        press.is_scanned |= lines_read != 0;
        // A key of a text stays down for as long as a program keeps away from the whole keyboard.
        let is_unseen = press.stroke.waits && !press.is_scanned && press.phase != Phase::Up;
        let (frames, next) = match press.phase {
            Phase::Modifiers => (1, Some(Phase::Down)),
            Phase::Down => (pace.down, Some(Phase::Up)),
            Phase::Up => (pace.up, None),
        };
        let lasts = if press.unread == 0 {
            frames * FRAME
        } else {
            PATIENCE
        };
        if is_unseen || machine.micros() + SLACK < press.since + lasts {
            self.press = Some(press);
        } else if let Some(phase) = next {
            self.enter(phase, press.stroke, machine);
        }
    }

    fn enter(&mut self, phase: Phase, stroke: Stroke, machine: &mut Machine) {
        let mut unread = 0;
        for &key in stroke
            .keys
            .iter()
            .filter(|key| phase != Phase::Modifiers || is_modifier(key))
        {
            machine.set_key(key, phase != Phase::Up);
            unread |= 1 << (key.number() / 8);
        }
        let since = machine.micros();
        self.press = Some(Press {
            stroke,
            phase,
            since,
            unread,
            is_scanned: false,
        });
    }
}

fn is_modifier(key: &Key) -> bool {
    [Key::SHIFT, Key::CONTROL].contains(key)
}
