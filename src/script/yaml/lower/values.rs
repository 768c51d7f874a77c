//! Lowers numbers, random draws, and the effects that change a variable.

use super::guesses::Subject;
use super::names::BuiltIn;
use super::{Lowering, assign, compare, get, set};
use crate::diagnostic::{Diagnostic, tr};
use crate::game::{Effect, Expr, Operator, Piece, VariableId};
use crate::script::yaml::scalar::{Scalar, is_word};

/// The signs that may start a value in `init`. Each is listed before any sign that is a prefix of
/// it.
const SIGNS: [(&str, Option<Operator>); 8] = [
    ("=", None),
    ("+", Some(Operator::Add)),
    ("-", Some(Operator::Subtract)),
    ("**", Some(Operator::Power)),
    ("*", Some(Operator::Multiply)),
    ("//", Some(Operator::Divide)),
    ("/", Some(Operator::DivideRounded)),
    ("%%", Some(Operator::Remainder)),
];

pub enum Amount {
    Operand(Scalar),
    /// A negated operand, without its `-`.
    Negated(Scalar),
    /// A random draw, without its `%`.
    Draw(Scalar),
}

impl Amount {
    pub fn of(written: &Scalar) -> Self {
        (written.strip_prefix("%")).map_or_else(|| Self::Operand(written.clone()), Self::Draw)
    }
}

