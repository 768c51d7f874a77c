//! On built discs, a saved game from before an edit never undoes that edit.

use crate::inputs::stored::stored;
use crate::support::{Folder, stdout};

const SCRIPT: &str = "#LANGUE EN
#VARIABLE coins,5
#LIBELLE YARD,A yard.
#LIBELLE BARN,A barn.
#VUE 1,1,YARD
#VUE 2,1,BARN
#SALLE 1
#CHGT_VUE 1
#EST 2
#SALLE 2
#CHGT_VUE 2
#OUEST 1
";
const REFUSED: &str = "another version";

/// Builds the script as `NAME.avg`, and plays the lines on its discs.
fn build_and_run(folder: &Folder, name: &str, script: &str, lines: &str) -> String {
    std::fs::write(folder.path(&format!("{name}.avg")), script).unwrap();
    folder.run(&format!("build {name}.avg"));
    let mut run = folder.command(&["run", &format!("{name}-1.dsk"), "--terminal"]);
    stdout(run.write_stdin(lines).assert().success())
}

#[test]
fn a_save_is_refused_once_the_game_starts_otherwise_and_only_then() {
    let folder = Folder::new();
    build_and_run(&folder, "a", SCRIPT, "e\nsave\n");
    for edited in [
        SCRIPT.to_owned() + "#NORD 1",
        SCRIPT.replace("coins,5", "coins,6"),
        SCRIPT.replace("#CHGT_VUE 1", "#CHGT_VUE 2"),
    ] {
        let said = build_and_run(&folder, "a", &edited, "load\n");
        assert!(said.contains(REFUSED), "{edited}: {said}");
    }
    let reworded = SCRIPT.replace("A barn", "A stable") + "#ENTREE\n#RESULTAT RES_CMD_SUD_OK,1";
    let said = build_and_run(&folder, "a", &reworded, "load\n");
    assert!(said.contains("is loaded.\nA stable"), "{said}");
}

#[test]
fn a_save_of_version_1_loads_unless_it_would_undo_a_new_exit() {
    let folder = Folder::new().with("moulin-saves.dsk", stored("moulin-saves.dsk"));
    let script = String::from_utf8(stored("moulin.avg")).unwrap();
    let said = build_and_run(&folder, "moulin", &script, "charger 2\n");
    assert!(said.contains("est chargée"), "{said}");

    let edited = script.replace("#SUD 2", "#SUD 2\n#OUEST 2");
    let said = build_and_run(&folder, "moulin", &edited, "charger 2\n");
    assert!(said.contains("autre version"), "{said}");
}

/// Loads the stored save of version 1 on the disc of a script that has each edit in turn.
fn load_version_1(script: &str, edits: &[(&str, &str, bool)]) {
    let folder = Folder::new().with("shop-saves.dsk", stored("shop-saves.dsk"));
    for &(old, new, loads) in edits {
        assert!(script.contains(old), "{old}");
        let said = build_and_run(&folder, "shop", &script.replace(old, new), "load\n");
        let answer = if loads { "is loaded" } else { REFUSED };
        assert!(said.contains(answer), "{new}: {said}");
    }
}

#[test]
fn a_save_of_version_1_is_refused_if_it_differs_in_what_play_cannot_change() {
    let edits = [
        ("A shop", "A store", true),
        ("price,500", "price,5", false),
        ("price,500", "price,244", false),
        ("#OBJET_FIXE 2", "#OBJET_FIXE 2,OBJ_ALLUME", false),
        ("#OBJET_FIXE 3", "#OBJET_FIXE 3,OBJ_OUVERT", false),
        // Rules change these, so the save cannot show that they were edited.
        ("coins,3", "coins,4", true),
        ("#OBJET_FIXE 2", "#OBJET_FIXE 2,OBJ_FERME", true),
    ];
    load_version_1(&String::from_utf8(stored("shop.avg")).unwrap(), &edits);
}

#[test]
fn play_adopts_a_save_of_version_1_that_has_no_legend_if_it_fits() {
    let script = String::from_utf8(stored("shop.avg")).unwrap();
    for (price, answer) in [("500", "is loaded.\nA shop, 2 coins"), ("5", REFUSED)] {
        let script = script.replace("500", price);
        let folder = Folder::new().with("shop-saves.dsk", stored("shop-saves.dsk"));
        let play = |script: &str, lines: &str| {
            std::fs::write(folder.path("shop.avg"), script).unwrap();
            let mut play = folder.command(&["play", "shop.avg", "--terminal"]);
            stdout(play.write_stdin(lines).assert().success())
        };
        play(&script, "");
        let said = play(&(script + "#SALLE 9\n#SUD 1"), "load\n");
        assert!(said.contains(answer), "{said}");
    }
}

#[test]
fn a_save_is_refused_once_two_rules_or_two_names_change_places() {
    let things = "#LIBELLE BOX,BOX\n#OBJET 1,F,BOX\n#LIBELLE JAR,JAR\n#OBJET 2,M,JAR
        #LIBELLE HI,Hello.\n#LIBELLE HO,Welcome.\n#OBJET_FIXE 1\n#OBJET_FIXE 2\n";
    let rules = [
        "#COMMANDE CMD_OUVRIR,1,UNIQUE\n#FAIRE coins = 1\n",
        "#COMMANDE CMD_LIRE,1,UNIQUE\n#FAIRE coins = 1\n",
        "#ENTREE UNIQUE\n#SI coins > 9\n#RESULTAT RES_CMD_AFFLIBELLE,HI\n",
        "#ENTREE UNIQUE\n#SI coins < 9\n#RESULTAT RES_CMD_AFFLIBELLE,HO\n",
    ];
    let script =
        |order: [usize; 4]| [SCRIPT, things].concat() + &order.map(|it| rules[it]).concat();
    let (folder, first) = (Folder::new(), script([0, 1, 2, 3]));
    build_and_run(&folder, "a", &first, "e\nopen box\nsave\n");
    for edited in [
        script([1, 0, 2, 3]),
        script([0, 1, 3, 2]),
        (first.replace("BOX,BOX", "BOX,JAR")).replace("JAR,JAR", "JAR,BOX"),
    ] {
        let said = build_and_run(&folder, "a", &edited, "load\n");
        assert!(said.contains(REFUSED), "{edited}: {said}");
    }
    let reworded = (first.replace("Hello", "Good day")).replace("coins = 1", "coins = 2")
        + "#COMMANDE CMD_LIRE,2\n#FAIRE coins = 3";
    let said = build_and_run(&folder, "a", &reworded, "load\n");
    assert!(said.contains("is loaded"), "{said}");
}
