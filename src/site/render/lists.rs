//! Renders `ARTICLES`, `TREE` and `SOUNDS`.

use super::Renderer;
use crate::diagnostic::{Diagnostic, Span, tr};
use crate::site::address::{Address, sort_key};
use crate::site::listing::{Kind, has_any_extension, stem};
use crate::site::markup::{Block, Inline, Item, plain_text};
use crate::site::media::sounds::{self, RECORDINGS, TUNES};
use crate::site::visit::INDEX;
use indexmap::IndexMap;
use maud::{Markup, html};

/// The most characters of an article's first paragraph that stand in for its synopsis.
const EXCERPT_LENGTH: usize = 200;

impl Renderer<'_> {
    pub(super) fn articles(
        &mut self,
        items: &[Item],
        title: &[Inline],
        synopsis: &[Inline],
        is_centred: bool,
    ) -> Markup {
        let mut pages = once_each(items, |path| {
            self.visit.find_pages(&self.page.folder(), path)
        });
        pages.shift_remove(&self.page);
        html! {
            section.articles.centred[is_centred] {
                @if !title.is_empty() { h2 { (self.inlines(title)) } }
                @if !synopsis.is_empty() { p.synopsis { (self.inlines(synopsis)) } }
                div.cards { @for (page, item) in pages { (self.article(&page, item)) } }
            }
        }
    }

    fn article(&mut self, page: &Address, item: &Item) -> Markup {
        let folder = self
            .visit
            .folder(&page.folder())
            .filter(|_| page.name() == INDEX);
        let picture = folder.as_ref().and_then(|it| self.picture_of(&it.address));
        let picture = picture.and_then(|address| self.shown(&address, &item.path));
        let synopsis = folder
            .and_then(|it| it.settings.text("SYNOPSIS"))
            .or_else(|| excerpt(&self.visit.blocks(page)));
        let title = if item.title.is_empty() {
            self.visit.title(page)
        } else {
            plain_text(&item.title)
        };
        html! {
            article {
                @if let Some(picture) = picture { (picture.small("")) }
                a href=(self.link_to_page(page)) { (title) }
                @if let Some(synopsis) = synopsis { p { (synopsis) } }
            }
        }
    }

    pub(super) fn tree(&mut self, item: &Item) -> Markup {
        let folders = self.visit.find(&self.page.folder(), &item.path, |it| {
            self.visit.folder(it).is_some()
        });
        if folders.iter().any(|it| self.visit.folder(it).is_none()) {
            let message = tr!("`TREE` takes a folder", "`TREE` prend un dossier");
            self.visit
                .report([Diagnostic::error("wrong-file-type", message).at(&item.path)]);
        }
        html! { div.tree { @for folder in &folders { (self.branches(folder).unwrap_or_default()) } } }
    }

    /// The list of what a folder holds for the reader, unless that is nothing.
    fn branches(&mut self, folder: &Address) -> Option<Markup> {
        let mut children = self.visit.children(&*self.visit.folder(folder)?);
        children.retain(|(address, _)| address.name() != INDEX);
        children.sort_by_cached_key(|(address, kind)| {
            (*kind != Kind::Folder, sort_key(address.name()))
        });
        let branches = Vec::from_iter(
            children
                .iter()
                .filter_map(|(address, kind)| self.branch(address, *kind)),
        );
        (!branches.is_empty()).then(|| html! { ul { @for branch in branches { (branch) } } })
    }

    fn branch(&mut self, address: &Address, kind: Kind) -> Option<Markup> {
        let name = address.name();
        Some(match (kind, self.visit.page_at(address)) {
            (Kind::Folder, Some(page)) => html! {
                li.folder { a href=(self.link_to_page(&page)) { (name) } (self.branches(address).unwrap_or_default()) }
            },
            // A folder that shows nothing is left out, as it may be there only to hold a private one.
            (Kind::Folder, None) => {
                html! { li.folder { span { (name) } (self.branches(address)?) } }
            }
            (_, Some(page)) => {
                html! { li.page { a href=(self.link_to_page(&page)) { (stem(name)) } } }
            }
            (_, None) => html! { li.file { a href=(self.link_to_file(address)) { (name) } } },
        })
    }

    pub(super) fn sounds(&mut self, items: &[Item]) -> Markup {
        let extensions = [TUNES, RECORDINGS].concat();
        let files = once_each(items, |path| {
            self.visit
                .find_files(&self.page.folder(), path, &extensions)
        });
        html! { div.sounds { @for (address, item) in files { (self.sound(&address, item).unwrap_or_default()) } } }
    }

    fn sound(&mut self, address: &Address, item: &Item) -> Option<Markup> {
        let mut recording = address.clone();
        if has_any_extension(address.name(), TUNES) {
            let path = self.visit.file(address)?;
            if let Err(fault) = &self
                .visit
                .site
                .songs
                .get(&path, |files| sounds::read(&path, files))
                .value
            {
                self.visit
                    .report([fault.clone().at(fault.span.as_ref().unwrap_or(&item.path))]);
                self.rendered.faulty.push(address.clone());
                return None;
            }
            self.rendered.inputs.push(path);
            recording = address.with_suffix(sounds::SUFFIX);
        }
        Some(html! {
            figure {
                figcaption { @if item.title.is_empty() { (stem(address.name())) } @else { (self.inlines(&item.title)) } }
                audio controls preload="none" src=(self.link_to_file(&recording)) {}
            }
        })
    }
}

/// What the items name, in their order and without repeats, each with the item that names it first.
fn once_each(items: &[Item], find: impl Fn(&Span) -> Vec<Address>) -> IndexMap<Address, &Item> {
    let mut found = IndexMap::new();
    for item in items {
        for address in find(&item.path) {
            found.entry(address).or_insert(item);
        }
    }
    found
}

/// The start of a page's first paragraph.
fn excerpt(blocks: &[Block]) -> Option<String> {
    let text = blocks.iter().find_map(|block| match block {
        Block::Paragraph(text) => Some(plain_text(text)),
        _ => None,
    })?;
    Some(match text.char_indices().nth(EXCERPT_LENGTH) {
        Some((end, _)) => format!("{}…", &text[..text[..end].rfind(' ').unwrap_or(end)]),
        None => text,
    })
}
