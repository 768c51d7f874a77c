//! What the engine prints, and what it understands.

mod conjugation;
mod dictionary;
mod grammar;
mod offers;
mod packed_texts;
mod pairs;
mod phrasebook;
mod twins;
mod vocabulary;

pub use dictionary::Dictionary;
pub use grammar::{articles, grammar_byte};
pub use offers::offers;
pub use packed_texts::{PackedTexts, control};
pub use phrasebook::{MetaCommand, Move, Phrasebook};
pub use vocabulary::Vocabulary;
