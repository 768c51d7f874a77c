//! Collects the files that a source asks for with `save`, `write` and the like. The assembler
//! writes none of them: the caller decides whether and where.

use super::keywords::Foreign;
use crate::asm::Dialect;
use crate::asm::assembler::{Assembler, Outcome};
use crate::asm::expression::{ADDRESS, Bounds, COUNT};
use crate::asm::lexer::{self, Kind, Token};
use crate::asm::memory::SIZE;
use crate::diagnostic::Span;
use std::ops::Range;

/// The value of WinAPE's third `write direct` argument that selects the first 64K.
const BASE_RAM: i64 = 0xC0;

/// A file that the source asks for.
#[derive(Clone, Debug)]
pub struct Save {
    /// The file's name, without the drive or the folders that the source put before it. It is never
    /// empty, and does not start with a dot.
    pub name: String,
    /// The path of the file, or of its disc image, as the source wrote it.
    pub written_path: String,
    pub container: Container,
    pub bytes: Vec<u8>,
    pub load: u16,
    pub entry: Option<u16>,
    pub span: Span,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Container {
    /// The bytes alone.
    Raw,
    /// An AMSDOS header, then the bytes.
    Header,
    /// A file on the disc image of this name, which is as bare as [`Save::name`].
    Disc(String),
}

pub struct Request {
    save: Save,
    /// The memory that is saved once the whole source is assembled.
    memory: Option<Range<usize>>,
    /// The size to which the file is padded with zeros.
    size: usize,
}

impl Assembler<'_> {
    /// Runs `save "file",address,length`, followed by rasm's kind of file or by an entry address.
    pub(super) fn save(&mut self, directive: Foreign, rest: &[Token]) -> Outcome {
        let ([name, address, length], [fourth, fifth]) = self.arguments(rest)?;
        let mut request = self.request(name)?;
        let start = self.required_value(address, ADDRESS)?;
        let fitting = Bounds("a length from there", 0..=(SIZE - start) as i64);
        let memory = start..start + self.required_value(length, fitting)?;
        self.count_work(memory.len())?;
        let save = &mut request.save;
        save.load = start as u16;
        if directive == Foreign::SaveWithHeader {
            (save.container, save.entry) = (Container::Header, Some(0));
        }
        let is = |word| matches!(fourth, Some([only]) if only.name().is_some_and(|it| self.names.is(it, word)));
        match (self.dialect, fourth, fifth) {
            (_, None, _) => {}
            (Dialect::Rasm, _, None) if is("amsdos") => save.container = Container::Header,
            (Dialect::Rasm, _, Some(disc)) if is("dsk") => {
                save.container = Container::Disc(self.output_name(disc)?);
                save.written_path = self.quoted(disc)?;
            }
            (Dialect::Rasm, ..) if is("tape") => {
                return self.foreign_directive(Foreign::Unwritten, rest);
            }
            (_, Some(entry), None) if directive == Foreign::SaveWithHeader => {
                save.entry = Some(self.required_value(entry, ADDRESS)? as u16);
            }
            _ => return Err(self.unsupported("this form of saving")),
        }
        match self.dialect {
            // Sjasmplus saves what it has assembled so far.
            Dialect::Sjasmplus => save.bytes = self.pass.memory.bytes[memory].to_vec(),
            _ => request.memory = Some(memory),
        }
        self.pass.foreign.saves.push(request);
        Ok(())
    }

