//! The time and memory that `solve` takes on the flagship, and on any scripts named on the command line.

use cpu_time::ProcessTime;
use dedale::internals::files::HostFiles;
use dedale::internals::host::CLOCK;
use dedale::internals::script;
use dedale::internals::solve::{self, Budget};
use std::cell::{Cell, RefCell};
use std::path::{Path, PathBuf};

fn main() {
    let flagship = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/stored/ys/ys.avg");
    let named = std::env::args().skip(1).filter(|it| !it.starts_with('-'));
    for path in [flagship].into_iter().chain(named.map(PathBuf::from)) {
        measure(&path);
    }
}

fn measure(path: &Path) {
    let (game, faults) = script::load(path, &HostFiles, false);
    let game = game.unwrap_or_else(|| panic!("{faults}"));
    let began = ProcessTime::now();
    let (stages, most_bytes) = (RefCell::new(Vec::new()), Cell::new(0));
    let analysis = solve::analyse(&game, Budget::default(), CLOCK, &|stage, bytes| {
        most_bytes.set(most_bytes.get().max(bytes));
        if (stages.borrow().last()).is_none_or(|&(last, _)| last != stage) {
            stages.borrow_mut().push((stage, began.elapsed()));
        }
    });
    let took = began.elapsed();
    println!(
        "{}: {took:.2?} of CPU, {} MB",
        game.title,
        most_bytes.get() >> 20
    );
    println!(
        "  complete: {}, winnable: {:?}, shortest: {:?}, dead ends: {:?}, states: {:.1e}",
        analysis.is_complete(),
        analysis.winnable(),
        analysis.shortest(),
        analysis.dead_ends.as_ref().map(Vec::len),
        analysis.states.unwrap_or(f64::NAN),
    );
    let stages = stages.into_inner();
    let ends = stages.iter().skip(1).map(|&(_, start)| start).chain([took]);
    for ((stage, start), end) in stages.iter().zip(ends) {
        println!("  {stage:?}: {:.2?}", end - *start);
    }
}
