//! Real STarKos songs, against logs of what STarKos's own player writes to the sound chip.

use super::rig::{Rig, song_file};
use crate::support::outside;
use dedale::internals::media::music::Song;
use std::io::Read;
use std::path::PathBuf;

fn samples(folder: &str) -> Vec<PathBuf> {
    let entries = std::fs::read_dir(outside("DEDALE_SAMPLES").join(folder)).unwrap();
    let mut paths: Vec<_> = entries.map(|entry| entry.unwrap().path()).collect();
    paths.sort();
    assert!(paths.len() >= 5);
    paths
}

fn assert_equal_to_the_logs(folder: &str, extension: &str) {
    for path in samples("starkos-registers") {
        let mut log = Vec::new();
        let file = std::fs::File::open(&path).unwrap();
        (flate2::read::GzDecoder::new(file).read_to_end(&mut log)).unwrap();
        assert!(log.len() > 14 * 4000);

        let name = path.with_extension("").with_extension(extension);
        let folder = outside("DEDALE_SAMPLES").join(folder);
        let mut rig = Rig::playing(&song_file(&folder.join(name.file_name().unwrap())));
        for (tick, expected) in log.chunks(14).enumerate() {
            assert_eq!(rig.tick(), expected, "{}, tick {tick}", name.display());
        }
    }
}

#[test]
#[ignore = "needs DEDALE_SAMPLES"]
fn compiled_songs_match_the_logs_on_every_tick_needs_samples() {
    assert_equal_to_the_logs("starkos-sk10", "BIN");
}

#[test]
#[ignore = "needs DEDALE_SAMPLES"]
fn sources_match_the_logs_on_every_tick_needs_samples() {
    assert_equal_to_the_logs("starkos-sks", "SKS");
}

#[test]
#[ignore = "needs DEDALE_SAMPLES"]
fn relocation_gives_what_gensong_compiled_for_that_address_needs_samples() {
    let folder = outside("DEDALE_SAMPLES").join("starkos-sk10");
    let expected = std::fs::read(folder.join("AKSCREEN-5000.BIN")).unwrap();
    let relocated = song_file(&folder.join("AKSCREEN.BIN")).relocated(0x5000);
    assert_eq!(
        relocated,
        dedale::internals::media::amsdos::strip_header(&expected)
    );
}

#[test]
#[ignore = "needs DEDALE_SAMPLES"]
fn every_source_plays_within_40_scan_lines_a_tick_needs_samples() {
    for path in samples("starkos-sks") {
        let mut rig = Rig::playing(&song_file(&path));
        let log = rig.ticks(4000);
        assert!(rig.longest_tick_micros < 40 * 64, "{path:?}");
        assert!(log.iter().any(|psg| psg[8..11] != [0; 3]), "{path:?}");
    }
}

#[test]
#[ignore = "needs DEDALE_SAMPLES"]
fn a_damaged_source_is_refused_or_plays_needs_samples() {
    let mut random = fastrand::Rng::with_seed(5);
    for path in samples("starkos-sks") {
        let whole = std::fs::read(&path).unwrap();
        for _ in 0..50 {
            let mut bytes = whole.clone();
            for _ in 0..random.usize(1..6) {
                bytes[random.usize(10..whole.len())] = random.u8(..);
            }
            match Song::read(&bytes, &path) {
                Ok(song) => drop(Rig::playing(&song).ticks(100)),
                Err(error) => assert!(error.message.english().contains(".SKS: "), "{error}"),
            }
        }
    }
}
