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
