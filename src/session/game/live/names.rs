//! The names of a state's parts, so that the state can be read without the build that it came from.
//!
//! Users' files hold these. A field may be added, with a default; none may change its meaning.

use crate::compile::{LayoutVersion, StateLayout, saves};
use crate::game::{
    Asset, Effect, Entity, Footprint, Game, Phase, Piece, Random, RoomId, Rule, Signal, State,
    TextId, Trigger, VariableId, Verb, ViewId, footprints,
};
use crate::session::Compiled;
use serde::{Deserialize, Serialize};
use std::collections::{BTreeMap, BTreeSet};

/// The names are a stored format, so they hold plain numbers where the model has identifiers.
pub type RoomNumber = u8;
pub type ObjectNumber = u8;

/// The stored names of the compiler's own variables start with this: see `Name::stored`.
pub(super) const HIDDEN_MARK: char = '#';

/// By number, a name or a hash that still identifies the part if it is renumbered.
pub type Names = BTreeMap<u8, String>;

#[derive(Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct StateNames {
    pub(super) stamp: saves::Stamp,
    /// How the states that this describes are laid out.
    #[serde(default)]
    pub(super) layout: LayoutVersion,
    pub(super) rooms: Names,
    pub(super) objects: Names,
    pub(super) views: Names,
    pub(super) sprites: Names,
    pub(super) tunes: Names,
    pub(super) variables: Vec<String>,
    /// Each thing's home and first number.
    pub(super) things: Vec<(Option<RoomNumber>, ObjectNumber)>,
    pub(super) once: Vec<Once>,
    /// The state before the game starts, as a saved game holds it.
    first: Vec<u8>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub(super) text_variables: Vec<String>,
    /// The variable that holds a room's number, plus 1.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub(super) previous: Option<usize>,
    /// Whether `rooms` holds the names that the author gave. The compiler then chose all the numbers.
    #[serde(
        rename = "is_scenario",
        default,
        skip_serializing_if = "std::ops::Not::not"
    )]
    pub(super) has_named_rooms: bool,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub(super) marks: Option<Marks>,
    /// The names that the script gives the objects of its world, each of which is exactly one thing.
    #[serde(default, skip_serializing_if = "Names::is_empty")]
    pub(super) world_objects: Names,
    /// The indices of the variables to which rules give rooms, and never objects.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub(super) room_variables: Vec<usize>,
    /// The indices of the variables to which rules give objects, and never rooms.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub(super) object_variables: Vec<usize>,
}

/// What tells the parts apart besides their names.
#[derive(Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Marks {
    /// Hashes of the texts that a room's rules print. If rules describe it, one hash of that description.
    pub rooms: BTreeMap<RoomNumber, BTreeSet<u32>>,
    /// Each room, or `#PARTOUT`, with each room that its rules lead or open an exit to.
    pub ways: Uses,
    pub objects: PartMarks,
    pub views: PartMarks,
    pub sprites: PartMarks,
    pub tunes: PartMarks,
}

#[derive(Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct PartMarks {
    /// For each part that has one, a hash of its description or of its file.
    pub contents: BTreeMap<u8, u32>,
    /// Each room, or `#PARTOUT`, with each part that its rules bring into play.
    pub uses: Uses,
}

pub type Uses = BTreeSet<(Option<RoomNumber>, u8)>;

/// A rule that fires only once.
#[derive(Clone, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Once {
    pub room: Option<RoomNumber>,
    /// The rule's verb, or the directive of an automatic rule.
    pub trigger: String,
    pub objects: [Option<ObjectNumber>; 2],
    /// Hashes of what it prints, and of what else it does.
    pub says: u32,
    pub does: u32,
}

impl StateNames {
    pub fn of(compiled: &Compiled) -> Self {
        Self::of_game(&compiled.game)
    }

