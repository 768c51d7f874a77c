//! A bar on the terminal while a game's pictures are converted and packed.

use crate::compile::{Options, Progress, Stage};
use crate::locale::local;
use indicatif::{ProgressBar, ProgressStyle};
use std::sync::Arc;

/// Runs `build` with options that report to a bar. The bar is drawn only if the standard error is a
/// terminal, and leaves nothing behind.
pub fn with_bar<T>(mut options: Options, build: impl FnOnce(&Options) -> T) -> T {
    let style = ProgressStyle::with_template("{msg:22} [{bar:30}] {pos}/{len}");
    let style = style.expect("the template is valid").progress_chars("=> ");
    let bar = ProgressBar::no_length().with_style(style);
    options.context.progress = Some(Arc::new(bar.clone()));
    let result = build(&options);
    bar.finish_and_clear();
    result
}

impl Progress for ProgressBar {
    fn begin(&self, stage: Stage, steps: usize) {
        self.update(|state| {
            state.set_pos(0);
            state.set_len(steps as u64);
        });
        self.set_message(match stage {
            Stage::Converting => local!("Converting pictures", "Conversion des images"),
            Stage::Packing => local!("Packing pictures", "Compression des images"),
        });
    }

    fn step(&self) {
        self.inc(1);
    }
}
