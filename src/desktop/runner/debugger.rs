//! Handing the machine to the debugger, and taking it back.

use super::Runner;
use crate::debug::{Debugger, Motion};
use crate::desktop::panels::{DebugRequest, Debugging};

impl Runner<'_> {
    /// Keeps the studio's session and the pause in step with the debugger, if that is open.
    pub(super) fn follow_debugger(&mut self) {
        if let Some(debugging) = &mut self.debugging {
            if debugging.is_replaced(&self.studio.session) {
                // The new session was made from the moment that the panels showed.
                self.studio
                    .storage
                    .discs
                    .go_back_to(debugging.debugger.session());
            }
            if debugging.synchronise(&mut self.studio.session) {
                self.studio.keyboard.start_over();
            }
            self.paused = !debugging.is_running();
        }
    }

    /// Lets an editor's requests act on the debugger.
    pub(super) fn attend_editor(&mut self) {
        if let (Some(editor), Some(debugging)) = (&mut self.editor, &mut self.debugging) {
            self.has_ended |= !editor(&mut debugging.debugger);
        }
    }

    pub(super) fn debug(&mut self, request: DebugRequest) {
        self.follow_debugger();
        if let Some(debugging) = &mut self.debugging {
            debugging.obey(request);
        }
        self.follow_debugger();
        self.keep_new_writes();
    }

    pub(super) fn toggle_debugger(&mut self) {
        self.follow_debugger();
        if self.editor.is_some() {
            self.hides_panels ^= true;
        } else if self.debugging.is_some() {
            self.close_debugger();
        } else {
            let session = self.studio.session.clone();
            self.debugging = Some(match self.closed_debugger.take() {
                Some(closed) => Debugging::reopen(closed, session),
                None => Debugging::new(Debugger::new(session), ""),
            });
            if !self.paused {
                self.debug(DebugRequest::Start(Motion::Continue));
            }
        }
    }

    /// Play goes on from the moment that the panels show. What was saved after it stays saved.
    pub(super) fn close_debugger(&mut self) {
        self.keep_new_writes();
        if let Some(closed) = self.debugging.take() {
            self.closed_debugger = Some(closed.debugger.without_history());
            self.paused = false;
            self.studio.keyboard.start_over();
            self.studio.storage.discs.go_back_to(&self.studio.session);
            self.studio.session.take_over();
            self.studio.install_hooks();
        }
    }
}
