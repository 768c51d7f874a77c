//! Ctrl-C, SIGTERM and SIGHUP, as a request to stop. A command that has discs or recordings to
//! finish catches them, and leaves by its usual way out.

use std::sync::atomic::{AtomicBool, Ordering};

static STOP_REQUESTED: AtomicBool = AtomicBool::new(false);

/// From now on, a signal only sets [`stop_requested`]. The caller must look at that often.
pub fn catch() {
    // This fails only if the handler is already there.
    let _ = ctrlc::set_handler(|| STOP_REQUESTED.store(true, Ordering::Relaxed));
}

pub fn stop_requested() -> bool {
    STOP_REQUESTED.load(Ordering::Relaxed)
}
