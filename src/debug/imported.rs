//! Sets the breakpoints that a snapshot or a file of symbols brings.

use super::symbols::Home;
use super::{Breakpoint, Debugger, Trap, console};
use crate::asm;

impl Debugger {
    /// Returns a note for each breakpoint that cannot be set.
    pub(super) fn add_imported_breakpoints(&mut self) -> Vec<String> {
        let (symbols, first) = (self.symbols.clone(), self.breakpoints.len());
        for &(address, bank) in &symbols.imported.breakpoints {
            let trap = Trap::Address(address..=address, Home::Bank(bank));
            if let Ok(breakpoint) = self.breakpoint(&format!("&{address:04X}"), trap, None) {
                self.add(breakpoint);
            }
        }
        let mut notes = Vec::new();
        for fields in &symbols.imported.extended_breakpoints {
            match self.extended_breakpoint(fields) {
                Some(breakpoint) => _ = self.add(breakpoint),
                None => notes.push(format!(
                    "warning: dedale cannot set the breakpoint {fields}"
                )),
            }
        }
        (self.breakpoints[first..].iter_mut()).for_each(|it| it.is_imported = true);
        notes
    }

    /// Translates one of rasm's extended breakpoints, if it stops, and has no condition or step.
    fn extended_breakpoint(&self, fields: &str) -> Option<Breakpoint> {
        let [kind, access, "STOP", ref named @ ..] = Vec::from_iter(fields.split(','))[..] else {
            return None;
        };
        let text = |name| named.iter().find_map(|it| it.strip_prefix(name));
        let number = |name| asm::number(text(name)?);
        if text("condition=").is_some_and(|it| !it.is_empty()) || number("step=")? > 1 {
            return None;
        }
        let (address, size) = (number("addr=")?, number("size=")?);
        let range = match size {
            1 => format!("&{address:04X}"),
            _ => format!("&{address:04X},{size}"),
        };
        let place = match (kind, number("mask=")?) {
            ("EXEC", 0xFFFF) => return console::breakpoint(self, &range).ok(),
            ("MEM", 0xFFFF) => range,
            ("IO", 0xFFFF) if size == 1 => format!("port {range}"),
            ("IO", 0xFF00) => format!("port &{:02X}", address >> 8),
            _ => return None,
        };
        let access = match access {
            "READ" => "read ",
            "WRITE" => "",
            _ => "access ",
        };
        let test = match (number("valmask=")?, number("value=")?) {
            (0, _) => String::new(),
            (mask, value) => format!(" if value & {mask} == {}", value & mask),
        };
        console::watchpoint(self, &format!("{access}{place}{test}")).ok()
    }
}
