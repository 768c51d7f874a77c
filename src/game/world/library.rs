//! The standard actions of a world, written as rules.
//!
//! A game gets only the rules and the checks that its objects can call for. What no rule here
//! answers is left to the engine: moving, examining, and the refusal of each verb.

use super::{Door, Nature, World};
use crate::diagnostic::Span;
use crate::game::Target::{Key, Named, Noun, Second};
use crate::game::{
    Action, Effect, Expr, Game, Location, ObjectId, Operator, Origin, Pattern, Phase, Quality,
    Report, Rule, Status, Target, Trigger, Variable, Verb,
};

/// A reason to refuse an action, with what the engine then says.
type Refusal = (Expr, Effect);

/// A standard action: the commands that it answers, why it may fail, and what it otherwise does.
struct Standard {
    verb: Verb,
    condition: Expr,
    /// In the order in which they are tried. Those that cannot arise in this game are `None`.
    refusals: Vec<Option<Refusal>>,
    success: Vec<Effect>,
}

struct Library<'a> {
    game: &'a Game,
    world: &'a World,
}

/// The library's rules for every room. `span` is a place in the script that no rule has.
pub fn rules(game: &Game, world: &World, span: &Span) -> Vec<Rule> {
    let library = Library { game, world };
    let mut rules = Vec::from_iter(checks().chain(glass_checks(world)).map(
        |(action, (condition, message))| rule(Phase::Check, action, condition, vec![message], span),
    ));
    if let Some(darkness) = world.darkness {
        let is_dark = Expr::Variable(Variable::Named(darkness));
        let condition = is_dark.and(is_verb(&[Verb::Examine, Verb::Read]));
        let effects = vec![say("TROP_SOMBRE")];
        rules.push(rule(Phase::Standard, Action::Any, condition, effects, span));
    }
    rules.extend(library.actions().map(|it| it.into_rule(span)));
    rules
}

/// The rule of a door's room that bars the way while the door is closed.
pub fn door_rule(door: &Door) -> Rule {
    let target = Named(door.object);
    let bars = Expr::HasStatus(target, Status::Closed).and(Expr::At(target, Location::Here));
    let (action, effects) = (
        Action::Go(Some(door.way)),
        vec![tell("PORTE_FERMEE", target)],
    );
    rule(Phase::Standard, action, bars, effects, &door.span)
}

/// Whether the player holds as many things as the game allows.
pub fn hands_are_full(world: &World) -> Option<Expr> {
    (world.carry_limit).map(|limit| holds_at_least(Location::Carried, limit))
}

/// The refusals that come before any rule of the author's: an object is not where the verb wants it.
fn checks() -> impl Iterator<Item = (Action, Refusal)> {
    use Verb::{Drop, Give, PutIn, PutOn, Show, Throw, Wear};
    let is_taken = Expr::At(Noun, Location::Carried).or(Expr::At(Noun, Location::Worn));
    let if_portable = is_verb(&[PutIn, PutOn, Show, Throw, Wear]).and(is(Quality::Portable));
    let is_missing = (if_portable.or(is_verb(&[Drop, Give]))).and(!is(Quality::Held));
    let taking = (
        Action::Verb(Verb::Take),
        (is_taken, tell("DEJA_PRIS", Noun)),
    );
    [
        taking,
        (Action::Any, (is_missing, tell("PAS_SUR_VOUS", Noun))),
    ]
    .into_iter()
}

/// The refusals of any action but looking or talking, on what is in a closed transparent container.
fn glass_checks(world: &World) -> impl Iterator<Item = (Action, Refusal)> {
    transparent(world).map(|glass| {
        let is_harmless = is_verb(&[Verb::Examine, Verb::Read, Verb::Talk])
            .or(Expr::Matches(Action::Ask(None).into()));
        let is_barred = is_shut_in(glass, Noun).or(is_shut_in(glass, Second));
        (
            Action::Any,
            (is_barred.and(!is_harmless), tell("EST_FERME", Named(glass))),
        )
    })
}

fn transparent(world: &World) -> impl Iterator<Item = ObjectId> {
    let objects = world.objects.iter();
    objects.filter_map(|(&id, it)| it.natures.has(Nature::Transparent).then_some(id))
}

