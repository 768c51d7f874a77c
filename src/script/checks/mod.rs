//! Checks of the game model, which apply whichever language the game was written in.

mod patterns;
mod world;

pub use patterns::{has_standard_action, hidden_rules};

use super::report::Report;
use crate::diagnostic::{Diagnostic, Message, tr};
use crate::game::{
    Command, Effect, Entity, Game, ObjectId, Outcome, Room, RoomId, Rule, Thing, Trigger, Verb,
    ViewId, footprints,
};
use crate::text::folded;
use std::collections::{BTreeSet, HashMap};

/// Reports the words that could never be typed, or that would mean two verbs.
pub fn words(game: &Game, report: &mut Report) {
    let nouns = (game.objects.values())
        .flat_map(|object| std::iter::once(&object.name).chain(&object.synonyms));
    for word in nouns.chain(game.verb_words.values().flatten()) {
        if !folded(&word.text).contains(|letter: char| letter.is_ascii_alphanumeric()) {
            let message = tr!(
                "the player could not type this name: it has no letter or digit",
                "le joueur ne pourrait pas taper ce nom : il n'a ni lettre ni chiffre"
            );
            report.push(Diagnostic::error("cannot-be-typed", message).at(&word.span));
        }
    }
    let mut meanings = HashMap::new();
    for (verb, words) in &game.verb_words {
        for word in words {
            let (first_verb, first) = *meanings.entry(folded(&word.text)).or_insert((verb, word));
            if first_verb != verb {
                report.push(
                    Diagnostic::error(
                        "duplicate-verb",
                        tr!(
                            "`{}` is given to two verbs",
                            "le mot `{}` est donné à deux verbes",
                            word.text
                        ),
                    )
                    .at(&word.span)
                    .related(&first.span, tr!("the other one", "voici l'autre")),
                );
            }
        }
    }
}

/// Runs the checks of rules that are valid even if errors have left the game incomplete.
pub fn rules(game: &Game, report: &mut Report) {
    for (room, rules) in game.rule_lists() {
        hidden_commands(rules, report);
        second_copies(game, room, rules, report);
    }
}

fn hidden_commands(rules: &[Rule], report: &mut Report) {
    let mut always_fire: HashMap<_, &Rule> = HashMap::new();
    for rule in rules {
        let Trigger::Command(order) = rule.trigger else {
            continue;
        };
        if let Some(earlier) = always_fire.get(&order) {
            report.push(hidden(rule, earlier));
        } else if rule.condition.is_none() && rule.once.is_none() {
            always_fire.insert(order, rule);
        }
    }
}

fn hidden(rule: &Rule, earlier: &Rule) -> Diagnostic {
    let message = tr!(
        "this command can never fire: an earlier one hides it",
        "cette commande ne se déclenchera jamais : une autre, plus haut, la masque"
    );
    let note = tr!(
        "this one always fires first",
        "celle-ci passe toujours avant"
    );
    let hint = tr!(
        "give the earlier one a condition, or make it fire only once",
        "donnez une condition à la première, ou faites qu'elle ne serve qu'une fois"
    );
    let fault = Diagnostic::warning("hidden-rule", message).at(&rule.span);
    fault.related(&earlier.span, note).hint(hint)
}

/// What the script calls an object: its name, or else its number.
pub fn object_name(game: &Game, id: ObjectId) -> String {
    let name = game.names.word(Entity::Object(id));
    name.map_or_else(|| id.to_string(), String::from)
}

/// Runs the checks that need the complete game.
pub fn whole_game(game: &Game, report: &mut Report) {
    unreachable_rooms(game, report);
    for (&id, room) in &game.rooms {
        early_endings(game, id, room, report);
    }
    absent_objects(game, report);
    hidden_for_ever(game, report);
    if let Some(world) = &game.world {
        world::check(game, world, report);
        patterns::hopeless_actions(game, report);
    }
}

/// Warns if no effect wins the game. It is for a language that has no other way to win.
pub fn no_victory(game: &Game, report: &mut Report) {
    if !(game.footprints()).any(|it| it.outcome == Some(Outcome::Won))
        && let Some(room) = game.rooms.values().next()
    {
        let path = room.span.path().display();
        let message = tr!(
            "{path}: the game cannot be won",
            "{path} : il est impossible de gagner"
        );
        report.push(Diagnostic::warning("cannot-be-won", message).hint(tr!(
            "give an event `end: victory`",
            "donnez `fin: victoire` à un événement"
        )));
    }
}

/// The rooms that this room's own exits, rules and zones may lead to.
pub fn ways_out<'a>(game: &'a Game, room: &'a Room) -> impl Iterator<Item = RoomId> + 'a {
    let later_views = footprints(&room.rules).filter_map(|it| it.view);
    let views = room.view.into_iter().chain(later_views);
    let exits = room.exits.values();
    (exits.chain(destinations(&room.rules))).chain(views.flat_map(|view| jumps(game, view)))
}

fn jumps(game: &Game, view: ViewId) -> impl Iterator<Item = RoomId> {
    let zones = game.views.get(&view).into_iter();
    (zones.flat_map(|view| &view.zones)).filter_map(|zone| match zone.command {
        Command::Jump(to) => Some(to),
        _ => None,
    })
}

fn destinations(rules: &[Rule]) -> impl Iterator<Item = RoomId> {
    footprints(rules).filter_map(|it| it.leads_to)
}

