//! Reads rooms: their titles, exits, darkness and numbered objects.

use super::Reader;
use super::arguments::{direction, split_call};
use super::keywords::{ArgumentKind, Context};
use super::lines::Line;
use super::symbols::Kind;
use crate::diagnostic::{Diagnostic, Span, tr};
use crate::game::{
    Action, Direction, Door, Effect, Expr, ObjectId, Pattern, Phase, Room, RoomId, Rule, Statuses,
    Thing, Trigger, Variable,
};
use std::collections::BTreeMap;

const V02_COMMANDS_IN_A_ROOM: usize = 4;

impl Line {
    /// The title on a `#SALLE` line.
    pub fn title(&self) -> Option<&Span> {
        self.arguments[1..].iter().find(|it| !is_position(it))
    }

    fn exit(&self) -> Option<Direction> {
        direction(self.directive.name)
    }
}

fn is_position(argument: &Span) -> bool {
    argument.text().starts_with('(')
}

impl<'a> Reader<'a> {
    /// Notes which objects are doors, since that decides where they start.
    pub fn find_doors(&mut self) {
        let exits = self
            .script
            .lines
            .iter()
            .filter(|line| line.exit().is_some());
        let doors =
            exits.filter_map(|line| self.symbols.find(Kind::Object, line.arguments.get(1)?));
        self.doors = doors.map(|id| ObjectId(id as u8)).collect();
    }

    /// Reads every room, and the rules of every block.
    pub fn rooms(&mut self) {
        self.declare_routines();
        let unowned = self.script.lines.iter().filter(|line| line.owner.is_none());
        self.rules(&Vec::from_iter(unowned), None);
        for opening in self.script.lines.iter().filter(|line| line.opens_block()) {
            let block = Vec::from_iter(self.script.owned_by(opening));
            let object = opening.id().filter(|_| opening.directive.name == "OBJET");
            let rules = self.rules(&block, object);
            match (opening.directive.name, object) {
                ("SALLE", _) => self.room(opening, &block, rules),
                ("PARTOUT", _) => self.game.everywhere.extend(rules),
                (_, object) => {
                    self.add_appearing_things(None, &rules);
                    let objects = &mut self.world().objects;
                    if let Some(traits) = object.and_then(|id| objects.get_mut(&id)) {
                        traits.rules = rules;
                    }
                }
            }
        }
        let everywhere = std::mem::take(&mut self.game.everywhere);
        self.add_appearing_things(None, &everywhere);
        self.game.everywhere = everywhere;
        (self.game.things).sort_by_key(|thing| (thing.home.is_none(), thing.home, thing.object));
    }

