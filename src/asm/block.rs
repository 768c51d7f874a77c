//! Assembles a sequence of statements, and the blocks in it: conditionals, macros and loops.

use super::Dialect;
use super::assembler::{Assembler, Outcome, Stop};
use super::conditional::Conditional;
use super::expression::{COUNT, WORD};
use super::keyword::{Block, Directive, Keyword};
use super::lexer::{self, Kind, Place, Token};
use super::names::Name;
use super::statement::{Statement, Statements};
use crate::diagnostic::Diagnostic;
use std::rc::Rc;

const MAX_DEPTH: usize = 64;
/// The work counted for making a private name, which takes about as long as reading this many
/// tokens.
const PRIVATE_NAME_WORK: usize = 20;
/// The work counted for entering a file or a body, besides that of its tokens.
const RUN_WORK: usize = 4;

pub struct Macro {
    place: Place,
    parameters: Vec<Name>,
    body: Body,
}

/// The tokens between the start and the end of a macro or a loop.
struct Body {
    tokens: Vec<Token>,
    /// The names that are renamed in each expansion, so that their definitions do not collide.
    private: Vec<Name>,
}

impl Assembler<'_> {
    /// Assembles the tokens of a file, or of the body of a macro or a loop.
    pub fn run(&mut self, tokens: &[Token]) -> Outcome {
        if self.pass.depth == MAX_DEPTH {
            let message = format!("includes, macros and loops are nested {MAX_DEPTH} deep");
            let error = Diagnostic::error("nested-too-deep", message)
                .hint("does it include or call itself without end?");
            return Err(self.give_up(self.pass.statement, error));
        }
        self.count_work(tokens.len() + RUN_WORK)?;
        self.pass.depth += 1;
        let outer = self.pass.statement;
        let outcome = self.run_statements(Statements { rest: tokens });
        self.pass.statement = outer;
        self.pass.depth -= 1;
        outcome
    }

    fn run_statements(&mut self, mut statements: Statements) -> Outcome {
        let mut conditionals: Vec<Conditional> = Vec::new();
        while let Some(statement) = statements.next() {
            self.pass.statement = self.place(statement.tokens);
            self.pass.here = self.pass.memory.address;
            let is_active = (conditionals.last()).is_none_or(Conditional::is_taken);
            let is_call = statement.tokens.first().is_some_and(|it| self.is_macro(it));
            let outcome = match statement.block() {
                Some((block, position)) if !is_call || block == Block::Macro => {
                    let (name, rest) = statement.tokens.split_at(position);
                    if let ([label], true) = (name, is_active && block != Block::Macro) {
                        let _ = self
                            .substituted(&[*label])
                            .and_then(|it| self.label(it.first().unwrap_or(label)));
                    }
                    match block {
                        Block::Macro
                        | Block::Repeat(_)
                        | Block::While
                        | Block::Procedure
                        | Block::EndBody => match is_active {
                            true => self.macro_or_loop(block, name, &rest[1..], &mut statements),
                            false => Ok(()),
                        },
                        Block::Switch
                        | Block::Case
                        | Block::Default
                        | Block::Break
                        | Block::EndSwitch => {
                            self.switch(block, &rest[1..], is_active, &mut conditionals)
                        }
                        _ => self.conditional(block, &rest[1..], is_active, &mut conditionals),
                    }
                }
                _ if is_active => self.statement(statement),
                _ => Ok(()),
            };
            if let Err(Stop::File | Stop::Assembly) = outcome {
                return outcome;
            }
        }
        for open in conditionals {
            self.report_unclosed(&open);
        }
        Ok(())
    }

    pub fn expect_name(&mut self, tokens: &[Token]) -> Outcome<Name> {
        let name = tokens.first().and_then(Token::name);
        let name = name.ok_or_else(|| self.expected("a name", tokens))?;
        self.expect_end(&tokens[1..]).map(|()| name)
    }

    /// Reports an error unless `rest` is empty.
    pub fn expect_end(&mut self, rest: &[Token]) -> Outcome {
        match rest {
            [] => Ok(()),
            _ => Err(self.expected("the end of the statement", rest)),
        }
    }

    /// Reads the body of a `macro`, `rept` or `while`, then defines the macro or runs the loop.
    /// `name` is what stands before the keyword, and `rest` what follows it.
    fn macro_or_loop(
        &mut self,
        block: Block,
        name: &[Token],
        rest: &[Token],
        statements: &mut Statements,
    ) -> Outcome {
        let place = self.pass.statement;
        if block == Block::EndBody {
            return Err(self.error(place, "this closes no `macro`, `rept` or `while`"));
        }
        let body = self.read_body(block, statements)?;
        match (block, name) {
            (Block::Repeat(first), _) => self.repeat(first.into(), rest, &body),
            (Block::Procedure, _) => self
                .expect_end(rest)
                .and_then(|()| self.expand(&body, &[], &[])),
            (Block::While, _) => {
                while self.is_true(rest)? {
                    self.expand(&body, &[], &[])?;
                    self.pass.here = self.pass.memory.address;
                }
                Ok(())
            }
            (_, [name]) => self.define_macro(name, rest, body),
            _ => match rest {
                [name, comma, rest @ ..] if comma.is(b',') => self.define_macro(name, rest, body),
                [name, rest @ ..] => self.define_macro(name, rest, body),
                [] => Err(self.expected("the macro's name", rest)),
            },
        }
    }

    /// Consumes the statements up to the keyword that closes this block.
    fn read_body(&mut self, block: Block, statements: &mut Statements) -> Outcome<Body> {
        let all = statements.rest;
        let mut private = Vec::new();
        let mut depth = 0;
        loop {
            let start = all.len() - statements.rest.len();
            let Some(statement) = statements.next() else {
                let closer = match block {
                    Block::Macro => "endm",
                    Block::While => "wend",
                    Block::Procedure => "endp",
                    _ => "endr",
                };
                return Err(self.error(self.pass.statement, format!("this has no `{closer}`")));
            };
            private.extend(self.private_names(block, statement));
            match statement.block() {
                Some((Block::Macro | Block::Repeat(_) | Block::While | Block::Procedure, _)) => {
                    depth += 1
                }
                Some((Block::EndBody, _)) if depth > 0 => depth -= 1,
                Some((Block::EndBody, position)) => {
                    let mut tokens = all[..=start + position].to_vec();
                    tokens[start + position].kind = Kind::LineEnd;
                    private.sort_by_key(|name| name.index());
                    private.dedup();
                    self.count_work(tokens.len())?;
                    let _ = self.expect_end(&statement.tokens[position + 1..]);
                    return Ok(Body { tokens, private });
                }
                _ => {}
            }
        }
    }

    /// The names that `statement` makes private to each expansion of its block: those listed by
    /// `local`, and those that start with `@`. A macro takes every `@name` in it. A loop takes only
    /// those that it defines, since it may use those of an enclosing macro. In sjasmplus, a macro
    /// takes the `.name` labels that it defines instead.
    fn private_names(&self, block: Block, statement: Statement) -> Vec<Name> {
        let names = statement.tokens.iter().filter_map(Token::name);
        let is_marked = |name: &Name| self.names.is_private(*name);
        let is_local =
            |name: &Name| block == Block::Macro && self.names.spelling(*name).starts_with('.');
        match statement.tokens {
            _ if self.dialect == Dialect::Sjasmplus => names.take(1).filter(is_local).collect(),
            [word, next, ..]
                if word.keyword() == Some(Keyword::Directive(Directive::Local))
                    && !next.defines() =>
            {
                names.skip(1).collect()
            }
            _ if self.dialect == Dialect::Pasmo => Vec::new(),
            _ if block == Block::Macro => names.filter(is_marked).collect(),
            [_, sign, ..] if sign.is(b'=') => Vec::new(),
            _ => names.take(1).filter(is_marked).collect(),
        }
    }

    /// Runs a `rept` or a `repeat`, whose optional counter starts at `first`. Rasm and pasmo can give
    /// the counter another start, and a step.
    fn repeat(&mut self, first: i64, rest: &[Token], body: &Body) -> Outcome {
        let ([count], [counter, start, step]) = self.arguments(rest)?;
        if let (Some(extra), false) = (
            start,
            matches!(self.dialect, Dialect::Rasm | Dialect::Pasmo),
        ) {
            return Err(self.error(self.place(extra), "there are too many arguments"));
        }
        let count = self.required_value(count, COUNT)?;
        let start = start.map_or(Ok(first), |it| self.whole_value(it))?;
        let step = step.map_or(Ok(1), |it| self.whole_value(it))?;
        let Some(counter) = counter else {
            return (0..count).try_for_each(|_| self.expand(body, &[], &[]));
        };
        let name = self.expect_name(counter)?;
        let (before, mut value) = (self.variable_value(name), start);
        for _ in 0..count {
            self.define(&counter[0], Some(value), true)?;
            self.expand(body, &[], &[])?;
            // Rasm counts on from the value that the body has left in the counter.
            if self.dialect == Dialect::Rasm {
                value = self.variable_value(name).unwrap_or(value);
            }
            value = value.saturating_add(step);
        }
        // Rasm leaves the counter one step past its last value. Pasmo's is local to the loop.
        match (self.dialect, before) {
            (Dialect::Rasm, _) => self.define(&counter[0], Some(value), true),
            (Dialect::Pasmo, Some(_)) => self.define(&counter[0], before, true),
            _ => Ok(()),
        }
    }

    /// The value of the variable `name`, if it has been set above.
    fn variable_value(&mut self, name: Name) -> Option<i64> {
        let name = self.new_symbol(name, true);
        let symbol = self.symbols.get(name)?;
        (symbol.value).filter(|_| symbol.is_variable && self.symbols.is_defined_above(name))
    }

    fn whole_value(&mut self, tokens: &[Token]) -> Outcome<i64> {
        let value = self.evaluate(tokens)?;
        if value.fraction != 0.0 {
            return Err(self.unsupported("counters with fractions"));
        }
        self.check_range(value, WORD).ok_or(Stop::Statement)
    }

    fn define_macro(&mut self, word: &Token, rest: &[Token], body: Body) -> Outcome {
        let (name, place) = (self.expect_name(&[*word])?, word.place);
        if !matches!(name.keyword, None | Some(Keyword::Directive(_))) {
            let message = format!("a macro cannot be called `{}`", self.text(place));
            return Err(self.error(place, message));
        }
        if let Some(first) = self.pass.macros.get(&name).map(|first| first.place) {
            return Err(self.report(place, |this| {
                Diagnostic::error(
                    "duplicate-name",
                    format!("`{}` is already a macro", this.text(place)),
                )
                .related(&this.span(first), "first here")
            }));
        }
        let mut parameters = Vec::new();
        for item in lexer::split_at_commas(rest) {
            let parameter = self.expect_name(item)?;
            if parameters.contains(&parameter) {
                self.error(self.place(item), "two parameters have this name");
            }
            self.count_work(parameters.len())?;
            parameters.push(parameter);
        }
        let defined = Macro {
            place,
            parameters,
            body,
        };
        self.pass.macros.insert(name, Rc::new(defined));
        Ok(())
    }

    pub fn call(&mut self, called: &Macro, rest: &[Token]) -> Outcome {
        let place = self.pass.statement;
        // rasm calls a macro that has no parameters as `name (void)`.
        let is_void = matches!(rest, [open, word, _] if open.is(b'(')
            && word.name().is_some_and(|word| self.names.is(word, "void")));
        let arguments = lexer::split_at_commas(if is_void { &[] } else { rest });
        let (wanted, given) = (called.parameters.len(), arguments.len());
        if wanted != given {
            return Err(self.report(place, |this| {
                let name = this.text(called.place);
                let arguments = if wanted == 1 { "argument" } else { "arguments" };
                Diagnostic::error(
                    "wrong-argument-count",
                    format!("`{name}` takes {wanted} {arguments}, not {given}"),
                )
                .related(&this.span(called.place), "defined here")
            }));
        }
        self.pass.calls.push(place);
        let outcome = self.expand(&called.body, &called.parameters, &arguments);
        self.pass.calls.pop();
        outcome
    }

    /// Assembles a body once, with its parameters replaced and its private names made unique.
    fn expand(&mut self, body: &Body, parameters: &[Name], arguments: &[&[Token]]) -> Outcome {
        if body.private.is_empty() && parameters.is_empty() {
            return self.run(&body.tokens);
        }
        self.pass.expansions += 1;
        let argument = |token: &Token| {
            let name = token.name()?;
            Some(arguments[parameters.iter().position(|&it| it == name)?])
        };
        let mut expanded = Vec::with_capacity(body.tokens.len());
        let mut rest = &body.tokens[..];
        while let Some(&(mut token)) = rest.split_off_first() {
            if self.dialect == Dialect::Rasm
                && let Some(tokens) = self.with_rasm_arguments(token, parameters, arguments)?
            {
                self.count_work(2 * tokens.len())?;
                expanded.extend(tokens);
                continue;
            }
            // A parameter may be written `{name}`, which in rasm it must be.
            if let [inner, close, after @ ..] = rest
                && token.is(b'{')
                && close.is(b'}')
                && argument(inner).is_some()
            {
                (token, rest) = (*inner, after);
            }
            if let Some(tokens) = argument(&token).filter(|_| self.dialect != Dialect::Rasm) {
                // These tokens count twice, since they take memory as well as time.
                self.count_work(2 * tokens.len())?;
                expanded.extend(tokens);
                continue;
            }
            if let Some(name) = token.name().filter(|name| body.private.contains(name)) {
                self.count_work(PRIVATE_NAME_WORK)?;
                token.kind = Kind::Word(self.names.private(name, self.pass.expansions));
            } else if let (Dialect::Sjasmplus, Some(name)) = (self.dialect, token.name()) {
                token.kind = Kind::Word(self.with_arguments_in_name(name, parameters, arguments)?);
            }
            expanded.push(token);
        }
        self.run(&expanded)
    }
}
