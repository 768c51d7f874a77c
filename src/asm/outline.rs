//! Finds where a program defines and uses its names, without assembling it. An editor needs this
//! while the source has errors, and for the branches of conditionals that are not assembled.

use super::Dialect;
use super::keyword::{self, Block, Directive, Keyword};
use super::lexer::{self, Kind, Token};
use super::library;
use super::names::Names;
use super::statement::{Statement, Statements};
use crate::diagnostic::{Source, Span};
use crate::files::{Files, folder_of, locate};
use indexmap::IndexMap;
use std::path::{Path, PathBuf};

/// Includes that are nested deeper than this are not followed.
const MAX_DEPTH: usize = 32;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Role {
    Label,
    /// A label that starts with a dot, and belongs to the global label above it.
    LocalLabel,
    Constant,
    Macro,
    /// A macro's parameter, or a name that is new in each expansion.
    Private,
}

/// A name. Its spans leave out any leading `.` or `@`.
#[derive(Default)]
pub struct Entry {
    /// The first definition, or `None` for a name that comes from outside the source.
    pub definition: Option<(Role, Span)>,
    pub uses: Vec<Span>,
}

#[derive(Default)]
pub struct Outline {
    /// The files that were included, the drivers among them, after the first.
    pub files: Vec<PathBuf>,
    /// The names, in lower case and qualified as `global.local`.
    pub names: IndexMap<String, Entry>,
}

/// The mnemonics, directives and macros may start a statement, and registers are operands.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum WordClass {
    Mnemonic,
    Directive,
    Register,
}

/// Every spelling of every keyword.
pub fn keywords() -> impl Iterator<Item = (&'static str, WordClass)> {
    keyword::all().map(|(word, meaning)| match meaning {
        Keyword::Mnemonic(_) => (word, WordClass::Mnemonic),
        Keyword::Register(_) => (word, WordClass::Register),
        _ => (word, WordClass::Directive),
    })
}

/// Whether this is the path of one of dedale's own drivers, which are in no folder.
pub fn is_driver(path: &Path) -> bool {
    library::source(path).is_some()
}

pub fn read(entry: &Path, files: &dyn Files) -> Outline {
    let mut reader = Reader {
        files,
        words: Names::with_keywords(Dialect::Dedale),
        outline: Outline::default(),
        scope: String::new(),
        bodies: Vec::new(),
        body_count: 0,
    };
    reader.file(entry, 0);
    reader.outline
}

/// A macro or a loop whose end has not come yet.
struct Body {
    number: usize,
    /// The names that mean something else outside it.
    private: Vec<String>,
    /// The scope to go back to at its end.
    outer_scope: String,
}

struct Reader<'a> {
    files: &'a dyn Files,
    words: Names,
    outline: Outline,
    /// The last global label, in lower case.
    scope: String,
    bodies: Vec<Body>,
    body_count: usize,
}

