//! Which rooms and things are taken to be the same after an edit, and which are reported.

use super::{Author, SCRIPT, edited};
use crate::support::{Folder, stderr, stdout};
use dedale::internals::files::MemoryFiles;
use dedale::internals::game::{Game, Random, RoomId, State};
use dedale::internals::script;
use dedale::internals::session::{Carrier, StateNames};

pub fn game(name: &str, text: &str, files: MemoryFiles) -> Game {
    let (game, faults) = script::load(name.as_ref(), &files.with(name, text), false);
    game.unwrap_or_else(|| panic!("{faults}\n{text}"))
}

/// As it is written today, and as it is in a file that has no marks.
pub fn legends(game: &Game) -> [StateNames; 2] {
    let legend = StateNames::of_game(game);
    let mut json = serde_json::to_value(&legend).unwrap();
    json.as_object_mut().unwrap().remove("marks").unwrap();
    [legend, serde_json::from_value(json).unwrap()]
}

/// Saves after some lines, edits, loads and plays on. Returns what the game then said, and dedale.
fn load_after_edit(name: &str, before: &str, lines: &str, after: &str) -> (String, String) {
    let folder = Folder::new().with(name, before);
    let play = |lines: String| {
        let mut play = folder.command(&["play", name, "--terminal"]);
        play.write_stdin(lines).assert().success()
    };
    play(format!("{lines}\nsave\n"));
    std::fs::write(folder.path(name), after).unwrap();
    let said = stdout(play("load\ninventory\n".into()));
    let said = said.split_once("> load").unwrap().1.to_owned();
    (said, stderr(play("load\n".into())))
}

const SHOP: &str = "title: Shop
language: en
rooms:
  - id: street
    text: A street, with a bin.
    objects: [{name: ticket, location: bin, description: A torn ticket.}, {name: wet}]
    choices: [{to: shop, button: In}]
  - id: shop
    text: A dusty shop.
    events: [{button: Ring, text: Ding., max: 1}]
    choices: [{to: street, button: Out}]
";
const SHOPPING: &str = "take ticket\n1\n1";

#[test]
fn a_scenario_s_new_room_and_object_do_not_stand_in_for_those_that_are_gone() {
    let edits = [
        ("to: shop", "to: bank"),
        ("id: shop", "id: bank"),
        ("A dusty shop.", "The bank."),
        ("name: ticket", "name: ingot"),
        ("A torn ticket.", "Heavy."),
        ("name: wet", "name: rich"),
    ];
    let (said, told) = load_after_edit("a.yaml", SHOP, SHOPPING, &edited(SHOP, &edits));
    assert!(
        said.contains("A street") && !said.contains("ingot"),
        "{said}"
    );
    for lost in ["your place in room shop", "what had become of ticket"] {
        assert!(
            told.contains(&format!("not carried over: {lost}")),
            "{told}"
        );
    }
    assert!(
        told.contains("object WET") && told.contains("uses of SHOP Ring"),
        "{told}"
    );
}

#[test]
fn a_scenario_s_renamed_room_and_object_are_known_by_their_descriptions() {
    let edits = [
        ("to: shop", "to: store"),
        ("id: shop", "id: store"),
        ("ticket", "coupon"),
    ];
    let (said, told) = load_after_edit("a.yaml", SHOP, SHOPPING, &edited(SHOP, &edits));
    assert!(
        said.contains("A dusty shop") && said.contains("coupon"),
        "{said}"
    );
    assert!(
        !said.contains("Ring") && !told.contains("not carried"),
        "{said}{told}"
    );
}

/// Rooms in a row, from a gate to a throne. Each has its number, its view and perhaps an object.
fn corridor(rooms: &[(u8, u8, Option<u8>)]) -> String {
    let mut text = String::from("#LANGUE EN\n");
    for (id, words) in (1..).zip(["A gate.", "Fog.", "A throne.", "A porch."]) {
        text += &format!("#LIBELLE V{id},{words}\n#VUE {id},1,V{id}\n");
    }
    for (id, name) in (1..).zip(["BELL", "BOOK", "CANDLE"]) {
        text += &format!("#LIBELLE {name},{name}\n#OBJET {id},M,{name}\n");
    }
    for (rank, (id, view, object)) in rooms.iter().enumerate() {
        text += &format!("#SALLE {id}\n#CHGT_VUE {view}\n");
        text.extend(object.map(|object| format!("#OBJET_VISIBLE {object}\n")));
        text += &match rooms.get(rank + 1) {
            Some((next, ..)) => format!("#NORD {next}\n"),
            None => format!("#ARRIVEE {id}\n"),
        };
    }
    text
}

/// From 1, with no gaps.
fn numbered(rooms: &[(u8, Option<u8>)]) -> String {
    let rooms = (1..)
        .zip(rooms)
        .map(|(id, &(view, object))| (id, view, object));
    corridor(&Vec::from_iter(rooms))
}

