//! `dedale new` and `dedale check`.

use crate::support::{Folder, stderr, stdout};
use serde_json::{Value, json};

#[test]
fn a_new_game_is_sound_and_its_replay_passes() {
    let folder = Folder::new();
    folder.dedale(&["new", "jeux/Mon été"]).success();
    let script = "jeux/Mon été/Mon-été.avg";
    folder
        .dedale(&["check", script])
        .success()
        .stdout("no error, no warning\n")
        .stderr("");
    folder.dedale(&["check", "--strict", script]).code(1);
    folder.dedale(&["test", "jeux/Mon été"]).success();
}

#[test]
fn a_new_game_overwrites_nothing() {
    let folder = Folder::new().with("a/a.replay", "mine");
    assert!(stderr(folder.dedale(&["new", "a"]).code(1)).contains("a.replay: this file exists"));
    assert_eq!(folder.read("a/a.replay"), b"mine");
    assert!(!folder.path("a/a.avg").exists());
}

fn check(folder: &Folder, script: &str) -> Value {
    let run = folder.dedale(&["check", "--json", script]);
    serde_json::from_str(&stdout(run.code(1).stderr(""))).unwrap()
}

#[test]
fn check_prints_json() {
    let folder = Folder::new().with("a.avg", "#SALLE 1\n\"é\"\n#SALLE 1");
    let found = check(&folder, "a.avg");
    assert_eq!(
        (&found[0]["severity"], &found[0]["length"]),
        (&json!("warning"), &json!(3))
    );
    let first =
        json!({"file": "a.avg", "line": 1, "column": 8, "length": 1, "message": "first here"});
    let expected = json!({
        "severity": "error", "code": "duplicate-name",
        "file": "a.avg", "line": 3, "column": 8, "length": 1,
        "message": "room `1` is declared twice", "hint": null, "related": [first],
    });
    assert_eq!(found[1], expected);
    let found = check(&folder, "absent.avg");
    assert_eq!(
        (&found[0]["file"], &found[0]["line"]),
        (&json!("absent.avg"), &Value::Null)
    );
}

#[test]
fn check_reports_every_bad_picture_and_song_at_its_line() {
    let script =
        "#IMAGE 1,1,a.png\n#MUSIQUE_JEU 0,a.png\n#LIBELLE A,A\n#VUE 1,1,A\n#ARRIVEE 2\n#SALLE 2
                  #SALLE 1\n#CHGT_VUE 1\n#SUD 2\n#ACTION 1,ACT_PLAY_MUS,0";
    let folder = Folder::new()
        .with("a.avg", script)
        .with("a.png", b"\x89PNG\r\n\x1a\n\0\0");
    let found = check(&folder, "a.avg");
    let lines: Vec<_> = found
        .as_array()
        .unwrap()
        .iter()
        .map(|fault| &fault["line"])
        .collect();
    assert_eq!(lines, [1, 2], "{found:#}");
}

#[test]
fn an_error_in_the_text_does_not_hide_a_bad_picture_or_song() {
    let script = "#IMAGE 1,1,a.png\n#MUSIQUE_JEU 0,a.png\n#VUE 1,1,ABSENT\n#SALLE 1";
    let folder = Folder::new()
        .with("a.avg", script)
        .with("a.png", b"\x89PNG\r\n\x1a\n\0\0");
    let found = check(&folder, "a.avg");
    let lines = found.as_array().unwrap().iter().map(|it| &it["line"]);
    assert_eq!(Vec::from_iter(lines), [1, 2, 3], "{found:#}");
}
