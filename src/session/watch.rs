//! The session's observer. It watches the bus for printed text, for reads of the keyboard, and for the
//! addresses at which the session steps in.

use super::game::coverage::CoverageCounts;
use super::game::hooks::Hook;
use super::mismatch::Mismatch;
use crate::compile::Probes;
use crate::cpc::{Hazard, Inspector, Memory, Observer, PortAccess, Registers};
use crate::firmware;
use std::ops::ControlFlow;
use std::sync::Arc;

/// The bytes in half a sector. No command to the disc controller is nearly as long.
const MID_SECTOR: u32 = 256;
/// The ROM below this address only resets the machine, under any firmware.
const RESET_END: u16 = 8;

/// Why the watch stopped the machine.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum StopCause {
    Started,
    Seeded,
    StartDrawn,
    /// The program counter is at [`Watch::goal`] or at [`Watch::return_address`].
    Goal,
    MidWrite,
    /// See [`Mismatch::Fatal`].
    WrongFirmware,
    Hook(Hook),
}

/// Whether each low byte is that of a watched address. One look at this dismisses most instructions.
#[derive(Clone)]
struct Marks([bool; 256]);

impl Default for Marks {
    fn default() -> Self {
        Self([true; 256])
    }
}

#[derive(Clone, Default)]
pub struct Watch {
    pub probes: Option<Arc<Probes>>,
    /// Until the engine has started, the probes' addresses hold other code.
    pub engine_has_started: bool,
    pub game_has_begun: bool,
    /// The hooks, each with its address in the engine.
    pub hooks: Vec<(u16, Hook)>,
    /// What was printed since somebody last cleared it.
    pub text: String,
    /// A bit for each line of the keyboard matrix that was read since this was cleared.
    pub lines_read: u16,
    /// Whether the program has asked the firmware for a key, or read the keyboard, since this was
    /// cleared.
    pub has_asked: bool,
    /// The address of the firmware's routine that reads a key.
    pub read_key: u16,
    pub mismatch: Mismatch,
    pub goal: Option<u16>,
    /// Where a routine that a test has called will return. Unlike the goal, it may be under a ROM.
    pub return_address: Option<u16>,
    pub stops_mid_write: bool,
    pub stop_cause: Option<StopCause>,
    pub inspector: Option<Box<Inspector>>,
    pub coverage: Option<Box<CoverageCounts>>,
    /// How many bytes the firmware's last control code still takes.
    parameters: u8,
    selected_line: u8,
    /// Whether the last instruction read the keyboard. The next one's address tells if it was in a ROM.
    has_just_read: bool,
    /// Bytes sent to the disc controller since it last gave one back.
    bytes_sent: u32,
    marks: Marks,
}

impl Watch {
    /// Marks the addresses that are watched now. Call it before each run.
    pub fn ready(&mut self) -> &mut Self {
        let probes = (self.probes.iter())
            .flat_map(|it| [it.started, it.transcript, it.seeded, it.start_drawn]);
        let hooks = self.hooks.iter().map(|&(address, _)| address);
        self.marks.0 = [self.coverage.is_some() || self.mismatch == Mismatch::Harmless; 256];
        for address in probes
            .chain(hooks)
            .chain(self.goal)
            .chain(self.return_address)
            .chain([firmware::TXT_OUTPUT, self.read_key])
            .chain(firmware::KEY_TESTS)
        {
            self.marks.0[usize::from(address as u8)] = true;
        }
        self
    }

    #[cold]
    fn fetch_at_mark(&mut self, registers: &Registers, memory: &Memory) -> ControlFlow<()> {
        if self.return_address == Some(registers.pc) {
            self.stop_cause = Some(StopCause::Goal);
            return ControlFlow::Break(());
        }
        match self.engine_has_started {
            true => self.fetch_in_engine(registers),
            false => self.fetch_outside_engine(registers, memory),
        }
        if let Some(coverage) = &mut self.coverage {
            let on_side_1 = self.probes.is_some();
            coverage.count(registers.pc, memory, self.engine_has_started, on_side_1);
        }
        match self.stop_cause {
            Some(_) => ControlFlow::Break(()),
            None => ControlFlow::Continue(()),
        }
    }

