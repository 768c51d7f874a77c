//! `dedale completions`

use crate::diagnostic::Diagnostics;
use clap_complete::Shell;
use std::process::ExitCode;

/// Prints a script that teaches a shell to complete dedale's commands and options
#[derive(clap::Args)]
pub struct Args {
    /// The shell to teach
    shell: Shell,
}

impl Args {
    pub fn run(self) -> Result<ExitCode, Diagnostics> {
        // Given the real output, the generator would panic on a closed pipe.
        let mut script = Vec::new();
        clap_complete::generate(self.shell, &mut super::grammar(), "dedale", &mut script);
        super::print(String::from_utf8_lossy(&script))?;
        Ok(ExitCode::SUCCESS)
    }
}
