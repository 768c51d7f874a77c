//! How fast dedale is on this host, in the tables of `docs/performance.md`.
//!
//! `cargo bench --no-default-features --bench speed -- [PART…]` runs the parts named, or all of them.

mod builds;
mod instructions;
mod keystrokes;
mod mame;
mod process;
mod replays;
mod scenes;
mod start;
mod throughput;

use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::process::ExitCode;

const PARTS: [(&str, fn()); 7] = [
    ("throughput", throughput::report),
    ("instructions", instructions::report),
    ("mame", mame::report),
    ("replays", replays::report),
    ("builds", builds::report),
    ("start", start::report),
    ("keystrokes", keystrokes::report),
];

fn main() -> ExitCode {
    let arguments: Vec<_> = std::env::args().skip(1).collect();
    if let [first, command @ ..] = &arguments[..]
        && first == process::LAUNCH
    {
        return process::launch(command);
    }
    let names = PARTS.map(|(name, _)| name);
    let asked = Vec::from_iter(arguments.iter().filter(|it| !it.starts_with('-')));
    if let Some(unknown) = asked.iter().find(|it| !names.contains(&it.as_str())) {
        say(format!(
            "There is no part `{unknown}`: choose among {}.",
            names.join(", ")
        ));
        return ExitCode::FAILURE;
    }
    for (name, report) in PARTS {
        if asked.is_empty() || asked.iter().any(|&it| it == name) {
            say(format!("\n## {name}\n"));
            report();
        }
    }
    ExitCode::SUCCESS
}

fn say(line: impl AsRef<str>) {
    let _ = writeln!(io::stdout(), "{}", line.as_ref());
}

/// The first two lines of a Markdown table.
fn heading(columns: &[&str]) {
    say(format!("| {} |", columns.join(" | ")));
    say("| --- ".repeat(columns.len()) + "|");
}

fn skipped(what: &str, need: &str) {
    say(format!("Skipped: {what}, for want of {need}.\n"));
}

fn repository(path: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join(path)
}

fn flagship() -> PathBuf {
    repository("examples/ys/ys.avg")
}

/// A file in the folder that a variable names. Without it, says that `what` is skipped.
fn outside(variable: &str, file: &str, what: &str) -> Option<PathBuf> {
    let folder = std::env::var_os(variable).filter(|it| !it.is_empty());
    let found = folder.and_then(|it| Path::new(&it).join(file).canonicalize().ok());
    if found.is_none() {
        skipped(what, format!("${variable}/{file}").trim_end_matches('/'));
    }
    found
}
