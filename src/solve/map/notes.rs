//! The lines of text on a room's card.

use super::chart::{Card, Chart, Passage};
use crate::diagnostic::{Language, Localize, Message, tr};
use crate::game::{Direction, Outcome, RoomId};

/// The width of a card's title, in characters.
const TITLE_WIDTH: usize = 22;
const WIDTH: usize = 28;
const TITLE_LINES: usize = 2;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Kind {
    Title,
    Portable,
    Hidden,
    Fixed,
    Lock,
    Way,
    Victory,
    Defeat,
}

pub struct Note {
    pub kind: Kind,
    pub lines: Vec<String>,
}

pub fn way_name(way: Direction) -> Message {
    match way {
        Direction::North => tr!("N"),
        Direction::South => tr!("S"),
        Direction::East => tr!("E"),
        Direction::West => tr!("W", "O"),
        Direction::Up => tr!("up", "haut"),
        Direction::Down => tr!("down", "bas"),
        Direction::NorthEast => tr!("NE"),
        Direction::SouthWest => tr!("SW", "SO"),
        Direction::NorthWest => tr!("NW", "NO"),
        Direction::SouthEast => tr!("SE"),
        Direction::In => tr!("in", "dedans"),
        Direction::Out => tr!("out", "dehors"),
    }
}

fn heading(card: &Card) -> Vec<String> {
    let heading = match &card.title[..] {
        "" => card.name.clone(),
        title => format!("{} · {title}", card.name),
    };
    let mut lines = wrapped(&heading, TITLE_WIDTH);
    if lines.len() > TITLE_LINES {
        lines.truncate(TITLE_LINES);
        let last = &mut lines[TITLE_LINES - 1];
        *last = format!("{}…", last.trim_end_matches(','));
    }
    lines
}

fn wrapped(text: &str, width: usize) -> Vec<String> {
    let lines = textwrap::wrap(text, width).into_iter();
    lines.map(|line| line.into_owned()).collect()
}

fn note(kind: Kind, text: &str) -> Option<Note> {
    let lines = wrapped(text, WIDTH);
    (!text.is_empty()).then_some(Note { kind, lines })
}

/// What the room holds, and how it may end the game.
fn contents(card: &Card, language: Language) -> Vec<Note> {
    let mut notes = Vec::from_iter(
        [
            note(Kind::Portable, &card.portable.join(", ")),
            note(Kind::Hidden, &card.hidden.join(", ")),
            note(Kind::Fixed, &card.fixed.join(", ")),
        ]
        .into_iter()
        .flatten(),
    );
    if card.is_dark {
        notes.extend(note(Kind::Lock, tr!("dark", "sombre").localize(language)));
    }
    if card.from_anywhere {
        notes.extend(note(
            Kind::Way,
            tr!("from any room", "depuis toute salle").localize(language),
        ));
    }
    notes.extend(card.endings.iter().filter_map(|ending| match ending {
        Outcome::Won => note(Kind::Victory, tr!("victory", "victoire").localize(language)),
        Outcome::Lost => note(Kind::Defeat, tr!("defeat", "défaite").localize(language)),
    }));
    notes
}

/// All the notes of a room's card. `is_drawn` says whether the link with an index has a line; the
/// card names those that have none.
pub fn all(chart: &Chart, room: RoomId, is_drawn: impl Fn(usize) -> bool) -> Vec<Note> {
    let mut notes = vec![Note {
        kind: Kind::Title,
        lines: heading(&chart.rooms[&room]),
    }];
    notes.extend(contents(&chart.rooms[&room], chart.language));
    let target = |passage: &Passage| {
        let name = &chart.rooms[&passage.to].name;
        let way = passage.way.map(way_name).unwrap_or_default();
        format!("{} → {name}", way.localize(chart.language))
            .trim_start()
            .to_owned()
    };
    let (mut ways, mut deaths) = (Vec::new(), Vec::new());
    for (rank, link) in chart.links.iter().enumerate() {
        for passage in link.passages().filter(|passage| passage.from == room) {
            match passage.lock.as_deref() {
                _ if chart.is_deadly(link) => deaths.push(target(passage)),
                Some("") => notes.extend(note(Kind::Lock, &target(passage))),
                Some(key) => {
                    let way = target(passage);
                    notes.extend(note(
                        Kind::Lock,
                        tr!("{way}: {key}", "{way} : {key}").localize(chart.language),
                    ));
                }
                None if !is_drawn(rank) => ways.push(target(passage)),
                None => {}
            }
        }
    }
    notes.extend(note(Kind::Way, &ways.join(", ")));
    notes.extend(note(Kind::Defeat, &deaths.join(", ")));
    notes
}
