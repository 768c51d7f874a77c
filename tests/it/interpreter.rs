//! The reference interpreter does what docs/language.md says.

use dedale::internals::game::Direction::{Down, East, Up, West};
use dedale::internals::game::Place::{Carried, Nowhere, Room};
use dedale::internals::game::Verb::{Drop, Examine, Give, Open, Read, Take};
use dedale::internals::game::interpreter::{Interpreter, Reply};
use dedale::internals::game::{
    Command, Game, ObjectId, Outcome, Place, Random, RoomId, Status, Statuses, Verb, VerbPhrase,
};

/// `first` goes in room 1, and `second` in room 2, to its east.
fn game(first: &str, second: &str) -> Game {
    let objects: String = (1..=4).map(|n| format!("#OBJET {n},M,A\n")).collect();
    let script = format!(
        "#LIBELLE A,A\n{objects}#VARIABLE x\n#SALLE 1\n#EST 2\n{first}\n#SALLE 2\n#OUEST 1\n{second}"
    );
    crate::script::game(&script)
}

fn start(game: &Game) -> Interpreter<'_> {
    Interpreter::start(game, Random::from_seed(1))
}

fn order(verb: Verb, first: u8, second: u8) -> Command {
    let [first, second] = [first, second].map(|object| (object != 0).then_some(ObjectId(object)));
    Command::Do(VerbPhrase {
        verb,
        first,
        second,
    })
}

fn after<'a>(game: &'a Game, commands: &[Command]) -> Interpreter<'a> {
    let mut play = start(game);
    for &command in commands {
        play.turn(command);
    }
    play
}

fn places(play: &Interpreter) -> Vec<Place> {
    play.state.things.iter().map(|thing| thing.place).collect()
}

/// Lines that append a digit to `x`, which then spells the order in which rules fired.
fn note(head: &str, digit: u8) -> String {
    format!("{head}\n#FAIRE x = x * 10 + {digit}\n")
}

#[test]
fn expressions_follow_their_precedence_and_wrap() {
    for (expression, value) in [
        ("2 + 3 * 4 - 1", 13),
        ("10 - 3 - 2", 5),
        ("-(2 + 3) * 2", -10),
        ("3 -1", 2),
        ("-7 / 2", -3),
        ("-7 MOD 2", -1),
        ("7 mod -2", 1),
        ("7 / 0 + 7 MOD 0", 0),
        ("32767 + 1", -32768),
        ("-32768 / -1", -32768),
        ("300 * 300", 24464),
        ("&FFFF < %1", 1),
        ("(1 <= 1) + (1 >= 2) + (2 > 1) + (1 != 1)", 2),
        ("NON 1 == 2", 1),
        ("NON 0 ET 0", 0),
        ("1 OU 0 ET 0", 1),
        ("2 ET 4", 1),
        ("ICI + SALLE", 201),
        ("PRESENT(1) * 100 + POSSEDE(1) * 10 + ETAT(1,OBJ_VIDE)", 101),
        ("PRESENT(2) + ETAT(2,OBJ_VIDE)", 0),
        ("HASARD(-5,-5)", -5),
    ] {
        let room =
            format!("#VAR_SALLE 200\n#OBJET_FIXE 1,OBJ_VIDE\n#ENTREE\n#FAIRE x = {expression}");
        let game = game(&room, "#OBJET_FIXE 2,OBJ_VIDE");
        assert_eq!(start(&game).state.variables, [value], "{expression}");
    }
}

#[test]
fn draws_cover_their_range_and_restarts_vary() {
    let game = game(
        "",
        "#DEPART_MAX 2\n#PARTOUT\n#ENTREE\n#FAIRE x = HASARD(1,-1)",
    );
    let (mut play, mut seen) = (start(&game), std::collections::BTreeSet::new());
    for _ in 0..100 {
        play.restart();
        seen.insert((play.state.room.0, play.state.variables[0]));
    }
    assert_eq!(
        seen,
        [(1, -1), (1, 0), (1, 1), (2, -1), (2, 0), (2, 1)].into()
    );
}

