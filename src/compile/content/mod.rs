//! The game as resources: the rooms, views, texts, songs and screens that the engine asks for by id.

mod bytecode;
mod code;
mod groups;
mod local_sounds;
mod local_texts;
mod ops;
mod pictures;
pub mod placeholder;
mod rooms;
mod screens;
mod views;
mod zones;

pub use code::{Code, pattern};
pub use groups::Groups;
pub use ops::{Instructions, OPERATORS, Op};
pub use rooms::{output_queue_bytes, routine_rule};
pub use zones::{zone_holds, zone_point};

use super::layout::{self, NO_VIEW};
use super::words::PackedTexts;
use super::{Context, StateLayout};
use crate::diagnostic::{Diagnostic, Diagnostics, Message, Span, tr};
use crate::game::{
    Asset, Game, ObjectId, Random, RoomId, Rule, Signal, State, TextId, Trigger, ViewId,
};
use crate::media::music::Song;
use std::cell::RefCell;
use std::collections::{BTreeMap, BTreeSet};
use std::ops::Range;

/// The kinds of resource, in the order in which spare memory is given to them. Pictures never get
/// any.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Kind {
    Sound,
    Text,
    Description,
    InitialState,
    PlainView,
    PlainRoom,
    Tune,
    ScreenText,
    Lexicon,
    Room,
    View,
    ScreenPicture,
}

pub enum Body {
    Bytes(Vec<u8>),
    Song(Song),
    /// A room's bytes, and the offset in them of each of its sounds, which must be relocated.
    Room(Vec<u8>, Vec<(usize, Song)>),
}

pub struct Resource {
    pub kind: Kind,
    pub body: Body,
    /// What reports and errors call it.
    pub name: Message,
    pub span: Option<Span>,
}

impl Resource {
    fn new(kind: Kind, bytes: Vec<u8>, name: impl Into<Message>, span: Option<&Span>) -> Self {
        Self {
            kind,
            body: Body::Bytes(bytes),
            name: name.into(),
            span: span.cloned(),
        }
    }

    pub fn len(&self) -> usize {
        match &self.body {
            Body::Bytes(bytes) | Body::Room(bytes, _) => bytes.len(),
            Body::Song(song) => song.len(),
        }
    }

    /// The bytes of the resource. A song is relocated to `address`, and a room's sounds to `sound_buffer`.
    pub fn bytes_at(&self, address: usize, sound_buffer: usize) -> Vec<u8> {
        match &self.body {
            Body::Bytes(bytes) => bytes.clone(),
            Body::Song(song) => song.relocated(address as u16),
            Body::Room(bytes, sounds) => {
                let mut bytes = bytes.clone();
                for (offset, song) in sounds {
                    bytes[*offset..][..song.len()]
                        .copy_from_slice(&song.relocated(sound_buffer as u16));
                }
                bytes
            }
        }
    }
}

pub type Id = usize;

/// Each kind of resource has a run of ids. A field holds the id of number 0, or for descriptions
/// that of number 1.
pub struct Ids {
    pub rooms: Id,
    pub views: Id,
    pub descriptions: Id,
    pub tunes: Id,
    pub sounds: Id,
    pub initial_state: Id,
    /// The id of each text that a rule of every room prints.
    texts: BTreeMap<TextId, Id>,
}

pub struct Content {
    pub ids: Ids,
    pub resources: BTreeMap<Id, Resource>,
    pub everywhere: bytecode::SharedRules,
    pub script_lines: super::ScriptLines,
    pub instructions: Instructions,
    pub text_cache_bytes: usize,
    pub sound_buffer_bytes: usize,
    pub placeholder: Vec<u8>,
    pub intro: screens::Record,
    pub ending: screens::Record,
    /// The ids of the parts of the lexicon, which come last.
    pub lexicon: Range<Id>,
}

