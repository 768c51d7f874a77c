//! Reads what the lines under an object say of it: its natures, its place, its key and its route.

use super::Reader;
use super::arguments::{expected, keyword};
use super::keywords::{ArgumentKind, Directive, Word};
use super::lines::Line;
use super::symbols::Kind;
use crate::diagnostic::{Diagnostic, Span, tr};
use crate::game::{Location, Nature, ObjectId, RoomId, Status, Target, Traits};
use std::collections::BTreeMap;

impl<'a> Reader<'a> {
    pub fn has_nature(&self, id: ObjectId, nature: Nature) -> bool {
        (self.game.traits(id)).is_some_and(|traits| traits.natures.has(nature))
    }

    /// Starts an object's traits with its natures and first states, which other objects' lines need
    /// to know. Returns the keywords among them that are about grammar.
    pub fn natures(&mut self, opening: &'a Line) -> Vec<&'static str> {
        let (mut traits, mut marks) = (Traits::new(Location::Nowhere, &opening.span), Vec::new());
        let lines = self.script.owned_by(opening);
        let lines = lines.filter(|line| line.directive.name == "NATURE");
        let (states, natures): (Vec<_>, Vec<_>) = (lines.flat_map(|line| line.arguments.clone()))
            .partition(|span| Word::find(ArgumentKind::State, span.text()).is_some());
        for span in &natures {
            let Some(word) = Word::find(ArgumentKind::Nature, span.text()) else {
                let words = Word::all(ArgumentKind::Nature).chain(Word::all(ArgumentKind::State));
                let fault = expected(&tr!("a nature or a state", "une nature ou un état"), span);
                let fixed = self.spell(ArgumentKind::Nature, "FIXE");
                self.report.push(match keyword(span).as_str() {
                    "PORTABLE" => fault.hint(tr!(
                        "an object can be taken unless it is `{fixed}`: leave this out",
                        "un objet se prend, à moins d'être `{fixed}` : retirez ceci"
                    )),
                    _ => self.with_choices(fault, span, words),
                });
                continue;
            };
            let nature = match word.name {
                "FIXE" => {
                    traits.fixed = true;
                    continue;
                }
                "DECOR" => Nature::Scenery,
                "CONTENANT" => Nature::Container,
                "SUPPORT" => Nature::Supporter,
                "OUVRABLE" => Nature::Openable,
                "LAMPE" => Nature::Lamp,
                "VETEMENT" => Nature::Wearable,
                "PERSONNE" => Nature::Person,
                "TRANSPARENT" => {
                    traits.natures = traits.natures.with(Nature::Container);
                    Nature::Transparent
                }
                mark => {
                    marks.push(mark);
                    continue;
                }
            };
            traits.natures = traits.natures.with(nature);
        }
        self.check_one_way_to_hold(&traits, &natures);
        let states = self.statuses(&states);
        traits.statuses = states.iter().fold(traits.statuses, |all, &it| all.with(it));
        traits.starts_unlocked = states.contains(&Status::Unlocked);
        if let Some(id) = opening.id() {
            self.world().objects.insert(id, traits);
        }
        marks
    }

    /// Reports an object that is both a container and a supporter. The state has only one place for
    /// what a thing holds, so closing it would shut away what lies on it.
    fn check_one_way_to_hold(&mut self, traits: &Traits, natures: &[Span]) {
        let is_supporter = |span: &&Span| {
            Word::find(ArgumentKind::Nature, span.text()).is_some_and(|it| it.name == "SUPPORT")
        };
        if let Some(span) = natures.iter().find(is_supporter)
            && traits.natures.has(Nature::Container)
        {
            let message = tr!(
                "an object cannot be both a container and a supporter",
                "un objet ne peut pas être à la fois un contenant et un support"
            );
            let hint = tr!(
                "make two objects of it, such as a desk and its drawer",
                "faites-en deux objets, par exemple un bureau et son tiroir"
            );
            let fault = Diagnostic::error("contradiction", message).at(span);
            self.report.push(fault.hint(hint));
        }
    }

    /// Reads a list of states, and reports those that contradict an earlier one.
    pub fn statuses(&mut self, words: &[Span]) -> Vec<Status> {
        let mut read: Vec<(Status, &Span)> = Vec::new();
        for word in words {
            let Some(status) = self.status(word) else {
                continue;
            };
            let clashes = |other: Status| {
                let both = [status, other];
                other == status.opposite()
                    || both.contains(&Status::Open) && both.contains(&Status::Locked)
            };
            if let Some((_, earlier)) = read.iter().find(|(other, _)| clashes(*other)) {
                let message = tr!(
                    "this contradicts `{}`",
                    "ceci contredit `{}`",
                    earlier.text()
                );
                (self.report).push(Diagnostic::error("contradiction", message).at(word));
            }
            read.push((status, word));
        }
        read.into_iter().map(|(status, _)| status).collect()
    }

    /// Reads the lines that only an object has.
    pub fn traits(&mut self, opening: &Line, lines: &[&'a Line]) {
        let Some(id) = opening.id() else { return };
        let Some(mut traits) = self.game.traits(id).cloned() else {
            return;
        };
        let mut given = BTreeMap::new();
        for &line in lines {
            let (name, first) = (line.directive.name, &line.arguments[0]);
            match name {
                "NATURE" => continue,
                "MOTS" => {
                    self.add_nouns(id, &line.arguments);
                    continue;
                }
                "LIEU" => self.start(line, &mut traits),
                "CLE" => traits.key = self.key(id, first),
                "CAPACITE" => {
                    self.check_holder(id, &line.keyword);
                    let what = tr!("a capacity", "une capacité");
                    traits.capacity = self.number(first, 1..=u8::MAX, &what);
                }
                _ => traits.route = self.rooms_in(&line.arguments),
            }
            if let Some(first) = given.insert(name, line) {
                let name = self.script.spell(name);
                let what = tr!("for this object, `{name}`", "pour cet objet, `{name}`");
                self.given_twice(&what, line, first);
            }
        }
        if let (Some(route), [_, _, ..]) = (given.get("TRAJET"), &traits.rooms[..]) {
            let message = tr!(
                "an object that is in several rooms cannot follow a route",
                "un objet présent dans plusieurs salles ne peut pas suivre un trajet"
            );
            (self.report).push(Diagnostic::error("contradiction", message).at(&route.span));
        }
        if self.doors.contains(&id) {
            let is_in_rooms = traits.start.room().is_some() || !traits.rooms.is_empty();
            let elsewhere = given.get("LIEU").filter(|_| !is_in_rooms);
            if let Some(line) = elsewhere.or(given.get("TRAJET")) {
                self.report.push_last_of_line(self.door_elsewhere(line));
            }
        } else if !given.contains_key("LIEU") {
            self.check_not_everywhere(opening);
            // An object starts on its route, wherever it is declared.
            let above: Option<RoomId> = self.script.room_above(opening).and_then(Line::id);
            let room = above
                .filter(|room| traits.route.is_empty() || traits.route.contains(room))
                .or(traits.route.first().copied());
            traits.start = room.map_or(Location::Nowhere, Location::Room);
        }
        self.world().objects.insert(id, traits);
    }

    /// The error for a line that would take a door out of its rooms.
    fn door_elsewhere(&self, line: &Line) -> Diagnostic {
        let exit = self.script.spell("SORTIE");
        let message = tr!(
            "this object is a door, so it stands in the rooms whose exits name it",
            "cet objet est une porte : il se trouve dans les salles dont une sortie le nomme"
        );
        let hint = tr!(
            "for a secret passage, leave the exit out, and have a rule open it with `{exit}`",
            "pour un passage secret, omettez la sortie, et faites-la ouvrir par une règle avec `{exit}`"
        );
        Diagnostic::error("contradiction", message)
            .at(&line.span)
            .hint(hint)
    }

    /// Warns of an object with no place that follows `#PARTOUT`, where it might seem to be in every room.
    fn check_not_everywhere(&mut self, opening: &Line) {
        let Some(room) = self.script.room_above(opening) else {
            return;
        };
        let between = &self.script.lines[room.index..opening.index];
        if between.iter().any(|line| line.directive.name == "PARTOUT") {
            let [at, everywhere] = ["LIEU", "PARTOUT"].map(|it| self.script.spell(it));
            let message = tr!(
                "this object starts in the last room above it, in spite of `{everywhere}`",
                "cet objet commence dans la dernière salle qui précède, malgré `{everywhere}`"
            );
            let hint = tr!(
                "say where it starts with `{at} place` or, for scenery, `{at} {}`",
                "donnez son lieu de départ par `{at} lieu` ou, pour un décor, `{at} {}`",
                everywhere.trim_start_matches('#')
            );
            let fault = Diagnostic::warning("unclear-place", message).at(&opening.span);
            self.report.push(fault.hint(hint));
        }
    }

    fn rooms_in(&mut self, names: &[Span]) -> Vec<RoomId> {
        let rooms = names.iter().filter_map(|name| self.id(Kind::Room, name));
        rooms.collect()
    }

    fn start(&mut self, line: &Line, traits: &mut Traits) {
        let place = &line.arguments[0];
        let is_everywhere = self.symbols.kind_of(place).is_none()
            && Directive::find(place.text()).is_some_and(|it| it.name == "PARTOUT");
        if is_everywhere || line.arguments.len() > 1 {
            traits.rooms = match is_everywhere {
                true => self.script.all("SALLE").filter_map(Line::id).collect(),
                false => self.rooms_in(&line.arguments),
            };
            if !traits.fixed && !traits.natures.has(Nature::Scenery) {
                let is = self.script.spell("NATURE");
                let scenery = self.spell(ArgumentKind::Nature, "DECOR");
                let message = tr!(
                    "only scenery, or a fixed object, can be in several rooms",
                    "seul un décor, ou un objet fixe, peut être dans plusieurs salles"
                );
                let hint = tr!(
                    "give the object `{is} {scenery}`",
                    "donnez à l'objet `{is} {scenery}`"
                );
                (self.report).push(
                    Diagnostic::error("wrong-nature", message)
                        .at(&line.span)
                        .hint(hint),
                );
            }
            return;
        }
        traits.start = match self.location(place) {
            Some(Location::Here) => {
                let room = self.script.room_above(line).and_then(Line::id);
                room.map_or(Location::Nowhere, Location::Room)
            }
            Some(Location::In(Target::Noun | Target::Second)) => {
                self.report
                    .push(expected(&tr!("a place", "un lieu"), place));
                Location::Nowhere
            }
            location => location.unwrap_or(Location::Nowhere),
        };
        if traits.start == Location::Worn {
            traits.natures = traits.natures.with(Nature::Wearable);
        }
    }

    pub fn not_wearable(&self, span: &Span) -> Diagnostic {
        let is = self.script.spell("NATURE");
        let wearable = self.spell(ArgumentKind::Nature, "VETEMENT");
        let message = tr!(
            "only clothing can be worn",
            "seul un vêtement peut être porté sur soi"
        );
        let hint = tr!(
            "give the object `{is} {wearable}`",
            "donnez à l'objet `{is} {wearable}`"
        );
        Diagnostic::error("wrong-nature", message)
            .at(span)
            .hint(hint)
    }

    /// Reports an object that nothing can be in or on. Returns whether something can.
    pub fn check_holder(&mut self, id: ObjectId, span: &Span) -> bool {
        let is_holder =
            self.has_nature(id, Nature::Container) || self.has_nature(id, Nature::Supporter);
        if !is_holder {
            let (name, is) = (self.object_name(id), self.script.spell("NATURE"));
            let [container, supporter] =
                ["CONTENANT", "SUPPORT"].map(|it| self.spell(ArgumentKind::Nature, it));
            let message = tr!(
                "nothing can be in or on `{name}`",
                "rien ne peut être dans ni sur `{name}`"
            );
            let hint = tr!(
                "give it `{is} {container}` or `{is} {supporter}`",
                "donnez-lui `{is} {container}` ou `{is} {supporter}`"
            );
            (self.report).push(
                Diagnostic::error("wrong-nature", message)
                    .at(span)
                    .hint(hint),
            );
        }
        is_holder
    }

    fn key(&mut self, lock: ObjectId, span: &Span) -> Option<ObjectId> {
        let key = self.single_thing(span)?;
        if key == lock {
            let message = tr!(
                "an object cannot be its own key: this line goes under what the key opens",
                "un objet ne peut pas être sa propre clé : cette ligne va sous ce que la clé ouvre"
            );
            return (self.report).fail(Diagnostic::error("own-key", message).at(span));
        }
        Some(key)
    }

    /// Reports the objects that start inside themselves, and leaves them nowhere.
    pub fn check_starts(&mut self) {
        let Some(world) = &mut self.game.world else {
            return;
        };
        let mut faulty = Vec::new();
        for id in Vec::from_iter(world.objects.keys().copied()) {
            let holder = |id: &ObjectId| match world.objects.get(id)?.start {
                Location::In(Target::Named(holder)) => Some(holder),
                _ => None,
            };
            let chain = std::iter::successors(holder(&id), holder).take(world.objects.len());
            let mut chain = Vec::from_iter(chain);
            if let Some(end) = chain.iter().position(|&it| it == id)
                && let Some(traits) = world.objects.get_mut(&id)
            {
                traits.start = Location::Nowhere;
                chain.truncate(end + 1);
                chain.insert(0, id);
                faulty.push((traits.span.clone(), chain));
            }
        }
        for (span, chain) in faulty {
            let names = Vec::from_iter(chain.into_iter().map(|id| self.object_name(id)));
            let message = tr!(
                "`{}` starts inside itself: {}",
                "`{}` commence à l'intérieur de lui-même : {}",
                names[0],
                names.join(" -> ")
            );
            (self.report).push(Diagnostic::error("inside-itself", message).at(&span));
        }
    }
}
