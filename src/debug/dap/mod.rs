//! The Debug Adapter Protocol, through which an editor drives the debugger.
//!
//! This file has the loop that reads requests. The adapter does not own the debugger, since the CPC's
//! window does while it is open.

mod adapter;
mod breakpoints;
mod inspect;
mod launch;
mod machine_code;
mod wire;

use super::Debugger;
use super::view::words;
use crate::cpc::Output;
use crate::session::{FRAME, Setup};
use adapter::Adapter;
use std::io::{self, BufReader, Read, Write};
use std::path::Path;
use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::time::Duration;
use wire::{Request, Sender};

/// What the window calls between frames, to let an editor use its debugger. It returns false when
/// the window is to close.
pub type Remote<'a> = &'a mut (dyn FnMut(&mut Debugger) -> bool + Send);

/// Plays a program in a window until that is closed, or says why no window can be opened.
pub type Window = fn(Debugger, &Path, Remote) -> Result<(), String>;

/// Serves one editor, until it disconnects. It opens no window.
pub fn serve(
    input: impl Read + Send + 'static,
    output: impl Write + Send,
    setup: Setup,
) -> io::Result<()> {
    serve_with(input, output, setup, |_, _, _| {
        Err("there is no window here".into())
    })
}

/// Serves one editor, until it disconnects. Call it on the main thread, which a window needs.
pub fn serve_with(
    input: impl Read + Send + 'static,
    output: impl Write + Send,
    setup: Setup,
    window: Window,
) -> io::Result<()> {
    let (requests, inbox) = mpsc::channel();
    std::thread::spawn(move || {
        let mut input = BufReader::new(input);
        while let Some(request) = wire::read(&mut input).transpose() {
            if requests.send(request).is_err() {
                break;
            }
        }
    });
    let mut server = Server {
        inbox,
        sender: Sender::new(output),
        adapter: Adapter::new(setup),
        is_connected: true,
    };
    let mut debugger: Option<Debugger> = None;
    while server.is_connected {
        let patience = patience(debugger.as_ref());
        let was_asked = server.attend(debugger.as_mut(), patience)?;
        if let Some(launched) = server.adapter.launched.take() {
            debugger = match server.adapter.has_window {
                true => server.lend_to_window(launched, window)?,
                false => Some(launched),
            };
        } else if let Some(debugger) = debugger.as_mut().filter(|_| !was_asked) {
            debugger.advance(FRAME, &mut Output::default());
        }
        server.report(debugger.as_mut())?;
        debugger.take_if(|_| server.adapter.has_terminated);
    }
    Ok(())
}

/// How long to wait for a request before running another frame. Recorded input is played at full
/// speed, and what follows it no faster than a real CPC.
fn patience(debugger: Option<&Debugger>) -> Duration {
    match debugger.filter(|it| it.stop().is_none()) {
        Some(running) if running.input_left() > 0 => Duration::ZERO,
        Some(_) => Duration::from_micros(FRAME),
        None => Duration::from_secs(3_600),
    }
}

struct Server<W> {
    inbox: Receiver<io::Result<Request>>,
    sender: Sender<W>,
    adapter: Adapter,
    is_connected: bool,
}

impl<W: Write + Send> Server<W> {
    /// Answers the next request, if one comes in time. Returns whether one did.
    fn attend(&mut self, debugger: Option<&mut Debugger>, patience: Duration) -> io::Result<bool> {
        let request = match self.inbox.recv_timeout(patience) {
            Ok(request) => request?,
            Err(cause) => {
                self.is_connected &= cause == RecvTimeoutError::Timeout;
                return Ok(false);
            }
        };
        let answer = self.adapter.answer(debugger, &request);
        (self.sender).respond(&request, answer.map_err(|fault| words(&fault)))?;
        self.is_connected &= request.command != "disconnect";
        Ok(true)
    }

    /// Sends the events that are due.
    fn report(&mut self, debugger: Option<&mut Debugger>) -> io::Result<()> {
        if let Some(debugger) = debugger {
            self.adapter.note_changes(debugger);
        }
        let mut events = self.adapter.events.drain(..).filter(|_| self.is_connected);
        events.try_for_each(|event| self.sender.event(&event))
    }

    /// Serves the editor from the window's loop, until the window closes. If none can be opened,
    /// returns the program launched again without one.
    fn lend_to_window(
        &mut self,
        debugger: Debugger,
        window: Window,
    ) -> io::Result<Option<Debugger>> {
        let (path, mut outcome) = (self.adapter.launch.path(), Ok(()));
        let mut was_open = false;
        let shown = window(debugger, &path, &mut |debugger| {
            was_open = true;
            outcome = self.attend_all(debugger);
            outcome.is_ok() && self.is_connected && !self.adapter.has_terminated
        });
        outcome?;
        self.adapter.has_window = false;
        let again = shown.err().filter(|_| !was_open).and_then(|why| {
            self.adapter
                .warn(&format!("warning: going on without a window: {why}"));
            self.adapter.open().ok()
        });
        if again.is_none() {
            self.adapter.terminate(None);
        }
        Ok(again)
    }

    fn attend_all(&mut self, debugger: &mut Debugger) -> io::Result<()> {
        loop {
            self.report(Some(debugger))?;
            if !self.attend(Some(debugger), Duration::ZERO)? || !self.is_connected {
                return Ok(());
            }
        }
    }
}
