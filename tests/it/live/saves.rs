use super::{Author, SCRIPT, edited};
use dedale::internals::session::Slot;

const MORE: [(&str, &str); 3] = [
    ("#VARIABLE coups", "#VARIABLE neuve,3\n#VARIABLE coups"),
    ("#NORD 1", "#NORD 1\n#EST 1"),
    ("Essai", "Essai rebaptisé"),
];

impl Author {
    fn with_a_saved_game() -> Self {
        let mut author = Self::in_the_cellar();
        author.says("sauver 2");
        author.studio.keep().unwrap();
        author
    }

    /// Leaves, edits the script, and plays again.
    fn comes_back_to(self, edits: &[(&str, &str)]) -> Self {
        self.writes("game.avg", edited(SCRIPT, edits));
        Self::of(self.folder, None)
    }
}

#[test]
fn a_saved_game_outlives_edits_and_a_new_title() {
    let mut author = Author::with_a_saved_game().comes_back_to(&MORE);
    assert!(author.says("charger 2").contains("Une cave"));
    assert_eq!((author.room(), author.carried()), (2, vec![1]));
    assert_eq!(["coups", "neuve"].map(|name| author.variable(name)), [1, 3]);
    author.says("est");
    author.says("sauver 2");
    author.studio.keep().unwrap();

    author.edits(&[]);
    author.says("sud");
    author.says("charger 2");
    assert_eq!(
        author.room(),
        1,
        "the later of the slot's two copies is loaded"
    );
}

#[test]
fn an_edit_that_keeps_the_layout_reaches_a_saved_game() {
    let mut author = Author::with_a_saved_game().comes_back_to(&MORE[1..2]);
    author.says("charger 2");
    assert!(author.says("est").contains("Une cour"));
}

#[test]
fn what_goes_and_comes_back_is_not_lost_from_a_saved_game() {
    let without = [
        ("#VARIABLE coups\n", ""),
        ("#FAIRE coups = coups + 1\n", ""),
    ];
    let mut author = Author::with_a_saved_game().comes_back_to(&without);
    author.says("charger 2");
    assert_eq!(
        author.session().take_notes(),
        ["not carried over: coups = 1"]
    );
    author.says("sauver 1");
    author.studio.keep().unwrap();

    let mut author = author.comes_back_to(&[]);
    author.says("charger 2");
    assert_eq!(author.variable("coups"), 1);
}

#[test]
fn without_its_legend_a_saved_game_is_refused_and_kept() {
    let author = Author::with_a_saved_game();
    let disc = author.folder.read("game-saves.dsk");
    author.writes("game-saves.json", "{");
    author
        .folder
        .refuses("play game.avg --terminal", 1, "game-saves.json");
    std::fs::remove_file(author.folder.path("game-saves.json")).unwrap();
    let mut author = author.comes_back_to(&MORE[..1]);
    assert!(author.says("charger 2").contains("version"));
    author.studio.keep().unwrap();
    assert!(author.room() == 1 && author.folder.read("game-saves.dsk") == disc);
}

#[test]
fn rewinding_unsaves_nothing() {
    let mut author = Author::in_the_cellar();
    author.studio.remember_now();
    author.says("nord");
    author.says("sauver");
    let saves = author.session().disc(Slot::Saves).cloned();
    assert!(author.studio.rewind(0));
    assert!(author.room() == 2 && author.session().disc(Slot::Saves) == saves.as_ref());
    author.says("charger");
    assert_eq!(author.room(), 1);
}

#[test]
fn a_quick_save_outlives_edits() {
    let mut author = Author::in_the_cellar();
    author.studio.save_quick(3).unwrap();
    let mut author = author.comes_back_to(&MORE);
    assert!(
        author.studio.save_quick(3).is_err(),
        "the intro has no state to replace it with"
    );
    author.studio.load_quick(3).unwrap();
    assert_eq!(
        (author.room(), author.carried(), author.variable("coups")),
        (2, vec![1], 1)
    );
    assert!(author.sees().contains("Une cave"));

    let whole = author.folder.read("game-quick3.sna");
    author.writes("game-quick3.sna", &whole[..whole.len() - 9]);
    for slot in [3, 4] {
        let fault = author.studio.load_quick(slot).unwrap_err();
        assert!(
            fault
                .message
                .english()
                .contains(&format!("game-quick{slot}.sna"))
        );
    }
    assert_eq!(author.room(), 2);
}
