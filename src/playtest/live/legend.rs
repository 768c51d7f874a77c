//! The names of a state's parts, so that the state can be read without the build that it came from.
//!
//! Users' files hold legends. A field may be added, with a default; none may change its meaning.

use crate::compile::{StateLayout, saves};
use crate::game::{
    Asset, Effect, Game, ObjectId, Piece, Random, RoomId, Rule, Signal, State, TextId, Trigger,
    Verb, effects,
};
use crate::playtest::Compiled;
use serde::{Deserialize, Serialize};
use std::collections::{BTreeMap, BTreeSet};

/// For each number, what tells its bearer from the others if it is renumbered.
pub type Names = BTreeMap<u8, String>;

#[derive(Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Legend {
    pub(super) stamp: saves::Stamp,
    pub(super) rooms: Names,
    pub(super) objects: Names,
    pub(super) views: Names,
    pub(super) sprites: Names,
    pub(super) tunes: Names,
    pub(super) variables: Vec<String>,
    /// Each thing's home and first number.
    pub(super) things: Vec<(Option<RoomId>, ObjectId)>,
    pub(super) once: Vec<Once>,
    /// The state before the game starts, as a saved game holds it.
    first: Vec<u8>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub(super) text_variables: Vec<String>,
    /// The variable that holds a room's number, plus 1.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub(super) previous: Option<usize>,
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub(super) is_scenario: bool,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub(super) marks: Option<Marks>,
}

/// What tells the parts apart besides their names.
#[derive(Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Marks {
    /// Hashes of the texts that a room's rules print. In a scenario, one hash of its description.
    pub rooms: BTreeMap<RoomId, BTreeSet<u32>>,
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

pub type Uses = BTreeSet<(Option<RoomId>, u8)>;

/// A rule that fires only once.
#[derive(Clone, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Once {
    pub room: Option<RoomId>,
    /// Its verb, or the directive of an automatic rule.
    pub trigger: String,
    pub objects: [Option<ObjectId>; 2],
    /// Hashes of what it prints, and of what else it does.
    pub says: u32,
    pub does: u32,
}

impl Legend {
    pub fn of(compiled: &Compiled) -> Self {
        Self::of_game(&compiled.game)
    }

    pub fn of_game(game: &Game) -> Self {
        let label = |view: Option<u8>| {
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
            // Backwards, so that of a command's several wordings the first stands.
            for rule in rules.iter().rev() {
                if let Some(index) = rule.once {
                    once[index] = Once::of(game, room, rule);
                }
            }
        }
        let mut legend = Self {
            stamp: saves::stamp(game),
            rooms: names(&game.rooms, |id, room| match game.scenario {
                Some(_) => game.room_name(id),
                None => label(room.view),
            }),
            objects: names(&game.objects, |_, object| object.name.text.clone()),
            views: names(&game.views, |id, _| label(Some(id))),
            sprites: names(&game.sprites, |_, sprite| file(&sprite.picture.asset)),
            tunes: names(&game.tunes, |_, tune| file(tune)),
            variables: game.variables.iter().map(|it| it.name.clone()).collect(),
            things: game.things.iter().map(|it| (it.home, it.object)).collect(),
            once,
            first: Vec::new(),
            text_variables: (game.scenario.iter())
                .flat_map(|it| it.text_variables.iter().map(|it| it.name.clone()))
                .collect(),
            previous: game.scenario.as_ref().and_then(|it| it.previous),
            is_scenario: game.scenario.is_some(),
            marks: Some(Marks::of(game)),
        };
        let layout = legend.layout(game.things.iter().map(|it| it.portable).collect());
        legend.first = layout.encode(&State::initial(game, Random(1)));
        legend
    }

    fn layout(&self, portable: Vec<bool>) -> StateLayout {
        StateLayout::of_parts(
            self.rooms.keys().copied().collect(),
            self.sprites.keys().copied().collect(),
            portable,
            self.once.len(),
            self.variables.len(),
            self.text_variables.len(),
        )
    }

    /// As its author would call it.
    pub(super) fn room_name(&self, id: RoomId) -> String {
        let name = self.rooms.get(&id).filter(|_| self.is_scenario);
        name.cloned().unwrap_or_else(|| id.to_string())
    }

    pub(super) fn state_size(&self) -> usize {
        self.first.len()
    }

    /// None if the bytes, or the legend itself, are of the wrong length.
    pub(super) fn read(&self, bytes: &[u8]) -> Option<State> {
        let layout = self.layout(vec![false; self.things.len()]);
        let fits = bytes.len() == layout.size() && self.first.len() == layout.size();
        fits.then(|| layout.decode(bytes))
    }

    /// # Panics
    /// If it came from a file, and [`Self::read`] has not accepted a state.
    pub(super) fn first_state(&self) -> State {
        self.read(&self.first).expect("the legend is sound")
    }
}

