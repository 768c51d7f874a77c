//! A message for the user, held in both languages. Whoever shows it chooses one.

use super::Language;
use std::fmt::Display;

/// Make one with [`tr!`], or from a string that is the same in both languages.
///
/// It does not implement `Display`, so that it cannot be printed in the wrong language by mistake.
#[derive(Clone, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Message(Box<Texts>);

/// These are boxed, so that a `Result` with a diagnostic for its error stays small.
#[derive(Clone, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
struct Texts {
    english: String,
    french: String,
}

impl Message {
    /// Calls `write` for each language.
    pub fn from_fn(mut write: impl FnMut(Language) -> String) -> Self {
        Self(Box::new(Texts {
            english: write(Language::English),
            french: write(Language::French),
        }))
    }

    pub fn english(&self) -> &str {
        &self.0.english
    }

    /// Joins messages, or anything else that can be printed, with a separator between them.
    pub fn join(items: impl IntoIterator<Item: Localize>, separator: impl Localize) -> Self {
        let items = Vec::from_iter(items);
        Self::from_fn(|language| {
            let texts = items.iter().map(|item| item.localize(language).to_string());
            Vec::from_iter(texts).join(&separator.localize(language).to_string())
        })
    }
}

impl From<String> for Message {
    fn from(text: String) -> Self {
        Self::from_fn(|_| text.clone())
    }
}

impl From<&str> for Message {
    fn from(text: &str) -> Self {
        text.to_owned().into()
    }
}

/// What can be printed once a language is chosen: a [`Message`], or anything that implements `Display`.
pub trait Localize {
    type Text: Display + ?Sized;

    fn localize(&self, language: Language) -> &Self::Text;
}

impl<T: Display + ?Sized> Localize for T {
    type Text = T;

    fn localize(&self, _: Language) -> &T {
        self
    }
}

impl Localize for Message {
    type Text = str;

    fn localize(&self, language: Language) -> &str {
        match language {
            Language::English => &self.0.english,
            Language::French => &self.0.french,
        }
    }
}

/// Formats a [`Message`] in English and in French: `tr!("no room {id}", "pas de salle {id}")`.
///
/// A positional argument may itself be a message. So may a name between braces, if it is listed
/// after a semicolon: `tr!("{what} is too long", "{what} est trop long"; what)`.
/// With one format string, both languages use it. The arguments are evaluated once for each language.
macro_rules! tr {
    ($english:literal, $french:literal $(, $argument:expr)* $(,)? $(; $($name:ident),+)?) => {
        $crate::diagnostic::Message::from_fn(|language| {
            #[allow(unused_imports)]
            use $crate::diagnostic::{Language, Localize};
            $($(let $name = $name.localize(language);)+)?
            match language {
                Language::English => format!($english $(, $argument.localize(language))* $($(, $name = $name)+)?),
                Language::French => format!($french $(, $argument.localize(language))* $($(, $name = $name)+)?),
            }
        })
    };
    ($both:literal $($rest:tt)*) => {
        $crate::diagnostic::tr!($both, $both $($rest)*)
    };
}
pub(crate) use tr;

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_message_within_another_follows_its_language() {
        let (what, count) = (tr!("the room", "la salle"), 26);
        let list = Message::join([what.clone(), "B".into()], tr!("; ", " ; "));
        let whole = tr!("{what}: {} &{count:X}", "{what} : {} &{count:X}", list; what);
        assert_eq!(whole.english(), "the room: the room; B &1A");
        assert_eq!(
            whole.localize(Language::French),
            "la salle : la salle ; B &1A"
        );
    }
}