/// Whether a container is closed, and has a thing in it at any depth.
fn is_shut_in(container: ObjectId, thing: Target) -> Expr {
    let number = Expr::Number(container.0.into());
    Expr::HasStatus(Named(container), Status::Closed)
        .and(Expr::Encloses(Named(container), thing))
        .and(Expr::binary(
            Operator::NotEqual,
            Expr::ObjectOf(thing),
            number,
        ))
}

impl Library<'_> {
    fn actions(&self) -> impl Iterator<Item = Standard> {
        let mut actions = vec![self.take(), self.drop()];
        if self.has(Nature::Container) {
            actions.push(self.put(
                Verb::PutIn,
                Nature::Container,
                ["REFUS_METTRE_DANS", "MIS_DANS"],
            ));
        }
        if self.has(Nature::Supporter) {
            actions.push(self.put(
                Verb::PutOn,
                Nature::Supporter,
                ["REFUS_METTRE_SUR", "MIS_SUR"],
            ));
        }
        if self.has(Nature::Openable) {
            let close = switch(
                Verb::Close,
                Nature::Openable,
                Status::Closed,
                ["DEJA_FERME", "FERME"],
            );
            actions.extend([self.open(), close]);
        }
        if self.has_keys() {
            actions.extend([lock(self.world), unlock(self.world)]);
        } else if self.may_be(Status::Locked) {
            actions.push(Standard {
                verb: Verb::Unlock,
                condition: has(Status::Locked),
                refusals: vec![Some((Expr::Number(1), say("PAS_LA_CLE")))],
                success: Vec::new(),
            });
        }
        if self.has(Nature::Lamp) {
            actions.extend([
                switch(
                    Verb::Light,
                    Nature::Lamp,
                    Status::Lit,
                    ["DEJA_ALLUME", "ALLUME"],
                ),
                switch(
                    Verb::Extinguish,
                    Nature::Lamp,
                    Status::Unlit,
                    ["DEJA_ETEINT", "ETEINT"],
                ),
            ]);
        }
        if self.has(Nature::Wearable) {
            actions.extend([wear(), self.remove()]);
        }
        actions.into_iter()
    }

    fn has(&self, nature: Nature) -> bool {
        (self.world.objects.values()).any(|it| it.natures.has(nature))
    }

    fn has_keys(&self) -> bool {
        self.world.objects.values().any(|it| it.key.is_some())
    }

    /// Whether some thing starts with this status, or some rule gives it.
    fn may_be(&self, status: Status) -> bool {
        let gives = |effect: &Effect| matches!(*effect, Effect::SetStatus(_, it) if it == status);
        (self.game.things.iter()).any(|it| it.statuses.has(status))
            || self.game.all_rules().flat_map(Rule::all_effects).any(gives)
    }

    fn full_hands(&self) -> Option<Refusal> {
        hands_are_full(self.world).map(|condition| (condition, tell("TROP_CHARGE", Noun)))
    }

    /// A thing that is worn is taken off before it is put anywhere.
    fn take_off(&self) -> Option<Effect> {
        let (is_worn, message) = (Expr::At(Noun, Location::Worn), tell("ENLEVE", Noun));
        (self.has(Nature::Wearable)).then(|| Effect::If(is_worn, vec![message], Vec::new()))
    }

    fn take(&self) -> Standard {
        let holders = [Nature::Container, Nature::Supporter]
            .into_iter()
            .filter(|&it| self.has(it));
        let has_holders = holders.clone().next().is_some();
        let from =
            |condition: Expr, nature| condition.or(Expr::Is(Second, Quality::Nature(nature)));
        let is_elsewhere = has_second().and(!Expr::Encloses(Second, Noun));
        let is_person = is(Quality::Nature(Nature::Person));
        Standard {
            verb: Verb::Take,
            condition: holders.fold(!has_second(), from),
            refusals: vec![
                has_holders.then(|| (is_elsewhere, tell("PAS_DEDANS", Noun))),
                (self.has(Nature::Person)).then(|| (is_person, tell("REFUS_PERSONNE", Noun))),
                Some((!is(Quality::Portable), tell("REFUS_PRENDRE", Noun))),
                self.full_hands(),
            ],
            success: vec![Effect::Put(Noun, Location::Carried), tell("PRIS", Noun)],
        }
    }

    fn drop(&self) -> Standard {
        let dropping = [Effect::Put(Noun, Location::Here), tell("POSE", Noun)];
        Standard {
            verb: Verb::Drop,
            condition: is(Quality::Portable).and(!has_second()),
            refusals: Vec::new(),
            success: self.take_off().into_iter().chain(dropping).collect(),
        }
    }

    fn put(&self, verb: Verb, nature: Nature, [refusal, success]: [&'static str; 2]) -> Standard {
        let target = Location::In(Second);
        let holders = self
            .world
            .objects
            .iter()
            .filter(|(_, it)| it.natures.has(nature));
        let is_full = holders.filter_map(|(&object, traits)| {
            let second = Some(object);
            let is_it = Expr::Matches(Pattern {
                second,
                ..Action::Any.into()
            });
            Some(is_it.and(holds_at_least(target, traits.capacity?)))
        });
        let may_close = nature == Nature::Container
            && (self.has(Nature::Openable) || self.may_be(Status::Closed));
        let is_closed = Expr::HasStatus(Second, Status::Closed);
        let putting = [Effect::Put(Noun, target), tell_both(success, Second)];
        Standard {
            verb,
            condition: has_second(),
            refusals: vec![
                Some((!is(Quality::Portable), tell("REFUS_PRENDRE", Noun))),
                Some((
                    !Expr::Is(Second, Quality::Nature(nature)),
                    tell(refusal, Second),
                )),
                may_close.then(|| (is_closed, tell("EST_FERME", Second))),
                Some((Expr::Encloses(Noun, Second), tell("DANS_LUI_MEME", Noun))),
                Some((Expr::At(Noun, target), tell("DEJA_LA", Noun))),
                (is_full.reduce(Expr::or)).map(|it| (it, tell("PLUS_DE_PLACE", Noun))),
            ],
            success: self.take_off().into_iter().chain(putting).collect(),
        }
    }

    fn open(&self) -> Standard {
        let mut open = switch(
            Verb::Open,
            Nature::Openable,
            Status::Open,
            ["DEJA_OUVERT", "OUVERT"],
        );
        let (is_locked, locked) = (|| has(Status::Locked), tell("EST_VERROUILLE", Noun));
        if self.has_keys() {
            let (is_wrong, wrong) = wrong_key();
            open.refusals.push(Some((is_locked().and(is_wrong), wrong)));
            open.refusals
                .push(Some((is_locked().and(lacks_key(self.world)), locked)));
            open.success.insert(
                0,
                Effect::If(is_locked(), unlock(self.world).success, Vec::new()),
            );
        } else if self.may_be(Status::Locked) {
            open.refusals.push(Some((is_locked(), locked)));
        }
        if self.has(Nature::Container) {
            open.success.push(Effect::ListContents(Noun));
        }
        open
    }

    fn remove(&self) -> Standard {
        let is_not_worn = !Expr::At(Noun, Location::Worn);
        Standard {
            verb: Verb::Remove,
            condition: is(Quality::Nature(Nature::Wearable)),
            refusals: vec![
                Some((is_not_worn, tell("PAS_PORTE", Noun))),
                self.full_hands(),
            ],
            success: vec![Effect::Put(Noun, Location::Carried), tell("ENLEVE", Noun)],
        }
    }
}

