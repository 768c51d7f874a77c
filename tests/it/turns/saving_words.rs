//! SAVE, LOAD, UNDO and RESTART act on the game only when that is what the player means.

use super::replay_scenario;
use crate::support::{play, replay};

/// A script of three rooms that counts its turns. The lines of `more` are added to room 2.
fn farm(language: &str, more: &str) -> String {
    format!(
        "#LANGUE {language}
        #VARIABLE turns
        #LIBELLE GOOSE,GOOSE
        #LIBELLE PEN,PEN 2
        #OBJET 1,F,GOOSE
        #OBJET 2,M,PEN
        #SALLE 1
        #EST 2
        #BAS 3
        #SALLE 2
        #OUEST 1
        #OBJET_VISIBLE 1
        #OBJET_FIXE 2
        {more}
        #SALLE 3
        #PARTOUT
        #CHAQUE_TOUR
        #FAIRE turns = turns + 1"
    )
}

/// Checks that each line gets its answer, and changes neither the game nor the save in slot 1.
fn refuses(language: &str, [save, load]: [&str; 2], lines: &[(&str, &str)]) {
    let mut session = play(&farm(language, ""));
    session.command(save).unwrap();
    let saved = session.state();
    session.command("e").unwrap();
    let state = session.state();
    for (line, answer) in lines {
        let text = session.command(line).unwrap();
        assert!(text.contains(answer), "{line}: {text}");
        assert!(session.state() == state, "{line}");
    }
    session.command(load).unwrap();
    assert!(session.state() == saved);
}

#[test]
fn a_sentence_is_refused_with_the_way_to_save() {
    let (advice, slots) = ("type just SAVE, LOAD", "numbered 1 to 9");
    let lines = [
        ("save the goose", advice),
        ("load goose", advice),
        ("save the world", advice),
        ("save all", advice),
        ("save that", advice),
        ("save this please", advice),
        ("save some", advice),
        ("save?", advice),
        ("save game (", advice),
        ("save slot", advice),
        ("save slot goose 1", advice),
        ("load that", advice),
        ("load into", advice),
        ("restart that", advice),
        ("save goose 1", advice),
        ("save 1 2", advice),
        ("restore the pen 2", advice),
        ("restart the engine", advice),
        ("restart 2", advice),
        ("undo the knot", advice),
        ("undo all", advice),
        ("undo 3", advice),
        ("save 0", slots),
        ("save slot 0", slots),
        ("save 12", slots),
        ("load 10", slots),
    ];
    refuses("EN", ["save", "load"], &lines);
}

#[test]
fn a_french_verb_with_a_pronoun_or_an_object_is_refused() {
    let lines = [
        "sauver goose",
        "restaurer le menhir",
        "annuler la commande",
        "sauve-moi",
        "je me sauve",
        "se sauver",
        "sauve-la",
        // On an AZERTY keyboard, these are digits typed without Shift.
        "sauver \"",
        "sauver (",
        "sauver !",
        "sauver à",
        "sauvez-vous",
        "je vous sauve",
        "on en sauve un",
        "je le charge",
    ];
    let lines = lines.map(|line| (line, "tapez seulement SAUVER"));
    refuses("FR", ["sauver", "charger"], &lines);
}

#[test]
fn small_words_and_a_slot_still_save() {
    let english = [
        ("save game", 1),
        ("please save my game to 2", 2),
        ("save please", 1),
        ("save!", 1),
        ("save, 3. ", 3),
        ("save this game", 1),
        ("save slot 2", 2),
        ("save in slot 4 please", 4),
    ];
    let french = [
        ("sauver la partie 3", 3),
        ("je sauvegarde le jeu", 1),
        ("je sauve", 1),
        ("sauver emplacement 2", 2),
        ("sauver dans l'emplacement 5", 5),
    ];
    for (language, lines) in [("EN", &english[..]), ("FR", &french)] {
        let mut session = play(&farm(language, ""));
        for (line, slot) in lines {
            let text = session.command(line).unwrap();
            let said = [format!("{slot} is saved"), format!("{slot} est sauvée")];
            assert!(said.iter().any(|it| text.contains(it)), "{line}: {text}");
        }
    }
}

#[test]
fn the_authors_verb_gets_the_sentence_and_never_the_slot() {
    let rule = "#VERBE CMD_SAVE,save\n#COMMANDE CMD_SAVE,1\n#FAIRE GLOBALE = 7";
    replay(
        &farm("EN", rule),
        r#"> e
        > save 2
        expect text "Game 2 is saved"
        > save the goose
        expect var GLOBALE = 7
        > save all
        expect not text "saved"
        > load
        expect text "There is no game 1""#,
    );
}

#[test]
fn a_scenario_tells_saving_from_sentences_in_the_same_way() {
    replay_scenario(
        "title: T
language: en
rooms:
  - id: a
    text: A yard.
    objects: [{name: goose, location: floor}]
    actions: [{verb: load, target: cart, text_ok: The cart is full.}]",
        r#"> save the goose
        expect text "type just SAVE"
        > load the cart
        expect text "The cart is full."
        > load
        expect text "There is no game 1"
        > save 2
        > load game 2
        expect text "Game 2 is loaded""#,
    );
}

#[test]
fn after_the_end_only_a_plain_answer_counts() {
    replay(
        &farm("FR", ""),
        "> sauver
        > bas
        > charger goose
        > recommencer goose
        > annuler goose
        > ouest
        expect lost
        > o
        expect playing",
    );
}

#[test]
fn an_object_may_be_called_slot() {
    let slot = "#LIBELLE SLOT,COIN SLOT\n#OBJET 3,M,SLOT\n#OBJET_FIXE 3
        #VERBE CMD_LOAD,load\n#COMMANDE CMD_LOAD,3\n#FAIRE GLOBALE = 7";
    replay(
        &farm("EN", slot),
        "> e\n> load slot\nexpect var GLOBALE = 7",
    );
}
