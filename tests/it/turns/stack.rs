//! The engine's stack has room to spare in its deepest turns.

use crate::support::{compiled, compiled_as, repository};
use dedale::internals::cpc::Key;
use dedale::internals::files::{HostFiles, MemoryFiles};
use dedale::internals::session::{Compiled, SECOND, Session, Setup};
use std::sync::Arc;

const UNTOUCHED: u8 = 0xA5;
/// More than the engine has on its stack at the prompt, in an interrupt.
const IN_USE: usize = 64;
/// An interrupt that plays the music may yet fall at a deeper moment than it did here.
const MARGIN: usize = 64;
const DEEPEST_EXPRESSION: usize = 96;

/// How many bytes at the bottom of the stack these commands leave untouched.
fn spare_bytes<'a>(game: &Arc<Compiled>, commands: impl Iterator<Item = &'a str>) -> usize {
    let address = |name| game.build.engine.symbol(name).unwrap() as usize;
    let area = address("stack_bottom")..address("stack_top") - IN_USE;
    let mut session = Session::at_first_prompt(game, &Setup::default()).unwrap();
    for at in area.clone() {
        session.machine_mut().poke(at as u16, UNTOUCHED);
    }
    session.tap(&[Key::TAB]);
    session.run_for(SECOND);
    for command in commands {
        session.command(command).unwrap();
    }
    let bytes = session.machine().ram()[area].iter();
    let spare = bytes.take_while(|&&it| it == UNTOUCHED).count();
    println!("{spare} bytes are spare");
    spare
}

#[test]
fn the_flagship_leaves_a_margin() {
    let game = Compiled::load(&repository("examples/ys/ys.avg"), &HostFiles).unwrap();
    let replay = std::fs::read_to_string(repository("examples/ys/replays/victoire.replay"));
    let replay = replay.unwrap();
    let walk = replay.lines().filter_map(|line| line.strip_prefix("> "));
    let commands = walk.take(60).chain(["sauver", "charger", "recommencer"]);
    assert!(spare_bytes(&game, commands) >= MARGIN);
}

#[test]
fn the_deepest_expression_leaves_a_margin() {
    let sum = format!("{}HASARD(1,9){}", "1+(".repeat(46), ")".repeat(46));
    let script = format!("#VARIABLE n\n#SALLE 1\n#NORD 1\n#ENTREE\n#FAIRE n = {sum}");
    let game = compiled(MemoryFiles::default(), &script);
    assert!(spare_bytes(&game, ["n"; 20].into_iter()) >= MARGIN);
}

#[test]
fn a_scenarios_endless_chain_leaves_a_margin() {
    let scenario = "title: T
language: en
vars: {on: 1}
global_events: [{id: loop, if: v_on_v = 1, do: 'trigger_event:loop'}]
rooms: [{id: a, text: A yard., actions: [{verb: spin, do: 'trigger_event:loop'}]}]";
    let game = compiled_as("game.yaml", MemoryFiles::default(), scenario);
    let mut session = Session::at_first_prompt(&game, &Setup::default()).unwrap();
    assert!(session.command("spin").unwrap().contains("endless chain"));
    assert!(spare_bytes(&game, ["spin"].into_iter()) >= DEEPEST_EXPRESSION + MARGIN);
}

#[test]
fn a_worlds_deepest_routines_and_text_leave_a_margin() {
    let routines = String::from_iter((1..12).map(|n| format!("#ROUTINE r{n}\n#CALL r{}\n", n + 1)));
    let sum = format!("{}n{}", "1+(".repeat(45), ")".repeat(45));
    let script = format!(
        "#LANGUAGE EN\n#VARIABLE n\n#ROOM hall,\"Hall\"\n#DARK n\n#DESCRIPTION \"{{if {sum}}}Lit.{{end}}\"
        #OBJECT hat,\"a hat\"\n#AT PLAYER\n#AFTER DROP\n#CALL r1\n#AFTER EXAMINE\n#DO n = 1
        {routines}#ROUTINE r12\n#SAY \"{{if {sum}}}Deep.{{end}}\"
        #EVERYWHERE\n#INSTEAD WAIT\n#DO n = 0"
    );
    let game = compiled(MemoryFiles::default(), &script);
    let commands = ["examine hat", "wait", "drop hat", "take all"];
    assert!(spare_bytes(&game, commands.into_iter()) >= MARGIN);
}
