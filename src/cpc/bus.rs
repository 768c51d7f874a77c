//! The Z80's bus during a run. It times each access, and first brings up to date the chips that the
//! access affects.
//!
//! The Gate Array holds WAIT for three T-states in four. A cycle that samples it at any other moment
//! is stretched, so that its last three or four T-states always start on a microsecond.

use super::{
    Observer, Output, PortAccess,
    board::{Board, FLOATING_BUS, Port},
    memory::{BASE_BLOCKS, MAX_BLOCKS},
    time::{Micros, TStates},
    z80::Bus,
};

pub struct TimedBus<'a, 'o, O> {
    pub t_states: TStates,
    /// Once `t_states` has passed this, the run loop must check for an interrupt, a `HALT` or the
    /// end of the run. Until then it only executes instructions.
    pub deadline: TStates,
    /// The video raises no interrupt and starts no flyback before this microsecond.
    pub earliest_event: Micros,
    pub board: &'a mut Board,
    pub output: &'a mut Output<'o>,
    pub observer: &'a mut O,
    /// For each 16K block of RAM, a time before which the video will not read it. Until then, a
    /// write to the block need not make the video catch up.
    not_displayed_until: [TStates; MAX_BLOCKS],
}

impl<'a, 'o, O: Observer> TimedBus<'a, 'o, O> {
    pub fn new(
        t_states: TStates,
        board: &'a mut Board,
        output: &'a mut Output<'o>,
        observer: &'a mut O,
    ) -> Self {
        Self {
            t_states,
            deadline: TStates::ZERO,
            earliest_event: board.video.earliest_event(),
            board,
            output,
            observer,
            not_displayed_until: [TStates::ZERO; MAX_BLOCKS],
        }
    }

    /// The end of the microsecond that the Z80 is in.
    #[inline(always)]
    pub fn now(&self) -> Micros {
        self.t_states.to_micros_ceil()
    }

    #[inline]
    fn catch_up_video(&mut self) {
        self.board.catch_up_video(self.now(), self.output);
    }

    /// Makes the video catch up, but only if an interrupt or a flyback may have happened.
    #[inline]
    pub fn catch_up_video_if_due(&mut self) {
        if self.now() > self.earliest_event {
            self.catch_up_video();
            self.earliest_event = self.board.video.earliest_event();
        }
    }

    /// Whether the Z80 sees the INT pin active, as it samples it in the last T-state of an
    /// instruction. Call [`Self::catch_up_video_if_due`] first.
    ///
    /// INT becomes active halfway through a microsecond, which is too late for an instruction that
    /// ends in the first half. With an ASIC, it does so a T-state sooner.
    #[inline]
    pub fn interrupt_requested(&self) -> bool {
        let video = &self.board.video;
        let lead = TStates(1 + u64::from(video.crtc.kind.is_asic()));
        video.gate_array.interrupt && self.t_states + lead >= video.interrupt_since.to_t_states()
    }

    /// Spends an I/O cycle. Returns the time at which IORQ falls, and the microsecond in which it
    /// rises.
    #[inline]
    fn port_cycle(&mut self) -> (TStates, Micros) {
        let request = self.t_states + TStates(1);
        self.t_states = request.align_up() + TStates(3);
        (request, self.t_states.to_micros_floor())
    }

    /// The video's forecasts assume that the CRTC's registers do not change. If this access has
    /// changed one, drops the forecasts that depend on it.
    #[inline(always)]
    fn invalidate_forecasts(&mut self, port: Port) {
        if port.writes_crtc_register() {
            self.not_displayed_until = [TStates::ZERO; MAX_BLOCKS];
            let video = &self.board.video;
            if video.crtc.selects_timing() {
                self.earliest_event = self.earliest_event.min(video.earliest_event());
                self.deadline = self.deadline.min(self.earliest_event.to_t_states());
            }
        }
    }

    /// The video runs behind the Z80. If the beam may already have passed a byte that is about to
    /// be written, this makes the video catch up, so that it draws the old value.
    #[inline(never)]
    fn draw_before_write(&mut self, address: u16, block: usize) {
        if self.output.frame.is_none() || block >= BASE_BLOCKS {
            self.not_displayed_until[block] = TStates::MAX;
            return;
        }
        let (video, now) = (&self.board.video, self.now());
        let not_displayed_until = video.time + video.micros_to_block(block as u16);
        self.not_displayed_until[block] = not_displayed_until.to_t_states();
        if now > not_displayed_until && video.may_have_displayed(address, now) {
            // Whole lines are the quickest to draw, so first try stopping where this line starts.
            self.board
                .catch_up_video(video.line_start(now), self.output);
            if self.board.video.may_have_displayed(address, now) {
                self.catch_up_video();
            }
        }
    }
}

impl<O: Observer> Bus for TimedBus<'_, '_, O> {
    #[inline(always)]
    fn fetch(&mut self, address: u16) -> u8 {
        self.t_states = self.t_states.align_up() + TStates(4);
        self.board.memory.read(address)
    }

    #[inline(always)]
    fn read(&mut self, address: u16) -> u8 {
        self.t_states = self.t_states.align_up() + TStates(3);
        let value = self.board.memory.read(address);
        self.observer.read(address, value);
        value
    }

    #[inline(always)]
    fn write(&mut self, address: u16, value: u8) {
        self.t_states = self.t_states.align_up() + TStates(3);
        let block = self.board.memory.block(address) % MAX_BLOCKS;
        if self.t_states > self.not_displayed_until[block] {
            self.draw_before_write(address, block);
        }
        self.board.memory.write(address, value);
        self.observer.write(address, value);
    }

    fn input(&mut self, port: u16) -> u8 {
        let (request, end) = self.port_cycle();
        let value = self.board.read_port(Port(port), request, end, self.output);
        self.invalidate_forecasts(Port(port));
        if self.observer.heeds_hazards()
            && let Some(hazard) = self.board.read_hazard(Port(port))
        {
            self.observer.hazard(hazard);
        }
        self.observer.port(PortAccess {
            micros: end.0,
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
        self.invalidate_forecasts(Port(port));
        if let Some(before) = psg_function
            && let Some(hazard) = self.board.write_hazard(Port(port), before)
        {
            self.observer.hazard(hazard);
        }
        self.observer.port(PortAccess {
            micros: request.to_micros_floor().0,
            port,
            value,
            is_write: true,
        });
    }

    fn acknowledge(&mut self) -> u8 {
        // The Z80 adds two wait states of its own before it samples WAIT.
        self.t_states = (self.t_states + TStates(2)).align_up() + TStates(4);
        self.catch_up_video();
        self.board.video.gate_array.acknowledge();
        FLOATING_BUS
    }

    #[inline(always)]
    fn idle(&mut self, t_states: u8) {
        self.t_states += TStates(t_states.into());
    }

    #[inline(always)]
    fn preview(&self, address: u16) -> u8 {
        self.board.memory.read(address)
    }

    #[inline(always)]
    fn halted(&mut self) {
        self.deadline = TStates::ZERO;
    }

    #[inline(always)]
    fn interrupts_enabled(&mut self) {
        if self.board.video.gate_array.interrupt {
            self.deadline = TStates::ZERO;
        }
    }
}
