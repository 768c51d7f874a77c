//! All that the player has done, from which a replay can be written. It is part of the session, so
//! rewinding takes it back too.

use super::live::{self, Legend, NamedState};
use super::taps::Tap;
use super::{Session, Slot};
use crate::compile::protocol::{self, Wait};
use crate::compile::{Move, Phrasebook, RuleFinder};
use crate::cpc::Matrix;
use crate::game::{Command, Random, Trigger};
use crate::media::dsk::Disc;
use std::sync::Arc;

/// Copies of a session share the pages that are full.
const PAGE_ENTRIES: usize = 32;

/// A game's diary has only moves; any other program's has all the rest.
#[derive(Clone)]
pub enum Entry {
    Move(Move, Arc<Moment>),
    /// In microseconds.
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
    /// The bytes of a quick save.
    Restore(Arc<[u8]>),
}

/// Where a game stands.
pub struct Moment {
    pub state: NamedState,
    /// For how many microseconds a scenario's clock has run.
    pub clock: u64,
}

#[derive(Clone, Default)]
pub struct Diary {
    /// What a replay must give to draw the same numbers.
    pub seed: Option<u32>,
    /// As it was when play began.
    pub in_drive_b: Option<Disc>,
    pages: Vec<Arc<[Entry]>>,
    latest: Vec<Entry>,
    legend: Option<Arc<Legend>>,
    keys: Matrix,
    inserted: Option<Slot>,
    /// The time up to which the waits are written.
    since: u64,
    clock: u64,
    clock_started: Option<u64>,
}

impl Diary {
    pub fn entries(&self) -> impl Iterator<Item = &Entry> {
        self.pages
            .iter()
            .flat_map(|page| &**page)
            .chain(&self.latest)
    }

    pub fn length(&self) -> usize {
        self.pages.len() * PAGE_ENTRIES + self.latest.len()
    }

    fn push(&mut self, entry: Entry) {
        self.latest.push(entry);
        if self.latest.len() == PAGE_ENTRIES {
            self.pages.push(std::mem::take(&mut self.latest).into());
        }
    }

    fn wait_until(&mut self, now: u64) {
        let waited = now.saturating_sub(std::mem::replace(&mut self.since, now));
        if waited > 0 {
            self.push(Entry::Wait(waited));
        }
    }
}

impl Session {
    /// A game's diary goes on from `earlier`, since its moves do not depend on the clock.
    pub fn open_diary(&mut self, earlier: Option<&Diary>) {
        let earlier = earlier.filter(|_| self.compiled().is_some());
        self.diary = Some(Diary {
            legend: self.compiled().map(|it| Arc::new(Legend::of(it))),
            inserted: self.inserted(),
            since: self.micros(),
            clock_started: None,
            ..earlier.cloned().unwrap_or_default()
        });
        self.tap_for_diary();
    }

    pub(super) fn tap_for_diary(&mut self) {
        if self.diary.is_some() {
            (protocol::INPUT_GIVEN.iter()).for_each(|name| self.tap_at(name, Tap::Input));
            self.tap_at(protocol::CLOCK_TOGGLE, Tap::Clock);
        }
    }

    /// Up to this moment, if one is kept.
    pub fn diary(&self) -> Option<Diary> {
        let mut diary = self.diary.clone()?;
        if self.compiled().is_none() {
            diary.wait_until(self.micros());
        }
        Some(diary)
    }

    /// Call it before time passes.
    pub(super) fn note_controls(&mut self) {
        let Some(diary) = self.diary.as_mut().filter(|it| it.legend.is_none()) else {
            return;
        };
        let (down, inserted) = (self.machine.keys(), self.shelf.inserted());
        let is_other_disc = std::mem::replace(&mut diary.inserted, inserted) != inserted;
        let are_other_keys = std::mem::replace(&mut diary.keys, down.clone()) != down;
        if is_other_disc {
            let disc = inserted.and_then(|slot| Some((slot, self.disc(slot)?.clone())));
            self.note(disc.map_or(Entry::Eject, |(slot, disc)| Entry::Insert(slot, disc)));
        }
        if are_other_keys {
            let is_paused = !matches!(self.wait(), Wait::Busy | Wait::Command);
            self.note(Entry::Keys { down, is_paused });
        }
    }

