//! What each address of a site holds. The server and the static build both ask here.

use super::address::Address;
use super::listing::{has_any_extension, stem};
use super::media::{pictures, sounds};
use super::render::{Attachment, FILES_SUFFIX};
use super::visit::Visit;
use axum::body::Bytes;
use std::path::PathBuf;

pub const STYLE_SHEET: &str = "dedale.css";
pub const SCRIPT: &str = "dedale.js";

pub enum Content {
    /// A `.page` file, to be rendered.
    Page(Address),
    /// One of the author's files, as it is.
    File(PathBuf),
    /// A file that dedale makes.
    Made(Bytes),
}

impl Visit<'_> {
    /// The file at an address, if there is one for this reader.
    pub fn content(&self, address: &Address) -> Option<Content> {
        if let Some(page) = self.page_of_html(address) {
            return Some(Content::Page(page));
        }
        if let Some(path) = self.file(address) {
            return Some(Content::File(path));
        }
        let attached = || match self.attachment(address)? {
            Attachment::File(bytes) => Some(bytes),
            Attachment::Inbox(_) => None,
        };
        let made = built_in(address)
            .or_else(|| self.derived(address))
            .or_else(attached);
        made.map(Content::Made)
    }

    /// The `.page` file that an HTML file is made of.
    fn page_of_html(&self, address: &Address) -> Option<Address> {
        self.page_with_stem(&address.folder(), address.name().strip_suffix(".html")?)
    }

    fn page_with_stem(&self, folder: &Address, wanted: &str) -> Option<Address> {
        let (listed, prefix) = (self.folder(folder)?, format!("{wanted}."));
        // The extension may be in any case.
        let names = listed.entries.range(prefix.clone()..).map(|(name, _)| name);
        let names = names.take_while(|name| name.starts_with(&prefix));
        let mut names =
            names.filter(|name| stem(name) == wanted && has_any_extension(name, &["page"]));
        names.find_map(|name| {
            self.page_at(&folder.join(name))
                .filter(|page| page.folder() == *folder)
        })
    }

    /// What a page keeps at `NAME.files/FILE`.
    pub fn attachment(&self, address: &Address) -> Option<Attachment> {
        let files = address.folder();
        let page =
            self.page_with_stem(&files.folder(), files.name().strip_suffix(FILES_SUFFIX)?)?;
        self.render(&page).attachments.remove(address)
    }

    /// A recording, a thumbnail or a conversion, which is named after its source and has its rights.
    fn derived(&self, address: &Address) -> Option<Bytes> {
        let name = address.name();
        let sources = [stem(name), stem(stem(name))];
        sources.into_iter().find_map(|source_name| {
            let (source, suffix) = (
                address.folder().join(source_name),
                &name[source_name.len()..],
            );
            if suffix == sounds::SUFFIX && has_any_extension(source_name, sounds::TUNES) {
                let path = self.file(&source)?;
                let made = self.site.recordings.get(&path, |files| {
                    Some(sounds::record(&sounds::read(&path, files).ok()?))
                });
                return made.value.clone();
            }
            let made = has_any_extension(source_name, pictures::EXTENSIONS)
                .then(|| self.picture(&source))??;
            let picture = made.value.as_ref().ok()?;
            let mut files = picture.converted.iter().chain(&picture.thumbnail);
            files
                .find(|it| it.suffix == suffix)
                .map(|it| it.bytes.clone())
        })
    }
}

fn built_in(address: &Address) -> Option<Bytes> {
    match address.names() {
        [name] if name == STYLE_SHEET => Some(include_str!("assets/dedale.css").into()),
        [name] if name == SCRIPT => Some(include_str!("assets/dedale.js").into()),
        _ => None,
    }
}
