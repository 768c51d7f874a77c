//! `test --explore` finds the bugs that are planted in a copy of the engine.

use crate::support::{Folder, engine_sources, repository, stdout};

fn with_bug(file: &str, sound: &str, faulty: &str) -> Folder {
    let attic = std::fs::read(repository("tests/replays/attic/attic.avg")).unwrap();
    let mut folder = Folder::new().with("attic.avg", attic);
    for (name, mut source) in engine_sources() {
        if name == file {
            assert!(source.contains(sound), "{file} has changed");
            source = source.replacen(sound, faulty, 1);
        }
        folder = folder.with(&format!("engine/{name}"), source);
    }
    folder
}

fn shortest_way(folder: &Folder, verdict: &str) -> Vec<String> {
    let replay = discovery(folder, "attic.avg", "500", verdict);
    let commands = replay.lines().filter_map(|it| it.strip_prefix("> "));
    commands.map(String::from).collect()
}

/// The replay that is written, which must fail with the bug and pass without it.
fn discovery(folder: &Folder, explored: &str, commands: &str, verdict: &str) -> String {
    let explore = [
        "test",
        "--explore",
        explored,
        "--commands",
        commands,
        "--engine",
        "engine",
    ];
    let output = stdout(folder.dedale(&explore).code(1));
    assert!(output.contains(verdict), "{output}");
    let path = output
        .lines()
        .find_map(|line| line.strip_prefix("wrote "))
        .unwrap();
    folder.dedale(&["test", path, "--engine", "engine"]).code(1);
    folder.dedale(&["test", path]).success();
    let replay = String::from_utf8(folder.read(path)).unwrap();
    let (steps, _checksum) = replay.split_once("# `--explore`").unwrap();
    steps.into()
}

#[test]
fn a_wrong_result_is_shrunk_to_the_commands_that_matter() {
    let folder = with_bug("game/verbs.asm", "ld de,(state_room)", "ld de,NOWHERE");
    let commands = shortest_way(&folder, "disagree after 2 commands");
    assert!(
        commands[0].starts_with("take") && commands[1].starts_with("drop"),
        "{commands:?}"
    );
}

#[test]
fn a_text_that_is_not_printed_is_a_disagreement() {
    let folder = with_bug("game/verbs.asm", "call nz,output_give", "");
    let replay = discovery(&folder, "attic.avg", "2000", "disagree after 1 command,");
    let last_lines = Vec::from_iter(replay.lines().rev().take(2));
    assert!(
        last_lines[1].starts_with("> examine") && last_lines[0].starts_with("expect text"),
        "{replay}"
    );
}

#[test]
fn a_button_that_shrinking_takes_away_is_not_taken_for_the_fault() {
    let scenario = "title: Pier\nrooms:
  - {id: quay, choices: {to: pier, button: Walk}}
  - {id: pier, choices: {to: boat, button: Board}}
  - {id: boat, objects: {name: oar, location: bench}}";
    let opening = format!(
        "game a.yaml\npress \"Walk\"\npress \"Board\"\n{}",
        "> look\n".repeat(50)
    );
    let folder = with_bug("game/verbs.asm", "MSG_PRIS*256+CARRIED", "MSG_PRIS*256+1")
        .with("a.yaml", scenario)
        .with("a.replay", opening);
    let replay = discovery(&folder, "a.replay", "500", "disagree after 3 commands");
    assert!(replay.ends_with("expect has oar\n"), "{replay}");
}

#[test]
fn a_hang_and_a_crash_are_told_apart() {
    let hang = with_bug(
        "game/turn.asm",
        "meta_help:",
        "meta_help: halt\n jr meta_help\n",
    );
    assert_eq!(shortest_way(&hang, "the engine hangs"), ["help"]);
    let crash = with_bug(
        "game/turn.asm",
        "meta_help:",
        "meta_help: di\n ld a,&76\n ld (SCREEN),a\n jp SCREEN\n",
    );
    assert_eq!(shortest_way(&crash, "the engine crashes"), ["help"]);
}

#[test]
fn the_same_seed_plays_alike_on_any_number_of_cores() {
    let (folder, replay) = (Folder::new(), repository("examples/first-scenario"));
    let explore = |jobs| {
        let mut test = folder.command(&["test", "--explore", "--commands", "100", "--jobs", jobs]);
        stdout(test.arg(&replay).assert().success())
    };
    let output = explore("1");
    assert!(output.contains(": 100 commands, in "), "{output}");
    assert_eq!(explore("3"), output);
}
