//! Splits tokens into statements, defines their labels and symbols, and dispatches each statement
//! to an instruction, a macro or a directive.

use super::Dialect;
use super::assembler::{Assembler, Outcome, Stop};
use super::keyword::{self, Block, Directive, Keyword};
use super::lexer::{Kind, Token};
use super::symbols::Symbol;
use crate::diagnostic::Diagnostic;

/// Iterates over the statements of a file or of a body.
pub struct Statements<'t> {
    /// The tokens that remain, of which the last is a line end.
    pub rest: &'t [Token],
}

#[derive(Clone, Copy)]
pub struct Statement<'t> {
    pub tokens: &'t [Token],
    pub ends_in_colon: bool,
}

impl<'t> Iterator for Statements<'t> {
    type Item = Statement<'t>;

    fn next(&mut self) -> Option<Statement<'t>> {
        let length = self.rest.iter().position(Token::ends_statement)?;
        let statement = Statement {
            tokens: &self.rest[..length],
            ends_in_colon: self.rest[length].kind == Kind::Colon,
        };
        self.rest = &self.rest[length + 1..];
        Some(statement)
    }
}

impl Statement<'_> {
    fn is_definition(&self) -> bool {
        matches!(self.tokens, [name, word, ..] if name.name().is_some() && word.defines())
    }

    /// If this statement opens, divides or closes a block, returns its keyword and the index of
    /// that token: 0, or 1 when a label or a macro's name comes first.
    pub fn block(&self) -> Option<(Block, usize)> {
        let first = self.tokens.first()?.name()?.keyword;
        let position = usize::from(first.is_none() || self.is_definition());
        let keyword = self.tokens.get(position)?.keyword()?;
        let is_label = self.ends_in_colon && self.tokens.len() == 1 && !keyword.stands_alone();
        match keyword {
            // With no argument, `repeat` or `while` does not open a loop.
            Keyword::Block(Block::Repeat(_) | Block::While)
                if self.tokens.len() == position + 1 =>
            {
                None
            }
            Keyword::Block(block) if !is_label => Some((block, position)),
            _ => None,
        }
    }
}

