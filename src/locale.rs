//! The language in which the command speaks to its user. The core never looks here: its messages
//! hold both languages, and the front ends choose between them.

use crate::diagnostic::{Language, Localize};
use std::sync::OnceLock;

static CHOSEN: OnceLock<Language> = OnceLock::new();

/// Sets the language for the whole process. Later calls change nothing.
pub fn choose(language: Language) {
    CHOSEN.get_or_init(|| language);
}

/// It is English until one is chosen.
pub fn language() -> Language {
    CHOSEN.get().copied().unwrap_or(Language::English)
}

/// A message in the user's language.
pub fn text(message: &impl Localize) -> String {
    message.localize(language()).to_string()
}

/// As `tr!`, but it gives a string in the user's language.
macro_rules! local {
    ($($arguments:tt)*) => {
        $crate::locale::text(&$crate::diagnostic::tr!($($arguments)*))
    };
}
pub(crate) use local;
