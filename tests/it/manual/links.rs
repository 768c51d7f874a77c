use super::Page;
use crate::support::repository;
use pulldown_cmark::{Event, Tag, TagEnd};

impl Page {
    /// Those that stay within the repository.
    fn links(&self) -> Vec<String> {
        let link = |event| match event {
            Event::Start(Tag::Link { dest_url, .. } | Tag::Image { dest_url, .. }) => {
                Some(dest_url.to_string())
            }
            _ => None,
        };
        let links = self.events().into_iter().filter_map(link);
        links.filter(|link| !link.contains("://")).collect()
    }

    /// The anchor that GitHub gives each heading.
    fn anchors(&self) -> Vec<String> {
        let (mut anchors, mut words) = (Vec::new(), String::new());
        for event in self.events() {
            match event {
                Event::Start(Tag::Heading { .. }) => words.clear(),
                Event::Text(text) | Event::Code(text) => words += &text.to_lowercase(),
                Event::End(TagEnd::Heading(_)) => {
                    words.retain(|letter| letter.is_alphanumeric() || " -_".contains(letter));
                    anchors.push(words.replace(' ', "-"));
                }
                _ => {}
            }
        }
        anchors
    }
}

#[test]
fn every_link_leads_to_a_file_and_a_heading() {
    let mut broken = Vec::new();
    for page in Page::all() {
        for link in page.links() {
            let (file, anchor) = link.split_once('#').unwrap_or((&link, ""));
            let target = match file {
                "" => page.path.clone(),
                _ => page.path.with_file_name(file),
            };
            let has_anchor = || Page::read(&target).anchors().iter().any(|it| it == anchor);
            if !target.exists() || !anchor.is_empty() && !has_anchor() {
                broken.push(format!("{}: {link}", page.path.display()));
            }
        }
    }
    assert!(broken.is_empty(), "{broken:#?}");
}

#[test]
fn the_readme_links_to_every_page() {
    let links = Page::read("README.md").links();
    for page in super::files_below("docs", "md") {
        let leads_there = |link: &String| repository(link) == page;
        assert!(links.iter().any(leads_there), "{}", page.display());
    }
}
