//! Rules as the engine runs them: see `engine-z80/game`.

use super::Ids;
use crate::compile::codes::{self, *};
use crate::compile::layout::{outcome_code, room_code, status_byte, tune_code};
use crate::compile::rule_finder::in_engine_order;
use crate::compile::words::PackedTexts;
use crate::compile::{StateLayout, screen_layout};
use crate::game::{
    Button, Command, Destination, Effect, Expr, Game, Narration, ObjectId, Operator, RoomId, Rule,
    Sentence, Signal, Target, TextId, Trigger, words,
};
use indexmap::IndexSet;
use std::cell::RefCell;
use std::collections::{BTreeMap, BTreeSet};

routines! { Op:
    End "op_end"
    Test "op_test"
    Number "op_number"
    Variable "op_variable"
    IsCarried "op_is_carried"
    IsHere "op_is_here"
    HasStatus "op_has_status"
    Not "op_not"
    Operator "op_operator"
    SetExit "op_set_exit"
    SetView "op_set_view"
    Appear "op_appear"
    Vanish "op_vanish"
    Replace "op_replace"
    SetStatus "op_set_status"
    Move "op_move"
    Assign "op_assign"
    PrintNear "op_print_near"
    PrintResource "op_print_resource"
    Tune "op_tune"
    Sound "op_sound"
    Sprite "op_sprite"
    SkipUnless "op_skip_unless"
    Skip "op_skip"
    Call "op_call"
    Perform "op_perform"
    PerformSentence "op_perform_sentence"
    MoveBack "op_move_back"
    EndGame "op_end_game"
    Give "op_give"
    PutBack "op_put_back"
    StartTimer "op_start_timer"
    SetText "op_set_text"
    IsLeaving "op_is_leaving"
    TypedNumber "op_typed_number"
    SameText "op_same_text"
    TextWithin "op_text_within"
}

pub const OPERATORS: &[(Operator, &str)] = &[
    (Operator::Add, "operator_add"),
    (Operator::Subtract, "operator_subtract"),
    (Operator::Multiply, "operator_multiply"),
    (Operator::Divide, "operator_divide"),
    (Operator::Remainder, "operator_remainder"),
    (Operator::BitAnd, "operator_bit_and"),
    (Operator::BitOr, "operator_bit_or"),
    (Operator::Equal, "operator_equal"),
    (Operator::NotEqual, "operator_not_equal"),
    (Operator::Less, "operator_less"),
    (Operator::LessOrEqual, "operator_less_or_equal"),
    (Operator::Greater, "operator_greater"),
    (Operator::GreaterOrEqual, "operator_greater_or_equal"),
    (Operator::And, "operator_and"),
    (Operator::Or, "operator_or"),
    (Operator::Random, "operator_random"),
    (Operator::DivideRounded, "operator_divide_rounded"),
    (Operator::Power, "operator_power"),
];

/// The ops and operators that a game's rules use. The code of each is its position here.
#[derive(Default)]
pub struct Instructions {
    pub ops: IndexSet<Op>,
    pub operators: IndexSet<Operator>,
}

pub struct Coder<'a> {
    pub game: &'a Game,
    pub layout: &'a StateLayout,
    pub texts: &'a PackedTexts,
    pub ids: &'a Ids,
    /// Whether the engine may have to say the name of a room.
    pub stores_room_names: bool,
    pub used: RefCell<Instructions>,
}

/// One list of rules, being written.
struct Writer<'a> {
    coder: &'a Coder<'a>,
    room: Option<RoomId>,
    bytes: Vec<u8>,
    /// For each text that follows the rules, the places where the distance to it must be written.
    near_texts: BTreeMap<TextId, Vec<usize>>,
    /// Whether the rule is one of the status line's.
    is_status: bool,
}

impl Coder<'_> {
    /// Encodes a room's rules, then its name if that is needed, then the texts of the rules.
    pub fn room_rules(&self, room: RoomId) -> Vec<u8> {
        let mut writer = self.write(Some(room), &self.game.rooms[&room].rules);
        writer.bytes.push(TRIGGER_EVERYWHERE);
        if self.stores_room_names {
            writer
                .bytes
                .extend(screen_layout::name(&self.game.room_name(room)));
        }
        writer.with_texts()
    }

    pub fn everywhere_rules(&self) -> Vec<u8> {
        let mut writer = self.write(None, &self.game.everywhere);
        writer.bytes.push(0);
        writer.with_texts()
    }

    fn write(&self, room: Option<RoomId>, rules: &[Rule]) -> Writer<'_> {
        let mut writer = Writer {
            coder: self,
            room,
            bytes: Vec::new(),
            near_texts: BTreeMap::new(),
            is_status: false,
        };
        in_engine_order(rules).for_each(|rule| writer.rule(rule));
        writer
    }
}

