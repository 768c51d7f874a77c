//! Playing with the mouse alone, by clicking where the screen shows each word.

use crate::support::{compiled_as, play, red_square};
use dedale::internals::compile::protocol::Wait;
use dedale::internals::files::MemoryFiles;
use dedale::internals::session::{Pixel, SECOND, Session, Setup};

const HOUSE: &str = r#"
#LANGUAGE EN
#ROOM porch,"The porch"
    #NORTH hall
    #OBJECT key,"an iron key"
        #DESCRIPTION "It is rusty."
    #OBJECT case,"a long and very narrow violin case"
        #DESCRIPTION "It is empty."
#ROOM hall,"The hall"
    #SOUTH porch
"#;

/// The middle of the last place where the screen shows this text.
#[track_caller]
fn place_of(session: &Session, text: &str) -> Pixel {
    let (rows, (left, top)) = (session.screen_rows(), session.screen_origin());
    let mut found = (rows.iter().enumerate())
        .filter_map(|(row, it)| Some((it[..it.rfind(text)?].chars().count(), row)));
    let (column, row) = (found.next_back()).unwrap_or_else(|| panic!("no {text:?} in {rows:#?}"));
    (left + 16 * column + 8, top + 8 * row + 4)
}

fn hint(session: &Session, pixel: Pixel) -> Option<String> {
    session.wording(&session.target_at(pixel)?)
}

/// Clicks on a text, and returns what the game prints.
#[track_caller]
fn click(session: &mut Session, text: &str) -> String {
    session.click_pixel(place_of(session, text));
    session.finish_typing().unwrap();
    assert!(session.run_until(20 * SECOND, |it| it.wait() != Wait::Busy));
    session.text().to_owned()
}

fn start(name: &str, files: MemoryFiles, script: &str) -> Session {
    Session::at_first_prompt(&compiled_as(name, files, script), &Setup::default()).unwrap()
}

#[test]
fn a_highlighted_word_examines_its_object_or_takes_its_exit() {
    let session = &mut play(HOUSE);
    let hint_at = |text| hint(session, place_of(session, text));
    assert_eq!(hint_at("iron").as_deref(), Some("examine the iron key"));
    assert_eq!(hint_at("Exits"), None);
    // The long name is wrapped.
    assert_ne!(place_of(session, "long").1, place_of(session, "case").1);
    assert!(hint_at("long").is_some() && hint_at("long") == hint_at("case"));

    session.type_text("half a li");
    session.finish_typing().unwrap();
    assert!(click(session, "case").contains("It is empty."));
    assert!(click(session, "north").contains("Exits: south"));
}

#[test]
fn the_menus_are_worked_by_clicks() {
    let session = &mut play(HOUSE);
    click(session, ">");
    assert_eq!(session.wait(), Wait::Menu);
    click(session, "TAKE");
    click(session, "iron key");
    assert!(session.command("i").unwrap().contains("iron key"));

    click(session, ">");
    session.click_pixel((0, 0));
    session.run_for(SECOND);
    assert_eq!(session.wait(), Wait::Command);
}

#[test]
fn every_item_of_a_menu_with_two_pages_is_reached() {
    let names = "ash box cup dye egg fig gem hat ink jar keg log map".split(' ');
    let objects = names
        .clone()
        .map(|it| format!("#OBJECT {it},\"a {it}\"\n#DESCRIPTION \"Just {it}.\"\n"));
    let start = &mut play(&format!(
        "#LANGUAGE EN\n#ROOM a,\"Store\"\n{}",
        String::from_iter(objects)
    ));
    click(start, ">");
    click(start, "EXAMINE");
    for (rank, name) in names.enumerate() {
        let session = &mut start.clone();
        if rank >= 9 {
            click(session, "+");
        }
        assert!(click(session, name).contains(&format!("Just {name}.")));
    }
}

#[test]
fn buttons_are_pressed_and_scrolled() {
    let buttons =
        (1..=30).map(|it| format!("      - {{button: \"Bell {it}.\", text: \"Ding {it}.\"}}\n"));
    let scenario = format!(
        "title: Bells\nlanguage: en\nrooms:\n  - id: tower\n    text: A tower.\n    events:\n{}",
        String::from_iter(buttons)
    );
    let session = &mut start("a.yaml", MemoryFiles::default(), &scenario);
    assert!(click(session, "Bell 2.").contains("Ding 2."));
    let (left, top) = session.screen_origin();
    for _ in 0..3 {
        // The mark is at the end of the last row that has a button.
        let rows = session.screen_rows();
        let row = rows.iter().rposition(|it| it.contains("Bell")).unwrap();
        if !rows[row].contains("Bell 30.") {
            session.click_pixel((left + 632, top + 8 * row));
            session.finish_typing().unwrap();
            session.run_for(SECOND);
        }
    }
    assert!(click(session, "Bell 29.").contains("Ding 29."));
}

#[test]
fn a_zone_shows_its_command_before_the_click() {
    let script = HOUSE.replace(
        "#NORTH hall",
        "#NORTH hall\n#PICTURE a.png\n#ZONE RECTANGLE(20,10,59,29),TAKE,key",
    );
    let session = &mut start(
        "a.avg",
        MemoryFiles::default().with("a.png", red_square()),
        &script,
    );
    let (left, top) = session.screen_origin();
    let (inside, outside) = ((left + 80, top + 20), (left + 200, top + 20));
    assert_eq!(hint(session, inside).as_deref(), Some("take the iron key"));
    assert_eq!(session.target_at(outside), None);
    session.click_pixel(inside);
    session.finish_typing().unwrap();
    assert!(session.command("i").unwrap().contains("iron key"));
}
