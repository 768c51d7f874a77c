//! Finds what the paths and patterns in a page name.

use super::address::{Address, decoded, sort_key};
use super::listing::{Kind, has_any_extension, stem};
use super::markup::{Block, plain_text, unescaped};
use super::visit::{Folder, Visit};
use crate::diagnostic::{Diagnostic, Span, tr};
use wildmatch::WildMatch;

/// Where a link within the site leads.
pub enum Destination {
    /// A `.page` file, and the anchor and the text of one of its headings.
    Page(Address, Option<(String, String)>),
    File(Address),
}

impl Visit<'_> {
    /// What a path or a pattern names from `folder`, in order, as far as the reader may see it.
    /// `is_wanted` chooses among the matches of a pattern. A path that names nothing is reported.
    pub fn find(
        &self,
        folder: &Address,
        path: &Span,
        is_wanted: impl Fn(&Address) -> bool,
    ) -> Vec<Address> {
        let text = unescaped(path.text());
        let mut found = match self.walk(folder, &text, path, "missing-file") {
            Ok(found) => found,
            Err(fault) => {
                self.report([fault]);
                return Vec::new();
            }
        };
        if is_pattern(&text) {
            if found.is_empty() {
                let message = tr!(
                    "nothing matches this pattern",
                    "rien ne correspond à ce motif"
                );
                self.report([Diagnostic::warning("no-match", message).at(path)]);
            }
            found.retain(|address| self.entry(address).is_some() && is_wanted(address));
            found.sort_by_cached_key(|address| sort_key(&address.to_string()));
        } else {
            found.retain(|address| self.is_shown(address, path));
        }
        found
    }

    /// The `.page` files of the folders and pages that a path or a pattern names.
    pub fn find_pages(&self, folder: &Address, path: &Span) -> Vec<Address> {
        let found = self.find(folder, path, |address| self.page_at(address).is_some());
        found
            .iter()
            .filter_map(|address| self.expect_page(address, path))
            .collect()
    }

    /// As [`Self::find`], for files that must have one of these extensions.
    pub fn find_files(&self, folder: &Address, path: &Span, extensions: &[&str]) -> Vec<Address> {
        let is_wanted = |address: &Address| {
            has_any_extension(address.name(), extensions) && self.file(address).is_some()
        };
        let mut found = self.find(folder, path, is_wanted);
        if !found.iter().all(is_wanted) {
            let list = extensions.join(", .");
            let message = tr!(
                "expected a file of one of these types: .{list}",
                "il faut un fichier de l'un de ces types : .{list}"
            );
            self.report([Diagnostic::error("wrong-file-type", message).at(path)]);
            found.clear();
        }
        found
    }

    fn expect_page(&self, address: &Address, path: &Span) -> Option<Address> {
        // `NAME.page` may have its pictures in a folder `NAME`.
        let page = self
            .page_at(address)
            .or_else(|| self.page_at(&address.with_suffix(".page")));
        if page.is_none() {
            let message = tr!(
                "this is neither a page nor a folder with an `index.page`",
                "ce n'est ni une page, ni un dossier qui a un `index.page`"
            );
            self.report([Diagnostic::error("broken-link", message).at(path)]);
        }
        page
    }

    /// Where a link in `page` leads. There is none if it is broken, or leads to what the reader may not see.
    pub fn follow(&self, page: &Address, target: &Span) -> Option<Destination> {
        let (text, folder) = (unescaped(target.text()), page.folder());
        let walk = |path: &str| self.walk(&folder, path, target, "broken-link");
        let (found, anchor) = match text.rsplit_once('#') {
            Some(("", anchor)) => (Ok(vec![page.clone()]), Some(anchor)),
            Some((path, anchor)) if let Ok(found) = walk(path) => (Ok(found), Some(anchor)),
            // A file's own name may hold a `#`.
            _ => (walk(&text), None),
        };
        let found = found.map_err(|fault| self.report([fault])).ok()?;
        let broken = |message| Diagnostic::error("broken-link", message).at(target);
        let Some(address) = found.first().filter(|_| !is_pattern(&text)) else {
            self.report([broken(tr!(
                "a link within the site has no `*` or `?`",
                "un lien dans le site n'a ni `*` ni `?`"
            ))]);
            return None;
        };
        if !self.is_shown(address, target) {
            return None;
        }
        if self.file(address).is_some() {
            return Some(Destination::File(address.clone()));
        }
        let page = self.expect_page(address, target)?;
        let Some(wanted) = anchor else {
            return Some(Destination::Page(page, None));
        };
        let blocks = self.blocks(&page);
        let headings = blocks.iter().filter_map(|block| match block {
            Block::Heading { anchor, text, .. } => Some((anchor, text)),
            _ => None,
        });
        let Some((anchor, text)) = headings.clone().find(|(anchor, _)| *anchor == wanted) else {
            let message = tr!(
                "that page has no heading `#{wanted}`",
                "cette page n'a pas de titre `#{wanted}`"
            );
            self.report([
                broken(message).suggest(wanted, headings.map(|(anchor, _)| anchor.as_str()))
            ]);
            return None;
        };
        Some(Destination::Page(
            page,
            Some((anchor.clone(), plain_text(text))),
        ))
    }

    /// Whether the reader may see what a path names. It is a fault to name what nobody may see.
    fn is_shown(&self, address: &Address, path: &Span) -> bool {
        let is_shown = self.entry(address).is_some();
        let is_private =
            self.any_folder(address).is_some() || self.folder(&address.folder()).is_none();
        if !is_shown && !is_private {
            let message = tr!(
                "`{address}` is never published: it is a source, a hidden file or a symbolic link",
                "`{address}` n'est jamais publié : c'est un source, un fichier caché ou un lien symbolique"
            );
            self.report([Diagnostic::error("unpublished-file", message).at(path)]);
        }
        is_shown
    }

    /// Follows a path or a pattern through the folders, whatever the reader's rights.
    fn walk(
        &self,
        from: &Address,
        path: &str,
        span: &Span,
        code: &'static str,
    ) -> Result<Vec<Address>, Diagnostic> {
        let mut found = vec![if path.starts_with('/') {
            Address::default()
        } else {
            from.clone()
        }];
        let mut has_branched = false;
        for step in path.split('/').filter(|step| !matches!(*step, "" | ".")) {
            if step == ".." {
                if found.iter().any(Address::is_root) {
                    let message = tr!(
                        "this is outside the site's folder",
                        "ceci est hors du dossier du site"
                    );
                    let hint = tr!(
                        "copy the file into the site",
                        "copiez le fichier dans le site"
                    );
                    return Err(Diagnostic::error("outside-site", message)
                        .at(span)
                        .hint(hint));
                }
                // Going back from each match of a pattern would tell whether a private folder matches.
                found.retain(|address| !has_branched || self.entry(address).is_some());
                found = found.iter().map(Address::folder).collect();
                found.dedup();
                continue;
            }
            let folders = Vec::from_iter(found.iter().filter_map(|it| self.any_folder(it)));
            has_branched |= is_pattern(step);
            found = folders
                .iter()
                .flat_map(|folder| matches(folder, step))
                .collect();
            if found.is_empty() && !has_branched {
                let message = tr!("the site has no `{path}`", "le site n'a pas de `{path}`");
                let mut fault = Diagnostic::error(code, message).at(span);
                if span.text().contains('\\') {
                    fault = fault.hint(tr!(
                        "separate folders with `/`",
                        "séparez les dossiers par `/`"
                    ));
                }
                let entries = folders.iter().flat_map(|folder| &folder.entries);
                let names = entries.map(|(name, entry)| {
                    if entry.kind == Kind::Page {
                        stem(name)
                    } else {
                        name
                    }
                });
                return Err(fault.suggest(step, names));
            }
        }
        Ok(found)
    }
}

fn is_pattern(path: &str) -> bool {
    path.contains(['*', '?'])
}

/// What one step of a path names in a folder. As in scripts, case does not matter unless it tells
/// two files apart. A page may be named without its extension, or with that of its HTML.
fn matches(folder: &Folder, step: &str) -> Vec<Address> {
    let names = folder.entries.keys();
    if is_pattern(step) {
        let pattern = WildMatch::new_case_insensitive(step);
        return names
            .filter(|name| pattern.matches(name))
            .map(|name| folder.address.join(name))
            .collect();
    }
    let page = format!("{}.page", step.strip_suffix(".html").unwrap_or(step));
    let spellings = [step.to_owned(), page, decoded(step)];
    let exact = spellings.iter().find(|it| folder.entries.contains_key(*it));
    let alike = || {
        let folded = spellings.each_ref().map(|it| it.to_lowercase());
        names
            .clone()
            .find(|name| folded.contains(&name.to_lowercase()))
    };
    Vec::from_iter(exact.or_else(alike).map(|name| folder.address.join(name)))
}
