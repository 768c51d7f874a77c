//! Checks of a game's world: whether its objects can be reached, and whether they fit.

use super::{destinations, jumps, object_name};
use crate::diagnostic::{Diagnostic, tr};
use crate::game::{
    Expr, Footprint, Game, Location, Nature, ObjectId, Origin, RoomId, Rule, StatePart, Status,
    Target, Traits, World, footprints,
};
use crate::script::report::Report;
use std::collections::BTreeSet;

/// The engine gives each container and supporter a place number, counting down from this one. Rooms
/// count up from 0.
const FIRST_HOLDER_PLACE: usize = 0xFB;

pub fn check(game: &Game, world: &World, report: &mut Report) {
    let reach = Reach::of(game, world);
    for (&id, traits) in &world.objects {
        unreachable_key(game, &reach, id, traits, report);
        never_placed(game, id, traits, report);
        overfull(game, id, traits, report);
    }
    endless_darkness(game, world, report);
    no_way_out(game, report);
    too_many_holders(game, report);
}

/// The rooms and the objects that play may ever reach. It takes every rule of a room that is
/// reached to fire, whatever its condition, so it errs towards yes.
#[derive(Default)]
struct Reach {
    rooms: BTreeSet<RoomId>,
    objects: BTreeSet<ObjectId>,
    /// The objects that a rule brings from elsewhere.
    brought: BTreeSet<ObjectId>,
    /// The objects whose states a rule sets. `None` stands for whichever was typed.
    changed: BTreeSet<Option<ObjectId>>,
}

impl Reach {
    fn of(game: &Game, world: &World) -> Self {
        let mut reach = Self::default();
        reach.rooms.extend(&game.starts);
        reach.fire(game, &game.everywhere);
        let mut visited = BTreeSet::new();
        loop {
            let before = (reach.rooms.len(), reach.objects.len(), visited.len());
            for id in reach.rooms.clone() {
                let room = &game.rooms[&id];
                if visited.insert(id) {
                    reach.fire(game, &room.rules);
                    (reach.rooms).extend(room.view.into_iter().flat_map(|it| jumps(game, it)));
                }
                for (way, to) in room.exits.iter() {
                    let door = world.doors.iter().find(|it| (it.room, it.way) == (id, way));
                    if door.is_none_or(|door| reach.can_open(game, door.object)) {
                        reach.rooms.insert(to);
                    }
                }
            }
            for (&id, traits) in &world.objects {
                if reach.brought.contains(&id) || reach.has_place(game, traits) {
                    reach.objects.insert(id);
                }
            }
            if before == (reach.rooms.len(), reach.objects.len(), visited.len()) {
                return reach;
            }
        }
    }

    fn fire(&mut self, game: &Game, rules: &[Rule]) {
        for footprint in footprints(rules.iter().filter(|it| it.origin == Origin::Author)) {
            self.rooms.extend(footprint.leads_to);
            (self.rooms).extend(footprint.view.into_iter().flat_map(|it| jumps(game, it)));
            self.brought.extend(footprint.brings);
            for part in footprint.writes {
                if let StatePart::Statuses(target) = part {
                    self.changed.insert(target.object());
                }
            }
        }
    }

    fn has_place(&self, game: &Game, traits: &Traits) -> bool {
        let is_transparent = |id| {
            game.traits(id)
                .is_some_and(|it| it.natures.has(Nature::Transparent))
        };
        let mut rooms = traits.rooms.iter().chain(&traits.route);
        rooms.any(|room| self.rooms.contains(room))
            || match traits.start {
                Location::Carried | Location::Worn => true,
                Location::Room(room) => self.rooms.contains(&room),
                Location::In(holder) => (holder.object()).is_some_and(|it| {
                    self.objects.contains(&it) && (self.can_open(game, it) || is_transparent(it))
                }),
                Location::Nowhere | Location::Here | Location::Shared => false,
            }
    }

    fn can_open(&self, game: &Game, id: ObjectId) -> bool {
        let is_changed = self.changed.contains(&Some(id)) || self.changed.contains(&None);
        game.traits(id).is_none_or(|traits| {
            is_changed
                || !traits.statuses.has(Status::Locked)
                || traits.key.is_some_and(|key| self.can_hold(game, key))
        })
    }

    fn can_hold(&self, game: &Game, id: ObjectId) -> bool {
        let is_takeable = |traits: &Traits| self.objects.contains(&id) && !traits.fixed;
        self.brought.contains(&id) || game.traits(id).is_none_or(is_takeable)
    }
}

