//! Runs the directives that are one statement long. Those that open a block are in `block`.

use super::Dialect;
use super::assembler::{Assembler, Outcome, Stop};
use super::expression::{ADDRESS, Bounds, COUNT};
use super::keyword::Directive;
use super::lexer::{self, Kind, Place, Token};
use super::library;
use crate::diagnostic::Diagnostic;
use crate::files::{folder_of, locate};
use std::path::{Path, PathBuf};

/// Loading this many bytes of a binary file counts as one unit of work, like reading a token.
const BYTES_PER_WORK: usize = 8;

type Arguments<'t, const REQUIRED: usize, const OPTIONAL: usize> =
    ([&'t [Token]; REQUIRED], [Option<&'t [Token]>; OPTIONAL]);

impl Assembler<'_> {
    pub fn directive(&mut self, directive: Directive, rest: &[Token]) -> Outcome {
        match directive {
            Directive::Org => {
                let ([address], [stored_at]) = self.arguments(rest)?;
                if self.dialect == Dialect::Rasm {
                    self.pass.here = self.pass.memory.stored_at;
                }
                let address = self.required_value(address, ADDRESS)?;
                let stored_at = match stored_at {
                    Some(_) if self.dialect == Dialect::Sjasmplus => {
                        return Err(self.unsupported("pages"));
                    }
                    Some(extra) if self.dialect == Dialect::Pasmo => {
                        return Err(self.error(self.place(extra), "there are too many arguments"));
                    }
                    Some(tokens) => self.required_value(tokens, ADDRESS)?,
                    None => self.storage_after_org(address),
                };
                self.pass.memory.move_to(address, stored_at);
            }
            Directive::Equ | Directive::Defl => {
                return Err(self.error(self.pass.statement, "the name before this is missing"));
            }
            Directive::Let => self.assignment(rest)?,
            Directive::Bytes | Directive::TerminatedBytes | Directive::Words => {
                self.data(directive, rest)?;
            }
            Directive::Space => {
                let ([count], [filler]) = self.arguments(rest)?;
                let count = self.required_value(count, COUNT)?;
                self.fill(count, filler)?;
            }
            Directive::Align => {
                let ([step], [filler]) = self.arguments(rest)?;
                let step = self.required_value(step, Bounds("an alignment", 1..=0x10000))?;
                let here = self.pass.here;
                self.fill(here.next_multiple_of(step) - here, filler)?;
            }
            Directive::Include => self.include(rest)?,
            Directive::Incbin => self.incbin(rest)?,
            Directive::Palette => self.define_palette(rest)?,
            Directive::Picture => self.include_picture(rest)?,
            Directive::PackedPicture => self.include_packed_picture(rest)?,
            Directive::Song => self.include_song(rest)?,
            Directive::Font => self.define_font(rest)?,
            Directive::Assert => self.assert(rest)?,
            Directive::Error => {
                let ([message], []) = self.arguments(rest)?;
                let message = self.quoted(message)?;
                return Err(self.error(self.pass.statement, message));
            }
            Directive::Limit => self.pass.memory.limit = self.required_value(rest, ADDRESS)?,
            Directive::Run => {
                // The second argument is ignored: Maxam takes it as a breakpoint, and rasm as a RAM
                // bank.
                let ([entry], [_]) = self.arguments(rest)?;
                self.pass.entry = Some(self.required_value(entry, ADDRESS)? as u16);
            }
            Directive::End => {
                if !rest.is_empty() {
                    let _ = self.directive(Directive::Run, rest);
                }
                return Err(Stop::File);
            }
            Directive::Code | Directive::NoCode => {
                self.expect_end(rest)?;
                self.pass.memory.is_storing = directive == Directive::Code;
            }
            // The names were collected when the enclosing body was read.
            Directive::Local if self.pass.depth > 1 => {}
            Directive::Local => {
                return Err(self.error(self.pass.statement, "`local` belongs in a macro"));
            }
            Directive::Ignored => self.expect_end(rest)?,
            Directive::Foreign(directive) => self.foreign_directive(directive, rest)?,
        }
        Ok(())
    }

    /// Splits a directive's arguments into the required and the optional ones. A missing required
    /// argument is an empty slice, which is reported when it is evaluated.
    pub fn arguments<'t, const REQUIRED: usize, const OPTIONAL: usize>(
        &mut self,
        rest: &'t [Token],
    ) -> Outcome<Arguments<'t, REQUIRED, OPTIONAL>> {
        let mut items = lexer::split_at_commas(rest).into_iter();
        let required = std::array::from_fn(|_| items.next().unwrap_or_default());
        let optional = std::array::from_fn(|_| items.next());
        match items.next() {
            Some(extra) => Err(self.error(self.place(extra), "there are too many arguments")),
            None => Ok((required, optional)),
        }
    }

    fn data(&mut self, directive: Directive, rest: &[Token]) -> Outcome {
        match (self.add_slot(directive), rest) {
            (Some(size), []) => return self.emit(&vec![0; size]),
            (None, []) => return Err(self.expected("a value", rest)),
            _ => {}
        }
        // Rasm allows a comma after the last item.
        let rest = match rest {
            [items @ .., comma] if comma.is(b',') && self.dialect == Dialect::Rasm => items,
            _ => rest,
        };
        let (start, mut bytes) = (self.pass.here, Vec::new());
        let items = lexer::split_at_commas(rest);
        for (rank, &item) in items.iter().enumerate() {
            // In rasm and Maxam, `$` is the address of each item.
            if let Dialect::Rasm | Dialect::Maxam = self.dialect {
                self.pass.here = start + bytes.len();
            }
            match item {
                _ if directive == Directive::Words => {
                    let value = self.evaluate(item)?;
                    bytes.extend(self.word(value));
                }
                [string] if string.kind == Kind::String => {
                    let mut text = self.string(string)?;
                    if directive == Directive::TerminatedBytes
                        && self.marks_the_end(string, text.len(), items.get(rank + 1).copied())
                        && let Some(last) = text.last_mut()
                    {
                        *last |= 0x80;
                    }
                    bytes.extend(text);
                }
                _ => {
                    let value = self.evaluate(item)?;
                    bytes.push(self.byte(value));
                }
            }
        }
        self.emit(&bytes)
    }

    /// Whether `str` or `dc` sets bit 7 at the end of this string. Rasm does not if a number comes
    /// next, and sjasmplus takes one character between apostrophes for a number.
    fn marks_the_end(&self, string: &Token, length: usize, next: Option<&[Token]>) -> bool {
        match self.dialect {
            Dialect::Rasm => {
                next.is_none_or(|it| matches!(it, [only] if only.kind == Kind::String))
            }
            Dialect::Sjasmplus => length > 1 || self.text(string.place).starts_with('"'),
            _ => true,
        }
    }

    fn fill(&mut self, count: usize, filler: Option<&[Token]>) -> Outcome {
        let filler = filler.map(|tokens| self.evaluate(tokens)).transpose()?;
        let filler = filler.map_or(0, |value| self.byte(value));
        self.emit(&vec![filler; count])
    }

    fn assert(&mut self, rest: &[Token]) -> Outcome {
        let ([condition], [why]) = self.arguments(rest)?;
        let why = why.map(|why| self.quoted(why)).transpose()?;
        if self.is_true(condition)? {
            return Ok(());
        }
        let names = condition.iter().filter_map(Token::name);
        let names: Vec<_> = (names.map(|it| self.symbol_meant(it))).collect();
        Err(self.report(self.place(condition), |this| {
            let symbols = names.iter().filter_map(|&name| {
                Some((this.names.as_written(name), this.symbols.get(name)?.value?))
            });
            let here = (condition.iter().find(|it| it.is(b'$'))).map(|_| this.pass.here as i64);
            let values: Vec<_> = (here.map(|here| ("$", here)).into_iter().chain(symbols))
                .map(|(name, value)| format!("{name} is {value} (&{value:X})"))
                .collect();
            let why = why.map_or(String::new(), |why| format!(": {why}"));
            Diagnostic {
                hint: (!values.is_empty()).then(|| values.join(", ").into()),
                ..Diagnostic::error("assertion-failed", format!("assertion failed{why}"))
            }
        }))
    }

    /// Reads a quoted message or file name. Unlike a data string, it may hold any character and has
    /// no escapes.
    pub fn quoted(&mut self, tokens: &[Token]) -> Outcome<String> {
        match tokens {
            [string, rest @ ..] if string.kind == Kind::String => {
                self.expect_end(rest)?;
                let text = self.text(string.place);
                Ok(text[1..text.len() - 1].to_owned())
            }
            [_, ..] if matches!(self.dialect, Dialect::Sjasmplus | Dialect::Pasmo) => {
                let text = self.text(self.place(tokens));
                Ok(text.trim_matches(['<', '>']).to_owned())
            }
            _ => Err(self.expected("a text in quotes", tokens)),
        }
    }

    /// Reads a file name, and resolves it from the folder of the source file that contains it.
    pub fn path(&mut self, tokens: &[Token]) -> Outcome<PathBuf> {
        let name = self.quoted(tokens)?;
        if let Some(driver) = library::path(&name.replace('\\', "/")) {
            if self.dialect.is_foreign() {
                let message = format!("the drivers cannot be read as source for {}", self.dialect);
                return Err(self.give_up(
                    self.place(tokens),
                    Diagnostic::error("foreign-driver", message),
                ));
            }
            return Ok(driver);
        }
        let [own, main] = [tokens[0].place, Place::default()]
            .map(|it| folder_of(self.source(it).path()).to_owned());
        // Other assemblers also look where they were started, which is taken to be the folder of
        // the main file. Pasmo looks there first.
        let [first, second] = match self.dialect {
            Dialect::Dedale => return Ok(self.find(&own, &name)),
            Dialect::Pasmo => [main, own],
            _ => [own, main],
        };
        let first = self.find(&first, &name);
        let second = (!self.files.exists(&first)).then(|| self.find(&second, &name));
        Ok(second.filter(|it| self.files.exists(it)).unwrap_or(first))
    }

    fn find(&mut self, folder: &Path, name: &str) -> PathBuf {
        let spelt = self
            .resolved_paths
            .entry(folder.join(name.replace('\\', "/")));
        // Try the exact path first. `locate` lists folders, and a program that is being watched
        // would then restart whenever anything in them changed.
        let path = spelt.or_insert_with_key(|spelt| match self.files.read(spelt) {
            Ok(_) => spelt.clone(),
            Err(_) => locate(self.files, folder, name),
        });
        path.clone()
    }

    /// Stops the assembly because the file that `name` refers to cannot be read.
    pub fn unreadable(&mut self, name: &[Token], error: Diagnostic) -> Stop {
        let error = match error.span.clone() {
            Some(inside) => error.related(&inside, "here"),
            None => error,
        };
        self.give_up(self.place(name), error)
    }

    fn include(&mut self, rest: &[Token]) -> Outcome {
        let path = self.path(rest)?;
        let tokens = self.load(&path).map_err(|it| self.unreadable(rest, it))?;
        match self.run(&tokens) {
            Err(Stop::File) => Ok(()),
            outcome => outcome,
        }
    }

    fn incbin(&mut self, rest: &[Token]) -> Outcome {
        let ([name], [offset, length]) = self.arguments(rest)?;
        let path = self.path(name)?;
        let is_new = !self.binaries.contains_key(&path);
        let entry = self.binaries.entry(path);
        let read = entry.or_insert_with_key(|path| self.files.bytes(path).map(Into::into));
        let bytes = read.clone().map_err(|it| self.unreadable(name, it))?;
        self.count_work(usize::from(is_new) * bytes.len() / BYTES_PER_WORK)?;
        let up_to = |what, bytes: &[u8]| Bounds(what, 0..=bytes.len() as i64);
        let mut bytes = &bytes[..];
        if let Some(offset) = offset {
            bytes =
                &bytes[self.required_value(offset, up_to("an offset in this file", bytes))?..];
        }
        if let Some(length) = length {
            let length = self.required_value(length, up_to("a length in this file", bytes))?;
            // In rasm, a length of zero means the rest of the file.
            if length > 0 || self.dialect != Dialect::Rasm {
                bytes = &bytes[..length];
            }
        }
        self.emit(bytes)
    }
}
