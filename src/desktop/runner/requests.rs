//! What the window asks of the machine's thread.

use super::{REWIND_GAIN, Runner};
use crate::cpc::{CrtcType, Model};
use crate::debug::Motion;
use crate::desktop::controls::Control;
use crate::desktop::panels::DebugRequest;
use crate::host::capture::{self, Monitor};
use crate::locale;
use crate::session::{Pixel, SECOND};
use crate::studio::{Command, HostKey};
use std::path::PathBuf;

const CONFIRM_RESET: &str = "once more to reset";
const REWIND_FROM_MENU: u64 = 5 * SECOND;

pub enum Request {
    Command(Command),
    Control(Control),
    /// Rewinds until this key is released.
    Rewind(HostKey),
    /// The mouse has moved to this pixel, or off the picture.
    Hover(Option<Pixel>),
    /// Chooses the slot for quick saves.
    QuickSlot(u8),
    Debug(DebugRequest),
    /// Inserts the disc of a file.
    Open(PathBuf),
    /// Runs a file in place of the present one.
    Start(PathBuf),
    Machine(Model, CrtcType),
    /// The window is closing.
    End,
}

impl Runner<'_> {
    pub(super) fn obey(&mut self, request: Request) {
        match request {
            Request::Command(command) => self.execute(command),
            Request::Control(control) => self.control(control),
            Request::Rewind(key) => self.rewinding = Some((key, 0)),
            Request::Hover(pixel) => self.mouse = pixel,
            Request::QuickSlot(slot) => self.scene.quick_slot = slot,
            Request::Debug(request) => self.debug(request),
            Request::Open(path) => {
                match (self.studio.storage.discs).open(&mut self.studio.session, &path) {
                    Ok(slot) => self.execute(Command::InsertDisc(slot)),
                    Err(fault) => self.tell(&locale::text(&fault.message)),
                }
            }
            Request::Start(path) => self.start(&path),
            Request::Machine(model, crtc) => self.change_machine(model, crtc),
            Request::End => self.has_ended = true,
        }
    }

    /// Gives the studio a command, and shows its reply.
    pub(super) fn execute(&mut self, command: Command) {
        use Command::*;
        match command {
            PressKey(..) | PressText(..) | Paste(_) | Click(_) if self.paused => return,
            Click(_) if self.debugging.is_some() => return,
            Rewind(_) if self.debugging.is_some() => {
                // The rewind starts from the time that the panels show, which may be before a write.
                self.keep_new_writes();
                self.studio.storage.discs.go_back_to(&self.studio.session);
            }
            ReleaseAllKeys => self.rewinding = None,
            ReleaseKey(released) => {
                // However briefly it was held, the key for rewinding takes a step.
                if let Some((_, 0)) = self.rewinding.take_if(|(key, _)| *key == released) {
                    self.execute(Rewind(REWIND_GAIN));
                }
            }
            _ => {}
        }
        let is_rewind = matches!(command, Rewind(_));
        let is_for_terminal_too = matches!(
            command,
            QuickSave(_) | QuickLoad(_) | Screenshot(_) | BugReport | Reset
        );
        let (notice, has_jumped) = match self.studio.execute(command) {
            Ok(reply) => (reply.notice, reply.has_jumped),
            Err(fault) => (locale::text(&fault.message), false),
        };
        if is_rewind && has_jumped {
            // Following the debugger takes the disc files to its time, so they must come back.
            self.follow_debugger();
            self.studio.storage.discs.go_back_to(&self.studio.session);
        } else if is_rewind {
            self.notify("this is as far back as it goes");
        }
        if has_jumped {
            self.scene.frame = self.studio.session.screenshot();
        }
        match &notice[..] {
            "" => {}
            _ if is_for_terminal_too => self.tell(&notice),
            _ => self.notify(&notice),
        }
    }

    fn ask_for_hint(&mut self) {
        if self.hint.is_none() {
            match self.studio.storage.adviser.ask(&self.studio.session) {
                Ok(search) => self.hint = Some(search),
                Err(fault) => return self.notify(&locale::text(&fault.message)),
            }
        }
        self.notify("looking for a win");
    }

    /// Shows the hint that was asked for, once its search has ended.
    pub(super) fn collect_hint(&mut self) {
        if let Some(search) = self.hint.take_if(|it| it.is_finished()) {
            self.tell(&search.join().expect("the search does not panic"));
        }
    }

    fn control(&mut self, control: Control) {
        match control {
            // The window's thread sees to these.
            Control::Menu
            | Control::Cheats
            | Control::Scrollback
            | Control::FullScreen
            | Control::Paste => {}
            Control::Open | Control::InsertDisc | Control::Go(_) | Control::GoBack(_) => {}
            Control::Debugger => self.toggle_debugger(),
            Control::Pause if self.debugging.is_some() && self.paused => {
                self.debug(DebugRequest::Start(Motion::Continue))
            }
            Control::Pause if self.debugging.is_some() => self.debug(DebugRequest::Pause),
            Control::Pause => self.paused ^= true,
            Control::Turbo => self.turbo ^= true,
            Control::Mute => self.muted ^= true,
            Control::Green if self.scene.monitor == Monitor::Green => {
                self.scene.monitor = Monitor::Colour
            }
            Control::Green => self.scene.monitor = Monitor::Green,
            Control::Film => {
                let ended = self.recorder.toggle_film(self.scene.monitor);
                ended.into_iter().for_each(|told| self.report(told));
            }
            Control::Sound => {
                (self.recorder.toggle_sound().into_iter()).for_each(|told| self.report(told))
            }
            Control::Reset if self.scene.notice != CONFIRM_RESET => self.notify(CONFIRM_RESET),
            Control::Reset => {
                self.scene.notice.clear();
                self.execute(Command::Reset);
            }
            Control::Joystick => self.execute(Command::ToggleJoystick),
            Control::NextDisc => self.execute(Command::NextDisc),
            Control::PreviousDisc => self.execute(Command::PreviousDisc),
            Control::Rewind => self.execute(Command::Rewind(REWIND_FROM_MENU)),
            Control::Trace => self.execute(Command::ToggleTrace),
            Control::Hint => self.ask_for_hint(),
            Control::QuickSave => self.execute(Command::QuickSave(self.scene.quick_slot)),
            Control::QuickLoad => self.execute(Command::QuickLoad(self.scene.quick_slot)),
            Control::BugReport => self.execute(Command::BugReport),
            Control::SaveTranscript => self.report(capture::keep(
                "txt",
                self.studio.transcript.text().as_bytes(),
            )),
            Control::Screenshot => {
                let png = self.scene.frame.to_png_in(&self.scene.monitor.palette());
                self.execute(Command::Screenshot(png));
            }
        }
    }
}
