//! The optional features work in a game from an `.avg` script too, and each is linked on its own.

use super::author;
use dedale::internals::compile::{self, Options};
use dedale::internals::files::MemoryFiles;
use dedale::internals::game::interpreter::Interpreter;
use dedale::internals::game::*;
use dedale::internals::replay::explore::{Explorer, Intent, Outing};
use dedale::internals::script;
use dedale::internals::session::{Compiled, SECOND, Session, Setup};
use std::sync::Arc;

/// Adds a feature to a game. Its rules print or change the variable that it is given.
type Feature = fn(&mut Game, VariableId);

/// Each feature, with a label that only its own Z80 code defines.
const FEATURES: [(Feature, &str); 5] = [
    (timer, "clock_tick"),
    (button, "panel_draw"),
    (sentence, "sentence_run"),
    (status_line, "status_show"),
    (routine, "op_call"),
];

fn timer(game: &mut Game, count: VariableId) {
    let seconds = game.add_variable(Name::new("seconds", Origin::Compiler), 900);
    game.timers.push(seconds);
    let is_due = Expr::binary(Operator::Remainder, value(seconds), Expr::Number(4));
    let report = Effect::Print(text(game, "Tick ", count));
    let effects = vec![
        increase(count),
        Effect::If(is_due, Vec::new(), vec![report]),
    ];
    add_rule(game, Trigger::Signal(Signal::Tick(TimerId(0))), effects);
}

fn button(game: &mut Game, count: VariableId) {
    let label = text(game, "Ring ", count);
    let (visible, greyed) = (None, None);
    game.buttons.push(Button {
        label,
        visible,
        greyed,
    });
    let effects = vec![increase(count), Effect::move_to(game.starts[0])];
    add_rule(game, Trigger::Button(ButtonId(0)), effects);
}

fn sentence(game: &mut Game, count: VariableId) {
    let spellings = vec!["xyzzy".into()];
    game.sentences.push(Sentence {
        verb: None,
        spellings,
        takes_any: false,
    });
    let effects = vec![increase(count), Effect::Print(text(game, "Hollow ", count))];
    add_rule(game, Trigger::Sentence(SentenceId(0)), effects);
}

fn status_line(game: &mut Game, count: VariableId) {
    let effects = vec![Effect::Print(text(game, "Count ", count))];
    add_rule(game, Trigger::Signal(Signal::Status), effects);
}

/// A routine that fills a text variable, and a verb with no object that calls it.
fn routine(game: &mut Game, count: VariableId) {
    let note = game.add_text_variable(Name::new("note", Origin::Compiler));
    game.routines.push("note".into());
    let effects = vec![
        increase(count),
        Effect::SetText(note, text(game, "Note ", count)),
    ];
    add_rule(
        game,
        Trigger::Signal(Signal::Routine(RoutineId(0))),
        effects,
    );
    let climb = Trigger::Command(VerbPhrase::alone(Verb::Climb));
    add_rule(game, climb, vec![Effect::Call(RoutineId(0))]);
}

fn value(variable: VariableId) -> Expr {
    Expr::Variable(Variable::Named(variable))
}

fn increase(variable: VariableId) -> Effect {
    let sum = Expr::binary(Operator::Add, value(variable), Expr::Number(1));
    Effect::Assign(Variable::Named(variable), sum)
}

fn text(game: &mut Game, words: &str, variable: VariableId) -> TextId {
    game.texts.push(Text {
        pieces: vec![
            Piece::Literal(words.into()),
            Piece::Value(Variable::Named(variable)),
        ],
        origin: Origin::Compiler,
        span: game.rooms[&game.starts[0]].span.clone(),
    });
    TextId(game.texts.len() - 1)
}

fn add_rule(game: &mut Game, trigger: Trigger, effects: Vec<Effect>) {
    let rule = Rule::new(trigger, None, effects, &game.rooms[&game.starts[0]].span);
    game.everywhere.push(Rule {
        origin: Origin::Compiler,
        ..rule
    });
}

