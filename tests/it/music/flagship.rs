//! The music of « L'Horloge d'Ys ».

use dedale::media::music::Song;
use std::path::Path;

const TUNES: [&str; 7] = ["titre", "ile", "taverne", "fonds", "ys", "maree", "fin"];
const SOUNDS: [&str; 10] = [
    "trouve", "cloche", "canon", "baleine", "rouage", "flamme", "chat", "des", "eau", "mort",
];

fn song(name: &str) -> Song {
    let path = format!("examples/ys/musique/{name}.mus");
    Song::read(&std::fs::read(&path).unwrap(), Path::new(&path))
        .unwrap_or_else(|error| panic!("{error}"))
}

#[test]
fn tunes_and_sounds_are_small() {
    for (names, limit) in [(&TUNES[..], 2500), (&SOUNDS, 200)] {
        for name in names {
            let size = song(name).len();
            assert!(size < limit, "{name} takes {size} bytes");
        }
    }
}