    /// Does nothing for a game.
    pub(super) fn note(&mut self, entry: Entry) {
        if let Some(diary) = self.diary.as_mut().filter(|it| it.legend.is_none()) {
            diary.wait_until(self.machine.micros());
            diary.push(entry);
        }
    }

    /// Notes something whose own keys and time are not the player's.
    pub(super) fn note_as<T>(&mut self, entry: Entry, act: impl FnOnce(&mut Self) -> T) -> T {
        self.note_controls();
        self.note(entry);
        let mut diary = self.diary.take();
        let outcome = act(self);
        (diary.iter_mut()).for_each(|diary| diary.since = self.micros());
        self.diary = diary;
        outcome
    }

    pub(super) fn note_seed(&mut self) {
        if let (Some(diary), Some(probes)) = (&mut self.diary, &self.watch.probes) {
            let bytes = std::array::from_fn(|at| self.machine.peek(probes.random + at as u16));
            (diary.seed).get_or_insert(Random(u32::from_le_bytes(bytes)).seed());
        }
    }

    pub(super) fn note_clock(&mut self) {
        let now = self.micros();
        if let Some(diary) = &mut self.diary {
            match diary.clock_started.take() {
                Some(started) => diary.clock += now - started,
                None => diary.clock_started = Some(now),
            }
        }
    }

    pub(super) fn note_move(&mut self) {
        const CARRY: u8 = 1;
        let made = match self.machine.registers().f & CARRY {
            0 => self.line_entered(),
            _ => self.command_chosen(),
        };
        if let (Some(made), Some(moment), Some(diary)) = (made, self.moment(), &mut self.diary) {
            diary.push(Entry::Move(made, Arc::new(moment)));
        }
    }

    fn line_entered(&self) -> Option<Move> {
        let bytes: [u8; protocol::MAX_LINE] = self.bytes_at(protocol::LINE)?;
        let typed = bytes.into_iter().take_while(|&byte| byte != 0);
        // The parser skips these, and in a replay `#` would start a comment.
        let plain = |byte: u8| match byte.is_ascii_graphic() && byte != b'#' {
            true => char::from(byte),
            false => ' ',
        };
        let line = String::from_iter(typed.map(plain));
        (!line.trim().is_empty()).then(|| Move::Type(line.trim().into()))
    }

    /// With the menus, the pointer or a button.
    fn command_chosen(&self) -> Option<Move> {
        let (compiled, state) = (self.compiled()?, self.state());
        let (bytes @ [_, low, high], game) = (self.bytes_at(protocol::COMMAND)?, &compiled.game);
        let phrasebook = Phrasebook::new(game);
        phrasebook.equivalent(bytes, &state).or_else(|| {
            let (memory, address) = (self.machine.memory(), u16::from_le_bytes([low, high]));
            match RuleFinder::new(&compiled.build.engine)?
                .rule(game, memory, address)?
                .trigger
            {
                Trigger::Button(button) => phrasebook.plain(Command::Press(button), &state),
                _ => None,
            }
        })
    }

    /// None unless a game's diary is kept.
    pub fn moment(&self) -> Option<Moment> {
        let diary = self.diary.as_ref()?;
        let legend = diary.legend.clone()?;
        let state = self.compiled()?.build.layout.encode(&self.state());
        let running = diary
            .clock_started
            .map_or(0, |started| self.micros() - started);
        Some(Moment {
            state: NamedState { legend, state },
            clock: diary.clock + running,
        })
    }

    /// The diary once the turn in progress is over, and the moment then. None if the game hangs.
    pub fn finished_diary(&self) -> Option<(Diary, Moment)> {
        let settled = self.settled().ok()?;
        settled.diary().zip(settled.moment())
    }

    /// Whether two moments, perhaps of earlier builds, have one state in this one.
    pub fn are_alike(&self, one: &Moment, other: &Moment) -> bool {
        let state = |it: &Moment| Some(it.state.carried_to(self.compiled()?)?.state);
        state(one) == state(other)
    }

    /// The bytes of a quick save that leads there.
    pub fn way_to(&self, moment: &Moment) -> Vec<u8> {
        live::quick_bytes(self, Some(&moment.state))
    }
}
