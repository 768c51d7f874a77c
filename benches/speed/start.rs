//! How long `dedale run --headless` takes to start, and the memory that it needs.

use crate::process::{Cost, DEDALE, measured};
use crate::{flagship, heading, say};

pub fn report() {
    let folder = tempfile::tempdir().unwrap();
    Cost::of(
        measured(DEDALE)
            .arg("build")
            .arg(flagship())
            .current_dir(&folder),
    );
    heading(&["`dedale run --headless`", "Time", "CPU time", "Memory"]);
    for (arguments, runs) in [
        ("--frames 1", 21),
        ("ys-1.dsk --frames 1", 21),
        ("ys-1.dsk --frames 30000 --render-all", 1),
    ] {
        let mut command = measured(DEDALE);
        command
            .args(["run", "--headless"])
            .args(arguments.split(' '));
        let cost = Cost::median(runs, command.current_dir(&folder));
        say(format!("| `{arguments}` | {} |", cost.cells()));
    }
}
