//! Lines that the parser rewrites as plain commands: chains, lists, pronouns, "all", "back", "go to", slips
//! and words that do not matter.

use super::{Phrasebook, Pick, joined};
use crate::compile::codes::{
    self, CMD_BACK, CMD_GO, LEAST_ABBREVIATION, SPECIAL_FIRST_REWRITE, SPECIAL_OOPS,
};
use crate::compile::words::dictionary::stem;
use crate::compile::words::meanings::split;
use crate::game::interpreter::{Interpreter, Reply};
use crate::game::{
    Command, Convenience, Direction, Language, ObjectId, Place, State, ThingId, Verb, VerbPhrase,
};

/// A line, and the commands that the engine plays for it.
type Compound = (String, Vec<Command>);

impl Phrasebook<'_> {
    /// Makes some such line from one or both of these commands. It is sure to be read so in this state.
    /// Returns the lines to type, of which there are two for "oops", and the commands that they stand for.
    pub fn any_compound(
        &self,
        seeds: [Command; 2],
        state: &State,
        pick: Pick,
    ) -> Option<(Vec<String>, Vec<Command>)> {
        if !self.words.has(Convenience::Clauses) {
            return None;
        }
        let [first, second] = seeds.map(|it| it.phrase().and_then(|it| it.first));
        let special = match (pick(7), seeds, first, second) {
            (0, _, Some(first), Some(second)) => self.list([first, second], state, pick),
            (1, [Command::Do(phrase), _], ..) => self.pronoun(phrase, state, pick),
            (2, ..) => self.drop_all(first, state, pick),
            (3, [go @ Command::Go(_), _], ..) => self.there_and_back(go, state, pick),
            (4, [Command::Go(way), _], ..) => self.go_to(way, state),
            (3, _, Some(object), _) => self.abbreviation(object, state, pick),
            (4, _, Some(object), _) => self.with_idle_word(object, state, pick),
            (5, _, Some(object), _) => return self.oops(object, state, pick),
            _ => None,
        };
        let (line, commands) = special.or_else(|| self.chain(seeds, state, pick))?;
        Some((vec![joined(&line, "")?], commands))
    }

    fn in_language(&self, french: &'static str, english: &'static str) -> &'static str {
        match self.game.language {
            Language::French => french,
            Language::English => english,
        }
    }

    /// The state after a command, if the engine goes on with the line then.
    fn after(&self, command: Command, state: &State) -> Option<State> {
        let mut objects = command.objects().into_iter().flatten();
        let lacks_object = matches!(command, Command::Do(it) if it.first.is_none());
        let mut play = Interpreter::resume(self.game, state.clone());
        let goes_on = objects.all(|it| state.is_at_hand(self.game, it))
            && !lacks_object
            && play.turn(command) != Reply::WithWhat
            && !matches!(command, Command::Do(it) if self.may_ask(it, state))
            && !play.ran_native_code;
        (goes_on && play.state.outcome.is_none()).then_some(play.state)
    }

    /// Whether the engine may ask for a second object, which ends the line though a turn has passed.
    fn may_ask(&self, phrase: VerbPhrase, state: &State) -> bool {
        let is_put = matches!(phrase.verb, Verb::PutIn | Verb::PutOn | Verb::Show);
        let mut rules = self.game.rules_in(state.room);
        let has_two =
            |[first, second]: [Option<ObjectId>; 2]| first == phrase.first && second.is_some();
        let may_want_two = is_put || rules.any(|it| has_two(it.trigger.objects()));
        self.game.world.is_some() && phrase.second.is_none() && may_want_two
    }

    /// A line that gives the command, and that no sentence catches.
    fn uncaught_line(&self, command: Command, state: &State, pick: Pick) -> Option<String> {
        (self.any_line(command, state, pick)).filter(|it| !self.may_be_caught(it, state))
    }

    fn chain(&self, [first, second]: [Command; 2], state: &State, pick: Pick) -> Option<Compound> {
        let later = self.after(first, state)?;
        let (one, other) = (
            self.uncaught_line(first, state, pick)?,
            self.uncaught_line(second, &later, pick)?,
        );
        let start = &split(&other)[0];
        let is_plain_verb =
            self.words.commands(start) != (None, None) && !self.words.is_noun(start);
        let joiners = [
            self.in_language(" puis ", " then "),
            ". ",
            ", ",
            self.in_language(" et ", " and "),
        ];
        let joiner = joiners[if is_plain_verb {
            pick(joiners.len())
        } else {
            0
        }];
        // The line is tried whole first, and a quoting verb takes all that follows it.
        let line = format!("{one}{joiner}{other}");
        (!self.may_be_caught(&line, state)).then_some((line, vec![first, second]))
    }

    /// The usual word for a verb, if it is one word and has no other sense.
    fn simple_verb(&self, verb: Verb) -> Option<&str> {
        let word = self.phrases.get(&codes::verb(verb))?.first()?;
        let meanings = self.words.find(&split(word).join(" "))?;
        let is_simple = !word.contains(' ') && meanings.roles == 0 && meanings.special.is_none();
        (is_simple && meanings.spare.is_none() && meanings.bare.is_none()).then_some(word)
    }

    /// An object's whole name with its article, if that is sure to name it for this verb.
    fn whole_name(&self, verb: Verb, object: ObjectId, state: &State) -> Option<String> {
        let usual = &self.nouns.of(object, None, false).first()?.text;
        let sure = self.complements(VerbPhrase::with_object(verb, object), state, true);
        let line = format!("{} {usual}", self.simple_verb(verb)?);
        let words = split(usual);
        let is_plain = words[1..].iter().all(|it| !self.words.is_grammar(it))
            && self.words.is_grammar(&words[0])
            && self.keeps_its_sense(self.simple_verb(verb)?, usual)
            && self.is_read_as_written(&line)
            && !self.may_be_caught(&line, state);
        (sure.contains(usual) && is_plain && state.is_at_hand(self.game, object))
            .then(|| usual.clone())
    }

    fn list(&self, objects: [ObjectId; 2], state: &State, pick: Pick) -> Option<Compound> {
        let verb = [Verb::Take, Verb::Drop, Verb::Examine][pick(3)];
        let [first, second] = objects.map(|it| Command::Do(VerbPhrase::with_object(verb, it)));
        let one = self.whole_name(verb, objects[0], state)?;
        let other = self.whole_name(verb, objects[1], &self.after(first, state)?)?;
        let line = format!(
            "{} {one} {} {other}",
            self.simple_verb(verb)?,
            self.in_language("et", "and")
        );
        Some((line, vec![first, second]))
    }

    fn pronoun(&self, phrase: VerbPhrase, state: &State, pick: Pick) -> Option<Compound> {
        let object = phrase
            .first
            .filter(|_| self.words.has(Convenience::Pronouns))?;
        let first = Command::Do(VerbPhrase::with_object(
            [Verb::Examine, Verb::Take][pick(2)],
            object,
        ));
        let (one, later) = (
            self.uncaught_line(first, state, pick)?,
            self.after(first, state)?,
        );
        let second = Command::Do(VerbPhrase::with_object(phrase.verb, object));
        self.whole_name(phrase.verb, object, &later)?;
        let is_for_carried = matches!(phrase.verb, Verb::Drop | Verb::Give);
        // To TAKE, a pronoun is never a person.
        let takes_person = phrase.verb == Verb::Take && self.persons.contains(&object);
        if phrase.verb == Verb::Talk
            || takes_person
            || is_for_carried && !later.holds(Place::Carried, object)
        {
            return None;
        }
        let grammar = self.game.objects[&object].grammar;
        let pronoun = match (grammar.plural, grammar.feminine) {
            (true, _) => self.in_language("-les", " them"),
            (_, true) => self.in_language("-la", " it"),
            _ => self.in_language("-le", " it"),
        };
        let then = self.in_language("puis", "then");
        let line = format!("{one} {then} {}{pronoun}", self.simple_verb(phrase.verb)?);
        Some((line, vec![first, second]))
    }

    fn drop_all(&self, exception: Option<ObjectId>, state: &State, pick: Pick) -> Option<Compound> {
        let mut line = format!(
            "{} {}",
            self.simple_verb(Verb::Drop)?,
            self.in_language("tout", "all")
        );
        let exception = exception.filter(|_| pick(2) == 0);
        if let Some(object) = exception {
            let name = self.whole_name(Verb::Drop, object, state)?;
            line += &format!(" {} {name}", self.in_language("sauf", "but"));
        }
        let (mut commands, mut now) = (Vec::new(), state.clone());
        for (id, thing) in ThingId::enumerate(&self.game.things) {
            let object = now.things[id].object;
            if thing.portable && now.things[id].place == Place::Carried && Some(object) != exception
            {
                commands.push(Command::Do(VerbPhrase::with_object(Verb::Drop, object)));
                now = self
                    .after(*commands.last()?, &now)
                    .filter(|it| it.room == state.room)?;
            }
        }
        (!commands.is_empty() && !self.may_be_caught(&line, state)).then_some((line, commands))
    }

    fn there_and_back(&self, go: Command, state: &State, pick: Pick) -> Option<Compound> {
        let later = self.after(go, state).filter(|it| it.room != state.room)?;
        let (way, _) = (later.rooms[&later.room].exits.iter()).find(|it| it.1 == state.room)?;
        let words = self.phrases.get(&CMD_BACK)?;
        let back = Some(&words[pick(words.len())])
            .filter(|it| self.words.commands(&split(it).join(" ")).0.is_none())?;
        let is_an_answer = self.words.find(&split(back).join(" "))?.topic.is_some();
        let line = format!(
            "{} {} {back}",
            self.uncaught_line(go, state, pick)?,
            self.in_language("puis", "then")
        );
        (!is_an_answer && !self.may_be_caught(back, &later))
            .then_some((line, vec![go, Command::Go(way)]))
    }

    /// Picks a verb for an object. Returns its word, the object's whole name, and the command.
    fn simple_command(
        &self,
        object: ObjectId,
        state: &State,
        pick: Pick,
    ) -> Option<(&str, String, Vec<Command>)> {
        let verb = [Verb::Take, Verb::Drop, Verb::Examine][pick(3)];
        let command = Command::Do(VerbPhrase::with_object(verb, object));
        let name = self.whole_name(verb, object, state)?;
        Some((self.simple_verb(verb)?, name, vec![command]))
    }

    fn has_special(&self, phrase: &str, code: u8) -> bool {
        let meanings = self.words.find(&split(phrase).join(" "));
        meanings.is_some_and(|it| it.special == Some(code))
    }

    /// A command with an unknown word for its object, then the line that corrects it.
    fn oops(
        &self,
        object: ObjectId,
        state: &State,
        pick: Pick,
    ) -> Option<(Vec<String>, Vec<Command>)> {
        let (verb, name, commands) = self.simple_command(object, state, pick)?;
        let oops = self.in_language("oups", "oops");
        let lines = vec![joined(verb, &self.nonsense(pick))?, joined(oops, &name)?];
        let is_sure = self.has_special(oops, SPECIAL_OOPS) && !self.may_be_caught(&lines[0], state);
        is_sure.then_some((lines, commands))
    }

    fn with_idle_word(&self, object: ObjectId, state: &State, pick: Pick) -> Option<Compound> {
        let (verb, name, commands) = self.simple_command(object, state, pick)?;
        let idle = [
            self.in_language("s'il te plaît", "now"),
            self.in_language("doucement", "carefully"),
        ][pick(2)];
        let line = match pick(2) {
            0 => format!("{verb} {name} {idle}"),
            _ => format!("{verb} {idle} {name}"),
        };
        (self.has_special(idle, SPECIAL_FIRST_REWRITE) && !self.may_be_caught(&line, state))
            .then_some((line, commands))
    }

    /// A command whose last word lacks its last letter, where no other word starts so.
    fn abbreviation(&self, object: ObjectId, state: &State, pick: Pick) -> Option<Compound> {
        let (verb, name, commands) = self.simple_command(object, state, pick)?;
        let line = format!(
            "{verb} {}",
            name.strip_suffix(|it: char| it.is_ascii_lowercase())?
        );
        let short = split(&line).pop()?;
        let is_sure = self.words.has(Convenience::Abbreviations)
            && short.len() >= LEAST_ABBREVIATION
            && short.bytes().all(|it| it.is_ascii_alphabetic())
            && split(&line).len() == split(&name).len() + 1
            && self.words.find(&short).is_none()
            && !self.prose.contains(stem(&short, self.game.language))
            && (self.words.spellings().filter(|it| it.starts_with(&short))).count() == 1
            && !self.may_be_caught(&line, state);
        is_sure.then_some((line, commands))
    }

    /// GO TO the room next door, by a word that names nothing else.
    fn go_to(&self, way: Direction, state: &State) -> Option<Compound> {
        let exits = state.rooms[&state.room].exits;
        let room = exits[way].filter(|&it| it != state.room)?;
        let (first_way, _) = exits.iter().find(|it| it.1 == room)?;
        let title = self.game.world.as_ref()?.titles.get(&room)?;
        let names_only_it = |word: &String| {
            let meanings = self.words.find(word);
            meanings.is_some_and(|it| it.entries().len() == 1 && it.places.contains_key(&room))
        };
        let word = split(&title.text).into_iter().find(names_only_it)?;
        let go = self.in_language("aller", "go");
        let line = format!(
            "{go} {} {}",
            self.in_language("à", "to"),
            word.to_lowercase()
        );
        (self.words.commands(&split(go)[0]) == (None, Some(CMD_GO))
            && !self.may_be_caught(&line, state))
        .then_some((line, vec![Command::Go(first_way)]))
    }
}