fn unreachable_key(game: &Game, reach: &Reach, id: ObjectId, lock: &Traits, report: &mut Report) {
    let key = lock.key.filter(|&key| !reach.can_hold(game, key));
    let Some((key, traits)) = key.and_then(|key| Some((key, game.traits(key)?))) else {
        return;
    };
    if !reach.objects.contains(&id) {
        return;
    }
    let (key, name) = (object_name(game, key), object_name(game, id));
    let message = tr!(
        "nobody can get `{key}`, the key of `{name}`",
        "personne ne peut obtenir `{key}`, la clé de `{name}`"
    );
    let hint = match traits.start {
        _ if traits.fixed => tr!("it cannot be taken", "cet objet ne peut pas être pris"),
        Location::Nowhere => tr!(
            "it starts nowhere, and no rule within reach moves it",
            "cet objet n'est d'abord nulle part, et aucune règle accessible ne le déplace"
        ),
        _ => tr!(
            "it lies behind a lock that stays shut, or where no way leads",
            "cet objet est derrière une serrure qui reste fermée, ou là où aucun chemin ne mène"
        ),
    };
    let fault = Diagnostic::warning("unreachable-key", message).at(&traits.span);
    report.push(
        fault
            .related(&lock.span, tr!("it opens this", "voici ce qu'elle ouvre"))
            .hint(hint),
    );
}

fn never_placed(game: &Game, id: ObjectId, traits: &Traits, report: &mut Report) {
    let is_key = || game.world_objects().any(|(_, it)| it.key == Some(id));
    let is_nowhere = traits.start == Location::Nowhere && traits.rooms.is_empty();
    if is_nowhere && !is_key() && !game.footprints().any(|it| it.brings == Some(id)) {
        let message = tr!(
            "`{}` starts nowhere, and no rule moves it",
            "`{}` n'est d'abord nulle part, et aucune règle ne le déplace",
            object_name(game, id)
        );
        let hint = tr!(
            "declare it under its room, or give it a place with `#AT`",
            "déclarez-le sous sa salle, ou donnez-lui un lieu avec `#LIEU`"
        );
        report.push(
            Diagnostic::warning("never-appears", message)
                .at(&traits.span)
                .hint(hint),
        );
    }
}

fn overfull(game: &Game, id: ObjectId, traits: &Traits, report: &mut Report) {
    let Some(capacity) = traits.capacity else {
        return;
    };
    let inside = Location::In(Target::Named(id));
    let count = game
        .world_objects()
        .filter(|it| it.1.start == inside)
        .count();
    if count > capacity.into() {
        let message = tr!(
            "`{}` starts with {count} things, and its capacity is {capacity}",
            "`{}` contient d'abord {count} objets, pour une capacité de {capacity}",
            object_name(game, id)
        );
        report.push(Diagnostic::warning("overfull", message).at(&traits.span));
    }
}

/// Warns of a room whose objects can never be seen, since the game has no lamp.
fn endless_darkness(game: &Game, world: &World, report: &mut Report) {
    if (world.objects.values()).any(|it| it.natures.has(Nature::Lamp)) {
        return;
    }
    for (id, _) in (world.dark_rooms.iter()).filter(|(_, it)| **it == Expr::Number(1)) {
        if (world.objects.values()).any(|it| it.start == Location::Room(*id)) {
            let message = tr!(
                "nobody can see the objects of room {}: it is dark, and the game has no lamp",
                "personne ne verra les objets de la salle {} : elle est sombre, et le jeu n'a pas de lampe",
                game.room_name(*id)
            );
            let hint = tr!(
                "give an object `#IS LAMP`",
                "donnez `#NATURE LAMPE` à un objet"
            );
            let span = &game.rooms[id].span;
            report.push(Diagnostic::warning("no-lamp", message).at(span).hint(hint));
        }
    }
}

/// Warns of a room that holds the player for ever. It is usually one whose way back was forgotten.
fn no_way_out(game: &Game, report: &mut Report) {
    let ends = |it: Footprint| it.outcome.is_some() || it.calls.is_some();
    if game.rooms.len() < 2 || destinations(&game.everywhere).next().is_some() {
        return;
    }
    for (&id, room) in game.rooms.iter().filter(|(_, it)| it.outcome.is_none()) {
        let is_trap = super::ways_out(game, room).next().is_none() && !game.opens_exit_of(id);
        if is_trap && !footprints(game.rules_in(id)).any(ends) {
            let message = tr!(
                "room {} has no way out, and does not end the game",
                "la salle {} n'a aucune issue, et ne termine pas la partie",
                game.room_name(id)
            );
            let hint = tr!(
                "an exit goes one way only: write the way back too",
                "une sortie est à sens unique : écrivez aussi celle du retour"
            );
            report.push(
                Diagnostic::warning("no-way-out", message)
                    .at(&room.span)
                    .hint(hint),
            );
        }
    }
}

fn too_many_holders(game: &Game, report: &mut Report) {
    let last_room = game.rooms.keys().last().map_or(0, |id| usize::from(id.0));
    let most = FIRST_HOLDER_PLACE - last_room;
    if let Some(thing) = game.holders().nth(most) {
        let message = tr!(
            "a game whose rooms go up to number {last_room} has at most {most} containers and supporters",
            "un jeu dont les salles vont jusqu'au numéro {last_room} a au plus {most} contenants et supports"
        );
        report.push(Diagnostic::error("too-many", message).at(&game.things[thing].span));
    }
}
