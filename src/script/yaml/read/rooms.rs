//! Reads rooms and their lists, and splices in the entries of the tags that a room uses.

use super::Reader;
use super::fields::{Fields, MAX_ITEMS};
use crate::diagnostic::{Diagnostic, tr};
use crate::game::LAST_ROOM;
use crate::script::yaml::keys::{self, Key};
use crate::script::yaml::scalar::Scalar;
use crate::script::yaml::syntax::{Action, Choice, Declaration, Exit, Init, Object, Place, Room};
use crate::script::yaml::tree::{MAX_REPEATED, Node, Value, given_twice, too_repeated};
use std::collections::BTreeMap;

/// The most choices, actions or objects that a room may have. The limit is low because the words
/// that the player types for each entry are compared with those of every other.
const MAX_TYPED: usize = 100;

/// A named set of lists, which rooms include with `tag_before` or `tag_after`.
struct Tag<'a> {
    name: Scalar,
    fields: Fields<'a>,
    /// The tag's approximate size in bytes: see [`Node::weight`].
    weight: usize,
    is_used: bool,
}

struct Tags<'a> {
    by_name: BTreeMap<String, Tag<'a>>,
    /// The total weight of the tags included so far, which [`MAX_REPEATED`] limits.
    repeated: usize,
}

impl Reader<'_> {
    pub fn rooms(&mut self, root: &Fields) -> Vec<Room> {
        let mut tags = self.tags(root);
        let nodes = root.items(Key::Rooms);
        if nodes.is_empty() {
            self.missing(root, Key::Rooms);
        }
        if let Some(extra) = nodes.get(usize::from(LAST_ROOM)) {
            let message = tr!(
                "a game has at most {LAST_ROOM} rooms, and this one has {}",
                "un jeu a au plus {LAST_ROOM} salles, et celui-ci en a {}",
                nodes.len()
            );
            self.report
                .push(Diagnostic::error("too-many", message).at(&extra.span));
            return Vec::new();
        }
        let mut rooms: Vec<Room> = Vec::new();
        for node in nodes {
            let last_number = rooms.last().map(|room| room.number);
            let Some(room) = self.room(node, last_number, &mut tags) else {
                continue;
            };
            let key = room.id.key();
            match rooms.iter().find(|other| other.id.key() == key) {
                Some(first) => self.report.push(given_twice(&room.id, &first.id)),
                None => rooms.push(room),
            }
        }
        for Tag { name, .. } in tags.by_name.values().filter(|tag| !tag.is_used) {
            let message = tr!(
                "no room uses the tag `{name}`",
                "aucune salle n'utilise le tag `{name}`"
            );
            self.report
                .push(Diagnostic::warning("unused-tag", message).at(&name.span()));
        }
        rooms
    }

    fn tags<'a>(&mut self, root: &Fields<'a>) -> Tags<'a> {
        let mut by_name: BTreeMap<_, Tag> = BTreeMap::new();
        for node in root.items(Key::Tags) {
            if let Some(fields) = self.fields(node, keys::TAG, &tr!("a tag", "un tag"))
                && let Some(name) = self.required(&fields, Key::Name)
            {
                let tag = Tag {
                    name: name.clone(),
                    fields,
                    weight: node.weight,
                    is_used: false,
                };
                if let Some(first) = by_name.insert(name.key(), tag) {
                    self.report.push(given_twice(&name, &first.name));
                }
            }
        }
        Tags {
            by_name,
            repeated: 0,
        }
    }

    fn room(&mut self, node: &Node, last_number: Option<u32>, tags: &mut Tags) -> Option<Room> {
        let fields = self.fields(node, keys::ROOM, &tr!("a room", "une salle"))?;
        let mut room = Room {
            id: self.required(&fields, Key::Id)?,
            number: self.room_number(&fields, last_number),
            has_number: fields.has(Key::Num),
            text: self.prose(&fields, Key::Text),
            label: self.text(&fields, Key::Button),
            cues: self.cues(&fields),
            init: Vec::new(),
            choices: Vec::new(),
            objects: Vec::new(),
            actions: Vec::new(),
            events: Vec::new(),
            span: fields.span.clone(),
        };
        self.ignore_style(&fields);
        self.splice(&fields, Key::TagBefore, tags, &mut room);
        self.lists(&fields, &mut room);
        self.splice(&fields, Key::TagAfter, tags, &mut room);
        self.limit(&mut room.choices, MAX_TYPED, Key::Choices, &fields);
        self.limit(&mut room.actions, MAX_TYPED, Key::Actions, &fields);
        self.limit(&mut room.objects, MAX_TYPED, Key::Objects, &fields);
        self.limit(&mut room.events, MAX_ITEMS, Key::Events, &fields);
        Some(room)
    }

    fn room_number(&mut self, fields: &Fields, last: Option<u32>) -> u32 {
        let next = last.map_or(1, |last| last.saturating_add(1));
        let Some(written) = self.text(fields, Key::Num) else {
            return next;
        };
        let fault = match written.number::<u32>() {
            Some(number) if Some(number) > last => return number,
            Some(_) => tr!(
                "`num` must rise through the file, and the room before is number {}",
                "`num` doit croître au fil du fichier, et la salle précédente a le numéro {}",
                next - 1
            ),
            None => tr!(
                "expected a room's number, found `{written}`",
                "il faut ici un numéro de salle, et non `{written}`"
            ),
        };
        self.report
            .push(Diagnostic::error("invalid-room-number", fault).at(&written.span()));
        next
    }

    /// Appends to `room` the lists of each tag that is named under `key`.
    fn splice(&mut self, fields: &Fields, key: Key, tags: &mut Tags, room: &mut Room) {
        for name in self.scalars(fields.items(key)) {
            let Some(tag) = tags.by_name.get_mut(&name.key()) else {
                let message = tr!("there is no tag `{name}`", "le tag `{name}` n'existe pas");
                let known = tags.by_name.values().map(|tag| tag.name.text());
                let fault = Diagnostic::error("unknown-tag", message).at(&name.span());
                self.report.push(fault.suggest(name.text(), known));
                continue;
            };
            tag.is_used = true;
            let had_room = tags.repeated <= MAX_REPEATED;
            tags.repeated += tag.weight;
            if tags.repeated <= MAX_REPEATED {
                self.lists(&tag.fields, room);
            } else if had_room {
                let fault = too_repeated(&tr!("tags", "les tags"), &name.span());
                self.report.push(fault);
            }
        }
    }

    /// Appends to `room` the five lists in `fields`, which are the room's own or a tag's.
    fn lists(&mut self, fields: &Fields, room: &mut Room) {
        (room.init).extend(self.each(fields, Key::Init, Self::init));
        (room.choices).extend(self.each(fields, Key::Choices, Self::choice));
        (room.objects).extend(self.each(fields, Key::Objects, Self::object));
        (room.actions).extend(self.each(fields, Key::Actions, Self::action));
        (room.events).extend(self.each(fields, Key::Events, Self::local_event));
    }

    fn init(&mut self, node: &Node) -> Option<Init> {
        let fields = self.fields(node, keys::INIT, &tr!("an `init`", "un `init`"))?;
        self.exclusive(&fields, [Key::TextVar, Key::Var], || {
            tr!(
                "give each variable an entry of its own, starting with `-`",
                "donnez à chaque variable son propre bloc, qui commence par `-`"
            )
        });
        let is_text = fields.has(Key::TextVar);
        let variable = Declaration {
            name: self.required(&fields, if is_text { Key::TextVar } else { Key::Var })?,
            value: fields.node(Key::Value).and_then(|node| self.scalar(node)),
            description: self.prose(&fields, Key::Description),
        };
        Some(Init { is_text, variable })
    }

    fn choice(&mut self, node: &Node) -> Option<Choice> {
        let fields = match node.value {
            Value::Scalar(ref room) => Fields::only(Key::To, room, node),
            _ => self.fields(node, keys::CHOICE, &tr!("a choice", "un choix"))?,
        };
        let mut attempt = self.attempt(&fields);
        self.useless_without(&fields, &[Key::TextOk], Key::If);
        if !fields.has(Key::If) {
            attempt.success.text.clear();
        }
        let to = self.required(&fields, Key::To)?;
        attempt.success.exit = Some(Exit::Chosen(to.clone()));
        Some(Choice {
            command: self.text(&fields, Key::Command).or_else(|| to.variable()),
            to,
            attempt,
        })
    }

    pub fn action(&mut self, node: &Node) -> Option<Action> {
        let fields = self.fields(node, keys::ACTION, &tr!("an action", "une action"))?;
        let needs_verb =
            fields.has(Key::Target) || !(fields.has(Key::Alias) || fields.has(Key::Button));
        Some(Action {
            verb: match needs_verb {
                true => self.required(&fields, Key::Verb),
                false => self.text(&fields, Key::Verb),
            },
            targets: self.scalars(fields.items(Key::Target)),
            aliases: self.scalars(fields.items(Key::Alias)),
            attempt: self.attempt(&fields),
        })
    }

    fn object(&mut self, node: &Node) -> Option<Object> {
        let fields = match node.value {
            Value::Scalar(ref name) => Fields::only(Key::Name, name, node),
            _ => self.fields(node, keys::OBJECT, &tr!("an object", "un objet"))?,
        };
        let when_seen = [
            Key::FurnitureDescription,
            Key::FurnitureReaction,
            Key::PickupReaction,
        ];
        self.useless_without(&fields, &when_seen, Key::Location);
        self.useless_without(&fields, &[Key::RemoveText], Key::Remove);
        let place = match self.text(&fields, Key::Location) {
            _ if self.is_true(&fields, Key::Remove) => Place::Confiscated,
            Some(place) if place.is(&["inventory", "inventaire"]) => Place::Inventory,
            Some(place) if !place.is(&["invisible"]) => Place::Furniture(place),
            _ => Place::Invisible,
        };
        Some(Object {
            name: self.required(&fields, Key::Name)?,
            place,
            description: self.prose(&fields, Key::Description),
            furniture_description: self.prose(&fields, Key::FurnitureDescription),
            pickup_text: self.prose(&fields, Key::PickupText),
            remove_text: self.prose(&fields, Key::RemoveText),
            furniture_label: self.text(&fields, Key::FurnitureReaction),
            pickup_label: self.text(&fields, Key::PickupReaction),
            examine_label: self.text(&fields, Key::ObjectReaction),
            synonyms: self.scalars(fields.items(Key::Synonyms)),
            article: self.text(&fields, Key::Article),
            span: fields.span.clone(),
        })
    }
}