impl Reader<'_> {
    fn file(&mut self, path: &Path, depth: usize) {
        if depth > MAX_DEPTH || self.outline.files.iter().any(|known| known == path) {
            return;
        }
        self.outline.files.push(path.to_owned());
        if let Ok(source) = library::source(path).unwrap_or_else(|| self.files.source(path)) {
            let tokens = lexer::tokenize(source.text(), 0, &mut self.words, Dialect::Dedale);
            for statement in (Statements { rest: &tokens }) {
                self.statement(statement, &source, depth);
            }
        }
    }

    fn statement(&mut self, statement: Statement, source: &Source, depth: usize) {
        let span = |token: &Token| source.span(token.place.range());
        let is_macro = |token: &Token| token.keyword() == Some(Keyword::Block(Block::Macro));
        let mut tokens = statement.tokens;
        match tokens {
            [name, word, parameters @ ..] | [word, name, parameters @ ..]
                if is_macro(word) && name.name().is_some() =>
            {
                self.define(Role::Macro, &span(name));
                self.open_body();
                return self.define_private(parameters, source);
            }
            [name, word, value @ ..] if name.name().is_some() && word.defines() => {
                self.define(Role::Constant, &span(name));
                return self.mention_all(value, source);
            }
            [first, rest @ ..] if self.is_label(statement, &span(first)) => {
                self.define(Role::Label, &span(first));
                tokens = rest;
            }
            _ => {}
        }
        let Some((operation, operands)) = tokens.split_first() else {
            return;
        };
        match (operation.keyword(), operands) {
            (Some(Keyword::Directive(Directive::Include)), [name]) if name.kind == Kind::String => {
                let name = span(name);
                let name = &name.text()[1..name.text().len() - 1];
                let beside = || locate(self.files, folder_of(source.path()), name);
                self.file(&library::path(name).unwrap_or_else(beside), depth + 1);
            }
            (Some(Keyword::Directive(Directive::Local)), _) => {
                return self.define_private(operands, source);
            }
            (Some(Keyword::Block(Block::Repeat(_) | Block::While)), _) => self.open_body(),
            (Some(Keyword::Block(Block::EndBody)), _) => {
                if let Some(body) = self.bodies.pop() {
                    self.scope = body.outer_scope;
                }
            }
            (None, _) => self.mention_all(&tokens[..1], source),
            _ => {}
        }
        self.mention_all(operands, source);
    }

    /// Whether a statement's first word is a label, by the same signs that the assembler goes by.
    fn is_label(&self, statement: Statement, word: &Span) -> bool {
        let first = &statement.tokens[0];
        let known = self.outline.names.get(&word.text().to_lowercase());
        let is_macro = known.is_some_and(|it| matches!(it.definition, Some((Role::Macro, _))));
        let is_operation =
            |token: &Token| !matches!(token.keyword(), None | Some(Keyword::Register(_)));
        let looks_like_label =
            first.place.start == first.place.line_start || word.text().starts_with(['.', '@']);
        match statement.tokens.get(1) {
            _ if first.name().is_none() || is_macro => false,
            None if statement.ends_in_colon => !first.keyword().is_some_and(Keyword::stands_alone),
            _ if is_operation(first) => false,
            next => looks_like_label || next.is_some_and(is_operation),
        }
    }

    fn open_body(&mut self) {
        self.body_count += 1;
        self.bodies.push(Body {
            number: self.body_count,
            private: Vec::new(),
            outer_scope: self.scope.clone(),
        });
    }

    fn define_private(&mut self, names: &[Token], source: &Source) {
        for name in names.iter().filter(|token| token.name().is_some()) {
            let name = source.span(name.place.range());
            if let Some(body) = self.bodies.last_mut() {
                body.private.push(name.text().to_lowercase());
            }
            self.define(Role::Private, &name);
        }
    }

    /// The key of a word in [`Outline::names`], and the role that its spelling or its place imposes.
    fn qualify(&self, word: &str) -> (String, Option<Role>) {
        let word = word.to_lowercase();
        let owner = self.bodies.iter().rfind(|it| it.private.contains(&word));
        let owner = owner.or(self.bodies.first().filter(|_| word.starts_with('@')));
        match (owner, word.strip_prefix('.')) {
            (Some(body), _) => (format!("{word} {}", body.number), Some(Role::Private)),
            (_, Some(bare)) if self.scope.is_empty() => (bare.to_owned(), None),
            (_, Some(_)) => (format!("{}{word}", self.scope), Some(Role::LocalLabel)),
            _ => (word, None),
        }
    }

    fn define(&mut self, role: Role, word: &Span) {
        let (key, imposed) = self.qualify(word.text());
        if role == Role::Label && imposed.is_none() && !word.text().starts_with(['.', '@']) {
            self.scope.clone_from(&key);
        }
        let entry = self.outline.names.entry(key).or_default();
        match entry.definition {
            Some(_) => entry.uses.push(without_mark(word)),
            None => entry.definition = Some((imposed.unwrap_or(role), without_mark(word))),
        }
    }

    fn mention_all(&mut self, tokens: &[Token], source: &Source) {
        for token in tokens.iter().filter(|token| token.name().is_some()) {
            let word = source.span(token.place.range());
            let (key, _) = self.qualify(word.text());
            let word = without_mark(&word);
            let mut add =
                |key: String, span| self.outline.names.entry(key).or_default().uses.push(span);
            match word.text().split_once('.') {
                // `global.local` mentions two names.
                Some((global, _)) => {
                    add(global.to_lowercase(), word.slice(0..global.len()));
                    add(key, word.slice(global.len() + 1..word.text().len()));
                }
                None => add(key, word),
            }
        }
    }
}

fn without_mark(word: &Span) -> Span {
    word.slice(usize::from(word.text().starts_with(['.', '@']))..word.text().len())
}
