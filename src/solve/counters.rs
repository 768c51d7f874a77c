//! Abstraction of counters. A variable that only goes one way, and that is only compared with
//! constants or divided by them, behaves alike for all the values past the last constant. One value
//! for each remainder then stands for the others.
//!
//! This is exact as long as the variable does not overflow, which the report says where it matters.

use super::answers::expressions;
use crate::game::{
    Button, Effect, Expr, Game, Operator, Piece, Rule, TextId, Variable, VariableId,
};
use std::collections::BTreeMap;

/// A counter with a larger step, or larger constants, might really overflow, and is left alone.
const LARGEST_STEP: i32 = 100;
const LARGEST_CONSTANT: i32 = 10_000;

/// The values of a counter that can be told apart.
#[derive(Clone, Copy)]
pub struct Counter {
    /// It is 1 if the counter goes up, and -1 if it goes down.
    direction: i32,
    /// The first value past all the constants, multiplied by `direction`.
    beyond: i32,
    period: i32,
    /// Whether only points, which are given once each, are added to it. It then cannot overflow.
    pub is_bounded: bool,
}

impl Counter {
    /// The value that stands for this one.
    pub fn representative(self, value: i16) -> i16 {
        match i32::from(value) * self.direction - self.beyond {
            ..0 => value,
            excess => ((self.beyond + excess % self.period) * self.direction) as i16,
        }
    }
}

/// All that a game does with one variable.
#[derive(Default)]
struct Uses {
    compared_with: Vec<i32>,
    divisors: Vec<i32>,
    steps: Vec<i32>,
    points: Vec<i32>,
    /// The ends of each range of values that it is set to.
    set_to: Vec<i32>,
    /// Whether it is read or written in any other way.
    is_opaque: bool,
}

struct Reader<'a> {
    game: &'a Game,
    uses: BTreeMap<VariableId, Uses>,
}

/// Finds the counters of a game.
pub fn find(game: &Game) -> BTreeMap<VariableId, Counter> {
    let uses = BTreeMap::new();
    let mut reader = Reader { game, uses };
    game.all_rules().for_each(|rule| reader.rule(rule));
    let of_darkness = game.world.iter().flat_map(|it| it.dark_rooms.values());
    let conditions = (game.buttons.iter().flat_map(Button::conditions)).chain(of_darkness);
    conditions.for_each(|it| reader.truth(it));
    if let Some(turns) = game.world.as_ref().and_then(|it| it.turns) {
        reader.of(turns).steps.push(1);
    }
    for variable in kept_by_the_engine(game) {
        reader.of(variable).is_opaque = true;
    }
    let uses = reader.uses.into_iter();
    BTreeMap::from_iter(uses.filter_map(|(id, it)| Some((id, it.counter(game.variables[id])?))))
}

/// The variables that the engine sets and reads without any rule, but for the score and the turn.
fn kept_by_the_engine(game: &Game) -> impl Iterator<Item = VariableId> {
    let steps = game.world_objects().filter_map(|(_, it)| it.step);
    let darkness = game.world.as_ref().and_then(|it| it.darkness);
    (game.timers.iter().copied().chain(steps)).chain(darkness.into_iter().chain(game.previous_room))
}

/// Whether rules alone write a variable, and never give it this value.
pub fn is_never_set_to(game: &Game, variable: VariableId, value: i16) -> bool {
    let of_world = game.world.iter().flat_map(|it| [it.score, it.turns]);
    let mut assigned = (game.all_rules().flat_map(expressions))
        .filter(|it| it.1 == Some(Variable::Named(variable)));
    !(kept_by_the_engine(game).chain(of_world.flatten())).any(|it| it == variable)
        && assigned.all(|it| range(it.0).is_some_and(|[low, high]| value < low || high < value))
}

pub fn constant(expression: &Expr) -> Option<i16> {
    match expression {
        Expr::Number(number) => Some(*number),
        Expr::Binary(Operator::Subtract, left, right) => {
            constant(left)?.checked_sub(constant(right)?)
        }
        _ => None,
    }
}

/// The lowest and the highest value of a constant, or of a draw between constants.
pub fn range(expression: &Expr) -> Option<[i16; 2]> {
    let [one, other] = match expression {
        Expr::Binary(Operator::Random, left, right) => [constant(left)?, constant(right)?],
        _ => [constant(expression)?; 2],
    };
    Some([one.min(other), one.max(other)])
}

/// What an expression adds to a variable, if it is that variable plus or minus a constant.
pub fn step(expression: &Expr, variable: Variable) -> Option<i32> {
    let (Expr::Binary(operator, left, right), itself) = (expression, Expr::Variable(variable))
    else {
        return None;
    };
    match operator {
        Operator::Add if **left == itself => constant(right).map(i32::from),
        Operator::Add if **right == itself => constant(left).map(i32::from),
        Operator::Subtract if **left == itself => constant(right).map(|it| -i32::from(it)),
        _ => None,
    }
}

