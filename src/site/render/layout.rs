//! Renders what surrounds every page: its head, the menu, the way back up, and the footer.

use super::Renderer;
use crate::diagnostic::{Span, tr};
use crate::site::address::{Address, sort_key};
use crate::site::content::{SCRIPT, STYLE_SHEET};
use crate::site::markup::{split_once, trimmed};
use crate::site::rights::{Access, Reader};
use crate::site::visit::{INDEX, Visit};
use maud::{DOCTYPE, Markup, html};

/// The most pages in a menu that the author has not chosen.
const MENU_LENGTH: usize = 8;

impl Renderer<'_> {
    pub(super) fn document(&mut self, title: &str, body: Markup) -> Markup {
        let (visit, root, folder) = (self.visit, Address::default(), self.page.folder());
        let home = root.join(INDEX);
        let site_title = visit.title(&home);
        let here = visit.folder(&folder);
        let is_private = here.as_ref().is_some_and(|it| it.access != Access::Public);
        let synopsis = here.and_then(|it| it.settings.text("SYNOPSIS"));
        let footer = visit
            .folder_with("FOOTER", &folder)
            .and_then(|it| it.settings.text("FOOTER"));
        let style_sheet = self.style_sheet();
        html! {
            (DOCTYPE)
            html lang=(visit.language_tag(&folder)) {
                head {
                    meta charset="utf-8";
                    meta name="viewport" content="width=device-width, initial-scale=1";
                    title { (title) @if title != site_title { " · " (site_title) } }
                    @if let Some(synopsis) = synopsis { meta name="description" content=(synopsis); }
                    @if let Some(icon) = visit.icon() { link rel="icon" href=(self.link_to_file(&icon)); }
                    link rel="stylesheet" href=(self.link_to_file(&style_sheet));
                    script defer src=(self.link_to_file(&root.join(SCRIPT))) data-live[visit.site.is_live && self.base.is_some()] {}
                }
                "\n"
                body.private[is_private] {
                    header.site-header {
                        a.site-title href=(self.link_to_page(&home)) { (site_title) }
                        (self.menu())
                        (self.account())
                    }
                    "\n"
                    main { (self.breadcrumbs(is_private)) "\n" (body) }
                    footer.site-footer { (footer.unwrap_or(site_title)) }
                }
            }
            "\n"
        }
    }

    /// The author's style sheet for this folder, or else dedale's.
    fn style_sheet(&self) -> Address {
        let own = self
            .visit
            .folder_with("STYLE", &self.page.folder())
            .and_then(|folder| {
                let path = folder.settings.span("STYLE")?;
                self.visit
                    .find_files(&folder.address, path, &["css"])
                    .into_iter()
                    .next()
            });
        own.unwrap_or_else(|| Address::default().join(STYLE_SHEET))
    }

    fn menu(&self) -> Markup {
        let pages = self.visit.menu.get_or_init(|| self.visit.menu_pages());
        let place = |page: &Address| match () {
            _ if *page == self.page => Some("page"),
            _ if page.name() != INDEX || page.folder().is_root() => None,
            _ => self
                .page
                .names()
                .starts_with(page.folder().names())
                .then_some("true"),
        };
        html! {
            @if !pages.is_empty() {
                nav.site-menu aria-label="Menu" {
                    @for page in pages {
                        a href=(self.link_to_page(page)) aria-current=[place(page)] { (self.visit.title(page)) } " "
                    }
                }
            }
        }
    }

    /// The link is there whether or not the site has a private folder, so that it tells nothing.
    fn account(&self) -> Markup {
        html! {
            @match &self.visit.reader {
                Reader::Visitor => a.site-account href="/login" { (self.say(tr!("Sign in", "Connexion"))) },
                Reader::User(name) => a.site-account href="/login" { (name) },
                Reader::Public | Reader::Author => {}
            }
        }
    }

    fn breadcrumbs(&self, is_private: bool) -> Markup {
        let folders = self.page.folder().ancestors().rev().collect::<Vec<_>>();
        let pages = folders
            .iter()
            .filter_map(|folder| self.visit.page_at(folder));
        let pages = Vec::from_iter(pages.filter(|page| *page != self.page));
        html! {
            @if pages.len() > 1 {
                nav.breadcrumbs aria-label=(self.say(tr!("Parent pages", "Pages parentes"))) {
                    @for page in &pages { a href=(self.link_to_page(page)) { (self.visit.title(page)) } " / " }
                }
            }
            @if is_private { p.private-mark { (self.say(tr!("Private page", "Page privée"))) } }
        }
    }
}

impl Visit<'_> {
    /// The pages that the site's `MENU` names, or else the first of those at its top level.
    fn menu_pages(&self) -> Vec<Address> {
        let Some(root) = self.folder(&Address::default()) else {
            return Vec::new();
        };
        let Some(menu) = root.settings.span("MENU") else {
            let mut names = Vec::from_iter(root.entries.keys().filter(|name| *name != INDEX));
            names.sort_by_cached_key(|name| sort_key(name));
            let pages = names
                .into_iter()
                .filter_map(|name| self.page_at(&root.address.join(name)));
            return pages.take(MENU_LENGTH).collect();
        };
        let paths = comma_separated(menu);
        paths
            .iter()
            .flat_map(|path| self.find_pages(&root.address, path))
            .collect()
    }

    fn icon(&self) -> Option<Address> {
        let addresses =
            ["favicon.svg", "favicon.png", "favicon.ico"].map(|name| Address::default().join(name));
        addresses
            .into_iter()
            .find(|address| self.file(address).is_some())
    }
}

fn comma_separated(list: &Span) -> Vec<Span> {
    let (mut parts, mut rest) = (Vec::new(), trimmed(list));
    while let Some((first, after)) = split_once(&rest, ',') {
        parts.push(first);
        rest = after;
    }
    parts.push(rest);
    parts.retain(|part| !part.text().is_empty());
    parts
}
