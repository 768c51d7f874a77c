//! Reads zones: the parts of a view that the player may point at.

use super::Reader;
use super::arguments::{expected, keyword, split_call};
use super::lines::Line;
use super::names::Kind;
use crate::diagnostic::{Diagnostic, Span, tr};
use crate::game::{Command, Direction, Point, Shape, VIEW_HEIGHT, VIEW_WIDTH, Zone};

const MOVE: &str = "RES_CMD_DEPL";

impl Reader<'_> {
    pub fn zones(&mut self) {
        for line in self.script.all("ZONE") {
            let id = self.id(Kind::View, &line.arguments[0]);
            let (shape, command) = (self.shape(&line.arguments[1]), self.zone_command(line));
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
        match (keyword(&name).as_str(), numbers.len()) {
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
                self.report.fail(fault.hint(tr!(
                    "write `RECTANGLE(x1,y1,x2,y2)`, `CERCLE(x,y,rayon)` or \
                     `POLYGONE(x1,y1,x2,y2,x3,y3...)`",
                    "écrivez `RECTANGLE(x1,y1,x2,y2)`, `CERCLE(x,y,rayon)` \
                     ou `POLYGONE(x1,y1,x2,y2,x3,y3...)`"
                )))
            }
        }
    }

    fn zone_command(&mut self, line: &Line) -> Option<Command> {
        let (name, values) = (&line.arguments[2], &line.arguments[3..]);
        let word = keyword(name);
        let way = Direction::USUAL
            .into_iter()
            .find(|way| way.keyword() == word);
        let fault = match (way, word.as_str(), values) {
            (Some(way), _, []) => return Some(Command::Go(way)),
            (_, MOVE, [room]) => return self.id(Kind::Room, room).map(Command::Jump),
            (Some(_), ..) => Diagnostic::error(
                "unexpected-text",
                tr!(
                    "nothing follows a zone's direction",
                    "rien ne doit suivre la direction d'une zone"
                ),
            )
            .at(&values[0]),
            (_, MOVE, _) => Diagnostic::error(
                "wrong-argument-count",
                tr!(
                    "`{MOVE}` takes one room",
                    "`{MOVE}` prend une salle, et une seule"
                ),
            )
            .at(name),
            _ if word.starts_with("CMD_") => {
                return self
                    .order(name, values.first(), values.get(1))
                    .map(Command::Do);
            }
            _ => expected(
                &tr!(
                    "a direction, a verb or a move",
                    "une direction, un verbe ou un déplacement"
                ),
                name,
            ),
        };
        let known = Direction::USUAL
            .map(Direction::keyword)
            .into_iter()
            .chain([MOVE]);
        let others = known.filter(|known| *known != word && way.is_none());
        self.report
            .fail(fault.hint(line.directive.usage()).suggest(&word, others))
    }
}
