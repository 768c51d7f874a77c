//! The objects that stand for a direction, so that the player can go through them or towards them.

use super::meanings::{Words, split};
use super::prose::description;
use super::talk::persons;
use crate::compile::codes::{CMD_NORTH, direction};
use crate::game::{Direction, Game};
use std::collections::BTreeMap;

/// Each `[object, room, direction]` for a door, and for an object that a room's description places by
/// an exit: "To the north, masts rise from the mist".
pub fn ways(game: &Game, words: &Words) -> Vec<[u8; 3]> {
    let doors = game.world.iter().flat_map(|it| &it.doors);
    let mut ways = BTreeMap::from_iter(doors.map(|it| ((it.object, it.room), it.way)));
    let persons = persons(game);
    for (&id, room) in &game.rooms {
        for sentence in description(game, room).split(['.', ';', ':', '!', '?']) {
            let parts = match directions(sentence, words).len() {
                1 => vec![sentence],
                _ => sentence.split(',').collect(),
            };
            for part in parts {
                let [way] = directions(part, words)[..] else {
                    continue;
                };
                for word in split(part).iter().filter(|it| !words.is_grammar(it)) {
                    for &(object, _) in words.find(word).into_iter().flat_map(|it| &it.nouns) {
                        let is_here = game.rooms_of(object).is_some_and(|it| it.contains(&id));
                        if is_here && room.exits[way].is_some() && !persons.contains(&object) {
                            ways.entry((object, id)).or_insert(way);
                        }
                    }
                }
            }
        }
    }
    (ways.into_iter())
        .map(|((object, room), way)| [object.0, room.0, direction(way) - CMD_NORTH])
        .collect()
}

/// The points of the compass that a text names. Each follows a small word, which tells L'EST from EST.
fn directions(text: &str, words: &Words) -> Vec<Direction> {
    let text = split(text);
    let named = |at: usize| {
        let longest = (at + 2).min(text.len());
        let command = |end| words.commands(&text[at..end].join(" ")).1;
        let code = command(longest).or_else(|| command(at + 1))?;
        let way = Direction::ALL
            .into_iter()
            .find(|&it| direction(it) == code)?;
        let is_level = !matches!(
            way,
            Direction::Up | Direction::Down | Direction::In | Direction::Out
        );
        (is_level && text[at].len() > 2).then_some(way)
    };
    (1..text.len())
        .filter(|&at| words.is_grammar(&text[at - 1]))
        .filter_map(named)
        .collect()
}
