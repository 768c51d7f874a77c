//! What `dedale check` says of a site.

use super::{between, site};
use crate::support::{Folder, red_square, repository, stdout};
use dedale::internals::diagnostic::{Diagnostics, Source};
use dedale::internals::site::markup;
use serde_json::Value;

/// The file, line and code of each fault.
fn faults(folder: &Folder) -> Vec<String> {
    let list: Vec<Value> =
        serde_json::from_str(&stdout(folder.dedale(&["check", "www", "--json"]))).unwrap();
    let text = |value: &Value| value.as_str().unwrap().replace('\\', "/");
    list.iter()
        .map(|it| format!("{}:{} {}", text(&it["file"]), it["line"], text(&it["code"])))
        .collect()
}

#[test]
fn each_mistake_is_reported_once_at_its_line() {
    let cases = [
        ("[a|nowhere]", 1, "broken-link"),
        ("[a|#nowhere]", 1, "broken-link"),
        ("[a|empty]", 1, "broken-link"),
        ("[a|java\tscript:alert(1)]", 1, "broken-link"),
        ("[a| JavaScript:alert(1)]", 1, "forbidden-scheme"),
        ("[a|//example.com]", 1, "forbidden-scheme"),
        ("[a|../outside.txt]", 1, "outside-site"),
        ("[a|index.settings]", 1, "unpublished-file"),
        ("[|a.png]", 1, "empty-link"),
        ("<B>a", 1, "unclosed-style"),
        ("a</B>", 1, "unopened-style"),
        ("\nIMAEGS:\na.png\n:", 2, "unknown-tag"),
        ("TITEL:a:TITEL", 1, "unknown-tag"),
        ("Title:a:Title", 1, "tag-in-lower-case"),
        ("TITLE:a", 1, "unclosed-heading"),
        ("NOTE:\na", 1, "unclosed-block"),
        ("IMAGE:\na.png\nNOTE:\n:", 1, "unclosed-block"),
        ("CODE:\n:", 1, "unclosed-block"),
        (":", 1, "unopened-block"),
        ("IMAGE:a.png", 1, "text-after-tag"),
        ("IMAGE:\n:", 1, "empty-block"),
        ("IMAGE:\nb.png\n:", 2, "missing-file"),
        ("IMAGE:\nbad.png\n:", 2, "invalid-picture"),
        ("IMAGE:\nempty/a.txt\n:", 2, "wrong-file-type"),
        ("IMAGE:\na.png\nbad.png\n:", 3, "ignored-entry"),
        ("IMAGES:\n*.gif\n:", 2, "no-match"),
        ("IMAGES:\na.png\nSROT=DESC\n:", 3, "unknown-parameter"),
        ("IMAGES:\na.png\nSORT=UP\n:", 3, "invalid-parameter"),
        ("SCREEN:\n:", 1, "missing-file"),
        (
            "SCREEN:\nIMAGE=a.png\nGATE=RECT|1,2,3|/\n:",
            3,
            "invalid-gate",
        ),
        (
            "SCREEN:\nIMAGE=a.png\nGATE=CIRCLE,1,2,3,4,/\n:",
            3,
            "invalid-gate",
        ),
        (
            "SCREEN:\nIMAGE=a.png\nGATE=CIRCLE|1,1,1|data:text/html,a\n:",
            3,
            "forbidden-scheme",
        ),
        (
            "SCREEN:\nIMAGE=a.png\nGATE=CIRCLE|9,1,2|/\n:",
            3,
            "gate-outside-picture",
        ),
        ("GAME:\nnone.avg\n:", 2, "missing-script"),
        ("MAP:\n../outside.txt\n:", 2, "missing-script"),
    ];
    let mut folder = site("")
        .with("www/a.png", red_square())
        .with("www/bad.png", "a")
        .with("www/empty/a.txt", "")
        .with("outside.txt", "");
    let mut expected = Vec::new();
    for (rank, (page, line, code)) in cases.iter().enumerate() {
        folder = folder.with(&format!("www/{rank:02}.page"), page);
        expected.push(format!("www/{rank:02}.page:{line} {code}"));
    }
    assert_eq!(faults(&folder), expected);
    folder.refuses("site build www -o out", 1, "did you mean `IMAGES`?");
    folder.refuses("check www --lang fr", 1, "la balise `IMAEGS` n'existe pas");
    assert!(!folder.path("out").exists());
}

#[test]
fn check_reads_settings_rights_private_pages_and_games() {
    let folder = site("")
        .with("www/_a/index.page", "MAP:\ngame.avg\n:")
        .with("www/_a/game.avg", "#SALLE 1\n#NORD 9")
        .with("www/_a/index.rights", "alice\nAlice\nalice amdin")
        .with("www/b/index.rights", "alice")
        .with("www/b/index.settings", "TITEL=a\nLANGUAGE=French\nhello");
    folder.add_user("alice");
    assert_eq!(
        faults(&folder),
        [
            "www/_a/game.avg:2 unknown-name",
            "www/_a/index.rights:2 unknown-user",
            "www/_a/index.rights:3 unknown-role",
            "www/b/index.rights:1 ignored-rights",
            "www/b/index.settings:1 unknown-setting",
            "www/b/index.settings:2 invalid-setting",
            "www/b/index.settings:3 invalid-setting",
        ]
    );
    folder.refuses("check www/b", 1, "no `index.page`");
}

#[test]
fn the_manual_s_pages_parse() {
    let manual = std::fs::read_to_string(repository("docs/site.md")).unwrap();
    let mut faults = Diagnostics::default();
    let parsed = |page| markup::parse(&Source::new("site.md", page), &mut faults).len();
    let counts = Vec::from_iter(between(&manual, "```page", "```").into_iter().map(parsed));
    assert!(counts == [1, 1] && faults.is_empty(), "{faults}");
}
