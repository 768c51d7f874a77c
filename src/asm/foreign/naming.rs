//! Decides which words are labels in a foreign dialect, and which symbol a name stands for.

use super::keywords::{self, Foreign};
use crate::asm::Dialect;
use crate::asm::assembler::Assembler;
use crate::asm::keyword::{Directive, Keyword};
use crate::asm::lexer::Token;
use crate::asm::names::Name;
use crate::asm::statement::Statement;
use crate::diagnostic::Span;

impl Assembler<'_> {
    /// Whether the first word of a statement, which is not a macro's name, is a label.
    pub fn is_foreign_label(&self, statement: Statement, name: Name) -> bool {
        let (first, next) = (&statement.tokens[0], statement.tokens.get(1));
        let (is_in_margin, is_alone) = (first.is_in_first_column(), next.is_none());
        let fits = next.is_none_or(|next| self.is_operation(next));
        match (self.dialect, name.keyword) {
            (_, Some(keyword)) if keyword.stands_alone() => false,
            // Sjasmplus takes whatever is in the first column for a label, and nothing else.
            (Dialect::Sjasmplus, Some(Keyword::Mnemonic(_))) => is_in_margin && is_alone,
            (Dialect::Sjasmplus, _) => is_in_margin,
            (Dialect::Rasm, Some(Keyword::Directive(directive))) => {
                use Directive::{Code, Foreign as Other, NoCode};
                let takes_nothing =
                    matches!(directive, Code | NoCode | Other(Foreign::Unsupported));
                is_alone && statement.ends_in_colon && !takes_nothing
            }
            _ if is_alone && statement.ends_in_colon => true,
            (Dialect::Maxam, Some(Keyword::Directive(Directive::Foreign(Foreign::Skipped)))) => {
                is_in_margin && fits
            }
            _ if self.is_operation(first) => false,
            _ => {
                fits || is_in_margin
                    && next
                        .and_then(Token::name)
                        .is_some_and(|it| it.keyword.is_none())
            }
        }
    }

    /// Remembers a label that is alone and has no colon, if it could also be meant as an instruction:
    /// it is indented, or it is a keyword of another dialect.
    pub fn note_bare_label(&mut self, token: &Token, name: Name) {
        let is_its_spelling = |(word, _)| self.names.is(name, word);
        let is_keyword = || {
            Dialect::FOREIGN
                .into_iter()
                .flat_map(keywords::of)
                .any(is_its_spelling)
        };
        let is_marked = self.names.spelling(name).starts_with(['.', '@']);
        if !is_marked && (!token.is_in_first_column() || is_keyword()) {
            let symbol = self.new_symbol(name, false);
            self.pass.foreign.bare_labels.push((symbol, token.place));
        }
    }

    /// Records that a name is used, and returns the symbol that it stands for.
    pub fn note_use(&mut self, name: Name) -> Name {
        let symbol = self.symbol_meant(name);
        self.pass.foreign.used_symbols.insert(symbol);
        symbol
    }

    pub fn unused_bare_labels(&self) -> Vec<Span> {
        let state = &self.pass.foreign;
        let unused = (state.bare_labels.iter()).filter(|(it, _)| !state.used_symbols.contains(it));
        unused.map(|&(_, place)| self.span(place)).collect()
    }

    /// The symbol that a definition of `name` makes here.
    pub fn new_symbol(&mut self, name: Name, is_variable: bool) -> Name {
        let spelling = self.names.spelling(name);
        let rest = spelling.get(1..).unwrap_or_default();
        match (self.dialect, spelling.as_bytes().first()) {
            (Dialect::Dedale, _) => self.names.in_scope(self.pass.scope, name),
            (Dialect::Pasmo, _) => name,
            // Maxam's dot only marks a label, and sjasmplus's `@` keeps it out of the module.
            (Dialect::Maxam, Some(b'.')) => self.names.intern(&String::from(rest)),
            (Dialect::Sjasmplus, Some(b'@')) if !rest.contains(' ') => {
                self.names.intern(&String::from(rest))
            }
            (_, Some(b'.')) if self.pass.scope.is_some() => {
                self.names.in_scope(self.pass.scope, name)
            }
            (_, Some(b'.' | b'@')) => name,
            (Dialect::Rasm, _) if is_variable => name,
            _ => self.in_module(name),
        }
    }

    /// The symbol that a use of `name` stands for here: the module's own, or else a global one.
    pub fn symbol_meant(&mut self, name: Name) -> Name {
        if self.dialect == Dialect::Maxam {
            return name;
        }
        let own = self.new_symbol(name, false);
        let is_global = !self.pass.foreign.modules.is_empty()
            && !self.names.spelling(name).starts_with(['.', '@'])
            && self.symbols.get(own).is_none();
        if is_global { name } else { own }
    }

    fn in_module(&mut self, name: Name) -> Name {
        if self.pass.foreign.modules.is_empty() {
            return name;
        }
        let separator = if self.dialect == Dialect::Rasm {
            "_"
        } else {
            "."
        };
        let parts = self.pass.foreign.modules.iter().chain([&name]);
        let full = Vec::from_iter(parts.map(|&part| self.names.spelling(part))).join(separator);
        self.names.intern(&full)
    }

    /// Whether the local labels that follow belong to a label that is written so.
    pub fn opens_scope(&self, name: Name) -> bool {
        let spelling = self.names.spelling(name);
        match self.dialect {
            Dialect::Sjasmplus => !spelling.starts_with('.') && !spelling.contains(' '),
            _ => !spelling.starts_with(['.', '@']),
        }
    }
}
