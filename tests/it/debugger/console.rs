use super::PROGRAM;
use crate::support::{Folder, repository, stderr, stdout};
use dedale::internals::debug::{Debugger, console};
use dedale::internals::files::MemoryFiles;
use dedale::internals::session::{Session, Setup, Software};

fn debug(file: &str, commands: &str) -> String {
    let folder = Folder::new()
        .with("a.asm", PROGRAM)
        .with("commands", commands);
    stdout(
        folder
            .dedale(&["debug", file, "--commands", "commands"])
            .success(),
    )
}

fn lighthouse(commands: &str) -> String {
    debug(
        repository("tests/replays/phare.avg").to_str().unwrap(),
        commands,
    )
}

pub fn session(source: &str) -> Session {
    let files = MemoryFiles::default().with("a.asm", source);
    let software = Software::open("a.asm".as_ref(), &files).unwrap();
    Session::new(software, &Setup::default()).unwrap()
}

#[track_caller]
pub fn says_in_order(transcript: &str, expected: &[&str]) {
    expected.iter().fold(transcript, |rest, part| {
        let found = rest.split_once(part);
        found
            .unwrap_or_else(|| panic!("no {part:?} where expected in:\n{transcript}"))
            .1
    });
}

#[test]
fn it_breaks_by_symbol_line_and_address_on_conditions() {
    let commands = "break bump if b = 2\nc\nprint [count]\ndelete\nbreak a.asm:19\nc\nstack\ndelete 2\nbreak &4000+3\nc\nprint b";
    says_in_order(
        &debug("a.asm", commands),
        &[
            "Breakpoint 1, bump if b = 2\nbump at a.asm:15: ld hl,count",
            "\n1 = &01",
            "Breakpoint 2: a.asm:20",
            "stack\npause at a.asm:20: nop\nbump+4 at a.asm:17: call pause\nstart.again at a.asm:4",
            "Breakpoint 3, &4000+3\nstart.again",
            "\n1 = &01",
        ],
    );
}

#[test]
fn it_steps_in_over_and_out_both_ways() {
    let commands = "step 3\nnext 3\nback\nback finish\nfinish\nback next\nback continue";
    says_in_order(
        &debug("a.asm", commands),
        &[
            "step 3\nbump at",
            "next 3\nbump+7 at",
            "back\npause+1 at",
            "back finish\nbump+4 at",
            "finish\nstart+6 at",
            "back next\nstart.again at",
            "The history starts here\nstart at",
        ],
    );
}

#[test]
fn it_watches_memory_and_ports_and_finds_the_last_write() {
    let commands = "watch count if value = 2\nc\ndelete\nwatch port &7F\nc\nback write count\nprint [count]\n\
                    delete\nwatch read count\nc\nc\nback continue";
    says_in_order(
        &debug("a.asm", commands),
        &[
            "bump+3 wrote &02 to count\nbump+4 at",
            "wrote &C0 to port &7FC0",
            "Before the last write: bump+3 wrote &03 to count\nbump+3 at",
            "\n2 = &02",
            "bump+3 read &02 from count",
            "read &03 from count",
            "back continue",
            "ld a,(count)",
        ],
    );
}

#[test]
fn it_breaks_on_the_raster_and_on_interrupts() {
    let commands = "break idle\nc\ndelete\nc 1 frame\nbreak raster 100 20\nc\nregisters\nc 1 frame\nprint line\ndelete\nbreak interrupt\nc\nprint pc\nstack";
    says_in_order(
        &debug("a.asm", commands),
        &[
            "line=100",
            "column=20",
            "Breakpoint 2, raster",
            "\n100 = ",
            "56 = &38",
            "interrupted",
        ],
    );
}

#[test]
fn the_profile_gives_each_routine_its_microseconds() {
    let transcript = debug("a.asm", "break idle\nc\nprofile");
    let words = Vec::from_iter(transcript.split_whitespace()).join(" ");
    says_in_order(&words, &[" 42 54 3 bump", " 12 12 3 pause"]);
}

