//! What the engine prints, and what it understands.

mod conjugation;
mod dictionary;
mod grammar;
mod offers;
mod pairs;
mod phrasebook;
mod prose;
mod twins;
mod vocabulary;

pub use dictionary::Dictionary;
pub use grammar::{articles, grammar_byte};
pub use offers::offers;
pub use phrasebook::{Aside, Move, Phrasebook};
pub use prose::Prose;
pub use vocabulary::Vocabulary;
