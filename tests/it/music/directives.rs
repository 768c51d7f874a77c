//! The language's music directives, in games on the emulated machine.
//!
//! Each song holds one note, so the sound chip's periods tell which is playing.

use super::listen::{assert_pitch, during};
use super::rig::song;
use dedale::internals::compile::protocol::Wait;
use dedale::internals::cpc::{Key, Output};
use dedale::internals::files::MemoryFiles;
use dedale::internals::session::{Compiled, FRAME, SECOND, Session, Setup, Software};
use std::sync::Arc;

const A2: u16 = 568;
const A3: u16 = 284;
const A4: u16 = 142;
const A5: u16 = 71;
const SILENCE: [u16; 3] = [0; 3];

const SONGS: &str = "
    #MUSIQUE_JEU 0,low.mus
    #MUSIQUE_JEU 1,high.mus
    #SON_JEU 0,beep.mus";
const PICTURES: &str = "
    #NOM_IMAGE pictures.map
    #IMAGE 1,1,0,4000
    #IMAGE 2,1,4000,4000";

/// Room 1 leads north to 2, and that to 3, which wins.
fn script(songs: &str, first_room: &str, second_room: &str) -> String {
    format!(
        "#LIBELLE LIEU,Un lieu.
         #VUE 1,1,LIEU
         #VUE 2,1,LIEU
         #VERBE CMD_CHANTER,chanter
         #VERBE CMD_SIFFLER,siffler
         #ARRIVEE 3
         {songs}
         #SALLE 1\n#CHGT_VUE 1\n#NORD 2\n{first_room}
         #SALLE 2\n#CHGT_VUE 2\n#NORD 3\n#SUD 1\n{second_room}
         #SALLE 3\n#CHGT_VUE 1"
    )
}

fn on(event: &str, result: &str) -> String {
    format!("{event}\n#RESULTAT {result}\n")
}

/// Compiled songs end to end, each for an address of its own, between bytes that are no song.
fn bundle(lead: usize, texts: [&str; 2]) -> Vec<u8> {
    let mut bytes = vec![0xEE; lead];
    for (text, address) in texts.into_iter().zip([0x4000, 0x1234]) {
        let mut compiled = song(text).relocated(address);
        assert!(compiled.len() <= 100);
        compiled.resize(100, 0xEE);
        bytes.extend(compiled);
    }
    bytes
}

fn compile(script: &str) -> Arc<Compiled> {
    let mut random = fastrand::Rng::with_seed(1);
    let files = MemoryFiles::default()
        .with("game.avg", script)
        .with("low.mus", "A: a2/1")
        .with("high.mus", "A: a3/1")
        .with("beep.mus", "C: a5/1")
        .with("rising.mus", "tempo 60  A: a2/1 \nloop\n A: a3")
        .with("restless.mus", "@x: pitch (0..20)  A: @x a3/1")
        .with(
            "busy.mus",
            "tempo 375  A: @bass (c/32 >d)*64  B: @harp (e/32 >f)*64  C: (!snare/32 >c3)*64",
        )
        .with("tunes.bin", bundle(16, ["A: a2/1", "A: a3/1"]))
        .with("sounds.bin", bundle(300, ["C: a4/1", "C: a5/1"]))
        .with(
            "pictures.map",
            Vec::from_iter((0..8000).map(|_| random.u8(..))),
        );
    Compiled::load("game.avg".as_ref(), &files).unwrap_or_else(|faults| panic!("{faults}"))
}

fn play(script: &str) -> Session {
    Session::at_first_prompt(&compile(script), &Setup::default()).unwrap()
}

/// Each channel's period, or 0 if it is silent.
fn periods(session: &Session) -> [u16; 3] {
    let psg = session.machine().psg_registers();
    [0, 1, 2].map(|channel| match psg[8 + channel] {
        0 => 0,
        _ => u16::from_le_bytes([psg[2 * channel], psg[2 * channel + 1]]),
    })
}

fn heard(session: &mut Session) -> [u16; 3] {
    session.run_for(3 * FRAME);
    periods(session)
}

fn after(session: &mut Session, command: &str) -> [u16; 3] {
    session.command(command).unwrap();
    heard(session)
}

/// Turns pages until the intro or the ending shows.
fn run_to_screen(session: &mut Session) {
    let waits = |session: &Session| matches!(session.wait(), Wait::Screen | Wait::More);
    assert!(session.run_until(30 * SECOND, waits));
    if session.wait() == Wait::More {
        session.tap(&[Key::RETURN]);
        assert!(session.run_until(30 * SECOND, |session| session.wait() == Wait::Screen));
    }
}

