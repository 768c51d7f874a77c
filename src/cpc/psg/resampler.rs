//! Turns the PSG's output, a level that jumps at exact microseconds, into samples without aliasing.
//!
//! This is band-limited step synthesis: each jump is added to a buffer as a band-limited impulse,
//! and the buffer is integrated. The integrator leaks, as the capacitor on the real output does, so
//! a steady level decays to 0.

use std::{f64::consts::PI, sync::LazyLock};

use crate::cpc::time::Micros;

pub const SAMPLE_RATE: u32 = 48_000;
/// There are exactly 6 samples in 125 µs, so a jump falls at one of 125 phases between two samples.
const PHASES: u64 = 125;
const PHASES_PER_MICRO: u64 = PHASES * SAMPLE_RATE as u64 / 1_000_000;

/// The length of an impulse, in samples.
const TAPS: usize = 32;
const CUTOFF_HZ: f64 = 19_500.0;
/// What the integrator keeps from one sample to the next: a high-pass filter at 15 Hz.
const LEAK: f32 = 0.998;
/// The sample value for a jump from level 0 to 1. It leaves room for the filter's overshoot.
const FULL_SCALE: f32 = 26_000.0;
/// Below this the integrator is cleared, before it decays into slow denormal numbers.
const INAUDIBLE: f32 = 1e-7;
/// How many samples are consumed from the buffer before what is left is moved back to its start.
const SLACK: usize = 96;

/// The impulse for each phase: a sinc function under a Blackman window, scaled to sum to 1.
static IMPULSES: LazyLock<Vec<[f32; TAPS]>> = LazyLock::new(|| {
    let impulse = |phase| {
        let taps: [f64; TAPS] = std::array::from_fn(|tap| {
            let time = (tap + 1) as f64 - (TAPS / 2) as f64 - phase as f64 / PHASES as f64;
            let turn = 2.0 * PI * time / TAPS as f64;
            let window = 0.42 + 0.5 * turn.cos() + 0.08 * (2.0 * turn).cos();
            let angle = 2.0 * PI * time * CUTOFF_HZ / f64::from(SAMPLE_RATE);
            window
                * if angle == 0.0 {
                    1.0
                } else {
                    angle.sin() / angle
                }
        });
        let sum: f64 = taps.iter().sum();
        taps.map(|tap| (tap / sum) as f32)
    };
    (0..PHASES).map(impulse).collect()
});

/// This is not part of the emulated state, and is only updated while a run asks for sound.
#[derive(Clone)]
pub struct Resampler {
    /// The number, from power-on, of the sample that `pending[_][head]` belongs to.
    next_sample: u64,
    head: usize,
    /// For the left and the right, the sum of the impulses that have yet to be integrated.
    pending: [[f32; SLACK + TAPS]; 2],
    level: [f32; 2],
    /// The integrator.
    sum: [f32; 2],
}

impl Default for Resampler {
    fn default() -> Self {
        Self {
            next_sample: 0,
            head: 0,
            pending: [[0.0; SLACK + TAPS]; 2],
            level: [0.0; 2],
            sum: [0.0; 2],
        }
    }
}

fn sample_at(time: Micros) -> u64 {
    time.0 * PHASES_PER_MICRO / PHASES
}

impl Resampler {
    /// Like [`Self::step`], but if time has passed without sound being asked for, it starts again
    /// from `level`, so that there is no click.
    pub fn resume(&mut self, time: Micros, level: [f32; 2], samples: &mut Vec<[i16; 2]>) {
        let next_sample = sample_at(time);
        if next_sample != self.next_sample {
            *self = Self {
                next_sample,
                level,
                ..Self::default()
            };
        }
        self.step(time, level, samples);
    }

    /// Records that the output jumps to `level` at this time.
    #[inline]
    pub fn step(&mut self, time: Micros, level: [f32; 2], samples: &mut Vec<[i16; 2]>) {
        if level == self.level {
            return;
        }
        self.emit(time, samples);
        let impulse = &IMPULSES[(time.0 * PHASES_PER_MICRO % PHASES) as usize];
        for (side, pending) in self.pending.iter_mut().enumerate() {
            let jump = level[side] - self.level[side];
            for (sample, tap) in pending[self.head..][..TAPS].iter_mut().zip(impulse) {
                *sample += jump * tap;
            }
        }
        self.level = level;
    }

    /// Appends the samples that are final: those that no jump from `time` on can change.
    pub fn emit(&mut self, time: Micros, samples: &mut Vec<[i16; 2]>) {
        while self.next_sample < sample_at(time) {
            let count = (sample_at(time) - self.next_sample).min((SLACK - self.head) as u64);
            let range = self.head..self.head + count as usize;
            let [left, right] = self.pending.each_ref().map(|side| &side[range.clone()]);
            let mut sum = self.sum;
            samples.extend(left.iter().zip(right).map(|(left, right)| {
                sum = [sum[0] * LEAK + left, sum[1] * LEAK + right];
                sum.map(|side| (side * FULL_SCALE) as i16)
            }));
            (self.sum, self.head) = (sum, range.end);
            self.next_sample += count;
            if self.head == SLACK {
                self.rewind();
            }
        }
    }

    fn rewind(&mut self) {
        for pending in &mut self.pending {
            pending.copy_within(SLACK.., 0);
            pending[TAPS..].fill(0.0);
        }
        self.sum = self
            .sum
            .map(|sum| if sum.abs() < INAUDIBLE { 0.0 } else { sum });
        self.head = 0;
    }
}
