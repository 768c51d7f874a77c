//! `dedale disc`

use super::image;
use crate::asm;
use crate::diagnostic::{Diagnostic, Diagnostics};
use crate::files::{Files, HostFiles, Kind, Outputs};
use crate::locale;
use crate::media::FormatError;
use crate::media::amsdos::{self, Attributes, Entry, FileName, Format, Header};
use crate::media::dsk::Disc;
use std::path::PathBuf;
use std::process::ExitCode;

/// Makes a disc image, and lists, gets, puts and removes its files
#[derive(clap::Args)]
pub struct Args {
    #[command(subcommand)]
    action: Action,
}

#[derive(clap::Subcommand)]
enum Action {
    /// Makes a blank data disc
    New {
        /// The .dsk file to make
        disc: PathBuf,
        /// Use the system format, which keeps two tracks for CP/M
        #[arg(long)]
        system: bool,
    },
    /// Lists the files, with what their headers say
    List {
        /// The .dsk file
        disc: PathBuf,
    },
    /// Copies a file from the disc
    Get(Get),
    /// Copies a file to the disc, in the place of any of that name
    Put(Put),
    /// Removes a file, even a read-only one
    Remove {
        /// The .dsk file
        disc: PathBuf,
        /// The name on the disc
        name: FileName,
    },
}

#[derive(clap::Args)]
struct Get {
    /// The .dsk file
    disc: PathBuf,
    /// The name on the disc
    name: FileName,
    /// The file to write [default: NAME, unless that exists]
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,
    /// Leave out the AMSDOS header
    #[arg(long)]
    no_header: bool,
}

#[derive(clap::Args)]
struct Put {
    /// The .dsk file
    disc: PathBuf,
    /// The file to copy
    file: PathBuf,
    /// Its name on the disc [default: that of FILE]
    #[arg(long)]
    name: Option<FileName>,
    /// Give it a header, as a binary that loads here
    #[arg(long, value_name = "ADDRESS", value_parser = address)]
    load: Option<u16>,
    /// Where it starts [default: where it loads]
    #[arg(long, value_name = "ADDRESS", value_parser = address, requires = "load")]
    entry: Option<u16>,
    /// Mark it read-only
    #[arg(long)]
    read_only: bool,
}

fn address(text: &str) -> Result<u16, &'static str> {
    let number = asm::number(text).and_then(|number| number.try_into().ok());
    number.ok_or("an address is a number from 0 to 0xFFFF")
}

impl Args {
    pub fn run(self) -> Result<ExitCode, Diagnostics> {
        match self.action {
            Action::New { disc: path, system } => {
                let disc = if system {
                    Disc::system_format()
                } else {
                    Disc::data_format()
                };
                Outputs::default().write(&path, Kind::New, disc.to_bytes())?;
            }
            Action::List { disc } => {
                let listing = image::read(&disc, listing)?;
                super::print(listing)?;
            }
            Action::Get(get) => get.run()?,
            Action::Put(put) => put.run()?,
            Action::Remove { disc, name } => {
                image::change(&disc, None, |disc| amsdos::remove(disc, &name))?;
            }
        }
        Ok(ExitCode::SUCCESS)
    }
}

impl Get {
    fn run(self) -> Result<(), Diagnostic> {
        let file = image::read(&self.disc, |disc| amsdos::get(disc, &self.name))?;
        let by_name = PathBuf::from(self.name.bare());
        if self.output.is_none() && by_name.exists() {
            let hint = "name the file to write with `-o`";
            return Err(
                Diagnostic::in_file("file-exists", &by_name, "this already exists").hint(hint),
            );
        }
        let output = self.output.unwrap_or(by_name);
        let outputs = Outputs::default();
        outputs.add_input(&self.disc);
        let bytes = if self.no_header {
            amsdos::strip_header(&file)
        } else {
            &file
        };
        outputs.write(&output, Kind::Raw, bytes)
    }
}

impl Put {
    fn run(self) -> Result<(), Diagnostic> {
        let mut file = HostFiles.bytes(&self.file)?;
        let fault = |why| Diagnostic::in_file("invalid-disc-file", &self.file, why);
        let name = self.name.map_or_else(
            || {
                self.file
                    .file_name()
                    .unwrap_or_default()
                    .to_string_lossy()
                    .parse()
            },
            Ok,
        );
        let name = name.map_err(|why| fault(why).hint("give it another with `--name`"))?;
        if let Some(load) = self.load {
            let entry = self.entry.unwrap_or(load);
            file = amsdos::binary(&name, load, entry, amsdos::strip_header(&file))
                .map_err(|why| Diagnostic::in_file("invalid-disc-file", &self.file, why))?;
        }
        let attributes = Attributes {
            read_only: self.read_only,
            hidden: false,
        };
        image::change(&self.disc, None, |disc| {
            amsdos::put(disc, &name, &file, attributes)
        })
    }
}

fn listing(disc: &Disc) -> Result<String, FormatError> {
    let entries = amsdos::list(disc)?;
    let lines: String = entries.iter().map(|entry| line(disc, entry)).collect();
    let (format, free) = (Format::of(disc)?.name, amsdos::free_bytes(disc)? >> 10);
    let files = if entries.len() == 1 { "file" } else { "files" };
    Ok(format!(
        "{lines}{} {files}, {free}K free, {format} format\n",
        entries.len()
    ))
}

fn line(disc: &Disc, entry: &Entry) -> String {
    let contents = match amsdos::get(disc, &entry.name) {
        Ok(file) => match Header::read(&file) {
            Some(header) => {
                let Header {
                    length,
                    load,
                    entry,
                    ..
                } = header;
                let kind = header.kind_name();
                format!("{length:6} bytes  {kind}, load &{load:04X}, entry &{entry:04X}")
            }
            None => format!("{:6} bytes  no header", file.len()),
        },
        Err(why) => locale::text(&why),
    };
    let read_only = if entry.attributes.read_only {
        ", read-only"
    } else {
        ""
    };
    let hidden = if entry.attributes.hidden {
        ", hidden"
    } else {
        ""
    };
    format!(
        "{:15} {:3}K  {contents}{read_only}{hidden}\n",
        entry.name,
        entry.size >> 10
    )
}
