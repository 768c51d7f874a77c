//! Writing changed discs to their files, before the window shows what comes of them.

use super::Runner;
use crate::host::{BugReport, HostStudio, capture};
use crate::locale;
use crate::terminal;

impl Runner<'_> {
    /// Writes the discs if they have changed since the last call.
    pub(super) fn keep_new_writes(&mut self) {
        if self.at_furthest(|studio| studio.storage.discs.have_changed(&studio.session)) {
            self.keep();
        }
    }

    /// Writes the discs and the recording, and tries again what failed before.
    pub(super) fn keep(&mut self) {
        match self.at_furthest(HostStudio::keep) {
            Ok(notices) => {
                self.keep_fault = None;
                notices.iter().for_each(|notice| self.tell(notice));
            }
            Err(fault) => {
                let message = locale::text(&fault.message);
                if self.keep_fault.replace(message.clone()).as_ref() != Some(&message) {
                    terminal::tell(&message);
                }
                self.notify(&message);
            }
        }
    }

    /// Writes the transcript that the player has asked the game for, once it is no longer wanted.
    pub(super) fn keep_transcript(&mut self, is_wanted: bool) {
        if let Some(text) = self.studio.transcript.follow(is_wanted) {
            let written = capture::keep("txt", text.as_bytes());
            self.report(written);
        }
    }

    /// Runs `act` on the studio at the latest time that play has reached. The debugger may be showing
    /// an earlier one, from before a save.
    pub(super) fn at_furthest<T>(&mut self, act: impl FnOnce(&mut HostStudio) -> T) -> T {
        let Some(debugging) = &mut self.debugging else {
            return act(self.studio);
        };
        if let Some(fork) = debugging.debugger.take_fork() {
            self.studio.storage.discs.go_back_to(&fork);
        }
        debugging.debugger.at_end(|furthest| {
            std::mem::swap(furthest, &mut self.studio.session);
            let outcome = act(self.studio);
            std::mem::swap(furthest, &mut self.studio.session);
            outcome
        })
    }

    /// Writes everything that is still to be written. The process may end straight after.
    pub(super) fn finish(mut self) {
        self.follow_debugger();
        self.close_debugger();
        self.keep_transcript(false);
        let (notices, faults) = self.studio.finish();
        let recorded = self.recorder.end();
        notices.iter().for_each(|notice| terminal::tell(notice));
        faults
            .iter()
            .for_each(|it| terminal::tell(&locale::text(&it.message)));
        recorded.into_iter().for_each(|told| self.report(told));
        self.collect_bug_reports(|_| true);
    }

    /// Waits for the bug reports that `is_due` picks, and tells the user of them.
    pub(super) fn collect_bug_reports(&mut self, is_due: fn(&BugReport) -> bool) {
        let pending = self.studio.storage.pending_reports.get_or_insert_default();
        for report in Vec::from_iter(pending.extract_if(.., |report| is_due(report))) {
            self.report(report.wait());
        }
    }
}
