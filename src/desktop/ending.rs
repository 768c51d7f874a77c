//! Letting the machine's thread finish its files, however the window ends.
//!
//! The event loop does not always return. macOS ends the process after Cmd+Q, and when the display
//! is lost Xlib calls `exit`, or winit panics.

use super::runner::Request;
use std::cell::Cell;
use std::panic::{self, AssertUnwindSafe};
use std::sync::{Arc, mpsc};

thread_local! {
    /// `exit` drops the thread-local values of the thread that calls it, which is the window's.
    static MACHINE: Cell<Option<MachineThread>> = const { Cell::new(None) };
    /// What the window's thread last panicked with.
    static PANIC: Cell<String> = const { Cell::new(String::new()) };
}

/// Dropping this ends the thread, and waits for it.
struct MachineThread {
    requests: mpsc::Sender<Request>,
    is_running: mpsc::Receiver<()>,
}

impl Drop for MachineThread {
    fn drop(&mut self) {
        // Both fail once the thread has ended.
        let _ = self.requests.send(Request::End);
        let _ = self.is_running.recv();
    }
}

/// Makes the window's thread, which must call this, wait for the machine's at its end. The machine's
/// thread holds the result until it has finished.
pub fn await_machine(requests: mpsc::Sender<Request>) -> mpsc::Sender<()> {
    let (running, is_running) = mpsc::channel();
    MACHINE.set(Some(MachineThread {
        requests,
        is_running,
    }));
    running
}

/// Returns once the machine's thread, if it started, has written its files.
pub fn end_machine() {
    drop(MACHINE.take());
}

/// winit panics with X11's `BadWindow` error, in one of two spellings, if another program destroys
/// the window while events for it are still queued.
pub fn means_window_destroyed(panic: &str) -> bool {
    panic.contains("BadWindow") || panic.contains("error_kind: Window")
}

/// Runs the event loop, and gives a panic in it as an error, without printing it.
pub fn catch_panic<T>(event_loop: impl FnOnce() -> T) -> Result<T, String> {
    let (usual, window_thread) = (Arc::new(panic::take_hook()), std::thread::current().id());
    let for_others = Arc::clone(&usual);
    panic::set_hook(Box::new(move |panic| {
        match std::thread::current().id() == window_thread {
            true => PANIC.set(panic.payload_as_str().unwrap_or_default().to_owned()),
            false => for_others(panic),
        }
    }));
    let outcome = panic::catch_unwind(AssertUnwindSafe(event_loop));
    panic::set_hook(Box::new(move |panic| usual(panic)));
    outcome.map_err(|_| PANIC.take())
}
