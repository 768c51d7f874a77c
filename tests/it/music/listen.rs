//! Measures rendered sound.

use dedale::internals::cpc::SAMPLE_RATE;
use std::ops::Range;

/// Both sides together, between two times in seconds.
pub fn during(samples: &[[i16; 2]], seconds: Range<f64>) -> Vec<f64> {
    let index = |seconds: f64| (seconds * f64::from(SAMPLE_RATE)) as usize;
    let mono = |[left, right]: &[i16; 2]| (f64::from(*left) + f64::from(*right)) / 65_536.0;
    (samples[index(seconds.start)..index(seconds.end)].iter())
        .map(mono)
        .collect()
}

/// The standard deviation, as a share of full scale.
pub fn level(wave: &[f64]) -> f64 {
    let mean = mean(wave);
    let squares: Vec<_> = wave.iter().map(|value| (value - mean).powi(2)).collect();
    self::mean(&squares).sqrt()
}

pub fn is_silent(wave: &[f64]) -> bool {
    level(wave) < 0.001
}

/// Where the wave rises from well below its mean to well above, in samples.
pub fn rises(wave: &[f64]) -> Vec<usize> {
    let (mean, margin) = (mean(wave), level(wave) / 2.0);
    let mut low = false;
    let mut rises = Vec::new();
    for (at, value) in wave.iter().enumerate() {
        if low && *value > mean + margin {
            rises.push(at);
            low = false;
        }
        low |= *value < mean - margin;
    }
    rises
}

/// Of a single tone.
pub fn hertz(wave: &[f64]) -> f64 {
    let rises = rises(wave);
    assert!(rises.len() > 2 && !is_silent(wave), "there is no tone");
    let span = rises[rises.len() - 1] - rises[0];
    (rises.len() - 1) as f64 * f64::from(SAMPLE_RATE) / span as f64
}

/// Within a sixth of a semitone.
#[track_caller]
pub fn assert_pitch(wave: &[f64], expected: f64) {
    let found = hertz(wave);
    let cents = 1200.0 * (found / expected).log2();
    assert!(cents.abs() < 17.0, "{found:.1} Hz, not {expected} Hz");
}

fn mean(wave: &[f64]) -> f64 {
    wave.iter().sum::<f64>() / wave.len() as f64
}
