//! Reads the blocks of lines that `#SALLE` (one room) and `#PARTOUT` (every room) open.

use super::Reader;
use super::arguments::{after, split_call, trim};
use super::lines::Line;
use super::names::Kind;
use crate::diagnostic::{Diagnostic, Span, tr};
use crate::game::{Direction, Effect, Room, RoomId, Rule, Statuses, Thing};
use std::collections::BTreeMap;

const V02_COMMANDS_IN_A_ROOM: usize = 4;

#[derive(Clone, Copy, PartialEq, Eq)]
enum Role {
    Opening,
    Exit(Direction),
    View,
    Variable,
    Thing { portable: bool, hidden: bool },
    RuleHead,
    RuleBody,
}

/// A line's role in a room's block, or `None` for a directive that never belongs to a room.
fn role(line: &Line) -> Option<Role> {
    let thing = |portable, hidden| Role::Thing { portable, hidden };
    Some(match line.directive.name {
        "SALLE" | "PARTOUT" => Role::Opening,
        "CHGT_VUE" => Role::View,
        "VAR_SALLE" => Role::Variable,
        "OBJET_FIXE" => thing(false, false),
        "OBJET_VISIBLE" => thing(true, false),
        "OBJET_CACHE" => thing(false, true),
        "COMMANDE" | "ACTION" | "ENTREE" | "CHAQUE_TOUR" => Role::RuleHead,
        "OU" | "SI" | "RESULTAT" | "FAIRE" => Role::RuleBody,
        name => Role::Exit(
            Direction::USUAL
                .into_iter()
                .find(|way| way.keyword() == name)?,
        ),
    })
}

type Block<'a> = [(&'a Line, Role)];

