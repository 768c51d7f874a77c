//! Limits how often each client may do something.

use std::collections::HashMap;
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant};

/// Each key may act `burst` times at once, and regains one of those every `interval`.
pub struct Limiter {
    burst: u32,
    interval: Duration,
    /// When each key will have its whole burst again.
    full_at: Mutex<HashMap<String, Instant>>,
}

impl Limiter {
    pub fn new(burst: u32, interval: Duration) -> Self {
        Self {
            burst,
            interval,
            full_at: Mutex::default(),
        }
    }

    /// Counts an action, or says how long to wait before it is allowed.
    pub fn take(&self, key: &str) -> Result<(), Duration> {
        let (mut keys, now) = (self.keys(), Instant::now());
        if keys.len() == keys.capacity() {
            keys.retain(|_, full_at| *full_at > now);
        }
        let full_at = keys.get(key).map_or(now, |&it| it.max(now)) + self.interval;
        match (full_at - now).saturating_sub(self.interval * self.burst) {
            Duration::ZERO => _ = keys.insert(key.to_owned(), full_at),
            wait => return Err(wait),
        }
        Ok(())
    }

    /// Stops counting an action that [`Self::take`] allowed.
    pub fn give_back(&self, key: &str) {
        if let Some(full_at) = self.keys().get_mut(key) {
            *full_at -= self.interval;
        }
    }

    fn keys(&self) -> MutexGuard<'_, HashMap<String, Instant>> {
        self.full_at.lock().unwrap_or_else(PoisonError::into_inner)
    }
}
