//! Parses and lowers conditions. A condition is a list of terms that must all hold.

use super::guesses::Subject;
use super::names::BuiltIn;
use super::{Lowering, Phase, all, get, not};
use crate::diagnostic::{Diagnostic, Message, tr};
use crate::game::{Expr, Operator, Piece};
use crate::script::yaml::scalar::Scalar;
use crate::script::yaml::syntax::Condition;
use crate::text::closing_quote;

const EXHAUSTED: &str = "_max_atteint_";
const SIGNS: [char; 4] = ['<', '>', '=', '!'];

#[derive(Clone, Copy)]
enum Test {
    Compare(Operator),
    In,
    Out,
}

const TESTS: [(&str, Test); 9] = [
    ("=", Test::Compare(Operator::Equal)),
    ("==", Test::Compare(Operator::Equal)),
    ("!=", Test::Compare(Operator::NotEqual)),
    ("<", Test::Compare(Operator::Less)),
    ("<=", Test::Compare(Operator::LessOrEqual)),
    (">", Test::Compare(Operator::Greater)),
    (">=", Test::Compare(Operator::GreaterOrEqual)),
    ("in", Test::In),
    ("out", Test::Out),
];

impl Lowering<'_> {
    /// Lowers a condition. Returns `None` if it has no terms, and so always holds.
    pub fn condition(&mut self, condition: &Condition) -> Option<Expr> {
        let mut terms = Vec::new();
        for string in condition {
            if self.report.is_full() {
                break;
            }
            match self.terms(string) {
                Ok(more) => terms.extend(more.into_iter().map(Some)),
                Err(fault) => self.report.push(fault),
            }
        }
        all(terms)
    }

    fn terms(&mut self, string: &Scalar) -> Result<Vec<Expr>, Diagnostic> {
        let tokens = tokens(string);
        if let Some(fault) = tokens.iter().find_map(logical_operator) {
            return Err(fault);
        }
        let (mut terms, mut rest) = (Vec::new(), &tokens[..]);
        while !rest.is_empty() {
            rest = match rest {
                [sign, ..] | [_, sign] if is_sign(sign) => return Err(one_sided(sign)),
                [left, sign, right, rest @ ..] if is_sign(sign) => {
                    terms.push(self.comparison(left, sign, right)?);
                    rest
                }
                [word, rest @ ..] => {
                    terms.push(self.lone_word(word)?);
                    rest
                }
                [] => rest,
            };
        }
        Ok(terms)
    }

    fn lone_word(&mut self, word: &Scalar) -> Result<Expr, Diagnostic> {
        // An object may be called `true` or `1e3`, but a run of digits is always a code.
        let is_owned = self.things.carried(word).is_some() || self.things.flag(word).is_some();
        if word.is(&["true", "false"]) && !is_owned {
            return Ok(Expr::Number(word.is(&["true"]).into()));
        }
        if let Some(code) = word.whole_number()
            && !(is_owned && word.text().contains(char::is_alphabetic))
        {
            self.seek(Subject::Code, code.to_string());
            let typed = match self.context.phase {
                Phase::Any => self.code_variable(word),
                _ => Expr::TypedNumber,
            };
            return Ok(Expr::binary(Operator::Equal, typed, self.operand(word)?));
        }
        let (name, is_absent) = match word.strip_prefix("-") {
            Some(name) => (name, true),
            None => (word.clone(), false),
        };
        let fault = |message| Diagnostic::error("invalid-condition", message).at(&word.span());
        let holds = if name.text() == EXHAUSTED {
            self.exhaustion(&name)
        } else if let Some(object) = name.marked('o') {
            let message = tr!(
                "`{name}` is not how an object is tested",
                "ce n'est pas par `{name}` que l'on teste un objet"
            );
            let hint = tr!(
                "write `{object}` if the player must have it, or `-{object}` if not",
                "écrivez `{object}` si le joueur doit l'avoir, ou `-{object}` sinon"
            );
            return Err(fault(message).hint(hint));
        } else if name.variable().is_some() {
            let message = tr!(
                "`{name}` is compared with nothing",
                "`{name}` n'est comparé à rien"
            );
            let hint = tr!(
                "follow it with `=`, `!=`, `<`, `<=`, `>`, `>=`, `in` or `out`, then a value",
                "faites-le suivre de `=`, `!=`, `<`, `<=`, `>`, `>=`, `in` ou `out`, puis d'une valeur"
            );
            return Err(fault(message).hint(hint));
        } else if name.text().contains(char::is_alphanumeric) {
            self.possession(&name)
        } else {
            let message = tr!(
                "`{word}` has no meaning in a condition",
                "`{word}` n'a pas de sens dans une condition"
            );
            return Err(fault(message).hint(tr!(
                "a condition looks like `key -curse v_score_v >= 10`",
                "une condition ressemble à `cle -malediction v_score_v >= 10`"
            )));
        };
        Ok(if is_absent { not(holds) } else { holds })
    }

    fn code_variable(&mut self, near: &Scalar) -> Expr {
        let name = Scalar::new(self.in_language(["value", "valeur"]), near.span());
        self.find_number(&name).map_or(Expr::Number(0), get)
    }

    fn exhaustion(&mut self, word: &Scalar) -> Expr {
        self.context.is_exhausted.clone().unwrap_or_else(|| {
            let message = tr!(
                "`{EXHAUSTED}` never holds here: it needs an event that has a `max`",
                "`{EXHAUSTED}` n'est jamais vrai ici : il lui faut un événement doté d'un `max`"
            );
            self.report
                .push(Diagnostic::warning("never-holds", message).at(&word.span()));
            Expr::Number(0)
        })
    }

    fn comparison(
        &mut self,
        left: &Scalar,
        sign: &Scalar,
        right: &Scalar,
    ) -> Result<Expr, Diagnostic> {
        let Some(&(_, test)) = TESTS.iter().find(|(name, _)| sign.is(&[name])) else {
            let message = tr!(
                "`{sign}` is not a comparison",
                "`{sign}` n'est pas une comparaison"
            );
            let hint = tr!(
                "write `=`, `!=`, `<`, `<=`, `>` or `>=`",
                "écrivez `=`, `!=`, `<`, `<=`, `>` ou `>=`"
            );
            return Err(Diagnostic::error("invalid-condition", message)
                .at(&sign.span())
                .hint(hint));
        };
        if left.marked('t').or(right.marked('t')).is_some() {
            return self.text_comparison(left, (sign, test), right);
        }
        let value = self.compared(left)?;
        let Test::Compare(operator) = test else {
            let (low, high) = range(right)?;
            self.seek_numbers(left, &low, true);
            self.seek_numbers(left, &high, true);
            let above = Expr::binary(
                Operator::GreaterOrEqual,
                value.clone(),
                self.compared(&low)?,
            );
            let below = Expr::binary(Operator::LessOrEqual, value, self.compared(&high)?);
            let within = Expr::binary(Operator::And, above, below);
            return Ok(if matches!(test, Test::In) {
                within
            } else {
                not(within)
            });
        };
        self.seek_numbers(left, right, operator != Operator::Equal);
        self.seek_numbers(right, left, operator != Operator::Equal);
        Ok(Expr::binary(operator, value, self.compared(right)?))
    }

    fn compared(&mut self, written: &Scalar) -> Result<Expr, Diagnostic> {
        let built_in = written.marked('v').and_then(|name| BuiltIn::number(&name));
        match (built_in, self.context.phase) {
            (Some(BuiltIn::Code), Phase::ChoiceTried) => Ok(Expr::TypedNumber),
            _ => self.operand(written),
        }
    }

    fn seek_numbers(&mut self, variable: &Scalar, bound: &Scalar, with_neighbours: bool) {
        let Some(subject) = variable
            .marked('v')
            .and_then(|name| Subject::of_number(&name))
        else {
            return;
        };
        let initial = || {
            let variable = self.names.numbers.get(&bound.marked('v')?.key())?;
            Some(self.game.variables[*variable])
        };
        if let Some(number) = bound.number::<i16>().or_else(initial) {
            let reach = i16::from(with_neighbours);
            for tried in number.saturating_sub(reach)..=number.saturating_add(reach) {
                self.seek(subject, tried.to_string());
            }
        }
    }

    fn text_comparison(
        &mut self,
        left: &Scalar,
        (sign, test): (&Scalar, Test),
        right: &Scalar,
    ) -> Result<Expr, Diagnostic> {
        let (one, other) = (self.text_operand(left)?, self.text_operand(right)?);
        self.seek_words(left, &one, &other, false);
        self.seek_words(right, &other, &one, matches!(test, Test::In | Test::Out));
        let [one, other] = [one, other].map(|piece| self.text_of(vec![piece], sign.whole_span()));
        match test {
            Test::Compare(Operator::Equal) => Ok(Expr::SameText(one, other)),
            Test::Compare(Operator::NotEqual) => Ok(not(Expr::SameText(one, other))),
            Test::In => Ok(Expr::TextWithin(one, other)),
            Test::Out => Ok(not(Expr::TextWithin(one, other))),
            Test::Compare(_) => {
                let message = tr!(
                    "texts cannot be compared with `{sign}`",
                    "on ne compare pas des textes avec `{sign}`"
                );
                Err(Diagnostic::error("invalid-condition", message)
                    .at(&sign.span())
                    .hint(tr!(
                        "write `=`, `!=`, `in` or `out`",
                        "écrivez `=`, `!=`, `in` ou `out`"
                    )))
            }
        }
    }

    fn text_operand(&mut self, written: &Scalar) -> Result<Piece, Diagnostic> {
        if let Some(name) = written.marked('t') {
            return (self.find_text(&name)).ok_or_else(|| self.no_such_variable(written, &name));
        }
        if written.marked('v').is_some()
            && let Expr::Variable(variable) = self.operand(written)?
        {
            return Ok(Piece::Value(variable));
        }
        let words = quotation(written.text()).map_or(written.text(), |(_, inside)| inside);
        Ok(Piece::Literal(self.printable(&written.part(words))))
    }

    fn seek_words(&mut self, written: &Scalar, variable: &Piece, other: &Piece, is_a_part: bool) {
        let is_target = (written.marked('t')).is_some_and(|name| BuiltIn::text(&name).is_some());
        let subject = match *variable {
            _ if is_target => Subject::Target,
            Piece::TextVariable(index) => Subject::TextVariable(index),
            _ => return,
        };
        let words = match *other {
            Piece::Literal(ref words) => words.clone(),
            Piece::TextVariable(index) => self.game.text_variables[index].clone(),
            _ => return,
        };
        (self.found.sought.parts).extend(is_a_part.then(|| (subject, words.clone())));
        self.seek(subject, words);
    }
}

