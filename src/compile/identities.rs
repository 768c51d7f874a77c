//! What each object and each once-only rule of a game is, in words that outlast a rewording.
//!
//! A saved state knows them only by number, so two that changed places would take each other's
//! state. Saved games hold a hash of these words, so how they are written can never change.

use crate::game::{
    Action, Expr, Game, Operator, Piece, Rule, StatePart, Target, Trigger, Variable,
};
use crate::text::folded;
use std::collections::{BTreeMap, BTreeSet};

/// The name of each object, then the identity of each once-only rule and of each award of points, in the
/// order of the state.
pub(super) fn identities(game: &Game) -> Vec<String> {
    // A command that has several wordings is several rules, of which the first stands for all.
    let mut rules = BTreeMap::new();
    for (room, list) in game.rule_lists() {
        let room = room.map_or(String::new(), |room| room.0.to_string());
        for (once, rule) in list.iter().filter_map(|rule| Some((rule.once?, rule))) {
            rules.entry(once).or_insert_with(|| {
                let trigger = format!("{room} {}", trigger(game, rule));
                [trigger, effects(rule), values(rule), words(game, rule)]
            });
        }
    }
    let mut alike = BTreeMap::<_, Vec<_>>::new();
    for traits in rules.values() {
        alike.entry(&traits[0]).or_default().push(traits);
    }
    // Rules of one trigger take only as many traits as tell them apart, so the rest can be edited.
    let counts = BTreeMap::from_iter(alike.iter().map(|(&trigger, group)| {
        let differ = |&count: &usize| {
            BTreeSet::from_iter(group.iter().map(|traits| &traits[..count])).len() == group.len()
        };
        let all = group[0].len();
        (trigger, (1..all).find(differ).unwrap_or(all))
    }));
    let rules = (rules.values()).map(|traits| traits[..counts[&traits[0]]].join("|"));
    let objects = game.objects.values().map(|it| folded(&it.name.text));
    let awards = game.rule_lists().flat_map(|(room, list)| {
        list.iter()
            .flat_map(move |rule| rule.awards().map(move |(once, _)| (once, (room, rule))))
    });
    let awards = BTreeMap::from_iter(awards)
        .into_iter()
        .map(|(once, (room, rule))| {
            format!(
                "points {once} {} {}",
                room.map_or(String::new(), |it| it.to_string()),
                trigger(game, rule)
            )
        });
    objects.chain(rules).chain(awards).collect()
}

fn trigger(game: &Game, rule: &Rule) -> String {
    match rule.trigger {
        Trigger::Command(phrase) => {
            let [first, second] = [phrase.first, phrase.second].map(|it| it.map_or(0, u8::from));
            format!(
                "{} {first} {second}",
                game.action_name(Action::Verb(phrase.verb))
            )
        }
        Trigger::Entry => "#ENTREE".into(),
        Trigger::Action => "#ACTION".into(),
        Trigger::EachTurn => "#CHAQUE_TOUR".into(),
        Trigger::Sentence(_) | Trigger::Button(_) | Trigger::Signal(_) => String::new(),
        Trigger::On(phase, it) => {
            let [first, second] = [it.first, it.second].map(|it| it.map_or(0, u8::from));
            format!(
                "{} {} {first} {second}",
                phase as u8,
                game.action_name(it.action)
            )
        }
    }
}

/// What the rule does, and to which variables and things.
fn effects(rule: &Rule) -> String {
    let mut text = String::new();
    for effect in rule.all_effects() {
        text += &effect.signature();
        text.extend(effect.footprint().writes.iter().map(|part| match *part {
            StatePart::Variable(it) => variable(it),
            StatePart::Place(it) | StatePart::Statuses(it) => target(it),
            _ => String::new(),
        }));
    }
    text
}

/// The rule's condition, and the values that it works out.
fn values(rule: &Rule) -> String {
    let values = rule.footprints().filter_map(|effect| effect.value);
    rule.condition
        .iter()
        .chain(values)
        .map(expression)
        .collect()
}

fn words(game: &Game, rule: &Rule) -> String {
    let printed = rule.footprints().filter_map(|effect| effect.prints);
    let pieces = printed.flat_map(|text| &game.texts[text].pieces);
    let literals = pieces.filter_map(|piece| match piece {
        Piece::Literal(words) => Some(folded(words)),
        _ => None,
    });
    literals.collect()
}

fn expression(value: &Expr) -> String {
    match *value {
        Expr::Number(number) => format!("({number})"),
        Expr::Variable(it) => variable(it),
        Expr::Here => "(here)".into(),
        Expr::Carried(object) => format!("(carried {})", object.0),
        Expr::InRoom(object) => format!("(present {})", object.0),
        Expr::HasStatus(it, status) => format!("({} {})", status.keyword(), target(it)),
        Expr::Not(ref inner) => format!("(not {})", expression(inner)),
        Expr::Binary(it, ref left, ref right) => {
            format!("({}{}{})", expression(left), sign(it), expression(right))
        }
        Expr::Is(it, _) | Expr::At(it, _) | Expr::Encloses(it, _) | Expr::ObjectOf(it) => {
            target(it)
        }
        Expr::Count(_) | Expr::Matches(_) | Expr::HasExit(_) => String::new(),
        // Only scenarios have these, and they have no once-only rules.
        Expr::IsLeaving | Expr::TypedNumber | Expr::SameText(..) | Expr::TextWithin(..) => {
            String::new()
        }
    }
}

fn variable(variable: Variable) -> String {
    match variable {
        Variable::Room => "(room)".into(),
        Variable::Global => "(global)".into(),
        Variable::Named(id) => format!("(variable {})", id.0),
    }
}

fn target(target: Target) -> String {
    match target {
        Target::First | Target::Noun => "(first)".into(),
        Target::Second => "(second)".into(),
        Target::Key => "(key)".into(),
        Target::Object(object) | Target::Named(object) => format!("(object {})", object.0),
    }
}

fn sign(operator: Operator) -> &'static str {
    match operator {
        Operator::Add => "+",
        Operator::Subtract => "-",
        Operator::Multiply => "*",
        Operator::Divide => "/",
        Operator::Remainder => "%",
        Operator::BitAnd => "&",
        Operator::BitOr => "|",
        Operator::Equal => "=",
        Operator::NotEqual => "<>",
        Operator::Less => "<",
        Operator::LessOrEqual => "<=",
        Operator::Greater => ">",
        Operator::GreaterOrEqual => ">=",
        Operator::And => "and",
        Operator::Or => "or",
        Operator::Random => "random",
        Operator::DivideRounded => "rounded",
        Operator::Power => "^",
    }
}
