//! Turns conditions into nodes of the relaxed game's AND/OR graph. Equal nodes are shared.

use super::estimate::{Fact, Gate, Graph, NodeId, compares};
use crate::game::{
    Expr, Game, Location, Nature, ObjectId, Operator, Place, Quality, RoomId, Rule, Status, Target,
    ThingId, Trigger, Variable,
};
use crate::solve::act::Act;
use crate::solve::counters::{constant, is_comparison};
use crate::solve::mentions::{Applied, Mentions};
use crate::solve::places::lamps;
use crate::solve::slot::Slot;
use indexmap::IndexMap;
use rustc_hash::{FxBuildHasher, FxHashMap, FxHashSet};

pub const TRUE: NodeId = 0;
const FALSE: NodeId = 1;
/// A thing is looked for inside this many holders at most.
const NESTING: usize = 2;

pub struct Formulas<'a> {
    game: &'a Game,
    mentions: &'a Mentions<'a>,
    /// Each node with its inputs. The value holds those of a fact, which are added later.
    nodes: IndexMap<(Gate, Vec<NodeId>), Vec<NodeId>, FxBuildHasher>,
    /// The places of things that the author's conditions ask for.
    named: FxHashSet<Fact>,
    at_hand: FxHashMap<(ThingId, RoomId), NodeId>,
    lights: FxHashMap<RoomId, NodeId>,
}

impl<'a> Formulas<'a> {
    pub fn new(game: &'a Game, mentions: &'a Mentions<'a>) -> Self {
        let constants = [Gate::All, Gate::Any].map(|gate| ((gate, Vec::new()), Vec::new()));
        Self {
            game,
            mentions,
            nodes: IndexMap::from_iter(constants),
            named: FxHashSet::default(),
            at_hand: FxHashMap::default(),
            lights: FxHashMap::default(),
        }
    }

    pub fn into_graph(mut self) -> Graph {
        let won = self.fact(Fact::Won);
        let nodes = self
            .nodes
            .into_iter()
            .map(|((gate, mut inputs), achievers)| {
                inputs.extend(achievers);
                inputs.sort_unstable();
                inputs.dedup();
                (gate, inputs)
            });
        let (gates, inputs) = nodes.unzip();
        Graph::new(gates, inputs, won)
    }

    pub fn facts(&self) -> Vec<Fact> {
        Vec::from_iter(self.nodes.keys().filter_map(|it| match it.0 {
            Gate::Fact(fact) => Some(fact),
            _ => None,
        }))
    }

    pub fn is_named(&self, fact: Fact) -> bool {
        self.named.contains(&fact)
    }

    fn node(&mut self, gate: Gate, inputs: Vec<NodeId>) -> NodeId {
        let entry = self.nodes.entry((gate, inputs));
        let node = entry.index();
        entry.or_default();
        node
    }

    pub fn fact(&mut self, fact: Fact) -> NodeId {
        self.node(Gate::Fact(fact), Vec::new())
    }

    pub fn achieve(&mut self, fact: Fact, cause: NodeId) {
        let node = self.fact(fact);
        self.nodes[node].push(cause);
    }

    pub fn act(&mut self, act: Act, condition: NodeId) -> NodeId {
        self.node(Gate::Act(act), vec![condition])
    }

    pub fn all(&mut self, inputs: impl IntoIterator<Item = NodeId>) -> NodeId {
        self.join(true, Vec::from_iter(inputs))
    }

    /// The conjunction of some nodes if `needs_all`, and otherwise their disjunction.
    fn join(&mut self, needs_all: bool, mut inputs: Vec<NodeId>) -> NodeId {
        let (gate, neutral, decisive) = match needs_all {
            true => (Gate::All, TRUE, FALSE),
            false => (Gate::Any, FALSE, TRUE),
        };
        inputs.retain(|&it| it != neutral);
        inputs.sort_unstable();
        inputs.dedup();
        match inputs[..] {
            [first, ..] if first == decisive || inputs.len() == 1 => first,
            _ => self.node(gate, inputs),
        }
    }

    pub fn is(&mut self, thing: ThingId, object: ObjectId) -> NodeId {
        match self.mentions.keeps_its_number(thing) {
            true => TRUE,
            false => self.fact(Fact::Is(thing, object)),
        }
    }

