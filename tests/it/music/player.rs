//! Starting, stopping and muting, and sounds over a tune.

use super::rig::{Psg, Rig, SHAPE_NOT_WRITTEN, TUNE_ADDRESS, song};
use dedale::internals::media::music::Song;
use std::path::Path;

const TUNE: &str = "A: @bass c2/8 !snare g2 !hat  B: @flute e4/8 g >c5/4  C: @harp c4+4+7/2";

/// The volume, the period and the mixer's bits.
fn channel(psg: &Psg, channel: usize) -> [u8; 4] {
    let [low, high] = [psg[2 * channel], psg[2 * channel + 1]];
    [psg[8 + channel], low, high, psg[7] >> channel & 0b1001]
}

fn is_quiet(psg: &Psg) -> bool {
    psg[8..11] == [0; 3]
}

#[test]
fn nothing_sounds_until_something_starts() {
    assert!(Rig::new().ticks(10).iter().all(is_quiet));
}

#[test]
fn a_sound_takes_only_its_channel_while_the_tune_keeps_its_place() {
    let sound = song("B: a5/8 e");
    let mut rig = Rig::playing(&song(TUNE));
    rig.ticks(7);
    let alone = rig.clone().ticks(100);
    rig.start_sound(&sound);
    let sound_alone = Rig::playing(&sound).ticks(25);
    for (tick, psg) in rig.ticks(100).iter().enumerate() {
        let b = sound_alone.get(tick).unwrap_or(&alone[tick]);
        assert_eq!(channel(psg, 1), channel(b, 1), "tick {tick}");
        assert_eq!(channel(psg, 0), channel(&alone[tick], 0));
        assert_eq!(channel(psg, 2), channel(&alone[tick], 2));
        assert_eq!(psg[6], alone[tick][6]);
    }
}

#[test]
fn a_sound_takes_a_channel_at_its_first_note_and_frees_it_after_its_last() {
    let mut rig = Rig::playing(&song("A: a2/1  C: a3/1"));
    rig.start_sound(&song("A: r/4 a4 r/2  C: a5/4 r a/2"));
    let log = rig.ticks(101);
    let heard = |tick: usize, channel: usize| match log[tick][8 + channel] {
        0 => 0,
        _ => u16::from_le_bytes([log[tick][2 * channel], log[tick][2 * channel + 1]]),
    };
    let ticks = [0, 25, 50, 99, 100];
    assert_eq!(ticks.map(|tick| heard(tick, 0)), [568, 142, 568, 568, 568]);
    assert_eq!(ticks.map(|tick| heard(tick, 2)), [71, 0, 71, 71, 284]);
}

#[test]
fn a_sounds_noise_wins_over_the_tunes() {
    let mut rig = Rig::playing(&song("@x: noise 5  C: !x/1"));
    rig.start_sound(&song("@x: noise 20 20 0  A: !x"));
    let noises: Vec<_> = rig.ticks(4).iter().map(|psg| psg[6]).collect();
    assert_eq!(noises, [20, 20, 5, 5]);
}

#[test]
fn a_sound_plays_once_with_no_tune_and_a_new_one_replaces_it() {
    let mut rig = Rig::new();
    rig.start_sound(&song("A: c/1"));
    assert_ne!(rig.tick()[8], 0);
    rig.start_sound(&song("C: c/4"));
    let log = rig.ticks(200);
    assert!(log[..25].iter().all(|psg| psg[8] == 0 && psg[10] != 0));
    assert!(log[25..].iter().all(is_quiet));
}

#[test]
fn the_tune_and_the_sound_stop_apart() {
    let mut both = Rig::playing(&song("A: c/1"));
    both.start_sound(&song("B: e/1"));
    both.ticks(5);
    for (routine, volumes) in [("music_stop", [0, 13]), ("sound_stop", [13, 0])] {
        let mut rig = both.clone();
        rig.call(routine);
        assert!(rig.ticks(50).iter().all(|psg| psg[8..10] == volumes));
    }
}

#[test]
fn a_stopped_tunes_memory_is_free() {
    let mut rig = Rig::playing(&song(TUNE));
    rig.ticks(30);
    rig.call("music_stop");
    rig.load(TUNE_ADDRESS, &[0xFF; 500]);
    assert!(rig.ticks(100).iter().all(is_quiet));
}

#[test]
fn a_new_tune_owes_nothing_to_the_last() {
    let next = song("B: c d e");
    let mut rig = Rig::playing(&song(TUNE));
    rig.ticks(33);
    rig.start_tune(&next);
    assert_eq!(rig.ticks(200), Rig::playing(&next).ticks(200));
}

#[test]
fn muting_lasts_until_the_next_tick_which_carries_on() {
    let mut rig = Rig::playing(&song(TUNE));
    rig.start_sound(&song("C: a5/2"));
    assert!(!is_quiet(&rig.ticks(3)[2]));
    let unmuted = rig.clone().ticks(100);
    let psg = rig.call("music_mute");
    assert!(is_quiet(&psg) && psg[13] == SHAPE_NOT_WRITTEN);
    assert_eq!(rig.ticks(100), unmuted);
}

#[test]
fn a_song_is_stepped_at_its_own_rate() {
    let at_50_hz = song("@x: volume 15..0  B: !x/1");
    for (rate, expected) in [
        (13, [15, 15, 15, 14, 14, 14]),
        (25, [15, 15, 14, 14, 13, 13]),
        (100, [14, 12, 10, 8, 6, 4]),
    ] {
        let mut bytes = at_50_hz.relocated(0x4000);
        bytes[7] = rate;
        let log = Rig::playing(&Song::read(&bytes, Path::new("a.bin")).unwrap()).ticks(6);
        assert_eq!(Vec::from_iter(log.iter().map(|psg| psg[9])), expected);
    }
}

/// The rig fails if the player does not return, or writes outside itself.
#[test]
fn a_damaged_song_is_refused_or_safe_to_play() {
    let whole = song(&format!("{TUNE}\nloop\n{TUNE}\n\nB: c/8 d")).relocated(0x4000);
    let mut random = fastrand::Rng::with_seed(3);
    let mut played = 0;
    for _ in 0..400 {
        let mut bytes = whole.clone();
        for _ in 0..random.usize(1..4) {
            bytes[random.usize(4..whole.len())] = random.u8(..);
        }
        if let Ok(song) = Song::read(&bytes, Path::new("a.bin")) {
            let mut rig = Rig::playing(&song);
            // What follows the song must make no difference.
            let mut other = rig.clone();
            other.load(TUNE_ADDRESS + song.len() as u16, &[0xA5; 300]);
            assert_eq!(rig.ticks(250), other.ticks(250));
            played += 1;
        }
    }
    assert!((100..390).contains(&played), "{played}");
    for length in 4..whole.len() {
        let error = Song::read(&whole[..length], Path::new("a.bin")).unwrap_err();
        assert!(
            error.message.english().starts_with("a.bin: at byte "),
            "{error}"
        );
    }
}
