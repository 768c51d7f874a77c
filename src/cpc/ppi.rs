//! The 8255 parallel interface.
//!
//! Port A is the PSG's data bus. Port B reads VSYNC and the board's links. Port C selects a line
//! of the keyboard, and tells the PSG what to do.
//!
//! In modes 1 and 2, pins of port C carry handshakes, and the board holds their inputs still.
//! Port A's strobe and acknowledgement are always low, so its input buffer is always full, its
//! output buffer always empty, and neither ever interrupts. Port B's are always high, so it never
//! takes a byte in, and nothing takes the byte that it offers.

const IS_MODE_WORD: u8 = 0x80;
const A_IN_MODE_2: u8 = 0x40;
const A_IN_MODE_1: u8 = 0x20;
const A_IS_INPUT: u8 = 0x10;
const HIGH_C_IS_INPUT: u8 = 0x08;
const B_IN_MODE_1: u8 = 0x04;
const B_IS_INPUT: u8 = 0x02;
const LOW_C_IS_INPUT: u8 = 0x01;

// Port C in a handshake. Its latch holds the interrupt enables, at the bits of the input pins.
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

/// Port C as an input: the keyboard's decoder and the tape's circuit pull their pins high.
const FLOATING_PORT_C: u8 = 0x2F;

pub const PORT_A: usize = 0;
pub const PORT_B: usize = 1;
pub const PORT_C: usize = 2;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Ppi {
    pub latches: [u8; 3],
    pub control: u8,
}

/// What modes 1 and 2 make of port C.
#[derive(Default)]
struct Handshakes {
    pins: u8,
    inputs: u8,
    /// Of the outputs.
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
    /// Port 3 is the control register.
    pub fn write(&mut self, port: usize, value: u8) {
        match port {
            PORT_A => self.latches[PORT_A] = value,
            PORT_B => {
                self.latches[PORT_B] = value;
                self.latches[PORT_C] &= !self.pins_if(B_IN_MODE_1, B_OUTPUT_EMPTY);
            }
            PORT_C => {
                // A group that is not in mode 0 takes its bits only one at a time, through port 3.
                let locked = self.pins_if(A_IN_MODE_1 | A_IN_MODE_2, GROUP_A)
                    | self.pins_if(B_IN_MODE_1, GROUP_B);
                self.latches[PORT_C] = mix(value, locked, self.latches[PORT_C]);
            }
            _ if value & IS_MODE_WORD != 0 => {
                self.control = value;
                self.latches = [0, 0, self.pins_if(B_IN_MODE_1, B_OUTPUT_EMPTY)];
            }
            _ => {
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

    /// What the Z80 reads of port B, which in mode 1 waits for a strobe that never comes.
    pub fn read_b(&self, outside: u8) -> u8 {
        self.pins(PORT_B, outside & !self.pins_if(B_IN_MODE_1, 0xFF))
    }

    /// The levels on the pins of port C.
    pub fn port_c(&self) -> u8 {
        let inputs = self.pins_if(HIGH_C_IS_INPUT, 0xF0) | self.pins_if(LOW_C_IS_INPUT, 0x0F);
        let plain = mix(self.latches[PORT_C], inputs, FLOATING_PORT_C);
        let shakes = self.handshakes();
        let levels = mix(shakes.levels, shakes.inputs, FLOATING_PORT_C);
        mix(plain, shakes.pins, levels)
    }

    /// What the Z80 reads of it: the interrupt enables, in place of the handshakes' inputs.
    pub fn read_c(&self) -> u8 {
        let enables = self.handshakes().inputs;
        mix(self.port_c(), enables, self.latches[PORT_C])
    }

    /// Of port A or B. In mode 2, port A drives its pins for as long as it is acknowledged.
    pub fn is_input(&self, port: usize) -> bool {
        match port {
            PORT_A => self.has(A_IS_INPUT) && !self.has(A_IN_MODE_2),
            _ => self.has(B_IS_INPUT),
        }
    }

    fn handshakes(&self) -> Handshakes {
        let mut shakes = Handshakes::default();
        if self.has(A_IN_MODE_1 | A_IN_MODE_2) {
            (shakes.inputs, shakes.levels) = match (self.has(A_IN_MODE_2), self.has(A_IS_INPUT)) {
                (true, _) => (A_STROBE | A_ACKNOWLEDGE, A_INPUT_FULL | A_OUTPUT_EMPTY),
                (false, true) => (A_STROBE, A_INPUT_FULL),
                (false, false) => (A_ACKNOWLEDGE, A_OUTPUT_EMPTY),
            };
            shakes.pins = shakes.inputs | shakes.levels | A_INTERRUPT;
        }
        if self.has(B_IN_MODE_1) {
            shakes.pins |= GROUP_B;
            shakes.inputs |= B_STROBE_OR_ACKNOWLEDGE;
            let latch = self.latches[PORT_C];
            if !self.has(B_IS_INPUT) && latch & B_OUTPUT_EMPTY != 0 {
                let is_enabled = latch & B_STROBE_OR_ACKNOWLEDGE != 0;
                shakes.levels |= B_OUTPUT_EMPTY | if is_enabled { B_INTERRUPT } else { 0 };
            }
        }
        shakes
    }

    fn has(&self, flags: u8) -> bool {
        self.control & flags != 0
    }

    fn pins_if(&self, flags: u8, pins: u8) -> u8 {
        if self.has(flags) { pins } else { 0 }
    }
}

/// `byte`, but for the bits of `mask`, which are `other`'s.
fn mix(byte: u8, mask: u8, other: u8) -> u8 {
    byte & !mask | other & mask
}
