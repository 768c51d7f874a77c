//! Hazards: things that a program may get away with in an emulator, or on one CPC, and that fail on
//! another. Users see them as hardware warnings, which `docs/emulator.md` lists.
//!
//! The chips detect the hazards of port accesses. [`Inspector`] collects those, and itself detects
//! the hazards of memory accesses.

use std::{fmt, ops::ControlFlow};

use super::{
    Memory, Observer, Registers,
    memory::{ROMS_OFF, shows_rom},
};

/// The head of some 3-inch drives can go no further than this track.
pub(super) const LAST_SAFE_TRACK: u8 = 41;
/// A program may write this often to banks that are not there without a warning, since testing
/// whether they exist takes a write or two to each.
const MAX_PROBING_WRITES: u8 = 32;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Hazard {
    Overrun,
    MotorNotUp,
    SeekNotSensed,
    PastLastTrack,
    MissingBank,
    PsgReadIntoOutput,
    PsgWriteFromInput,
    PsgNotIdled,
    PsgDrivesKeyboard,
    PortBIsOutput,
    StackInCode,
}

impl Hazard {
    /// What the programmer should do about it.
    pub fn remedy(self) -> &'static str {
        match self {
            Self::Overrun => "serve each byte within 26 µs, with interrupts off",
            Self::MotorNotUp => "start the motor, and wait for SENSE DRIVE to say that it is ready",
            Self::SeekNotSensed => "repeat SENSE INTERRUPT until it reports the end of the seek",
            Self::PastLastTrack => "keep to tracks 0 to 41",
            Self::MissingBank => "check that the bank exists, or ask for a 6128",
            Self::PsgReadIntoOutput => "write &92 to port &F7 first",
            Self::PsgWriteFromInput => "write &82 to port &F7 first",
            Self::PsgNotIdled => "clear the top two bits of port &F6 in between",
            Self::PsgDrivesKeyboard => "keep bit 6 of register 7 clear",
            Self::PortBIsOutput => "keep bit 1 set in what is written to port &F7",
            Self::StackInCode => "give the stack more room, or look for a push with no pop",
        }
    }
}

impl fmt::Display for Hazard {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.pad(match self {
            Self::Overrun => "disc overrun: the controller was not served in time",
            Self::MotorNotUp => "a disc transfer starts before the motor is up to speed",
            Self::SeekNotSensed => "a disc transfer starts after a seek that was not sensed",
            Self::PastLastTrack => "a seek past track 41 can drive the head into its stop",
            Self::MissingBank => "a bank of RAM is used on a 64K machine, which has none",
            Self::PsgReadIntoOutput => "the PSG is read while port A of the PPI is an output",
            Self::PsgWriteFromInput => "the PSG is written while port A of the PPI is an input",
            Self::PsgNotIdled => "the PSG goes from one function to another without being idled",
            Self::PsgDrivesKeyboard => {
                "the PSG's port is made an output, which cuts off the keyboard"
            }
            Self::PortBIsOutput => "port B of the PPI is made an output, and fights with VSYNC",
            Self::StackInCode => "the stack has overwritten code that is then run",
        })
    }
}

/// The location of an instruction.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Place {
    pub address: u16,
    pub in_rom: bool,
}

/// A byte that was pushed on the stack, and the instruction that pushed it.
type Pushed = Option<(u8, Place)>;

/// An observer that records each hazard, once for each instruction that causes it.
#[derive(Clone)]
pub struct Inspector {
    found: Vec<(Hazard, Place)>,
    /// The address of the instruction that is running, and the ROMs that were off at its fetch.
    pc: u16,
    roms_off: u8,
    /// The address of the latest write, and how many writes this instruction has made.
    last_write: u16,
    writes: u8,
    /// What was pushed at each address. It is allocated by pages of 256 bytes, since few pages ever
    /// hold a stack.
    pushed: [Option<Box<[Pushed; 256]>>; 256],
    /// While a bank that does not exist is selected: the instruction that selected it, and the
    /// number of writes to it since.
    missing_bank: Option<(Place, u8)>,
}

