//! Rewrites an author's rules so that the primitives, which check nothing, do what the author means.

use super::{World, library};
use crate::game::{
    Action, Effect, Expr, Game, Location, Nature, ObjectId, Operator, Pattern, Phase, Piece,
    Quality, RoomId, Rule, RuleLines, StatePart, Status, Target, Trigger, Verb, with_nested,
};

struct Guards<'a> {
    world: &'a World,
}

/// Rewrites every rule, text and condition of a game. The world has been taken out of it.
pub fn add(game: &mut Game, world: &mut World) {
    let known = world.clone();
    let guards = Guards { world: &known };
    let of_rooms = game.rooms.values_mut().map(|room| &mut room.rules);
    let of_objects = world.objects.values_mut().map(|traits| &mut traits.rules);
    for rules in of_rooms.chain(of_objects).chain([&mut game.everywhere]) {
        keep_copies_apart(rules);
        rules.iter_mut().for_each(|rule| guards.rule(rule));
    }
    for piece in game.texts.iter_mut().flat_map(|text| &mut text.pieces) {
        if let Piece::If(expression) | Piece::Computed(expression) = piece {
            guards.expression(expression);
        }
    }
    (world.dark_rooms.values_mut()).for_each(|condition| guards.expression(condition));
}

/// A rule with several patterns is several copies. Where more than one rule may fire, a copy must
/// leave alone the commands that an earlier one matches.
fn keep_copies_apart(rules: &mut [Rule]) {
    for index in 1..rules.len() {
        let (earlier, rest) = rules.split_at_mut(index);
        let rule = &mut rest[0];
        let Trigger::On(phase, pattern) = rule.trigger else {
            continue;
        };
        if phase == Phase::After
            || rule
                .footprints()
                .any(|it| it.continues || it.calls.is_some())
        {
            let copies = earlier.iter().filter(|it| it.span.is_at(&rule.span));
            let patterns = Vec::from_iter(copies.filter_map(|it| it.trigger.pattern()));
            for other in patterns.into_iter().filter(|&it| may_overlap(it, pattern)) {
                rule.require(!Expr::Matches(other));
            }
        }
    }
}

/// Whether one command may match both patterns. It errs towards yes.
fn may_overlap(one: Pattern, other: Pattern) -> bool {
    fn differ<T: PartialEq>(one: Option<T>, other: Option<T>) -> bool {
        one.zip(other).is_some_and(|(one, other)| one != other)
    }
    let are_apart = match (one.action, other.action) {
        (Action::Verb(one), Action::Verb(other)) => one != other,
        (Action::Go(one), Action::Go(other)) => differ(one, other),
        (Action::Ask(one), Action::Ask(other)) | (Action::Answer(one), Action::Answer(other)) => {
            differ(one, other)
        }
        _ => false,
    };
    !(are_apart || differ(one.first, other.first) || differ(one.second, other.second))
}

