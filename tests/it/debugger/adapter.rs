//! `dedale dap`, the server of the Debug Adapter Protocol.

use super::PROGRAM;
use crate::support::{Folder, repository, stderr, stdout};
use serde_json::{Value, json};

/// Encodes a request of the protocol, with its `Content-Length` header.
pub fn message(command: &str, arguments: Value) -> String {
    let body = json!({ "seq": 1, "type": "request", "command": command, "arguments": arguments })
        .to_string();
    format!("Content-Length: {}\r\n\r\n{body}", body.len())
}

#[test]
fn wrong_requests_are_refused_and_the_adapter_goes_on() {
    let folder = Folder::new().with("a.asm", PROGRAM);
    let requests = [
        message("next", json!({ "threadId": 1 })),
        message("launch", json!({ "program": "b.asm" })),
        message("launch", json!({ "program": "a.asm" })),
        message("variables", json!({ "variablesReference": 99 })),
        message("evaluate", json!({ "expression": "bump - start" })),
    ];
    let answers = stdout(
        folder
            .command(&["dap"])
            .write_stdin(requests.concat())
            .assert()
            .success(),
    );
    for expected in [
        "no program has been launched",
        "b.asm: ",
        "99 refers to nothing",
        "25 = &19",
    ] {
        assert!(answers.contains(expected), "{expected}: {answers}");
    }
    let garbage = folder
        .command(&["dap"])
        .write_stdin("Content-Length: many\r\n\r\n")
        .assert();
    assert!(stderr(garbage.code(1)).contains("Content-Length"));
}

/// npm fetches Microsoft's test client into a temporary folder.
#[test]
#[ignore = "needs Node.js and npm"]
fn microsoft_s_client_breaks_reads_and_steps_back_needs_npm() {
    let read = |path| std::fs::read(repository(path)).unwrap();
    let folder = Folder::new()
        .with("a.asm", PROGRAM)
        .with("client.mts", read("tests/it/debugger/client.mts"));
    folder.tool("npm install --prefix . --ignore-scripts @vscode/debugadapter-testsupport@1.68.0 typescript@5 @types/node@20");
    folder.tool("npx tsc --strict --skipLibCheck --module nodenext --target es2022 client.mts");
    let mut node = assert_cmd::Command::new("node");
    node.current_dir(folder.path("")).env_remove("DEDALE_ROMS");
    node.args(["client.mjs", env!("CARGO_BIN_EXE_dedale")])
        .arg(repository("tests/replays"));
    node.assert().success().stdout("passed\n");
}
