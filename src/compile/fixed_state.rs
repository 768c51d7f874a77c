//! The parts of the state that play never changes.
//!
//! A saved game of version 1 does not record how its game began. But if it differs from a new game
//! in one of these parts, the author has edited that part since, and loading would undo the edit.

use super::codes::{FIXED_MASK_FLAG, FIXED_SKIP_UNIT};
use super::layout::StateLayout;
use crate::game::{
    Effect, Game, Place, Random, Rule, State, StatePart, Target, Thing, Trigger, Variable,
    VariableId, footprints,
};

const ALL_BITS: u8 = 0xFF;

pub(super) struct FixedState {
    /// The state of a new game.
    first: Vec<u8>,
    /// For each byte of the state, the bits that never change.
    masks: Vec<u8>,
}

impl FixedState {
    pub fn of(game: &Game) -> Self {
        let layout = StateLayout::new(game);
        let first = State::initial(game, Random(1));
        if game.world.is_some() {
            // No save of version 1 was made by such a game.
            let (first, masks) = (Vec::new(), Vec::new());
            return Self { first, masks };
        }
        let mut masks = vec![ALL_BITS; layout.size()];
        let variable = |id| layout.variable(Variable::Named(id));
        // What lies before the variables is the player's progress, and no script gives it a value.
        masks[..variable(VariableId(0))].fill(0);
        for &id in game.timers.iter().chain(&game.previous_room) {
            masks[variable(id)..][..2].fill(0);
        }
        for part in game.footprints().flat_map(|effect| effect.writes) {
            match part {
                StatePart::Variable(Variable::Named(id)) => masks[variable(id)..][..2].fill(0),
                StatePart::TextVariable(id) => {
                    masks[layout.text_variable(id.0)..layout.text_variable(id.0 + 1)].fill(0);
                }
                _ => {}
            }
        }
        for &room in game.rooms.keys() {
            let record = &mut masks[layout.room_offset(room)..];
            for part in footprints(game.rules_in(room)).flat_map(|effect| effect.writes) {
                match part {
                    StatePart::Exit(way) => record[way as usize] = 0,
                    StatePart::View => record[layout.exit_count()] = 0,
                    StatePart::Variable(Variable::Room) => record[layout.exit_count() + 1] = 0,
                    _ => {}
                }
            }
        }
        let changes = Vec::from_iter(game.all_rules().flat_map(thing_changes));
        for (rank, (thing, start)) in game.things.iter().zip(&first.things).enumerate() {
            let [place, object, statuses] = layout.thing_offsets(rank);
            if thing.portable && start.place != Place::Nowhere {
                masks[place] = 0;
            }
            for change in changes.iter().filter(|change| change.may_affect(thing)) {
                masks[place] &= !change.place;
                masks[object] &= !change.object;
                masks[statuses] &= !change.statuses;
            }
        }
        let first = layout.encode(&first);
        Self { first, masks }
    }

    /// Whether play could have led to this state, as far as the fixed parts tell.
    pub fn admits(&self, state: &[u8]) -> bool {
        let mut bytes = state.iter().zip(&self.first).zip(&self.masks);
        bytes.all(|((saved, first), mask)| (saved ^ first) & mask == 0)
    }

    /// The masks, packed as `save_version_1_fits` in `engine-z80/disc/save.asm` reads them.
    pub fn table(&self) -> Vec<u8> {
        let most_skipped = FIXED_MASK_FLAG / FIXED_SKIP_UNIT - 1;
        let run = |masks: &[u8], mask: u8, most: u8| {
            let run = masks.iter().take(most.into());
            run.take_while(|&&next| next == mask).count() as u8
        };
        let end = self.masks.iter().rposition(|&mask| mask != 0);
        let mut rest = &self.masks[..end.map_or(0, |last| last + 1)];
        let mut table = Vec::new();
        while let Some(&mask) = rest.first() {
            let skipped = run(rest, 0, most_skipped);
            let compared = run(&rest[skipped.into()..], ALL_BITS, FIXED_SKIP_UNIT - 1);
            // Only a thing's statuses are partly fixed, and the top bit of those always is.
            let (step, length) = match skipped + compared {
                0 => (mask | FIXED_MASK_FLAG, 1),
                length => (skipped * FIXED_SKIP_UNIT + compared, length),
            };
            table.push(step);
            rest = &rest[length.into()..];
        }
        table.push(0);
        table
    }
}

/// The bits of a thing's three bytes that one effect may change.
struct ThingChange {
    /// It is [`Target::First`] only if that could be any thing.
    target: Target,
    place: u8,
    object: u8,
    statuses: u8,
}

impl ThingChange {
    fn may_affect(&self, thing: &Thing) -> bool {
        self.target == Target::First || self.target.object() == Some(thing.object)
    }
}

fn thing_changes(rule: &Rule) -> Vec<ThingChange> {
    // A command that the rule runs has a first object of its own.
    let runs_others = (rule.footprints()).any(|it| it.performs.is_some() || it.calls.is_some());
    let first = match rule.trigger {
        Trigger::Command(phrase) if !runs_others => phrase.first.map(Target::Object),
        _ => None,
    };
    let change = |target, place, object, statuses| ThingChange {
        target: first.filter(|_| target == Target::First).unwrap_or(target),
        place,
        object,
        statuses,
    };
    let mut changes = Vec::new();
    for effect in rule.all_effects() {
        if let Effect::SetStatus(target, status) = *effect {
            changes.push(change(target, 0, 0, status.bit() | status.opposite().bit()));
            continue;
        }
        let footprint = effect.footprint();
        changes.extend(footprint.writes.iter().filter_map(|part| match *part {
            StatePart::Place(target) => Some(change(target, ALL_BITS, 0, 0)),
            // A thing that is brought into play is as it was at the start.
            _ if footprint.brings.is_some() => None,
            // Once it is another object, the rules about that one may change it too.
            StatePart::Object(target) => Some(change(target, ALL_BITS, ALL_BITS, ALL_BITS)),
            StatePart::Statuses(target) => Some(change(target, 0, 0, ALL_BITS)),
            _ => None,
        }));
    }
    changes
}
