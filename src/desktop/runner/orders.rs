//! What the window asks of the machine's thread.

use super::Runner;
use crate::compile::protocol::Wait;
use crate::cpc::{FRAME_MICROS, Key};
use crate::desktop::controls::Control;
use crate::desktop::latch::Chord;
use crate::desktop::panels::Request;
use crate::game::{Point, VIEW_HEIGHT, VIEW_WIDTH};
use crate::playtest::capture::{self, Monitor};
use crate::playtest::{Cheat, SECOND, Session, Slot};
use crate::replay::record::BugReport;
use std::path::PathBuf;
use winit::keyboard::PhysicalKey;

const CONFIRM_RESET: &str = "once more to reset";
const REWIND_FROM_MENU: u64 = 5 * SECOND;

pub enum Order {
    Press(PhysicalKey, Chord),
    Type(PhysicalKey, String),
    Release(PhysicalKey),
    ReleaseAll,
    Paste(String),
    Control(Control),
    /// Until this key is released.
    Rewind(PhysicalKey),
    QuickSlot(u8),
    Cheat(Cheat),
    Debug(Request),
    Open(PathBuf),
    /// At a pixel of the scene.
    Click((usize, usize)),
    /// The window is closing.
    End,
}

impl Runner<'_> {
    pub(super) fn obey(&mut self, order: Order) {
        match order {
            Order::Press(..) | Order::Type(..) | Order::Paste(_) | Order::Click(_)
                if self.paused => {}
            Order::Click(_) if self.debugging.is_some() => {}
            Order::Debug(request) => self.debug(request),
            Order::Press(source, chord) => {
                self.input.press(&mut self.studio.session, source, chord)
            }
            Order::Type(source, text) => self.input.press_text(&self.studio.session, source, &text),
            Order::Release(source) => {
                // However briefly it was held, the key takes a step.
                if let Some((_, 0)) = self.rewinding.take_if(|(key, _)| *key == source) {
                    self.rewind(0);
                }
                self.input.release(source)
            }
            Order::ReleaseAll => {
                self.rewinding = None;
                self.input.release_all()
            }
            Order::Rewind(source) => self.rewinding = Some((source, 0)),
            Order::QuickSlot(slot) => self.scene.quick_slot = slot,
            Order::Cheat(cheat) => match self.studio.session.cheat(&cheat) {
                Ok(()) => self.session_replaced(),
                Err(fault) => self.notify(&fault.message),
            },
            Order::Paste(text) => self.paste(&text),
            Order::Control(control) => self.control(control),
            Order::Open(path) => match self.studio.files.open(&mut self.studio.session, &path) {
                Ok(slot) => self.insert(slot),
                Err(fault) => self.tell(&fault.message),
            },
            Order::Click(pixel) => self.click(pixel),
            Order::End => self.has_ended = true,
        }
    }

    fn control(&mut self, control: Control) {
        match control {
            // The window's thread sees to these.
            Control::Menu | Control::Cheats | Control::FullScreen | Control::Paste => {}
            Control::Debugger => self.toggle_debugger(),
            Control::Pause if self.debugging.is_some() && self.paused => {
                self.debug(Request::Resume)
            }
            Control::Pause if self.debugging.is_some() => self.debug(Request::Pause),
            Control::Pause => self.paused ^= true,
            Control::Turbo => self.turbo ^= true,
            Control::Mute => self.muted ^= true,
            Control::Joystick => self.input.arrows_are_joystick ^= true,
            Control::NextDisc | Control::PreviousDisc => {
                let mut slots: Vec<_> = self.studio.session.slots().collect();
                if control == Control::PreviousDisc {
                    slots.reverse();
                }
                let inserted = slots
                    .iter()
                    .position(|&slot| Some(slot) == self.studio.session.inserted());
                match slots.iter().cycle().nth(inserted.map_or(0, |at| at + 1)) {
                    Some(&slot) => self.insert(slot),
                    None => self.notify("there is no disc: drop a .dsk file on this window"),
                }
            }
            Control::Reset if self.scene.notice == CONFIRM_RESET => {
                self.scene.notice.clear();
                if let Err(fault) = self.studio.session.reset() {
                    self.tell(&fault.message);
                }
            }
            Control::Reset => self.notify(CONFIRM_RESET),
            Control::Green if self.scene.monitor == Monitor::Green => {
                self.scene.monitor = Monitor::Colour
            }
            Control::Green => self.scene.monitor = Monitor::Green,
            Control::Rewind => self.rewind(REWIND_FROM_MENU),
            Control::Trace => self.studio.set_tracing(!self.studio.traces()),
            Control::QuickSave => self.report(self.studio.save_quick(self.scene.quick_slot)),
            Control::QuickLoad => {
                let told = self.studio.load_quick(self.scene.quick_slot);
                told.iter().for_each(|_| self.session_replaced());
                self.report(told);
            }
            Control::Screenshot => {
                let png = self.scene.frame.to_png_in(&self.scene.monitor.palette());
                self.report(capture::keep("png", &png));
            }
            Control::BugReport => match BugReport::begin(self.studio) {
                Ok(report) => self.recorder.reports.push(report),
                Err(fault) => self.tell(&fault.message),
            },
            Control::Film => {
                let ended = self.recorder.toggle_film(self.scene.monitor);
                ended.into_iter().for_each(|told| self.report(told));
            }
            Control::Sound => {
                (self.recorder.toggle_sound().into_iter()).for_each(|told| self.report(told))
            }
        }
    }

    fn paste(&mut self, text: &str) {
        let mut lacking = self.studio.session.untypable(text);
        lacking.sort();
        lacking.dedup();
        if text.is_empty() {
            self.notify("the clipboard holds no text");
        } else if !lacking.is_empty() {
            let codes = lacking
                .iter()
                .map(|&character| format!("U+{:04X}", u32::from(character)));
            self.notify(&format!(
                "left out, since no key types them: {}",
                Vec::from_iter(codes).join(" ")
            ));
        }
        self.input.paste(text);
    }

    fn insert(&mut self, slot: Slot) {
        self.studio.session.insert(slot);
        self.notify(&format!("inserted {}", self.studio.files.label(slot)));
    }

    fn click(&mut self, pixel: (usize, usize)) {
        match (
            self.studio.session.wait(),
            view_point(pixel, self.studio.session.screen_origin()),
        ) {
            _ if self.studio.session.is_typing() => {}
            (Wait::More | Wait::Screen, _) => self.studio.session.tap(&[Key::RETURN]),
            (Wait::Command | Wait::Pointer, Some(point)) => {
                // Tried on a copy, since a miss would open a menu that the mouse cannot work.
                let mut pointing = self.studio.session.clone();
                if pointing.point_at(point).is_ok() {
                    pointing.tap(&[Key::JOY_FIRE]);
                    let is_menu = |session: &Session| session.wait() == Wait::Menu;
                    if !pointing.clone().run_until(50 * FRAME_MICROS, is_menu) {
                        self.studio.session = pointing;
                    }
                }
            }
            _ => {}
        }
    }
}

/// A pixel of the view's grid is two of the scene's each way.
fn view_point((x, y): (usize, usize), (left, top): (usize, usize)) -> Option<Point> {
    let x = x.checked_sub(left)? / 2;
    let y = (y / 2).checked_sub(top)?;
    (x < VIEW_WIDTH.into() && y < VIEW_HEIGHT.into()).then_some((x as u16, y as u16))
}
