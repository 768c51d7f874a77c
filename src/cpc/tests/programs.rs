//! Generates random programs that use every port heavily. A seed always gives the same program.

use fastrand::Rng;

use super::*;
use crate::media::dsk::Disc;

const EI: u8 = 0xFB;
const DI: u8 = 0xF3;
const HALT: u8 = 0x76;

/// `ld bc,port : ld a,value : out (c),a`
fn out(port: u16, value: u8) -> Vec<u8> {
    vec![0x01, port as u8, (port >> 8) as u8, 0x3E, value, 0xED, 0x79]
}

/// Code that reads any waiting result from the disc controller, then sends it these bytes.
fn disc_command(bytes: &[u8]) -> Vec<u8> {
    // ld bc,&FB7F : in a,(c), seven times, clears any result.
    let drain = [vec![0x01, 0x7F, 0xFB], [0xED, 0x78].repeat(7)].concat();
    drain
        .into_iter()
        .chain(bytes.iter().flat_map(|&byte| out(0xFB7F, byte)))
        .collect()
}

fn crtc_write(rng: &mut Rng, wildness: u8) -> Vec<u8> {
    let usual: [u8; 14] = [63, 40, 46, 0x8E, 38, 0, 25, 30, 0, 7, 0, 0, 0x30, 0];
    let register = rng.usize(..usual.len());
    let value = match rng.u8(..8) {
        0 | 1 if wildness > 1 => rng.u8(..4),
        2 if wildness > 1 => rng.u8(..),
        3 | 4 => usual[register].wrapping_add_signed(rng.i8(-3..4)),
        _ => usual[register],
    };
    [out(0xBC00, register as u8), out(0xBD00, value)].concat()
}

/// Code that moves the screen to any address.
fn screen_move(rng: &mut Rng) -> Vec<u8> {
    [out(0xBC00, rng.u8(12..14)), out(0xBD00, rng.u8(..))].concat()
}

fn psg_write(rng: &mut Rng) -> Vec<u8> {
    let value = rng.u8(..) >> rng.u8(..8);
    let steps = [
        (0xF400, rng.u8(..14)),
        (0xF600, 0xC0),
        (0xF600, 0),
        (0xF400, value),
        (0xF600, 0x80),
        (0xF600, 0),
    ];
    steps
        .into_iter()
        .flat_map(|(port, value)| out(port, value))
        .collect()
}

fn disc_work(rng: &mut Rng) -> Vec<u8> {
    let code = rng.choice([0x46, 0x45, 0x49, 0x42, 0x51, 0xE6]).unwrap();
    let record = 0xC1 + rng.u8(..9);
    match rng.u8(..16) {
        0 => disc_command(&[0x0F, rng.u8(..4), rng.u8(..2)]),
        1 => disc_command(&[0x4A, rng.u8(..2)]),
        2 => disc_command(&[0x4D, 0, rng.u8(..4), rng.u8(..), rng.u8(..), 0]),
        3 => out(0xFB7F, rng.u8(..)),
        4 => out(0xFA7E, rng.u8(..8).min(1)),
        5..8 => disc_command(&[0x08]),
        8..12 => disc_command(&[code, 0, 0, 0, record, 2, record, 0x2A, 0xFF]),
        // ld bc,&FB7F : ld e,0 : loop: in a,(c) : out (c),e : dec e : jr nz,loop
        _ => vec![
            0x01, 0x7F, 0xFB, 0x1E, 0, 0xED, 0x78, 0xED, 0x59, 0x1D, 0x20, 0xF9,
        ],
    }
}

/// The high byte of an address to write to: mostly in the usual screen, and never in the program.
fn screen_page(rng: &mut Rng) -> u8 {
    match rng.u8(..8) {
        0 => rng.u8(0x01..0x38),
        1 => rng.u8(0x80..0xC0),
        _ => rng.u8(0xC0..0xF8),
    }
}

