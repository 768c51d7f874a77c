//! Durations and interrupts, against the tables of Longshot's CRTC Compendium.

use super::*;

#[test]
fn a_write_reaches_the_crtc_in_the_third_microsecond_of_out_and_the_fifth_of_outi() {
    struct Times(Vec<u64>);
    impl Observer for Times {
        fn port(&mut self, access: PortAccess) {
            self.0.push(access.micros);
        }
    }
    let mut machine = Machine::idle(CrtcType::Type0);
    machine.start_source("out (c),c|outi|out (0),a|in a,(c)|halt");
    let mut times = Times(Vec::new());
    machine.run(99, &mut Output::default(), &mut times);
    assert_eq!(times.0, [2, 4 + 4, 9 + 2, 12 + 3]);
}

/// Lets a halted machine take its next interrupt, and returns the time at which the handler starts.
fn next_interrupt(machine: &mut Machine, mode: u8) -> u64 {
    let r = machine.registers_mut();
    (r.im, r.iff1, r.sp, r.i) = (mode, true, ORIGIN, 0x20);
    machine.load(0x20FF, &[0x34, 0x12]);
    machine.step();
    assert_eq!(
        machine.registers().pc,
        if mode == 2 { 0x1234 } else { 0x38 }
    );
    machine.registers_mut().halted = true;
    machine.micros()
}

/// The first interrupt comes 1 µs after the 52nd HSYNC, which ends at column 46 + 14.
const FIRST_INTERRUPT: u64 = 51 * 64 + 61;

#[test]
fn entry_takes_5_microseconds_or_7_in_mode_2() {
    for (mode, entry) in [(0, 5), (1, 5), (2, 7)] {
        let mut machine = Machine::idle(CrtcType::Type0);
        assert_eq!(next_interrupt(&mut machine, mode), FIRST_INTERRUPT + entry);
    }
}

#[test]
fn interrupts_come_every_52_lines_from_the_second_hsync_of_vsync() {
    for crtc in CrtcType::ALL {
        let mut machine = Machine::idle(crtc);
        machine.set_crtc(&[(7, 29)]);
        machine.wait(29 * 8 * 64 + 200);
        next_interrupt(&mut machine, 1);
        for count in 1..=12 {
            let line = 29 * 8 + 1 + 52 * count;
            let hsync_end = 61 + u64::from(crtc.is_asic());
            assert_eq!(next_interrupt(&mut machine, 1), line * 64 + hsync_end + 5);
        }
    }
}

/// This happens in the usual overscan. In the schematic of the 40010 Gate Array, the counter is
/// still held in reset at that edge.
#[test]
fn an_hsync_that_ends_as_vsync_starts_is_not_counted() {
    let mut machine = Machine::idle(CrtcType::Type0);
    machine.set_crtc(&[(2, 50), (3, 0x8E)]);
    machine.wait(240 * 64);
    machine.board.video.gate_array.interrupt = false;
    assert_eq!(next_interrupt(&mut machine, 1), 242 * 64 + 1 + 5);
}

#[test]
fn vsync_raises_an_interrupt_only_from_a_count_of_32() {
    for (lines, raised) in [(31, false), (32, true)] {
        let mut machine = Machine::idle(CrtcType::Type0);
        machine.wait((242 - lines) * 64);
        machine.out(GATE_ARRAY, ROMS_OFF | 0x10);
        machine.wait(lines * 64);
        let gate_array = &machine.board.video.gate_array;
        assert_eq!(
            (gate_array.interrupt, gate_array.interrupt_count),
            (raised, 0)
        );
    }
}

#[test]
fn a_late_acknowledgement_puts_off_the_next_interrupt() {
    for (late_lines, put_off) in [(31, 0), (32, 32)] {
        let mut machine = Machine::idle(CrtcType::Type0);
        machine.wait(FIRST_INTERRUPT + late_lines * 64);
        next_interrupt(&mut machine, 1);
        assert_eq!(
            next_interrupt(&mut machine, 1),
            FIRST_INTERRUPT + (52 + put_off) * 64 + 5
        );
    }
}

#[test]
fn clearing_the_counter_beats_a_step_in_the_same_microsecond() {
    let mut machine = Machine::idle(CrtcType::Type0);
    machine.wait(60);
    machine.out(GATE_ARRAY, ROMS_OFF | 0x10);
    assert_eq!(next_interrupt(&mut machine, 1), FIRST_INTERRUPT + 64 + 5);
}

#[test]
fn with_no_hsync_there_is_no_interrupt() {
    let mut machine = Machine::idle(CrtcType::Type1);
    machine.set_crtc(&[(3, 0x80)]);
    machine.wait(2 * FRAME_MICROS);
    assert!(!machine.board.video.gate_array.interrupt);
}

#[test]
fn an_interrupt_waits_for_the_instruction_after_ei_and_for_the_end_of_a_run_of_prefixes() {
    let mut machine = Machine::idle(CrtcType::Type0);
    machine.wait(FIRST_INTERRUPT);
    machine.start_source("ei|ei|db &DD,&FD|inc ix|nop");
    while machine.registers().pc != 0x38 {
        machine.step();
    }
    assert_eq!(machine.peek(ORIGIN - 2), 6);
}

/// Kevin Thacker's test finds this on an NMOS Z80, for two of the instruction's three microseconds.
#[test]
fn an_interrupt_during_ld_a_i_clears_parity() {
    let cleared = [0, 1, 2, 3, 4].map(|lead| {
        let mut machine = Machine::idle(CrtcType::Type0);
        machine.wait(FIRST_INTERRUPT - 1 - lead);
        machine.start_source("ld a,i|nop|nop|nop");
        let r = machine.registers_mut();
        (r.iff1, r.iff2) = (true, true);
        while machine.registers().pc != 0x38 {
            machine.step();
        }
        machine.registers().f & 4 == 0
    });
    assert_eq!(cleared, [true, true, false, false, false]);
}

#[test]
fn halt_goes_on_refreshing_memory() {
    let mut machine = Machine::idle(CrtcType::Type0);
    machine.registers_mut().r = 0x80;
    machine.wait(1000);
    assert_eq!(machine.registers().r, 0x80 + (1000 % 128) as u8);
}
