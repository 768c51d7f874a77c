use super::{Author, SCRIPT, edited};
use crate::support::{Folder, stderr, stdout};
use dedale::internals::cpc::{Frame, Output};
use dedale::internals::host::HostStudio;
use dedale::internals::host::capture::{Film, Monitor};
use dedale::internals::session::{SECOND, Setup};
use image::AnimationDecoder;

/// What the game printed, and what dedale said beside it.
fn terminal(script: &str, lines: &str) -> (String, String) {
    let folder = Folder::new().with("game.avg", script);
    let run = || {
        let mut play = folder.command(&["play", "game.avg", "--terminal"]);
        play.write_stdin(lines).assert().success()
    };
    (stdout(run()), stderr(run()))
}

#[test]
fn the_terminal_goes_gives_sets_and_rewinds() {
    let script = edited(SCRIPT, &[("Bonjour.", "Bonjour {coups}.")]);
    let lines =
        "/set Coups = 40\n/give clé\n/go 2\n/save 2\nposer cle\n/back\ninventaire\nnord\n/load 2\n";
    let (printed, told) = terminal(&script, lines);
    let answer = |line: &str| printed.split("> ").find(|it| it.starts_with(line)).unwrap();
    assert!(answer("/go").contains("Bonjour 41."), "{printed}");
    assert!(answer("inventaire").contains("CLÉ"), "{printed}");
    assert!(answer("/load").contains("Une cave") && told.contains("loaded game-quick2.sna"));
}

#[test]
fn a_wrong_aid_says_why() {
    let faults = [
        ("/go 77", "no room 77"),
        ("/give lamp", "did you mean `LAMPE`"),
        ("/give porte", "PORTE is fixed"),
        ("/set globale 256", "takes 0 to 255"),
        ("/set coup 1", "did you mean `coups`"),
        ("/go", "expected `/go ROOM`"),
        ("/save 0", "1 to 9"),
        ("/fly", "/help"),
    ];
    let (_, told) = terminal(SCRIPT, &faults.map(|(line, _)| line).join("\n"));
    for (_, cause) in faults {
        assert!(told.contains(cause), "{cause}: {told}");
    }
}

#[test]
fn the_trace_tells_which_rule_fired_or_why_none_did() {
    let guarded =
        "#COMMANDE CMD_LIRE,3\n#SI coups > 5\n#RESULTAT RES_CMD_AFFLIBELLE,TRESOR\n#SALLE 9";
    let folder = Folder::new().with("game.avg", edited(SCRIPT, &[("#SALLE 9", guarded)]));
    let mut author = Author::of(folder, None);
    author.studio.set_tracing(true);
    let here = author.folder.path("game.avg").display().to_string();
    for (line, expected) in [
        (
            "ouvrir porte",
            "no rule of room 1 or #PARTOUT is for CMD_OUVRIR PORTE(2)\n:25: CMD_OUVRIR PORTE(2) CLÉ(1) names other objects",
        ),
        ("sud", ":30: #ENTREE fires"),
        (
            "lire lampe",
            ":35: CMD_LIRE LAMPE(3) has a condition that is false",
        ),
        ("soulever lampe", ":33: CMD_SOULEVER LAMPE(3) fires"),
        (
            "soulever lampe",
            ":33: CMD_SOULEVER LAMPE(3) is UNIQUE, and has fired before",
        ),
    ] {
        author.says(line);
        assert_eq!(
            author.session().take_notes().join("\n").replace(&here, ""),
            expected
        );
    }
}

#[test]
fn the_trace_tells_when_the_object_of_a_rule_is_away() {
    let script =
        "#SALLE a\n#OBJET chat,\"un chat\"\n#TRAJET a,b\n#REPONSE minou\n#GAGNER\n#SALLE b";
    let (printed, said) = terminal(script, "/trace\nz\nminou\n");
    assert!((printed + &said).contains("#REPONSE minou needs chat at hand"));
}

#[test]
fn a_program_s_quick_save_is_the_whole_machine() {
    let folder = Folder::new().with("a.asm", " org &4000\nnext: inc hl\n jr next");
    let mut studio =
        HostStudio::of_program(Some(&folder.path("a.asm")), &Setup::default(), "").unwrap();
    studio.save_quick(1).unwrap();
    let saved = studio.session.machine().snapshot();
    studio.session.run_for(SECOND);
    studio.load_quick(1).unwrap();
    assert!(studio.session.machine().snapshot() == saved);
}

#[test]
fn a_film_ends_on_the_last_frame_and_lasts_as_long() {
    let mut author = Author::in_the_cellar();
    author.session().type_text("nord\n");
    let (mut film, mut frame) = (Film::start(Monitor::Colour), author.session().screenshot());
    for _ in 0..100 {
        author.session().run_frame(&mut Output {
            frame: Some(&mut frame),
            samples: None,
        });
        film.add(&frame);
    }
    let gif = image::codecs::gif::GifDecoder::new(std::io::Cursor::new(film.finish())).unwrap();
    let images = gif.into_frames().collect_frames().unwrap();
    let millis: u32 = images.iter().map(|it| it.delay().numer_denom_ms().0).sum();
    assert!(
        images.len() > 2 && (1980..=2000).contains(&millis),
        "{millis}"
    );
    let last = images.last().unwrap().buffer();
    assert_eq!(last.width() as usize, Frame::WIDTH);
    let is_alike = |(x, y, pixel): (u32, u32, &image::Rgba<u8>)| {
        pixel.0[..3] == frame.rgb(x as usize, y as usize / 2)
    };
    assert!(last.enumerate_pixels().all(is_alike));
}