impl Lowering<'_> {
    pub fn integer(&mut self, written: &Scalar) -> Option<i16> {
        integer(&written.trim()).map_or_else(|fault| self.report.fail(fault), Some)
    }

    /// Lowers a number or a `v_name_v`.
    pub fn operand(&mut self, written: &Scalar) -> Result<Expr, Diagnostic> {
        if let Some(name) = written.marked('v') {
            let variable = self.find_number(&name);
            return (variable.map(get)).ok_or_else(|| self.no_such_variable(written, &name));
        }
        integer(written).map(Expr::Number).map_err(|fault| {
            let text = written.text();
            if !is_word(text) || text.starts_with(|it: char| it.is_ascii_digit()) {
                return fault;
            }
            let name = text.trim_start_matches("v_").trim_end_matches("_v");
            fault.hint(tr!(
                "a variable's value is written `v_{name}_v`",
                "la valeur d'une variable s'écrit `v_{name}_v`"
            ))
        })
    }

    pub fn reported_operand(&mut self, written: &Scalar) -> Expr {
        self.operand(written).unwrap_or_else(|fault| {
            self.report.push(fault);
            Expr::Number(1)
        })
    }

    /// Lowers the effect `name.operator.value`.
    pub fn assignment(
        &mut self,
        name: &Scalar,
        operator: Option<Operator>,
        value: &Scalar,
    ) -> Vec<Effect> {
        if !self.names.texts.contains_key(&name.key()) {
            return self.change(name, operator, Amount::of(value));
        }
        if operator.is_some() {
            let message = tr!(
                "`{name}` is a text variable: it can only be set, with `.=.`",
                "`{name}` est une variable de texte : on ne peut que la fixer, avec `.=.`"
            );
            self.report
                .push(Diagnostic::error("text-arithmetic", message).at(&name.span()));
        }
        vec![self.set_text(name, value)]
    }

    /// Lowers a value in the syntax of `init`: `7`, `=-2`, `+2`, `//2`, or a draw such as `%=2:9`
    /// or `%+2:9`.
    pub fn adjustment(&mut self, name: &Scalar, value: &Scalar) -> Vec<Effect> {
        let value = value.trim();
        let drawn = value
            .strip_prefix("%")
            .filter(|it| !it.text().starts_with('%'));
        let signed = drawn.as_ref().unwrap_or(&value);
        let mut signs = SIGNS.into_iter();
        let found = signs.find_map(|(sign, operator)| Some((signed.strip_prefix(sign)?, operator)));
        let (amount, operator) = found.unwrap_or((signed.clone(), None));
        let amount = match drawn {
            Some(_) => Amount::Draw(amount),
            None => Amount::of(&amount),
        };
        self.change(name, operator, amount)
    }

    /// Lowers the effect `name&&variable&&value`, where a sign is part of the number and not an
    /// operator.
    pub fn set_number(&mut self, name: &Scalar, value: &Scalar) -> Vec<Effect> {
        // JDR-Bot has no draw and no `=` here, so those are read as in `init`.
        if value.text().starts_with('=') || value.text().contains('%') {
            return self.adjustment(name, value);
        }
        let mut signs = ["+", "-"].into_iter();
        let Some((sign, rest)) = signs.find_map(|sign| Some((sign, value.strip_prefix(sign)?)))
        else {
            return self.change(name, None, Amount::Operand(value.clone()));
        };
        let message = tr!(
            "this sets `{name}` to {value}, whatever it was",
            "ceci fixe `{name}` à {value}, quelle que soit sa valeur"
        );
        self.report
            .push(Diagnostic::warning("sign-sets-value", message).at(&value.span()).hint(tr!(
                "`{name}.{sign}.{rest}` changes it by that much, and `.=.` sets it with no warning",
                "`{name}.{sign}.{rest}` le modifie d'autant, et `.=.` le fixe sans avertissement"
            )));
        let amount = match (rest.marked('v'), sign) {
            (None, _) => Amount::Operand(value.clone()),
            (Some(_), "+") => Amount::Operand(rest),
            (Some(_), _) => Amount::Negated(rest),
        };
        self.change(name, None, amount)
    }

    fn change(&mut self, name: &Scalar, operator: Option<Operator>, amount: Amount) -> Vec<Effect> {
        let variable = self.declare_number(name);
        let timer = self.names.timers.get(&name.key()).copied();
        let apply = |value| match (operator, timer) {
            (None, None) => assign(variable, value),
            (None, Some(timer)) => Effect::StartTimer(timer, value),
            (Some(operator), _) => assign(variable, Expr::binary(operator, get(variable), value)),
        };
        let effects = self.with_amount(&amount, &apply);
        match timer.and(operator) {
            Some(_) => vec![super::timers::while_running(variable, effects)],
            None => effects,
        }
    }

    /// The effects that compute an amount and pass it to `apply`.
    pub fn with_amount(&mut self, amount: &Amount, apply: &dyn Fn(Expr) -> Effect) -> Vec<Effect> {
        match amount {
            Amount::Operand(operand) => vec![apply(self.reported_operand(operand))],
            Amount::Negated(operand) => {
                let value = self.reported_operand(operand);
                vec![apply(Expr::binary(
                    Operator::Subtract,
                    Expr::Number(0),
                    value,
                ))]
            }
            Amount::Draw(draw) => self.draw(draw, apply),
        }
    }

    /// Lowers a draw, which is `low:high` or `value:weight,value:weight…`.
    fn draw(&mut self, written: &Scalar, apply: &dyn Fn(Expr) -> Effect) -> Vec<Effect> {
        let entries = written.split(",");
        let pairs: Option<Vec<_>> = entries.iter().map(|it| it.split_once(":")).collect();
        let Some(pairs) = pairs else {
            let message = tr!(
                "`%{written}` is not a draw",
                "`%{written}` n'est pas un tirage"
            );
            let fault = Diagnostic::error("invalid-draw", message)
                .at(&written.span())
                .hint(tr!(
                    "`%1:6` draws from 1 to 6; `%1:70,5:30` draws 1 or 5, by those weights",
                    "`%1:6` tire de 1 à 6 ; `%1:70,5:30` tire 1 ou 5, selon ces poids"
                ));
            return self.report.fail(fault).unwrap_or_default();
        };
        let result = self.upkeep(BuiltIn::Draw);
        let noted = |value| match result {
            Some(result) => vec![assign(result, value), apply(get(result))],
            None => vec![apply(value)],
        };
        if let [(low, high)] = &pairs[..] {
            let (low, high) = (self.reported_operand(low), self.reported_operand(high));
            return noted(Expr::binary(Operator::Random, low, high));
        }
        let Some(shares) = self.shares(written, &pairs) else {
            return Vec::new();
        };
        let pick = self.hidden("draw");
        let outcomes = shares.into_iter().map(|(value, last)| (noted(value), last));
        let outcomes: Vec<_> = outcomes.collect();
        let total = Expr::Number(outcomes[outcomes.len() - 1].1);
        let mut effects = vec![assign(
            pick,
            Expr::binary(Operator::Random, Expr::Number(1), total),
        )];
        effects.extend(choose(pick, &outcomes));
        effects.push(set(pick, 0));
        effects
    }

    /// Each possible value of a weighted draw, with the cumulative weight up to and including it.
    fn shares(&mut self, written: &Scalar, pairs: &[(Scalar, Scalar)]) -> Option<Vec<(Expr, i16)>> {
        let mut weighted = Vec::new();
        for (value, weight) in pairs {
            weighted.push((self.reported_operand(value), self.integer(weight)?));
        }
        weighted.retain(|&(_, weight)| weight != 0);
        let unit = (weighted.iter()).fold(0, |unit, (_, weight)| gcd(unit, weight.unsigned_abs()));
        let mut total = 0_i16;
        let shares = weighted.into_iter().map(|(value, weight)| {
            let share = u16::try_from(weight).ok()? / unit;
            total = total.checked_add_unsigned(share)?;
            Some((value, total))
        });
        let shares: Option<Vec<_>> = shares.collect();
        shares.filter(|shares| !shares.is_empty()).or_else(|| {
            let message = tr!(
                "weights cannot be negative, and must add up to between 1 and {}",
                "les poids ne peuvent pas être négatifs, et leur somme va de 1 à {}",
                i16::MAX
            );
            self.report
                .fail(Diagnostic::error("invalid-draw", message).at(&written.span()))
        })
    }

    pub fn set_text(&mut self, name: &Scalar, value: &Scalar) -> Effect {
        self.check_wording(value.text(), value);
        let (variable, text) = (self.declare_text(name), self.line(value));
        if (self.game.texts[text].pieces.iter()).any(Piece::may_be_typed) {
            (self.found.sought.copies).insert(Subject::TextVariable(variable));
        }
        Effect::SetText(variable, text)
    }
}