fn unreachable_rooms(game: &Game, report: &mut Report) {
    let mut to_visit = game.starts.clone();
    to_visit.extend(destinations(&game.everywhere));
    for view in footprints(&game.everywhere).filter_map(|it| it.view) {
        to_visit.extend(jumps(game, view));
    }
    let mut reached = BTreeSet::new();
    while let Some(id) = to_visit.pop() {
        let room = &game.rooms[&id];
        if reached.insert(id) && room.outcome.is_none() {
            to_visit.extend(ways_out(game, room));
        }
    }
    for (id, room) in game.rooms.iter().filter(|(id, _)| !reached.contains(id)) {
        let consequence = match room.outcome {
            Some(Outcome::Won) => tr!(
                ", so the game cannot be won",
                " : il est donc impossible de gagner"
            ),
            _ => Message::default(),
        };
        let id = game.room_name(*id);
        let message = tr!(
            "no way leads from the start to room {id}{consequence}",
            "aucun chemin ne mène du départ à la salle {id}{consequence}"; consequence
        );
        report.push(Diagnostic::warning("unreachable-room", message).at(&room.span));
    }
}

fn early_endings(game: &Game, id: RoomId, room: &Room, report: &mut Report) {
    let (verdict, hint) = match room.outcome {
        None => return,
        Some(Outcome::Won) => (
            tr!("wins", "fait gagner"),
            tr!(
                "the game ends as soon as the player arrives there",
                "la partie s'achève dès que le joueur y arrive"
            ),
        ),
        Some(Outcome::Lost) => (
            tr!("loses", "fait perdre"),
            tr!(
                "a room with no way out loses the game",
                "une salle sans issue fait perdre la partie"
            ),
        ),
    };
    let (is_start, id) = (game.starts.contains(&id), game.room_name(id));
    if is_start {
        let message = tr!(
            "the game can start in room {id}, which {verdict} at once",
            "la partie peut commencer dans la salle {id}, qui {verdict} aussitôt"; verdict
        );
        report.push(
            Diagnostic::warning("ends-at-start", message)
                .at(&room.span)
                .hint(hint.clone()),
        );
    }
    let needs_a_turn =
        |rule: &&Rule| matches!(rule.trigger, Trigger::Command(_) | Trigger::EachTurn);
    if let Some(rule) = room.rules.iter().find(needs_a_turn) {
        let message = tr!(
            "this can never fire: room {id} {verdict} before the player's turn",
            "ceci ne se déclenchera jamais : la salle {id} {verdict} avant le tour du joueur"; verdict
        );
        report.push(
            Diagnostic::warning("never-fires", message)
                .at(&rule.span)
                .hint(hint),
        );
    }
}

/// Warns when a rule makes an object appear that another room also has. Authors often expect that
/// to move the object, but it makes a second one.
fn second_copies(game: &Game, home: Option<RoomId>, rules: &[Rule], report: &mut Report) {
    for rule in rules {
        for effect in &rule.effects {
            let &Effect::Appear(object) = effect else {
                continue;
            };
            let others = game.things.iter().filter(|thing| thing.home != home);
            let mut copies = others.filter(|thing| thing.portable && thing.object == object);
            if let Some((room, other)) = copies.find_map(|thing| Some((thing.home?, thing))) {
                let (object, room) = (object_name(game, object), game.room_name(room));
                let message = tr!(
                    "this makes a second object {object} appear",
                    "ceci fait apparaître un second objet {object}"
                );
                report.push(
                    Diagnostic::warning("second-object", message)
                        .at(&rule.span)
                        .related(
                            &other.span,
                            tr!("room {room} has its own", "la salle {room} a déjà le sien"),
                        ),
                );
            }
        }
    }
}

/// Warns of commands that name an object which can never be at hand.
fn absent_objects(game: &Game, report: &mut Report) {
    let replacements = game.footprints().filter_map(|it| it.transforms);
    let replacements = BTreeSet::from_iter(replacements.map(|(_, object)| object));
    for (room, rules) in game.rule_lists() {
        for rule in rules {
            let Trigger::Command(order) = rule.trigger else {
                continue;
            };
            let first_is_carried = matches!(order.verb, Verb::Drop | Verb::Give);
            for (object, carried) in [(order.first, first_is_carried), (order.second, false)] {
                let Some(object) = object.filter(|object| !replacements.contains(object)) else {
                    continue;
                };
                let stands_here =
                    |thing: &Thing| !carried && room.is_none_or(|it| thing.may_be_at_hand_in(it));
                let mut things = game.things.iter().filter(|thing| thing.object == object);
                if !things.any(|thing| thing.portable || stands_here(thing)) {
                    let object = object_name(game, object);
                    let place = if carried {
                        tr!("carried", "dans l'inventaire")
                    } else {
                        tr!("at hand here", "à portée de main ici")
                    };
                    let message = tr!(
                        "this command can never fire: object {object} is never {place}",
                        "cette commande ne se déclenchera jamais : l'objet {object} n'est jamais {place}"; place
                    );
                    report.push(Diagnostic::warning("never-fires", message).at(&rule.span));
                }
            }
        }
    }
}

fn hidden_for_ever(game: &Game, report: &mut Report) {
    let is_hidden = |thing: &&Thing| thing.hidden && game.traits(thing.object).is_none();
    for thing in game.things.iter().filter(is_hidden) {
        let own = thing.home.map(|home| &game.rooms[&home].rules);
        let lists = own.into_iter().chain([&game.everywhere]);
        if !footprints(lists.flatten()).any(|it| it.brings == Some(thing.object)) {
            let message = tr!(
                "nothing in this room makes object {} appear",
                "rien dans cette salle ne fait apparaître l'objet {}",
                object_name(game, thing.object)
            );
            report.push(Diagnostic::warning("never-appears", message).at(&thing.span));
        }
    }
}
