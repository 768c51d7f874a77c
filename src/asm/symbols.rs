//! The symbol table, which outlives each pass so that the next can refer forwards.

use super::lexer::Place;
use super::names::Name;

#[derive(Clone, Copy)]
pub struct Symbol {
    pub name: Name,
    /// None while it depends on something unknown.
    pub value: Option<i64>,
    /// None for one that the caller gave.
    pub place: Option<Place>,
    /// Set by `=`, so it may be set again, and has no value before its first line.
    pub is_variable: bool,
}

#[derive(Clone)]
struct Entry {
    symbol: Symbol,
    is_of_this_pass: bool,
}

#[derive(Clone, Default)]
pub struct Symbols {
    entries: Vec<Option<Entry>>,
    /// The first that this pass has found new or changed.
    unsettled: Option<Symbol>,
}

impl Symbols {
    /// Fails with the earlier definition, if there is one that may not be replaced.
    pub fn define(&mut self, symbol: Symbol) -> Result<(), Symbol> {
        let index = symbol.name.index();
        if self.entries.len() <= index {
            self.entries.resize(index + 1, None);
        }
        let is_settled = match &self.entries[index] {
            Some(old) if old.symbol.is_variable && symbol.is_variable => true,
            Some(old) if old.is_of_this_pass => return Err(old.symbol),
            Some(old) => old.symbol.value == symbol.value,
            None => false,
        };
        if !is_settled {
            self.unsettled.get_or_insert(symbol);
        }
        self.entries[index] = Some(Entry {
            symbol,
            is_of_this_pass: true,
        });
        Ok(())
    }

    fn entry(&self, name: Name) -> Option<&Entry> {
        self.entries.get(name.index())?.as_ref()
    }

    /// Defined above in this pass, or anywhere in the last.
    pub fn get(&self, name: Name) -> Option<&Symbol> {
        self.entry(name).map(|entry| &entry.symbol)
    }

    pub fn is_defined_above(&self, name: Name) -> bool {
        self.entry(name).is_some_and(|entry| entry.is_of_this_pass)
    }

    pub fn iter(&self) -> impl Iterator<Item = &Symbol> {
        self.entries.iter().flatten().map(|entry| &entry.symbol)
    }

    /// Forgets those that the pass did not define, and gives one that calls for another pass.
    pub fn end_pass(&mut self) -> Option<Symbol> {
        for slot in &mut self.entries {
            match slot {
                Some(entry) if entry.is_of_this_pass => entry.is_of_this_pass = false,
                Some(gone) => {
                    self.unsettled.get_or_insert(gone.symbol);
                    *slot = None;
                }
                None => {}
            }
        }
        self.unsettled.take()
    }
}
