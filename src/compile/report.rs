//! What fills the memory and each side.

use super::codes::SIDE_BYTES;
use super::content::{Content, Kind};
use super::disc::Side;
use super::engine::Image;
use std::collections::BTreeMap;
use std::fmt;

/// Titled lists of names with sizes in bytes.
pub struct Report(Vec<(String, Vec<(String, usize)>)>);

impl Report {
    pub(super) fn new(content: &Content, image: &Image, sides: &[Side]) -> Self {
        let mut memory = image.uses.clone();
        memory.retain(|(_, size)| *size > 0);
        memory.push(("free, or holding what would be on disc".into(), image.free));
        let mut sections = vec![("Memory, below the screen".to_owned(), memory)];
        for (number, side) in (1..).zip(sides) {
            let mut sizes = BTreeMap::new();
            for resource in side.resources.iter().map(|id| &content.resources[id]) {
                let (count, size) = sizes.entry(series(resource.kind)).or_insert((0, 0));
                *count += 1;
                *size += resource.len();
            }
            let line = |(series, (count, size))| (format!("{series} ({count})"), size);
            let mut lines: Vec<_> = sizes.into_iter().map(line).collect();
            let free = side.free as usize;
            let rest = SIDE_BYTES - free - lines.iter().map(|(_, size)| size).sum::<usize>();
            let overhead = if number == 1 {
                "engine and directories"
            } else {
                "directories"
            };
            lines.insert(0, (overhead.into(), rest));
            lines.push(("free".into(), free));
            sections.push((format!("Side {number}"), lines));
        }
        Self(sections)
    }
}

fn series(kind: Kind) -> &'static str {
    match kind {
        Kind::View | Kind::PlainView => "views",
        Kind::Room | Kind::PlainRoom => "rooms",
        Kind::Tune | Kind::Sound => "tunes",
        Kind::Text | Kind::Description | Kind::InitialState => "shared texts and state",
        Kind::ScreenPicture | Kind::ScreenText => "parts of the intro and ending",
    }
}

impl fmt::Display for Report {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        for (title, lines) in &self.0 {
            writeln!(f, "{title}")?;
            for (name, size) in lines {
                writeln!(f, "  {size:>7}  {name}")?;
            }
        }
        Ok(())
    }
}

/// The few largest, for an error's hint.
pub(super) fn largest_items(mut items: Vec<(String, usize)>) -> String {
    items.sort_by_key(|&(_, size)| std::cmp::Reverse(size));
    let named = items
        .iter()
        .take(5)
        .map(|(name, size)| format!("{name} ({size} bytes)"));
    named.collect::<Vec<_>>().join(", ")
}
