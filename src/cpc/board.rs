//! The main board: every chip but the Z80, and the decoding of port addresses that selects them.

use super::{
    Config, Frame, Hazard, Memory,
    fdc::Fdc,
    keyboard::Matrix,
    memory::{Mapping, ROMS_OFF},
    ppi::{PORT_A, PORT_B, PORT_C, Ppi},
    psg::{self, Psg},
    time::{Micros, TStates},
    video::Video,
};

/// Where a run puts its picture and its sound. What is `None` is not computed.
#[derive(Default)]
pub struct Output<'a> {
    pub frame: Option<&'a mut Frame>,
    /// The run appends left and right samples, at [`SAMPLE_RATE`](super::SAMPLE_RATE).
    pub samples: Option<&'a mut Vec<[i16; 2]>>,
}

/// What the Z80 reads when no chip drives the data bus.
pub const FLOATING_BUS: u8 = 0xFF;
/// What the PPI's port B reads, apart from VSYNC in bit 0: the board's jumpers say Amstrad and 50
/// Hz, and no printer is ready.
const PORT_B_INPUTS: u8 = 0x5E;

// The PSG's function, which the top two bits of the PPI's port C choose (its pins BDIR and BC1).
const PSG_IDLE: u8 = 0;
const PSG_READ: u8 = 1;
const PSG_WRITE: u8 = 2;
const PSG_SELECT: u8 = 3;

/// The address of an I/O port. Each chip decodes only a few of its bits, so one access may reach
/// several chips.
#[derive(Clone, Copy)]
pub struct Port(pub u16);

impl Port {
    fn selects_gate_array(self) -> bool {
        self.0 & 0xC000 == 0x4000
    }

    fn selects_banking(self, value: u8) -> bool {
        self.0 & 0x8000 == 0 && value >> 6 == 3
    }

    pub fn selects_crtc(self) -> bool {
        self.0 & 0x4000 == 0
    }

    pub fn writes_crtc_register(self) -> bool {
        self.selects_crtc() && self.register() == 1
    }

    fn selects_rom(self) -> bool {
        self.0 & 0x2000 == 0
    }

    fn selects_ppi(self) -> bool {
        self.0 & 0x0800 == 0
    }

    fn selects_motor(self) -> bool {
        self.0 & 0x0580 == 0
    }

    fn selects_fdc(self) -> bool {
        self.0 & 0x0580 == 0x0100
    }

    /// A quick test for any chip but the CRTC and the Gate Array. The ROM latch, the PPI and the
    /// disc interface need address bit 13, 11 and 10 to be low, in that order.
    #[inline(always)]
    fn may_select_other_chips(self, value: u8) -> bool {
        !self.0 & 0x2C00 != 0 || self.selects_banking(value)
    }

    /// Address bits 8 and 9, which choose one of the four ports of the CRTC or of the PPI. The
    /// CRTC's are select, write, status and read.
    fn register(self) -> usize {
        usize::from(self.0 >> 8 & 3)
    }
}

#[derive(Clone)]
pub struct Board {
    pub memory: Memory,
    pub video: Video,
    pub ppi: Ppi,
    pub psg: Psg,
    pub keyboard: Matrix,
    pub fdc: Fdc,
}

impl Board {
    pub fn new(config: &Config) -> Self {
        Self {
            memory: Memory::new(&config.roms, config.model.ram_size()),
            video: Video::new(config.crtc),
            ppi: Ppi::default(),
            psg: Psg::default(),
            keyboard: Matrix::default(),
            fdc: Fdc::default(),
        }
    }

    pub fn reset(&mut self, now: Micros) {
        self.memory.map(Mapping::default());
        self.video.reset();
        self.ppi = Ppi::default();
        self.psg.reset();
        self.fdc.reset(now);
    }

    /// Runs every chip up to the time `now`.
    pub fn catch_up(&mut self, now: Micros, output: &mut Output) {
        self.catch_up_video(now, output);
        self.psg.catch_up(now, output.samples.as_deref_mut());
        self.fdc.catch_up(now);
    }

