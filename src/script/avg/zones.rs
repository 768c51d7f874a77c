//! Reads zones: the parts of a view that the player may point at.

use super::Reader;
use super::arguments::{after, expected, keyword, split_call};
use super::keywords::{ArgumentKind, Word};
use super::lines::Line;
use super::symbols::Kind;
use crate::diagnostic::{Diagnostic, Span, tr};
use crate::game::{Command, Direction, Point, Shape, VIEW_HEIGHT, VIEW_WIDTH, Zone};

const MOVE: &str = "RES_CMD_DEPL";

impl Reader<'_> {
    pub fn zones(&mut self) {
        for line in self.script.all("ZONE") {
            let (id, arguments) = match line.arguments[0].text().contains('(') {
                true => (self.view_above(line), &line.arguments[..]),
                false => (self.view(&line.arguments[0]), &line.arguments[1..]),
            };
            let (shape, command) = (
                self.shape(&arguments[0]),
                self.zone_command(line, &arguments[1..]),
            );
            let view = id.and_then(|id| self.game.views.get_mut(&id));
            if let (Some(view), Some(shape), Some(command)) = (view, shape, command) {
                view.zones.push(Zone {
                    shape,
                    command,
                    span: line.span.clone(),
                });
            }
        }
    }

    /// Reads an x and a y on the grid of a view.
    pub fn point(&mut self, numbers: &[Span]) -> Option<Point> {
        let x = self.number(
            &numbers[0],
            0..=VIEW_WIDTH - 1,
            &tr!("an x in the view", "une abscisse dans la vue"),
        );
        let y = self.number(
            &numbers[1],
            0..=VIEW_HEIGHT - 1,
            &tr!("a y in the view", "une ordonnée dans la vue"),
        );
        x.zip(y)
    }

    fn points(&mut self, numbers: &[Span]) -> Option<Vec<Point>> {
        let points: Vec<_> = numbers.chunks(2).map(|pair| self.point(pair)).collect();
        points.into_iter().collect()
    }

    fn shape(&mut self, span: &Span) -> Option<Shape> {
        let (name, numbers) = split_call(span).unwrap_or((span.clone(), Vec::new()));
        let word = Word::find(ArgumentKind::Shape, name.text());
        match (word.map_or("", |word| word.name), numbers.len()) {
            ("RECTANGLE", 4) => {
                let corners = self.points(&numbers)?;
                let ((x1, y1), (x2, y2)) = (corners[0], corners[1]);
                Some(Shape::Rectangle(
                    (x1.min(x2), y1.min(y2)),
                    (x1.max(x2), y1.max(y2)),
                ))
            }
            ("CERCLE", 3) => {
                let centre = self.point(&numbers);
                let radius = self.number(&numbers[2], 1..=VIEW_WIDTH, &tr!("a radius", "un rayon"));
                Some(Shape::Circle(centre?, radius?))
            }
            ("POLYGONE", count @ 6..) if count % 2 == 0 => {
                self.points(&numbers).map(Shape::Polygon)
            }
            _ => {
                let fault = expected(&tr!("a shape", "une forme"), span);
                let [circle, polygon] =
                    ["CERCLE", "POLYGONE"].map(|it| self.spell(ArgumentKind::Shape, it));
                self.report.fail(fault.hint(tr!(
                    "write `RECTANGLE(x1,y1,x2,y2)`, `{circle}(x,y,radius)` or \
                     `{polygon}(x1,y1,x2,y2,x3,y3...)`",
                    "écrivez `RECTANGLE(x1,y1,x2,y2)`, `{circle}(x,y,rayon)` \
                     ou `{polygon}(x1,y1,x2,y2,x3,y3...)`"
                )))
            }
        }
    }

    fn zone_command(&mut self, line: &Line, arguments: &[Span]) -> Option<Command> {
        let [name, values @ ..] = arguments else {
            let end = after(&line.span, line.span.text().len());
            let fault = expected(&tr!("a command", "une commande"), &end);
            return self.report.fail(fault.hint(self.script.usage(line)));
        };
        // V0.2's names of directions win over the script's own verbs, which win over newer names.
        let is_own = self.symbols.find(Kind::Verb, name).is_some()
            && !(Direction::USUAL.iter()).any(|way| way.keyword() == keyword(name));
        let is = |kind| Word::find(kind, name.text()).filter(|_| !is_own);
        let is_move = is(ArgumentKind::Result).is_some_and(|word| word.name == MOVE);
        let fault = match (is(ArgumentKind::Direction), is_move, values) {
            (Some(_), _, []) => return self.direction(name).map(Command::Go),
            (_, true, [room]) => return self.id(Kind::Room, room).map(Command::Jump),
            (Some(_), ..) => Diagnostic::error(
                "unexpected-text",
                tr!(
                    "nothing follows a zone's direction",
                    "rien ne doit suivre la direction d'une zone"
                ),
            )
            .at(&values[0]),
            (_, true, _) => Diagnostic::error(
                "wrong-argument-count",
                tr!(
                    "`{}` takes one room",
                    "`{}` prend une salle, et une seule",
                    name.text()
                ),
            )
            .at(name),
            _ => {
                self.has_at_most_two_objects(line, arguments)
                    .then_some(())?;
                return (self.order(name, values.first(), values.get(1))).map(Command::Do);
            }
        };
        self.report.fail(fault.hint(self.script.usage(line)))
    }
}
