//! Small games whose answers can be worked out by hand, through the command.

use crate::support::{Folder, outside, stdout};
use serde_json::{Value, json};

const HEAD: &str = "#LIBELLE CLE,CLE\n#LIBELLE PORTE,PORTE\n#LIBELLE DE,BOULE\n#VARIABLE n
#OBJET 1,F,CLE\n#OBJET 2,F,PORTE\n#OBJET 3,F,DE\n#ARRIVEE 9\n#SALLE 9\n#SALLE 8\n";

/// A key, a slide, and a door.
const SLIDE: &str = "
#SALLE 1
    #OBJET_VISIBLE 1
    #SUD 2 ; slide
    #COMMANDE CMD_VIDER,1 ; melt
        #RESULTAT RES_CMD_OBJ_DISPARAIT,1
#SALLE 2
    #OBJET_FIXE 2
    #COMMANDE CMD_OUVRIR,2,1,RES_CMD_EST_OK,9,0,0
";

pub fn folder(rooms: &str) -> Folder {
    Folder::new().with("game.avg", format!("{HEAD}{rooms}"))
}

pub fn report(folder: &Folder, arguments: &[&str]) -> Value {
    let run = folder.dedale(&[&["solve", "--json"], arguments].concat());
    serde_json::from_str(&stdout(run)).unwrap()
}

fn solved(rooms: &str) -> Value {
    report(&folder(rooms), &["game.avg", "--time", "3600"])
}

/// Of the line of the rooms that holds these words.
fn line(rooms: &str, words: &str) -> usize {
    let script = format!("{HEAD}{rooms}");
    script.lines().position(|it| it.contains(words)).unwrap() + 1
}

pub fn column(list: &Value, key: &str) -> Value {
    Value::from_iter(list.as_array().unwrap().iter().map(|it| it[key].clone()))
}

#[test]
fn dead_ends_have_a_line_and_a_way_in_and_leaving_an_object_is_set_apart() {
    let report = solved(SLIDE);
    assert_eq!(
        (&report["winnable"], &report["shortest"]),
        (&json!(true), &json!(4))
    );
    let dead_ends = &report["dead_ends"];
    assert_eq!(
        column(dead_ends, "line"),
        json!([line(SLIDE, "melt"), line(SLIDE, "slide")])
    );
    assert_eq!(column(dead_ends, "left_behind"), json!([false, true]));
    assert_eq!(column(dead_ends, "objects"), json!([[], [1]]));
    assert_eq!(
        column(&column(dead_ends, "way_in"), "moves"),
        json!([["> vider la cle"], ["> sud"]])
    );
}

#[test]
fn the_replays_that_it_writes_pass() {
    let folder = folder(SLIDE);
    let text = folder.run("solve game.avg -o win.replay --replays out/all");
    assert!(text.contains("4 moves, proved shortest"), "{text}");
    assert!(text.contains("Dead ends: 1, apart from 1"), "{text}");
    assert!(folder.run("test .").contains("4 passed, 0 failed"));
    assert!(
        String::from_utf8_lossy(&folder.read("win.replay"))
            .contains("expect won\n# `dedale solve`")
    );
    folder.dedale(&["solve", "game.avg", "--strict"]).code(1);
    folder.refuses("solve game.avg -o game.avg", 1, "overwrite");
    folder.refuses("solve game.avg --time=-1", 2, "seconds");
}

#[test]
fn the_way_in_drops_an_object_if_it_must() {
    let rooms = "#SALLE 1\n#OBJET_VISIBLE 1\n#COMMANDE CMD_PRENDRE,1,0,RES_CMD_SUD_OK,2,0,0
        #SALLE 2\n#COMMANDE CMD_LIRE,1,0,RES_CMD_DEPL,9,0,0";
    let dead_end = &solved(rooms)["dead_ends"][0];
    assert_eq!(
        dead_end["way_in"]["moves"],
        json!(["> prendre la cle", "> poser la cle", "> sud"])
    );
    assert_eq!(dead_end["shortest"], 3);
}

#[test]
fn the_blame_goes_to_the_rule_that_does_the_harm() {
    let rooms = "#SALLE 1\n#OBJET_VISIBLE 1\n#EST 2\n#COMMANDE CMD_LIRE,1\n#SI n == 0\n#RESULTAT RES_CMD_DEPL,9
        #SALLE 2\n#OUEST 1\n#ENTREE ; curse\n#FAIRE n = 1\n#ENTREE\n#RESULTAT RES_CMD_SUD_OK,1";
    assert_eq!(
        column(&solved(rooms)["dead_ends"], "line"),
        json!([line(rooms, "curse")])
    );
}