fn is_sign(token: &Scalar) -> bool {
    token.text().starts_with(SIGNS) || token.is(&["in", "out"])
}

/// The length of the text in quotes that `text` starts with, and what is inside them.
fn quotation(text: &str) -> Option<(usize, &str)> {
    let opening = text.chars().next()?;
    let closing = closing_quote(opening).or((opening == '\'').then_some(opening))?;
    let (inside, after) = text[opening.len_utf8()..].split_once(closing)?;
    Some((text.len() - after.len(), inside.trim()))
}

/// Splits a condition into words, signs and quoted texts. In the older form `v_pv_v.>.0`, dots
/// separate them as spaces do.
pub fn tokens(string: &Scalar) -> Vec<Scalar> {
    let is_gap = |it: char| it.is_whitespace() || it == ',';
    let (mut tokens, mut rest) = (Vec::new(), string.text());
    loop {
        rest = rest.trim_start_matches(|it| is_gap(it) || it == '.');
        let Some(first) = rest.chars().next() else {
            return tokens;
        };
        let length = match quotation(rest) {
            Some((length, _)) => length,
            None if SIGNS.contains(&first) => rest.len() - rest.trim_start_matches(SIGNS).len(),
            None => {
                let end = rest.find(|it| is_gap(it) || SIGNS.contains(&it));
                let word = &rest[..end.unwrap_or(rest.len())];
                let ends_at_dot = |&(at, _): &(usize, &str)| {
                    !word[at + 1..].starts_with(|it: char| it.is_ascii_digit())
                        || !word[..at].ends_with(|it: char| it.is_ascii_digit())
                };
                let dot = word.match_indices('.').find(ends_at_dot);
                dot.map_or(word.len(), |(at, _)| at)
            }
        };
        tokens.push(string.part(&rest[..length]));
        rest = &rest[length..];
    }
}

