//! dedale and MAME run the same snapshots in turn, with the picture and the sound computed.

use crate::process::{Cost, DEDALE, measured, median, version};
use crate::scenes::{SCENES, Scene};
use crate::{heading, outside, say, skipped};
use dedale::internals::cpc::FRAME_MICROS;
use dedale::internals::session::SECOND;
use std::path::Path;

/// Debian's is not on every path.
const PROGRAMS: [&str; 2] = ["mame", "/usr/games/mame"];
/// Each ROM's usual name, and the one that MAME wants.
const ROMS: [(&str, &str); 2] = [
    ("cpc6128.rom", "cpc6128.rom"),
    ("amsdos.rom", "cpcados.rom"),
];
const OPTIONS: &str = "cpc6128 -noreadconfig -video none -sound none -nothrottle -skip_gameinfo \
                       -rompath . -snapshot_directory . -dump scene.sna -seconds_to_run";
const ROUNDS: usize = 3;
/// What a short run costs is taken from a long one, which leaves out the start.
const SHORT_SECONDS: u64 = 2;
const MEASURED_SECONDS: u64 = 30;

pub fn report() {
    let installed = |program| Some((program, version(program, "-version")?));
    let Some((mame, version)) = PROGRAMS.into_iter().find_map(installed) else {
        return skipped("all of it", "MAME");
    };
    let folder = tempfile::tempdir().unwrap();
    let (folder, roms) = (folder.path(), folder.path().join("cpc6128"));
    std::fs::create_dir(&roms).unwrap();
    for (name, wanted) in ROMS {
        let Some(rom) = outside("DEDALE_ROMS", name, "all of it") else {
            return;
        };
        std::fs::copy(rom, roms.join(wanted)).unwrap();
    }
    let scenes = SCENES.iter().filter(|scene| scene.roms.is_some());
    heading(&["Program", "dedale", &format!("MAME {version}"), "Ratio"]);
    for scene in scenes {
        let round = |_| {
            let ours = speed(|seconds| in_dedale(scene, seconds, folder));
            (ours, speed(|seconds| in_mame(mame, scene, seconds, folder)))
        };
        let (ours, theirs): (Vec<_>, Vec<_>) = (0..ROUNDS).map(round).unzip();
        let (ours, theirs) = (median(ours), median(theirs));
        say(format!(
            "| {} | {ours:.0}× | {theirs:.1}× | {:.1} |",
            scene.name,
            ours / theirs
        ));
    }
}

/// Times real time, by CPU time.
fn speed(run: impl Fn(u64) -> Cost) -> f64 {
    let [short, long] = [SHORT_SECONDS, SHORT_SECONDS + MEASURED_SECONDS].map(run);
    MEASURED_SECONDS as f64 / (long.cpu_seconds - short.cpu_seconds)
}

fn in_dedale(scene: &Scene, seconds: u64, folder: &Path) -> Cost {
    Cost::of(measured(DEDALE).args(scene.arguments(seconds * SECOND / FRAME_MICROS, folder)))
}

fn in_mame(mame: &str, scene: &Scene, seconds: u64, folder: &Path) -> Cost {
    scene.write_snapshot(folder);
    let mut command = measured(mame);
    command.args(OPTIONS.split(' ')).arg(seconds.to_string());
    command.envs([("SDL_VIDEODRIVER", "dummy"), ("SDL_AUDIODRIVER", "dummy")]);
    Cost::of(command.current_dir(folder))
}
