//! `--record`, and bug reports.

use crate::run::ECHO;
use crate::support::{Folder, repository, stderr, stdout};
use dedale::internals::cpc::{Key, Output};
use dedale::internals::game::Random;
use dedale::internals::host::HostStudio;
use dedale::internals::session::{SECOND, Setup};

const CELLAR: &str = "
#LIBELLE CLE,CLÉ
#LIBELLE CAVE,Une cave.
#LIBELLE COUR,Une cour.
#OBJET 1,F,CLE
#VARIABLE de
#VUE 1,1,CAVE
#VUE 2,1,COUR
#ZONE 1,RECTANGLE(0,0,50,50),CMD_PRENDRE,1
#SALLE 1
    #CHGT_VUE 1
    #HAUT 2
    #OBJET_VISIBLE 1
#SALLE 2
    #CHGT_VUE 2
    #BAS 1
    #ENTREE
        #FAIRE de = HASARD(1,30000)
";

/// Counts the scans in which it sees the joystick pushed up.
const COUNTER: &str = " org &4000
next:   call &BB24
        rra
        jr nc,next
        ld hl,(&C000)
        inc hl
        ld (&C000),hl
        jr next";

fn cellar() -> Folder {
    Folder::new().with("cave.avg", CELLAR)
}

fn piped(folder: &Folder, line: &str, input: &str) -> String {
    let mut command = folder.command(&Vec::from_iter(line.split(' ')));
    stderr(command.write_stdin(input).assert().success())
}

/// Once it is seen to pass.
fn text_of(folder: &Folder, replay: &str) -> String {
    folder.run(&format!("test {replay}"));
    String::from_utf8(folder.read(replay)).unwrap()
}

fn recorded(folder: &Folder, mut studio: HostStudio, play: impl FnOnce(&mut HostStudio)) -> String {
    let recording = studio.record_to(&folder.path("a.replay")).unwrap();
    play(&mut studio);
    let told = recording.finish(&studio.session).unwrap();
    assert!(!told.contains("warning"), "{told}");
    text_of(folder, "a.replay")
}

fn unseeded() -> Setup {
    Setup {
        seed: None,
        ..Setup::default()
    }
}

#[test]
fn any_generator_has_its_seed() {
    for state in [1, 0x9E00_1234, u32::MAX] {
        assert_eq!(Random::from_seed(Random(state).seed()), Random(state));
    }
}

#[test]
fn a_game_is_written_as_its_commands_with_their_progress_and_a_transcript() {
    let folder = cellar();
    piped(
        &folder,
        "play cave.avg --terminal --record a.replay",
        "prendre la clé\nh\nb\n/back\n",
    );
    let replay = text_of(&folder, "a.replay");
    let steps = "\nexpect room 1\n> prendre la cle\nexpect has 1  # CLÉ\n> h\nexpect room 2\n\
        expect transcript a.1.txt\n";
    let transcript = String::from_utf8(folder.read("a.1.txt")).unwrap();
    assert!(
        transcript.contains("> prendre la cle\nVous prenez la CLÉ."),
        "{transcript}"
    );
    assert!(
        replay.contains(steps) && !replay.contains("> b"),
        "{replay}"
    );
    assert!(
        replay.contains("game cave.avg\n") && !replay.contains("restore"),
        "{replay}"
    );
}

#[test]
fn a_reworded_sentence_is_shown_and_renewed_and_the_replay_is_not_touched() {
    let folder = cellar();
    piped(&folder, "play cave.avg --terminal --record a.replay", "h\n");
    let replay = [&folder.read("a.replay")[..], b"expect var de > 0 # mine\n"].concat();
    let reworded = CELLAR.replace("Une cour.", "Un jardin.");
    let folder = folder.with("a.replay", &replay).with("cave.avg", reworded);
    let failure = stdout(folder.dedale(&["test", "a.replay"]).code(1));
    assert!(failure.contains("--bless renews the file"), "{failure}");
    let said = folder.run("test a.replay --bless");
    let at = |text| {
        said.find(text)
            .unwrap_or_else(|| panic!("no {text} in {said}"))
    };
    assert!(at("\n-Une cour.") < at("\n+Un jardin.") && at("\n+Un jardin.") < at("wrote a.1.txt"));
    assert_eq!(folder.read("a.replay"), replay);
    // A change in what the commands achieve is not a matter of wording.
    let folder = folder.with("cave.avg", CELLAR.replace("#HAUT 2", "#NORD 2"));
    let transcript = folder.read("a.1.txt");
    folder.dedale(&["test", "a.replay", "--bless"]).code(1);
    assert_eq!(folder.read("a.1.txt"), transcript);
}

#[test]
fn answers_taken_from_the_log_are_those_that_playing_again_gives() {
    let record = |pause| {
        let folder = cellar();
        let script = folder.path("cave.avg");
        let mut studio = HostStudio::of_script(&script, None, &Setup::default()).unwrap();
        studio.session.hides_disc_talk = true;
        let replay = recorded(&folder, studio, |HostStudio { session, .. }| {
            for line in [
                "prendre clé",
                "sauver",
                "h",
                "xyzzy",
                "annuler",
                "poser clé",
                "charger",
                "i",
            ] {
                session.command(line).unwrap();
            }
            session.run_for(pause);
            assert_eq!(session.has_logged_every_answer(), pause == 0);
        });
        (replay, String::from_utf8(folder.read("a.1.txt")).unwrap())
    };
    assert_eq!(record(0), record(1));
}

