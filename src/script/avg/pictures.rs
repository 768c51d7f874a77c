//! Reads the pictures of views, sprites, and the settings for converting each picture.

use super::Reader;
use super::arguments::{after, expected, split_list, trim, without_comment};
use super::keywords::{ArgumentKind, Word};
use super::lines::Line;
use super::symbols::Kind;
use crate::diagnostic::{Diagnostic, Span, tr};
use crate::game::{Asset, Entity, Picture, Sprite, ViewId};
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
    pub fn view_pictures(&mut self) {
        let slice = |line: &Line| line.arguments.get(2).and_then(numbers_or_path);
        let first_slice = self.script.all("IMAGE").find(|line| slice(line).is_some());
        let container = self.container("IMAGE", first_slice);
        let mut drawn = BTreeMap::new();
        for line in self.script.all("IMAGE") {
            let (id, sides) = match &line.arguments[..] {
                [view, sides, _] => (self.view(view), self.sides(sides)),
                [view, _] => (self.view(view), None),
                _ => (self.view_above(line), None),
            };
            let asset = match slice(line) {
                Some(numbers) => self.picture_slice(line, &numbers, container.as_ref()),
                None => self.own_file(&line.arguments[line.arguments.len() - 1]),
            };
            let picture = asset.and_then(|asset| self.picture(asset));
            let Some(id) = id else { continue };
            if let Some(first) = drawn.insert(id, line) {
                let name = self
                    .game
                    .names
                    .get(Entity::View(id))
                    .map(|it| it.text.clone());
                let name = name.unwrap_or_default();
                let what = tr!("the picture of view {name}", "l'image de la vue {name}");
                self.given_twice(&what, line, first);
            }
            if let Some(view) = self.game.views.get_mut(&id) {
                view.picture = picture;
                view.sides |= sides.unwrap_or(0);
                // A picture with no side of its own goes wherever there is room.
                self.game.pack_sides |= view.sides == 0;
            }
        }
        for view in self.game.views.values_mut() {
            view.sides = view.sides.max(1);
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
            return self.report.fail(fault.hint(self.script.usage(line)));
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
            let (name, first) = (line.directive.name, &line.arguments[0]);
            let names_no_view = name == "RENDU"
                && Word::find(ArgumentKind::Rendering, first.text()).is_some()
                && self.symbols.find(Kind::View, first).is_none();
            let (image, values) = match names_no_view {
                true => (self.view_above(line).map(Image::View), &line.arguments[..]),
                false => (self.image(first), &line.arguments[1..]),
            };
            if values.is_empty() {
                let fault = expected(
                    &tr!("a setting", "un réglage"),
                    &after(first, first.text().len()),
                );
                self.report.push(fault.hint(self.script.usage(line)));
            }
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
        let what = tr!(
            "a mode or a kind of dithering",
            "un mode ou un choix de tramage"
        );
        Some(
            match self
                .expect_keyword(ArgumentKind::Rendering, span, &what)?
                .name
            {
                "MODE0" => Rendering::Mode(0),
                "MODE1" => Rendering::Mode(1),
                "MODE2" => Rendering::Mode(2),
                name => Rendering::Dither(name == "TRAMAGE"),
            },
        )
    }

    fn image(&mut self, span: &Span) -> Option<Image> {
        let is_view = Kind::View.is_number(span)
            || [Kind::View, Kind::Room]
                .iter()
                .any(|&kind| self.symbols.find(kind, span).is_some());
        let sprite = "SPRITE";
        let start = span.text().get(..sprite.len());
        match Word::find(ArgumentKind::Picture, span.text()).map(|word| word.name) {
            _ if is_view => self.view(span).map(Image::View),
            Some("INTRO") => Some(Image::Intro),
            Some("FIN") => Some(Image::Ending),
            _ if start.is_some_and(|start| start.eq_ignore_ascii_case(sprite)) => self
                .id(Kind::Sprite, &trim(&after(span, sprite.len())))
                .map(Image::Sprite),
            _ => {
                let ending = self.spell(ArgumentKind::Picture, "FIN");
                let hint = tr!(
                    "write a room, a view, `SPRITE sprite`, `INTRO` or `{ending}`",
                    "écrivez une salle, une vue, `SPRITE sprite`, `INTRO` ou `{ending}`"
                );
                let names = self
                    .symbols
                    .names(Kind::View)
                    .chain(self.symbols.names(Kind::Room));
                let fault = expected(&tr!("a picture", "une image"), span).hint(hint);
                self.report.fail(fault.suggest(span.text(), names))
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
