//! Writes bytecode for expressions, and for the things and places that they name. Rules hold it, and
//! so do texts.

use super::ops::{Instructions, Op};
use crate::compile::StateLayout;
use crate::compile::codes::{self, *};
use crate::compile::layout::{self, PORTABLE, SHARED};
use crate::game::{
    Action, Expr, Game, Location, ObjectId, Operator, Pattern, Place, Quality, Status, Target,
    TextId, Variable,
};
use std::cell::RefCell;
use std::collections::BTreeMap;

/// How many numbers, and how many variables, have a code of their own.
const SHORT_OPERANDS: i16 = (CODE_VARIABLE - CODE_NUMBER) as i16;
const _: () = assert!(Op::ROUTINES.len() <= CODE_OPERATOR as usize);

pub struct Code<'a> {
    game: &'a Game,
    layout: &'a StateLayout,
    used: &'a RefCell<Instructions>,
    pub bytes: Vec<u8>,
    /// For each text that must follow the code, the places where the distance to it must be written.
    pub near_texts: BTreeMap<TextId, Vec<usize>>,
}

impl<'a> Code<'a> {
    pub fn new(game: &'a Game, layout: &'a StateLayout, used: &'a RefCell<Instructions>) -> Self {
        Self {
            game,
            layout,
            used,
            bytes: Vec::new(),
            near_texts: BTreeMap::new(),
        }
    }

    /// Reserves a word for a forward distance, and returns its offset.
    pub fn reserve_distance(&mut self) -> usize {
        self.bytes.extend([0, 0]);
        self.bytes.len() - 2
    }

    /// Fills a reserved word with the distance to the next byte that will be written.
    pub fn fill_distance(&mut self, distance_at: usize) {
        let distance = word(self.bytes.len() - (distance_at + 2));
        self.bytes[distance_at..][..2].copy_from_slice(&distance);
    }

    /// Fills a word of a record with the offset in it of the next byte that will be written.
    pub fn fill_offset(&mut self, record: usize, field: usize) {
        let offset = word(self.bytes.len() - record);
        self.bytes[record + field..][..2].copy_from_slice(&offset);
    }

    pub fn op(&mut self, op: Op, operands: &[u8]) {
        let (code, _) = self.used.borrow_mut().ops.insert_full(op);
        self.bytes.push(code as u8);
        self.bytes.extend(operands);
    }

    /// Writes a jump to code that is already there. The distance wraps.
    pub fn jump_back(&mut self, to: usize) {
        self.op(Op::Skip, &[]);
        let distance = to.wrapping_sub(self.bytes.len() + 2);
        self.bytes.extend(word(distance));
    }

    pub fn op_on_texts(&mut self, op: Op, texts: &[TextId]) {
        self.op(op, &[]);
        for &text in texts {
            let distance_at = self.reserve_distance();
            self.near_texts.entry(text).or_default().push(distance_at);
        }
    }

    /// Writes an op whose operands are a target, then these.
    pub fn op_on(&mut self, op: Op, target: Target, operands: &[u8]) {
        self.op(op, &[]);
        self.target(target);
        self.bytes.extend(operands);
    }

    /// Writes code that returns whether a condition holds. No condition always does.
    pub fn condition(&mut self, condition: Option<&Expr>) {
        match condition {
            Some(condition) => {
                self.expr(condition);
                self.op(Op::Test, &[]);
            }
            None => self.op(Op::End, &[]),
        }
    }

