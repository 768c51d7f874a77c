//! Tells which statement of a program is at an address now.
//!
//! A program may copy several routines to one address, in turn or in different banks, and its source
//! does not say where or when. So the statement that counts is the one whose bytes are in memory.

use crate::asm::Program;
use crate::cpc::Memory;
use crate::diagnostic::Span;
use std::collections::BTreeMap;

pub const BLOCK: usize = 0x4000;
/// How many statements on each side of an address are compared with memory. It is enough for code
/// that changes its own operands to be recognised.
const NEIGHBOURS: usize = 12;
/// How many bytes of a statement are compared, so that a table does not outweigh the code.
const COMPARED_BYTES: usize = 4;

pub struct Statement {
    pub address: u16,
    length: usize,
    first_bytes: Box<[u8]>,
    pub span: Span,
}

/// The statements in order of address, by their shift: how far they are stored from where they run.
#[derive(Default)]
pub struct Overlays {
    by_shift: BTreeMap<isize, Vec<Statement>>,
    /// Whether the code is known to run only from the base 64K, as the engine does.
    stays_unbanked: bool,
}

/// Whether the base 64K's own block is banked in at an address.
pub fn is_unbanked(memory: &Memory, address: u16) -> bool {
    memory.block(address) == usize::from(address) / BLOCK
}

fn rank_at(statements: &[Statement], address: u16) -> Option<usize> {
    let rank = (statements.partition_point(|it| it.address <= address)).checked_sub(1)?;
    (usize::from(address - statements[rank].address) < statements[rank].length).then_some(rank)
}

/// The share of these statements' bytes that are in memory, from 0 to 1000.
fn likeness(statements: &[Statement], memory: &Memory) -> usize {
    let (mut same, mut all) = (0, 0);
    for statement in statements {
        for (address, &byte) in (statement.address..=u16::MAX).zip(&statement.first_bytes) {
            same += usize::from(memory.peek(address) == byte);
            all += 1;
        }
    }
    1000 * same / all
}

impl Overlays {
    pub fn new(program: &Program, stays_unbanked: bool) -> Self {
        let mut by_shift = BTreeMap::<_, Vec<_>>::new();
        for (address, shift, bytes, span) in program.statements() {
            by_shift.entry(shift).or_default().push(Statement {
                address,
                length: bytes.len(),
                first_bytes: bytes[..bytes.len().min(COMPARED_BYTES)].into(),
                span: span.clone(),
            });
        }
        Self {
            by_shift,
            stays_unbanked,
        }
    }

    /// Every statement, with its overlay's shift.
    pub fn statements(&self) -> impl Iterator<Item = (isize, &Statement)> {
        (self.by_shift.iter()).flat_map(|(&shift, all)| all.iter().map(move |it| (shift, it)))
    }

    /// Whether an overlay has a byte that runs at this address.
    pub fn covers(&self, shift: isize, address: u16) -> bool {
        self.of(shift, address).is_some()
    }

    /// An overlay's statement for an address, whether or not it is in memory.
    pub fn of(&self, shift: isize, address: u16) -> Option<&Statement> {
        let statements = self.by_shift.get(&shift)?;
        Some(&statements[rank_at(statements, address)?])
    }

    /// The statement that the Z80 would run at an address, with its overlay's shift.
    pub fn at(&self, memory: &Memory, address: u16) -> Option<(isize, &Statement)> {
        let is_unbanked = is_unbanked(memory, address);
        if memory.is_rom(address) || self.stays_unbanked && !is_unbanked {
            return None;
        }
        let candidates = (self.by_shift.iter())
            .filter_map(|(&shift, all)| Some((shift, &all[..], rank_at(all, address)?)));
        // What was loaded here is taken to be here still, unless something else looks more like it.
        let is_presumed = |shift| shift == 0 && is_unbanked;
        let (shift, all, rank) = candidates.clone().next()?;
        if is_presumed(shift) && candidates.clone().count() == 1 {
            return Some((shift, &all[rank]));
        }
        let mut scored = Vec::from_iter(candidates.map(|(shift, all, rank)| {
            let near = rank.saturating_sub(NEIGHBOURS)..all.len().min(rank + NEIGHBOURS + 1);
            (likeness(&all[near], memory), shift, all, rank)
        }));
        scored.retain(|it| it.0 > 500 || is_presumed(it.1));
        let best = scored.iter().map(|it| it.0).max()?;
        scored.retain(|it| it.0 == best);
        // Overlays that share a routine differ somewhere else.
        let (_, shift, all, rank) = match scored[..] {
            [only] => only,
            _ => *(scored.iter()).max_by_key(|it| (likeness(it.2, memory), is_presumed(it.1)))?,
        };
        Some((shift, &all[rank]))
    }
}
