//! The PSG, by measuring its samples.

use std::f64::consts::TAU;

use super::*;

/// A quarter of a second of the left and right outputs, after the initial click has died away.
fn listen(registers: &[(u8, u8)]) -> [Vec<f64>; 2] {
    let mut machine = Machine::idle(CrtcType::Type0);
    machine.set_psg(registers);
    let mut samples = Vec::new();
    machine.run(
        500_000,
        &mut Output {
            frame: None,
            samples: Some(&mut samples),
        },
        &mut (),
    );
    assert_eq!(samples.len(), SAMPLE_RATE as usize / 2);
    let steady = &samples[samples.len() / 2..];
    [0, 1].map(|side| {
        steady
            .iter()
            .map(|sample| f64::from(sample[side]))
            .collect()
    })
}

/// The amplitude at one frequency, under a Hann window.
fn amplitude(samples: &[f64], hertz: f64) -> f64 {
    let length = samples.len() as f64;
    let part = |wave: fn(f64) -> f64| -> f64 {
        let terms = samples.iter().zip(0..).map(|(sample, n)| {
            let window = 1.0 - (TAU * f64::from(n) / length).cos();
            sample * window * wave(TAU * hertz * f64::from(n) / f64::from(SAMPLE_RATE))
        });
        terms.sum()
    };
    part(f64::sin).hypot(part(f64::cos)) * 2.0 / length
}

fn loudness(samples: &[f64]) -> f64 {
    (samples.iter().map(|sample| sample * sample).sum::<f64>() / samples.len() as f64).sqrt()
}

fn tone(channel: u8, period: u8, volume: u8) -> [Vec<f64>; 2] {
    listen(&[
        (2 * channel, period),
        (7, 0x3F ^ 1 << channel),
        (8 + channel, volume),
    ])
}

#[test]
fn a_tone_is_a_square_wave_at_62500_hertz_over_its_period() {
    let [left, _] = tone(0, 125, 15);
    let [first, second, third] = [500.0, 1000.0, 1500.0].map(|hertz| amplitude(&left, hertz));
    assert!((first / loudness(&left) - 4.0 / std::f64::consts::PI).abs() < 0.01);
    assert!(second < first / 1000.0 && (first / third - 3.0).abs() < 0.01);
}

#[test]
fn a_is_on_the_left_c_on_the_right_and_b_between() {
    let [a, b, c] = [0, 1, 2].map(|channel| tone(channel, 100, 15).map(|side| loudness(&side)));
    assert_eq!((a[1], c[0], a[0], b[0]), (0.0, 0.0, c[1], b[1]));
    assert!((a[0] / b[0] - 2.2).abs() < 0.01);
}

#[test]
fn volumes_follow_the_measured_curve() {
    let level = |volume| loudness(&tone(0, 100, volume)[0]);
    for (volume, fraction) in [(0, 0.0), (7, 0.107), (12, 0.493)] {
        assert!((level(volume) / level(15) - fraction).abs() < 0.001);
    }
}

#[test]
fn what_is_too_high_to_sample_does_not_fold_back() {
    let [left, _] = tone(0, 6, 15);
    let hertz = 62_500.0 / 6.0;
    for alias in [
        48_000.0 - 3.0 * hertz,
        5.0 * hertz - 48_000.0,
        96_000.0 - 9.0 * hertz,
    ] {
        assert!(amplitude(&left, alias) < amplitude(&left, hertz) / 3000.0);
    }
    assert!(loudness(&tone(0, 1, 15)[0]) < 3.0);
}

#[test]
fn a_steady_level_dies_away_and_the_loudest_sound_does_not_clip() {
    assert_eq!(loudness(&listen(&[(7, 0x3F), (8, 15)])[0]), 0.0);
    let [left, _] = listen(&[(1, 15), (3, 15), (7, 0x3C), (8, 15), (9, 15)]);
    let peak = left.iter().fold(0.0, |peak, sample| sample.abs().max(peak));
    assert!((20_000.0..32_000.0).contains(&peak));
}

#[test]
fn the_envelopes_have_the_data_sheets_shapes() {
    let shapes = [
        "\\__", "\\__", "\\__", "\\__", "/__", "/__", "/__", "/__", "\\\\\\", "\\__", "\\/\\",
        "\\--", "///", "/--", "/\\/", "/__",
    ];
    for (shape, drawing) in (0..).zip(shapes) {
        let mut machine = Machine::idle(CrtcType::Type0);
        machine.set_psg(&[(11, 3), (13, shape)]);
        for (ramp, step) in drawing
            .chars()
            .flat_map(|ramp| (0..16).map(move |step| (ramp, step)))
        {
            let expected = match ramp {
                '/' => step,
                '\\' => 15 - step,
                '-' => 15,
                _ => 0,
            };
            assert_eq!(
                machine.board.psg.envelope_volume(),
                expected,
                "shape {shape}"
            );
            machine.wait(3 * 16);
        }
    }
    let [left, _] = listen(&[(7, 0x3F), (8, 16), (11, 10), (13, 8)]);
    assert!(amplitude(&left, 1e6 / 2560.0) > loudness(&left));
}

#[test]
fn the_noise_repeats_after_131071_steps() {
    let mut machine = Machine::idle(CrtcType::Type0);
    machine.set_psg(&[(6, 2)]);
    let start = machine.board.psg.noise;
    machine.wait(131_070 * 32);
    assert_ne!(machine.board.psg.noise, start);
    machine.wait(32);
    assert_eq!(machine.board.psg.noise, start);
    assert!(loudness(&listen(&[(6, 8), (7, 0x37), (8, 15)])[0]) > 5000.0);
}
