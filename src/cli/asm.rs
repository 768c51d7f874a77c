//! `dedale asm`

use super::image;
use crate::asm;
use crate::diagnostic::{Diagnostic, Diagnostics};
use crate::files::{self, Kind, Outputs};
use crate::media::amsdos::{self, Attributes, FileName};
use crate::media::dsk::Disc;
use std::path::PathBuf;
use std::process::ExitCode;

/// Assembles Z80 source into a binary file, or onto a disc
#[derive(clap::Args)]
pub struct Args {
    /// The .asm file
    source: PathBuf,
    /// The file to write, or a .dsk to put the program on [default: SOURCE with .bin]
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,
    /// Put an AMSDOS header before the bytes, as on a disc
    #[arg(long)]
    header: bool,
    /// The program's name on a disc and in its header
    #[arg(long, default_value_t = FileName::DISC)]
    name: FileName,
    /// Define a symbol, as 1 if no value is given
    #[arg(short = 'D', long, value_name = "NAME[=VALUE]", value_parser = definition)]
    define: Vec<(String, i64)>,
    /// Write the symbols, as source that can be included
    #[arg(long, value_name = "FILE")]
    symbols: Option<PathBuf>,
    /// Write the address, bytes and source of each statement
    #[arg(long, value_name = "FILE")]
    listing: Option<PathBuf>,
}

pub(super) fn definition(text: &str) -> Result<(String, i64), &'static str> {
    let (name, value) = text.split_once('=').unwrap_or((text, "1"));
    if !asm::is_symbol_name(name) {
        return Err("a symbol cannot have that name");
    }
    let value = match value.strip_prefix('-') {
        Some(size) => asm::number(size).map(|size| -size),
        None => asm::number(value),
    };
    Ok((name.to_owned(), value.ok_or("the value is not a number")?))
}

impl Args {
    pub fn run(mut self) -> Result<ExitCode, Diagnostics> {
        // The assembler keeps the first of two definitions; on a command line the last should hold.
        self.define.reverse();
        let outputs = Outputs::default();
        let program = asm::assemble(&self.source, &outputs, &self.define)?;
        if program.bytes.is_empty() {
            return Err(Diagnostic::in_file("no-code", &self.source, "this makes no bytes").into());
        }
        let output = (self.output.clone()).unwrap_or_else(|| self.source.with_extension("bin"));
        let is_disc = files::has_extension(&output, "dsk");
        let bytes = match is_disc || self.header {
            true => amsdos::binary(&self.name, program.origin, program.start(), &program.bytes)
                .map_err(|why| Diagnostic::in_file("invalid-program-file", &self.source, why))?,
            false => program.bytes.clone(),
        };
        let kind = if is_disc {
            // A disc is changed rather than replaced, so it only has to be no input.
            Kind::Byproduct
        } else if files::has_extension(&output, "bin") {
            Kind::Binary
        } else {
            Kind::Raw
        };
        outputs.reserve_for(&output, kind, &bytes)?;
        let mut files: Vec<(_, _, Vec<u8>)> = Vec::new();
        files.extend((self.symbols).map(|it| (it, Kind::Symbols, program.symbol_file().into())));
        files.extend((self.listing).map(|it| (it, Kind::Listing, program.listing().into())));
        for (path, kind, text) in &files {
            outputs.reserve_for(path, *kind, text)?;
        }

        let mut place = output.to_string_lossy().replace(char::is_control, "?");
        if is_disc {
            image::change(&output, Some(Disc::data_format()), |disc| {
                amsdos::put(disc, &self.name, &bytes, Attributes::default())
            })?;
            place = format!("{} on {place}", self.name);
        } else {
            files.insert(0, (output, kind, bytes));
        }
        outputs.write_together(files)?;
        let (first, size) = (usize::from(program.origin), program.bytes.len());
        let bytes = if size == 1 { "byte" } else { "bytes" };
        let last = first + size - 1;
        super::print(format!(
            "{place}: {size} {bytes}, &{first:04X} to &{last:04X}\n"
        ))?;
        Ok(ExitCode::SUCCESS)
    }
}
