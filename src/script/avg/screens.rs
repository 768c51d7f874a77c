//! Reads the intro and the ending, whose directives differ only by their prefix.

use super::Reader;
use super::arguments::{after, expected, trim};
use super::lines::Line;
use super::symbols::Kind;
use crate::diagnostic::{Diagnostic, Span, tr};
use crate::game::{Asset, Colour, Phrase, Picture, Piece, Screen};
use crate::script::assets;
use std::collections::BTreeMap;

const LAST_MODE: u8 = 2;
const LAST_PEN: u8 = 15;
const COLUMNS: usize = 40;

impl<'a> Reader<'a> {
    pub fn screens(&mut self) {
        self.game.intro = self.screen("INTRO", "PROLOGUE");
        self.game.ending = self.screen("FIN", "EPILOGUE");
    }

    /// Reads one screen. `prose` is the directive that gives its whole text and turns it all on.
    fn screen(&mut self, prefix: &str, prose: &str) -> Screen {
        let prose = self.only(prose);
        let mut screen = Screen {
            picture: self.screen_picture(prefix, prose),
            paper: self.screen_colour(&format!("{prefix}_TXTCOULFOND")),
            ink: self.screen_colour(&format!("{prefix}_TXTCOULTEXTE")),
            tune: self.screen_tune(prefix),
            ..Screen::default()
        };
        let lines: Vec<_> = self.script.all(&format!("{prefix}_TEXTE")).collect();
        let mut texts = Vec::from_iter(lines.iter().filter_map(|line| self.screen_line(line)));
        texts.extend(
            prose
                .and_then(|line| self.wrapped(&line.arguments[0]))
                .into_iter()
                .flatten(),
        );
        let switch =
            prose.or_else(|| self.switch(&format!("{prefix}_AVECTEXTE"), lines.first().copied()));
        let font = self.only(&format!("{prefix}_TXTFONT"));
        screen.font = self.file_at(
            font.filter(|_| switch.is_some()),
            &format!("{prefix}_OFFSET_FONTE"),
        );
        if let Some(switch) = switch {
            screen.lines = texts;
            if lines.is_empty() && prose.is_none() {
                let hint = tr!(
                    "write it with `#{prefix}_TEXTE >texte`",
                    "écrivez-le avec `#{prefix}_TEXTE >texte`"
                );
                let fault = Diagnostic::warning(
                    "no-effect",
                    tr!(
                        "there is no text to show",
                        "il n'y a aucun texte à afficher"
                    ),
                )
                .at(&switch.span);
                self.report.push(fault.hint(hint));
            } else if font.is_none() {
                let message = tr!(
                    "V0.2 wants a font for this text, from `#{prefix}_TXTFONT`",
                    "la V0.2 exige une police pour ce texte, donnée par `#{prefix}_TXTFONT`"
                );
                self.report.if_strict(&switch.span, message);
            }
        }
        screen
    }

