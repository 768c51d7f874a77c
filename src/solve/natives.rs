//! Finds whether an author's Z80 code, which the interpreter cannot run, may change what matters.

use super::slot::{Slot, Slots};
use crate::game::{Game, Variable};
use crate::text::unaccented;

/// Whether some source names both `game_set`, the routine that sets a variable, and the variable of
/// one of these slots.
pub fn may_set_any(game: &Game, slots: &Slots) -> bool {
    let matters =
        |variable| matches!(variable, Variable::Named(id) if slots.contains(&Slot::Named(id)));
    let variables = game.names.public_variables().filter(|it| matters(it.0));
    let symbols = Vec::from_iter(variables.map(|(_, name)| format!("var_{}", unaccented(name))));
    game.natives().iter().any(|native| {
        let source = String::from_utf8_lossy(&native.source.bytes);
        let names = |symbol: &str| {
            let mut words = source.split(|it: char| !it.is_alphanumeric() && it != '_');
            words.any(|it| it.eq_ignore_ascii_case(symbol))
        };
        names("game_set") && symbols.iter().any(|it| names(it))
    })
}
