//! The lines of the named style, in their French spellings. The recipes play the English ones.

use crate::support::{red_square, replay, replay_with};
use dedale::internals::files::MemoryFiles;

#[test]
fn exits_go_twelve_ways_and_rules_change_them() {
    replay(
        r#"#DEPART b
        #SALLE a,"A"
            #SUD_OUEST b
            #DEDANS c
        #SALLE b,"B"
            #NORD_EST a
            #SUD_EST c
            #OUEST "Un mur."
            #AU_LIEU ATTENDRE
                #SORTIE OUEST,a
                #SORTIE SUD_EST,NULLE_PART
        #SALLE c,"C"
            #NORD_OUEST b
            #DEHORS a
        #OBJET ciel,"un ciel"
            #NATURE DECOR
            #LIEU PARTOUT"#,
        "> ouest\nexpect text \"Un mur.\"\n> attendre\nexpect exit SUD_EST none\n> ouest\nexpect room a
         > dedans\nexpect room c\nexpect here ciel\n> dehors\n> sud-ouest\nexpect room b",
    );
}

#[test]
fn directions_and_the_engines_commands_take_synonyms() {
    super::courtyard(
        "#SYNONYME EST,proue\n#SYNONYME CMD_ANNULER,zut",
        "> proue\nexpect room 2\n> zut\nexpect room 1",
    );
}

#[test]
fn a_room_is_told_with_single_spaces_and_the_authors_articles() {
    let mut session = crate::support::play(
        r#"#LANGUAGE EN
        #ROOM a
            #DESCRIPTION "One.
                {if HAS(glass)}Two.{end}
                {if TURNS}Three.{end}
                Four."
        #OBJECT glass,"an hourglass""#,
    );
    let answer = session.command("look").unwrap();
    assert!(answer.contains("One. Three. Four."), "{answer}");
    assert!(answer.contains("an hourglass"), "{answer}");
}

#[test]
fn objects_have_places_keys_and_limits() {
    replay(
        r#"#CHARGE 2
        #LIBELLE_MOTEUR TROP_CHARGE,"Deux mains
            pleines, déjà."
        #SALLE cave,"La cave"
            #SOMBRE NON ETAT(boite,OUVERT)
        #OBJET boite,"une boîte"
            #NATURE CONTENANT
            #LIEU JOUEUR
            #MOTS coffret
            #CLE clef
            #CAPACITE 1
        #OBJET clef,"une clef"
            #LIEU JOUEUR
        #OBJET bille,"une bille"
            #LIEU boite"#,
        "expect text \"Il fait noir\"\n> ouvrir le coffret\nexpect not text \"Il fait noir\"
         > mettre la clef dans la boîte\nexpect text \"plus de place\"
         > prendre la bille\nexpect text \"Deux mains pleines, déjà.\"",
    );
}

#[test]
fn rules_branch_call_and_let_the_action_go_on() {
    replay(
        r#"#BANDEAU "Tour {TOURS}"
        #VARIABLE essais
        #SALLE cour,"La cour"
            #NORD rue
            #AU_LIEU *
            #SAUF ATTENDRE/REGARDER
                #APPELER compter
                #CONTINUER
            #REPONSE sésame,42
                #QUAND essais == 1
                    #DIRE "Trop tôt."
                #SINON SI essais < 4
                    #ETAT chat,REMPLI
                    #DEPLACER JOUEUR,rue
                #SINON
                    #PERDRE
                #FIN
        #SALLE rue,"La rue"
            #APRES INVENTAIRE
                #SI A_PORTEE(chat)
                #POINTS 3
                #GAGNER "Fini dans {ICI}."
        #OBJET chat,"un chat"
            #NATURE PERSONNE
            #TRAJET rue,rue
            #SUJET lait
                #DIRE "{OBJET1} {si ETAT(chat,REMPLI)}dort{sinon}miaule{fin}."
        #ROUTINE compter
            #FAIRE essais = essais + 1"#,
        "> regarder\nexpect var essais = 0\n> dire sésame\nexpect text \"Trop tôt.\"\n> 42\nexpect room rue
         > parler du lait au chat\nexpect text \"Le chat dort.\"
         > inventaire\nexpect text \"Fini dans La rue.\"\nexpect text \"3 sur 3\"\nexpect won",
    );
}

#[test]
fn pictures_tunes_and_code_have_names() {
    let code = " ld hl,var_n\n ld de,7\n jp game_set\n";
    let files = MemoryFiles::default()
        .with("a.png", red_square())
        .with("a.mus", "A: c/4 d e c")
        .with("a.asm", code);
    replay_with(
        files,
        r#"#PROLOGUE "Il était une fois."
        #EPILOGUE "Ils furent heureux."
        #AUTEUR Anonyme
        #COUVERTURE a.png
        #IFID 12345678
        #VARIABLE n
        #Z80 sept,a.asm
        #MUSIQUE_JEU air,a.mus
        #SON_JEU cri,a.mus
        #SPRITE lune,0,0,a.png
        #VUE nuit,"La nuit tombe."
        #IMAGE nuit,a.png
        #SALLE pre,"Le pré"
            #DESCRIPTION "Il fait jour."
            #IMAGE a.png
            #RENDU MODE1
            #ZONE RECTANGLE(0,0,9,9),ECOUTER
            #AU_LIEU ATTENDRE
                #AFFICHER_VUE nuit
                #AFFICHER_SPRITE lune
                #JOUER air
                #JOUER_SON cri
                #APPELER sept
            #AU_LIEU ECOUTER
                #AFFICHER_VUE pre
                #GAGNER"#,
        "> attendre\nexpect text \"La nuit tombe.\"\nexpect var n = 7
         > écouter\nexpect text \"Il fait jour.\"\nexpect text \"Ils furent heureux.\"",
    );
}
