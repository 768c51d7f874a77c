//! What a command costs: time on the clock, CPU time and memory.

use std::ffi::OsStr;
use std::process::{Command, ExitCode, Stdio};
use std::time::Instant;
use wait4::Wait4;

pub const DEDALE: &str = env!("CARGO_BIN_EXE_dedale");
/// Linux counts a parent's memory in its child's peak, so a fresh copy of this program is the parent.
pub const LAUNCH: &str = "--launch";

#[derive(Clone, Copy)]
pub struct Cost {
    pub seconds: f64,
    pub cpu_seconds: f64,
    pub megabytes: f64,
}

impl Cost {
    /// `command` comes from [`measured`].
    pub fn of(command: &mut Command) -> Self {
        let output = command.output().expect("this program can start itself");
        let said = String::from_utf8_lossy(&output.stderr);
        assert!(output.status.success(), "{command:?} failed:\n{said}");
        let (seconds, cpu_seconds, megabytes) =
            serde_json::from_slice(&output.stdout).expect("the launcher prints three numbers");
        Self {
            seconds,
            cpu_seconds,
            megabytes,
        }
    }

    /// The median of each figure.
    pub fn median(runs: usize, command: &mut Command) -> Self {
        let costs = Vec::from_iter((0..runs).map(|_| Self::of(command)));
        Self {
            seconds: median(costs.iter().map(|it| it.seconds)),
            cpu_seconds: median(costs.iter().map(|it| it.cpu_seconds)),
            megabytes: median(costs.iter().map(|it| it.megabytes)),
        }
    }

    pub fn cells(self) -> String {
        let [clock, cpu] = [self.seconds, self.cpu_seconds].map(|it| it * 1000.0);
        format!("{clock:.0} ms | {cpu:.0} ms | {:.1} MB", self.megabytes)
    }
}

pub fn median(values: impl IntoIterator<Item = f64>) -> f64 {
    let mut values = Vec::from_iter(values);
    values.sort_by(f64::total_cmp);
    values[values.len() / 2]
}

/// A command for [`Cost::of`]. Amstrad's ROMs are only used where they are asked for.
pub fn measured(program: impl AsRef<OsStr>) -> Command {
    let mut command = Command::new(std::env::current_exe().expect("this program has a path"));
    command.arg(LAUNCH).arg(program).env_remove("DEDALE_ROMS");
    command
}

pub fn launch(command: &[String]) -> ExitCode {
    let start = Instant::now();
    let mut child = Command::new(&command[0]);
    child.args(&command[1..]).stdout(Stdio::null());
    let usage = (child.spawn().and_then(Wait4::wait4)).expect("the program runs");
    let cpu = usage.rusage.utime + usage.rusage.stime;
    let megabytes = usage.rusage.maxrss as f64 / 1e6;
    let cost = (start.elapsed().as_secs_f64(), cpu.as_secs_f64(), megabytes);
    crate::say(serde_json::json!(cost).to_string());
    ExitCode::from(u8::from(!usage.status.success()))
}

/// What a program prints when asked for its version. None if it is not installed.
pub fn version(program: &str, flag: &str) -> Option<String> {
    let output = Command::new(program).arg(flag).output().ok()?;
    Some(String::from_utf8_lossy(&output.stdout).trim().to_owned())
}
