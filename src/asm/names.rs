//! Interns names: each distinct word is given a number once, so that the passes can compare and
//! index by number instead of hashing strings.

use super::Dialect;
use super::keyword::{self, Keyword};
use rustc_hash::FxHashMap;
use std::borrow::Cow;

/// An interned word. Spellings that differ only in case are the same name, unless the dialect
/// tells them apart.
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
    dialect: Dialect,
    /// Each name, by its spelling in lower case or, where case matters, as it is written.
    by_key: FxHashMap<String, Name>,
    spellings: Vec<String>,
    /// A cache for `in_scope`, keyed by the ids of the global label and of the local name.
    scoped: FxHashMap<(u32, u32), Name>,
}

impl Names {
    pub fn with_keywords(dialect: Dialect) -> Self {
        let mut names = Self {
            dialect,
            ..Self::default()
        };
        for (word, keyword) in keyword::of(dialect) {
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
        let key = match self.keeps_case(word, &lowercase) {
            true => Cow::Borrowed(word),
            false => lowercase,
        };
        if let Some(&known) = self.by_key.get(&*key) {
            return known;
        }
        let id = self.spellings.len() as u32;
        self.spellings.push(word.to_owned());
        self.by_key.insert(key.into_owned(), Name { id, keyword });
        Name { id, keyword }
    }

    /// Whether the case of this word matters. It does in the symbols of pasmo and of sjasmplus, and
    /// the second knows its keywords only when they are all in one case.
    fn keeps_case(&self, word: &str, lowercase: &str) -> bool {
        let is_keyword = || {
            self.by_key
                .get(lowercase)
                .is_some_and(|it| it.keyword.is_some())
        };
        match self.dialect {
            Dialect::Pasmo => !is_keyword(),
            Dialect::Sjasmplus => !is_keyword() || word.contains(char::is_lowercase),
            _ => false,
        }
    }

    pub fn intern(&mut self, word: &str) -> Name {
        self.add(word, None)
    }

    /// The name as it was first written. Keywords are in lower case.
    pub fn spelling(&self, name: Name) -> &str {
        &self.spellings[name.index()]
    }

    pub fn is(&self, name: Name, word: &str) -> bool {
        self.spelling(name).eq_ignore_ascii_case(word)
    }

    /// Qualifies a name: `.local` under the global label `scope` becomes `scope.local`, and other
    /// names are unchanged. Before the first global label the dot is simply dropped, because Maxam
    /// starts all its labels with one.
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
        let full = self.intern(&full);
        self.scoped.insert(key, full);
        full
    }

    /// Makes a version of `name` that is private to one expansion of a macro or a loop. It contains
    /// a space, so it cannot collide with a name in the source.
    pub fn private(&mut self, name: Name, expansion: usize) -> Name {
        let written = self.as_written(name).trim_start_matches(['@', '.']);
        let private = format!("@{written} {expansion}");
        self.intern(&private)
    }

    pub fn is_private(&self, name: Name) -> bool {
        self.spelling(name).starts_with('@')
    }

    /// The name without the expansion number that `private` appends.
    pub fn as_written(&self, name: Name) -> &str {
        let spelling = self.spelling(name);
        spelling.split_once(' ').map_or(spelling, |(word, _)| word)
    }
}
