//! The values of expressions and of texts.

use super::{Chosen, Interpreter};
use crate::game::{Expr, Operator, Piece, Place, TextId, words};

impl Interpreter<'_> {
    pub(in crate::game) fn value(&mut self, expression: &Expr, chosen: Chosen) -> i16 {
        match *expression {
            Expr::Number(number) => number,
            Expr::Variable(variable) => self.state.variable(variable),
            Expr::Here => self.state.room.0.into(),
            Expr::Carried(object) => self.state.holds(Place::Carried, object).into(),
            Expr::InRoom(object) => self.state.holds(self.here(), object).into(),
            Expr::HasStatus(target, status) => (self.meant(target, chosen))
                .is_some_and(|id| self.state.things[id].statuses.has(status))
                .into(),
            Expr::Not(ref inner) => (self.value(inner, chosen) == 0).into(),
            Expr::Binary(operator, ref left, ref right) => {
                let (left, right) = (self.value(left, chosen), self.value(right, chosen));
                operate(operator, left, right, |count| self.draw(count))
            }
            Expr::IsLeaving => self.leaving.is_some().into(),
            Expr::TypedNumber => self.typed.number.unwrap_or(0),
            Expr::SameText(one, other) => (self.plain(one) == self.plain(other)).into(),
            Expr::TextWithin(part, whole) => {
                let (part, whole) = (self.plain(part), self.plain(whole));
                let mut starts = 0..=whole.len();
                starts.any(|start| whole[start..].starts_with(&part)).into()
            }
        }
    }

    fn draw(&mut self, count: u32) -> u32 {
        match &mut self.draws {
            Some(draws) => draws.draw(count),
            None => self.state.random.draw(count),
        }
    }

    /// What a text would print now, but for a list of the things carried.
    pub fn text(&self, text: TextId) -> String {
        self.spelt(&self.game.texts[text].pieces)
    }

    /// Adds what a text prints to the `passages`. The engine words a list of things by itself.
    pub(in crate::game) fn gather(&mut self, text: TextId) {
        if let Some(mut passages) = self.passages.take() {
            let parts = (self.game.texts[text].pieces).split(|it| *it == Piece::Inventory);
            passages.extend(parts.map(|pieces| self.spelt(pieces)));
            self.passages = Some(passages);
        }
    }

    fn spelt(&self, pieces: &[Piece]) -> String {
        let mut printed = String::new();
        for piece in pieces {
            match *piece {
                Piece::Literal(ref words) => printed += words,
                Piece::Value(variable) => printed += &self.state.variable(variable).to_string(),
                Piece::TextVariable(id) => printed += &self.state.text_variables[id],
                Piece::Typed => printed += &self.typed.text,
                Piece::TypedName => printed += &self.typed.name,
                Piece::Inventory | Piece::Pause(_) => {}
            }
        }
        printed
    }

    pub(in crate::game) fn kept(&self, text: TextId) -> String {
        words::kept(&self.text(text))
    }

    fn plain(&self, text: TextId) -> Vec<u8> {
        self.kept(text).chars().map(words::plain).collect()
    }
}

fn operate(operator: Operator, left: i16, right: i16, draw: impl FnOnce(u32) -> u32) -> i16 {
    match operator {
        Operator::Add => left.wrapping_add(right),
        Operator::Subtract => left.wrapping_sub(right),
        Operator::Multiply => left.wrapping_mul(right),
        Operator::Divide | Operator::Remainder | Operator::DivideRounded if right == 0 => 0,
        Operator::Divide => left.wrapping_div(right),
        Operator::Remainder => left.wrapping_rem(right),
        Operator::BitAnd => left & right,
        Operator::BitOr => left | right,
        Operator::Equal => (left == right).into(),
        Operator::NotEqual => (left != right).into(),
        Operator::Less => (left < right).into(),
        Operator::LessOrEqual => (left <= right).into(),
        Operator::Greater => (left > right).into(),
        Operator::GreaterOrEqual => (left >= right).into(),
        Operator::And => (left != 0 && right != 0).into(),
        Operator::Or => (left != 0 || right != 0).into(),
        Operator::Random => {
            let drawn = draw(u32::from(left.abs_diff(right)) + 1);
            left.min(right).wrapping_add_unsigned(drawn as u16)
        }
        Operator::DivideRounded => {
            (f64::from(left) / f64::from(right)).round_ties_even() as i32 as i16
        }
        Operator::Power => u32::try_from(right).map_or(0, |power| left.wrapping_pow(power)),
    }
}
