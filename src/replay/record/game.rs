//! A game's recording: its commands, each with what it said and changed.

use super::rehearsal::Rehearsal;
use crate::compile::Move;
use crate::compile::protocol::Wait;
use crate::game::State;
use crate::game::interpreter::Interpreter;
use crate::playtest::{FRAME, GamePosition, Input, InputLog};
use crate::replay::write;
use std::sync::Arc;

/// By how many frames a wait is corrected, in the order tried: the clock counts whole frames.
const NUDGES: [i64; 5] = [0, -1, 1, -2, 2];

pub fn moves(log: &InputLog) -> impl Iterator<Item = (&Move, &Arc<GamePosition>)> {
    log.inputs().filter_map(|input| match input {
        Input::Move(made, position) => Some((made, position)),
        _ => None,
    })
}

struct Writer {
    rehearsal: Rehearsal,
    /// How much longer the player's clock has run, without that mattering.
    lead: i64,
}

pub fn rehearse(rehearsal: Rehearsal, log: &InputLog, end: Option<&GamePosition>) -> Rehearsal {
    let mut writer = Writer { rehearsal, lead: 0 };
    writer.rehearsal.run("wait prompt");
    writer.expect_room();
    for (made, position) in moves(log) {
        writer.reach(position, Some(made));
        writer.make(made);
    }
    end.into_iter().for_each(|end| writer.reach(end, None));
    if writer.rehearsal.fault.is_some() {
        writer.rehearsal.lines.push("wait prompt".into());
    }
    writer.rehearsal
}

impl Writer {
    fn make(&mut self, made: &Move) {
        let before = self.rehearsal.session.state();
        self.rehearsal.step(made.to_string());
        if self.rehearsal.fault.is_none() {
            let text = self.rehearsal.text_expectation("");
            self.rehearsal.lines.extend(text);
        }
        self.expect_changes(&before);
    }

    fn expect_changes(&mut self, before: &State) {
        let Rehearsal {
            session,
            fault,
            lines,
            ..
        } = &mut self.rehearsal;
        if let Some(compiled) = session.compiled().filter(|_| fault.is_none()) {
            lines.extend(write::changes(&compiled.game, before, &session.state()));
        }
    }

    fn expect_room(&mut self) {
        let Rehearsal { session, fault, .. } = &self.rehearsal;
        if let Some(compiled) = session.compiled().filter(|_| fault.is_none()) {
            let room = write::name(&compiled.game.room_name(session.state().room));
            self.rehearsal.lines.push(format!("expect room {room}"));
        }
    }

    /// Sees to it that the next move is made in the state that the player made it in.
    fn reach(&mut self, played: &GamePosition, next: Option<&Move>) {
        let session = &self.rehearsal.session;
        let (Some(compiled), Some(now), None) = (
            session.compiled(),
            session.position(),
            &self.rehearsal.fault,
        ) else {
            return;
        };
        let has_timers = Interpreter::resume(&compiled.game, session.state())
            .timers()
            .count()
            > 0;
        let is_reached = match has_timers {
            true => self.wait_for(played, next),
            false => session.are_alike(&now, played),
        };
        if !is_reached {
            self.restore(played);
        }
        if (!has_timers || !is_reached) && played.clock > 0 {
            let ours = position_at(&self.rehearsal, next).map_or(0, |it| it.clock);
            self.lead = played.clock as i64 - ours as i64;
        }
    }

    /// Lets as much of a scenario's time pass as the player did.
    fn wait_for(&mut self, played: &GamePosition, next: Option<&Move>) -> bool {
        let Some(at_once) = position_at(&self.rehearsal, next) else {
            return false;
        };
        let frames = (played.clock as i64 - self.lead - at_once.clock as i64) / FRAME as i64;
        for nudge in NUDGES {
            let mut trial = Self {
                rehearsal: self.rehearsal.clone(),
                lead: self.lead,
            };
            trial.wait((frames + nudge).max(0) as u64);
            let position = position_at(&trial.rehearsal, next);
            if position.is_some_and(|it| trial.rehearsal.session.are_alike(&it, played)) {
                *self = trial;
                return true;
            }
        }
        false
    }

    /// The clock stops while a timer's text is printed, so this may take several lines.
    fn wait(&mut self, frames: u64) {
        let clock = |it: &Self| it.rehearsal.session.position().map_or(0, |it| it.clock);
        let end = clock(self) + frames * FRAME;
        while let left @ 1.. = (end + FRAME / 2).saturating_sub(clock(self)) / FRAME
            && self.rehearsal.fault.is_none()
        {
            let before = self.rehearsal.session.state();
            self.rehearsal.step(format!("wait {left} frames"));
            if self.rehearsal.session.wait() != Wait::Command {
                self.rehearsal.step("wait prompt".into());
            }
            self.expect_changes(&before);
        }
    }

    fn restore(&mut self, played: &GamePosition) {
        let rehearsal = &mut self.rehearsal;
        // A load that finds no saved game here says something that the player did not see.
        rehearsal
            .lines
            .pop_if(|last| last.starts_with("expect text"));
        let why = "# A cheat, an edit, a reset or an earlier saved game changed the state.";
        rehearsal.lines.push(why.into());
        let name = rehearsal.attach("sna", rehearsal.session.quick_save_at(played));
        rehearsal.step(format!("restore {name}"));
        self.expect_room();
    }
}

/// When the move would be given, if it were typed now.
fn position_at(rehearsal: &Rehearsal, made: Option<&Move>) -> Option<Arc<GamePosition>> {
    let mut session = rehearsal.session.clone();
    let Some(made) = made else {
        return session.position().map(Arc::new);
    };
    session.assists = false;
    session.make(made).ok()?;
    moves(&session.input_log()?)
        .last()
        .map(|(_, position)| position.clone())
}
