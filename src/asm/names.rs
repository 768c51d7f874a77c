//! Each distinct word gets a number once, so that passes compare and index instead of hashing.

use super::keyword::{self, Keyword};
use rustc_hash::FxHashMap;
use std::borrow::Cow;

/// A word, whatever its case.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Name {
    id: u32,
    pub keyword: Option<Keyword>,
}

impl Name {
    pub fn index(self) -> usize {
        self.id as usize
    }
}

#[derive(Default)]
pub struct Names {
    by_lowercase: FxHashMap<String, Name>,
    spellings: Vec<String>,
    scoped: FxHashMap<(u32, u32), Name>,
}

impl Names {
    pub fn with_keywords() -> Self {
        let mut names = Self::default();
        for (word, keyword) in keyword::all() {
            names.add(word, Some(keyword));
        }
        names
    }

    fn add(&mut self, word: &str, keyword: Option<Keyword>) -> Name {
        let lowercase = match word
            .bytes()
            .all(|it| it.is_ascii() && !it.is_ascii_uppercase())
        {
            true => Cow::Borrowed(word),
            false => Cow::Owned(word.to_lowercase()),
        };
        if let Some(&known) = self.by_lowercase.get(&*lowercase) {
            return known;
        }
        let id = self.spellings.len() as u32;
        self.spellings.push(word.to_owned());
        self.by_lowercase
            .insert(lowercase.into_owned(), Name { id, keyword });
        Name { id, keyword }
    }

    pub fn get(&mut self, word: &str) -> Name {
        self.add(word, None)
    }

    /// As it was first written. The keywords are in lower case.
    pub fn spelling(&self, name: Name) -> &str {
        &self.spellings[name.index()]
    }

    pub fn is(&self, name: Name, word: &str) -> bool {
        self.spelling(name).eq_ignore_ascii_case(word)
    }

    /// The full name of `.local` under the label `scope`. Before any such label the dot is
    /// dropped, which is how Maxam writes its labels.
    pub fn in_scope(&mut self, scope: Option<Name>, name: Name) -> Name {
        let Some(bare) = self.spelling(name).strip_prefix('.') else {
            return name;
        };
        let key = (scope.unwrap_or(name).id, name.id);
        if let Some(&known) = self.scoped.get(&key) {
            return known;
        }
        let full = match scope {
            Some(scope) => format!("{}.{bare}", self.spelling(scope)),
            None => bare.to_owned(),
        };
        let full = self.get(&full);
        self.scoped.insert(key, full);
        full
    }

    /// A name for one expansion alone: no source can spell it.
    pub fn private(&mut self, name: Name, expansion: usize) -> Name {
        let written = self.as_written(name).trim_start_matches(['@', '.']);
        let private = format!("@{written} {expansion}");
        self.get(&private)
    }

    pub fn is_private(&self, name: Name) -> bool {
        self.spelling(name).starts_with('@')
    }

    /// Without the mark of its expansion.
    pub fn as_written(&self, name: Name) -> &str {
        let spelling = self.spelling(name);
        spelling.split_once(' ').map_or(spelling, |(word, _)| word)
    }
}
