//! Turns a page into HTML for one reader. The templates escape every text that they are given.
//!
//! What is missing or faulty is left out, exactly as what is private is, and the fault goes to the
//! author alone.

mod games;
mod layout;
mod lists;
mod pictures;
mod text;

use super::Visit;
use super::address::Address;
use super::markup::Block;
use super::rights::Reader;
use super::visit::html_of;
use crate::diagnostic::{Diagnostic, Language, Localize, Message, Severity, tr};
use axum::body::Bytes;
use maud::{Markup, html};
use std::collections::{BTreeMap, BTreeSet};
use std::path::PathBuf;

/// The files that belong to `NAME.page` alone are in a folder named `NAME` followed by this.
pub const FILES_SUFFIX: &str = ".files";

#[derive(Default)]
pub struct Rendered {
    pub html: String,
    /// The addresses of the files that the page shows or links to.
    pub needs: BTreeSet<Address>,
    pub attachments: BTreeMap<Address, Attachment>,
    /// The files of the host whose changes would show in the page without changing its HTML.
    pub inputs: Vec<PathBuf>,
    /// What is still public, but could not be made because of a fault. The files that would have been
    /// made have addresses that start with these.
    pub faulty: Vec<Address>,
}

pub enum Attachment {
    File(Bytes),
    /// Where testers' play is sent, for the game of this script.
    Inbox(PathBuf),
}

pub struct Renderer<'a> {
    visit: &'a Visit<'a>,
    /// The `.page` file. A page of the server's own has an imaginary one.
    page: Address,
    /// The folder that links start from. Without one they start from the server's root, for a page
    /// that may be shown at any address.
    base: Option<Address>,
    language: Language,
    rendered: Rendered,
}

impl Visit<'_> {
    pub fn render(&self, page: &Address) -> Rendered {
        let mut renderer = Renderer::new(self, page.clone(), Some(page.folder()));
        let (blocks, title) = (self.blocks(page), self.title(page));
        if let Some(hidden) = self.file(&html_of(page)) {
            let cause = tr!(
                "this file is not published, as a page has its address",
                "ce fichier n'est pas publié, car une page a son adresse"
            );
            let fault = Diagnostic::in_file("address-taken", &hidden, cause);
            self.report([Diagnostic {
                severity: Severity::Warning,
                ..fault
            }]);
        }
        let has_title = blocks
            .iter()
            .any(|it| matches!(it, Block::Heading { level: 1, .. }));
        let body = html! {
            @if !has_title { h1 { (title) } }
            @for block in blocks.iter() { (renderer.block(block)) "\n" }
        };
        renderer.rendered.html = renderer.document(&title, body).into_string();
        renderer.rendered
    }

    /// A page of the server's own, in the look of `folder`.
    pub fn render_own(
        &self,
        folder: &Address,
        title: &Message,
        body: impl FnOnce(&mut Renderer) -> Markup,
    ) -> String {
        let mut renderer = Renderer::new(self, folder.join(""), None);
        let title = renderer.say(title.clone());
        let body = html! { h1 { (title) } (body(&mut renderer)) };
        renderer.document(&title, body).into_string()
    }
}

impl<'a> Renderer<'a> {
    fn new(visit: &'a Visit<'a>, page: Address, base: Option<Address>) -> Self {
        let language = visit.language(&page.folder());
        Self {
            visit,
            page,
            base,
            language,
            rendered: Rendered::default(),
        }
    }

    fn block(&mut self, block: &Block) -> Markup {
        match block {
            Block::Heading {
                level: 1,
                text,
                anchor,
            } => html! { h1 id=(anchor) { (self.inlines(text)) } },
            Block::Heading {
                level: 2,
                text,
                anchor,
            } => html! { h2 id=(anchor) { (self.inlines(text)) } },
            Block::Heading { text, anchor, .. } => {
                html! { h3 id=(anchor) { (self.inlines(text)) } }
            }
            Block::Paragraph(text) => html! { p { (self.inlines(text)) } },
            Block::Note(lines) => html! {
                p.index-page-block-note {
                    @for (rank, line) in lines.iter().enumerate() {
                        @if rank > 0 { br; "\n" }
                        (self.inlines(line))
                    }
                }
            },
            // A block that scrolls sideways must be able to take the keyboard's focus.
            Block::Verbatim { tag, text } => {
                html! { pre class={ "index-page-block-" (tag) } tabindex="0" { code { (text) } } }
            }
            Block::Articles {
                folders,
                title,
                synopsis,
                is_centred,
            } => self.articles(folders, title, synopsis, *is_centred),
            Block::Images {
                pictures,
                is_descending,
            } => self.images(pictures, *is_descending),
            Block::Image(item) => self.image(item).unwrap_or_default(),
            Block::Sounds(items) => self.sounds(items),
            Block::Tree(item) => self.tree(item),
            Block::Screen {
                tag,
                picture,
                title,
                gates,
            } => self
                .screen(tag, picture.as_ref(), title, gates)
                .unwrap_or_default(),
            Block::Game(item) => self.game(item).unwrap_or_default(),
            Block::Map(item) => self.map(item).unwrap_or_default(),
        }
    }

    /// One of dedale's own texts, in the language of the page.
    pub fn say(&self, message: Message) -> String {
        message.localize(self.language).to_owned()
    }

    fn link(&self, address: &Address) -> String {
        match &self.base {
            Some(folder) => address.link_from(folder),
            None => address.link_from_root(),
        }
    }

    /// The link to a file, which a static build must then hold.
    fn link_to_file(&mut self, address: &Address) -> String {
        self.rendered.needs.insert(address.clone());
        self.rendered.inputs.extend(self.visit.file(address));
        self.link(address)
    }

    /// Static links name `index.html`, so that they work from a disc and on any host.
    pub fn link_to_page(&self, page: &Address) -> String {
        let link = self.link(&html_of(page));
        match link.strip_suffix("index.html") {
            _ if self.visit.reader == Reader::Public => link,
            Some("") => "./".into(),
            Some(folder) if folder.ends_with('/') => folder.into(),
            _ => link,
        }
    }
}