    #[inline(always)]
    pub fn catch_up_video(&mut self, now: Micros, output: &mut Output) {
        if self.video.time < now {
            let frame = output.frame.as_deref_mut();
            self.video.catch_up(now, self.memory.base_ram(), frame);
        }
    }

    /// Writes to a port. `request` is when the Z80's IORQ pin falls, and most chips see the write
    /// in that microsecond.
    #[inline(always)]
    pub fn write_port(&mut self, port: Port, value: u8, request: TStates, output: &mut Output) {
        let now = request.to_micros_floor();
        if port.selects_crtc() {
            self.write_crtc(port, value, request, output);
        }
        if port.selects_gate_array() {
            self.write_gate_array(value, now, output);
        }
        if port.may_select_other_chips(value) {
            self.write_other_chips(port, value, now, output);
        }
    }

    /// This is not inlined, so that the many writes of a raster effect do not pay for it.
    #[inline(never)]
    fn write_other_chips(&mut self, port: Port, value: u8, now: Micros, output: &mut Output) {
        if port.selects_banking(value) {
            self.remap(|mapping| mapping.banking = value & 0x3F);
        }
        if port.selects_rom() {
            self.remap(|mapping| mapping.upper_slot = value);
        }
        if port.selects_ppi() {
            self.ppi.write(port.register(), value);
            self.drive_psg(now, output);
        }
        if port.selects_motor() {
            self.fdc.switch_motor(value & 1 != 0, now);
        }
        if port.selects_fdc() {
            self.fdc.write_data(value, now);
        }
    }

    /// Reads a port. `request` is when the Z80's IORQ pin falls, and `end` the microsecond in which
    /// the Z80 takes the byte.
    #[inline(always)]
    pub fn read_port(
        &mut self,
        port: Port,
        request: TStates,
        end: Micros,
        output: &mut Output,
    ) -> u8 {
        // The CRTC cannot tell a read from a write, so it takes whatever is on the bus.
        if port.selects_crtc() {
            self.write_crtc(port, FLOATING_BUS, request, output);
        }
        let mut value = FLOATING_BUS;
        if port.selects_crtc() && port.register() >= 2 {
            // An ASIC reports its counters as this microsecond begins. Type 1 reports the result of
            // comparing them, so it must have run this microsecond too.
            let compares = !self.video.crtc.kind.is_asic();
            self.catch_up_video(end + Micros(compares.into()), output);
            let crtc = &self.video.crtc;
            value &= match port.register() {
                2 => crtc.status().unwrap_or(FLOATING_BUS),
                _ => crtc.read(),
            };
        }
        if port.selects_ppi() {
            value &= self.read_ppi(port.register(), end, output);
        }
        if port.selects_fdc() {
            value &= match port.0 & 1 {
                0 => self.fdc.read_status(end),
                _ => self.fdc.read_data(end),
            };
        }
        value
    }

    fn remap(&mut self, change: impl FnOnce(&mut Mapping)) {
        let mut mapping = self.memory.mapping();
        change(&mut mapping);
        self.memory.map(mapping);
    }

    #[inline(always)]
    fn write_crtc(&mut self, port: Port, value: u8, request: TStates, output: &mut Output) {
        match port.register() {
            0 => self.video.crtc.select(value),
            1 => {
                let now = self.video.crtc.write_time(request);
                self.catch_up_video(self.video.catch_up_time_for_write(now), output);
                self.video.crtc.write(value);
            }
            _ => {}
        }
    }

    /// The top two bits of the value choose the register: the pen, that pen's colour, or the mode.
    #[inline(always)]
    fn write_gate_array(&mut self, value: u8, now: Micros, output: &mut Output) {
        match value >> 6 {
            0 => self.video.gate_array.select_pen(value),
            // Only the picture depends on when an ink changes, so without one it changes at once.
            1 if output.frame.is_none() => self.video.set_ink(self.video.gate_array.pen, value),
            1 => self.video.set_ink_at(now, self.video.gate_array.pen, value),
            2 => self.write_mode(value, now, output),
            _ => {}
        }
    }