/// Splits `low-high` into its bounds, either of which may be negative.
fn range(written: &Scalar) -> Result<(Scalar, Scalar), Diagnostic> {
    let text = written.text();
    let dash = text.match_indices('-').find(|&(at, _)| at > 0);
    let bounds = dash.map(|(at, _)| (written.part(&text[..at]), written.part(&text[at + 1..])));
    bounds.ok_or_else(|| {
        let message = tr!(
            "expected a range such as `1-5`, found `{written}`",
            "il faut ici un intervalle comme `1-5`, et non `{written}`"
        );
        Diagnostic::error("invalid-range", message).at(&written.span())
    })
}

fn one_sided(sign: &Scalar) -> Diagnostic {
    let message = tr!(
        "`{sign}` needs a value on each side",
        "il faut une valeur de chaque côté de `{sign}`"
    );
    Diagnostic::error("invalid-condition", message)
        .at(&sign.span())
        .hint(tr!(
            "compare as in `v_score_v >= 10`; `-key` tests that an object is missing",
            "comparez comme dans `v_score_v >= 10` ; `-cle` teste l'absence d'un objet"
        ))
}

/// The error for a logical operator or a parenthesis, which conditions do not have.
fn logical_operator(token: &Scalar) -> Option<Diagnostic> {
    let text = token.text();
    // Lower-case `or` is not refused here, because it is the French for gold and may name an
    // object.
    let hint = if ["and", "AND", "et", "ET", "&&", "&"].contains(&text) {
        tr!(
            "a space between two terms means that both must hold",
            "une espace entre deux termes signifie que les deux doivent être vrais"
        )
    } else if ["OR", "ou", "OU", "||", "|"].contains(&text) {
        alternatives()
    } else if quotation(text).is_none() && text.contains(['(', ')']) {
        tr!(
            "a condition has no parentheses: all its terms must hold",
            "une condition n'a pas de parenthèses : tous ses termes doivent être vrais"
        )
    } else if ["not", "NOT"].contains(&text) {
        tr!(
            "`-key` tests that an object is missing, and `!=` that two values differ",
            "`-cle` teste l'absence d'un objet, et `!=` que deux valeurs diffèrent"
        )
    } else {
        return None;
    };
    Some(not_allowed(token, hint))
}

pub fn not_allowed(token: &Scalar, hint: Message) -> Diagnostic {
    let message = tr!(
        "`{token}` cannot stand in a condition",
        "`{token}` ne peut pas figurer dans une condition"
    );
    Diagnostic::error("invalid-condition", message)
        .at(&token.span())
        .hint(hint)
}

pub fn alternatives() -> Message {
    tr!(
        "for one thing or another, write two events, choices or actions",
        "pour l'un ou l'autre, écrivez deux événements, deux choix ou deux actions"
    )
}
