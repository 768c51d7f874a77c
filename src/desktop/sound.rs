//! Carries samples from the machine to a sound card, whose clock is not the host's.
//!
//! No sample is dropped or repeated to make up the difference: the machine runs a shade faster or
//! slower, so as to keep the same reserve in the pipe.

use crate::cpc::SAMPLE_RATE;
use ringbuf::traits::{Consumer, Observer, Producer, Split};
use ringbuf::{HeapCons, HeapProd, HeapRb};
use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering};

type Stereo = [f32; 2];

/// How late a frame may be without a gap, in seconds. Each gap adds a step, for a host that is busy.
const FIRST_MARGIN: f64 = 0.03;
const MARGIN_STEP: f64 = 0.02;
const MAX_MARGIN: f64 = 0.15;
/// More than this over the reserve, in seconds, would be heard as lag for too long.
const MAX_SURPLUS: f64 = 0.12;

/// The most that a frame is stretched or shortened.
const MAX_CORRECTION: f64 = 0.01;
/// The seconds over which an error in the reserve is made up.
const CORRECTION_TIME: f64 = 2.0;
/// The frames over which the reserve is averaged, since the card takes its samples in bursts.
const SMOOTHING: f64 = 25.0;
/// The share of a step in the signal that is left after each sample. It fades in a few milliseconds,
/// with no click.
const FADE: f32 = 0.99;

pub fn pipe(rate: u32) -> (Feed, Drain) {
    let (producer, consumer) = HeapRb::new(2 * rate as usize).split();
    let reserve = Arc::new(AtomicUsize::new(0));
    let feed = Feed {
        ring: producer,
        rate: rate.into(),
        reserve: Arc::clone(&reserve),
        surplus: 0.0,
        recent: [[0.0; 2]; 4],
        phase: 0.0,
    };
    let drain = Drain {
        ring: consumer,
        rate: rate.into(),
        reserve,
        margin: FIRST_MARGIN,
        gulp: 0,
        flowing: false,
        last: [0.0; 2],
        step: [0.0; 2],
    };
    (feed, drain)
}

/// The machine's end of the pipe of samples.
pub struct Feed {
    ring: HeapProd<Stereo>,
    rate: f64,
    /// The samples that the pipe should hold when a frame's are added.
    reserve: Arc<AtomicUsize>,
    /// By how many seconds the pipe has lately held more than its reserve.
    surplus: f64,
    recent: [Stereo; 4],
    /// Where the card's next sample falls between the middle two of `recent`.
    phase: f64,
}

impl Feed {
    /// Takes a frame's samples. Returns how long the frame should last, over its nominal time.
    pub fn push(&mut self, samples: &[[i16; 2]]) -> f64 {
        let reserve = self.reserve.load(Ordering::Relaxed);
        let surplus = (self.ring.occupied_len() as f64 - reserve as f64) / self.rate;
        self.surplus += (surplus - self.surplus) / SMOOTHING;
        if surplus > MAX_SURPLUS {
            // The card may have stopped, and then has no say in the pace.
            return 1.0;
        }
        for sample in samples {
            self.recent.rotate_left(1);
            self.recent[3] = sample.map(|level| f32::from(level) / 32768.0);
            while self.phase < 1.0 {
                let level = |side| cubic(self.recent.map(|both| both[side]), self.phase as f32);
                // The ring is far larger than any reserve.
                let _ = self.ring.try_push([level(0), level(1)]);
                self.phase += f64::from(SAMPLE_RATE) / self.rate;
            }
            self.phase -= 1.0;
        }
        1.0 + (self.surplus / CORRECTION_TIME).clamp(-MAX_CORRECTION, MAX_CORRECTION)
    }
}

/// Catmull and Rom's curve, at `t` of the way from `b` to `c`.
fn cubic([a, b, c, d]: [f32; 4], t: f32) -> f32 {
    b + 0.5 * t * (c - a + t * (2.0 * a - 5.0 * b + 4.0 * c - d + t * (3.0 * (b - c) + d - a)))
}

/// The sound card's end of the pipe of samples. It never waits or allocates.
pub struct Drain {
    ring: HeapCons<Stereo>,
    rate: f64,
    reserve: Arc<AtomicUsize>,
    margin: f64,
    /// The most samples taken at once.
    gulp: usize,
    flowing: bool,
    last: Stereo,
    /// What is added to the signal, to hide where it stopped or started.
    step: Stereo,
}

