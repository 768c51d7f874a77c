//! A room is shown as its automatic rules leave it, ahead of what they print.

use crate::support::{Folder, play, red_square, replay, replay_with};
use dedale::internals::files::MemoryFiles;

/// North of the start is a cave, with these rules.
fn cave(rules: &str) -> String {
    format!(
        "#LANGUE EN
        #VARIABLE n
        #LIBELLE HALL,A hall.
        #LIBELLE DARK,It is dark.
        #LIBELLE LIT,It is lit.
        #LIBELLE PIT,A pit.
        #LIBELLE KEY,KEY
        #LIBELLE GEM,GEM
        #LIBELLE COUNT,Count {{n}}.
        #LIBELLE BANG,Bang!
        #OBJET 1,M,KEY
        #OBJET 2,M,GEM
        #VUE 1,1,HALL
        #VUE 2,1,DARK
        #VUE 3,2,LIT
        #VUE 4,1,PIT
        #SALLE 1
        #CHGT_VUE 1
        #NORD 2
        #SALLE 3
        #CHGT_VUE 4
        #ENTREE
        #RESULTAT RES_CMD_AFFLIBELLE,COUNT
        #SALLE 2
        #CHGT_VUE 2
        #SUD 1
        #OBJET_VISIBLE 1
        {rules}"
    )
}

fn on_entering(rules: &str) -> String {
    play(&cave(rules)).command("n").unwrap()
}

#[test]
fn the_things_and_exits_are_those_that_are_left() {
    let rules = "#ENTREE
        #RESULTAT RES_CMD_AFFLIBELLE,BANG
        #RESULTAT RES_CMD_SUD_NOK,0
        #RESULTAT RES_CMD_EST_OK,1
        #RESULTAT RES_CMD_OBJ_DISPARAIT,1
        #RESULTAT RES_CMD_OBJ_APPARAIT,2";
    let text = "It is dark.\nYou see a GEM.\nExits: east.\nBang!\n";
    assert_eq!(on_entering(rules), text);
}

#[test]
fn only_the_last_view_is_described_whichever_rule_sets_it() {
    for rules in [
        "#ENTREE\n#RESULTAT RES_CMD_SETVUE,3",
        "#VAR_SALLE 1\n#ACTION 1,ACT_SET_NUMVUE,3",
        "#PARTOUT\n#CHAQUE_TOUR\n#SI ICI == 2\n#RESULTAT RES_CMD_SETVUE,3",
    ] {
        let text = "It is lit.\nYou see a KEY.\nExits: south.\n";
        assert_eq!(on_entering(rules), text, "{rules}");
    }
}

#[test]
fn each_text_has_the_values_of_its_own_moment() {
    let count = "#FAIRE n = n + 1\n#RESULTAT RES_CMD_AFFLIBELLE,COUNT\n".repeat(30);
    let rules = format!("#ENTREE\n{count}#PARTOUT\n#ENTREE\n#SI ICI == 2\n{count}#FAIRE n = 0");
    let counts = String::from_iter((1..=60).map(|n| format!("Count {n}.\n")));
    let text = format!("It is dark.\nYou see a KEY.\nExits: south.\n{counts}");
    assert_eq!(on_entering(&rules), text);
}

#[test]
fn a_room_that_moves_the_player_on_is_shown_first() {
    let rules = "#ENTREE
        #RESULTAT RES_CMD_DEPL,3
        #RESULTAT RES_CMD_SETVUE,3
        #RESULTAT RES_CMD_AFFLIBELLE,BANG";
    let text = on_entering(rules);
    let due = "It is lit.\nYou see a KEY.\nExits: south.\nBang!\nA pit.\nCount 0.\nYou have lost.";
    assert!(text.starts_with(due), "{text}");
}

#[test]
fn a_rule_runs_once_and_is_undone_with_the_move() {
    let rules = "#ENTREE UNIQUE
        #FAIRE n = n + HASARD(1,1000)
        #RESULTAT RES_CMD_SETVUE,3
        #RESULTAT RES_CMD_AFFLIBELLE,COUNT";
    let mut session = play(&cave(rules));
    let before = session.state();
    let text = session.command("n").unwrap();
    let drawn = session.state().variables[0];
    assert!(
        text.ends_with(&format!("south.\nCount {drawn}.\n")),
        "{text}"
    );
    session.command("undo").unwrap();
    assert!(session.state() == before);
    assert_eq!(session.command("n").unwrap(), text);
    session.command("s").unwrap();
    assert!(!session.command("n").unwrap().contains("Count"));
}

#[test]
fn the_start_is_shown_likewise() {
    let script = cave("#DEPART_MIN 2\n#ENTREE\n#RESULTAT RES_CMD_SETVUE,3");
    let lines = "expect text \"It is lit\"\nexpect not text \"dark\"\n";
    replay(&script, &format!("{lines}> s\n> restart\n{lines}"));
}

#[test]
fn a_picture_that_is_not_shown_is_not_read() {
    // The room's rules are on sides 2 and 3, but its first picture is on side 2 alone.
    let rules = "#IMAGE 2,1,red.png
        #IMAGE 3,2,red.png
        #VUE 5,2,HALL
        #IMAGE 5,2,red.png
        #DEPART_MIN 4
        #ENTREE
        #RESULTAT RES_CMD_SETVUE,3
        #SALLE 4
        #CHGT_VUE 5
        #NORD 2";
    replay_with(
        MemoryFiles::default().with("red.png", red_square()),
        &cave(rules),
        r#"model 464
        type "n\n"
        wait text "It is lit" within 5 s
        expect not text "Insert""#,
    );
}

#[test]
fn coverage_counts_a_text_that_waited() {
    let script = cave("#ENTREE\n#RESULTAT RES_CMD_AFFLIBELLE,BANG");
    let line = script.lines().position(|it| it.contains("BANG,")).unwrap() + 1;
    let folder = Folder::new()
        .with("g.avg", script)
        .with("g.replay", "game g.avg\n> n\n");
    folder.run("test g.replay --lcov g.info");
    let report = String::from_utf8(folder.read("g.info")).unwrap();
    assert!(report.contains(&format!("DA:{line},1\n")), "{report}");
}
