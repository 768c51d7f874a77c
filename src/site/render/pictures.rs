//! Renders `IMAGE`, `IMAGES` and `SCREEN`.

use super::Renderer;
use crate::diagnostic::{Diagnostic, Span, tr};
use crate::site::address::{Address, sort_key};
use crate::site::listing::{has_any_extension, stem};
use crate::site::markup::{Gate, Inline, Item, Shape, plain_text};
use crate::site::media::pictures::{Derived, EXTENSIONS};
use maud::{Markup, html};
use std::collections::BTreeMap;

/// A picture, with the links that show it.
pub(super) struct Shown {
    full: String,
    thumbnail: String,
    size: (u32, u32),
    shown_size: (u32, u32),
    is_pixel_art: bool,
}

impl Shown {
    fn full_size(&self, description: &str) -> Markup {
        self.tag(&self.full, description, self.is_pixel_art, None)
    }

    pub(super) fn small(&self, description: &str) -> Markup {
        self.tag(
            &self.thumbnail,
            description,
            self.is_pixel_art && self.thumbnail == self.full,
            Some("lazy"),
        )
    }

    /// The ratio is given, as a picture in mode 0 or 2 does not have that of its file. A style sheet
    /// enlarges pixel art by multiplying `--pixels`, its width.
    fn tag(
        &self,
        source: &str,
        description: &str,
        is_sharp: bool,
        loading: Option<&str>,
    ) -> Markup {
        let (width, height) = self.shown_size;
        let sharp = if is_sharp {
            ";image-rendering:pixelated"
        } else {
            ""
        };
        html! {
            img.pixel-art[is_sharp] src=(source) alt=(description) width=(width) height=(height) loading=[loading]
                style={ "--pixels:" (width) ";aspect-ratio:" (width) "/" (height) (sharp) };
        }
    }
}

