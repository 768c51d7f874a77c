//! Memory, port decoding, the PPI and the keyboard.

use super::*;

#[test]
fn ram_powers_up_as_the_same_noise_every_time() {
    let machine = Machine::new(Config::default());
    assert_eq!(machine.ram(), Machine::new(Config::default()).ram());
    for page in machine.ram().chunks(256) {
        assert!(page.iter().collect::<std::collections::BTreeSet<_>>().len() > 128);
    }
}

#[test]
fn only_a_6128_banks_its_ram() {
    let blocks = [
        "0123", "0127", "4567", "0327", "0423", "0523", "0623", "0723",
    ];
    for model in Model::ALL {
        let mut machine = Machine::new(Config {
            model,
            ..Config::default()
        });
        let numbered: Vec<u8> = (0..model.ram_size())
            .map(|a| b'0' + (a >> 14) as u8)
            .collect();
        machine.board.memory.load(&numbered);
        for (value, banked) in (0xC0..).zip(blocks) {
            machine.out(GATE_ARRAY, value);
            let seen = [0, 0x7FFF, 0x8000, 0xFFFF].map(|address| machine.peek(address));
            let expected = if model == Model::Cpc6128 {
                banked
            } else {
                "0123"
            };
            assert_eq!(seen, expected.as_bytes(), "{model} {value:X}");
        }
    }
}

#[test]
fn roms_hide_ram_from_reads_only_and_an_empty_slot_shows_basic() {
    let image = |byte| rom(&[byte]).unwrap();
    let roms = Roms {
        lower: image(b'L'),
        upper: [(0, image(b'B')), (7, image(b'D'))].into(),
    };
    let mut machine = Machine::new(Config {
        roms,
        ..Config::default()
    });
    machine.poke(0, b'r');
    machine.poke(0xC000, b'R');
    let writes = [
        (0xDF00, 7),
        (0xDF00, 3),
        (GATE_ARRAY, 0x84),
        (GATE_ARRAY, 0x88),
    ];
    for ((port, value), expected) in writes.into_iter().zip([b"LD", b"LB", b"rB", b"LR"]) {
        machine.out(port, value);
        assert_eq!(
            &[0, 0xC000].map(|address| machine.memory().read(address)),
            expected
        );
    }
    assert!(machine.memory().is_rom(0x3FFF) && !machine.memory().is_rom(0xC000));
}

#[test]
fn each_chip_answers_to_its_own_address_lines() {
    let fresh = Machine::idle(CrtcType::Type0);
    for port in (0..=0xFFFF).step_by(0x80) {
        let low = |line: u16| port >> line & 1 == 0;
        let mut machine = fresh.clone();
        machine.out(port, 0x03);
        let board = &machine.board;
        assert_eq!(board.video.gate_array.pen == 3, low(15) && !low(14));
        assert_eq!(board.video.crtc.selected == 3, low(14) && low(9) && low(8));
        assert_eq!(board.memory.mapping().upper_slot == 3, low(13));
        assert_eq!(board.ppi.latches != [0; 3], low(11));
        assert_eq!(machine.motor_on(), low(10) && low(8) && low(7));
        assert_eq!(board.fdc.received == 1, low(10) && !low(8) && low(7));
        machine.out(port, 0xC4);
        assert_eq!(machine.board.memory.mapping().banking == 4, low(15));
    }
}

#[test]
fn reading_the_crtcs_write_port_writes() {
    let mut machine = Machine::idle(CrtcType::Type0);
    machine.out(0xBC00, 13);
    machine.input(0xBD00);
    assert_eq!(machine.crtc_registers()[13], 0xFF);
}

#[test]
fn a_mode_word_clears_the_ppis_latches_and_port_c_takes_single_bits() {
    let mut machine = Machine::idle(CrtcType::Type0);
    machine.out(0xF400, 0x5A);
    machine.out(0xF600, 0x0F);
    machine.out(0xF700, 5 << 1 | 1);
    machine.out(0xF700, 1 << 1);
    assert_eq!(
        [0xF400, 0xF500, 0xF600].map(|port| machine.input(port)),
        [0x5A, 0x5E, 0x2D]
    );
    machine.out(0xF700, 0x82);
    assert_eq!([0xF400, 0xF600].map(|port| machine.input(port)), [0, 0]);
}