const GATE: (u8, Option<u8>) = (1, None);
const FOG: (u8, Option<u8>) = (2, None);
const THRONE: (u8, Option<u8>) = (3, None);
const PORCH: (u8, Option<u8>) = (4, None);
const BELL: (u8, Option<u8>) = (2, Some(1));
const BOOK: (u8, Option<u8>) = (2, Some(2));
const CANDLE: (u8, Option<u8>) = (2, Some(3));

#[test]
fn a_saved_game_in_a_maze_that_has_shifted_loads_beside_the_same_object() {
    let before = numbered(&[GATE, BELL, BOOK, CANDLE, THRONE]);
    let after = numbered(&[GATE, PORCH, BELL, BOOK, CANDLE, THRONE]);
    let (said, told) = load_after_edit("a.avg", &before, "n\nn", &after);
    assert!(
        said.contains("BOOK") && !told.contains("not carried"),
        "{said}{told}"
    );
}

#[test]
fn rooms_that_look_alike_are_told_apart_by_what_else_is_known_or_not_at_all() {
    let empty = numbered(&[GATE, FOG, FOG, FOG, THRONE]);
    let furnished = numbered(&[GATE, BELL, BOOK, CANDLE, THRONE]);
    let spliced = [(1, 1), (2, 2), (9, 2), (3, 2), (4, 2), (5, 3)].map(|it| (it.0, it.1, None));
    // Where each of rooms 2, 3 and 4 leads. 0 is "not carried over".
    let cases = [
        (&empty, empty.clone(), [2, 3, 4]),
        (&empty, corridor(&spliced), [2, 3, 4]),
        (
            &empty,
            numbered(&[GATE, PORCH, FOG, FOG, FOG, THRONE]),
            [3, 4, 5],
        ),
        (
            &empty,
            numbered(&[GATE, FOG, FOG, FOG, FOG, THRONE]),
            [0, 0, 0],
        ),
        (&empty, numbered(&[GATE, FOG, FOG, THRONE]), [0, 0, 0]),
        (
            &empty,
            numbered(&[GATE, FOG, PORCH, FOG, THRONE]),
            [2, 3, 4],
        ),
        (
            &furnished,
            numbered(&[GATE, BOOK, BELL, CANDLE, THRONE]),
            [2, 3, 4],
        ),
        (
            &furnished,
            numbered(&[GATE, BELL, FOG, BOOK, CANDLE, THRONE]),
            [2, 4, 5],
        ),
        (
            &furnished,
            numbered(&[GATE, BELL, CANDLE, THRONE]),
            [2, 0, 3],
        ),
    ];
    for (before, after, expected) in cases {
        let [old, new] = [before, &after].map(|it| game("a.avg", it, MemoryFiles::default()));
        for legend in legends(&old) {
            let found = [2, 3, 4].map(|room| {
                let played = State {
                    room: RoomId(room),
                    ..State::initial(&old, Random(1))
                };
                let carried = Carrier::new(&legend, &new).carry(&played);
                assert_eq!(carried.is_displaced, !carried.lost.is_empty());
                carried.state.room.0 * u8::from(!carried.is_displaced)
            });
            assert_eq!(found, expected, "{after}");
        }
    }
}

#[test]
fn rewording_renaming_and_adding_at_once_lose_nothing() {
    let mut author = Author::in_the_cellar();
    let lost = author.edits(&[
        ("Une cave humide.", "Le cellier."),
        ("Une cour pavée.", "Le parvis."),
        ("CLE,CLÉ", "CLE,PASSE"),
        ("#NORD 1\n", "#NORD 1\n#EST 3\n"),
        ("#SALLE 9\n", "#SALLE 3\n#CHGT_VUE 3\n#OUEST 2\n#SALLE 9\n"),
    ]);
    assert_eq!(
        (lost, author.room(), author.carried()),
        (vec![], 2, vec![1])
    );
    assert_eq!(author.session().state().spent, [true]);
}

#[test]
fn a_number_that_is_used_again_elsewhere_is_not_the_same_room_or_object() {
    let mut author = Author::in_the_cellar();
    let cellar = &SCRIPT[SCRIPT.find("#SALLE 2").unwrap()..SCRIPT.find("#SALLE 9").unwrap()];
    let lost = author.edits(&[
        (cellar, "#SALLE 2\n#CHGT_VUE 2\n#BAS 1\n#OBJET_VISIBLE 1\n"),
        ("Une cave humide.", "Le grenier."),
        ("#SUD 2\n#OBJET_VISIBLE 1\n", "#EST 2\n"),
        ("CLE,CLÉ", "CLE,COURONNE"),
    ]);
    assert_eq!((author.room(), author.carried()), (1, vec![]));
    let lost = lost.join("\n");
    assert!(
        lost.contains("place in room 2") && lost.contains("CLÉ"),
        "{lost}"
    );
}
