//! Reads the operands of expressions: names, variables and calls of functions.

use super::Reader;
use super::arguments::is_in_word;
use super::expression::{Parser, Precedence, UNKNOWN, unexpected};
use super::keywords::{ArgumentKind, Word};
use super::symbols::Kind;
use crate::diagnostic::{Diagnostic, Message, Span, tr};
use crate::game::{Expr, Operator, Quality, Variable, VariableId};

pub const FUNCTIONS: [&str; 6] = ["HASARD", "POSSEDE", "PRESENT", "ETAT", "LIEU", "A_PORTEE"];

/// An expression, with what is needed to tell that it makes no sense where it stands.
pub struct Value {
    pub expression: Expr,
    /// Set if it is the number of a room or of an object.
    pub kind: Option<Kind>,
    /// Set if it is just the name of a room or of an object.
    pub name: Option<Span>,
}

impl From<Expr> for Value {
    fn from(expression: Expr) -> Self {
        let kind = match expression {
            Expr::Here => Some(Kind::Room),
            Expr::ObjectOf(_) => Some(Kind::Object),
            _ => None,
        };
        Self {
            expression,
            kind,
            name: None,
        }
    }
}

impl Reader<'_> {
    /// Reads a word that stands alone in an expression.
    pub fn named_value(&mut self, word: &Span) -> Value {
        if let Some(kind @ (Kind::Room | Kind::Object)) = self.symbols.kind_of(word) {
            return Value {
                expression: Expr::Number(self.find(kind, word).unwrap_or(0) as i16),
                kind: Some(kind),
                name: Some(word.clone()),
            };
        }
        if let Some(target) = self.typed_thing(word) {
            return Expr::ObjectOf(target).into();
        }
        match self.built_in(ArgumentKind::Expression, word) {
            Some("ICI") => Expr::Here.into(),
            _ => self.variable(word).map_or(UNKNOWN, Expr::Variable).into(),
        }
    }

    pub fn variable(&mut self, name: &Span) -> Option<Variable> {
        let word = self.built_in(ArgumentKind::Expression, name);
        if let Some(variable) = word.and_then(|word| self.built_in_variable(word)) {
            return Some(variable);
        }
        let function = (self.built_in(ArgumentKind::State, name).map(|_| "ETAT"))
            .or(self.built_in(ArgumentKind::Place, name).map(|_| "LIEU"));
        if let Some(function) = function {
            let function = self.spell(ArgumentKind::Expression, function);
            let message = tr!(
                "`{}` is not a value",
                "`{}` n'est pas une valeur",
                name.text()
            );
            let hint = tr!(
                "write `{function}(object,{})`",
                "écrivez `{function}(objet,{})`",
                name.text()
            );
            return (self.report)
                .fail(Diagnostic::error("wrong-kind", message).at(name).hint(hint));
        }
        if let Some(rank) = self.find(Kind::Variable, name) {
            return Some(Variable::Named(rank.into()));
        }
        // The name may be that of a room or an object whose own line could not be read.
        if !(Kind::SHARING.iter()).all(|&kind| self.symbols.is_complete(kind)) {
            return None;
        }
        let words = Word::all(ArgumentKind::Expression).filter(|word| word.name.len() > 2);
        let others = (words.flat_map(|word| [word.name, word.english]))
            .chain(self.symbols.names(Kind::Room))
            .chain(self.symbols.names(Kind::Object));
        let likely = crate::diagnostic::nearest(name.text(), others).map(String::from);
        self.undeclared(Kind::Variable, name, &Vec::from_iter(likely.as_deref()))
    }

    /// The variable that a keyword of expressions stands for, if any.
    pub fn built_in_variable(&mut self, word: &str) -> Option<Variable> {
        Some(match word {
            "SALLE" => Variable::Room,
            "GLOBALE" => Variable::Global,
            "SCORE" => Variable::Named(self.score()),
            "TOURS" => Variable::Named(self.game.turns_variable()),
            "OBSCURITE" => Variable::Named(self.game.darkness_variable()),
            _ => return None,
        })
    }

    /// The variable that holds the score. It is the script's own `score`, if it declares one.
    pub fn score(&mut self) -> VariableId {
        if let Some(Variable::Named(own)) = self.game.variable_named("score") {
            self.world().score = Some(own);
        }
        self.game.score_variable()
    }

    /// Reports the name of a room or of an object where a test or a quantity is wanted.
    pub fn check_not_a_name(&mut self, value: &Value) {
        let (Some(kind), Some(span)) = (value.kind, &value.name) else {
            return;
        };
        let (name, what) = (span.text(), kind.any_one());
        let [here, has, present, at] = ["ICI", "POSSEDE", "PRESENT", "LIEU"]
            .map(|it| self.spell(ArgumentKind::Expression, it));
        let message = tr!(
            "`{name}` is {what}, which is not a condition or a quantity",
            "`{name}` est {what}, et non une condition ou une quantité"; what
        );
        let hint = match kind {
            Kind::Room => tr!("write `{here} == {name}`", "écrivez `{here} == {name}`"),
            _ => tr!(
                "write `{has}({name})`, `{present}({name})` or `{at}({name},place)`",
                "écrivez `{has}({name})`, `{present}({name})` ou `{at}({name},lieu)`"
            ),
        };
        (self.report).push(Diagnostic::error("wrong-kind", message).at(span).hint(hint));
    }

    /// Reports an operation that is meaningless for the rooms or objects on its two sides.
    pub fn check_operands(&mut self, operator: Operator, left: &Value, right: &Value, sign: &Span) {
        if !matches!(operator, Operator::Equal | Operator::NotEqual) {
            self.check_not_a_name(left);
            return self.check_not_a_name(right);
        }
        let at = self.spell(ArgumentKind::Expression, "LIEU");
        let message = match (left.kind.zip(right.kind), &left.name, &right.name) {
            (Some((one, other)), ..) if one != other => tr!(
                "this compares a room with an object",
                "ceci compare une salle à un objet"
            ),
            (_, Some(_), Some(_)) => tr!(
                "this compares two names, so its result never changes",
                "ceci compare deux noms : le résultat ne changera jamais"
            ),
            _ => return,
        };
        let hint = tr!(
            "`{at}(object,place)` tells where an object is",
            "`{at}(objet,lieu)` dit si un objet est dans un lieu"
        );
        (self.report).push(Diagnostic::error("wrong-kind", message).at(sign).hint(hint));
    }
}

