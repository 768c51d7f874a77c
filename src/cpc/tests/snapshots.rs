//! Saving and restoring, and files that are damaged.

use fastrand::Rng;

use super::{
    programs::{Record, random_machine, same_state},
    *,
};
use crate::media::{dsk::Disc, sna::Snapshot};

fn record(machine: &mut Machine, micros: u64) -> Record {
    let mut record = Record::default();
    let (mut output, log) = record.parts();
    machine.run(micros, &mut output, log);
    record
}

#[test]
fn a_run_goes_on_from_a_snapshot_as_it_would_have() {
    for seed in 0..100 {
        let mut original = random_machine(seed);
        original.wait(seed * 3001);
        let mut copy = Machine::new(Config::default());
        copy.insert(Drive::A, original.disc(Drive::A).unwrap().clone());
        copy.restore(&Snapshot::parse(&original.snapshot().to_bytes()).unwrap())
            .unwrap();
        // A snapshot holds no half-drawn line or pending samples, so let both start afresh.
        for machine in [&mut original, &mut copy] {
            machine.wait(100);
        }
        assert!(
            record(&mut original, 60_000) == record(&mut copy, 60_000),
            "seed {seed}"
        );
        assert!(same_state(&original, &copy), "seed {seed}");
    }
}

#[test]
fn another_emulator_sees_a_halted_processor_on_its_halt() {
    let mut machine = Machine::idle(CrtcType::Type1);
    machine.start_source("ld a,5|halt");
    machine.wait(1000);
    let mut snapshot = machine.snapshot();
    snapshot.chunks.clear();
    assert_eq!(
        (snapshot.cpu.pc, snapshot.cpu.main[0] >> 8),
        (ORIGIN + 2, 5)
    );

    let mut other = Machine::new(Config {
        model: Model::Cpc464,
        ..Config::default()
    });
    other.restore(&snapshot).unwrap();
    assert_eq!(other.config(), machine.config());
    // With only the header to go by, the first frame is already steady.
    assert!(record(&mut other, FRAME_MICROS).frame == record(&mut machine, FRAME_MICROS).frame);
    assert_eq!(other.registers().pc, ORIGIN + 3);
}

#[test]
fn what_cannot_be_restored_is_refused_and_changes_nothing() {
    type Fault = fn(&mut Snapshot);
    let faults: [(Fault, &str); 4] = [
        (|s| s.machine_type = 4, "CPC Plus"),
        (|s| s.ram.push(1), "more than 128K"),
        (
            |s| s.chunks[1].data[0] += 1,
            "DDVI chunk was written by a later version",
        ),
        (|s| s.chunks[3].data.truncate(9), "DDFD chunk is damaged"),
    ];
    let mut machine = random_machine(1);
    for (fault, cause) in faults {
        let mut snapshot = random_machine(2).snapshot();
        fault(&mut snapshot);
        assert!(
            machine
                .restore(&snapshot)
                .unwrap_err()
                .english()
                .contains(cause)
        );
        assert!(same_state(&machine, &random_machine(1)));
    }
}

/// Changes a few bytes within the ranges, mostly to small values, which pass more checks.
fn damage(rng: &mut Rng, bytes: &[u8], ranges: &[std::ops::Range<usize>]) -> Vec<u8> {
    let mut bytes = bytes.to_vec();
    for _ in 0..rng.u8(1..12) {
        let range = rng.choice(ranges).unwrap().clone();
        bytes[rng.usize(range)] = rng.u8(..) >> rng.u8(..8);
    }
    if rng.u8(..16) == 0 {
        bytes.truncate(rng.usize(..bytes.len()));
    }
    bytes
}

#[test]
fn no_damaged_snapshot_stops_the_emulator() {
    let (mut rng, mut restored) = (Rng::with_seed(1), 0);
    for seed in 0..40 {
        let mut machine = random_machine(seed);
        machine.wait(30_000);
        let bytes = machine.snapshot().to_bytes();
        let chunks = 256 + machine.ram().len();
        for _ in 0..40 {
            let ranges = [
                0x10..0x6B,
                0x9C..0xB5,
                chunks..bytes.len().min(chunks + 200),
            ];
            let snapshot = Snapshot::parse(&damage(&mut rng, &bytes, &ranges));
            if snapshot
                .and_then(|snapshot| machine.restore(&snapshot))
                .is_ok()
            {
                let start = machine.micros();
                record(&mut machine, 8000);
                assert!(machine.micros() >= start + 8000);
                restored += 1;
            }
        }
    }
    assert!(restored > 300, "only {restored} were restored");
}

#[test]
fn no_damaged_disc_and_no_command_stops_the_controller() {
    let mut disc = Disc::unformatted();
    disc.set_track(0, 0, Disc::data_format().track(0, 0).unwrap().clone());
    let standard = disc.to_bytes();
    disc.set_track(0, 1, Default::default());
    let (images, mut rng, mut inserted) = ([standard, disc.to_bytes()], Rng::with_seed(1), 0);
    for round in 0..1500 {
        let Ok(disc) = Disc::parse(&damage(
            &mut rng,
            &images[round % 2],
            &[0x114..0x160, 0x118..0x128],
        )) else {
            continue;
        };
        let ids: Vec<_> = disc
            .track(0, 0)
            .unwrap()
            .sectors
            .iter()
            .map(|sector| sector.id)
            .collect();
        let (mut fdc, mut now) = (fdc::Fdc::default(), Micros(500_000));
        fdc.change_disc(Drive::A, Some(disc));
        fdc.switch_motor(true, Micros::ZERO);
        for _ in 0..6 {
            let [c, h, r, n] = rng.choice(&ids).copied().unwrap_or_default().to_bytes();
            let code = rng
                .choice([0x42, 0x45, 0x46, 0x4D, 0xD9, 0x40 | rng.clone().u8(..)])
                .unwrap();
            let command = [code, rng.u8(..8) & 4, c, h, r, n, r, rng.u8(..), rng.u8(..)];
            command
                .into_iter()
                .for_each(|byte| fdc.write_data(byte, now));
            for _ in 0..rng.u16(..1200) {
                now = fdc
                    .transfer
                    .as_ref()
                    .map_or(now + Micros(1), |transfer| transfer.due);
                fdc.read_data(now);
                if fdc.transfer.is_some() {
                    fdc.write_data(rng.u8(..8), now);
                }
            }
            fdc.reset(now);
            fdc.switch_motor(true, now);
        }
        let disc = fdc.change_disc(Drive::A, None).unwrap();
        let saved = Disc::parse(&disc.to_bytes()).unwrap();
        let sectors = |disc: &Disc| disc.track(0, 0).unwrap().sectors.clone();
        assert_eq!(sectors(&saved), sectors(&disc), "round {round}");
        inserted += 1;
    }
    assert!(inserted > 300, "only {inserted} were inserted");
}