    pub fn of_game(game: &Game) -> Self {
        let label = |view: Option<ViewId>| {
            let view = view.and_then(|view| game.views.get(&view));
            let words = view.map(|view| words(game, view.label));
            words.map_or_else(String::new, |words| format!("{:08x}", hash(&words)))
        };
        let file = |asset: &Asset| {
            let name = asset.path.file_name().unwrap_or_default();
            name.to_string_lossy().into_owned()
        };
        let mut once = vec![Once::default(); game.once_count];
        for (room, rules) in game.rule_lists() {
            // This goes backwards, so that the first of a command's wordings is the one kept.
            for rule in rules.iter().rev() {
                if let Some(index) = rule.once {
                    once[index.0] = Once::of(game, room.map(u8::from), rule);
                }
                for (rank, (index, _)) in rule.awards().enumerate() {
                    let mut award = Once::of(game, room.map(u8::from), rule);
                    award.trigger += &format!(" #POINTS {rank}");
                    once[index.0] = award;
                }
            }
        }
        let (of_rooms, of_objects) = (&game.room_variables, &game.object_variables);
        let mut names = Self {
            stamp: saves::stamp(game),
            layout: LayoutVersion::of(game),
            rooms: names_by_number(&game.rooms, |id, room| {
                match game.names.word(Entity::Room(id)) {
                    Some(name) => name.to_owned(),
                    None => label(room.view),
                }
            }),
            objects: names_by_number(&game.objects, |_, object| object.name.text.clone()),
            views: names_by_number(&game.views, |id, _| label(Some(id))),
            sprites: names_by_number(&game.sprites, |_, sprite| file(&sprite.picture.asset)),
            tunes: names_by_number(&game.tunes, |_, tune| file(tune)),
            variables: (0..game.variables.len())
                .map(|id| game.names[VariableId(id)].stored())
                .collect(),
            things: game
                .things
                .iter()
                .map(|it| (it.home.map(u8::from), it.object.0))
                .collect(),
            once,
            first: Vec::new(),
            text_variables: game
                .names
                .text_variables()
                .map(|(_, name)| name.stored())
                .collect(),
            previous: game.previous_room.map(usize::from),
            has_named_rooms: game
                .rooms
                .keys()
                .all(|&id| game.names.word(Entity::Room(id)).is_some()),
            marks: Some(Marks::of(game)),
            world_objects: (game
                .world_objects()
                .map(|(id, _)| (id.0, game.object_name(id))))
            .collect(),
            room_variables: of_rooms.difference(of_objects).map(|it| it.0).collect(),
            object_variables: of_objects.difference(of_rooms).map(|it| it.0).collect(),
        };
        let layout = names.layout(game.things.iter().map(|it| it.portable).collect());
        names.first = layout.encode(&State::initial(game, Random(1)));
        names
    }

    /// The stamp of the games that this build saves.
    pub fn stamp(&self) -> &saves::Stamp {
        &self.stamp
    }

    fn layout(&self, portable: Vec<bool>) -> StateLayout {
        StateLayout::of_parts(
            self.layout.clone(),
            self.rooms.keys().copied().map(RoomId).collect(),
            self.sprites.keys().copied().collect(),
            portable,
            self.once.len(),
            self.variables.len(),
            self.text_variables.len(),
        )
    }

    /// A room's name or number, as its author would give it.
    pub(super) fn room_name(&self, id: RoomId) -> String {
        let name = self.rooms.get(&id.0).filter(|_| self.has_named_rooms);
        name.cloned().unwrap_or_else(|| id.to_string())
    }

    pub(super) fn has_world(&self) -> bool {
        self.layout != LayoutVersion::V1
    }

    pub(super) fn state_size(&self) -> usize {
        self.first.len()
    }

    /// Decodes a state. None if its bytes, or those of the first state, are of the wrong length.
    pub fn read(&self, bytes: &[u8]) -> Option<State> {
        let layout = self.layout(vec![false; self.things.len()]);
        let fits = bytes.len() == layout.size() && self.first.len() == layout.size();
        fits.then(|| layout.decode(bytes))
    }

    /// # Panics
    /// If it came from a file, and [`Self::read`] has not accepted a state.
    pub(super) fn first_state(&self) -> State {
        self.read(&self.first).expect("the names are sound")
    }
}

