//! The disc controller, driven directly by the tests, without a Z80.

use crate::{
    cpc::{Drive, Hazard, Micros, fdc::Fdc},
    media::dsk::{Disc, Track},
};

const READ: u8 = 0x46;
const WRITE: u8 = 0x45;
const READ_ID: u8 = 0x4A;
const TURN: Micros = Micros(200_000);
/// ST0 to ST2 after a good transfer, which with no terminal count ends in "end of cylinder".
const DONE: [u8; 3] = [0x40, 0x80, 0];

struct Rig {
    fdc: Fdc,
    now: Micros,
    /// How long the rig takes to serve a byte.
    delay: Micros,
}

impl Rig {
    /// A controller with a blank disc spinning in drive A, and the step rate of AMSDOS.
    fn new() -> Self {
        Self::with(Disc::data_format())
    }

    fn with(disc: Disc) -> Self {
        let mut rig = Self {
            fdc: Fdc::default(),
            now: Micros::ZERO,
            delay: Micros::ZERO,
        };
        rig.fdc.change_disc(Drive::A, Some(disc));
        rig.fdc.switch_motor(true, Micros::ZERO);
        rig.now = TURN * 5;
        rig.send(&[0x03, 0xA1, 0x03]);
        while rig.run(&[0x08]) != [0x80] {}
        rig
    }

    fn disc(&mut self) -> &mut Disc {
        self.fdc.drives[0].disc.as_mut().unwrap()
    }

    fn await_request(&mut self) -> u8 {
        let mut times = (self.now.0..(self.now + TURN * 5).0).map(Micros);
        let found = times.find(|&now| self.fdc.read_status(now) >= 0x80);
        self.now = found.expect("the controller has hung");
        self.fdc.read_status(self.now)
    }

    fn send(&mut self, bytes: &[u8]) {
        for &byte in bytes {
            assert_eq!(self.await_request() & 0x40, 0);
            self.fdc.write_data(byte, self.now);
        }
    }

    /// Runs a command, feeding it `data` in a loop. Returns the bytes that were read, and the
    /// result.
    fn exchange(&mut self, command: &[u8], data: &[u8]) -> (Vec<u8>, Vec<u8>) {
        self.send(command);
        let (mut data, mut read, mut result) = (data.iter().cycle(), Vec::new(), Vec::new());
        while self.await_request() & 0x20 != 0 {
            self.now += self.delay;
            match self.fdc.read_status(self.now) & 0xF0 {
                0xF0 => read.push(self.fdc.read_data(self.now)),
                0xB0 => self.fdc.write_data(*data.next().unwrap(), self.now),
                _ => {}
            }
        }
        while self.await_request() & 0x40 != 0 {
            result.push(self.fdc.read_data(self.now));
        }
        (read, result)
    }

    fn run(&mut self, command: &[u8]) -> Vec<u8> {
        self.exchange(command, &[]).1
    }

    /// Runs a command on one sector of 512 bytes. Returns the bytes that were read, and ST0 to ST2.
    fn sector(&mut self, code: u8, cylinder: u8, record: u8, data: &[u8]) -> (Vec<u8>, [u8; 3]) {
        let (read, result) =
            self.exchange(&[code, 0, cylinder, 0, record, 2, record, 0x2A, 0xFF], data);
        (read, result[..3].try_into().unwrap())
    }

    /// Runs a seek. Returns ST0, the cylinder, and the milliseconds that it took.
    fn seek(&mut self, command: &[u8]) -> (u8, u8, u64) {
        self.send(command);
        for milliseconds in 0..2000 {
            if let [st0 @ ..0x80, cylinder] = self.run(&[0x08])[..] {
                return (st0, cylinder, milliseconds);
            }
            self.now += Micros(1000);
        }
        panic!("the seek never ends");
    }
}

fn pattern() -> Vec<u8> {
    (0..512).map(|n| (n * 7 % 251) as u8).collect()
}

#[test]
fn what_is_written_is_read_back_on_the_right_track() {
    let mut rig = Rig::new();
    assert_eq!(rig.seek(&[0x0F, 0, 5]), (0x20, 5, 5 * 12));
    assert_eq!(rig.sector(WRITE, 5, 0xC3, &pattern()).1, DONE);
    assert_eq!(rig.disc().sector(5, 0xC3).unwrap(), pattern());
    let (read, result) = rig.exchange(&[READ, 0, 5, 0, 0xC2, 2, 0xC3, 0x2A, 0xFF], &[]);
    assert_eq!(read, [vec![0xE5; 512], pattern()].concat());
    assert_eq!(result[..3], DONE);
    assert_eq!(rig.seek(&[0x07, 0]), (0x20, 0, 5 * 12));
}

