//! Live reload: what happens to the game being played when one of its files is saved.

use super::{Author, OPENING, PATIENCE, SCRIPT, edited};
use crate::support::{Folder, engine_sources, play};
use dedale::internals::compile::protocol::Wait;
use dedale::internals::cpc::Drive;
use dedale::internals::game::{Direction, Outcome, RoomId};
use dedale::internals::host::HostStudio;
use dedale::internals::media::dsk::Disc;
use dedale::internals::session::{SECOND, Setup};
use dedale::internals::studio::Reload;

const NEW_TEXT: (&str, &str) = ("cave humide", "cave bien seche");

#[test]
fn a_changed_text_shows_as_if_the_game_had_always_had_it() {
    let mut author = Author::in_the_cellar();
    let before = author.session().state();
    std::fs::write(author.folder.path("game.avg"), edited(SCRIPT, &[NEW_TEXT])).unwrap();
    assert!(author.takes_up().is_empty());
    assert_eq!(
        author.session().state(),
        before,
        "no entry rule has run again"
    );
    assert!(
        author.sees().contains("Une cave bien seche."),
        "{}",
        author.sees()
    );

    let mut played = play(&edited(SCRIPT, &[NEW_TEXT]));
    for line in OPENING.into_iter().chain(["attendre", "annuler"]) {
        played.command(line).unwrap();
    }
    for session in [&mut played, author.session()] {
        session.command("regarder").unwrap();
    }
    assert!(author.session().screenshot() == played.screenshot());
}

#[test]
fn adding_and_reordering_declarations_keeps_the_state() {
    let mut author = Author::in_the_cellar();
    let lost = author.edits(&[
        ("#VARIABLE coups\n#VARIABLE tours,5", "#VARIABLE neuve,3\n#VARIABLE tours,7\n#VARIABLE coups"),
        ("#SALLE 1\n", "#LIBELLE SEAU,SEAU\n#OBJET 4,M,SEAU\n#SALLE 0\n#CHGT_VUE 3\n#OUEST 2\n#OBJET_VISIBLE 4\n#COMMANDE CMD_VIDER,4,UNIQUE\n#RESULTAT RES_CMD_AFFLIBELLE,BONJOUR\n#SALLE 1\n"),
        ("#NORD 1\n", "#NORD 1\n#EST 0\n#OBJET_FIXE 4\n"),
        ("Un écu brille", "Deux écus brillent"),
    ]);
    assert_eq!(lost, [""; 0]);
    assert_eq!((author.room(), author.carried()), (2, vec![1]));
    assert_eq!(
        ["coups", "tours", "neuve"].map(|name| author.variable(name)),
        [1, 7, 3]
    );
    let state = author.session().state();
    assert_eq!(
        state.rooms[&RoomId(1)].exits[Direction::Up],
        Some(RoomId(9))
    );
    assert_eq!(state.spent, [false, true]);
    let screen = author.sees().to_uppercase();
    assert!(
        screen.contains("SEAU") && screen.contains("EST"),
        "{screen}"
    );
    assert!(!author.says("soulever lampe").contains("écus"));
    author.says("est");
    assert!(author.says("vider seau").contains("Bonjour"));
}

#[test]
fn renumbered_rooms_and_objects_are_recognised_by_their_texts() {
    let mut author = Author::in_the_cellar();
    let lost = author.edits(&[
        ("#SALLE 2", "#SALLE 5"),
        ("#SUD 2", "#SUD 5"),
        ("#OBJET 1,", "#OBJET 7,"),
        ("#OBJET_VISIBLE 1", "#OBJET_VISIBLE 7"),
        ("CMD_OUVRIR,2,1", "CMD_OUVRIR,2,7"),
    ]);
    assert_eq!(
        (lost.len(), author.room(), author.carried()),
        (0, 5, vec![7])
    );
    assert_eq!(author.session().state().spent, [true]);
}

#[test]
fn a_reload_lists_what_it_cannot_carry_over() {
    let mut author = Author::in_the_cellar();
    let cellar = &SCRIPT[SCRIPT.find("#SALLE 2").unwrap()..SCRIPT.find("#SALLE 9").unwrap()];
    let lost = author.edits(&[(cellar, ""), ("#SUD 2\n", ""), ("#VARIABLE coups\n", "")]);
    let expected = [
        "your place in room 2: you are at the start",
        "coups = 1",
        "a spent CMD_SOULEVER of room 2",
    ];
    assert_eq!(
        lost,
        expected.map(|what| format!("not carried over: {what}"))
    );
    assert_eq!((author.room(), author.carried()), (1, vec![1]));
    assert!(author.sees().contains("Une cour"));
}

