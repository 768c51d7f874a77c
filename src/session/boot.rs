//! From power-on, or the reset button, to the software's first instruction.

use super::mismatch::Mismatch;
use super::typist::Typist;
use super::{Input, SECOND, Session, Software};
use crate::asm::Program;
use crate::cpc::Drive;
use crate::diagnostic::Diagnostic;
use crate::media::amsdos;

/// The time by which Amstrad's BASIC says `Ready`. It forgets any keys typed earlier.
const BASIC_START: u64 = 3 * SECOND / 2;
const BOOT_LIMIT: u64 = 30 * SECOND;

/// `halt` and a `jr` back to it.
const IDLE_LOOP: [u8; 3] = [0x76, 0x18, 0xFD];
const LANDING: u16 = 0x8000;

impl Session {
    /// Presses the reset button. The disc stays in the drive, and Z80 source starts again.
    pub fn reset(&mut self) -> Result<(), Diagnostic> {
        self.log_as(Input::Reset, Self::start_again)
    }

    fn start_again(&mut self) -> Result<(), Diagnostic> {
        self.machine.release_keys();
        self.machine.reset();
        self.typist = Typist::default();
        self.watch.engine_has_started = false;
        self.watch.mismatch = Mismatch::None;
        self.watch.text.clear();
        self.answered = None;
        self.look_for_engine();
        self.boot()
    }

    pub(super) fn boot(&mut self) -> Result<(), Diagnostic> {
        if !self.firmware.starts_disc {
            self.types_from = self.micros() + BASIC_START;
        }
        match self.software.clone() {
            Software::Code(program) => return self.launch(&program),
            software if self.setup.starts_disc => {
                if let Some(command) = software.sides().first().and_then(amsdos::start_command) {
                    self.start_disc(&command);
                }
            }
            _ => {}
        }
        Ok(())
    }

    fn start_disc(&mut self, command: &str) {
        if !self.firmware.starts_disc {
            let select_drive = if self.discs.drive == Drive::B {
                "|b\n"
            } else {
                ""
            };
            self.queue_text(&format!("{select_drive}{command}\n"), false);
        }
    }

    /// Boots an idle loop, then puts the program in its place. So the program finds the machine as
    /// `RUN"` leaves it under either firmware, and yet may lie anywhere in memory.
    fn launch(&mut self, program: &Program) -> Result<(), Diagnostic> {
        let inserted = self.inserted();
        self.eject();
        let landing = amsdos::bootable(LANDING, LANDING, &IDLE_LOOP);
        self.machine.insert(
            self.discs.drive,
            landing.expect("three bytes fit on a disc"),
        );
        self.start_disc("run\"disc");
        self.watch.goal = Some(LANDING);
        let has_landed = self.run_to_stop(BOOT_LIMIT);
        self.watch.goal = None;
        self.watch.text.clear();
        self.machine.eject(self.discs.drive);
        if let Some(slot) = inserted {
            self.insert(slot);
        }
        if !has_landed {
            return Err(Diagnostic::error(
                "program-not-started",
                "the firmware did not start the program",
            ));
        }

        // A program that returns is left idle with its output on the screen, rather than reset.
        let registers = self.machine.registers_mut();
        let idle_loop = registers.sp - IDLE_LOOP.len() as u16;
        let stack = idle_loop - 2;
        (registers.sp, registers.pc) = (stack, program.start());
        self.poke_all(stack, &idle_loop.to_le_bytes());
        self.poke_all(idle_loop, &IDLE_LOOP);
        self.poke_all(program.origin, &program.bytes);
        Ok(())
    }

    pub(crate) fn poke_all(&mut self, start: u16, bytes: &[u8]) {
        if let Some(inspector) = &mut self.watch.inspector {
            inspector.forget_stack();
        }
        for (address, &byte) in (start..=u16::MAX).zip(bytes) {
            self.machine.poke(address, byte);
        }
    }
}
