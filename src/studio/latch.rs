//! Hands key presses to a CPC that looks at its keyboard once a frame.

use crate::cpc::Key;
use std::collections::{BTreeSet, VecDeque};

/// Amstrad's firmware takes a key for released when it has been up for two scans.
const STEADY_FRAMES: u64 = 2;

/// What a host key or button holds down.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Chord {
    pub key: Key,
    /// A character needs SHIFT down or up, whatever the host's own Shift is doing.
    pub shift: Option<bool>,
}

impl From<Key> for Chord {
    fn from(key: Key) -> Self {
        Self { key, shift: None }
    }
}

/// Keeps changes in order, and slows them until the CPC can see each. `Source` tells host keys apart.
pub struct Latch<Source> {
    /// The changes that the CPC has yet to see. `None` is a release.
    waiting: VecDeque<(Source, Option<Chord>)>,
    held: Vec<(Source, Chord)>,
    /// Whether the latest character needs SHIFT down or up. This lasts until a frame after its release.
    shift: Option<bool>,
    frame: u64,
    /// By key number, the first frame in which it may change again.
    steady_at: Vec<u64>,
}

impl<Source> Default for Latch<Source> {
    fn default() -> Self {
        Self {
            waiting: VecDeque::new(),
            held: Vec::new(),
            shift: None,
            frame: 0,
            steady_at: Key::all().map(|_| 0).collect(),
        }
    }
}

impl<Source: Copy + PartialEq> Latch<Source> {
    pub fn press(&mut self, source: Source, chord: Chord) {
        // A host key that is pressed again has been released, even if nobody said so.
        self.release(source);
        self.waiting.push_back((source, Some(chord)));
    }

    pub fn release(&mut self, source: Source) {
        self.waiting.push_back((source, None));
    }

    pub fn release_all(&mut self) {
        let held = self.held.iter().map(|(source, _)| *source);
        let waiting = self.waiting.iter().map(|(source, _)| *source);
        for source in held.chain(waiting).collect::<Vec<_>>() {
            self.release(source);
        }
    }

    pub fn is_idle(&self) -> bool {
        self.waiting.is_empty() && self.held.is_empty()
    }

    /// The keys that are down for the coming frame.
    pub fn next_frame(&mut self) -> BTreeSet<Key> {
        self.frame += 1;
        let was_shifted = self.is_shifted();
        self.shift = self.held.iter().rev().find_map(|(_, chord)| chord.shift);
        while let Some(&(source, change)) = self.waiting.front() {
            if let Some(chord) = change {
                // One press a frame keeps their order. SHIFT goes a frame ahead, in case a scan is under way.
                self.shift = chord.shift.or(self.shift);
                if self.is_shifted() == was_shifted && self.may_change(chord.key) {
                    self.held.push((source, chord));
                    self.waiting.pop_front();
                }
                break;
            }
            if let Some(at) = self.held.iter().position(|(held, _)| *held == source) {
                if !self.may_change(self.held[at].1.key) {
                    break;
                }
                self.held.remove(at);
            }
            self.waiting.pop_front();
        }
        let keys = self.held.iter().map(|(_, chord)| chord.key);
        keys.filter(|&key| key != Key::SHIFT)
            .chain(self.is_shifted().then_some(Key::SHIFT))
            .collect()
    }

    fn is_shifted(&self) -> bool {
        let on_host = || self.held.iter().any(|(_, chord)| chord.key == Key::SHIFT);
        self.shift.unwrap_or_else(on_host)
    }

    /// Whether a key has been steady for long enough to change. If so, it is taken to change now.
    fn may_change(&mut self, key: Key) -> bool {
        let steady_at = &mut self.steady_at[usize::from(key.number())];
        let steady = *steady_at <= self.frame;
        if steady {
            *steady_at = self.frame + STEADY_FRAMES;
        }
        steady
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn character(name: &str, shift: bool) -> Chord {
        Chord {
            key: Key::from_name(name).unwrap(),
            shift: Some(shift),
        }
    }

    fn frames(latch: &mut Latch<u8>, count: usize) -> Vec<String> {
        let mut frame = || Vec::from_iter(latch.next_frame().iter().map(|key| key.name()));
        (0..count).map(|_| frame().join("+")).collect()
    }

    #[test]
    fn taps_within_a_frame_come_apart_and_in_order() {
        let mut latch = Latch::default();
        for name in ["L", "L", "E"] {
            latch.press(0, character(name, false));
            latch.release(0);
        }
        assert_eq!(
            frames(&mut latch, 9),
            ["L", "L", "", "", "L", "L", "E", "E", ""]
        );
    }

    #[test]
    fn held_keys_stay_down_until_the_window_loses_them() {
        let mut latch = Latch::default();
        latch.press(0, character("Q", false));
        latch.press(1, Key::SPACE.into());
        assert_eq!(frames(&mut latch, 50)[49], "SPACE+Q");
        latch.press(2, Key::TAB.into());
        latch.release_all();
        assert_eq!(frames(&mut latch, 4)[2..], ["", ""]);
    }

    #[test]
    fn shift_surrounds_a_character_that_needs_it() {
        let mut latch = Latch::default();
        latch.press(0, character("2", true));
        latch.release(0);
        assert_eq!(
            frames(&mut latch, 5),
            ["SHIFT", "SHIFT+2", "SHIFT+2", "SHIFT", ""]
        );
    }

    #[test]
    fn an_azerty_digit_lifts_the_shift_that_the_host_holds() {
        let mut latch = Latch::default();
        latch.press(0, Key::SHIFT.into());
        latch.press(1, character("1", false));
        latch.release(1);
        latch.press(2, Key::UP.into());
        assert_eq!(
            frames(&mut latch, 7),
            ["SHIFT", "", "1", "1", "UP", "UP+SHIFT", "UP+SHIFT"]
        );
    }
}
