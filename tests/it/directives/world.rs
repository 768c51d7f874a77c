//! Rooms, objects and words.

use super::{DECLARATIONS, courtyard};
use crate::support::{play, replay, replay_with};
use dedale::internals::files::MemoryFiles;
use std::collections::BTreeSet;

#[test]
fn each_exit_leads_one_way() {
    replay(
        "#SALLE 0 (0,0,0)\n#NORD 1\n#SALLE 1\n#SUD 2\n#SALLE 2\n#EST 3\n#SALLE 3\n#OUEST 4
         #SALLE 4\n#HAUT 220\n#SALLE 220\n#BAS 0",
        "> n\nexpect room 1\n> n\nexpect room 1\n> s\nexpect room 2\n> e\nexpect room 3
         > o\nexpect room 4\n> h\nexpect room 220\n> b\nexpect room 0",
    );
}

#[test]
fn a_room_shows_its_label_objects_and_exits() {
    courtyard(
        "#OBJET_VISIBLE 1\n#OBJET_FIXE 3",
        r#"expect view 1
           expect text "Une cour pavée."
           expect text "une CLE et un ARBRE"
           expect text "Sorties : est"
           > prendre tout
           expect has 1
           expect here 3
           > e
           expect view 2
           expect text "Un jardin en friche."
           > poser la clé
           expect here 1"#,
    );
}

#[test]
fn things_start_in_their_states() {
    courtyard(
        "#OBJET_FIXE 2,OBJ_OUVERT,OBJ_ALLUME,OBJ_REMPLI\n#OBJET_VISIBLE 4,OBJ_FERME,OBJ_ETEIND,OBJ_VIDE",
        r#"> examiner la porte
           expect text "est ouverte"
           expect text "est allumée"
           expect text "est remplie"
           > examiner le seau
           expect text "est fermé."
           expect text "est éteint."
           expect text "est vide.""#,
    );
}

#[test]
fn a_hidden_thing_appears_fixed() {
    courtyard(
        "#OBJET_CACHE 2,OBJ_FERME\n#COMMANDE CMD_PARLER,0,0,RES_CMD_OBJ_APPARAIT,2,0,0",
        "expect not here 2\n> parler\nexpect state 2 OBJ_FERME\n> prendre porte\nexpect here 2",
    );
}

#[test]
fn the_goal_wins_and_a_dead_end_loses() {
    courtyard(
        "#NORD 3\n#BAS 4\n#SALLE 3\n#SUD 1\n#ARRIVEE 3
         #SALLE 4\n#CHGT_VUE 3\n#VAR_SALLE 1\n#ACTION 1,ACT_AFF_LIBELLE,CLOCHE",
        r#"> b
           expect lost
           expect text "La nuit est tombée. Une cloche sonne."
           > o
           expect playing
           expect room 1
           > n
           expect won"#,
    );
}

#[test]
fn the_start_is_drawn_from_the_declared_rooms_of_its_range() {
    let rooms = [0, 3, 4, 8, 9].map(|room| format!("#SALLE {room}\n#SUD 0\n"));
    let mut session = play(&(rooms.concat() + "#DEPART_MIN 3\n#DEPART_MAX 8"));
    let restart = |_| {
        session.command("recommencer").unwrap();
        session.state().room.0
    };
    assert_eq!(
        (0..20).map(restart).collect::<BTreeSet<_>>(),
        [3, 4, 8].into()
    );
}

#[test]
fn answers_agree_with_each_object() {
    courtyard(
        "#LIBELLE A,ALLUMETTES\n#LIBELLE B,ARTHUR\n#LIBELLE C,HIBOU\n#LIBELLE D,HERBE
         #OBJET 5,F,A,PLURIEL\n#OBJET 6,M,B,PROPRE\n#OBJET 7,M,C,H_ASPIRE\n#OBJET 8,F,D
         #OBJET_VISIBLE 5,OBJ_ETEINT\n#OBJET_VISIBLE 6\n#OBJET_VISIBLE 7\n#OBJET_VISIBLE 8",
        r#"> prendre tout
           expect text "prenez les ALLUMETTES"
           expect text "prenez ARTHUR"
           expect text "prenez le HIBOU"
           expect text "prenez l'HERBE"
           > examiner allumettes
           expect text "sont éteintes""#,
    );
}

#[test]
fn the_author_adds_descriptions_words_and_verbs() {
    courtyard(
        "#OBJET_VISIBLE 4\n#DESCRIPTION 4,NUIT\n#SYNONYME 4,baquet,récipient\n#SYNONYME CMD_PRENDRE,chiper
         #VERBE CMD_FRAPPER,frapper,cogner\n#COMMANDE CMD_FRAPPER,4,0,RES_CMD_AFFLIBELLE,CLOCHE,0,0",
        r#"> examiner le baquet
           expect text "La nuit est tombée."
           > chiper le recipient
           expect has 4
           > cogner le seau
           expect text "Une cloche sonne."
           > je frappe le seau
           expect text "Une cloche sonne.""#,
    );
}

#[test]
fn the_engine_speaks_english() {
    courtyard(
        "#LANGUE EN\n#LIBELLE APPLE,APPLE\n#OBJET 5,F,APPLE\n#OBJET_VISIBLE 5",
        r#"expect text "You see an APPLE"
           > take the apple
           expect text "You take the APPLE."
           > e
           > w
           expect room 1"#,
    );
}

#[test]
fn the_author_replaces_a_message() {
    courtyard(
        "#OBJET_VISIBLE 1\n#LIBELLE_MOTEUR PRIS,Hop, {OBJET} {rangé|rangée|rangés|rangées} !",
        "> prendre clé\nexpect text \"Hop, la CLE rangée !\"\nexpect not text \"prenez\"",
    );
}

#[test]
fn a_script_may_be_several_files() {
    let files =
        MemoryFiles::default().with("suite/cave.avg", "#BAS 3\n#SALLE 3\n#CHGT_VUE 3\n#HAUT 1");
    let script = format!("{DECLARATIONS}#INCLURE suite/cave.avg");
    replay_with(files, &script, "> b\nexpect text \"La nuit est tombée.\"");
}

#[test]
fn a_replay_may_spell_the_number_of_a_room_in_any_base() {
    let script = "#SALLE 12\n#NORD 13\n#SALLE 13\n#SUD 12";
    let lines = [
        "12",
        "012",
        "&0C",
        "#0C",
        "$0C",
        "0x0C",
        "%1100",
        "12# the start",
    ];
    crate::support::replay(
        script,
        &lines.map(|room| format!("expect room {room}\n")).concat(),
    );
}
