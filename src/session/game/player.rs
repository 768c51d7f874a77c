//! Playing a command at a time. Each call has a budget of emulated time, so none can hang.

use crate::compile::Move;
use crate::compile::protocol::{self, MAX_LINE, POINTER_CELL, Wait};
use crate::cpc::Key;
use crate::diagnostic::Diagnostic;
use crate::game::Point;
use crate::session::{Compiled, FRAME, SECOND, Session, Setup, Slot, Software};
use std::cmp::Ordering;
use std::sync::Arc;

/// The longest that the engine may stay busy. Even loading the engine takes far less.
const BUSY_LIMIT: u64 = 60 * SECOND;
/// More pages and discs than any one turn goes through.
const MOST_ANSWERS: usize = 2_000;
/// A program that shows no sign of life for this long is taken to be waiting.
const QUIET: u64 = SECOND;
/// One push of the stick should bring the pointer to its target. The others make up for lost frames.
const MOST_PUSHES: usize = 12;
const INTERRUPT_VECTOR: u16 = 0x38;

impl Session {
    /// A game, booted and run past its intro.
    pub fn at_first_prompt(compiled: &Arc<Compiled>, setup: &Setup) -> Result<Self, Diagnostic> {
        let mut session = Self::new(Software::Game(compiled.clone()), setup)?;
        session.run_to_prompt()?;
        Ok(session)
    }

    /// Types a line at the next prompt, and runs to the one after. Returns what it printed.
    pub fn command(&mut self, line: &str) -> Result<String, Diagnostic> {
        self.run_to_prompt()?;
        self.enter(line)
    }

    /// Types a line at this prompt, and runs to the next. Returns what the game printed.
    pub fn enter(&mut self, line: &str) -> Result<String, Diagnostic> {
        self.check_line(line)?;
        self.type_text(&format!("{line}\n"));
        self.run_to_prompt()?;
        Ok(self.text().to_owned())
    }

    /// As [`Self::command`], but the line is written straight into the engine's buffer, and only Return is
    /// pressed. That saves two frames a character. The screen does not show the line.
    pub fn paste_command(&mut self, line: &str) -> Result<String, Diagnostic> {
        self.run_to_prompt()?;
        self.check_line(line)?;
        let bytes = crate::text::unaccented(line) + "\0";
        self.poke_all(self.symbol(protocol::LINE)?, bytes.as_bytes());
        self.enter("")
    }

    /// Fails unless the keyboard and the engine would take the whole of a command.
    pub fn check_line(&self, line: &str) -> Result<(), Diagnostic> {
        self.check_typable(line)?;
        let length = crate::text::unaccented(line).chars().count();
        if self.has_engine() && length > MAX_LINE {
            return Err(Diagnostic::error(
                "command-too-long",
                format!("a command has {MAX_LINE} characters at most, and this one has {length}"),
            ));
        }
        Ok(())
    }

    pub fn check_typable(&self, text: &str) -> Result<(), Diagnostic> {
        match self.untypable(text).first() {
            Some(lacking) => Err(Diagnostic::error(
                "cannot-be-typed",
                format!("no key of the CPC types {lacking:?}"),
            )),
            None => Ok(()),
        }
    }

    /// Runs until every queued key has been typed.
    pub fn finish_typing(&mut self) -> Result<(), Diagnostic> {
        while self.is_typing() {
            let queued = self.typist.queue.len();
            let has_moved =
                |session: &Self| !session.is_typing() || session.typist.queue.len() != queued;
            if !self.run_until(BUSY_LIMIT, has_moved) {
                return Err(self.stalled());
            }
        }
        Ok(())
    }

    /// Turns pages, swaps discs and closes menus until the engine wants a line.
    /// Any other program runs until it falls quiet.
    pub fn run_to_prompt(&mut self) -> Result<(), Diagnostic> {
        if self.compiled().is_some() && !self.engine_has_started() {
            self.insert(Slot::Side(1));
        }
        match self.has_engine() {
            true => self.chain_answer(|session| session.run_to_wait(&[Wait::Command])),
            false => self.run_to_quiet(),
        }
    }

