//! What the window shows around the picture: notices, the controls that are on, and the trace.

use super::{NOTICE_TIME, Runner};
use crate::desktop::controls::Control;
use crate::desktop::scene::Played;
use crate::diagnostic::Diagnostic;
use crate::host::capture::Monitor;
use crate::locale;
use crate::session::Software;
use crate::terminal;
use std::time::Instant;

const TRACE_LINES: usize = 200;

impl Runner<'_> {
    pub(super) fn show(&mut self) {
        if Instant::now() >= self.notice_ends {
            self.scene.notice.clear();
        }
        // The debugger may pass through the same rules many times.
        if self.debugging.is_none() {
            self.take_notes();
        }
        self.scene.debugger = (self.debugging.as_mut()).map(|it| it.report(&mut self.scene.frame));
        self.scene.debugger.take_if(|_| self.hides_panels);
        let config = self.studio.session.machine().config();
        self.scene.machine = (config.model, config.crtc);
        let states = [
            (self.paused, Control::Pause, "paused"),
            (self.turbo, Control::Turbo, "turbo"),
            (self.muted, Control::Mute, "sound off"),
            (
                self.studio.keyboard.arrows_are_joystick,
                Control::Joystick,
                "joystick",
            ),
            (self.rewinding.is_some(), Control::Rewind, "rewinding"),
            (
                self.recorder.film.is_some(),
                Control::Film,
                "recording a GIF",
            ),
            (
                self.recorder.sound.is_some(),
                Control::Sound,
                "recording a WAV",
            ),
            (self.studio.traces(), Control::Trace, ""),
            (self.debugging.is_some(), Control::Debugger, ""),
            (self.scene.monitor == Monitor::Green, Control::Green, ""),
        ];
        let on = states.into_iter().filter(|state| state.0);
        self.scene.on = on.clone().map(|state| state.1).collect();
        let names = on.map(|state| state.2).filter(|name| !name.is_empty());
        self.scene.status = Vec::from_iter(names).join(", ");
        self.scene.transcript = self.studio.transcript.text().clone();
        self.follow_mouse();
        self.scene.game = match self.studio.session.software() {
            Software::Game(compiled) => Some(Played(compiled.clone())),
            _ => None,
        };
        if self.shown.as_ref() != Some(&self.scene) {
            self.shown = Some(self.scene.clone());
            self.screen.show(self.scene.clone());
        }
    }

    fn follow_mouse(&mut self) {
        let session = &self.studio.session;
        let pixel = (self.mouse).filter(|_| !self.paused && self.debugging.is_none());
        let target = pixel.and_then(|it| session.target_at(it));
        // To word a command takes far longer than to find it, so it is only done for a new target.
        if target.as_ref() != self.scene.hovered.as_ref().map(|(target, _)| target) {
            self.scene.hovered = target.map(|it| (it.clone(), session.wording(&it)));
        }
    }

    fn take_notes(&mut self) {
        let notes = self.studio.session.take_notes();
        if self.studio.traces() {
            notes.iter().for_each(|note| terminal::tell(note));
            let trace = &mut self.scene.trace;
            trace.extend(notes);
            trace.drain(..trace.len().saturating_sub(TRACE_LINES));
        } else if !notes.is_empty() {
            self.tell(&notes.join("\n"));
        }
    }

    pub(super) fn report(&mut self, told: Result<String, Diagnostic>) {
        self.tell(&told.unwrap_or_else(|fault| locale::text(&fault.message)));
    }

    pub(super) fn notify(&mut self, notice: &str) {
        notice.clone_into(&mut self.scene.notice);
        self.notice_ends = Instant::now() + NOTICE_TIME;
    }

    /// Shows a notice, and prints it in the terminal so that it outlasts the window.
    pub(super) fn tell(&mut self, notice: &str) {
        self.notify(notice);
        terminal::tell(notice);
    }
}
