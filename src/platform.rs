//! The threads and the clock that a caller lends to the core, which has none of its own.
//!
//! `host` has the real ones. The defaults work anywhere, even in a browser.

use std::sync::Mutex;
use std::time::Duration;

/// Gives the time since some fixed moment. The default clock stands still.
#[derive(Clone, Copy)]
pub struct Clock(pub fn() -> Duration);

impl Default for Clock {
    fn default() -> Self {
        Self(Duration::default)
    }
}

impl Clock {
    /// Returns a function that gives the time elapsed since this call.
    pub fn stopwatch(self) -> impl Fn() -> Duration {
        let began = self.0();
        move || self.0() - began
    }
}

/// Calls a job once with each index below a count, starting the calls in order, and returns when
/// all have ended. The default makes one call after another on the current thread.
#[derive(Clone, Copy)]
pub struct Threads(pub fn(usize, &Job));

pub type Job<'a> = dyn Fn(usize) + Sync + 'a;

impl Default for Threads {
    fn default() -> Self {
        Self(|count, job| (0..count).for_each(job))
    }
}

impl Threads {
    /// Runs `work` on each item, with its index.
    pub fn for_each<'a, T: Sync>(self, items: &'a [T], work: impl Fn(usize, &'a T) + Sync) {
        self.0(items.len(), &|index| work(index, &items[index]));
    }

    /// Runs `work` on each item, and returns the results in the order of the items.
    pub fn map<'a, T: Sync, R: Send>(
        self,
        items: &'a [T],
        work: impl Fn(&'a T) -> R + Sync,
    ) -> Vec<R> {
        let results = Mutex::new(Vec::new());
        self.for_each(items, |index, item| {
            let result = (index, work(item));
            results.lock().expect(NO_PANIC).push(result);
        });
        let mut results = results.into_inner().expect(NO_PANIC);
        results.sort_by_key(|&(index, _)| index);
        results.into_iter().map(|(_, result)| result).collect()
    }

    /// Returns the result of the earliest item that gives one. Later items may be skipped.
    pub fn find_map_first<T: Sync, R: Send>(
        self,
        items: &[T],
        work: impl Fn(&T) -> Option<R> + Sync,
    ) -> Option<R> {
        let best = Mutex::new((usize::MAX, None));
        self.for_each(items, |index, item| {
            let could_be_first = index < best.lock().expect(NO_PANIC).0;
            if could_be_first && let Some(result) = work(item) {
                let mut best = best.lock().expect(NO_PANIC);
                if index < best.0 {
                    *best = (index, Some(result));
                }
            }
        });
        best.into_inner().expect(NO_PANIC).1
    }
}

const NO_PANIC: &str = "nothing panics under this lock";