#[test]
fn the_worst_frame_is_the_one_with_the_most_work() {
    // The twentieth interrupt is followed by 250 turns of a loop that takes 4 µs.
    let program =
        " org &4000\n di\n ld hl,&C9FB\n ld (&38),hl\n ld b,20\n ei\nwait: halt\n djnz wait
        ld b,250\nwork: djnz work\nidle: halt\n jr idle";
    let folder = Folder::new().with("a.asm", program).with(
        "commands",
        "continue 10 frames\nprofile worst\nprofile worst 1 frames",
    );
    let run = folder
        .dedale(&["debug", "a.asm", "--commands", "commands"])
        .code(1);
    let errors = String::from_utf8_lossy(&run.get_output().stderr).into_owned();
    let words = Vec::from_iter(stdout(run).split_whitespace()).join(" ");
    says_in_order(&words, &["the busiest frame", " 999 999 0 work"]);
    assert!((words + &errors).contains("no whole frame"), "{errors}");
}

#[test]
fn a_change_replaces_the_future_and_keeps_the_past() {
    let commands = "break idle\nc\nback write count\nset [count] = 40\nc\nprint a\nback continue\nprint [count]\nc\nprint a";
    says_in_order(&debug("a.asm", commands), &["\n41 = ", "\n0 = ", "\n41 = "]);
}

#[test]
fn it_shows_code_banks_and_chips() {
    let commands = "disassemble bump,3\nset word[&4100] = &4241\nmemory 1:&100,2\nmemory 5:&100,2\nchips crtc\nlist pause";
    let transcript = debug("a.asm", commands);
    says_in_order(
        &transcript,
        &[
            "bump:",
            "ld hl,count",
            "inc (hl)",
            "call pause",
            "41 42",
            "R0=&3F",
            "20  pause:",
        ],
    );
    assert_eq!(transcript.matches("41 42").count(), 1);
}

#[test]
fn it_breaks_on_a_script_s_rule_room_and_variable() {
    let script = std::fs::read_to_string(repository("tests/replays/phare.avg")).unwrap();
    let line = |text| script.lines().position(|line| line.contains(text)).unwrap() + 1;
    let (open, count) = (line("CMD_OUVRIR"), line("#FAIRE lectures"));
    let commands = format!(
        "break phare.avg:{open}\nbreak room 2\nwatch lectures\n> lire le carnet\nc\n> prendre la clé\n\
         > nord\nc\n> ouvrir la porte avec la clé\ngame\nback continue\nback continue\nprint lectures"
    );
    says_in_order(
        &lighthouse(&commands),
        &[
            "Lundi : brume",
            "Breakpoint 3, lectures: from 0 to 1",
            &format!("phare.avg:{count}: #FAIRE lectures"),
            "Breakpoint 2, room 2: from room 1 to room 2",
            &format!("phare.avg:{open}: the rule fires"),
            "room=2",
            "1=CLÉ",
            "2=PORTE OBJ_FERME",
            "Breakpoint 2,",
            "Breakpoint 3,",
            "\n1 = ",
        ],
    );
}

#[test]
fn a_game_s_start_enters_a_room_and_changes_no_variable() {
    let transcript = lighthouse("back continue\nwatch lectures\nbreak room\nc\nc");
    says_in_order(&transcript, &["the game starts in room 1", "All the input"]);
    assert!(!transcript.contains("Breakpoint 1,"), "{transcript}");
}

#[test]
fn a_replay_stops_at_its_failing_step_with_its_past_at_hand() {
    let replay = "load a.asm\nwait 2 frames\nexpect mem count = 4\nwait 1 s";
    let folder = Folder::new()
        .with("a.asm", PROGRAM)
        .with("a.replay", replay);
    let run = folder
        .command(&["debug", "a.replay"])
        .write_stdin("back write count")
        .assert();
    says_in_order(&stdout(run.success()), &["a.replay:3", "bump+3 wrote &03"]);
}

