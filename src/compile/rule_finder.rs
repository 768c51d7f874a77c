//! From the rule that the engine is running back to the script's.

use super::codes::*;
use super::protocol::{BUTTON_COUNT, BUTTON_TABLE};
use crate::asm::Program;
use crate::cpc::Memory;
use crate::diagnostic::Span;
use crate::game::{Game, RoomId, Rule, Trigger};
use std::collections::BTreeMap;

/// For the rules of each room, and for those of every room, the offsets in their bytecode at which a
/// line of the script starts. The code of a rule ends at an offset that has no line.
pub type ScriptLines = BTreeMap<Option<RoomId>, BTreeMap<usize, Option<Span>>>;

#[derive(Clone, Copy)]
pub struct RuleFinder {
    /// The address that the engine runs, with a rule in IY, before it tests whether the rule can
    /// fire.
    pub tried: u16,
    /// The address that it runs once the rule is sure to fire, before any of its effects.
    pub fires: u16,
    /// The address that it runs before each op of the bytecode, with that op in IX.
    pub runs_op: u16,
    room_loaded: u16,
    room_data: u16,
    everywhere: u16,
    /// The addresses of the count of buttons and of their table, if the game has buttons.
    buttons: Option<(u16, u16)>,
}

impl RuleFinder {
    /// Returns `None` for an engine that lacks the symbols.
    pub fn new(engine: &Program) -> Option<Self> {
        let address = |name| u16::try_from(engine.symbol(name)?).ok();
        Some(Self {
            tried: address("rule_try")?,
            fires: address("rule_try.fires")?,
            runs_op: address("bytecode_run")?,
            room_loaded: address("room_loaded")?,
            room_data: address("room_data")?,
            everywhere: address("everywhere_rules")?,
            buttons: address(BUTTON_COUNT).zip(address(BUTTON_TABLE)),
        })
    }

    /// The rule whose code starts at an address, in the loaded room or among those of every room.
    pub fn rule<'g>(&self, game: &'g Game, memory: &Memory, address: u16) -> Option<&'g Rule> {
        let word = |at: u16| word(memory, at);
        let among = |rules: &'g [Rule], start: u16| {
            let next = |&at: &u16| match memory.peek(at) {
                TRIGGER_PHASE => Some(at.wrapping_add(GROUP_HEADER_BYTES as u16)),
                _ => Some(at.wrapping_add(word(at.wrapping_add(RULE_LENGTH as u16)))),
            };
            let starts =
                std::iter::successors(Some(start), next).take(rules.len() + PHASE_COUNT + 1);
            let starts =
                starts.filter(|&at| ![TRIGGER_PHASE, TRIGGER_DETAILS].contains(&memory.peek(at)));
            let mut placed = in_engine_order(rules).zip(starts);
            placed.find_map(|(rule, at)| (at == address).then_some(rule))
        };
        among(&game.everywhere, self.everywhere).or_else(|| {
            let room = game.rooms.get(&memory.peek(self.room_loaded).into())?;
            among(
                &room.rules,
                word(self.room_data).wrapping_add(ROOM_RULES as u16),
            )
        })
    }

    /// The line of the script that the bytecode at an address comes from, and whether it is that
    /// line's first byte.
    pub fn line<'a>(
        &self,
        lines: &'a ScriptLines,
        memory: &Memory,
        address: u16,
    ) -> Option<(&'a Span, bool)> {
        let among = |room: Option<RoomId>, start: u16| {
            let offset = usize::from(address.checked_sub(start)?);
            let (&at, line) = lines.get(&room)?.range(..=offset).next_back()?;
            Some((line.as_ref()?, at == offset))
        };
        let room = memory.peek(self.room_loaded).into();
        let room_rules = word(memory, self.room_data).wrapping_add(ROOM_RULES as u16);
        among(None, self.everywhere).or_else(|| among(Some(room), room_rules))
    }

    /// The rule of each button that the engine offers at its prompt, and whether it is greyed.
    pub fn buttons<'g>(&self, game: &'g Game, memory: &Memory) -> Vec<(&'g Rule, bool)> {
        let Some((count, table)) = self.buttons else {
            return Vec::new();
        };
        let button = |rank: u8| {
            let field = |at| table.wrapping_add((usize::from(rank) * BUTTON_BYTES + at) as u16);
            let rule = self.rule(game, memory, word(memory, field(BUTTON_RULE)))?;
            Some((rule, memory.peek(field(BUTTON_WORKS)) == 0))
        };
        (0..memory.peek(count)).filter_map(button).collect()
    }
}

fn word(memory: &Memory, at: u16) -> u16 {
    u16::from_le_bytes([at, at.wrapping_add(1)].map(|at| memory.peek(at)))
}

/// The rules of each phase come first, in their groups. The engine runs the automatic rules in one
/// pass, which stops at the first command.
pub(super) fn in_engine_order(rules: &[Rule]) -> impl Iterator<Item = &Rule> {
    let mut rules: Vec<_> = rules.iter().collect();
    rules.sort_by_key(|rule| match rule.trigger {
        Trigger::On(phase, _) => phase as usize,
        Trigger::Entry | Trigger::Action => PHASE_COUNT,
        Trigger::EachTurn => PHASE_COUNT + 1,
        Trigger::Command(_) => PHASE_COUNT + 2,
        Trigger::Sentence(_) | Trigger::Button(_) | Trigger::Signal(_) => PHASE_COUNT + 3,
    });
    rules.into_iter()
}
