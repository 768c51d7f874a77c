//! Playing with a joystick alone, by reading the menus off the screen.

use crate::support::play;
use dedale::internals::compile::protocol::Wait;
use dedale::internals::cpc::Key;
use dedale::internals::game::Outcome;
use dedale::internals::session::{SECOND, Session};

/// The menu has these rows of the screen.
const MENU_ROWS: std::ops::Range<usize> = 19..24;

const SCRIPT: &str = "
#LIBELLE CLE,CLE
#LIBELLE PORTE,PORTE
#OBJET 1,F,CLE
#OBJET 2,F,PORTE
#VERBE CMD_CRIER,crier
#SALLE 0
#BAS 2
#OBJET_VISIBLE 1
#OBJET_FIXE 2,OBJ_FERME
#COMMANDE CMD_OUVRIR,2,1,RES_CMD_NORD_OK,1,RES_CMD_OBJ_OUVRE,2
#COMMANDE CMD_CRIER,0,0,RES_CMD_SETVARGLOB,7,0,0
#SALLE 1
#SALLE 2
#ARRIVEE 1
";

fn push(session: &mut Session, key: Key) {
    session.tap(&[key]);
    session.finish_typing().unwrap();
    assert!(session.run_until(20 * SECOND, |it| it.wait() != Wait::Busy));
}

/// The items of the menu's page in their order, and the rank of the one that is marked.
fn menu(session: &Session) -> (Vec<String>, usize) {
    let rows = session.screen_rows();
    let engine = &session.compiled().unwrap().build.engine;
    let width = engine.symbol("menu_column_cells").unwrap() as u16;
    let width = usize::from(session.machine().peek(width));
    let cell = |(at, row): (usize, usize)| rows[row].chars().skip(at).take(width).collect();
    let places = (0..39)
        .step_by(width)
        .flat_map(|at| MENU_ROWS.map(move |row| (at, row)));
    let cells: Vec<String> = places.map(cell).collect();
    let marked = cells.iter().position(|it| it.starts_with('>')).unwrap();
    let items = cells
        .iter()
        .map(|it| it.trim_matches(['>', ' ', '+']).to_owned());
    (items.filter(|it| !it.is_empty()).collect(), marked)
}

/// Opens the menu, and chooses each item in turn.
fn choose(session: &mut Session, items: &[&str]) {
    push(session, Key::JOY_FIRE);
    for item in items {
        assert_eq!(session.wait(), Wait::Menu, "before {item}");
        let found = (0..256).any(|_| {
            let (offered, marked) = menu(session);
            let is_there = offered[marked] == *item;
            push(
                session,
                if is_there {
                    Key::JOY_FIRE
                } else {
                    Key::JOY_DOWN
                },
            );
            is_there
        });
        assert!(found, "{item} is not in {:?}", menu(session).0);
    }
    while matches!(session.wait(), Wait::More | Wait::Disc) {
        if let Some(disc) = session.wanted_disc() {
            session.insert(disc);
        }
        push(session, Key::JOY_FIRE);
    }
}

fn start(script: &str) -> Session {
    let mut session = play(script);
    session.assists = false;
    session
}

#[test]
fn a_game_is_lost_undone_saved_won_and_restarted() {
    let mut session = start(SCRIPT);
    choose(&mut session, &["BAS"]);
    assert_eq!(session.state().outcome, Some(Outcome::Lost));
    choose(&mut session, &["ANNULER"]);
    choose(&mut session, &["CRIER"]);
    assert_eq!(session.state().global, 7);
    choose(&mut session, &["PRENDRE", "CLE"]);
    choose(&mut session, &["OUVRIR", "PORTE", "CLE"]);
    assert!(session.screen_text().contains("> OUVRIR PORTE avec CLE"));
    choose(&mut session, &["SAUVER", "4"]);
    let saved = session.state();
    choose(&mut session, &["NORD"]);
    assert_eq!(session.state().outcome, Some(Outcome::Won));
    choose(&mut session, &["RECOMMENCER"]);
    assert_eq!(session.state().global, 0);
    choose(&mut session, &["CHARGER", "4"]);
    assert_eq!(session.state(), saved);
}