/// An action that gives a thing of some nature a status.
fn switch(
    verb: Verb,
    nature: Nature,
    status: Status,
    [already, done]: [&'static str; 2],
) -> Standard {
    Standard {
        verb,
        condition: is(Quality::Nature(nature)),
        refusals: vec![Some((has(status), tell(already, Noun)))],
        success: vec![Effect::SetStatus(Noun, status), tell(done, Noun)],
    }
}

fn lock(world: &World) -> Standard {
    Standard {
        verb: Verb::Lock,
        condition: Expr::ObjectOf(Key),
        refusals: vec![
            Some((has(Status::Locked), tell("DEJA_VERROUILLE", Noun))),
            Some((has(Status::Open), tell("FERMER_D_ABORD", Noun))),
            Some(wrong_key()),
            Some((lacks_key(world), say("PAS_LA_CLE"))),
        ],
        success: vec![
            Effect::SetStatus(Noun, Status::Locked),
            tell_both("VERROUILLE", Key),
        ],
    }
}

fn unlock(world: &World) -> Standard {
    Standard {
        verb: Verb::Unlock,
        condition: Expr::ObjectOf(Key).or(has(Status::Locked)),
        refusals: vec![
            Some((!has(Status::Locked), tell("PAS_VERROUILLE", Noun))),
            Some(wrong_key()),
            Some((lacks_key(world), say("PAS_LA_CLE"))),
        ],
        success: vec![
            Effect::SetStatus(Noun, Status::Unlocked),
            tell_both("DEVERROUILLE", Key),
        ],
    }
}

fn wrong_key() -> Refusal {
    let differs = Expr::binary(Operator::NotEqual, has_second(), Expr::ObjectOf(Key));
    (has_second().and(differs), tell("MAUVAISE_CLE", Second))
}

/// Whether the player has named no key, and does not have the right one ready.
fn lacks_key(world: &World) -> Expr {
    let is_ready = Expr::Is(Key, Quality::Held).and(Expr::Is(Key, Quality::AtHand));
    let is_free = transparent(world).map(|glass| !is_shut_in(glass, Key));
    !is_free.fold(is_ready, Expr::and).or(has_second())
}

fn wear() -> Standard {
    Standard {
        verb: Verb::Wear,
        condition: is(Quality::Nature(Nature::Wearable)).and(is(Quality::Held)),
        refusals: vec![Some((
            Expr::At(Noun, Location::Worn),
            tell("DEJA_PORTE", Noun),
        ))],
        success: vec![Effect::Put(Noun, Location::Worn), tell("ENFILE", Noun)],
    }
}

impl Standard {
    fn into_rule(mut self, span: &Span) -> Rule {
        self.success.push(Effect::Continue);
        let refusals = self.refusals.into_iter().flatten();
        let effects = refusals.rfold(self.success, |otherwise, (condition, message)| {
            vec![Effect::If(condition, vec![message], otherwise)]
        });
        rule(
            Phase::Standard,
            Action::Verb(self.verb),
            self.condition,
            effects,
            span,
        )
    }
}

fn rule(phase: Phase, action: Action, condition: Expr, effects: Vec<Effect>, span: &Span) -> Rule {
    Rule {
        origin: Origin::Compiler,
        ..Rule::new(
            Trigger::On(phase, action.into()),
            Some(condition),
            effects,
            span,
        )
    }
}

fn is(quality: Quality) -> Expr {
    Expr::Is(Noun, quality)
}

fn has(status: Status) -> Expr {
    Expr::HasStatus(Noun, status)
}

fn has_second() -> Expr {
    Expr::ObjectOf(Second)
}

fn is_verb(verbs: &[Verb]) -> Expr {
    let each = verbs
        .iter()
        .map(|&verb| Expr::Matches(Action::Verb(verb).into()));
    each.reduce(Expr::or).unwrap_or(Expr::Number(0))
}

fn holds_at_least(location: Location, count: u8) -> Expr {
    let at_least = Operator::GreaterOrEqual;
    Expr::binary(at_least, Expr::Count(location), Expr::Number(count.into()))
}

pub fn say(message: &'static str) -> Effect {
    let (object, second) = (None, None);
    Effect::Tell(Report {
        message,
        object,
        second,
    })
}

fn tell(message: &'static str, object: Target) -> Effect {
    let (object, second) = (Some(object), None);
    Effect::Tell(Report {
        message,
        object,
        second,
    })
}

/// Says a message about the first object typed and another thing.
fn tell_both(message: &'static str, second: Target) -> Effect {
    let (object, second) = (Some(Noun), Some(second));
    Effect::Tell(Report {
        message,
        object,
        second,
    })
}
