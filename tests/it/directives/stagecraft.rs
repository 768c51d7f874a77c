//! Rules that act at a distance or on many things, and things that are seen but out of reach.

use crate::support::replay;

#[test]
fn a_rule_changes_the_exit_of_another_room() {
    replay(
        r#"#SALLE cave,"Cave"
            #HAUT hall
            #AU_LIEU ATTENDRE
                #SORTIE hall,NORD_OUEST,labo
                #SORTIE hall,BAS,NULLE_PART
        #SALLE hall,"Hall"
            #BAS cave
            #NORD_OUEST "Un panneau."
        #SALLE labo,"Labo""#,
        "> attendre\nexpect exit NORD_OUEST none\n> annuler\n> h\n> no\nexpect text \"Un panneau.\"
         > b\n> attendre\n> h\nexpect exit BAS none\n> no\nexpect room labo",
    );
}

#[test]
fn a_rule_stops_a_route_and_lets_it_go_on_from_the_same_step() {
    replay(
        r#"#SALLE a,"A"
            #AU_LIEU SENTIR
                #ARRETER chat
            #AU_LIEU ECOUTER
                #REPARTIR chat
        #OBJET chat,"un chat"
            #TRAJET a,a,b,c
        #SALLE b,"B"
        #SALLE c,"C""#,
        "> z\n> sentir\n> sentir\n> z\nexpect at chat a\n> écouter\nexpect at chat b
         > écouter\nexpect at chat c",
    );
}

#[test]
fn an_object_starts_on_its_route_unless_it_is_given_another_place() {
    replay(
        r#"#SALLE a,"A"
            #AU_LIEU ECOUTER
                #DEPLACER garde,b
        #OBJET chat,"un chat"
            #TRAJET b,c
        #OBJET garde,"un garde"
            #LIEU a
            #TRAJET b,c
        #SALLE b,"B"
        #SALLE c,"C""#,
        "expect at chat b\n> z\nexpect at chat c\nexpect at garde a\n> écouter\nexpect at garde c",
    );
}

#[test]
fn a_rule_empties_the_hands_of_the_player() {
    replay(
        r#"#CHARGE 2
        #SALLE a,"A"
            #AU_LIEU ATTENDRE
                #DEPLACER TOUT,sac
            #AU_LIEU ECOUTER
                #DEPLACER TOUT,b
        #OBJET sac,"un sac"
            #NATURE CONTENANT
        #OBJET bille,"une bille"
        #OBJET pierres,"des pierres"
        #OBJET cape,"une cape"
            #LIEU SUR_SOI
        #SALLE b,"B""#,
        r#"> prendre tout
        expect text "mains pleines. Les pierres restent en place."
        > z
        expect at bille sac
        expect at sac JOUEUR
        > écouter
        expect at sac b
        expect at bille sac
        expect at pierres a
        expect at cape SUR_SOI"#,
    );
}

#[test]
fn a_transparent_container_shows_what_it_keeps_out_of_reach() {
    replay(
        r#"#SALLE a,"A"
            #SOMBRE
        #OBJET bocal,"un bocal"
            #NATURE TRANSPARENT,OUVRABLE
        #OBJET luciole,"une luciole"
            #NATURE LAMPE,ALLUME
            #LIEU bocal
            #DESCRIPTION "Elle clignote."
        #OBJET cle,"une clé"
            #LIEU bocal
        #OBJET coffre,"un coffre"
            #CLE cle"#,
        r#"expect text "Dans le bocal, vous voyez une luciole et une clé."
        > examiner la luciole
        expect text "Elle clignote."
        > prendre la luciole
        expect text "Le bocal est fermé."
        > prendre le bocal
        > ouvrir le coffre
        expect state coffre VERROUILLE
        > ouvrir le coffre avec la clé
        expect text "Le bocal est fermé."
        > ouvrir le bocal
        > ouvrir le coffre
        expect state coffre OUVERT
        > prendre la luciole
        expect at luciole JOUEUR"#,
    );
}
