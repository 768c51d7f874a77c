//! What a player keeps of the past through a reload, a quick load or a cheat.

use super::{Author, SCRIPT, edited};
use dedale::internals::cpc::Key;
use dedale::internals::session::{Cheat, SECOND};

/// Moves every part of the state, and rewords the yard.
const EDITS: [(&str, &str); 4] = [
    ("#VARIABLE coups", "#VARIABLE neuve,3\n#VARIABLE coups"),
    ("#SALLE 2", "#SALLE 5"),
    ("#SUD 2", "#SUD 5"),
    ("cour pavée", "cour de terre"),
];

impl Author {
    fn presses(&mut self, key: Key) {
        self.session().tap(&[key]);
        self.session().finish_typing().unwrap();
    }

    fn types(&mut self, text: &str) -> String {
        self.session().type_text(text);
        self.session().run_to_prompt().unwrap();
        self.session().text().to_owned()
    }
}

#[test]
fn undo_takes_back_every_turn_from_before_a_reload() {
    let mut author = Author::in_the_cellar();
    author.edits(&EDITS);
    author.says("annuler");
    assert_eq!(
        (author.room(), author.session().state().spent),
        (5, vec![false])
    );
    assert!(author.says("annuler").contains("Une cour de terre"));
    assert_eq!(["coups", "neuve"].map(|it| author.variable(it)), [0, 3]);
    author.says("annuler");
    assert_eq!(author.carried(), [1]);
    author.says("annuler");
    assert_eq!(author.carried(), [0; 0]);
    assert!(author.says("annuler").contains("rien à annuler"));
}

#[test]
fn undo_stops_short_of_a_room_that_is_gone() {
    let mut author = Author::in_the_cellar();
    author.says("nord");
    author.says("poser cle");
    let cellar = &SCRIPT[SCRIPT.find("#SALLE 2").unwrap()..SCRIPT.find("#SALLE 9").unwrap()];
    author.edits(&[(cellar, ""), ("#SUD 2\n", "")]);
    author.says("annuler");
    assert_eq!(author.carried(), [1]);
    assert!(author.says("annuler").contains("rien à annuler"));
}

#[test]
fn undo_takes_back_a_cheat_and_a_quick_load_and_then_the_turns_before() {
    let mut author = Author::new();
    author.says("prendre cle");
    author.studio.save_quick(1).unwrap();
    author.session().cheat(&Cheat::Go("2".into())).unwrap();
    author.studio.load_quick(1).unwrap();
    for (room, coups, carried) in [(2, 1, 1), (1, 0, 1), (1, 0, 0)] {
        author.says("annuler");
        let found = (
            author.room(),
            author.variable("coups"),
            author.carried().len(),
        );
        assert_eq!(found, (room, coups, carried));
    }
}

#[test]
fn the_history_and_a_half_typed_line_outlive_a_reload() {
    let long_text = "Une cave bien seche. ".repeat(60);
    for text in ["Une cave bien seche.", &long_text] {
        let mut author = Author::in_the_cellar();
        author.types("poser le");
        author.presses(Key::LEFT);
        author.presses(Key::LEFT);
        author.edits(&[("Une cave humide.", text)]);
        author.session().run_to_prompt().unwrap();
        assert!(author.sees().contains("> poser "), "{}", author.sees());
        author.types("c\n");
        assert_eq!(author.carried(), [0; 0]);
        // Before that line come the four of the opening.
        (0..5).for_each(|_| author.presses(Key::UP));
        author.types("\n");
        assert_eq!(author.carried(), [1]);
    }
}

#[test]
fn rewind_reaches_back_across_reloads_and_quick_loads() {
    let mut author = Author::new();
    author.says("prendre cle");
    author.studio.save_quick(1).unwrap();
    for line in ["sud", "prendre lampe"] {
        author.studio.remember_now();
        author.says(line);
    }
    author.edits(&EDITS[..1]);
    author.studio.load_quick(1).unwrap();
    author.studio.remember_now();
    author.says("poser cle");
    author.edits(&EDITS);

    for expected in [(1, vec![1]), (5, vec![1, 3]), (5, vec![1]), (1, vec![1])] {
        assert!(author.studio.rewind(0));
        assert_eq!((author.room(), author.carried()), expected);
    }
    assert!(author.sees().contains("Une cour de terre") && !author.studio.rewind(0));
    author.says("annuler");
    assert_eq!(author.carried(), [0; 0]);
}

#[test]
fn rewind_tells_what_an_earlier_moment_loses() {
    let mut author = Author::in_the_cellar();
    author.studio.remember_now();
    author.says("nord");
    let without = [
        ("#VARIABLE coups\n", ""),
        ("#FAIRE coups = coups + 1\n", ""),
    ];
    author.writes("game.avg", edited(SCRIPT, &without));
    author.takes_up();
    assert!(author.studio.rewind(60 * SECOND) && author.room() == 2);
    assert_eq!(
        author.session().take_notes(),
        ["not carried over: coups = 1"]
    );
}
