//! The machine's thread: it keeps the CPC's pace, and carries out the window's orders between frames.

use super::input::Input;
use super::keymap::Control;
use super::latch::Chord;
use super::pad::Pads;
use super::scene::Scene;
use super::speaker::Speaker;
use super::window::Screen;
use crate::compile::protocol::Wait;
use crate::cpc::{FRAME_MICROS, Key, Output, SAMPLE_RATE};
use crate::files;
use crate::game::{Point, VIEW_HEIGHT, VIEW_WIDTH};
use crate::playtest::{DiscFiles, Session, Slot};
use crate::terminal;
use std::path::{Path, PathBuf};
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
const CONFIRM_RESET: &str = "F9 again to reset";

pub enum Order {
    Press(PhysicalKey, Chord),
    Type(PhysicalKey, String),
    Release(PhysicalKey),
    ReleaseAll,
    Paste(String),
    Control(Control),
    Open(PathBuf),
    /// At a pixel of the scene.
    Click((usize, usize)),
}

pub struct Runner<'a> {
    session: &'a mut Session,
    files: &'a mut DiscFiles,
    screen: Screen,
    input: Input,
    pads: Pads,
    speaker: Option<Speaker>,
    scene: Scene,
    shown: Option<Scene>,
    notice_ends: Instant,
    /// Why discs could not be written at the last try.
    keep_fault: Option<String>,
    paused: bool,
    turbo: bool,
    muted: bool,
}

impl<'a> Runner<'a> {
    pub fn new(session: &'a mut Session, files: &'a mut DiscFiles, screen: Screen) -> Self {
        let speaker = Speaker::open();
        if speaker.is_err() {
            terminal::tell("no sound card could be opened: playing without sound");
        }
        Self {
            session,
            files,
            screen,
            input: Input::default(),
            pads: Pads::open(),
            speaker: speaker.ok(),
            scene: Scene::default(),
            shown: None,
            notice_ends: Instant::now(),
            keep_fault: None,
            paused: false,
            turbo: false,
            muted: false,
        }
    }

    /// Returns when the window has closed.
    pub fn run(mut self, orders: &Receiver<Order>) {
        self.notify("F1: help");
        let mut due = Instant::now();
        let mut kept = due;
        loop {
            match orders.recv_timeout(due.saturating_duration_since(Instant::now())) {
                Ok(order) => self.obey(order),
                Err(RecvTimeoutError::Timeout) => {
                    if due.elapsed() > MAX_DELAY {
                        due = Instant::now();
                    }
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
    }

    /// Runs a frame, or several in turbo. Returns how long that should take.
    fn advance(&mut self) -> Duration {
        let started = Instant::now();
        let mut samples = Vec::new();
        if self.paused {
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

    fn run_frame(&mut self, output: &mut Output) {
        self.input.apply(self.session, self.pads.next_frame());
        self.session.run_frame(output);
    }

    fn show(&mut self) {
        if Instant::now() >= self.notice_ends {
            self.scene.notice.clear();
        }
        let states = [
            (self.paused, "paused"),
            (self.turbo, "turbo"),
            (self.muted, "sound off"),
            (self.input.arrows_are_joystick, "joystick"),
        ];
        let states = states
            .into_iter()
            .filter_map(|(on, name)| on.then_some(name));
        self.scene.status = Vec::from_iter(states).join(", ");
        if self.shown.as_ref() != Some(&self.scene) {
            self.shown = Some(self.scene.clone());
            self.screen.show(self.scene.clone());
        }
    }

    fn obey(&mut self, order: Order) {
        match order {
            Order::Press(_, chord) if self.scene.help && chord.key == Key::ESC => {
                self.scene.help = false
            }
            Order::Press(..) | Order::Type(..) | Order::Paste(_) | Order::Click(_)
                if self.paused => {}
            Order::Press(source, chord) => self.input.press(self.session, source, chord),
            Order::Type(source, text) => self.input.press_text(self.session, source, &text),
            Order::Release(source) => self.input.release(source),
            Order::ReleaseAll => self.input.release_all(),
            Order::Paste(text) => self.paste(&text),
            Order::Control(control) => self.control(control),
            Order::Open(path) => match self.files.open(self.session, &path) {
                Ok(slot) => self.insert(slot),
                Err(fault) => self.tell(&fault.message),
            },
            Order::Click(pixel) => self.click(pixel),
        }
    }

    fn control(&mut self, control: Control) {
        match control {
            Control::Help => self.scene.help ^= true,
            Control::Pause => self.paused ^= true,
            Control::Turbo => self.turbo ^= true,
            Control::Mute => self.muted ^= true,
            Control::Joystick => self.input.arrows_are_joystick ^= true,
            Control::NextDisc | Control::PreviousDisc => {
                let mut slots: Vec<_> = self.session.slots().collect();
                if control == Control::PreviousDisc {
                    slots.reverse();
                }
                let inserted = slots
                    .iter()
                    .position(|&slot| Some(slot) == self.session.inserted());
                match slots.iter().cycle().nth(inserted.map_or(0, |at| at + 1)) {
                    Some(&slot) => self.insert(slot),
                    None => self.notify("there is no disc: drop a .dsk file on this window"),
                }
            }
            Control::Reset if self.scene.notice == CONFIRM_RESET => {
                self.scene.notice.clear();
                if let Err(fault) = self.session.reset() {
                    self.tell(&fault.message);
                }
            }
            Control::Reset => self.notify(CONFIRM_RESET),
            Control::Screenshot => {
                let path = free_screenshot_name();
                match files::write(&path, &self.scene.frame.to_png()) {
                    Ok(()) => self.tell(&format!("wrote {}", path.display())),
                    Err(fault) => self.tell(&fault.message),
                }
            }
        }
    }

    fn paste(&mut self, text: &str) {
        let mut lacking = self.session.untypable(text);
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
        self.session.insert(slot);
        self.notify(&format!("inserted {}", self.files.label(slot)));
    }

    fn click(&mut self, pixel: (usize, usize)) {
        match (
            self.session.wait(),
            view_point(pixel, self.session.screen_origin()),
        ) {
            _ if self.session.is_typing() => {}
            (Wait::More | Wait::Screen, _) => self.session.tap(&[Key::RETURN]),
            (Wait::Command | Wait::Pointer, Some(point)) => {
                // Tried on a copy, since a miss would open a menu that the mouse cannot work.
                let mut pointing = self.session.clone();
                if pointing.point_at(point).is_ok() {
                    pointing.tap(&[Key::JOY_FIRE]);
                    let is_menu = |session: &Session| session.wait() == Wait::Menu;
                    if !pointing.clone().run_until(50 * FRAME_MICROS, is_menu) {
                        *self.session = pointing;
                    }
                }
            }
            _ => {}
        }
    }

    fn keep_discs(&mut self) {
        match self.files.keep(self.session) {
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

fn free_screenshot_name() -> PathBuf {
    let mut names = (1u32..).map(|number| format!("dedale-{number:03}.png"));
    names
        .find(|name| !Path::new(name).exists())
        .unwrap_or_default()
        .into()
}

/// A pixel of the view's grid is two of the scene's each way.
fn view_point((x, y): (usize, usize), (left, top): (usize, usize)) -> Option<Point> {
    let x = x.checked_sub(left)? / 2;
    let y = (y / 2).checked_sub(top)?;
    (x < VIEW_WIDTH.into() && y < VIEW_HEIGHT.into()).then_some((x as u16, y as u16))
}