#[test]
fn a_tune_from_its_own_file_reaches_the_speakers() {
    let mut session = play(&script(SONGS, &on("#ENTREE", "ACT_PLAY_MUS,1"), ""));
    let mut samples = Vec::new();
    for _ in 0..30 {
        let (frame, samples) = (None, Some(&mut samples));
        session.run_frame(&mut Output { frame, samples });
    }
    assert_pitch(&during(&samples, 0.2..0.5), 220.0);
}

#[test]
fn tunes_and_sounds_are_found_at_their_offsets_in_shared_files() {
    let songs = "
        #OFFSET_MUSIQUE 16\nTAILLE_MUSIQUE 200\n#NOM_MUSIQUE tunes.bin
        #MUSIQUE_JEU 0,100\n#MUSIQUE_JEU 7,0
        #OFFSET_SON 300\nTAILLE_SON 200\n#NOM_SON sounds.bin
        #SON_JEU 0,100\n#SON_JEU 7,0";
    let room = |number: u8| {
        let actions = ["MUS", "SND"].map(|what| format!("#ACTION %1,ACT_PLAY_{what},{number}"));
        format!("#VAR_SALLE 1\n{}", actions.join("\n"))
    };
    let mut session = play(&script(songs, &room(0), &room(7)));
    assert_eq!(heard(&mut session), [A3, 0, A5]);
    assert_eq!(after(&mut session, "nord"), [A2, 0, A4]);
}

#[test]
fn a_size_that_cuts_a_song_short_is_an_error() {
    for family in ["MUSIQUE", "SON"] {
        let songs = format!("TAILLE_{family} 40\n#NOM_{family} a.bin\n#{family}_JEU 0,0");
        let files = MemoryFiles::default()
            .with("game.avg", script(&songs, "", ""))
            .with("a.bin", song("A: c").relocated(0x4000));
        let faults = Compiled::load("game.avg".as_ref(), &files).err().unwrap();
        assert!(faults.to_string().contains("a.bin: at byte"), "{faults}");
    }
}

#[test]
fn the_tune_that_is_playing_is_not_restarted() {
    let room = "#VAR_SALLE 1\n#ACTION %1,ACT_PLAY_MUS,0";
    let mut session = play(&script("#MUSIQUE_JEU 0,rising.mus", room, room));
    assert_eq!(heard(&mut session), [A2, 0, 0]);
    session.run_for(4 * SECOND);
    for command in ["attendre", "nord", "sud"] {
        assert_eq!(after(&mut session, command), [A3, 0, 0], "{command}");
    }
}

#[test]
fn a_stopped_tune_is_silent_and_starts_again_from_its_beginning() {
    let rules = on("#COMMANDE CMD_CHANTER", "ACT_PLAY_MUS,0");
    let rules = rules + &on("#COMMANDE CMD_SIFFLER", "ACT_STOP_MUS");
    let mut session = play(&script("#MUSIQUE_JEU 0,rising.mus", &rules, ""));
    assert_eq!(heard(&mut session), SILENCE);
    for _ in 0..2 {
        assert_eq!(after(&mut session, "chanter"), [A2, 0, 0]);
        session.run_for(4 * SECOND);
        assert_eq!(heard(&mut session), [A3, 0, 0]);
        assert_eq!(after(&mut session, "siffler"), SILENCE);
    }
}

#[test]
fn a_sound_plays_once_over_the_tune_or_alone() {
    let whistle = on("#COMMANDE CMD_SIFFLER", "ACT_PLAY_SND,0");
    let with_tune = on("#ENTREE", "ACT_PLAY_MUS,0") + &whistle;
    for (songs, rules, tune) in [
        (SONGS, &with_tune, A2),
        ("#SON_JEU 0,beep.mus", &whistle, 0),
    ] {
        let mut session = play(&script(songs, rules, ""));
        assert_eq!(after(&mut session, "siffler"), [tune, 0, A5]);
        session.run_for(2 * SECOND);
        assert_eq!(heard(&mut session), [tune, 0, 0]);
    }
}

#[test]
fn a_sound_outlasts_the_loading_of_a_room_and_its_tune() {
    let leave = on("#COMMANDE CMD_SIFFLER", "ACT_PLAY_SND,0") + "#RESULTAT RES_CMD_DEPL,2";
    let songs = format!("{SONGS}{PICTURES}");
    let mut session = play(&script(&songs, &leave, &on("#ENTREE", "ACT_PLAY_MUS,1")));
    assert_eq!(after(&mut session, "siffler"), [A3, 0, A5]);
}

