//! What must share a side with what, so that only a picture ever calls for another side.

use super::{Content, Id, Kind, rooms, screens};
use crate::compile::layout::NO_VIEW;
use crate::game::{Game, Outcome, RoomId, Rule, ViewId, footprints};
use std::collections::{BTreeMap, BTreeSet};

#[derive(Default)]
pub struct Groups {
    /// A bundle for each view that has a picture, in the order of the rooms.
    pub bundles: Vec<Bundle>,
    pub on_every_side: Vec<Id>,
    pub on_first_side: Vec<Id>,
    pub spares: Vec<Spare>,
}

pub struct Bundle {
    /// The resources that must share a side, in the order in which they are read.
    pub resources: Vec<Id>,
    /// The sides that the script gives: bit 0 is side 2.
    pub sides: u8,
}

/// A second copy, which saves a change of sides where there is room for it.
pub struct Spare {
    pub resources: Vec<Id>,
    /// If set, the copy is only useful on a side that has this resource.
    pub beside: Option<Id>,
    /// Whether it is a view, which stays on its own sides if the script chooses them.
    pub is_view: bool,
}

impl Groups {
    pub fn new(game: &Game, content: &Content) -> Self {
        let mut groups = Self {
            on_every_side: of_kind(
                content,
                &[
                    Kind::Text,
                    Kind::Description,
                    Kind::InitialState,
                    Kind::Lexicon,
                ],
            ),
            ..Self::default()
        };
        groups
            .on_every_side
            .extend(tunes(content, &game.everywhere));
        groups.add_screens(game, content);
        groups.add_views(game, content);
        // A dark room is shown as one that has no view.
        let no_view = content.ids.view(ViewId(NO_VIEW));
        let has_darkness = game.world.as_ref().is_some_and(|it| it.darkness.is_some());
        if has_darkness && !groups.on_every_side.contains(&no_view) {
            groups.on_every_side.push(no_view);
        }
        // A saved game may want any tune, anywhere.
        for tune in of_kind(content, &[Kind::Tune]) {
            let is_bundled = groups.bundles.iter().any(|it| it.resources.contains(&tune));
            if !is_bundled && !groups.on_every_side.contains(&tune) {
                groups.on_first_side.push(tune);
            }
            groups.spare(vec![tune], None, false);
        }
        groups
    }

    fn add_screens(&mut self, game: &Game, content: &Content) {
        let with_tune = |record: &screens::Record, tune: Option<u8>| -> Vec<Id> {
            record
                .ids
                .clone()
                .chain(tune.map(|tune| content.ids.tune(tune)))
                .collect()
        };
        self.on_first_side = with_tune(&content.intro, game.intro.tune);
        let ending = with_tune(&content.ending, game.ending.tune);
        if game.ending.picture.is_none() {
            return self.on_every_side.extend(ending);
        }
        self.on_first_side.extend(&ending);
        for (&number, room) in &game.rooms {
            if room.outcome == Some(Outcome::Won) {
                self.spare(ending.clone(), Some(content.ids.room(number)), false);
            }
        }
    }

    fn add_views(&mut self, game: &Game, content: &Content) {
        let ids = &content.ids;
        let views_of = |room: RoomId| rooms::possible_views(game, &game.rooms[&room]);
        let mut showing: BTreeMap<ViewId, Vec<RoomId>> = BTreeMap::new();
        for &room in game.rooms.keys() {
            views_of(room)
                .into_iter()
                .for_each(|view| showing.entry(view).or_default().push(room));
        }
        let resources = |view: ViewId| -> Vec<Id> {
            let rooms = showing.get(&view).into_iter().flatten();
            let tunes = rooms
                .clone()
                .flat_map(|room| tunes(content, &game.rooms[room].rules));
            rooms
                .map(|&room| ids.room(room))
                .chain([ids.view(view)])
                .chain(tunes)
                .collect()
        };

        // A room that ends the game goes with those that lead to it, whatever its number.
        let mut order = Vec::new();
        for (&number, room) in game.rooms.iter().filter(|(_, room)| room.outcome.is_none()) {
            order.extend(views_of(number));
            let ways = room.exits.values().chain(destinations(&room.rules));
            let ends: BTreeSet<_> = ways.chain(destinations(&game.everywhere)).collect();
            for end in ends
                .into_iter()
                .filter(|end| game.rooms[end].outcome.is_some())
            {
                let view = views_of(end)[0];
                order.push(view);
                self.spare(resources(view), Some(ids.room(number)), true);
            }
        }
        order.extend(showing.keys().chain(game.views.keys()));
        let mut seen = BTreeSet::new();
        for view in order.into_iter().filter(|&view| seen.insert(view)) {
            let resources = resources(view);
            match game.views.get(&view).filter(|it| it.picture.is_some()) {
                Some(view) => self.bundles.push(Bundle {
                    resources,
                    sides: view.sides,
                }),
                None => self.on_every_side.extend(resources),
            }
        }
    }

    fn spare(&mut self, resources: Vec<Id>, beside: Option<Id>, is_view: bool) {
        self.spares.push(Spare {
            resources,
            beside,
            is_view,
        });
    }
}

fn of_kind(content: &Content, kinds: &[Kind]) -> Vec<Id> {
    let chosen = content
        .resources
        .iter()
        .filter(|(_, it)| kinds.contains(&it.kind));
    chosen.map(|(&id, _)| id).collect()
}

fn tunes<'a>(content: &'a Content, rules: &'a [Rule]) -> impl Iterator<Item = Id> + 'a {
    footprints(rules).filter_map(|it| Some(content.ids.tune(it.tune?)))
}

fn destinations(rules: &[Rule]) -> impl Iterator<Item = RoomId> + '_ {
    footprints(rules).filter_map(|it| it.leads_to)
}
