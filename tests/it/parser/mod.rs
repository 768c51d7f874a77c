//! What the engine makes of typed lines, on the emulated machine. `tests/replays/parser` has a replay
//! for each form of line.

mod memory;
mod samples;

use crate::support::play;
use dedale::internals::session::Session;
use dedale::internals::text::folded;

/// A room that holds each object, with a rule for each order that prints the order itself.
/// `tours` counts the turns.
fn game(head: &str, objects: &[&str], absent: &[&str], orders: &[&str]) -> Session {
    let mut script = format!("{head}\n#VARIABLE tours\n");
    for (number, object) in (1..).zip(objects.iter().chain(absent)) {
        let (name, grammar) = object.split_once(',').unwrap_or((object, "M"));
        let (gender, rest) = grammar.split_at(1);
        script += &format!("#LIBELLE O{number},{name}\n#OBJET {number},{gender},O{number}{rest}\n");
    }
    script += "#SALLE 0\n#NORD 1\n";
    for number in 1..=objects.len() {
        script += &format!("#OBJET_VISIBLE {number}\n");
    }
    for (rank, order) in orders.iter().enumerate() {
        script += &format!("#LIBELLE L{rank},<{order}>\n#COMMANDE CMD_{order}\n");
        script += &format!("#RESULTAT RES_CMD_AFFLIBELLE,L{rank}\n");
    }
    play(&(script + "#SALLE 1\n#SUD 0\n#PARTOUT\n#CHAQUE_TOUR\n#FAIRE tours = tours + 1\n"))
}

fn french() -> Session {
    let objects = [
        "PORTE,F",
        "CLE EN ARGENT,F",
        "CLE EN OR,F",
        "LAMPE A HUILE,F",
        "HUILE,F",
        "GARDE",
        "DES,M,PLURIEL",
        "FERME,F",
        "TROU DE CLE",
    ];
    let orders = [
        "OUVRIR,1,2",
        "OUVRIR,1,3",
        "REMPLIR,4,5",
        "LIRE,4",
        "PARLER,6",
        "PARLER,6,1",
        "DONNER,7,6",
        "FERMER,8",
        "LIRE,0,4",
        "SOULEVER,1,1",
        "ASSEOIR",
        "ASSEOIR,8",
    ];
    let head = "#VERBE CMD_ASSEOIR,s'asseoir,faire halte\n#SYNONYME CMD_REMPLIR,charger\n#SYNONYME 6,sentinelle";
    game(head, &objects, &["CLE DE FER,F"], &orders)
}

/// Each case starts afresh. `/` parts the lines typed, of which the last must get the answer.
fn check(start: &Session, turns: i16, cases: &[(&str, &str)]) {
    for (lines, expected) in cases {
        let mut session = start.clone();
        let answers = lines.split('/').map(|line| session.command(line).unwrap());
        let answer = answers.collect::<Vec<_>>().pop().unwrap();
        assert!(
            folded(&answer).contains(&folded(expected)),
            "{lines}: {answer}"
        );
        let played = session.state().variables[0] - start.state().variables[0];
        assert_eq!(played, turns, "{lines}: {answer}");
    }
}

#[test]
fn one_command_has_many_wordings() {
    let wordings = [
        "j'ouvre la porte avec la clé en argent",
        "ouvre porte avec cle argent",
        "OUVRIR PORTE AVEC CLE EN ARGENT",
        "Vous ouvrez cette porte avec l'argent !",
        "tu ouvres porte cle argent.",
        "  déverrouiller   la porte de la clé d'argent",
    ];
    check(&french(), 1, &wordings.map(|it| (it, "<OUVRIR,1,2>")));
}

