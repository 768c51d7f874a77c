//! The hardware warnings of a run, each at the line that caused it.

use super::{Session, Software};
use crate::cpc::{Hazard, Place};
use crate::diagnostic::{Diagnostic, Diagnostics};

impl Session {
    /// Every warning so far. There are none unless [`super::Setup::warns`] is set.
    pub fn hardware_warnings(&self) -> Diagnostics {
        let found = self.watch.inspector.iter().flat_map(|it| it.found());
        let mut warnings = Diagnostics::default();
        warnings.extend(found.map(|&(hazard, place)| self.warning(hazard, place)));
        warnings
    }

    fn warning(&self, hazard: Hazard, Place { address, in_rom }: Place) -> Diagnostic {
        let program = match &self.software {
            _ if in_rom => None,
            Software::Code(program) => Some(&**program),
            Software::Game(compiled) if self.engine_has_started() => Some(&compiled.build.engine),
            _ => None,
        };
        let memory = if in_rom { " in ROM" } else { "" };
        let warning = Diagnostic::warning(
            "hardware-warning",
            format!("{hazard} (at &{address:04X}{memory})"),
        );
        match program.and_then(|program| program.line_at(address)) {
            Some(line) => warning.at(line).hint(hazard.remedy()),
            None => warning.hint(hazard.remedy()),
        }
    }
}