fn integer(written: &Scalar) -> Result<i16, Diagnostic> {
    written.number().ok_or_else(|| {
        let message = if written.text().is_empty() {
            tr!("a number is missing", "il manque un nombre")
        } else if written.whole_number().is_some() {
            let (least, most) = (i16::MIN, i16::MAX);
            tr!(
                "{written} is too large: on a CPC, numbers run from {least} to {most}",
                "{written} est trop grand : sur un CPC, les nombres vont de {least} à {most}"
            )
        } else {
            tr!(
                "expected a whole number, found `{written}`",
                "il faut ici un nombre entier, et non `{written}`"
            )
        };
        Diagnostic::error("expected-value", message).at(&written.span())
    })
}

/// A binary search, as nested `If` effects, for the first outcome whose cumulative weight is at
/// least `pick`.
fn choose(pick: VariableId, outcomes: &[(Vec<Effect>, i16)]) -> Vec<Effect> {
    if let [(effects, _)] = outcomes {
        return effects.clone();
    }
    let (low, high) = outcomes.split_at(outcomes.len() / 2);
    let is_low = compare(pick, Operator::LessOrEqual, low[low.len() - 1].1);
    vec![Effect::If(is_low, choose(pick, low), choose(pick, high))]
}

fn gcd(one: u16, other: u16) -> u16 {
    if other == 0 {
        one
    } else {
        gcd(other, one % other)
    }
}