/// A random piece of code. The higher `wildness` is, from 0 to 3, the more unusual it may be.
fn fragment(rng: &mut Rng, wildness: u8) -> Vec<u8> {
    let byte = rng.u8(..);
    match rng.u8(..22) {
        0..3 if wildness > 0 => crtc_write(rng, wildness),
        3..6 => out(GATE_ARRAY, byte & 0x7F),
        6 => out(
            GATE_ARRAY,
            ROMS_OFF | byte & if rng.u8(..4) == 0 { 0x13 } else { 3 },
        ),
        7 => out(GATE_ARRAY, 0xC0 | byte & 1),
        8 | 9 => psg_write(rng),
        10 | 11 => disc_work(rng),
        // ld h,byte : ld de,page : ld bc,count : ldir
        12 | 13 => vec![
            0x26,
            byte,
            0x11,
            rng.u8(..),
            screen_page(rng),
            0x01,
            rng.u8(1..),
            0,
            0xED,
            0xB0,
        ],
        14 => vec![EI, HALT],
        15 => vec![if rng.bool() { EI } else { DI }],
        // ld bc,port : in a,(c)
        16 => vec![
            0x01,
            0x7E,
            rng.choice([0xF4, 0xF5, 0xBE, 0xBF, 0xFB]).unwrap(),
            0xED,
            0x78,
        ],
        // ld b,byte : loop: inc hl : ld a,i : djnz loop. These end at different T-states of a
        // microsecond.
        17 => vec![0x06, byte, 0x23, 0xED, 0x57, 0x10, 0xFB],
        18 if wildness > 2 => out(rng.u16(..), byte),
        19 if wildness > 2 => (0..8).map(|_| rng.u8(..)).collect(),
        20 => screen_move(rng),
        _ => vec![0; rng.usize(..40)],
    }
}

/// A machine about to run a random program. One seed in four leaves the CRTC's timings alone, and
/// one in four also writes to any port and runs any bytes.
pub fn random_machine(seed: u64) -> Machine {
    let mut rng = Rng::with_seed(seed);
    let mut machine = Machine::idle(rng.choice(CrtcType::ALL).unwrap());
    machine.insert(Drive::A, Disc::data_format());
    machine.out(0xFA7E, 1);
    if rng.u8(..3) == 0 {
        // Overscan, or nearly: the HSYNC ends with the line.
        let width = rng.u8(3..16);
        let position = 64 - width - rng.u8(..2);
        machine.set_crtc(&[
            (1, position - rng.u8(..3)),
            (2, position),
            (3, 0x80 | width),
        ]);
    }
    machine.wait(rng.u64(490_000..700_000));
    let mut program = Vec::new();
    for _ in 0..rng.u8(10..200) {
        program.extend(fragment(&mut rng, (seed % 4) as u8));
    }
    // jp ORIGIN; and the handler is ei : ret
    program.extend([0xC3, 0, (ORIGIN >> 8) as u8]);
    machine.load(0x38, &[EI, 0xC9]);
    machine.start(&program);
    machine.registers_mut().im = 1;
    machine
}

/// Everything that a run outputs.
#[derive(Default, PartialEq)]
pub struct Record {
    pub frame: Frame,
    pub samples: Vec<[i16; 2]>,
    pub ports: PortLog,
}

#[derive(Default, PartialEq)]
pub struct PortLog(pub Vec<PortAccess>);

impl Observer for PortLog {
    fn port(&mut self, access: PortAccess) {
        self.0.push(access);
    }
}

impl Record {
    pub fn parts(&mut self) -> (Output<'_>, &mut PortLog) {
        let output = Output {
            frame: Some(&mut self.frame),
            samples: Some(&mut self.samples),
        };
        (output, &mut self.ports)
    }
}

pub fn same_state(a: &Machine, b: &Machine) -> bool {
    a.snapshot() == b.snapshot() && a.disc(Drive::A) == b.disc(Drive::A)
}