impl Assembler<'_> {
    /// Assembles a statement that is not a block keyword.
    pub fn statement(&mut self, statement: Statement) -> Outcome {
        let tokens = &*match self.dialect {
            Dialect::Dedale => statement.tokens.into(),
            _ => self.rewritten(statement)?,
        };
        let statement = Statement {
            tokens,
            ..statement
        };
        let Some((first, rest)) = tokens.split_first() else {
            return Ok(());
        };
        if statement.is_definition() {
            return self.assignment(tokens);
        }
        if !self.starts_with_label(statement) {
            if self.dialect == Dialect::Sjasmplus && first.is_in_first_column() {
                return Err(
                    self.error(first.place, "sjasmplus has only labels in the first column")
                );
            }
            return self.operation(tokens);
        }
        if let (Some(name), [], false) = (first.name(), rest, statement.ends_in_colon)
            && self.dialect.is_foreign()
        {
            self.note_bare_label(first, name);
        }
        // The rest of the statement is assembled even if its label is wrong.
        let _ = self.label(first);
        match rest {
            [] => Ok(()),
            _ => self.operation(rest),
        }
    }

    pub fn is_macro(&self, token: &Token) -> bool {
        (token.name()).is_some_and(|name| self.pass.macros.contains_key(&name))
    }

    pub fn is_operation(&self, token: &Token) -> bool {
        !matches!(token.keyword(), None | Some(Keyword::Register(_)))
            || self.is_macro(token)
            || token.name().is_some_and(|name| self.is_structure(name))
    }

    /// Whether the statement's first word is a label. A lone word with no colon is one only if it
    /// is in the first column or starts with `.` or `@`. Otherwise a misspelt `ret` would silently
    /// become a label.
    fn starts_with_label(&self, statement: Statement) -> bool {
        let first = &statement.tokens[0];
        let Some(name) = first.name().filter(|_| !self.is_macro(first)) else {
            return false;
        };
        if self.dialect.is_foreign() {
            return self.is_foreign_label(statement, name);
        }
        let looks_like_label =
            first.is_in_first_column() || self.names.spelling(name).starts_with(['.', '@']);
        match statement.tokens.get(1) {
            None if statement.ends_in_colon => !name.keyword.is_some_and(Keyword::stands_alone),
            _ if self.is_operation(first) => false,
            None => looks_like_label,
            Some(next) if self.is_operation(next) => true,
            Some(next) => looks_like_label && next.name().is_some_and(|it| it.keyword.is_none()),
        }
    }

    pub fn label(&mut self, token: &Token) -> Outcome {
        let address = self.pass.memory.address;
        if let Some(name) = token.name() {
            if self.add_field(name) {
                return Ok(());
            }
            let symbol = self.new_symbol(name, false);
            if self.opens_scope(name) {
                self.pass.scope = Some(symbol);
            }
            self.pass.labels.push((symbol, self.pass.memory.shift()));
            self.pass.last_label = Some((name, address));
        }
        self.define(token, Some(address as i64), false)
    }

    /// Assembles `name equ value` or `name = value`.
    pub fn assignment(&mut self, tokens: &[Token]) -> Outcome {
        let [name, word, expression @ ..] = tokens else {
            return Err(self.expected("`name = value`", &[]));
        };
        if !word.defines() {
            return Err(self.expected("`=`", &[*word]));
        }
        let is_variable = word.keyword() != Some(Keyword::Directive(Directive::Equ));
        // The name is defined even if its expression is wrong, so that its uses are not reported
        // too.
        let value = self.evaluate(expression).ok();
        // In sjasmplus, local labels belong to the last constant too.
        if let (Dialect::Sjasmplus, Some(name)) = (self.dialect, name.name())
            && self.opens_scope(name)
        {
            self.pass.scope = Some(self.new_symbol(name, is_variable));
        }
        let exact = value.map_or((None, 0.0), |value| (value.number, value.fraction));
        self.define_exactly(name, exact, is_variable)
    }

    pub fn define(&mut self, token: &Token, value: Option<i64>, is_variable: bool) -> Outcome {
        self.define_exactly(token, (value, 0.0), is_variable)
    }

    fn define_exactly(
        &mut self,
        token: &Token,
        (value, fraction): (Option<i64>, f64),
        is_variable: bool,
    ) -> Outcome {
        let place = token.place;
        let Some(name) = token.name() else {
            return Err(self.expected("a name", &[*token]));
        };
        if let Some(Keyword::Register(_)) = name.keyword {
            let message = format!(
                "`{}` is a register, so it cannot be a symbol",
                self.text(place)
            );
            return Err(self.error(place, message));
        }
        let symbol = Symbol {
            name: self.new_symbol(name, is_variable),
            value,
            fraction,
            place: Some(place),
            is_variable,
        };
        self.symbols.define(symbol).map_err(|first| {
            self.report(place, |this| {
                let name = this.names.as_written(symbol.name);
                let error =
                    Diagnostic::error("duplicate-name", format!("`{name}` is already defined"));
                match first.place {
                    Some(first) if first == place => {
                        error.hint("a name that starts with `@` is new in each expansion")
                    }
                    Some(first) => error.related(&this.span(first), "first here"),
                    None => error.hint("it was given to the assembler from outside"),
                }
            })
        })
    }

    /// Assembles an instruction, a macro call or a directive.
    fn operation(&mut self, tokens: &[Token]) -> Outcome {
        self.pass.statement = self.place(tokens);
        let (word, rest) = (&tokens[0], &tokens[1..]);
        let Some(name) = word.name() else {
            return Err(self.expected("an instruction", tokens));
        };
        match name.keyword {
            Some(Keyword::Mnemonic(mnemonic)) => self.instruction(mnemonic, word, rest),
            // A macro may take the name of a directive.
            _ if let Some(called) = self.pass.macros.get(&name) => self.call(&called.clone(), rest),
            Some(Keyword::Directive(directive)) => self.directive(directive, rest),
            Some(Keyword::Block(_)) => Err(self.expected("a value", &[])),
            _ if self.is_structure(name) => self.instance(name, rest),
            _ => Err(self.unknown_operation(word)),
        }
    }

    fn unknown_operation(&mut self, word: &Token) -> Stop {
        self.report(word.place, |this| {
            let text = this.text(word.place);
            let keywords =
                keyword::of(this.dialect).filter(|(_, it)| !matches!(it, Keyword::Register(_)));
            let mut known: Vec<&str> = keywords.map(|(word, _)| word).collect();
            known.extend(this.pass.macros.keys().map(|&it| this.names.spelling(it)));
            Diagnostic::error(
                "unknown-instruction",
                format!("`{text}` is not an instruction, a directive or a macro"),
            )
            .hint("a macro is defined above its calls; a label ends with a colon")
            .suggest(text, known)
        })
    }
}