impl Default for Inspector {
    fn default() -> Self {
        Self {
            found: Vec::new(),
            pc: 0,
            roms_off: ROMS_OFF,
            last_write: 0,
            writes: 0,
            pushed: [const { None }; 256],
            missing_bank: None,
        }
    }
}

impl Inspector {
    pub fn found(&self) -> &[(Hazard, Place)] {
        &self.found
    }

    /// Forgets what has been pushed. Call it when memory is rewritten other than by the Z80.
    #[cold]
    pub fn forget_stack(&mut self) {
        self.pushed.fill(None);
    }

    fn instruction(&self) -> Place {
        Place {
            address: self.pc,
            in_rom: shows_rom(self.roms_off, self.pc),
        }
    }

    #[cold]
    fn record(&mut self, hazard: Hazard, place: Place) {
        if !self.found.contains(&(hazard, place)) {
            self.found.push((hazard, place));
        }
    }

    #[inline(always)]
    fn pushed_at(&mut self, address: u16) -> Option<&mut Pushed> {
        let [page, offset] = [address >> 8, address & 0xFF].map(usize::from);
        Some(&mut self.pushed[page].as_mut()?[offset])
    }

    /// A stack may harmlessly overwrite code that is finished with, so the hazard is only raised
    /// when a pushed byte is executed.
    #[inline(always)]
    fn watch_stack(&mut self, registers: &Registers, memory: &Memory) {
        // An instruction that wrote two bytes, the last of them at SP, was a push or a call.
        if self.writes >= 2 && self.last_write == registers.sp {
            self.record_push(registers.sp, memory);
        }
        if let Some(&mut Some((byte, place))) = self.pushed_at(registers.pc)
            && !memory.is_rom(registers.pc)
            && memory.peek(registers.pc) == byte
        {
            self.record(Hazard::StackInCode, place);
            self.forget_stack();
        }
    }

    #[inline(never)]
    fn record_push(&mut self, sp: u16, memory: &Memory) {
        let place = self.instruction();
        for address in [sp, sp.wrapping_add(1)] {
            let [page, offset] = address.to_be_bytes().map(usize::from);
            let page = self.pushed[page].get_or_insert_with(|| Box::new([None; 256]));
            page[offset] = Some((memory.peek(address), place));
        }
    }

    #[cold]
    fn watch_missing_bank(&mut self, pc: u16, memory: &Memory) {
        let (place, mut writes) = self.missing_bank.unwrap_or((self.instruction(), 0));
        if memory.asks_for_bank(self.last_write) {
            writes = writes.saturating_add(self.writes);
        }
        self.missing_bank = Some((place, writes));
        if writes > MAX_PROBING_WRITES || memory.asks_for_bank(pc) && !memory.is_rom(pc) {
            self.record(Hazard::MissingBank, place);
        }
    }
}

impl Observer for Inspector {
    #[inline(always)]
    fn fetch(&mut self, registers: &Registers, memory: &Memory) -> ControlFlow<()> {
        self.watch_stack(registers, memory);
        match memory.selects_missing_ram() {
            true => self.watch_missing_bank(registers.pc, memory),
            false => self.missing_bank = None,
        }
        self.writes = 0;
        (self.pc, self.roms_off) = (registers.pc, memory.mapping().roms_off);
        ControlFlow::Continue(())
    }

    #[inline]
    fn write(&mut self, address: u16, _: u8) {
        (self.last_write, self.writes) = (address, self.writes.saturating_add(1));
        if let Some(pushed) = self.pushed_at(address) {
            *pushed = None;
        }
    }

    fn heeds_hazards(&self) -> bool {
        true
    }

    fn hazard(&mut self, hazard: Hazard) {
        self.record(hazard, self.instruction());
    }
}
