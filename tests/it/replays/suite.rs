//! Choosing replays and machines, budgets, and what a failure leaves.

use crate::run::ECHO;
use crate::support::{Folder, stdout};
use dedale::internals::media::sna::Snapshot;
use std::io::{BufRead, BufReader};
use std::process::Stdio;

fn three_replays() -> Folder {
    Folder::new()
        .with("a/clé.replay", "wait 1 frame")
        .with("a/old.replay", "model 464\nwait 1 frame")
        .with("b/door.replay", "wait 1 frame")
}

#[test]
fn filters_and_shards_choose_among_the_replays_on_each_machine() {
    let folder = three_replays();
    let list = |options: &str| {
        folder
            .run(&format!("test a b --list {options}"))
            .replace('\\', "/")
    };
    assert_eq!(
        list("--filter CLE --filter door"),
        "a/clé.replay\nb/door.replay\n"
    );
    assert_eq!(list("--filter a/ --skip cle"), "a/old.replay\n");
    assert_eq!(
        list("--filter old --model all --crtc 1,3"),
        "a/old.replay [464, CRTC 1]\na/old.replay [464, CRTC 3]\n"
    );

    let sorted = |text: String| {
        let mut lines = Vec::from_iter(text.lines().map(String::from));
        lines.sort();
        lines
    };
    let shard = |rank| list(&format!("--model all --crtc all --shard {rank}/4"));
    let all = sorted(list("--model all --crtc all"));
    assert_eq!(all.len(), 15 + 5 + 15);
    assert_eq!(sorted(String::from_iter((1..=4).map(shard))), all);

    folder.refuses("test a --filter absent", 1, "nothing to test");
    folder.refuses("test a --shard 5/4", 2, "such as 2/3");
    folder.refuses("test a --model 464,465", 2, "464, 664 and 6128");
}

#[test]
fn each_case_of_a_matrix_runs_on_its_own_machine() {
    // Without a second bank, the write lands in the first.
    let banks = " org &8000\n xor a\n ld (&4000),a\n ld bc,&7FC4\n out (c),c\n inc a\n ld (&4000),a
        ld c,&C0\n out (c),c\n ret";
    let folder = (Folder::new().with("banks.asm", banks)).with(
        "a.replay",
        "load banks.asm\nwait 1 frame\nexpect mem &4000 = 0",
    );
    let call = [
        "test", "a.replay", "--model", "464,6128", "--junit", "out.xml", "-j", "2",
    ];
    let output = stdout(folder.dedale(&call).code(1));
    assert!(
        output.starts_with("FAIL  a.replay [464, CRTC 0]"),
        "{output}"
    );
    assert!(output.contains("ok    a.replay [6128, CRTC 0]"), "{output}");
    assert!(String::from_utf8_lossy(&folder.read("out.xml")).contains("a.replay [6128, CRTC 0]"));
    let snapshot = Snapshot::parse(&folder.read("dedale-failures/a-464-crtc0.sna")).unwrap();
    assert_eq!(snapshot.model().to_string(), "464");
}

#[test]
fn a_budget_ends_a_long_wait_and_says_where_the_program_is() {
    let folder = Folder::new()
        .with("hang.asm", " org &4000\n di\nstuck: jr stuck")
        .with(
            "a.replay",
            "load hang.asm\nwait text \"never\" within 80000 s",
        )
        .with("b.replay", "load hang.asm\nbudget 3 s\nwait 2.5 s");
    let output = stdout(folder.dedale(&["test", ".", "--budget", "2"]).code(1));
    assert!(
        output.contains("budget of 2 emulated seconds is spent"),
        "{output}"
    );
    assert!(
        output.contains("stuck: jr stuck") && output.contains("1 passed, 1 failed"),
        "{output}"
    );
}

#[test]
fn a_wrong_screen_leaves_a_picture_of_the_difference() {
    let folder = (Folder::new().with("echo.asm", ECHO))
        .with("a.replay", "load echo.asm\n> a\nexpect screen a.png");
    folder.run("test a.replay --bless");
    let folder = folder.with("a.replay", "load echo.asm\n> b\nexpect screen a.png");
    folder.dedale(&["test", ".", "--failures", "out"]).code(1);
    let [wanted, seen, difference] = ["a.png", "out/a.png", "out/a.diff.png"].map(|name| {
        image::load_from_memory(&folder.read(name))
            .unwrap()
            .into_rgb8()
    });
    assert_ne!(wanted, seen);
    for (x, y, &image::Rgb([red, green, _])) in difference.enumerate_pixels() {
        assert_eq!(red != green, wanted[(x, y)] != seen[(x, y)], "{x},{y}");
    }
}

#[test]
fn watching_runs_again_when_the_program_is_saved() {
    let folder = (Folder::new().with("echo.asm", ECHO)).with(
        "a.replay",
        "load echo.asm\nwait text \"Good day\" within 1 s",
    );
    let mut process = folder.process("test . --watch --junit out.xml");
    let mut watcher = process.stdout(Stdio::piped()).spawn().unwrap();
    let mut lines = BufReader::new(watcher.stdout.take().unwrap()).lines();
    let mut next_result = || {
        let mut lines = lines.by_ref().map(Result::unwrap);
        let result = lines.find(|line| line.contains(" passed, "));
        lines.find(|line| line.starts_with("waiting"));
        result
    };
    let first = next_result();
    let _folder = folder.with("echo.asm", ECHO.replace("Hello there", "Good day"));
    let second = next_result();
    watcher.kill().unwrap();
    watcher.wait().unwrap();
    assert_eq!(
        [first.unwrap(), second.unwrap()],
        ["0 passed, 1 failed", "1 passed, 0 failed"]
    );
}