impl Reader<'_> {
    pub fn rooms(&mut self) {
        let lines = self.script.lines.iter();
        let lines: Vec<_> = lines.filter_map(|line| Some((line, role(line)?))).collect();
        for block in lines.chunk_by(|_, (_, role)| *role != Role::Opening) {
            let (opening, _) = block[0];
            match opening.directive.name {
                "SALLE" => self.room(opening, &block[1..]),
                "PARTOUT" => self.everywhere(&block[1..]),
                name => self.report.push(
                    Diagnostic::error(
                        "outside-room",
                        tr!(
                            "`#{name}` belongs in a room",
                            "`#{name}` n'a sa place que dans une salle"
                        ),
                    )
                    .at(&opening.keyword)
                    .hint(tr!(
                        "write `#SALLE numero` above it",
                        "écrivez `#SALLE numero` au-dessus"
                    )),
                ),
            }
        }
        let everywhere = std::mem::take(&mut self.game.everywhere);
        self.add_appearing_things(None, &everywhere);
        self.game.everywhere = everywhere;
        (self.game.things).sort_by_key(|thing| (thing.home.is_none(), thing.home, thing.object));
    }

    fn room(&mut self, opening: &Line, block: &Block) {
        let mut room = Room {
            exits: Default::default(),
            exit_spans: Default::default(),
            view: None,
            variable: 0,
            rules: self.rules(block),
            outcome: None,
            position: self.position(opening),
            span: opening.span.clone(),
        };
        let (mut settings, mut things) = (BTreeMap::new(), BTreeMap::new());
        for &(line, role) in block {
            let name = line.directive.name;
            match role {
                Role::Exit(way) => {
                    room.exits[way] = self.id(Kind::Room, &line.arguments[0]);
                    room.exit_spans[way] = Some(line.span.clone());
                }
                Role::View => room.view = self.id(Kind::View, &line.arguments[0]),
                Role::Variable => room.variable = self.byte(&line.arguments[0]).unwrap_or(0),
                Role::Thing { portable, hidden } => {
                    let statuses = self.statuses(&line.arguments[1..]);
                    let Some(object) = self.id(Kind::Object, &line.arguments[0]) else {
                        continue;
                    };
                    if let Some(first) = things.insert(object, line) {
                        self.given_twice(
                            &tr!(
                                "in this room, object {object}",
                                "dans cette salle, l'objet {object}"
                            ),
                            line,
                            first,
                        );
                    }
                    self.game.things.push(Thing {
                        home: opening.id(),
                        object,
                        portable,
                        hidden,
                        statuses,
                        span: line.span.clone(),
                    });
                    continue;
                }
                Role::Opening | Role::RuleHead | Role::RuleBody => continue,
            }
            if let Some(first) = settings.insert(name, line) {
                self.given_twice(
                    &tr!("in this room, `#{name}`", "dans cette salle, `#{name}`"),
                    line,
                    first,
                );
            }
        }
        let mut commands = block
            .iter()
            .filter(|(line, _)| line.directive.name == "COMMANDE");
        if let Some((line, _)) = commands.nth(V02_COMMANDS_IN_A_ROOM) {
            let message = tr!(
                "V0.2 allows {V02_COMMANDS_IN_A_ROOM} commands in a room",
                "la V0.2 ne permet que {V02_COMMANDS_IN_A_ROOM} commandes par salle"
            );
            self.report.if_strict(&line.span, message);
        }
        if let Some(id) = opening.id() {
            self.add_appearing_things(Some(id), &room.rules);
            self.game.rooms.insert(id, room);
        }
    }

    fn everywhere(&mut self, block: &Block) {
        let is_rule = |role| matches!(role, Role::RuleHead | Role::RuleBody);
        for (line, _) in block.iter().filter(|(_, role)| !is_rule(*role)) {
            self.report.push(
                Diagnostic::error(
                    "outside-room",
                    tr!(
                        "`#{}` belongs in a room",
                        "`#{}` n'a sa place que dans une salle",
                        line.directive.name
                    ),
                )
                .at(&line.keyword)
                .hint(tr!(
                    "`#PARTOUT` holds only commands, actions and other rules",
                    "`#PARTOUT` ne contient que des commandes, des actions et d'autres règles"
                )),
            );
        }
        let rules = self.rules(block);
        self.game.everywhere.extend(rules);
    }

    fn rules(&mut self, block: &Block) -> Vec<Rule> {
        let mut lines = block.to_vec();
        lines.retain(|(_, role)| matches!(role, Role::RuleHead | Role::RuleBody));
        let mut rules = Vec::new();
        for group in lines.chunk_by(|_, (_, role)| *role == Role::RuleBody) {
            let (head, role) = group[0];
            let body: Vec<_> = group[1..].iter().map(|&(line, _)| line).collect();
            let stray = match role {
                Role::RuleHead => {
                    rules.extend(self.rule(head, &body));
                    body.first()
                        .copied()
                        .filter(|_| head.directive.name == "ACTION")
                }
                _ => Some(head),
            };
            if let Some(line) = stray {
                self.report.push(
                    Diagnostic::error(
                        "outside-rule",
                        tr!(
                            "`#{}` has no rule to belong to",
                            "`#{}` ne se rattache à aucune règle",
                            line.directive.name
                        ),
                    )
                    .at(&line.keyword)
                    .hint(tr!(
                        "it follows `#COMMANDE`, `#ENTREE` or `#CHAQUE_TOUR`",
                        "cette ligne doit suivre `#COMMANDE`, `#ENTREE` ou `#CHAQUE_TOUR`"
                    )),
                );
            }
        }
        rules
    }

    /// Adds a hidden portable thing for each object that these rules make appear and that their
    /// room lacks.
    fn add_appearing_things(&mut self, home: Option<RoomId>, rules: &[Rule]) {
        let things = &mut self.game.things;
        for rule in rules {
            for effect in &rule.effects {
                if let &Effect::Appear(object) = effect
                    && !things
                        .iter()
                        .any(|thing| (thing.home, thing.object) == (home, object))
                {
                    things.push(Thing {
                        home,
                        object,
                        portable: true,
                        hidden: true,
                        statuses: Statuses::default(),
                        span: rule.span.clone(),
                    });
                }
            }
        }
    }

    fn statuses(&mut self, words: &[Span]) -> Statuses {
        if let Some(second) = words.get(1) {
            self.report
                .extension(second, &tr!("a second state", "un second état"));
        }
        let mut statuses = Statuses::default();
        for word in words {
            let Some(status) = self.status(word) else {
                continue;
            };
            if statuses.has(status.opposite()) {
                let message = tr!(
                    "this contradicts `{}`",
                    "ceci contredit `{}`",
                    status.opposite().keyword()
                );
                self.report
                    .push(Diagnostic::error("contradiction", message).at(word));
            }
            statuses = statuses.with(status);
        }
        statuses
    }

    fn position(&mut self, opening: &Line) -> Option<(i32, i32, i32)> {
        let written = &opening.arguments[0];
        let place = trim(&after(written, written.text().find(['(', ','])?));
        match split_call(&place) {
            Some((head, numbers)) if matches!(head.text(), "" | ",") && numbers.len() == 3 => {
                let numbers = self.each(&numbers, |reader, span| {
                    reader.number(
                        span,
                        i32::MIN..=i32::MAX,
                        &tr!("a coordinate", "une coordonnée"),
                    )
                })?;
                Some((numbers[0], numbers[1], numbers[2]))
            }
            _ => self.report.fail(
                Diagnostic::error(
                    "invalid-position",
                    tr!(
                        "a room's place on the map is three numbers in brackets",
                        "la position d'une salle sur la carte s'écrit en \
                     trois nombres entre parenthèses"
                    ),
                )
                .at(&place)
                .hint(opening.directive.usage()),
            ),
        }
    }
}
