//! Where the debugger stops: repeating instructions, banks, kinds of breakpoint, and new builds.

use super::PROGRAM;
use super::console::{says_in_order, session};
use crate::support::{Folder, stdout};
use dedale::internals::cpc::instruction_micros;
use dedale::internals::debug::{Debugger, console};

/// Runs commands, and returns each with its reply.
#[track_caller]
pub fn run(debugger: &mut Debugger, commands: &str) -> String {
    let mut transcript = String::new();
    for command in commands.lines() {
        let reply = console::execute(debugger, command);
        let reply = reply.unwrap_or_else(|fault| panic!("{transcript}{command}: {fault}"));
        transcript += &format!("{}\n{reply}\n", command.trim());
    }
    transcript
}

fn debug(source: &str, commands: &str) -> String {
    run(&mut Debugger::new(session(source)), commands)
}

/// The copy takes 6 µs a byte, so seven interrupts come in the middle of it.
const COPY: &str = " org &4000
start: ld hl,&C000
 ld de,&C001
 ld bc,4000
copy: ldir
after: ld b,9
loop: djnz loop
done: jr done";

#[test]
fn next_takes_a_whole_ldir_both_ways_and_step_takes_a_round() {
    says_in_order(
        &debug(
            COPY,
            "break copy\nc\nnext\nprint bc\nback next\nprint bc\nstep\nprint bc\nnext\ntrace 2",
        ),
        &[
            "next\nafter at",
            "\n0 = ",
            "back next\nBreakpoint 1, copy",
            "\n4000 = ",
            "\n3999 = ",
            "next\nafter at",
        ],
    );
    let transcript = debug(COPY, "break copy if bc = 7\nc\nprint bc");
    says_in_order(&transcript, &["Breakpoint 1, ", "\n7 = "]);
}

#[test]
fn until_leaves_a_loop_and_reaches_a_place_both_ways() {
    says_in_order(
        &debug(
            COPY,
            "until a.asm:7\nprint b\nuntil\nprint b\nback until loop if b = 4\nprint b\nbreak",
        ),
        &[
            "\nloop at",
            "\n9 = ",
            "\ndone at",
            "\n0 = ",
            "\n4 = ",
            "no breakpoint",
        ],
    );
}

/// Two routines run at &4000, in blocks 4 and 5. The second changes its own operand.
pub const OVERLAYS: &str = " org &8000
start: di
 ld bc,&7FC4
 ld hl,&8100
 call copy
 ld bc,&7FC5
 ld hl,&8200
 call copy
 call second
 ld bc,&7FC4
 out (c),c
 call first
done: jr done
copy: out (c),c
 ld de,&4000
 ld bc,16
 ldir
 ret
 org &4000,&8100
first: ld a,1
 ret
 org &4000,&8200
second: ld hl,.kept+1
 inc (hl)
.kept: ld b,0
 ret";

#[test]
fn breakpoints_names_and_lines_know_their_bank() {
    for place in ["first", "a.asm:20", "4:&4000"] {
        let commands = format!("break {place}\nc\ndisassemble pc,1\nprint [&4000]");
        let expected = ["\nfirst at a.asm:20: ld a,1", "first:", "\n62 = "];
        says_in_order(&debug(OVERLAYS, &commands), &expected);
    }
    says_in_order(
        &debug(OVERLAYS, "break &4000\nc\nstep 3\nc"),
        &[
            "\nsecond at a.asm:23",
            "\nsecond+6 at a.asm:26",
            "\nfirst at",
        ],
    );
    says_in_order(
        &debug(
            OVERLAYS,
            "until done\nback write &4000\nprint hl\nwatch 5:&4005\nc\nc",
        ),
        &["\n33024 = ", "wrote &00", "second+3 wrote &01"],
    );
}

#[test]
fn breakpoints_may_be_temporary_disabled_or_on_a_range() {
    let commands = "tbreak bump\nbreak pause,2\nc\nbreak\nc\nc\ndisable 2\nbreak\nuntil idle\nenable\nback continue";
    says_in_order(
        &debug(PROGRAM, commands),
        &[
            "Breakpoint 1: bump (temporary)",
            "Breakpoint 1, bump",
            "break\nBreakpoint 2: pause,2\n",
            "\npause at",
            "\npause+1 at",
            "pause,2 (disabled) (hit 2 times)",
            "until idle\nidle at",
            "Breakpoint 2, pause,2\npause+1",
        ],
    );
}