impl Drain {
    pub fn take(&mut self, count: usize) -> impl Iterator<Item = Stereo> {
        self.gulp = self.gulp.max(count);
        let reserve = self.gulp + (self.margin * self.rate) as usize;
        self.reserve.store(reserve, Ordering::Relaxed);
        let may_start = self.ring.occupied_len() >= reserve + count;
        (0..count).map(move |at| self.next(may_start && at == 0))
    }

    fn next(&mut self, may_start: bool) -> Stereo {
        let sample = (self.flowing || may_start)
            .then(|| self.ring.try_pop())
            .flatten();
        let signal = sample.unwrap_or_default();
        if sample.is_some() != self.flowing {
            if self.flowing {
                self.margin = (self.margin + MARGIN_STEP).min(MAX_MARGIN);
            }
            self.flowing = sample.is_some();
            self.step = [0, 1].map(|side| self.last[side] - signal[side]);
        }
        // Without the floor it would sink into the slow, denormal numbers.
        self.step = self
            .step
            .map(|step| if step.abs() < 1e-6 { 0.0 } else { step * FADE });
        self.last = [0, 1].map(|side| signal[side] + self.step[side]);
        self.last
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use std::f64::consts::TAU;

    const FRAME_SAMPLES: usize = 960;
    const PITCH: f64 = 440.0;

    /// Plays a tone to a card whose clock runs at `speed`; the host sleeps through the second from `stall`.
    /// Returns the left channel, and the seconds of sound in the pipe at the end.
    fn listen(rate: u32, speed: f64, gulp: usize, stall: f64) -> (Vec<f32>, f64) {
        let (mut feed, mut drain) = pipe(rate);
        let (mut heard, mut made, mut frame_due) = (Vec::new(), 0, 0.0);
        let mut jitter = fastrand::Rng::with_seed(1);
        while heard.len() < 30 * rate as usize {
            let now = heard.len() as f64 / f64::from(rate) / speed;
            while frame_due + 0.015 * jitter.f64() < now && !(stall..stall + 1.0).contains(&now) {
                let level = |at| (TAU * PITCH * at as f64 / f64::from(SAMPLE_RATE)).sin() * 16384.0;
                let frame = (made..made + FRAME_SAMPLES).map(|at| [level(at) as i16, 0]);
                frame_due += 0.02 * feed.push(&frame.collect::<Vec<_>>());
                made += FRAME_SAMPLES;
            }
            heard.extend(drain.take(gulp).map(|[left, _]| left));
        }
        (heard, feed.ring.occupied_len() as f64 / f64::from(rate))
    }

    #[test]
    fn a_tone_stays_pure_and_prompt_whatever_the_card_s_clock() {
        for (rate, speed, gulp) in [
            (48_000, 1.005, 960),
            (44_100, 0.995, 256),
            (96_000, 1.0, 9600),
        ] {
            let (heard, lag) = listen(rate, speed, gulp, f64::INFINITY);
            // Three samples of a sine obey one equation, which a gap, a jump or a wrong pitch breaks.
            let factor = 2.0 * (TAU * PITCH / f64::from(rate)).cos() as f32;
            let steady = &heard[rate as usize..];
            let error = |three: &[f32]| (three[0] + three[2] - factor * three[1]).abs();
            assert!(steady.windows(3).all(|three| error(three) < 2e-4), "{rate}");
            assert!(steady.iter().any(|&level| level > 0.49));
            assert!(lag < 0.08 + gulp as f64 / f64::from(rate), "{rate}: {lag}");
        }
    }

    #[test]
    fn a_stall_fades_out_and_in_and_leaves_no_lag() {
        let (heard, lag) = listen(48_000, 1.0, 960, 2.0);
        assert!(heard[120_000..130_000].iter().all(|&level| level == 0.0));
        assert!(
            heard[..150_000]
                .windows(2)
                .all(|pair| (pair[0] - pair[1]).abs() < 0.04)
        );
        assert!(heard[200_000..].iter().any(|&level| level > 0.49));
        assert!(lag < 0.11, "{lag}");
    }
}