    /// Writes the Gate Array's mode register, which also switches the ROMs and can reset the
    /// interrupt counter.
    #[inline(never)]
    fn write_mode(&mut self, value: u8, now: Micros, output: &mut Output) {
        self.remap(|mapping| mapping.roms_off = value & ROMS_OFF);
        if value & 3 != self.video.gate_array.next_mode {
            self.catch_up_video(now, output);
            self.video.gate_array.next_mode = value & 3;
        }
        if value & 0x10 != 0 {
            // The reset wins over an increment of the counter in the same microsecond.
            self.catch_up_video(now + Micros(1), output);
            self.video.gate_array.reset_interrupt_counter();
        }
    }

    pub fn psg_function(&self) -> u8 {
        self.ppi.port_c() >> 6
    }

    /// The hazard, if any, of a read that has just been made.
    #[inline(always)]
    pub fn read_hazard(&self, port: Port) -> Option<Hazard> {
        (port.selects_fdc() && self.fdc.has_overrun()).then_some(Hazard::Overrun)
    }

    /// The hazard, if any, of a write that has just been made. `before` is the PSG's function
    /// before the write.
    #[inline(always)]
    pub fn write_hazard(&self, port: Port, before: u8) -> Option<Hazard> {
        if port.selects_ppi() {
            self.ppi_hazard(port, before)
        } else if port.selects_fdc() {
            self.fdc.command_hazard()
        } else {
            None
        }
    }

    fn ppi_hazard(&self, port: Port, before: u8) -> Option<Hazard> {
        let drives_keyboard = usize::from(self.psg.selected) == psg::MIXER
            && self.ppi.latches[PORT_A] & psg::IO_PORT_IS_OUTPUT != 0;
        Some(match (self.psg_function(), self.ppi.is_input(PORT_A)) {
            _ if port.register() > PORT_C && !self.ppi.is_input(PORT_B) => Hazard::PortBIsOutput,
            (PSG_IDLE, _) => return None,
            (PSG_READ, false) => Hazard::PsgReadIntoOutput,
            (PSG_WRITE | PSG_SELECT, true) => Hazard::PsgWriteFromInput,
            (function, _) if before != PSG_IDLE && before != function => Hazard::PsgNotIdled,
            (PSG_WRITE, _) if drives_keyboard => Hazard::PsgDrivesKeyboard,
            _ => return None,
        })
    }

    /// Passes the PPI's outputs to the PSG, which acts on levels and not on edges: it follows port
    /// A for as long as port C says select or write.
    fn drive_psg(&mut self, now: Micros, output: &mut Output) {
        let data = self.ppi.pins(PORT_A, FLOATING_BUS);
        match self.psg_function() {
            PSG_SELECT => self.psg.selected = data,
            PSG_WRITE => {
                self.psg.catch_up(now, output.samples.as_deref_mut());
                self.psg.write(data);
            }
            _ => {}
        }
    }

    fn read_ppi(&mut self, port: usize, now: Micros, output: &mut Output) -> u8 {
        match port {
            PORT_A if self.psg_function() == PSG_READ => {
                let keys = self.keyboard.scan(self.ppi.port_c() & 0x0F);
                let answer = self.psg.read(keys).unwrap_or(FLOATING_BUS);
                self.ppi.pins(PORT_A, answer)
            }
            PORT_A => self.ppi.pins(PORT_A, FLOATING_BUS),
            PORT_B => {
                self.catch_up_video(now + Micros(1), output);
                let vsync = u8::from(self.video.crtc.in_vsync());
                self.ppi.read_b(PORT_B_INPUTS | vsync)
            }
            PORT_C => self.ppi.read_c(),
            _ => FLOATING_BUS,
        }
    }
}
