//! The assembler's result: a program's bytes, its symbols, and the source line of each address.

use super::{Dialect, Save};
use crate::diagnostic::{Diagnostics, Span};
use std::collections::BTreeMap;
use std::ops::Range;

#[derive(Clone, Debug)]
pub struct Program {
    /// The address of the first of `bytes`.
    pub origin: u16,
    /// The memory from the lowest address written to the highest, with zeros in the gaps.
    pub bytes: Vec<u8>,
    /// The address that `run` or `end` gave.
    pub entry: Option<u16>,
    /// The dialects in which the source was read. If there are several, all give these bytes.
    pub dialects: Vec<Dialect>,
    /// The files that the source asks for, which only a foreign dialect can do.
    pub saves: Vec<Save>,
    pub warnings: Diagnostics,
    /// Each symbol's spelling and value, keyed by its name in lower case.
    pub(super) symbols: BTreeMap<String, (String, i64)>,
    /// Each label, with its shift: see [`Self::statements`].
    pub(super) labels: Vec<(String, isize)>,
    /// The statements that emitted bytes, sorted by address.
    pub(super) statements: Vec<Statement>,
    /// The address of each instruction, in ascending order.
    pub(super) instructions: Vec<u16>,
}

#[derive(Clone, Debug)]
pub(super) struct Statement {
    pub address: usize,
    /// The statement's part of [`Program::bytes`].
    pub bytes: Range<usize>,
    pub span: Span,
}

impl Program {
    /// A program that has no source and no symbols.
    pub fn of_bytes(origin: u16, bytes: Vec<u8>, entry: u16) -> Self {
        Self {
            origin,
            bytes,
            entry: Some(entry),
            dialects: Vec::new(),
            saves: Vec::new(),
            warnings: Diagnostics::default(),
            symbols: BTreeMap::new(),
            labels: Vec::new(),
            statements: Vec::new(),
            instructions: Vec::new(),
        }
    }

    /// The value of a label or a constant, ignoring case. A local label is named `global.local`.
    pub fn symbol(&self, name: &str) -> Option<i64> {
        let symbol = self.symbols.get(&name.to_lowercase());
        symbol.map(|&(_, value)| value)
    }

    /// Whether both programs fill memory alike, start at one address, and ask for the same files.
    pub(super) fn has_the_bytes_of(&self, other: &Self) -> bool {
        let is_alike = |(a, b): (&Save, &Save)| {
            (&a.container, &a.bytes, a.load, a.entry) == (&b.container, &b.bytes, b.load, b.entry)
        };
        (self.origin, self.start(), &self.bytes, self.saves.len())
            == (other.origin, other.start(), &other.bytes, other.saves.len())
            && self.saves.iter().zip(&other.saves).all(is_alike)
    }

    /// Adds a program that starts where this one ends. A label that this one has too is left out.
    pub fn append(&mut self, mut next: Self) {
        let offset = self.bytes.len();
        self.bytes.append(&mut next.bytes);
        self.instructions.append(&mut next.instructions);
        for mut statement in next.statements {
            statement.bytes = statement.bytes.start + offset..statement.bytes.end + offset;
            self.statements.push(statement);
        }
        for label in next.labels {
            let key = label.0.to_lowercase();
            if let (None, Some(symbol)) = (self.symbol(&key), next.symbols.remove(&key)) {
                self.symbols.insert(key, symbol);
                self.labels.push(label);
            }
        }
    }

    /// Every symbol, in alphabetical order.
    pub fn symbols(&self) -> impl Iterator<Item = (&str, i64)> {
        (self.symbols.values()).map(|(name, value)| (name.as_str(), *value))
    }

    /// Each label with its address, in source order. Constants are left out.
    pub fn labels(&self) -> impl Iterator<Item = (&str, u16)> {
        (self.shifted_labels()).map(|(name, address, _)| (name, address))
    }

    /// Each label with its address, and with the shift of the statements around it.
    pub fn shifted_labels(&self) -> impl Iterator<Item = (&str, u16, isize)> {
        let labels = self.labels.iter();
        labels.filter_map(|(name, shift)| Some((name.as_str(), self.symbol(name)? as u16, *shift)))
    }

    /// Each statement that emitted bytes, in ascending order of address, with its address, its shift
    /// and its bytes. The shift is how far it is stored from where it runs. It is what tells apart
    /// two statements that run at the same address.
    pub fn statements(&self) -> impl Iterator<Item = (u16, isize, &[u8], &Span)> {
        self.statements.iter().map(|it| {
            let shift = (usize::from(self.origin) + it.bytes.start) as isize - it.address as isize;
            (
                it.address as u16,
                shift,
                &self.bytes[it.bytes.clone()],
                &it.span,
            )
        })
    }

    /// Each statement that emitted bytes, with its address, in ascending order of address.
    pub fn lines(&self) -> impl Iterator<Item = (u16, &Span)> {
        (self.statements.iter()).map(|statement| (statement.address as u16, &statement.span))
    }

    /// Each instruction's address, with the statement or the macro call that made it.
    pub fn instructions(&self) -> impl Iterator<Item = (u16, &Span)> {
        (self.instructions.iter()).filter_map(|&address| Some((address, self.line_at(address)?)))
    }

    pub fn has_instruction_at(&self, address: u16) -> bool {
        self.instructions.binary_search(&address).is_ok()
    }

    /// The statement, or the macro call, that made the byte that runs at this address.
    pub fn line_at(&self, address: u16) -> Option<&Span> {
        let address = usize::from(address);
        let after = (self.statements).partition_point(|statement| statement.address <= address);
        let mut before = self.statements[..after].iter();
        let found = before.rfind(|it| address < it.address + it.bytes.len())?;
        Some(&found.span)
    }

    /// The address to run the program from: its entry point, or else its first byte.
    pub fn start(&self) -> u16 {
        self.entry.unwrap_or(self.origin)
    }

    /// The symbols as source that another program can include.
    pub fn symbol_file(&self) -> String {
        let line = |(name, value): (&str, i64)| {
            let sign = if value < 0 { "-" } else { "" };
            format!("{name} equ {sign}&{:04X}\n", value.unsigned_abs())
        };
        self.symbols().map(line).collect()
    }

    /// A listing with one line for each statement that emitted bytes: its address, its first bytes,
    /// its file and line, and its source.
    pub fn listing(&self) -> String {
        const SHOWN: usize = 4;
        let line = |statement: &Statement| {
            let Statement { address, span, .. } = statement;
            let bytes = &self.bytes[statement.bytes.clone()];
            let mut shown: String = (bytes.iter().take(SHOWN))
                .map(|byte| format!("{byte:02X} "))
                .collect();
            if bytes.len() > SHOWN {
                shown += &format!("+{}", bytes.len() - SHOWN);
            }
            let place = format!("{}:{}", span.path().display(), span.line());
            let line = format!("{address:04X}  {shown:18}  {place:24}  {}", span.text());
            line.replace(char::is_control, " ") + "\n"
        };
        self.statements.iter().map(line).collect()
    }
}