    fn run_to_wait(&mut self, ends: &[Wait]) -> Result<(), Diagnostic> {
        self.answered = None;
        for _ in 0..MOST_ANSWERS {
            // At the prompt, the queued keys are typed first. Any other wait is answered ahead of them.
            let is_waiting = |session: &Self| match session.wait() {
                Wait::Busy => false,
                Wait::Command => !session.is_typing(),
                _ => session.typist.is_between_keys(),
            };
            if !self.run_until(BUSY_LIMIT, is_waiting) {
                return Err(self.stalled());
            }
            match self.wait() {
                wait if ends.contains(&wait) => return Ok(()),
                Wait::Menu | Wait::Pointer => self.answer(Key::ESC),
                Wait::Disc => self.give_disc()?,
                _ => self.answer(Key::RETURN),
            }
            self.run_for(FRAME);
        }
        Err(Diagnostic::error(
            "no-prompt",
            format!("the game is not at its prompt after {MOST_ANSWERS} pages"),
        ))
    }

    fn give_disc(&mut self) -> Result<(), Diagnostic> {
        match (self.answer_disc_request(), self.wanted_disc()) {
            (false, Some(Slot::Saves)) => self.answer(Key::ESC),
            (false, Some(slot)) if self.disc(slot).is_none() => {
                return Err(Diagnostic::error(
                    "missing-disc",
                    format!("the game asks for {slot}, which is missing"),
                ));
            }
            (false, Some(slot)) => {
                return Err(Diagnostic::error(
                    "unreadable-disc",
                    format!("the game cannot read {slot}"),
                ));
            }
            _ => {}
        }
        Ok(())
    }

    fn run_to_quiet(&mut self) -> Result<(), Diagnostic> {
        self.finish_typing()?;
        let (mut printed, mut since) = (self.text().len(), self.micros());
        let is_quiet = |session: &Self| {
            if session.text().len() != printed || session.machine.motor_on() {
                (printed, since) = (session.text().len(), session.micros());
            }
            session.micros() >= since + QUIET
        };
        // A program that never stops printing, or leaves the motor on, is not at fault.
        self.run_until(BUSY_LIMIT, is_quiet);
        Ok(())
    }

    /// Whether the prompt asks the player to confirm a restart or a load.
    pub fn asks_to_confirm(&self) -> bool {
        (self.bytes_at(protocol::UNCONFIRMED)).is_some_and(|[command]| command != 0)
    }

    /// Whether the parser understood the last line to its end. The game may yet have refused the command.
    pub fn was_understood(&self) -> bool {
        (self.bytes_at(protocol::MISUNDERSTOOD)).is_none_or(|[message]| message == 0)
    }

    /// Whether the player has confirmed QUIT.
    pub fn has_quit(&self) -> bool {
        (self.bytes_at(protocol::HAS_QUIT)).is_some_and(|[flag]| flag != 0)
    }

    /// Whether the player has asked for a transcript, and not ended it.
    pub fn wants_transcript(&self) -> bool {
        let flag = self.bytes_at(protocol::TRANSCRIPT_IS_ON);
        self.engine_has_started() && flag.is_some_and(|[flag]| flag != 0)
    }

    pub(crate) fn stalled(&self) -> Diagnostic {
        let seconds = BUSY_LIMIT / SECOND;
        if !self.has_engine() && self.is_typing() {
            return self.with_place(&format!(
                "the program has not read the keyboard for {seconds} emulated seconds"
            ));
        }
        let fault = if self.engine_has_started() {
            "is still busy"
        } else {
            "has not started"
        };
        self.with_place(&format!(
            "the game {fault} after {seconds} emulated seconds"
        ))
    }

