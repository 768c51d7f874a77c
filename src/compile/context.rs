//! What a caller lends to a build to make it quick and to follow it. None of it affects the discs.

use super::cache::Caches;
use crate::platform::Threads;
use std::sync::Arc;

/// Clones share their caches, so a caller that keeps a context rebuilds only what has changed.
#[derive(Clone, Default)]
pub struct Context {
    pub caches: Arc<Caches>,
    pub threads: Threads,
    pub progress: Option<Arc<dyn Progress>>,
}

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

impl Context {
    /// Runs `work` on each item in parallel, as one step each. The results are in the order of the
    /// items.
    pub(super) fn run_stage<T: Sync, R: Send>(
        &self,
        stage: Stage,
        items: &[T],
        work: impl Fn(&T) -> R + Sync,
    ) -> Vec<R> {
        let progress = &self.progress;
        progress.iter().for_each(|it| it.begin(stage, items.len()));
        self.threads.map(items, |item| {
            let result = work(item);
            progress.iter().for_each(|it| it.step());
            result
        })
    }
}
