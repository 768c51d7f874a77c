//! What an author reads about a faulty script. Each snapshot shows the script, then the messages.

use super::{NAME, alone, load};

/// Sound, and in V0.2.
const BASE: &str = "\
#LIBELLE CLE,CLE
#LIBELLE PORTE,PORTE
#OBJET 1,F,CLE
#OBJET 2,F,PORTE
#VUE 1,1,CLE
#ARRIVEE 2
#SALLE 2
#SALLE 1
#NORD 2
#OBJET_VISIBLE 1
#OBJET_FIXE 2
";

fn transcript(script: &str, strict: bool) -> String {
    let files = alone(script)
        .with("images/Cour.png", "picture")
        .with("JEU.MAP", [0; 100])
        .with("a.avg", "#INCLURE b.avg\n")
        .with("b.avg", "#INCLURE A.AVG\n#OBJET 0,M,CLE\n");
    let (game, diagnostics) = load(&files, strict);
    assert_eq!(game.is_none(), diagnostics.has_errors());
    let shown = script
        .strip_prefix(BASE)
        .map_or(script.to_owned(), |rest| format!("...\n{rest}"));
    format!("{shown}\n-----\n{diagnostics}")
}

macro_rules! snapshots {
    ($($name:ident: $lines:literal)*) => {$(
        #[test]
        fn $name() {
            let text = transcript(&format!("{BASE}{}", $lines), stringify!($name) == "strict");
            insta::with_settings!({ prepend_module_to_snapshot => false, omit_expression => true }, {
                insta::assert_snapshot!(text);
            });
        }
    )*};
}

snapshots! {
    lines: "\
#OBJT 3,M,CLE
#OBJET 4 M CLE
#OBJET_FIXE 3
#OBJET_FIXE 4
#LIBELLE SANS_VIRGULE du texte
#VUE 2,1,SANS_VIRGULE,4
# un commentaire
SUD 2"
    names: "\
#LIBELLE cle,Une autre
#OBJET 2,N,PROTE
#VUE 2,0,99
#SUD 7
#NORD 1
#OBJET_FIXE 1,OBJ_OUVERT,OBJ_FERME
#SALLE 3 (1,2)
#ARRIVEE 1
#DEPART_MIN 9
#NOM_JEU Un nom bien trop long pour une étiquette
#VARIABLE ici
#VERBE CMD_LIRE,feuilleter
#VERBE CMD_TIRER,feuilleter,!
#SYNONYME CMD_POSER,tirer,Feuilleter
#LIBELLE_MOTEUR PRISE,Pris.
#LIBELLE_MOTEUR PRIS,{OBJETS} en poche."
    rules: "\
#SI 1
#COMMANDE CMD_OUVIR,2,9,RES_CMD_SUD_OK,221,RES_CMD_OBJ_OUVERT,2
#RESULTAT RES_CMD_SETVARGLOB,256
#RESULTAT RES_CMD_DEPL
#RESULTAT RES_CMD_OBJ_REMPLACE,1
#COMMANDE CMD_LIRE,1,0,RES_CMD_DEPL
#COMMANDE CMD_LIRE,1,0,0,0,RES_CMD_OBJ_REMPLACE,1
#COMMANDE CMD_LIRE,2,0,0,0,0,0,UNIK
#ACTION %12,ACT_PLAY_MUS,0,GLOBALE
#FAIRE SALLE = 1
#PARTOUT
#EST 1
#ENTREE
#OU CMD_LIRE"
    expressions: "\
#VARIABLE score
#ENTREE
#SI score = 1
#SI scor > 40000 ET POSSEDE(3)
#SI 1 < score < 3
#SI (score % 2
#SI POSEDE(1)
#SI ETAT(1,OUVERT) OU
#FAIRE score *= 1
#FAIRE ICI = 2"
    files: "\
#IMAGE 1,1,images/cours.png
#SPRITE 1,320,0,images/Cour.png ; la cour
#VUE 2,1,CLE
#NOM_IMAGE JEU.MAP
#OFFSET_IMAGE 90
#IMAGE 2,1,5,6
#MUSIQUE_JEU 0,0
#INTRO_AVECIMAGE
#INTRO_COUL 16,27
#FIN_AVECTEXTE
#FIN_TEXTE Bravo
#RENDU TITRE,MODE3
#ZONE 1,CERCLE(1,2),NROD
#ZONE 1,RECTANGLE(0,0,10,128),RES_CMD_DEPL
#INCLURE a.avg"
    missing_include: "\
#INCLURE salles.avg
#SUD 9
#OBJET_FIXE 9"
    warnings: "\
#VARIABLE score
#LIBELLE SCORE,Ω ☃ : {scor}
#COMMANDE CMD_OUVRIR,2,1
#COMMANDE CMD_OUVRIR,2,1
#COMMANDE CMD_DONNER,2
#COMMANDE CMD_LIRE
#RESULTAT RES_CMD_OBJ_OUVRE,0
#SI score
#ACTION 0,ACT_AFF_SPT,1
#SUD 3
#SALLE 3
#OBJET_CACHE 2
#COMMANDE CMD_MONTER,0,0,RES_CMD_OBJ_APPARAIT,1,0,0
#SALLE 4
#INTRO_TEXTE >Une ligne qui ne tient pas sur un seul rang
#RENDU 1,MODE1"
    strict: "\
#LIBELLE UN_NOM_DE_PLUS_DE_TRENTE_LETTRES,Épée
#OBJET 4,F,UN_NOM_DE_PLUS_DE_TRENTE_LETTRES
#OBJET 3,F,CLE,PLURIEL
#COMMANDE CMD_LIRE,1,0,0,0,0,0
#COMMANDE CMD_VIDER,1,0,0,0,0,0
#COMMANDE CMD_FERMER,1,0,0,0,0,0
#COMMANDE CMD_OUVRIR,1
#COMMANDE CMD_POSER,1,0,0,0,0,0
#SI 1
#IMAGE 1,1,images/Cour.png
#INTRO_AVECTEXTE
#INTRO_TEXTE >Bonjour
#FIN_AVECIMAGE
#FIN_NOM_IMAGE JEU.MAP
#FIN_OFFSET_IMAGE 1"
}