    /// Runs `write` or `output`, which send the bytes that follow to a file, one after another
    /// whatever their addresses. WinAPE's `write direct` sends them to a disc, or else to memory.
    pub(super) fn open_stream(&mut self, rest: &[Token]) -> Outcome {
        self.close_stream();
        let direct = rest.split_first().and_then(|(word, rest)| {
            (self.dialect == Dialect::Maxam && self.names.is(word.name()?, "direct"))
                .then_some(rest)
        });
        let request = match direct {
            None => {
                let ([name], []) = self.arguments(rest)?;
                self.request(name)?
            }
            Some(rest @ [first, ..]) if first.kind == Kind::String => {
                let ([name], [entry]) = self.arguments(rest)?;
                let mut request = self.request(name)?;
                let entry = entry
                    .map(|it| self.required_value(it, ADDRESS))
                    .transpose()?;
                (request.save.container, request.save.entry) =
                    (Container::Header, entry.map(|it| it as u16));
                request
            }
            Some(rest) => return self.write_to_memory(rest),
        };
        self.pass.foreign.stream = Some(request);
        Ok(())
    }

    /// Accepts `write direct lower_rom,upper_rom,ram` where it means the first 64K of RAM.
    fn write_to_memory(&mut self, rest: &[Token]) -> Outcome {
        for (rank, item) in lexer::split_at_commas(rest).into_iter().enumerate() {
            match (rank, self.evaluate(item)?.number) {
                (_, None) | (0 | 1, Some(-1)) | (2, Some(0 | BASE_RAM)) => {}
                _ => return Err(self.unsupported("writing to a ROM or to a bank")),
            }
        }
        Ok(())
    }

    pub(super) fn close_stream(&mut self) {
        let state = &mut self.pass.foreign;
        state.saves.extend(state.stream.take());
    }

    pub(super) fn pad_stream(&mut self, rest: &[Token]) -> Outcome {
        let size = self.required_value(rest, COUNT)?;
        if let Some(stream) = &mut self.pass.foreign.stream {
            stream.size = size;
        }
        self.count_work(size)
    }

    /// Copies bytes to the open file. Returns true if a structure's definition has taken them
    /// instead, so that they do not go to memory.
    pub fn divert(&mut self, bytes: &[u8]) -> bool {
        let (state, memory) = (&mut self.pass.foreign, &self.pass.memory);
        if let Some(structure) = &mut state.open_structure {
            structure.bytes.extend(bytes);
            return true;
        }
        if let Some(Request { save, .. }) = state.stream.as_mut().filter(|_| memory.is_storing) {
            if save.bytes.is_empty() {
                save.load = memory.address as u16;
            }
            save.bytes.extend(bytes);
        }
        false
    }

    /// The files that the last pass asked for.
    pub fn saves(&self) -> Vec<Save> {
        let state = &self.pass.foreign;
        let finished = |request: &Request| {
            let mut save = request.save.clone();
            if let Some(memory) = request.memory.clone() {
                save.bytes = self.pass.memory.bytes[memory].to_vec();
            }
            save.bytes.resize(save.bytes.len().max(request.size), 0);
            save.entry = save.entry.or(self.pass.entry);
            save
        };
        state
            .saves
            .iter()
            .chain(&state.stream)
            .map(finished)
            .collect()
    }

    fn request(&mut self, name: &[Token]) -> Outcome<Request> {
        let save = Save {
            name: self.output_name(name)?,
            written_path: self.quoted(name)?,
            container: Container::Raw,
            bytes: Vec::new(),
            load: 0,
            entry: None,
            span: self.span(self.pass.statement),
        };
        Ok(Request {
            save,
            memory: None,
            size: 0,
        })
    }

    /// Reads the name of a file to write. Only its last part is kept, so that a source cannot choose
    /// the folder.
    fn output_name(&mut self, tokens: &[Token]) -> Outcome<String> {
        let written = self.quoted(tokens)?;
        let name = written
            .rsplit(['/', '\\', ':'])
            .next()
            .unwrap_or_default()
            .trim();
        if name.is_empty()
            || name.starts_with('.')
            || name.contains(|it: char| it.is_control() || it == '{')
        {
            let message =
                "the name of a file to write cannot be empty, start with a dot or hold `{`";
            return Err(self.error(self.place(tokens), message));
        }
        Ok(name.to_owned())
    }
}
