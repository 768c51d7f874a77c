//! Writes the public part of a site as static files.

use super::check::check_rights;
use super::content::{Content, STYLE_SHEET};
use super::listing::{Kind, MANIFEST};
use super::output::{OutputFile, OutputFolder};
use super::render::Attachment;
use super::rights::{Access, Reader};
use super::visit::html_of;
use super::{Site, Visit, address::Address};
use crate::diagnostic::{Diagnostic, Diagnostics, tr};
use crate::files::{Files, HostFiles};
use std::collections::btree_map::{BTreeMap, Entry};
use std::path::Path;

pub struct Built {
    pub pages: usize,
    pub files: usize,
    /// How many files of an earlier build were deleted.
    pub removed: usize,
    pub warnings: Diagnostics,
}

/// A site that has errors is not written, unless the earlier build has files that are no longer
/// public. Renaming a folder to make it private breaks the links to it, and must still take effect.
pub fn build(site: &Site, output: &Path) -> Result<Built, Diagnostics> {
    check_place(site, output)?;
    let folder = OutputFolder::open(output)?;
    let visit = Visit::new(site, Reader::Public);
    let mut faulty = Vec::new();
    let (files, pages) = public_files(&visit, &mut faulty);
    let mut faults = visit.take_faults();
    if faults.has_errors() {
        if !folder.has_other_than(&files, &faulty) {
            return Err(faults);
        }
        let message = tr!(
            "`{}` is renewed in spite of the errors, as it held files that are no longer public",
            "`{}` est mis à jour malgré les erreurs, car il contenait des fichiers qui ne sont plus publics",
            output.display()
        );
        faults.push(Diagnostic::warning("renewed-with-errors", message));
    }
    let removed = folder.renew(&files, &mut faults);
    if faults.has_errors() {
        return Err(faults);
    }
    Ok(Built {
        pages,
        files: files.len(),
        removed,
        warnings: faults,
    })
}

/// Refuses an output folder that holds any of the site's own files.
fn check_place(site: &Site, output: &Path) -> Result<(), Diagnostic> {
    let Some(whole) = HostFiles.canonical(output) else {
        return Ok(());
    };
    let is_part_of_site = whole.starts_with(&site.canonical_root)
        && !whole.join(MANIFEST).exists()
        && !HostFiles.list(&whole).is_empty();
    if is_part_of_site || site.canonical_root.starts_with(&whole) {
        let cause = tr!(
            "this folder holds the site's own files",
            "ce dossier contient les fichiers du site lui-même"
        );
        let hint = tr!("build into a new folder", "choisissez un nouveau dossier");
        return Err(Diagnostic::in_file("would-replace-input", output, cause).hint(hint));
    }
    Ok(())
}

/// Every file of the static site, and how many of them are pages.
/// What a fault keeps out of it is added to `faulty`.
fn public_files(visit: &Visit, faulty: &mut Vec<String>) -> (BTreeMap<Address, OutputFile>, usize) {
    let (mut files, mut pages) = (BTreeMap::new(), 0);
    // The author's own style sheet may import dedale's.
    add(visit, &mut files, Address::default().join(STYLE_SHEET));
    for folder in visit
        .all_folders()
        .iter()
        .filter(|it| it.access == Access::Public)
    {
        check_rights(visit, folder, None);
        for (address, kind) in visit.children(folder) {
            match kind {
                Kind::File => add(visit, &mut files, address),
                Kind::Page => {
                    let rendered = visit.render(&address);
                    pages += 1;
                    faulty.extend(rendered.faulty.iter().map(Address::to_string));
                    files.insert(html_of(&address), OutputFile::Made(rendered.html.into()));
                    rendered
                        .needs
                        .into_iter()
                        .for_each(|address| add(visit, &mut files, address));
                    for (address, attachment) in rendered.attachments {
                        if let Attachment::File(bytes) = attachment {
                            files.insert(address, OutputFile::Made(bytes));
                        }
                    }
                }
                _ => {}
            }
        }
    }
    (files, pages)
}

fn add(visit: &Visit, files: &mut BTreeMap<Address, OutputFile>, address: Address) {
    if let Entry::Vacant(place) = files.entry(address) {
        match visit.content(place.key()) {
            Some(Content::File(path)) => _ = place.insert(OutputFile::Copy(path)),
            Some(Content::Made(bytes)) => _ = place.insert(OutputFile::Made(bytes)),
            Some(Content::Page(_)) | None => {}
        }
    }
}
