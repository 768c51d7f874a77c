//! Renders the text within a line, and its links.

use super::Renderer;
use crate::site::address::encoded;
use crate::site::markup::{Inline, Run, Target};
use crate::site::resolve::Destination;
use maud::{Markup, html};

pub struct Link {
    pub href: String,
    /// The name of what it leads to.
    pub label: String,
}

impl Renderer<'_> {
    /// A link that leads nowhere for this reader is shown as its text alone.
    pub(super) fn inlines(&mut self, inlines: &[Inline]) -> Markup {
        html! {
            @for inline in inlines {
                @match inline {
                    Inline::Text(run) => (styled(run)),
                    Inline::Link(runs, target) => {
                        @let text = html! { @for run in runs { (styled(run)) } };
                        @match self.target(target) {
                            Some(link) => a href=(link.href) { (text) },
                            None => (text),
                        }
                    }
                }
            }
        }
    }

    pub(super) fn target(&mut self, target: &Target) -> Option<Link> {
        let (href, label) = match target {
            Target::Web(address) => (address.clone(), address.clone()),
            Target::Local(path) => match self.visit.follow(&self.page, path)? {
                Destination::File(file) => (self.link_to_file(&file), file.name().to_owned()),
                Destination::Page(page, None) => {
                    (self.link_to_page(&page), self.visit.title(&page))
                }
                Destination::Page(page, Some((anchor, heading))) => {
                    let start = if page == self.page {
                        String::new()
                    } else {
                        self.link_to_page(&page)
                    };
                    (format!("{start}#{}", encoded(&anchor)), heading)
                }
            },
        };
        Some(Link { href, label })
    }
}

fn styled(run: &Run) -> Markup {
    let mut text = html! { (run.text) };
    if run.style.underlined {
        text = html! { u { (text) } };
    }
    if run.style.italic {
        text = html! { i { (text) } };
    }
    if run.style.bold {
        text = html! { b { (text) } };
    }
    text
}
