//! What fills the memory and each side.

use super::codes::SIDE_BYTES;
use super::content::{Content, Kind};
use super::disc::Side;
use super::engine::Image;
use crate::diagnostic::{Language, Localize, Message, tr};
use crate::game::{Convenience, Game};
use std::collections::BTreeMap;

pub struct Report {
    /// Titled lists of names with sizes in bytes.
    sections: Vec<(Message, Vec<(Message, usize)>)>,
    /// The conveniences of the parser that there was no room for.
    left_out: Vec<Convenience>,
}

impl Report {
    pub(super) fn new(
        game: &Game,
        content: &Content,
        image: &Image,
        sides: &[Side],
        features: Vec<(Message, usize)>,
    ) -> Self {
        let mut memory = image.uses.clone();
        memory.retain(|(_, size)| *size > 0);
        memory.push((
            tr!(
                "free, or holding what would be on disc",
                "libres, ou occupés par ce qui serait sur la disquette"
            ),
            image.free,
        ));
        let mut sections = vec![(
            tr!("Memory, below the screen", "Mémoire, sous l'écran"),
            memory,
        )];
        if !features.is_empty() {
            let title = tr!(
                "Features, within those figures",
                "Fonctions, comprises dans ces chiffres"
            );
            sections.push((title, features));
        }
        if !content.lexicon.is_empty() {
            sections.push(lexicon_section(content, image));
        }
        for (number, side) in (1..).zip(sides) {
            let mut sizes = BTreeMap::new();
            for resource in side.resources.iter().map(|id| &content.resources[id]) {
                let (count, size) = sizes.entry(series(resource.kind)).or_insert((0, 0));
                *count += 1;
                *size += resource.len();
            }
            let line =
                |(series, (count, size)): (Message, _)| (tr!("{series} ({count})"; series), size);
            let mut lines: Vec<_> = sizes.into_iter().map(line).collect();
            let free = side.free as usize;
            let rest = SIDE_BYTES - free - lines.iter().map(|(_, size)| size).sum::<usize>();
            let overhead = if number == 1 {
                tr!("engine and directories", "le moteur et les répertoires")
            } else {
                tr!("directories", "les répertoires")
            };
            lines.insert(0, (overhead, rest));
            lines.push((tr!("free", "libres"), free));
            sections.push((tr!("Side {number}", "Face {number}"), lines));
        }
        let left_out = game.conveniences().lacking(game).collect();
        Self { sections, left_out }
    }

    pub fn render(&self, language: Language) -> String {
        let mut text = String::new();
        for (title, lines) in &self.sections {
            text += &format!("{}\n", title.localize(language));
            for (name, size) in lines {
                text += &format!("  {size:>7}  {}\n", name.localize(language));
            }
        }
        if !self.left_out.is_empty() {
            let title = tr!(
                "For want of room, the parser does without",
                "Faute de place, l'analyseur se passe de ceci"
            );
            text += &format!("{}\n", title.localize(language));
            for convenience in &self.left_out {
                text += &format!("{:11}{}\n", "", convenience.name().localize(language));
            }
        }
        text
    }
}

fn lexicon_section(content: &Content, image: &Image) -> (Message, Vec<(Message, usize)>) {
    let size = |is_resident| {
        let ids = content.lexicon.clone();
        let ids = ids.filter(|id| image.residents.contains_key(id) == is_resident);
        ids.map(|id| content.resources[&id].len()).sum()
    };
    let on_disc = tr!(
        "on each side, read when a line needs it",
        "sur chaque face, lus quand une ligne en a besoin"
    );
    (
        tr!("The lexicon of rarer words", "Le lexique des mots rares"),
        vec![
            (tr!("in free memory", "dans la mémoire libre"), size(true)),
            (on_disc, size(false)),
        ],
    )
}

fn series(kind: Kind) -> Message {
    match kind {
        Kind::View | Kind::PlainView => tr!("views", "les vues"),
        Kind::Room | Kind::PlainRoom => tr!("rooms", "les salles"),
        Kind::Tune | Kind::Sound => tr!("tunes", "les musiques"),
        Kind::Text | Kind::Description | Kind::InitialState => {
            tr!("shared texts and state", "les textes communs et l'état")
        }
        Kind::Lexicon => tr!("parts of the lexicon", "les parties du lexique"),
        Kind::ScreenPicture | Kind::ScreenText => tr!(
            "parts of the intro and ending",
            "les parties de l'introduction et de la fin"
        ),
    }
}

/// Names the few largest items, for an error's hint.
pub(super) fn largest_items(mut items: Vec<(Message, usize)>) -> Message {
    items.sort_by_key(|&(_, size)| std::cmp::Reverse(size));
    let named = items
        .iter()
        .take(5)
        .map(|(name, size)| tr!("{name} ({size} bytes)", "{name} ({size} octets)"; name));
    Message::join(named, ", ")
}
