//! A whole computer, and the loop that runs it.

use std::{fmt, ops::ControlFlow};

use super::{
    Config, Drive, Key, Memory, Observer, Output, Registers,
    board::Board,
    bus::TimedBus,
    keyboard::Matrix,
    time::{Micros, TStates},
    z80::Z80,
};
use crate::media::dsk::Disc;

/// The length of a standard frame: 312 lines of 64 µs, as the firmware programs the CRTC.
pub const FRAME_MICROS: u64 = 19_968;

/// Why a run returned.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Stop {
    /// The time is up, or the frame has ended.
    Elapsed,
    /// The observer stopped the run before the instruction at PC.
    Observer,
}

/// A CPC. The chips lag behind the Z80 only during a run: between runs, all of its state is
/// current.
#[derive(Clone)]
pub struct Machine {
    pub(super) config: Config,
    pub(super) cpu: Z80,
    pub(super) t_states: TStates,
    pub(super) board: Board,
    /// The address at which an observer stopped the last run. The next run does not show it that
    /// instruction again.
    pub(super) stopped_at: Option<u16>,
    pub(super) edits: u64,
}

impl Machine {
    /// A machine at the instant of power-on.
    pub fn new(config: Config) -> Self {
        let mut cpu = Z80::default();
        cpu.reset();
        Self {
            cpu,
            t_states: TStates::ZERO,
            board: Board::new(&config),
            stopped_at: None,
            edits: 0,
            config,
        }
    }

    /// Resets the chips. RAM, the discs and the clock are kept. A sector that was being written is
    /// left with a bad CRC.
    pub fn reset(&mut self) {
        self.edits += 1;
        self.cpu.reset();
        self.board.reset(self.now());
        self.stopped_at = None;
    }

    /// Runs whole instructions until at least `micros` more have passed.
    pub fn run(&mut self, micros: u64, output: &mut Output, observer: &mut impl Observer) -> Stop {
        let end = self.now().saturating_add(Micros(micros));
        self.run_until(end, false, output, observer)
    }

    /// Runs until the monitor's beam next flies back to the top, which it does even with no VSYNC.
    /// If `output` has had the same frame since the previous flyback, that frame is then complete.
    pub fn run_frame(&mut self, output: &mut Output, observer: &mut impl Observer) -> Stop {
        self.run_until(Micros::MAX, true, output, observer)
    }