#[test]
fn the_menu_offers_open_exits_and_useful_verbs_and_leaves_no_trace() {
    let mut session = start(SCRIPT);
    let (state, screen) = (session.state(), session.screenshot());
    let picture = session.screen_rows()[..MENU_ROWS.start].to_vec();
    push(&mut session, Key::JOY_FIRE);
    let expected = "(retour),BAS,EXAMINER,PRENDRE,POSER,OUVRIR,CRIER,TOUT PRENDRE,INVENTAIRE,REGARDER,\
        ATTENDRE,SAUVER,CHARGER,RECOMMENCER";
    assert_eq!(menu(&session).0.join(","), expected);
    assert_eq!(
        session.screen_rows()[..MENU_ROWS.start],
        picture,
        "the menu hides no more"
    );
    push(&mut session, Key::JOY_FIRE2);
    choose(
        &mut session,
        &["OUVRIR", "PORTE", "(retour)", "(retour)", "(retour)"],
    );
    assert_eq!((session.wait(), session.state()), (Wait::Command, state));
    assert!(session.screenshot() == screen);
}

#[test]
fn a_long_list_has_pages() {
    let declared = (1..=40).map(|n| format!("#LIBELLE O{n},PION {n}\n#OBJET {n},M,O{n}\n"));
    let placed = (1..=40).map(|n| format!("#OBJET_VISIBLE {n}\n"));
    let script: String = declared
        .chain(["#SALLE 0\n#NORD 0\n".into()])
        .chain(placed)
        .collect();
    let mut session = start(&script);
    choose(&mut session, &["PRENDRE", "PION 39"]);
    assert_eq!(
        session.state().things[38].place,
        dedale::internals::game::Place::Carried
    );
}

#[test]
fn the_menus_offer_topics_and_spell_what_they_must_not_show() {
    let mut session = start(
        r#"#VERBE sésame
        #SALLE salon,"Salon"
        #NORD salon
        #AU_LIEU sésame
            #DIRE "Il s'ouvre."
        #REPONSE 42
            #DIRE "Déclic."
        #OBJET bague,"une bague"
            #LIEU JOUEUR
        #OBJET coffre,"un coffre"
            #NATURE FIXE,CONTENANT
        #OBJET berthe,"Berthe"
            #NATURE PERSONNE
            #SUJET temps,pluie
                #DIRE "Il pleut."
            #SUJET crime
                #SI LIEU(bague,coffre)
                #DIRE "Pas moi.""#,
    );
    push(&mut session, Key::JOY_FIRE);
    let mut offered = Vec::new();
    for _ in 0..6 {
        offered.extend(menu(&session).0);
        push(&mut session, Key::JOY_RIGHT);
    }
    assert!(
        offered.contains(&"(épeler)".into()) && !offered.contains(&"SÉSAME".into()),
        "{offered:?}"
    );
    push(&mut session, Key::JOY_FIRE2);

    choose(&mut session, &["PARLER", "Berthe"]);
    assert_eq!(menu(&session).0, ["(retour)", "(c'est tout)", "temps"]);
    push(&mut session, Key::JOY_DOWN);
    push(&mut session, Key::JOY_FIRE);
    assert!(session.screen_text().contains("> PARLER Berthe de temps"));
    assert!(session.screen_text().contains("Il pleut."));
    choose(&mut session, &["METTRE DANS", "bague", "coffre"]);
    assert!(session.screen_text().contains("> METTRE bague dans coffre"));
    choose(&mut session, &["(épeler)", "4", "2", "OK"]);
    assert!(session.screen_text().contains("Déclic."));
}
