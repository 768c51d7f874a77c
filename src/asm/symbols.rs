//! Holds the symbol table. It is kept from one pass to the next, to resolve forward references.

use super::lexer::Place;
use super::names::Name;

#[derive(Clone, Copy)]
pub struct Symbol {
    pub name: Name,
    /// This is `None` while the value depends on a symbol that is not known.
    pub value: Option<i64>,
    /// What rounding took from the value. Only rasm's values have such a part.
    pub fraction: f64,
    /// Where the symbol is defined, or `None` if the caller predefined it.
    pub place: Option<Place>,
    /// A variable is defined with `=` or `defl`. It may be assigned again, and cannot be used above
    /// its first assignment.
    pub is_variable: bool,
}

#[derive(Clone)]
struct Entry {
    symbol: Symbol,
    is_defined_in_this_pass: bool,
}

#[derive(Clone, Default)]
pub struct Symbols {
    entries: Vec<Option<Entry>>,
    /// The first symbol that was new, changed or gone in this pass.
    unsettled: Option<Symbol>,
}

impl Symbols {
    /// Defines a symbol. If this pass has defined it already and it is not a variable, the error is
    /// that earlier definition.
    pub fn define(&mut self, symbol: Symbol) -> Result<(), Symbol> {
        let index = symbol.name.index();
        if self.entries.len() <= index {
            self.entries.resize(index + 1, None);
        }
        let is_settled = match &self.entries[index] {
            Some(old) if old.symbol.is_variable && symbol.is_variable => true,
            Some(old) if old.is_defined_in_this_pass => return Err(old.symbol),
            Some(old) => (old.symbol.value, old.symbol.fraction) == (symbol.value, symbol.fraction),
            None => false,
        };
        if !is_settled {
            self.unsettled.get_or_insert(symbol);
        }
        self.entries[index] = Some(Entry {
            symbol,
            is_defined_in_this_pass: true,
        });
        Ok(())
    }

    fn entry(&self, name: Name) -> Option<&Entry> {
        self.entries.get(name.index())?.as_ref()
    }

    /// Finds a symbol that is defined above in this pass, or anywhere in the previous pass.
    pub fn get(&self, name: Name) -> Option<&Symbol> {
        self.entry(name).map(|entry| &entry.symbol)
    }

    pub fn is_defined_above(&self, name: Name) -> bool {
        self.entry(name)
            .is_some_and(|entry| entry.is_defined_in_this_pass)
    }

    pub fn iter(&self) -> impl Iterator<Item = &Symbol> {
        self.entries.iter().flatten().map(|entry| &entry.symbol)
    }

    /// Removes the symbols that this pass did not define. If another pass is needed, returns a
    /// symbol that has changed.
    pub fn end_pass(&mut self) -> Option<Symbol> {
        for slot in &mut self.entries {
            match slot {
                Some(entry) if entry.is_defined_in_this_pass => {
                    entry.is_defined_in_this_pass = false
                }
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
