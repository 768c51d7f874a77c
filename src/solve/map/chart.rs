//! The content of a map before layout: a graph with a *card* for each room, and links between them.

use super::locks;
use crate::diagnostic::Language;
use crate::game::{
    Command, Direction, Effect, Expr, Footprint, Game, Narration, Nature, ObjectId, Outcome, Phase,
    Piece, Place, Random, RoomId, State, Status, Thing, ThingId, Trigger, footprints,
};
use crate::solve::jumps;
use std::collections::BTreeMap;

pub struct Chart {
    /// The language of the map's own words, such as its key.
    pub language: Language,
    pub title: String,
    pub rooms: BTreeMap<RoomId, Card>,
    pub links: Vec<Link>,
}

#[derive(Default)]
pub struct Card {
    /// The name by which other cards refer to the room. In a script, this is its number.
    pub name: String,
    /// The first words of its description, if its name is a number.
    pub title: String,
    pub position: Option<(i32, i32, i32)>,
    pub is_start: bool,
    pub is_dark: bool,
    /// How the game ends when the player arrives in the room, if it does.
    pub outcome: Option<Outcome>,
    /// The endings that the room's rules may cause.
    pub endings: Vec<Outcome>,
    /// Whether a rule that applies in every room leads here.
    pub from_anywhere: bool,
    pub portable: Vec<String>,
    /// The portable objects that only appear once a rule has brought them.
    pub hidden: Vec<String>,
    pub fixed: Vec<String>,
}

/// A one-way connection from one room to another.
#[derive(Clone)]
pub struct Passage {
    pub from: RoomId,
    pub to: RoomId,
    /// The direction of the exit, or `None` for a move made by a rule or a zone.
    pub way: Option<Direction>,
    /// If the passage is not always open, a few words for what opens it. The words may be empty.
    pub lock: Option<String>,
    /// Whether the player is moved, rather than taking an exit or a choice.
    pub is_event: bool,
}

/// One line of the map: a passage, paired with the passage back if there is one.
pub struct Link {
    pub there: Passage,
    pub back: Option<Passage>,
}

impl Link {
    pub fn passages(&self) -> impl Iterator<Item = &Passage> {
        std::iter::once(&self.there).chain(&self.back)
    }
}

impl Chart {
    pub fn new(game: &Game, language: Language) -> Self {
        let rooms = game.rooms.keys().map(|&id| (id, card(game, id)));
        let mut rooms = BTreeMap::from_iter(rooms);
        for to in footprints(&game.everywhere).filter_map(|it| it.moves_to()) {
            rooms.entry(to).or_default().from_anywhere = true;
        }
        let mut passages = Vec::from_iter(game.rooms.keys().flat_map(|&id| passages(game, id)));
        let mut links = Vec::new();
        // The first pass pairs exits in opposite directions. The second pairs what is left.
        for needs_opposite in [true, false] {
            let mut single = Vec::<Passage>::new();
            for passage in passages {
                let pairs = |there: &Passage| {
                    (there.from, there.to) == (passage.to, passage.from)
                        && there.from != there.to
                        && (!needs_opposite || there.way.map(Direction::opposite) == passage.way)
                };
                match single.iter().position(pairs) {
                    Some(rank) => links.push(Link {
                        there: single.remove(rank),
                        back: Some(passage),
                    }),
                    None => single.push(passage),
                }
            }
            passages = single;
        }
        links.extend(passages.into_iter().map(|there| Link { there, back: None }));
        let title = game.title.clone();
        Self {
            language,
            title,
            rooms,
            links,
        }
    }

    /// Whether a link leads one way to a losing room that the script does not place. Its line would
    /// cross the whole map, so the card only names that room.
    pub fn is_deadly(&self, link: &Link) -> bool {
        let card = &self.rooms[&link.there.to];
        card.outcome == Some(Outcome::Lost) && card.position.is_none() && link.back.is_none()
    }
}

pub fn object_name(game: &Game, object: ObjectId) -> String {
    let object = &game.objects[&object];
    match object.grammar.proper || object.name.text.contains(char::is_lowercase) {
        true => object.name.text.clone(),
        false => object.name.text.to_lowercase(),
    }
}

fn card(game: &Game, id: RoomId) -> Card {
    let room = &game.rooms[&id];
    let first = State::initial(game, Random(1));
    let is_here = |thing: ThingId| match game.traits(game.things[thing].object) {
        None => game.things[thing].home == Some(id),
        Some(_) if game.natures(thing).has(Nature::Scenery) => false,
        Some(_) => first
            .outwards(thing)
            .any(|it| first.things[it].place == Place::Room(id)),
    };
    let things = |is_chosen: fn(&Thing) -> bool| {
        let things =
            ThingId::enumerate(&game.things).filter(|&(thing, it)| is_here(thing) && is_chosen(it));
        Vec::from_iter(things.map(|(_, thing)| object_name(game, thing.object)))
    };
    let mut card = Card {
        name: game.room_name(id),
        title: title(game, id).unwrap_or_default(),
        position: room.position,
        is_start: game.starts.contains(&id),
        outcome: room.outcome,
        is_dark: (game.world.as_ref()).is_some_and(|it| it.dark_rooms.contains_key(&id)),
        portable: things(|thing| thing.portable && !thing.hidden),
        hidden: things(|thing| thing.portable && thing.hidden),
        fixed: things(|thing| !thing.portable),
        ..Card::default()
    };
    for effect in footprints(&room.rules) {
        card.endings
            .extend(effect.outcome.filter(|it| !card.endings.contains(it)));
        // What appears in a room is already among its hidden things.
        let given = effect
            .brings
            .filter(|_| effect.narration != Some(Narration::Appearance));
        if let Some(name) = given.map(|object| object_name(game, object))
            && !card.portable.contains(&name)
            && !card.hidden.contains(&name)
        {
            card.hidden.push(name);
        }
    }
    card
}

