//! The machine's thread: it keeps the CPC's pace, and carries out the window's orders between frames.

use super::bindings::Bindings;
use super::controls::Control;
use super::input::Input;
use super::latch::Chord;
use super::pad::Pads;
use super::panels::{Debugging, Request};
use super::recorder::Recorder;
use super::scene::{Played, Scene};
use super::speaker::Speaker;
use super::window::Screen;
use crate::compile::protocol::Wait;
use crate::cpc::{FRAME_MICROS, Key, Output, SAMPLE_RATE};
use crate::debug::Debugger;
use crate::diagnostic::Diagnostic;
use crate::game::{Point, VIEW_HEIGHT, VIEW_WIDTH};
use crate::playtest::capture::{self, Monitor};
use crate::playtest::{Cheat, QUICK_SLOTS, Reload, SECOND, Session, Slot, Studio, Subject};
use crate::terminal;
use std::path::PathBuf;
use std::sync::mpsc::{Receiver, RecvTimeoutError};
use std::time::{Duration, Instant};
use winit::keyboard::PhysicalKey;

const FRAME: Duration = Duration::from_micros(FRAME_MICROS);
/// Time lost beyond this, as when the host sleeps, is not made up.
const MAX_DELAY: Duration = Duration::from_millis(250);
const TURBO_FRAMES: usize = 8;
const NOTICE_TIME: Duration = Duration::from_secs(4);
/// How often changed discs are written to their files.
const KEEP_EVERY: Duration = Duration::from_secs(1);
const CONFIRM_RESET: &str = "once more to reset";
const TRACE_LINES: usize = 200;
/// While its key is held, rewinding takes a step this often, and each goes further than the last.
const REWIND_EVERY: Duration = Duration::from_millis(120);
const REWIND_GAIN: u64 = SECOND / 8;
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
}

pub struct Runner<'a> {
    studio: &'a mut Studio,
    screen: Screen,
    input: Input,
    pads: Pads,
    speaker: Option<Speaker>,
    scene: Scene,
    shown: Option<Scene>,
    notice_ends: Instant,
    /// Why discs could not be written at the last try.
    keep_fault: Option<String>,
    recorder: Recorder,
    /// The key that is held for it, and how many steps it has taken.
    rewinding: Option<(PhysicalKey, u64)>,
    debugging: Option<Debugging>,
    paused: bool,
    turbo: bool,
    muted: bool,
}

impl<'a> Runner<'a> {
    pub fn new(
        studio: &'a mut Studio,
        screen: Screen,
        bindings: Bindings,
        debugging: Option<Debugging>,
    ) -> Self {
        let speaker = Speaker::open();
        if speaker.is_err() {
            terminal::tell("no sound card could be opened: playing without sound");
        }
        let scene = Scene {
            notice: format!("menu: right click or {}", bindings.key_of(Control::Menu)),
            quick_slot: *QUICK_SLOTS.start(),
            ..Scene::default()
        };
        Self {
            studio,
            screen,
            input: Input::default(),
            pads: Pads::open(bindings.buttons),
            speaker: speaker.ok(),
            scene,
            shown: None,
            notice_ends: Instant::now() + NOTICE_TIME,
            keep_fault: None,
            recorder: Recorder::default(),
            rewinding: None,
            debugging,
            paused: false,
            turbo: false,
            muted: false,
        }
    }

    /// Returns when the window has closed.
    pub fn run(mut self, orders: &Receiver<Order>) {
        let mut due = Instant::now();
        let mut kept = due;
        loop {
            match orders.recv_timeout(due.saturating_duration_since(Instant::now())) {
                Ok(order) => self.obey(order),
                Err(RecvTimeoutError::Timeout) => {
                    if due.elapsed() > MAX_DELAY {
                        due = Instant::now();
                    }
                    self.reload();
                    self.follow_debugger();
                    due += self.advance();
                    self.show();
                    if kept.elapsed() >= KEEP_EVERY {
                        kept = Instant::now();
                        self.keep_discs();
                        self.speaker.iter_mut().for_each(Speaker::recover);
                    }
                }
                Err(RecvTimeoutError::Disconnected) => break,
            }
        }
        (self.recorder.end().into_iter()).for_each(|told| self.report(told));
    }

    /// Runs a frame, or several in turbo. Returns how long that should take.
    fn advance(&mut self) -> Duration {
        let started = Instant::now();
        let mut samples = Vec::new();
        if let Some((_, steps)) = &mut self.rewinding {
            let further = *steps * REWIND_GAIN;
            *steps += 1;
            self.rewind(further);
            return REWIND_EVERY;
        } else if self.paused {
            // What is pressed meanwhile on a pad is not kept.
            self.pads.next_frame();
        } else {
            // In turbo, the briefest press would last long enough to repeat.
            let hurries = self.turbo && !self.input.is_holding_a_key();
            for _ in (1..TURBO_FRAMES).take_while(|_| hurries && started.elapsed() < FRAME / 2) {
                self.run_frame(&mut Output::default());
            }
            let mut frame = std::mem::take(&mut self.scene.frame);
            let mut output = Output {
                frame: Some(&mut frame),
                samples: Some(&mut samples),
            };
            self.run_frame(&mut output);
            let ended = self.recorder.add(&frame, &samples);
            ended.into_iter().for_each(|told| self.report(told));
            self.scene.frame = frame;
        }
        if self.paused || self.turbo {
            samples = vec![[0; 2]; (FRAME.as_secs_f64() * f64::from(SAMPLE_RATE)) as usize];
        } else if self.muted {
            samples.fill([0; 2]);
        }
        let stretch = self
            .speaker
            .as_mut()
            .map_or(1.0, |speaker| speaker.feed.push(&samples));
        // A program may make the monitor's frames longer or shorter: the samples tell.
        Duration::from_secs_f64(stretch * samples.len() as f64 / f64::from(SAMPLE_RATE))
    }

