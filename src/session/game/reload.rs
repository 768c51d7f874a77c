//! Going on with a game on a machine that starts afresh, after an edit or from a quick save. The
//! player keeps the turns that undo can take back, the history of commands and a half-typed line.

use super::hooks::Hook;
use super::intervene::LIMIT;
use super::live::{Carried, Carrier, StateNames};
use crate::compile::protocol::{self, MAX_LINE, Wait};
use crate::cpc::{Memory, Observer, Output, Registers, Stop};
use crate::diagnostic::Diagnostic;
use crate::game::State;
use crate::session::{Compiled, SECOND, Session, Software};
use std::ops::ControlFlow;
use std::sync::Arc;

// These are routines of the engine. By calling them, this file need not know the undo journal's format.
/// Takes a turn back, and sets the carry if there was one.
const UNDO: &str = "journal_undo";
/// Starts a turn, which is what one undo takes back.
const START_TURN: &str = "journal_mark";
/// Writes A to the byte of the state at HL.
const WRITE: &str = "state_write";
const DRAW_LINE: &str = "editor_draw";

const HISTORY: &str = "history";
const HISTORY_BYTES: &str = "HISTORY_BYTES";
const CURSOR: &str = "editor_cursor";

/// More turns than a journal holds. It ends the loop if an engine that is being edited has a faulty
/// undo.
const MOST_TURNS: usize = 256;
/// Where a routine that is called from here returns. No code of the engine is there.
const RETURN_ADDRESS: u16 = 0xFFFF;
const CARRY: u8 = 1;

/// A half-typed line.
#[derive(Clone)]
pub struct PendingLine {
    line: [u8; MAX_LINE + 1],
    cursor: [u8; 1],
}

impl Session {
    /// As [`Self::settled`], or else a plain copy: an engine that has crashed may still have its state.
    pub(crate) fn settled_if_possible(&self) -> Self {
        self.settled().unwrap_or_else(|_| self.clone())
    }

    /// Carries this game, which has finished its turn, to another build. Returns the new session, and a
    /// phrase for each thing that is not carried over.
    pub(crate) fn rebuilt(&self, new: &Arc<Compiled>) -> Result<(Self, Vec<String>), Diagnostic> {
        let mut next = self.successor(Software::Game(new.clone()))?;
        let Some(old) = self.compiled().filter(|_| self.game_has_begun()) else {
            return match next.run_until(LIMIT, |session| session.wait() != Wait::Busy) {
                true => Ok((next, Vec::new())),
                false => Err(next.stalled()),
            };
        };
        let names = StateNames::of(old);
        let carrier = Carrier::new(&names, &new.game);
        let carried = carrier.carry(&self.state());
        // Undo stops short of a turn that was played in a room that is gone.
        let past = self.undo_states().into_iter().rev();
        let past = past.map(|state| carrier.carry(&state));
        let mut past = Vec::from_iter(past.map_while(|it| (!it.is_displaced).then_some(it.state)));
        past.reverse();
        next.resume(&carried, self, &past)?;
        Ok((next, carried.lost))
    }

    /// A new session of this game, in the state of a quick save. Undo takes that back, as it does any
    /// load.
    pub(crate) fn loaded(&self, carried: &Carried) -> Result<Self, Diagnostic> {
        let played = self.settled_if_possible();
        let mut past = played.undo_states();
        past.extend(played.is_at_prompt().then(|| played.state()));
        let mut next = played.successor(self.software.clone())?;
        next.resume(carried, &played, &past)?;
        Ok(next)
    }

    fn is_at_prompt(&self) -> bool {
        self.game_has_begun() && self.wait() == Wait::Command
    }

    /// Boots a new session's disc past the intro, and shows the room of a state.
    fn resume(
        &mut self,
        carried: &Carried,
        played: &Self,
        past: &[State],
    ) -> Result<(), Diagnostic> {
        self.symbol(protocol::READY)?;
        self.hook_at(protocol::READY, Hook::Goal);
        let is_ready = self.run_to_stop(LIMIT);
        self.watch.hooks.retain(|&(_, hook)| hook != Hook::Goal);
        if !is_ready {
            return Err(self.stalled());
        }
        self.copy_history(played);
        self.keep_pending_line(played.pending_line());
        self.go_on_from(&carried.state, carried.is_displaced)?;
        self.set_undo_states(past);
        Ok(())
    }

