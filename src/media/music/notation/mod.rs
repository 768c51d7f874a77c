//! Compiles the text notation (`.mus`), which `docs/music.md` describes.
//!
//! `words` splits the text into statements, and `phrase` reads a voice's words as symbols: notes,
//! rests, changes of volume and so on. `system` times those symbols; a system, as on a sheet of
//! music, is a passage in which the voices play together. `arrange` then lays the systems out as a
//! tracker's lines.

mod arrange;
mod definition;
mod phrase;
mod system;
#[cfg(test)]
mod tests;
mod words;

use super::Song;
use super::sk10::CHANNELS;
use crate::diagnostic::{Diagnostic, Source, Span, tr};
use definition::InstrumentDefinition;
use phrase::{NoteDefaults, Phrases, Symbol, WHOLE_NOTE};
use std::collections::HashMap;
use std::ops::RangeInclusive;
use system::{Performer, System, Timing};
use words::{Cursor, KEYWORDS, Statement, error_at};

type Result<T> = std::result::Result<T, Diagnostic>;

const VOICES: [&str; CHANNELS] = ["A:", "B:", "C:"];
const MAX_MINUTES: u32 = 20;
const MAX_BARS: u32 = 2000;

pub fn song(source: &Source) -> Result<Song> {
    let mut reader = SongReader::default();
    reader.read(&Source::new("built-in", include_str!("instruments.mus")))?;
    // A song may give a built-in name to an instrument of its own.
    reader.defined.clear();
    reader.read(source)?;
    if reader.systems.is_empty() {
        let error = Diagnostic::in_file(
            "empty-song",
            source.path(),
            tr!("the song has no notes", "le morceau n'a aucune note"),
        );
        return Err(error.hint(tr!(
            "write some after the name of a voice, as in `B: c d e`",
            "écrivez-en après le nom d'une voix, comme dans `B: c d e`"
        )));
    }
    let loop_system = reader.loop_system.unwrap_or_default();
    if loop_system == reader.systems.len() {
        reader.systems.push(System::silence());
    }
    let instruments = &reader.performer.instruments;
    arrange::smallest(&reader.systems, loop_system, instruments, source.path())
}

/// The state of the song that is being read.
#[derive(Default)]
struct SongReader {
    timing: Timing,
    phrases: Phrases,
    performer: Performer,
    /// Where each phrase, each instrument and `loop` is defined, since none may be defined twice.
    defined: HashMap<String, Span>,
    defaults: [NoteDefaults; CHANNELS],
    /// The system that is being read: for each voice in it, the place of its first `A:`, `B:` or
    /// `C:`, and its symbols.
    staves: [Option<(Span, Vec<Symbol>)>; CHANNELS],
    systems: Vec<System>,
    /// The index of the system that follows `loop`.
    loop_system: Option<usize>,
    /// The song's length so far, in ticks and in bars, to check against the limits.
    ticks: u32,
    bars: u32,
}

impl SongReader {
    fn read(&mut self, source: &Source) -> Result<()> {
        for statement in words::statements(source) {
            let Statement { head, words } = &statement;
            let named = |voice: &&str| voice.eq_ignore_ascii_case(head.text());
            if let Some(voice) = VOICES.iter().position(named) {
                let symbols = self.phrases.read(words, &mut self.defaults[voice])?;
                let stave = self.staves[voice].get_or_insert_with(|| (head.clone(), Vec::new()));
                stave.1.extend(symbols);
            } else {
                self.end_system()?;
                self.setting(&statement)?;
            }
        }
        self.end_system()
    }

    /// Reads any statement other than a voice's notes.
    fn setting(&mut self, statement: &Statement) -> Result<()> {
        let Statement { head, words } = statement;
        match &*head.text().to_lowercase() {
            "" => {}
            "tempo" => self.timing.tempo = only_number(head, words, 30..=400)? as u32,
            "meter" => self.timing.bar = bar_length(head, words)?,
            "loop" => {
                self.define(head)?;
                if let Some(word) = words.first() {
                    return Err(error_at(
                        word,
                        tr!("`loop` stands alone", "`loop` s'écrit seul"),
                    ));
                }
                self.loop_system = Some(self.systems.len());
            }
            text if text.starts_with(['@', '$']) && text.ends_with(':') => {
                self.define(head)?;
                let name = head.slice(1..head.text().len() - 1);
                let mut cursor = Cursor::of(&name);
                let name = cursor.name()?;
                cursor.end()?;
                if text.starts_with('@') {
                    self.performer
                        .definitions
                        .insert(name, InstrumentDefinition::read(statement)?);
                } else {
                    let symbols = self.phrases.read(words, &mut NoteDefaults::default())?;
                    self.phrases.named.insert(name, symbols);
                }
            }
            text => {
                let starts = "`A:`, `B:`, `C:`, `$phrase:`, `@instrument:`, `tempo`, `meter`";
                let hint = tr!(
                    "start with {starts} or `loop`",
                    "commencez par {starts} ou `loop`"
                );
                let error = error_at(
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
                error_at(head, tr!("this is given twice", "ceci figure deux fois"))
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
        let system = self.performer.play(&staves, self.timing)?;
        if system.length == 0 {
            return Ok(());
        }
        self.ticks += system.timing.tick(system.length);
        self.bars += system.length.div_ceil(system.timing.bar);
        if self.ticks > MAX_MINUTES * 60 * system::TICKS_PER_SECOND || self.bars > MAX_BARS {
            let cause = tr!(
                "a song lasts at most {MAX_MINUTES} minutes and {MAX_BARS} bars",
                "un morceau dure au plus {MAX_MINUTES} minutes et {MAX_BARS} mesures"
            );
            return Err(error_at(head, cause));
        }
        self.systems.push(system);
        Ok(())
    }
}

fn only_word<'a>(head: &Span, words: &'a [Span]) -> Result<Cursor<'a>> {
    match words {
        [word] => Ok(Cursor::of(word)),
        [] => Err(error_at(
            head,
            tr!("this needs a value", "il manque ici une valeur"),
        )),
        [_, extra, ..] => Err(error_at(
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
    let mut cursor = only_word(head, words)?;
    let number = cursor.number(
        &tr!("a {}", "la valeur de `{}`", head.text().to_lowercase()),
        range,
    )?;
    cursor.end()?;
    Ok(number)
}

/// Reads a meter such as `3/4`, and returns the length of its bar.
fn bar_length(head: &Span, words: &[Span]) -> Result<u32> {
    let mut cursor = only_word(head, words)?;
    let beats = cursor.number(
        &tr!("a bar's count of beats", "le compte des temps d'une mesure"),
        2..=16,
    )? as u32;
    let mut beat = [("/2", 2), ("/4", 4), ("/8", 8)].into_iter();
    let (_, divisor) = (beat.find(|(text, _)| cursor.skip(text))).ok_or_else(|| {
        cursor.error(tr!(
            "a meter looks like `2/2`, `3/4` or `6/8`",
            "une mesure s'écrit comme `2/2`, `3/4` ou `6/8`"
        ))
    })?;
    cursor.end()?;
    Ok(beats * WHOLE_NOTE / divisor)
}