#[test]
fn the_drive_is_not_ready_until_its_motor_is_at_speed() {
    let mut rig = Rig::new();
    rig.fdc.switch_motor(false, rig.now);
    rig.now += Micros(1_000_000);
    assert_eq!(rig.run(&[0x08]), [0xC8, 0]);
    assert_eq!(rig.seek(&[0x0F, 0, 5]), (0x68, 0, 0));
    rig.fdc.switch_motor(true, rig.now);
    rig.now += Micros(499_000);
    assert_eq!(rig.run(&[READ_ID, 0])[0], 0x48);
    assert_eq!(rig.run(&[0x04, 0]), [0x10]);
    rig.now += Micros(1000);
    assert_eq!(rig.run(&[READ_ID, 0])[0], 0);
    assert_eq!(rig.run(&[0x04, 0]), [0x30]);
}

#[test]
fn sectors_pass_in_their_order_656_bytes_apart_five_turns_a_second() {
    let mut rig = Rig::new();
    let seen: Vec<_> = (0..10)
        .map(|_| (rig.run(&[READ_ID, 0])[5] - 0xC0, rig.now))
        .collect();
    assert!(
        seen.iter()
            .map(|id| id.0)
            .eq([1, 6, 2, 7, 3, 8, 4, 9, 5, 1])
    );
    assert_eq!(
        (seen[1].1 - seen[0].1, seen[9].1 - seen[0].1),
        (Micros(656 * 32), TURN)
    );
}

#[test]
fn a_loader_that_pauses_between_sectors_needs_them_interleaved() {
    let turns = |disc| {
        let mut rig = Rig::with(disc);
        for record in 0xC1..=0xC9 {
            assert_eq!(rig.sector(READ, 0, record, &[]).1, DONE);
            rig.now += Micros(5000);
        }
        (rig.now - TURN * 5).0.div_ceil(TURN.0)
    };
    let mut in_order = Disc::unformatted();
    in_order.set_track(0, 0, Track::blank(0, &Vec::from_iter(0xC1..=0xC9)));
    assert_eq!((turns(Disc::data_format()), turns(in_order)), (2, 9));
}

#[test]
fn a_byte_must_be_served_within_27_microseconds() {
    let mut rig = Rig::new();
    for (delay, expected) in [(27, DONE), (28, [0x40, 0x10, 0])] {
        rig.delay = Micros(delay);
        assert_eq!(rig.sector(READ, 0, 0xC1, &[]).1, expected);
        assert_eq!(rig.sector(WRITE, 0, 0xC1, &[1]).1, expected);
    }
}

#[test]
fn a_read_is_refused_during_a_seek_and_is_a_hazard_until_that_is_sensed() {
    let mut rig = Rig::new();
    rig.send(&[0x0F, 0, 1]);
    assert_eq!(rig.run(&[READ_ID, 0]), [0x80]);
    rig.now += TURN;
    assert_eq!(rig.await_request(), 0x81);
    rig.send(&[READ_ID, 0]);
    assert_eq!(rig.fdc.command_hazard(), Some(Hazard::SeekNotSensed));
    assert_eq!(rig.run(&[])[..4], [0, 0, 0, 1]);
    assert_eq!(rig.run(&[0x08]), [0x20, 1]);
    rig.send(&[READ_ID, 0]);
    assert_eq!(rig.fdc.command_hazard(), None);
}

#[test]
fn a_transfer_does_not_show_as_executing_at_once() {
    let mut rig = Rig::new();
    rig.send(&[READ, 0, 0, 0, 0xC1, 2, 0xC1, 0x2A, 0xFF]);
    let statuses = [52, 100].map(|later| rig.fdc.read_status(rig.now + Micros(later)));
    assert_eq!(statuses, [0x10, 0x70]);
}

#[test]
fn a_brief_stop_of_the_motor_leaves_the_drive_ready() {
    for (pause, signals) in [(200, 0x30), (100_000, 0x10)] {
        let mut rig = Rig::new();
        rig.fdc.switch_motor(false, rig.now);
        rig.now += Micros(pause);
        rig.fdc.switch_motor(true, rig.now);
        assert_eq!(rig.run(&[0x04, 0]), [signals]);
    }
}

