//! Lowers the commands that every scenario has, such as going back, editing a variable and giving
//! up, and the buttons of `options`.

use super::attempts::say;
use super::guesses::Subject;
use super::moves::is_away_from;
use super::verbs::{Basic, typable};
use super::{Lowering, any, assign, compare, compiler_rule, room_id, when};
use crate::diagnostic::{Diagnostic, Span, tr};
use crate::game::{
    Command, Effect, Expr, MAX_VERB_WORDS, Operator, Outcome, Piece, RoomId, Rule, SentenceId,
    TextVariableId, Trigger, Variable, Verb,
};
use crate::script::yaml::scalar::Scalar;
use crate::script::yaml::syntax::{Declaration, Room, Shortcut, Step};
use std::collections::BTreeSet;

/// The suffix of the name of a variable that the player may edit.
const EDITABLE: &str = "_m";
/// Commands that the player must always have. A choice's word, typed alone, never overrides one of
/// them.
const VITAL_WORDS: &[&str] = &[
    "inventory",
    "inventaire",
    "inv",
    "i",
    "look",
    "regarder",
    "l",
    "r",
    "again",
    "encore",
    "g",
    "undo",
    "annuler",
    "save",
    "sauver",
    "sauvegarder",
    "load",
    "restore",
    "charger",
    "restaurer",
    "restart",
    "recommencer",
    "rejouer",
    "help",
    "aide",
];

impl<'a> Lowering<'a> {
    /// Adds the standard commands. They come after the global actions, so that those can override
    /// them.
    pub fn standard_commands(&mut self) {
        for basic in [Basic::Inventory, Basic::Refresh, Basic::GiveUp, Basic::Back] {
            let effect = self.simple_command(basic).unwrap_or_else(|| self.no_way());
            // The engine knows some of the words already, in the game's language.
            let known: &[&str] =
                self.in_language([&["inventory", "look"], &["inventaire", "regarder"]]);
            let words = self.words_of(basic).filter(|word| !known.contains(word));
            self.reply(None, words.map(String::from).collect(), false, vec![effect]);
        }
        self.variable_commands();
        self.unasked_answers();
        let (go, no_way) = (self.basic_verb(Basic::Go), self.no_way());
        self.reply(Some(go), vec![String::new()], true, vec![no_way]);
        for option in &self.document.options {
            self.option(option);
        }
    }

