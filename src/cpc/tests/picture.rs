//! The CRTC, the Gate Array and the monitor.

use super::*;

const BORDER: u8 = 24;
const BLACK: u8 = 20;
const X: usize = Frame::SCREEN_X;
const Y: usize = Frame::SCREEN_Y;

impl Machine {
    /// An idle machine whose screen is clear, and whose pen n has hardware colour n.
    fn with_screen(crtc: CrtcType, mode: u8) -> Self {
        let mut machine = Self::idle(crtc);
        machine.load(0xC000, &[0; 0x4000]);
        machine.out(GATE_ARRAY, ROMS_OFF | mode);
        for (pen, colour) in (0..).zip((0..16).chain([BORDER])) {
            machine.out(GATE_ARRAY, pen);
            machine.out(GATE_ARRAY, 0x40 | colour);
        }
        machine
    }

    /// Draws a frame, after giving the monitor time to lock.
    fn picture(&mut self) -> Frame {
        let mut frame = Frame::new();
        for count in (0..12).rev() {
            let frame = (count == 0).then_some(&mut frame);
            self.run_frame(
                &mut Output {
                    frame,
                    samples: None,
                },
                &mut (),
            );
        }
        frame
    }

    /// The lengths of the runs of microseconds in which port B shows VSYNC off, on, off...
    pub(super) fn vsync_runs(&mut self, micros: u64) -> Vec<usize> {
        let levels: Vec<u8> = (0..micros).map(|_| self.input(0xF500) & 1).collect();
        levels.chunk_by(|a, b| a == b).map(<[u8]>::len).collect()
    }
}

/// The left, top, width and height of what is neither border nor blanking.
fn screen(frame: &Frame) -> [usize; 4] {
    let inside = |pixel: &u8| ![BORDER, BLACK].contains(pixel);
    let first = frame.pixels().iter().position(inside).unwrap();
    let last = frame.pixels().iter().rposition(inside).unwrap();
    let (x, y) = (first % Frame::WIDTH, first / Frame::WIDTH);
    [
        x,
        y,
        last % Frame::WIDTH + 1 - x,
        last / Frame::WIDTH + 1 - y,
    ]
}

fn row(frame: &Frame, y: usize) -> &[u8] {
    &frame.pixels()[y * Frame::WIDTH..][..Frame::WIDTH]
}

#[test]
fn each_mode_spreads_a_bytes_bits_in_its_own_way() {
    let expected = [
        [11, 11, 11, 11, 6, 6, 6, 6],
        [3, 3, 2, 2, 0, 0, 1, 1],
        [1, 0, 0, 1, 1, 1, 0, 0],
        [3, 3, 3, 3, 2, 2, 2, 2],
    ];
    let bytes = [0b1001_1110, 0b1001_1100, 0b1001_1100, 0b1001_1110];
    for (mode, (pixels, byte)) in (0..).zip(expected.into_iter().zip(bytes)) {
        let mut machine = Machine::with_screen(CrtcType::Type0, mode);
        machine.poke(0xC000, byte);
        let frame = machine.picture();
        let x = X - usize::from(mode == 2);
        assert_eq!(screen(&frame), [x, Y, 640, 200]);
        assert_eq!(row(&frame, Y)[x..][..8], pixels, "mode {mode}");
    }
}

#[test]
fn lines_interleave_by_2k_and_wrap_within_it_in_the_base_ram() {
    for crtc in CrtcType::ALL {
        let mut machine = Machine::with_screen(crtc, 1);
        machine.set_crtc(&[(12, 0x33), (13, 0xFF)]);
        let marks = [
            (0xC7FE, 0, 0),
            (0xC000, 2, 0),
            (0xD800, 2, 3),
            (0xC04E, 0, 8),
        ];
        marks.iter().for_each(|mark| machine.poke(mark.0, 0x80));
        machine.out(GATE_ARRAY, 0xC1);
        let frame = machine.picture();
        assert!(
            marks
                .iter()
                .all(|(_, byte, line)| frame.pixel(X + 8 * byte, Y + line) == 1)
        );
        assert_eq!(
            frame.pixels().iter().filter(|&&pixel| pixel == 1).count(),
            2 * marks.len()
        );
    }
}