#[test]
fn names_may_hold_joiners_articles_and_verbs() {
    let cases = [
        ("lire la lampe à huile", "<LIRE,4>"),
        ("remplir lampe avec huile", "<REMPLIR,4,5>"),
        ("remplis la lampe à huile d'huile", "<REMPLIR,4,5>"),
        ("ferme la ferme", "<FERMER,8>"),
        ("parler au garde", "<PARLER,6>"),
        ("parle à la sentinelle de la porte", "<PARLER,6,1>"),
        ("lire avec la lampe", "<LIRE,0,4>"),
        ("soulever porte avec porte", "<SOULEVER,1,1>"),
        ("prend le trou", "Vous prenez le TROU DE CLE."),
        ("prends huile", "Vous prenez l'HUILE."),
        ("prendre les dés", "Vous prenez les DES."),
    ];
    check(&french(), 1, &cases);
    let mut holding = french();
    holding.command("prendre dés").unwrap();
    let gifts = ["donne les dés au garde", "donner au garde les dés"];
    check(&holding, 1, &gifts.map(|it| (it, "<DONNER,7,6>")));
}

#[test]
fn an_authors_verb_is_conjugated_and_spares_the_engines_commands() {
    let cases = [
        ("s'asseoir", "<ASSEOIR>"),
        ("je m'assieds", "<ASSEOIR>"),
        ("faites halte à la ferme", "<ASSEOIR,8>"),
        ("charge la lampe avec l'huile", "<REMPLIR,4,5>"),
    ];
    check(&french(), 1, &cases);
    check(
        &french(),
        0,
        &[
            ("charger", "pas de partie 1"),
            ("charger la partie 3", "pas de partie 3"),
        ],
    );
}

#[test]
fn directions_and_bare_commands_are_turns() {
    let ways = ["n", "nord", "aller au nord", "je vais vers le nord", "va n"];
    check(&french(), 1, &ways.map(|it| (it, "Sorties : sud.")));
    let cases = [
        ("o", "Vous ne pouvez pas aller par là."),
        ("en haut", "Vous ne pouvez pas aller par là."),
        ("i", "Vous ne portez rien."),
        ("regarder", "Sorties : nord."),
        ("regarde le garde", "Le GARDE n'a rien de particulier."),
        ("attendre", "Le temps passe."),
        (
            "prendre tout",
            "Vous prenez la PORTE. Vous prenez la CLE EN ARGENT.",
        ),
        ("ouvrir", "Il faut préciser quoi."),
        ("prendre clé de fer", "Vous ne voyez rien de tel ici."),
        ("poser porte", "Vous n'avez pas la PORTE."),
    ];
    check(&french(), 1, &cases);
}

#[test]
fn what_is_not_understood_is_not_a_turn() {
    let cases = [
        ("blorpe", "Je ne connais pas le mot « blorpe »."),
        (
            "ouvrir la zorglube vite",
            "Je ne connais pas le mot « zorglube ».",
        ),
        ("porte", "Commencez par un verbe"),
        ("aller", "Donnez une direction"),
        ("ouvrir vider", "Je ne comprends pas."),
        ("ouvrir tout", "Une chose à la fois."),
        (
            "lire or or or or or or or or or",
            "Dites-le en moins de mots.",
        ),
        ("sauver 0", "numérotées de 1 à 9"),
        ("aide", "Tapez un verbe"),
        ("encore", "Il n'y a rien à refaire."),
        ("annuler", "Il n'y a plus rien à annuler."),
        ("", ""),
        ("?!", ""),
    ];
    check(&french(), 0, &cases);
}

#[test]
fn a_question_takes_a_noun_or_a_fresh_command() {
    let questions = [
        (
            "prendre clé",
            "Voulez-vous dire la CLE EN ARGENT ou la CLE EN OR ?",
        ),
        ("ouvrir porte", "Avec quoi ?"),
        ("ouvrir porte/clé", "Voulez-vous dire"),
    ];
    check(&french(), 0, &questions);
    let answers = [
        ("prendre clé/en or", "Vous prenez la CLE EN OR."),
        ("ouvrir porte/avec la clé en or", "<OUVRIR,1,3>"),
        ("ouvrir porte/clé/argent", "<OUVRIR,1,2>"),
        ("ouvrir porte avec clé/or", "<OUVRIR,1,3>"),
        ("prendre clé/nord", "Sorties : sud."),
        ("ouvrir porte/ferme la ferme", "<FERMER,8>"),
    ];
    check(&french(), 1, &answers);
}

