//! `dedale play` in the terminal, and sessions of games.

use crate::support::{Folder, play, replay, stderr, stdout};
use dedale::internals::compile::protocol::{TEXT_ROWS, Wait};
use dedale::internals::cpc::Frame;
use dedale::internals::game::RoomId;
use dedale::internals::media::font;
use dedale::internals::session::{SECOND, Session};

const CELLAR: &str = "
#LIBELLE CLE,CLÉ
#LIBELLE CAVE,Une cave où flotte un âcre parfum de bœuf fumé, « façon Noël ».
#LIBELLE COUR,Une cour. Le dé montre {de}.
#LIBELLE RECIT,1{/}2{/}3{/}4{/}5{/}6{/}7{/}8{/}9{/}10{/}11{/}12{/}La fin du récit.
#OBJET 1,F,CLE
#VARIABLE de
#VUE 1,1,CAVE
#VUE 2,1,COUR
#SALLE 1
    #CHGT_VUE 1
    #HAUT 2
    #OBJET_VISIBLE 1
    #COMMANDE CMD_LIRE,1,0,RES_CMD_AFFLIBELLE,RECIT,0,0
    #ENTREE
        #FAIRE de = HASARD(1,30000)
#SALLE 2
    #CHGT_VUE 2
    #BAS 1
";

fn play_piped(folder: &Folder, input: &str) -> assert_cmd::assert::Assert {
    folder
        .command(&["play", "cave.avg", "--terminal"])
        .write_stdin(input)
        .assert()
}

/// Knows nothing of the session's own reader: a cell is whichever glyph its lit pixels draw.
fn text_in_pixels(frame: &Frame, (left, top): (usize, usize)) -> String {
    let paper = frame.pixel(left + 639, top + 199);
    let cell = |row: usize, column: usize| {
        let lit = |x: usize, y: usize| {
            frame.pixel(left + 16 * column + 2 * x, top + 8 * row + y) != paper
        };
        let shape: [u8; 8] =
            std::array::from_fn(|y| (0..8).map(|x| u8::from(lit(x, y)) << (7 - x)).sum());
        font::glyphs()
            .find(|&(_, glyph)| glyph == shape)
            .map_or('?', |(character, _)| character)
    };
    let rows = TEXT_ROWS.flat_map(|row| (0..40).map(move |column| cell(row, column)).chain([' ']));
    words(&rows.collect::<String>())
}

fn words(text: &str) -> String {
    text.split_whitespace().collect::<Vec<_>>().join(" ")
}

#[test]
fn the_pixels_show_the_text_that_replays_see() {
    let mut session = play(CELLAR);
    let seen = words(&session.command("regarder").unwrap());
    assert!(
        seen.contains("un âcre parfum de bœuf fumé, « façon Noël »."),
        "{seen}"
    );
    let shown = text_in_pixels(&session.screenshot(), session.screen_origin());
    assert!(shown.contains(&seen), "{shown}");
    assert!(
        words(&session.screen_text()).contains(&seen),
        "{}",
        session.screen_text()
    );
}

#[test]
fn the_seed_sets_the_games_draws() {
    let roll = |seed| 1 + dedale::internals::game::Random::from_seed(seed).draw(30_000);
    replay(CELLAR, &format!("expect var de = {}", roll(0)));
    replay(CELLAR, &format!("seed 77\nexpect var de = {}", roll(77)));
}

#[test]
fn a_clone_goes_on_from_the_same_moment() {
    let mut first = play(CELLAR);
    let mut second = first.clone();
    first.command("prendre clé").unwrap();
    assert_ne!(first.state(), second.state());
    second.command("prendre clé").unwrap();
    assert_eq!(
        (first.state(), first.micros()),
        (second.state(), second.micros())
    );
}

#[test]
fn a_pasted_text_goes_through_pages_and_disc_swaps() {
    let mut session = play(CELLAR);
    session.type_text("lire clé\nsauver\nhaut\ncharger\nprendre clé\nh\n");
    let is_done = |session: &Session| !session.is_typing() && session.wait() == Wait::Command;
    assert!(session.run_until(60 * SECOND, is_done));
    assert!(
        session.text().contains("La partie 1 est chargée"),
        "{}",
        session.text()
    );
    assert!(session.text().contains("Vous prenez"), "{}", session.text());
    assert_eq!(session.state().room, RoomId(2));
}

