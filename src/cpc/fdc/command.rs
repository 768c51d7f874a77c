//! The controller's commands, and the bits of its status registers.

use crate::media::dsk::SectorId;

/// The main status register, which the Z80 can read at any time.
pub mod main_status {
    /// RQM: the data register is ready for a byte to be read or written.
    pub const READY: u8 = 0x80;
    /// DIO: that byte goes from the controller to the Z80.
    pub const TO_CPU: u8 = 0x40;
    /// EXM: the command is in its execution phase.
    pub const EXECUTING: u8 = 0x20;
    /// CB: a command is in progress.
    pub const BUSY: u8 = 0x10;
}

/// Status register 0, which tells how a command or a seek ended.
pub mod st0 {
    pub const READY_CHANGED: u8 = 0xC0;
    pub const INVALID: u8 = 0x80;
    pub const ABNORMAL: u8 = 0x40;
    pub const SEEK_END: u8 = 0x20;
    pub const EQUIPMENT_CHECK: u8 = 0x10;
    pub const NOT_READY: u8 = 0x08;
}

/// Status register 1, which holds the errors of a transfer.
pub mod st1 {
    pub const END_OF_CYLINDER: u8 = 0x80;
    pub const CRC_ERROR: u8 = 0x20;
    pub const OVERRUN: u8 = 0x10;
    pub const NO_DATA: u8 = 0x04;
    pub const NOT_WRITABLE: u8 = 0x02;
    pub const MISSING_MARK: u8 = 0x01;
}

/// Status register 2, which holds more errors, and the result of a scan.
pub mod st2 {
    /// The sector is marked as deleted and the command is for normal data, or the reverse.
    pub const CONTROL_MARK: u8 = 0x40;
    pub const DATA_CRC_ERROR: u8 = 0x20;
    pub const WRONG_CYLINDER: u8 = 0x10;
    pub const SCAN_EQUAL: u8 = 0x08;
    pub const SCAN_FAILED: u8 = 0x04;
    pub const BAD_CYLINDER: u8 = 0x02;
    pub const MISSING_DATA_MARK: u8 = 0x01;
}

/// Status register 3, which holds the drive's signals.
pub mod st3 {
    pub const PROTECTED: u8 = 0x40;
    pub const READY: u8 = 0x20;
    pub const TRACK_0: u8 = 0x10;
    pub const TWO_SIDED: u8 = 0x08;
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Operation {
    Read {
        deleted: bool,
    },
    Write {
        deleted: bool,
    },
    ReadTrack,
    /// Compares a sector with bytes from the Z80. Equal bytes always satisfy it, and the fields say
    /// whether lower or higher bytes on the disc do too.
    Scan {
        lower: bool,
        higher: bool,
    },
    ReadId,
    Format,
    Specify,
    SenseDrive,
    SenseInterrupt,
    Recalibrate,
    Seek,
    Invalid,
}

/// The bytes of a command, which the controller goes on to use as its working registers.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Command(pub [u8; 9]);

impl Command {
    pub fn operation(&self) -> Operation {
        let scan = |lower, higher| Operation::Scan { lower, higher };
        match self.0[0] & 0x1F {
            0x02 => Operation::ReadTrack,
            0x03 => Operation::Specify,
            0x04 => Operation::SenseDrive,
            0x05 => Operation::Write { deleted: false },
            0x06 => Operation::Read { deleted: false },
            0x07 => Operation::Recalibrate,
            0x08 => Operation::SenseInterrupt,
            0x09 => Operation::Write { deleted: true },
            0x0A => Operation::ReadId,
            0x0C => Operation::Read { deleted: true },
            0x0D => Operation::Format,
            0x0F => Operation::Seek,
            0x11 => scan(false, false),
            0x19 => scan(true, false),
            0x1D => scan(false, true),
            _ => Operation::Invalid,
        }
    }

    /// The number of bytes in the command, including the first.
    pub fn length(&self) -> u8 {
        match self.operation() {
            Operation::SenseInterrupt | Operation::Invalid => 1,
            Operation::SenseDrive | Operation::Recalibrate | Operation::ReadId => 2,
            Operation::Specify | Operation::Seek => 3,
            Operation::Format => 6,
            _ => 9,
        }
    }

    pub fn writes(&self) -> bool {
        matches!(
            self.operation(),
            Operation::Write { .. } | Operation::Format
        )
    }

    /// Whether the execution phase takes bytes from the Z80.
    pub fn takes_data(&self) -> bool {
        self.writes() || matches!(self.operation(), Operation::Scan { .. })
    }

    pub fn is_multi_track(&self) -> bool {
        self.0[0] & 0x80 != 0
    }

    pub fn is_double_density(&self) -> bool {
        self.0[0] & 0x40 != 0
    }

    /// The SK bit, which skips sectors that would set [`st2::CONTROL_MARK`].
    pub fn skips_control_marks(&self) -> bool {
        self.0[0] & 0x20 != 0
    }

    /// The head and the unit together, as the low three bits of ST0 and ST3 report them.
    pub fn head_and_unit(&self) -> u8 {
        self.0[1] & 7
    }

    pub fn unit(&self) -> usize {
        usize::from(self.0[1] & 3)
    }

    pub fn head(&self) -> u8 {
        self.0[1] >> 2 & 1
    }

    pub fn change_head(&mut self) {
        self.0[1] ^= 4;
    }

    pub fn id(&self) -> SectorId {
        SectorId::from_bytes([self.0[2], self.0[3], self.0[4], self.0[5]])
    }

    /// EOT: the number of the last sector to transfer.
    pub fn last_record(&self) -> u8 {
        self.0[6]
    }

    /// STP: what a scan adds to a sector's number to get the next one.
    pub fn scan_step(&self) -> u8 {
        self.0[8]
    }

    /// The parameters of FORMAT: the size code, the number of sectors, the gap and the filler byte.
    pub fn format(&self) -> [u8; 4] {
        self.id().to_bytes()
    }
}
