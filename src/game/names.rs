//! The table of names: what each part of a game is called, where that name is defined, and where it
//! is used. A front end fills the table as it reads, and tools look names up in it.

use super::words::same_name;
use super::{
    Game, ObjectId, Place, RoomId, RoutineId, TextId, TextVariableId, ThingId, Variable,
    VariableId, Verb, ViewId,
};
use crate::diagnostic::{Diagnostic, Span};
use crate::text::parse_number;
use std::collections::BTreeMap;

/// A part of a game that may have a name.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Entity {
    Room(RoomId),
    Object(ObjectId),
    View(ViewId),
    Text(TextId),
    Verb(Verb),
    Variable(Variable),
    TextVariable(TextVariableId),
    /// An invisible object. Its variable is 1 while the player has it.
    Flag(VariableId),
    Routine(RoutineId),
    Sprite(u8),
    Tune(u8),
    Sound(u8),
}

impl From<VariableId> for Entity {
    fn from(id: VariableId) -> Self {
        Self::Variable(Variable::Named(id))
    }
}

/// Who made a name, a rule or a text.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Origin {
    /// The script contains it.
    Author,
    /// The language provides it, and authors may use it.
    BuiltIn,
    /// The compiler added it for its own needs. Authors cannot refer to it, and reports leave it out.
    Compiler,
}

#[derive(Clone, Debug)]
pub struct Name {
    pub text: String,
    /// Whether the script refers to the entity by its number, which `text` then spells in decimal.
    pub is_number: bool,
    pub origin: Origin,
    /// Only a name of the author's has a definition.
    pub definition: Option<Span>,
    /// The other places that mention it, in the order of each file.
    pub uses: Vec<Span>,
}

impl Name {
    /// Makes a name that the author defines at `definition`.
    pub fn written(text: impl Into<String>, definition: Span) -> Self {
        Self {
            definition: Some(definition),
            ..Self::new(text, Origin::Author)
        }
    }

    /// Makes a name that is defined nowhere in the script.
    pub fn new(text: impl Into<String>, origin: Origin) -> Self {
        Self {
            text: text.into(),
            is_number: false,
            origin,
            definition: None,
            uses: Vec::new(),
        }
    }

    /// Whether authors can write this name in a script, a replay or a cheat.
    pub fn is_public(&self) -> bool {
        self.origin != Origin::Compiler
    }

    /// The name as saved games record it: the compiler's own start with `#`, so that they cannot
    /// collide with an author's. Saved games find their variables by it, so it must outlast edits.
    pub fn stored(&self) -> String {
        let mark = if self.is_public() { "" } else { "#" };
        format!("{mark}{}", self.text)
    }
}

#[derive(Clone, Debug, Default)]
pub struct Names(BTreeMap<Entity, Name>);

impl Names {
    pub fn define(&mut self, entity: impl Into<Entity>, name: Name) {
        self.0.insert(entity.into(), name);
    }

    /// Records that the script mentions an entity at `span`.
    pub fn add_use(&mut self, entity: impl Into<Entity>, span: &Span) {
        if let Some(name) = self.0.get_mut(&entity.into()) {
            name.uses.push(span.clone());
        }
    }

    /// Sorts the uses of each name, and removes the repeats left by text that was read twice.
    pub(super) fn sort_uses(&mut self) {
        for name in self.0.values_mut() {
            let definition = name.definition.as_ref();
            (name.uses).retain(|it| !definition.is_some_and(|defined| defined.is_at(it)));
            (name.uses)
                .sort_by(|a, b| (a.path(), a.range().start).cmp(&(b.path(), b.range().start)));
            name.uses.dedup_by(|a, b| a.is_at(b));
        }
    }

    pub fn get(&self, entity: impl Into<Entity>) -> Option<&Name> {
        self.0.get(&entity.into())
    }

