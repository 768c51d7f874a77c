//! CPC pictures, tunes, games and maps.

use super::http::Server;
use super::{GAME, between, site};
use crate::music::listen::assert_pitch;
use dedale::internals::cpc::SAMPLE_RATE;

#[test]
fn a_cpc_screen_is_converted_with_its_palette_and_keeps_its_shape() {
    // An OCP palette: mode 0, then twelve bytes for each pen. &54 is black and &4C is bright red.
    let mut palette = vec![0x54; 239];
    palette[..3].fill(0);
    palette[3 + 12..3 + 24].fill(0x4C);
    let mut screen = vec![0; 16384];
    screen[0] = 0x80;
    let folder = site("IMAGE:\ntitle.scr\n:")
        .with("www/TITLE.SCR", screen)
        .with("www/title.pal", palette);
    let html = folder.built("index.html");
    assert!(
        html.contains("src=\"TITLE.SCR.png\"") && html.contains("image-rendering:pixelated"),
        "{html}"
    );
    let picture = image::open(folder.path("out/TITLE.SCR.png"))
        .unwrap()
        .into_rgb8();
    assert_eq!(picture.dimensions(), (320, 200));
    assert_eq!(
        [0, 1, 2].map(|x| picture.get_pixel(x, 0).0),
        [[255, 0, 0], [255, 0, 0], [0, 0, 0]]
    );
}

#[test]
fn a_tune_is_recorded_once_through_at_its_pitch() {
    let folder = site("SOUNDS:\n*\n:")
        .with("www/a.mus", "tempo 150\nA: a4/2 e4/2")
        .with("www/b.mp3", "");
    assert_eq!(
        between(&folder.built("index.html"), "src=\"", "\""),
        ["a.mus.wav", "b.mp3"]
    );
    let samples = hound::WavReader::open(folder.path("out/a.mus.wav"))
        .unwrap()
        .into_samples::<i16>();
    let wave = Vec::from_iter(samples.map(|it| f64::from(it.unwrap()) / 32_768.0));
    let at = |seconds: f64| (seconds * f64::from(SAMPLE_RATE)) as usize;
    assert!((at(1.6)..at(1.7)).contains(&wave.len()), "{}", wave.len());
    assert_pitch(&wave[at(0.1)..at(0.4)], 440.0);
    assert_pitch(&wave[at(0.9)..at(1.2)], 329.6);

    // A player seeks by asking for a range.
    let server = Server::start(&folder, "");
    let part = server
        .visitor()
        .with("Range", "bytes=8-11")
        .get("/a.mus.wav");
    assert_eq!((part.status, part.body.as_str()), (206, "WAVE"));
}

#[test]
fn a_game_outside_the_site_is_offered_with_its_discs_and_its_map() {
    let folder = site("GAME:\n../game.avg\n:\nMAP:\n../game.avg\n:").with("game.avg", GAME);
    let html = folder.built("index.html");
    assert_eq!(
        between(&html, "src=\"", "\""),
        ["index.files/game.html", "index.files/game-map.svg"]
    );
    assert!(
        html.contains("href=\"index.files/game-1.dsk\"") && !html.contains("inbox"),
        "{html}"
    );
    folder.run("build game.avg");
    assert!(folder.read("out/index.files/game-1.dsk") == folder.read("game-1.dsk"));
    assert_eq!(
        folder.text("out/index.files/game-map.svg"),
        folder.run("map game.avg")
    );
}

#[test]
fn the_server_shows_each_saved_edit_and_tells_only_the_author_of_mistakes() {
    let folder = site("first\nMAP:\ngame.avg\n:")
        .with("www/game.avg", GAME)
        .with("www/a/index.page", "")
        .with("www/b.page", "");
    let server = Server::start(&folder, "");
    let visitor = server.visitor();
    let first = visitor.get("/");
    assert!(
        first.body.contains("first")
            && visitor
                .get("/index.files/game-map.svg")
                .body
                .contains("Cellar")
    );

    let folder = folder.with("www/game.avg", GAME.replace("Cellar", "Attic"));
    assert!(
        visitor
            .get("/index.files/game-map.svg")
            .body
            .contains("Attic")
    );
    assert_ne!(visitor.get("/").header("etag"), first.header("etag"));

    let folder = folder.with("www/index.page", "second [link|nowhere]");
    assert!(
        visitor.get("/").body.contains("<p>second link</p>")
            && !visitor.get("/").body.contains("nowhere")
    );
    assert_eq!(
        folder
            .text("errors.txt")
            .matches("the site has no `nowhere`")
            .count(),
        1
    );
    assert_eq!(visitor.get("/a").header("location"), "/a/");
    assert_eq!(visitor.get("//b").header("location"), "/b.html");
}
