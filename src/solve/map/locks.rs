//! Describes in a few words what opens a locked passage.

use super::chart::object_name;
use crate::game::{Button, Entity, Expr, Game, ObjectId, Rule, Target, Trigger, Variable};
use indexmap::IndexSet;

/// Names what opens an exit: the portable objects in the rule's command, or else the other objects
/// in it, or else what its conditions test.
pub fn opener(game: &Game, rule: &Rule, guards: &[&Expr]) -> String {
    let is_portable = |&object: &ObjectId| {
        let mut things = game.things.iter();
        !things.any(|thing| thing.object == object && !thing.portable)
    };
    let named = Vec::from_iter(rule.trigger.objects().into_iter().flatten());
    let names = |objects: Vec<ObjectId>| {
        objects
            .into_iter()
            .map(|it| object_name(game, it))
            .collect()
    };
    let mut tested = IndexSet::new();
    (guards.iter()).for_each(|guard| add_tested(game, guard, &mut tested));
    let keys = names(named.iter().copied().filter(is_portable).collect());
    let lists: [Vec<String>; 3] = [keys, names(named), Vec::from_iter(tested)];
    (lists.iter().find(|list| !list.is_empty())).map_or_else(String::new, |list| list.join(", "))
}

/// Names what a rule needs before it moves the player. There is no lock unless its conditions test
/// something that the author has named.
pub fn guard(game: &Game, rule: &Rule, guards: &[&Expr]) -> Option<String> {
    let mut tested = IndexSet::new();
    let button = match rule.trigger {
        Trigger::Button(id) => Some(&game.buttons[id]),
        _ => None,
    };
    let of_the_button = button.into_iter().flat_map(Button::conditions);
    for guard in guards.iter().copied().chain(of_the_button) {
        add_tested(game, guard, &mut tested);
    }
    (!tested.is_empty()).then(|| Vec::from_iter(tested).join(", "))
}

pub fn is_a_choice(trigger: Trigger) -> bool {
    matches!(trigger, Trigger::Button(_) | Trigger::Sentence(_))
}

fn add_tested(game: &Game, expression: &Expr, names: &mut IndexSet<String>) {
    match *expression {
        Expr::Carried(object) | Expr::InRoom(object) => _ = names.insert(object_name(game, object)),
        Expr::HasStatus(Target::Object(object) | Target::Named(object), _)
        | Expr::At(Target::Named(object), _) => {
            names.insert(object_name(game, object));
        }
        Expr::Variable(Variable::Named(index)) => {
            let name = (game.names.get(Entity::Flag(index))).unwrap_or(&game.names[index]);
            names.extend(name.is_public().then(|| name.text.clone()));
        }
        Expr::Not(ref inner) => add_tested(game, inner, names),
        Expr::Binary(_, ref left, ref right) => {
            add_tested(game, left, names);
            add_tested(game, right, names);
        }
        _ => {}
    }
}
