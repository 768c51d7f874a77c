//! Partial evaluation of a rule for one command: what was typed is filled in, and constants are folded.

use crate::game::{
    Command, Effect, Expr, Game, Location, ObjectId, Operator, Quality, RoutineId, Signal, Target,
    Trigger,
};

pub struct Folder<'a> {
    game: &'a Game,
    command: Command,
    /// Whether something that was folded still depends on the command.
    pub is_bound: bool,
    /// Whether something that was folded depended on the second object.
    pub reads_second: bool,
}

impl<'a> Folder<'a> {
    pub fn new(game: &'a Game, command: Command) -> Self {
        Self {
            game,
            command,
            is_bound: false,
            reads_second: false,
        }
    }

    /// The target with the typed object filled in, or `None` if it means no thing. Only play can tell
    /// which thing is meant by an object that is not of the world.
    fn target(&mut self, target: Target) -> Option<Target> {
        let [first, second] = self.command.objects();
        let is_one_thing = |object| self.game.traits(object).is_some();
        let (object, filled): (_, fn(ObjectId) -> Target) = match target {
            Target::Named(_) => return Some(target),
            Target::Key => return self.game.traits(first?)?.key.map(Target::Named),
            Target::Object(object) => {
                self.reads_second |= !is_one_thing(object);
                self.is_bound |= !is_one_thing(object) && [first, second].contains(&Some(object));
                return Some(target);
            }
            Target::First => (first?, Target::Object),
            Target::Noun => (first?, Target::Named),
            Target::Second => {
                self.reads_second = true;
                (second?, Target::Named)
            }
        };
        self.is_bound |= !is_one_thing(object);
        Some(if is_one_thing(object) {
            filled(object)
        } else {
            target
        })
    }

    fn location(&mut self, location: Location) -> Option<Location> {
        match location {
            Location::In(holder) => self.target(holder).map(Location::In),
            _ => Some(location),
        }
    }

    pub fn expression(&mut self, expression: &Expr) -> Expr {
        let was_bound = self.is_bound;
        let folded = self.folded(expression).unwrap_or(Expr::Number(0));
        if matches!(folded, Expr::Number(_)) {
            self.is_bound = was_bound;
        }
        folded
    }

    /// `None` stands for 0.
    fn folded(&mut self, expression: &Expr) -> Option<Expr> {
        let truth = |holds: bool| Expr::Number(holds.into());
        Some(match *expression {
            Expr::Not(ref inner) => match self.expression(inner) {
                Expr::Number(number) => truth(number == 0),
                other => !other,
            },
            Expr::Binary(operator, ref left, ref right) => {
                use {Expr::Number, Operator::*};
                match (operator, self.expression(left), self.expression(right)) {
                    (And, Number(0), _) | (And, _, Number(0)) | (Or, Number(0), Number(0)) => {
                        truth(false)
                    }
                    (And, Number(_), Number(_)) => truth(true),
                    (Or, Number(it), _) | (Or, _, Number(it)) if it != 0 => truth(true),
                    (Equal, Number(left), Number(right)) => truth(left == right),
                    (NotEqual, Number(left), Number(right)) => truth(left != right),
                    (_, left, right) => Expr::binary(operator, left, right),
                }
            }
            Expr::Is(target, quality) => match (self.target(target)?, quality) {
                (Target::Named(it), Quality::Nature(nature)) => {
                    truth(self.game.traits(it)?.natures.has(nature))
                }
                (Target::Noun | Target::Second, Quality::Nature(_)) => truth(false),
                (Target::Named(it), Quality::Portable) => {
                    truth(self.game.things[self.game.thing_of(it)?].portable)
                }
                (target, _) => Expr::Is(target, quality),
            },
            Expr::ObjectOf(target) => match self.target(target)? {
                Target::Named(object) if self.game.traits(object).is_some() => {
                    Expr::Number(object.0.into())
                }
                target => Expr::ObjectOf(target),
            },
            Expr::HasStatus(target, status) => Expr::HasStatus(self.target(target)?, status),
            Expr::At(target, location) => Expr::At(self.target(target)?, self.location(location)?),
            Expr::Count(location) => Expr::Count(self.location(location)?),
            Expr::Encloses(outer, inner) => {
                let (outer, inner) = (self.target(outer), self.target(inner));
                Expr::Encloses(outer?, inner?)
            }
            Expr::Matches(pattern) => {
                self.reads_second |= pattern.second.is_some();
                truth(pattern.matches(self.command))
            }
            _ => expression.clone(),
        })
    }

    /// The effects, without those that only make the engine speak.
    pub fn effects(&mut self, effects: &[Effect]) -> Vec<Effect> {
        let mut folded = Vec::new();
        for effect in effects {
            let Effect::If(condition, then, otherwise) = effect else {
                folded.extend(self.effect(effect));
                continue;
            };
            let was_bound = self.is_bound;
            match self.expression(condition) {
                Expr::Number(number) => {
                    folded.extend(self.effects(if number != 0 { then } else { otherwise }))
                }
                condition => match (self.effects(then), self.effects(otherwise)) {
                    (then, otherwise) if then.is_empty() && otherwise.is_empty() => {
                        self.is_bound = was_bound
                    }
                    (then, otherwise) => folded.push(Effect::If(condition, then, otherwise)),
                },
            }
        }
        folded
    }

    fn effect(&mut self, effect: &Effect) -> Option<Effect> {
        Some(match *effect {
            Effect::Tell(_) | Effect::ListContents(_) => return None,
            Effect::Put(target, location) => {
                let (target, location) = (self.target(target), self.location(location));
                Effect::Put(target?, location?)
            }
            Effect::SetStatus(target, status) => Effect::SetStatus(self.target(target)?, status),
            Effect::Vanish(target) => Effect::Vanish(self.target(target)?),
            Effect::Replace(target, object) => Effect::Replace(self.target(target)?, object),
            Effect::Assign(variable, ref value) => Effect::Assign(variable, self.expression(value)),
            Effect::Call(routine) => {
                let depends = self.depends_on_the_command(routine);
                self.is_bound |= depends;
                self.reads_second |= depends;
                effect.clone()
            }
            _ => effect.clone(),
        })
    }

    /// A routine is not copied for each command, so it may still look at what was typed.
    fn depends_on_the_command(&self, routine: RoutineId) -> bool {
        let trigger = Trigger::Signal(Signal::Routine(routine));
        let mut rules = self
            .game
            .everywhere
            .iter()
            .filter(|rule| rule.trigger == trigger);
        rules.any(|rule| {
            let values = rule.footprints().filter_map(|it| it.value);
            rule.condition
                .iter()
                .chain(values)
                .any(|it| self.reads_the_command(it))
                || rule.footprints().any(|it| {
                    let mut targets = it.reads.iter().filter_map(|part| part.target());
                    targets.any(|it| self.is_typed(it))
                        || it.calls.is_some_and(|it| self.depends_on_the_command(it))
                })
        })
    }

    fn reads_the_command(&self, expression: &Expr) -> bool {
        expression
            .parts()
            .any(|it| matches!(it, Expr::Matches(_)) || it.targets().any(|it| self.is_typed(it)))
    }

    /// Whether what was typed may decide which thing a target means.
    fn is_typed(&self, target: Target) -> bool {
        match target {
            Target::Named(_) => false,
            Target::Object(object) => self.game.traits(object).is_none(),
            _ => true,
        }
    }
}