#[test]
fn the_picture_follows_the_syncs() {
    let cases: [(&[(u8, u8)], _); 6] = [
        (&[(7, 29)], [X, Y + 8, 640, 200]),
        (&[(2, 47)], [X - 16, Y, 640, 200]),
        (&[(3, 0x85)], [X + 8, Y, 640, 200]),
        (&[(1, 32), (6, 16)], [X, Y, 512, 128]),
        (&[(4, 37), (5, 8)], [X, Y, 640, 200]),
        (
            &[(1, 48), (2, 50), (3, 0x8D), (6, 35), (7, 35)],
            [0, 0, 768, 272],
        ),
    ];
    for crtc in CrtcType::ALL {
        for (registers, expected) in cases {
            let mut machine = Machine::with_screen(crtc, 1);
            machine.set_crtc(registers);
            assert_eq!(screen(&machine.picture()), expected, "{registers:?}");
        }
    }
}

#[test]
fn a_frame_lasts_19968_microseconds_and_still_ends_with_no_vsync() {
    let length = |registers| {
        let mut machine = Machine::with_screen(CrtcType::Type0, 1);
        machine.set_crtc(registers);
        machine.picture();
        let start = machine.micros();
        machine.run_frame(&mut Output::default(), &mut ());
        machine.micros() - start
    };
    assert_eq!(length(&[]), FRAME_MICROS);
    assert_eq!(length(&[(5, 3)]), FRAME_MICROS + 3 * 64);
    assert_eq!(length(&[(4, 31), (5, 6), (7, 27)]), 262 * 64);
    assert_eq!(length(&[(7, 127)]), 352 * 64);
}

#[test]
fn an_ink_changes_at_once_and_the_mode_at_the_next_hsync() {
    let mut machine = Machine::with_screen(CrtcType::Type0, 1);
    machine.load(0xC000, &[0x80; 0x4000]);
    machine.wait(FRAME_MICROS + 100 * 64 - 20);
    machine.start_source("ld bc,&7F00|out (c),c|ld de,&458C|ds 19|out (c),d|out (c),e|halt");
    let mut frame = Frame::new();
    let frame_ref = Some(&mut frame);
    machine.run_frame(
        &mut Output {
            frame: frame_ref,
            samples: None,
        },
        &mut (),
    );
    // The ink is written in column 11, while the Gate Array shows column 10.
    assert_eq!(
        row(&frame, Y + 100)[X + 160 - 8..][..12],
        [1, 1, 0, 0, 0, 0, 0, 0, 1, 1, 5, 5]
    );
    assert_eq!(row(&frame, Y + 100)[X + 632..][..4], [1, 1, 5, 5]);
    assert_eq!(row(&frame, Y + 101)[X..][..6], [1, 1, 1, 1, 5, 5]);
}

#[test]
fn the_beam_shows_a_byte_written_in_the_microsecond_in_which_it_is_fetched() {
    for (address, shown) in [(0xC001, 0), (0xC002, 3)] {
        let mut machine = Machine::with_screen(CrtcType::Type0, 1);
        machine.wait(FRAME_MICROS - 64);
        machine.start_source(&format!("ld hl,{address}|ld a,255|ds 59|ld (hl),a|halt"));
        let mut frame = Frame::new();
        machine.run_frame(
            &mut Output {
                frame: Some(&mut frame),
                samples: None,
            },
            &mut (),
        );
        assert_eq!(frame.pixel(X + 8 * (address - 0xC000), Y), shown);
    }
}

#[test]
fn r6_of_0_blanks_the_screen() {
    for crtc in CrtcType::ALL {
        let mut machine = Machine::with_screen(crtc, 1);
        machine.set_crtc(&[(6, 0)]);
        assert!(
            machine
                .picture()
                .pixels()
                .iter()
                .all(|&pixel| pixel == BORDER)
        );
        machine.set_crtc(&[(6, 25)]);
        assert_eq!(screen(&machine.picture()), [X, Y, 640, 200]);
    }
}

#[test]
fn type_0_skews_the_display_and_type_1_does_not() {
    for (crtc, x) in [(CrtcType::Type0, X + 32), (CrtcType::Type1, X)] {
        let mut machine = Machine::with_screen(crtc, 1);
        machine.set_crtc(&[(8, 0x20)]);
        assert_eq!(screen(&machine.picture()), [x, Y, 640, 200]);
    }
}