impl Marks {
    fn of(game: &Game) -> Self {
        let printed = |effect: &Effect| match *effect {
            Effect::Print(text) => Some(words(game, text)),
            _ => None,
        };
        let texts = |rules: &[Rule]| match game.scenario {
            None => effects(rules)
                .filter_map(printed)
                .map(|it| hash(&it))
                .collect(),
            Some(_) => {
                let describes = |it: &&Rule| it.trigger == Trigger::Signal(Signal::Describe);
                let effects = rules.iter().filter(describes).flat_map(Rule::all_effects);
                let description = String::from_iter(effects.filter_map(printed));
                BTreeSet::from_iter((!description.is_empty()).then(|| hash(&description)))
            }
        };
        let part = |contents, used: fn(&Effect) -> Option<u8>| PartMarks {
            contents,
            uses: uses(game, used),
        };
        // Without its name, since renaming it changes that in its description too.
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
            rooms: (game.rooms.iter())
                .map(|(&id, room)| (id, texts(&room.rules)))
                .collect(),
            ways: uses(game, |effect| match *effect {
                Effect::Move(room) => Some(room),
                Effect::SetExit(_, room) => room,
                _ => None,
            }),
            objects: part(descriptions, |effect| match *effect {
                Effect::Replace(_, object) => Some(object),
                _ => None,
            }),
            views: part(pictures, |effect| match *effect {
                Effect::SetView(view) => Some(view),
                _ => None,
            }),
            sprites: part(sprites, |effect| match *effect {
                Effect::ShowSprite(sprite) => Some(sprite),
                _ => None,
            }),
            tunes: part(hashes(&game.tunes, file), |effect| match *effect {
                Effect::PlayTune(tune) => tune,
                _ => None,
            }),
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

    fn of(game: &Game, room: Option<RoomId>, rule: &Rule) -> Self {
        let (trigger, objects) = match rule.trigger {
            Trigger::Command(order) => (verb_name(game, order.verb), [order.first, order.second]),
            Trigger::Entry => ("#ENTREE".into(), [None; 2]),
            Trigger::Action => ("#ACTION".into(), [None; 2]),
            Trigger::EachTurn => ("#CHAQUE_TOUR".into(), [None; 2]),
            Trigger::Sentence(_) | Trigger::Button(_) | Trigger::Signal(_) => Default::default(),
        };
        let (mut says, mut does) = (String::new(), String::new());
        for effect in &rule.effects {
            match *effect {
                Effect::Print(text) => says += &words(game, text),
                Effect::SetExit(way, to) => {
                    does += &format!("x{}{}", way.keyword(), to.unwrap_or(0))
                }
                Effect::Appear(object) => does += &format!("a{object}"),
                Effect::Vanish(_) => does += "d",
                Effect::Replace(_, object) => does += &format!("r{object}"),
                Effect::SetStatus(_, status) => does += status.keyword(),
                Effect::Move(room) => does += &format!("m{room}"),
                Effect::Assign(..) => does += "=",
                Effect::SetView(view) => does += &format!("v{view}"),
                _ => {}
            }
        }
        Self {
            room,
            trigger,
            objects,
            says: hash(&says),
            does: hash(&does),
        }
    }
}

/// As scripts spell a standard verb; the first word of an author's own.
pub fn verb_name(game: &Game, verb: Verb) -> String {
    let standard = Verb::STANDARD.iter().find(|(known, _)| *known == verb);
    let own = game.verb_words.get(&verb).and_then(|words| words.first());
    let name = standard.map(|(_, name)| *name);
    (name.or(own.map(|word| &word.text[..])).unwrap_or_default()).to_uppercase()
}

/// Without the values that it shows.
pub fn words(game: &Game, text: TextId) -> String {
    let pieces = game.texts[text.0].pieces.iter();
    let literals = pieces.filter_map(|piece| match piece {
        Piece::Literal(words) => Some(&words[..]),
        _ => None,
    });
    literals.collect()
}

fn names<T>(numbered: &BTreeMap<u8, T>, name: impl Fn(u8, &T) -> String) -> Names {
    let named = numbered.iter().map(|(&id, it)| (id, name(id, it)));
    named.collect()
}

fn uses(game: &Game, used: fn(&Effect) -> Option<u8>) -> Uses {
    let of_list = |(room, rules)| effects(rules).filter_map(used).map(move |id| (room, id));
    game.rule_lists().flat_map(of_list).collect()
}

fn hashes<T>(numbered: &BTreeMap<u8, T>, hash: impl Fn(&T) -> Option<u32>) -> BTreeMap<u8, u32> {
    let hashed = numbered
        .iter()
        .filter_map(|(&id, it)| Some((id, hash(it)?)));
    hashed.collect()
}

fn hash(text: &str) -> u32 {
    crc32fast::hash(text.as_bytes())
}
