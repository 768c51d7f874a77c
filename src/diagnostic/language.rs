//! The language that dedale speaks to authors.

use std::sync::OnceLock;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Language {
    English,
    French,
}

static CHOSEN: OnceLock<Language> = OnceLock::new();

impl Language {
    /// English until one is chosen, so that the library never depends on the host's locale.
    pub fn current() -> Self {
        CHOSEN.get().copied().unwrap_or(Self::English)
    }

    /// For the whole process. The first choice stays.
    pub fn choose(self) {
        CHOSEN.get_or_init(|| self);
    }

    /// From a tag such as `fr`, `fr-CA` or `en_GB.UTF-8`.
    pub fn from_tag(tag: &str) -> Option<Self> {
        let code = tag.split(['-', '_', '.', '@']).next()?;
        match code.to_ascii_lowercase().as_str() {
            "en" | "c" | "posix" => Some(Self::English),
            "fr" => Some(Self::French),
            _ => None,
        }
    }
}

/// `format!` in the current language: `tr!("no room {id}", "pas de salle {id}")`.
macro_rules! tr {
    ($english:literal, $french:literal $(, $($arguments:tt)*)?) => {
        match $crate::diagnostic::Language::current() {
            $crate::diagnostic::Language::English => format!($english $(, $($arguments)*)?),
            $crate::diagnostic::Language::French => format!($french $(, $($arguments)*)?),
        }
    };
}
pub(crate) use tr;
