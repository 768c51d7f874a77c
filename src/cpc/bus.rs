//! The Z80's bus during a run: it gives each access its time, and wakes the chips that must see it.
//!
//! The Gate Array holds WAIT for three T-states in four. A cycle that samples it at any other moment
//! is stretched, so that its last three or four T-states always start on a microsecond.

use super::{
    Observer, Output, PortAccess,
    board::{Board, FLOATING_BUS, Port},
    memory::{BASE_BLOCKS, MOST_BLOCKS},
    z80::Bus,
};

pub const T_STATES_PER_MICRO: u64 = 4;

/// The first time from `t_states` on that starts a microsecond.
#[inline(always)]
fn aligned(t_states: u64) -> u64 {
    (t_states + (T_STATES_PER_MICRO - 1)) & !(T_STATES_PER_MICRO - 1)
}

/// The number of microseconds that have begun.
#[inline(always)]
pub fn micros(t_states: u64) -> u64 {
    aligned(t_states) / T_STATES_PER_MICRO
}

pub struct TimedBus<'a, 'o, O> {
    pub t_states: u64,
    /// The run loop must look up from the instructions once `t_states` has passed this.
    pub deadline: u64,
    /// The video brings no interrupt and no flyback before this microsecond.
    pub quiet_until: u64,
    pub board: &'a mut Board,
    pub output: &'a mut Output<'o>,
    pub observer: &'a mut O,
    /// For each block of RAM, a T-state up to which the picture is known not to depend on it.
    unseen_until: [u64; MOST_BLOCKS],
}

impl<'a, 'o, O: Observer> TimedBus<'a, 'o, O> {
    pub fn new(
        t_states: u64,
        board: &'a mut Board,
        output: &'a mut Output<'o>,
        observer: &'a mut O,
    ) -> Self {
        Self {
            t_states,
            deadline: 0,
            quiet_until: board.video.quiet_until(),
            board,
            output,
            observer,
            unseen_until: [0; MOST_BLOCKS],
        }
    }

    /// Runs the video through the microsecond that the Z80 is in.
    #[inline]
    fn catch_up_video(&mut self) {
        let now = micros(self.t_states);
        self.board.catch_up_video(now, self.output);
    }

    /// Likewise, but only if it may have an interrupt or a flyback to show.
    #[inline]
    pub fn wake_video(&mut self) {
        if micros(self.t_states) > self.quiet_until {
            self.catch_up_video();
            self.quiet_until = self.board.video.quiet_until();
        }
    }

    /// INT as the Z80 samples it, in the last T-state of an instruction. It rises halfway through a
    /// microsecond, too late for an instruction that ends in the first half, or with an ASIC a
    /// T-state sooner. The video is awake.
    #[inline]
    pub fn interrupt_requested(&self) -> bool {
        let video = &self.board.video;
        let lead = 1 + u64::from(video.crtc.kind.is_asic());
        video.gate_array.interrupt
            && self.t_states + lead >= video.interrupt_since * T_STATES_PER_MICRO
    }

    /// After an access. For a write, it takes what the PSG was asked to do before.
    #[inline(always)]
    fn look_for_hazard(&mut self, port: Port, psg_function: Option<u8>) {
        if self.observer.heeds_hazards()
            && let Some(hazard) = self.board.hazard(port, psg_function)
        {
            self.observer.hazard(hazard);
        }
    }

    /// Spends an I/O cycle, and gives the T-state at which IORQ falls and the microsecond in which it rises.
    #[inline]
    fn port_cycle(&mut self) -> (u64, u64) {
        let request = self.t_states + 1;
        self.t_states = aligned(request) + 3;
        (request, self.t_states / T_STATES_PER_MICRO)
    }

    /// After an access: what was foreseen of the video may no longer hold.
    #[inline(always)]
    fn revise_forecasts(&mut self, port: Port) {
        if port.writes_crtc_register() {
            self.unseen_until = [0; MOST_BLOCKS];
            let video = &self.board.video;
            if video.crtc.selects_timing() {
                self.quiet_until = self.quiet_until.min(video.quiet_until());
                self.deadline = self.deadline.min(self.quiet_until * T_STATES_PER_MICRO);
            }
        }
    }

    /// Before a write: draws the byte as it was, if the beam may have passed it.
    #[inline(never)]
    fn show_old_byte(&mut self, address: u16, block: usize) {
        if self.output.frame.is_none() || block >= BASE_BLOCKS {
            self.unseen_until[block] = u64::MAX;
            return;
        }
        let (video, now) = (&self.board.video, micros(self.t_states));
        let unseen_until = video.time + video.micros_without_block(block as u16);
        self.unseen_until[block] = unseen_until * T_STATES_PER_MICRO;
        if now > unseen_until && video.may_have_shown(address, now) {
            // Whole lines are the quickest to draw, and often enough.
            self.board
                .catch_up_video(video.line_start(now), self.output);
            if self.board.video.may_have_shown(address, now) {
                self.catch_up_video();
            }
        }
    }
}

impl<O: Observer> Bus for TimedBus<'_, '_, O> {
    #[inline(always)]
    fn fetch(&mut self, address: u16) -> u8 {
        self.t_states = aligned(self.t_states) + 4;
        self.board.memory.read(address)
    }

    #[inline(always)]
    fn read(&mut self, address: u16) -> u8 {
        self.t_states = aligned(self.t_states) + 3;
        let value = self.board.memory.read(address);
        self.observer.read(address, value);
        value
    }

    #[inline(always)]
    fn write(&mut self, address: u16, value: u8) {
        self.t_states = aligned(self.t_states) + 3;
        let block = self.board.memory.block(address) % MOST_BLOCKS;
        if self.t_states > self.unseen_until[block] {
            self.show_old_byte(address, block);
        }
        self.board.memory.write(address, value);
        self.observer.write(address, value);
    }

    fn input(&mut self, port: u16) -> u8 {
        let (request, end) = self.port_cycle();
        let value = self.board.read_port(Port(port), request, end, self.output);
        self.revise_forecasts(Port(port));
        self.look_for_hazard(Port(port), None);
        self.observer.port(PortAccess {
            micros: end,
            port,
            value,
            is_write: false,
        });
        value
    }

    fn output(&mut self, port: u16, value: u8) {
        let (request, _) = self.port_cycle();
        let psg_function = self
            .observer
            .heeds_hazards()
            .then(|| self.board.psg_function());
        self.board
            .write_port(Port(port), value, request, self.output);
        self.revise_forecasts(Port(port));
        self.look_for_hazard(Port(port), psg_function);
        self.observer.port(PortAccess {
            micros: request / T_STATES_PER_MICRO,
            port,
            value,
            is_write: true,
        });
    }

    fn acknowledge(&mut self) -> u8 {
        // The Z80 adds two wait states of its own before it samples WAIT.
        self.t_states = aligned(self.t_states + 2) + 4;
        self.catch_up_video();
        self.board.video.gate_array.acknowledge();
        FLOATING_BUS
    }

    #[inline(always)]
    fn idle(&mut self, t_states: u8) {
        self.t_states += u64::from(t_states);
    }

    #[inline(always)]
    fn preview(&self, address: u16) -> u8 {
        self.board.memory.read(address)
    }

    #[inline(always)]
    fn halted(&mut self) {
        self.deadline = 0;
    }

    #[inline(always)]
    fn interrupts_enabled(&mut self) {
        if self.board.video.gate_array.interrupt {
            self.deadline = 0;
        }
    }
}
