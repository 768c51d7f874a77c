//! Writes the files that `--bless` renews, after showing what changes in them.

use super::keep::write_below;
use crate::cli::print;
use crate::diagnostic::Diagnostic;
use crate::files::{Files, HostFiles, Kind, Outputs};
use crate::text::harmless;
use anstyle::{AnsiColor, Style};
use similar::TextDiff;
use std::path::Path;
use std::time::Duration;

/// The unchanged lines shown on each side of a change. They usually include its command.
const CONTEXT_LINES: usize = 3;
/// After this long, a correct difference will do in place of the shortest one.
const SEARCH_TIME: Duration = Duration::from_secs(2);

pub fn renew(path: &Path, kind: Kind, bytes: Vec<u8>) -> Result<(), Diagnostic> {
    let name = harmless(&path.to_string_lossy());
    if let (Kind::Transcript, Ok(old)) = (kind, HostFiles.source(path)) {
        print(difference(
            &name,
            old.text(),
            &String::from_utf8_lossy(&bytes),
        ))?;
    }
    // These are the only inputs that a command is meant to replace.
    write_below(&Outputs::default(), path, kind, bytes)?;
    print(format!("wrote {name}\n"))
}

/// A unified diff, in colour.
fn difference(name: &str, old: &str, new: &str) -> String {
    let [old, new] = [old, new].map(|text| Vec::from_iter(text.lines().map(str::trim_end)));
    let diff = TextDiff::configure()
        .timeout(SEARCH_TIME)
        .diff_slices(&old, &new);
    let text = diff
        .unified_diff()
        .context_radius(CONTEXT_LINES)
        .header(name, name)
        .to_string();
    let coloured = |line: &str| {
        let style = match line.as_bytes().first() {
            Some(b'-') => AnsiColor::Red.on_default(),
            Some(b'+') => AnsiColor::Green.on_default(),
            _ => Style::new(),
        };
        format!("{style}{}{style:#}\n", harmless(line))
    };
    text.lines().map(coloured).collect()
}
