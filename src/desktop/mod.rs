//! A session in a window, with sound and pads.
//!
//! The machine has a thread of its own, so that a slow or dragged window never starves the sound.

mod input;
mod keymap;
mod latch;
mod pad;
mod runner;
mod scene;
mod sound;
mod speaker;
mod window;

use crate::diagnostic::Diagnostic;
use crate::playtest::{DiscFiles, Session};
use runner::Runner;
use std::sync::mpsc;
use window::{Screen, Window};

/// How the play ended, or else why no window can be had here. The session has then not run.
type Outcome = Result<Result<(), Diagnostic>, String>;

/// Returns when the window is closed. Call it on the main thread, once.
pub fn run(session: &mut Session, files: &mut DiscFiles, title: &str) -> Outcome {
    let event_loop = window::event_loop()?;
    let screen = Screen::new(&event_loop);
    let (orders, inbox) = mpsc::channel();
    let window = Window::new(title, orders, &screen);
    let play = move || Runner::new(session, files, screen).run(&inbox);
    std::thread::scope(|scope| window.run(event_loop, || drop(scope.spawn(play))))
}
