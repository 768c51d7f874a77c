//! Conditions, markup, languages and media, on the emulated machine.

use super::{NAME, game, play, replay};
use crate::support::{compiled_as, red_square, replay_as};
use dedale::internals::files::MemoryFiles;
use dedale::internals::game::Language;
use dedale::internals::session::{SECOND, Session, Setup};

#[test]
fn every_form_of_condition_holds_when_it_should() {
    let holding = [
        "v_n_v = 5",
        "v_n_v != 4",
        "v_n_v<6",
        "v_n_v <= 5",
        "6 > v_n_v",
        "v_n_v >= v_n_v",
        "v_n_v.>.-1",
        "v_n_v in 5-9",
        "v_n_v in -3-5",
        "v_n_v out 6-9",
        "v_n_v in 1-v_n_v",
        "hat",
        "-cane",
        "hat -cane v_n_v = 5",
        "t_who_t = elodie",
        "t_who_t != 'Jean Luc'",
        "lod in t_who_t",
        "t_who_t out abc",
        "~",
    ];
    let failing = [
        "v_n_v = 4",
        "v_n_v != 5",
        "v_n_v < 5",
        "v_n_v > 5",
        "v_n_v in 6-9",
        "v_n_v out 5-5",
        "-hat",
        "cane",
        "hat cane",
        "t_who_t = elo",
        "t_who_t in lod",
    ];
    let events = |conditions: &[&str], tally| {
        String::from_iter(
            conditions
                .iter()
                .map(|it| format!("{{if: \"{it}\", do: {tally}.+.1}}, ")),
        )
    };
    let scenario = format!(
        "title: t\nvars: {{n: 5}}\ntext_vars: {{who: Élodie}}\nrooms:
  - {{id: a, objects: [hat, {{name: cane, location: stand}}], events: [{}{}]}}",
        events(&holding, "right"),
        events(&failing, "wrong")
    );
    let lines = format!("expect var right = {}\nexpect var wrong = 0", holding.len());
    replay(&scenario, &lines);
}

#[test]
fn markup_is_obeyed_and_emoji_leave_no_gap() {
    let scenario = r#"
title: Markup
vars: {hit_value: 4}
rooms:
  - id: a
    objects: [{name: map, location: inventory}]
    text: "🌙 The **moon** ☁️ is [[up]] 🌕.+n+[[ROOM:4]] v_hit_value_vhp[[PREFIX]]<<Speak>>[[REACTION]]"
    events:
      - text: "You hold [[INVENTORY]]. [[SALLE:c]]"
      - {button: Wait, text: "One{{timer:2}} two{{1}} three."}
  - {id: b, num: 4, text: "An owl calls."}
  - {id: c, text: [{if: v_hit_value_v = 0, text: Zero.}, text: Not zero.]}
"#;
    let mut session = play(scenario);
    let rows = session.screen_rows();
    for row in [
        "The moon is up.",
        "An owl calls. 4hp",
        "You hold a map.",
        "Not zero.",
    ] {
        assert!(
            rows.iter().any(|it| it.trim_end() == row),
            "{row}: {rows:#?}"
        );
    }
    let start = session.micros();
    assert!(session.press("Wait").unwrap().contains("One two three."));
    assert_eq!((session.micros() - start) / SECOND, 3);
}

const MEDIA: &str = r##"
title: Media
language: en
background: "#000080"
text-color: yellow
messages: {PAS_DE_SORTIE: The fog is too thick.}
intro: {text: Once upon a time., tune: song.mus}
rooms:
  - id: a
    picture: {file: red.png, mode: 1}
    tune: song.mus
    sound: song.mus
    choices: [b]
  - id: b
    text: "Hush.<<stop>>[[https://example.com/art/red.jpg?size=2]]"
"##;

fn media() -> MemoryFiles {
    (MemoryFiles::default().with("red.png", red_square())).with("song.mus", "A: c d e f")
}

#[test]
fn keys_of_our_own_give_pictures_tunes_colours_and_messages() {
    let compiled = compiled_as(NAME, media(), MEDIA);
    assert_eq!(
        (compiled.game.theme.paper, compiled.game.theme.ink),
        (1, 24)
    );
    let mut session = Session::at_first_prompt(&compiled, &Setup::default()).unwrap();
    assert_eq!(session.state().tune, Some(0));
    session.command("go b").unwrap();
    assert_eq!(session.state().tune, None);
    let lines = "expect view 1\n> go c\nexpect text \"The fog\"\n> go b\nexpect view 2";
    replay_as(NAME, media(), MEDIA, lines);
}

#[test]
fn a_game_without_pictures_has_the_whole_screen_for_text() {
    let text = Vec::from_iter((1..=20).map(|line| format!("Line {line}."))).join("+n+");
    let session = play(&format!("{{title: t, rooms: [{{id: a, text: {text}}}]}}"));
    let screen = session.screen_text();
    assert!(
        screen.contains("Line 1.") && screen.contains("Line 20."),
        "{screen}"
    );
}

#[test]
fn the_prose_tells_the_language_and_the_genders() {
    let french = "title: t\nrooms: [{id: a, text: Vous voyez la lampe et des clous., objets: [
        {nom: lampe, emplacement: sol}, {nom: clous, emplacement: sol}, {nom: Excalibur, emplacement: sol},
        {nom: hache, emplacement: sol, article: la}, {nom: briquet, emplacement: sol}]}]";
    let lines = "> prendre tout\n> i\nexpect text \"une lampe, des clous, Excalibur, une hache et un briquet\"";
    replay(french, lines);
    let english = game("titre: t\nsalles: [{id: a, texte: You are here.}]");
    assert_eq!(english.language, Language::English);
}
