//! The archive for itch.io: the page as `index.html`, the cover, and the files for a real CPC.

use super::cover::Cover;
use super::{Publication, page};
use crate::compile::blank_save_disc;
use crate::diagnostic::Diagnostic;
use crate::media::amsdos;
use crate::session::Software;
use std::io::{Cursor, Write};
use zip::ZipWriter;
use zip::write::SimpleFileOptions;

/// The bytes of a zip file. The same publication always gives the same bytes.
pub fn archive(publication: &Publication) -> Result<Vec<u8>, Diagnostic> {
    let cover = Cover::for_archive(publication)?;
    let mut files = vec![
        ("index.html".into(), page(publication)?.into_bytes()),
        (
            format!("cover.{}", cover.format.extensions_str()[0]),
            cover.bytes,
        ),
    ];
    let name = publication.name();
    for (number, side) in (1..).zip(publication.software.sides()) {
        files.push((format!("{name}-{number}.dsk"), side.to_bytes()));
    }
    files.extend(match &publication.software {
        Software::Game(_) => Some((format!("{name}-saves.dsk"), blank_save_disc().to_bytes())),
        Software::Snapshot(snapshot) => Some((format!("{name}.sna"), snapshot.to_bytes())),
        Software::Code(program) => {
            amsdos::bootable(program.origin, program.start(), &program.bytes)
                .map(|disc| (format!("{name}.dsk"), disc.to_bytes()))
                .ok()
        }
        _ => None,
    });
    Ok(zipped(files).expect("an archive in memory can be written"))
}

fn zipped(files: Vec<(String, Vec<u8>)>) -> zip::result::ZipResult<Vec<u8>> {
    let mut archive = ZipWriter::new(Cursor::new(Vec::new()));
    for (name, bytes) in files {
        archive.start_file(name, SimpleFileOptions::default())?;
        archive.write_all(&bytes)?;
    }
    Ok(archive.finish()?.into_inner())
}
