//! Keeping on the host's disc what a session saves.

use super::Studio;
use crate::compile::protocol::Wait;
use crate::compile::saves;
use crate::diagnostic::{Diagnostic, Diagnostics};
use crate::playtest::live::SaveLegends;
use crate::playtest::{Session, Slot};

/// Completes a file, and returns what to tell the user.
pub type Finisher = Box<dyn FnMut(&Session) -> Result<String, Diagnostic> + Send>;

impl Studio {
    /// Gives [`Self::keep`] one more thing to do.
    pub fn on_keeping(
        &mut self,
        keeper: impl FnMut(&Session) -> Result<(), Diagnostic> + Send + 'static,
    ) {
        self.keeper = Some(Box::new(keeper));
    }

    /// Gives [`Self::finish`] one more thing to do.
    pub fn on_finishing(
        &mut self,
        finisher: impl FnMut(&Session) -> Result<String, Diagnostic> + Send + 'static,
    ) {
        self.finisher = Some(Box::new(finisher));
    }

    /// Writes the discs that have changed, after the legends of any new saved games.
    /// Returns what to tell the user. What could not be written is tried again at the next call.
    pub fn keep(&mut self) -> Result<Vec<String>, Diagnostic> {
        let noted = self.legends.as_mut().map_or(Ok(()), |legends| {
            legends.note(&self.session);
            legends.keep()
        });
        let written = self.files.keep(&self.session);
        let recorded = (self.keeper.iter_mut()).try_for_each(|keeper| keeper(&self.session));
        written.and(noted).and(recorded)?;
        Ok(self.files.take_notices())
    }

    /// Writes all that is left to write when play ends. Returns what to tell the user, and what
    /// failed. A second call only tries again what failed.
    pub fn finish(&mut self) -> (Vec<String>, Diagnostics) {
        self.keeper = None;
        let mut faults = Diagnostics::default();
        let mut notices = self.keep().unwrap_or_else(|fault| {
            faults.push(fault);
            self.files.take_notices()
        });
        match (self.finisher.as_mut()).map(|finisher| finisher(&self.session)) {
            Some(Ok(told)) => {
                self.finisher = None;
                notices.push(told);
            }
            Some(Err(fault)) => faults.push(fault),
            None => {}
        }
        (notices, faults)
    }

    /// Lets the game load what other processes have saved, unless it is busy with the disc.
    pub fn refresh_saves(&mut self) {
        if self.session.wait() == Wait::Busy {
            return;
        }
        (self.legends.iter_mut()).for_each(|legends| legends.note(&self.session));
        if self.files.refresh_saves(&mut self.session) {
            // Legends are written before their disc, so they are read after it.
            self.legends.iter_mut().for_each(SaveLegends::refresh);
            self.translate_saves();
        }
    }

    pub(super) fn translate_saves(&mut self) {
        let (session, disc) = (&mut self.session, Slot::Saves);
        if let (Some(legends), Some(compiled), Some(saves)) =
            (&self.legends, session.compiled(), session.disc(disc))
        {
            self.translations = legends.translations(compiled, saves).into();
            let mut retitled = saves.clone();
            saves::retitle(&mut retitled, &compiled.game);
            if retitled != *saves {
                session.put_disc(disc, retitled);
            }
        }
        self.set_tracing(self.traces);
    }
}
