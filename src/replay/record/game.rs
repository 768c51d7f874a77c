//! A game's recording: its commands, each with the progress that it made, and a transcript.

use super::verification::Verification;
use crate::compile::Move;
use crate::compile::protocol::Wait;
use crate::game::State;
use crate::game::interpreter::Interpreter;
use crate::replay::write;
use crate::session::{FRAME, GamePosition, Input, InputLog, Session};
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
    verification: Verification,
    /// How far the player's clock is ahead of the replay's, from times when the difference had no
    /// effect.
    lead: i64,
}

pub fn verify(
    verification: Verification,
    played: &Session,
    log: &InputLog,
    end: Option<&GamePosition>,
) -> Verification {
    let mut writer = Writer {
        verification,
        lead: 0,
    };
    writer.verification.run("wait prompt");
    writer.expect_room();
    if played.has_logged_every_answer() && writer.starts_like(log) {
        writer.copy(played, log);
    } else {
        for (made, position) in moves(log) {
            writer.reach(position, Some(made));
            writer.make(made);
        }
        end.into_iter().for_each(|end| writer.reach(end, None));
    }
    match writer.verification.fault {
        Some(_) => writer.verification.lines.push("wait prompt".into()),
        None => writer.verification.expect_transcript(),
    }
    writer.verification
}

impl Writer {
    /// Whether the replay stands where the player made the first move.
    fn starts_like(&self, log: &InputLog) -> bool {
        let session = &self.verification.session;
        let both = session.position().zip(moves(log).next());
        both.is_some_and(|(now, (_, first))| session.are_alike(&now, first))
    }

    /// Writes the moves with the answers that were logged, without playing them.
    fn copy(&mut self, played: &Session, log: &InputLog) {
        let Verification {
            session,
            lines,
            transcript,
            ..
        } = &mut self.verification;
        let Some(compiled) = played.compiled() else {
            return;
        };
        transcript.note_output(session);
        let answers = log.inputs().filter_map(|input| match input {
            Input::Answer(text) => Some(text),
            _ => None,
        });
        // The state after a move is the one in which the next was made.
        let states = moves(log)
            .skip(1)
            .filter_map(|(_, next)| played.state_at(next));
        let mut before = session.state();
        for (((made, _), answer), after) in
            moves(log).zip(answers).zip(states.chain([played.state()]))
        {
            transcript.add(&made.to_string(), answer);
            lines.push(made.to_string());
            lines.extend(write::progress(&compiled.game, &before, &after));
            before = after;
        }
    }

    fn make(&mut self, made: &Move) {
        let before = self.verification.session.state();
        self.verification.step(made.to_string());
        self.expect_progress(&before);
    }

    fn expect_progress(&mut self, before: &State) {
        let Verification {
            session,
            fault,
            lines,
            ..
        } = &mut self.verification;
        if let Some(compiled) = session.compiled().filter(|_| fault.is_none()) {
            lines.extend(write::progress(&compiled.game, before, &session.state()));
        }
    }

    fn expect_room(&mut self) {
        let Verification { session, fault, .. } = &self.verification;
        if let Some(compiled) = session.compiled().filter(|_| fault.is_none()) {
            let room = write::name(&compiled.game.room_name(session.state().room));
            self.verification.lines.push(format!("expect room {room}"));
        }
    }

    /// Brings the replay to the state in which the player made the next move, by waiting or by a
    /// restore.
    fn reach(&mut self, played: &GamePosition, next: Option<&Move>) {
        let session = &self.verification.session;
        let (Some(compiled), Some(now), None) = (
            session.compiled(),
            session.position(),
            &self.verification.fault,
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
            let ours = position_at(&self.verification, next).map_or(0, |it| it.clock);
            self.lead = played.clock as i64 - ours as i64;
        }
    }

    /// Lets as much of a scenario's time pass as the player did.
    fn wait_for(&mut self, played: &GamePosition, next: Option<&Move>) -> bool {
        let Some(at_once) = position_at(&self.verification, next) else {
            return false;
        };
        let frames = (played.clock as i64 - self.lead - at_once.clock as i64) / FRAME as i64;
        for nudge in NUDGES {
            let mut trial = Self {
                verification: self.verification.trial(),
                lead: self.lead,
            };
            trial.wait((frames + nudge).max(0) as u64);
            let position = position_at(&trial.verification, next);
            if position.is_some_and(|it| trial.verification.session.are_alike(&it, played)) {
                self.verification.adopt(trial.verification);
                return true;
            }
        }
        false
    }

    /// The clock stops while a timer's text is printed, so this may take several lines.
    fn wait(&mut self, frames: u64) {
        let clock = |it: &Self| it.verification.session.position().map_or(0, |it| it.clock);
        let end = clock(self) + frames * FRAME;
        while let left @ 1.. = (end + FRAME / 2).saturating_sub(clock(self)) / FRAME
            && self.verification.fault.is_none()
        {
            let before = self.verification.session.state();
            self.verification.step(format!("wait {left} frames"));
            if self.verification.session.wait() != Wait::Command {
                self.verification.step("wait prompt".into());
            }
            self.expect_progress(&before);
        }
    }

    fn restore(&mut self, played: &GamePosition) {
        let verification = &mut self.verification;
        let why = "# A cheat, an edit, a reset or an earlier saved game changed the state.";
        verification.lines.push(why.into());
        let name = verification.attach("sna", verification.session.quick_save_at(played));
        verification.step(format!("restore {name}"));
        self.expect_room();
    }
}

/// Where the game would stand as it took this move, if it were typed now. With no move, where it
/// stands.
fn position_at(verification: &Verification, made: Option<&Move>) -> Option<Arc<GamePosition>> {
    let mut session = verification.session.clone();
    let Some(made) = made else {
        return session.position().map(Arc::new);
    };
    session.assists = false;
    session.make(made).ok()?;
    moves(&session.input_log()?)
        .last()
        .map(|(_, position)| position.clone())
}
