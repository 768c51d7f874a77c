//! Game pads, as the joystick.

use crate::cpc::Key;
use crate::studio::Latch;
use gilrs::{Axis, Button, EventType, GamepadId, Gilrs};
use std::collections::BTreeSet;

/// A stick closes a switch at the first tilt and opens it at the second, so that it does not chatter.
const CLOSES_AT: f32 = 0.5;
const OPENS_AT: f32 = 0.35;

/// A pad, the axis or else a button, and the CPC's switch.
type Switch = (GamepadId, Option<Axis>, Key);

pub struct Pads {
    host: Option<Gilrs>,
    /// The buttons that the user has remapped. These override the usual ones.
    buttons: Vec<(Button, Option<Key>)>,
    closed: Vec<Switch>,
    latch: Latch<Switch>,
}

impl Pads {
    /// Pads may be plugged in later. On a host that offers none, no key is ever down.
    pub fn open(buttons: Vec<(Button, Option<Key>)>) -> Self {
        Self {
            buttons,
            host: Gilrs::new().ok(),
            closed: Vec::new(),
            latch: Latch::default(),
        }
    }

    /// The keys that are down for the coming frame.
    pub fn next_frame(&mut self) -> BTreeSet<Key> {
        while let Some(event) = self.host.as_mut().and_then(Gilrs::next_event) {
            match event.event {
                EventType::ButtonPressed(button, _) | EventType::ButtonReleased(button, _) => {
                    let pressed = matches!(event.event, EventType::ButtonPressed(..));
                    let own = self.buttons.iter().find(|(own, _)| *own == button);
                    if let Some(key) = own.map_or(button_key(button), |&(_, key)| key) {
                        self.set((event.id, None, key), pressed);
                    }
                }
                EventType::AxisChanged(axis, value, _) => {
                    for (key, tilt) in tilts(axis, value).into_iter().flatten() {
                        let switch = (event.id, Some(axis), key);
                        self.set(switch, is_closed(self.closed.contains(&switch), tilt));
                    }
                }
                EventType::Disconnected => {
                    self.closed.clear();
                    self.latch.release_all();
                }
                _ => {}
            }
        }
        self.latch.next_frame()
    }

    fn set(&mut self, switch: Switch, closed: bool) {
        if !closed {
            self.closed.retain(|other| *other != switch);
            self.latch.release(switch);
        } else if !self.closed.contains(&switch) {
            self.closed.push(switch);
            self.latch.press(switch, switch.2.into());
        }
    }
}

fn button_key(button: Button) -> Option<Key> {
    Some(match button {
        Button::DPadUp => Key::JOY_UP,
        Button::DPadDown => Key::JOY_DOWN,
        Button::DPadLeft => Key::JOY_LEFT,
        Button::DPadRight => Key::JOY_RIGHT,
        // A plain joystick's trigger has no place on a pad's map.
        Button::South | Button::West | Button::Unknown => Key::JOY_FIRE,
        Button::East | Button::North => Key::JOY_FIRE2,
        Button::Start => Key::RETURN,
        Button::Select => Key::ESC,
        _ => return None,
    })
}

/// How far an axis leans towards each of its two switches.
fn tilts(axis: Axis, value: f32) -> Option<[(Key, f32); 2]> {
    match axis {
        Axis::LeftStickX | Axis::DPadX => Some([(Key::JOY_RIGHT, value), (Key::JOY_LEFT, -value)]),
        Axis::LeftStickY | Axis::DPadY => Some([(Key::JOY_UP, value), (Key::JOY_DOWN, -value)]),
        _ => None,
    }
}

fn is_closed(was_closed: bool, tilt: f32) -> bool {
    tilt >= if was_closed { OPENS_AT } else { CLOSES_AT }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_wavering_stick_closes_its_switch_once() {
        let mut closed = false;
        let states = [0.1, 0.45, 0.55, 0.45, 0.52, 0.3, -1.0].map(|value| {
            let [(key, tilt), _] = tilts(Axis::LeftStickY, value).unwrap();
            assert_eq!(key, Key::JOY_UP);
            closed = is_closed(closed, tilt);
            closed
        });
        assert_eq!(states, [false, false, true, true, true, false, false]);
    }
}