/// As Kevin Thacker noted them on real machines, in the source of his test of the PPI.
#[test]
fn port_c_shows_the_handshakes_of_modes_1_and_2() {
    let mut machine = Machine::idle(CrtcType::Type0);
    let mut status_after = |port, value| {
        machine.out(port, value);
        machine.input(0xF600)
    };
    let controls = [0xA0, 0xA1, 0xA8, 0xA9, 0xB0, 0xB1, 0x84, 0x85, 0xC0];
    assert_eq!(
        controls.map(|control| status_after(0xF700, control)),
        [0x80, 0x87, 0xA0, 0xA7, 0x20, 0x27, 0x02, 0x0A, 0xA0]
    );
    // In mode 2, a byte is taken at once, and enabling the interrupts raises none.
    assert_eq!(status_after(0xF400, 3), 0xA0);
    assert_eq!(status_after(0xF700, 6 << 1 | 1), 0xE0);
    assert_eq!(status_after(0xF700, 6 << 1), 0xA0);
    assert_eq!(status_after(0xF700, 4 << 1 | 1), 0xB0);
    assert_eq!(status_after(0xF700, 0xAD), 0xA2);
    // From the data sheet: port B asks for a byte, and then nothing takes it.
    assert_eq!(status_after(0xF700, 2 << 1 | 1), 0xA7);
    assert_eq!(status_after(0xF500, 3), 0xA4);
}

fn read_psg(machine: &mut Machine, register: u8, keyboard_line: u8) -> u8 {
    let select = [(0xF400, register), (0xF600, 0xC0), (0xF600, 0)];
    for (port, value) in select
        .into_iter()
        .chain([(0xF700, 0x92), (0xF600, 0x40 | keyboard_line)])
    {
        machine.out(port, value);
    }
    let value = machine.input(0xF400);
    machine.out(0xF700, 0x82);
    value
}

#[test]
fn psg_registers_read_back_only_the_bits_they_have() {
    let mut machine = Machine::idle(CrtcType::Type0);
    let bits = [8, 4, 8, 4, 8, 4, 5, 8, 5, 5, 5, 8, 8, 4];
    for (register, bits) in (0..).zip(bits) {
        machine.set_psg(&[(register, 0xFF)]);
        assert_eq!(read_psg(&mut machine, register, 0).count_ones(), bits);
    }
}

#[test]
fn three_corners_of_a_rectangle_of_keys_show_the_fourth() {
    let mut machine = Machine::idle(CrtcType::Type0);
    let mut press_and_scan = |name, down| {
        machine.set_key(Key::from_name(name).unwrap(), down);
        [5, 9, 0, 10].map(|line| !read_psg(&mut machine, 14, line))
    };
    assert_eq!(press_and_scan("SPACE", true), [0x80, 0, 0, 0]);
    assert_eq!(press_and_scan("JOY_UP", true), [0x80, 0x01, 0, 0]);
    assert_eq!(press_and_scan("DEL", true), [0x81, 0x81, 0, 0]);
    assert_eq!(press_and_scan("SPACE", false), [0, 0x81, 0, 0]);
}

#[test]
fn keys_are_masked_by_the_psgs_latch_while_its_port_is_an_output() {
    let mut machine = Machine::idle(CrtcType::Type0);
    machine.set_key(Key::UP, true);
    machine.set_psg(&[(14, 0x0F), (7, 0x7F)]);
    assert_eq!(read_psg(&mut machine, 14, 0), 0x0E);
}

#[test]
fn an_observer_stops_before_an_instruction_and_sees_each_once() {
    #[derive(Default)]
    struct Log(Vec<u16>, Vec<(u16, u8)>);
    impl Observer for Log {
        fn fetch(&mut self, registers: &Registers, _: &Memory) -> ControlFlow<()> {
            self.0.push(registers.pc - ORIGIN);
            if registers.pc == ORIGIN + 2 {
                ControlFlow::Break(())
            } else {
                ControlFlow::Continue(())
            }
        }

        fn write(&mut self, address: u16, value: u8) {
            self.1.push((address, value));
        }
    }
    let (mut machine, mut log) = (Machine::idle(CrtcType::Type0), Log::default());
    machine.start_source("ld a,7|ld (&9000),a|halt");
    assert_eq!(
        machine.run(99, &mut Output::default(), &mut log),
        Stop::Observer
    );
    assert_eq!((machine.micros(), log.1.len()), (2, 0));
    assert_eq!(
        machine.run(0, &mut Output::default(), &mut log),
        Stop::Elapsed
    );
    assert_eq!(
        machine.run(99, &mut Output::default(), &mut log),
        Stop::Elapsed
    );
    assert_eq!((log.0, log.1), (vec![0, 2, 5], vec![(0x9000, 7)]));
}

#[test]
fn a_reset_restarts_the_rom_and_keeps_ram_and_the_clock() {
    let mut machine = Machine::idle(CrtcType::Type0);
    machine.poke(0x4000, 42);
    machine.out(GATE_ARRAY, 0xC4);
    machine.out(0xFA7E, 1);
    machine.set_psg(&[(8, 15)]);
    machine.wait(500);
    machine.reset();
    assert!(machine.memory().is_rom(0) && !machine.motor_on() && !machine.registers().halted);
    assert_eq!(
        (
            machine.registers().pc,
            machine.peek(0x4000),
            machine.micros()
        ),
        (0, 42, 500)
    );
    assert_eq!(machine.psg_registers(), [0; 16]);
}