/// A room's title, or else the first clause of its description.
pub fn title(game: &Game, id: RoomId) -> Option<String> {
    if let Some(title) = game.world.as_ref().and_then(|it| it.titles.get(&id)) {
        return Some(title.text.clone());
    }
    let view = game.rooms[&id].view?;
    let Piece::Literal(words) = game.texts[game.views[&view].label].pieces.first()? else {
        return None;
    };
    let sentence = words.split(['.', '!', '?', ':', ';', '\n']).next()?;
    // A word alone before a comma, such as "Ici", names nothing.
    let clause = sentence.split(',').next().filter(|it| it.contains(' '));
    Some(clause.unwrap_or(sentence).trim().to_owned())
}

fn passages(game: &Game, from: RoomId) -> Vec<Passage> {
    let room = &game.rooms[&from];
    let mut passages = Vec::<Passage>::new();
    let mut add = |to, way: Option<Direction>, lock, is_event| {
        let same = |it: &&mut Passage| it.to == to && (way.is_none() || it.way == way);
        match passages.iter_mut().find(same) {
            // This is a second way to the same room. If either needs no key, the passage has no
            // lock.
            Some(known) if known.way.is_none() => {
                known.is_event &= is_event;
                known.lock = known.lock.take().filter(|_| Option::is_some(&lock));
            }
            Some(_) => {}
            None => passages.push(Passage {
                from,
                to,
                way,
                lock,
                is_event,
            }),
        }
    };
    for (way, to) in room.exits.iter() {
        add(to, Some(way), barrier(game, from, way), false);
    }
    let mut moves = Vec::new();
    for rule in &room.rules {
        let mut guards = Vec::from_iter(&rule.condition);
        visit(&rule.effects, &mut guards, &mut |effect, guards| match (
            effect.exit(),
            effect.leads_to.filter(|_| effect.exit_of().is_none()),
        ) {
            (Some(way), Some(to)) => add(
                to,
                Some(way),
                Some(locks::opener(game, rule, guards)),
                false,
            ),
            (None, Some(to)) => moves.push((to, rule, locks::guard(game, rule, guards))),
            _ => {}
        });
    }
    for rule in game.all_rules() {
        let mut guards = Vec::from_iter(&rule.condition);
        visit(&rule.effects, &mut guards, &mut |effect, guards| {
            if let (Some((room, way)), Some(to)) = (effect.exit_of(), effect.leads_to)
                && room == from
            {
                add(
                    to,
                    Some(way),
                    Some(locks::opener(game, rule, guards)),
                    false,
                );
            }
        });
    }
    for (to, rule, lock) in moves {
        let is_chosen = match rule.trigger {
            Trigger::Command(order) => Command::Do(order).way().is_some(),
            trigger => trigger.way().is_some() || locks::is_a_choice(trigger),
        };
        add(to, None, lock, !is_chosen);
    }
    for zone in jumps::zone_lists(game, from).flatten() {
        if let Command::Jump(to) = zone.command {
            add(to, None, None, false);
        }
    }
    passages.retain(|passage| passage.to != from || passage.way.is_some());
    passages
}

/// What may bar an exit that is there from the start: a door, which is named with its key if it is
/// locked, or a rule that answers in place of the move.
fn barrier(game: &Game, room: RoomId, way: Direction) -> Option<String> {
    let mut doors = game.world.as_ref()?.doors.iter();
    if let Some(door) = doors.find(|it| (it.room, it.way) == (room, way)) {
        let traits = game.traits(door.object)?;
        let key = traits.key.filter(|_| traits.statuses.has(Status::Locked));
        let names = [door.object]
            .into_iter()
            .chain(key)
            .map(|it| object_name(game, it));
        return Some(Vec::from_iter(names).join(", "));
    }
    let rules = game.rooms[&room]
        .rules
        .iter()
        .filter(|it| it.written().is_some());
    let mut blocking = rules.filter(|it| {
        matches!(it.trigger, Trigger::On(Phase::Instead, _)) && it.trigger.way() == Some(way)
    });
    blocking.find_map(|rule| locks::guard(game, rule, &Vec::from_iter(&rule.condition)))
}

/// Calls `see` with each effect, nested ones included, and the conditions that guard it.
fn visit<'a>(
    effects: &'a [Effect],
    guards: &mut Vec<&'a Expr>,
    see: &mut impl FnMut(Footprint, &[&Expr]),
) {
    for effect in effects {
        see(effect.footprint(), guards);
        if let Effect::If(condition, then, otherwise) = effect {
            guards.push(condition);
            visit(then, guards, see);
            visit(otherwise, guards, see);
            guards.pop();
        }
    }
}
