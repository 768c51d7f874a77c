//! The solver's findings as warnings, each at the line of the script that it concerns.

use super::{Analysis, DeadEnd};
use crate::diagnostic::{Diagnostic, Message, Span, tr};
use crate::game::Game;

impl DeadEnd {
    pub fn warning(&self, game: &Game) -> Diagnostic {
        let rooms = Vec::from_iter(self.rooms().map(|room| game.room_name(room)));
        let (count, rooms) = (rooms.len(), rooms.join(", "));
        let place = match count {
            1 => tr!("in room {rooms}", "dans la salle {rooms}"),
            _ => tr!("in rooms {rooms}", "dans les salles {rooms}"),
        };
        let names = self.left_behind.iter().flatten();
        let names = Vec::from_iter(names.map(|it| &game.objects[it].name.text[..])).join(", ");
        let message = match (&self.left_behind, self.by_chance) {
            (Some(objects), _) if objects.is_empty() => tr!(
                "dead end {place}, only if objects are left behind",
                "impasse {place}, seulement si des objets sont abandonnés"; place
            ),
            (Some(_), _) => tr!(
                "dead end {place}, only if an object is left behind: {names}",
                "impasse {place}, seulement si un objet est abandonné : {names}"; place
            ),
            (None, true) => tr!(
                "dead end {place}: after a bad draw here, the game goes on but cannot be won",
                "impasse {place} : après un mauvais tirage ici, le jeu continue sans pouvoir être gagné"; place
            ),
            (None, false) => tr!(
                "dead end {place}: after this, the game goes on but cannot be won",
                "impasse {place} : après ceci, le jeu continue sans pouvoir être gagné"; place
            ),
        };
        Diagnostic::warning("dead-end", message).at(&self.blame)
    }
}

impl Analysis {
    /// A warning for each start that cannot win, each dead end, and each part that no play reaches.
    /// Labels are left out, since those of a rule that never fires would only repeat its warning.
    pub fn warnings(&self, game: &Game) -> Vec<Diagnostic> {
        let hopeless = self.starts.iter().filter(|it| it.winnable == Some(false));
        let mut warnings = Vec::from_iter(hopeless.map(|start| {
            let message = tr!(
                "the game cannot be won from this start",
                "le jeu ne peut pas être gagné depuis ce départ"
            );
            Diagnostic::warning("unwinnable", message).at(&game.rooms[&start.room].span)
        }));
        for dead_end in self.dead_ends.iter().flatten() {
            // Nearly every game has these, so they get a code by which an editor can tone them down.
            let code = if dead_end.left_behind.is_some() {
                "left-behind"
            } else {
                "dead-end"
            };
            warnings.push(Diagnostic {
                code,
                ..dead_end.warning(game)
            });
        }
        let mut add = |span: &Span, message: Message| {
            warnings.push(Diagnostic::warning("never-reached", message).at(span));
        };
        if let Some(unreached) = &self.unreached {
            for room in &unreached.rooms {
                let message = tr!(
                    "no play reaches this room",
                    "aucune partie n'atteint cette salle"
                );
                add(&game.rooms[room].span, message);
            }
            for object in &unreached.objects {
                let message = tr!(
                    "no play sees this object",
                    "aucune partie ne voit cet objet"
                );
                add(&game.objects[object].name.span, message);
            }
            for rule in &unreached.rules {
                add(
                    rule,
                    tr!(
                        "no play fires this rule",
                        "aucune partie ne déclenche cette règle"
                    ),
                );
            }
        }
        warnings
    }
}
