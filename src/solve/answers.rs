//! Chooses the numbers to try where a game asks for one, and finds whether the answers tried cover
//! every case.
//!
//! If a typed number is only ever compared with constants, those constants and their neighbours
//! represent all numbers.

use super::counters::is_comparison;
use super::mentions::applied;
use super::slot::{Layout, Slot};
use crate::game::{Button, Expr, Game, Piece, Rule, StatePart, TextId, Variable};
use std::collections::BTreeSet;

/// The numbers that are also tried if a typed number is used in arithmetic, or compared with a
/// value that changes.
const GUESSES: std::ops::RangeInclusive<i16> = 0..=100;

#[derive(Default)]
pub struct Answers {
    pub numbers: BTreeSet<i16>,
    /// Whether an answer that is not tried might behave differently from all those that are.
    pub are_open: bool,
}

/// A rule's condition and the expressions of its effects, each with the variable that it is
/// assigned to, if any.
pub fn expressions(rule: &Rule) -> impl Iterator<Item = (&Expr, Option<Variable>)> {
    let of_effects = rule.footprints().filter_map(|effect| {
        let variable = match effect.writes[..] {
            [StatePart::Variable(variable)] => Some(variable),
            _ => None,
        };
        Some((effect.value?, variable))
    });
    (rule.condition.iter().map(|it| (it, None))).chain(of_effects)
}

pub fn reads_a_number(rule: &Rule) -> bool {
    fn reads(expression: &Expr) -> bool {
        match expression {
            Expr::Not(inner) => reads(inner),
            Expr::Binary(_, left, right) => reads(left) || reads(right),
            other => *other == Expr::TypedNumber,
        }
    }
    expressions(rule).any(|(expression, _)| reads(expression))
}

impl Answers {
    pub fn new(game: &Game, layout: &Layout) -> Self {
        if game.sentences.is_empty() {
            return Self::default();
        }
        let rules = || applied(game).map(|(rule, _)| rule);
        let of_buttons = game.buttons.iter().flat_map(Button::conditions);
        let all = Vec::from_iter(
            rules()
                .flat_map(expressions)
                .chain(of_buttons.map(|it| (it, None))),
        );
        let is_typed = |piece: &Piece| matches!(piece, Piece::Typed | Piece::TypedName);
        let copied = || {
            game.footprints()
                .filter_map(|it| Some(&game.texts[it.copies?].pieces))
        };
        let mut reader = Reader {
            game,
            layout,
            keeps_words: copied().flatten().any(is_typed),
            typed: vec![Expr::TypedNumber],
            answers: Self::default(),
        };
        let mut rank = 0;
        while let Some(typed) = reader.typed.get(rank).cloned() {
            let copies = all.iter().filter(|(value, _)| **value == typed);
            for copy in copies.filter_map(|(_, variable)| variable.map(Expr::Variable)) {
                if !reader.typed.contains(&copy) {
                    reader.typed.push(copy);
                }
            }
            rank += 1;
        }
        let joins_words = copied().any(|it| it.len() > 1 && it.iter().any(Piece::may_be_typed));
        reader.answers.are_open = reader.keeps_words && joins_words;
        for (expression, variable) in all {
            if variable.is_none() || !reader.typed.contains(expression) {
                reader.read(expression);
            }
        }
        reader.answers
    }
}

struct Reader<'a> {
    game: &'a Game,
    layout: &'a Layout,
    /// Whether some effect copies typed words into a text variable.
    keeps_words: bool,
    /// The number typed, and the variables that it is copied to.
    typed: Vec<Expr>,
    answers: Answers,
}

impl Reader<'_> {
    fn read(&mut self, expression: &Expr) {
        match expression {
            Expr::Binary(operator, a, b)
                if is_comparison(*operator)
                    && let Some(number) = self.compared(a, b).or(self.compared(b, a)) =>
            {
                let neighbours = number.saturating_sub(1)..=number.saturating_add(1);
                self.answers.numbers.extend(neighbours);
            }
            Expr::Binary(_, left, right) => [left, right].into_iter().for_each(|it| self.read(it)),
            Expr::Not(inner) => self.read(inner),
            Expr::SameText(one, other) => {
                self.answers.are_open |=
                    self.keeps_words && self.varies(*one) && self.varies(*other);
            }
            Expr::TextWithin(part, _) => {
                let is_untried = self.game.has_untried_words;
                self.answers.are_open |= self.keeps_words && (self.varies(*part) || is_untried);
            }
            _ if self.typed.contains(expression) => {
                self.answers.numbers.extend(GUESSES);
                self.answers.are_open = true;
            }
            _ => {}
        }
    }

    /// The value of `fixed`, if it is a constant and `typed` is a typed number.
    fn compared(&self, typed: &Expr, fixed: &Expr) -> Option<i16> {
        match *fixed {
            _ if !self.typed.contains(typed) => None,
            Expr::Number(number) => Some(number),
            Expr::Variable(Variable::Named(index)) if !self.changes(Slot::Named(index)) => {
                Some(self.game.variables[index])
            }
            _ => None,
        }
    }

    fn changes(&self, slot: Slot) -> bool {
        self.layout.level(slot).is_some()
    }

    fn varies(&self, text: TextId) -> bool {
        self.game.texts[text]
            .pieces
            .iter()
            .any(|piece| match *piece {
                Piece::Literal(_) => false,
                Piece::TextVariable(index) => self.changes(Slot::Text(index)),
                _ => true,
            })
    }
}
