//! Warnings for pictures that may not show as their author expects.

use super::drawing::{self, Drawing, Role};
use super::layout::{self, Layout};
use super::memo::{Memo, substance};
use crate::diagnostic::Diagnostic;
use crate::game::{Game, Picture};
use crate::media::picture::Art;

/// For each view, intro or ending: a mode or inks that nothing gives, or CPC art that must be altered.
pub fn guesses(game: &Game) -> Vec<Diagnostic> {
    let views = game.views.values().map(|view| (&view.picture, Role::View));
    let screens = [&game.intro, &game.ending].map(|screen| (&screen.picture, Role::Screen));
    let warning = |(picture, role): (&Option<Picture>, Role)| {
        let picture = picture.as_ref()?;
        static GUESSES: Memo<Option<(String, String)>> = Memo::new();
        let inputs = (substance(picture), matches!(role, Role::Screen));
        let guess = GUESSES.get(inputs, || {
            let art = drawing::read(picture, role);
            art.map(|art| missing_palette(picture, &art).or_else(|| loss(picture, art, role)))
        });
        let (fact, hint) = guess.ok()??;
        let message = format!("{} {fact}", picture.asset.path.display());
        Some(
            Diagnostic::warning(message)
                .at(&picture.asset.span)
                .hint(hint),
        )
    };
    views.chain(screens).filter_map(warning).collect()
}

fn missing_palette(picture: &Picture, art: &Art) -> Option<(String, String)> {
    let Art::Native(native) = art else {
        return None;
    };
    let mode = (native.mode.is_none() && picture.mode.is_none())
        .then(|| format!("in mode {}", native.likely_mode() as u8));
    let inks = (native.inks.is_none() && picture.inks.is_empty())
        .then(|| "with the inks of a CPC just switched on".to_owned());
    let guessed = mode
        .into_iter()
        .chain(inks)
        .reduce(|mode, inks| format!("{mode}, {inks}"))?;
    Some((
        format!("has no palette, so it is shown {guessed}"),
        "put its .PAL file beside it, or use `#RENDU` and `#PALETTE`".into(),
    ))
}

/// A script that says how to convert a picture expects it to change.
fn loss(picture: &Picture, art: Art, role: Role) -> Option<(String, String)> {
    if picture.mode.is_some() || picture.dither {
        return None;
    }
    let drawing = Drawing::new(art, picture, role).ok()?;
    let (colours, width, height) = (
        drawing.colours.as_ref()?.len(),
        drawing.width(),
        drawing.height(),
    );
    let frame = match role {
        Role::Screen => layout::SCREEN,
        _ => layout::VIEW,
    };
    let lines = frame.lines;
    (!Layout::new(&drawing, frame, None).is_lossless).then(|| {
        (
            format!(
                "is {width}×{height} in {colours} CPC colours, which cannot show pixel for pixel"
            ),
            format!(
                "160×{lines} holds 16 colours and 320×{lines} holds 4; \
                 give a mode with `#RENDU` to have it converted without this warning"
            ),
        )
    })
}