    /// While the debugger is open, it says whether the machine runs.
    fn follow_debugger(&mut self) {
        if let Some(debugging) = &mut self.debugging {
            if debugging.synchronise(&mut self.studio.session) {
                self.input.start_over();
            }
            self.paused = !debugging.is_running();
        }
    }

    fn debug(&mut self, request: Request) {
        self.follow_debugger();
        if let Some(debugging) = &mut self.debugging {
            debugging.obey(request);
        }
        self.follow_debugger();
    }

    fn toggle_debugger(&mut self) {
        self.follow_debugger();
        if self.debugging.take().is_some() {
            self.paused = false;
            self.input.start_over();
            self.studio.session.take_over();
            self.studio.set_tracing(self.studio.traces());
        } else {
            let debugger = Debugger::new(self.studio.session.clone());
            self.debugging = Some(Debugging::new(debugger, ""));
            if !self.paused {
                self.debug(Request::Resume);
            }
        }
    }

    fn run_frame(&mut self, output: &mut Output) {
        if let Some(debugging) = &mut self.debugging {
            let buttons = self.pads.next_frame();
            debugging.run_frame(output, |session| self.input.apply(session, buttons));
            return self.follow_debugger();
        }
        self.input
            .apply(&mut self.studio.session, self.pads.next_frame());
        self.studio.session.run_frame(output);
        self.studio.remember();
    }

    fn show(&mut self) {
        if Instant::now() >= self.notice_ends {
            self.scene.notice.clear();
        }
        // The debugger may pass through the same rules many times.
        if self.debugging.is_none() {
            self.take_notes();
        }
        self.scene.debugger = (self.debugging.as_mut()).map(|it| it.report(&mut self.scene.frame));
        let states = [
            (self.paused, Control::Pause, "paused"),
            (self.turbo, Control::Turbo, "turbo"),
            (self.muted, Control::Mute, "sound off"),
            (
                self.input.arrows_are_joystick,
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
        self.scene.game = match self.studio.session.subject() {
            Subject::Game(compiled) => Some(Played(compiled.clone())),
            _ => None,
        };
        if self.shown.as_ref() != Some(&self.scene) {
            self.shown = Some(self.scene.clone());
            self.screen.show(self.scene.clone());
        }
    }

    fn obey(&mut self, order: Order) {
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
            Control::Film => {
                let ended = self.recorder.toggle_film(self.scene.monitor);
                ended.into_iter().for_each(|told| self.report(told));
            }
            Control::Sound => {
                (self.recorder.toggle_sound().into_iter()).for_each(|told| self.report(told))
            }
        }
    }

    fn reload(&mut self) {
        let Some(reload) = self.studio.reload(Duration::ZERO) else {
            return;
        };
        terminal::tell(&terminal::account(&reload));
        self.scene.faults = crate::text::harmless(self.studio.faults().unwrap_or_default());
        self.scene.notice.clear();
        if let Reload::Done {
            warnings,
            mut notes,
        } = reload
        {
            self.session_replaced();
            notes.extend(warnings.iter().map(|it| format!("warning: {}", it.message)));
            self.notify(&format!("reloaded\n{}", notes.join("\n")));
        }
    }

    fn rewind(&mut self, micros: u64) {
        // Else the moment that has only just been kept would be all the step.
        match self.studio.rewind(micros.max(REWIND_GAIN)) {
            true => self.session_replaced(),
            false => self.notify("this is as far back as it goes"),
        }
    }

    fn session_replaced(&mut self) {
        self.input.start_over();
        self.scene.frame = self.studio.session.screenshot();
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

    fn report(&mut self, told: Result<String, Diagnostic>) {
        self.tell(&told.unwrap_or_else(|fault| fault.message));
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

    fn keep_discs(&mut self) {
        // The debugger may stand before a save, or in the middle of one.
        if self.debugging.is_some() {
            return;
        }
        match self.studio.keep() {
            Ok(notices) => {
                self.keep_fault = None;
                notices.iter().for_each(|notice| self.tell(notice));
            }
            Err(fault) => {
                if self.keep_fault.replace(fault.message.clone()).as_ref() != Some(&fault.message) {
                    terminal::tell(&fault.message);
                }
                self.notify(&fault.message);
            }
        }
    }

    fn notify(&mut self, notice: &str) {
        notice.clone_into(&mut self.scene.notice);
        self.notice_ends = Instant::now() + NOTICE_TIME;
    }

    /// A notice that is worth having after the window has closed.
    fn tell(&mut self, notice: &str) {
        self.notify(notice);
        terminal::tell(notice);
    }
}

/// A pixel of the view's grid is two of the scene's each way.
fn view_point((x, y): (usize, usize), (left, top): (usize, usize)) -> Option<Point> {
    let x = x.checked_sub(left)? / 2;
    let y = (y / 2).checked_sub(top)?;
    (x < VIEW_WIDTH.into() && y < VIEW_HEIGHT.into()).then_some((x as u16, y as u16))
}
