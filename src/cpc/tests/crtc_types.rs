//! CRTC types 2 to 4, and interlace. The expected values are from Longshot's CRTC Compendium, whose
//! sections the tests cite, or from his SHAKER.

use super::*;
use CrtcType::{Type0, Type1, Type2, Type3, Type4};

const LINE: u64 = 64;

impl Machine {
    /// The row and the output raster of `count` lines, starting with the current one.
    fn lines(&mut self, count: usize) -> Vec<(u8, u8)> {
        let line = |_| {
            let crtc = &self.board.video.crtc;
            let counters = (crtc.row, crtc.character().raster);
            self.wait(LINE);
            counters
        };
        (0..count).map(line).collect()
    }
}

/// Compendium 14.2
#[test]
fn an_asic_has_a_vsync_height_and_type_2_has_none() {
    for (crtc, lines) in [(Type2, 16), (Type3, 8), (Type4, 8)] {
        let runs = Machine::idle(crtc).vsync_runs(FRAME_MICROS);
        assert_eq!(runs[..2], [240 * 64, lines * 64], "{crtc}");
    }
}

/// Compendium 14.1
#[test]
fn an_hsync_width_of_0_is_16_from_type_2_on() {
    for crtc in CrtcType::ALL {
        let mut machine = Machine::idle(crtc);
        machine.set_crtc(&[(2, 10), (3, 0x80)]);
        let in_hsync = (0..LINE).filter(|_| {
            machine.wait(1);
            machine.board.video.crtc.hsync
        });
        let width = if matches!(crtc, Type0 | Type1) { 0 } else { 16 };
        assert_eq!(in_hsync.count(), width, "{crtc}");
    }
}

/// Compendium 15.6
#[test]
fn an_hsync_that_reaches_the_end_of_the_line_costs_type_2_its_vsync_then_its_last_line() {
    for (width, has_vsync, next_row) in [(13, true, 0), (14, false, 0), (15, false, 39)] {
        let mut machine = Machine::idle(Type2);
        machine.set_crtc(&[(2, 50), (3, width)]);
        assert_eq!(machine.vsync_runs(FRAME_MICROS).len() > 1, has_vsync);
        assert_eq!(machine.board.video.crtc.row, next_row, "{width}");
    }
}

/// Compendium 20.3.3
#[test]
fn type_2_takes_the_start_address_at_r1_of_the_last_line() {
    for (column, address) in [(40, 0x1000), (41, 0x3000)] {
        let mut machine = Machine::idle(Type2);
        machine.wait(FRAME_MICROS - LINE + column);
        machine.set_crtc(&[(12, 0x10)]);
        machine.wait(LINE - column);
        assert_eq!(machine.board.video.crtc.address, address);
    }
}

/// Compendium 10.3.4 and 11.2.1
#[test]
fn an_asic_never_overflows_its_raster_and_adds_its_extra_lines_to_the_last_row() {
    let mut machine = Machine::idle(Type4);
    machine.wait(4 * LINE);
    machine.set_crtc(&[(9, 1), (4, 1), (5, 3)]);
    let lines = [(0, 4), (1, 0), (1, 1), (1, 0), (1, 1), (1, 2), (0, 0)];
    assert_eq!(machine.lines(7), lines);
}

/// Compendium 16.4
#[test]
fn only_an_asic_ignores_r7_set_to_the_row_in_mid_line() {
    for crtc in CrtcType::ALL {
        let mut machine = Machine::idle(crtc);
        machine.wait(10);
        machine.set_crtc(&[(7, 0)]);
        machine.wait(1);
        assert_eq!(machine.input(0xF500) & 1 == 0, crtc.is_asic(), "{crtc}");
    }
}

/// SHAKER's page "lost & dead VSYNC".
#[test]
fn type_0_gives_no_vsync_in_a_row_that_r7_was_set_to_before_column_2() {
    for (column, level) in [(1, 0), (2, 1)] {
        let mut machine = Machine::idle(Type0);
        machine.wait(8 * LINE + column);
        for row in [1, 16, 1] {
            machine.set_crtc(&[(7, row)]);
            machine.wait(8);
        }
        assert_eq!(machine.input(0xF500) & 1, level);
    }
}

/// Compendium 16.2.1, and SHAKER's page "OUTI story".
#[test]
fn type_0_sees_r7_a_microsecond_late_so_a_row_cannot_be_named_as_it_ends() {
    for (crtc, column, level) in [(Type0, 62, 1), (Type0, 63, 0), (Type1, 63, 1)] {
        let mut machine = Machine::idle(crtc);
        machine.wait(15 * LINE + column);
        machine.set_crtc(&[(7, 1)]);
        machine.wait(6);
        assert_eq!(machine.input(0xF500) & 1, level, "{crtc} {column}");
    }
}

