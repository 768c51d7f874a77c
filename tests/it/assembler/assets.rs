//! Pictures, songs, the font and the drivers, from a source.

use super::*;
use dedale::internals::media::music::Song;
use dedale::internals::media::zx0;

const TUNE: &str = "A: c d e f";

/// Red, white, clear, black; and below, the same with an odd grey at the end.
fn picture() -> Vec<u8> {
    let line = [[255, 0, 0, 255], [255; 4], [9, 9, 9, 0], [0, 0, 0, 255]];
    let mut image = image::RgbaImage::from_fn(4, 2, |x, _| image::Rgba(line[x as usize]));
    image[(3, 1)] = image::Rgba([60, 60, 60, 255]);
    let mut file = std::io::Cursor::new(Vec::new());
    image.write_to(&mut file, image::ImageFormat::Png).unwrap();
    file.into_inner()
}

fn made(source: &str) -> Result<Vec<u8>, String> {
    let files = MemoryFiles::default()
        .with("main.asm", source)
        .with("a.png", picture())
        .with("cut.png", &picture()[..40])
        .with("a.mus", TUNE)
        .with("bad.mus", "A: c h");
    let program = asm::assemble(Path::new("main.asm"), &files, &[]);
    program.map(|it| it.bytes).map_err(|it| it.to_string())
}

#[test]
fn a_palette_is_the_gate_array_s_bytes() {
    let bytes = made(" defpal 1, 1,24,6").unwrap();
    assert_eq!(bytes[..5], [0x8D, 0x44, 0x4A, 0x4C, 0x44]);
    assert_eq!(bytes[5..], [0x44; 13]);
}

#[test]
fn a_pixel_takes_the_last_pen_of_its_colour_or_pen_0_if_clear() {
    let pixels = |mode, rest| {
        let source = format!(" nocode\n defpal {mode}, 0,6,26,0\n code\n {rest}");
        made(&source).unwrap()
    };
    assert_eq!(pixels(1, "incpic \"a.png\",0,0,4,1"), [0b1001_0101]);
    assert_eq!(pixels(0, "incpic \"a.png\",0,0,4,1"), [0x84, 0x44]);
    assert_eq!(pixels(0, "incpic \"a.png\",1,0,2"), [0x08, 0x08]);
    let packed = pixels(0, "incpacked \"a.png\",0,0,2");
    assert_eq!(
        zx0::unpack(&packed, zx0::Version::Two, 99).unwrap(),
        [0x84, 0x84]
    );
}

#[test]
fn a_song_is_compiled_for_its_place() {
    let song = Song::read(TUNE.as_bytes(), Path::new("a.mus")).unwrap();
    let bytes = made(" org &1234\n incsong \"a.mus\"").unwrap();
    assert_eq!(bytes, song.relocated(0x1234));
}

#[test]
fn a_font_gives_its_extra_characters_to_the_strings_below() {
    let bytes = made(" deffont \"ée\u{300}\"\n db \"èe\u{301}a\",'é'+1").unwrap();
    let (glyphs, text) = bytes.split_at(8 * 98);
    assert_eq!(text, [129, 128, b'a', 129]);
    assert_eq!(
        glyphs[8 * usize::from(b'_' - b' ')..][..8],
        [0, 0, 0, 0, 0, 0, 0, 0xFF]
    );
    assert_ne!(glyphs[8 * 96..][..8], glyphs[8 * 97..]);
}

#[test]
fn the_player_needs_no_file_and_no_other_driver() {
    let source =
        " org &4000\n include \"dedale:symbols.asm\"\n include \"dedale:music/player.asm\"";
    let program = assemble(source).unwrap();
    let start = program.symbol("music_start").unwrap() as u16;
    assert!(
        program
            .line_at(start)
            .unwrap()
            .path()
            .ends_with("music/player.asm")
    );
}

#[test]
fn each_fault_names_its_cause() {
    let pens = " defpal 0, 0,6,26\n";
    let cases = [
        (" incpic \"a.png\"".into(), "needs a `defpal` above"),
        (
            format!("{pens} incpic \"a.png\""),
            "the pixel at 3,1 is #3C3C3C",
        ),
        (
            " defpal 0,0,6\n incpic \"a.png\"".into(),
            "at 1,0 has colour 26",
        ),
        (
            format!("{pens} incpic \"a.png\",1"),
            "3 pixels are not whole bytes",
        ),
        (
            format!("{pens} incpic \"a.png\",2,0,4"),
            "4 is out of range for a width",
        ),
        (
            format!("{pens} incpic \"a.png\",0,2"),
            "2 is out of range for y",
        ),
        (format!("{pens} incpic \"cut.png\""), "cannot be read"),
        (format!("{pens} incpic \"a.mus\""), "no known picture"),
        (
            " defpal 2, 0,1,2".into(),
            "mode 2 takes 1 to 2 colours, not 3",
        ),
        (" defpal 0, 27".into(), "27 is out of range for a colour"),
        (" defpal".into(), "a mode is missing"),
        (" incsong \"a.mus\"".into(), "&0100 or above"),
        (" org &100\n incsong \"bad.mus\"".into(), "bad.mus:1:6"),
        (" deffont \"Ω\"".into(), "font has no `Ω`"),
        (" deffont \"é\"\n db \"à\"".into(), "`à` is not ASCII"),
        (
            " include \"dedale:kitt.asm\"".into(),
            "did you mean `kit.asm`",
        ),
    ];
    for (source, cause) in cases {
        let faults = made(&source).unwrap_err();
        assert!(faults.contains(cause), "{source}: {faults}");
    }
}
