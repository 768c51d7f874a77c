//! What several tests share.

use std::path::PathBuf;

/// The `dedale` command, blind to the ROMs that the person running the tests may have set.
pub fn dedale() -> assert_cmd::Command {
    let mut command = assert_cmd::Command::new(env!("CARGO_BIN_EXE_dedale"));
    command.env_remove("DEDALE_ROMS");
    command
}

/// The folder of outside material that an environment variable names.
pub fn outside(variable: &str) -> PathBuf {
    let folder = std::env::var_os(variable);
    folder
        .unwrap_or_else(|| panic!("this test needs {variable}: see docs/testing.md"))
        .into()
}
