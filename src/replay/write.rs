//! Writes the lines of a replay, for the commands that generate one.

use super::state::{score_variable, thing_meant};
use crate::cpc::{CrtcType, Model};
use crate::files::{self, Files, escaped};
use crate::game::{
    Direction, Entity, Game, ObjectId, Outcome, Place, State, Status, ThingId, VariableId,
};
use crate::session::Setup;
use crate::text::quoted;
use std::collections::BTreeSet;
use std::path::{Component, Path};

/// Returns the path by which a replay in `folder` names `file`.
pub fn path(file: &Path, folder: &Path, files: &dyn Files) -> String {
    let whole = |path: &Path| {
        // The folder may not have been made yet.
        let unresolved = || Some(files.canonical(".".as_ref())?.join(path));
        (files.canonical(path).or_else(unresolved)).unwrap_or_else(|| path.into())
    };
    let (file, folder) = (whole(file), whole(folder));
    let pairs = file.components().zip(folder.components());
    let shared = pairs.take_while(|(one, other)| one == other).count();
    let spelt = |part: Component| match part {
        Component::Normal(name) => escaped(name),
        Component::RootDir => String::new(),
        _ => part.as_os_str().to_string_lossy().into_owned(),
    };
    let parts: Vec<_> = match shared {
        // The file is on another drive.
        0 if file.has_root() => return in_quotes_if_needed(&file.to_string_lossy()),
        // The paths have nothing in common but the root.
        1 if file.has_root() => file.components().map(spelt).collect(),
        _ => {
            let up = (folder.components().skip(shared)).map(|_| Component::ParentDir);
            up.chain(file.components().skip(shared))
                .map(spelt)
                .collect()
        }
    };
    in_quotes_if_needed(&parts.join("/"))
}

/// Returns the name by which a replay names a file that lies beside it.
pub fn file_name(file: &Path) -> String {
    in_quotes_if_needed(&escaped(files::file_name(file)))
}

fn in_quotes_if_needed(name: &str) -> String {
    match name.contains([' ', '#']) {
        true => format!("\"{name}\""),
        false => name.into(),
    }
}

/// Of a room or an object, quoted if it must be.
pub fn name(name: &str) -> String {
    match name.contains(['"', '#', '\n']) || name.trim() != name {
        true => quoted(name),
        false => name.to_owned(),
    }
}

/// As [`name`], where more words follow.
pub fn word(name: &str) -> String {
    match name.chars().all(|it| it.is_alphanumeric() || it == '_') {
        true => name.to_owned(),
        false => quoted(name),
    }
}

/// The set-up lines for a machine that is not the usual one.
pub fn machine(setup: &Setup) -> impl Iterator<Item = String> {
    let model = (setup.model != Model::default()).then(|| format!("model {}", setup.model));
    let crtc = (setup.crtc != CrtcType::default()).then(|| format!("crtc {}", setup.crtc));
    model.into_iter().chain(crtc)
}

/// Expectations of the progress made from `before` to `after`: the room, what is carried, the score
/// and the ending. These outlive the edits that change how a game works inside.
pub fn progress(game: &Game, before: &State, after: &State) -> Vec<String> {
    let mut lines = Vec::new();
    if before.room != after.room {
        lines.push(format!("room {}", name(&game.room_name(after.room))));
    }
    if before.things != after.things {
        let held = |state: &State| {
            let things =
                ThingId::enumerate(&state.things).filter(|&(id, _)| state.is_held(game, id));
            BTreeSet::from_iter(things.map(|(_, thing)| thing.object))
        };
        let (old, new) = (held(before), held(after));
        let changed = old
            .symmetric_difference(&new)
            .filter(|id| game.objects.contains_key(id));
        lines.extend(changed.map(|&id| object_check(game, id, new.contains(&id), "has", "")));
    }
    let score = score_variable(game).filter(|&it| before.variable(it) != after.variable(it));
    lines.extend(score.map(|it| format!("score {}", after.variable(it))));
    if before.outcome != after.outcome {
        lines.push(outcome(after).into());
    }
    Vec::from_iter(lines.iter().map(|line| format!("expect {line}")))
}

