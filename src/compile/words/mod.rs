//! What the engine prints, and what it understands.

mod conjugation;
mod dictionary;
mod grammar;
mod lexicon;
mod meanings;
mod offers;
mod own_words;
mod packed_texts;
mod pairs;
mod phrasebook;
mod prose;
mod tables;
mod talk;
mod thesaurus;
mod twins;
mod vocabulary;
mod ways;

pub use dictionary::Dictionary;
pub use grammar::{articles, contractions, grammar_byte};
use offers::offers;
pub use packed_texts::{PackedTexts, control};
pub use phrasebook::{MetaCommand, Move, Phrasebook};
