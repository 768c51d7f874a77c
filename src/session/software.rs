//! What a session runs.

use super::ProgramOptions;
use crate::asm::{self, Program};
use crate::compile::{self, Build, Options};
use crate::diagnostic::{Diagnostic, Diagnostics, tr};
use crate::files::{self, Files, folder_of, in_any_case};
use crate::game::Game;
use crate::media::dsk::Disc;
use crate::media::sna::Snapshot;
use crate::media::{FormatError, amsdos, zip};
use crate::script;
use std::path::{Path, PathBuf};
use std::sync::Arc;

/// A game with its discs, which any number of sessions may share.
pub struct Compiled {
    pub game: Game,
    pub build: Build,
}

impl Compiled {
    /// Reads a script and builds it. The script's warnings are added to those of the build.
    pub fn load(path: &Path, files: &dyn Files) -> Result<Arc<Self>, Diagnostics> {
        Self::load_with(path, files, &Options::default())
    }

    pub fn load_with(
        path: &Path,
        files: &dyn Files,
        options: &Options,
    ) -> Result<Arc<Self>, Diagnostics> {
        let (game, mut diagnostics) = script::read(path, files, false);
        let Some(mut build) = compile::build_noting(&game, options, &mut diagnostics) else {
            return Err(diagnostics);
        };
        build.warnings = diagnostics;
        Ok(Arc::new(Self { game, build }))
    }
}

#[derive(Clone)]
pub enum Software {
    Bare,
    Game(Arc<Compiled>),
    /// Disc images, of which the first is in the drive.
    Discs(Vec<Disc>),
    Snapshot(Arc<Snapshot>),
    Code(Arc<Program>),
}

impl Software {
    /// A disc image, a snapshot, a binary or Z80 source. `NAME-1.dsk` brings `NAME-2.dsk` and so on
    /// with it.
    pub fn open(path: &Path, files: &dyn Files) -> Result<Self, Diagnostics> {
        Self::open_with(path, files, &ProgramOptions::default())
    }

    pub fn open_with(
        path: &Path,
        files: &dyn Files,
        options: &ProgramOptions,
    ) -> Result<Self, Diagnostics> {
        let extension = path.extension().unwrap_or_default().to_ascii_lowercase();
        match extension.to_str() {
            Some("dsk") => {
                let sides = side_paths(path, files).into_iter();
                let discs = sides.map(|side| read_disc(&side, files));
                Ok(Self::Discs(discs.collect::<Result<_, _>>()?))
            }
            Some("zip") => match unzip(path, files, "sna", Snapshot::parse)?
                .into_iter()
                .next()
            {
                Some(snapshot) if unzip(path, files, "dsk", Disc::parse)?.is_empty() => {
                    Ok(Self::Snapshot(Arc::new(snapshot)))
                }
                _ => Ok(Self::Discs(unzip_discs(path, files)?)),
            },
            Some("sna") => Snapshot::parse(&files.bytes(path)?)
                .map(|snapshot| Self::Snapshot(Arc::new(snapshot)))
                .map_err(|cause| Diagnostic::in_file("invalid-snapshot", path, cause).into()),
            Some("bin") => Ok(Self::Code(read_binary(path, files, options)?.into())),
            Some("asm") => match asm::assemble_any(path, files, &options.defines, None)? {
                program if program.bytes.is_empty() => {
                    Err(
                        Diagnostic::in_file("no-code", path, "this source holds no code to run")
                            .into(),
                    )
                }
                program => Ok(Self::Code(Arc::new(program))),
            },
            _ if script::is_script(path) => Err(Diagnostic::in_file(
                "unknown-file-type",
                path,
                "this is a script, not a program",
            )
            .hint("a script takes `dedale play`, or a `game` line in a replay")
            .into()),
            _ => Err(Diagnostic::in_file(
                "unknown-file-type",
                path,
                "expected a .dsk, .sna, .zip, .bin or .asm file",
            )
            .into()),
        }
    }

    /// The Z80 program whose symbols and source lines are known: a game's engine, or the code itself.
    pub fn program(&self) -> Option<&Program> {
        match self {
            Self::Game(compiled) => Some(&compiled.build.engine),
            Self::Code(program) => Some(program),
            _ => None,
        }
    }

