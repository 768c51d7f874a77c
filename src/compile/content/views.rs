//! A view's resource: its label, picture, sprites and zones.

use super::{Kind, Resource, pictures, placeholder, rooms, zones};
use crate::compile::codes::{VIEW_LABEL, VIEW_PICTURE, VIEW_SPRITES, VIEW_ZONES, word};
use crate::compile::layout::NO_VIEW;
use crate::compile::words::PackedTexts;
use crate::compile::{Context, Stage, StateLayout, artwork};
use crate::diagnostic::{Diagnostics, tr};
use crate::game::{Game, ViewId, footprints};
use crate::media::picture::palette_bytes;
use std::collections::{BTreeMap, BTreeSet};

/// Returns one packed strip of the placeholder's frame, and the resource of each view.
pub fn resources(
    game: &Game,
    layout: &StateLayout,
    texts: &PackedTexts,
    context: &Context,
    faults: &mut Diagnostics,
) -> (Vec<u8>, Vec<(ViewId, Resource)>) {
    let arts = convert(game, context, faults);
    let placeholder = placeholder::frame(game);
    let mut lists = vec![pictures::strips(&placeholder)];
    lists[0].truncate(1);
    for art in arts.values() {
        let pieces =
            |(sprite, patch): &_| pictures::sprite_pieces(layout.sprite_rank(*sprite), patch);
        lists.push(pictures::strips(&art.bitmap));
        lists.push(art.sprites.iter().flat_map(pieces).collect());
    }
    let mut packed = pictures::pack(&lists, context).into_iter();
    let mut next_list = || packed.next().expect("each list is packed");
    let packed_placeholder = pictures::list(&next_list());

    let blank = Resource::new(
        Kind::PlainView,
        vec![0; VIEW_LABEL + 1],
        tr!("a room's lack of a view", "l'absence de vue d'une salle"),
        None,
    );
    let mut resources = vec![(ViewId(NO_VIEW), blank)];
    for (&number, view) in &game.views {
        let mut bytes = [&[0; VIEW_LABEL], texts.text(view.label)].concat();
        let mut append = |field: usize, part: Vec<u8>| {
            let offset = word(bytes.len());
            bytes[field..][..2].copy_from_slice(&offset);
            bytes.extend(part);
        };
        let bitmap = arts.get(&number).map(|art| &art.bitmap);
        if !view.zones.is_empty() {
            append(
                VIEW_ZONES,
                zones::encode(&view.zones, bitmap.unwrap_or(&placeholder)),
            );
        }
        if let Some(bitmap) = bitmap {
            let (strips, sprites) = (next_list(), next_list());
            if !sprites.is_empty() {
                append(VIEW_SPRITES, pictures::list(&sprites));
            }
            // Last, so that the engine can leave the strips in its cache.
            let palette = palette_bytes(bitmap.mode, &bitmap.inks, game.theme.paper);
            append(
                VIEW_PICTURE,
                [palette.to_vec(), pictures::list(&strips)].concat(),
            );
        }
        let kind = if bitmap.is_some() {
            Kind::View
        } else {
            Kind::PlainView
        };
        let span = view
            .picture
            .as_ref()
            .map_or(&view.span, |it| &it.asset.span);
        resources.push((
            number,
            Resource::new(
                kind,
                bytes,
                tr!("view {number}", "la vue {number}"),
                Some(span),
            ),
        ));
    }
    (packed_placeholder, resources)
}

/// Converts each picture, together with the sprites of the rooms that may show it.
fn convert(
    game: &Game,
    context: &Context,
    faults: &mut Diagnostics,
) -> BTreeMap<ViewId, artwork::ViewArt> {
    let drawn = game.views.iter().filter(|(_, view)| view.picture.is_some());
    let mut sprites: BTreeMap<_, _> = drawn
        .map(|(&number, _)| (number, BTreeSet::new()))
        .collect();
    for room in game.rooms.values() {
        for view in rooms::possible_views(game, room) {
            let shown =
                footprints(room.rules.iter().chain(&game.everywhere)).filter_map(|it| it.sprite);
            sprites
                .entry(view)
                .and_modify(|sprites| sprites.extend(shown));
        }
    }
    let views = Vec::from_iter(sprites);
    let converted = context.run_stage(Stage::Converting, &views, |(view, sprites)| {
        let sprites = Vec::from_iter(sprites.iter().copied());
        (*view, artwork::view(game, *view, &sprites, context))
    });
    let mut arts = BTreeMap::new();
    for (view, art) in converted {
        match art {
            Ok(art) => drop(arts.insert(view, art)),
            // A bad sprite is met once for each view that shows it.
            Err(fault)
                if faults
                    .iter()
                    .any(|it| it.to_message() == fault.to_message()) => {}
            Err(fault) => faults.push(fault),
        }
    }
    arts
}
