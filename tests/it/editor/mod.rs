//! The language server, through its protocol.

mod answers;
mod grammars;
mod neovim;
mod problems;
mod renaming;
mod robustness;

use crate::support::{Folder, repository};
use dedale::internals::diagnostic::Language;
use dedale::internals::files::{Files, HostFiles};
use lsp_server::{Connection, Message, Notification, Request};
use serde_json::{Value, json};
use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::time::Duration;

/// Only a test that fails waits this long.
const PATIENCE: Duration = Duration::from_secs(120);
/// Marks the cursor in a text.
const CURSOR: char = '‸';

/// An editor on a folder, with the server on another thread.
struct Editor {
    folder: Folder,
    connection: Connection,
    texts: BTreeMap<String, String>,
    diagnostics: BTreeMap<String, Vec<Value>>,
}

impl Editor {
    fn new(folder: Folder) -> Self {
        Self::with(
            folder,
            None,
            json!({ "initializationOptions": { "solverSeconds": 0 } }),
        )
    }

    fn with(folder: Folder, language: Option<Language>, mut parameters: Value) -> Self {
        let (server, connection) = Connection::memory();
        let thread = std::thread::Builder::new().stack_size(8 << 20);
        thread
            .spawn(move || dedale::internals::lsp::serve(server, language))
            .unwrap();
        let mut editor = Self {
            folder,
            connection,
            texts: BTreeMap::new(),
            diagnostics: BTreeMap::new(),
        };
        parameters["rootUri"] = editor.uri("").into();
        editor.request("initialize", parameters).unwrap();
        editor.notify("initialized", json!({}));
        editor
    }

    fn uri(&self, name: &str) -> String {
        format!("file://{}", self.folder.path(name).display())
    }

    fn name(&self, uri: &str) -> String {
        let uri = percent_encoding::percent_decode_str(uri)
            .decode_utf8()
            .unwrap();
        uri.strip_prefix(&self.uri("")).unwrap().to_owned()
    }

    fn notify(&self, method: &str, parameters: Value) {
        self.connection
            .sender
            .send(Notification::new(method.into(), parameters).into())
            .unwrap();
    }

    fn send(&self, method: &str, parameters: Value) {
        self.connection
            .sender
            .send(Request::new(1.into(), method.into(), parameters).into())
            .unwrap();
    }

    /// Takes the next message, and returns it if it is a response.
    fn receive(&mut self) -> Option<Result<Value, String>> {
        match self.connection.receiver.recv_timeout(PATIENCE).unwrap() {
            Message::Response(response) => {
                return Some(response.response_result.map_err(|it| it.message));
            }
            Message::Notification(Notification { method, params }) => {
                assert_eq!(method, "textDocument/publishDiagnostics", "{params}");
                let list = params["diagnostics"].as_array().unwrap().clone();
                self.diagnostics
                    .insert(self.name(params["uri"].as_str().unwrap()), list);
            }
            Message::Request(request) => panic!("{request:?}"),
        }
        None
    }

    fn response(&mut self) -> Result<Value, String> {
        std::iter::repeat_with(|| self.receive())
            .flatten()
            .next()
            .unwrap()
    }

    fn request(&mut self, method: &str, parameters: Value) -> Result<Value, String> {
        self.send(method, parameters);
        self.response()
    }

    fn text(&self, name: &str) -> String {
        let saved = || String::from_utf8(self.folder.read(name)).unwrap();
        self.texts.get(name).cloned().unwrap_or_else(saved)
    }

    /// Gives a document this text, without saving it, and returns the place of its cursor.
    fn write(&mut self, name: &str, marked: &str) -> Value {
        let (text, uri) = (marked.replace(CURSOR, ""), self.uri(name));
        match self.texts.insert(name.into(), text.clone()) {
            None => self.notify(
                "textDocument/didOpen",
                json!({ "textDocument": { "uri": uri, "text": text } }),
            ),
            Some(_) => self.notify(
                "textDocument/didChange",
                json!({ "textDocument": { "uri": uri }, "contentChanges": [{ "text": text }] }),
            ),
        }
        let before = marked.split(CURSOR).next().unwrap();
        let character = before.rsplit('\n').next().unwrap().encode_utf16().count();
        let position = json!({ "line": before.matches('\n').count(), "character": character });
        let range = json!({ "start": { "line": 0, "character": 0 }, "end": { "line": 99_999, "character": 0 } });
        json!({ "textDocument": { "uri": uri }, "position": position, "range": range })
    }

    /// Opens a document with the cursor at a place, which is given with the text around it.
    fn point(&mut self, name: &str, marked: &str) -> Value {
        let (text, plain) = (self.text(name), marked.replace(CURSOR, ""));
        assert!(text.contains(&plain), "{name} has no `{plain}`");
        self.write(name, &text.replacen(&plain, marked, 1))
    }

    fn ask(&mut self, request: &str, name: &str, marked: &str) -> Value {
        let place = self.point(name, marked);
        self.request(&format!("textDocument/{request}"), place)
            .unwrap()
    }