impl Marks {
    fn of(game: &Game) -> Self {
        let printed = |rule| Rule::texts(rule).map(|text| words(game, text));
        let texts = |id| {
            let rules = game.rooms[&id].rules.iter();
            if !game.describes_by_rules() {
                return rules.flat_map(printed).map(|it| hash(&it)).collect();
            }
            let describing = rules.filter(|it| it.trigger == Trigger::Signal(Signal::Describe));
            let description = String::from_iter(describing.flat_map(printed));
            BTreeSet::from_iter((!description.is_empty()).then(|| hash(&description)))
        };
        let part = |contents, used: fn(Footprint) -> Option<u8>| PartMarks {
            contents,
            uses: uses(game, used),
        };
        // An object's name is left out of its description, since a rename would change both.
        let descriptions = hashes(&game.objects, |object| {
            let description = words(game, object.description?).to_uppercase();
            Some(hash(
                &description.replace(&object.name.text.to_uppercase(), ""),
            ))
        });
        let file = |asset: &Asset| Some(crc32fast::hash(&asset.bytes));
        let pictures = hashes(&game.views, |view| file(&view.picture.as_ref()?.asset));
        let sprites = hashes(&game.sprites, |sprite| file(&sprite.picture.asset));
        Self {
            rooms: game.rooms.keys().map(|&id| (id.0, texts(id))).collect(),
            ways: uses(game, |it| it.leads_to.map(u8::from)),
            objects: part(descriptions, |it| it.transforms.map(|(_, object)| object.0)),
            views: part(pictures, |it| it.view.map(u8::from)),
            sprites: part(sprites, |it| it.sprite),
            tunes: part(hashes(&game.tunes, file), |it| it.tune),
        }
    }
}

impl Once {
    pub fn is_silent(&self) -> bool {
        self.says == hash("")
    }

    pub fn is_automatic(&self) -> bool {
        self.trigger.starts_with('#')
    }

    fn of(game: &Game, room: Option<RoomNumber>, rule: &Rule) -> Self {
        let (trigger, objects) = match rule.trigger {
            Trigger::Command(order) => (verb_name(game, order.verb), [order.first, order.second]),
            Trigger::Entry => ("#ENTREE".into(), [None; 2]),
            Trigger::Action => ("#ACTION".into(), [None; 2]),
            Trigger::EachTurn => ("#CHAQUE_TOUR".into(), [None; 2]),
            Trigger::On(phase, it) => {
                let mark = if phase == Phase::After { "#APRES " } else { "" };
                (
                    format!("{mark}{}", game.action_name(it.action)),
                    [it.first, it.second],
                )
            }
            Trigger::Signal(Signal::Routine(id)) if game.world.is_some() => (
                format!("#ROUTINE {}", game.routines[usize::from(id.0)]),
                [None; 2],
            ),
            Trigger::Sentence(_) | Trigger::Button(_) | Trigger::Signal(_) => Default::default(),
        };
        let printed = rule.effects.iter().filter_map(|it| it.footprint().prints);
        let says = String::from_iter(printed.map(|text| words(game, text)));
        let does = String::from_iter(rule.effects.iter().map(Effect::signature));
        Self {
            room,
            trigger,
            objects: objects.map(|it| it.map(u8::from)),
            says: hash(&says),
            does: hash(&does),
        }
    }
}

/// A standard verb as scripts spell it, or the first word for a verb of the author's own.
pub fn verb_name(game: &Game, verb: Verb) -> String {
    let own = game.verb_words.get(&verb).and_then(|words| words.first());
    (verb
        .keyword()
        .or(own.map(|word| &word.text[..]))
        .unwrap_or_default())
    .to_uppercase()
}

/// The words of a text, without the values that it shows.
pub fn words(game: &Game, text: TextId) -> String {
    let pieces = game.texts[text].pieces.iter();
    let literals = pieces.filter_map(|piece| match piece {
        Piece::Literal(words) => Some(&words[..]),
        _ => None,
    });
    literals.collect()
}

fn names_by_number<Id: Copy + Into<u8>, T>(
    numbered: &BTreeMap<Id, T>,
    name: impl Fn(Id, &T) -> String,
) -> Names {
    let named = numbered.iter().map(|(&id, it)| (id.into(), name(id, it)));
    named.collect()
}

fn uses(game: &Game, used: fn(Footprint) -> Option<u8>) -> Uses {
    let of_list = |(room, rules): (Option<RoomId>, _)| {
        footprints(rules)
            .filter_map(used)
            .map(move |id| (room.map(u8::from), id))
    };
    game.rule_lists().flat_map(of_list).collect()
}

fn hashes<T>(
    numbered: &BTreeMap<impl Copy + Into<u8>, T>,
    hash: impl Fn(&T) -> Option<u32>,
) -> BTreeMap<u8, u32> {
    let hashed = numbered
        .iter()
        .filter_map(|(&id, it)| Some((id.into(), hash(it)?)));
    hashed.collect()
}

fn hash(text: &str) -> u32 {
    crc32fast::hash(text.as_bytes())
}
