//! Times a command in emulated microseconds, which are the same on every host.

use dedale::internals::compile::protocol::{TRANSCRIPT, WAIT, Wait};
use dedale::internals::cpc::{Key, Memory, Observer, Output, Registers};
use dedale::internals::session::{FRAME, SECOND, Session};
use std::ops::ControlFlow;

const MILLISECOND: u64 = 1000;

/// From Return going down.
pub struct Times {
    /// Until the first character of the answer is drawn.
    pub first_character: u64,
    /// Until the picture and the text are there, and the engine waits for the player.
    pub end: u64,
}

/// Notes the first character drawn once the game has begun to speak.
struct FirstCharacter {
    awaited: Vec<u16>,
}

impl Observer for FirstCharacter {
    fn fetch(&mut self, registers: &Registers, _: &Memory) -> ControlFlow<()> {
        self.awaited.pop_if(|&mut next| next == registers.pc);
        ControlFlow::Continue(())
    }
}

pub fn time(mut session: Session, command: &str) -> Times {
    session.type_text(command);
    session.finish_typing().unwrap();
    session.run_for(2 * FRAME);
    let engine = &session.compiled().unwrap().build.engine;
    let address = |symbol| engine.symbol(symbol).unwrap() as u16;
    let mut observer = FirstCharacter {
        awaited: vec![address("cell_draw"), address(TRANSCRIPT)],
    };
    let mut machine = session.machine().clone();
    // A player's Return falls anywhere between two scans of the keyboard.
    let phase = u64::from(crc32fast::hash(&machine.micros().to_le_bytes())) % FRAME;
    machine.run(phase, &mut Output::default(), &mut ());
    let start = machine.micros();
    let mut first_character = None;
    loop {
        let elapsed = machine.micros() - start;
        machine.set_key(Key::RETURN, elapsed <= FRAME);
        if observer.awaited.is_empty() {
            let first_character = *first_character.get_or_insert(elapsed);
            if Wait::from_byte(machine.peek(address(WAIT))) != Wait::Busy {
                return Times {
                    first_character,
                    end: elapsed,
                };
            }
        }
        assert!(elapsed < 60 * SECOND, "`{command}` has no answer");
        machine.run(MILLISECOND, &mut Output::default(), &mut observer);
    }
}
