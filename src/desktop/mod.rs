//! A session in a window, with sound and pads.
//!
//! The machine has a thread of its own, so that a slow or dragged window never starves the sound.

mod bindings;
mod controls;
mod input;
mod keymap;
mod latch;
mod pad;
mod recorder;
mod runner;
mod scene;
mod shell;
mod sound;
mod speaker;
mod surface;
mod window;

use crate::diagnostic::Diagnostic;
use crate::playtest::Studio;
use bindings::Bindings;
use runner::Runner;
use std::sync::mpsc;
use window::{Screen, Window};

/// How the play ended, or else why no window can be had here. The session has then not run.
type Outcome = Result<Result<(), Diagnostic>, String>;

/// Returns when the window is closed. Call it on the main thread, once.
pub fn run(studio: &mut Studio, title: &str) -> Outcome {
    let event_loop = window::event_loop()?;
    let bindings = match Bindings::load() {
        Ok(bindings) => bindings,
        Err(fault) => return Ok(Err(fault)),
    };
    let screen = Screen::new(&event_loop);
    let (orders, inbox) = mpsc::channel();
    let window = Window::new(title, orders, &screen, bindings.clone());
    let play = move || Runner::new(studio, screen, bindings).run(&inbox);
    std::thread::scope(|scope| window.run(event_loop, || drop(scope.spawn(play))))
}