impl Writer<'_> {
    fn with_texts(mut self) -> Vec<u8> {
        for (text, places) in std::mem::take(&mut self.near_texts) {
            places.into_iter().for_each(|at| self.fill_distance(at));
            self.bytes.extend(self.coder.texts.text(text));
        }
        self.bytes
    }

    /// Reserves a word for a forward distance, and returns its offset.
    fn reserve_distance(&mut self) -> usize {
        self.bytes.extend([0, 0]);
        self.bytes.len() - 2
    }

    /// Fills a reserved word with the distance to the next byte that will be written.
    fn fill_distance(&mut self, distance_at: usize) {
        let distance = word(self.bytes.len() - (distance_at + 2));
        self.bytes[distance_at..][..2].copy_from_slice(&distance);
    }

    fn near(&mut self, text: TextId) {
        let distance_at = self.reserve_distance();
        self.near_texts.entry(text).or_default().push(distance_at);
    }

    fn rule(&mut self, rule: &Rule) {
        let mut header = [0; RULE_CODE];
        header[RULE_ONCE..][..2].copy_from_slice(&word(rule.once.map_or(0, |once| once.0 + 1)));
        header[RULE_TRIGGER] = match rule.trigger {
            Trigger::Command(phrase) => {
                header[RULE_FIRST] = codes::object(phrase.first);
                header[RULE_SECOND] = codes::object(phrase.second);
                let speaks = (rule.footprints())
                    .any(|it| it.prints.is_some() || it.narration == Some(Narration::Silence));
                header[RULE_ONCE + 1] |= if speaks { 0 } else { RULE_NARRATES };
                codes::verb(phrase.verb)
            }
            Trigger::On(..) => unreachable!("no script has a world"),
            Trigger::Entry => TRIGGER_ENTRY,
            Trigger::Action => TRIGGER_ACTION,
            Trigger::EachTurn => TRIGGER_EACH_TURN,
            Trigger::Sentence(_) => TRIGGER_SENTENCE,
            Trigger::Button(_) => TRIGGER_BUTTON,
            Trigger::Signal(signal) => {
                (header[RULE_FIRST], header[RULE_SECOND]) = match signal {
                    Signal::Describe => (SIGNAL_DESCRIBE, 0),
                    Signal::Status => (SIGNAL_STATUS, 0),
                    Signal::Tick(timer) => (SIGNAL_TICK, timer.0),
                    Signal::Routine(routine) => (SIGNAL_ROUTINE, routine.0),
                };
                TRIGGER_SIGNAL
            }
        };
        let start = self.bytes.len();
        self.bytes.extend(header);
        self.condition(rule.condition.as_ref());
        self.is_status = rule.trigger == Trigger::Signal(Signal::Status);
        rule.effects.iter().for_each(|effect| self.effect(effect));
        self.op(Op::End, &[]);
        match rule.trigger {
            Trigger::Sentence(id) => {
                self.note_length(start, RULE_DETAILS);
                self.sentence(&self.coder.game.sentences[id]);
            }
            Trigger::Button(id) => {
                self.note_length(start, RULE_DETAILS);
                self.button(&self.coder.game.buttons[id]);
            }
            _ => {}
        }
        self.note_length(start, RULE_LENGTH);
    }

    fn note_length(&mut self, rule: usize, field: usize) {
        let length = word(self.bytes.len() - rule);
        self.bytes[rule + field..][..2].copy_from_slice(&length);
    }

    fn condition(&mut self, condition: Option<&Expr>) {
        match condition {
            Some(condition) => {
                self.expr(condition);
                self.op(Op::Test, &[]);
            }
            None => self.op(Op::End, &[]),
        }
    }

    fn sentence(&mut self, sentence: &Sentence) {
        let spellings = sentence.spellings.iter().filter(|_| !sentence.takes_any);
        let keys =
            BTreeSet::from_iter(spellings.map(|it| words::key(it, self.coder.game.language)));
        (self.bytes).extend([sentence.verb.map_or(0, codes::verb), keys.len() as u8]);
        (self.bytes).extend(keys.iter().flat_map(|key| key.bytes().chain([0])));
    }

    fn button(&mut self, button: &Button) {
        self.condition(button.visible.as_ref());
        let works = button.greyed.clone().map(|it| Expr::Not(Box::new(it)));
        self.condition(works.as_ref());
        self.bytes.extend(self.coder.texts.text(button.label));
    }

    fn op(&mut self, op: Op, operands: &[u8]) {
        let (code, _) = self.coder.used.borrow_mut().ops.insert_full(op);
        self.bytes.push(code as u8);
        self.bytes.extend(operands);
    }

    fn op_on_texts(&mut self, op: Op, texts: &[TextId]) {
        self.op(op, &[]);
        texts.iter().for_each(|&text| self.near(text));
    }

    fn expr(&mut self, expr: &Expr) {
        match *expr {
            Expr::Number(value) => self.op(Op::Number, &value.to_le_bytes()),
            Expr::Variable(variable) => {
                self.op(Op::Variable, &word(self.coder.layout.variable(variable)))
            }
            Expr::Here => self.op(Op::Variable, &word(crate::compile::layout::ROOM)),
            Expr::Carried(object) => self.op(Op::IsCarried, &[object.0]),
            Expr::InRoom(object) => self.op(Op::IsHere, &[object.0]),
            Expr::HasStatus(of, status) => self.op(Op::HasStatus, &[target(of), status.bit()]),
            Expr::Not(ref operand) => {
                self.expr(operand);
                self.op(Op::Not, &[]);
            }
            Expr::Binary(operator, ref left, ref right) => {
                self.expr(left);
                self.expr(right);
                let (code, _) = self.coder.used.borrow_mut().operators.insert_full(operator);
                self.op(Op::Operator, &[code as u8]);
            }
            Expr::IsLeaving => self.op(Op::IsLeaving, &[]),
            Expr::TypedNumber => self.op(Op::TypedNumber, &[]),
            Expr::SameText(one, other) => self.op_on_texts(Op::SameText, &[one, other]),
            Expr::TextWithin(part, whole) => self.op_on_texts(Op::TextWithin, &[part, whole]),
            _ => unreachable!("no script has a world"),
        }
    }

    fn effect(&mut self, effect: &Effect) {
        let Coder { layout, ids, .. } = self.coder;
        match *effect {
            Effect::SetExit(way, to) => self.op(Op::SetExit, &[way as u8, room_code(to)]),
            Effect::Appear(object) => self.appear(object),
            Effect::Vanish(of) => self.op(Op::Vanish, &[target(of)]),
            Effect::Replace(of, object) => self.op(Op::Replace, &[target(of), object.0]),
            Effect::SetStatus(of, status) => self.op(
                Op::SetStatus,
                &[
                    target(of),
                    status as u8,
                    status.bit(),
                    !status.opposite().bit(),
                ],
            ),
            Effect::Move(Destination::Room(room)) => self.op(Op::Move, &[room.0]),
            Effect::Assign(variable, ref value) => {
                self.expr(value);
                self.op(Op::Assign, &word(layout.variable(variable)));
            }
            Effect::Print(text) => match ids.texts.get(&text) {
                Some(&id) if !self.is_status => self.op(Op::PrintResource, &word(id)),
                _ => self.op_on_texts(Op::PrintNear, &[text]),
            },
            Effect::SetView(view) => self.op(Op::SetView, &[view.0]),
            Effect::PlayTune(tune) => self.op(Op::Tune, &tune_code(tune).to_le_bytes()),
            Effect::PlaySound(sound) => self.op(Op::Sound, &word(ids.sounds + usize::from(sound))),
            Effect::ShowSprite(sprite) => self.op(Op::Sprite, &[layout.sprite_rank(sprite)]),
            Effect::If(ref condition, ref then, ref otherwise) => {
                self.branch(condition, then, otherwise)
            }
            Effect::Call(routine) => self.op(Op::Call, &[routine.0]),
            Effect::Perform(Command::Say(id, spelling)) => {
                let sentence = &self.coder.game.sentences[id];
                self.op(Op::PerformSentence, &[sentence.verb.map_or(0, codes::verb)]);
                (self.bytes).extend(screen_layout::name(
                    &sentence.spellings[usize::from(spelling)],
                ));
            }
            Effect::Perform(command) => self.op(Op::Perform, &codes::command(command)),
            Effect::Move(Destination::Previous) if self.coder.game.previous_room.is_none() => {}
            Effect::Move(Destination::Previous) => self.op(Op::MoveBack, &[]),
            Effect::PutBack => self.op(Op::PutBack, &[]),
            Effect::End(outcome) => self.op(Op::EndGame, &[outcome_code(Some(outcome))]),
            Effect::Give(object) => {
                if let Some(thing) = self.coder.game.thing_from(None, object) {
                    self.op(Op::Give, &[object.0]);
                    self.bytes.extend(word(thing.0));
                }
            }
            Effect::StartTimer(timer, ref seconds) => {
                self.expr(seconds);
                self.op(Op::StartTimer, &[timer.0]);
            }
            Effect::SetText(variable, text) => {
                self.op_on_texts(Op::SetText, &[text]);
                self.bytes.extend(word(layout.text_variable(variable.0)));
            }
            _ => unreachable!("no script has a world"),
        }
    }

    fn branch(&mut self, condition: &Expr, then: &[Effect], otherwise: &[Effect]) {
        self.expr(condition);
        self.op(Op::SkipUnless, &[]);
        let mut distance_at = self.reserve_distance();
        then.iter().for_each(|effect| self.effect(effect));
        if !otherwise.is_empty() {
            self.op(Op::Skip, &[]);
            let to_otherwise = std::mem::replace(&mut distance_at, self.reserve_distance());
            self.fill_distance(to_otherwise);
            otherwise.iter().for_each(|effect| self.effect(effect));
        }
        self.fill_distance(distance_at);
    }

    /// Encodes `Appear` with each thing that it may mean. Things are sorted, so the one with no home
    /// is last.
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
                    room_code(it.home),
                    low,
                    high,
                    status_byte(it.statuses, it.portable),
                ]
            })
            .collect();
        if !choices.is_empty() {
            self.op(Op::Appear, &[object.0, choices.len() as u8]);
            self.bytes.extend(choices.as_flattened());
        }
    }
}

fn target(target: Target) -> u8 {
    match target {
        Target::First => 0,
        Target::Object(object) => object.0,
        _ => unreachable!("no script has a world"),
    }
}
