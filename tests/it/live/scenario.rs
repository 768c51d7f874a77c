use super::{Author, edited};
use crate::support::Folder;
use dedale::internals::host::HostStudio;
use dedale::internals::session::{SECOND, Setup};

const SCENARIO: &str = r#"
title: Trial
language: en
vars: {coins: 0}
text_vars: {name: Nobody}
rooms:
  - id: yard
    text: "A yard."
    objects:
      - {name: key, location: pot}
    choices:
      - {command: down, to: cellar}
  - id: cellar
    text: "A damp cellar, t_name_t."
    events:
      - {timer: lamp, duration: 60, end: defeat}
      - {button: "Pick up a coin", do: ["coins.+.1", "name&&variable_t&&Zoë&&null"], max: 2}
    choices:
      - {command: up, to: previous}
"#;

/// Each puts something ahead of what is in play, so that every number changes.
const EDITS: [(&str, &str); 5] = [
    (
        "rooms:\n",
        "rooms:\n  - {id: gate, text: A gate., choices: [{to: yard}], objects: [{name: bell, location: post}]}\n",
    ),
    ("{coins: 0}", "{luck: 3, coins: 0}"),
    ("{name: Nobody}", "{motto: Onward, name: Nobody}"),
    (
        "      - {button:",
        "      - {button: Sing, text: La., max: 1}\n      - {button:",
    ),
    ("damp", "dry"),
];

fn author_in_the_cellar() -> Author {
    let folder = Folder::new().with("game.yaml", SCENARIO);
    let studio = HostStudio::of_script(&folder.path("game.yaml"), None, &Setup::default());
    let studio = studio.unwrap_or_else(|faults| panic!("{faults}"));
    let mut author = Author { folder, studio };
    for line in ["take key", "go down", "1"] {
        author.says(line);
    }
    author.session().idle(10 * SECOND).unwrap();
    author
}

fn goes_on_as_before(author: &mut Author) {
    assert!(
        author.sees().contains("A dry cellar, Zoë."),
        "{}",
        author.sees()
    );
    assert_eq!(
        ["coins", "luck", "lamp"].map(|it| author.variable(it)),
        [1, 3, 50]
    );
    author.session().press("coin").unwrap();
    let buttons = author.session().buttons().unwrap();
    assert_eq!(Vec::from_iter(buttons.iter().map(|it| &it.label)), ["Sing"]);
    assert!(author.says("go up").contains("A yard."));
    assert!(author.says("inventory").contains("key"));
}

#[test]
fn an_edit_keeps_a_scenario_where_it_was() {
    let mut author = author_in_the_cellar();
    author.writes("game.yaml", edited(SCENARIO, &EDITS));
    assert_eq!(author.takes_up(), [""; 0]);
    author.session().run_to_prompt().unwrap();
    goes_on_as_before(&mut author);
}

#[test]
fn a_scenario_s_saved_game_outlives_an_edit() {
    let mut author = author_in_the_cellar();
    author.says("save");
    author.studio.keep().unwrap();
    author.says("restart");
    author.writes("game.yaml", edited(SCENARIO, &EDITS));
    author.takes_up();
    author.says("load");
    goes_on_as_before(&mut author);
}
