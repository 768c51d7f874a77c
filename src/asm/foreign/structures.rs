//! Defines the structures of rasm and sjasmplus, and lays out their instances.
//!
//! While a definition is open, labels become its fields and bytes become its default contents.

use crate::asm::Dialect;
use crate::asm::assembler::{Assembler, Outcome};
use crate::asm::expression::COUNT;
use crate::asm::keyword::Directive;
use crate::asm::lexer::{self, Kind, Token};
use crate::asm::names::Name;
use std::rc::Rc;

pub struct Structure {
    /// Its name, where the definition gives it.
    pub(super) word: Token,
    name: Name,
    pub(super) bytes: Vec<u8>,
    /// The name and the offset of each field.
    fields: Vec<(Name, usize)>,
    /// The offset and the size of each byte or word that an instance may give a value.
    slots: Vec<(usize, usize)>,
}

impl Structure {
    pub fn size(&self) -> usize {
        self.bytes.len()
    }
}

impl Assembler<'_> {
    pub fn is_structure(&self, name: Name) -> bool {
        self.pass.foreign.structures.contains_key(&name)
    }

    /// Runs `struct name`, which opens a definition, or rasm's `struct name label[,count]`.
    pub(super) fn structure(&mut self, rest: &[Token]) -> Outcome {
        if self.pass.foreign.open_structure.is_some() {
            return Err(self.unsupported("a structure inside another"));
        }
        if let (Dialect::Rasm, [word, instance @ ..]) = (self.dialect, rest)
            && let Some(name) = word.name().filter(|&it| self.is_structure(it))
        {
            let ([label], [count]) = self.arguments(instance)?;
            self.expect_name(label)?;
            self.label(&label[0])?;
            self.instance(name, &[])?;
            let count = count.map_or(Ok(1), |it| self.required_value(it, COUNT))?;
            // An empty structure emits no bytes, which would leave this work uncounted.
            self.count_work(count)?;
            let bytes = self.pass.foreign.structures[&name].bytes.clone();
            return (1..count).try_for_each(|_| self.emit(&bytes));
        }
        self.pass.foreign.open_structure = Some(Structure {
            name: self.expect_name(rest)?,
            word: rest[0],
            bytes: Vec::new(),
            fields: Vec::new(),
            slots: Vec::new(),
        });
        Ok(())
    }

    /// Closes a definition. The structure's name stands for its size, and `name.field` for an offset.
    pub(super) fn end_structure(&mut self) -> Outcome {
        let Some(structure) = self.pass.foreign.open_structure.take() else {
            return Err(self.error(self.pass.statement, "this closes no `struct`"));
        };
        let structure = Rc::new(structure);
        self.pass
            .foreign
            .structures
            .insert(structure.name, structure.clone());
        let prefix = self.names.spelling(structure.name).to_owned();
        self.define(&structure.word, Some(structure.size() as i64), false)?;
        self.define_fields(&structure, &prefix, 0)
    }

    fn define_fields(&mut self, structure: &Structure, prefix: &str, base: usize) -> Outcome {
        for &(field, offset) in &structure.fields {
            let name = format!(
                "{prefix}.{}",
                self.names.spelling(field).trim_start_matches('.')
            );
            self.count_work(name.len())?;
            let token = Token {
                kind: Kind::Word(self.names.intern(&name)),
                place: self.pass.statement,
            };
            self.define(&token, Some((base + offset) as i64), false)?;
        }
        Ok(())
    }

    /// Makes a label a field, if a structure is being defined.
    pub fn add_field(&mut self, name: Name) -> bool {
        let structure = self.pass.foreign.open_structure.as_mut();
        structure
            .map(|it| it.fields.push((name, it.size())))
            .is_some()
    }

    /// Notes a `byte` or a `word` of the structure that is being defined, if one is. Returns its
    /// size, since such a field needs no value.
    pub fn add_slot(&mut self, directive: Directive) -> Option<usize> {
        let structure = self.pass.foreign.open_structure.as_mut()?;
        let size = if directive == Directive::Words { 2 } else { 1 };
        structure.slots.push((structure.size(), size));
        Some(size)
    }

    /// Emits an instance, with `values` in its first fields. A label just before it gets fields too.
    pub fn instance(&mut self, name: Name, values: &[Token]) -> Outcome {
        if self.pass.foreign.open_structure.is_some() {
            return Err(self.unsupported("a structure inside another"));
        }
        let structure = self.pass.foreign.structures[&name].clone();
        let address = self.pass.memory.address;
        if let Some((label, _)) = self.pass.last_label.take().filter(|&(_, at)| at == address) {
            let prefix = self.names.spelling(label).to_owned();
            self.define_fields(&structure, &prefix, address)?;
        }
        let mut bytes = structure.bytes.clone();
        for (rank, item) in lexer::split_at_commas(values).into_iter().enumerate() {
            let slot = structure
                .slots
                .get(rank)
                .filter(|(at, size)| at + size <= bytes.len());
            let Some(&(at, size)) = slot else {
                return Err(self.error(self.place(item), "the structure has no field for this"));
            };
            match (item, size) {
                ([], _) => {}
                (_, 1) => bytes[at] = self.evaluate(item).map(|it| self.byte(it))?,
                _ => bytes[at..at + size]
                    .copy_from_slice(&self.evaluate(item).map(|it| self.word(it))?),
            }
        }
        self.emit(&bytes)
    }
}
