//! Places in the engine where a session steps in: to trace its rules, or to translate a saved game.

use super::Session;
use super::census::Post;
use super::live::{Translation, verb_name};
use super::reload::Draft;
use crate::compile::protocol::{self, Wait};
use crate::compile::{self, RuleFinder};
use crate::diagnostic::Diagnostic;
use crate::game::{Game, Rule, Signal, Trigger, VerbPhrase};
use std::sync::Arc;

/// How many rules are named that an order only just missed.
const MOST_NEAR_MISSES: usize = 4;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Tap {
    /// The run stops there.
    Goal,
    VerbPhrase,
    RuleTried,
    RuleFires,
    SaveRead,
    SaveAdopted,
    Input,
    Clock,
    /// The command line is about to be drawn.
    Draft,
    Beat(Beat),
    Census(Post),
}

/// What an interpreter must know of, in order, to keep in step with the engine.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Beat {
    Input,
    /// A second of this timer has passed.
    Tick(u8),
    /// Undo's journal has taken an entry.
    Entry,
}

#[derive(Clone, Default)]
pub struct Tapping {
    finder: Option<RuleFinder>,
    translations: Arc<[Translation]>,
    /// What the next prompt starts with.
    pub(super) draft: Option<Draft>,
    pub(super) notes: Vec<String>,
    /// Whether the last note is what holds unless this tap comes next.
    withdrawn_by: Option<Tap>,
    beats: Vec<Beat>,
}

impl Session {
    pub(super) fn symbol(&self, name: &str) -> Result<u16, Diagnostic> {
        let value = self.compiled().and_then(|it| it.build.engine.symbol(name));
        let address = value.and_then(|value| u16::try_from(value).ok());
        address.ok_or_else(|| Diagnostic::error(format!("the engine has no symbol `{name}`")))
    }

    /// An engine that lacks the symbol is not tapped.
    pub(super) fn tap_at(&mut self, name: &str, tap: Tap) {
        let tap = self.symbol(name).map(|address| (address, tap));
        self.watch.taps.extend(tap);
    }

    /// Has [`Self::take_beats`] tell of them. The session must keep no diary.
    pub fn follow_beats(&mut self) -> Result<(), Diagnostic> {
        let inputs = protocol::INPUT_GIVEN.map(|name| (name, Beat::Input));
        for (name, beat) in inputs
            .into_iter()
            .chain([(protocol::JOURNAL_ADD, Beat::Entry)])
        {
            self.watch.taps.push((self.symbol(name)?, Tap::Beat(beat)));
        }
        self.tap_at(protocol::TICK, Tap::Beat(Beat::Tick(0)));
        Ok(())
    }

    pub fn take_beats(&mut self) -> Vec<Beat> {
        std::mem::take(&mut self.tapping.beats)
    }

    fn note_beat(&mut self, mut beat: Beat) {
        if let Beat::Tick(timer) = &mut beat {
            [*timer] = self.bytes_at(protocol::TICK_TIMER).unwrap_or_default();
        }
        self.tapping.beats.push(beat);
    }

    /// Replaces every tap.
    pub(crate) fn set_taps(&mut self, traces: bool, translations: Arc<[Translation]>) {
        self.watch.taps.clear();
        self.hook_moves();
        let draft = self.tapping.draft.take();
        self.keep_draft(draft);
        let engine = self.compiled().map(|it| &it.build.engine);
        self.tapping.finder = engine.and_then(RuleFinder::new).filter(|_| traces);
        if let Some(finder) = self.tapping.finder {
            (self.watch.taps).extend([
                (finder.tried, Tap::RuleTried),
                (finder.fires, Tap::RuleFires),
            ]);
            self.tap_at(protocol::ORDER, Tap::VerbPhrase);
        }
        if !translations.is_empty() {
            self.tap_at(protocol::SAVE_READ, Tap::SaveRead);
            self.tap_at(protocol::SAVE_ADOPTED, Tap::SaveAdopted);
        }
        self.tapping.translations = translations;
    }

    /// The lines of the trace, and what a load could not carry. None until the engine waits.
    pub fn take_notes(&mut self) -> Vec<String> {
        if self.wait() == Wait::Busy {
            return Vec::new();
        }
        self.tapping.withdrawn_by = None;
        std::mem::take(&mut self.tapping.notes)
    }