/// Compendium 13.6: the last column at which each instruction can start and lengthen its line.
#[test]
fn outi_can_move_r0_a_microsecond_later_on_type_1() {
    let cases = [
        (Type0, 0x3D, 0x3B),
        (Type1, 0x3D, 0x3C),
        (Type2, 0x3D, 0x3B),
        (Type4, 0x3C, 0x3B),
    ];
    for (crtc, out, outi) in cases {
        let last_chance = |source: &str| {
            (0x38..0x40).rfind(|&column| {
                let mut machine = Machine::idle(crtc);
                machine.wait(column);
                machine.start_source(&format!("{source}|halt"));
                machine.poke(0x9000, 0x7F);
                let registers = machine.registers_mut();
                registers.set_bc(if source == "outi" { 0xBE00 } else { 0xBD7F });
                registers.set_hl(0x9000);
                machine.wait(20);
                machine.board.video.crtc.column > 0x3F
            })
        };
        let found = ["out (c),c", "outi"].map(last_chance);
        assert_eq!(found, [Some(out), Some(outi)], "{crtc}");
    }
}

/// SHAKER's page "unreliable interrupt system".
#[test]
fn only_an_asic_interrupts_an_instruction_that_ends_halfway_through_the_microsecond() {
    for crtc in CrtcType::ALL {
        let mut machine = Machine::idle(crtc);
        let rises_in = 51 * LINE + 60 + u64::from(crtc.is_asic());
        machine.wait(rises_in - 1);
        machine.start_source("dec de|dec de|halt");
        machine.poke(0x38, 0x76);
        let registers = machine.registers_mut();
        (registers.im, registers.iff1) = (1, true);
        registers.set_de(2);
        machine.wait(20);
        assert_eq!(machine.registers().e, u8::from(crtc.is_asic()), "{crtc}");
    }
}

/// The microseconds of a frame in which a bit of an ASIC's status register has this level.
fn times_of_status(registers: &[(u8, u8)], register: u8, bit: u8, level: u8) -> Vec<u64> {
    let mut machine = Machine::idle(Type4);
    machine.set_crtc(registers);
    machine.out(0xBC00, register);
    let times = (0..FRAME_MICROS).filter(|_| machine.input(0xBF00) >> bit & 1 == level);
    times.collect()
}

/// Compendium 21.3.4.1
#[test]
fn an_asic_shows_the_last_line_of_a_vsync_or_the_first_15_of_16() {
    let lines = |first: u64, count: u64| Vec::from_iter(first * LINE..(first + count) * LINE);
    assert_eq!(times_of_status(&[(3, 0x4E)], 10, 5, 0), lines(243, 1));
    assert_eq!(times_of_status(&[(3, 0x0E)], 10, 5, 1), lines(240, 15));
}

/// SHAKER's page "status fiesta".
#[test]
fn an_asic_shows_the_end_of_the_rows_and_the_end_of_the_extra_lines_apart() {
    let (adjusted, last) = ([(4, 37), (5, 8)], FRAME_MICROS - 1);
    assert_eq!(times_of_status(&adjusted, 11, 0, 0), [last - 8 * LINE]);
    assert_eq!(times_of_status(&adjusted, 11, 4, 1), [last]);
    assert!(times_of_status(&[], 11, 4, 0).is_empty());
}

/// Compendium 21.2.3 and 21.3.4
#[test]
fn an_asic_mirrors_eight_registers_on_both_ports_and_shows_its_counters() {
    let mut machine = Machine::idle(Type3);
    machine.out(0xBC00, 20);
    assert_eq!([0xBE00, 0xBF00].map(|port| machine.input(port)), [0x30; 2]);
    machine.wait(LINE - 2);
    machine.out(0xBC00, 10);
    let statuses = (0..LINE).map(|column| (column, machine.input(0xBF00) ^ 0xFE));
    let events: Vec<_> = statuses.filter(|&(_, bits)| bits != 0).collect();
    assert_eq!(events, [(31, 2), (39, 4), (46, 8), (60, 16), (63, 0x81)]);
}

/// Compendium 19.3.1 and 19.7
#[test]
fn interlace_starts_a_vsync_every_312_and_a_half_lines() {
    for crtc in CrtcType::ALL {
        let mut machine = Machine::idle(crtc);
        machine.set_crtc(&[(8, 1)]);
        let runs = machine.vsync_runs(3 * FRAME_MICROS);
        assert_eq!(runs[0], 240 * 64 + 31, "{crtc}");
        let periods = [runs[1] + runs[2], runs[3] + runs[4]];
        assert_eq!(periods, [20_001, 19_999], "{crtc}");
    }
}

/// Compendium 19.5.2, 19.5.3, 19.5.5 and 19.8.3
#[test]
fn video_mode_shows_every_other_raster() {
    let balanced = [
        (0, 2),
        (0, 4),
        (0, 6),
        (0, 8),
        (1, 1),
        (1, 3),
        (1, 5),
        (1, 7),
        (2, 0),
    ];
    let halved = [
        (0, 2),
        (0, 4),
        (0, 6),
        (0, 0),
        (0, 2),
        (0, 4),
        (0, 6),
        (1, 0),
        (1, 2),
    ];
    for (crtc, last_raster, lines) in [
        (Type0, 7, balanced),
        (Type1, 8, balanced),
        (Type2, 7, halved),
        (Type4, 7, balanced),
    ] {
        let mut machine = Machine::idle(crtc);
        machine.set_crtc(&[(9, last_raster), (8, 3)]);
        assert_eq!(machine.lines(10)[1..], lines, "{crtc}");
    }
}
