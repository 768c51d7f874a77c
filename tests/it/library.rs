//! The library's supported face, used as another crate would. `src/lib.rs` has its example.

use crate::support::{Folder, repository};
use dedale::Game;

const MILL: &str = "examples/first-steps/first-steps.avg";

#[test]
fn a_rust_test_plays_a_game_to_its_end() -> Result<(), dedale::Error> {
    let mut play = Game::build(repository(MILL))?.play(0)?;
    assert_eq!(play.command("take the moon")?, play.text());
    let solution = include_str!("../../examples/first-steps/first-steps.replay");
    let (_, steps) = solution.split_once("# The door is shut").unwrap();
    assert!(!play.is_won());
    play.replay(&format!("#{steps}"))?;
    assert!(play.is_won() && !play.is_lost());

    let screen = image::load_from_memory(&play.screenshot()).unwrap();
    assert_eq!((screen.width(), screen.height()), (768, 544));
    Ok(())
}

#[test]
fn a_failed_step_names_its_line_and_the_game_goes_on() -> Result<(), dedale::Error> {
    let mut play = Game::build(repository(MILL))?.play(0)?;
    let failure = play.replay("> east\nexpect room yard").unwrap_err();
    assert!(failure.to_string().contains("steps:2:"), "{failure}");
    assert!(play.replay("seed 3").is_err());
    play.replay("expect room bank")
}

#[test]
fn the_discs_and_warnings_are_those_of_the_command() {
    let script = "oops\n#ARRIVEE 2\n#SALLE 1\n#SUD 2\n#SALLE 2";
    let folder = Folder::new().with("a.avg", script);
    let game = Game::build(folder.path("a.avg")).unwrap();
    folder.run("build a.avg");
    assert!(game.discs() == [folder.read("a-1.dsk")]);
    assert!(matches!(&game.warnings()[..], [only] if only.contains("a.avg:1:1")));
}

#[test]
fn a_failed_build_still_tells_the_warnings_of_the_script() {
    let script = "oops\n#ARRIVEE 2\n#SALLE 1\n#SUD 2\n#SALLE 2\n#MUSIQUE_JEU 0,a.mus";
    let folder = Folder::new().with("a.avg", script).with("a.mus", "A: h");
    let faults = Game::build(folder.path("a.avg")).err().unwrap().to_string();
    assert!(
        faults.contains("a.avg:1:1") && faults.contains("a.mus:1:4"),
        "{faults}"
    );
}
