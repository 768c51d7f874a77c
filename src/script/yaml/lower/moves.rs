//! Lowers moves: to a room, back to the previous one, or to the room that a variable names.

use super::guesses::Subject;
use super::names::BuiltIn;
use super::{Lowering, any, compare, not, when};
use crate::diagnostic::{Diagnostic, Span, tr};
use crate::game::{Destination, Effect, Expr, Operator, Piece, RoomId, Variable, VariableId};
use crate::script::yaml::scalar::Scalar;
use crate::script::yaml::syntax::Exit;
use std::collections::BTreeSet;

impl Lowering<'_> {
    pub fn exit(&mut self, exit: &Exit) -> Vec<Effect> {
        match exit {
            Exit::End(outcome) => vec![Effect::End(*outcome)],
            Exit::To(room) => self.move_to(room),
            Exit::Chosen(room) => match self.rooms_named_by(room) {
                None => self.move_to(room),
                Some(rooms) => {
                    let refusal = when(not(Expr::IsLeaving), vec![self.no_way()]);
                    rooms.into_iter().map(move_if).chain([refusal]).collect()
                }
            },
        }
    }

    fn move_to(&mut self, room: &Scalar) -> Vec<Effect> {
        if self.document.is_previous(room) {
            return vec![self.move_back()];
        }
        let Some(rooms) = self.rooms_named_by(room) else {
            return Vec::from_iter(self.room_named(room).map(Effect::move_to));
        };
        // As in JDR-Bot, the number of the player's own room leads nowhere.
        let moves = rooms
            .into_iter()
            .filter_map(|(id, is_named)| match self.context.room {
                _ if room.marked('v').is_none() => Some((id, is_named)),
                Some(here) => (id != here).then_some((id, is_named)),
                None => Some((id, Expr::binary(Operator::And, is_named, is_away_from(id)))),
            });
        moves.map(move_if).collect()
    }

    pub fn move_back(&mut self) -> Effect {
        self.previous_room();
        Effect::Move(Destination::Previous)
    }

    pub fn previous_room(&mut self) -> VariableId {
        let variable = self.hidden("previous room");
        *self.game.previous_room.insert(variable)
    }

    /// Lowers an effect that is just a name, which must be a destination.
    pub fn go(&mut self, written: &Scalar) -> Vec<Effect> {
        let document = self.document;
        if written.variable().is_some()
            || document.is_previous(written)
            || document.room(written).is_some()
        {
            return self.move_to(written);
        }
        let message = tr!(
            "`{written}` is neither an effect nor a room",
            "`{written}` n'est ni un effet ni une salle"
        );
        let fault = Diagnostic::error("unknown-effect", message).at(&written.span()).hint(tr!(
            "effects look like `score.+.10`, `rope&&inventory&&Ten feet.` or `command: take rope`",
            "un effet ressemble à `score.+.10`, `corde&&inventaire&&Dix mètres.` ou `commande: prendre corde`"
        ));
        let ids = document.rooms.iter().map(|room| room.id.text());
        (self.report.fail(fault.suggest(written.text(), ids))).unwrap_or_default()
    }

    /// For a destination that is a variable, each room that it may name, with the test that it does.
    pub fn rooms_named_by(&mut self, written: &Scalar) -> Option<Vec<(RoomId, Expr)>> {
        let name = written
            .variable()
            .filter(|_| self.document.room(written).is_none())?;
        let span = written.whole_span();
        if !self.may_copy(self.document.rooms.len(), span) {
            return Some(Vec::new());
        }
        let rooms = match written.marked('v') {
            Some(_) => (self.find_number(&name)).map(|number| self.rooms_by_number(&name, number)),
            None => (self.find_text(&name)).map(|text| self.rooms_by_id(&name, text, span)),
        };
        let rooms = rooms.or_else(|| self.report.fail(self.no_such_variable(written, &name)));
        Some(rooms.unwrap_or_default())
    }

    /// The rooms that a numeric variable may name, each with its test. Only numbers that the
    /// variable can hold are included, which keeps the code and the map small.
    fn rooms_by_number(&mut self, name: &Scalar, variable: VariableId) -> Vec<(RoomId, Expr)> {
        let is_built_in = BuiltIn::number(name).is_some();
        if !is_built_in {
            self.found.room_numbers.entry(name.key()).or_default();
        }
        let held = self.known.room_numbers.get(&name.key());
        let (mut rooms, mut typed) = (Vec::new(), Vec::new());
        for (id, room) in self.rooms() {
            if let Ok(number) = i16::try_from(room.number)
                && (is_built_in || held.is_some_and(|it| it.contains(&number)))
            {
                rooms.push((id, compare(variable, Operator::Equal, number)));
                typed.push(number);
            }
        }
        if let Some(subject) = Subject::of_number(name) {
            typed
                .iter()
                .for_each(|number| self.seek(subject, number.to_string()));
        }
        rooms
    }

    /// For each variable used as a destination, finds the room numbers that it can hold. Call it
    /// once all rules are made.
    pub fn find_room_numbers(&mut self) {
        for (key, numbers) in &mut self.found.room_numbers {
            let variable = self.names.numbers[key];
            let initial = self.game.variables[variable];
            let mut ranges = BTreeSet::from([(initial, initial)]);
            for effect in self.game.all_rules().flat_map(|rule| rule.all_effects()) {
                if let Effect::Assign(assigned, value) = effect
                    && *assigned == Variable::Named(variable)
                {
                    ranges.insert(bounds(value));
                }
            }
            if self.game.timers.contains(&variable) {
                ranges.insert((0, i16::MAX));
            }
            let all = self
                .document
                .rooms
                .iter()
                .filter_map(|room| room.number.try_into().ok());
            numbers.extend(
                all.filter(|it| ranges.iter().any(|&(low, high)| (low..=high).contains(it))),
            );
        }
    }

    fn rooms_by_id(&mut self, variable: &Scalar, text: Piece, span: &Span) -> Vec<(RoomId, Expr)> {
        let subject = match text {
            Piece::TextVariable(index) if BuiltIn::text(variable).is_none() => {
                Subject::TextVariable(index)
            }
            _ => Subject::Target,
        };
        self.game.moves_by_text = true;
        let wanted = self.text_of(vec![text], span);
        let mut rooms = Vec::new();
        for (id, room) in self.rooms() {
            let written = self.printable(&room.id);
            let mut names = vec![written.replace('_', " "), written];
            names.dedup();
            self.seek(subject, names[0].clone());
            let is_named = names
                .into_iter()
                .map(|name| Expr::SameText(wanted, self.text_of(vec![Piece::Literal(name)], span)));
            rooms.push((id, any(is_named)));
        }
        rooms
    }
}

pub fn is_away_from(room: RoomId) -> Expr {
    Expr::binary(Operator::NotEqual, Expr::Here, Expr::Number(room.0.into()))
}

fn move_if((room, is_named): (RoomId, Expr)) -> Effect {
    when(is_named, vec![Effect::move_to(room)])
}

/// A lower and an upper bound on the value of an expression.
fn bounds(value: &Expr) -> (i16, i16) {
    match value {
        Expr::Number(number) => (*number, *number),
        Expr::Binary(Operator::Random, one, other) => {
            let (one, other) = (bounds(one), bounds(other));
            (one.0.min(other.0), one.1.max(other.1))
        }
        _ => (i16::MIN, i16::MAX),
    }
}
