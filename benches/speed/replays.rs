//! Replays: their speed on one core, the whole command's time, and what a second core gives.

use crate::process::{Cost, DEDALE, measured, median};
use crate::{heading, outside, repository, say};
use cpu_time::ThreadTime;
use dedale::internals::compile::Options;
use dedale::internals::files::HostFiles;
use dedale::internals::host::find_replays;
use dedale::internals::replay;
use dedale::internals::session::{SECOND, Setup};
use std::fs::File;
use std::path::Path;

const RUNS: usize = 3;
const RECORDED_COMMANDS: usize = 5_000;

pub fn report() {
    let largest = outside("DEDALE_GAMES", "largest.replay", "the largest game");
    let victory = repository("examples/ys/replays/victoire.replay");
    heading(&[
        "Replay",
        "Emulated",
        "Speed on one core",
        "`dedale test`, with the build",
    ]);
    for path in largest.iter().chain([&victory]) {
        let (emulated, cpu): (Vec<_>, Vec<_>) = (0..RUNS).map(|_| play(path)).unzip();
        let (emulated, cpu) = (median(emulated), median(cpu));
        let whole = Cost::median(RUNS, measured(DEDALE).arg("test").arg(path)).seconds;
        let name = path.file_name().unwrap().display();
        say(format!(
            "| `{name}` | {emulated:.0} s | {:.0}× | {whole:.2} s |",
            emulated / cpu
        ));
    }

    let folders = ["examples/ys/replays", "tests/replays"].map(repository);
    let on_cores = |cores| {
        let mut command = measured(DEDALE);
        command.arg("test").args(&folders);
        Cost::of(command.env("RAYON_NUM_THREADS", cores)).seconds
    };
    let (one, two): (Vec<_>, Vec<_>) = (0..RUNS).map(|_| (on_cores("1"), on_cores("2"))).unzip();
    let (one, two, count) = (
        median(one),
        median(two),
        find_replays(&folders, &HostFiles).unwrap().len(),
    );
    say("");
    heading(&["`dedale test`", "One core", "Two cores", "Gain"]);
    say(format!(
        "| {count} replays | {one:.2} s | {two:.2} s | {:.2}× |",
        one / two
    ));
    say("");
    recording();
}

/// The CPU time of a long game from a pipe, with and without `--record`.
fn recording() {
    let folder = tempfile::tempdir().unwrap();
    let [script, input, replay] =
        ["a.avg", "input.txt", "a.replay"].map(|it| folder.path().join(it));
    std::fs::copy(repository("examples/first-steps/first-steps.avg"), &script).unwrap();
    let round = [
        "look",
        "lift the pot",
        "take the key",
        "inventory",
        "drop the key",
    ];
    let lines = round
        .iter()
        .cycle()
        .take(RECORDED_COMMANDS)
        .flat_map(|&it| [it, "\n"]);
    let lines = String::from_iter(lines);
    let cpu = |first_line: &str, is_recorded: bool| {
        std::fs::write(&input, [first_line, &lines].concat()).unwrap();
        median((0..RUNS).map(|_| {
            let mut command = measured(DEDALE);
            command.args(["play", "--terminal"]).arg(&script);
            if is_recorded {
                command.arg("--record").arg(&replay);
            }
            Cost::of(command.stdin(File::open(&input).unwrap())).cpu_seconds
        }))
    };
    heading(&[
        "Commands",
        "Played",
        "Recorded",
        "Recorded, and played again",
    ]);
    let (played, recorded, again) = (cpu("", false), cpu("", true), cpu("/wait 1\n", true));
    say(format!(
        "| {RECORDED_COMMANDS} | {played:.1} s | {recorded:.1} s | {again:.1} s |"
    ));
}

/// The emulated seconds and the CPU seconds, from power-on, looking for warnings as `test` does.
fn play(path: &Path) -> (f64, f64) {
    let setup = Setup {
        warns: true,
        ..Setup::default()
    };
    let mut runner = replay::prepare(path, &HostFiles, &setup, &Options::default()).unwrap();
    let (start, micros) = (ThreadTime::now(), runner.session.micros());
    assert!(runner.run().is_ok(), "{} fails", path.display());
    let emulated = (runner.session.micros() - micros) as f64 / SECOND as f64;
    (emulated, start.elapsed().as_secs_f64())
}