#[test]
fn bytes_are_masked_counted_and_wrapped() {
    let game = game(
        "#COMMANDE CMD_LIRE,0,0,RES_CMD_DECVARSALLE,0,RES_CMD_INCVARSALLE,5\n\
         #RESULTAT RES_CMD_SETBITVARGLOB,7\n#RESULTAT RES_CMD_RESETBITVARGLOB,254\n\
         #ACTION %100,ACT_INC_VARSALLE,4\n#ACTION %1000,ACT_INC_VARSALLE,0\n#ACTION 1,ACT_SET_VARSALLE,0,VAR_GLOBALE",
        "",
    );
    let state = after(&game, &[order(Read, 0, 0)]).state;
    assert_eq!((state.rooms[&RoomId(1)].variable, state.global), (9, 6));
}

#[test]
fn the_first_command_that_can_fire_does() {
    let rules = [
        note("#COMMANDE CMD_LIRE,1,UNIQUE\n#SI x > 0", 1),
        note("#COMMANDE CMD_LIRE,1,UNIQUE\n#OU CMD_OUVRIR,1", 2),
        note("#PARTOUT\n#COMMANDE CMD_LIRE,1", 3),
    ];
    let game = game(&format!("#OBJET_FIXE 1\n{}", rules.concat()), "");
    let read = order(Read, 1, 0);
    let play = after(
        &game,
        &[read, order(Open, 1, 0), read, read, Command::Go(East), read],
    );
    assert_eq!(play.state.variables, [213]);
}

#[test]
fn taking_dropping_and_giving_need_their_object_in_its_place() {
    let rules = [("PRENDRE", 1), ("POSER", 2), ("DONNER", 3)];
    let rules = rules.map(|(verb, digit)| note(&format!("#COMMANDE CMD_{verb},1"), digit));
    let game = game(&format!("#OBJET_VISIBLE 1\n{}", rules.concat()), "");
    let play = after(
        &game,
        &[Drop, Give, Take, Take, Give, Drop, Drop].map(|verb| order(verb, 1, 0)),
    );
    assert_eq!(
        (play.state.variables[0], places(&play)),
        (132, vec![Room(RoomId(1))])
    );
}

#[test]
fn a_result_acts_on_the_thing_that_was_typed() {
    let game = game(
        "#OBJET_FIXE 1\n#COMMANDE CMD_PRENDRE,1,0,RES_CMD_OBJ_OUVRE,1,0,0\n\
         #COMMANDE CMD_POSER,1,0,RES_CMD_OBJ_ALLUME,1,0,0\n#COMMANDE CMD_LIRE,1,0,RES_CMD_OBJ_VIDE,0,0,0",
        "#OBJET_VISIBLE 1",
    );
    let (take, read) = (order(Take, 1, 0), order(Read, 1, 0));
    let play = after(
        &game,
        &[
            Command::Go(East),
            take,
            Command::Go(West),
            order(Drop, 1, 0),
            read,
            take,
        ],
    );
    let statuses: Vec<_> = play
        .state
        .things
        .iter()
        .map(|thing| thing.statuses)
        .collect();
    let none = Statuses::default();
    assert_eq!(
        statuses,
        [
            none.with(Status::Empty),
            none.with(Status::Lit).with(Status::Open)
        ]
    );
    assert_eq!(places(&play), [Room(RoomId(1)), Carried]);
}

#[test]
fn things_appear_as_they_first_were_and_only_from_nowhere() {
    let game = game(
        "#OBJET_VISIBLE 1,OBJ_FERME\n#COMMANDE CMD_LIRE,1,0,RES_CMD_OBJ_REMPLACE,1,0,2\n\
         #COMMANDE CMD_LIRE,2,0,RES_CMD_OBJ_DISPARAIT,2,0,0\n#COMMANDE CMD_LIRE,0,0,RES_CMD_OBJ_APPARAIT,1,0,0",
        "",
    );
    let mut play = after(
        &game,
        &[order(Take, 1, 0), order(Read, 1, 0), order(Read, 0, 0)],
    );
    let thing = play.state.things[0];
    assert_eq!(
        (thing.object, thing.place, thing.statuses),
        (ObjectId(2), Carried, Statuses(0))
    );
    play.turn(order(Read, 2, 0));
    assert_eq!(places(&play), [Nowhere]);
    play.turn(order(Read, 0, 0));
    assert_eq!(play.state, start(&game).state);
}

