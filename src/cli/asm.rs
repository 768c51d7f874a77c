//! `dedale asm`

use super::image;
use crate::asm::{self, Container, Dialect, Program, Save};
use crate::diagnostic::{Diagnostic, Diagnostics, Message, tr};
use crate::files::{self, Kind, Outputs};
use crate::media::amsdos::{self, Attributes, FileName};
use crate::media::dsk::Disc;
use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};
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
    /// The assembler that the source was written for: dedale, rasm, maxam, winape, sjasmplus or pasmo [default: found from the source]
    #[arg(long, value_name = "NAME")]
    dialect: Option<Dialect>,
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

/// A file that `asm` makes, alone or on a disc.
struct Product {
    path: PathBuf,
    /// The file's name on the disc image at `path`, if it goes on one.
    name_on_disc: Option<FileName>,
    contents: Vec<u8>,
    /// The address and the size of the bytes, without any header.
    extent: (u16, usize),
}

impl Product {
    fn summary(&self) -> String {
        let path = self.path.to_string_lossy().replace(char::is_control, "?");
        let place = (self.name_on_disc).map_or(path.clone(), |name| format!("{name} on {path}"));
        let (first, size) = (usize::from(self.extent.0), self.extent.1);
        match size {
            0 => format!("{place}: no bytes\n"),
            1 => format!("{place}: 1 byte, &{first:04X} to &{first:04X}\n"),
            _ => format!(
                "{place}: {size} bytes, &{first:04X} to &{:04X}\n",
                first + size - 1
            ),
        }
    }
}

impl Args {
    pub fn run(mut self) -> Result<ExitCode, Diagnostics> {
        // The assembler keeps the first of two definitions; on a command line the last should hold.
        self.define.reverse();
        let outputs = Outputs::default();
        let program = asm::assemble_any(&self.source, &outputs, &self.define, self.dialect)?;
        super::report(&program.warnings);
        if program.bytes.is_empty() {
            return Err(Diagnostic::in_file("no-code", &self.source, "this makes no bytes").into());
        }
        let products = self.products(&program)?;
        let (on_discs, alone): (Vec<_>, Vec<_>) =
            products.iter().partition(|it| it.name_on_disc.is_some());
        let mut files = Vec::from_iter(
            alone
                .iter()
                .map(|it| (it.path.clone(), Kind::Raw, it.contents.clone())),
        );
        files.extend((self.symbols).map(|it| (it, Kind::Symbols, program.symbol_file().into())));
        files.extend((self.listing).map(|it| (it, Kind::Listing, program.listing().into())));
        let discs = BTreeSet::from_iter(on_discs.iter().map(|it| &it.path));
        // A disc is changed rather than replaced, so it only has to be no input.
        discs
            .iter()
            .try_for_each(|path| outputs.reserve(path, Kind::Byproduct))?;
        for (path, kind, contents) in &files {
            outputs.reserve_for(path, *kind, contents)?;
        }

        for path in discs {
            image::change(path, Some(Disc::data_format()), |disc| {
                let here = on_discs.iter().filter(|it| it.path == *path);
                (here.filter_map(|it| Some((it.name_on_disc?, &it.contents)))).try_for_each(
                    |(name, contents)| amsdos::put(disc, &name, contents, Attributes::default()),
                )
            })?;
        }
        outputs.write_together(files)?;
        if self.dialect.is_none() && program.dialects != [Dialect::Dedale] {
            let dialects = Vec::from_iter(program.dialects.iter().map(Dialect::to_string));
            super::print(format!("read as source for {}\n", dialects.join(" or ")))?;
        }
        super::print(String::from_iter(products.iter().map(Product::summary)))?;
        Ok(ExitCode::SUCCESS)
    }

    /// The files that the source asks for, and the whole program if `-o` is given or it asks for none.
    fn products(&self, program: &Program) -> Result<Vec<Product>, Diagnostic> {
        let output = (self.output.clone()).unwrap_or_else(|| self.source.with_extension("bin"));
        check_for_clashes(&program.saves)?;
        let saved = (program.saves.iter()).map(|save| saved(save, files::folder_of(&output)));
        let mut products: Vec<Product> = saved.collect::<Result<_, _>>()?;
        if products.is_empty() || self.output.is_some() {
            let is_disc = files::has_extension(&output, "dsk");
            let contents = match is_disc || self.header {
                true => amsdos::binary(&self.name, program.origin, program.start(), &program.bytes)
                    .map_err(|why| {
                        Diagnostic::in_file("invalid-program-file", &self.source, why)
                    })?,
                false => program.bytes.clone(),
            };
            products.insert(
                0,
                Product {
                    path: output,
                    name_on_disc: is_disc.then_some(self.name),
                    contents,
                    extent: (program.origin, program.bytes.len()),
                },
            );
        }
        // Of two products with one name, the later replaces the earlier.
        let mut names = BTreeSet::new();
        products.reverse();
        products.retain(|it| names.insert((it.path.clone(), it.name_on_disc)));
        products.reverse();
        Ok(products)
    }
}

/// Refuses two different files whose paths differ only in their folders. The folders are dropped, so
/// one file would be lost.
fn check_for_clashes(saves: &[Save]) -> Result<(), Diagnostic> {
    let mut latest = BTreeMap::new();
    for save in saves {
        let disc = match &save.container {
            Container::Disc(image) => Some(image),
            _ => None,
        };
        if let Some(earlier) = latest.insert((&save.name, disc), save)
            && earlier.written_path != save.written_path
            && (&earlier.container, &earlier.bytes) != (&save.container, &save.bytes)
        {
            let message = "this would replace another file, since all go in one folder";
            return Err(
                (Diagnostic::error("duplicate-name", message).at(&save.span))
                    .related(&earlier.span, "the other file")
                    .hint("give one of them another name"),
            );
        }
    }
    Ok(())
}

/// Makes a file that the source asks for, which can only lie directly in `folder`.
fn saved(save: &Save, folder: &Path) -> Result<Product, Diagnostic> {
    let fault = |why: Message| Diagnostic::error("invalid-program-file", why).at(&save.span);
    let path = folder.join(match &save.container {
        Container::Disc(image) => image,
        _ => &save.name,
    });
    if path.symlink_metadata().is_ok_and(|it| !it.is_file()) {
        let message = format!(
            "{} is a link, a folder or a device, to which a source may not write",
            path.display()
        );
        return Err(Diagnostic::error("output-leaves-folder", message).at(&save.span));
    }
    let name = match (&save.container, save.name.parse::<FileName>()) {
        (Container::Disc(_), Err(why)) => return Err(fault(why.into())),
        // AMSDOS does not look at the name in a header, so a host's longer name is no fault.
        (_, name) => name.unwrap_or(FileName::DISC),
    };
    let contents = match save.container {
        Container::Raw => save.bytes.clone(),
        _ => amsdos::binary(
            &name,
            save.load,
            save.entry.unwrap_or(save.load),
            &save.bytes,
        )
        .map_err(|why| fault(tr!("{why}"; why)))?,
    };
    Ok(Product {
        path,
        name_on_disc: matches!(save.container, Container::Disc(_)).then_some(name),
        contents,
        extent: (save.load, save.bytes.len()),
    })
}
