//! Each verb, result and action.

use super::courtyard;

#[test]
fn each_verb_fires_its_own_command() {
    let verbs = [
        ("CMD_PRENDRE", "prends"),
        ("CMD_OUVRIR", "ouvre"),
        ("CMD_FERMER", "ferme"),
        ("CMD_SOULEVER", "soulève"),
        ("CMD_EXAMINER", "examine"),
        ("CMD_ALLUMER", "allume"),
        ("CMD_ETEINDRE", "éteins"),
        ("CMD_REMPLIR", "remplis"),
        ("CMD_VIDER", "vide"),
        ("CMD_MONTER", "monte sur"),
        ("CMD_DESCENDRE", "descends dans"),
        ("CMD_LIRE", "lis"),
        ("CMD_PARLER", "parle avec"),
        ("CMD_DONNER", "donne"),
        ("CMD_POSER", "pose"),
    ];
    let (mut lines, mut steps) = ("#OBJET_VISIBLE 4\n".to_owned(), String::new());
    for (number, (verb, typed)) in (1..).zip(verbs) {
        lines += &format!("#COMMANDE {verb},4,0,RES_CMD_SETVARGLOB,{number},0,0\n");
        steps += &format!("> {typed} le seau\nexpect var GLOBALE = {number}\n");
    }
    courtyard(&lines, &(steps + "expect here 4"));
}

#[test]
fn each_exit_opens_and_closes() {
    for (way, open, close) in [
        ("NORD", "RES_CMD_NORD_OK", "RES_CMD_NORD_NOK"),
        ("SUD", "RES_CMD_SUD_OK", "RES_CMD_SUD_NOK"),
        ("EST", "RES_CMD_EST_OK", "RES_CMD_EST_NOK"),
        ("OUEST", "RES_CMD_OUEST_OK", "RES_CMD_OUEST_NOK"),
        ("HAUT", "RES_CMD_HAUT_OK", "RES_CMD_HAUT_NOK"),
        ("BAS", "RES_CMD_BAS_OK", "RES_CMD_BAS_NOK"),
    ] {
        courtyard(
            &format!("#COMMANDE CMD_OUVRIR,0,0,{open},3,0,0\n#COMMANDE CMD_FERMER,0,0,{close},0,0,0\n#SALLE 3"),
            &format!(
                "> ouvrir\nexpect exit {way} 3\n> fermer\nexpect exit {way} none\n> {way}\nexpect room 1
                 > ouvrir\n> {way}\nexpect room 3"
            ),
        );
    }
}

#[test]
fn each_state_is_set_and_leaves_the_others() {
    courtyard(
        "#OBJET_FIXE 4
         #COMMANDE CMD_OUVRIR,4,0,RES_CMD_OBJ_OUVRE,4,RES_CMD_OBJ_ALLUME,0
         #COMMANDE CMD_FERMER,4,0,RES_CMD_OBJ_FERME,0,RES_CMD_OBJ_REMPLI,4
         #COMMANDE CMD_VIDER,4,0,RES_CMD_OBJ_VIDE,4,RES_CMD_OBJ_ETEIND,4",
        r#"> ouvrir seau
           expect text "Le SEAU est ouvert."
           expect state 4 OBJ_OUVERT
           expect state 4 OBJ_ALLUME
           > fermer seau
           expect state 4 OBJ_FERME
           expect not state 4 OBJ_OUVERT
           expect state 4 OBJ_ALLUME
           expect state 4 OBJ_REMPLI
           > vider seau
           expect state 4 OBJ_FERME
           expect state 4 OBJ_VIDE
           expect state 4 OBJ_ETEIND"#,
    );
}

#[test]
fn things_appear_change_and_vanish() {
    courtyard(
        "#OBJET_FIXE 3
         #COMMANDE CMD_SOULEVER,3,0,RES_CMD_OBJ_APPARAIT,1,0,0
         #COMMANDE CMD_LIRE,1,0,RES_CMD_OBJ_REMPLACE,1,0,4
         #COMMANDE CMD_DONNER,4,3,RES_CMD_OBJ_DISPARAIT,4,0,0",
        "expect not here 1\n> soulever l'arbre\nexpect here 1\n> prendre clé
         > soulever l'arbre\nexpect not here 1
         > lire clé\nexpect has 4\nexpect not has 1
         > donner le seau à l'arbre\nexpect not has 4\nexpect not here 4
         > soulever l'arbre\nexpect here 1",
    );
}

#[test]
fn a_move_comes_after_the_other_results() {
    courtyard(
        "#COMMANDE CMD_LIRE,0,0,RES_CMD_DEPL,2,RES_CMD_SETVARSALLE,9",
        "> lire\nexpect room 2\nexpect var SALLE = 0\n> o\nexpect var SALLE = 9",
    );
}

#[test]
fn bytes_are_set_masked_and_counted() {
    courtyard(
        "#VAR_SALLE 250
         #COMMANDE CMD_REMPLIR,0,0,RES_CMD_INCVARSALLE,7,RES_CMD_INCVARSALLE,0
         #COMMANDE CMD_VIDER,0,0,RES_CMD_DECVARSALLE,3,RES_CMD_DECVARSALLE,0
         #COMMANDE CMD_LIRE,0,0,RES_CMD_SETVARSALLE,%1001,RES_CMD_SETVARGLOB,&81
         #COMMANDE CMD_ALLUMER,0,0,RES_CMD_SETBITVARSALLE,3,RES_CMD_SETBITVARGLOB,7
         #COMMANDE CMD_ETEINDRE,0,0,RES_CMD_RESETBITVARSALLE,254,RES_CMD_RESETBITVARGLOB,127",
        "expect var SALLE = 250
         > remplir\nexpect var SALLE = 2
         > vider\nexpect var SALLE = 254
         > lire\nexpect var SALLE = 9\nexpect var GLOBALE = 129
         > allumer\nexpect var SALLE = 11\nexpect var GLOBALE = 135
         > éteindre\nexpect var SALLE = 10\nexpect var GLOBALE = 7",
    );
}

#[test]
fn a_label_is_printed_by_name_or_rank_and_a_view_lasts() {
    courtyard(
        "#COMMANDE CMD_LIRE,0,0,RES_CMD_AFFLIBELLE,CLOCHE,RES_CMD_AFFLIBELLE,5
         #COMMANDE CMD_ETEINDRE,0,0,RES_CMD_SETVUE,3,0,0",
        r#"> lire
           expect text "Une cloche sonne. Un jardin en friche."
           > éteindre
           expect text "La nuit est tombée."
           > e
           > o
           expect view 3"#,
    );
}

#[test]
fn actions_run_in_order_before_each_prompt() {
    courtyard(
        "#COMMANDE CMD_LIRE,0,0,RES_CMD_SETVARSALLE,1,0,0
         #COMMANDE CMD_PARLER,0,0,RES_CMD_SETVARGLOB,6,0,0
         #ACTION %1,ACT_INC_VARSALLE,15
         #ACTION %10000,ACT_AFF_LIBELLE,CLOCHE
         #ACTION %10000,ACT_DEC_VARSALLE,2
         #ACTION %11,ACT_SET_VARSALLE,64,VAR_GLOBALE
         #ACTION %1000000,ACT_SET_NUMVUE,3",
        r#"expect var SALLE = 0
           > lire
           expect text "Une cloche sonne."
           expect var SALLE = 14
           > attendre
           expect not text "cloche"
           expect view 1
           > parler
           expect var SALLE = 64
           expect view 3
           expect text "La nuit est tombée.""#,
    );
}