#[test]
fn a_question_is_not_a_turn_but_a_refusal_is() {
    let game = game(
        "#OBJET_FIXE 1\n#COMMANDE CMD_OUVRIR,1\n#SI HASARD(0,0)\n#COMMANDE CMD_OUVRIR,1,2\n\
         #COMMANDE CMD_EXAMINER,1,2\n#CHAQUE_TOUR\n#FAIRE x = x + 1",
        "",
    );
    let mut play = start(&game);
    assert_eq!(play.turn(order(Open, 1, 0)), Reply::WithWhat);
    assert_eq!(play.state, start(&game).state);
    assert_eq!(play.turn(order(Examine, 1, 0)), Reply::Done);
    for refused in [
        order(Open, 1, 2),
        order(Take, 1, 0),
        order(Open, 0, 0),
        Command::Go(Down),
    ] {
        assert_eq!(play.turn(refused), Reply::Refused);
    }
    assert_eq!(play.state.variables, [6]);
}

#[test]
fn up_is_a_command_before_it_is_an_exit() {
    let game = game("#HAUT 2\n#COMMANDE CMD_MONTER,UNIQUE", "");
    assert_eq!(after(&game, &[Command::Go(Up)]).state.room, RoomId(1));
    assert_eq!(
        after(&game, &[Command::Go(Up), order(Verb::Climb, 0, 0)])
            .state
            .room,
        RoomId(2)
    );
}

#[test]
fn a_move_waits_for_the_other_results_and_ends_take_all() {
    let game = game(
        "#OBJET_VISIBLE 1\n#OBJET_FIXE 2\n#OBJET_VISIBLE 3\n#OBJET_VISIBLE 4\n\
         #COMMANDE CMD_PRENDRE,3,0,RES_CMD_DEPL,2,RES_CMD_EST_NOK,0",
        "",
    );
    let play = after(&game, &[Command::TakeAll]);
    assert_eq!(
        places(&play),
        [Carried, Room(RoomId(1)), Carried, Room(RoomId(1))]
    );
    assert_eq!(
        (play.state.room, play.state.rooms[&RoomId(1)].exits),
        (RoomId(2), Default::default())
    );
}

#[test]
fn automatic_rules_run_in_their_order() {
    let own = [note("#CHAQUE_TOUR", 3), note("#ENTREE", 1)].concat();
    let everywhere = [
        note("#CHAQUE_TOUR\n#SI GLOBALE == 0", 4),
        note("#ENTREE", 2),
    ]
    .concat();
    let game = game(&format!("{own}#PARTOUT\n{everywhere}"), "");
    assert_eq!(start(&game).state.variables, [1234]);
}

#[test]
fn endless_moves_are_cut_short() {
    let bounce = |to| format!("#ENTREE\n#FAIRE x = x + 1\n#RESULTAT RES_CMD_DEPL,{to}");
    let game = game(&bounce(2), &bounce(1));
    let state = start(&game).state;
    assert_eq!((state.room, state.variables[0]), (RoomId(1), 33));
}

#[test]
fn a_last_room_runs_its_actions_once_and_keeps_the_player() {
    let last = "#ARRIVEE 2\n#VAR_SALLE 1\n#ACTION 255,ACT_INC_VARSALLE,1\n\
                #ENTREE\n#RESULTAT RES_CMD_DEPL,1\n#CHAQUE_TOUR\n#FAIRE x = 1";
    let game = game("", last);
    let state = after(
        &game,
        &[Command::Go(East), Command::Wait, Command::Go(West)],
    )
    .state;
    assert_eq!((state.room, state.outcome), (RoomId(2), Some(Outcome::Won)));
    assert_eq!(
        (state.rooms[&RoomId(2)].variable, state.variables[0]),
        (2, 0)
    );
}
