//! `dedale test`: the replays of tests/replays, and how failures are told.

mod bless;
mod coverage;
mod explore;
mod printing;
mod record;
mod suite;
mod z80;

use crate::run::ECHO;
use crate::support::{Folder, dedale, outside, repository, stderr, stdout};
use dedale::internals::files::{Files, HostFiles};

/// What `dedale test` prints for each replay, every one of which must fail.
fn failures(folder: Folder, set_up: &str, replays: &[&str]) -> Vec<String> {
    let folder = replays
        .iter()
        .enumerate()
        .fold(folder, |folder, (rank, steps)| {
            folder.with(&format!("{rank:02}.replay"), format!("{set_up}\n{steps}"))
        });
    let output = stdout(folder.dedale(&["test", "."]).code(1));
    assert!(
        output.ends_with(&format!("\n0 passed, {} failed\n", replays.len())),
        "{output}"
    );
    output.split("FAIL ").skip(1).map(str::to_owned).collect()
}

fn assert_failures(folder: Folder, set_up: &str, cases: &[(&str, &str)]) {
    let replays: Vec<_> = cases.iter().map(|(steps, _)| *steps).collect();
    for (failure, (_, message)) in failures(folder, set_up, &replays).iter().zip(cases) {
        assert!(failure.contains(message), "no `{message}` in {failure}");
    }
}

fn lighthouse() -> String {
    format!(
        "game \"{}\"",
        repository("tests/replays/phare.avg").display()
    )
}

#[test]
fn each_wrong_expectation_of_a_game_says_what_was_found() {
    assert_failures(
        Folder::new(),
        &lighthouse(),
        &[
            (
                "expect room 2",
                "expected room 2, but the player is in room 1",
            ),
            ("expect not room 1", "did not expect room 1"),
            ("expect view 2", "room 1 shows view 1"),
            (
                "> prendre carnet\nexpect has 1",
                "the player carries object 4 (CARNET)",
            ),
            (
                "expect here 2",
                "room 1 holds object 1 (CLÉ), object 4 (CARNET)",
            ),
            ("expect state 2 OBJ_OUVERT", "but it is OBJ_FERME"),
            ("expect exit NORD none", "it leads to room 2"),
            (
                "expect var lectures = 1",
                "expected lectures = 1, but it is 0",
            ),
            ("expect won", "but it is going on"),
            ("> sud\nexpect playing", "but it is lost"),
            (
                "> nord\nexpect text \"galets\"",
                "what was printed is \"Le seuil du phare",
            ),
            ("expect not has 9", "the game has no object 9"),
            ("expect var lecture = 0", "did you mean `lectures`?"),
            ("start 9\nexpect playing", "the game has no room 9"),
            (
                "insert side 4",
                "the discs are: side 1, side 2, side 3, the save disc",
            ),
            ("press \"Open\"", "no buttons"),
            ("expect not button \"Open\"", "no buttons"),
            ("> nord\nclick 1,1", "this view has no zone"),
            ("reset\nexpect room 1", "not running yet"),
            ("insert side 3\ndamage 0\nstart 1", "before the first step"),
            (&format!("> {}", "a".repeat(80)), "79 characters at most"),
        ],
    );
}

#[test]
fn a_failure_shows_the_line_and_the_screen() {
    let failure = &failures(
        Folder::new(),
        &lighthouse(),
        &["> nord\n\nexpect room 3\nexpect won"],
    )[0];
    assert!(
        failure.contains("00.replay:4:1") && failure.contains("4 | expect room 3"),
        "{failure}"
    );
    let (_, screen) = failure.split_once("The screen shows:").unwrap();
    assert!(screen.contains("Le seuil du phare"), "{failure}");
    assert!(!failure.contains("expect won"), "{failure}");
}

#[test]
fn a_program_is_watched_through_the_firmware_and_its_symbols() {
    let replay = "load echo.asm
        wait text \"HELLO there\" within 1 s
        expect mem last = 0
        expect mem last+1 = 42
        expect mem &4000 = &21
        expect word last = &2A00
        expect not word last = last
        expect shown \"hello THERE\"
        expect not shown \"bye\"
        type \"Zz\"
        expect text \"[Z][z]\"
        expect not text \"hello\"
        key SHIFT+2
        expect text \"[\\\"]\"
        hold SPACE 3 frames
        wait mem last = 32 within 1 frames
        > go
        expect text \"[g][o][]\"
        reset
        expect mem last = 0
        wait 5 frames
        expect text \"hello\"";
    let folder = Folder::new()
        .with("echo.asm", ECHO)
        .with("deep/er/a.replay", replay.replace("echo", "../../echo"));
    let output = stdout(
        folder
            .dedale(&["test", "deep", "deep/er/a.replay"])
            .success(),
    );
    assert!(output.ends_with("\n1 passed, 0 failed\n"), "{output}");
}