#[test]
fn the_tune_follows_undoing_loading_and_starting_again() {
    let sing = on("#COMMANDE CMD_CHANTER", "ACT_PLAY_MUS,0");
    let mut session = play(&script(SONGS, &sing, &on("#ENTREE", "ACT_PLAY_MUS,1")));
    for (command, tune) in [
        ("chanter", A2),
        ("sauver 1", A2),
        ("nord", A3),
        ("annuler", A2),
        ("nord", A3),
        ("charger 1", A2),
        ("recommencer", 0),
    ] {
        assert_eq!(after(&mut session, command), [tune, 0, 0], "{command}");
    }
}

#[test]
fn the_intro_and_the_ending_play_their_tunes() {
    let texts = "#INTRO_AVECTEXTE\n#INTRO_TEXTE >Bonjour\n#FIN_AVECTEXTE\n#FIN_TEXTE >Adieu";
    for (directives, intro, ending) in [
        ("", 0, 0),
        ("#INTRO_AVECMUSIQUE", A2, 0),
        ("#FIN_AVECMUSIQUE", 0, A2),
        ("#INTRO_MUSIQUE 1\n#FIN_MUSIQUE 0", A3, A2),
        ("#INTRO_MUSIQUE 0\n#FIN_MUSIQUE 1", A2, A3),
    ] {
        let game = compile(&script(&format!("{SONGS}\n{texts}\n{directives}"), "", ""));
        let mut session = Session::new(Software::Game(game), &Setup::default()).unwrap();
        run_to_screen(&mut session);
        assert_eq!(heard(&mut session), [intro, 0, 0], "{directives}");
        assert_eq!(after(&mut session, "nord"), SILENCE, "{directives}");
        session.type_text("nord\n");
        run_to_screen(&mut session);
        assert_eq!(heard(&mut session), [ending, 0, 0], "{directives}");
    }
}

#[test]
fn the_intro_and_the_ending_may_be_a_tune_alone() {
    let songs = format!("{SONGS}\n#INTRO_MUSIQUE 0\n#FIN_MUSIQUE 1");
    let game = compile(&script(&songs, "", ""));
    let mut session = Session::new(Software::Game(game), &Setup::default()).unwrap();
    run_to_screen(&mut session);
    assert_eq!(heard(&mut session), [A2, 0, 0]);
    assert_eq!(after(&mut session, "nord"), SILENCE);
    assert_eq!(after(&mut session, "nord"), [A3, 0, 0]);
    assert_eq!(after(&mut session, "recommencer"), SILENCE);
}

#[test]
fn no_note_hangs_while_the_disc_is_read_or_written() {
    let songs = format!("#MUSIQUE_JEU 0,restless.mus\n#MUSIQUE_JEU 1,restless.mus{PICTURES}");
    let [first, second] = ["0", "1"].map(|tune| on("#ENTREE", &format!("ACT_PLAY_MUS,{tune}")));
    let mut session = play(&script(&songs, &first, &second));
    for command in ["nord\n", "sauver 1\n", "charger 1\n"] {
        session.type_text(command);
        let mut log = Vec::new();
        for _ in 0..750 {
            session.run_frame(&mut Output::default());
            log.push(periods(&session)[0]);
        }
        assert_eq!(session.wait(), Wait::Command);
        // This tune changes its note at every tick.
        let runs = Vec::from_iter(log.chunk_by(|a, b| a == b));
        let (gaps, notes): (Vec<&[u16]>, Vec<_>) = runs.iter().partition(|run| run[0] == 0);
        assert!(notes.iter().all(|note| note.len() <= 2), "{command}{log:?}");
        // Nor does it stutter between sectors, or fail to come back.
        assert!((1..=4).contains(&gaps.len()), "{command}{log:?}");
        assert_ne!(log[log.len() - 1], 0);
    }
}

#[test]
fn the_busiest_music_does_not_move_the_split_between_picture_and_text() {
    let songs = format!("#MUSIQUE_JEU 0,busy.mus\n#SON_JEU 0,busy.mus{PICTURES}");
    let rules = on("#COMMANDE CMD_CHANTER", "ACT_PLAY_MUS,0") + "#RESULTAT ACT_PLAY_SND,0";
    let mut session = play(&script(&songs, &rules, ""));
    session.command("chanter").unwrap();
    let mut frames = Vec::new();
    for _ in 0..60 {
        let frame = session.screenshot();
        if !frames.contains(&frame) {
            frames.push(frame);
        }
        session.run_frame(&mut Output::default());
    }
    assert!(frames.len() <= 2, "only the cursor may blink");
}