    /// An error that goes on to say where the Z80 is.
    pub fn with_place(&self, cause: &str) -> Diagnostic {
        let pc = self.machine.registers().pc;
        let fault = Diagnostic::error(
            "program-stuck",
            format!("{cause}, with the Z80 at &{pc:04X}"),
        );
        let (program, note) = match &self.software {
            _ if self.machine.memory().is_rom(pc) => return fault,
            Software::Game(it) if self.engine_has_started() => {
                (&it.build.engine, "the engine is here")
            }
            Software::Code(program) => (&**program, "the program is here"),
            _ => return fault,
        };
        match program.line_at(pc) {
            Some(line) => fault.related(line, note),
            None => fault,
        }
    }

    /// Whether the engine has started, and the Z80 is no longer at one of its instructions.
    pub fn has_crashed(&self) -> bool {
        let engine = self.compiled().filter(|_| self.engine_has_started());
        let pc = self.machine.registers().pc;
        engine.is_some_and(|compiled| {
            self.machine.memory().is_rom(pc)
                || pc != INTERRUPT_VECTOR && !compiled.build.engine.has_instruction_at(pc)
        })
    }

    /// Makes a move, and returns what the game printed.
    pub fn make(&mut self, made: &Move) -> Result<String, Diagnostic> {
        match made {
            Move::Type(line) => self.command(line),
            Move::Click(point) => self.click(*point),
            Move::Press(label) => self.press(label),
        }
    }

    /// Fires at a point of the view, and runs to the next prompt or, outside every zone, to the menu.
    /// Returns what the game printed.
    pub fn click(&mut self, point: Point) -> Result<String, Diagnostic> {
        self.run_to_prompt()?;
        self.point_at(point)?;
        self.tap(&[Key::JOY_FIRE]);
        self.finish_typing()?;
        self.run_to_wait(&[Wait::Command, Wait::Menu])?;
        Ok(self.text().to_owned())
    }

    /// From the prompt, brings up the pointer and steers it with the joystick.
    pub fn point_at(&mut self, (x, y): Point) -> Result<(), Diagnostic> {
        let no_zones = || {
            Diagnostic::error(
                "no-zone",
                "there is nothing to point at: this view has no zone",
            )
        };
        let pointer = self.watch.probes.as_ref().and_then(|probes| probes.pointer);
        let pointer = pointer.ok_or_else(no_zones)?;
        if self.wait() == Wait::Command {
            // Where there are buttons, up and down choose among those.
            let has_buttons = self
                .compiled()
                .is_some_and(|it| !it.game.buttons.is_empty());
            self.tap(&[if has_buttons {
                Key::JOY_LEFT
            } else {
                Key::JOY_UP
            }]);
            self.finish_typing()?;
            self.run_until(BUSY_LIMIT, |session| session.wait() != Wait::Busy);
        }
        if self.wait() != Wait::Pointer {
            return Err(no_zones());
        }
        self.steer(pointer, x / POINTER_CELL.0, [Key::JOY_LEFT, Key::JOY_RIGHT])?;
        self.steer(
            pointer + 1,
            y / POINTER_CELL.1,
            [Key::JOY_UP, Key::JOY_DOWN],
        )
    }

    /// Pushes the stick until the byte at `address` is `target`.
    fn steer(
        &mut self,
        address: u16,
        target: u16,
        [less, more]: [Key; 2],
    ) -> Result<(), Diagnostic> {
        for _ in 0..MOST_PUSHES {
            let cell = u16::from(self.machine.peek(address));
            let key = match target.cmp(&cell) {
                Ordering::Less => less,
                Ordering::Equal => return Ok(()),
                Ordering::Greater => more,
            };
            self.hold(&[key], u64::from(target.abs_diff(cell)) * FRAME);
            self.run_for(2 * FRAME);
        }
        Err(Diagnostic::error(
            "point-out-of-reach",
            "the pointer does not reach that point",
        ))
    }
}
