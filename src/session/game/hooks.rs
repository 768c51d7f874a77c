//! Hooks: the places in the engine where a session stops the Z80 for an instant, to read or change
//! something.

use super::coverage::CoveragePoint;
use super::live::Translation;
use super::reload::PendingLine;
use crate::compile::RuleFinder;
use crate::compile::protocol::{self, Wait};
use crate::diagnostic::Diagnostic;
use crate::session::Session;
use std::sync::Arc;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Hook {
    /// The run stops here, because the caller was waiting for the engine to reach this address.
    Goal,
    /// The engine has a command, and is about to look for its rules.
    VerbPhrase,
    /// The engine is about to try a rule.
    RuleTried,
    RuleFires,
    /// A saved game has been read from the disc.
    SaveRead,
    /// The engine has accepted the saved game that it read, and made it the current state.
    SaveAdopted,
    /// The player has given a command.
    Input,
    /// The clock of the timers starts or stops.
    Clock,
    /// The command line is about to be drawn.
    PendingLine,
    TraceEvent(TraceEvent),
    Coverage(CoveragePoint),
}

/// Something that the engine has done, which an interpreter must know of to keep in step with it.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum TraceEvent {
    Input,
    /// A second of this timer has passed.
    Tick(u8),
    /// The engine has added an entry to the undo journal.
    Entry,
}

#[derive(Clone, Default)]
pub struct HookState {
    /// Finds which rule the engine is running. It is `None` unless the trace is on.
    pub(super) finder: Option<RuleFinder>,
    /// The games that other builds saved, each converted for this build.
    translations: Arc<[Translation]>,
    /// A half-typed line, to put back at the next prompt.
    pub(crate) pending_line: Option<PendingLine>,
    /// The lines for [`Session::take_notes`].
    pub(crate) notes: Vec<String>,
    /// If this hook is the next to be reached, the last note was a wrong guess and is removed.
    withdrawn_by: Option<Hook>,
    events: Vec<TraceEvent>,
}

impl Session {
    /// Puts a hook at a symbol of the engine. It does nothing if the engine lacks that symbol.
    pub(crate) fn hook_at(&mut self, name: &str, hook: Hook) {
        let hook = self.symbol(name).map(|address| (address, hook));
        self.watch.hooks.extend(hook);
    }

    /// Starts collecting trace events, which [`Self::take_trace_events`] returns. The session must not be
    /// logging for a replay, whose hooks are at the same addresses.
    pub fn collect_trace_events(&mut self) -> Result<(), Diagnostic> {
        let inputs = protocol::INPUT_GIVEN.map(|name| (name, TraceEvent::Input));
        for (name, event) in inputs
            .into_iter()
            .chain([(protocol::JOURNAL_ADD, TraceEvent::Entry)])
        {
            self.watch
                .hooks
                .push((self.symbol(name)?, Hook::TraceEvent(event)));
        }
        self.hook_at(protocol::TICK, Hook::TraceEvent(TraceEvent::Tick(0)));
        Ok(())
    }

    pub fn take_trace_events(&mut self) -> Vec<TraceEvent> {
        std::mem::take(&mut self.hook_state.events)
    }

    fn note_event(&mut self, mut event: TraceEvent) {
        if let TraceEvent::Tick(timer) = &mut event {
            [*timer] = self.bytes_at(protocol::TICK_TIMER).unwrap_or_default();
        }
        self.hook_state.events.push(event);
    }

    /// Sets all the hooks again, for the input log, the trace of the rules and the saved games to
    /// translate.
    pub(crate) fn set_hooks(&mut self, traces: bool, translations: Arc<[Translation]>) {
        self.watch.hooks.clear();
        self.hook_moves();
        let pending_line = self.hook_state.pending_line.take();
        self.keep_pending_line(pending_line);
        let engine = self.compiled().map(|it| &it.build.engine);
        self.hook_state.finder = engine.and_then(RuleFinder::new).filter(|_| traces);
        if let Some(finder) = self.hook_state.finder {
            (self.watch.hooks).extend([
                (finder.tried, Hook::RuleTried),
                (finder.fires, Hook::RuleFires),
            ]);
            self.hook_at(protocol::ORDER, Hook::VerbPhrase);
        }
        if !translations.is_empty() {
            self.hook_at(protocol::SAVE_READ, Hook::SaveRead);
            self.hook_at(protocol::SAVE_ADOPTED, Hook::SaveAdopted);
        }
        self.hook_state.translations = translations;
    }

    /// Takes the lines of the rule trace, and those that say what a load could not carry over. It
    /// returns nothing while the engine is busy.
    pub fn take_notes(&mut self) -> Vec<String> {
        if self.wait() == Wait::Busy {
            return Vec::new();
        }
        self.hook_state.withdrawn_by = None;
        std::mem::take(&mut self.hook_state.notes)
    }

    /// Runs the action of a hook that the Z80 has just reached.
    pub(crate) fn reach_hook(&mut self, hook: Hook) {
        if self.hook_state.withdrawn_by.take() == Some(hook) {
            self.hook_state.notes.pop();
        }
        let (notes, withdrawn_by) = match hook {
            Hook::Goal => return,
            Hook::Input => return self.log_move(),
            Hook::PendingLine => return self.restore_pending_line(),
            Hook::Clock => return self.note_clock(),
            Hook::TraceEvent(event) => return self.note_event(event),
            Hook::Coverage(point) => return self.note_visits(point),
            Hook::SaveRead | Hook::SaveAdopted => (self.translate_save(hook), None),
            Hook::VerbPhrase => self.trace_command().unwrap_or_default(),
            Hook::RuleTried | Hook::RuleFires => self.trace_rule(hook).unwrap_or_default(),
        };
        self.hook_state.notes.extend(notes);
        self.hook_state.withdrawn_by = withdrawn_by;
    }

    /// At `SaveRead`, replaces a game that another build saved by its conversion for this build. At
    /// `SaveAdopted`, returns a note for each part that the conversion lost.
    fn translate_save(&mut self, hook: Hook) -> Vec<String> {
        let buffer = self.symbol(protocol::SAVE_BUFFER);
        let (Ok(buffer), Some(header)) = (buffer, self.bytes_at(protocol::SAVE_BUFFER)) else {
            return Vec::new();
        };
        for translation in Arc::clone(&self.hook_state.translations).iter() {
            match hook {
                Hook::SaveRead if translation.header == header => {
                    self.poke_all(buffer, &translation.bytes)
                }
                Hook::SaveAdopted if translation.bytes.starts_with(&header) => {
                    return translation.lost.iter().map(|it| not_carried(it)).collect();
                }
                _ => {}
            }
        }
        Vec::new()
    }
}

pub(crate) fn not_carried(what: &str) -> String {
    format!("not carried over: {what}")
}
