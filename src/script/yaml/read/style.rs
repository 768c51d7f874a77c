//! Reads panels, pictures and colours, and warns of the styling that a CPC cannot show.

use super::Reader;
use super::fields::Fields;
use crate::diagnostic::{Diagnostic, tr};
use crate::game::Colour;
use crate::media::picture::{COLOURS, rgb};
use crate::script::yaml::keys::{self, Key};
use crate::script::yaml::scalar::Scalar;
use crate::script::yaml::syntax::{Colours, Cues, POSITIONS, Panel, Picture, Screen};
use crate::script::yaml::tree::{Node, Value};

/// The index of `top` in [`POSITIONS`].
const DEFAULT_POSITION: usize = 1;

/// The CSS colour names, each with a second name and the CPC colour that stands for it.
const NAMED_COLOURS: [([&str; 2], Colour); 19] = [
    (["black", "noir"], 0),
    (["navy", "marine"], 1),
    (["blue", "bleu"], 2),
    (["maroon", "bordeaux"], 3),
    (["brown", "marron"], 3),
    (["purple", "violet"], 4),
    (["red", "rouge"], 6),
    (["magenta", "fuchsia"], 8),
    (["green", "vert"], 9),
    (["teal", "sarcelle"], 10),
    (["olive", "kaki"], 12),
    (["grey", "gris"], 13),
    (["gray", "silver"], 13),
    (["orange", "orange"], 15),
    (["pink", "rose"], 16),
    (["lime", "citron"], 18),
    (["cyan", "aqua"], 20),
    (["yellow", "jaune"], 24),
    (["white", "blanc"], 26),
];