#[test]
fn the_last_good_build_plays_on_through_errors() {
    let mut author = Author::in_the_cellar();
    author.writes("game.avg", edited(SCRIPT, &[("#SUD 2", "#SDU 2")]));
    assert!(matches!(author.reloads(), Reload::Failed(_)));
    assert!(
        author
            .studio
            .faults()
            .unwrap()
            .english()
            .contains("game.avg:22")
    );
    assert!(author.says("nord").contains("Une cour pavée"));
    author.writes("game.avg", SCRIPT);
    assert!(matches!(author.reloads(), Reload::Mended) && author.studio.faults().is_none());

    std::fs::remove_file(author.folder.path("game.avg")).unwrap();
    assert!(matches!(author.reloads(), Reload::Failed(_)));
    author.edits(&[("cour pavée", "cour de terre")]);
    assert!(author.sees().contains("Une cour de terre") && author.carried() == [1]);
}

#[test]
fn includes_and_pictures_are_watched() {
    let picture = |colour: [u8; 3]| {
        let mut png = std::io::Cursor::new(Vec::new());
        let image = image::RgbImage::from_pixel(320, 128, colour.into());
        image.write_to(&mut png, image::ImageFormat::Png).unwrap();
        png.into_inner()
    };
    let label = "#LIBELLE COUR,Une cour pavée.";
    let folder = Folder::new()
        .with(
            "game.avg",
            edited(SCRIPT, &[(label, "#INCLURE more/cour.avg")]),
        )
        .with("more/cour.avg", format!("{label}\n#IMAGE 1,1,cour.png"))
        .with("more/cour.png", picture([255, 0, 0]));
    let mut author = Author::of(folder, None);
    author.says("prendre cle");
    let middle = |author: &mut Author| author.session().screenshot().rgb(384, 100);
    assert_eq!(middle(&mut author), [255, 0, 0]);

    author.writes("more/cour.png", picture([0, 0, 255]));
    author.takes_up();
    assert_eq!(middle(&mut author), [0, 0, 255]);
    author.writes("more/cour.avg", "#LIBELLE COUR,Une cour sans image.");
    author.takes_up();
    assert!(author.sees().contains("Une cour sans image") && author.carried() == [1]);
}

#[test]
fn a_recording_goes_on_through_edits_and_expects_the_latest_text() {
    let mut author = Author::new();
    let path = author.folder.path("a.replay");
    let recording = author.studio.record_to(&path).unwrap();
    author.says("prendre cle");
    author.writes(
        "game.avg",
        format!("{SCRIPT}\n#LIBELLE_MOTEUR PRIS,Dans la poche."),
    );
    author.takes_up();
    author.says("poser cle");
    recording.finish(&author.studio.session).unwrap();
    let replay = String::from_utf8(author.folder.read("a.replay")).unwrap();
    let transcript = String::from_utf8(author.folder.read("a.1.txt")).unwrap();
    assert!(
        transcript.contains("> prendre cle\nDans la poche."),
        "{transcript}"
    );
    assert!(
        replay.contains("> poser cle") && !replay.contains("restore"),
        "{replay}"
    );
}

#[test]
fn the_engine_s_sources_are_watched() {
    let mut folder = Folder::new().with("game.avg", SCRIPT);
    for (name, source) in engine_sources() {
        folder = folder.with(&format!("z80/{name}"), source);
    }
    let mut author = Author::of(folder, Some("z80"));
    author.says("prendre cle");
    let editor = String::from_utf8(author.folder.read("z80/input/editor.asm")).unwrap();
    author.writes(
        "z80/input/editor.asm",
        edited(&editor, &[("ld a,'>'", "ld a,'?'")]),
    );
    author.takes_up();
    assert!(
        author.sees().lines().any(|row| row.starts_with('?')),
        "{}",
        author.sees()
    );

    for (broken, cause) in [
        ("ld a,nothing", "z80/input/editor.asm"),
        ("jr $", "still busy"),
    ] {
        author.writes(
            "z80/input/editor.asm",
            edited(&editor, &[("ld a,'>'", broken)]),
        );
        assert!(matches!(author.reloads(), Reload::Failed(_)));
        let faults = author.studio.faults().unwrap().english().replace('\\', "/");
        assert!(faults.contains(cause), "{faults}");
    }
    assert!(author.says("inventaire").contains("CLÉ"));
}

