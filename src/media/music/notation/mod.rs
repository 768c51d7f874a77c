//! The text notation (`.mus`), which `docs/music.md` describes.
//!
//! Statements are read into systems, as on a sheet: stretches in which the voices play together.
//! `arrange` then lays those out on a tracker's lines.

mod arrange;
mod phrase;
mod system;
#[cfg(test)]
mod tests;
mod timbre;
mod words;

use super::Song;
use super::sk10::CHANNELS;
use crate::diagnostic::{Diagnostic, Source, Span, tr};
use phrase::{Habits, Phrases, Sign, WHOLE_NOTE};
use std::collections::HashMap;
use std::ops::RangeInclusive;
use system::{Band, Pace, System};
use timbre::Timbre;
use words::{KEYWORDS, Letters, Statement, fault};

type Result<T> = std::result::Result<T, Diagnostic>;

const VOICES: [&str; CHANNELS] = ["A:", "B:", "C:"];
const MAX_MINUTES: u32 = 20;
const MAX_BARS: u32 = 2000;

pub fn song(source: &Source) -> Result<Song> {
    let mut sheet = Sheet::default();
    sheet.read(&Source::new("built-in", include_str!("instruments.mus")))?;
    // A song may give a built-in name to an instrument of its own.
    sheet.defined.clear();
    sheet.read(source)?;
    if sheet.systems.is_empty() {
        let error = Diagnostic::in_file(
            source.path(),
            tr!("the song has no notes", "le morceau n'a aucune note"),
        );
        return Err(error.hint(tr!(
            "write some after the name of a voice, as in `B: c d e`",
            "écrivez-en après le nom d'une voix, comme dans `B: c d e`"
        )));
    }
    let loop_system = sheet.loop_system.unwrap_or_default();
    if loop_system == sheet.systems.len() {
        sheet.systems.push(System::silence());
    }
    let instruments = &sheet.band.instruments;
    arrange::smallest(&sheet.systems, loop_system, instruments, source.path())
}

#[derive(Default)]
struct Sheet {
    pace: Pace,
    phrases: Phrases,
    band: Band,
    /// The heads of the statements that may come only once.
    defined: HashMap<String, Span>,
    habits: [Habits; CHANNELS],
    /// The system being written: for each voice in it, where it is first named, and its signs.
    staves: [Option<(Span, Vec<Sign>)>; CHANNELS],
    systems: Vec<System>,
    loop_system: Option<usize>,
    ticks: u32,
    bars: u32,
}

impl Sheet {
    fn read(&mut self, source: &Source) -> Result<()> {
        for statement in words::statements(source) {
            let Statement { head, words } = &statement;
            let named = |voice: &&str| voice.eq_ignore_ascii_case(head.text());
            if let Some(voice) = VOICES.iter().position(named) {
                let signs = self.phrases.read(words, &mut self.habits[voice])?;
                let stave = self.staves[voice].get_or_insert_with(|| (head.clone(), Vec::new()));
                stave.1.extend(signs);
            } else {
                self.end_system()?;
                self.setting(&statement)?;
            }
        }
        self.end_system()
    }

    fn setting(&mut self, statement: &Statement) -> Result<()> {
        let Statement { head, words } = statement;
        match &*head.text().to_lowercase() {
            "" => {}
            "tempo" => self.pace.tempo = only_number(head, words, 30..=400)? as u32,
            "meter" => self.pace.bar = bar_length(head, words)?,
            "loop" => {
                self.define(head)?;
                if let Some(word) = words.first() {
                    return Err(fault(
                        word,
                        tr!("`loop` stands alone", "`loop` s'écrit seul"),
                    ));
                }
                self.loop_system = Some(self.systems.len());
            }
            text if text.starts_with(['@', '$']) && text.ends_with(':') => {
                self.define(head)?;
                let name = head.slice(1..head.text().len() - 1);
                let mut letters = Letters::of(&name);
                let name = letters.name()?;
                letters.end()?;
                if text.starts_with('@') {
                    self.band.timbres.insert(name, Timbre::read(statement)?);
                } else {
                    let signs = self.phrases.read(words, &mut Habits::default())?;
                    self.phrases.named.insert(name, signs);
                }
            }
            text => {
                let starts = "`A:`, `B:`, `C:`, `$phrase:`, `@instrument:`, `tempo`, `meter`";
                let hint = tr!(
                    "start with {starts} or `loop`",
                    "commencez par {starts} ou `loop`"
                );
                let error = fault(
                    head,
                    tr!(
                        "a line cannot start with this",
                        "une ligne ne peut pas commencer ainsi"
                    ),
                )
                .hint(hint);
                return Err(error.suggest(text, KEYWORDS));
            }
        }
        Ok(())
    }

    fn define(&mut self, head: &Span) -> Result<()> {
        match (self.defined).insert(head.text().to_lowercase(), head.clone()) {
            Some(first) => Err(
                fault(head, tr!("this is given twice", "ceci figure deux fois"))
                    .related(&first, tr!("first here", "la première fois ici")),
            ),
            None => Ok(()),
        }
    }

    fn end_system(&mut self) -> Result<()> {
        let staves = std::mem::take(&mut self.staves);
        let Some((head, _)) = staves.iter().flatten().next() else {
            return Ok(());
        };
        let system = self.band.play(&staves, self.pace)?;
        if system.length == 0 {
            return Ok(());
        }
        self.ticks += system.pace.tick(system.length);
        self.bars += system.length.div_ceil(system.pace.bar);
        if self.ticks > MAX_MINUTES * 60 * system::TICKS_PER_SECOND || self.bars > MAX_BARS {
            let cause = tr!(
                "a song lasts at most {MAX_MINUTES} minutes and {MAX_BARS} bars",
                "un morceau dure au plus {MAX_MINUTES} minutes et {MAX_BARS} mesures"
            );
            return Err(fault(head, cause));
        }
        self.systems.push(system);
        Ok(())
    }
}

fn only_word<'a>(head: &Span, words: &'a [Span]) -> Result<Letters<'a>> {
    match words {
        [word] => Ok(Letters::of(word)),
        [] => Err(fault(
            head,
            tr!("this needs a value", "il manque ici une valeur"),
        )),
        [_, extra, ..] => Err(fault(
            extra,
            tr!(
                "`{}` takes one value",
                "`{}` ne prend qu'une valeur",
                head.text()
            ),
        )),
    }
}

fn only_number(head: &Span, words: &[Span], range: RangeInclusive<i32>) -> Result<i32> {
    let mut letters = only_word(head, words)?;
    let number = letters.number(
        &tr!("a {}", "la valeur de `{}`", head.text().to_lowercase()),
        range,
    )?;
    letters.end()?;
    Ok(number)
}

fn bar_length(head: &Span, words: &[Span]) -> Result<u32> {
    let mut letters = only_word(head, words)?;
    let beats = letters.number(
        &tr!("a bar's count of beats", "le compte des temps d'une mesure"),
        2..=16,
    )? as u32;
    let mut beat = [("/2", 2), ("/4", 4), ("/8", 8)].into_iter();
    let (_, divisor) = (beat.find(|(text, _)| letters.skip(text))).ok_or_else(|| {
        letters.fault(tr!(
            "a meter looks like `2/2`, `3/4` or `6/8`",
            "une mesure s'écrit comme `2/2`, `3/4` ou `6/8`"
        ))
    })?;
    letters.end()?;
    Ok(beats * WHOLE_NOTE / divisor)
}
