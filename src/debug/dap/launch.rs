//! The options of `launch.json`, and opening the program that they name.

use crate::compile::{EngineSources, Options};
use crate::debug::{Opened, open, target};
use crate::diagnostic::{Diagnostic, Diagnostics};
use crate::files::{self, HostFiles};
use crate::session::{ProgramOptions, Setup, SymbolTable};
use crate::{asm, host};
use serde::Deserialize;
use std::collections::BTreeMap;
use std::fmt::Display;
use std::path::PathBuf;
use std::str::FromStr;

#[derive(Clone, Default, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Launch {
    program: PathBuf,
    #[serde(default)]
    pub stop_on_entry: bool,
    #[serde(default)]
    pub no_debug: bool,
    #[serde(default)]
    pub window: bool,
    /// The folder that the other paths start from.
    #[serde(default)]
    cwd: PathBuf,
    engine: Option<PathBuf>,
    model: Option<Word>,
    crtc: Option<Word>,
    roms: Option<PathBuf>,
    #[serde(default)]
    symbols: Vec<PathBuf>,
    #[serde(default)]
    defines: BTreeMap<String, Word>,
    load: Option<Word>,
    entry: Option<Word>,
}

/// A value that JSON may give as a number, or as a text such as `"&4000"`.
#[derive(Clone, Deserialize)]
#[serde(untagged, expecting = "expected a number or a text")]
enum Word {
    Number(i64),
    Text(String),
}

impl Word {
    fn text(&self) -> String {
        match self {
            Self::Number(number) => number.to_string(),
            Self::Text(text) => text.clone(),
        }
    }
}

fn invalid(option: &str, cause: impl Display) -> Diagnostic {
    Diagnostic::error("invalid-request", format!("`{option}`: {cause}"))
}

fn parsed<T: FromStr<Err: Display>>(
    option: &str,
    word: &Option<Word>,
) -> Result<Option<T>, Diagnostic> {
    let parsed = word.as_ref().map(|it| it.text().parse()).transpose();
    parsed.map_err(|cause| invalid(option, cause))
}

impl Launch {
    pub fn path(&self) -> PathBuf {
        self.cwd.join(&self.program)
    }

    pub fn is_of_replay(&self) -> bool {
        files::has_extension(&self.program, "replay")
    }

    /// `defaults` has the options of the adapter's own command line.
    pub fn open(&self, defaults: &Setup, has_window: bool) -> Result<Opened, Diagnostics> {
        let within = |path: &PathBuf| self.cwd.join(path);
        let setup = Setup {
            model: parsed("model", &self.model)?.unwrap_or(defaults.model),
            crtc: parsed("crtc", &self.crtc)?.unwrap_or(defaults.crtc),
            roms: (self.roms.as_ref().map(|it| host::rom_folder(within(it))))
                .or(defaults.roms.clone()),
            program: self.program_options()?,
            ..defaults.clone()
        };
        let engine = self.engine.as_ref().map(within);
        let options = Options {
            engine: EngineSources::select(engine.as_deref(), &HostFiles)?,
            ..host::build_options()
        };
        match has_window && !self.is_of_replay() {
            // The player will turn the pages of the intro.
            true => target::open_at_start(&self.path(), &setup, &options),
            false => open(&self.path(), &setup, &options),
        }
    }

    fn program_options(&self) -> Result<ProgramOptions, Diagnostic> {
        let paths = Vec::from_iter(self.symbols.iter().map(|it| self.cwd.join(it)));
        let symbols = SymbolTable::read(&paths, &HostFiles)?;
        let address = |word: &Option<Word>| word.as_ref().map(|it| symbols.address(&it.text()));
        let define = |(name, value): (&String, &Word)| {
            let value = match value {
                &Word::Number(number) => Some(number),
                Word::Text(text) => asm::number(text),
            };
            let value = value.filter(|_| asm::is_symbol_name(name));
            let fault = || {
                invalid(
                    "defines",
                    format!("`{name}` must be a symbol, with a number"),
                )
            };
            Ok::<_, Diagnostic>((name.clone(), value.ok_or_else(fault)?))
        };
        Ok(ProgramOptions {
            load: address(&self.load).transpose()?,
            entry: address(&self.entry).transpose()?,
            defines: self.defines.iter().map(define).collect::<Result<_, _>>()?,
            symbols: symbols.into(),
        })
    }
}
