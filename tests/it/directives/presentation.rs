//! The game's name, its first and last words, and its sides.

use super::DECLARATIONS;
use crate::support::{compiled, red_square};
use dedale::internals::compile::protocol::Wait;
use dedale::internals::files::MemoryFiles;
use dedale::internals::session::{SECOND, Session, Setup, Slot, Software};

fn run_to_screen(session: &mut Session) -> String {
    assert!(
        session.run_until(30 * SECOND, |session| !session.is_typing()
            && session.wait() == Wait::Screen)
    );
    session.screen_text()
}

fn power_on(lines: &str) -> Session {
    let game = compiled(MemoryFiles::default(), &format!("{DECLARATIONS}{lines}"));
    Session::new(Software::Game(game), &Setup::default()).unwrap()
}

#[test]
fn the_title_shows_the_name() {
    let screen = run_to_screen(&mut power_on("#NOM_JEU L'Été ; fin, suite"));
    assert!(screen.contains("L'Été ; fin, suite"), "{screen}");
}

#[test]
fn the_intro_keeps_its_spaces_and_the_ending_follows_a_win() {
    let mut session = power_on(
        "#NORD 3\n#BAS 4\n#SALLE 3\n#SALLE 4\n#ARRIVEE 3
         #INTRO_AVECTEXTE\n#INTRO_TEXTE >Il était\n#INTRO_TEXTE >   une   fois
         #FIN_AVECTEXTE\n#FIN_TEXTE >Et voilà.",
    );
    let screen = run_to_screen(&mut session);
    assert!(screen.contains("Il était\n   une   fois"), "{screen}");
    assert!(!session.command("b").unwrap().contains("Et voilà."));
    session.command("o").unwrap();
    assert!(session.command("n").unwrap().contains("Et voilà."));
}

#[test]
fn masks_choose_the_sides_unless_they_are_automatic() {
    let sides = |lines: &str| {
        let files = MemoryFiles::default().with("a.png", red_square());
        let script = format!(
            "{DECLARATIONS}#VUE 4,%10,NUIT\n#IMAGE 4,%10,a.png\n#SUD 3\n#SALLE 3\n#CHGT_VUE 4\n#NORD 1\n{lines}"
        );
        let game = compiled(files, &script);
        let mut session = Session::at_first_prompt(&game, &Setup::default()).unwrap();
        assert!(
            session
                .command("s")
                .unwrap()
                .contains("La nuit est tombée.")
        );
        (game.build.sides.len(), session.inserted())
    };
    assert_eq!(sides(""), (3, Some(Slot::Side(3))));
    assert_eq!(sides("#FACES AUTO"), (1, Some(Slot::Side(1))));
}
