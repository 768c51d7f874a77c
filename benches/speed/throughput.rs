//! The speed of the machine alone, by criterion, which also tells how it has changed since the last run.
//!
//! An element is one emulated second, so `elem/s` reads as times real time. Time is the thread's
//! CPU time, which other work on the host disturbs less than it does the clock.

use crate::process::median;
use crate::scenes::{SCENES, Scene};
use crate::{heading, say};
use cpu_time::ThreadTime;
use criterion::{Criterion, SamplingMode, Throughput};
use dedale::internals::cpc::{Frame, Output};
use dedale::internals::session::SECOND;
use std::hint::black_box;
use std::time::Duration;

const SAMPLES: usize = 10;

pub fn report() {
    let mut criterion = Criterion::default()
        .sample_size(SAMPLES)
        .warm_up_time(Duration::from_millis(300))
        .measurement_time(Duration::from_secs(2))
        .nresamples(2000);
    let mut row = |scene: &Scene| {
        let [on, off] = [true, false].map(|on| speed(&mut criterion, scene, on));
        format!("| {} | {on:.0}× | {off:.0}× |", scene.name)
    };
    let rows = Vec::from_iter(SCENES.iter().map(&mut row));
    heading(&["Program", "Picture and sound", "Neither"]);
    rows.iter().for_each(say);
}

/// The median of criterion's samples, in times real time.
fn speed(criterion: &mut Criterion, scene: &Scene, on: bool) -> f64 {
    let mut group = criterion.benchmark_group(if on { "picture and sound" } else { "neither" });
    group.throughput(Throughput::Elements(1));
    group.sampling_mode(SamplingMode::Flat);
    let (mut frame, mut samples, mut speeds) = (Frame::new(), Vec::new(), Vec::new());
    group.bench_function(scene.name, |bencher| {
        bencher.iter_custom(|seconds| {
            let mut machine = scene.machine.clone();
            let start = ThreadTime::now();
            for _ in 0..seconds {
                samples.clear();
                let mut output = Output {
                    frame: on.then_some(&mut frame),
                    samples: on.then_some(&mut samples),
                };
                machine.run(SECOND, black_box(&mut output), &mut ());
            }
            let took = start.elapsed();
            speeds.push(seconds as f64 / took.as_secs_f64());
            took
        });
    });
    group.finish();
    median(speeds.into_iter().rev().take(SAMPLES))
}
