//! `dedale engine`, and a folder for `--engine` that holds only some files.

use crate::support::{Folder, repository};

const GAME: &str = "#LIBELLE CAVE,Une cave.\n#VUE 1,1,CAVE\n#SALLE 1\n    #CHGT_VUE 1\n";

#[test]
fn the_engine_is_written_out_whole_and_a_changed_file_is_kept() {
    let folder = Folder::new().with("mine/start.asm", "; mine");
    let names = folder.run("engine --list");
    let said = folder.run("engine mine");
    assert!(
        said.contains(&format!(
            "{} written, 1 already there",
            names.lines().count() - 1
        )),
        "{said}"
    );
    assert_eq!(folder.read("mine/start.asm"), b"; mine");
    for name in names.lines().filter(|&name| name != "start.asm") {
        let original = std::fs::read(repository(&format!("engine-z80/{name}"))).unwrap();
        assert_eq!(folder.read(&format!("mine/{name}")), original, "{name}");
    }
    folder.refuses(
        "engine mine game/verb.asm",
        1,
        "did you mean `game/verbs.asm`?",
    );
}

#[test]
fn one_file_of_the_user_s_joins_the_rest_of_the_built_in_engine() {
    let folder = Folder::new().with("a.avg", GAME);
    assert!(
        folder
            .run("engine mine game/arithmetic.asm")
            .contains("1 written")
    );
    let changed = [
        &folder.read("mine/game/arithmetic.asm")[..],
        b"answer: ld a,42\n ret\n",
    ]
    .concat();
    let folder = (folder.with("mine/game/arithmetic.asm", changed)).with(
        "a.replay",
        "game a.avg\ncall answer\nexpect reg a = 42\n> regarder\nexpect text \"Rejouer\"",
    );
    folder.run("test a.replay --engine mine");
}

#[test]
fn a_folder_that_would_change_nothing_is_refused() {
    let folder = Folder::new()
        .with("a.avg", GAME)
        .with("flat/arithmetic.asm", "")
        .with("other/demo.asm", "");
    folder.refuses("build a.avg --engine flat", 1, "game/arithmetic.asm");
    for wrong in ["other", "absent", "a.avg"] {
        folder.refuses(
            &format!("build a.avg --engine {wrong}"),
            1,
            "not a folder with files of the engine",
        );
    }
}
