//! The `DISC` file of each side. It speaks through the firmware, whose font has no accents.

use crate::asm::Program;
use crate::compile::codes::{LOADER_START, SECTOR_BYTES};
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

/// The facts about the engine that the loader needs.
const ENGINE_SYMBOLS: [&str; 4] = ["engine_start", "key_table", "fdc_drive", "fdc_track"];

/// How many bytes `image_add_up`, in `loader.asm`, adds up between two rotations.
const SUMMED_AT_ONCE: usize = 32;

/// Each reason why the loader can fail: its label, then two lines in French and two in English.
const FAILURES: [(&str, [&str; 2], [&str; 2]); 4] = [
    (
        "words_no_controller",
        ["Ce jeu demande un lecteur de", "disquettes ou un Gotek."],
        ["This game needs a disc drive", "or a Gotek."],
    ),
    (
        "words_no_disc",
        [
            "Le lecteur est vide. Mettez la face 1",
            "et pressez une touche.",
        ],
        ["The drive is empty. Insert side 1", "and press a key."],
    ),
    (
        "words_other_disc",
        [
            "Il faut la disquette entière du jeu,",
            "face 1 : ses fichiers ne suffisent pas.",
        ],
        [
            "The whole disc is needed, side 1:",
            "a copy of its files is not enough.",
        ],
    ),
    (
        "words_unreadable",
        ["Erreur de lecture.", "Pressez une touche."],
        ["Read error.", "Press a key."],
    ),
];

/// `memory` is the image as it lies on the disc.
pub fn loader(game: &Game, image: &Image, memory: &[u8]) -> Result<Program, Diagnostics> {
    let is_french = game.language == Language::French;
    let loading = if is_french {
        "Chargement..."
    } else {
        "Loading..."
    };
    let mut words = counted(
        "words_loading",
        [title_page(game), centred(loading, 14)].concat(),
    );
    for (label, french, english) in FAILURES {
        let [first, second] = if is_french { french } else { english };
        words += &counted(label, [centred(first, 16), centred(second, 17)].concat());
    }
    let symbol = |name: &str| (format!("ENGINE_{name}"), image.address(name) as i64);
    let mut symbols = ENGINE_SYMBOLS.map(symbol).to_vec();
    symbols.extend([
        ("IMAGE_SECTORS".into(), image.sectors() as i64),
        ("IMAGE_SUM".into(), checksum(memory).into()),
        ("SUMMED_AT_ONCE".into(), SUMMED_AT_ONCE as i64),
    ]);
    image
        .sources
        .assemble("loader.asm", ("words.asm", &words), &symbols)
}

/// What `image_add_up`, in `loader.asm`, finds once it has read these bytes and the zeros that fill
/// their last sector.
fn checksum(memory: &[u8]) -> u16 {
    let mut sectors = memory.to_vec();
    sectors.resize(memory.len().next_multiple_of(SECTOR_BYTES), 0);
    sectors.chunks(SUMMED_AT_ONCE).fold(0, |sum, run| {
        let words = run.as_chunks().0.iter().copied().map(u16::from_le_bytes);
        words.fold(sum, u16::wrapping_add).rotate_left(1)
    })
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
