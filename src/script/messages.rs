//! Lets a script replace the engine's messages.

use super::report::Report;
use crate::diagnostic::{Diagnostic, Span, tr};
use crate::game::messages::{ALL, EngineMessage};
use crate::game::{Game, Phrase};

/// Replaces the message named at `name`. Returns its standard name, or `None` if there is no such
/// message.
pub fn replace(
    game: &mut Game,
    name: &Span,
    wording: Phrase,
    report: &mut Report,
) -> Option<&'static str> {
    let Some(message) = EngineMessage::find(name.text()) else {
        let fault = Diagnostic::error(
            "unknown-message",
            tr!(
                "the engine has no message `{}`",
                "le moteur n'a pas de message `{}`",
                name.text()
            ),
        );
        let fault = fault.at(name).hint(tr!(
            "docs/messages.md lists them",
            "docs/messages.md en donne la liste"
        ));
        return report.fail(fault.suggest(name.text(), ALL.iter().map(|known| known.name)));
    };
    if let Err(cause) = message.parse(&wording.text) {
        report.push(Diagnostic::error("invalid-message", cause).at(&wording.span));
    }
    game.messages.insert(message.name, wording);
    Some(message.name)
}
