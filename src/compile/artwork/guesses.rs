//! Warns about pictures that may not look as their author expects.

use super::drawing::{self, Drawing, Role};
use super::layout::{self, Layout};
use crate::compile::Context;
use crate::compile::cache::cache_key;
use crate::diagnostic::{Diagnostic, Message, tr};
use crate::game::{Game, Picture};
use crate::media::picture::Art;

/// Warns about each view, intro or ending whose mode or inks had to be guessed, or whose picture is
/// in CPC colours but cannot be shown unchanged.
pub fn guesses(game: &Game, context: &Context) -> Vec<Diagnostic> {
    let views = game.views.values().map(|view| (&view.picture, Role::View));
    let screens = [&game.intro, &game.ending].map(|screen| (&screen.picture, Role::Screen));
    let warning = |(picture, role): (&Option<Picture>, Role)| {
        let picture = picture.as_ref()?;
        let inputs = (cache_key(picture), matches!(role, Role::Screen));
        let guess = context.caches.picture_warnings.get(inputs, || {
            let art = drawing::read(picture, role);
            art.map(|art| {
                missing_palette(picture, &art).or_else(|| lossy_conversion(picture, art, role))
            })
        });
        let (message, hint) = guess.ok()??;
        let sentence = tr!("{} {message}", picture.asset.path.display(); message);
        Some(
            Diagnostic::warning("picture-guess", sentence)
                .at(&picture.asset.span)
                .hint(hint),
        )
    };
    views.chain(screens).filter_map(warning).collect()
}

/// The warning and its hint, if neither the script nor any file gives a CPC picture's mode or inks.
fn missing_palette(picture: &Picture, art: &Art) -> Option<(Message, Message)> {
    let Art::Native(native) = art else {
        return None;
    };
    let mode = (native.mode.is_none() && picture.mode.is_none())
        .then(|| tr!("in mode {}", "en mode {}", native.likely_mode() as u8));
    let inks = (native.inks.is_none() && picture.inks.is_empty()).then(|| {
        tr!(
            "with the inks of a CPC just switched on",
            "avec les encres d'un CPC qu'on vient d'allumer"
        )
    });
    let guessed = mode
        .into_iter()
        .chain(inks)
        .reduce(|mode, inks| tr!("{mode}, {inks}"; mode, inks))?;
    Some((
        tr!(
            "has no palette, so it is shown {guessed}",
            "n'a pas de palette, et s'affiche donc {guessed}"; guessed
        ),
        tr!(
            "put its .PAL file beside it, or use `#RENDU` and `#PALETTE`",
            "placez son fichier .PAL à côté, ou employez `#RENDU` et `#PALETTE`"
        ),
    ))
}

/// The warning and its hint, if a picture in CPC colours loses pixels or colours. There is none if
/// the script gives a mode or asks for dithering, since the author then expects a conversion.
fn lossy_conversion(picture: &Picture, art: Art, role: Role) -> Option<(Message, Message)> {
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
            tr!(
                "is {width}×{height} in {colours} CPC colours, \
                 which cannot show pixel for pixel",
                "fait {width}×{height} en {colours} couleurs du CPC, ce qui \
                 ne peut pas s'afficher au pixel près"
            ),
            tr!(
                "160×{lines} holds 16 colours and 320×{lines} holds 4; \
                 give a mode with `#RENDU` to have it converted without this warning",
                "160×{lines} contient 16 couleurs, et 320×{lines} en contient 4 ; \
                 donnez un mode avec `#RENDU` pour convertir l'image sans cet avertissement"
            ),
        )
    })
}
