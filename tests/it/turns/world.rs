//! What the world model costs, how it uses the screen, and an author's own Z80 code.

use crate::support::{compiled, engine_sources, play, replay_with};
use dedale::internals::diagnostic::Language;
use dedale::internals::files::MemoryFiles;
use dedale::internals::session::Compiled;

const HALL: &str = "#LANGUAGE EN\n#VARIABLE total\n#ROOM hall,\"Hall\"\n#NORTH hall\n";

fn report(script: &str) -> String {
    let game = compiled(MemoryFiles::default(), script);
    game.build.report.render(Language::English)
}

#[test]
fn a_feature_is_linked_and_reported_only_where_it_is_used() {
    let bare = report(HALL);
    for (lines, feature) in [
        (
            "#OBJECT box,\"a box\"\n#IS CONTAINER",
            "containers and supporters",
        ),
        ("#OBJECT hat,\"a hat\"\n#IS WEARABLE", "clothing"),
        ("#OBJECT lamp,\"a lamp\"\n#IS LAMP", "lamps"),
        ("#DARK", "darkness"),
        ("#DESCRIPTION \"{if total}A{end}.\"", "conditions in texts"),
    ] {
        let text = report(&format!("{HALL}{lines}"));
        assert!(
            text.contains(feature) && !bare.contains(feature),
            "{text}{bare}"
        );
    }
    let old = report("#SALLE 1\n#NORD 1");
    assert!(!old.contains("world"), "{old}");
}

#[test]
fn each_op_operator_and_control_has_its_routine() {
    let sources = String::from_iter(engine_sources().into_iter().map(|it| it.1));
    let game = compiled(MemoryFiles::default(), HALL);
    let routines = (game.build.engine.symbols()).filter_map(|(name, _)| name.strip_prefix("USES_"));
    let routines = Vec::from_iter(routines.map(str::to_lowercase));
    assert!(routines.len() > 80);
    for routine in routines {
        let forms = [format!("\n{routine}:"), format!("\n{routine} equ")];
        assert!(forms.iter().any(|it| sources.contains(it)), "{routine}");
    }
}

#[test]
fn a_world_with_no_picture_has_the_whole_screen() {
    let lines = String::from_iter((1..=15).map(|number| format!("#SAY \"Line {number}.\"\n")));
    let script = format!("#STATUS \"In the {{LOCATION}}\"\n{HALL}#INSTEAD WAIT\n{lines}");
    let shown =
        "> wait\nexpect shown \"Line 1.\"\nexpect shown \"Line 15.\"\nexpect hud \"In the Hall\"";
    replay_with(MemoryFiles::default(), &script, shown);
}

#[test]
fn a_routine_that_runs_on_arrival_prints_after_the_room() {
    let script = format!(
        "{HALL}#ON_ENTER\n#CALL twice\n#CALL twice
        #ROUTINE twice\n#CALL once\n#CALL once
        #ROUTINE once\n#DO total = total + 1\n#SAY \"{{if total MOD 2}}odd{{else}}{{total}}{{end}}\""
    );
    let text = play(&script).command("north").unwrap();
    assert_eq!(text, "Hall\nExits: north.\nodd\n6\nodd\n8\n");
}

#[test]
fn z80_code_has_its_own_labels_and_plays_sounds() {
    let source =
        "say: ld hl,sound_ding\n call game_sound\n ld hl,fill\n jp game_print\nfill: db \"Ding\",0";
    let files = MemoryFiles::default()
        .with("my code.asm", source)
        .with("ding.mus", "A: c d e");
    let script =
        format!("#SOUND ding,ding.mus\n#Z80 ring,my code.asm\n{HALL}#INSTEAD WAIT\n#CALL ring");
    replay_with(files, &script, "> wait\nexpect text \"Ding\"");
}

#[test]
fn a_fault_in_z80_code_is_shown_in_its_file() {
    let script = format!("#Z80 ring,ring.asm\n{HALL}#INSTEAD WAIT\n#CALL ring");
    for (source, cause) in [
        (" call say\n", "ring.asm:1"),
        (" org &4000\n ret\n", "no `org`"),
        ("", "some code"),
    ] {
        let files = MemoryFiles::default()
            .with("ring.asm", source)
            .with("game.avg", &*script);
        let faults = Compiled::load("game.avg".as_ref(), &files)
            .err()
            .unwrap()
            .to_string();
        assert!(faults.contains(cause), "{faults}");
    }
}

#[test]
fn tools_know_the_labels_and_lines_of_z80_code() {
    let script = format!("#Z80 ring,ring.asm\n{HALL}#INSTEAD WAIT\n#CALL ring");
    let files = MemoryFiles::default().with("ring.asm", "say: nop\nleaving: ret\n");
    let engine = &compiled(files, &script).build.engine;
    let leaving = engine.symbol("leaving").unwrap();
    assert_eq!(engine.symbol("resident_heap"), Some(leaving - 1));
    assert!(engine.symbol("say") < Some(leaving - 1));
    let (address, span) = engine.lines().last().unwrap();
    assert!(i64::from(address) == leaving && span.path().ends_with("ring.asm"));
}
