//! The inks, memory as graphics, and the map of the frame.

use super::driver::{Driver, session_of};
use dedale::internals::cpc::{FRAME_MICROS, rgb};
use dedale::internals::debug::frame_map::{EventKind, FrameMap, raster};
use dedale::internals::debug::{Debugger, console};
use egui::Color32;

/// At each frame, this sets pen 1 to bright red just after the second interrupt, and works for 1000 µs.
const RASTERS: &str = "
        org &4000
        di
        ld hl,&C9FB             ; ei, ret
        ld (&38),hl
        ld a,&88                ; in mode 1, a pixel of pen 3 and three of pen 0
        ld (&C000),a
        ld bc,&7F02             ; pen 2 is bright green, and pen 3 bright white
        ld de,&524B
        out (c),c
        out (c),d
        inc c
        out (c),c
        out (c),e
        ld bc,&7F8D             ; mode 1, and no ROM
        out (c),c
        ei
frame:  ld b,&F5
.wait:  halt
        in a,(c)
        rra
        jr nc,.wait
        halt
        halt
        ld bc,&7F01
        out (c),c
        ld a,&4C
paint:  out (c),a
        call work
        jr frame

work:   ld b,249                ; 2
.loop:  djnz .loop              ; 248 * 4 + 3
        ret                     ; 3

sprite: db &F0,&0F,&00,&FF
";

fn colour(hardware_colour: u8) -> Color32 {
    let [red, green, blue] = rgb(hardware_colour);
    Color32::from_rgb(red, green, blue)
}

fn after_some_frames() -> Driver {
    let mut ui = Driver::of(RASTERS);
    ui.enter("a command; Tab completes", "continue 5 frames");
    ui
}

#[test]
fn the_frame_map_agrees_with_the_gate_array_and_with_the_raster() {
    let mut debugger = Debugger::new(session_of(RASTERS));
    console::execute(&mut debugger, "continue 5 frames").unwrap();
    let map = FrameMap::measure(&mut debugger);
    let work = map.routines.iter().find(|it| it.name == "work").unwrap();
    assert_eq!(work.micros, 1000);
    let busy: usize = map.routines.iter().map(|it| it.micros).sum();
    assert_eq!(busy + map.halted, FRAME_MICROS as usize);
    // The Gate Array interrupts every 52 lines, starting two HSYNCs after the VSYNC of line 240.
    let interrupts = map
        .events
        .iter()
        .filter(|it| it.kind == EventKind::Interrupt);
    let lines = Vec::from_iter(interrupts.map(|it| raster(it.position).0));
    assert_eq!(lines, [241, 293, 33, 85, 137, 189]);
    for position in [work.address, work.address + 4].map(|pc| {
        (map.cells.iter())
            .position(|cell| cell.is_some_and(|it| it.pc == pc))
            .unwrap()
    }) {
        debugger.go_to(map.cells[position].unwrap().micros);
        let crtc = debugger.machine().raster();
        assert_eq!(raster(position), (crtc.line.into(), crtc.column.into()));
    }
}

#[test]
fn a_port_write_of_the_frame_map_leads_back_to_its_instruction() {
    let mut ui = after_some_frames();
    ui.click("Frame map");
    ui.assert_shows("1000 µs   5% work");
    let image = ui.image.clone().unwrap();
    let count = |colour| image.pixels.iter().filter(|&it| it == colour).count();
    assert_eq!(image.size, [64, 312]);
    assert!(image.pixels.iter().step_by(500).any(|it| count(it) == 1000));
    ui.double_click("ink &4C");
    ui.assert_at("paint");
}

#[test]
fn inks_and_graphics_show_the_machine_s_colours() {
    let mut ui = after_some_frames();
    ui.click("Inks");
    ui.assert_shows("&4C 6");
    let inks = ui.machine().inks().map(colour);
    ui.click("Graphics");
    let screen = ui.image.clone().unwrap();
    assert_eq!(screen.size, [320, 200]);
    assert_eq!(screen.pixels[..2], [inks[3], inks[0]]);
    ui.click("Symbols");
    let sprite = ui.value("sprite");
    ui.enter("part of a name", "sprite");
    ui.choose(ui.find(&format!("{sprite:04X}  sprite")), "in graphics");
    let expected = [1, 2, 0, 3].map(|pen| [inks[pen]; 4]);
    assert_eq!(
        ui.image.clone().unwrap().pixels[..16],
        *expected.as_flattened()
    );
    ui.click("Mode 2");
    assert_eq!(ui.image.clone().unwrap().pixels[3..5], [inks[1], inks[0]]);
}

#[test]
fn graphics_follow_an_overscan_screen_into_its_second_block() {
    // With 48 characters a row from &2C00, the 1,025th is the 17th of row 21, and lies at &C000.
    let mut ui = Driver::of(
        " org &4000
        ld bc,&BC01
        ld de,&0C30
        ld a,&2C
        out (c),c
        inc b
        out (c),e
        dec b
        out (c),d
        inc b
        out (c),a
        ld a,&88
        ld (&C000),a
done:   jr done",
    );
    ui.enter("a command; Tab completes", "until done");
    ui.click("Graphics");
    let (screen, inks) = (ui.image.clone().unwrap(), ui.machine().inks().map(colour));
    assert_eq!(screen.size, [384, 200]);
    assert_eq!(
        screen.pixels[21 * 8 * 384 + 16 * 8..][..2],
        [inks[3], inks[0]]
    );
}

#[test]
fn the_first_picture_shows_nothing_that_the_program_has_yet_to_draw() {
    let picture = |source| Debugger::new(session_of(source)).picture();
    let draws = " org &4000\n ld a,&FF\n ld (&C000),a\ndone: jr done";
    let first = picture(draws);
    assert!(first == session_of(" org &4000\ndone: jr done").screenshot());
    assert!(first != session_of(draws).screenshot());
}