#[test]
fn luck_is_told_from_patience() {
    let throw = |unique| {
        solved(&format!(
            "#SALLE 1\n#OBJET_FIXE 3\n#COMMANDE CMD_LIRE,3{unique}\n#FAIRE n = HASARD(1,20)
            #CHAQUE_TOUR\n#SI n == 20\n#RESULTAT RES_CMD_DEPL,9"
        ))
    };
    let (patience, luck) = (throw(""), throw(",UNIQUE"));
    for report in [&patience, &luck] {
        assert_eq!(report["shortest"], 1);
        assert_eq!(report["starts"][0]["walkthrough"]["any_seed"], false);
    }
    assert_eq!(
        (&patience["needs_luck"], &patience["dead_ends"]),
        (&json!(false), &json!([]))
    );
    assert_eq!(luck["needs_luck"], true);
    assert_eq!(column(&luck["dead_ends"], "by_chance"), json!([true]));
}

#[test]
fn chance_is_judged_on_the_way_in_that_is_shown() {
    // A draw from 1 to 1 is fatal. Opening the door first changes the least that can be drawn.
    for (least, later, by_chance) in [(1, 0, false), (0, 1, true)] {
        let report = solved(&format!(
            "#VARIABLE least,{least}\n#SALLE 1\n#OBJET_FIXE 2\n#OBJET_FIXE 3
            #COMMANDE CMD_OUVRIR,2\n#FAIRE least = {later}
            #COMMANDE CMD_LIRE,3,UNIQUE\n#FAIRE n = HASARD(least,1)
            #COMMANDE CMD_LIRE,2\n#SI n == 0\n#RESULTAT RES_CMD_DEPL,9"
        ));
        assert_eq!(column(&report["dead_ends"], "shortest"), json!([1]));
        assert_eq!(
            column(&report["dead_ends"], "by_chance"),
            json!([by_chance])
        );
    }
}

#[test]
fn one_bad_start_is_enough_and_what_is_never_reached_is_listed() {
    let rooms = "#DEPART_MAX 2\n#SALLE 1\n#EST 9\n#SALLE 2\n#EST 2
        #CHAQUE_TOUR\n#FAIRE n = (n + 2) MOD 10
        #CHAQUE_TOUR ; odd\n#SI n == 7\n#RESULTAT RES_CMD_AFFLIBELLE,SEPT\n#LIBELLE SEPT,Sept.
        #SALLE 3\n#OBJET_VISIBLE 1\n#EST 9";
    let report = solved(rooms);
    assert_eq!(
        (&report["winnable"], &report["shortest"]),
        (&json!(false), &Value::Null)
    );
    assert_eq!(column(&report["starts"], "winnable"), json!([true, false]));
    let unreachable = &report["unreachable"];
    assert_eq!(column(&unreachable["rooms"], "room"), json!([3, 8]));
    assert_eq!(column(&unreachable["objects"], "object"), json!([1, 2, 3]));
    assert_eq!(
        column(&unreachable["rules"], "line"),
        json!([line(rooms, "odd")])
    );
    assert_eq!(
        column(&unreachable["labels"], "line"),
        json!([1, 2, 3, line(rooms, "Sept.")])
    );
    folder(rooms).dedale(&["solve", "game.avg"]).code(1);
}

#[test]
fn at_its_budget_it_says_unknown() {
    for (option, limit) in [("--time", "time"), ("--memory", "memory")] {
        let report = report(&folder(SLIDE), &["game.avg", option, "0"]);
        for key in ["winnable", "shortest", "needs_luck", "unreachable"] {
            assert_eq!(report[key], Value::Null, "{key}");
        }
        assert_eq!(
            (&report["dead_ends_known"], &report["limit"]),
            (&json!(false), &json!(limit))
        );
    }
}

#[test]
fn a_win_is_found_and_proved_where_the_states_are_too_many() {
    let rooms = "#VARIABLE m\n#SALLE 1\n#OBJET_FIXE 3\n#CHAQUE_TOUR\n#FAIRE n = n + 1
        #COMMANDE CMD_LIRE,3\n#FAIRE m = m * 3 + n
        #COMMANDE CMD_OUVRIR,3\n#SI m == 5\n#RESULTAT RES_CMD_DEPL,9";
    let report = report(
        &folder(rooms),
        &["game.avg", "--memory", "2", "--time", "3600"],
    );
    assert_eq!(
        (&report["winnable"], &report["shortest"]),
        (&json!(true), &json!(3))
    );
    assert_eq!(report["dead_ends_known"], false);
}

#[test]
#[ignore]
fn the_language_s_example_and_the_largest_game_needs_games() {
    let solved = |name| {
        let path = outside("DEDALE_GAMES").join(name);
        report(&Folder::new(), &[path.to_str().unwrap(), "--time", "3600"])
    };
    let continent = solved("continent.avg");
    assert_eq!(
        column(&continent["starts"], "shortest"),
        Value::from_iter(19..=26)
    );
    assert_eq!(
        (&continent["shortest"], &continent["dead_ends"]),
        (&json!(26), &json!([]))
    );
    let largest = solved("largest.avg");
    assert_eq!(
        (&largest["winnable"], &largest["complete"]),
        (&json!(true), &json!(true))
    );
    // Its own replay takes one thing at a time.
    assert!(largest["shortest"].as_u64().unwrap() <= 330);
}