    fn fetch_in_engine(&mut self, registers: &Registers) {
        let Some(probes) = &self.probes else { return };
        match registers.pc {
            pc if pc == probes.transcript => {
                self.text.extend(probes.charset.character(registers.a))
            }
            pc if pc == probes.seeded => self.stop_cause = Some(StopCause::Seeded),
            pc if pc == probes.start_drawn => {
                (self.stop_cause, self.game_has_begun) = (Some(StopCause::StartDrawn), true)
            }
            pc => {
                if let Some(&(_, hook)) = self.hooks.iter().find(|(address, _)| *address == pc) {
                    self.stop_cause = Some(StopCause::Hook(hook));
                }
            }
        }
    }

    fn take_firmware_code(&mut self, code: u8) {
        match code {
            _ if self.parameters > 0 => self.parameters -= 1,
            b'\n' => self.text.push('\n'),
            4 | 14 | 15 | 22 | 23 => self.parameters = 1,
            29 | 31 => self.parameters = 2,
            28 => self.parameters = 3,
            26 => self.parameters = 4,
            25 => self.parameters = 9,
            _ => self.text.extend(firmware::character(code)),
        }
    }

    fn fetch_outside_engine(&mut self, registers: &Registers, memory: &Memory) {
        let (pc, is_rom) = (registers.pc, memory.is_rom(registers.pc));
        let has_just_read = std::mem::take(&mut self.has_just_read);
        if has_just_read {
            self.ready();
        }
        self.has_asked |= match is_rom {
            true => pc == self.read_key,
            false => has_just_read || firmware::KEY_TESTS.contains(&pc),
        };
        if is_rom && self.mismatch == Mismatch::Harmless && pc < RESET_END {
            self.mismatch = Mismatch::None;
        } else if is_rom && self.mismatch == Mismatch::Harmless {
            (self.mismatch, self.stop_cause) = (Mismatch::Fatal, Some(StopCause::WrongFirmware));
        } else if pc == firmware::TXT_OUTPUT {
            self.take_firmware_code(registers.a);
        } else if self.goal == Some(pc) && !is_rom {
            self.stop_cause = Some(StopCause::Goal);
        } else if self
            .probes
            .as_ref()
            .is_some_and(|probes| probes.started == pc)
        {
            self.engine_has_started = !is_rom;
            self.game_has_begun = false;
            self.stop_cause = self.engine_has_started.then_some(StopCause::Started);
        }
    }
}

impl Observer for Watch {
    #[inline(always)]
    fn fetch(&mut self, registers: &Registers, memory: &Memory) -> ControlFlow<()> {
        if let Some(inspector) = &mut self.inspector {
            _ = inspector.fetch(registers, memory);
        }
        match self.marks.0[usize::from(registers.pc as u8)] {
            true => self.fetch_at_mark(registers, memory),
            false => ControlFlow::Continue(()),
        }
    }

    #[inline(always)]
    fn write(&mut self, address: u16, value: u8) {
        if let Some(inspector) = &mut self.inspector {
            inspector.write(address, value);
        }
    }

    fn heeds_hazards(&self) -> bool {
        self.inspector.is_some()
    }

    fn hazard(&mut self, hazard: Hazard) {
        if let Some(inspector) = &mut self.inspector {
            inspector.hazard(hazard);
        }
    }

    #[inline]
    fn port(&mut self, access: PortAccess) {
        const PPI_MASK: u16 = 0x0B00;
        const PPI_PORT_A: u16 = 0x0000;
        const PPI_PORT_C: u16 = 0x0200;
        const DISC_MASK: u16 = 0x0581;
        const DISC_DATA: u16 = 0x0101;

        match (access.port & PPI_MASK, access.is_write) {
            (PPI_PORT_C, true) => self.selected_line = access.value & 0x0F,
            (PPI_PORT_A, false) => {
                self.lines_read |= 1 << self.selected_line;
                if !self.engine_has_started {
                    (self.has_just_read, self.marks) = (true, Marks::default());
                }
            }
            _ => {}
        }
        if access.port & DISC_MASK == DISC_DATA {
            self.bytes_sent = if access.is_write {
                self.bytes_sent.saturating_add(1)
            } else {
                0
            };
            if self.stops_mid_write && self.bytes_sent == MID_SECTOR {
                self.stop_cause = Some(StopCause::MidWrite);
                // The next instruction stops, wherever it is.
                self.marks = Marks::default();
            }
        }
    }
}