    /// The places that a location may mean.
    pub fn places(&self, location: Location, applied @ (_, room): Applied) -> Vec<Place> {
        vec![match location {
            Location::Nowhere => Place::Nowhere,
            Location::Carried => Place::Carried,
            Location::Worn => Place::Worn,
            Location::Shared => Place::Shared,
            Location::Here => Place::Room(room),
            Location::Room(room) => Place::Room(room),
            Location::In(it) => {
                return self
                    .mentions
                    .meant(it, applied)
                    .into_iter()
                    .map(Place::In)
                    .collect();
            }
        }]
    }

    /// The places of a thing that put it directly in a room.
    fn places_in(&self, thing: ThingId, room: RoomId) -> Vec<Place> {
        let traits = self.game.traits(self.game.things[thing].object);
        match traits.is_some_and(|it| it.rooms.contains(&room)) {
            true => vec![Place::Room(room), Place::Shared],
            false => vec![Place::Room(room)],
        }
    }

    /// Whether a thing is in one of some places if `wanted`, and otherwise in none.
    fn lies(&mut self, thing: ThingId, places: &[Place], wanted: bool) -> NodeId {
        let fact = if wanted { Fact::Lies } else { Fact::LiesNot };
        let inputs = Vec::from_iter(places.iter().map(|&it| self.fact(fact(thing, it))));
        self.join(!wanted, inputs)
    }

    /// Whether a thing is on the player, or in the room, directly or in open holders.
    fn reaches(&mut self, thing: ThingId, is_held: bool, room: RoomId, depth: usize) -> NodeId {
        let (game, places) = (self.game, &self.mentions.places);
        let direct = match is_held {
            true => vec![Place::Carried, Place::Worn],
            false => self.places_in(thing, room),
        };
        let mut ways = vec![self.lies(thing, &direct, true)];
        let holders = places.holders_in(game, room);
        let holders = holders.filter(|&it| it != thing && (!is_held || game.things[it].portable));
        for holder in holders.filter(|_| depth < NESTING && places.may_be_enclosed(game, thing)) {
            let mut needs = vec![
                self.fact(Fact::Lies(thing, Place::In(holder))),
                self.reaches(holder, is_held, room, depth + 1),
            ];
            // Transparent containers count too, since what is shut in one cannot be used.
            if game.natures(holder).has(Nature::Container) {
                needs.push(self.fact(Fact::Status(holder, Status::Closed, false)));
            }
            ways.push(self.all(needs));
        }
        self.join(false, ways)
    }

    fn light(&mut self, room: RoomId) -> NodeId {
        let game = self.game;
        let Some(darkness) = game.world.as_ref().and_then(|it| it.dark_rooms.get(&room)) else {
            return TRUE;
        };
        if let Some(&known) = self.lights.get(&room) {
            return known;
        }
        // The condition may itself ask what is at hand.
        self.lights.insert(room, TRUE);
        let rule = Rule::new(Trigger::Entry, None, Vec::new(), &game.rooms[&room].span);
        let mut ways = vec![self.of(darkness, false, (&rule, room))];
        for lamp in lamps(game) {
            let lit = self.fact(Fact::Status(lamp, Status::Lit, true));
            for is_held in [true, false] {
                let near = self.reaches(lamp, is_held, room, 0);
                ways.push(self.all([lit, near]));
            }
        }
        let light = self.join(false, ways);
        self.lights.insert(room, light);
        light
    }

    fn thing_in_sight(&mut self, thing: ThingId, room: RoomId) -> NodeId {
        let needs = [self.reaches(thing, false, room, 0), self.light(room)];
        self.all(needs)
    }

    fn thing_at_hand(&mut self, thing: ThingId, room: RoomId) -> NodeId {
        if let Some(&known) = self.at_hand.get(&(thing, room)) {
            return known;
        }
        let ways = vec![
            self.thing_in_sight(thing, room),
            self.reaches(thing, true, room, 0),
        ];
        let at_hand = self.join(false, ways);
        self.at_hand.insert((thing, room), at_hand);
        at_hand
    }

    /// Whether a command can name an object. One that is to be taken must not be held already.
    pub fn object_at_hand(&mut self, object: ObjectId, is_taken: bool, room: RoomId) -> NodeId {
        let is_near = if is_taken {
            Self::thing_in_sight
        } else {
            Self::thing_at_hand
        };
        let ways = Vec::from_iter(self.mentions.things(Some(object), room).map(|thing| {
            let needs = [is_near(self, thing, room), self.is(thing, object)];
            self.all(needs)
        }));
        self.join(false, ways)
    }

