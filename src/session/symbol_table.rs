//! The symbols and breakpoints that other toolchains write, in files of their own or in a snapshot.
//!
//! The formats were read from the output of rasm, sjasmplus, pasmo and SDCC, and from rasm's source.

use crate::asm;
use crate::diagnostic::{Diagnostic, Source, Span};
use crate::files::Files;
use crate::media::sna::Snapshot;
use std::collections::BTreeSet;
use std::path::PathBuf;

/// The lines of SDCC's .noi file that define no global symbol.
const NOICE_COMMANDS: [&str; 7] = ["LOAD", "FILE", "FUNC", "SFUNC", "ENDF", "LINE", "DEFS"];

/// The memory that must be mapped at a symbol's address for the symbol to apply.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Bank {
    /// One of these 16K blocks of RAM, with a bit for each.
    Ram(u64),
    Rom,
}

impl Bank {
    pub const ANY_RAM: Self = Self::Ram(u64::MAX);
    const BASE_RAM: u64 = 0x0F;

    pub fn block(block: usize) -> Self {
        Self::Ram(if block < 64 { 1 << block } else { 0 })
    }

    /// Reads a bank's number as rasm gives it. In a `bankset`, that is the first of four blocks.
    fn of_rasm(bank: i64, address: i64) -> Self {
        match bank {
            0..64 if bank % 4 == 0 => Self::Ram(1 << bank | 1 << (bank + (address >> 14 & 3))),
            0..64 => Self::Ram(1 << bank),
            _ => Self::ANY_RAM,
        }
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Symbol {
    pub name: String,
    pub value: i64,
    pub bank: Bank,
    /// Whether it is known to be a constant. Most formats do not tell those from labels.
    pub is_constant: bool,
}

impl Symbol {
    fn new(name: &str, value: i64) -> Self {
        Self {
            name: name.into(),
            value,
            bank: Bank::ANY_RAM,
            is_constant: false,
        }
    }
}

#[derive(Clone, Debug, Default)]
pub struct SymbolTable {
    /// The files that were read, so that they can be read again after a new build.
    pub paths: Vec<PathBuf>,
    pub symbols: Vec<Symbol>,
    pub breakpoints: Vec<(u16, Bank)>,
    /// The fields of each of rasm's extended breakpoints, such as `MEM,WRITE,STOP,addr=16384`.
    pub extended_breakpoints: Vec<String>,
}

impl SymbolTable {
    pub fn read(paths: &[PathBuf], files: &dyn Files) -> Result<Self, Diagnostic> {
        let mut table = Self {
            paths: paths.into(),
            ..Self::default()
        };
        for path in paths {
            let count = table.symbols.len();
            table.add_file(&files.source(path)?)?;
            if table.symbols.len() == count {
                return Err(Diagnostic::in_file("no-symbols", path, "it has no symbol"));
            }
        }
        Ok(table)
    }

    /// The symbol with this very name, or else the one that has it in another case. A name of C is
    /// also found without the underscore that the compiler puts before it.
    pub fn find(&self, name: &str) -> Option<&Symbol> {
        let all = || self.symbols.iter();
        (all().find(|it| it.name == name))
            .or_else(|| all().find(|it| it.name.eq_ignore_ascii_case(name)))
            .or_else(|| all().find(|it| it.name.strip_prefix('_') == Some(name)))
    }

    /// Reads an address that is given as a number or as a symbol.
    pub fn address(&self, text: &str) -> Result<u16, Diagnostic> {
        let value = self.find(text).map(|it| it.value).or(asm::number(text));
        value.and_then(|it| it.try_into().ok()).ok_or_else(|| {
            let message = format!("`{text}` is neither an address nor the name of one");
            Diagnostic::error("unknown-symbol", message)
                .suggest(text, self.symbols.iter().map(|it| it.name.as_str()))
        })
    }

    /// Adds what a snapshot's chunks hold. `REMU` has all that `SYMB` and `BRKS` have, and the banks
    /// too. A damaged chunk gives the entries that can be read, since the snapshot runs without it.
    pub fn add_snapshot(&mut self, snapshot: &Snapshot) {
        let chunk = |name: &[u8; 4]| {
            let found = snapshot.chunks.iter().find(|it| it.name == *name);
            found.map(|it| &it.data[..])
        };
        if let Some(text) = chunk(b"REMU") {
            for entry in String::from_utf8_lossy(text).split(';') {
                self.add_remu_entry(entry);
            }
            return self.settle_breakpoint_banks();
        }
        // Each entry has the name's length, the name, six spare bytes and a big-endian address.
        let mut rest = chunk(b"SYMB").unwrap_or_default();
        while let Some((&length, after)) = rest.split_first()
            && let Some((name, after)) = after.split_at_checked(length.into())
            && let Some((&[.., high, low], after)) = after.split_first_chunk::<8>()
        {
            let address = u16::from_be_bytes([high, low]).into();
            (self.symbols).push(Symbol::new(&String::from_utf8_lossy(name), address));
            rest = after;
        }
        for &[low, high, is_extended, _, _] in chunk(b"BRKS").unwrap_or_default().as_chunks().0 {
            let blocks = match is_extended {
                0 => Bank::BASE_RAM,
                _ => !Bank::BASE_RAM,
            };
            (self.breakpoints).push((u16::from_le_bytes([low, high]), Bank::Ram(blocks)));
        }
    }

    /// A breakpoint in "bank 4" may be in block 4, or in a `bankset` that starts there. It is in the
    /// block if a label of the same quarter of memory is.
    fn settle_breakpoint_banks(&mut self) {
        for (address, bank) in &mut self.breakpoints {
            let Bank::Ram(blocks) = *bank else { continue };
            let first = Bank::block(blocks.trailing_zeros() as usize);
            let is_beside =
                |it: &Symbol| it.bank == first && it.value >> 14 == i64::from(*address >> 14);
            if self.symbols.iter().any(is_beside) {
                *bank = first;
            }
        }
    }

    /// Returns `None` if the entry is of no known form.
    fn add_remu_entry(&mut self, entry: &str) -> Option<()> {
        let number = |text: &str| text.parse::<i64>().ok();
        match Vec::from_iter(entry.split_whitespace())[..] {
            [kind @ ("label" | "romlabel"), name, address, bank] => {
                let (address, bank) = (number(address)?, number(bank)?);
                // Here, rasm has already worked out the block of a label in a `bankset`.
                let bank = match (kind, bank) {
                    ("romlabel", _) => Bank::Rom,
                    (_, 1..64) => Bank::block(bank as usize),
                    _ => Bank::of_rasm(bank, address),
                };
                let symbol = Symbol::new(name, address);
                self.symbols.push(Symbol { bank, ..symbol });
            }
            ["alias", name, value, ..] => self.symbols.push(Symbol {
                is_constant: true,
                ..Symbol::new(name, number(value)?)
            }),
            ["brk", address, bank] => {
                let bank = Bank::of_rasm(number(bank)?, number(address)?);
                self.breakpoints.push((address.parse().ok()?, bank));
            }
            ["rombrk", address, _] => self.breakpoints.push((address.parse().ok()?, Bank::Rom)),
            ["acebreak", ..] => {
                let fields = entry.trim().strip_prefix("acebreak")?.trim();
                self.extended_breakpoints.push(fields.into());
            }
            [] | ["comz" | "romcomz", ..] => {}
            _ => return None,
        }
        Some(())
    }

    fn add_file(&mut self, source: &Source) -> Result<(), Diagnostic> {
        let first_line = source
            .text()
            .trim_start()
            .lines()
            .next()
            .unwrap_or_default();
        if first_line.starts_with("ASxxxx Linker") {
            self.symbols
                .extend(source.text().lines().filter_map(map_row));
            return Ok(());
        } else if first_line.starts_with("ASxxxx Assembler") {
            let cause = "these addresses are those of one module, before linking";
            let fault = Diagnostic::in_file("invalid-symbol-file", source.path(), cause);
            return Err(fault.hint("give the .noi or the .map file that the linker writes"));
        }
        let (mut defined, breakpoints) = (Vec::new(), self.breakpoints.len());
        for line in source.lines() {
            let first_entry = line.text().split(';').next().unwrap_or_default();
            let first_word = first_entry.split_whitespace().next();
            if let Some(symbol) = text_symbol(first_entry) {
                defined.push(symbol);
            } else if first_word.is_some_and(|word| !NOICE_COMMANDS.contains(&word)) {
                let mut entries = line.text().split(';');
                (entries.try_for_each(|it| self.add_remu_entry(it)))
                    .ok_or_else(|| not_a_symbol(&line))?;
            }
        }
        let banks = BTreeSet::from_iter(defined.iter().filter_map(|it| it.1));
        for (mut symbol, bank) in defined {
            symbol.bank = match bank {
                // rasm writes bank 0 for all the labels of a program that has no banks.
                Some(0) if banks.len() == 1 => Bank::ANY_RAM,
                // The blocks of a `bankset` are never named apart.
                Some(bank @ 4..64) if banks.range(bank + 1..bank + 4).next().is_some() => {
                    Bank::block(bank as usize)
                }
                Some(bank) => Bank::of_rasm(bank, symbol.value),
                None => Bank::ANY_RAM,
            };
            self.symbols.push(symbol);
        }
        // Outside a snapshot, rasm may give only 0 or 1 as a breakpoint's bank.
        (self.breakpoints[breakpoints..].iter_mut()).for_each(|it| it.1 = Bank::ANY_RAM);
        Ok(())
    }
}

fn not_a_symbol(line: &Span) -> Diagnostic {
    Diagnostic::error("invalid-symbol-file", "expected a name and its value")
        .at(line)
        .hint("give what `rasm -s`, `sjasmplus --sym`, pasmo or `dedale asm --symbols` writes, or SDCC's .noi or .map file")
}

/// Reads a line that defines one symbol. Returns it with the number of its bank, if rasm gave one.
fn text_symbol(line: &str) -> Option<(Symbol, Option<i64>)> {
    let number = |text: &str| match text.strip_prefix('-') {
        Some(size) => asm::number(size).map(|size| -size),
        None => asm::number(text),
    };
    let symbol = |name: &str, value| Some(Symbol::new(name.trim_end_matches(':'), number(value)?));
    match Vec::from_iter(line.split_whitespace())[..] {
        [name, equ, value] if equ.eq_ignore_ascii_case("equ") || equ == "=" => {
            Some((symbol(name, value)?, None))
        }
        ["DEF", name, value] => Some((of_linker(name, number(value)?), None)),
        // The prefix tells this from a file that has the address first.
        [name, value] if value.starts_with(['#', '&', '$']) => Some((symbol(name, value)?, None)),
        [name, value, bank, ref kind @ ..] if kind.len() <= 1 => {
            let bank = bank.strip_prefix('B')?.parse().ok()?;
            let mut symbol = symbol(name, value)?;
            symbol.is_constant = kind.iter().any(|&it| it != "L");
            let bank = Some(bank).filter(|_| !symbol.is_constant);
            Some((symbol, bank))
        }
        _ => None,
    }
}

/// Reads a row of SDCC's map: an address, a name, and perhaps a module.
fn map_row(line: &str) -> Option<Symbol> {
    let mut words = line.strip_prefix("  ")?.split_whitespace();
    let address = words.next().filter(|it| it.len() >= 4)?;
    let address = i64::from_str_radix(address, 16).ok()?;
    Some(of_linker(words.next()?, address))
}

/// SDCC's linker adds the start and the length of each area, which name no routine.
fn of_linker(name: &str, value: i64) -> Symbol {
    Symbol {
        is_constant: ["s__", "l__", "."].iter().any(|it| name.starts_with(it)),
        ..Symbol::new(name, value)
    }
}
