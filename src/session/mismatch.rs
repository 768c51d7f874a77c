//! Snapshots that were made under another firmware than the session's. One may run as long as it keeps
//! out of the ROMs, where the routines that its RAM points to are missing.

use super::{SECOND, Session};
use crate::diagnostic::Diagnostic;
use crate::firmware::Maker;

/// How long a snapshot is tried for. Nearly every program that uses the firmware has called it by then.
const TRIAL: u64 = SECOND / 2;

#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub enum Mismatch {
    #[default]
    None,
    /// The RAM was set up by the other firmware, but the program has not entered a ROM.
    Harmless,
    /// The program has gone on to enter a ROM, and the machine is stopped there.
    Fatal,
}

impl Session {
    /// Refuses a snapshot that is about to call the wrong firmware. Call it once the snapshot is
    /// restored.
    pub(super) fn check_firmware(&mut self) -> Result<(), Diagnostic> {
        self.watch.mismatch = Mismatch::None;
        if Maker::of_ram(self.machine.ram()).is_none_or(|(maker, _)| maker == self.firmware.maker) {
            return Ok(());
        }
        self.watch.mismatch = Mismatch::Harmless;
        let mut trial = self.clone();
        trial.run_for(TRIAL);
        trial.firmware_fault().map_or(Ok(()), Err)
    }

    /// Stops the Z80 for good, before it runs a routine that the program did not mean.
    pub(super) fn stop_at_wrong_firmware(&mut self) {
        let registers = self.machine.registers_mut();
        (registers.halted, registers.iff1) = (true, false);
        let fault = self.firmware_fault();
        self.hook_state
            .notes
            .extend(fault.map(|it| it.message.english().to_owned()));
    }

    /// An error, if the machine has stopped because a snapshot called the wrong firmware.
    pub fn firmware_fault(&self) -> Option<Diagnostic> {
        let cause = match self.firmware.maker {
            _ if self.watch.mismatch != Mismatch::Fatal => return None,
            Maker::Dedale => {
                "the snapshot needs Amstrad's ROMs, under which it was made: give their folder with --roms"
            }
            Maker::Amstrad => {
                "the snapshot needs dedale's own firmware, under which it was made: run it without --roms or DEDALE_ROMS"
            }
        };
        Some(Diagnostic::error("wrong-firmware", cause))
    }
}
