//! Keeping on the host's disc what a session saves.

use super::Studio;
use crate::compile::saves;
use crate::diagnostic::Diagnostic;
use crate::playtest::{Session, Slot};

impl Studio {
    /// Gives [`Self::keep`] one more thing to do.
    pub fn on_keeping(
        &mut self,
        keeper: impl FnMut(&Session) -> Result<(), Diagnostic> + Send + 'static,
    ) {
        self.keeper = Some(Box::new(keeper));
    }

    /// As [`DiscFiles::keep`], with the legends of any new saved games.
    pub fn keep(&mut self) -> Result<Vec<String>, Diagnostic> {
        let noted = self.legends.as_mut().map_or(Ok(()), |legends| {
            legends.note(&self.session);
            legends.keep()
        });
        let notices = self.files.keep(&self.session)?;
        (self.keeper.iter_mut()).try_for_each(|keeper| keeper(&self.session))?;
        noted.map(|()| notices)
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
