//! The site as one reader sees it at one moment. Pages, listings, downloads and static builds all
//! find their files here, so this is the one place that enforces the rights.
//!
//! A name is only ever looked up in the listing of its folder. No path is made from a request or a
//! link, so no spelling of one can lead elsewhere.

use super::Site;
use super::address::Address;
use super::listing::{self, Entry, Kind, has_any_extension, stem};
use super::markup::{self, Block, plain_text};
use super::media::{pictures, sounds};
use super::rights::{self, Access, Reader};
use super::settings::Settings;
use crate::diagnostic::{Diagnostic, Diagnostics, Language, Source};
use crate::files::{Files, HostFiles};
use crate::script;
use std::cell::{OnceCell, RefCell};
use std::collections::{BTreeMap, HashMap, HashSet};
use std::path::{Path, PathBuf};
use std::rc::Rc;

pub const INDEX: &str = "index.page";
/// A file of one of these types is served without a look at what the site's scripts include.
const NEVER_SCRIPTS: &[&str] = &[
    "css", "dsk", "html", "ico", "pal", "pdf", "svg", "webp", "woff2", "zip",
];

pub struct Visit<'a> {
    pub site: &'a Site,
    pub reader: Reader,
    /// The mistakes found in the files that were read. They are for the author, never for the reader.
    faults: RefCell<Diagnostics>,
    /// The code and place of each fault, so that one met on several pages is reported once.
    reported: RefCell<HashSet<String>>,
    folders: RefCell<HashMap<Address, Rc<Folder>>>,
    pages: RefCell<HashMap<Address, Rc<[Block]>>>,
    script_parts: OnceCell<HashSet<PathBuf>>,
    /// The pages in the menu, which is the same on every page.
    pub menu: OnceCell<Vec<Address>>,
}

pub struct Folder {
    pub address: Address,
    pub path: PathBuf,
    pub access: Access,
    pub settings: Settings,
    /// All that it holds, whether or not the reader may see it.
    pub entries: BTreeMap<String, Entry>,
}

impl<'a> Visit<'a> {
    pub fn new(site: &'a Site, reader: Reader) -> Self {
        Self {
            site,
            reader,
            faults: RefCell::default(),
            reported: RefCell::default(),
            folders: RefCell::default(),
            pages: RefCell::default(),
            script_parts: OnceCell::new(),
            menu: OnceCell::new(),
        }
    }

    pub fn report(&self, faults: impl IntoIterator<Item = Diagnostic>) {
        for fault in faults {
            let place = fault.span.as_ref().map(|span| (span.path(), span.range()));
            if self
                .reported
                .borrow_mut()
                .insert(format!("{place:?} {}", fault.message.english()))
            {
                self.faults.borrow_mut().push(fault);
            }
        }
    }

    /// The faults found so far, in the order of their files and lines.
    pub fn take_faults(&self) -> Diagnostics {
        let mut faults = self.faults.take();
        faults.sort();
        faults
    }

    /// A folder that the reader may read.
    pub fn folder(&self, address: &Address) -> Option<Rc<Folder>> {
        self.any_folder(address)
            .filter(|folder| folder.access != Access::Denied)
    }

    /// A folder, even a denied one: a reader may have the right to one that lies within it.
    pub fn any_folder(&self, address: &Address) -> Option<Rc<Folder>> {
        let mut folder = self.opened(Address::default(), &self.site.root, Access::Public);
        for name in address.names() {
            let entry = folder
                .entries
                .get(name)
                .filter(|it| it.kind == Kind::Folder)?;
            folder = self.opened(folder.address.join(name), &entry.path, folder.access);
        }
        Some(folder)
    }