#[test]
fn an_earlier_saved_game_is_restored_even_if_only_lines_were_typed() {
    let folder = cellar();
    piped(&folder, "play cave.avg --terminal", "h\nsauver\n");
    piped(
        &folder,
        "play cave.avg --terminal --record a.replay",
        "charger\nb\n",
    );
    assert!(text_of(&folder, "a.replay").contains("restore a.1.sna\nexpect room 2\n> b\n"));
}

#[test]
fn cheats_and_earlier_saved_games_are_restored() {
    let folder = cellar();
    piped(&folder, "play cave.avg --terminal", "prendre clé\nsauver\n");
    let told = piped(
        &folder,
        "play cave.avg --terminal",
        "charger\n/go 2\nposer clé\n/bug\n",
    );
    assert!(told.contains("wrote dedale-001.seen.png"), "{told}");
    let replay = text_of(&folder, "dedale-001.replay");
    let steps = "restore dedale-001.1.sna\nexpect room 2\n> poser cle\nexpect not has 1";
    assert!(
        replay.contains(steps) && !replay.contains("pas de partie"),
        "{replay}"
    );
}

#[test]
fn pointing_and_menus_are_written_as_words_and_the_draws_are_the_player_s() {
    let folder = cellar();
    let studio = HostStudio::of_script(&folder.path("cave.avg"), None, &unseeded()).unwrap();
    let mut drawn = 0;
    let replay = recorded(&folder, studio, |HostStudio { session, .. }| {
        session.run_for(7 * SECOND);
        session.click((10, 10)).unwrap();
        session.tap(&[Key::TAB]);
        session.tap(&[Key::RETURN]);
        session.run_for(2 * SECOND);
        drawn = session.state().variables[0];
    });
    assert!(
        replay.contains("> prendre la clé\n") && replay.contains("> haut\n"),
        "{replay}"
    );
    assert!(!replay.contains("restore"), "{replay}");
    (folder.with("a.replay", format!("{replay}expect var de = {drawn}"))).run("test a.replay");
}

#[test]
fn a_scenario_waits_as_long_as_the_player_did() {
    let script = repository("examples/first-scenario/first-scenario.yaml");
    let folder = Folder::new().with("ferry.yaml", std::fs::read(script).unwrap());
    let setup = Setup::default();
    let studio = HostStudio::of_script(&folder.path("ferry.yaml"), None, &setup).unwrap();
    let replay = recorded(&folder, studio, |HostStudio { session, .. }| {
        for line in [
            "1",
            "1",
            "go waiting room",
            "examine bench",
            "take token",
            "insert token",
            "go quay",
            "go gangway",
        ] {
            session.command(line).unwrap();
        }
        session.run_for(7 * SECOND);
        session.command("look").unwrap();
        session.run_for(16 * SECOND);
    });
    // Seven seconds are 350.6 frames, and the clock's start and stop each fall anywhere in one.
    let has_waited = |frames| replay.contains(&format!("\nwait {frames} frames\n"));
    assert!((349..=351).any(has_waited), "{replay}");
    assert!(
        replay.contains("expect lost") && !replay.contains("restore"),
        "{replay}"
    );
}

#[test]
fn lines_typed_into_a_program_stay_lines() {
    let folder = Folder::new().with("echo.asm", ECHO);
    piped(&folder, "run echo.asm --terminal --record a.replay", "Hi\n");
    let replay = text_of(&folder, "a.replay");
    assert!(
        replay.contains("> Hi\nexpect transcript a.2.txt\nexpect screen a.1.png\n# `--record`"),
        "{replay}"
    );
    assert!(
        String::from_utf8(folder.read("a.2.txt"))
            .unwrap()
            .contains("[H][i][")
    );
}

#[test]
fn a_joystick_is_played_again_to_the_same_memory_without_what_was_rewound() {
    let folder = Folder::new().with("count.asm", COUNTER);
    let studio = HostStudio::of_program(Some(&folder.path("count.asm")), &unseeded(), "").unwrap();
    let mut count = 0;
    let replay = recorded(&folder, studio, |studio| {
        let hold = |studio: &mut HostStudio, key, frames| {
            for (down, frames) in [(false, 9), (true, frames)] {
                studio.session.set_key(key, down);
                (0..frames).for_each(|_| studio.session.run_frame(&mut Output::default()));
            }
            studio.session.set_key(key, false);
        };
        hold(studio, Key::JOY_UP, 12);
        studio.remember_now();
        hold(studio, Key::JOY_FIRE, 5);
        assert!(studio.rewind(0));
        hold(studio, Key::JOY_UP, 3);
        studio.session.run_for(SECOND / 10);
        count = studio.session.machine().peek(0xC000);
    });
    assert!(
        replay.contains("hold JOY_UP 12 frames\nwait 9 frames\nhold JOY_UP 3 frames"),
        "{replay}"
    );
    (folder.with("a.replay", format!("{replay}expect mem &C000 = {count}"))).run("test a.replay");
}

#[test]
fn the_disc_in_drive_b_is_copied_beside_the_replay() {
    let folder = Folder::new().with("echo.asm", ECHO);
    folder.run("asm echo.asm -o b.dsk");
    piped(
        &folder,
        "run --drive-b b.dsk --terminal --record a.replay",
        "Hi\n",
    );
    std::fs::remove_file(folder.path("b.dsk")).unwrap();
    let replay = text_of(&folder, "a.replay");
    assert!(
        replay.contains("insert_b a.1.dsk\n> Hi\nexpect transcript"),
        "{replay}"
    );
}

#[test]
fn a_file_that_is_not_a_recording_is_not_replaced() {
    let folder = cellar().with("mine.replay", "game cave.avg\n> h");
    folder.refuses(
        "play cave.avg --terminal --record mine.replay",
        1,
        "left as it is",
    );
    assert_eq!(folder.read("mine.replay"), b"game cave.avg\n> h");
}