fn messages(script: &str) -> Vec<String> {
    let (_, diagnostics) = load(&alone(script), false);
    diagnostics
        .into_iter()
        .map(|found| found.message.english().to_owned())
        .collect()
}

#[test]
fn a_sound_script_gets_no_message_even_when_strict() {
    assert_eq!(load(&alone(BASE), true).1.to_string(), "");
}

#[test]
fn a_script_needs_a_room_and_is_warned_of_no_goal() {
    assert_eq!(messages(""), [format!("{NAME}: the script has no room")]);
    assert_eq!(
        messages("#SALLE 1\n#SUD 1"),
        [format!("{NAME}: the game cannot be won")]
    );
    assert_eq!(
        messages("#SUD 1\n#EST 1\n#SALLE 1"),
        ["`#SUD` belongs in a room"]
    );
}

#[test]
fn expressions_are_bounded_in_depth() {
    let faults = |expression: String| messages(&format!("{BASE}#ENTREE\n#SI {expression}"));
    let too_deep = ["this expression is more than 48 operations deep"];
    assert!(faults("1+".repeat(47) + "1").is_empty());
    assert!(faults("1+(".repeat(47) + "1" + &")".repeat(47)).is_empty());
    for opening in ["1+", "NON ", "1\n#SI "] {
        assert_eq!(faults(opening.repeat(48) + "1"), too_deep);
    }
    for opening in ["(", "- ", "+", "HASARD(1,"] {
        assert_eq!(faults(opening.repeat(100_000)), too_deep);
    }
}

#[test]
fn a_game_has_at_most_100_verbs_of_its_own() {
    let verbs = |count| {
        (0..count).fold(BASE.to_owned(), |text, n| {
            text + &format!("#VERBE CMD_{n},v{n}\n")
        })
    };
    assert!(messages(&verbs(100)).is_empty());
    assert_eq!(
        messages(&verbs(101)),
        ["a game has at most 100 verbs of its own"]
    );
}

#[test]
fn includes_that_multiply_are_stopped() {
    let files = (0..25).fold(alone("#INCLURE 0.avg").with("25.avg", ""), |files, n| {
        files.with(
            format!("{n}.avg"),
            format!("#INCLURE {}.avg\n", n + 1).repeat(2),
        )
    });
    assert!(
        load(&files, false).1[0]
            .message
            .english()
            .starts_with("too much is included")
    );
}
