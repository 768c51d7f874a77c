//! Running dedale in the background: talking to it, waiting for it and sending it signals.

use crate::support::setting;
use std::fs::File;
use std::io::Write;
use std::os::unix::process::CommandExt;
use std::process::{Child, Command, ExitStatus, Stdio};
use std::time::{Duration, Instant};

/// Waits for a condition. The limit is only there so that a failure ends.
#[track_caller]
pub fn until(mut holds: impl FnMut() -> bool) {
    let started = Instant::now();
    while !holds() {
        assert!(
            started.elapsed().as_secs() < setting("DEDALE_PATIENCE", 120) as u64,
            "it never came true"
        );
        std::thread::sleep(Duration::from_millis(20));
    }
}

pub fn kill(signal: &str, process: impl std::fmt::Display) {
    let line = format!("kill -{signal} {process}");
    let sent = Command::new("sh").args(["-c", &line]).status();
    assert!(sent.unwrap().success());
}

/// Lets signals reach the process, even if the tests themselves run under `nohup` or with `&`.
#[expect(unsafe_code, reason = "`Command` has no safe way to reset a signal")]
pub fn heed_signals(command: &mut Command) -> &mut Command {
    let reset = || {
        for signal in [libc::SIGINT, libc::SIGTERM, libc::SIGHUP] {
            // SAFETY: the default action installs no code to run.
            unsafe { libc::signal(signal, libc::SIG_DFL) };
        }
        Ok(())
    };
    // SAFETY: `signal` may be called between `fork` and `exec`.
    unsafe { command.pre_exec(reset) }
}

/// A process that does not outlive its test.
pub struct Running {
    pub child: Child,
    pub output: tempfile::NamedTempFile,
}

impl Running {
    pub fn start(mut command: Command) -> Self {
        let output = tempfile::NamedTempFile::new().unwrap();
        let file = || File::options().append(true).open(&output).unwrap();
        command.stdin(Stdio::piped()).stdout(file()).stderr(file());
        let child = heed_signals(&mut command).spawn().unwrap();
        Self { child, output }
    }

    /// All that it has printed, on both streams.
    pub fn output(&self) -> String {
        std::fs::read_to_string(&self.output).unwrap()
    }

    /// Sends some lines, and waits for an answer that holds `expected`.
    #[track_caller]
    pub fn say(&mut self, lines: &str, expected: &str) {
        let before = self.output().len();
        writeln!(self.child.stdin.as_mut().unwrap(), "{lines}").unwrap();
        until(|| self.output()[before..].contains(expected));
    }

    pub fn wait(&mut self) -> ExitStatus {
        until(|| self.child.try_wait().unwrap().is_some());
        self.child.wait().unwrap()
    }

    pub fn signal(&mut self, signal: &str) -> ExitStatus {
        kill(signal, self.child.id());
        self.wait()
    }
}

impl Drop for Running {
    fn drop(&mut self) {
        let _ = (self.child.kill(), self.child.wait());
        if std::thread::panicking() {
            eprintln!("it printed:\n{}", self.output());
        }
    }
}
