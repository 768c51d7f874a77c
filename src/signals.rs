//! Ctrl-C, SIGTERM and SIGHUP, as a request to stop. A command that has discs or recordings to
//! finish catches them, and leaves by its usual way out.

use std::sync::OnceLock;
use std::sync::mpsc::{self, RecvTimeoutError};
use std::time::{Duration, Instant};
use std::{process, thread};

/// Signals this close together are one request: a terminal that closes sends two, as does `timeout`.
const SAME_REQUEST: Duration = Duration::from_secs(1);
/// A process that has not ended this long after the request is stuck.
const PATIENCE: Duration = Duration::from_secs(30);
/// How often a blocked call looks for the request.
const LOOK_EVERY: Duration = Duration::from_millis(100);
/// What a shell reports for a command that Ctrl-C killed.
const INTERRUPTED: i32 = 130;

static REQUESTED_AT: OnceLock<Instant> = OnceLock::new();

/// From now on, a signal sets [`stop_requested`], which the caller must look at often. A second
/// request ends the process at once, and so does taking too long over the first.
///
/// A signal that the process was started to ignore, as `nohup` does with SIGHUP, stays ignored.
pub fn catch() {
    keeping_ignored_signals(set_handler);
}

fn set_handler() {
    // This fails only if the handler is already there.
    let _ = ctrlc::set_handler(|| match REQUESTED_AT.get() {
        Some(first) if first.elapsed() < SAME_REQUEST => {}
        Some(_) => process::exit(INTERRUPTED),
        None => {
            REQUESTED_AT.get_or_init(Instant::now);
            thread::spawn(|| {
                thread::sleep(PATIENCE);
                process::exit(INTERRUPTED)
            });
        }
    });
}

/// Runs `change`, then ignores again whichever of the three signals was ignored before it.
#[cfg(unix)]
#[expect(
    unsafe_code,
    reason = "only `sigaction` tells whether a signal is ignored"
)]
fn keeping_ignored_signals(change: fn()) {
    let is_ignored = |&signal: &libc::c_int| {
        // SAFETY: all zeros is a valid `sigaction`, and with no new action the call only fills it in.
        unsafe {
            let mut action: libc::sigaction = std::mem::zeroed();
            libc::sigaction(signal, std::ptr::null(), &mut action);
            action.sa_sigaction == libc::SIG_IGN
        }
    };
    let signals = [libc::SIGINT, libc::SIGTERM, libc::SIGHUP];
    let ignored = Vec::from_iter(signals.into_iter().filter(is_ignored));
    change();
    for signal in ignored {
        // SAFETY: ignoring a signal installs no code to run.
        unsafe { libc::signal(signal, libc::SIG_IGN) };
    }
}

#[cfg(not(unix))]
fn keeping_ignored_signals(change: fn()) {
    change();
}

pub fn stop_requested() -> bool {
    REQUESTED_AT.get().is_some()
}

/// Makes a call that may block for ever, such as a write to a pipe that nobody reads.
/// Returns None, and leaves the call to itself, if a stop is requested while it blocks.
pub fn unless_stopped<T: Send + 'static>(call: impl FnOnce() -> T + Send + 'static) -> Option<T> {
    let (sender, result) = mpsc::channel();
    thread::spawn(move || _ = sender.send(call()));
    loop {
        match result.recv_timeout(LOOK_EVERY) {
            Err(RecvTimeoutError::Timeout) if !stop_requested() => {}
            result => return result.ok(),
        }
    }
}