    /// The node that holds if a condition is true, or if it is false, as `wanted`.
    pub fn of(&mut self, condition: &Expr, wanted: bool, applied @ (_, room): Applied) -> NodeId {
        let truth = |holds: bool| if holds == wanted { TRUE } else { FALSE };
        let darkness = self.game.world.as_ref().and_then(|it| it.darkness);
        match *condition {
            Expr::Number(number) => truth(number != 0),
            Expr::Not(ref inner) => self.of(inner, !wanted, applied),
            Expr::Binary(operator @ (Operator::And | Operator::Or), ref left, ref right) => {
                let inputs = [left, right].map(|it| self.of(it, wanted, applied));
                self.join((operator == Operator::And) == wanted, inputs.into())
            }
            Expr::Variable(Variable::Named(id)) if Some(id) == darkness => match wanted {
                true => TRUE,
                false => self.light(room),
            },
            Expr::Variable(it) => {
                self.comparison(Slot::of(it, room), Operator::NotEqual, 0, wanted)
            }
            Expr::Binary(operator, ref left, ref right) if is_comparison(operator) => {
                match (&**left, constant(right)) {
                    (Expr::Here, Some(number)) => truth(compares(room.0.into(), operator, number)),
                    (&Expr::Variable(it), Some(number)) => {
                        self.comparison(Slot::of(it, room), operator, number, wanted)
                    }
                    _ => TRUE,
                }
            }
            Expr::Carried(it) => self.of(
                &Expr::Is(Target::Object(it), Quality::Held),
                wanted,
                applied,
            ),
            Expr::InRoom(it) => self.of(
                &Expr::Is(Target::Object(it), Quality::Present),
                wanted,
                applied,
            ),
            Expr::Is(target, _) | Expr::HasStatus(target, _) | Expr::At(target, _) => {
                let things = self.mentions.meant(target, applied).into_iter();
                let inputs =
                    Vec::from_iter(things.map(|it| self.of_thing(condition, it, wanted, applied)));
                self.join(!wanted, inputs)
            }
            _ => TRUE,
        }
    }

    /// As `of`, for a condition about one thing.
    fn of_thing(
        &mut self,
        condition: &Expr,
        thing: ThingId,
        wanted: bool,
        applied: Applied,
    ) -> NodeId {
        let (rule, room) = applied;
        let places = match *condition {
            Expr::At(_, Location::Here) | Expr::Is(_, Quality::Present) => {
                self.places_in(thing, room)
            }
            Expr::At(_, location) => self.places(location, applied),
            Expr::Is(_, Quality::Held) => vec![Place::Carried, Place::Worn],
            _ => Vec::new(),
        };
        if wanted && rule.written().is_some() {
            self.named
                .extend(places.iter().map(|&it| Fact::Lies(thing, it)));
        }
        match (condition, wanted) {
            (&Expr::HasStatus(Target::Named(_), status), _)
            | (&Expr::HasStatus(_, status), true) => self.fact(Fact::Status(thing, status, wanted)),
            (Expr::Is(_, Quality::AtHand), true) => self.thing_at_hand(thing, room),
            (Expr::Is(_, Quality::Held), true) => self.reaches(thing, true, room, 0),
            (Expr::Is(_, Quality::Present), true) => self.reaches(thing, false, room, 0),
            _ if places.is_empty() => TRUE,
            // A standard action only refuses to put a thing where it is already. To heed that would
            // make every way to put things down look useful.
            (_, false) if rule.written().is_none() && self.game.things[thing].portable => TRUE,
            _ => self.lies(thing, &places, wanted),
        }
    }

    fn comparison(&mut self, slot: Slot, operator: Operator, number: i16, wanted: bool) -> NodeId {
        use Operator::*;
        // The engine alone sets the previous room, so no rule achieves it.
        if Some(slot) == self.mentions.previous() {
            return TRUE;
        }
        let opposites = [
            (Equal, NotEqual),
            (Less, GreaterOrEqual),
            (Greater, LessOrEqual),
        ];
        let mut both_ways = opposites.into_iter().flat_map(|(a, b)| [(a, b), (b, a)]);
        let opposite = both_ways.find(|it| it.0 == operator && !wanted);
        self.fact(Fact::Compares(
            slot,
            opposite.map_or(operator, |it| it.1),
            number,
        ))
    }
}
