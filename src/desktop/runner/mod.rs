//! The machine's thread: it keeps the CPC's pace, and carries out the window's requests between frames.

mod debugger;
mod keeping;
mod opening;
mod requests;
mod status;

pub use requests::Request;

use super::bindings::Bindings;
use super::controls::Control;
use super::pad::Pads;
use super::panels::Debugging;
use super::recorder::Recorder;
use super::scene::Scene;
use super::speaker::Speaker;
use super::window::Screen;
use crate::cpc::{FRAME_MICROS, Output, SAMPLE_RATE};
use crate::debug::Debugger;
use crate::debug::dap::Remote;
use crate::host::{BugReport, HostStudio};
use crate::locale::{self, local};
use crate::session::{Pixel, SECOND, Slot};
use crate::studio::{Command, HostKey, QUICK_SLOTS, Reload};
use crate::{signals, terminal};
use std::sync::mpsc::{Receiver, RecvTimeoutError};
use std::time::{Duration, Instant};

const FRAME: Duration = Duration::from_micros(FRAME_MICROS);
/// Time lost beyond this, as when the host sleeps, is not made up.
const MAX_DELAY: Duration = Duration::from_millis(250);
const TURBO_FRAMES: usize = 8;
const NOTICE_TIME: Duration = Duration::from_secs(4);
/// How often the recording is written, a failed write tried again, and others' saved games read.
const KEEP_EVERY: Duration = Duration::from_secs(1);
/// While its key is held, rewinding takes a step this often, and each goes further than the last.
const REWIND_EVERY: Duration = Duration::from_millis(120);
const REWIND_GAIN: u64 = SECOND / 8;

pub struct Runner<'a> {
    studio: &'a mut HostStudio,
    screen: Screen,
    pads: Pads,
    speaker: Option<Speaker>,
    scene: Scene,
    shown: Option<Scene>,
    notice_ends: Instant,
    /// Why discs could not be written at the last try.
    keep_fault: Option<String>,
    recorder: Recorder,
    /// The search for a hint, while it runs.
    hint: Option<std::thread::JoinHandle<String>>,
    /// While rewinding: the key that is held, and how many steps have been taken.
    rewinding: Option<(HostKey, u64)>,
    mouse: Option<Pixel>,
    debugging: Option<Debugging>,
    /// The debugger that was last closed, without its history. The next one takes its breakpoints.
    closed_debugger: Option<Debugger>,
    /// Whether `dedale debug` opened the window. It writes discs only to copies, whatever is opened next.
    changes_no_file: bool,
    /// An editor that drives the debugger, which then stays open even while its panels are hidden.
    editor: Option<Remote<'a>>,
    hides_panels: bool,
    paused: bool,
    turbo: bool,
    muted: bool,
    has_ended: bool,
}

impl<'a> Runner<'a> {
    pub fn new(
        studio: &'a mut HostStudio,
        screen: Screen,
        bindings: Bindings,
        debugging: Option<Debugging>,
        editor: Option<Remote<'a>>,
    ) -> Self {
        studio.storage.pending_reports = Some(Vec::new());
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
            pads: Pads::open(bindings.buttons),
            speaker: speaker.ok(),
            scene,
            shown: None,
            notice_ends: Instant::now() + NOTICE_TIME,
            keep_fault: None,
            recorder: Recorder::default(),
            hint: None,
            rewinding: None,
            mouse: None,
            closed_debugger: None,
            changes_no_file: debugging.is_some(),
            debugging,
            hides_panels: editor.is_some(),
            editor,
            paused: false,
            turbo: false,
            muted: false,
            has_ended: false,
        }
    }

    /// Returns, with every file written, once the window closes or a signal comes.
    pub fn run(mut self, requests: &Receiver<Request>) {
        let mut due = Instant::now();
        let mut kept = due;
        while !self.has_ended && !signals::stop_requested() {
            match requests.recv_timeout(due.saturating_duration_since(Instant::now())) {
                Ok(request) => self.obey(request),
                Err(RecvTimeoutError::Timeout) => {
                    if due.elapsed() > MAX_DELAY {
                        due = Instant::now();
                    }
                    self.reload();
                    self.collect_hint();
                    self.collect_bug_reports(BugReport::is_written);
                    self.attend_editor();
                    self.follow_debugger();
                    due += self.advance();
                    self.keep_new_writes();
                    self.keep_transcript(self.studio.session.wants_transcript());
                    self.show();
                    if kept.elapsed() >= KEEP_EVERY {
                        kept = Instant::now();
                        self.keep();
                        self.at_furthest(HostStudio::refresh_saves);
                        self.speaker.iter_mut().for_each(Speaker::recover);
                    }
                }
                Err(RecvTimeoutError::Disconnected) => break,
            }
        }
        self.finish();
    }

    /// Runs a frame, or several in turbo. Returns how long that should take.
    fn advance(&mut self) -> Duration {
        let started = Instant::now();
        let mut samples = Vec::new();
        if let Some((_, steps)) = &mut self.rewinding {
            // With less, the checkpoint that has only just been taken would be all the step.
            let further = (*steps).max(1) * REWIND_GAIN;
            *steps += 1;
            self.execute(Command::Rewind(further));
            return REWIND_EVERY;
        } else if self.paused {
            // What is pressed meanwhile on a pad is not kept.
            self.pads.next_frame();
        } else {
            // In turbo, the briefest press would last long enough to repeat.
            let hurries = self.turbo && !self.studio.keyboard.is_holding_a_key();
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

    fn run_frame(&mut self, output: &mut Output) {
        self.at_furthest(|studio| {
            if studio.session.wanted_disc() == Some(Slot::Saves) {
                studio.refresh_saves();
            }
        });
        let pad = self.pads.next_frame();
        let Some(debugging) = &mut self.debugging else {
            return self.studio.run_frame(pad, output);
        };
        debugging.run_frame(output, |session| self.studio.keyboard.apply(session, pad));
        self.follow_debugger();
    }

    fn reload(&mut self) {
        let Some(reload) = self.studio.reload(Duration::ZERO) else {
            return;
        };
        terminal::tell(&terminal::account(&reload));
        let faults = self.studio.faults().map(locale::text);
        self.scene.faults = crate::text::harmless(&faults.unwrap_or_default());
        self.scene.notice.clear();
        if let Reload::Done {
            warnings,
            mut notes,
        } = reload
        {
            self.scene.frame = self.studio.session.screenshot();
            notes.extend(
                warnings
                    .iter()
                    .map(|it| local!("warning: {}", "avertissement : {}", it.message)),
            );
            self.notify(&local!("reloaded\n{}", "rechargé\n{}", notes.join("\n")));
        }
    }
}
