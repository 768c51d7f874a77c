//! The `DISC` file of each side. It speaks through the firmware, whose font has no accents.

use crate::compile::codes::LOADER_START;
use crate::compile::engine::Image;
use crate::compile::tables;
use crate::diagnostic::Diagnostics;
use crate::game::{Game, Language};
use crate::media::amsdos::{self, FileName};
use crate::text::unaccented;

const SET_MODE: u8 = 4;
const SET_INK: u8 = 28;
const SET_BORDER: u8 = 29;
const LOCATE: u8 = 31;
const COLUMNS: usize = 40;

/// What the loader must know of the engine.
const ENGINE_SYMBOLS: [&str; 4] = ["engine_start", "key_table", "fdc_drive", "fdc_track"];

pub fn loader(game: &Game, image: &Image) -> Result<Vec<u8>, Diagnostics> {
    let (loading, failed) = match game.language {
        Language::French => ("Chargement...", "Erreur de lecture. Pressez une touche."),
        Language::English => ("Loading...", "Read error. Press a key."),
    };
    let words = counted(
        "words_loading",
        [title_page(game), centred(loading, 14)].concat(),
    ) + &counted("words_failed", centred(failed, 16));
    let symbol = |name: &str| (format!("ENGINE_{name}"), image.address(name) as i64);
    let mut symbols = ENGINE_SYMBOLS.map(symbol).to_vec();
    symbols.push(("IMAGE_SECTORS".into(), image.sectors() as i64));
    file(image, "loader.asm", &words, &symbols)
}

pub fn picture_side(game: &Game, image: &Image, number: usize) -> Result<Vec<u8>, Diagnostics> {
    let (side, advice) = match game.language {
        Language::French => (format!("Face {number}"), "Lancez le jeu depuis la face 1."),
        Language::English => (format!("Side {number}"), "Start the game from side 1."),
    };
    let words = [title_page(game), centred(&side, 13), centred(advice, 16)].concat();
    file(
        image,
        "picture_side.asm",
        &counted("words_side", words),
        &[],
    )
}

fn file(
    image: &Image,
    entry: &str,
    words: &str,
    symbols: &[(String, i64)],
) -> Result<Vec<u8>, Diagnostics> {
    let program = image
        .sources
        .assemble(entry, ("words.asm", words), symbols)?;
    let start = LOADER_START as u16;
    Ok(
        amsdos::binary(&FileName::DISC, start, start, &program.bytes)
            .expect("the program is short"),
    )
}

fn title_page(game: &Game) -> Vec<u8> {
    let (paper, ink) = (game.theme.paper, game.theme.ink);
    let colours = [
        SET_INK, 0, paper, paper, SET_INK, 1, ink, ink, SET_BORDER, paper, paper,
    ];
    [&colours[..], &[SET_MODE, 1], &centred(&game.title, 11)].concat()
}

fn centred(text: &str, row: u8) -> Vec<u8> {
    let text: Vec<_> = unaccented(text)
        .bytes()
        .filter(|it| (b' '..=b'~').contains(it))
        .take(COLUMNS)
        .collect();
    [
        &[LOCATE, (1 + (COLUMNS - text.len()) / 2) as u8, row],
        &text[..],
        b"\r\n",
    ]
    .concat()
}

fn counted(label: &str, codes: Vec<u8>) -> String {
    tables::data(label, &[vec![codes.len() as u8], codes].concat())
}
