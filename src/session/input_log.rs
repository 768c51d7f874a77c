//! The log of everything that is done to a session. It is part of the session, so rewinding takes
//! it back too.
//!
//! It has two readers. A replay is written from the player's inputs, and the debugger has a copy of
//! the session follow the log to go through the same run exactly. The log takes only the entries
//! that one of its present readers needs.

use super::answers::Chain;
use super::game::live::StateNames;
use super::game::moves::GamePosition;
use super::{Session, Slot};
use crate::compile::Move;
use crate::compile::protocol::Wait;
use crate::cpc::Matrix;
use crate::media::dsk::Disc;
use std::sync::Arc;

/// The number of entries in a page. Copies of a session share the pages that are full.
const PAGE_ENTRIES: usize = 32;

/// One thing that was done. A game's replay is written from its moves alone.
#[derive(Clone)]
pub enum Input {
    /// A command given to a game, and where the game stood then.
    Move(Move, Arc<GamePosition>),
    /// What the game printed after the last move. See [`Session::has_logged_every_answer`].
    Answer(Arc<str>),
    /// This many microseconds have passed since the player's previous input.
    Wait(u64),
    Keys {
        down: Matrix,
        /// Whether our engine was waiting for a key to go on, rather than for a line.
        is_paused: bool,
    },
    Insert(Slot, Disc),
    Eject,
    Protect(bool),
    Reset,
    /// The bytes of the quick save that was loaded.
    Restore(Arc<[u8]>),
    /// For the debugger, the session after a poke, a change of disc or any other edit of the
    /// machine. Edits are rare, so the whole session is kept, except for its log's entries.
    Edit(Arc<Session>),
}

#[derive(Clone)]
pub(super) struct Entry {
    /// The machine's time when it was logged.
    pub micros: u64,
    pub input: Input,
    /// False for an entry that only the debugger needs.
    pub is_for_replay: bool,
}

/// A list that only grows, and is cheap to clone.
#[derive(Clone, Default)]
pub(super) struct Entries {
    pages: Vec<Arc<[Entry]>>,
    latest: Vec<Entry>,
}

impl Entries {
    pub fn len(&self) -> usize {
        self.pages.len() * PAGE_ENTRIES + self.latest.len()
    }

    pub fn get(&self, index: usize) -> Option<&Entry> {
        match self.pages.get(index / PAGE_ENTRIES) {
            Some(page) => page.get(index % PAGE_ENTRIES),
            None => self.latest.get(index - self.pages.len() * PAGE_ENTRIES),
        }
    }

    pub fn push(&mut self, entry: Entry) {
        self.latest.push(entry);
        if self.latest.len() == PAGE_ENTRIES {
            self.pages.push(std::mem::take(&mut self.latest).into());
        }
    }
}

/// What a replay of the session would be written from.
#[derive(Clone, Default)]
pub(super) enum ReplayForm {
    /// No replay can be asked for.
    #[default]
    None,
    /// A game's commands. The names let a state be read after the script has changed.
    Moves(Arc<StateNames>),
    /// The keys and the drive of any other program.
    Controls,
}

#[derive(Clone, Default)]
pub struct InputLog {
    /// The seed that a replay must give for the game to draw the same numbers.
    pub seed: Option<u32>,
    /// The disc in drive B, as it was when play began.
    pub in_drive_b: Option<Disc>,
    pub(super) entries: Entries,
    pub(super) replay: ReplayForm,
    pub(super) chain: Chain,
    /// Whether the session is pressing keys and passing time for itself, as it does after a reset.
    pub(super) is_automatic: bool,
    /// While the debugger needs the log: the machine's count of edits when it was last looked at.
    pub(super) edits: Option<u64>,
    /// The keys and the disc as they were last logged.
    pub(super) keys: Matrix,
    inserted: Option<Slot>,
    /// The time up to which the waits are logged.
    pub(super) waited_until: u64,
    /// For how long a game's clock had run when it last stopped, and when it started again.
    pub(super) clock: u64,
    pub(super) clock_started: Option<u64>,
}

impl InputLog {
    /// The inputs that a replay is written from, in order.
    pub fn inputs(&self) -> impl Iterator<Item = &Input> {
        let entries = (0..).map_while(|index| self.entries.get(index));
        entries.filter(|it| it.is_for_replay).map(|it| &it.input)
    }

    pub(super) fn push(&mut self, micros: u64, input: Input, is_for_replay: bool) {
        self.entries.push(Entry {
            micros,
            input,
            is_for_replay,
        });
    }

