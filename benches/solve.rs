//! The time and memory that `solve` takes with its default budget.
//!
//! An argument is a script, or `quests` for a hundred generated games. With none, it measures the
//! flagship in both styles, and the games of `DEDALE_GAMES` that are hard to solve.

#[path = "../tests/it/solve/quests.rs"]
mod quests;

use cpu_time::ProcessTime;
use dedale::internals::files::{Files, HostFiles, MemoryFiles};
use dedale::internals::host::{ALL_CORES, CLOCK};
use dedale::internals::platform::Clock;
use dedale::internals::script;
use dedale::internals::solve::{self, Budget, Event};
use quests::Quest;
use std::path::{Path, PathBuf};
use std::sync::OnceLock;
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering::Relaxed};
use std::time::{Duration, Instant};

const QUESTS: u64 = 100;
const QUEST_TIME: Duration = Duration::from_secs(10);

fn main() {
    let named = std::env::args().skip(1).filter(|it| !it.starts_with('-'));
    let mut paths = Vec::from_iter(named.map(PathBuf::from));
    if paths.is_empty() {
        let root = Path::new(env!("CARGO_MANIFEST_DIR"));
        paths.extend(["examples/ys/ys.avg", "tests/stored/ys/ys.avg"].map(|it| root.join(it)));
        if let Some(games) = std::env::var_os("DEDALE_GAMES").map(PathBuf::from) {
            paths.extend(["largest.avg", "cloak.avg"].map(|it| games.join(it)));
            paths.extend(HostFiles.list(&games.join("hard-to-solve")));
        }
    }
    for path in paths {
        match path == Path::new("quests") {
            true => measure_quests(),
            false => measure(&path),
        }
    }
}

fn measure(path: &Path) {
    let (game, faults) = script::load(path, &HostFiles, false);
    let game = game.unwrap_or_else(|| panic!("{faults}"));
    let (processor, began) = (ProcessTime::now(), Instant::now());
    let (first_win, most_bytes) = (OnceLock::new(), AtomicUsize::new(0));
    let host = (CLOCK, ALL_CORES);
    let analysis = solve::analyse(&game, Budget::default(), host, &|event| match event {
        Event::Working(_, bytes) => _ = most_bytes.fetch_max(bytes, Relaxed),
        Event::Win(_) => _ = first_win.get_or_init(|| began.elapsed()),
        _ => {}
    });
    println!(
        "{}: {:.2?}, {:.2?} of CPU, {} MB",
        path.display(),
        began.elapsed(),
        processor.elapsed(),
        most_bytes.into_inner() >> 20
    );
    println!(
        "  first win: {:.2?}, complete: {}, shortest: {:?}, dead ends: {:?}, states: {:.1e}",
        first_win.get(),
        analysis.is_complete(),
        analysis.shortest(),
        analysis.dead_ends.as_ref().map(Vec::len),
        analysis.states.unwrap_or(f64::NAN),
    );
}

/// Times the first win. The clock then jumps ahead, or the analysis would go on to the end of its budget.
fn measure_quests() {
    static IS_WON: AtomicBool = AtomicBool::new(false);
    let clock = Clock(|| CLOCK.0() + Budget::default().time * u32::from(IS_WON.load(Relaxed)));
    let mut times = Vec::new();
    for seed in 0..QUESTS {
        let quest = Quest::new(seed);
        let files = MemoryFiles::default().with("quest.avg", &quest.script[..]);
        let (game, faults) = script::load("quest.avg".as_ref(), &files, false);
        let game = game.unwrap_or_else(|| panic!("{faults}"));
        assert!(quest.is_solved(&game), "seed {seed}");
        let (first_win, began) = (OnceLock::new(), Instant::now());
        IS_WON.store(false, Relaxed);
        solve::analyse(&game, Budget::default(), (clock, ALL_CORES), &|event| {
            if let Event::Win(_) = event {
                first_win.get_or_init(|| began.elapsed());
                IS_WON.store(true, Relaxed);
            }
        });
        match first_win.into_inner().filter(|&it| it <= QUEST_TIME) {
            Some(time) => times.push(time),
            None => println!("seed {seed}: no win within {QUEST_TIME:?}"),
        }
    }
    times.sort();
    println!(
        "{} of {QUESTS} quests won; median {:.2?}, slowest {:.2?}",
        times.len(),
        times.get(times.len() / 2),
        times.last()
    );
}
