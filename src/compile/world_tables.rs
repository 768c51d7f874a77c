//! The symbols and tables that `engine-z80/world` reads. Each file there gives the format of its own.

use super::StateLayout;
use super::codes::{ACTION_ANY, word};
use super::content::{Content, pattern, routine_rule};
use super::tables::Tables;
use crate::game::{Game, Nature, Phase, RoutineId, ThingId, Trigger, Variable, VariableId, World};
use crate::media::picture::ink;
use std::collections::BTreeSet;

/// The firmware's number for that colour.
const BLACK: u8 = 0;

impl Tables {
    pub(super) fn world(&mut self, game: &Game, layout: &StateLayout, content: &Content) {
        let offset = |variable: Option<VariableId>| {
            variable.map_or(0, |it| layout.variable(Variable::Named(it)))
        };
        let world = game.world.as_ref();
        let variable = |field: fn(&World) -> Option<VariableId>| offset(world.and_then(field));
        let has_commands = (game.all_rules()).any(|it| matches!(it.trigger, Trigger::Command(_)));
        let routes = Vec::from_iter(game.world_objects().filter(|it| it.1.step.is_some()));
        let has_shared = game.world_objects().any(|it| !it.1.rooms.is_empty());
        let holders = Vec::from_iter(game.holders());
        let objects = BTreeSet::from_iter(game.things.iter().map(|it| it.object));
        let instead =
            BTreeSet::from_iter(game.everywhere.iter().filter_map(|it| match it.trigger {
                Trigger::On(Phase::Instead, it) => Some(pattern(it)[0]),
                _ => None,
            }));
        let has_transparent = (holders.iter()).any(|&it| game.natures(it).has(Nature::Transparent));
        for (name, value) in [
            (
                "THINGS_START_DISTINCT",
                (objects.len() == game.things.len()).into(),
            ),
            ("HAS_INSTEAD_OF_ANY", instead.contains(&ACTION_ANY).into()),
            ("DIRECTION_COUNT", layout.exit_count()),
            ("ROOM_VIEW", layout.exit_count()),
            ("ROOM_VARIABLE", layout.exit_count() + 1),
            ("ROOM_SIZE", layout.exit_count() + 2),
            ("HAS_WORLD", world.is_some().into()),
            ("HAS_COMMAND_RULES", has_commands.into()),
            ("HAS_SHARED", has_shared.into()),
            ("HAS_KEYS", content.instructions.finds_keys.into()),
            ("HAS_ROUTES", (!routes.is_empty()).into()),
            ("HAS_TRANSPARENT", has_transparent.into()),
            ("HOLDER_COUNT", holders.len()),
            ("DARKNESS_VARIABLE", variable(|it| it.darkness)),
            ("SCORE_VARIABLE", variable(|it| it.score)),
            ("TURNS_VARIABLE", variable(|it| it.turns)),
            ("MAX_SCORE", game.max_score().unsigned_abs().into()),
            ("INK_BLACK", ink(BLACK).into()),
        ] {
            self.symbol(name, value);
        }
        let Some(world) = world else {
            return;
        };

        let address = |thing: ThingId| format!("state_places+{}", thing.0);
        let end = || ["0".to_owned()];
        let things = (0..game.things.len()).map(ThingId);
        let natures = things.clone().map(|thing| game.natures(thing).0);
        self.bytes("natures", &Vec::from_iter(natures));
        self.bytes(
            "instead_commands",
            &Vec::from_iter(instead.into_iter().chain([0])),
        );
        self.addresses("holders", holders.into_iter().rev().map(address));
        if world.darkness.is_some() {
            let lamps = things.filter(|&thing| game.natures(thing).has(Nature::Lamp));
            self.addresses("lamps", lamps.map(address).chain(end()));
        }
        if content.instructions.finds_keys {
            let locks = (game.world_objects()).filter_map(|(lock, traits)| {
                Some([game.thing_of(lock)?, game.thing_of(traits.key?)?])
            });
            self.addresses("keys", locks.flatten().map(address).chain(end()));
        }
        if !routes.is_empty() {
            self.bytes("routes", &[]);
            for (object, traits) in routes {
                let thing = game
                    .thing_of(object)
                    .expect("each object of the world is a thing");
                let step = format!("state+{}", offset(traits.step));
                self.addresses(&format!("route_{}", object.0), [address(thing), step]);
                let rooms = traits.route.iter().map(|room| room.0);
                let rooms = Vec::from_iter([traits.route.len() as u8].into_iter().chain(rooms));
                self.bytes(&format!("route_{}_rooms", object.0), &rooms);
            }
            self.bytes("routes_end", &word(0));
        }
        // The name of an author's Z80 code takes a routine's number too, and has no rule.
        let routines = (0..game.routines.len()).map(|rank| {
            let rule = routine_rule(game, RoutineId(rank as u8));
            let offset = rule.map_or(0, |it| content.everywhere.ranges[&it.id].start);
            format!("everywhere_rules+{offset}")
        });
        self.addresses("routines", routines);
        self.addresses("natives", world.natives.iter().map(|_| 0));
    }
}