    /// The words of a basic command: those of the game's language, then the main word of the other
    /// language.
    fn words_of(&self, basic: Basic) -> impl Iterator<Item = &'static str> + use<> {
        let [english, french] = basic.words();
        let [own, other] = self.in_language([[english, french], [french, english]]);
        own.iter().chain(&other[..1]).copied()
    }

    pub fn simple_command(&self, basic: Basic) -> Option<Effect> {
        match basic {
            Basic::Inventory => Some(Effect::Perform(Command::Inventory)),
            Basic::Refresh => Some(Effect::Perform(Command::Look)),
            Basic::GiveUp => Some(Effect::End(Outcome::Lost)),
            _ => None,
        }
    }

    pub fn no_way(&mut self) -> Effect {
        self.print_own(&self.message("PAS_DE_SORTIE"))
    }

    pub fn reply(
        &mut self,
        verb: Option<Verb>,
        spellings: Vec<String>,
        takes_any: bool,
        effects: Vec<Effect>,
    ) {
        let trigger = Trigger::Sentence(self.sentence(verb, spellings, takes_any));
        self.add(compiler_rule(trigger, None, effects, &self.nowhere()));
    }

    /// One declaration of each variable: the first that has a description, or else the first.
    fn declarations(&self) -> Vec<&'a Declaration> {
        let document = self.document;
        let inits = document.rooms.iter().flat_map(|room| &room.init);
        let effects = document.steps().filter_map(|step| match step {
            Step::SetNumber(variable) | Step::SetText(variable) => Some(variable),
            _ => None,
        });
        let mut all: Vec<_> = (document.variables.iter().chain(&document.text_variables))
            .chain(inits.map(|init| &init.variable))
            .chain(effects.filter(|variable| !variable.description.is_empty()))
            .collect();
        all.sort_by_key(|declaration| declaration.description.is_empty());
        let mut seen = BTreeSet::new();
        all.retain(|declaration| seen.insert(declaration.name.key()));
        all
    }

    pub fn is_described(&self, name: &Scalar) -> bool {
        let mut declarations = self.declarations().into_iter();
        declarations.any(|it| it.name.key() == name.key() && !it.description.is_empty())
    }

    fn variable_commands(&mut self) {
        for Declaration {
            name, description, ..
        } in self.declarations()
        {
            if !description.is_empty() && self.things.find(name).is_none() {
                let (examine, mut effects) =
                    (self.basic_verb(Basic::Examine), self.prose(description));
                effects.splice(..0, self.show_variable(name));
                self.reply(Some(examine), vec![typable(name.text())], false, effects);
            }
            if let Some(stem) = name.text().strip_suffix(EDITABLE) {
                self.editing(name, [typable(stem), typable(name.text())]);
            }
        }
    }

    fn editing(&mut self, name: &Scalar, spellings: [String; 2]) {
        let Some(shown) = self.show_variable(name) else {
            return;
        };
        let Some(&variable) = self.names.texts.get(&name.key()) else {
            let effects = vec![assign(self.declare_number(name), Expr::TypedNumber), shown];
            let edit = self.basic_verb(Basic::Edit);
            self.edits.push(self.game.everywhere.len());
            return self.reply(Some(edit), spellings.into(), false, effects);
        };
        // The new text is all that follows the verb, so the variable's name is a part of the verb.
        let verbs = self.words_of(Basic::Edit);
        let verbs =
            verbs.flat_map(|verb| spellings.each_ref().map(|name| format!("{verb} {name}")));
        let verbs: Vec<_> = verbs
            .filter(|verb| verb.split(' ').count() <= MAX_VERB_WORDS)
            .collect();
        if verbs.is_empty() {
            let message = tr!(
                "the player cannot edit `{name}`: its name has too many words",
                "le joueur ne pourra pas modifier `{name}` : son nom a trop de mots"
            );
            return self
                .report
                .push(Diagnostic::warning("cannot-be-typed", message).at(&name.span()));
        }
        let verb = self.verb_of(
            &Vec::from_iter(verbs.iter().map(String::as_str)),
            name.whole_span(),
        );
        let effects = vec![self.keep_typed(variable, name.whole_span()), shown];
        let spellings = self.worth_typing(Subject::TextVariable(variable));
        self.edits.push(self.game.everywhere.len());
        self.reply(Some(verb), spellings, true, effects);
    }

    /// Makes each `edit` command run the events afterwards. This waits until the rooms are lowered,
    /// because saved games depend on the order in which hidden variables are made.
    pub fn run_events_after_edits(&mut self) {
        for rule in std::mem::take(&mut self.edits) {
            let events = self.run_events_of(&self.document.rooms);
            self.game.everywhere[rule].effects.extend(events);
        }
    }

    /// The effect that prints `name: value`, or `None` if there is no such variable.
    fn show_variable(&mut self, name: &Scalar) -> Option<Effect> {
        let number = self
            .find_number(name)
            .map(|it| Piece::Value(Variable::Named(it)));
        let value = number.or_else(|| self.find_text(name))?;
        let shown = name.part(name.text().strip_suffix(EDITABLE).unwrap_or(name.text()));
        let lead = self.printable(&shown).replace('_', " ") + self.in_language([": ", "\u{a0}: "]);
        let text = self.text_of(vec![Piece::Literal(lead), value], name.whole_span());
        Some(Effect::Print(text))
    }

    pub fn keep_typed(&mut self, variable: TextVariableId, span: &Span) -> Effect {
        Effect::SetText(variable, self.text_of(vec![Piece::Typed], span))
    }

    pub fn going(&mut self, words: String) -> SentenceId {
        let go = self.basic_verb(Basic::Go);
        self.sentence(Some(go), vec![words], false)
    }

    /// Lets the player type a choice's word with no verb, and "back" for the choice that leads to
    /// the previous room.
    pub fn choice_shortcuts(&mut self, room: &Room) {
        let (mut words, mut ways_back) = (BTreeSet::new(), Vec::new());
        for choice in &room.choices {
            let word = typable(choice.word().text());
            let go = say(self.going(word.clone()));
            let destination = self.document.room(&choice.to).map(room_id);
            if let Some(rooms) = self.rooms_named_by(&choice.to) {
                self.going_by_room(rooms, &go);
            } else if ways_back.iter().all(|&(known, _)| known != destination) {
                ways_back.push((destination, go.clone()));
            }
            // A number alone presses a button.
            let is_free = word.contains(|it: char| it.is_ascii_alphabetic())
                && !choice.word().is(VITAL_WORDS)
                && !self.is_an_action(&word, room);
            if is_free && words.insert(self.key_of(&word)) {
                let letter = self
                    .abbreviation(&word)
                    .filter(|it| !self.is_a_choice(it, room));
                self.reply(
                    None,
                    [word].into_iter().chain(letter).collect(),
                    false,
                    vec![go],
                );
            }
        }
        self.going_back(room, ways_back);
    }

    /// For a choice whose destination is a variable, also accepts the id or the number of the room
    /// that the variable names.
    fn going_by_room(&mut self, rooms: Vec<(RoomId, Expr)>, choose: &Effect) {
        let go = self.basic_verb(Basic::Go);
        for (id, is_named) in rooms {
            let room = &self.document.rooms[usize::from(id.0 - room_id(0).0)];
            let spellings = vec![typable(room.id.text()), room.number.to_string()];
            let trigger = Trigger::Sentence(self.sentence(Some(go), spellings, false));
            self.add(compiler_rule(
                trigger,
                Some(is_named),
                vec![choose.clone()],
                &room.span,
            ));
        }
    }

    fn is_an_action(&self, words: &str, room: &Room) -> bool {
        let mut actions = room.actions.iter().chain(&self.document.global_actions);
        actions.any(|action| {
            let bare_verb = action.verb.iter().filter(|_| action.targets.is_empty());
            bare_verb.chain(&action.aliases).any(|it| it.is(&[words]))
        })
    }

    /// Adds the rules for "back". `ways` has each destination of the room's choices, with `None`
    /// for `previous`, and the effect that tries that choice.
    fn going_back(&mut self, room: &Room, ways: Vec<(Option<RoomId>, Effect)>) {
        let (condition, effects) = match ways.iter().find(|(to, _)| to.is_none()) {
            Some((_, go)) => (None, vec![go.clone()]),
            None if ways.is_empty() => return,
            None => {
                let previous = self.previous_room();
                let came_from =
                    |to: RoomId| compare(previous, Operator::Equal, i16::from(to.0) + 1);
                let ways = ways
                    .into_iter()
                    .filter_map(|(to, go)| Some((came_from(to?), go)));
                let (tests, effects): (Vec<_>, _) = ways
                    .map(|(test, go)| (test.clone(), when(test, vec![go])))
                    .unzip();
                (Some(any(tests)), effects)
            }
        };
        let go = self.basic_verb(Basic::Go);
        let alone = Vec::from_iter(self.words_of(Basic::Back));
        for (verb, words) in [
            (None, alone),
            (Some(go), vec![self.in_language(["back", "arriere"])]),
        ] {
            let free = words
                .into_iter()
                .filter(|word| !self.is_a_choice(word, room));
            let spellings: Vec<_> = free.map(String::from).collect();
            if !spellings.is_empty() {
                let trigger = Trigger::Sentence(self.sentence(verb, spellings, false));
                self.add(compiler_rule(
                    trigger,
                    condition.clone(),
                    effects.clone(),
                    &room.span,
                ));
            }
        }
    }

    fn option(&mut self, Shortcut { subject, label }: &Shortcut) {
        let name = subject.variable().unwrap_or(subject.clone());
        let effect = if let Some(shown) = self.show_variable(&name) {
            Some(shown)
        } else if let Some(room) = self.document.room(subject) {
            let (room, refusal) = (room_id(room), self.no_way());
            Some(Effect::If(
                is_away_from(room),
                vec![Effect::move_to(room)],
                vec![refusal],
            ))
        } else {
            self.command(subject)
        };
        let label = self.label(label.as_ref().unwrap_or(&name), Some(&name.spaced()));
        let trigger = self.button(label, None, None);
        self.add(Rule::new(
            trigger,
            None,
            Vec::from_iter(effect),
            &subject.span(),
        ));
    }
}
