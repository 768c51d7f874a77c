//! Objects that no typed words can tell apart.

use crate::support::{Folder, replay, stderr};

fn kitchen([first, second]: [&str; 2], rules: &str) -> String {
    format!(
        "#LIBELLE A,{first}
        #LIBELLE B,{second}
        #LIBELLE C,pot
        #OBJET 1,F,A
        #OBJET 2,M,B
        #OBJET 3,M,C
        #SALLE 1
        #SUD 1
        #OBJET_VISIBLE 1
        #OBJET_VISIBLE 2
        #OBJET_FIXE 3
        {rules}
        #SALLE 2
        #ARRIVEE 2"
    )
}

const ACCENTS: [&str; 2] = ["pâte", "pâté"];

#[test]
fn the_question_numbers_them() {
    replay(
        &kitchen(ACCENTS, "#COMMANDE CMD_LIRE,2,0,RES_CMD_NORD_OK,2"),
        r#"> prendre pâte
        expect text "Voulez-vous dire la pâte (1) ou le pâté (2) ?"
        > pâte
        expect text "(1)"
        > 3
        expect text "(1)"
        > la 1
        expect has 1
        expect not has 2
        # Neither a rule nor being carried says which the player has in mind.
        > lire pâte
        expect text "(1)"
        > 2
        expect exit NORD 2
        > prendre pate 2
        expect has 2"#,
    );
}

#[test]
fn each_of_two_objects_is_asked_about() {
    replay(
        &kitchen(ACCENTS, "#COMMANDE CMD_REMPLIR,2,1,RES_CMD_NORD_OK,2"),
        "> remplir pate avec pate\n> 2\n> 1\nexpect exit NORD 2",
    );
}

#[test]
fn objects_of_the_very_same_name_are_numbered_too() {
    replay(
        &kitchen(["sou percé"; 2], ""),
        r#"> prendre sou
        expect text "(1) ou le sou percé (2)"
        > 2
        expect has 2
        > prendre sou percé
        expect has 1"#,
    );
}

#[test]
fn check_warns_of_names_that_differ_only_to_the_eye() {
    let warnings = |names| {
        let script = kitchen(names, "#NORD 2");
        let folder = Folder::new().with("g.avg", script);
        stderr(folder.dedale(&["check", "g.avg"]).success())
    };
    assert!(warnings(ACCENTS).contains("`pâte` and `pâté` are typed the same"));
    assert!(warnings(["clé d'or", "clé en or"]).contains("typed the same"));
    assert!(!warnings(["porte", "PORTE"]).contains("typed the same"));
}

#[test]
fn the_solver_types_the_number() {
    let script = kitchen(ACCENTS, "#COMMANDE CMD_LIRE,2,0,RES_CMD_DEPL,2");
    let folder = Folder::new().with("g.avg", script);
    folder.run("solve g.avg -o g.replay");
    folder.run("test g.replay");
}
