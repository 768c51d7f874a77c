//! The recent past of a session, for rewinding.

use crate::session::{Checkpoints, Compiled, SECOND, Session};
use std::ops::RangeBounds;

/// The time between two checkpoints.
const INTERVAL: u64 = SECOND / 2;
/// How far back the checkpoints go.
const SPAN: u64 = 600 * SECOND;
/// This is enough for the whole span of a program that rewrites all its RAM twice a second.
const MOST_BYTES: usize = 180_000_000;
/// A generous estimate of what a build takes without the files of its pictures.
const BUILD_BYTES: usize = 2_000_000;

/// The history has a clock of its own, because a reload or a quick load resets the session's.
#[derive(Default)]
pub struct History {
    /// Each has the size of the replaced build, if any, that it is the last to keep in memory.
    checkpoints: Checkpoints<usize>,
    /// The sum of those sizes.
    build_bytes: usize,
    /// How far the history's clock is ahead of the session's.
    offset: i64,
}

impl History {
    /// Converts a time from the session's clock to the history's.
    fn time_of(&self, micros: u64) -> u64 {
        micros.saturating_add_signed(self.offset)
    }

    /// Notes that `next` replaces the session, from the time `micros` on the old session's clock.
    pub fn go_on_with(&mut self, micros: u64, next: &Session) {
        self.offset = self.time_of(micros) as i64 - next.micros() as i64;
    }

    /// Counts the memory of a build that has been replaced, since its checkpoints still hold it.
    pub fn retire(&mut self, build: &Compiled) {
        let pictures = build
            .game
            .views
            .values()
            .filter_map(|it| it.picture.as_ref());
        let bytes = BUILD_BYTES + pictures.map(|it| it.asset.bytes.len()).sum::<usize>();
        if let Some(last @ 0) = self.checkpoints.last_extra_mut() {
            *last = bytes;
            self.build_bytes += bytes;
        }
    }

    /// Takes a checkpoint if one is due. Call it as time passes.
    pub fn record(&mut self, session: &Session) {
        let last = self.checkpoints.times().next_back();
        if last.is_none_or(|last| self.time_of(session.micros()) >= last + INTERVAL) {
            self.mark(session);
        }
    }

    /// Takes a checkpoint now. It drops any that are as late, and those that are too old to keep.
    pub fn mark(&mut self, session: &Session) {
        let now = self.time_of(session.micros());
        self.forget(now..);
        self.checkpoints.insert(now, session.clone(), 0);
        while let Some(second) = { self.checkpoints.times().nth(1) }
            && (self.bytes() > MOST_BYTES || second + SPAN <= now)
        {
            self.forget(..second);
        }
    }

    /// The latest checkpoint that is more than `micros` before `now`, or else the oldest if that is
    /// before `now`. The checkpoints after it are dropped. `now` is on the session's clock.
    pub fn go_back(&mut self, now: u64, micros: u64) -> Option<Session> {
        let now = self.time_of(now);
        let found = self.checkpoints.restore(now.saturating_sub(micros + 1));
        let (then, past, _) = found.filter(|&(then, ..)| then < now)?;
        self.forget(then + 1..);
        self.offset = then as i64 - past.micros() as i64;
        Some(past)
    }

    fn forget(&mut self, times: impl RangeBounds<u64>) {
        self.build_bytes -= self.checkpoints.remove(times).iter().sum::<usize>();
    }

    /// An upper estimate of the memory that the history takes.
    pub fn bytes(&self) -> usize {
        self.checkpoints.bytes() + self.build_bytes
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::cpc::Output;
    use crate::files::MemoryFiles;
    use crate::session::{Setup, Software};

    #[test]
    fn a_checkpoint_runs_on_to_the_same_machine() {
        let counter = " org &4000\nnext: inc (hl)\n set 7,h\n set 6,h\n inc hl\n jr next";
        let files = MemoryFiles::default().with("a.asm", counter);
        let program = Software::open("a.asm".as_ref(), &files).unwrap();
        let mut session = Session::new(program, &Setup::default()).unwrap();
        session.machine_mut().registers_mut().set_hl(0xC000);
        let (start, mut history) = (session.micros(), History::default());
        for _ in 0..120 {
            history.record(&session);
            session.run_frame(&mut Output::default());
        }
        let whole = history.bytes();
        let mut again = history.go_back(session.micros(), SECOND).unwrap();
        assert!((SECOND..2 * SECOND).contains(&(session.micros() - again.micros())));
        while again.micros() < session.micros() {
            again.run_frame(&mut Output::default());
        }
        assert!(again.machine().snapshot() == session.machine().snapshot());

        let oldest = history.go_back(session.micros(), SPAN).unwrap();
        assert_eq!(oldest.micros(), start);
        assert!(history.go_back(start, 0).is_none());
        assert!(whole < 2 * history.bytes(), "pages are shared");
    }
}