    /// The name of an entity, unless the script refers to it by its number.
    pub fn word(&self, entity: Entity) -> Option<&str> {
        let name = self.get(entity).filter(|name| !name.is_number);
        name.map(|name| &name.text[..])
    }

    /// Every name, by kind of entity and then by identifier.
    pub fn iter(&self) -> impl Iterator<Item = (Entity, &Name)> + Clone {
        self.0.iter().map(|(&entity, name)| (entity, name))
    }

    /// Every numeric variable, those of the compiler included.
    pub fn variables(&self) -> impl Iterator<Item = (Variable, &Name)> + Clone {
        self.iter().filter_map(|(entity, name)| match entity {
            Entity::Variable(variable) => Some((variable, name)),
            _ => None,
        })
    }

    pub fn text_variables(&self) -> impl Iterator<Item = (TextVariableId, &Name)> {
        self.iter().filter_map(|(entity, name)| match entity {
            Entity::TextVariable(id) => Some((id, name)),
            _ => None,
        })
    }

    pub fn flags(&self) -> impl Iterator<Item = (VariableId, &Name)> {
        self.iter().filter_map(|(entity, name)| match entity {
            Entity::Flag(id) => Some((id, name)),
            _ => None,
        })
    }

    /// The numeric variables that authors can refer to, with their names.
    pub fn public_variables(&self) -> impl Iterator<Item = (Variable, &str)> + Clone {
        let public = self.variables().filter(|(_, name)| name.is_public());
        public.map(|(variable, name)| (variable, &name.text[..]))
    }
}

/// # Panics
/// If the entity has no name. Every variable and text variable has one.
impl<E: Into<Entity>> std::ops::Index<E> for Names {
    type Output = Name;

    fn index(&self, entity: E) -> &Name {
        &self.0[&entity.into()]
    }
}

/// Looking up the names that users type in replays, cheats and options.
impl Game {
    /// What the script calls a room: its name, or else its number.
    pub fn room_name(&self, id: RoomId) -> String {
        let name = self.names.word(Entity::Room(id));
        name.map_or_else(|| id.to_string(), String::from)
    }

    /// Finds the room that [`Self::room_name`] would call so, whatever the case and accents.
    pub fn room_named(&self, name: &str) -> Result<RoomId, Diagnostic> {
        let ids = || self.rooms.keys().copied();
        let word = |id| self.names.word(Entity::Room(id));
        let number = number_in(name).map(RoomId);
        let found = (ids().find(|&id| word(id).map_or(Some(id) == number, |it| it == name)))
            .or_else(|| ids().find(|&id| word(id).is_some_and(|it| same_name(it, name))));
        found.ok_or_else(|| match ids().any(|id| word(id).is_some()) {
            true => Diagnostic::error("unknown-room", format!("the game has no room `{name}`"))
                .suggest(name, ids().filter_map(word)),
            false => Diagnostic::error("unknown-room", format!("the game has no room {name}")),
        })
    }

    /// What the script calls an object: its name, or else its number.
    pub fn object_name(&self, id: ObjectId) -> String {
        let name = self.names.word(Entity::Object(id));
        name.map_or_else(|| id.to_string(), String::from)
    }

    /// Finds an object by what the script calls it, or else by what the player does.
    pub fn object_named(&self, name: &str) -> Result<ObjectId, Diagnostic> {
        let has_number = |id| self.names.word(Entity::Object(id)).is_none();
        let number = number_in(name).map(ObjectId);
        let find = |is_it: &dyn Fn(ObjectId, &super::Object) -> bool| {
            let mut objects = self.objects.iter();
            objects.find_map(|(&id, object)| is_it(id, object).then_some(id))
        };
        let word = |id| self.names.word(Entity::Object(id));
        let found = find(&|id, _| word(id).map_or(Some(id) == number, |it| it == name))
            .or_else(|| find(&|id, _| word(id).is_some_and(|it| same_name(it, name))))
            .or_else(|| find(&|_, it| same_name(&it.name.text, name)))
            .or_else(|| find(&|_, it| it.synonyms.iter().any(|it| same_name(&it.text, name))));
        found.ok_or_else(|| match number {
            Some(_) if self.objects.keys().all(|&id| has_number(id)) => {
                Diagnostic::error("unknown-object", format!("the game has no object {name}"))
            }
            _ => Diagnostic::error("unknown-object", format!("the game has no object `{name}`"))
                .suggest(
                    name,
                    self.objects
                        .iter()
                        .map(|(&id, it)| word(id).unwrap_or(&it.name.text)),
                ),
        })
    }