impl Guards<'_> {
    fn rule(&self, rule: &mut Rule) {
        if let Some(condition) = &mut rule.condition {
            self.expression(condition);
        }
        self.realign_lines(rule);
        rule.effects = self.effects(std::mem::take(&mut rule.effects), rule.trigger.objects());
        let shows_something = rule.footprints().any(|it| {
            let leaves = it.changes(StatePart::Room) || it.outcome.is_some();
            leaves || it.prints.is_some() || it.runs_rules() || it.continues || it.native.is_some()
        });
        match rule.trigger {
            Trigger::On(Phase::Instead, _) if !shows_something => {
                rule.effects.push(library::say("FAIT"))
            }
            // Such a rule takes its thing. With full hands, the standard action refuses in its place.
            Trigger::Command(phrase) if phrase.verb == Verb::Take && phrase.first.is_some() => {
                if let Some(are_full) = library::hands_are_full(self.world) {
                    rule.require(!are_full.and(Expr::Is(Target::Noun, Quality::Portable)));
                }
            }
            _ => {}
        }
    }

    /// Gives the line of each effect to the first of those that it is about to be rewritten as.
    fn realign_lines(&self, rule: &mut Rule) {
        let mut lines = Vec::new();
        for (effect, line) in rule.all_effects().zip(&rule.lines.effects) {
            lines.push(line.clone());
            if !matches!(effect, Effect::If(..)) {
                let rewritten = self.effects(vec![effect.clone()], rule.trigger.objects());
                lines.extend(with_nested(&rewritten).skip(1).map(|_| None));
            }
        }
        rule.lines = RuleLines::new(&rule.lines.whole, lines);
    }

    /// `named` has the objects that the rule's trigger names.
    fn effects(&self, effects: Vec<Effect>, named: [Option<ObjectId>; 2]) -> Vec<Effect> {
        let mut guarded = Vec::new();
        for mut effect in effects {
            match &mut effect {
                Effect::If(condition, then, otherwise) => {
                    self.expression(condition);
                    for branch in [then, otherwise] {
                        *branch = self.effects(std::mem::take(branch), named);
                    }
                }
                Effect::Assign(_, value) => self.expression(value),
                &mut Effect::Put(target, location) => effect = self.put(target, location, named),
                &mut Effect::SetStatus(target, Status::Open) if self.may_lock(target) => {
                    guarded.push(Effect::SetStatus(target, Status::Unlocked));
                }
                &mut Effect::SetStatus(target, Status::Locked) => {
                    guarded.push(Effect::SetStatus(target, Status::Closed));
                }
                _ => {}
            }
            guarded.push(effect);
        }
        guarded
    }

    fn may_lock(&self, target: Target) -> bool {
        let mut objects = self.world.objects.iter();
        objects.any(|(&id, it)| {
            it.natures.has(Nature::Openable) && target.object().is_none_or(|object| object == id)
        })
    }

    fn put(&self, target: Target, location: Location, named: [Option<ObjectId>; 2]) -> Effect {
        let named_as = |target| match target {
            Target::Noun | Target::First => named[0],
            Target::Second => named[1],
            _ => target.object(),
        };
        let resolved = |target| {
            let object = named_as(target).filter(|it| self.world.objects.contains_key(it));
            object.map_or(target, Target::Named)
        };
        let traits = |target| self.world.objects.get(&named_as(target)?);
        let (target, mut conditions) = (resolved(target), Vec::new());
        // Otherwise a rule for any object could move any scenery anywhere.
        if named_as(target).is_none() && location != Location::Nowhere {
            conditions.push(Expr::Is(target, Quality::Portable));
        }
        let mut put = Effect::Put(target, location);
        let shared = Effect::Put(target, Location::Shared);
        let rooms = traits(target).map_or(&[][..], |it| &it.rooms);
        match location {
            Location::In(holder) => {
                let holder = resolved(holder);
                put = Effect::Put(target, Location::In(holder));
                if !traits(holder).is_some_and(|it| it.natures.holds_things()) {
                    let is = |nature| Expr::Is(holder, Quality::Nature(nature));
                    conditions.push(is(Nature::Container).or(is(Nature::Supporter)));
                }
                if named_as(target).is_none()
                    || traits(target).is_some_and(|it| it.natures.holds_things())
                {
                    conditions.push(!Expr::Encloses(target, holder));
                }
            }
            // A thing that several rooms share comes back to all of them.
            Location::Room(room) if rooms.contains(&room) => put = shared,
            Location::Here => {
                if let Some(is_home) = rooms.iter().map(|&room| is_here(room)).reduce(Expr::or) {
                    put = Effect::If(is_home, vec![shared], vec![put]);
                }
            }
            _ => {}
        }
        match conditions.into_iter().reduce(Expr::and) {
            Some(condition) => Effect::If(condition, vec![put], Vec::new()),
            None => put,
        }
    }

    /// A thing that several rooms share is at each of them.
    fn expression(&self, expression: &mut Expr) {
        match expression {
            Expr::Not(inner) => self.expression(inner),
            Expr::Binary(_, left, right) => {
                [left, right].into_iter().for_each(|it| self.expression(it))
            }
            &mut Expr::At(target, Location::Room(room)) => {
                let traits = target.object().and_then(|it| self.world.objects.get(&it));
                if traits.is_some_and(|it| it.rooms.contains(&room)) {
                    *expression = Expr::At(target, Location::Shared);
                }
            }
            _ => {}
        }
    }
}

fn is_here(room: RoomId) -> Expr {
    Expr::binary(Operator::Equal, Expr::Here, Expr::Number(room.0.into()))
}
