//! Fingers on the keyboard: each key stays down until the program has had a chance to see it.

use super::{FRAME, SECOND};
use crate::cpc::{Key, Machine};
use std::collections::VecDeque;

/// How long a key waits for a program that is not reading the keyboard.
const PATIENCE: u64 = 2 * SECOND;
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
    /// Whether it holds back while the engine is busy, so that a long text cannot overflow its buffer.
    pub waits: bool,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Phase {
    /// SHIFT and CONTROL go first: a scan in progress would otherwise see the key without them.
    Modifiers,
    Down,
    Up,
}

#[derive(Clone)]
struct Gesture {
    keys: Vec<Key>,
    phase: Phase,
    since: u64,
    /// A bit for each line of the matrix that has not been read in this phase.
    unread: u16,
}

#[derive(Clone, Default)]
pub struct Typist {
    pub queue: VecDeque<Stroke>,
    gesture: Option<Gesture>,
}

impl Typist {
    pub fn is_done(&self) -> bool {
        self.queue.is_empty() && self.is_between_keys()
    }

    pub fn is_between_keys(&self) -> bool {
        self.gesture.is_none()
    }

    pub fn begin_stroke(&mut self, machine: &mut Machine, engine_is_busy: bool) {
        if !self.is_between_keys() {
            return;
        }
        if let Some(stroke) = self
            .queue
            .pop_front_if(|next| !(next.waits && engine_is_busy))
        {
            let is_chord = stroke.keys.len() > 1 && stroke.keys.iter().any(is_modifier);
            let phase = if is_chord {
                Phase::Modifiers
            } else {
                Phase::Down
            };
            self.enter(phase, stroke.keys, machine);
        }
    }

    /// `lines_read` has a bit for each line of the matrix that was read since the last call.
    pub fn continue_stroke(&mut self, machine: &mut Machine, lines_read: u16, pace: Pace) {
        let Some(mut gesture) = self.gesture.take() else {
            return;
        };
        gesture.unread &= !lines_read;
        let (frames, next) = match gesture.phase {
            Phase::Modifiers => (1, Some(Phase::Down)),
            Phase::Down => (pace.down, Some(Phase::Up)),
            Phase::Up => (pace.up, None),
        };
        let lasts = if gesture.unread == 0 {
            frames * FRAME
        } else {
            PATIENCE
        };
        if machine.micros() + SLACK < gesture.since + lasts {
            self.gesture = Some(gesture);
        } else if let Some(phase) = next {
            self.enter(phase, gesture.keys, machine);
        }
    }

    fn enter(&mut self, phase: Phase, keys: Vec<Key>, machine: &mut Machine) {
        let mut unread = 0;
        for &key in keys
            .iter()
            .filter(|key| phase != Phase::Modifiers || is_modifier(key))
        {
            machine.set_key(key, phase != Phase::Up);
            unread |= 1 << (key.number() / 8);
        }
        let since = machine.micros();
        self.gesture = Some(Gesture {
            keys,
            phase,
            since,
            unread,
        });
    }
}

fn is_modifier(key: &Key) -> bool {
    [Key::SHIFT, Key::CONTROL].contains(key)
}