    /// Finds a place by the name of a room, of a container or of a supporter, or else by a keyword.
    /// `here` is the player's room.
    pub fn place_named(&self, name: &str, here: RoomId) -> Result<Place, Diagnostic> {
        let holder = |it: ThingId| (self.object_name(self.things[it].object), Place::In(it));
        let keywords = [
            (["JOUEUR", "PLAYER"], Place::Carried),
            (["SUR_SOI", "WORN"], Place::Worn),
            (["ICI", "LOCATION"], Place::Room(here)),
            (["NULLE_PART", "NOWHERE"], Place::Nowhere),
        ];
        let keywords = keywords
            .into_iter()
            .flat_map(|(words, place)| words.map(|it| (it.into(), place)));
        let others = Vec::from_iter(self.holders().map(holder).chain(keywords));
        let other = || {
            others
                .iter()
                .find(|it| same_name(&it.0, name))
                .map(|it| it.1)
        };
        (self.room_named(name).ok().map(Place::Room).or_else(other)).ok_or_else(|| {
            let rooms = self.rooms.keys().filter_map(|&id| self.names.word(Entity::Room(id)));
            Diagnostic::error("unknown-place", format!("the game has no place `{name}`"))
                .hint("a place is a room, a container, a supporter, PLAYER, WORN, LOCATION or NOWHERE")
                .suggest(name, others.iter().map(|it| &it.0[..]).chain(rooms))
        })
    }

    /// A name that [`Self::place_named`] takes for a place. What several rooms share is taken to be here.
    pub fn place_name(&self, place: Place) -> String {
        match place {
            Place::Carried => "PLAYER".into(),
            Place::Worn => "WORN".into(),
            Place::Shared => "LOCATION".into(),
            Place::Nowhere => "NOWHERE".into(),
            Place::Room(room) => self.room_name(room),
            Place::In(holder) => self.object_name(self.things[holder].object),
        }
    }

    /// Finds a numeric variable that authors can refer to, whatever the case. Those of a world go by
    /// their keywords, unless the script has taken the name.
    pub fn variable_named(&self, name: &str) -> Option<Variable> {
        let (wanted, mut variables) = (name.to_uppercase(), self.names.public_variables());
        let own = variables.find_map(|(it, known)| (known.to_uppercase() == wanted).then_some(it));
        let of_world = self.world.as_ref().and_then(|world| match &wanted[..] {
            "SCORE" => world.score,
            "TOURS" | "TURNS" => world.turns,
            "OBSCURITE" | "DARKNESS" => world.darkness,
            _ => None,
        });
        own.or(of_world.map(Variable::Named))
    }

    /// Finds the variable of an invisible object.
    pub fn flag_named(&self, name: &str) -> Option<VariableId> {
        (self.names.flags()).find_map(|(id, known)| same_name(&known.text, name).then_some(id))
    }

    pub fn text_variable_named(&self, name: &str) -> Option<TextVariableId> {
        let mut variables = self.names.text_variables();
        variables.find_map(|(id, known)| same_name(&known.text, name).then_some(id))
    }
}

/// Reads a byte in any of the bases that scripts and replays allow.
fn number_in(name: &str) -> Option<u8> {
    parse_number(&name.replacen('$', "&", 1))?.try_into().ok()
}