    fn opened(&self, address: Address, path: &Path, inherited: Access) -> Rc<Folder> {
        if let Some(folder) = self.folders.borrow().get(&address) {
            return folder.clone();
        }
        let mut faults = Diagnostics::default();
        let entries = listing::list(path).unwrap_or_else(|cause| {
            faults.push(Diagnostic::in_file("cannot-read", path, cause));
            BTreeMap::new()
        });
        let source =
            |name: &str| self.source(entries.get(name).filter(|it| it.kind == Kind::Withheld)?);
        let mut access = inherited;
        if address.name().starts_with('_') {
            let grants = source("index.rights").map(|it| rights::parse(&it, &mut faults));
            let granted = grants.into_iter().flatten().filter_map(|(name, granted)| {
                matches!(&self.reader, Reader::User(user) if user == name.text()).then_some(granted)
            });
            let least = if self.reader == Reader::Author {
                Access::Tester
            } else {
                Access::Denied
            };
            access = granted.fold(access.max(least), Access::max);
        }
        let settings = (access != Access::Denied)
            .then(|| source("index.settings"))
            .flatten();
        let settings = settings
            .map(|it| Settings::parse(&it, &mut faults))
            .unwrap_or_default();
        self.report(faults);
        let folder = Rc::new(Folder {
            address: address.clone(),
            path: path.to_owned(),
            access,
            settings,
            entries,
        });
        self.folders.borrow_mut().insert(address, folder.clone());
        folder
    }

    pub fn source(&self, entry: &Entry) -> Option<Source> {
        HostFiles
            .source(&entry.path)
            .map_err(|fault| self.report([fault]))
            .ok()
    }

    /// Every folder of the site, denied or not, each before those that it holds.
    pub fn all_folders(&self) -> Vec<Rc<Folder>> {
        let mut folders = Vec::from_iter(self.any_folder(&Address::default()));
        let mut next = 0;
        while let Some(folder) = folders.get(next).cloned() {
            let inner = folder
                .entries
                .iter()
                .filter(|(_, entry)| entry.kind == Kind::Folder);
            folders
                .extend(inner.filter_map(|(name, _)| self.any_folder(&folder.address.join(name))));
            next += 1;
        }
        folders
    }

    /// The folder, page or file at an address, if it exists for the reader.
    pub fn entry(&self, address: &Address) -> Option<Entry> {
        if let Some(folder) = self.any_folder(address) {
            let entry = Entry {
                path: folder.path.clone(),
                kind: Kind::Folder,
            };
            return (folder.access != Access::Denied).then_some(entry);
        }
        let entry = self
            .folder(&address.folder())?
            .entries
            .get(address.name())?
            .clone();
        let is_shown = match entry.kind {
            Kind::File => !self.is_part_of_a_script(address.name(), &entry.path),
            kind => kind == Kind::Page,
        };
        is_shown.then_some(entry)
    }

    /// The path of a file that the reader may download.
    pub fn file(&self, address: &Address) -> Option<PathBuf> {
        self.entry(address)
            .filter(|it| it.kind == Kind::File)
            .map(|it| it.path)
    }

    /// All that exists for the reader in a folder.
    pub fn children(&self, folder: &Folder) -> Vec<(Address, Kind)> {
        let addresses = folder.entries.keys().map(|name| folder.address.join(name));
        addresses
            .filter_map(|address| self.entry(&address).map(|entry| (address, entry.kind)))
            .collect()
    }

    /// Whether a script of the site includes this file, under a name that does not give it away.
    fn is_part_of_a_script(&self, name: &str, path: &Path) -> bool {
        let media = [
            pictures::EXTENSIONS,
            sounds::RECORDINGS,
            sounds::TUNES,
            NEVER_SCRIPTS,
        ];
        if media.iter().any(|it| has_any_extension(name, it)) {
            return false;
        }
        let parts = self.script_parts.get_or_init(|| {
            let mut parts = HashSet::new();
            for folder in self.all_folders() {
                let files = folder
                    .entries
                    .values()
                    .filter(|it| it.kind == Kind::Withheld);
                for Entry { path, .. } in files.filter(|it| script::is_script(&it.path)) {
                    let read = self
                        .site
                        .scripts
                        .get(path, |files| _ = script::read(path, files, false));
                    parts.extend(
                        read.inputs
                            .iter()
                            .filter_map(|(input, _)| input.canonicalize().ok()),
                    );
                }
            }
            parts
        });
        path.canonicalize().is_ok_and(|path| parts.contains(&path))
    }

