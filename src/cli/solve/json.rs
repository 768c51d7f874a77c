//! The findings, for programs.

use super::findings::Findings;
use super::walkthrough::Walkthrough;
use crate::diagnostic::Span;
use crate::game::{Entity, Game, ObjectId, RoomId};
use crate::solve::{Costs, DeadEnd, Limit, Start, Unreached};
use serde_json::{Value, json};

pub fn of(findings: &Findings) -> Value {
    let Findings { game, analysis, .. } = findings;
    let starts = findings.starts().map(|(it, win)| start(game, it, win));
    let dead_ends = (findings.dead_ends()).map(|(it, way_in)| dead_end(game, it, way_in));
    let limit = analysis.limit.filter(|_| !analysis.is_complete());
    json!({
        "winnable": analysis.winnable(),
        "shortest": analysis.shortest(),
        "needs_luck": analysis.needs_luck(),
        "starts": Value::from_iter(starts),
        "dead_ends": Value::from_iter(dead_ends),
        "dead_ends_known": analysis.dead_ends.is_some(),
        "unreachable": analysis.unreached.as_ref().map(|it| unreachable(game, it)),
        "assumed_idle": Value::from_iter(game.natives().iter().map(|it| &it.name[..])),
        "assumed_not_to_overflow": Value::from_iter(analysis.endless_counters.iter().map(|&it| &game.names[it].text[..])),
        "winning_replay": findings.winning_replay.map(|it| it.to_string_lossy()),
        "costs": analysis.costs.as_ref().filter(|_| limit.is_some()).map(|it| costs(game, it)),
        "states": analysis.states,
        "complete": analysis.is_complete(),
        "limit": limit.map(|limit| match limit {
            Limit::Time => "time",
            Limit::Memory => "memory",
            Limit::Answers => "answers",
            Limit::Z80Code => "z80",
        }),
    })
}

fn room(game: &Game, id: RoomId) -> Value {
    (game.names.word(Entity::Room(id))).map_or(json!(id.0), |name| json!(name))
}

fn object(game: &Game, id: ObjectId) -> Value {
    (game.names.word(Entity::Object(id))).map_or(json!(id.0), |name| json!(name))
}

fn place(span: &Span) -> Value {
    json!({ "file": span.path().to_string_lossy(), "line": span.line() })
}

fn with(mut object: Value, key: &str, value: Value) -> Value {
    object[key] = value;
    object
}

fn walkthrough(game: &Game, walkthrough: &Walkthrough) -> Value {
    let Walkthrough { walk, moves, .. } = walkthrough;
    json!({ "start": room(game, walk.start), "seed": walk.seed, "moves": moves })
}

fn costs(game: &Game, costs: &Costs) -> Value {
    let variables = costs.variables.iter().map(|it| {
        let (name, rule) = (&game.names[it.variable].text, it.rule.as_ref().map(place));
        json!({ "name": name, "values": it.values, "rule": rule })
    });
    json!({
        "variables": Value::from_iter(variables),
        "objects": Value::from_iter(costs.objects.iter().map(|&it| object(game, it))),
    })
}

fn start(game: &Game, start: &Start, win: Option<&Walkthrough>) -> Value {
    let win = win.map(|win| {
        with(
            walkthrough(game, win),
            "any_seed",
            json!(start.walk_is_sure),
        )
    });
    json!({
        "room": room(game, start.room),
        "winnable": start.winnable,
        "shortest": start.shortest,
        "needs_luck": start.needs_luck,
        "walkthrough": win,
    })
}

fn dead_end(game: &Game, dead_end: &DeadEnd, way_in: Option<&Walkthrough>) -> Value {
    let objects = dead_end.left_behind.iter().flatten();
    json!({
        "file": dead_end.blame.path().to_string_lossy(),
        "line": dead_end.blame.line(),
        "rooms": Value::from_iter(dead_end.rooms().map(|id| room(game, id))),
        "left_behind": dead_end.left_behind.is_some(),
        "objects": Value::from_iter(objects.map(|&id| object(game, id))),
        "by_chance": dead_end.by_chance,
        "shortest": dead_end.shortest,
        "way_in": way_in.map(|way_in| walkthrough(game, way_in)),
    })
}

fn unreachable(game: &Game, unreached: &Unreached) -> Value {
    let rooms = (unreached.rooms.iter())
        .map(|id| with(place(&game.rooms[id].span), "room", room(game, *id)));
    let objects = (unreached.objects.iter()).map(|id| {
        with(
            place(&game.objects[id].name.span),
            "object",
            object(game, *id),
        )
    });
    let labels = unreached.labels.iter().map(|&id| &game.texts[id].span);
    json!({
        "rooms": Value::from_iter(rooms),
        "objects": Value::from_iter(objects),
        "rules": Value::from_iter(unreached.rules.iter().map(place)),
        "labels": Value::from_iter(labels.map(place)),
        "complete": unreached.is_complete,
    })
}
