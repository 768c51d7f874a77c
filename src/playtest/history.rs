//! The recent past of a session, for rewinding.

use super::{Compiled, SECOND, Session};
use std::collections::VecDeque;
use std::sync::Arc;

const INTERVAL: u64 = SECOND / 2;
const SPAN: u64 = 600 * SECOND;
/// Above the span's worth of a program that rewrites all its RAM twice a second.
const MOST_BYTES: usize = 180_000_000;
const PAGE_BYTES: usize = 2048;
/// Generously, what a session takes without its memory and its text.
const SHELL_BYTES: usize = 16_000;
/// Generously, what a build takes without the files of its pictures.
const BUILD_BYTES: usize = 2_000_000;

struct Moment {
    /// On the history's clock.
    time: u64,
    /// What a build takes that only this moment and earlier ones keep in memory.
    build_bytes: usize,
    /// Without its memory.
    shell: Session,
    /// Shared with the moment before, where they are alike.
    pages: Vec<Arc<[u8]>>,
}

impl Moment {
    fn session(&self) -> Session {
        let mut session = self.shell.clone();
        session.machine.swap_memory(self.pages.concat().into());
        session
    }

    /// What dropping it would free.
    fn own_bytes(&self) -> usize {
        let own = (self.pages.iter()).filter(|page| Arc::strong_count(page) == 1);
        SHELL_BYTES + self.build_bytes + self.shell.text().len() + own.count() * PAGE_BYTES
    }
}

#[derive(Default)]
pub struct History {
    /// The oldest first.
    moments: VecDeque<Moment>,
    bytes: usize,
    /// How far the history's clock is ahead of the session's, which a reload or a quick load resets.
    lead: i64,
}

impl History {
    fn time_of(&self, micros: u64) -> u64 {
        micros.saturating_add_signed(self.lead)
    }

    /// Has the history go on from `micros` on the last session's clock, with another session.
    pub fn go_on_with(&mut self, micros: u64, next: &Session) {
        self.lead = self.time_of(micros) as i64 - next.micros() as i64;
    }

    /// Counts the memory of a build that has been replaced, which its moments keep.
    pub fn retire(&mut self, build: &Compiled) {
        let pictures = build
            .game
            .views
            .values()
            .filter_map(|it| it.picture.as_ref());
        let bytes = BUILD_BYTES + pictures.map(|it| it.asset.bytes.len()).sum::<usize>();
        if let Some(last) = self.moments.back_mut().filter(|last| last.build_bytes == 0) {
            last.build_bytes = bytes;
            self.bytes += bytes;
        }
    }

    /// Call it as time passes: it keeps a moment when one is due.
    pub fn record(&mut self, session: &Session) {
        let last = self.moments.back().map(|last| last.time);
        if last.is_none_or(|last| self.time_of(session.micros()) >= last + INTERVAL) {
            self.mark(session);
        }
    }

    /// Keeps this very moment, in place of any that is as late.
    pub fn mark(&mut self, session: &Session) {
        let now = self.time_of(session.micros());
        self.forget_while(|moment| moment >= now);
        let mut shell = session.clone();
        let memory = shell.machine.swap_memory(Box::default());
        let earlier = self.moments.back().map_or(&[][..], |last| &last.pages);
        let share = |(rank, page): (usize, &[u8])| {
            let same = earlier.get(rank).filter(|&earlier| **earlier == *page);
            same.cloned().unwrap_or_else(|| page.into())
        };
        let pages = memory.chunks(PAGE_BYTES).enumerate().map(share).collect();
        let moment = Moment {
            time: now,
            build_bytes: 0,
            shell,
            pages,
        };
        self.bytes += moment.own_bytes();
        self.moments.push_back(moment);
        while self.moments.len() > 1
            && (self.bytes > MOST_BYTES || self.moments[1].time + SPAN <= now)
        {
            self.bytes -= self.moments.pop_front().map_or(0, |it| it.own_bytes());
        }
    }

    /// The latest moment that is over `micros` before `now`, or else the oldest if that is before `now`.
    /// Those after it are forgotten. `now` is on the session's clock.
    pub fn go_back(&mut self, now: u64, micros: u64) -> Option<Session> {
        let now = self.time_of(now);
        let count = (self.moments).partition_point(|it| it.time + micros < now);
        let moment = self.moments.get(count.saturating_sub(1))?;
        let past = (moment.time < now).then(|| moment.session())?;
        let then = moment.time;
        self.forget_while(|moment| moment > then);
        self.lead = then as i64 - past.micros() as i64;
        Some(past)
    }

    fn forget_while(&mut self, is_late: impl Fn(u64) -> bool) {
        while let Some(last) = (self.moments).pop_back_if(|last| is_late(last.time)) {
            self.bytes -= last.own_bytes();
        }
    }

    /// An estimate, from above, of the memory that it takes.
    pub fn bytes(&self) -> usize {
        self.bytes
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::cpc::Output;
    use crate::files::MemoryFiles;
    use crate::playtest::{Setup, Subject};

    #[test]
    fn a_kept_moment_runs_on_to_the_same_machine() {
        let counter = " org &4000\nnext: inc (hl)\n set 7,h\n set 6,h\n inc hl\n jr next";
        let files = MemoryFiles::default().with("a.asm", counter);
        let program = Subject::open("a.asm".as_ref(), &files).unwrap();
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
