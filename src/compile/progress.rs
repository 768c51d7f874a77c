//! Runs the slow stages of a build in parallel, and reports their progress.

use rayon::prelude::*;
use std::cell::RefCell;
use std::sync::Arc;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Stage {
    Converting,
    Packing,
}

/// Receives the progress of a build, as a progress bar does.
pub trait Progress: Send + Sync {
    /// Announces a stage of `steps` steps. The same stage may begin several times in one build.
    fn begin(&self, stage: Stage, steps: usize);
    /// Announces that a step has finished. It may be called from any thread.
    fn step(&self);
}

thread_local! {
    static LISTENER: RefCell<Option<Arc<dyn Progress>>> = const { RefCell::new(None) };
}

/// Runs `work`, and sends `progress` the progress of the builds that it starts on this thread.
pub fn reporting<T>(progress: Arc<dyn Progress>, work: impl FnOnce() -> T) -> T {
    let before = LISTENER.replace(Some(progress));
    let result = work();
    LISTENER.set(before);
    result
}

/// Runs `work` on each item in parallel, as one step each. The results are in the order of the
/// items.
pub(super) fn in_parallel<T: Send, R: Send>(
    stage: Stage,
    items: impl IntoIterator<Item = T>,
    work: impl Fn(T) -> R + Sync,
) -> Vec<R> {
    let items = Vec::from_iter(items);
    let listener = LISTENER.with_borrow(Clone::clone);
    listener.iter().for_each(|it| it.begin(stage, items.len()));
    let step = |item| {
        let result = work(item);
        listener.iter().for_each(|it| it.step());
        result
    };
    items.into_par_iter().map(step).collect()
}

#[cfg(test)]
mod tests {
    use super::*;
    use std::sync::Mutex;

    #[derive(Default)]
    struct Log(Mutex<Vec<String>>);

    impl Progress for Log {
        fn begin(&self, stage: Stage, steps: usize) {
            self.0.lock().unwrap().push(format!("{stage:?} {steps}"));
        }

        fn step(&self) {
            self.0.lock().unwrap().push("step".into());
        }
    }

    #[test]
    fn each_step_is_told_while_somebody_listens() {
        let log = Arc::new(Log::default());
        let double = || in_parallel(Stage::Packing, 1..4, |number| 2 * number);
        assert_eq!(reporting(log.clone(), double), [2, 4, 6]);
        double();
        assert_eq!(
            log.0.lock().unwrap().join(", "),
            "Packing 3, step, step, step"
        );
    }
}