    fn replay_needs_controls(&self) -> bool {
        matches!(self.replay, ReplayForm::Controls) && !self.is_automatic
    }

    fn wait_until(&mut self, now: u64) {
        let waited = now.saturating_sub(std::mem::replace(&mut self.waited_until, now));
        if waited > 0 {
            self.push(now, Input::Wait(waited), true);
        }
    }
}

impl Session {
    /// Starts logging what a replay of this session needs.
    pub fn log_for_replay(&mut self) {
        let names = self.compiled().map(|it| Arc::new(StateNames::of(it)));
        self.log.replay = names.map_or(ReplayForm::Controls, ReplayForm::Moves);
        (self.log.inserted, self.log.waited_until) = (self.inserted(), self.micros());
        self.hook_moves();
    }

    /// Logs for a replay if the session that this one replaces did. A game goes on with the same
    /// log, since its moves do not depend on the machine's clock.
    pub(super) fn inherit_log(&mut self, earlier: &InputLog) {
        if matches!(earlier.replay, ReplayForm::None) {
            return;
        }
        if self.compiled().is_some() {
            self.log = earlier.clone();
            (self.log.edits, self.log.clock_started) = (None, None);
            self.log.chain = Chain::Broken;
        }
        self.log_for_replay();
    }

    /// The log up to this instant. None unless [`Self::log_for_replay`] was called.
    pub fn input_log(&self) -> Option<InputLog> {
        let mut log = self.log.clone();
        match log.replay {
            ReplayForm::None => return None,
            ReplayForm::Moves(_) => {}
            ReplayForm::Controls => log.wait_until(self.micros()),
        }
        Some(log)
    }

    /// How many entries the log has.
    pub fn inputs_logged(&self) -> usize {
        self.log.entries.len()
    }

    /// The moves that were logged after the first `count` entries.
    pub fn moves_since(&self, count: usize) -> impl Iterator<Item = &Move> {
        let entries = (count..).map_while(|index| self.log.entries.get(index));
        entries.filter_map(|entry| match &entry.input {
            Input::Move(made, _) => Some(made),
            _ => None,
        })
    }

    /// Logs how the disc, the keys and the machine have been changed. Call it before time passes.
    pub(super) fn log_changes(&mut self) {
        let is_for_replay = self.log.replay_needs_controls();
        if !is_for_replay && self.log.edits.is_none() {
            return;
        }
        let (now, down, inserted) = (self.micros(), self.machine.keys(), self.inserted());
        if is_for_replay && std::mem::replace(&mut self.log.inserted, inserted) != inserted {
            let disc = inserted.and_then(|slot| Some((slot, self.disc(slot)?.clone())));
            self.log_control(disc.map_or(Input::Eject, |(slot, disc)| Input::Insert(slot, disc)));
        }
        if std::mem::replace(&mut self.log.keys, down.clone()) != down {
            let is_paused = !matches!(self.wait(), Wait::Busy | Wait::Command);
            if is_for_replay {
                self.log.wait_until(now);
            }
            (self.log).push(now, Input::Keys { down, is_paused }, is_for_replay);
        }
        let edits = self.machine.edits();
        if self.log.edits.take_if(|seen| *seen != edits).is_some() {
            let edited = self.without_log_entries(|session| Arc::new(session.clone()));
            self.log.push(now, Input::Edit(edited), false);
            self.log.edits = Some(edits);
        }
    }

    /// Logs a use of the machine's controls, if a replay would be written from those.
    pub(super) fn log_control(&mut self, input: Input) {
        if self.log.replay_needs_controls() {
            self.log.wait_until(self.micros());
            self.log.push(self.micros(), input, true);
        }
    }

    /// Runs `act` as one input of the player's. A replay leaves out the keys and the time that it takes.
    pub(super) fn log_as<T>(&mut self, input: Input, act: impl FnOnce(&mut Self) -> T) -> T {
        self.log_changes();
        self.log_control(input);
        let held = self.log.keys.clone();
        self.log.is_automatic = true;
        let outcome = act(self);
        self.log.is_automatic = false;
        (self.log.keys, self.log.waited_until) = (held, self.micros());
        outcome
    }

    /// Runs `act` with the log's entries set aside. Any entries that it adds are dropped.
    pub(super) fn without_log_entries<T>(&mut self, act: impl FnOnce(&mut Self) -> T) -> T {
        let entries = std::mem::take(&mut self.log.entries);
        let outcome = act(self);
        self.log.entries = entries;
        outcome
    }
}
