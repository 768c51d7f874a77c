//! Errors point where the author's editor shows the text, and garbled accents are among them.

use crate::support::Folder;
use dedale::internals::asm::assemble;
use dedale::internals::files::MemoryFiles;
use dedale::internals::session::Compiled;

#[test]
fn errors_in_scripts_and_scenarios_have_the_editor_s_position() {
    let scenario = "titre: a\u{2028}salles:\r\n\u{a0}\u{a0}- id: e\u{301}\r\n    texte: a\r\n    \
                    choix:\r\n      - {bouton: e\u{301}, vers: nowhere}\r\n";
    let script = "#SALLE 1\u{2028}#SUDD 1\u{2028}\u{200b}#NORDD 1\r\n";
    for (name, text, place) in [
        ("a.yaml", scenario, "a.yaml:5:28"),
        ("a.avg", script, "a.avg:1:10"),
        ("a.avg", script, "a.avg:1:19"),
    ] {
        let files = MemoryFiles::default().with(name, text);
        let errors = Compiled::load(name.as_ref(), &files).err().unwrap();
        assert!(errors.to_string().contains(place), "{errors}");
    }
}

#[test]
fn garbled_accents_are_an_error_at_their_place() {
    let cases: [(&str, &[u8], &str); 6] = [
        ("a.avg", b"#NOM_JEU La cl\xc3\xa9\n; bl\xe9", "a.avg:1:15"),
        ("a.avg", b"#NOM_JEU La v\x8erit\x8e", "a.avg:1:14"),
        ("a.avg", b"#NOM_JEU La cl\x82", "a.avg:1:15"),
        ("a.avg", b"#NOM_JEU Un c\xc5\x93ur\n; bl\xe9", "a.avg:1:14"),
        (
            "a.yaml",
            b"titre: La cl\x82\nsalles: [{id: a, texte: b}]",
            "a.yaml:1:13",
        ),
        ("a.asm", b"; bl\xe9\n db \"cl\xc3\xa9\"", "a.asm:2:8"),
    ];
    for (name, bytes, place) in cases {
        let files = MemoryFiles::default().with(name, bytes);
        let errors = match name {
            "a.asm" => assemble(name.as_ref(), &files, &[]).err(),
            _ => Compiled::load(name.as_ref(), &files).err(),
        };
        let errors = errors.expect(place);
        let error = errors
            .iter()
            .find(|it| it.message.english().contains("encoding"));
        let error = error.unwrap_or_else(|| panic!("{errors}"));
        assert_eq!(error.span.as_ref().unwrap().to_string(), place);
    }
}

#[test]
fn a_replay_whose_accents_are_garbled_does_not_pass() {
    let folder = Folder::new().with("a.avg", "#NOM_JEU La clé\n#SALLE 1\n#NORD 1\n");
    for accent in [&b"\x82\""[..], b"\x8e\"", b"\xc3\xa9\" # bl\xe9"] {
        let replay = [b"game a.avg\nexpect not text \"La cl", accent].concat();
        std::fs::write(folder.path("a.replay"), replay).unwrap();
        let run = folder.dedale(&["test", "a.replay"]).code(1);
        let output = run.get_output();
        let said = [&output.stdout[..], &output.stderr].concat();
        let said = String::from_utf8_lossy(&said);
        assert!(
            said.contains("a.replay:2:23") && said.contains("encoding"),
            "{said}"
        );
    }
}
