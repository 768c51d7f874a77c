//! Shares the resources out among the sides.

use crate::compile::codes::*;
use crate::compile::content::{Content, Groups, Id};
use crate::compile::engine::Image;
use crate::compile::report::largest_items;
use crate::diagnostic::{Diagnostic, Diagnostics, Message, tr};
use std::collections::BTreeSet;

const MAX_SIDES: usize = 9;

#[derive(Clone)]
pub struct Side {
    /// The track where the directory starts. The resources follow it, in this order.
    pub first_track: usize,
    pub resources: Vec<Id>,
    held: BTreeSet<Id>,
    /// The free bytes, which are negative if the side is overfull.
    pub free: isize,
}

struct Planner<'a> {
    content: &'a Content,
    groups: &'a Groups,
    image: &'a Image,
}

/// `pack` ignores the sides that the script gives.
pub fn plan(
    content: &Content,
    groups: &Groups,
    image: &Image,
    pack: bool,
) -> Result<Vec<Side>, Diagnostics> {
    let planner = Planner {
        content,
        groups,
        image,
    };
    let mut sides = if pack {
        // Going back to fill earlier sides means more changes of side, so it is only done if it
        // saves a side.
        let [onward, backfilled] = [false, true].map(|backfill| planner.packed(backfill));
        if backfilled.len() < onward.len() {
            backfilled
        } else {
            onward
        }
    } else {
        planner.as_written()
    };
    let mut faults = Diagnostics::default();
    let overfull = (1..).zip(&sides).filter(|(_, side)| side.free < 0);
    faults.extend(overfull.map(|(number, side)| planner.overfull(number, side, pack)));
    if faults.has_errors() {
        return Err(faults);
    }
    for side in &mut sides {
        for spare in groups.spares.iter().filter(|it| pack || !it.is_view) {
            let is_there = |id| side.held.contains(&id) || image.residents.contains_key(&id);
            if spare.beside.is_none_or(is_there) && planner.fits(side, &spare.resources) {
                planner.add(side, &spare.resources);
            }
        }
        // The lexicon is seldom read, so it must not lengthen the way between texts and pictures.
        (side.resources).sort_by_key(|id| content.lexicon.contains(id));
    }
    Ok(sides)
}

/// The bytes that a resource takes on disc, with its header.
pub fn footprint(length: usize) -> usize {
    (RESOURCE_HEADER_BYTES + length).next_multiple_of(PLACE_BYTES)
}

impl Planner<'_> {
    fn as_written(&self) -> Vec<Side> {
        let bundles = &self.groups.bundles;
        let used = bundles.iter().fold(0, |used, bundle| used | bundle.sides);
        let mut sides = vec![self.first_side()];
        for bit in 0..u8::BITS - used.leading_zeros() {
            let mut side = self.side(IMAGE_TRACK, &[]);
            for bundle in bundles.iter().filter(|bundle| bundle.sides >> bit & 1 == 1) {
                self.add(&mut side, &bundle.resources);
            }
            sides.push(side);
        }
        sides
    }

    /// A resource that fits on no side is put on the last one, which is then reported as overfull.
    fn packed(&self, backfill: bool) -> Vec<Side> {
        let mut sides = vec![self.first_side()];
        for bundle in &self.groups.bundles {
            let mut tried = if backfill { 0 } else { sides.len() - 1 }..sides.len();
            let with_room = tried.find(|&at| self.fits(&sides[at], &bundle.resources));
            if with_room.is_none() && sides.len() < MAX_SIDES {
                sides.push(self.side(IMAGE_TRACK, &[]));
            }
            let at = with_room.unwrap_or(sides.len() - 1);
            self.add(&mut sides[at], &bundle.resources);
        }
        sides
    }

    fn first_side(&self) -> Side {
        let first_track = IMAGE_TRACK + self.image.sectors().div_ceil(TRACK_SECTORS);
        self.side(first_track, &self.groups.on_first_side)
    }

    fn side(&self, first_track: usize, first: &[Id]) -> Side {
        let directory = footprint(2 * self.content.id_count());
        let mut side = Side {
            first_track,
            resources: Vec::new(),
            held: BTreeSet::new(),
            free: ((TRACK_COUNT - first_track) * TRACK_BYTES) as isize - directory as isize,
        };
        self.add(&mut side, first);
        self.add(&mut side, &self.groups.on_every_side);
        side
    }

    fn fits(&self, side: &Side, ids: &[Id]) -> bool {
        let mut tried = side.clone();
        self.add(&mut tried, ids);
        tried.free >= 0
    }

    fn add(&self, side: &mut Side, ids: &[Id]) {
        for &id in ids {
            if !self.image.residents.contains_key(&id) && side.held.insert(id) {
                side.resources.push(id);
                side.free -= footprint(self.content.resources[&id].len()) as isize;
            }
        }
    }

    fn overfull(&self, number: usize, side: &Side, packed: bool) -> Diagnostic {
        let resources = side.resources.iter().map(|id| &self.content.resources[id]);
        let items = largest_items(
            resources
                .clone()
                .map(|it| (it.name.clone(), it.len()))
                .collect(),
        );
        let advice = match packed || self.groups.bundles.is_empty() {
            true => Message::default(),
            false => tr!(
                "; give some views another side, or let #FACES AUTO choose",
                " ; donnez une autre face à quelques vues, ou laissez #FACES AUTO choisir"
            ),
        };
        let mut error = Diagnostic::error(
            "side-too-full",
            tr!(
                "side {number} is too full by {} bytes",
                "la face {number} déborde de {} octets",
                -side.free
            ),
        )
        .hint(tr!(
            "its largest items are {items}{advice}",
            "ses plus gros éléments sont {items}{advice}"; items, advice
        ));
        error.span = resources
            .max_by_key(|it| it.len())
            .and_then(|it| it.span.clone());
        error
    }
}
