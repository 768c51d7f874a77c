//! Random Z80 code with random port traffic, on every model and CRTC.

use super::trials;
use dedale::internals::cpc::{CrtcType, Drive, Frame, Key, Model, Output};
use dedale::internals::diagnostic::Diagnostic;
use dedale::internals::media::dsk::Disc;
use dedale::internals::media::sna::Snapshot;
use dedale::internals::session::{Session, Setup, Software};
use fastrand::Rng;

/// The Gate Array, the CRTC, the ROM latch, the PPI and the disc controller.
const PORTS: [u16; 15] = [
    0x7F00, 0xBC00, 0xBD00, 0xBC00, 0xBD00, 0xBE00, 0xBF00, 0xDF00, 0xF400, 0xF500, 0xF600, 0xF700,
    0xFA7E, 0xFB7E, 0xFB7F,
];

/// Draws, listens, reads the screen, and checks that what the machine has become can be stored.
pub fn run_for_a_while(session: &mut Session, rng: &mut Rng) {
    let (mut frame, mut samples) = (Frame::new(), Vec::new());
    for _ in 0..4 {
        let start = session.micros();
        let key = rng.choice(Vec::from_iter(Key::all())).unwrap();
        session.machine_mut().set_key(key, rng.bool());
        session.run_frame(&mut Output {
            frame: rng.bool().then_some(&mut frame),
            samples: rng.bool().then_some(&mut samples),
        });
        assert!(session.micros() > start);
    }
    session.screen_text();
    session.hardware_warnings();
    let machine = session.machine();
    let (snapshot, mut copy) = (machine.snapshot(), machine.clone());
    copy.restore(&Snapshot::parse(&snapshot.to_bytes()).unwrap())
        .unwrap();
    assert!(
        copy.snapshot() == snapshot,
        "the snapshot does not come back whole"
    );
    if let Some(disc) = machine.disc(Drive::A) {
        Disc::parse(&disc.to_bytes()).unwrap();
    }
}

fn instruction(rng: &mut Rng) -> Vec<u8> {
    const OUT_C_A: u8 = 0x79;
    const IN_A_C: u8 = 0x78;
    let port = match rng.u8(..10) {
        0 => rng.u16(..),
        _ => rng.choice(PORTS).unwrap(),
    };
    let ([low, high], value) = (port.to_le_bytes(), rng.u8(..) >> rng.u8(..8));
    // ld bc,port : ld a,value : then the access
    let access = |opcode| vec![0x01, low, high, 0x3E, value, 0xED, opcode];
    match rng.u8(..40) {
        0 => vec![rng.u8(..), rng.u8(..), rng.u8(..)],
        // Any load or sum.
        1..4 => vec![rng.u8(0x77..0xC0)],
        // ld b,value : djnz $
        4..10 => vec![0x06, value, 0x10, 0xFE],
        10..16 => access(IN_A_C),
        _ => access(OUT_C_A),
    }
}

#[test]
fn no_code_and_no_port_traffic_stops_the_machine() {
    trials(100, |rng| {
        let setup = Setup {
            model: rng.choice(Model::ALL).unwrap(),
            crtc: rng.choice(CrtcType::ALL).unwrap(),
            warns: true,
            ..Setup::default()
        };
        let mut session = Session::new(Software::Discs(vec![Disc::data_format()]), &setup)?;
        // Long enough, at times, for the firmware to be reading the disc.
        session.run_for(rng.u64(..1_500_000));
        let is_noise = rng.u8(..4) == 0;
        let mut next = || {
            if is_noise {
                vec![rng.u8(..)]
            } else {
                instruction(rng)
            }
        };
        let code: Vec<_> = std::iter::repeat_with(&mut next)
            .flatten()
            .take(0x1_0000)
            .collect();
        let machine = session.machine_mut();
        (0..=u16::MAX)
            .zip(code)
            .for_each(|(address, byte)| machine.poke(address, byte));
        let registers = machine.registers_mut();
        (registers.pc, registers.halted, registers.iff1) = (0x4000, false, false);
        run_for_a_while(&mut session, rng);
        Ok::<_, Diagnostic>(())
    });
}
