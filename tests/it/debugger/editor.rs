//! Whole conversations between an editor and the debug adapter.

use super::PROGRAM;
use super::adapter::message;
use super::script::WORLD;
use crate::support::Folder;
use dedale::internals::debug::dap;
use dedale::internals::session::Setup;
use serde_json::{Value, json};
use std::io::{self, BufRead, BufReader, PipeWriter, Read, Write};
use std::sync::mpsc::{self, Receiver};
use std::time::Duration;

struct Editor {
    folder: Folder,
    requests: PipeWriter,
    inbox: Receiver<Value>,
    /// Every message from the adapter so far.
    heard: Vec<Value>,
}

impl Editor {
    /// Launches a file of the folder, up to the point where breakpoints are set.
    fn launch(folder: Folder, editor: Value, mut options: Value) -> Self {
        let ((input, requests), (answers, output)) = (io::pipe().unwrap(), io::pipe().unwrap());
        std::thread::spawn(move || dap::serve(input, output, Setup::default()));
        let (messages, inbox) = mpsc::channel();
        std::thread::spawn(move || {
            let (mut answers, mut header) = (BufReader::new(answers), String::new());
            while answers.read_line(&mut header).unwrap() + answers.read_line(&mut header).unwrap()
                > 0
            {
                let mut body = vec![0; header["Content-Length:".len()..].trim().parse().unwrap()];
                answers.read_exact(&mut body).unwrap();
                _ = messages.send(serde_json::from_slice::<Value>(&body).unwrap());
                header.clear();
            }
        });
        options["cwd"] = json!(folder.path(""));
        let heard = Vec::new();
        let mut this = Self {
            folder,
            requests,
            inbox,
            heard,
        };
        this.ask("initialize", editor);
        this.ask("launch", options);
        this.event("initialized");
        this
    }

    #[track_caller]
    fn wait_for(&mut self, field: &str, name: &str) -> Value {
        while let Ok(message) = self.inbox.recv_timeout(Duration::from_secs(120)) {
            self.heard.push(message.clone());
            if message[field] == name {
                return message;
            }
        }
        panic!("no {name} after {:#?}", self.heard);
    }

    #[track_caller]
    fn response(&mut self, command: &str, mut arguments: Value) -> Value {
        arguments["threadId"] = 1.into();
        self.requests
            .write_all(message(command, arguments).as_bytes())
            .unwrap();
        self.wait_for("command", command)
    }

    #[track_caller]
    fn ask(&mut self, command: &str, arguments: Value) -> Value {
        let mut response = self.response(command, arguments);
        assert_eq!(response["success"], true, "{response}");
        response["body"].take()
    }

    #[track_caller]
    fn event(&mut self, name: &str) -> Value {
        self.wait_for("event", name)["body"].take()
    }

    fn break_at(&mut self, file: &str, lines: &[u32]) -> Value {
        let breakpoints = Vec::from_iter(lines.iter().map(|line| json!({ "line": line })));
        let source = json!({ "path": self.folder.path(file) });
        self.ask(
            "setBreakpoints",
            json!({ "source": source, "breakpoints": breakpoints }),
        )["breakpoints"]
            .take()
    }

    /// Makes a request that ends in a stop. Returns its reason, and the place that the editor shows.
    #[track_caller]
    fn go(&mut self, command: &str, arguments: Value) -> String {
        self.ask(command, arguments);
        let reason = self.event("stopped")["reason"].take();
        let top = self.ask("stackTrace", json!({}))["stackFrames"][0].take();
        let [reason, file] = [&reason, &top["source"]["name"]].map(|it| it.as_str().unwrap());
        format!("{reason} at {file}:{}:{}", top["line"], top["column"])
    }

    fn evaluate(&mut self, context: &str, expression: &str) -> String {
        let response = self.response(
            "evaluate",
            json!({ "context": context, "expression": expression }),
        );
        response["body"]["result"]
            .as_str()
            .unwrap_or("refused")
            .into()
    }
}

fn usual_editor() -> Value {
    json!({ "adapterID": "dedale" })
}

fn with_z80_source() -> Vec<Value> {
    let from_zero =
        json!({ "adapterID": "dedale", "linesStartAt1": false, "columnsStartAt1": false });
    let folder = Folder::new().with("a.asm", PROGRAM.replace("ld b,3", "ld b,TURNS"));
    let options =
        json!({ "program": "a.asm", "defines": { "TURNS": "&3" }, "model": 464, "crtc": "1" });
    let mut editor = Editor::launch(folder, from_zero, options);
    let set = editor.break_at("a.asm", &[15, 90]);
    assert!(
        set[0]["verified"] == true && set[1]["verified"] == false,
        "{set}"
    );
    assert_eq!(
        editor.go("configurationDone", json!({})),
        "breakpoint at a.asm:15:8"
    );
    assert_eq!(editor.evaluate("repl", "b + 1"), "4 = &04");
    assert!(
        editor.evaluate("repl", "memory 4:0").contains("refused"),
        "a 464 has four blocks"
    );
    assert!(
        editor
            .evaluate("hover", "count")
            .contains("the byte there is &00")
    );
    let completed = editor.ask("completions", json!({ "text": "1+pau", "column": 5 }));
    assert_eq!(completed["targets"], json!([{ "label": "pause" }]));

    let at_count = json!({ "memoryReference": "0x4020", "offset": 3, "data": "KA==", "count": 1 });
    editor.ask("writeMemory", at_count.clone());
    let pointed = editor.ask(
        "dataBreakpointInfo",
        json!({ "variablesReference": 1, "name": "hl" }),
    );
    let watched = json!([{ "dataId": pointed["dataId"], "accessType": "write" }]);
    editor.ask("setDataBreakpoints", json!({ "breakpoints": watched }));
    assert_eq!(
        editor.go("continue", json!({})),
        "data breakpoint at a.asm:16:8"
    );
    assert_eq!(editor.ask("readMemory", at_count)["data"], "KQ==");
    let past_the_end =
        json!({ "memoryReference": "0xFFFF", "instructionOffset": -2, "instructionCount": 5 });
    assert_eq!(
        editor.ask("disassemble", past_the_end)["instructions"]
            .as_array()
            .unwrap()
            .len(),
        5
    );

    // A restart builds the source again, and leaves the old run alone if it cannot.
    std::fs::write(editor.folder.path("a.asm"), "ld q").unwrap();
    assert_eq!(editor.response("restart", json!({}))["success"], false);
    assert_eq!(editor.evaluate("watch", "[count]"), "41 = &29");
    std::fs::write(editor.folder.path("a.asm"), PROGRAM.replace("db 0", "db 7")).unwrap();
    assert_eq!(editor.go("restart", json!({})), "breakpoint at a.asm:15:8");
    assert_eq!(editor.evaluate("watch", "[count]"), "7 = &07");
    editor.ask("terminate", json!({}));
    editor.event("terminated");
    editor.heard
}

