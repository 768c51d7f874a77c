//! The intro and the ending.

use super::{Id, Kind, Resource, pictures};
use crate::compile::codes::*;
use crate::compile::layout::tune_code;
use crate::compile::protocol::TEXT_COLUMNS;
use crate::compile::words::PackedTexts;
use crate::compile::{Context, artwork};
use crate::diagnostic::{Diagnostic, Diagnostics, tr};
use crate::game::{Game, Screen};
use crate::media::font;
use crate::media::picture::palette_bytes;
use std::collections::BTreeMap;
use std::ops::Range;

/// Each part of a picture costs a turn of the disc, and the largest sets the size of a buffer.
const PART_BYTES: usize = 4096;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Part {
    Intro,
    Ending,
}

pub struct Record {
    /// The `SCREENS_` fields.
    pub bytes: Vec<u8>,
    /// The parts of the picture, then the text.
    pub ids: Range<Id>,
    pub shows_anything: bool,
}

/// Adds the resources of the intro or the ending, with the next free ids.
pub fn add(
    game: &Game,
    part: Part,
    texts: &PackedTexts,
    context: &Context,
    resources: &mut BTreeMap<Id, Resource>,
    faults: &mut Diagnostics,
) -> Record {
    let (screen, name) = match part {
        Part::Intro => (&game.intro, tr!("the intro", "l'introduction")),
        Part::Ending => (&game.ending, tr!("the ending", "la fin")),
    };
    let mut bytes = vec![0; SCREENS_TEXT_PALETTE + PALETTE_BYTES];
    let mut set = |field: usize, value: &[u8]| bytes[field..][..value.len()].copy_from_slice(value);
    let mut parts = Vec::new();
    if let Some(picture) = &screen.picture
        && let Some(bitmap) = report(artwork::screen(picture, context), faults)
    {
        set(
            SCREENS_PICTURE_PALETTE,
            &palette_bytes(bitmap.mode, &bitmap.inks, bitmap.inks[0]),
        );
        let name = tr!(
            "a part of {name}'s picture",
            "une partie de l'image de {name}"; name
        );
        let resource = |bytes| {
            Resource::new(
                Kind::ScreenPicture,
                bytes,
                name.clone(),
                Some(&picture.asset.span),
            )
        };
        let strips = pictures::pack(&[pictures::strips(&bitmap)], context);
        parts.extend(grouped(strips.concat()).map(resource));
    }
    set(SCREENS_PARTS, &[parts.len() as u8]);

    let mut lines: Vec<_> = screen
        .lines
        .iter()
        .flat_map(|line| wrapped(&line.text))
        .collect();
    if part == Part::Intro && lines.is_empty() && screen.picture.is_none() {
        lines = title_page(&game.title);
    }
    let characters: Vec<_> = texts
        .charset
        .glyphs()
        .map(|(character, _)| character)
        .collect();
    let font = screen
        .font
        .as_ref()
        .and_then(|font| report(artwork::font(font, &characters), faults));
    set(SCREENS_HAS_FONT, &[font.is_some().into()]);
    let mut text = font.unwrap_or_default().concat();
    text.extend(lines.iter().flat_map(|line| texts.literal(line)).chain([0]));
    let span = screen.lines.first().map(|line| &line.span);
    parts.push(Resource::new(
        Kind::ScreenText,
        text,
        tr!("{name}'s text", "le texte de {name}"; name),
        span,
    ));
    set(SCREENS_LINES, &word(lines.len()));
    let keys = if lines.len() > PAGE_ROWS {
        "TOUCHES_DEFILER"
    } else {
        "TOUCHES"
    };
    set(SCREENS_KEYS_MESSAGE, &[texts.message_number(keys)]);
    set(SCREENS_TEXT_PALETTE, &text_palette(game, screen));
    set(SCREENS_TUNE, &tune_code(screen.tune).to_le_bytes());

    let first = resources.keys().last().map_or(0, |last| last + 1);
    set(SCREENS_FIRST_PART, &word(first));
    let ids = first..first + parts.len();
    resources.extend(ids.clone().zip(parts));
    Record {
        bytes,
        ids,
        shows_anything: screen.picture.is_some() || !lines.is_empty(),
    }
}

fn report<T>(result: Result<T, Diagnostic>, faults: &mut Diagnostics) -> Option<T> {
    result.map_err(|fault| faults.push(fault)).ok()
}

/// Groups the strips into parts, each with as many as fit.
fn grouped(strips: Vec<Vec<u8>>) -> impl Iterator<Item = Vec<u8>> {
    let mut groups: Vec<Vec<u8>> = Vec::new();
    for strip in strips {
        match groups.last_mut() {
            Some(group) if group.len() + strip.len() <= PART_BYTES => group.extend(strip),
            _ => groups.push(strip),
        }
    }
    groups.into_iter().map(|group| pictures::list(&[group]))
}

/// The reminder of the keys is in pen 2: the accent, unless the screen has colours of its own.
fn text_palette(game: &Game, screen: &Screen) -> [u8; PALETTE_BYTES] {
    let theme = &game.theme;
    let paper = screen.paper.unwrap_or(theme.paper);
    let mut inks = [paper; 16];
    inks[1] = screen.ink.unwrap_or(theme.ink);
    inks[2] = if paper == theme.paper {
        theme.accent
    } else {
        inks[1]
    };
    palette_bytes(1, &inks, paper)
}

/// A game always waits for a key before it starts, since that is what seeds its draws.
fn title_page(title: &str) -> Vec<String> {
    let mut lines = vec![String::new(); PAGE_ROWS / 2 - 1];
    let title = format!("{:^TEXT_COLUMNS$}", font::printable(title).0);
    lines.extend(wrapped(title.trim_end()));
    lines
}

/// Splits a line that is too long for the screen, at a space if it has one.
fn wrapped(text: &str) -> Vec<String> {
    let mut rows = Vec::new();
    for line in text.split('\n') {
        let mut rest: Vec<_> = line.trim_end_matches(' ').chars().collect();
        while rest.len() > TEXT_COLUMNS {
            let space = rest[..=TEXT_COLUMNS].iter().rposition(|&it| it == ' ');
            rows.push(rest.drain(..space.unwrap_or(TEXT_COLUMNS)).collect());
            rest.drain(..usize::from(space.is_some()));
        }
        rows.push(rest.into_iter().collect());
    }
    rows
}