#[test]
fn each_wrong_step_of_a_program_says_why() {
    assert_failures(
        Folder::new().with("echo.asm", ECHO).with("a.png", "text"),
        "load echo.asm",
        &[
            ("expect mem last = 1", "the byte there is 0 (&00)"),
            ("expect word last = 1", "the word there is 10752 (&2A00)"),
            ("expect not mem last = last", "which is not a byte"),
            ("wait mem last = 1 within 1 s", "within 1 s, but the byte"),
            ("wait word lost = 1 within 1 s", "did you mean `last`?"),
            (
                "expect shown \"bye\"",
                "expected the screen to read \"bye\"",
            ),
            ("expect mem lost = 1", "did you mean `last`?"),
            (
                "wait text \"bye\" within 0.5 s",
                "within 0.5 s, but what was printed is \"Hello there\"",
            ),
            ("wait write", "no sector was written"),
            ("type \"Ω\"", "no key of the CPC types 'Ω'"),
            ("insert absent.dsk", "absent.dsk: "),
            ("insert saves", "this replay has no disc"),
            ("damage 0", "no disc in the drive"),
            ("repair", "no sector is damaged"),
            ("expect not screen absent.png", "--bless"),
            ("expect not screen a.png", "a.png: "),
            ("expect room 1", "names no script"),
        ],
    );
}

#[test]
fn a_saved_screen_serves_as_a_reference() {
    let folder = Folder::new()
        .with("echo.asm", ECHO)
        .with("a.replay", "load echo.asm\n> a");
    folder
        .dedale(&["test", "a.replay", "--screenshots", "shots"])
        .success();
    let compare = "load echo.asm\n> a\nexpect screen shots/a.png\n> b\nexpect screen shots/a.png";
    let output = stdout(
        folder
            .with("b.replay", compare)
            .dedale(&["test", "b.replay"])
            .code(1),
    );
    assert!(
        output.contains("b.replay:5:1") && output.contains("pixels differ"),
        "{output}"
    );
}

#[test]
fn junit_tells_passes_failures_and_faulty_replays_apart() {
    let folder = Folder::new()
        .with("good.replay", "wait 1 frame")
        .with("bad&.replay", "expect text \"<b>\x1b[2J\"")
        .with("faulty.replay", "game absent.avg\nexpect won");
    let output = stdout(folder.dedale(&["test", ".", "--junit", "out.xml"]).code(1));
    assert!(
        output.ends_with("1 passed, 2 failed\n") && !output.contains('\x1b'),
        "{output}"
    );
    assert!(output.contains("faulty.replay:1:6"), "{output}");
    let xml = String::from_utf8(folder.read("out.xml")).unwrap();
    assert!(
        xml.contains(r#"tests="3""#) && xml.contains(r#"errors="1" failures="1""#),
        "{xml}"
    );
    assert!(
        xml.contains("bad&amp;.replay") && !xml.contains("<b>") && !xml.contains('\x1b'),
        "{xml}"
    );
}

#[test]
fn having_nothing_to_test_is_a_failure() {
    let folder = Folder::new();
    assert!(stderr(folder.dedale(&["test", "."]).code(1)).contains("no .replay file"));
    assert!(
        stdout(folder.dedale(&["test", "absent.replay"]).code(1)).contains("0 passed, 1 failed")
    );
}

#[test]
#[ignore = "needs the outside games"]
fn the_languages_example_passes_and_each_wrong_expectation_fails_needs_games() {
    let games = outside("DEDALE_GAMES");
    dedale()
        .arg("test")
        .arg(games.join("continent.replay"))
        .assert()
        .success();

    let replay = HostFiles.source(&games.join("continent.replay")).unwrap();
    let lines: Vec<_> = replay
        .text()
        .lines()
        .filter(|line| !line.starts_with("game"))
        .collect();
    let opposite = |rank: usize| {
        let check = lines[rank].strip_prefix("expect ")?;
        let check = check
            .strip_prefix("not ")
            .map_or(format!("not {check}"), str::to_owned);
        Some(format!("{}\nexpect {check}", lines[..rank].join("\n")))
    };
    let wrong: Vec<_> = (0..lines.len()).filter_map(opposite).collect();
    let cases: Vec<_> = wrong
        .iter()
        .map(|steps| (steps.as_str(), ", but "))
        .collect();
    assert!(cases.len() >= 10);
    assert_failures(
        Folder::new(),
        &format!("game \"{}\"", games.join("continent.avg").display()),
        &cases,
    );
}

#[test]
#[ignore = "needs the outside games"]
fn the_largest_game_passes_in_64k_needs_games() {
    let replay = outside("DEDALE_GAMES").join("largest.replay");
    dedale()
        .args(["test", "--model", "464"])
        .arg(replay)
        .assert()
        .success();
}

#[test]
#[ignore = "needs the outside games"]
fn the_cloak_is_won_and_lost_in_64k_needs_games() {
    let replays =
        ["cloak-win.replay", "cloak-lose.replay"].map(|it| outside("DEDALE_GAMES").join(it));
    dedale()
        .args(["test", "--model", "464"])
        .args(replays)
        .assert()
        .success();
}

/// The folders within DEDALE_ROMS may hold the ROMs of other countries.
#[test]
#[ignore = "needs Amstrad's ROMs"]
fn the_lighthouse_plays_under_amstrads_roms_needs_roms() {
    let roms = outside("DEDALE_ROMS");
    let others = HostFiles
        .list(&roms)
        .into_iter()
        .filter(|path| path.is_dir());
    for roms in others.chain([roms.clone()]) {
        dedale()
            .arg("test")
            .arg(repository("tests/replays"))
            .arg("--roms")
            .arg(roms)
            .assert()
            .success();
    }
}