    fn room(&mut self, opening: &Line, block: &[&'a Line], rules: Vec<Rule>) {
        let id = opening.id();
        let mut room = Room {
            exits: Default::default(),
            exit_spans: Default::default(),
            view: id.and_then(|id| self.room_views.get(&id).copied()),
            variable: 0,
            rules,
            outcome: None,
            position: self.position(opening),
            span: opening.span.clone(),
        };
        if let Some(title) = opening.title() {
            (self.report).extension(title, &tr!("a room's title", "le titre d'une salle"));
            let title = self.plain_text(title);
            self.world().titles.extend(id.zip(title));
        }
        let (mut settings, mut things) = (BTreeMap::new(), BTreeMap::new());
        for &line in block
            .iter()
            .filter(|it| it.directive.context == Context::Room)
        {
            let name = line.directive.name;
            match name {
                // The views have read this line.
                "CHGT_VUE" => {}
                "VAR_SALLE" => room.variable = self.byte(&line.arguments[0]).unwrap_or(0),
                "SOMBRE" => {
                    let condition = line.arguments.first();
                    let condition = condition.map_or(Expr::Number(1), |it| self.darkness(it));
                    self.game.darkness_variable();
                    self.world().dark_rooms.extend(id.zip(Some(condition)));
                }
                "OBJET_FIXE" | "OBJET_VISIBLE" | "OBJET_CACHE" => {
                    if let Some(object) = self.numbered_thing(id, line)
                        && let Some(first) = things.insert(object, line)
                    {
                        let object = self.object_name(object);
                        let what = tr!(
                            "in this room, object {object}",
                            "dans cette salle, l'objet {object}"
                        );
                        self.given_twice(&what, line, first);
                    }
                    continue;
                }
                _ => self.exit(id, &mut room, line),
            }
            if let Some(first) = settings.insert(name, line) {
                self.given_twice_in_room(line, first);
            }
        }
        let mut commands = block.iter().filter(|it| it.directive.name == "COMMANDE");
        if let Some(line) = commands.nth(V02_COMMANDS_IN_A_ROOM) {
            let message = tr!(
                "V0.2 allows {V02_COMMANDS_IN_A_ROOM} commands in a room",
                "la V0.2 ne permet que {V02_COMMANDS_IN_A_ROOM} commandes par salle"
            );
            self.report.if_strict(&line.span, message);
        }
        if let Some(id) = id {
            self.add_appearing_things(Some(id), &room.rules);
            self.game.rooms.insert(id, room);
        }
    }

    pub fn given_twice_in_room(&mut self, line: &Line, first: &Line) {
        let name = self.script.spell(line.directive.name);
        let what = tr!("in this room, `{name}`", "dans cette salle, `{name}`");
        self.given_twice(&what, line, first);
    }

    fn darkness(&mut self, text: &Span) -> Expr {
        let outer = self.scope;
        self.scope.has_nouns = false;
        let condition = self.pure_condition(text);
        self.scope = outer;
        let is_dark = Expr::Variable(Variable::Named(self.game.darkness_variable()));
        if condition.parts().any(|it| *it == is_dark) {
            let name = self.spell(ArgumentKind::Expression, "OBSCURITE");
            let message = tr!(
                "a room's darkness cannot depend on `{name}`, which follows from it",
                "l'obscurité d'une salle ne peut pas dépendre de `{name}`, qui en découle"
            );
            (self.report).push(Diagnostic::error("contradiction", message).at(text));
        }
        condition
    }

    fn exit(&mut self, id: Option<RoomId>, room: &mut Room, line: &Line) {
        let (Some(way), to) = (line.exit(), &line.arguments[0]) else {
            return;
        };
        self.uses_direction(way);
        let is_label = self.symbols.find(Kind::Label, to).is_some()
            && self.symbols.find(Kind::Room, to).is_none()
            && !Kind::Room.is_number(to);
        if self.is_quoted_text(to) || is_label {
            return room.rules.extend(self.blocked_exit(way, line));
        }
        room.exits[way] = self.id(Kind::Room, to);
        room.exit_spans[way] = Some(line.span.clone());
        if let Some(name) = line.arguments.get(1)
            && let (Some(object), Some(room)) = (self.door(name), id)
        {
            let span = line.span.clone();
            self.world().doors.push(Door {
                room,
                way,
                object,
                span,
            });
        }
    }

    /// The rule that answers a player who tries a way with no exit.
    fn blocked_exit(&mut self, way: Direction, line: &Line) -> Option<Rule> {
        if let Some(surplus) = line.arguments.get(1) {
            let message = tr!(
                "nothing follows the answer of a blocked exit",
                "rien ne doit suivre la réponse d'une sortie barrée"
            );
            let fault = Diagnostic::error("unexpected-text", message).at(surplus);
            self.report.push(fault.hint(self.script.usage(line)));
        }
        let what = tr!(
            "an answer in place of an exit",
            "une réponse à la place d'une sortie"
        );
        self.report.extension(&line.arguments[0], &what);
        let pattern = self.in_world(Pattern::from(Action::Go(Some(way))));
        let condition = Expr::Not(Box::new(Expr::HasExit(way)));
        let effects = vec![Effect::Print(self.text(&line.arguments[0])?)];
        let trigger = Trigger::On(Phase::Standard, pattern);
        Some(Rule {
            keyword: Some(line.keyword.text().into()),
            ..Rule::new(trigger, Some(condition), effects, &line.span)
        })
    }

    fn door(&mut self, name: &Span) -> Option<ObjectId> {
        self.report.extension(name, &tr!("a door", "une porte"));
        let id = self.id(Kind::Object, name)?;
        if self.game.traits(id).is_none() {
            let object = self.script.spell("OBJET");
            let message = tr!(
                "a door is an object that has an article",
                "une porte est un objet déclaré avec son article"
            );
            let hint = tr!(
                "declare it as `{object} door,\"a door\"`",
                "déclarez-la ainsi : `{object} porte,\"une porte\"`"
            );
            return (self.report).fail(
                Diagnostic::error("wrong-nature", message)
                    .at(name)
                    .hint(hint),
            );
        }
        Some(id)
    }

    /// Reads an object of which a room may hold a thing of its own, or that a rule may replace.
    pub fn numbered_object(&mut self, span: &Span) -> Option<ObjectId> {
        let id = self.id(Kind::Object, span)?;
        if self.game.traits(id).is_some() {
            let [at, place] = ["LIEU", "DEPLACER"].map(|it| self.script.spell(it));
            let nowhere = self.spell(ArgumentKind::Place, "NULLE_PART");
            let message = tr!(
                "`{}` is a single thing, which cannot be copied or replaced",
                "`{}` est un objet unique, qui ne peut être ni copié ni remplacé",
                span.text()
            );
            let hint = tr!(
                "`{at}` says where it starts, and `{place}` moves it, even to `{nowhere}`",
                "`{at}` donne son lieu de départ, et `{place}` le déplace, fût-ce vers `{nowhere}`"
            );
            return (self.report).fail(
                Diagnostic::error("single-thing", message)
                    .at(span)
                    .hint(hint),
            );
        }
        Some(id)
    }

    fn numbered_thing(&mut self, home: Option<RoomId>, line: &Line) -> Option<ObjectId> {
        if let Some(second) = line.arguments.get(2) {
            (self.report).extension(second, &tr!("a second state", "un second état"));
        }
        let statuses = self.statuses(&line.arguments[1..]).into_iter();
        let object = self.numbered_object(&line.arguments[0])?;
        self.game.things.push(Thing {
            home,
            object,
            portable: line.directive.name == "OBJET_VISIBLE",
            hidden: line.directive.name == "OBJET_CACHE",
            statuses: statuses.fold(Statuses::default(), Statuses::with),
            span: line.span.clone(),
        });
        Some(object)
    }

    /// Adds a hidden portable thing for each object that these rules make appear and that their
    /// room lacks.
    fn add_appearing_things(&mut self, home: Option<RoomId>, rules: &[Rule]) {
        let things = &mut self.game.things;
        for rule in rules {
            for effect in rule.all_effects() {
                if let &Effect::Appear(object) = effect
                    && !(things.iter()).any(|thing| (thing.home, thing.object) == (home, object))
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

    fn position(&mut self, opening: &Line) -> Option<(i32, i32, i32)> {
        let others = &opening.arguments[1..];
        let is_title = |it: &&Span| opening.title().is_some_and(|title| title.is_at(it));
        let place = others.iter().rfind(|it| !is_title(it))?;
        let count = others.len() - usize::from(opening.title().is_some());
        match split_call(place) {
            Some((head, numbers)) if head.text().is_empty() && numbers.len() == 3 && count == 1 => {
                let what = tr!("a coordinate", "une coordonnée");
                let numbers = self.each(&numbers, |reader, span| {
                    reader.number(span, i32::MIN..=i32::MAX, &what)
                })?;
                Some((numbers[0], numbers[1], numbers[2]))
            }
            _ => {
                let message = tr!(
                    "a room's place on the map is three numbers in brackets",
                    "la position d'une salle sur la carte s'écrit en trois nombres entre parenthèses"
                );
                let fault = Diagnostic::error("invalid-position", message).at(place);
                self.report.fail(fault.hint(self.script.usage(opening)))
            }
        }
    }
}
