//! The options that choose a machine, and those that go with a program.

use crate::cpc::{CrtcType, Model};
use crate::diagnostic::Diagnostic;
use crate::files::HostFiles;
use crate::session::{ProgramOptions, Setup, SymbolTable};
use crate::{asm, host};
use std::ffi::OsString;
use std::path::PathBuf;

#[derive(clap::Args)]
#[command(next_help_heading = "Machine")]
pub struct MachineOptions {
    /// 464, 664 or 6128
    #[arg(long, default_value_t)]
    model: Model,
    /// The type of video controller: 0 to 4
    #[arg(long, value_name = "TYPE", default_value_t)]
    crtc: CrtcType,
    #[command(flatten)]
    firmware: FirmwareOptions,
}

#[derive(clap::Args)]
pub struct FirmwareOptions {
    /// A folder of Amstrad's ROMs, to use instead of dedale's own firmware
    #[arg(long, value_name = "DIR", env = "DEDALE_ROMS")]
    roms: Option<OsString>,
    /// At the end, report what might not work on a real CPC. `test` always does
    #[arg(long)]
    warnings: bool,
}

impl MachineOptions {
    pub fn setup(&self) -> Setup {
        Setup {
            model: self.model,
            crtc: self.crtc,
            ..self.firmware.setup()
        }
    }
}

impl FirmwareOptions {
    pub fn setup(&self) -> Setup {
        Setup {
            warns: self.warnings,
            // An empty value is how a shell unsets the variable for one command.
            roms: self
                .roms
                .as_ref()
                .filter(|folder| !folder.is_empty())
                .map(host::rom_folder),
            ..Setup::default()
        }
    }
}

#[derive(clap::Args)]
#[command(next_help_heading = "Z80 programs")]
pub struct ProgramArgs {
    /// Where a .bin loads, such as 0x4000 [default: as its AMSDOS header says]
    #[arg(long, value_name = "ADDRESS", value_parser = address)]
    load: Option<u16>,
    /// Where a .bin starts: a number, or a name from --symbols [default: as its header says, or where it loads]
    #[arg(long, value_name = "ADDRESS")]
    entry: Option<String>,
    /// A file of symbols from rasm, sjasmplus, pasmo, SDCC or `dedale asm`. May be repeated
    #[arg(long, value_name = "FILE")]
    symbols: Vec<PathBuf>,
    /// Define a symbol for an .asm source, as 1 if no value is given
    #[arg(short = 'D', long, value_name = "NAME[=VALUE]", value_parser = super::asm::definition)]
    define: Vec<(String, i64)>,
}

fn address(text: &str) -> Result<u16, &'static str> {
    let address = asm::number(text).and_then(|it| it.try_into().ok());
    address.ok_or("expected a number from 0 to 0xFFFF")
}

impl ProgramArgs {
    pub fn options(&self) -> Result<ProgramOptions, Diagnostic> {
        let symbols = SymbolTable::read(&self.symbols, &HostFiles)?;
        let entry = self.entry.as_deref().map(|text| symbols.address(text));
        Ok(ProgramOptions {
            load: self.load,
            entry: entry.transpose()?,
            // On a command line, the last definition of a name holds.
            defines: self.define.iter().rev().cloned().collect(),
            symbols: symbols.into(),
        })
    }
}
