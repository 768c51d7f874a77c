//! One game or replay, written in each of the ways that people and their tools write it.

use super::GAME;
use crate::support::{Folder, compiled, red_square, replay_with};
use dedale::internals::files::MemoryFiles;
use dedale::internals::media::amsdos::{self, FileName};
use dedale::internals::media::music::Song;
use dedale::internals::media::picture::{self, Font};
use dedale::internals::media::sna::Snapshot;
use dedale::internals::session::{Compiled, Setup};
use dedale::internals::{asm, replay};
use unicode_normalization::UnicodeNormalization;

/// With an AMSDOS header, with padding, and with both.
fn from_a_disc(bytes: &[u8]) -> Vec<(&'static str, Vec<u8>)> {
    let padded = |bytes: &[u8], unit: usize, filler| {
        let mut padded = bytes.to_vec();
        padded.resize(bytes.len().next_multiple_of(unit), filler);
        padded
    };
    let headed = amsdos::binary(&FileName::DISC, 0x4000, 0, bytes).unwrap();
    vec![
        (
            "a header, and rubbish to the block's end",
            padded(&headed, 1024, b'x'),
        ),
        ("a header", headed),
        ("Ctrl-Z to the record's end", padded(bytes, 128, 0x1A)),
        ("zeros to the block's end", padded(bytes, 1024, 0)),
    ]
}

/// Every way of storing the text that must not change its meaning.
fn encodings(text: &str) -> Vec<(&'static str, Vec<u8>)> {
    let windows = text.replace('\n', "\r\n");
    let utf16 = |order: fn(u16) -> [u8; 2]| {
        format!("\u{feff}{windows}")
            .encode_utf16()
            .flat_map(order)
            .collect()
    };
    let mut all = vec![
        ("UTF-8 with a mark", format!("\u{feff}{windows}").into()),
        ("UTF-16LE", utf16(u16::to_le_bytes)),
        ("UTF-16BE", utf16(u16::to_be_bytes)),
        (
            "Windows-1252",
            encoding_rs::WINDOWS_1252.encode(&windows).0.into(),
        ),
        ("CR", text.replace('\n', "\r").into()),
        (
            "a word processor's breaks",
            text.replace('\n', "\u{2028}").into(),
        ),
        ("no last break", text.trim_end().into()),
        ("a final Ctrl-Z", format!("{windows}\x1a").into()),
        ("decomposed accents", text.nfd().collect::<String>().into()),
        ("margins", text.replace('\n', " \t\n\u{a0}\t").into()),
        (
            "invisible characters",
            text.replace('\n', "\n\u{200b}").into(),
        ),
    ];
    all.extend(from_a_disc(windows.as_bytes()));
    all
}

#[test]
fn a_script_gives_the_same_discs_however_it_is_written() {
    let expected = &compiled(MemoryFiles::default(), GAME).build.sides;
    let typeset = GAME
        .replace('\'', "’")
        .replace("\"ça\"", "“ça”")
        .replace('-', "–")
        .replace("...", "…");
    let lower = GAME
        .replace("#SALLE", "#Salle")
        .replace("#VUE 1,1,FORÊT", "#vue 1,1,forêt");
    let spaced = GAME
        .replace(" 1,1,", "\t1\u{a0},\u{202f}1 ,\t")
        .replace(" = ", "\u{a0}=\t");
    let spellings = [
        ("typography", typeset),
        ("odd case", lower),
        ("odd spaces", spaced),
    ];
    for (name, bytes) in encodings(GAME)
        .into_iter()
        .chain(spellings.map(|(name, text)| (name, text.into())))
    {
        let files = MemoryFiles::default().with("a.avg", bytes);
        let game = Compiled::load("a.avg".as_ref(), &files)
            .unwrap_or_else(|faults| panic!("{name}: {faults}"));
        assert!(
            game.build.sides == *expected && game.build.warnings.is_empty(),
            "{name}"
        );
    }
}

#[test]
fn a_scenario_gives_the_same_discs_however_it_is_written() {
    let text = "titre: Été\nsalles:\n  - id: forêt\n    texte: L'orée d'un bois.\n    choix:\n      - vers: forêt\n        bouton: \"Rêver\"\n";
    let sides = |name: &str, bytes: Vec<u8>| {
        let game = Compiled::load(
            "a.yaml".as_ref(),
            &MemoryFiles::default().with("a.yaml", bytes),
        );
        game.unwrap_or_else(|faults| panic!("{name}: {faults}"))
            .build
            .sides
            .clone()
    };
    let spellings = [
        (
            "odd case",
            text.replace("titre", "TITRE")
                .replace("vers: forêt", "Vers: forêt"),
        ),
        (
            "typography",
            text.replace('\'', "’")
                .replace("\"Rêver\"", "“Rêver”")
                .replace("- ", "– "),
        ),
        (
            "no-break spaces",
            text.replace("  ", "\u{a0} ")
                .replace(": ", "\u{202f}:\u{a0}")
                .replace('\n', "\u{a0}\n"),
        ),
    ];
    // Indentation has a meaning here.
    let stored = encodings(text)
        .into_iter()
        .filter(|(name, _)| *name != "margins");
    let expected = sides("as it is", text.into());
    for (name, bytes) in stored.chain(spellings.map(|(name, text)| (name, text.into()))) {
        assert!(sides(name, bytes) == expected, "{name}");
    }
}

