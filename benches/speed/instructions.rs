//! Host instructions for each emulated microsecond of the whole command, as callgrind counts them.

use crate::process::{DEDALE, version};
use crate::scenes::{SCENES, Scene};
use crate::{heading, say, skipped};
use dedale::internals::cpc::FRAME_MICROS;
use std::process::Command;

/// What a short run costs is taken from a long one, which leaves out the start.
const SHORT_FRAMES: u64 = 10;
const MEASURED_FRAMES: u64 = 500;

pub fn report() {
    if version("valgrind", "--version").is_none() {
        return skipped("all of it", "valgrind");
    }
    let scenes = &*SCENES;
    heading(&["Program", "Host instructions per µs"]);
    for scene in scenes {
        let spent = count(scene, SHORT_FRAMES + MEASURED_FRAMES) - count(scene, SHORT_FRAMES);
        let each = spent as f64 / (MEASURED_FRAMES * FRAME_MICROS) as f64;
        say(format!("| {} | {each:.1} |", scene.name));
    }
}

fn count(scene: &Scene, frames: u64) -> u64 {
    let folder = tempfile::tempdir().unwrap();
    let output = Command::new("valgrind")
        .args(["--tool=callgrind", "--callgrind-out-file=profile", DEDALE])
        .args(scene.arguments(frames, folder.path()))
        .current_dir(&folder)
        .env_remove("DEDALE_ROMS")
        .output()
        .unwrap();
    let log = String::from_utf8_lossy(&output.stderr);
    assert!(output.status.success(), "{log}");
    let total = (log.lines()).find_map(|line| line.split_once("Collected : ")?.1.parse().ok());
    total.expect("callgrind gives its total")
}
