//! Carrying a game into a script that has a world, be it an edit or a whole rewriting.

use super::edited;
use dedale::internals::files::MemoryFiles;
use dedale::internals::game::interpreter::Interpreter;
use dedale::internals::game::{Command, Direction, Game, Random, State, Status, Verb, VerbPhrase};
use dedale::internals::script;
use dedale::internals::session::{Carrier, StateNames};

/// The key is two objects, as older scripts had to write it: one that is stuck, and one that is free.
const NUMBERED: &str = "#NOM_JEU Essai
#LIBELLE CLE,CLÉ
#OBJET 1,F,CLE
#OBJET 2,F,CLE
#LIBELLE PORTE,PORTE
#OBJET 3,F,PORTE
#LIBELLE COUR,Une cour pavée.
#VUE 1,1,COUR
#LIBELLE CAVE,Une cave.
#VUE 2,1,CAVE
#SALLE 7
#CHGT_VUE 1
#OBJET_FIXE 1
#OBJET_FIXE 3,OBJ_FERME
#SUD 9
#COMMANDE CMD_SOULEVER,1,0,RES_CMD_OBJ_DISPARAIT,1,RES_CMD_OBJ_APPARAIT,2
#COMMANDE CMD_OUVRIR,3,2,RES_CMD_OBJ_OUVRE,3
#SALLE 9
#CHGT_VUE 2
#NORD 7
";

const NAMED: &str = r#"#NOM_JEU Essai
#DEPART cour
#SALLE cave,"Cave"
    #DESCRIPTION "Une cave, décrite en d'autres mots."
    #NORD cour,porte
    #OBJET sac,"un sac"
        #NATURE CONTENANT
        #APRES PRENDRE
            #POINTS 5
    #OBJET gant,"un gant"
        #NATURE VETEMENT
#SALLE cour,"Cour"
    #DESCRIPTION "Une cour pavée."
    #SUD cave,porte
    #OBJET cle,"une clé"
    #OBJET porte,"une porte"
        #CLE cle
"#;

fn game(text: &str) -> Game {
    let files = MemoryFiles::default().with("game.avg", text);
    let (game, faults) = script::load("game.avg".as_ref(), &files, false);
    game.unwrap_or_else(|| panic!("{faults}"))
}

fn order(game: &Game, verb: Verb, objects: &[&str]) -> Command {
    let mut objects = objects.iter().map(|it| game.object_named(it).unwrap());
    let (first, second) = (objects.next(), objects.next());
    Command::Do(VerbPhrase {
        verb,
        first,
        second,
    })
}

/// Plays some commands, then returns the state in the new game, and what was lost on the way.
fn carried(old: &Game, commands: &[Command], new: &Game) -> (State, Vec<String>) {
    let mut play = Interpreter::start(old, Random(1));
    commands.iter().for_each(|&it| _ = play.turn(it));
    let stored = serde_json::to_string(&StateNames::of_game(old)).unwrap();
    let carried = Carrier::new(&serde_json::from_str(&stored).unwrap(), new).carry(&play.state);
    (carried.state, carried.lost)
}

fn place(game: &Game, state: &State, object: &str) -> String {
    let thing = game.thing_of(game.object_named(object).unwrap()).unwrap();
    game.place_name(state.things[thing].place)
}

/// Unlocks the door, goes through it, puts the key in the bag and the glove on.
fn in_the_cellar(game: &Game) -> [Command; 7] {
    [
        order(game, Verb::Take, &["cle"]),
        order(game, Verb::Open, &["porte"]),
        Command::Go(Direction::South),
        order(game, Verb::Take, &["sac"]),
        order(game, Verb::PutIn, &["cle", "sac"]),
        order(game, Verb::Take, &["gant"]),
        order(game, Verb::Wear, &["gant"]),
    ]
}