    /// Finds the directive that turns on a part of a screen, and warns if `content` is given
    /// without it.
    fn switch(&mut self, directive: &str, content: Option<&Line>) -> Option<&'a Line> {
        self.only(directive).or_else(|| {
            let directive = self.script.spell(directive);
            let message = tr!(
                "this is not shown without `{directive}`",
                "ceci ne s'affiche pas sans `{directive}`"
            );
            self.report
                .fail(Diagnostic::warning("no-effect", message).at(&content?.keyword))
        })
    }

    /// Opens the file that the line `name` names, from the offset that the directive `offset`
    /// gives, if any.
    fn file_at(&mut self, name: Option<&Line>, offset: &str) -> Option<Asset> {
        let offset = self.only(offset);
        let start = offset.map(|line| self.offset(&line.arguments[0]));
        let name = name?;
        let file = self.file(&name.arguments[0]);
        let Some(offset) = offset else { return file };
        let mut lines = self.script.lines.iter().map(|line| line.directive.name);
        let names = [offset.directive.name, name.directive.name];
        if lines.find(|directive| names.contains(directive)) == Some(names[1]) {
            let message = tr!(
                "V0.2 wants this before `#{}`",
                "la V0.2 exige que ceci précède `#{}`",
                names[1]
            );
            self.report.if_strict(&offset.span, message);
        }
        let (file, start) = (file?, start??);
        let rest = self.reported(assets::slice(&file, start, None, &offset.arguments[0]))?;
        Some(Asset {
            span: file.span,
            ..rest
        })
    }

    /// Reads a text, and cuts it into the rows of the screen.
    fn wrapped(&mut self, argument: &Span) -> Option<Vec<Phrase>> {
        let (pieces, span) = self.pieces_of(argument)?;
        let text = match &pieces[..] {
            [] => "",
            [Piece::Literal(text)] => text,
            _ => {
                let message = tr!(
                    "this text cannot hold a variable or a condition",
                    "ce texte ne peut contenir ni variable ni condition"
                );
                return (self.report).fail(Diagnostic::error("expected-value", message).at(&span));
            }
        };
        let rows = textwrap::wrap(text, COLUMNS).into_iter();
        let rows = rows.map(|row| Phrase {
            text: row.into_owned(),
            span: span.clone(),
        });
        Some(rows.collect())
    }

    fn screen_picture(&mut self, prefix: &str, prose: Option<&'a Line>) -> Option<Picture> {
        let name = self.only(&format!("{prefix}_NOM_IMAGE"));
        let switch = name
            .and(prose)
            .or_else(|| self.switch(&format!("{prefix}_AVECIMAGE"), name));
        if let (Some(switch), None, false) = (switch, name, self.script.is_partial) {
            self.report.push(
                Diagnostic::error(
                    "no-effect",
                    tr!(
                        "there is no picture to show",
                        "il n'y a aucune image à afficher"
                    ),
                )
                .at(&switch.span)
                .hint(tr!(
                    "name its file with `#{prefix}_NOM_IMAGE fichier`",
                    "nommez son fichier avec `#{prefix}_NOM_IMAGE fichier`"
                )),
            );
        }
        let mode = self.only(&format!("{prefix}_MODEECR"));
        let mode = mode.and_then(|line| {
            self.number(&line.arguments[0], 0..=LAST_MODE, &tr!("a mode", "un mode"))
        });
        let inks = self.inks(&format!("{prefix}_COUL"));
        let asset = self.file_at(switch.and(name), &format!("{prefix}_OFFSET_IMAGE"))?;
        Some(Picture {
            mode,
            inks,
            ..self.picture(asset)?
        })
    }

    fn inks(&mut self, directive: &str) -> BTreeMap<u8, Colour> {
        let (mut inks, mut given) = (BTreeMap::new(), BTreeMap::new());
        for line in self.script.all(directive) {
            let pen = self.number(
                &line.arguments[0],
                0..=LAST_PEN,
                &tr!("an ink's number", "le numéro d'une encre"),
            );
            inks.extend(pen.zip(self.colour(&line.arguments[1])));
            if let Some(pen) = pen
                && let Some(first) = given.insert(pen, line)
            {
                self.given_twice(
                    &tr!("the colour of ink {pen}", "la couleur de l'encre {pen}"),
                    line,
                    first,
                );
            }
        }
        inks
    }

    fn screen_colour(&mut self, directive: &str) -> Option<Colour> {
        let line = self.only(directive)?;
        self.colour(&line.arguments[0])
    }

    fn screen_line(&mut self, line: &Line) -> Option<Phrase> {
        let (written, trimmed) = (&line.arguments[0], trim(&line.arguments[0]));
        if !trimmed.text().starts_with('>') {
            let fault = expected(&tr!("`>` before the text", "`>` avant le texte"), &trimmed);
            return self.report.fail(fault.hint(self.script.usage(line)));
        }
        let wording = self
            .report
            .wording(&after(written, written.text().find('>')? + 1));
        let length = wording.text.trim_end().chars().count();
        if length > COLUMNS {
            let message = tr!(
                "this line has {length} characters, and a row of the screen has {COLUMNS}",
                "cette ligne a {length} caractères, et une ligne de l'écran n'en a que {COLUMNS}"
            );
            self.report
                .push(Diagnostic::warning("line-too-long", message).at(&wording.span));
        }
        Some(wording)
    }

    fn screen_tune(&mut self, prefix: &str) -> Option<u8> {
        let switch = self.only(&format!("{prefix}_AVECMUSIQUE"));
        if let Some(line) = self.only(&format!("{prefix}_MUSIQUE")) {
            return self.id(Kind::Tune, &line.arguments[0]);
        }
        let switch = switch?;
        if self.symbols.is_empty(Kind::Tune) && self.symbols.is_complete(Kind::Tune) {
            let fault = Diagnostic::warning(
                "no-effect",
                tr!(
                    "there is no tune to play",
                    "il n'y a aucune musique à jouer"
                ),
            )
            .at(&switch.span);
            self.report.push(fault.hint(tr!(
                "declare one with `#MUSIQUE_JEU`",
                "déclarez-en une avec `#MUSIQUE_JEU`"
            )));
        }
        self.game.tunes.keys().next().copied()
    }
}
