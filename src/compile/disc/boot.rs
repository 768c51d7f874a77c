//! The `DISC` file of each side. It speaks through the firmware, whose font has no accents.

use crate::asm::Program;
use crate::compile::codes::LOADER_START;
use crate::compile::engine::Image;
use crate::compile::protocol::TEXT_COLUMNS;
use crate::compile::tables;
use crate::diagnostic::Diagnostics;
use crate::game::{Game, Language};
use crate::media::amsdos::{self, FileName};
use crate::text::unaccented;

const SET_MODE: u8 = 4;
const SET_INK: u8 = 28;
const SET_BORDER: u8 = 29;
const LOCATE: u8 = 31;

/// What the loader must know of the engine.
const ENGINE_SYMBOLS: [&str; 4] = ["engine_start", "key_table", "fdc_drive", "fdc_track"];

pub fn loader(game: &Game, image: &Image) -> Result<Program, Diagnostics> {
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
    image
        .sources
        .assemble("loader.asm", ("words.asm", &words), &symbols)
}

pub fn picture_side(game: &Game, image: &Image, number: usize) -> Result<Program, Diagnostics> {
    let (side, advice) = match game.language {
        Language::French => (format!("Face {number}"), "Lancez le jeu depuis la face 1."),
        Language::English => (format!("Side {number}"), "Start the game from side 1."),
    };
    let words = [title_page(game), centred(&side, 13), centred(advice, 16)].concat();
    let words = counted("words_side", words);
    image
        .sources
        .assemble("picture_side.asm", ("words.asm", &words), &[])
}

pub fn file(program: &Program) -> Vec<u8> {
    let start = LOADER_START as u16;
    amsdos::binary(&FileName::DISC, start, start, &program.bytes).expect("the program is short")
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
        .take(TEXT_COLUMNS)
        .collect();
    [
        &[LOCATE, (1 + (TEXT_COLUMNS - text.len()) / 2) as u8, row],
        &text[..],
        b"\r\n",
    ]
    .concat()
}

fn counted(label: &str, codes: Vec<u8>) -> String {
    tables::data(label, &[vec![codes.len() as u8], codes].concat())
}