    pub(super) fn tapped(&mut self, tap: Tap) {
        if self.tapping.withdrawn_by.take() == Some(tap) {
            self.tapping.notes.pop();
        }
        let (notes, withdrawn_by) = match tap {
            Tap::Goal => return,
            Tap::Input => return self.note_move(),
            Tap::Draft => return self.restore_draft(),
            Tap::Clock => return self.note_clock(),
            Tap::Beat(beat) => return self.note_beat(beat),
            Tap::Census(post) => return self.note_visits(post),
            Tap::SaveRead | Tap::SaveAdopted => (self.translate_save(tap), None),
            Tap::VerbPhrase => self.trace_order().unwrap_or_default(),
            Tap::RuleTried | Tap::RuleFires => self.trace_rule(tap).unwrap_or_default(),
        };
        self.tapping.notes.extend(notes);
        self.tapping.withdrawn_by = withdrawn_by;
    }

    pub(super) fn bytes_at<const N: usize>(&self, name: &str) -> Option<[u8; N]> {
        let start = usize::from(self.symbol(name).ok()?);
        self.machine.ram().get(start..)?.first_chunk().copied()
    }

    fn translate_save(&mut self, tap: Tap) -> Vec<String> {
        let buffer = self.symbol(protocol::SAVE_BUFFER);
        let (Ok(buffer), Some(header)) = (buffer, self.bytes_at(protocol::SAVE_BUFFER)) else {
            return Vec::new();
        };
        for translation in Arc::clone(&self.tapping.translations).iter() {
            match tap {
                Tap::SaveRead if translation.header == header => {
                    self.poke_all(buffer, &translation.bytes)
                }
                Tap::SaveAdopted if translation.bytes.starts_with(&header) => {
                    return translation.lost.iter().map(|it| not_carried(it)).collect();
                }
                _ => {}
            }
        }
        Vec::new()
    }

    fn trace_order(&self) -> Option<(Vec<String>, Option<Tap>)> {
        let game = &self.compiled()?.game;
        let order = compile::order_of(self.bytes_at(protocol::COMMAND)?)?;
        let (room, spelt) = (self.state().room, spell(game, order));
        let rules =
            || (game.rooms.get(&room).into_iter().flat_map(|it| &it.rules)).chain(&game.everywhere);
        let is_for_it = |rule: &&Rule| rule.trigger == Trigger::Command(order);
        if let Some(rule) = rules().find(is_for_it) {
            let note = note(
                rule,
                game,
                "has an object that is not where the verb wants it",
            );
            return Some((vec![note], Some(Tap::RuleTried)));
        }
        let is_near = |rule: &&Rule| {
            matches!(rule.trigger, Trigger::Command(other) if other.verb == order.verb
                && (other.first == order.first || other.second.is_some() && other.second == order.first))
        };
        let near = (rules().filter(is_near)).map(|rule| note(rule, game, "names other objects"));
        let elsewhere = game.rooms.iter().filter_map(|(id, room)| {
            let rule = room.rules.iter().find(is_for_it)?;
            Some(note(rule, game, &format!("is in room {id}")))
        });
        let none = format!("no rule of room {room} or #PARTOUT is for {spelt}");
        let misses = near.chain(elsewhere).take(MOST_NEAR_MISSES);
        Some(([none].into_iter().chain(misses).collect(), None))
    }

    fn trace_rule(&self, tap: Tap) -> Option<(Vec<String>, Option<Tap>)> {
        let (game, machine) = (&self.compiled()?.game, &self.machine);
        let rule = (self.tapping.finder?).rule(game, machine.memory(), machine.registers().iy)?;
        if rule.written().is_none() || rule.trigger == Trigger::Signal(Signal::Status) {
            return None;
        }
        if tap == Tap::RuleFires {
            return Some((vec![note(rule, game, "fires")], None));
        }
        let why_not = match (rule.trigger, rule.once) {
            (Trigger::Command(_), Some(index)) if self.state().spent[index] => {
                "is UNIQUE, and has fired before"
            }
            (Trigger::Command(_) | Trigger::Sentence(_) | Trigger::Button(_), _) => {
                "has a condition that is false"
            }
            // Most automatic rules fail on most turns.
            _ => return None,
        };
        Some((vec![note(rule, game, why_not)], Some(Tap::RuleFires)))
    }
}

pub(crate) fn not_carried(what: &str) -> String {
    format!("not carried over: {what}")
}

fn note(rule: &Rule, game: &Game, verdict: &str) -> String {
    let what = match rule.trigger {
        Trigger::Command(order) => spell(game, order),
        _ => (rule.keyword.clone()).unwrap_or_else(|| {
            format!("`{}`", rule.span.text().lines().next().unwrap_or_default())
        }),
    };
    let (path, line) = (rule.span.path().display(), rule.span.line());
    format!("{path}:{line}: {what} {verdict}")
}

fn spell(game: &Game, order: VerbPhrase) -> String {
    let objects = [order.first, order.second].into_iter().flatten();
    let names =
        objects.filter_map(|id| Some(format!(" {}({id})", game.objects.get(&id)?.name.text)));
    verb_name(game, order.verb) + &String::from_iter(names)
}
