//! Rules as the engine runs them: see `engine-z80/game`.

use super::Ids;
use crate::compile::StateLayout;
use crate::compile::codes::{self, *};
use crate::compile::layout::{NO_ROOM, status_byte, tune_code};
use crate::compile::rule_finder::in_engine_order;
use crate::compile::words::Prose;
use crate::game::{Effect, Expr, Game, ObjectId, RoomId, Rule, Target, TextId, Trigger};
use std::collections::BTreeMap;

pub struct Coder<'a> {
    pub game: &'a Game,
    pub layout: &'a StateLayout,
    pub prose: &'a Prose,
    pub ids: &'a Ids,
}

/// One list of rules, being written.
struct Writer<'a> {
    coder: &'a Coder<'a>,
    room: Option<RoomId>,
    bytes: Vec<u8>,
    /// Where each text's distance is to be written.
    near_texts: BTreeMap<TextId, Vec<usize>>,
}

impl Coder<'_> {
    /// The rules, then their texts.
    pub fn room_rules(&self, room: RoomId) -> Vec<u8> {
        let Writer {
            mut bytes,
            near_texts,
            ..
        } = self.write(Some(room), &self.game.rooms[&room].rules);
        bytes.push(TRIGGER_EVERYWHERE);
        for (text, places) in near_texts {
            for at in places {
                let distance = word(bytes.len() - (at + 2));
                bytes[at..at + 2].copy_from_slice(&distance);
            }
            bytes.extend(self.prose.text(text));
        }
        bytes
    }

    pub fn everywhere_rules(&self) -> Vec<u8> {
        [self.write(None, &self.game.everywhere).bytes, vec![0]].concat()
    }

    fn write(&self, room: Option<RoomId>, rules: &[Rule]) -> Writer<'_> {
        let mut writer = Writer {
            coder: self,
            room,
            bytes: Vec::new(),
            near_texts: BTreeMap::new(),
        };
        in_engine_order(rules).for_each(|rule| writer.rule(rule));
        writer
    }
}

impl Writer<'_> {
    fn rule(&mut self, rule: &Rule) {
        let mut header = [0; RULE_CODE];
        header[RULE_TRIGGER] = match rule.trigger {
            Trigger::Command(order) => {
                header[RULE_FIRST] = order.first.unwrap_or(0);
                header[RULE_SECOND] = order.second.unwrap_or(0);
                let speaks = rule.effects.iter().any(|it| matches!(it, Effect::Print(_)));
                codes::verb(order.verb) | if speaks { 0 } else { RULE_NARRATES }
            }
            Trigger::Entry => TRIGGER_ENTRY,
            Trigger::Action => TRIGGER_ACTION,
            Trigger::EachTurn => TRIGGER_EACH_TURN,
        };
        header[RULE_ONCE..][..2].copy_from_slice(&word(rule.once.map_or(0, |rank| rank + 1)));
        let start = self.bytes.len();
        self.bytes.extend(header);
        match &rule.condition {
            Some(condition) => {
                self.expr(condition);
                self.op(Op::Test, &[]);
            }
            None => self.op(Op::End, &[]),
        }
        rule.effects.iter().for_each(|effect| self.effect(effect));
        self.op(Op::End, &[]);
        let length = word(self.bytes.len() - start);
        self.bytes[start + RULE_LENGTH..][..2].copy_from_slice(&length);
    }

    fn op(&mut self, op: Op, operands: &[u8]) {
        self.bytes.push(op.code());
        self.bytes.extend(operands);
    }

    fn expr(&mut self, expr: &Expr) {
        match *expr {
            Expr::Number(value) => self.op(Op::Number, &value.to_le_bytes()),
            Expr::Variable(variable) => {
                self.op(Op::Variable, &word(self.coder.layout.variable(variable)))
            }
            Expr::Here => self.op(Op::Variable, &word(crate::compile::layout::ROOM)),
            Expr::Carried(object) => self.op(Op::IsCarried, &[object]),
            Expr::InRoom(object) => self.op(Op::IsHere, &[object]),
            Expr::HasStatus(of, status) => self.op(Op::HasStatus, &[target(of), status.bit()]),
            Expr::Not(ref operand) => {
                self.expr(operand);
                self.op(Op::Not, &[]);
            }
            Expr::Binary(operator, ref left, ref right) => {
                self.expr(left);
                self.expr(right);
                self.op(Op::Operator, &[codes::operator(operator)]);
            }
        }
    }

    fn effect(&mut self, effect: &Effect) {
        let Coder { layout, ids, .. } = self.coder;
        match *effect {
            Effect::SetExit(way, to) => self.op(Op::SetExit, &[way as u8, to.unwrap_or(NO_ROOM)]),
            Effect::Appear(object) => self.appear(object),
            Effect::Vanish(of) => self.op(Op::Vanish, &[target(of)]),
            Effect::Replace(of, object) => self.op(Op::Replace, &[target(of), object]),
            Effect::SetStatus(of, status) => self.op(
                Op::SetStatus,
                &[
                    target(of),
                    status as u8,
                    status.bit(),
                    !status.opposite().bit(),
                ],
            ),
            Effect::Move(room) => self.op(Op::Move, &[room]),
            Effect::Assign(variable, ref value) => {
                self.expr(value);
                self.op(Op::Assign, &word(layout.variable(variable)));
            }
            Effect::Print(text) => match ids.texts.get(&text) {
                Some(&id) => self.op(Op::PrintResource, &word(id)),
                None => {
                    self.near_texts
                        .entry(text)
                        .or_default()
                        .push(self.bytes.len() + 1);
                    self.op(Op::PrintNear, &[0, 0]);
                }
            },
            Effect::SetView(view) => self.op(Op::SetView, &[view]),
            Effect::PlayTune(tune) => self.op(Op::Tune, &tune_code(tune).to_le_bytes()),
            Effect::PlaySound(sound) => self.op(Op::Sound, &word(ids.sounds + usize::from(sound))),
            Effect::ShowSprite(sprite) => self.op(Op::Sprite, &[layout.sprite_rank(sprite)]),
        }
    }

    /// Lists the things that it may be. They are in order, so the homeless one is last.
    fn appear(&mut self, object: ObjectId) {
        let things = self.coder.game.things.iter().enumerate();
        let may_be = things.filter(|(_, it)| {
            it.object == object
                && (self.room.is_none() || it.home.is_none() || it.home == self.room)
        });
        let choices: Vec<_> = may_be
            .map(|(rank, it)| {
                let [low, high] = word(rank);
                [
                    it.home.unwrap_or(NO_ROOM),
                    low,
                    high,
                    status_byte(it.statuses, it.portable),
                ]
            })
            .collect();
        if !choices.is_empty() {
            self.op(Op::Appear, &[object, choices.len() as u8]);
            self.bytes.extend(choices.as_flattened());
        }
    }
}

fn target(target: Target) -> u8 {
    match target {
        Target::First => 0,
        Target::Object(object) => object,
    }
}