#[test]
fn type_0_has_a_vsync_height_and_type_1_has_none() {
    let runs = |crtc| Machine::idle(crtc).vsync_runs(FRAME_MICROS);
    assert_eq!(runs(CrtcType::Type0)[..2], [240 * 64, 8 * 64 + 1]);
    assert_eq!(runs(CrtcType::Type1)[..2], [240 * 64, 16 * 64]);
}

/// The Compendium's way of telling the types apart.
#[test]
fn the_row_counts_once_through_the_extra_lines_on_type_0_and_goes_on_on_type_1() {
    for (crtc, last_row) in [(CrtcType::Type0, 37), (CrtcType::Type1, 38)] {
        for vsync_row in [last_row, last_row + 1] {
            let mut machine = Machine::idle(crtc);
            machine.set_crtc(&[(4, 36), (5, 16), (7, vsync_row)]);
            let seen = machine.vsync_runs(FRAME_MICROS).len() > 1;
            assert_eq!(seen, vsync_row == last_row, "{crtc} {vsync_row}");
        }
    }
}

#[test]
fn type_0_decides_on_the_last_line_at_its_start_and_type_1_at_its_end() {
    let cases = [
        (CrtcType::Type0, 0, 39),
        (CrtcType::Type0, 3, 0),
        (CrtcType::Type1, 63, 39),
    ];
    for (crtc, column, next_row) in cases {
        let mut machine = Machine::idle(crtc);
        machine.wait(311 * 64 + column);
        machine.set_crtc(&[(4, 50)]);
        machine.wait(64);
        assert_eq!(machine.board.video.crtc.row, next_row, "{crtc} {column}");
    }
}

#[test]
fn a_counter_that_misses_its_register_goes_round() {
    let mut machine = Machine::idle(CrtcType::Type1);
    machine.wait(5 * 64);
    machine.set_crtc(&[(9, 1), (7, 1)]);
    assert_eq!(machine.vsync_runs(40 * 64)[0], (32 - 5 + 2) * 64);
}

#[test]
fn type_1_takes_a_new_start_address_on_any_line_of_the_first_row() {
    for (crtc, address) in [(CrtcType::Type0, 0x3000), (CrtcType::Type1, 0x1000)] {
        let mut machine = Machine::idle(crtc);
        machine.wait(FRAME_MICROS + 10);
        machine.set_crtc(&[(12, 0x10)]);
        machine.wait(54);
        assert_eq!(machine.board.video.crtc.address, address);
    }
}

#[test]
fn the_types_differ_in_what_can_be_read() {
    for (crtc, expected) in [
        (CrtcType::Type0, [0x30, 0, 0xFF, 0xFF]),
        (CrtcType::Type1, [0, 0xFF, 0, 0x20]),
    ] {
        let mut machine = Machine::idle(crtc);
        let [r12, r31] = [12, 31].map(|register| {
            machine.out(0xBC00, register);
            machine.input(0xBF00)
        });
        let in_screen = machine.input(0xBE00);
        machine.wait(200 * 64);
        assert_eq!([r12, r31, in_screen, machine.input(0xBE00)], expected);
    }
}

#[test]
fn there_are_27_colours_and_a_screenshot_has_them() {
    let colours: std::collections::BTreeSet<_> = (0..32).map(rgb).collect();
    assert_eq!(colours.len(), 27);
    let named = [0x54, 0x44, 0x4A, 0x4B, 0x4C, 0x56].map(rgb);
    assert_eq!(
        named,
        [
            [0; 3],
            [0, 0, 128],
            [255, 255, 0],
            [255; 3],
            [255, 0, 0],
            [0, 128, 0]
        ]
    );

    let frame = Machine::with_screen(CrtcType::Type0, 1).picture();
    let png = image::load_from_memory(&frame.to_png())
        .unwrap()
        .into_rgba8();
    let mut rgba = vec![0; 4 * frame.pixels().len()];
    frame.write_rgba(
        &std::array::from_fn(|colour| crate::cpc::rgb(colour as u8)),
        &mut rgba,
    );
    assert_eq!(png.dimensions(), (768, 544));
    assert!(
        png.chunks(4 * 768)
            .skip(1)
            .step_by(2)
            .eq(rgba.chunks(4 * 768))
    );
    assert_eq!(png.get_pixel(0, 0).0, [128, 0, 128, 255]);
}
