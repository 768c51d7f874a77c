//! Moving through a program with the keys, the source, the disassembly and the console.

use super::PROGRAM;
use super::driver::{Driver, session_of};
use crate::support::play;
use dedale::internals::cpc::{Frame, Key as CpcKey, Output};
use dedale::internals::debug::{Debugger, Motion};
use dedale::internals::desktop::{DebugRequest, Debugging};
use dedale::internals::session::{Session, Setup, Software};
use egui::{Key, Modifiers};
use winit::keyboard::{ModifiersState, NamedKey::*};

const PLAIN: ModifiersState = ModifiersState::empty();
const SHIFT: ModifiersState = ModifiersState::SHIFT;

#[test]
fn the_keys_step_both_ways_and_the_stopwatch_times_them() {
    let mut ui = Driver::of(PROGRAM);
    ui.press(&[F7, F7], PLAIN);
    ui.assert_at("again");
    ui.click("Reset");
    ui.press(&[F8], PLAIN);
    assert_eq!(ui.value("[count]"), 1);
    ui.assert_shows("0 frames + 0 lines + 14 µs");
    ui.assert_shows("14 µs again to again+3");
    ui.press(&[F7], SHIFT);
    ui.assert_at("bump+4");
    ui.assert_shows("-3 µs again+3 to bump+4");
    ui.press(&[F6], SHIFT);
    ui.assert_at("again");
    ui.press(&[F7, F6], PLAIN);
    ui.assert_at("again+3");
    ui.press(&[F8], SHIFT);
    assert_eq!(ui.value("[count]"), 0);
    ui.click("Continue");
    ui.assert_shows("Running");
    ui.click("Pause");
    ui.assert_shows("Paused. At done");
}

#[test]
fn a_click_in_the_source_s_margin_sets_a_breakpoint_that_the_list_can_disable() {
    let mut ui = Driver::of(PROGRAM);
    let colours = ["again", "call", "bump", ";"]
        .map(|it| ui.colour_in("again:  call bump               ;", it));
    assert!(
        (1..4).all(|at| !colours[..at].contains(&colours[at])),
        "{colours:?}"
    );
    ui.click("9         inc (hl)");
    ui.press(&[F9, F9], PLAIN);
    ui.assert_at("bump+3");
    assert_eq!(ui.value("b"), 2);
    ui.assert_shows("again  a.asm:4");
    ui.click("Breakpoints");
    ui.click("1:");
    ui.double_click("jr done");
    ui.assert_at("done");
    ui.choose(ui.find("ld hl,count"), "Go back to here");
    assert_eq!([ui.value("pc"), ui.value("b")], [ui.value("bump"), 1]);
    ui.click("9         inc (hl)");
    assert!(ui.debugging.debugger.breakpoints().is_empty());
}

#[test]
fn the_disassembly_has_labels_and_times_and_scrolls() {
    let mut ui = Driver::of(PROGRAM);
    ui.click("Disassembly");
    ui.assert_shows("bump:");
    ui.assert_shows("4006  10 FB       3/4  djnz again");
    ui.click("ld hl,count");
    ui.modifiers = Modifiers::SHIFT;
    ui.click("3  ret");
    ui.modifiers = Modifiers::NONE;
    ui.assert_shows("3 instructions, 5 bytes, 9 µs");
    ui.click("400D  34");
    ui.press(&[F9], PLAIN);
    ui.assert_at("bump+3");
    ui.choose(ui.find("djnz again"), "Run to here");
    ui.assert_at("again+3");
    let place = ui.find("djnz again");
    ui.scroll(place, 450.0);
    assert!(!ui.shows("djnz again"));
    ui.scroll(place, -450.0);
    ui.choose(ui.find("jr done"), "Set PC here");
    ui.assert_at("done");
}

#[test]
fn the_disassembly_takes_the_place_of_a_missing_source() {
    let mut ui = Driver::of(" org &4000\n call &BB09\nback: jr back");
    ui.press(&[F7], PLAIN);
    ui.assert_shows("BB09  ");
    assert!(!ui.shows("org &4000"));
    ui.press(&[F6], SHIFT);
    ui.assert_shows("org &4000");

    let snapshot = session_of(PROGRAM).machine().snapshot();
    let session = Session::new(Software::Snapshot(snapshot.into()), &Setup::default());
    Driver::new(session.unwrap(), None).assert_shows("4003  CD 0A 40      5  call &400A");
}

