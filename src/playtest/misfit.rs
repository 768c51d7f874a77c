//! Snapshots that were made under the other firmware. Such a one runs for as long as it keeps out of
//! the ROMs, since the routines that its RAM leads to are not there.

use super::{SECOND, Session};
use crate::diagnostic::Diagnostic;
use crate::firmware::Maker;

/// Nearly every program that uses the firmware has entered it by then.
const TRIAL: u64 = SECOND / 2;

#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub enum Misfit {
    #[default]
    None,
    /// The RAM is of the other firmware.
    Harmless,
    /// The program has gone on to enter a ROM, and the machine is stopped there.
    Fatal,
}

impl Session {
    /// Call it once a snapshot is restored. It refuses one that is about to enter the wrong firmware.
    pub(super) fn check_firmware(&mut self) -> Result<(), Diagnostic> {
        self.watch.misfit = Misfit::None;
        if Maker::of_ram(self.machine.ram()).is_none_or(|(maker, _)| maker == self.firmware.maker) {
            return Ok(());
        }
        self.watch.misfit = Misfit::Harmless;
        let mut trial = self.clone();
        trial.run_for(TRIAL);
        trial.firmware_fault().map_or(Ok(()), Err)
    }

    /// Stops the Z80 for good, before it runs a routine that the program did not mean.
    pub(super) fn stop_at_wrong_firmware(&mut self) {
        let registers = self.machine.registers_mut();
        (registers.halted, registers.iff1) = (true, false);
        let fault = self.firmware_fault();
        self.tapping
            .notes
            .extend(fault.map(|it| it.message.english().to_owned()));
    }

    /// Why the machine has stopped, if it is that a snapshot has called the other firmware.
    pub fn firmware_fault(&self) -> Option<Diagnostic> {
        let cause = match self.firmware.maker {
            _ if self.watch.misfit != Misfit::Fatal => return None,
            Maker::Dedale => {
                "the snapshot needs Amstrad's ROMs, under which it was made: give their folder with --roms"
            }
            Maker::Amstrad => {
                "the snapshot needs dedale's own firmware, under which it was made: run it without --roms or DEDALE_ROMS"
            }
        };
        Some(Diagnostic::error(cause))
    }
}
