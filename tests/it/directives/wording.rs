//! How the engine words the names and the numbers of a script.

use crate::support::replay;

#[test]
fn a_definite_article_is_kept_in_lists() {
    replay(
        r#"#SALLE a,"A"
        #OBJET gardien,"le gardien"
        #OBJET oie,"l'oie"
        #OBJET clefs,"les clefs"
        #OBJET cape,"une houppelande"
        #OBJET sel,"du sel""#,
        r#"expect text "Vous voyez le gardien, l'oie, les clefs, une houppelande et du sel."
        > prendre houppelande
        expect text "Vous prenez la houppelande.""#,
    );
    replay(
        "#LANGUAGE EN\n#ROOM a\n#OBJECT k,\"the keeper\"\n#OBJECT o,\"an oar\"\n#OBJECT b,\"Bertha\"",
        "expect text \"You see the keeper, an oar and Bertha.\"",
    );
}

#[test]
fn de_and_a_merge_with_the_article_of_a_typed_object() {
    let script = r#"#SALLE a,"A"
        #AU_LIEU TOUCHER
            #DIRE "Près de {OBJET1}, face à {OBJET1}, regarde {OBJET1}."
        #AU_LIEU FRAPPER
            #DIRE "À l'aide de {OBJET2} ?"
        #AU_LIEU SENTIR
            #DIRE "De {OBJET1}, rien. À {OBJET1}, tout."
        #OBJET pain,"un pain"
        #OBJET pomme,"une pomme"
        #OBJET arc,"un arc"
        #OBJET oies,"des oies"
        #OBJET berthe,"Berthe"
        #OBJET anselme,"Anselme""#;
    let cases = [
        (
            "toucher pain",
            "Près du pain, face au pain, regarde le pain.",
        ),
        ("toucher pomme", "Près de la pomme, face à la pomme,"),
        ("toucher arc", "Près de l'arc, face à l'arc,"),
        ("toucher oies", "Près des oies, face aux oies,"),
        ("toucher Berthe", "Près de Berthe, face à Berthe,"),
        ("toucher Anselme", "Près d'Anselme, face à Anselme,"),
        ("frapper Anselme avec le pain", "l'aide du pain ?"),
        ("sentir pain", "Du pain, rien. Au pain, tout."),
        ("sentir Anselme", "D'Anselme, rien. À Anselme, tout."),
    ];
    let steps = cases.map(|(command, answer)| format!("> {command}\nexpect text \"{answer}\"\n"));
    replay(script, &steps.concat());
}

#[test]
fn a_text_prints_expressions_and_pads_numbers() {
    replay(
        r#"#VARIABLE t = 65
        #SALLE a,"A"
            #DESCRIPTION "{t / 60}h{t MOD 60:2} [{t:4}] [{-t:4}] [{t:2}]"
            #NORD-EST b
        #SALLE b,"B"
            #ENTREE
                #DIRE "Avant : {t + 1}."
                #FAIRE t += 10
                #FAIRE t -= 2 - 1
                #DIRE "Après : {t + 1}.""#,
        r#"expect text "1h05 [0065] [-65] [65]"
        > ne
        expect text "Avant : 66. Après : 75.""#,
    );
}
