//! Compiles the player of published pages to WebAssembly, for `src/publish` to embed.
//!
//! The player is this same library, built for `wasm32-unknown-unknown` with `--cfg dedale_player`.
//! `DEDALE_PLAYER` may name a player that is already built, or be `none`. See docs/publishing.md.

use lzma_rust2::{LzmaOptions, LzmaWriter};
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::process::Command;
use std::{env, fs};

const TARGET: &str = "wasm32-unknown-unknown";
const SETTING: &str = "DEDALE_PLAYER";
const BINDGEN: &[u8] = b"__wbindgen";

/// The files whose code or numbers end up in the player. The rest of the library is compiled with
/// them, but dropped by the linker, so that a change to it does not call for a new player.
const SOURCES: &[&str] = &[
    "Cargo.lock",
    "Cargo.toml",
    "src/compile/charset.rs",
    "src/compile/codes.rs",
    "src/compile/layout.rs",
    "src/compile/probes.rs",
    "src/compile/protocol.rs",
    "src/compile/saves.rs",
    "src/cpc",
    "src/firmware/characters.rs",
    "src/firmware/layout.rs",
    "src/game",
    "src/media/dsk",
    "src/media/picture/colour.rs",
    "src/media/picture/hardware.rs",
    "src/media/sna",
    "src/player",
    "src/session",
    "src/studio",
    "src/text.rs",
];

fn main() {
    println!("cargo::rustc-check-cfg=cfg(dedale_player, has_player)");
    println!("cargo::rerun-if-env-changed={SETTING}");
    let folder = PathBuf::from(variable("OUT_DIR"));
    let player = match env::var_os(SETTING).filter(|it| !it.is_empty()) {
        // This is the player's own build, or another that has no `publish`.
        _ if variable("TARGET").starts_with("wasm") => return,
        Some(setting) if setting == "none" => Err(format!("unset {SETTING}")),
        Some(path) => {
            println!("cargo::rerun-if-changed={}", path.display());
            Ok(PathBuf::from(path))
        }
        // Another crate uses dedale as a library, which has no `publish`.
        None if option_env!("CARGO_PRIMARY_PACKAGE").is_none() => {
            Err("cargo install dedale".into())
        }
        None => build_player(&folder),
    };
    if player.is_ok() {
        println!("cargo::rustc-cfg=has_player");
    }
    let remedy = player.as_ref().err().map_or("", String::as_str);
    println!("cargo::rustc-env={SETTING}_REMEDY={remedy}");
    let bytes = player.iter().flat_map(|path| {
        let bytes = fs::read(path).unwrap_or_else(|cause| panic!("{}: {cause}", path.display()));
        assert!(
            bytes.starts_with(b"\0asm"),
            "{} is not WebAssembly",
            path.display()
        );
        let binds = bytes.windows(BINDGEN.len()).any(|it| it == BINDGEN);
        assert!(
            !binds,
            "a library has brought wasm-bindgen into the player, whose imports no page has"
        );
        packed(&bytes).expect("memory can be written")
    });
    fs::write(folder.join("player.lzma"), Vec::from_iter(bytes)).expect("OUT_DIR can be written");
}

/// Returns the path of the player, or else the command that would let it be built.
fn build_player(folder: &Path) -> Result<PathBuf, String> {
    let mut rustc = Command::new(variable("RUSTC"));
    let output = rustc
        .args(["--print", "target-libdir", "--target", TARGET])
        .output();
    let libraries = String::from_utf8(output.expect("rustc runs").stdout).unwrap_or_default();
    if !Path::new(libraries.trim()).is_dir() {
        // A path that does not exist makes Cargo run this script at each build, until it does.
        println!("cargo::rerun-if-changed={}", libraries.trim());
        let remedy = format!("rustup target add {TARGET}");
        println!("cargo::warning=`dedale publish` will not work until you run `{remedy}`");
        return Err(remedy);
    }
    for source in SOURCES {
        assert!(
            Path::new(source).exists(),
            "build.rs lists {source}, which is gone"
        );
        println!("cargo::rerun-if-changed={source}");
    }
    let mut cargo = Command::new(variable("CARGO"));
    cargo
        .args([
            "rustc",
            "--lib",
            "--crate-type",
            "cdylib",
            "--no-default-features",
        ])
        .args([
            "--locked",
            "--profile",
            "player",
            "--target",
            TARGET,
            "--target-dir",
        ])
        .arg(folder)
        .args([
            "--",
            "--cfg",
            "dedale_player",
            "-Clink-arg=--compress-relocations",
        ]);
    // The outer build's flags are for another processor, and its wrapper may be Clippy. A panic's
    // message names its source file, and a published page must not show the author's home folder.
    let private = env::var_os("CARGO_HOME")
        .map(PathBuf::from)
        .or_else(env::home_dir);
    let flag = private.map(|it| format!("--remap-path-prefix={}=", it.display()));
    cargo
        .env("CARGO_ENCODED_RUSTFLAGS", flag.unwrap_or_default())
        .env_remove("RUSTC_WORKSPACE_WRAPPER")
        .env_remove("CARGO_BUILD_BUILD_DIR")
        .env_remove("CARGO_INCREMENTAL");
    assert!(
        cargo.status().expect("cargo runs").success(),
        "the web player does not build. To do without it, set {SETTING}=none"
    );
    Ok(folder.join(TARGET).join("player/dedale.wasm"))
}

/// Packs the player as `src/publish/page/lzma.js` expects it: with no context from a byte's position.
fn packed(player: &[u8]) -> io::Result<Vec<u8>> {
    let mut options = LzmaOptions::with_preset(6);
    (options.lp, options.pb, options.dict_size) = (0, 0, 1 << 20);
    let mut writer = LzmaWriter::new_use_header(Vec::new(), &options, Some(player.len() as u64))?;
    writer.write_all(player)?;
    writer.finish()
}

fn variable(name: &str) -> String {
    env::var(name).unwrap_or_else(|_| panic!("Cargo sets {name}"))
}