    /// Whether a file of the host, which may be outside the site, lies in a folder that is denied.
    /// So does a file that is reached through a link in such a folder.
    pub fn is_denied(&self, path: &Path) -> bool {
        let links = path.ancestors().filter(|it| it.is_symlink());
        links
            .map(crate::files::folder_of)
            .chain([path])
            .any(|it| self.lies_in_denied_folder(it))
    }

    fn lies_in_denied_folder(&self, path: &Path) -> bool {
        let Ok(path) = path.canonicalize() else {
            return false;
        };
        let Ok(within) = path.strip_prefix(&self.site.canonical_root) else {
            return false;
        };
        let address = within.iter().fold(Address::default(), |address, name| {
            address.join(listing::name_of(name))
        });
        let mut folders = address.ancestors().filter_map(|it| self.any_folder(&it));
        folders
            .next()
            .is_some_and(|nearest| nearest.access == Access::Denied)
    }

    /// The page at an address: the `.page` file itself, or the index of a folder.
    pub fn page_at(&self, address: &Address) -> Option<Address> {
        let candidates = [address.clone(), address.join(INDEX)];
        candidates
            .into_iter()
            .find(|it| self.entry(it).is_some_and(|it| it.kind == Kind::Page))
    }

    /// The blocks of a `.page` file. One that cannot be read has none.
    pub fn blocks(&self, page: &Address) -> Rc<[Block]> {
        if let Some(blocks) = self.pages.borrow().get(page) {
            return blocks.clone();
        }
        let mut faults = Diagnostics::default();
        let source = self.entry(page).and_then(|entry| self.source(&entry));
        let blocks: Rc<[Block]> = source
            .map(|it| markup::parse(&it, &mut faults))
            .unwrap_or_default()
            .into();
        self.report(faults);
        self.pages.borrow_mut().insert(page.clone(), blocks.clone());
        blocks
    }

    /// A page's name in menus and lists: its folder's `TITLE` setting, its own `TITLE`, or its file's name.
    pub fn title(&self, page: &Address) -> String {
        let (is_index, folder) = (page.name() == INDEX, page.folder());
        let of_settings = || {
            self.folder(&folder)
                .filter(|_| is_index)?
                .settings
                .text("TITLE")
        };
        let of_page = || {
            self.blocks(page).iter().find_map(|block| match block {
                Block::Heading { level: 1, text, .. } => Some(plain_text(text)),
                _ => None,
            })
        };
        of_settings()
            .or_else(of_page)
            .unwrap_or_else(|| match is_index {
                true if folder.is_root() => {
                    listing::name_of(crate::files::file_name(&self.site.canonical_root))
                }
                true => folder.name().to_owned(),
                false => stem(page.name()).to_owned(),
            })
    }

    /// The nearest folder that the reader may read and that has this setting, from `folder` upwards.
    pub fn folder_with(&self, key: &str, folder: &Address) -> Option<Rc<Folder>> {
        let mut folders = folder.ancestors().filter_map(|it| self.folder(&it));
        folders.find(|it| it.settings.span(key).is_some())
    }

    /// The code of the language of a folder's pages. As in scripts, the default is French.
    pub fn language_tag(&self, folder: &Address) -> String {
        let tag = self
            .folder_with("LANGUAGE", folder)
            .and_then(|it| it.settings.text("LANGUAGE"));
        tag.map_or_else(|| "fr".into(), |tag| tag.replace('_', "-"))
    }

    /// The language of the words that dedale adds to a folder's pages.
    pub fn language(&self, folder: &Address) -> Language {
        Language::from_tag(&self.language_tag(folder)).unwrap_or(Language::English)
    }
}

/// The address of the HTML file that is made of a `.page` file.
pub fn html_of(page: &Address) -> Address {
    page.folder().join(format!("{}.html", stem(page.name())))
}