/// Expectations that hold in `after`, about everything that is not as it was `before`.
pub fn changes(game: &Game, before: &State, after: &State) -> Vec<String> {
    let mut lines = Vec::new();
    if before.room != after.room {
        lines.push(format!("room {}", name(&game.room_name(after.room))));
    }
    lines.extend(things(game, before, after));
    if let (Some(old), Some(new)) = (before.rooms.get(&after.room), after.rooms.get(&after.room)) {
        for way in Direction::ALL {
            let exit = new.exits[way];
            if exit != old.exits[way] {
                let to = exit.map_or("none".into(), |room| name(&game.room_name(room)));
                lines.push(format!("exit {} {to}", way.keyword()));
            }
        }
        let view = new.view.filter(|_| new.view != old.view);
        lines.extend(view.map(|view| format!("view {view}")));
        if old.variable != new.variable {
            lines.push(format!("var SALLE = {}", new.variable));
        }
    }
    if before.global != after.global {
        lines.push(format!("var GLOBALE = {}", after.global));
    }
    let world = game.world.as_ref();
    for id in (0..game.variables.len()).map(VariableId) {
        let (variable, new) = (&game.names[id], after.variables[id]);
        match game.names.word(Entity::Flag(id)) {
            // What a timer has left depends on how fast the keys are typed.
            _ if new == before.variables[id] || game.timers.contains(&id) => {}
            Some(flag) if new == 0 => lines.push(format!("not has {}", name(flag))),
            Some(flag) => lines.push(format!("has {}", name(flag))),
            None if world.is_some_and(|it| it.score == Some(id)) => {
                lines.push(format!("score {new}"))
            }
            None if variable.is_public() => lines.push(format!("var {} = {new}", variable.text)),
            None => {}
        }
    }
    for (id, variable) in game.names.text_variables() {
        let new = &after.text_variables[id];
        if *new != before.text_variables[id] && variable.is_public() {
            lines.push(format!("var {} = {}", variable.text, quoted(new)));
        }
    }
    if before.outcome != after.outcome {
        lines.push(outcome(after).into());
    }
    Vec::from_iter(lines.iter().map(|line| format!("expect {line}")))
}

pub fn outcome(state: &State) -> &'static str {
    match state.outcome {
        Some(Outcome::Won) => "won",
        Some(Outcome::Lost) => "lost",
        None => "playing",
    }
}

/// A check of an object, followed by `rest`. An object that has only a number gets a comment.
fn object_check(game: &Game, id: ObjectId, holds: bool, check: &str, rest: &str) -> String {
    let not = if holds { "" } else { "not " };
    match game.names.word(Entity::Object(id)) {
        Some(its) if rest.is_empty() => format!("{not}{check} {}", name(its)),
        Some(its) => format!("{not}{check} {}{rest}", word(its)),
        None => {
            let called = game.objects[&id].name.text.replace('\n', " ");
            format!("{not}{check} {id}{rest}  # {called}")
        }
    }
}

fn things(game: &Game, before: &State, after: &State) -> Vec<String> {
    let pairs = before.things.iter().zip(&after.things);
    let changed = pairs.filter(|(old, new)| old != new);
    let objects = BTreeSet::from_iter(changed.flat_map(|(old, new)| [old.object, new.object]));
    let mut lines = Vec::new();
    for id in objects
        .into_iter()
        .filter(|id| game.objects.contains_key(id))
    {
        let mut say =
            |holds, check: &str, rest: &str| lines.push(object_check(game, id, holds, check, rest));
        let change = |place| {
            let is_there = after.holds(place, id);
            (is_there != before.holds(place, id)).then_some(is_there)
        };
        let only = game.thing_of(id).filter(|_| game.traits(id).is_some());
        let places = only.map(|it| [before, after].map(|state| state.things[it].place));
        match (change(Place::Carried), change(Place::Room(after.room))) {
            _ if let Some([old, new]) = places => {
                if old != new && new != Place::Shared {
                    say(true, "at", &format!(" {}", name(&game.place_name(new))));
                }
            }
            (Some(true), _) => say(true, "has", ""),
            (_, Some(true)) => say(true, "here", ""),
            (Some(false), _) => say(false, "has", ""),
            (_, Some(false)) => say(false, "here", ""),
            (None, None) => {}
        }
        if let (Some(old), Some(new)) =
            (thing_meant(id, game, before), thing_meant(id, game, after))
        {
            for status in Status::ALL {
                if new.statuses.has(status) && !old.statuses.has(status) {
                    say(true, "state", &format!(" {}", status.keyword()));
                }
            }
        }
    }
    lines
}