#[test]
fn the_source_panel_opens_any_file_and_returns_to_the_script_at_a_stop() {
    let session = play(super::GAME);
    let mut ui = Driver::new(session, None);
    let stack = ui.debugging.debugger.stack();
    let file = stack[0].line.as_ref().unwrap().path().display().to_string();
    ui.click(&file);
    ui.click("Another file…");
    ui.type_then(
        &crate::support::repository("examples/first-steps/first-steps.avg").to_string_lossy(),
        Key::Enter,
    );
    ui.enter("find, or :line", "mill yard");
    ui.assert_shows("The mill yard");
    ui.enter("a command; Tab completes", "break room");
    ui.type_then("> up", Key::Enter);
    ui.assert_shows("#SALLE 2");
}

#[test]
fn the_console_completes_and_recalls_commands() {
    let mut ui = Driver::of(PROGRAM);
    ui.click("a command; Tab completes");
    ui.type_then("brea", Key::Tab);
    ui.type_then("bu", Key::Tab);
    ui.type_then("", Key::Enter);
    ui.assert_shows("(dedale) break bump");
    ui.type_then("continue", Key::Enter);
    ui.type_then("", Key::Enter);
    assert_eq!(ui.value("b"), 2);
    ui.type_then("draft", Key::ArrowUp);
    ui.type_then("", Key::ArrowUp);
    ui.type_then("+3", Key::Enter);
    ui.assert_shows("(dedale) break bump+3");
    ui.type_then("frobnicate", Key::Enter);
    ui.assert_shows("error: `frobnicate` is not a command");
}

#[test]
fn the_trace_lists_the_last_instructions_and_goes_back_to_one() {
    let mut ui = Driver::of(PROGRAM);
    ui.press(&[F7, F7, F8], PLAIN);
    ui.click("Trace");
    ui.double_click("-9 400A ld hl,count             HL=400F");
    ui.assert_at("bump");
}

#[test]
fn a_key_reaches_a_breakpoint_and_a_reset_keeps_it() {
    let mut session = session_of(" org &4000\n call &BB06\ntyped: jr typed");
    let mut debugging = Debugging::new(Debugger::new(session.clone()), "");
    debugging.obey(DebugRequest::Line("break typed".into()));
    for _ in 0..2 {
        debugging.obey(DebugRequest::Start(Motion::Continue));
        for frame in 0..10 {
            let hand = |session: &mut Session| session.set_key(CpcKey::SPACE, frame >= 5);
            debugging.run_frame(&mut Output::default(), hand);
            assert!(!debugging.synchronise(&mut session));
        }
        let report = debugging.report(&mut Frame::new()).0;
        assert_eq!(
            report.now.stop().unwrap().message().unwrap(),
            "Breakpoint 1, typed"
        );
        assert_eq!(session.machine().registers().a, b' ');
        session.reset().unwrap();
        assert!(debugging.synchronise(&mut session));
    }
}

#[test]
fn a_breakpoint_is_marked_only_on_its_own_overlay() {
    let overlays = " org &8000
        ld hl,&8100
        ld de,&4000
        ld bc,3
        ldir
        jp first
        org &4000,&8100
first:  ld a,1
        ret
        org &4000,&8200
second: xor a
        inc b
        halt";
    let mut debugger = Debugger::new(session_of(overlays));
    debugger.break_at("second").unwrap();
    debugger.run_to("first").unwrap();
    debugger.advance(20_000, &mut Output::default());
    assert_eq!(debugger.machine().registers().pc, 0x4000);
    assert!(debugger.breakpoint_at(0x4000).is_none());
    let line = debugger.line_of(&debugger.breakpoints()[0]).unwrap();
    assert_eq!(line.line(), 11);
    debugger.break_at("first").unwrap();
    assert_eq!(debugger.breakpoint_at(0x4000).unwrap().id, 2);
}

#[test]
fn the_panels_open_again_with_their_breakpoints() {
    let mut closed = Debugger::new(session_of(PROGRAM));
    closed.break_at("bump").unwrap();
    let rebuilt = session_of(&PROGRAM.replace("ld b,3", "ld bc,&300"));
    let mut debugging = Debugging::reopen(closed.without_history(), rebuilt);
    debugging.obey(DebugRequest::Start(Motion::Continue));
    debugging.run_frame(&mut Output::default(), |_| {});
    assert_eq!(debugging.debugger.machine().registers().pc, 0x400B);
}
