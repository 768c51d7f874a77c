//! What it costs to refuse a file beyond each limit. It needs GNU `time`. See `docs/limits.md`.

#[path = "../tests/it/inputs/limits/cases.rs"]
mod cases;

use std::io::{self, Write};
use std::process::Command;

fn main() -> io::Result<()> {
    for case in cases::ALL {
        let folder = tempfile::tempdir()?;
        for (name, bytes) in (case.files)() {
            std::fs::write(folder.path().join(name), bytes)?;
        }
        let output = Command::new("time")
            .args([
                "-q",
                "-f",
                "%U %S %M",
                "-o",
                "cost",
                env!("CARGO_BIN_EXE_dedale"),
                "--lang",
                "en",
            ])
            .args(case.command.split(' '))
            .current_dir(&folder)
            .output()?;
        let said = [output.stdout, output.stderr].concat();
        assert!(
            String::from_utf8_lossy(&said).contains(case.refusal),
            "{}",
            case.name
        );
        let cost = std::fs::read_to_string(folder.path().join("cost"))?;
        let figures: Vec<f64> = cost.split_whitespace().flat_map(str::parse).collect();
        let (seconds, megabytes) = (figures[0] + figures[1], figures[2] / 1024.0);
        writeln!(
            io::stdout(),
            "{:24} {seconds:5.2} s {megabytes:4.0} MB",
            case.name
        )?;
    }
    Ok(())
}
