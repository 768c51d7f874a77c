//! Who can be spoken to in a game, and what its rules wait to hear.

use crate::game::{Action, Game, Nature, ObjectId, Pattern, Rule, TopicId, Trigger, Verb};
use std::collections::BTreeSet;

/// The persons of the world, and the other objects that a rule speaks or gives to.
pub fn persons(game: &Game) -> BTreeSet<ObjectId> {
    let natural = game
        .world_objects()
        .filter(|it| it.1.natures.has(Nature::Person));
    let addressed = game.all_rules().filter_map(|rule| match rule.trigger {
        Trigger::Command(it) if it.verb == Verb::Talk => it.first.or(it.second),
        Trigger::Command(it) if it.verb == Verb::Give => it.second,
        Trigger::On(_, it) if matches!(it.action, Action::Ask(_) | Action::Verb(Verb::Talk)) => {
            it.first
        }
        _ => None,
    });
    natural.map(|it| it.0).chain(addressed).collect()
}

/// The persons who have topics. A question that names nobody is for one of them, sooner than for a cat.
pub fn informants(game: &Game) -> BTreeSet<ObjectId> {
    let asked = patterns(game).filter(|it| matches!(it.0.action, Action::Ask(_)));
    asked.filter_map(|it| it.0.first).collect()
}

fn patterns(game: &Game) -> impl Iterator<Item = (Pattern, &Rule)> {
    (game.all_rules()).filter_map(|rule| Some((rule.trigger.pattern()?, rule)))
}

pub fn has_topics(game: &Game) -> bool {
    patterns(game).any(|it| matches!(it.0.action, Action::Ask(_)))
}

pub fn has_answers(game: &Game) -> bool {
    patterns(game).any(|it| matches!(it.0.action, Action::Answer(_)))
}

/// The name of each topic in the menus, from number 0. It is empty for one that would give something
/// away: an answer, a topic that only a condition unlocks, or another word for one that has a name.
pub fn topic_names(game: &Game) -> Vec<String> {
    let Some(world) = game.world.as_ref().filter(|_| has_topics(game)) else {
        return Vec::new();
    };
    let answers = BTreeSet::from_iter(patterns(game).filter_map(|it| match it.0.action {
        Action::Answer(id) => id,
        _ => None,
    }));
    let (mut names, mut written) = (vec![String::new(); world.topics.len() + 1], BTreeSet::new());
    for (pattern, rule) in patterns(game) {
        if let Action::Ask(Some(id @ TopicId(number))) = pattern.action
            && !answers.contains(&id)
            && rule.condition.as_ref().is_none_or(is_only_presence)
            && written.insert(rule.first_copy)
        {
            names[usize::from(number)] = world.topic(id)[0].text.clone();
        }
    }
    names
}

/// Whether a condition is just the one that keeps an object's rule to where the object is at hand.
fn is_only_presence(condition: &crate::game::Expr) -> bool {
    matches!(
        condition,
        crate::game::Expr::Is(_, crate::game::Quality::AtHand)
    )
}