impl Parser<'_, '_> {
    /// Parses the arguments of the function written at `token`, whose French name is `name`.
    pub fn call(&mut self, name: &str, token: &Span) -> Result<Option<Expr>, Diagnostic> {
        if name == "HASARD" {
            return self.draw(token).map(Some);
        }
        let object = self.word(&tr!("an object", "un objet"))?;
        let reader = &mut *self.reader;
        match name {
            "ETAT" => {
                let target = reader.thing_with_state(&object);
                self.expect(",")?;
                let status = self.word(&tr!("a state", "un état"))?;
                let both = target.zip(self.reader.status(&status));
                Ok(both.map(|(target, status)| Expr::HasStatus(target, status)))
            }
            "A_PORTEE" => Ok((reader.thing(&object)).map(|it| Expr::Is(it, Quality::AtHand))),
            "LIEU" => {
                self.expect(",")?;
                let place = self.word(&tr!("a place", "un lieu"))?;
                let reader = &mut *self.reader;
                if reader.built_in(ArgumentKind::Place, &object) == Some("JOUEUR") {
                    let room = reader
                        .id(Kind::Room, &place)
                        .map(|id: u8| Expr::Number(id.into()));
                    return Ok(room.map(|room| Expr::binary(Operator::Equal, Expr::Here, room)));
                }
                let both = reader.thing(&object).zip(reader.location(&place));
                Ok(both.map(|(target, location)| Expr::At(target, location)))
            }
            _ => Ok(match (reader.typed_thing(&object), name) {
                (Some(target), "POSSEDE") => Some(Expr::Is(target, Quality::Held)),
                (Some(target), _) => Some(Expr::Is(target, Quality::Present)),
                (None, "POSSEDE") => reader.id(Kind::Object, &object).map(Expr::Carried),
                (None, _) => reader.id(Kind::Object, &object).map(Expr::InRoom),
            }),
        }
    }

    fn draw(&mut self, token: &Span) -> Result<Expr, Diagnostic> {
        if !self.reader.scope.may_draw {
            let message = tr!(
                "no number can be drawn in a text or in a room's darkness",
                "aucun nombre ne peut être tiré dans un texte ni pour l'obscurité d'une salle"
            );
            let hint = tr!(
                "draw it into a variable in a rule, and test that variable here",
                "tirez-le dans une variable, au sein d'une règle, et testez ici cette variable"
            );
            let fault = Diagnostic::error("misplaced-draw", message).at(token);
            self.reader.report.push(fault.hint(hint));
        }
        let low = self.quantity(Precedence::Nothing)?;
        self.expect(",")?;
        let high = self.quantity(Precedence::Nothing)?;
        Ok(Expr::binary(Operator::Random, low, high))
    }

    pub fn unknown_function(&self, token: &Span) -> Diagnostic {
        let names = FUNCTIONS.map(|it| self.reader.spell(ArgumentKind::Expression, it));
        let message = tr!(
            "there is no function `{}`",
            "la fonction `{}` n'existe pas",
            token.text()
        );
        let hint = match Word::find(ArgumentKind::State, token.text()) {
            Some(_) => tr!(
                "write `{}(object,{})`",
                "écrivez `{}(objet,{})`",
                names[3],
                token.text()
            ),
            None => tr!("write one of {}", "écrivez au choix {}", names.join(", ")),
        };
        (Diagnostic::error("unknown-function", message)
            .at(token)
            .hint(hint))
        .suggest(token.text(), names)
    }

    fn word(&mut self, what: &Message) -> Result<Span, Diagnostic> {
        match self.take() {
            token if token.text().ends_with(is_in_word) => Ok(token),
            token => Err(unexpected(what, &token, self.reader.script.spelling)),
        }
    }
}