#[test]
fn a_short_name_serves_when_one_such_thing_is_at_hand() {
    let mut session = french();
    for line in ["prendre clé en or", "nord"] {
        session.command(line).unwrap();
    }
    check(&session, 1, &[("poser clé", "Vous posez la CLE EN OR.")]);
}

#[test]
fn of_two_objects_with_one_name_the_rule_takes_its_own() {
    let session = game(
        "",
        &["CLE,F", "CLE,F", "PORTE,F"],
        &[],
        &["OUVRIR,3,1", "FERMER,3,2"],
    );
    let cases = [
        ("ouvrir porte avec clé", "<OUVRIR,3,1>"),
        ("fermer porte avec clé", "<FERMER,3,2>"),
    ];
    check(&session, 1, &cases);
}

#[test]
fn english_has_its_particles_and_abbreviations() {
    let objects = [
        "OIL LAMP",
        "GOLD KEY",
        "KEY HOLE",
        "GUARD",
        "APPLE",
        "BOX OF MATCHES",
    ];
    let orders = [
        "ALLUMER,1",
        "ALLUMER,1,6",
        "ETEINDRE,1",
        "PARLER,4",
        "DONNER,5,4",
    ];
    let mut session = game("#LANGUE EN", &objects, &[], &orders);
    session.command("get apple").unwrap();
    let cases = [
        ("turn on the lamp", "<ALLUMER,1>"),
        ("turn the oil lamp off", "<ETEINDRE,1>"),
        ("light lamp with matches", "<ALLUMER,1,6>"),
        ("talk to the guard", "<PARLER,4>"),
        ("give apple to guard", "<DONNER,5,4>"),
        ("give the guard an apple", "<DONNER,5,4>"),
        ("pick up the key", "You take the GOLD KEY."),
        ("I pick the box up", "You take the BOX OF MATCHES."),
        ("x hole", "You see nothing special about the KEY HOLE."),
        ("look at guard", "You see nothing special about the GUARD."),
        ("l", "Exits: north."),
        ("i", "You are carrying an APPLE."),
        ("z", "Time passes."),
        ("g", "You already have the APPLE."),
        ("go north", "Exits: south."),
        ("w", "You can't go that way."),
        ("take all", "You take the OIL LAMP."),
    ];
    check(&session, 1, &cases);
}

#[test]
fn no_line_upsets_the_engine() {
    let words =
        "ouvrir prendre donner la de à avec des clé or huile lampe porte ferme tout ' - , 3 zz";
    let words: Vec<_> = words.split(' ').collect();
    let mut random = fastrand::Rng::with_seed(1);
    let mut session = french();
    for _ in 0..150 {
        let line = (0..random.usize(1..11)).map(|_| words[random.usize(..words.len())]);
        session
            .command(&line.collect::<Vec<_>>().join(" "))
            .unwrap();
    }
    session.command("recommencer").unwrap();
    check(
        &session,
        1,
        &[("ouvrir porte avec clé en or", "<OUVRIR,1,3>")],
    );
}

/// Three words may have the hash of some verb by chance, so only the start of a longer verb is lengthened.
#[test]
fn a_verb_and_its_object_are_never_read_as_one_other_verb() {
    crate::support::replay(
        "#DEPART_MIN 1\n#ARRIVEE 2\n#LIBELLE H,HUXIL\n#OBJET 1,M,H
         #SALLE 1\n#NORD 2\n#OBJET_VISIBLE 1\n#SALLE 2",
        "> observer l'huxil\nexpect text \"rien de particulier\"",
    );
}

#[test]
fn every_one_of_a_hundred_verbs_is_its_own() {
    let verb = |n| format!("#VERBE CMD_V{n},v{n}\n#COMMANDE CMD_V{n}\n#FAIRE GLOBALE = {n}\n");
    let verbs = String::from_iter((1..=100).map(verb));
    let mut session = crate::support::play(&format!("#SALLE 1\n#NORD 1\n{verbs}"));
    for n in 1..=100 {
        session.command(&format!("v{n}")).unwrap();
        assert_eq!(session.state().global, n);
    }
}
