//! What the notation sounds like. Frequencies are those of a piano tuned to 440 Hz.

use super::listen::{assert_pitch, during, hertz, is_silent, level, rises};
use super::rig::{Rig, song};

fn record(text: &str, seconds: u64) -> Vec<[i16; 2]> {
    Rig::playing(&song(text)).record(50 * seconds)
}

/// The ticks at which voice B's period changes.
fn changes(text: &str, ticks: usize) -> Vec<usize> {
    let log = Rig::playing(&song(text)).ticks(ticks);
    let changed = |&tick: &usize| log[tick][2..4] != log[tick - 1][2..4];
    (1..ticks).filter(changed).collect()
}

#[test]
fn notes_have_their_pitch_from_their_start_to_their_end() {
    let sound = record("tempo 60  B: a4/4 c/8 f#5 bb2/4. r/8 e3/12 g b a1/4", 6);
    let third = 1.0 / 3.0;
    let mut start = 0.0;
    for (seconds, pitch) in [
        (1.0, Some(440.0)),
        (0.5, Some(261.63)),
        (0.5, Some(739.99)),
        (1.5, Some(116.54)),
        (0.5, None),
        (third, Some(164.81)),
        (third, Some(196.0)),
        (third, Some(246.94)),
        (1.0, Some(55.0)),
    ] {
        let end = start + seconds;
        for window in [start + 0.02..start + 0.12, end - 0.12..end - 0.02] {
            let wave = during(&sound, window);
            match pitch {
                Some(pitch) => assert_pitch(&wave, pitch),
                None => assert!(level(&wave) < 0.01),
            }
        }
        start = end;
    }
}

#[test]
fn every_note_has_the_nearest_period_that_the_chip_can_play() {
    let notes: String = (0..96).map(|by| format!("(c0/4)+{by} ")).collect();
    let log = Rig::playing(&song(&format!("tempo 300 B: {notes}"))).ticks(960);
    for (note, psg) in log.iter().step_by(10).enumerate() {
        let hertz = 440.0 * ((note as f64 - 57.0) / 12.0).exp2();
        let period = (1e6 / 16.0 / hertz).round() as u16;
        assert_eq!(u16::from_le_bytes([psg[2], psg[3]]), period, "note {note}");
    }
}

#[test]
fn a_tempo_that_does_not_divide_into_ticks_still_keeps_time() {
    let changes = changes("tempo 110  B: (c/16 d)*64", 872);
    assert_eq!(changes.len(), 127);
    for (note, tick) in (1..).zip(changes) {
        let exact = f64::from(note) * 3000.0 / 110.0 / 4.0;
        assert!((tick as f64 - exact).abs() < 1.5, "note {note} at {tick}");
    }
}

#[test]
fn the_tempo_can_change_and_notes_can_be_long() {
    let text = "B: c d\ntempo 30\nB: e/1 _\n\nB: _/2 f/4\ntempo 300\nB: g a";
    assert_eq!(changes(text, 1171), [25, 50, 1050, 1150, 1160, 1170]);
}

#[test]
fn a_tune_goes_back_to_its_loop() {
    let sound = record("B: c5/2\nloop\nB: r/4 a4", 4);
    for start in [1.0, 2.0, 3.0] {
        assert!(is_silent(&during(&sound, start + 0.3..start + 0.5)));
        assert_pitch(&during(&sound, start + 0.52..start + 0.98), 440.0);
    }
}

#[test]
fn a_loop_at_the_end_plays_the_tune_once() {
    let sound = record("A: a3 B: a4 C: a5\nloop", 6);
    assert!(!is_silent(&during(&sound, 0.4..0.5)));
    assert!(is_silent(&during(&sound, 0.8..6.0)));
}

#[test]
fn voice_a_is_on_the_left_and_c_on_the_right() {
    let sound = record("A: a3/1  C: e5/1", 1);
    for (side, pitch) in [220.0, 659.26].into_iter().enumerate() {
        let alone: Vec<_> = sound.iter().map(|sample| [sample[side]; 2]).collect();
        assert_pitch(&during(&alone, 0.2..0.9), pitch);
    }
}

#[test]
fn a_slide_moves_evenly_and_lands_on_its_note() {
    let sound = record("tempo 60  B: a3/4 >a5/2 _/4 >e5/8 _", 5);
    assert_pitch(&during(&sound, 0.5..1.0), 220.0);
    for (time, pitch) in [(1.5, 311.13), (2.0, 440.0), (2.5, 622.25)] {
        let found = hertz(&during(&sound, time - 0.04..time + 0.04));
        assert!((found / pitch - 1.0).abs() < 0.03, "{found} Hz at {time} s");
    }
    assert_pitch(&during(&sound, 3.02..4.0), 880.0);
    assert_pitch(&during(&sound, 4.52..4.98), 659.26);
}

#[test]
fn a_lower_volume_is_quieter_even_in_the_middle_of_a_note() {
    let sound = record("B: a/2 v12 _ v9 a v0 _", 4);
    let levels = [0.5, 1.5, 2.5, 3.5].map(|time| level(&during(&sound, time..time + 0.4)));
    assert!(levels.is_sorted_by(|a, b| *a > 1.5 * b), "{levels:?}");
    assert!(levels[2] > 0.001 && levels[3] < 0.001, "{levels:?}");
}

#[test]
fn a_hat_is_a_short_noise() {
    let sound = record("B: !hat/1", 1);
    let rises = rises(&during(&sound, 0.002..0.02));
    let mut gaps: Vec<_> = rises.windows(2).map(|pair| pair[1] - pair[0]).collect();
    gaps.sort();
    assert!(gaps.len() > 30 && gaps[gaps.len() - 1] > 3 * gaps[0]);
    assert!(is_silent(&during(&sound, 0.3..1.0)));
}

#[test]
fn an_instrument_steps_through_its_lists() {
    let text = "@x: step 2  volume 15 (9 8)  pitch 12 0  detune 0 0 -2  noise 7 3 0  tone 0 1
                B: @x a4/1";
    let log = Rig::playing(&song(text)).ticks(10);
    let (tone, noise) = (0b10, 0b1_0000);
    let expected = [
        (15, noise, None, Some(7)),
        (9, tone | noise, Some(142), Some(3)),
        (8, tone, Some(140), None),
        (9, tone, Some(140), None),
        (8, tone, Some(140), None),
    ];
    for (tick, psg) in log.iter().enumerate() {
        let on = !psg[7] & 0x3F;
        let heard = |source: u8, value| (on & source != 0).then_some(value);
        let found = (psg[9], on, heard(tone, psg[2]), heard(noise, psg[6]));
        assert_eq!(found, expected[tick / 2], "tick {tick}");
    }
}

#[test]
fn the_manuals_examples_compile_and_sound() {
    let manual = std::fs::read_to_string("docs/music.md").unwrap();
    let examples: Vec<_> = manual.split("```mus").skip(1).collect();
    assert!(examples.len() >= 3);
    for example in examples {
        let sound = record(example.split("```").next().unwrap(), 1);
        assert!(!is_silent(&during(&sound, 0.0..0.9)), "{example}");
    }
}