impl Renderer<'_> {
    /// Reads a picture, and reports its fault at the line that names it.
    pub(super) fn shown(&mut self, address: &Address, line: &Span) -> Option<Shown> {
        let made = self.visit.picture(address)?;
        self.rendered
            .inputs
            .extend(made.inputs.iter().map(|(path, _)| path.clone()));
        self.rendered
            .faulty
            .extend(made.value.is_err().then(|| address.clone()));
        let picture = made
            .value
            .as_ref()
            .map_err(|fault| self.visit.report([fault.clone().at(line)]))
            .ok()?;
        let derived =
            |file: &Option<Derived>| file.as_ref().map(|it| address.with_suffix(it.suffix));
        let full = derived(&picture.converted).unwrap_or_else(|| address.clone());
        let thumbnail = derived(&picture.thumbnail).unwrap_or_else(|| full.clone());
        Some(Shown {
            full: self.link_to_file(&full),
            thumbnail: self.link_to_file(&thumbnail),
            size: picture.size,
            shown_size: picture.shown_size,
            is_pixel_art: picture.is_pixel_art,
        })
    }

    /// The picture that a folder's settings name, or else its `picture.jpg` in any format.
    pub(super) fn picture_of(&self, folder: &Address) -> Option<Address> {
        let listed = self.visit.folder(folder)?;
        if let Some(path) = listed.settings.span("PICTURE") {
            return self
                .visit
                .find_files(folder, path, EXTENSIONS)
                .into_iter()
                .next();
        }
        let is_it = |name: &&String| {
            stem(name).eq_ignore_ascii_case("picture") && has_any_extension(name, EXTENSIONS)
        };
        listed
            .entries
            .keys()
            .find(is_it)
            .map(|name| folder.join(name))
    }

    fn pictures_named(&self, path: &Span) -> Vec<Address> {
        self.visit.find_files(&self.page.folder(), path, EXTENSIONS)
    }

    pub(super) fn caption(&mut self, title: &[Inline]) -> Markup {
        html! { @if !title.is_empty() { figcaption { (self.inlines(title)) } } }
    }

    pub(super) fn image(&mut self, item: &Item) -> Option<Markup> {
        let address = self.pictures_named(&item.path).into_iter().next()?;
        let picture = self.shown(&address, &item.path)?;
        Some(
            html! { figure.image { (picture.full_size(&description(&item.title, &address))) (self.caption(&item.title)) } },
        )
    }

    pub(super) fn images(&mut self, items: &[Item], is_descending: bool) -> Markup {
        // A picture that is named twice is shown once, with the first title that it was given.
        let mut sorted = BTreeMap::<_, &Item>::new();
        for item in items {
            for address in self.pictures_named(&item.path) {
                let kept = sorted
                    .entry((sort_key(&address.to_string()), address))
                    .or_insert(item);
                if kept.title.is_empty() {
                    *kept = item;
                }
            }
        }
        let mut sorted = Vec::from_iter(sorted);
        if is_descending {
            sorted.reverse();
        }
        html! {
            div.images {
                @for ((_, address), item) in sorted {
                    @if let Some(picture) = self.shown(&address, &item.path) {
                        figure {
                            a href=(picture.full) data-pixel-art[picture.is_pixel_art] { (picture.small(&description(&item.title, &address))) }
                            (self.caption(&item.title))
                        }
                    }
                }
            }
        }
    }

    pub(super) fn screen(
        &mut self,
        tag: &Span,
        path: Option<&Span>,
        title: &[Inline],
        gates: &[Gate],
    ) -> Option<Markup> {
        let address = match path {
            Some(path) => self.pictures_named(path).into_iter().next()?,
            None => self.picture_of(&self.page.folder()).or_else(|| {
                let message = tr!(
                    "this `SCREEN` has no `IMAGE=`, and its folder has no `picture.jpg`",
                    "ce bloc `SCREEN` n'a pas d'`IMAGE=`, et son dossier pas de `picture.jpg`"
                );
                self.visit
                    .report([Diagnostic::error("missing-file", message).at(tag)]);
                None
            })?,
        };
        let picture = self.shown(&address, path.unwrap_or(tag))?;
        let (width, height) = picture.size;
        for gate in gates
            .iter()
            .filter(|gate| is_outside(&gate.shape, picture.size))
        {
            let message = tr!(
                "this gate is outside its picture, which is {width}×{height}",
                "cette porte est hors de son image, qui fait {width}×{height}"
            );
            self.visit
                .report([Diagnostic::warning("gate-outside-picture", message).at(&gate.span)]);
        }
        let gates = Vec::from_iter(
            gates
                .iter()
                .filter_map(|gate| Some((&gate.shape, self.target(&gate.target)?))),
        );
        // Each gate has a layer of its own, so that the first is both on top and first for the
        // keyboard. The layers are placed here, so that they work with any style sheet.
        let layer = "position:absolute;inset:0;width:100%;height:100%;pointer-events:none;z-index:";
        Some(html! {
            figure.screen {
                (self.caption(title))
                div.gates style="position:relative;isolation:isolate;display:inline-grid;max-width:100%" {
                    (picture.full_size(&description(title, &address)))
                    @for (rank, (shape, link)) in gates.iter().enumerate() {
                        svg viewBox={ "0 0 " (width) " " (height) } preserveAspectRatio="none" fill="transparent" style={ (layer) (gates.len() - rank) } {
                            a href=(link.href) aria-label=(link.label) pointer-events="fill" {
                                title { (link.label) }
                                (outline(shape))
                            }
                        }
                    }
                }
            }
        })
    }
}

/// What a screen reader says for a picture.
fn description(title: &[Inline], address: &Address) -> String {
    if title.is_empty() {
        stem(address.name()).to_owned()
    } else {
        plain_text(title)
    }
}

fn outline(shape: &Shape) -> Markup {
    match shape {
        Shape::Circle {
            centre: [x, y],
            radius,
        } => html! { circle cx=(x) cy=(y) r=(radius) {} },
        Shape::Polygon(points) => {
            html! { polygon points={ @for [x, y] in points { (x) "," (y) " " } } {} }
        }
    }
}

/// Whether a shape lies wholly beyond one of a picture's edges.
fn is_outside(shape: &Shape, (width, height): (u32, u32)) -> bool {
    let corners = match *shape {
        Shape::Circle {
            centre: [x, y],
            radius,
        } => &vec![[x - radius, y - radius], [x + radius, y + radius]],
        Shape::Polygon(ref points) => points,
    };
    [width, height].into_iter().enumerate().any(|(axis, end)| {
        corners.iter().all(|it| it[axis] <= 0.0) || corners.iter().all(|it| it[axis] >= end as f32)
    })
}