#[test]
fn a_game_of_a_numbered_script_goes_on_in_its_rewriting() {
    let (old, new) = (game(NUMBERED), game(NAMED));
    let commands = [
        order(&old, Verb::Lift, &["1"]),
        order(&old, Verb::Take, &["2"]),
        order(&old, Verb::Open, &["3", "2"]),
        Command::Go(Direction::South),
    ];
    let (state, lost) = carried(&old, &commands, &new);
    assert_eq!(lost, [""; 0]);
    assert_eq!(new.room_name(state.room), "cave");
    assert_eq!(place(&new, &state, "cle"), "PLAYER");
    let door = new.thing_of(new.object_named("porte").unwrap()).unwrap();
    assert_eq!(
        Vec::from_iter(state.things[door].statuses.iter()),
        [Status::Open]
    );
}

#[test]
fn places_and_points_outlast_an_edit_that_renumbers_everything() {
    let more = "#DEPART cour\n#SALLE toit,\"Toit\"\n#NORD_EST cour\n#OBJET coffre,\"un coffre\"\n\
        #NATURE CONTENANT\n#APRES PRENDRE\n#POINTS 1";
    let new = game(&edited(
        NAMED,
        &[("#DEPART cour", more), ("un sac", "une besace")],
    ));
    let old = game(NAMED);
    let (state, lost) = carried(&old, &in_the_cellar(&old), &new);
    assert_eq!(lost, [""; 0]);
    assert_eq!(
        ["cle", "sac", "gant"].map(|it| place(&new, &state, it)),
        ["sac", "PLAYER", "WORN"]
    );
    let mut play = Interpreter::resume(&new, state);
    for verb in [Verb::Drop, Verb::Take] {
        play.turn(order(&new, verb, &["sac"]));
    }
    assert_eq!(play.state.variable(new.variable_named("score").unwrap()), 5);
}

#[test]
fn a_variable_keeps_its_room_or_its_object_when_they_are_renumbered() {
    let text = format!(
        "{NAMED}#VARIABLE repaire\n#VARIABLE dernier\n#VARIABLE compte\n#PARTOUT\n#APRES PRENDRE
        #FAIRE repaire = ICI\n#FAIRE dernier = OBJET1\n#FAIRE compte = 1"
    );
    let more = "#DEPART cour\n#SALLE toit,\"Toit\"\n#BAS cour\n#OBJET nid,\"un nid\"";
    let (old, new) = (game(&text), game(&edited(&text, &[("#DEPART cour", more)])));
    let (state, lost) = carried(&old, &[order(&old, Verb::Take, &["cle"])], &new);
    assert_eq!(lost, [""; 0]);
    let key = new.object_named("cle").unwrap();
    assert_ne!(key, old.object_named("cle").unwrap());
    assert_eq!(
        ["repaire", "dernier", "compte"].map(|it| state.variable(new.variable_named(it).unwrap())),
        [state.room.0, key.0, 1].map(i16::from)
    );
}

#[test]
fn what_was_in_a_thing_that_no_longer_holds_any_is_left_where_that_was() {
    let (old, new) = (
        game(NAMED),
        game(&edited(NAMED, &[("#NATURE CONTENANT", "")])),
    );
    let (state, lost) = carried(&old, &in_the_cellar(&old), &new);
    assert_eq!(lost, ["what had become of clé"]);
    assert_eq!(place(&new, &state, "cle"), "PLAYER");
}

#[test]
fn an_edit_never_leaves_two_things_inside_each_other() {
    let text = edited(NAMED, &[("\"une clé\"", "\"une clé\"\n#NATURE CONTENANT")]);
    let (old, new) = (
        game(&text),
        game(&edited(&text, &[("\"un sac\"", "\"un sac\"\n#LIEU cle")])),
    );
    let mut commands = in_the_cellar(&old).to_vec();
    commands.remove(3);
    let (state, _) = carried(&old, &commands, &new);
    assert!(state.is_at_hand(&new, new.object_named("cle").unwrap()));
}