#[test]
fn the_trace_has_the_last_instructions_with_their_times() {
    let transcript = debug(PROGRAM, "until pause\ntrace 3\ntrace 99");
    let words = Vec::from_iter(transcript.split_whitespace()).join(" ");
    says_in_order(
        &words,
        &[
            "address 11 ",
            "bump: ld hl,count 8 ",
            "inc (hl) 5 ",
            "call pause trace 99",
            "start: di",
        ],
    );
    let mut debugger = Debugger::new(session(&COPY.replace("start:", "start: di\n")));
    run(&mut debugger, "until after");
    let texts = debugger.trace(2).into_iter().map(|it| it.instruction.text);
    assert_eq!(Vec::from_iter(texts), ["ld bc,&0FA0", "ldir"]);
}

/// The times are those of chapter 26 of Longshot's CRTC Compendium.
#[test]
fn instructions_have_their_microseconds() {
    for (bytes, micros) in [
        ([0x00, 0, 0, 0], (1, 1)),
        ([0x10, 0, 0, 0], (3, 4)),
        ([0xC4, 0, 0, 0], (3, 5)),
        ([0xE3, 0, 0, 0], (6, 6)),
        ([0xED, 0x49, 0, 0], (4, 4)),
        ([0xED, 0xA3, 0, 0], (5, 5)),
        ([0xED, 0xB0, 0, 0], (5, 6)),
        ([0xED, 0xB1, 0, 0], (4, 6)),
        ([0xDD, 0xCB, 0, 0x06], (7, 7)),
    ] {
        assert_eq!(instruction_micros(bytes), micros, "{bytes:02X?}");
    }
}

#[test]
fn flags_and_halves_are_read_and_set() {
    let commands = "set ix = &1234\nset ixh = ixl + 1\nprint ix\nset f = 0\nset hf = 1\nset cf = 1\nprint f\n\
                    set hl' = 0\nset h' = 2\nprint hl'";
    says_in_order(&debug(PROGRAM, commands), &["= &3534", "= &11", "= &0200"]);
}

#[test]
fn memory_is_searched_saved_and_loaded() {
    let commands = "find &CD, word pause, ?\nsave \"my code.bin\" bump,4\nload \"my code.bin\" 6:&4010\n\
                    find &21, word count, &34\nset word[&9000] = &4241\nfind \"AB\"\nsave now.sna";
    let folder = Folder::new()
        .with("a.asm", PROGRAM)
        .with("commands", commands);
    let run = folder.dedale(&["debug", "a.asm", "--commands", "commands"]);
    says_in_order(
        &stdout(run.success()),
        &[
            "&401D  bump+4\n",
            "wrote 4 bytes",
            "&4019  bump\n6:&4010\n",
            "&9000",
        ],
    );
    let saved = std::fs::read(folder.path("my code.bin")).unwrap();
    assert_eq!(saved, [0x21, 0x23, 0x40, 0x34]);
    folder
        .dedale(&["run", "now.sna", "--frames", "1"])
        .success();
}

#[test]
fn each_command_has_its_help_and_names_are_completed() {
    let mut debugger = Debugger::new(session(PROGRAM));
    for name in console::complete(&debugger, "").1 {
        let help = console::execute(&mut debugger, &format!("help {name}")).unwrap();
        assert!(
            help.starts_with(&name) && help.lines().count() > 1,
            "{help}"
        );
    }
    for (line, start, words) in [
        ("dis", 0, &["disable", "disassemble"][..]),
        ("b 1+PAU", 4, &["pause"]),
        ("break a.a", 6, &["a.asm:"]),
        ("watch po", 6, &["port"]),
        ("> pau", 2, &[]),
    ] {
        let (from, found) = console::complete(&debugger, line);
        assert!(from == start && found == words, "{line}: {from} {found:?}");
    }
}

#[test]
fn a_breakpoint_follows_its_line_into_a_new_build_or_says_that_it_could_not() {
    let mut debugger = Debugger::new(session(PROGRAM));
    run(
        &mut debugger,
        "break a.asm:21\nbreak a.asm:6\nbreak a.asm:3\nbreak a.asm:18 if b = 1\ndisable 3",
    );
    let edited = format!("; two more\n; lines\n{PROGRAM}")
        .replace("ld b,3", "ld b,2")
        .replace("        ld hl,&8000\n", "");
    let lost = console::start_over(&mut debugger, session(&edited));
    let lost = Vec::from_iter(lost.iter().map(|it| it.message.english()));
    assert_eq!(
        lost,
        ["breakpoint 2, a.asm:6, is removed: its line is gone"]
    );
    says_in_order(
        &run(&mut debugger, "break\nc"),
        &[
            "1: a.asm:22\n",
            "3: a.asm:5 (disabled)\n",
            "4: a.asm:19 if b = 1\n",
            "pause+1 at a.asm:22",
        ],
    );

    // A comment changes no byte, so the history stays.
    let commented = session(&format!("; a third\n{edited}"));
    assert!(debugger.follow_source(commented.software()).is_empty());
    says_in_order(
        &run(&mut debugger, "back\nc"),
        &["pause at a.asm:22", "Breakpoint 1, a.asm:23"],
    );
}
