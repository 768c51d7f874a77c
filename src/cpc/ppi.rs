//! The 8255 parallel interface. Nothing on a CPC answers the handshakes of its modes 1 and 2.
//!
//! Port A is the PSG's data bus. Port B reads VSYNC and the board's links. Port C selects a line
//! of the keyboard, and tells the PSG what to do.

const A_HAS_HANDSHAKE: u8 = 0x60;
const B_HAS_HANDSHAKE: u8 = 0x04;
const A_IS_INPUT: u8 = 0x10;
const HIGH_C_IS_INPUT: u8 = 0x08;
const B_IS_INPUT: u8 = 0x02;
const LOW_C_IS_INPUT: u8 = 0x01;
const IS_MODE_WORD: u8 = 0x80;

pub const PORT_A: usize = 0;
pub const PORT_B: usize = 1;
pub const PORT_C: usize = 2;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Ppi {
    pub latches: [u8; 3],
    pub control: u8,
}

impl Default for Ppi {
    /// A reset makes every port an input.
    fn default() -> Self {
        Self {
            latches: [0; 3],
            control: IS_MODE_WORD | A_IS_INPUT | HIGH_C_IS_INPUT | B_IS_INPUT | LOW_C_IS_INPUT,
        }
    }
}

impl Ppi {
    /// Port 3 is the control register.
    pub fn write(&mut self, port: usize, value: u8) {
        if port == PORT_C {
            // A group that is not in mode 0 takes its bits only one at a time, through port 3.
            let locked = self.pins_if(A_HAS_HANDSHAKE, 0xF8) | self.pins_if(B_HAS_HANDSHAKE, 0x07);
            self.latches[PORT_C] = self.latches[PORT_C] & locked | value & !locked;
        } else if let Some(latch) = self.latches.get_mut(port) {
            *latch = value;
        } else if value & IS_MODE_WORD != 0 {
            self.control = value;
            self.latches = [0; 3];
        } else {
            let bit = value >> 1 & 7;
            self.latches[PORT_C] = self.latches[PORT_C] & !(1 << bit) | (value & 1) << bit;
        }
    }

    /// The levels on a port's pins: the latch for outputs, and `outside` for inputs.
    pub fn pins(&self, port: usize, outside: u8) -> u8 {
        let inputs = self.inputs(port);
        self.latches[port] & !inputs | outside & inputs
    }

    pub fn is_input(&self, port: usize) -> bool {
        self.inputs(port) != 0
    }

    fn inputs(&self, port: usize) -> u8 {
        match port {
            PORT_A => self.pins_if(A_IS_INPUT, 0xFF),
            PORT_B => self.pins_if(B_IS_INPUT, 0xFF),
            _ => self.pins_if(HIGH_C_IS_INPUT, 0xF0) | self.pins_if(LOW_C_IS_INPUT, 0x0F),
        }
    }

    fn pins_if(&self, flag: u8, pins: u8) -> u8 {
        if self.control & flag == 0 { 0 } else { pins }
    }
}
