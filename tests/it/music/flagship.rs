//! The music of « L'Horloge d'Ys ».

use super::listen::{during, is_silent, level};
use super::rig::{Rig, song_file};
use dedale::internals::media::music::Song;

const TUNES: [&str; 7] = ["titre", "ile", "taverne", "fonds", "ys", "maree", "fin"];
const SOUNDS: [&str; 10] = [
    "trouve", "cloche", "canon", "baleine", "rouage", "flamme", "chat", "des", "eau", "mort",
];

fn song(name: &str) -> Song {
    song_file(format!("examples/ys/musique/{name}.mus").as_ref())
}

#[test]
fn tunes_are_small_and_never_run_out() {
    for name in TUNES {
        let tune = song(name);
        assert!(tune.len() < 2500, "{name}");
        // Two minutes take each round its loop.
        for seconds in Rig::playing(&tune).ticks(6000).chunks(100) {
            let mut volumes = seconds.iter().flat_map(|psg| &psg[8..11]);
            assert!(volumes.any(|&volume| volume >= 9), "{name}");
        }
    }
}

#[test]
fn sounds_are_small_loud_enough_and_short() {
    for name in SOUNDS {
        let sound = song(name);
        assert!(sound.len() < 200, "{name}");
        let mut rig = Rig::new();
        rig.start_sound(&sound);
        let samples = rig.record(250);
        assert!(level(&during(&samples, 0.0..0.6)) > 0.04, "{name}");
        assert!(is_silent(&during(&samples, 4.5..4.9)), "{name}");
    }
}
