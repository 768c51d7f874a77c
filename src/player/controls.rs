//! The replay of a real-time program: each key, for exactly as long as it was down.

use super::{Event, Player};
use crate::cpc::Key;
use crate::session::{Input, Slot};

impl Player {
    /// Adds to the events a line for each input since the last call.
    pub(super) fn log_controls(&mut self) {
        for input in self.session.take_inputs() {
            let line = match input {
                Input::Keys { down, .. } => {
                    self.logged_keys = down;
                    continue;
                }
                Input::Wait(micros) => {
                    let down = Key::all().filter(|&key| self.logged_keys.holds(key));
                    match Vec::from_iter(down.map(Key::name)).join("+") {
                        keys if keys.is_empty() => format!("wait {micros} us"),
                        keys => format!("hold {keys} {micros} us"),
                    }
                }
                Input::Insert(Slot::Side(side), _) => format!("insert side {side}"),
                _ => continue,
            };
            self.events.push(Event::Step(line));
        }
    }
}