#[test]
fn breakpoints_follow_their_symbols_into_a_new_build() {
    let mut debugger = Debugger::new(session(PROGRAM));
    for command in ["break pause", "watch count"] {
        console::execute(&mut debugger, command).unwrap();
    }
    let moved = PROGRAM.replace("&4000", "&5000").replace("pause", "rest");
    let lost = console::start_over(&mut debugger, session(&moved));
    assert!(lost.len() == 1 && lost[0].message.english().contains("`pause`"));
    says_in_order(
        &console::execute(&mut debugger, "c").unwrap(),
        &["wrote &01 to count"],
    );
}

#[test]
fn an_expression_has_the_same_value_in_the_assembler_and_the_debugger() {
    for (expression, value) in [
        ("1|2^3", 1),
        ("6^3&1", 7),
        ("1+2*3<<1", 14),
        ("~1&&0fh", 1),
        ("7 mod 4 <> 3 || !0", 1),
        ("hi(&1234) + LOW 258", 20),
        ("max(1, min(9, 4), -2)", 4),
        ("%110%4", 2),
    ] {
        let mut debugger = Debugger::new(session(&format!("org &4000\nit: db {expression}")));
        assert_eq!(debugger.evaluate("[it]").unwrap(), value, "{expression}");
        assert_eq!(
            debugger.evaluate(expression).unwrap(),
            value,
            "{expression}"
        );
        let dump = console::execute(&mut debugger, "memory max(1,it),1").unwrap();
        assert!(dump.starts_with(&format!("&4000  {value:02X} ")), "{dump}");
    }
}

#[test]
fn times_are_spelt_as_in_a_replay() {
    let time_after = |time| {
        let mut debugger = Debugger::new(session(PROGRAM));
        console::execute(&mut debugger, &format!("continue {time}")).unwrap();
        debugger.evaluate("time").unwrap()
    };
    assert_eq!(time_after("0.05 s"), time_after("50000us"));
    assert_eq!(time_after("1.5 FRAMES"), time_after("29952 us"));
    assert_ne!(time_after("0.05 s"), time_after("29952 us"));
}

#[test]
fn typed_text_has_the_escapes_of_the_command_line() {
    let echo = "org &4000\nagain: call &BB06\ncall &BB5A\njr again";
    let folder = Folder::new()
        .with("a.asm", echo)
        .with("commands", r"type a\\nb\c\nd");
    let debugged = folder.dedale(&["debug", "a.asm", "--commands", "commands"]);
    says_in_order(&stdout(debugged.success()), &[r"a\nb\c", "d"]);
    let run = folder.dedale(&["run", "a.asm", "--frames", "200", "--type", r"a\\nb\c\nd"]);
    says_in_order(&stdout(run.success()), &[r"a\nb\c", "d"]);
}

#[test]
fn a_faulty_command_is_placed_and_explained() {
    let folder = Folder::new().with("a.asm", PROGRAM);
    let nested = format!("print {}", "(".repeat(9_999));
    for (command, cause) in [
        ("brake bump", "did you mean `break`"),
        ("break bunp", "did you mean `bump`"),
        ("break a.asm:99", "no code from line 99"),
        ("break b.asm:1", "no code comes from such a file"),
        ("print 1 +", "expected a value"),
        ("print 1/0", "divides by zero"),
        ("set cf = 2", "does not fit in 1 bit"),
        ("disable 3", "no breakpoint 3"),
        ("next script", "has no script"),
        ("back until bump", "has not been at bump"),
        ("save a.asm start,4", "a.asm"),
        ("find ?", "something to look for"),
        (&nested, "200 characters at most"),
        ("memory 8:0", "expected 0 to 7"),
        ("set a = 256", "does not fit"),
        ("continue 5 ages", "N frames"),
        ("finish", "no call led here"),
        ("back write count", "has not written"),
        ("game", "no game has begun"),
    ] {
        let run = folder
            .command(&["debug", "a.asm"])
            .write_stdin(format!("\n{command}"))
            .assert();
        let errors = stderr(run.code(1));
        assert!(
            errors.contains(cause) && errors.contains("input:2"),
            "{errors}"
        );
    }
}