#[test]
fn a_replay_passes_however_it_is_written() {
    let text = "game Été.avg\nexpect text \"L'orée\"\nexpect var degrés = -6\n> j'attends\nexpect not text \"comprends\"\n> sud\nexpect won\n";
    let spellings = [
        (
            "English typography",
            text.replace(" \"", " “")
                .replace("\"\n", "”\n")
                .replace('\'', "’")
                .replace('-', "–"),
        ),
        (
            "French typography",
            text.replace(" \"", " «\u{a0}").replace("\"\n", "\u{a0}»\n"),
        ),
        ("capitals", text.to_uppercase()),
        ("odd spaces", text.replace(' ', "\u{a0}\t")),
        (
            "a Windows path",
            text.replace("Été.avg", "C:\\Mes jeux\\ÉTÉ.AVG"),
        ),
        (
            "a Mac's path",
            text.replace("Été.avg", "“/Users/zoé/Mes jeux/Été.avg”"),
        ),
    ];
    let all = encodings(text)
        .into_iter()
        .chain(spellings.map(|(name, text)| (name, text.into())));
    let mut files = MemoryFiles::default().with("E\u{301}te\u{301}.avg", GAME);
    let mut paths = Vec::new();
    for (name, bytes) in all {
        files = files.with(name, bytes);
        paths.push(name.into());
    }
    for verdict in replay::run_all(&paths, &files, &Setup::default()) {
        assert!(verdict.failure.is_none(), "{}", verdict.failure.unwrap());
    }
}

#[test]
fn z80_source_and_tunes_read_alike_however_they_are_stored() {
    for (name, bytes) in encodings("; été\ndébut: ld a,'x'\n jr début\n") {
        let program = asm::assemble("a".as_ref(), &MemoryFiles::default().with("a", bytes), &[]);
        assert_eq!(program.unwrap().bytes, [0x3E, b'x', 0x18, 0xFC], "{name}");
    }
    let files = MemoryFiles::default()
        .with("a", " include \"LIB\\été.asm\"")
        .with("lib/E\u{301}te\u{301}.ASM", " ret");
    assert_eq!(
        asm::assemble("a".as_ref(), &files, &[]).unwrap().bytes,
        [0xC9]
    );
    let tune = "; été\n$thème: c4/4 d e f\nA: $thème\n";
    let read = |bytes: &[u8]| Song::read(bytes, "a".as_ref()).map_err(|fault| fault.to_string());
    for (name, bytes) in encodings(tune) {
        assert_eq!(read(&bytes), Ok(read(tune.as_bytes()).unwrap()), "{name}");
    }
}

#[test]
fn assets_read_alike_with_a_header_or_padding() {
    let noise = |length: usize| {
        (0..length)
            .map(|at| (at * 7 % 251 + 1) as u8)
            .collect::<Vec<_>>()
    };
    // Ten lines of 40 dots, then the trailer.
    let window = [noise(50), vec![0, 40, 0, 10, 0]].concat();
    for plain in [window, noise(4000), noise(16_384), red_square()] {
        for (name, bytes) in from_a_disc(&plain) {
            assert!(
                picture::read(&bytes, false).unwrap() == picture::read(&plain, false).unwrap(),
                "{name}, {} bytes",
                plain.len()
            );
        }
    }
    let palette = [vec![1], noise(238)].concat();
    for (name, bytes) in from_a_disc(&palette) {
        assert_eq!(
            picture::read_palette(&bytes),
            Ok(picture::read_palette(&palette).unwrap()),
            "{name}"
        );
    }
    for (name, bytes) in from_a_disc(&noise(768)) {
        assert_eq!(
            Font::read(&bytes, false).unwrap().glyph('!').unwrap()[..],
            noise(16)[8..],
            "{name}"
        );
    }
    let song = Song::read(b"A: c4/4 d", "a".as_ref()).unwrap();
    for (name, bytes) in from_a_disc(&song.relocated(0x4000)) {
        assert_eq!(Song::read(&bytes, "a".as_ref()).unwrap(), song, "{name}");
    }
    let snapshot = super::stored::stored("counter.sna");
    let mut padded = snapshot.clone();
    padded.resize(snapshot.len().next_multiple_of(128), 0x1A);
    assert!(Snapshot::parse(&padded) == Ok(Snapshot::parse(&snapshot).unwrap()));
}

#[test]
fn a_name_from_another_machine_finds_its_file() {
    let files = MemoryFiles::default()
        .with("Mes images/Fore\u{302}t.png", red_square())
        .with("bois.png", red_square());
    for name in [
        "mes images\\FORÊT.PNG",
        "« Mes images/Forêt.png »",
        "C:\\JEUX\\BOIS.PNG",
        "/Users/zoé/bois.png",
    ] {
        replay_with(
            files.clone(),
            &format!("{GAME}#IMAGE 1,1,{name}"),
            "expect view 1",
        );
    }
}

#[test]
fn commands_work_in_a_folder_with_spaces_and_accents() {
    let folder = Folder::new().with("Mes jeux/L’été/._L-été.replay", b"\0\x05\x16\x07");
    let run = |arguments: &[&str]| folder.dedale(arguments).success();
    run(&["new", "Mes jeux/L’été"]);
    run(&["test", "Mes jeux"]);
    run(&["build", "Mes jeux/L’été/L-été.avg", "-o", "clé USB"]);
    run(&["disc", "list", "clé USB/L-été-1.dsk"]);
}
