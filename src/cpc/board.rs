//! The chips around the Z80, and the address lines that select them.

use super::{
    Config, Frame, Hazard, Memory,
    bus::T_STATES_PER_MICRO,
    fdc::Fdc,
    keyboard::Matrix,
    memory::{Mapping, ROMS_OFF},
    ppi::{PORT_A, PORT_B, PORT_C, Ppi},
    psg::Psg,
    video::Video,
};

/// Where a run puts its picture and its sound. It does not compute what is not asked for.
#[derive(Default)]
pub struct Output<'a> {
    pub frame: Option<&'a mut Frame>,
    /// Appended to: left and right, at [`SAMPLE_RATE`](super::SAMPLE_RATE).
    pub samples: Option<&'a mut Vec<[i16; 2]>>,
}

/// What the Z80 reads when no chip drives the data bus.
pub const FLOATING_BUS: u8 = 0xFF;
/// Port B without VSYNC: the maker is Amstrad, the screen 50 Hz, and no printer is ready.
const LINKS: u8 = 0x5E;

// What the top two bits of port C ask of the PSG.
const PSG_IDLE: u8 = 0;
const PSG_READ: u8 = 1;
const PSG_WRITE: u8 = 2;
const PSG_SELECT: u8 = 3;

/// Each chip watches only a line or two of the address, so one access may reach several.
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
        self.selects_crtc() && self.function() == 1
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

    /// Any chip but the CRTC and the Gate Array: the ROM latch, the PPI and the disc interface
    /// want A13, A11 and A10 low.
    #[inline(always)]
    fn may_select_others(self, value: u8) -> bool {
        !self.0 & 0x2C00 != 0 || self.selects_banking(value)
    }

    /// Which of its four registers, for the CRTC and the PPI.
    fn function(self) -> usize {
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

    pub fn reset(&mut self, now: u64) {
        self.memory.map(Mapping::default());
        self.video.reset();
        self.ppi = Ppi::default();
        self.psg.reset();
        self.fdc.reset(now);
    }

    /// Runs every chip up to the start of microsecond `now`.
    pub fn catch_up(&mut self, now: u64, output: &mut Output) {
        self.catch_up_video(now, output);
        self.psg.catch_up(now, output.samples.as_deref_mut());
        self.fdc.catch_up(now);
    }

    #[inline(always)]
    pub fn catch_up_video(&mut self, now: u64, output: &mut Output) {
        if self.video.time < now {
            let frame = output.frame.as_deref_mut();
            self.video.catch_up(now, self.memory.base_ram(), frame);
        }
    }

    /// A write whose IORQ falls at this T-state. For most chips it counts for that microsecond.
    #[inline(always)]
    pub fn write_port(&mut self, port: Port, value: u8, t_state: u64, output: &mut Output) {
        let now = t_state / T_STATES_PER_MICRO;
        if port.selects_crtc() {
            self.write_crtc(port, value, t_state, output);
        }
        if port.selects_gate_array() {
            self.write_gate_array(value, now, output);
        }
        if port.may_select_others(value) {
            self.write_others(port, value, now, output);
        }
    }

    /// Out of line, so that a raster effect does not pay for them.
    #[inline(never)]
    fn write_others(&mut self, port: Port, value: u8, now: u64, output: &mut Output) {
        if port.selects_banking(value) {
            self.remap(|mapping| mapping.banking = value & 0x3F);
        }
        if port.selects_rom() {
            self.remap(|mapping| mapping.upper_slot = value);
        }
        if port.selects_ppi() {
            self.ppi.write(port.function(), value);
            self.drive_psg(now, output);
        }
        if port.selects_motor() {
            self.fdc.switch_motor(value & 1 != 0, now);
        }
        if port.selects_fdc() {
            self.fdc.write_data(value, now);
        }
    }

    /// A read whose IORQ falls at this T-state, and which the Z80 samples in microsecond `end`.
    #[inline(always)]
    pub fn read_port(&mut self, port: Port, t_state: u64, end: u64, output: &mut Output) -> u8 {
        // The CRTC cannot tell a read from a write.
        if port.selects_crtc() {
            self.write_crtc(port, FLOATING_BUS, t_state, output);
        }
        let mut value = FLOATING_BUS;
        if port.selects_crtc() && port.function() >= 2 {
            // An ASIC shows its counters, and type 1 what it has made of them.
            let compares = !self.video.crtc.kind.is_asic();
            self.catch_up_video(end + u64::from(compares), output);
            let crtc = &self.video.crtc;
            value &= match port.function() {
                2 => crtc.status().unwrap_or(FLOATING_BUS),
                _ => crtc.read(),
            };
        }
        if port.selects_ppi() {
            value &= self.read_ppi(port.function(), end, output);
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
    fn write_crtc(&mut self, port: Port, value: u8, t_state: u64, output: &mut Output) {
        match port.function() {
            0 => self.video.crtc.select(value),
            1 => {
                let as_it_begins = t_state.is_multiple_of(T_STATES_PER_MICRO);
                let now =
                    (self.video.crtc).takes_write_in(t_state / T_STATES_PER_MICRO, as_it_begins);
                self.catch_up_video(self.video.due_before_crtc_write(now), output);
                self.video.crtc.write(value);
            }
            _ => {}
        }
    }

    #[inline(always)]
    fn write_gate_array(&mut self, value: u8, now: u64, output: &mut Output) {
        match value >> 6 {
            0 => self.video.gate_array.select_pen(value),
            // Only the picture depends on when an ink changes.
            1 if output.frame.is_none() => self.video.set_ink(self.video.gate_array.pen, value),
            1 => self.video.set_ink_at(now, self.video.gate_array.pen, value),
            2 => self.write_mode(value, now, output),
            _ => {}
        }
    }

    /// The register that also switches the ROMs, and restarts the interrupts' counter.
    #[inline(never)]
    fn write_mode(&mut self, value: u8, now: u64, output: &mut Output) {
        self.remap(|mapping| mapping.roms_off = value & ROMS_OFF);
        if value & 3 != self.video.gate_array.next_mode {
            self.catch_up_video(now, output);
            self.video.gate_array.next_mode = value & 3;
        }
        if value & 0x10 != 0 {
            // It beats a step of the counter in the same microsecond.
            self.catch_up_video(now + 1, output);
            self.video.gate_array.restart_interrupts();
        }
    }

    pub fn psg_function(&self) -> u8 {
        self.ppi.port_c() >> 6
    }

    /// What an access has just risked. A write comes with the PSG's function before it.
    #[inline(always)]
    pub fn hazard(&self, port: Port, psg_function: Option<u8>) -> Option<Hazard> {
        match psg_function {
            Some(before) if port.selects_ppi() => self.ppi_hazard(port, before),
            Some(_) if port.selects_fdc() => self.fdc.command_hazard(),
            None if port.selects_fdc() => self.fdc.has_overrun().then_some(Hazard::Overrun),
            _ => None,
        }
    }

    fn ppi_hazard(&self, port: Port, before: u8) -> Option<Hazard> {
        const MIXER: u8 = 7;
        const PORT_IS_OUTPUT: u8 = 0x40;
        let drives_keyboard =
            self.psg.selected == MIXER && self.ppi.latches[PORT_A] & PORT_IS_OUTPUT != 0;
        Some(match (self.psg_function(), self.ppi.is_input(PORT_A)) {
            _ if port.function() > PORT_C && !self.ppi.is_input(PORT_B) => Hazard::PortBIsOutput,
            (PSG_IDLE, _) => return None,
            (PSG_READ, false) => Hazard::PsgReadIntoOutput,
            (PSG_WRITE | PSG_SELECT, true) => Hazard::PsgWriteFromInput,
            (function, _) if before != PSG_IDLE && before != function => Hazard::PsgNotIdled,
            (PSG_WRITE, _) if drives_keyboard => Hazard::PsgDrivesKeyboard,
            _ => return None,
        })
    }

    /// The PSG acts on levels: it follows port A for as long as port C asks it to.
    fn drive_psg(&mut self, now: u64, output: &mut Output) {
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

    fn read_ppi(&mut self, port: usize, now: u64, output: &mut Output) -> u8 {
        match port {
            PORT_A if self.psg_function() == PSG_READ => {
                let keys = self.keyboard.scan(self.ppi.port_c() & 0x0F);
                let answer = self.psg.read(keys).unwrap_or(FLOATING_BUS);
                self.ppi.pins(PORT_A, answer)
            }
            PORT_A => self.ppi.pins(PORT_A, FLOATING_BUS),
            PORT_B => {
                self.catch_up_video(now + 1, output);
                let vsync = u8::from(self.video.crtc.in_vsync());
                self.ppi.read_b(LINKS | vsync)
            }
            PORT_C => self.ppi.read_c(),
            _ => FLOATING_BUS,
        }
    }
}