#[test]
fn an_engine_that_hangs_is_reported() {
    let mut session = play(CELLAR);
    session.type_text("haut\n");
    session.finish_typing().unwrap();
    assert_eq!(session.wait(), Wait::Busy);
    let registers = session.machine_mut().registers_mut();
    (registers.iff1, registers.halted) = (false, true);
    assert!(
        session
            .run_to_prompt()
            .unwrap_err()
            .message
            .english()
            .contains("still busy")
    );
}

#[test]
fn piped_commands_are_played_and_echoed() {
    let folder = Folder::new().with("cave.avg", CELLAR);
    let input = format!("lire la clé\r\n\n{}\nΩ\x1b[2J\nhaut", "a".repeat(200));
    let run = play_piped(&folder, &input).success();
    assert_eq!(
        String::from_utf8_lossy(&run.get_output().stderr)
            .matches("not typed")
            .count(),
        2
    );
    let output = stdout(run);
    assert!(
        output.contains("> lire la clé\n1\n2\n") && output.contains("La fin du récit."),
        "{output}"
    );
    assert!(
        output.contains("> haut\nUne cour.") && !output.contains('\x1b'),
        "{output}"
    );
    assert_eq!(output, stdout(play_piped(&folder, &input)));
    assert_eq!(folder.names(), ["cave.avg"]);
}

#[test]
fn without_a_display_the_game_plays_in_the_terminal() {
    let folder = Folder::new().with("cave.avg", CELLAR);
    let mut command = folder.command(&["play", "cave.avg"]);
    for variable in ["DISPLAY", "WAYLAND_DISPLAY", "WAYLAND_SOCKET"] {
        command.env_remove(variable);
    }
    if cfg!(not(target_os = "linux")) {
        command.arg("--terminal");
    }
    assert!(stdout(command.write_stdin("haut\n").assert().success()).contains("Une cour."));
}

#[test]
fn saves_outlive_the_run_and_a_change_of_prose() {
    let folder = Folder::new().with("cave.avg", CELLAR);
    let saving = play_piped(&folder, "prendre clé\nhaut\nsauver 3\n").success();
    let told = String::from_utf8_lossy(&saving.get_output().stdout);
    assert!(
        told.contains("> sauver 3\nLa partie 3 est sauvée.\n\n"),
        "{told}"
    );
    assert!(
        !told.contains("Chargement") && !told.contains("Insérez"),
        "{told}"
    );
    assert!(stderr(saving).contains("wrote cave-saves.dsk"));
    let saves = folder.read("cave-saves.dsk");

    let folder = folder.with("cave.avg", CELLAR.replace("Une cour.", "Un patio."));
    let output = stdout(play_piped(&folder, "charger 3\ni\n").success());
    assert!(
        output.contains("Un patio.") && output.contains("Vous portez"),
        "{output}"
    );
    assert!(folder.read("cave-saves.dsk") == saves);
    assert_eq!(
        folder.names(),
        ["cave-saves.dsk", "cave-saves.json", "cave.avg"]
    );
}

#[test]
fn a_damaged_save_file_is_refused_and_kept() {
    let folder = Folder::new()
        .with("cave.avg", CELLAR)
        .with("cave-saves.dsk", "precious");
    assert!(stderr(play_piped(&folder, "sauver\n").code(1)).contains("cave-saves.dsk: "));
    assert_eq!(folder.read("cave-saves.dsk"), b"precious");
}

#[test]
fn built_discs_play_without_their_script() {
    let folder = Folder::new().with("cave.avg", CELLAR);
    folder.dedale(&["build", "cave.avg", "-o", "out"]).success();
    let mut saving = folder.command(&["run", "out/cave-1.dsk", "--terminal"]);
    let saving = stdout(saving.write_stdin("haut\nsauver\n").assert().success());
    assert!(
        saving.contains("bœuf fumé") && saving.contains("est sauvée"),
        "{saving}"
    );
    let loading = folder.dedale(&[
        "run",
        "out/cave-1.dsk",
        "--frames",
        "1000",
        "--type",
        r"\ncharger\n",
    ]);
    assert!(stdout(loading.success()).contains("Une cour."));
    let replay = "load out/cave-1.dsk\n> haut\nexpect text \"une cour\"";
    folder
        .with("a.replay", replay)
        .dedale(&["test", "a.replay"])
        .success();
}

#[test]
fn a_faulty_script_is_reported_and_not_played() {
    let folder = Folder::new().with("cave.avg", CELLAR.replace("#HAUT 2", "#HAUT 3"));
    assert!(stderr(play_piped(&folder, "").code(1)).contains("cave.avg:12"));
}