    fn run_until(
        &mut self,
        end: Micros,
        to_flyback: bool,
        output: &mut Output,
        observer: &mut impl Observer,
    ) -> Stop {
        // A local copy is faster, since its registers are not reached through a pointer.
        let mut cpu = self.cpu.clone();
        let flybacks = self.board.video.monitor.flybacks;
        let mut already_seen = self.stopped_at == Some(cpu.registers.pc);
        let mut bus = TimedBus::new(self.t_states, &mut self.board, output, observer);
        let stop = 'run: loop {
            bus.catch_up_video_if_due();
            let (now, video) = (bus.now(), &bus.board.video);
            if now >= end || to_flyback && video.monitor.flybacks != flybacks {
                break Stop::Elapsed;
            }
            if bus.interrupt_requested() && cpu.accepts_interrupt() {
                already_seen = false;
                bus.observer.instant(now.0);
                bus.observer.interrupt(&cpu.registers, &bus.board.memory);
                cpu.interrupt(&mut bus);
                continue;
            }
            // A request that came just too late, or just after `EI`, is taken after one more
            // instruction.
            let is_pending = video.gate_array.interrupt && cpu.registers.iff1;
            let next_check = if is_pending { now } else { bus.earliest_event } + Micros(1);
            let until = end.min(next_check);
            if cpu.registers.halted {
                // A halted Z80 makes one opcode fetch in each microsecond.
                cpu.stay_halted((until - now).0);
                bus.t_states = until.to_t_states();
                continue;
            }
            bus.deadline = (until - Micros(1)).to_t_states();
            bus.observer.instant(now.0);
            let mut flow = match std::mem::take(&mut already_seen) {
                true => ControlFlow::Continue(()),
                false => bus.observer.fetch(&cpu.registers, &bus.board.memory),
            };
            while flow.is_continue() {
                cpu.step(&mut bus);
                if bus.t_states > bus.deadline {
                    continue 'run;
                }
                bus.observer.instant(bus.now().0);
                flow = bus.observer.fetch(&cpu.registers, &bus.board.memory);
            }
            already_seen = true;
            break Stop::Observer;
        };
        self.t_states = bus.t_states;
        self.stopped_at = already_seen.then_some(cpu.registers.pc);
        self.cpu = cpu;
        self.board.catch_up(self.now(), output);
        stop
    }

    pub fn config(&self) -> &Config {
        &self.config
    }

    /// Emulated time since power-on.
    pub fn micros(&self) -> u64 {
        self.now().0
    }

    pub(super) fn now(&self) -> Micros {
        self.t_states.to_micros_ceil()
    }

    pub fn set_key(&mut self, key: Key, down: bool) {
        self.board.keyboard.set(key, down);
    }

    pub fn release_keys(&mut self) {
        self.board.keyboard = Matrix::default();
    }

    /// Inserts a disc, and returns the one that was in the drive.
    pub fn insert(&mut self, drive: Drive, disc: Disc) -> Option<Disc> {
        self.edits += 1;
        self.board.fdc.change_disc(drive, Some(disc))
    }

    pub fn eject(&mut self, drive: Drive) -> Option<Disc> {
        self.edits += 1;
        self.board.fdc.change_disc(drive, None)
    }

    /// The disc in a drive, with all that has been written to it.
    pub fn disc(&self, drive: Drive) -> Option<&Disc> {
        self.board.fdc.drives[drive as usize].disc.as_ref()
    }

    /// Gives a sector a CRC error, or removes it, without taking the disc out of the drive.
    pub fn set_crc_error(&mut self, drive: Drive, track: u8, sector: u8, error: bool) {
        self.edits += 1;
        if let Some(disc) = &mut self.board.fdc.drives[drive as usize].disc {
            disc.set_crc_error(track, sector, error);
        }
    }

    /// Sets the write-protect tab of the disc in a drive. A newly inserted disc is writable.
    pub fn set_protected(&mut self, drive: Drive, protected: bool) {
        self.edits += 1;
        self.board.fdc.drives[drive as usize].protected = protected;
    }

    pub fn motor_on(&self) -> bool {
        self.board.fdc.motor.on
    }

    pub fn memory(&self) -> &Memory {
        &self.board.memory
    }

    /// Reads the RAM that is banked in at an address, even under a ROM.
    pub fn peek(&self, address: u16) -> u8 {
        self.board.memory.peek(address)
    }

    pub fn poke(&mut self, address: u16, value: u8) {
        self.edits += 1;
        self.board.memory.write(address, value);
    }

    /// All 64K or 128K of RAM, in physical order, whatever the banking.
    pub fn ram(&self) -> &[u8] {
        self.board.memory.ram()
    }

    pub fn ram_mut(&mut self) -> &mut [u8] {
        self.edits += 1;
        self.board.memory.ram_mut()
    }

    /// Swaps out the buffer that holds the RAM and the ROMs, so that a history of many machines can
    /// store it more compactly. Swap in a buffer of the same length before using the machine again.
    pub fn swap_memory(&mut self, bytes: Box<[u8]>) -> Box<[u8]> {
        self.board.memory.swap(bytes)
    }

    pub fn registers(&self) -> &Registers {
        &self.cpu.registers
    }

    pub fn registers_mut(&mut self) -> &mut Registers {
        self.edits += 1;
        &mut self.cpu.registers
    }

    pub fn psg_registers(&self) -> [u8; 16] {
        self.board.psg.registers
    }

    pub fn crtc_registers(&self) -> [u8; 18] {
        self.board.video.crtc.registers
    }

    /// The screen mode last written to the Gate Array, which applies it at the next HSYNC.
    pub fn screen_mode(&self) -> u8 {
        self.board.video.gate_array.next_mode
    }
}

impl fmt::Debug for Machine {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.debug_struct("Machine")
            .field("model", &self.config.model)
            .field("micros", &self.micros())
            .field("registers", &self.cpu.registers)
            .finish_non_exhaustive()
    }
}