    /// The diagnostics of a file, as `line code`, once the server has read all that was sent.
    fn problems(&mut self, name: &str) -> Vec<String> {
        self.request("workspace/symbol", json!({ "query": "\0" }))
            .unwrap();
        self.known_problems(name)
    }

    fn known_problems(&self, name: &str) -> Vec<String> {
        let brief = |it: &Value| {
            format!(
                "{} {}",
                it["range"]["start"]["line"].as_u64().unwrap() + 1,
                it["code"].as_str().unwrap()
            )
        };
        self.diagnostics
            .get(name)
            .into_iter()
            .flatten()
            .map(brief)
            .collect()
    }

    /// Waits for a check that runs in the background.
    fn await_problems(&mut self, name: &str, wanted: &[&str]) {
        while self.known_problems(name) != wanted {
            eprintln!("waiting, with {:?}", self.diagnostics);
            self.receive();
        }
    }

    /// Applies a `WorkspaceEdit` to the editor's texts.
    fn apply(&mut self, edit: &Value) {
        for (uri, edits) in edit["changes"].as_object().unwrap() {
            let name = self.name(uri);
            let mut text = self.text(&name);
            for edit in edits.as_array().unwrap().iter().rev() {
                let [start, end] = ["start", "end"].map(|side| offset(&text, &edit["range"][side]));
                text.replace_range(start..end, edit["newText"].as_str().unwrap());
            }
            self.write(&name, &text);
        }
    }

    /// `file:line text`
    fn describe(&self, location: &Value) -> String {
        let (name, range) = (
            self.name(location["uri"].as_str().unwrap()),
            &location["range"],
        );
        let (text, line) = (
            self.text(&name),
            range["start"]["line"].as_u64().unwrap() + 1,
        );
        format!(
            "{name}:{line} {}",
            &text[offset(&text, &range["start"])..offset(&text, &range["end"])]
        )
    }
}

fn offset(text: &str, position: &Value) -> usize {
    let [line, character] = ["line", "character"].map(|it| position[it].as_u64().unwrap() as usize);
    let start: usize = text.split_inclusive('\n').take(line).map(str::len).sum();
    let before = Vec::from_iter(text[start..].encode_utf16().take(character));
    start + String::from_utf16(&before).unwrap().len()
}

/// The files below a folder of the repository, relative to it.
fn files_below(folder: &str) -> Vec<String> {
    fn walk(path: &Path) -> Vec<PathBuf> {
        match path.is_dir() {
            true => HostFiles
                .list(path)
                .iter()
                .flat_map(|it| walk(it))
                .collect(),
            false => vec![path.into()],
        }
    }
    let root = repository(folder);
    walk(&root)
        .iter()
        .map(|it| it.strip_prefix(&root).unwrap().to_str().unwrap().into())
        .collect()
}

fn copy_of(folder: &str) -> Folder {
    let read = |name: &str| std::fs::read(repository(folder).join(name)).unwrap();
    files_below(folder)
        .iter()
        .fold(Folder::new(), |copy, name| copy.with(name, read(name)))
}

const MAIN: &str = "\
#GAME Mill
#LANGUAGE EN
; How often the goose has bitten.
#VARIABLE nips,3
#VERB stroke,pet
#INCLUDE rooms/yard.avg
#ROOM loft,\"The loft\"
    #DOWN yard
    #ON_ENTER
        #WIN
";

const YARD: &str = "\
#ROOM yard,\"The *mill* yard\"
    #DESCRIPTION \"Café: bitten {nips} times.\"
    #UP loft
    #OBJECT goose,\"a goose\"
        #WORDS bird
        #INSTEAD stroke
            #DO nips = nips + 1
";

const REPLAY: &str = "\
game ../mill.avg

# The goose bites.
> stroke goose
expect var nips = 4
expect here goose
expect here bird
expect room \"yard\"
";

const SCENARIO: &str = "\
title: Ferry
vars:
  coins: 1
rooms:
  - id: quay
    text: You have v_coins_v coins.
    choices:
      - to: deck
        effect: coins.+.1
  - id: deck
    text: Aboard.
    objects:
      - name: rope
        location: inventory
    events:
      - end: victory
";

const PROGRAM: &str = "\
        org &4000
        include \"parts/draw.asm\"
start:  call draw
.loop:  jr .loop
        jp draw.loop
";

const DRAW: &str = "\
WIDTH equ 80
        macro twice count
@again: ld b,count
        djnz @again
        endm
; Draws a row. Changes B.
draw:   twice WIDTH
.loop:  djnz .loop
        ret
";

fn sample() -> Folder {
    (Folder::new()
        .with("mill.avg", MAIN)
        .with("rooms/yard.avg", YARD)
        .with("tests/bite.replay", REPLAY))
    .with("ferry.yaml", SCENARIO)
    .with(
        "ferry.replay",
        "game ferry.yaml\nexpect room quay\n> go to the deck\nexpect var coins = 2\n",
    )
    .with("demo.asm", PROGRAM)
    .with("parts/draw.asm", DRAW)
    .with(
        "demo.replay",
        "load demo.asm\nexpect mem draw.loop = WIDTH\n",
    )
}
