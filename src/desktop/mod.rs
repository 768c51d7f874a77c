//! A session in a window, with sound and pads.
//!
//! The machine has a thread of its own, so that a slow or dragged window never starves the sound.

mod bindings;
mod controls;
mod ending;
mod file_picker;
mod graphics;
mod keymap;
mod pad;
mod panels;
mod recorder;
mod runner;
mod scene;
mod shell;
mod sound;
mod speaker;
mod surface;
mod window;

// The tests drive the window's contents through these, without a window.
pub use bindings::Bindings;
pub use panels::{DebugRequest, Debugging};
pub use runner::Request;
pub use scene::Scene;
pub use shell::Shell;
pub use surface::Picture;

use crate::debug::Debugger;
use crate::debug::dap::Remote;
use crate::diagnostic::Diagnostic;
use crate::host::{HostStorage, HostStudio};
use runner::Runner;
use std::path::Path;
use std::sync::mpsc;
use window::{Screen, Window};

/// How the play ended, or else why no window can be had here. The session has then not run.
type Outcome = Result<Result<(), Diagnostic>, String>;

/// Plays in a window, until it is closed or a signal comes. Call it on the main thread, once.
pub fn run(studio: &mut HostStudio, title: &str) -> Outcome {
    open(studio, title, None, None)
}

/// Does [`run`] under a debugger, with its disc files. The panels are open unless an editor drives it.
pub fn debug(
    debugger: Debugger,
    greeting: &str,
    path: &Path,
    mut editor: Option<Remote>,
) -> Outcome {
    let (mut studio, debugging) = match studio_for(debugger, greeting, path) {
        Ok(both) => both,
        Err(fault) => return Ok(Err(fault)),
    };
    let editor = editor.as_mut().map(|it| it as Remote);
    open(
        &mut studio,
        &path.to_string_lossy(),
        Some(debugging),
        editor,
    )
}

/// Makes the studio that follows a debugger of the file at `path`, and that keeps its disc files.
fn studio_for(
    mut debugger: Debugger,
    greeting: &str,
    path: &Path,
) -> Result<(HostStudio, Debugging), Diagnostic> {
    let mut studio = HostStudio::new(debugger.session().clone(), HostStorage::beside(path)?);
    studio.storage.discs = debugger.disc_files.take().unwrap_or_default();
    Ok((studio, Debugging::new(debugger, greeting)))
}

fn open<'a>(
    studio: &'a mut HostStudio,
    title: &str,
    debugging: Option<Debugging>,
    editor: Option<Remote<'a>>,
) -> Outcome {
    let event_loop = window::event_loop()?;
    let bindings = match Bindings::load() {
        Ok(bindings) => bindings,
        Err(fault) => return Ok(Err(fault)),
    };
    let screen = Screen::new(&event_loop);
    let (orders, inbox) = mpsc::channel();
    let window = Window::new(title, orders.clone(), &screen, bindings.clone());
    crate::signals::catch();
    std::thread::scope(|scope| {
        window.run(event_loop, || {
            let running = ending::await_machine(orders);
            scope.spawn(move || {
                let _running = running;
                Runner::new(studio, screen, bindings, debugging, editor).run(&inbox);
            });
        })
    })
}
