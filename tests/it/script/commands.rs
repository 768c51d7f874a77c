//! `dedale new` and `dedale check`.

use crate::support::dedale;
use serde_json::{Value, json};
use std::fs;

#[test]
fn a_new_game_is_sound_and_is_never_overwritten() {
    let folder = tempfile::tempdir().unwrap();
    let run = |arguments: &[&str]| dedale().current_dir(&folder).args(arguments).assert();
    run(&["new", "jeux/Mon été"]).success();
    let script = "jeux/Mon été/Mon-été.avg";
    run(&["check", script])
        .success()
        .stdout("no error, no warning\n")
        .stderr("");
    run(&["check", "--strict", script]).code(1);

    let replay = folder.path().join("jeux/Mon été/Mon-été.replay");
    fs::write(&replay, "mine").unwrap();
    fs::remove_file(folder.path().join(script)).unwrap();
    run(&["new", "jeux/Mon été"]).code(1);
    assert_eq!(fs::read_to_string(replay).unwrap(), "mine");
    assert!(!folder.path().join(script).exists());
}

#[test]
fn check_prints_json() {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("a.avg"), "#SALLE 1\n\"é\"\n#SALLE 1").unwrap();
    let check = |name| {
        let run = dedale()
            .current_dir(&folder)
            .args(["check", "--json", name])
            .assert();
        serde_json::from_slice::<Value>(&run.code(1).stderr("").get_output().stdout).unwrap()
    };
    let found = check("a.avg");
    assert_eq!(
        (&found[0]["severity"], &found[0]["length"]),
        (&json!("warning"), &json!(3))
    );
    let first =
        json!({"file": "a.avg", "line": 1, "column": 8, "length": 1, "message": "first here"});
    let expected = json!({
        "severity": "error", "file": "a.avg", "line": 3, "column": 8, "length": 1,
        "message": "room `1` is declared twice", "hint": null, "related": [first],
    });
    assert_eq!(found[1], expected);
    let found = check("absent.avg");
    assert_eq!(
        (&found[0]["file"], &found[0]["line"]),
        (&json!("absent.avg"), &Value::Null)
    );
}
