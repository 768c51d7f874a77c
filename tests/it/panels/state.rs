//! Reading and editing the registers and the memory.

use super::PROGRAM;
use super::driver::Driver;
use egui::{Key, vec2};
use winit::keyboard::{ModifiersState, NamedKey::*};

const PLAIN: ModifiersState = ModifiersState::empty();

#[test]
fn a_register_is_edited_in_place_and_highlighted_when_it_changes() {
    let mut ui = Driver::of(PROGRAM);
    let beside = |ui: &Driver, name| ui.find(name) + vec2(30.0, 0.0);
    for (typed, value) in [
        ("1234", 0x1234),
        ("count+1", 0x4010),
        ("c0de", 0xC0DE),
        ("12344+1", 12345),
        // A digit too many does not turn the number into a decimal one.
        ("20000", 12345),
        ("nonsense", 12345),
    ] {
        ui.click_at(beside(&ui, "DE"));
        ui.type_then(typed, Key::Enter);
        assert_eq!(ui.value("de"), value, "{typed}");
    }
    ui.assert_shows("`nonsense` is no number");
    let changed = ui.colour_in("3039", "3039");
    ui.press(&[F7], PLAIN);
    assert_ne!(ui.colour_in("3039", "3039"), changed);
    assert_eq!(ui.colour_in("4001", "4001"), changed);
    let carry = ui.value("cf");
    ui.click(["NC", "C "][carry as usize]);
    assert_eq!(ui.value("cf"), 1 - carry);
}

#[test]
fn memory_is_typed_over_and_its_changes_are_highlighted() {
    const START: &str = "4000  F3 06 03 CD 0A 40 10 FB 18 FE 21 0F 40 34 C9";
    let mut ui = Driver::of(PROGRAM);
    ui.enter("address or label", "count");
    let plain = ui.colour_in(&format!("{START} 00"), "F3");
    ui.press(&[F7, F7, F8], PLAIN);
    assert_ne!(ui.colour_in("C9 01", "01"), plain);
    assert_eq!(ui.colour_in("C9 01", "C9"), plain);
    ui.click_at(ui.find_in(START, "03"));
    ui.type_then("07c3", Key::ArrowDown);
    ui.type_then("", Key::Tab);
    ui.type_then("Hi", Key::ArrowLeft);
    assert_eq!(
        [0x4002, 0x4003, 0x4014, 0x4015].map(|at| ui.machine().peek(at)),
        [0x07, 0xC3, b'H', b'i']
    );

    ui.click("ROM and RAM");
    ui.click("Block 5");
    ui.click_at(ui.find("4010  ") + vec2(45.0, 0.0));
    ui.type_then("AB", Key::ArrowLeft);
    assert_eq!(ui.machine().ram()[5 * 0x4000 + 0x10], 0xAB);
    assert_ne!(ui.machine().peek(0x4010), 0xAB);
    ui.scroll(ui.find("4010  "), 600.0);
    assert!(!ui.shows("4010  AB"));
    ui.assert_shows("4300  ");
}

#[test]
fn a_watch_follows_a_byte_back_to_its_last_write() {
    let mut ui = Driver::of(PROGRAM);
    ui.enter("add: label", "[count]*2");
    ui.choose(ui.find_in("hl,count", "count"), "Watch count");
    ui.press(&[F7, F7, F8, F8, F7], PLAIN);
    ui.assert_shows("[count]*2  &02 2");
    ui.click("Stack");
    ui.assert_shows("4006  again+3");
    ui.choose(
        ui.find("count  &400F 16399 [01"),
        "Go back to the last write",
    );
    ui.assert_at("bump+3");
    ui.click("× [count]*2");
    assert!(!ui.shows("[count]*2"));
    ui.click("Symbols");
    ui.enter("part of a name", "DON");
    assert!(!ui.shows("4000  start"));
    ui.choose(ui.find("4008  done"), "Break at done");
    ui.press(&[F9], PLAIN);
    ui.assert_at("done");
}