    /// What the assembler warned of, if this is Z80 source.
    pub fn source_warnings(&self) -> Diagnostics {
        self.program()
            .map(|it| it.warnings.clone())
            .unwrap_or_default()
    }

    pub fn sides(&self) -> &[Disc] {
        match self {
            Self::Game(compiled) => &compiled.build.sides,
            Self::Discs(sides) => sides,
            Self::Bare | Self::Snapshot(_) | Self::Code(_) => &[],
        }
    }
}

/// Reads a program's bytes, with or without an AMSDOS header.
fn read_binary(
    path: &Path,
    files: &dyn Files,
    options: &ProgramOptions,
) -> Result<Program, Diagnostic> {
    let fault = |cause: String| Diagnostic::in_file("invalid-program-file", path, cause);
    let file = files.bytes(path)?;
    let (header, bytes) = (amsdos::Header::read(&file), amsdos::strip_header(&file));
    if bytes.is_empty() {
        return Err(fault("this file holds no code to run".into()));
    }
    if let Some(header) = header {
        if !header.is_binary() {
            let kind = header.kind_name();
            return Err(fault(format!("its header says {kind}, not binary")));
        } else if bytes.len() < header.length {
            let (wanted, found) = (header.length, bytes.len());
            return Err(fault(format!(
                "its header says {wanted} bytes, but only {found} follow"
            )));
        }
    }
    let load = options.load.or(header.map(|it| it.load)).ok_or_else(|| {
        let cause = "this file has no AMSDOS header to say where it loads";
        Diagnostic::in_file("no-load-address", path, cause)
            .hint("give the address, as in `--load 0x4000`")
    })?;
    if usize::from(load) + bytes.len() > 1 << 16 {
        let size = bytes.len();
        return Err(fault(format!(
            "its {size} bytes do not fit in memory from &{load:04X}"
        )));
    }
    // The entry point moves with the program. A header that has none holds 0.
    let offset = (header.filter(|it| it.entry != 0)).map_or(0, |it| it.entry.wrapping_sub(it.load));
    let entry = options.entry.unwrap_or(load.wrapping_add(offset));
    Ok(Program::of_bytes(load, bytes.into(), entry))
}

fn unzip<T>(
    path: &Path,
    files: &dyn Files,
    extension: &str,
    parse: fn(&[u8]) -> Result<T, FormatError>,
) -> Result<Vec<T>, Diagnostic> {
    let members = zip::extract(&files.bytes(path)?, extension);
    let members = members.map_err(|cause| Diagnostic::in_file("invalid-archive", path, cause))?;
    let parse = |(name, bytes): &(String, Vec<u8>)| {
        parse(bytes).map_err(|cause| {
            Diagnostic::in_file("invalid-archive", path, tr!("in {name:?}: {cause}"; cause))
        })
    };
    members.iter().map(parse).collect()
}

/// The discs in a zip archive. It is an error if there is none.
fn unzip_discs(path: &Path, files: &dyn Files) -> Result<Vec<Disc>, Diagnostic> {
    match unzip(path, files, "dsk", Disc::parse)? {
        discs if discs.is_empty() => Err(Diagnostic::in_file(
            "invalid-archive",
            path,
            "it holds no .dsk file",
        )),
        discs => Ok(discs),
    }
}

/// Reads a disc image or, from a zip archive, the first by name.
pub fn read_disc(path: &Path, files: &dyn Files) -> Result<Disc, Diagnostic> {
    if files::has_extension(path, "zip") {
        return Ok(unzip_discs(path, files)?.swap_remove(0));
    }
    Disc::parse(&files.bytes(path)?)
        .map_err(|cause| Diagnostic::in_file("invalid-disc", path, cause))
}

/// `NAME`, if the file is `NAME-1.dsk`.
pub fn game_name(first_side: &Path) -> Option<String> {
    let stem = first_side.file_stem()?;
    let stem = (stem.to_str()).map_or_else(|| files::escaped(stem), String::from);
    stem.strip_suffix("-1").map(String::from)
}

/// `first`, then the sides that follow it in its folder.
pub fn side_paths(first: &Path, files: &dyn Files) -> Vec<PathBuf> {
    let mut paths = vec![first.to_owned()];
    if let Some(name) = game_name(first) {
        let side = |side| in_any_case(files, folder_of(first), format!("{name}-{side}.dsk"));
        paths.extend((2..=u8::MAX).map_while(side));
    }
    paths
}
