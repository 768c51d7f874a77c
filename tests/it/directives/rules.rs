//! When rules fire, and what expressions give.

use super::courtyard;

#[test]
fn a_command_needs_both_its_objects() {
    courtyard(
        "#OBJET_FIXE 2\n#OBJET_VISIBLE 1\n#COMMANDE CMD_OUVRIR,2,1,RES_CMD_INCVARSALLE,1,0,0",
        r#"> ouvrir la porte
           expect text "Avec quoi"
           expect var SALLE = 0
           > la clé
           expect var SALLE = 1
           > prendre la clé
           > e
           > poser la clé
           > o
           > ouvrir la porte avec la clé
           expect var SALLE = 1"#,
    );
}

#[test]
fn a_unique_command_waits_for_its_condition_and_is_spent_in_every_wording() {
    courtyard(
        "#VARIABLE n,-2\n#LIBELLE COMPTE,n vaut {n}{/}{rien}
         #COMMANDE CMD_LIRE,UNIQUE\n#OU CMD_PARLER\n#SI n >= 0\n#FAIRE n = 100
         #COMMANDE CMD_LIRE\n#RESULTAT RES_CMD_AFFLIBELLE,COMPTE\n#FAIRE n = n + 2\n#RESULTAT RES_CMD_AFFLIBELLE,COMPTE",
        r#"> parler
           expect var n = -2
           > lire
           expect text "n vaut -2 {rien} n vaut 0"
           > parler
           expect var n = 100
           > lire
           expect var n = 102"#,
    );
}

#[test]
fn automatic_rules_run_on_entry_and_each_turn_and_everywhere() {
    courtyard(
        "#VARIABLE visites\n#VARIABLE tours\n#VARIABLE ordre
         #CHAQUE_TOUR UNIQUE\n#FAIRE ordre = ordre * 10 + 3
         #ENTREE UNIQUE\n#FAIRE ordre = ordre * 10 + 1
         #ENTREE\n#FAIRE visites = visites + 1
         #COMMANDE CMD_LIRE\n#RESULTAT RES_CMD_AFFLIBELLE,NUIT
         #PARTOUT
         #CHAQUE_TOUR\n#FAIRE tours = tours + 1
         #CHAQUE_TOUR UNIQUE\n#FAIRE ordre = ordre * 10 + 4
         #ENTREE UNIQUE\n#FAIRE ordre = ordre * 10 + 2
         #COMMANDE CMD_LIRE\n#RESULTAT RES_CMD_AFFLIBELLE,CLOCHE",
        r#"expect var ordre = 1234
           > lire
           expect text "nuit"
           expect not text "cloche"
           > regarder
           > xyzzy
           > aide
           expect var tours = 3
           expect var visites = 1
           > e
           > lire
           expect text "cloche"
           > o
           expect var tours = 6
           expect var visites = 2
           expect var ordre = 1234"#,
    );
}

#[test]
fn expressions_give_their_values() {
    let (mut lines, mut steps) = (String::new(), "> prendre seau\n".to_owned());
    for (index, (expression, value)) in [
        ("2 + 3 * (4 - 6)", -4),
        ("-7 / 2", -3),
        ("-7 MOD 2", -1),
        ("5 / 0 + 5 MOD 0", 0),
        ("32767 + 1", -32768),
        (
            "(-1 < 1) + (2 <= 2) + (3 > 3) + (-32768 >= 1) + (256 != 0) + (256 == 0)",
            3,
        ),
        ("NON 1 == 2", 1),
        ("1 OU 1 ET 0", 1),
        ("SALLE + GLOBALE + ICI", 201),
        ("POSSEDE(4) * 10 + POSSEDE(2)", 10),
        ("PRESENT(4) * 10 + PRESENT(2)", 1),
        (
            "ETAT(2,OBJ_FERME) * 10 + ETAT(2,OBJ_OUVERT) + ETAT(1,OBJ_FERME)",
            10,
        ),
        ("HASARD(10,19) / 10", 1),
    ]
    .into_iter()
    .enumerate()
    {
        lines += &format!("#VARIABLE v{index},77\n#FAIRE v{index} = {expression}\n");
        steps += &format!("expect var v{index} = {value}\n");
    }
    let room =
        "#VAR_SALLE 200\n#OBJET_FIXE 2,OBJ_FERME\n#OBJET_VISIBLE 4\n#COMMANDE CMD_PRENDRE,4\n";
    courtyard(&format!("{room}{lines}"), &steps);
}

#[test]
fn the_deepest_expression_fits_the_stack() {
    let sum = "1 + (".repeat(46) + "HASARD(5,5)" + &")".repeat(46);
    courtyard(
        &format!("#VARIABLE n\n#OBJET_VISIBLE 1\n#COMMANDE CMD_PRENDRE,1\n#FAIRE n = {sum}"),
        "> prendre tout\nexpect var n = 51\n> e\nexpect room 2",
    );
}

#[test]
fn things_variables_and_unique_rules_may_number_more_than_256() {
    let mut lines = String::new();
    for room in 3..=150 {
        lines += &format!(
            "#SALLE {room}\n#SUD 1\n#OBJET_FIXE 2\n#OBJET_CACHE 3,OBJ_VIDE\n#VARIABLE a{room}\n#VARIABLE b{room}
             #ENTREE UNIQUE\n#FAIRE a{room} = a{room} + 1
             #COMMANDE CMD_LIRE,2,0,RES_CMD_OBJ_APPARAIT,3,RES_CMD_OBJ_OUVRE,0,UNIQUE\n#FAIRE b{room} = b{room} - 1\n"
        );
    }
    courtyard(
        &format!("#NORD 150\n#SUD 22\n{lines}"),
        "> n\n> lire porte\n> lire porte\nexpect var b150 = -1\nexpect state 2 OBJ_OUVERT\nexpect state 3 OBJ_VIDE
         > s\n> n\nexpect var a150 = 1
         > s\n> s\nexpect var a22 = 1\nexpect not here 3\nexpect not state 2 OBJ_OUVERT
         > lire porte\nexpect var b22 = -1",
    );
}
