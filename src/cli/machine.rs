//! The options that choose a machine.

use crate::cpc::{CrtcType, Model};
use crate::host;
use crate::session::Setup;
use std::ffi::OsString;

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
