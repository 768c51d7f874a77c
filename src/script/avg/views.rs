//! Reads views: those that `#VUE` declares, and the one that a room's own description makes.

use super::Reader;
use super::lines::Line;
use super::symbols::Kind;
use crate::diagnostic::{Diagnostic, Span, tr};
use crate::game::{Entity, Name, Origin, RoomId, TextId, View, ViewId};

impl<'a> Reader<'a> {
    pub fn views(&mut self) {
        self.rising_order("VUE");
        for line in self.script.all("VUE") {
            let sides = match &line.arguments[1..] {
                [sides, _] => self.sides(sides),
                _ => None,
            };
            if line.arguments.len() == 2 {
                let what = tr!("a view without its sides", "une vue sans ses faces");
                self.report.extension(&line.span, &what);
            }
            let label = self.text(&line.arguments[line.arguments.len() - 1]);
            let view = new_view(label.unwrap_or_default(), sides.unwrap_or(0), line);
            self.game.views.extend(line.id().map(|id| (id, view)));
        }
        for opening in self.script.all("SALLE") {
            let view = self.first_view(opening);
            self.room_views.extend(opening.id().zip(view));
        }
    }

    pub fn sides(&mut self, mask: &Span) -> Option<u8> {
        let what = tr!("a mask of sides", "un masque de faces");
        self.number(mask, 1..=u8::MAX, &what)
    }

    fn first_view(&mut self, opening: &'a Line) -> Option<ViewId> {
        let own_lines = |name| {
            let lines = self.script.owned_by(opening);
            Vec::from_iter(lines.filter(|it| it.directive.name == name && it.arguments.len() == 1))
        };
        let [chosen, described, drawn] = ["CHGT_VUE", "DESCRIPTION", "IMAGE"].map(own_lines);
        if let [first, second, ..] = described[..] {
            self.given_twice_in_room(second, first);
        }
        if let ([choice, ..], [description, ..]) = (&chosen[..], &described[..]) {
            let message = tr!(
                "this room already has a description: that of its first view",
                "cette salle a déjà une description : celle de sa première vue"
            );
            let fault = Diagnostic::error("given-twice", message).at(&description.keyword);
            (self.report).push(fault.related(&choice.span, tr!("here", "ici")));
        }
        if !chosen.is_empty() {
            let views = chosen.iter().map(|line| self.view(&line.arguments[0]));
            return Vec::from_iter(views)[0];
        }
        let label = match described.first() {
            Some(line) => self.text(&line.arguments[0]).unwrap_or_default(),
            None if drawn.is_empty() && opening.title().is_none() => return None,
            None => self.add_text(Vec::new(), &opening.span),
        };
        self.own_view(opening.id()?, new_view(label, 0, opening))
    }

    /// Gives a room's own view a number, and the room's name.
    fn own_view(&mut self, room: RoomId, view: View) -> Option<ViewId> {
        let mut ids = (1..=u8::MAX).map(ViewId);
        let Some(id) = ids.find(|id| !self.game.views.contains_key(id)) else {
            let message = tr!(
                "there is no number left for this room's view: a game has at most 255 views",
                "il ne reste aucun numéro pour la vue de cette salle : un jeu a au plus 255 vues"
            );
            return (self.report).fail(Diagnostic::error("too-many", message).at(&view.span));
        };
        let name = Name::new(self.game.room_name(room), Origin::BuiltIn);
        self.game.names.define(Entity::View(id), name);
        self.game.views.insert(id, view);
        Some(id)
    }

    /// The view of the room above a line that names none.
    pub fn view_above(&mut self, line: &Line) -> Option<ViewId> {
        let room = self.script.room_above(line);
        let view = room.and_then(|room| self.room_views.get(&room.id()?).copied());
        if view.is_none() && self.symbols.is_complete(Kind::Room) {
            let message = tr!(
                "this names no view, and is not in a room that has one",
                "ceci ne nomme aucune vue, et n'est pas dans une salle qui en ait une"
            );
            let fault = Diagnostic::error("outside-room", message).at(&line.keyword);
            self.report.push(fault.hint(self.script.usage(line)));
        }
        view
    }
}

fn new_view(label: TextId, sides: u8, line: &Line) -> View {
    View {
        sides,
        label,
        picture: None,
        zones: Vec::new(),
        span: line.span.clone(),
    }
}