pub fn is_comparison(operator: Operator) -> bool {
    use Operator::*;
    matches!(
        operator,
        Equal | NotEqual | Less | LessOrEqual | Greater | GreaterOrEqual
    )
}

impl Reader<'_> {
    fn of(&mut self, variable: VariableId) -> &mut Uses {
        self.uses.entry(variable).or_default()
    }

    fn rule(&mut self, rule: &Rule) {
        rule.condition.iter().for_each(|it| self.truth(it));
        for effect in rule.all_effects() {
            match *effect {
                Effect::If(ref condition, ..) => self.truth(condition),
                Effect::Assign(Variable::Named(id), ref value) => self.assignment(id, value),
                Effect::Award(_, points) => {
                    if let Some(score) = self.game.world.as_ref().and_then(|it| it.score) {
                        self.of(score).points.push(points.into());
                    }
                }
                _ => {
                    let footprint = effect.footprint();
                    footprint.value.into_iter().for_each(|it| self.number(it));
                    footprint.copies.into_iter().for_each(|it| self.text(it));
                }
            }
        }
    }

    fn assignment(&mut self, id: VariableId, value: &Expr) {
        match (step(value, Variable::Named(id)), range(value)) {
            (Some(step), _) => self.of(id).steps.push(step),
            (_, Some(ends)) => self.of(id).set_to.extend(ends.map(i32::from)),
            _ => {
                self.of(id).is_opaque = true;
                self.number(value);
            }
        }
    }

    /// Reads an expression of which it only matters whether it is 0.
    fn truth(&mut self, expression: &Expr) {
        match *expression {
            Expr::Variable(Variable::Named(id)) => self.of(id).compared_with.push(0),
            _ => self.number(expression),
        }
    }

    /// Reads an expression whose whole value matters.
    fn number(&mut self, expression: &Expr) {
        let with_constant = |variable: &Expr, other| match *variable {
            Expr::Variable(Variable::Named(id)) => Some((id, i32::from(constant(other)?))),
            _ => None,
        };
        match expression {
            &Expr::Variable(Variable::Named(id)) => self.of(id).is_opaque = true,
            Expr::Not(inner) => self.truth(inner),
            Expr::Binary(Operator::And | Operator::Or, left, right) => {
                [left, right].into_iter().for_each(|it| self.truth(it))
            }
            Expr::Binary(Operator::Remainder, left, right)
                if let Some((id, divisor)) = with_constant(left, right) =>
            {
                self.of(id).divisors.push(divisor.abs().max(1));
                // A remainder has the sign of what is divided.
                self.of(id).compared_with.push(0);
            }
            Expr::Binary(operator, left, right)
                if is_comparison(*operator)
                    && let Some((id, number)) =
                        with_constant(left, right).or(with_constant(right, left)) =>
            {
                self.of(id).compared_with.push(number)
            }
            Expr::Binary(_, left, right) => {
                [left, right].into_iter().for_each(|it| self.number(it))
            }
            &Expr::SameText(one, other) | &Expr::TextWithin(one, other) => {
                [one, other].into_iter().for_each(|it| self.text(it))
            }
            _ => {}
        }
    }

    fn text(&mut self, text: TextId) {
        for piece in &self.game.texts[text].pieces {
            match *piece {
                Piece::Value(variable) => self.number(&Expr::Variable(variable)),
                Piece::If(ref condition) => self.truth(condition),
                _ => {}
            }
        }
    }
}

impl Uses {
    fn counter(&self, first_value: i16) -> Option<Counter> {
        let changes = || self.steps.iter().chain(&self.points);
        let direction = changes().find(|&&it| it != 0)?.signum();
        let is_multiple = |it: &i32| self.divisors.iter().all(|divisor| it % divisor == 0);
        let period = (1..=LARGEST_CONSTANT).find(is_multiple)?;
        let others = [first_value.into(), self.points.iter().sum()];
        let mut constants = (self.compared_with.iter().chain(&self.set_to)).chain(&others);
        let is_a_counter = !self.is_opaque
            && changes().all(|it| it * direction >= 0)
            && self.steps.iter().all(|it| it.abs() <= LARGEST_STEP)
            && constants.all(|it| it.abs() <= LARGEST_CONSTANT);
        let last = self.compared_with.iter().map(|it| it * direction).max()?;
        is_a_counter.then_some(Counter {
            direction,
            beyond: last + 1,
            period,
            is_bounded: self.steps.is_empty(),
        })
    }
}