    pub fn expr(&mut self, expr: &Expr) {
        let has_world = self.game.world.is_some();
        match *expr {
            Expr::Number(value @ 0..SHORT_OPERANDS) => self.bytes.push(CODE_NUMBER + value as u8),
            Expr::Variable(Variable::Named(id)) if id.0 < SHORT_OPERANDS as usize => {
                self.bytes.push(CODE_VARIABLE + id.0 as u8);
            }
            Expr::Number(value) => self.op(Op::Number, &value.to_le_bytes()),
            Expr::Variable(it) => self.op(Op::Variable, &word(self.layout.variable(it))),
            Expr::Here => self.op(Op::Variable, &word(layout::ROOM)),
            Expr::Carried(object) if has_world => self.object_reach(object, REACH_HELD),
            Expr::InRoom(object) if has_world => self.object_reach(object, REACH_PRESENT),
            Expr::Carried(object) => self.op(Op::IsCarried, &[object.0]),
            Expr::InRoom(object) => self.op(Op::IsHere, &[object.0]),
            Expr::HasStatus(of, Status::Unlocked) => {
                let is_not_locked = Expr::Not(Box::new(Expr::HasStatus(of, Status::Locked)));
                self.expr(&match of {
                    Target::Named(_) => is_not_locked,
                    _ => Expr::binary(Operator::And, Expr::ObjectOf(of), is_not_locked),
                });
            }
            Expr::HasStatus(of, status) => self.op_on(Op::HasStatus, of, &[status.bit()]),
            Expr::Not(ref operand) => {
                self.expr(operand);
                self.op(Op::Not, &[]);
            }
            Expr::Binary(operator, ref left, ref right) => {
                self.expr(left);
                self.expr(right);
                let (code, _) = self.used.borrow_mut().operators.insert_full(operator);
                self.bytes.push(CODE_OPERATOR + code as u8);
            }
            Expr::IsLeaving => self.op(Op::IsLeaving, &[]),
            Expr::TypedNumber => self.op(Op::TypedNumber, &[]),
            Expr::SameText(one, other) => self.op_on_texts(Op::SameText, &[one, other]),
            Expr::TextWithin(part, whole) => self.op_on_texts(Op::TextWithin, &[part, whole]),
            Expr::Is(target, quality) => {
                let (op, bits) = match quality {
                    Quality::Nature(nature) => (Op::HasNature, nature.bit()),
                    Quality::Portable => (Op::HasStatus, PORTABLE),
                    Quality::Held => (Op::Reach, REACH_HELD),
                    Quality::Present => (Op::Reach, REACH_PRESENT),
                    Quality::AtHand => (Op::Reach, REACH_AT_HAND),
                };
                self.op_on(op, target, &[bits]);
            }
            Expr::At(target, Location::Here) => self.op_on(Op::IsInRoom, target, &[]),
            Expr::At(target, location) => {
                self.op_on(Op::At, target, &[]);
                self.place(location);
            }
            Expr::Count(location) => {
                self.op(Op::Count, &[]);
                self.place(location);
            }
            Expr::Encloses(outer, inner) => {
                self.op_on(Op::Encloses, outer, &[]);
                self.target(inner);
            }
            Expr::ObjectOf(target) => self.op_on(Op::ObjectOf, target, &[]),
            Expr::Matches(it) => self.op(Op::Matches, &pattern(it)),
            Expr::HasExit(way) if (way as usize) < self.layout.exit_count() => {
                self.op(Op::HasExit, &[way as u8]);
            }
            Expr::HasExit(_) => self.expr(&Expr::Number(0)),
        }
    }

    /// An object of the world is one thing, which needs no search.
    fn object_reach(&mut self, object: ObjectId, reach: u8) {
        match self.game.traits(object) {
            Some(_) => self.op_on(Op::Reach, Target::Named(object), &[reach]),
            None => self.op(Op::ObjectReach, &[object.0, reach]),
        }
    }

    /// Writes what `bytecode_target` reads. Only a game with a world has a code before the object.
    pub fn target(&mut self, target: Target) {
        let has_world = self.game.world.is_some();
        let at_hand = |object| {
            Vec::from_iter(
                has_world
                    .then_some(TARGET_AT_HAND)
                    .into_iter()
                    .chain([object]),
            )
        };
        let bytes = match target {
            Target::First => at_hand(0),
            Target::Object(object) => at_hand(object.0),
            _ if !has_world => unreachable!("only a game with a world has {target:?}"),
            Target::Noun => vec![TARGET_NOUN],
            Target::Second => vec![TARGET_SECOND],
            Target::Key => {
                self.used.borrow_mut().finds_keys = true;
                vec![TARGET_KEY]
            }
            Target::Named(object) => match self.game.thing_of(object) {
                Some(thing) => match u8::try_from(usize::from(TARGET_FIRST_THING) + thing.0) {
                    Ok(code) if code < PLACE_SHARED => vec![code],
                    _ => [&[TARGET_FAR_THING][..], &word(thing.0)].concat(),
                },
                None => at_hand(object.0),
            },
        };
        self.bytes.extend(bytes);
    }

    /// Writes what `bytecode_place` reads.
    pub fn place(&mut self, location: Location) {
        let known = match location {
            Location::Nowhere => Place::Nowhere,
            Location::Carried => Place::Carried,
            Location::Worn => Place::Worn,
            Location::Room(room) => Place::Room(room),
            Location::Shared => return self.bytes.extend([SHARED, PLACE_SHARED]),
            Location::Here => return self.bytes.extend([SHARED, PLACE_HERE]),
            Location::In(target) => {
                let named = match target {
                    Target::Named(object) => self.game.thing_of(object),
                    _ => None,
                };
                let Some(holder) = named.filter(|&it| self.game.natures(it).holds_things()) else {
                    self.bytes.push(SHARED);
                    return self.target(target);
                };
                Place::In(holder)
            }
        };
        self.bytes.push(self.layout.place_code(known));
    }
}

/// Encodes a pattern as `pattern_matches` takes it: an action, and two objects or a topic.
pub fn pattern(pattern: Pattern) -> [u8; 3] {
    let [first, second] = [pattern.first, pattern.second].map(codes::object);
    let (action, second) = match pattern.action {
        Action::Any => (ACTION_ANY, second),
        Action::Verb(verb) => (codes::verb(verb), second),
        Action::Go(way) => (way.map_or(ACTION_GO, codes::direction), second),
        Action::Look => (CMD_LOOK, second),
        Action::Inventory => (CMD_INVENTORY, second),
        Action::Wait => (CMD_WAIT, second),
        Action::Ask(topic) => (CMD_ASK, codes::topic(topic)),
        Action::Answer(topic) => (CMD_ANSWER, codes::topic(topic)),
    };
    [action, first, second]
}