fn game_with((text, files): (String, MemoryFiles), features: &[Feature]) -> Game {
    let (game, faults) = script::load("game.avg".as_ref(), &files.with("game.avg", text), false);
    let mut game = game.unwrap_or_else(|| panic!("{faults:?}"));
    let count = game.add_variable(Name::new("count", Origin::BuiltIn), 0);
    features.iter().for_each(|add| add(&mut game, count));
    game.finish();
    game
}

fn compiled(game: Game) -> Arc<Compiled> {
    let build = compile::build(&game, &Options::default()).unwrap();
    Arc::new(Compiled { game, build })
}

/// Plays at random on the engine and in the interpreter, which must agree after every command.
/// Returns how many times the added rules fired.
fn explore(compiled: &Arc<Compiled>, seed: u64) -> usize {
    let mut fired = 0;
    let watcher = &mut |_: &Intent, _, interpreter: &Interpreter| {
        fired += interpreter
            .fired
            .iter()
            .filter(|it| it.written().is_none())
            .count();
    };
    let outing = Outing {
        seed,
        commands: 100,
    };
    let found = Explorer::new(compiled, Vec::new()).go_on(outing, &Setup::default(), watcher);
    if let Some(discovery) = found.unwrap() {
        let replay = discovery.replay("game.avg".as_ref(), "".as_ref(), &MemoryFiles::default());
        panic!("{replay}\nseed {seed}: {}", discovery.account());
    }
    fired
}

#[test]
fn each_feature_is_linked_alone_and_plays_as_in_the_interpreter() {
    for (feature, label) in FEATURES {
        let mut fired = 0;
        for seed in 0..3 {
            let compiled = compiled(game_with(author::script(seed), &[feature]));
            for (_, other) in FEATURES {
                let is_linked = compiled.build.engine.symbol(other).is_some();
                assert_eq!(is_linked, other == label, "{other}, with {label}");
            }
            fired += explore(&compiled, seed);
        }
        assert!(fired >= 3, "{label} fired {fired} times");
    }
}

#[test]
fn all_features_together_play_as_in_the_interpreter() {
    for seed in 3..7 {
        let game = game_with(author::script(seed), &FEATURES.map(|(feature, _)| feature));
        assert!(explore(&compiled(game), seed) > 0);
    }
}

fn two_rooms() -> (String, MemoryFiles) {
    let script = "#LIBELLE A,Une cour.\n#LIBELLE B,Un puits.\n#LIBELLE C,Plouf.\n#VUE 1,1,A\n#VUE 2,1,B\n\
        #SALLE 1\n#CHGT_VUE 1\n#NORD 2\n\
        #SALLE 2\n#CHGT_VUE 2\n#SUD 1\n#ENTREE\n#RESULTAT RES_CMD_AFFLIBELLE,C";
    (script.into(), MemoryFiles::default())
}

#[test]
fn the_status_line_follows_a_timer_that_moves_the_player_in_the_middle_of_a_line() {
    let mut game = game_with(two_rooms(), &[timer, status_line]);
    let count = Expr::Variable(game.variable_named("count").unwrap());
    let is_due = Expr::binary(Operator::Equal, count, Expr::Number(2));
    let fall = Effect::If(is_due, vec![Effect::move_to(RoomId(2))], Vec::new());
    add_rule(
        &mut game,
        Trigger::Signal(Signal::Tick(TimerId(0))),
        vec![fall],
    );
    game.finish();

    let mut session = Session::at_first_prompt(&compiled(game), &Setup::default()).unwrap();
    assert_eq!(session.status_line().unwrap(), "Count 0");
    session.type_text("su");
    session.idle(5 * SECOND / 2).unwrap();
    assert_eq!(session.status_line().unwrap(), "Count 2");
    assert_eq!(session.state().room, RoomId(2));
    session.command("d").unwrap();
    assert_eq!(session.state().room, RoomId(1));
}

#[test]
fn a_call_on_arrival_is_refused_where_output_waits_for_the_description() {
    let mut game = game_with(two_rooms(), &[routine]);
    add_rule(&mut game, Trigger::Entry, vec![Effect::Call(RoutineId(0))]);
    let faults = compile::build(&game, &Options::default()).err().unwrap();
    assert!(
        faults.to_string().contains("cannot run this rule"),
        "{faults}"
    );
}