#[test]
fn an_edit_may_come_in_the_intro_in_a_turn_or_after_the_end() {
    let mut author = Author::new();
    author.edits(&[("Essai", "Autre titre")]);
    assert!(author.session().wait() == Wait::Screen && author.sees().contains("Autre titre"));

    author.says(OPENING[0]);
    author.says(OPENING[1]);
    author.session().type_text("sud\n");
    let has_moved =
        |session: &dedale::internals::session::Session| session.state().room == RoomId(2);
    assert!(author.session().run_until(10 * SECOND, has_moved));
    author.edits(&[NEW_TEXT]);
    assert_eq!((author.room(), author.variable("coups")), (2, 1));

    author.says("nord");
    author.says("haut");
    author.edits(&[("Un toit", "Un grand toit")]);
    assert_eq!(author.session().state().outcome, Some(Outcome::Won));
    assert!(author.sees().contains("Un grand toit"));
    author.edits(&[
        ("#ARRIVEE 9", "#ARRIVEE 8"),
        (
            "#SALLE 9\n",
            "#SALLE 8\n#CHGT_VUE 3\n#SALLE 9\n#BAS 1\n#HAUT 8\n",
        ),
    ]);
    assert!(author.says("bas").contains("Une cour"));
}

#[test]
fn z80_source_starts_again_when_it_is_saved() {
    let source =
        |letter| format!(" org &4000\n call &BB06\n call &BB5A\n ld a,'{letter}'\n jp &BB5A");
    let folder = Folder::new().with("a.asm", source('A'));
    let mut studio =
        HostStudio::of_program(Some(&folder.path("a.asm")), &Setup::default(), "x").unwrap();
    studio.session.run_for(SECOND);
    assert_eq!(studio.session.text(), "xA");
    std::fs::write(folder.path("a.asm"), source('B') + "\n").unwrap();
    assert!(matches!(studio.reload(PATIENCE), Some(Reload::Done { .. })));
    studio.session.run_for(SECOND);
    assert_eq!(studio.session.text(), "xB");
}

#[test]
fn the_drives_keep_their_discs_when_z80_source_is_saved() {
    // Sends the disc controller's Sense Drive Status command for each drive, and stores the results
    // from &5000.
    const SENSE_DRIVE_STATUS: &str = " org &4000
        ld bc,&FB7F
        rept 2,unit
        ld a,4
        out (c),a
        ds 40
        ld a,unit
        out (c),a
        ds 40
        in a,(c)
        ld (&5000+unit),a
        ds 40
        endr
        ret";
    const IS_PROTECTED: u8 = 0x40;
    let folder = Folder::new().with("a.asm", " org &4000\n ret");
    let mut studio =
        HostStudio::of_program(Some(&folder.path("a.asm")), &Setup::default(), "").unwrap();
    let discs = [Disc::data_format(), Disc::system_format()];
    let [a, b] = discs.clone().map(|disc| studio.session.add_disc(disc));
    studio.session.insert(a);
    studio.session.insert_in_drive_b(b);
    studio.session.set_protected(true);
    std::fs::write(folder.path("a.asm"), SENSE_DRIVE_STATUS).unwrap();
    assert!(matches!(studio.reload(PATIENCE), Some(Reload::Done { .. })));
    studio.session.run_for(SECOND);
    let machine = studio.session.machine();
    for (drive, disc) in [Drive::A, Drive::B].into_iter().zip(&discs) {
        assert!(machine.disc(drive) == Some(disc));
        assert_ne!(machine.peek(0x5000 + drive as u16) & IS_PROTECTED, 0);
    }
}

#[test]
fn the_terminal_reloads_while_it_waits_for_a_line() {
    use std::io::{BufRead, BufReader, Write};
    use std::process::{Command, Stdio};

    let folder = Folder::new().with("game.avg", SCRIPT);
    let mut game = Command::new(env!("CARGO_BIN_EXE_dedale"))
        .args(["play", "--terminal"])
        .arg(folder.path("game.avg"))
        .env_remove("DEDALE_ROMS")
        .stdin(Stdio::piped())
        .stdout(Stdio::piped())
        .stderr(Stdio::null())
        .spawn()
        .unwrap();
    let (sender, printed) = std::sync::mpsc::channel();
    let lines = BufReader::new(game.stdout.take().unwrap()).lines();
    std::thread::spawn(move || {
        lines
            .map_while(Result::ok)
            .try_for_each(|line| sender.send(line))
    });
    let expect = |words| while !printed.recv_timeout(PATIENCE).unwrap().contains(words) {};
    let mut keyboard = game.stdin.take().unwrap();
    keyboard.write_all(b"prendre cle\nsud\n").unwrap();
    expect("Bonjour");
    std::fs::write(folder.path("game.avg"), edited(SCRIPT, &[NEW_TEXT])).unwrap();
    expect("cave bien seche");
    keyboard.write_all(b"inventaire\n").unwrap();
    expect("CLÉ");
    drop(keyboard);
    assert!(game.wait().unwrap().success());
}
