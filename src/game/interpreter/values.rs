//! The values of expressions and of texts.

use super::{Chosen, Interpreter};
use crate::game::messages::{EngineMessage, Part};
use crate::game::{Expr, Location, Operator, Piece, TextId, words};

/// Gives a random number below a count.
type Draw<'a> = &'a mut dyn FnMut(u32) -> u32;

impl<'a> Interpreter<'a> {
    pub(in crate::game) fn value(&mut self, expression: &Expr, chosen: Chosen) -> i16 {
        let (mut draws, mut random) = (self.draws.take(), self.state.random);
        let value = self.evaluate(expression, chosen, &mut |count| match &mut draws {
            Some(draws) => draws.draw(count),
            None => random.draw(count),
        });
        (self.draws, self.state.random) = (draws, random);
        value
    }

    /// The value of an expression outside any action, with the lowest of any draws.
    pub fn peek(&self, expression: &Expr) -> i16 {
        self.evaluate(expression, Chosen::default(), &mut |_| 0)
    }

    fn evaluate(&self, expression: &Expr, chosen: Chosen, draw: Draw) -> i16 {
        let (game, state) = (self.game, &self.state);
        let meant = |target| self.meant(target, chosen);
        match *expression {
            Expr::Number(number) => number,
            Expr::Variable(variable) => state.variable(variable),
            Expr::Here => state.room.0.into(),
            Expr::Carried(object) => {
                (state.things_of(object).any(|id| state.is_held(game, id))).into()
            }
            Expr::InRoom(object) => {
                (state.things_of(object).any(|id| state.is_present(game, id))).into()
            }
            Expr::HasStatus(target, status) => meant(target)
                .is_some_and(|id| state.things[id].statuses.has(status))
                .into(),
            Expr::Not(ref inner) => (self.evaluate(inner, chosen, draw) == 0).into(),
            Expr::Binary(operator, ref left, ref right) => {
                let left = self.evaluate(left, chosen, draw);
                operate(operator, left, self.evaluate(right, chosen, draw), draw)
            }
            Expr::IsLeaving => self.leaving.is_some().into(),
            Expr::TypedNumber => self.typed.number.unwrap_or(0),
            Expr::SameText(one, other) => (self.plain(one) == self.plain(other)).into(),
            Expr::TextWithin(part, whole) => {
                let (part, whole) = (self.plain(part), self.plain(whole));
                let mut starts = 0..=whole.len();
                starts.any(|start| whole[start..].starts_with(&part)).into()
            }
            Expr::Is(target, quality) => meant(target)
                .is_some_and(|id| self.has_quality(id, quality))
                .into(),
            Expr::At(target, Location::Here) => meant(target)
                .is_some_and(|id| state.is_directly_here(game, id))
                .into(),
            Expr::At(target, location) => meant(target)
                .is_some_and(|id| Some(state.things[id].place) == self.place(location, chosen))
                .into(),
            Expr::Count(location) => {
                let place = self.place(location, chosen);
                (state.things.iter().filter(|it| Some(it.place) == place)).count() as i16
            }
            Expr::Encloses(outer, inner) => (meant(outer).zip(meant(inner)))
                .is_some_and(|(outer, inner)| state.outwards(inner).any(|it| it == outer))
                .into(),
            Expr::ObjectOf(target) => {
                meant(target).map_or(0, |id| state.things[id].object.0.into())
            }
            Expr::Matches(pattern) => chosen.command.is_some_and(|it| pattern.matches(it)).into(),
            Expr::HasExit(way) => state.rooms[&state.room].exits[way].is_some().into(),
        }
    }

    /// What a text would print now, but for the names of things.
    pub fn text(&self, text: TextId) -> String {
        self.spelt(
            &self.shown_pieces(text, Chosen::default()),
            Chosen::default(),
        )
    }

    /// Adds what a text prints to the `passages`. The engine words the names of things by itself.
    pub(in crate::game) fn gather(&mut self, text: TextId, chosen: Chosen) {
        if let Some(mut passages) = self.passages.take() {
            let pieces = self.shown_pieces(text, chosen);
            let parts = pieces.split(|it| {
                matches!(
                    it,
                    Piece::Inventory | Piece::Noun | Piece::Second | Piece::Contracted { .. }
                )
            });
            passages.extend(parts.map(|pieces| self.spelt(pieces, chosen)));
            self.passages = Some(passages);
        }
    }

    /// Adds the fixed words of one of the engine's messages to the `passages`.
    pub(in crate::game) fn gather_message(&mut self, name: &str) {
        let Some(passages) = &mut self.passages else {
            return;
        };
        let own = self.game.messages.get(name).map(|it| &it.text[..]);
        let message = EngineMessage::find(name);
        let parts = message.and_then(|it| {
            it.parse(own.unwrap_or(it.template(self.game.language)))
                .ok()
        });
        for part in parts.into_iter().flatten() {
            if let Part::Literal(words) = part {
                passages.push(words);
            }
        }
    }

    /// The pieces of a text that its conditions let through.
    fn shown_pieces(&self, text: TextId, chosen: Chosen) -> Vec<&'a Piece> {
        let mut branches = Vec::new();
        let pieces = self.game.texts[text].pieces.iter().filter(|piece| {
            match piece {
                Piece::If(it) => branches.push(self.evaluate(it, chosen, &mut |_| 0) != 0),
                Piece::Else => _ = branches.pop().map(|is_shown| branches.push(!is_shown)),
                Piece::End => _ = branches.pop(),
                _ => return !branches.contains(&false),
            }
            false
        });
        pieces.collect()
    }

    fn spelt(&self, pieces: &[&Piece], chosen: Chosen) -> String {
        let mut printed = String::new();
        for &piece in pieces {
            match *piece {
                Piece::Literal(ref words) => printed += words,
                Piece::Value(variable) => printed += &self.state.variable(variable).to_string(),
                Piece::Computed(ref value) => {
                    printed += &self.evaluate(value, chosen, &mut |_| 0).to_string()
                }
                Piece::TextVariable(id) => printed += &self.state.text_variables[id],
                Piece::Typed => printed += &self.typed.text,
                Piece::TypedName => printed += &self.typed.name,
                Piece::RoomTitle => {
                    let title =
                        (self.game.world.as_ref()).and_then(|it| it.titles.get(&self.state.room));
                    printed.extend(title.map(|it| &it.text[..]));
                }
                Piece::Inventory | Piece::Noun | Piece::Second | Piece::Pause(_) => {}
                Piece::Contracted { .. } | Piece::If(_) | Piece::Else | Piece::End => {}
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
