//! What several tests share.

use assert_cmd::assert::Assert;
use dedale::internals::files::{Files, HostFiles, MemoryFiles};
use dedale::internals::session::{Compiled, Session, Setup};
use std::path::{Path, PathBuf};
use std::sync::Arc;

/// The `dedale` command, blind to the ROMs and language that the person running the tests may have set.
pub fn dedale() -> assert_cmd::Command {
    process().into()
}

fn process() -> std::process::Command {
    let mut command = std::process::Command::new(env!("CARGO_BIN_EXE_dedale"));
    command.env_remove("DEDALE_ROMS").env("DEDALE_LANG", "en");
    command
}

/// The folder of outside material that an environment variable names.
pub fn outside(variable: &str) -> PathBuf {
    let folder = std::env::var_os(variable);
    folder
        .unwrap_or_else(|| panic!("this test needs {variable}: see docs/testing.md"))
        .into()
}

/// The number in an environment variable, which makes a seeded test longer than usual.
pub fn setting(variable: &str, usual: usize) -> usize {
    std::env::var(variable).map_or(usual, |it| it.parse().unwrap())
}

/// A file or folder of this repository.
pub fn repository(path: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join(path)
}

/// The name and the text of each file of engine-z80.
pub fn engine_sources() -> Vec<(String, String)> {
    let engine = repository("engine-z80");
    let entries = HostFiles.list(&engine).into_iter();
    let paths = entries.flat_map(|entry| [HostFiles.list(&entry), vec![entry]].concat());
    let source = |path: PathBuf| {
        let name = path.strip_prefix(&engine).unwrap().to_string_lossy();
        Some((
            name.replace('\\', "/"),
            std::fs::read_to_string(&path).ok()?,
        ))
    };
    paths.filter_map(source).collect()
}

/// A temporary folder, to run the command in.
pub struct Folder(tempfile::TempDir);

impl Folder {
    pub fn new() -> Self {
        Self(tempfile::tempdir().unwrap())
    }

    pub fn with(self, name: &str, contents: impl AsRef<[u8]>) -> Self {
        let path = self.path(name);
        std::fs::create_dir_all(path.parent().unwrap()).unwrap();
        std::fs::write(path, contents).unwrap();
        self
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    pub fn read(&self, name: &str) -> Vec<u8> {
        std::fs::read(self.path(name)).unwrap()
    }

    /// Sorted.
    pub fn names(&self) -> Vec<String> {
        let name = |path: &PathBuf| path.file_name().unwrap().to_string_lossy().into_owned();
        HostFiles.list(self.0.path()).iter().map(name).collect()
    }

    pub fn command(&self, arguments: &[&str]) -> assert_cmd::Command {
        let mut command = dedale();
        command.current_dir(&self.0).args(arguments);
        command
    }

    /// For a test that needs its own pipes.
    pub fn process(&self, line: &str) -> std::process::Command {
        let mut command = process();
        command.current_dir(&self.0).args(line.split_whitespace());
        command
    }

    pub fn dedale(&self, arguments: &[&str]) -> Assert {
        self.command(arguments).assert()
    }

    /// What `dedale` prints when it succeeds. These three cut their line at its spaces.
    pub fn run(&self, line: &str) -> String {
        stdout(
            self.command(&[])
                .args(line.split_whitespace())
                .assert()
                .success(),
        )
    }

    pub fn refuses(&self, line: &str, status: i32, cause: &str) {
        let errors = stderr(
            self.command(&[])
                .args(line.split_whitespace())
                .assert()
                .code(status),
        );
        assert!(errors.contains(cause), "{line}: {errors}");
    }

    /// What another program prints when it succeeds.
    pub fn tool(&self, line: &str) -> String {
        let mut words = line.split_whitespace();
        let mut tool = assert_cmd::Command::new(words.next().unwrap());
        stdout(tool.args(words).current_dir(&self.0).assert().success())
    }
}

pub fn stdout(run: Assert) -> String {
    String::from_utf8(run.get_output().stdout.clone()).unwrap()
}

pub fn stderr(run: Assert) -> String {
    String::from_utf8(run.get_output().stderr.clone()).unwrap()
}

/// A script that may name some of `files`, with its discs.
pub fn compiled(files: MemoryFiles, script: &str) -> Arc<Compiled> {
    compiled_as("game.avg", files, script)
}

/// Likewise, under a name that tells its language.
pub fn compiled_as(name: &str, files: MemoryFiles, script: &str) -> Arc<Compiled> {
    let files = files.with(name, script);
    Compiled::load(name.as_ref(), &files).unwrap_or_else(|faults| panic!("{faults}"))
}

/// A PNG file of 4×4 pixels.
pub fn red_square() -> Vec<u8> {
    let mut file = std::io::Cursor::new(Vec::new());
    let square = image::RgbImage::from_pixel(4, 4, image::Rgb([255, 0, 0]));
    square.write_to(&mut file, image::ImageFormat::Png).unwrap();
    file.into_inner()
}

/// The game of a script, at its first prompt.
pub fn play(script: &str) -> Session {
    let compiled = compiled(MemoryFiles::default(), script);
    Session::at_first_prompt(&compiled, &Setup::default()).unwrap_or_else(|fault| panic!("{fault}"))
}

/// Runs the lines of a replay on a script, and panics with its failure if it has one.
pub fn replay(script: &str, lines: &str) {
    replay_with(MemoryFiles::default(), script, lines);
}

/// Likewise, for a script that names other files.
pub fn replay_with(files: MemoryFiles, script: &str, lines: &str) {
    replay_as("game.avg", files, script, lines);
}

pub fn replay_as(name: &str, files: MemoryFiles, script: &str, lines: &str) {
    let files = files
        .with(name, script)
        .with("game.replay", format!("game {name}\n{lines}"));
    let verdicts =
        dedale::internals::replay::run_all(&["game.replay".into()], &files, &Setup::default());
    if let Some(failure) = &verdicts[0].failure {
        panic!("{failure}");
    }
}
