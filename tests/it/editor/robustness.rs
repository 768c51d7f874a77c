//! Unfinished and damaged files get an answer to every request. A panic would be an error response,
//! or a log message, and both fail these tests.

use super::*;
use crate::support::{dedale, setting};

const AT_THE_CURSOR: [&str; 4] = ["completion", "hover", "definition", "signatureHelp"];
const COSTLIER: [&str; 5] = [
    "documentSymbol",
    "inlayHint",
    "references",
    "documentHighlight",
    "codeAction",
];

fn examples(extensions: &[&str]) -> Vec<(String, String)> {
    let is_wanted = |name: &String| extensions.iter().any(|it| name.ends_with(it));
    let read = |name: &str| std::fs::read_to_string(repository("examples").join(name)).unwrap();
    files_below("examples")
        .into_iter()
        .filter(is_wanted)
        .map(|name| (read(&name), name))
        .collect()
}

impl Editor {
    fn survives(&mut self, name: &str, marked: &str, requests: &[&str]) {
        let place = self.write(name, marked);
        for request in requests {
            self.send(&format!("textDocument/{request}"), place.clone());
        }
        for request in requests {
            self.response()
                .unwrap_or_else(|fault| panic!("{request}: {fault}, in {name}:\n{marked}"));
        }
    }
}

/// By default, one prefix in 797 is tried. `DEDALE_EDITOR_STRIDE=1` tries them all.
#[test]
fn prefixes_of_the_examples_get_answers() {
    let stride = setting("DEDALE_EDITOR_STRIDE", 797);
    // Each file stands alone here, since reading a whole game for each prefix would take too long.
    for (text, name) in examples(&[".avg", ".yaml"]) {
        let (mut editor, name) = (Editor::new(Folder::new()), name.rsplit('/').next().unwrap());
        for (end, _) in text.char_indices().step_by(stride) {
            editor.survives(name, &text[..end], &AT_THE_CURSOR);
        }
    }
}

#[test]
fn random_edits_of_the_examples_get_answers() {
    const SCRAPS: [&str; 24] = [
        "\"", "«", "{", "}", "(", ")", ",", ";", "#", "\n", "\r\n", "\t", ": ", "- ", "\\", ".",
        "@", "0", "é", "e\u{301}", "🦆", "\u{2028}", "\u{feff}", "\0",
    ];
    let mut random = fastrand::Rng::with_seed(setting("DEDALE_EDITOR_SEED", 1) as u64);
    for (original, name) in examples(&[".avg", ".yaml", ".replay", ".asm"]) {
        let (game, _) = name.split_once('/').unwrap();
        let mut editor = Editor::new(copy_of(&format!("examples/{game}")));
        let mut text = Vec::from_iter(original.chars());
        for _ in 0..setting("DEDALE_EDITOR_EDITS", 1) {
            let [at, from] = [(); 2].map(|()| random.usize(..=text.len()));
            let added = match random.u8(..3) {
                0 => text[from..]
                    .iter()
                    .take(random.usize(..80))
                    .copied()
                    .collect(),
                1 => Vec::new(),
                _ => random.choice(SCRAPS).unwrap().chars().collect(),
            };
            let end = at + added.len();
            text.splice(at..text.len().min(at + random.usize(..12)), added);
            let marked = String::from_iter(text[..end].iter().chain(&[CURSOR]).chain(&text[end..]));
            editor.survives(
                &name[game.len() + 1..],
                &marked,
                &[&AT_THE_CURSOR[..], &COSTLIER].concat(),
            );
        }
    }
}

#[test]
fn odd_requests_get_an_answer_or_an_error() {
    let mut editor = Editor::new(sample());
    let far = json!({ "line": u32::MAX, "character": u32::MAX });
    for uri in [
        editor.uri("mill.avg"),
        editor.uri("none.avg"),
        editor.uri("rooms"),
        "untitled:1".into(),
    ] {
        for request in AT_THE_CURSOR.iter().chain(&COSTLIER) {
            let place = json!({ "textDocument": { "uri": uri }, "position": far });
            editor
                .request(&format!("textDocument/{request}"), place)
                .unwrap();
        }
    }
    editor.notify("textDocument/didChange", json!([1]));
    assert!(
        editor
            .request("textDocument/hover", json!({ "position": "here" }))
            .is_err()
    );
    assert!(
        editor
            .request("textDocument/dance", json!({}))
            .unwrap_err()
            .contains("no request")
    );
    assert_eq!(editor.request("shutdown", Value::Null), Ok(Value::Null));
    assert!(editor.request("textDocument/hover", json!({})).is_err());
}

#[test]
fn the_exit_status_says_how_the_editor_left() {
    let framed = |messages: &[Value]| {
        let frame = |it: &Value| format!("Content-Length: {}\r\n\r\n{it}", it.to_string().len());
        String::from_iter(messages.iter().map(frame))
    };
    let start = [
        json!({ "id": 1, "method": "initialize", "params": {} }),
        json!({ "method": "initialized" }),
    ];
    let end = [
        json!({ "id": 2, "method": "shutdown" }),
        json!({ "method": "exit" }),
    ];
    for (input, status) in [
        (framed(&start) + &framed(&end), 0),
        (framed(&start), 1),
        ("hello\n".into(), 1),
    ] {
        dedale()
            .arg("lsp")
            .write_stdin(input)
            .timeout(PATIENCE)
            .assert()
            .code(status);
    }
}
