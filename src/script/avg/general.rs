//! Reads the settings of the game as a whole: its name, language and colours, its starting rooms,
//! and the rooms that win or lose.

use super::Reader;
use super::arguments::expected;
use super::keywords::ArgumentKind;
use super::symbols::Kind;
use crate::diagnostic::{Diagnostic, tr};
use crate::game::{
    Effect, Entity, Language, Location, MAX_TITLE_LENGTH, Origin, Outcome, Room, RoomId, Rule,
    Signal, Tile, Trigger, footprints,
};
use crate::media::font;
use crate::script::{about, checks::ways_out};
use crate::text::unquoted;
use std::path::Path;

impl Reader<'_> {
    pub fn language(&mut self) {
        if let Some(line) = self.only("LANGUE") {
            let what = tr!("a language", "une langue");
            let word = self.expect_keyword(ArgumentKind::Language, &line.arguments[0], &what);
            if word.is_some_and(|word| word.name == "EN") {
                self.game.language = Language::English;
            }
        }
    }

    pub fn general(&mut self, script: &Path) {
        self.game.title = self.title().unwrap_or_else(|| {
            let name = script.file_stem().unwrap_or_default().to_string_lossy();
            let (name, _) = font::printable(&name.replace('\n', " "));
            name.chars().take(MAX_TITLE_LENGTH).collect()
        });
        if let Some(line) = self.only("FACES") {
            let what = tr!("a way to fill the sides", "une façon de remplir les faces");
            self.expect_keyword(ArgumentKind::Sides, &line.arguments[0], &what);
            self.game.pack_sides = true;
        }
        if let Some(line) = self.only("CHARGE") {
            let what = tr!("a carrying limit", "une charge");
            self.world().carry_limit = self.number(&line.arguments[0], 1..=u8::MAX, &what);
        }
        if let Some(line) = self.only("BANDEAU")
            && let Some(text) = self.text(&line.arguments[0])
        {
            let (trigger, effects) = (Trigger::Signal(Signal::Status), vec![Effect::Print(text)]);
            (self.game.everywhere).push(Rule {
                origin: Origin::Compiler,
                ..Rule::new(trigger, None, effects, &line.span)
            });
        }
        self.game.starts = self.starts(script).unwrap_or_default();
        self.outcomes(script);
    }

    /// Reads what the game's web page says of it. The CPC prints none of that.
    pub fn about(&mut self) {
        if let Some(line) = self.only("AUTEUR") {
            self.game.about.author = Some(unquoted(line.arguments[0].text()).into());
        }
        if let Some(line) = self.only("COUVERTURE") {
            let file = self.file(&line.arguments[0]);
            self.game.about.cover = file.and_then(|file| about::cover(file, self.report));
        }
        if let Some(line) = self.only("IFID") {
            let span = &line.arguments[0];
            self.game.about.ifid = about::ifid(unquoted(span.text()), span, self.report);
        }
    }

    fn title(&mut self) -> Option<String> {
        let span = &self.only("NOM_JEU")?.arguments[0];
        let title = self
            .rest_of_line(span, str::to_owned)
            .text
            .replace('\n', " ");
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

    /// Returns the rooms in which the game may start: those from `#DEPART_MIN` to `#DEPART_MAX`.
    fn starts(&mut self, script: &Path) -> Option<Vec<RoomId>> {
        let bounds = ["DEPART_MIN", "DEPART_MAX"].map(|name| self.only(name));
        if let Some(line) = self.only("DEPART") {
            if let Some(other) = bounds[0].or(bounds[1]) {
                self.given_twice(&tr!("the start", "le départ"), line, other);
            }
            return Some(vec![self.id(Kind::Room, &line.arguments[0])?]);
        }
        let mut bound = |span| match Kind::Room.is_number(span) {
            true => Kind::Room.number(span, self.report),
            false => self.id(Kind::Room, span),
        };
        let [least, most] = bounds.map(|line| line.map(|line| bound(&line.arguments[0])));
        if !self.symbols.is_complete(Kind::Room) {
            return None;
        }
        let Some(&lowest) = self.game.rooms.keys().next() else {
            let fault = Diagnostic::in_file(
                "no-room",
                script,
                tr!("the script has no room", "le script n'a aucune salle"),
            );
            let room = self.script.spell("SALLE");
            return self.report.fail(fault.hint(tr!(
                "declare one with `{room} name,\"Title\"`",
                "déclarez-en une avec `{room} nom,\"Titre\"`"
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

    /// Marks the `#ARRIVEE` room as the one that wins, and every other room with no way out as one
    /// that loses.
    fn outcomes(&mut self, script: &Path) {
        let line = self.only("ARRIVEE");
        let goal = line.and_then(|line| self.id(Kind::Room, &line.arguments[0]));
        let dead_ends = (self.game.rooms.iter()).filter(|&(&id, room)| self.loses(id, room));
        let dead_ends: Vec<_> = dead_ends.map(|(&id, _)| id).collect();
        for (id, room) in &mut self.game.rooms {
            let lost = dead_ends.contains(id).then_some(Outcome::Lost);
            room.outcome = (goal == Some(*id)).then_some(Outcome::Won).or(lost);
        }
        let can_win = line.is_some() || self.script.all("GAGNER").next().is_some();
        if !can_win && !self.report.has_errors() {
            let message = tr!(
                "{}: the game cannot be won",
                "{} : il est impossible de gagner",
                script.display()
            );
            let [win, goal] = ["GAGNER", "ARRIVEE"].map(|it| self.script.spell(it));
            let hint = tr!(
                "give a rule a `{win}` line, or name the room that wins with `{goal}`",
                "donnez une ligne `{win}` à une règle, ou désignez par `{goal}` la salle qui fait gagner"
            );
            self.report
                .push(Diagnostic::warning("cannot-be-won", message).hint(hint));
        }
    }

    /// Whether a room loses the game for want of a way out. Only a bare numbered room does.
    fn loses(&self, id: RoomId, room: &Room) -> bool {
        let game = &self.game;
        let has_name = game.names.word(Entity::Room(id)).is_some()
            || (game.world.as_ref()).is_some_and(|world| world.titles.contains_key(&id));
        let objects = game.world_objects().map(|(_, traits)| traits);
        let objects = objects.filter(|it| it.start == Location::Room(id) || it.rooms.contains(&id));
        let rules = room.rules.iter().chain(objects.flat_map(|it| &it.rules));
        let may_go_on = footprints(rules)
            .any(|it| it.outcome.is_some() || it.calls.is_some() || it.leads_to.is_some());
        !has_name && !may_go_on && !game.opens_exit_of(id) && ways_out(game, room).next().is_none()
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
        self.game.theme.pattern = self.tile();
    }

    fn tile(&mut self) -> Option<Tile> {
        let line = self.only("TRAME")?;
        let colour = self.colour(&line.arguments[0]);
        let rows = self.each(&line.arguments[1..], Self::byte);
        Some(Tile {
            colour: colour?,
            rows: rows?.try_into().ok()?,
        })
    }
}