impl Content {
    pub fn new(
        game: &Game,
        layout: &StateLayout,
        texts: &PackedTexts,
        used: RefCell<Instructions>,
        context: &Context,
        faults: &mut Diagnostics,
    ) -> Self {
        let ids = Ids::new(game);
        let local_texts = local_texts::LocalTexts::new(game, &ids, texts);
        let local_sounds = local_sounds::LocalSounds::new(game, context);
        let coder = bytecode::Coder {
            game,
            layout,
            texts,
            ids: &ids,
            stores_room_names: game.reports_chains(),
            local_texts: &local_texts,
            local_sounds: &local_sounds,
            used: &used,
            script_lines: RefCell::default(),
        };
        let mut resources = BTreeMap::new();
        for (&number, room) in &game.rooms {
            faults.extend(rooms::unsupported_rule(game, room));
            resources.insert(ids.room(number), rooms::resource(&coder, number, room));
        }
        let (placeholder, views) = views::resources(game, layout, texts, context, faults);
        resources.extend(
            views
                .into_iter()
                .map(|(number, view)| (ids.view(number), view)),
        );
        let text = |kind, id: TextId, name: Message| {
            Resource::new(
                kind,
                texts.text(id).to_vec(),
                name,
                Some(&game.texts[id].span),
            )
        };
        for (&number, object) in &game.objects {
            let name = tr!(
                "the description of object {number}",
                "la description de l'objet {number}"
            );
            let id = ids.description(number);
            let description = object
                .description
                .filter(|_| !local_texts.only_in_rooms.contains(&id));
            resources.extend(description.map(|it| (id, text(Kind::Description, it, name))));
        }
        for (&text_id, &id) in &ids.texts {
            // A text that rooms hold too has less need of spare memory.
            let kind = match local_texts.also_in_rooms.contains(&id) {
                true => Kind::Description,
                false => Kind::Text,
            };
            let name = tr!(
                "a text of every room",
                "un texte commun à toutes les salles"
            );
            resources.insert(id, text(kind, text_id, name));
        }
        resources.extend(songs(&game.tunes, Kind::Tune, ids.tunes, context, faults));
        resources.extend(songs(
            &game.sounds,
            Kind::Sound,
            ids.sounds,
            context,
            faults,
        ));
        for &number in local_sounds.0.keys() {
            resources.remove(&(ids.sounds + usize::from(number)));
        }
        let state = layout.encode(&State::initial(game, Random(1)));
        let state = Resource::new(
            Kind::InitialState,
            state[layout::ROOM..].to_vec(),
            tr!("the first state", "l'état de départ"),
            None,
        );
        resources.insert(ids.initial_state, state);

        let mut add_screens =
            |part| screens::add(game, part, texts, context, &mut resources, faults);
        let (intro, ending) = (
            add_screens(screens::Part::Intro),
            add_screens(screens::Part::Ending),
        );
        Self {
            everywhere: coder.everywhere_rules(),
            script_lines: coder.script_lines.take(),
            instructions: used.take(),
            text_cache_bytes: local_texts.cache_bytes,
            sound_buffer_bytes: local_sounds.buffer_bytes(),
            ids,
            resources,
            placeholder,
            intro,
            lexicon: ending.ids.end..ending.ids.end,
            ending,
        }
    }

    pub fn add_lexicon(&mut self, parts: &[Vec<u8>]) {
        for part in parts {
            let name = tr!("a part of the lexicon", "une partie du lexique");
            let resource = Resource::new(Kind::Lexicon, part.clone(), name, None);
            self.resources.insert(self.lexicon.end, resource);
            self.lexicon.end += 1;
        }
    }

    /// One more than the highest id.
    pub fn id_count(&self) -> usize {
        self.lexicon.end
    }

    pub fn largest(&self, kinds: &[Kind]) -> Option<&Resource> {
        let chosen = self
            .resources
            .values()
            .filter(|it| kinds.contains(&it.kind));
        chosen.max_by_key(|it| it.len())
    }
}

impl Ids {
    fn new(game: &Game) -> Self {
        fn slots<T>(numbered: &BTreeMap<impl Copy + Into<u8>, T>) -> usize {
            numbered
                .keys()
                .last()
                .map_or(1, |&last| usize::from(last.into()) + 1)
        }
        let views = slots(&game.rooms);
        let descriptions = views + slots(&game.views);
        let tunes = descriptions + slots(&game.objects);
        let sounds = tunes + slots(&game.tunes);
        let first_text = sounds + slots(&game.sounds);
        // The status line must never wait for the disc.
        let rules =
            (game.everywhere.iter()).filter(|it| it.trigger != Trigger::Signal(Signal::Status));
        let printed = BTreeSet::from_iter(rules.flat_map(Rule::texts));
        Self {
            rooms: 0,
            views,
            descriptions,
            tunes,
            sounds,
            initial_state: first_text + printed.len(),
            texts: printed.into_iter().zip(first_text..).collect(),
        }
    }

    fn room(&self, room: RoomId) -> Id {
        self.rooms + usize::from(room.0)
    }

    /// [`NO_VIEW`] has a resource too.
    fn view(&self, view: ViewId) -> Id {
        const { assert!(NO_VIEW == 0) };
        self.views + usize::from(view.0)
    }

    fn description(&self, object: ObjectId) -> Id {
        self.descriptions + usize::from(object.0) - 1
    }

    fn tune(&self, number: u8) -> Id {
        self.tunes + usize::from(number)
    }
}

pub fn song(asset: &Asset, context: &Context) -> Result<Song, Diagnostic> {
    let cache = &context.caches.songs;
    let song = cache.get(&asset.bytes, || Song::read(&asset.bytes, &asset.path));
    song.map_err(|mut fault| {
        fault.span.get_or_insert_with(|| asset.span.clone());
        fault
    })
}

fn songs(
    assets: &BTreeMap<u8, Asset>,
    kind: Kind,
    first: Id,
    context: &Context,
    faults: &mut Diagnostics,
) -> Vec<(Id, Resource)> {
    let mut songs = Vec::new();
    for (&number, asset) in assets {
        match song(asset, context) {
            Ok(song) => {
                let series = if kind == Kind::Tune {
                    tr!("tune", "la musique")
                } else {
                    tr!("sound", "le son")
                };
                let resource = Resource {
                    kind,
                    body: Body::Song(song),
                    name: tr!("{series} {number}"; series),
                    span: Some(asset.span.clone()),
                };
                songs.push((first + usize::from(number), resource));
            }
            Err(fault) => faults.push(fault),
        }
    }
    songs
}
