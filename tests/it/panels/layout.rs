//! Docking the panels, and the menu.

use super::PROGRAM;
use super::driver::{Driver, session_of};
use crate::support::{Folder, play};
use dedale::internals::cpc::{CrtcType, Model};
use dedale::internals::desktop::Request;
use dedale::internals::host::{HostStorage, HostStudio};
use dedale::internals::media::dsk::Disc;
use dedale::internals::session::{Session, Setup, Slot, Software};
use egui::{Key, vec2};

#[test]
fn a_layout_is_remembered_and_can_be_reset() {
    let folder = Folder::new();
    let open = || Driver::new(session_of(PROGRAM), Some(folder.path("new/panels.json")));
    let mut ui = open();
    let usual = ui.find("Disassembly");
    assert!(folder.names().is_empty());
    ui.drag(usual, ui.find("Memory") + vec2(150.0, 0.0));
    ui.choose(ui.find("Stopwatch"), "Close");
    ui.choose(ui.find("Calls"), "Eject");
    let places = |ui: &Driver| ["Disassembly", "Calls", "start  a.asm:2"].map(|it| ui.find(it));
    assert_eq!(ui.find("Disassembly").y, ui.find("Memory").y);

    let mut again = open();
    for (one, other) in places(&ui).into_iter().zip(places(&again)) {
        assert!(one.distance(other) < 1.5, "{one} and {other}");
    }
    assert!(again.shows("call bump") && !again.shows("Stopwatch"));
    again.click("Panels");
    again.click("Stopwatch");
    again.assert_shows("0 frames + 0 lines");
    again.click("Panels");
    again.click("Reset the layout");
    assert_eq!(open().find("Disassembly"), usual);
}

#[test]
fn a_floating_panel_keeps_its_place_in_a_corner() {
    let layout = r#"{"main":{"Tabs":[["Screen"],0]},"floating":[[{"Tabs":[["Calls"],0]},[1100,650,240,150]]]}"#;
    let folder = Folder::new().with("panels.json", layout);
    let ui = Driver::new(session_of(PROGRAM), Some(folder.path("panels.json")));
    assert!(ui.find("Calls").distance(egui::pos2(1115.0, 670.0)) < 10.0);
    assert_eq!(folder.read("panels.json"), layout.as_bytes());
}

#[test]
fn a_damaged_layout_is_named_and_the_usual_one_is_shown() {
    let session = session_of(PROGRAM);
    for (text, cause) in [
        (r#"{"main":{"Tabs":[["Scr"#, "this is not a layout"),
        (
            r#"{"main":{"Tabs":[[],0]},"floating":[]}"#,
            "a pane is empty",
        ),
        (
            r#"{"main":{"Tabs":[["Inks"],9]},"floating":[]}"#,
            "lacks the screen",
        ),
    ] {
        let folder = Folder::new().with("panels.json", text);
        let ui = Driver::new(session.clone(), Some(folder.path("panels.json")));
        ui.assert_shows(cause);
        ui.assert_shows("Registers");
    }
}

#[test]
fn the_menu_opens_a_file_and_changes_the_machine() {
    let folder = Folder::new()
        .with("in/demo.asm", PROGRAM)
        .with("in/notes.txt", "");
    let mut ui = Driver::of(PROGRAM);
    ui.click("Menu");
    ui.click("464");
    ui.click("Open a file…");
    ui.type_then(&folder.path("").to_string_lossy(), Key::Enter);
    ui.click("in/");
    assert!(!ui.shows("notes.txt"));
    ui.click("demo.asm");
    ui.requests
        .retain(|it| matches!(it, Request::Machine(..) | Request::Start(_)));
    let [
        Request::Machine(Model::Cpc464, CrtcType::Type0),
        Request::Start(path),
    ] = &ui.requests[..]
    else {
        panic!("the menu sent other requests");
    };
    assert!(path.ends_with("in/demo.asm"));
}

fn on_a_464(session: Session) -> Session {
    let mut studio = HostStudio::new(session, HostStorage::default());
    studio
        .change_machine(Model::Cpc464, CrtcType::Type2)
        .unwrap();
    let config = studio.session.machine().config();
    assert_eq!(
        (config.model, config.crtc),
        (Model::Cpc464, CrtcType::Type2)
    );
    studio.session
}

#[test]
fn another_machine_keeps_the_game_and_what_was_written_to_a_disc() {
    let mut game = play(super::GAME);
    game.command("up").unwrap();
    assert_eq!(on_a_464(game.clone()).state().room, game.state().room);

    let mut written = Disc::data_format();
    let mut session =
        Session::new(Software::Discs(vec![written.clone()]), &Setup::default()).unwrap();
    written.sector_mut(5, 0xC1).unwrap()[0] = 1;
    session.put_disc(Slot::Side(1), written.clone());
    assert!(on_a_464(session).disc(Slot::Side(1)) == Some(&written));
}

#[test]
fn a_snapshot_takes_another_crtc_but_keeps_its_model() {
    let snapshot = Software::Snapshot(session_of(PROGRAM).machine().snapshot().into());
    let mut studio = HostStudio::new(
        Session::new(snapshot, &Setup::default()).unwrap(),
        HostStorage::default(),
    );
    assert!(
        studio
            .change_machine(Model::Cpc464, CrtcType::Type0)
            .is_err()
    );
    studio
        .change_machine(Model::Cpc6128, CrtcType::Type1)
        .unwrap();
    assert_eq!(studio.session.machine().config().crtc, CrtcType::Type1);
}

#[test]
fn watches_are_remembered_but_a_stand_in_for_the_source_is_not() {
    let folder = Folder::new();
    let open = |session| Driver::new(session, Some(folder.path("panels.json")));
    let snapshot = Software::Snapshot(session_of(PROGRAM).machine().snapshot().into());
    let mut ui = open(Session::new(snapshot, &Setup::default()).unwrap());
    ui.assert_shows("call &400A");
    ui.enter("add: label", "pc+1");

    let again = open(session_of(PROGRAM));
    again.assert_shows("pc+1  &4001");
    again.assert_shows("org &4000");
}