    fn copy_history(&mut self, played: &Self) -> Option<()> {
        let place = |it: &Self| it.symbol(HISTORY).ok().zip(it.symbol(HISTORY_BYTES).ok());
        let (from, old_size) = place(played).filter(|_| played.is_at_prompt())?;
        let (to, size) = place(self)?;
        let lines = played.machine.ram().get(usize::from(from)..)?;
        self.poke_all(to, lines.get(..usize::from(size.min(old_size)))?);
        Some(())
    }

    pub(crate) fn pending_line(&self) -> Option<PendingLine> {
        let pending_line = PendingLine {
            line: self.bytes_at(protocol::LINE)?,
            cursor: self.bytes_at(CURSOR)?,
        };
        (self.is_at_prompt() && pending_line.line[0] != 0).then_some(pending_line)
    }

    /// Makes the next prompt start with this line, however many pages come before it.
    pub(crate) fn keep_pending_line(&mut self, pending_line: Option<PendingLine>) {
        if pending_line.is_some() {
            self.hook_at(DRAW_LINE, Hook::PendingLine);
        }
        self.hook_state.pending_line = pending_line;
    }

    pub(crate) fn restore_pending_line(&mut self) {
        self.watch
            .hooks
            .retain(|&(_, hook)| hook != Hook::PendingLine);
        let places = (self.symbol(protocol::LINE), self.symbol(CURSOR));
        if let (Some(pending_line), (Ok(line), Ok(cursor))) =
            (self.hook_state.pending_line.take(), places)
        {
            self.poke_all(line, &pending_line.line);
            self.poke_all(cursor, &pending_line.cursor);
        }
    }

    /// The states that undo can go back to from the prompt, the earliest first.
    pub(crate) fn undo_states(&self) -> Vec<State> {
        let (mut copy, mut states) = (self.clone(), Vec::new());
        copy.run_to_halt();
        while self.is_at_prompt()
            && states.len() < MOST_TURNS
            && copy
                .call(UNDO, 0, 0)
                .is_some_and(|flags| flags & CARRY != 0)
        {
            states.push(copy.state());
        }
        states.reverse();
        states
    }

    /// Fills the empty journal of a waiting engine with turns that lead through `past` to the present.
    pub(crate) fn set_undo_states(&mut self, past: &[State]) {
        if past.is_empty() {
            return;
        }
        self.run_to_halt();
        let mut replayed = self.clone();
        if replayed.play_through(past).is_some() {
            *self = replayed;
        }
    }

    /// Has the engine write each state in turn, through its journal. None if it lacks a routine, or
    /// does not return from one.
    fn play_through(&mut self, past: &[State]) -> Option<()> {
        let (layout, present) = (&self.compiled()?.build.layout, self.state());
        let states = Vec::from_iter(past.iter().chain([&present]).map(|it| layout.encode(it)));
        let start = self.symbol(protocol::STATE).ok()?;
        self.poke_all(start, &states[0]);
        for state in &states[1..] {
            self.call(START_TURN, 0, 0)?;
            for (address, &byte) in (start..=u16::MAX).zip(state) {
                if self.machine.peek(address) != byte {
                    self.call(WRITE, address, byte)?;
                }
            }
        }
        Some(())
    }

    /// Runs a routine of the engine with interrupts off, then puts the registers back. Returns the
    /// routine's flags, or None if it is missing or does not return.
    fn call(&mut self, routine: &str, hl: u16, a: u8) -> Option<u8> {
        let (entry, saved) = (self.symbol(routine).ok()?, self.machine.registers().clone());
        let stack = saved.sp.wrapping_sub(2);
        self.poke_all(stack, &RETURN_ADDRESS.to_le_bytes());
        let registers = self.machine.registers_mut();
        (registers.pc, registers.sp, registers.a) = (entry, stack, a);
        (registers.halted, registers.iff1) = (false, false);
        registers.set_hl(hl);
        let stop = (self.machine).run(SECOND, &mut Output::default(), &mut UntilReturn);
        let flags = std::mem::replace(self.machine.registers_mut(), saved).f;
        (stop == Stop::Observer).then_some(flags)
    }
}

struct UntilReturn;

impl Observer for UntilReturn {
    fn fetch(&mut self, registers: &Registers, _: &Memory) -> ControlFlow<()> {
        match registers.pc {
            RETURN_ADDRESS => ControlFlow::Break(()),
            _ => ControlFlow::Continue(()),
        }
    }
}
