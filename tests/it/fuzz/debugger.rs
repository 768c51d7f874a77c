//! The debugger's commands, its expressions and its protocol.

use super::{damage, trials};
use crate::debugger::{PROGRAM, adapter::message};
use crate::support::Folder;
use dedale::internals::compile::Options;
use dedale::internals::debug::{self, console, dap};
use dedale::internals::diagnostic::Diagnostic;
use dedale::internals::session::Setup;
use serde_json::{Value, json};
use std::io::Cursor;

const COMMANDS: &str = "break bump if b == 2 && [count] > 0
watch access count,2 if word[hl] != (1 << 3) / -1
break raster 10 20
break a.asm:4
watch port &7FC0
continue 200 us
step 3
next 1
print (pc - start) * 65535 % 7 | ~af' >> 1
set word[count + 1] = 256
set hl = &8000
back write count
back step
list a.asm:2
disassemble start,9
memory 3:&4000,40
stack
profile 100 us
chips crtc
tbreak 1:bump,4
disable 2
enable
trace 5
find \"a\", ?, word start
help break
delete 1";

#[test]
fn damaged_commands_are_refused_or_obeyed() {
    let folder = Folder::new().with("a.asm", PROGRAM);
    trials(15, |rng| {
        let opened = debug::open(
            &folder.path("a.asm"),
            &Setup::default(),
            &Options::default(),
        );
        let mut debugger = opened.unwrap().debugger;
        for line in COMMANDS.lines() {
            // `screen` and `save` would write a file.
            for line in damage::text(line, &[], rng)
                .lines()
                .filter(|line| !["sc", "sa"].iter().any(|it| line.trim().starts_with(it)))
            {
                let is_long_run = line.trim().starts_with(['c', '>', 't']) && !line.ends_with("us");
                if !is_long_run && let Err(fault) = console::execute(&mut debugger, line) {
                    assert!(!fault.to_string().contains('\x1b'));
                }
            }
            let _ = console::execute(&mut debugger, line);
        }
        Ok::<_, Diagnostic>(())
    });
}

/// Puts a value of any type in the place of one of those within `value`.
fn spoil(value: &mut Value, rng: &mut fastrand::Rng) {
    let inner = match value {
        Value::Object(fields) => rng.choice(fields.values_mut()),
        Value::Array(items) => rng.choice(items),
        _ => None,
    };
    let others = json!([
        null,
        true,
        0,
        -1,
        65_536,
        i64::MIN,
        i64::MAX,
        u64::MAX,
        0.5,
        "",
        "é(",
        "0x10000",
        [],
        [{}],
        {}
    ]);
    match inner {
        Some(inner) if rng.u8(..8) > 0 => spoil(inner, rng),
        _ => *value = rng.choice(others.as_array().unwrap()).unwrap().clone(),
    }
}

#[test]
fn every_request_to_the_adapter_gets_its_answer() {
    let folder = Folder::new().with("a.asm", PROGRAM);
    let path = folder.path("a.asm");
    let opening = [
        (
            "initialize",
            json!({ "adapterID": "a", "linesStartAt1": false }),
        ),
        ("launch", json!({ "program": path, "stopOnEntry": true })),
    ];
    let requests = [
        (
            "setBreakpoints",
            json!({ "source": { "path": path }, "breakpoints": [{ "line": 4, "condition": "b == 2" }] }),
        ),
        (
            "setFunctionBreakpoints",
            json!({ "breakpoints": [{ "name": "bump" }] }),
        ),
        (
            "setInstructionBreakpoints",
            json!({ "breakpoints": [{ "instructionReference": "0x4003", "offset": 2 }] }),
        ),
        ("configurationDone", json!({})),
        ("stepIn", json!({ "threadId": 1 })),
        (
            "stackTrace",
            json!({ "threadId": 1, "startFrame": 0, "levels": 5 }),
        ),
        ("variables", json!({ "variablesReference": 2 })),
        (
            "setVariable",
            json!({ "variablesReference": 1, "name": "HL", "value": "5" }),
        ),
        ("source", json!({ "sourceReference": 1 })),
        (
            "disassemble",
            json!({ "memoryReference": "0x4000", "offset": 1, "instructionOffset": -3, "instructionCount": 9 }),
        ),
        (
            "evaluate",
            json!({ "expression": "[hl] + 1", "context": "hover" }),
        ),
        (
            "readMemory",
            json!({ "memoryReference": "0x4000", "offset": 1, "count": 9 }),
        ),
        (
            "writeMemory",
            json!({ "memoryReference": "0x9000", "offset": 1, "data": "AAA=" }),
        ),
        (
            "setDataBreakpoints",
            json!({ "breakpoints": [{ "dataId": "count", "accessType": "read" }] }),
        ),
        ("completions", json!({ "text": "b pa", "column": 5 })),
        ("scopes", json!({ "frameId": 1 })),
        ("stepBack", json!({ "threadId": 1 })),
    ];
    trials(15, |rng| {
        let mut requests = requests.to_vec();
        requests
            .iter_mut()
            .for_each(|(_, arguments)| spoil(arguments, rng));
        let all = opening.iter().chain(&requests);
        let mut input: Vec<_> = all
            .flat_map(|(command, arguments)| message(command, arguments.clone()).into_bytes())
            .collect();
        let is_garbled = rng.u8(..4) == 0;
        if is_garbled {
            input = damage::bytes(&input, &[], rng);
        }
        let mut output = Vec::new();
        let served = dap::serve(Cursor::new(input), &mut output, Setup::default());
        let answers = String::from_utf8(output)
            .unwrap()
            .matches("\"type\":\"response\"")
            .count();
        assert!(is_garbled || answers == opening.len() + requests.len());
        served
    });
}
