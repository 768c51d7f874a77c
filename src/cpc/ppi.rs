//! The PPI: an 8255 parallel interface, with three 8-bit ports that can each be an input or an
//! output.
//!
//! Port A is the PSG's data bus. Port B reads VSYNC and the board's jumpers. Port C selects a line
//! of the keyboard, and the PSG's function.
//!
//! In mode 0, the usual one, a port is a plain latch. In modes 1 and 2, some pins of port C
//! carry handshake signals, and the CPC holds their inputs at fixed levels:
//!
//! - Port A's strobe and acknowledge are always low. So its input buffer is always full, its output
//!   buffer is always empty, and it never interrupts.
//! - Port B's are always high. So it never latches an input, and its output is never acknowledged.

// The bits of the control register.
const IS_MODE_WORD: u8 = 0x80;
const A_IN_MODE_2: u8 = 0x40;
const A_IN_MODE_1: u8 = 0x20;
const A_IS_INPUT: u8 = 0x10;
const HIGH_C_IS_INPUT: u8 = 0x08;
const B_IN_MODE_1: u8 = 0x04;
const B_IS_INPUT: u8 = 0x02;
const LOW_C_IS_INPUT: u8 = 0x01;

// The bits of port C in modes 1 and 2. At the bit of each handshake input, the latch holds an
// interrupt enable.
const A_OUTPUT_EMPTY: u8 = 0x80;
const A_ACKNOWLEDGE: u8 = 0x40;
const A_INPUT_FULL: u8 = 0x20;
const A_STROBE: u8 = 0x10;
const A_INTERRUPT: u8 = 0x08;
const B_STROBE_OR_ACKNOWLEDGE: u8 = 0x04;
const B_OUTPUT_EMPTY: u8 = 0x02;
const B_INTERRUPT: u8 = 0x01;
const GROUP_A: u8 = 0xF8;
const GROUP_B: u8 = 0x07;

/// The levels on port C when it is an input: the keyboard's decoder and the tape's circuit pull
/// their pins high.
const FLOATING_PORT_C: u8 = 0x2F;

pub const PORT_A: usize = 0;
pub const PORT_B: usize = 1;
pub const PORT_C: usize = 2;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Ppi {
    pub latches: [u8; 3],
    pub control: u8,
}

/// The use that modes 1 and 2 make of port C.
#[derive(Default)]
struct Handshakes {
    /// The pins that carry a handshake signal.
    pins: u8,
    /// The handshake pins that are inputs.
    inputs: u8,
    /// The levels of the handshake pins that are outputs.
    levels: u8,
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
    /// Writes to port A, B or C, or to the control register, which is port 3.
    pub fn write(&mut self, port: usize, value: u8) {
        match port {
            PORT_A => self.latches[PORT_A] = value,
            PORT_B => {
                self.latches[PORT_B] = value;
                self.latches[PORT_C] &= !self.pins_if(B_IN_MODE_1, B_OUTPUT_EMPTY);
            }
            PORT_C => {
                // The bits of a group in mode 1 or 2 can only be set through the control register.
                let locked = self.pins_if(A_IN_MODE_1 | A_IN_MODE_2, GROUP_A)
                    | self.pins_if(B_IN_MODE_1, GROUP_B);
                self.latches[PORT_C] = mix(value, locked, self.latches[PORT_C]);
            }
            _ if value & IS_MODE_WORD != 0 => {
                self.control = value;
                self.latches = [0, 0, self.pins_if(B_IN_MODE_1, B_OUTPUT_EMPTY)];
            }
            _ => {
                // This control word sets or clears one bit of port C.
                let bit = value >> 1 & 7;
                self.latches[PORT_C] = mix(self.latches[PORT_C], 1 << bit, (value & 1) << bit);
            }
        }
    }

    /// The levels on the pins of port A or B: the latch for an output, and `outside` for an input.
    pub fn pins(&self, port: usize, outside: u8) -> u8 {
        if self.is_input(port) {
            outside
        } else {
            self.latches[port]
        }
    }

    /// What the Z80 reads from port B. An input in mode 1 reads 0, since no strobe ever latches it.
    pub fn read_b(&self, outside: u8) -> u8 {
        self.pins(PORT_B, outside & !self.pins_if(B_IN_MODE_1, 0xFF))
    }

    /// The levels on the pins of port C.
    pub fn port_c(&self) -> u8 {
        let inputs = self.pins_if(HIGH_C_IS_INPUT, 0xF0) | self.pins_if(LOW_C_IS_INPUT, 0x0F);
        let plain = mix(self.latches[PORT_C], inputs, FLOATING_PORT_C);
        let handshakes = self.handshakes();
        let levels = mix(handshakes.levels, handshakes.inputs, FLOATING_PORT_C);
        mix(plain, handshakes.pins, levels)
    }

    /// What the Z80 reads from port C: the pins, but with the interrupt enables in place of the
    /// handshake inputs.
    pub fn read_c(&self) -> u8 {
        let enables = self.handshakes().inputs;
        mix(self.port_c(), enables, self.latches[PORT_C])
    }

    /// Whether port A or B is an input. In mode 2, port A drives its pins while it is acknowledged,
    /// which on the CPC is always.
    pub fn is_input(&self, port: usize) -> bool {
        match port {
            PORT_A => self.has(A_IS_INPUT) && !self.has(A_IN_MODE_2),
            _ => self.has(B_IS_INPUT),
        }
    }

    fn handshakes(&self) -> Handshakes {
        let mut handshakes = Handshakes::default();
        if self.has(A_IN_MODE_1 | A_IN_MODE_2) {
            (handshakes.inputs, handshakes.levels) =
                match (self.has(A_IN_MODE_2), self.has(A_IS_INPUT)) {
                    (true, _) => (A_STROBE | A_ACKNOWLEDGE, A_INPUT_FULL | A_OUTPUT_EMPTY),
                    (false, true) => (A_STROBE, A_INPUT_FULL),
                    (false, false) => (A_ACKNOWLEDGE, A_OUTPUT_EMPTY),
                };
            handshakes.pins = handshakes.inputs | handshakes.levels | A_INTERRUPT;
        }
        if self.has(B_IN_MODE_1) {
            handshakes.pins |= GROUP_B;
            handshakes.inputs |= B_STROBE_OR_ACKNOWLEDGE;
            let latch = self.latches[PORT_C];
            if !self.has(B_IS_INPUT) && latch & B_OUTPUT_EMPTY != 0 {
                let is_enabled = latch & B_STROBE_OR_ACKNOWLEDGE != 0;
                handshakes.levels |= B_OUTPUT_EMPTY | if is_enabled { B_INTERRUPT } else { 0 };
            }
        }
        handshakes
    }

    fn has(&self, flags: u8) -> bool {
        self.control & flags != 0
    }

    /// `pins` if the control register has any of `flags`, and otherwise 0.
    fn pins_if(&self, flags: u8, pins: u8) -> u8 {
        if self.has(flags) { pins } else { 0 }
    }
}

/// Takes the bits of `mask` from `other`, and the rest from `byte`.
fn mix(byte: u8, mask: u8, other: u8) -> u8 {
    byte & !mask | other & mask
}
