//! Each limit of `docs/limits.md` refuses in words. `benches/limits.rs` measures what that costs.

pub mod cases;

use crate::support::{Folder, stderr, stdout};

#[test]
fn each_limit_is_named_when_it_is_passed() {
    for case in cases::ALL {
        let files = (case.files)();
        let folder = files.iter().fold(Folder::new(), |folder, (name, bytes)| {
            folder.with(name, bytes)
        });
        let output = folder
            .command(&[])
            .args(case.command.split(' '))
            .output()
            .unwrap();
        let said = String::from_utf8([output.stdout, output.stderr].concat()).unwrap();
        assert!(said.contains(case.refusal), "{}: {said:.2000}", case.name);
        assert!(
            output.status.code() == Some(1) && said.len() < 1 << 20,
            "{}",
            case.name
        );
    }
}

#[test]
fn control_codes_in_files_and_their_names_reach_no_terminal() {
    const CODES: &str = "\x1b[2J\u{9b}2J\x07";
    let script = format!(
        "#NOM_JEU a{CODES}\n#LIBELLE A,{CODES}\n#VUE 1,1,A\n#SALLE 1\n#CHGT_VUE 1\n#SUD 1\n"
    );
    let name = if cfg!(unix) {
        format!("a{CODES}")
    } else {
        "a".into()
    };
    let folder = Folder::new()
        .with(&format!("{name}.avg"), &script)
        .with(&format!("{name}.asm"), format!(" error \"{CODES}\""))
        .with("bad.avg", format!("{script}#INCLURE {CODES}\n#{CODES}"))
        .with(
            "a.replay",
            format!("game {name}.avg\nexpect text \"<&{CODES}\""),
        );
    for line in [
        "check bad.avg",
        "check NAME.avg",
        "build NAME.avg",
        "play NAME.avg --terminal",
        "asm NAME.asm",
        "solve NAME.avg",
        "map NAME.avg",
        "test a.replay --junit a.xml",
    ] {
        let mut command = folder.command(&[]);
        command.args(line.replace("NAME", &name).split(' '));
        // With colours forced, nothing is stripped on the way out.
        let run = command
            .env("CLICOLOR_FORCE", "1")
            .write_stdin("/trace\nsud\nsauver\n")
            .assert();
        let said = String::from_utf8(run.get_output().stdout.clone()).unwrap() + &stderr(run);
        assert!(
            !said.contains("\x1b[2J") && !said.contains(['\u{9b}', '\x07']),
            "{line}: {said:?}"
        );
    }
    let report = String::from_utf8(folder.read("a.xml")).unwrap();
    assert!(
        report.contains("&lt;&amp;") && !report.contains(['\x1b', '\x07']),
        "{report}"
    );
    let json = stdout(folder.dedale(&["check", "bad.avg", "--json"]));
    assert!(serde_json::from_str::<serde_json::Value>(&json).is_ok() && !json.contains('\x1b'));
}