#[test]
fn wide_gaps_are_kept_if_only_the_last_would_not_fit() {
    let mut rig = Rig::new();
    rig.disc().track_mut(0, 0).unwrap().gap = 114;
    rig.run(&[READ_ID, 0]);
    let first = rig.now;
    rig.run(&[READ_ID, 0]);
    assert_eq!(rig.now - first, Micros((574 + 114) * 32));
}

#[test]
fn the_head_meets_its_stop_and_recalibrate_gives_up_after_77_steps() {
    let mut rig = Rig::new();
    rig.seek(&[0x0F, 0, 60]);
    assert_eq!(rig.seek(&[0x07, 0]), (0x20, 0, 42 * 12));
    rig.disc().set_track(79, 0, Track::default());
    rig.seek(&[0x0F, 0, 79]);
    assert_eq!(rig.seek(&[0x07, 0]), (0x70, 0, 77 * 12));
    assert_eq!(rig.seek(&[0x07, 0]), (0x20, 0, 2 * 12));
}

#[test]
fn faults_have_their_own_status_bits() {
    let mut rig = Rig::new();
    let start = rig.now;
    assert_eq!(rig.sector(READ, 0, 0x41, &[]), (vec![], [0x40, 0x04, 0]));
    assert_eq!(rig.now - start, TURN * 2);
    assert_eq!(rig.sector(READ, 3, 0xC1, &[]).1, [0x40, 0x04, 0x10]);
    rig.disc().set_crc_error(0, 0xC2, true);
    assert_eq!(
        rig.sector(READ, 0, 0xC2, &[]),
        (vec![0xE5; 512], [0x40, 0x20, 0x20])
    );
    rig.sector(WRITE, 0, 0xC2, &[0]);
    assert_eq!(rig.sector(READ, 0, 0xC2, &[]).1, DONE);
    rig.seek(&[0x0F, 0, 41]);
    assert_eq!(rig.run(&[READ_ID, 0])[..3], [0x40, 0x01, 0]);
    assert_eq!(rig.run(&[0x1F]), [0x80]);
}

#[test]
fn a_protected_disc_is_left_as_it_was() {
    let mut rig = Rig::new();
    rig.fdc.drives[0].protected = true;
    assert_eq!(rig.sector(WRITE, 0, 0xC1, &[0]).1, [0x40, 0x02, 0]);
    assert_eq!(rig.run(&[0x4D, 0, 2, 9, 0x52, 0])[..3], [0x40, 0x02, 0]);
    assert_eq!(rig.run(&[0x04, 0]), [0x70]);
    assert_eq!(*rig.disc(), Disc::data_format());
}

#[test]
fn a_write_that_is_cut_off_leaves_a_bad_sector() {
    let cuts: [fn(&mut Fdc, Micros); 3] = [
        |fdc, now| fdc.reset(now),
        |fdc, now| fdc.switch_motor(false, now),
        |fdc, _| fdc.drives[0].disc = fdc.change_disc(Drive::A, None),
    ];
    for cut in cuts {
        let mut rig = Rig::new();
        rig.send(&[WRITE, 0, 0, 0, 0xC1, 2, 0xC1, 0x2A, 0xFF]);
        rig.send(&[7; 101]);
        cut(&mut rig.fdc, rig.now);
        let saved = Disc::parse(&rig.disc().to_bytes()).unwrap();
        let half_written = [vec![7; 100], vec![0xE5; 412]].concat();
        assert_eq!(
            Rig::with(saved).sector(READ, 0, 0xC1, &[]),
            (half_written, [0x40, 0x20, 0x20])
        );
    }
}

#[test]
fn formatting_gives_the_track_that_amsdos_expects() {
    let mut rig = Rig::with(Disc::unformatted());
    let records = [0xC1, 0xC6, 0xC2, 0xC7, 0xC3, 0xC8, 0xC4, 0xC9, 0xC5];
    let ids = records.map(|record| [0, 0, record, 2]);
    let (_, result) = rig.exchange(&[0x4D, 0, 2, 9, 0x52, 0xE5], ids.as_flattened());
    assert_eq!(result, [0, 0, 0, 0, 4, 9, 2]);
    assert_eq!(rig.now, TURN * 7);
    assert_eq!(rig.disc().track(0, 0), Disc::data_format().track(0, 0));
    // A sector longer than the track writes over its own ID.
    rig.exchange(&[0x4D, 0, 6, 1, 0x52, 0xE5], &[0, 0, 1, 6]);
    assert_eq!(rig.run(&[READ_ID, 0])[..3], [0x40, 0x01, 0]);
}

