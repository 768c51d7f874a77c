//! A whole computer, and the loop that runs it.

use std::{fmt, ops::ControlFlow};

use super::{
    Config, Drive, Key, Memory, Observer, Output, Registers,
    board::Board,
    bus::{T_STATES_PER_MICRO, TimedBus, micros},
    keyboard::Matrix,
    z80::Z80,
};
use crate::media::dsk::Disc;

/// 312 lines of 64 µs, as the firmware programs the CRTC.
pub const FRAME_MICROS: u64 = 19_968;

/// Why a run returned.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Stop {
    Elapsed,
    /// The instruction at PC has not run.
    Observer,
}

/// Between two runs every chip has caught up, so what a machine shows of itself is current.
#[derive(Clone)]
pub struct Machine {
    pub(super) config: Config,
    pub(super) cpu: Z80,
    pub(super) t_states: u64,
    pub(super) board: Board,
    /// The instruction that an observer has seen and stopped at.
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
            t_states: 0,
            board: Board::new(&config),
            stopped_at: None,
            edits: 0,
            config,
        }
    }

    /// The reset line. RAM, the discs and the clock are kept; a sector being written is left bad.
    pub fn reset(&mut self) {
        self.edits += 1;
        self.cpu.reset();
        self.board.reset(self.micros());
        self.stopped_at = None;
    }

    /// Runs whole instructions until at least `micros` more have passed.
    pub fn run(&mut self, micros: u64, output: &mut Output, observer: &mut impl Observer) -> Stop {
        self.run_until(
            self.micros().saturating_add(micros),
            false,
            output,
            observer,
        )
    }

    /// Runs until the monitor's beam next flies back to the top, which it does even with no VSYNC.
    /// A frame that has been drawn on since the flyback before is then whole.
    pub fn run_frame(&mut self, output: &mut Output, observer: &mut impl Observer) -> Stop {
        self.run_until(u64::MAX, true, output, observer)
    }

    fn run_until(
        &mut self,
        end: u64,
        to_flyback: bool,
        output: &mut Output,
        observer: &mut impl Observer,
    ) -> Stop {
        // On the stack, it needs no pointer.
        let mut cpu = self.cpu.clone();
        let frames = self.board.video.monitor.frames;
        let mut already_seen = self.stopped_at == Some(cpu.registers.pc);
        let mut bus = TimedBus::new(self.t_states, &mut self.board, output, observer);
        let stop = 'run: loop {
            bus.wake_video();
            let (now, video) = (micros(bus.t_states), &bus.board.video);
            if now >= end || to_flyback && video.monitor.frames != frames {
                break Stop::Elapsed;
            }
            if bus.interrupt_requested() && cpu.accepts_interrupt() {
                already_seen = false;
                bus.observer.instant(now);
                bus.observer.interrupt(&cpu.registers, &bus.board.memory);
                cpu.interrupt(&mut bus);
                continue;
            }
            // If the request only came too late, or met an `EI`, it is due after one more instruction.
            let due = video.gate_array.interrupt && cpu.registers.iff1;
            let until = end.min(if due { now } else { bus.quiet_until } + 1);
            if cpu.registers.halted {
                cpu.stay_halted(until - now);
                bus.t_states = until * T_STATES_PER_MICRO;
                continue;
            }
            bus.deadline = (until - 1) * T_STATES_PER_MICRO;
            bus.observer.instant(now);
            let mut flow = match std::mem::take(&mut already_seen) {
                true => ControlFlow::Continue(()),
                false => bus.observer.fetch(&cpu.registers, &bus.board.memory),
            };
            while flow.is_continue() {
                cpu.step(&mut bus);
                if bus.t_states > bus.deadline {
                    continue 'run;
                }
                bus.observer.instant(micros(bus.t_states));
                flow = bus.observer.fetch(&cpu.registers, &bus.board.memory);
            }
            already_seen = true;
            break Stop::Observer;
        };
        self.t_states = bus.t_states;
        self.stopped_at = already_seen.then_some(cpu.registers.pc);
        self.cpu = cpu;
        self.board.catch_up(micros(self.t_states), output);
        stop
    }

    pub fn config(&self) -> &Config {
        &self.config
    }

    /// Emulated time since power-on.
    pub fn micros(&self) -> u64 {
        micros(self.t_states)
    }

    pub fn set_key(&mut self, key: Key, down: bool) {
        self.board.keyboard.set(key, down);
    }

    pub fn release_keys(&mut self) {
        self.board.keyboard = Matrix::default();
    }

    /// Gives back the disc that was in the drive.
    pub fn insert(&mut self, drive: Drive, disc: Disc) -> Option<Disc> {
        self.edits += 1;
        self.board.fdc.change_disc(drive, Some(disc))
    }

    pub fn eject(&mut self, drive: Drive) -> Option<Disc> {
        self.edits += 1;
        self.board.fdc.change_disc(drive, None)
    }

    /// With all that has been written to it.
    pub fn disc(&self, drive: Drive) -> Option<&Disc> {
        self.board.fdc.drives[drive as usize].disc.as_ref()
    }

    /// Makes a sector of the disc in a drive go bad, or good again, while it spins.
    pub fn set_crc_error(&mut self, drive: Drive, track: u8, sector: u8, error: bool) {
        self.edits += 1;
        if let Some(disc) = &mut self.board.fdc.drives[drive as usize].disc {
            disc.set_crc_error(track, sector, error);
        }
    }

    /// The write-protect tab of the disc now in the drive. A newly inserted disc is writable.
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

    /// The RAM that is banked in at an address, even under a ROM.
    pub fn peek(&self, address: u16) -> u8 {
        self.board.memory.peek(address)
    }

    pub fn poke(&mut self, address: u16, value: u8) {
        self.edits += 1;
        self.board.memory.write(address, value);
    }

    /// All 64K or 128K, block after block.
    pub fn ram(&self) -> &[u8] {
        self.board.memory.ram()
    }

    /// Exchanges the RAM and the ROMs, so that many copies of a machine can store them once.
    /// It must have bytes of the same length back before it is used again.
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

    /// The mode that the Gate Array was last asked for.
    pub fn screen_mode(&self) -> u8 {
        self.board.video.gate_array.next_mode
    }

    /// The hardware colour of each pen, then of the border.
    pub fn inks(&self) -> [u8; 17] {
        self.board.video.gate_array.inks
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