impl Reader<'_> {
    /// Warns of each of these keys, the first time that it is met.
    pub fn ignore(&mut self, fields: &Fields, keys: &[Key]) {
        for &key in keys {
            if let Some(written) = fields.written(key)
                && self.ignored.insert(key)
            {
                let mut fault = Diagnostic::warning(
                    "meaningless-on-cpc",
                    tr!(
                        "`{written}` has no meaning here on a CPC, and is ignored",
                        "`{written}` n'a pas de sens ici sur un CPC, et sera ignoré"
                    ),
                );
                if matches!(key, Key::Background | Key::TextColour) {
                    fault = fault.hint(tr!(
                        "the whole game has one set of colours, given at the top of the file",
                        "tout le jeu a les mêmes couleurs, données en tête du fichier"
                    ));
                }
                self.report.push(fault.at(&written.span()));
            }
        }
    }

    pub fn ignore_style(&mut self, fields: &Fields) {
        self.ignore(fields, &[Key::Markdown, Key::Size, Key::Font]);
        self.ignore(fields, &[Key::Background, Key::TextColour]);
    }

    pub fn colours(&mut self, root: &Fields) -> Colours {
        self.ignore(root, &[Key::Markdown, Key::Size, Key::Font]);
        Colours {
            paper: self.colour(root, Key::Background),
            ink: self.colour(root, Key::TextColour),
            accent: self.colour(root, Key::AccentColour),
        }
    }

    fn colour(&mut self, fields: &Fields, key: Key) -> Option<Colour> {
        let written = self.text(fields, key)?;
        let named = NAMED_COLOURS.iter().find(|(names, _)| written.is(names));
        let number = written.number().filter(|&it| it < COLOURS);
        let colour = named.map(|&(_, colour)| colour).or(number);
        colour
            .or_else(|| nearest_to_hex(written.text()))
            .or_else(|| {
                let message = tr!(
                    "`{written}` is not a colour that a CPC knows, and is ignored",
                    "`{written}` n'est pas une couleur connue d'un CPC, et sera ignoré"
                );
                let fault = Diagnostic::warning("unknown-colour", message)
                    .at(&written.span())
                    .hint(tr!(
                        "write `\"#rrggbb\"`, a name such as `navy`, or a number from 0 to 26",
                        "écrivez `\"#rrvvbb\"`, un nom comme `marine`, ou un numéro de 0 à 26"
                    ));
                let names = NAMED_COLOURS.iter().flat_map(|(names, _)| *names);
                self.report.fail(fault.suggest(written.text(), names))
            })
    }

    pub fn cues(&mut self, fields: &Fields) -> Cues {
        let mut hud = Vec::new();
        for name in self.scalars(fields.items(Key::ClearHud)) {
            let positions = match name.is(&["all", "tout", "true"]) {
                true => Vec::from_iter(0..POSITIONS.len()),
                false => Vec::from_iter(self.position(&name)),
            };
            hud.extend(positions.into_iter().map(|position| Panel {
                position,
                text: Vec::new(),
                span: name.span(),
            }));
        }
        hud.extend(self.each(fields, Key::Hud, Self::panel));
        Cues {
            hud,
            picture: self.picture(fields),
            tune: self.text(fields, Key::Tune),
            sound: self.text(fields, Key::Sound),
        }
    }

    pub fn panel(&mut self, node: &Node) -> Option<Panel> {
        let fields = match &node.value {
            Value::Scalar(text) => Fields::only(Key::Text, text, node),
            _ => self.fields(node, keys::PANEL, &tr!("a panel", "un panneau"))?,
        };
        self.ignore(&fields, &[Key::Width, Key::Height]);
        self.ignore_style(&fields);
        Some(Panel {
            position: match self.text(&fields, Key::Position) {
                Some(name) => self.position(&name)?,
                None => DEFAULT_POSITION,
            },
            text: self.prose(&fields, Key::Text),
            span: fields.span,
        })
    }

    fn position(&mut self, name: &Scalar) -> Option<usize> {
        let names = POSITIONS.iter().map(|names| &names[..]);
        self.one_of(name, &Vec::from_iter(names.zip(0..)))
    }

    fn picture(&mut self, owner: &Fields) -> Option<Picture> {
        let node = owner.node(Key::Picture)?;
        let fields = match &node.value {
            Value::Scalar(file) => Fields::only(Key::File, file, node),
            _ => self.fields(node, keys::PICTURE, &tr!("a picture", "une image"))?,
        };
        let modes = [(&["0"][..], 0), (&["1"], 1), (&["2"], 2)];
        let mode = self.text(&fields, Key::Mode).and_then(|written| {
            let number = written.number().filter(|&mode: &u8| mode <= 2);
            number.or_else(|| self.one_of(&written, &modes))
        });
        Some(Picture {
            mode,
            dither: self.is_true(&fields, Key::Dither),
            file: self.required(&fields, Key::File)?,
        })
    }

    pub fn screen(&mut self, root: &Fields, key: Key) -> Screen {
        let fields = root.node(key).and_then(|node| match &node.value {
            Value::Scalar(text) => Some(Fields::only(Key::Text, text, node)),
            _ => self.fields(node, keys::SCREEN, &tr!("a screen", "un écran")),
        });
        fields.map_or_else(Screen::default, |fields| Screen {
            picture: self.picture(&fields),
            text: fields.node(Key::Text).and_then(|text| self.scalar(text)),
            tune: self.text(&fields, Key::Tune),
        })
    }
}

/// The CPC colour nearest to `#rgb` or `#rrggbb`.
fn nearest_to_hex(text: &str) -> Option<Colour> {
    let digits = text.strip_prefix('#')?.chars().map(|it| it.to_digit(16));
    let wanted = match digits.collect::<Option<Vec<_>>>()?[..] {
        [red, green, blue] => [red, green, blue].map(|digit| digit * 17),
        [r, rr, g, gg, b, bb] => [r * 16 + rr, g * 16 + gg, b * 16 + bb],
        _ => return None,
    };
    (0..COLOURS).min_by_key(|&colour| {
        let pairs = rgb(colour).into_iter().zip(wanted);
        (pairs.map(|(has, wants)| wants.abs_diff(has.into()))).sum::<u32>()
    })
}
