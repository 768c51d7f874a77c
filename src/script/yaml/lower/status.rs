//! Lowers the `hud` to a status line. Each position has a hidden variable, which holds the *mark*
//! (a non-zero id) of the panel shown there, or 0 for none.

use super::{Context, Lowering, compare, compiler_rule, set};
use crate::game::{Effect, Operator, Piece, RoomId, Rule, Signal, Trigger, VariableId};
use crate::script::yaml::syntax::{POSITIONS, Panel};
use std::collections::{BTreeMap, BTreeSet};

const COLUMNS: usize = 40;
const GAP: &str = "  ";

#[derive(Default)]
pub struct Panels {
    /// The mark of each panel, by the room that holds its rule, its position and its text.
    marks: BTreeMap<(Option<RoomId>, usize, Vec<String>), i16>,
    used: BTreeSet<i16>,
    rules: Vec<(usize, Option<RoomId>, Rule)>,
}

impl Lowering<'_> {
    pub fn first_panels(&mut self) {
        for panel in &self.document.hud {
            let (position, mark) = self.panel(panel);
            self.game.variables[position] = mark;
        }
    }

    pub fn show_panel(&mut self, panel: &Panel) -> Effect {
        let (position, mark) = self.panel(panel);
        set(position, mark)
    }

    /// Lowers a panel. Returns the variable of its position, and the value that shows it.
    fn panel(&mut self, panel: &Panel) -> (VariableId, i16) {
        let position = self.hidden(&format!("hud {}", POSITIONS[panel.position][0]));
        if panel.text.is_empty() {
            return (position, 0);
        }
        // A panel that the next room is sure to replace need not stay in the CPC's memory.
        let mut panels_of_rooms = self.document.rooms.iter().map(|room| &room.cues.hud);
        let is_local =
            panels_of_rooms.all(|hud| hud.iter().any(|it| it.position == panel.position));
        let room = self.context.room.filter(|_| is_local);
        let strings = panel
            .text
            .iter()
            .flat_map(|(guard, text)| guard.iter().chain([text]));
        let key = (
            room,
            panel.position,
            strings.map(|it| it.text().to_owned()).collect(),
        );
        if let Some(&mark) = self.panels.marks.get(&key) {
            return (position, mark);
        }

        // The mark is a hash of the owner's name, so that the panel still shows after the scenario
        // is edited.
        let first = crc32fast::hash(self.context.owner.as_bytes()) as i16;
        let mut marks = (0..=u16::MAX).map(|step| first.wrapping_add_unsigned(step));
        let mark = marks.find(|&mark| mark != 0 && self.panels.used.insert(mark));
        let mark = mark.unwrap_or_default();
        self.panels.marks.insert(key, mark);

        let context = Context {
            phase: Default::default(),
            ..self.context.clone()
        };
        let effects = self.within(context, |this| {
            this.blocks(&panel.text, |this, text| {
                let mut pieces = this.line_pieces(text);
                this.check_width(&pieces, COLUMNS, text.whole_span());
                pieces.extend((!pieces.is_empty()).then(|| Piece::Literal(GAP.to_owned())));
                vec![Effect::Print(this.text_of(pieces, text.whole_span()))]
            })
        });
        let is_shown = Some(compare(position, Operator::Equal, mark));
        let rule = compiler_rule(
            Trigger::Signal(Signal::Status),
            is_shown,
            effects,
            &panel.span,
        );
        self.panels.rules.push((panel.position, room, rule));
        (position, mark)
    }

    pub fn place_panels(&mut self) {
        let mut rules = std::mem::take(&mut self.panels.rules);
        rules.sort_by_key(|&(position, ..)| position);
        // A room's rules print before global ones, so each room needs its own copy of every global
        // panel that may be to the left of one of its own.
        let last_local = rules.iter().rev().find(|(_, room, _)| room.is_some());
        let last_local = last_local.map(|&(position, ..)| position);
        for (position, room, rule) in rules {
            if room.is_none() && Some(position) <= last_local {
                (self.game.rooms.values_mut()).for_each(|room| room.rules.push(rule.clone()));
            } else {
                self.rules_of(room).push(rule);
            }
        }
    }
}
