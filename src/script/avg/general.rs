//! Reads the settings of the game as a whole: its name, language and colours, its starting rooms,
//! and the rooms that win or lose.

use super::Reader;
use super::arguments::expected;
use super::names::Kind;
use crate::diagnostic::{Diagnostic, tr};
use crate::game::{Language, MAX_TITLE_LENGTH, Outcome, RoomId, Tile};
use crate::media::font;
use crate::script::checks::ways_out;
use std::path::Path;

impl Reader<'_> {
    pub fn general(&mut self, script: &Path) {
        self.game.title = self.title().unwrap_or_else(|| {
            let name = script.file_stem().unwrap_or_default().to_string_lossy();
            let (name, _) = font::printable(&name.replace('\n', " "));
            name.chars().take(MAX_TITLE_LENGTH).collect()
        });
        if let Some(line) = self.only("LANGUE") {
            let languages = [("FR", Language::French), ("EN", Language::English)];
            let language = self.choice(
                &line.arguments[0],
                &languages,
                &tr!("a language", "une langue"),
            );
            self.game.language = language.unwrap_or_default();
        }
        if let Some(line) = self.only("FACES") {
            let auto = self.choice(
                &line.arguments[0],
                &[("AUTO", ())],
                &tr!("a way to fill the sides", "une façon de remplir les faces"),
            );
            self.game.pack_sides = auto.is_some();
        }
        self.game.starts = self.starts(script).unwrap_or_default();
        self.outcomes(script);
    }

    fn title(&mut self) -> Option<String> {
        let span = &self.only("NOM_JEU")?.arguments[0];
        let title = self.report.wording(span).text;
        match title.chars().count() {
            0 => self
                .report
                .fail(expected(&tr!("the game's name", "le nom du jeu"), span)),
            1..=MAX_TITLE_LENGTH => Some(title),
            length => {
                let message = tr!(
                    "a game's name has at most {MAX_TITLE_LENGTH} characters, not {length}",
                    "le nom d'un jeu a au plus {MAX_TITLE_LENGTH} caractères, et celui-ci en a {length}"
                );
                self.report
                    .fail(Diagnostic::error("title-too-long", message).at(span))
            }
        }
    }

    fn starts(&mut self, script: &Path) -> Option<Vec<RoomId>> {
        let bounds = ["DEPART_MIN", "DEPART_MAX"].map(|name| self.only(name));
        let [least, most] =
            bounds.map(|line| line.map(|line| Kind::Room.number(&line.arguments[0], self.report)));
        if !self.names.is_complete(Kind::Room) {
            return None;
        }
        let Some(&lowest) = self.game.rooms.keys().next() else {
            let fault = Diagnostic::in_file(
                "no-room",
                script,
                tr!("the script has no room", "le script n'a aucune salle"),
            );
            return self.report.fail(fault.hint(tr!(
                "declare one with `#SALLE numero`",
                "déclarez-en une avec `#SALLE numero`"
            )));
        };
        let least = least.unwrap_or(Some(lowest.0))?;
        let most = most.unwrap_or(Some(least))?;
        let rooms = self.game.rooms.keys().copied();
        let starts: Vec<_> = rooms.filter(|id| (least..=most).contains(&id.0)).collect();
        if !starts.is_empty() {
            return Some(starts);
        }
        let message = match bounds {
            [Some(_), _] if least > most => {
                tr!(
                    "`#DEPART_MAX` is below `#DEPART_MIN`, {least}",
                    "`#DEPART_MAX` est inférieur à `#DEPART_MIN`, qui vaut {least}"
                )
            }
            _ if least >= most => tr!(
                "there is no room `{most}` to start in",
                "la salle de départ `{most}` n'existe pas"
            ),
            _ => tr!(
                "there is no room from {least} to {most} to start in",
                "il n'y a aucune salle de {least} à {most} où commencer"
            ),
        };
        let line = bounds[1].or(bounds[0])?;
        self.report
            .fail(Diagnostic::error("empty-start-range", message).at(&line.arguments[0]))
    }

    fn outcomes(&mut self, script: &Path) {
        let line = self.only("ARRIVEE");
        let goal = line.and_then(|line| self.id(Kind::Room, &line.arguments[0]));
        let game = &self.game;
        let dead_ends =
            (game.rooms.iter()).filter(|(_, room)| ways_out(game, room).next().is_none());
        let dead_ends: Vec<_> = dead_ends.map(|(&id, _)| id).collect();
        for (id, room) in &mut self.game.rooms {
            let lost = dead_ends.contains(id).then_some(Outcome::Lost);
            room.outcome = (goal == Some(*id)).then_some(Outcome::Won).or(lost);
        }
        if line.is_none() && !self.report.has_errors() {
            let message = tr!(
                "{}: the game cannot be won",
                "{} : il est impossible de gagner",
                script.display()
            );
            let hint = tr!(
                "name the room that wins with `#ARRIVEE salle`",
                "désignez la salle qui fait gagner avec `#ARRIVEE salle`"
            );
            self.report
                .push(Diagnostic::warning("cannot-be-won", message).hint(hint));
        }
    }

    pub fn theme(&mut self) {
        if let Some(line) = self.only("COULEURS")
            && let Some(colours) = self.each(&line.arguments, Self::colour)
        {
            let theme = &mut self.game.theme;
            (theme.paper, theme.ink, theme.accent) = (colours[0], colours[1], colours[2]);
            if colours[1..].contains(&colours[0]) {
                let message = tr!(
                    "some text will be invisible: it has the colour of the background",
                    "une partie du texte sera invisible : elle a la couleur du fond"
                );
                self.report
                    .push(Diagnostic::warning("invisible-text", message).at(&line.span));
            }
        }
        self.game.theme.pattern = self.pattern();
    }

    fn pattern(&mut self) -> Option<Tile> {
        let line = self.only("TRAME")?;
        let colour = self.colour(&line.arguments[0]);
        let rows = self.each(&line.arguments[1..], Self::byte);
        Some(Tile {
            colour: colour?,
            rows: rows?.try_into().ok()?,
        })
    }
}