#[test]
fn drive_b_has_its_own_disc_and_head() {
    let mut rig = Rig::new();
    assert_eq!(rig.run(&[READ_ID, 1])[0], 0x49);
    rig.fdc.change_disc(Drive::B, Some(Disc::system_format()));
    assert_eq!(rig.seek(&[0x0F, 1, 2]), (0x21, 2, 24));
    let [a, b] = [0, 1].map(|unit| rig.run(&[READ_ID, unit]));
    assert_eq!(
        [a[0], a[3], a[5] >> 4, b[0], b[3], b[5] >> 4],
        [0, 0, 0xC, 1, 2, 4]
    );
}

#[test]
fn a_deleted_sector_is_reported_or_skipped() {
    let mut rig = Rig::new();
    rig.sector(0x49, 0, 0xC1, &[9]);
    assert_eq!(rig.sector(0x4C, 0, 0xC1, &[]), (vec![9; 512], DONE));
    assert_eq!(rig.sector(READ, 0, 0xC1, &[]), (vec![9; 512], [0, 0, 0x40]));
    assert_eq!(
        rig.sector(READ | 0x20, 0, 0xC1, &[]),
        (vec![], [0x40, 0x80, 0x40])
    );
}

#[test]
fn a_weak_sector_reads_differently_each_turn() {
    let mut rig = Rig::new();
    rig.disc().track_mut(0, 0).unwrap().sectors[0].data = [[1; 512], [2; 512]].concat();
    let [first, second] = [(); 2].map(|()| rig.sector(READ, 0, 0xC1, &[]).0);
    assert_eq!((first[511] + second[0], first.len()), (3, 512));
}

#[test]
fn reading_past_a_sector_gives_its_crc_the_gap_and_the_next_id() {
    let mut rig = Rig::new();
    let (read, result) = rig.exchange(&[0x42, 0, 0, 0, 1, 3, 1, 0x2A, 0xFF], &[]);
    assert_eq!(result[..3], [0x40, 0xA4, 0x20]);
    // &C40B is the well-known CRC of a blank sector.
    assert_eq!(read[511..516], [0xE5, 0xC4, 0x0B, 0x4E, 0x4E]);
    assert_eq!(
        read[514 + 0x52 + 11..][..9],
        [0, 0xA1, 0xA1, 0xA1, 0xFE, 0, 0, 0xC6, 2]
    );
}

#[test]
fn only_80_bytes_of_a_128_byte_sector_are_exchanged() {
    let mut rig = Rig::new();
    rig.exchange(&[0x4D, 0, 0, 1, 0x52, 0xE5], &[0, 0, 1, 0]);
    for length in [0x10, 0x80] {
        let (read, result) = rig.exchange(&[READ, 0, 0, 0, 1, 0, 1, 0x2A, length], &[]);
        assert_eq!((read, &result[..3]), (vec![0xE5; 80], &DONE[..]));
    }
}

#[test]
fn in_a_scan_only_the_z80_has_a_wildcard() {
    let mut rig = Rig::new();
    assert_eq!(rig.sector(0x51, 0, 0xC1, &[0xFF]).1[2], 0x08);
    rig.sector(WRITE, 0, 0xC1, &[0xFF]);
    let scans = [0x51, 0x59, 0x5D].map(|code| rig.sector(code, 0, 0xC1, &[7]).1[2]);
    assert_eq!(scans, [0x04, 0x04, 0]);
}

#[test]
fn a_scan_compares_the_disc_with_memory() {
    let mut rig = Rig::new();
    let cases = [
        (0x51, 0xE5, 0x08),
        (0x51, 0xE6, 0x04),
        (0x59, 0xE6, 0),
        (0x5D, 0xE6, 0x04),
        (0x5D, 1, 0),
    ];
    for (code, byte, st2) in cases {
        assert_eq!(
            rig.sector(code, 0, 0xC1, &[byte]).1[2],
            st2,
            "{code:X} {byte:X}"
        );
    }
}
