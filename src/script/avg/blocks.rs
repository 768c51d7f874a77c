//! Works out which room or object each line belongs to, and reports the lines that are out of place.

use super::Reader;
use super::keywords::Context;
use super::lines::{Line, Script};
use crate::diagnostic::{Diagnostic, tr};
use crate::text::folded;

impl Line {
    /// Whether the line owns those below it: a room, an object with an article, or `#PARTOUT`.
    pub fn opens_block(&self) -> bool {
        let has_gender = || matches!(&folded(self.arguments[1].text())[..], "M" | "F");
        match self.directive.name {
            "SALLE" | "PARTOUT" => true,
            "OBJET" if self.arguments.len() == 2 => !has_gender(),
            "OBJET" => super::quotes::is_quoted(&self.arguments[1]),
            _ => false,
        }
    }
}

impl Script {
    /// Gives each line its index, and those of the lines above that it belongs to.
    pub fn find_owners(&mut self) {
        let (mut owner, mut room) = (None, None);
        for (index, line) in self.lines.iter_mut().enumerate() {
            if line.opens_block() {
                owner = Some(index);
            }
            if line.directive.name == "SALLE" {
                room = Some(index);
            }
            (line.index, line.owner, line.room) = (index, owner, room);
        }
    }

    pub fn owner(&self, line: &Line) -> Option<&Line> {
        line.owner.map(|index| &self.lines[index])
    }

    /// The last `#SALLE` above a line.
    pub fn room_above(&self, line: &Line) -> Option<&Line> {
        line.room.map(|index| &self.lines[index])
    }

    /// The lines below `opening`, up to the next that opens a block.
    pub fn owned_by<'a>(&'a self, opening: &Line) -> impl Iterator<Item = &'a Line> + use<'a> {
        let lines = self.lines[opening.index + 1..].iter();
        lines.take_while(|line| !line.opens_block())
    }
}

impl Reader<'_> {
    /// Reports the lines that their owner cannot have. Of a run of lines that have no owner, only
    /// the first is reported.
    pub fn check_contexts(&mut self) {
        let (mut in_routine, mut has_reported, mut numbered) = (false, false, None);
        for line in &self.script.lines {
            let name = line.directive.name;
            match (line.opens_block(), name, line.directive.context) {
                (true, ..) => numbered = None,
                (_, "OBJET", _) => numbered = Some(line),
                (.., Context::RuleHead) => in_routine = name == "ROUTINE",
                _ => {}
            }
            let owner = self.script.owner(line).map(|it| it.directive.name);
            let is_short = line.arguments.len() == 1 && !line.is_broken;
            let fits = match line.directive.context {
                Context::Object => owner == Some("OBJET") && numbered.is_none(),
                Context::Room => owner == Some("SALLE"),
                Context::RuleHead | Context::RuleBody => owner.is_some() || in_routine,
                _ if name == "DESCRIPTION" && is_short => {
                    matches!(owner, Some("SALLE" | "OBJET")) && numbered.is_none()
                }
                _ if name == "IMAGE" && is_short => owner == Some("SALLE"),
                _ => true,
            };
            if !fits && (owner.is_some() || !std::mem::replace(&mut has_reported, true)) {
                self.report
                    .push_last_of_line(self.out_of_place(line, numbered));
            }
        }
    }

    /// `numbered` is the object with a gender, if any, that stands between the line and its owner.
    fn out_of_place(&self, line: &Line, numbered: Option<&Line>) -> Diagnostic {
        let [name, room, object, everywhere] =
            [line.directive.name, "SALLE", "OBJET", "PARTOUT"].map(|it| self.script.spell(it));
        let is_description = line.directive.name == "DESCRIPTION";
        if line.directive.context == Context::Object || is_description && numbered.is_some() {
            let message = tr!(
                "`{name}` belongs under an object that has an article",
                "`{name}` n'a sa place que sous un objet déclaré avec son article"
            );
            let hint = tr!(
                "write `{object} lamp,\"a lamp\"` above it",
                "écrivez `{object} lampe,\"une lampe\"` au-dessus"
            );
            return (Diagnostic::error("outside-object", message).at(&line.keyword)).hint(hint);
        }
        let message = tr!(
            "`{name}` belongs in a room",
            "`{name}` n'a sa place que dans une salle"
        );
        let fault = Diagnostic::error("outside-room", message).at(&line.keyword);
        match self.script.owner(line) {
            Some(owner) if owner.directive.name == "OBJET" => fault
                .related(
                    &owner.span,
                    tr!(
                        "this object owns the lines below it",
                        "les lignes qui suivent cet objet sont à lui"
                    ),
                )
                .hint(tr!(
                    "a room's own lines come first, then its objects: move this line up",
                    "les lignes d'une salle précèdent ses objets : remontez celle-ci"
                )),
            Some(_) => fault.hint(tr!(
                "`{everywhere}` holds only commands, actions and other rules",
                "`{everywhere}` ne contient que des commandes, des actions et d'autres règles"
            )),
            None => fault.hint(tr!(
                "write a `{room}` line above it or, for a rule of every room, `{everywhere}`",
                "écrivez au-dessus une ligne `{room}` ou, pour une règle de toutes les salles, `{everywhere}`"
            )),
        }
    }
}
