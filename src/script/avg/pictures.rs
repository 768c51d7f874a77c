//! Reads views, their pictures, sprites, and the settings for converting each picture.

use super::Reader;
use super::arguments::{after, expected, keyword, split_list, trim, without_comment};
use super::lines::Line;
use super::names::Kind;
use crate::diagnostic::{Diagnostic, Span, tr};
use crate::game::{Asset, Picture, Sprite, TextId, View, ViewId};
use crate::script::assets;
use crate::text::parse_number;
use std::collections::BTreeMap;

/// The picture that `#RENDU` or `#PALETTE` speaks of.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Image {
    View(ViewId),
    Sprite(u8),
    Intro,
    Ending,
}

#[derive(Clone, Copy)]
enum Rendering {
    Mode(u8),
    Dither(bool),
}

/// Splits an argument that is either numbers or a file's name. Returns the numbers, or `None` for a
/// name.
pub fn numbers_or_path(last: &Span) -> Option<Vec<Span>> {
    let items = split_list(&without_comment(last));
    parse_number(items.first()?.text()).map(|_| items)
}

impl Reader<'_> {
    pub fn views(&mut self) {
        self.rising_order("VUE");
        for line in self.script.all("VUE") {
            let view = View {
                sides: self.sides(&line.arguments[1]).unwrap_or(1),
                label: self.label(&line.arguments[2]).unwrap_or(TextId(0)),
                picture: None,
                zones: Vec::new(),
                span: line.span.clone(),
            };
            self.game.views.extend(line.id().map(|id| (id, view)));
        }
        self.view_pictures();
    }

    fn sides(&mut self, mask: &Span) -> Option<u8> {
        self.number(
            mask,
            1..=u8::MAX,
            &tr!("a mask of sides", "un masque de faces"),
        )
    }

    fn view_pictures(&mut self) {
        let is_slice = |line: &Line| numbers_or_path(&line.arguments[2]).is_some();
        let first_slice = self.script.all("IMAGE").find(|line| is_slice(line));
        let container = self.container("IMAGE", first_slice);
        let mut drawn = BTreeMap::new();
        for line in self.script.all("IMAGE") {
            let id = self.id(Kind::View, &line.arguments[0]);
            let sides = self.sides(&line.arguments[1]);
            let asset = match numbers_or_path(&line.arguments[2]) {
                Some(numbers) => self.picture_slice(line, &numbers, container.as_ref()),
                None => self.own_file(&line.arguments[2]),
            };
            let picture = asset.and_then(|asset| self.picture(asset));
            let Some(id) = id else { continue };
            if let Some(first) = drawn.insert(id, line) {
                self.given_twice(
                    &tr!("the picture of view {id}", "l'image de la vue {id}"),
                    line,
                    first,
                );
            }
            if let Some(view) = self.game.views.get_mut(&id) {
                view.picture = picture;
                view.sides |= sides.unwrap_or(0);
            }
        }
    }

    fn picture_slice(
        &mut self,
        line: &Line,
        numbers: &[Span],
        container: Option<&(Asset, u64)>,
    ) -> Option<Asset> {
        let place = without_comment(&line.arguments[2]);
        let [start, length] = numbers else {
            let fault = expected(
                &tr!("a start and a length", "un début et une longueur"),
                &place,
            );
            return self.report.fail(fault.hint(line.directive.usage()));
        };
        let start = self.offset(start);
        let length = self.number(
            length,
            1..=u64::from(u32::MAX),
            &tr!("a length", "une longueur"),
        );
        let (file, offset) = container?;
        self.reported(assets::slice(file, offset + start?, Some(length?), &place))
    }

    /// The shared file that `#NOM_x` names, and the offset that `#OFFSET_x` gives. The file is only
    /// opened if a line needs it.
    pub fn container(&mut self, x: &str, needed_by: Option<&Line>) -> Option<(Asset, u64)> {
        let name = self.only(&format!("NOM_{x}"));
        let offset = self.only(&format!("OFFSET_{x}"));
        let offset = offset.map_or(Some(0), |line| self.offset(&line.arguments[0]));
        let needed_by = needed_by?;
        if name.is_none() && !self.script.is_partial {
            self.report.push(
                Diagnostic::error(
                    "no-file-named",
                    tr!(
                        "this is a place in a file, but no file is named",
                        "ceci est une position dans un fichier, mais aucun fichier n'est nommé"
                    ),
                )
                .at(&without_comment(needed_by.arguments.last()?))
                .hint(tr!(
                    "name it with `#NOM_{x} fichier`",
                    "nommez-le avec `#NOM_{x} fichier`"
                )),
            );
        }
        self.file(&name?.arguments[0]).zip(offset)
    }

    pub fn file(&mut self, name: &Span) -> Option<Asset> {
        if self.report.is_full() {
            return None;
        }
        // A file that many lines name is held once.
        if let Some(known) = self
            .opened
            .get(name.text())
            .filter(|it| it.span.path() == name.path())
        {
            return Some(Asset {
                span: name.clone(),
                ..known.clone()
            });
        }
        let asset = self.reported(assets::open(self.files, name))?;
        self.opened.insert(name.text().to_owned(), asset.clone());
        Some(asset)
    }

    /// Opens a file that is named where V0.2 expects an offset in a shared file, which is an
    /// extension.
    pub fn own_file(&mut self, name: &Span) -> Option<Asset> {
        self.report.extension(
            name,
            &tr!("a file's name here", "un nom de fichier à cet endroit"),
        );
        self.file(name)
    }

    pub fn picture(&mut self, asset: Asset) -> Option<Picture> {
        self.reported(assets::picture(self.files, asset))
    }

    pub fn sprites(&mut self) {
        for line in self.script.all("SPRITE") {
            let at = self.point(&line.arguments[1..3]);
            let picture = (self.file(&line.arguments[3])).and_then(|asset| self.picture(asset));
            if let (Some(id), Some(at), Some(picture)) = (line.id(), at, picture) {
                self.game.sprites.insert(id, Sprite { picture, at });
            }
        }
    }

    pub fn picture_settings(&mut self) {
        let mut given = BTreeMap::new();
        for line in self.script.all("RENDU").chain(self.script.all("PALETTE")) {
            let (name, values) = (line.directive.name, &line.arguments[1..]);
            let image = self.image(&line.arguments[0]);
            let (renderings, colours) = match name {
                "RENDU" => (self.each(values, Self::rendering), None),
                _ => (None, self.each(values, Self::colour)),
            };
            let Some(image) = image else { continue };
            if let Some(first) = given.insert((image, name), line) {
                self.given_twice(
                    &tr!("for this picture, `#{name}`", "pour cette image, `#{name}`"),
                    line,
                    first,
                );
            }
            let Some(picture) = self.picture_of(image) else {
                // The picture's own line may be at fault, and has then been reported.
                if !self.report.has_errors() {
                    let message = tr!(
                        "this has no effect: there is no picture here",
                        "ceci est sans effet : il n'y a pas d'image ici"
                    );
                    self.report
                        .push(Diagnostic::warning("no-effect", message).at(&line.arguments[0]));
                }
                continue;
            };
            picture
                .inks
                .extend((0..).zip(colours.into_iter().flatten()));
            for rendering in renderings.into_iter().flatten() {
                match rendering {
                    Rendering::Mode(mode) => picture.mode = Some(mode),
                    Rendering::Dither(dither) => picture.dither = dither,
                }
            }
        }
    }

    fn rendering(&mut self, span: &Span) -> Option<Rendering> {
        let renderings = [
            ("MODE0", Rendering::Mode(0)),
            ("MODE1", Rendering::Mode(1)),
            ("MODE2", Rendering::Mode(2)),
            ("TRAMAGE", Rendering::Dither(true)),
            ("SANS_TRAMAGE", Rendering::Dither(false)),
        ];
        self.choice(
            span,
            &renderings,
            &tr!(
                "a mode or a kind of dithering",
                "un mode ou un choix de tramage"
            ),
        )
    }

    fn image(&mut self, span: &Span) -> Option<Image> {
        let sprite = "SPRITE";
        let start = span.text().get(..sprite.len());
        match keyword(span).as_str() {
            "INTRO" => Some(Image::Intro),
            "FIN" => Some(Image::Ending),
            _ if parse_number(span.text()).is_some() => self.id(Kind::View, span).map(Image::View),
            _ if start.is_some_and(|start| start.eq_ignore_ascii_case(sprite)) => self
                .id(Kind::Sprite, &trim(&after(span, sprite.len())))
                .map(Image::Sprite),
            _ => {
                let hint = tr!(
                    "write a view's number, `SPRITE numero`, `INTRO` or `FIN`",
                    "écrivez le numéro d'une vue, `SPRITE numero`, `INTRO` ou `FIN`"
                );
                self.report
                    .fail(expected(&tr!("a picture", "une image"), span).hint(hint))
            }
        }
    }

    fn picture_of(&mut self, image: Image) -> Option<&mut Picture> {
        let game = &mut self.game;
        match image {
            Image::View(id) => game.views.get_mut(&id)?.picture.as_mut(),
            Image::Sprite(id) => Some(&mut game.sprites.get_mut(&id)?.picture),
            Image::Intro => game.intro.picture.as_mut(),
            Image::Ending => game.ending.picture.as_mut(),
        }
    }
}
