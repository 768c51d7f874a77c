//! Finds the pictures and fonts that cannot be read, without converting them.

use super::drawing::{self, Role};
use super::font;
use crate::compile::Context;
use crate::diagnostic::Diagnostic;
use crate::game::Game;

/// Returns an error for each unreadable picture or font. It works on a game that has other errors
/// too.
pub fn faults(game: &Game, context: &Context) -> Vec<Diagnostic> {
    let screens = [&game.intro, &game.ending];
    let views = game.views.values().flat_map(|view| &view.picture);
    let sprites = game.sprites.values().map(|sprite| &sprite.picture);
    let of_screens = screens.iter().flat_map(|screen| &screen.picture);
    let pictures: Vec<_> = (views.chain(sprites).map(|picture| (picture, Role::View)))
        .chain(of_screens.map(|picture| (picture, Role::Screen)))
        .collect();
    let unreadable = |&(picture, role): &_| drawing::read(picture, role).err();
    let faults = context.threads.map(&pictures, unreadable);
    let mut faults: Vec<_> = faults.into_iter().flatten().collect();
    let fonts = screens.iter().flat_map(|screen| &screen.font);
    faults.extend(fonts.filter_map(|asset| font(asset, &[]).err()));
    faults
}