fn with_a_world() -> Vec<Value> {
    let replay = "game w.avg\n> frapper le coffre\n> frapper le coffre\n> nord";
    let folder = Folder::new().with("w.avg", WORLD).with("w.replay", replay);
    let mut editor = Editor::launch(folder, usual_editor(), json!({ "program": "w.replay" }));
    editor.break_at("w.avg", &[16]);
    for (command, stop) in [
        ("configurationDone", "breakpoint at w.avg:16:13"),
        ("stepIn", "step at w.avg:5:1"),
        ("stepOut", "step at w.avg:17:13"),
        ("next", "step at w.avg:20:17"),
        ("stepBack", "step at w.avg:17:13"),
    ] {
        assert_eq!(editor.go(command, json!({})), stop);
    }
    editor.break_at("w.avg", &[]);
    let hovered = ["coups", "bille", "de"].map(|word| editor.evaluate("hover", word));
    assert_eq!(hovered, ["1", "bille (cave)", "refused"]);
    let scope = editor.ask("scopes", json!({ "frameId": 1 }))["scopes"][0].take();
    let coups =
        json!({ "variablesReference": scope["variablesReference"], "name": "coups", "value": "9" });
    let variables = editor.ask("variables", coups.clone())["variables"].take();
    assert!(
        variables
            .as_array()
            .unwrap()
            .iter()
            .any(|it| it["name"] == "coups" && it["value"] == "1")
    );
    let watched = editor.ask("dataBreakpointInfo", coups.clone());
    editor.ask(
        "setDataBreakpoints",
        json!({ "breakpoints": [{ "dataId": watched["dataId"] }] }),
    );
    assert_eq!(
        editor.go("continue", json!({})),
        "data breakpoint at w.avg:6:5"
    );
    assert!(
        editor
            .go("next", json!({ "granularity": "instruction" }))
            .contains(".asm")
    );
    assert_eq!(editor.go("continue", json!({})), "pause at w.avg:24:1");
    assert_eq!(editor.ask("setVariable", coups)["value"], "9");
    editor.ask("continue", json!({}));
    assert_eq!(editor.event("exited")["exitCode"], 0);
    editor.heard
}

fn without_debugging() -> Vec<Value> {
    let replay = "load a.asm\nwait 2 frames\nexpect mem count = 4";
    let folder = Folder::new()
        .with("a.asm", PROGRAM)
        .with("a.replay", replay);
    let options = json!({ "program": "a.replay", "noDebug": true, "window": true });
    let mut editor = Editor::launch(folder, usual_editor(), options);
    editor.break_at("a.asm", &[16]);
    editor.ask("configurationDone", json!({}));
    assert_eq!(editor.event("exited")["exitCode"], 1);
    editor.event("terminated");
    let heard = json!(editor.heard).to_string();
    assert!(
        heard.contains("without a window")
            && heard.contains("a.replay:3")
            && !heard.contains("stopped")
    );
    editor.heard
}

#[test]
fn an_editor_debugs_z80_source() {
    with_z80_source();
}

#[test]
fn an_editor_steps_through_a_world_s_script() {
    with_a_world();
}

#[test]
fn a_run_without_debugging_ends_with_the_replay_s_verdict() {
    without_debugging();
}

/// Microsoft generates these types from the protocol's schema. TypeScript refuses a literal that has
/// a field too many, a field too few, or a `null`.
#[test]
#[ignore = "needs Node.js and npm"]
fn every_message_has_the_type_that_the_protocol_gives_it_needs_npm() {
    let mut program = "import type { DebugProtocol } from '@vscode/debugprotocol';\n".to_owned();
    for message in [with_z80_source(), with_a_world(), without_debugging()].concat() {
        let (name, kind) = match message["event"].as_str() {
            Some(event) => (event, "Event"),
            None if message["success"] == false => ("error", "Response"),
            None => (message["command"].as_str().unwrap(), "Response"),
        };
        let name = name[..1].to_uppercase() + &name[1..];
        program += &format!("({message}) satisfies DebugProtocol.{name}{kind};\n");
    }
    let folder = Folder::new().with("messages.mts", program);
    folder
        .tool("npm install --prefix . --ignore-scripts @vscode/debugprotocol@1.68.0 typescript@5");
    folder.tool("npx tsc --strict --noEmit --module nodenext --target es2022 messages.mts");
}
