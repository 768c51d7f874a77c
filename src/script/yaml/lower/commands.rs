//! Lowers the `command` effect, which runs a line as if the player had typed it.

use super::Lowering;
use super::attempts::say;
use super::verbs::{BASICS, Basic, typable};
use crate::diagnostic::{Diagnostic, tr};
use crate::game::words::Typed;
use crate::game::{Command, Effect, MAX_VERB_WORDS, Verb, VerbPhrase};
use crate::script::yaml::scalar::Scalar;
use crate::script::yaml::syntax::{Action, Room};

/// Whether a command may move the player.
pub fn may_move(line: &Scalar) -> bool {
    let basic = verbs_of(&bare(line)).find_map(|(verb, _)| Basic::of(verb.text()));
    matches!(basic, None | Some(Basic::Go | Basic::Back))
}

/// The line without JDR-Bot's prefix, `j!`, and without a leading `action`.
fn bare(line: &Scalar) -> Scalar {
    let line = line.strip_prefix("j!").unwrap_or(line.clone());
    let action = line
        .split_once(" ")
        .filter(|(first, _)| first.is(&["action"]));
    action.map_or(line, |(_, rest)| rest)
}

/// Each way to split a line into a verb and the rest, with the longest verb first.
fn verbs_of(line: &Scalar) -> impl Iterator<Item = (Scalar, Scalar)> + use<> {
    let text = line.text();
    let ends = text
        .match_indices(' ')
        .map(|(at, _)| at)
        .chain([text.len()]);
    let cut = |at| (line.part(&text[..at]), line.part(text[at..].trim()));
    Vec::from_iter(ends.take(MAX_VERB_WORDS).map(cut))
        .into_iter()
        .rev()
}

impl<'a> Lowering<'a> {
    pub fn command(&mut self, line: &Scalar) -> Option<Effect> {
        let line = bare(line);
        if (self.actions_in_reach().flat_map(|it| &it.aliases)).any(|it| it.key() == line.key()) {
            return Some(self.say_line(None, &line));
        }
        for (word, rest) in verbs_of(&line) {
            let verb = self.find_verb(word.text());
            if verb.is_some_and(|verb| self.has_action(verb, &rest)) {
                return Some(self.say_line(verb, &rest));
            }
            if let Some(basic) = Basic::of(word.text()) {
                return self.basic_command(basic, &line, &rest);
            }
            if verb.is_some() {
                self.warn_of_refusal(&line);
                return Some(self.say_line(verb, &rest));
            }
        }
        let (word, _) = verbs_of(&line).last()?;
        let message = tr!(
            "`{word}` is not a command, nor the verb or the alias of an action",
            "`{word}` n'est ni une commande, ni le verbe ou l'alias d'une action"
        );
        let basics = BASICS.iter().flat_map(|(basic, _)| basic.all_words());
        let own = self
            .document
            .actions()
            .flat_map(|it| it.verb.iter().chain(&it.aliases));
        let known = own.map(Scalar::text).chain(basics.map(|it| it as &str));
        let fault = Diagnostic::error("unknown-command", message).at(&word.span());
        self.report.fail(fault.suggest(word.text(), known))
    }

    /// The rooms in which the command may run: the one being lowered, or else all of them.
    fn rooms_in_reach(&self) -> &'a [Room] {
        (self.current_room()).map_or(&self.document.rooms, std::slice::from_ref)
    }

    fn actions_in_reach(&self) -> impl Iterator<Item = &'a Action> + use<'a> {
        let local = self.rooms_in_reach().iter().flat_map(|room| &room.actions);
        local.chain(&self.document.global_actions)
    }

    pub fn has_action(&self, verb: Verb, words: &Scalar) -> bool {
        let has_verb =
            |it: &&Action| it.verb.as_ref().and_then(|it| self.find_verb(it.text())) == Some(verb);
        let mut actions = self.actions_in_reach().filter(has_verb);
        actions.any(|it| it.takes_any() || self.is_spelt(words, &self.target_spellings(it, &[])))
    }

    fn is_spelt(&self, words: &Scalar, spellings: &[String]) -> bool {
        let typed = Typed::new(&typable(words.text()), self.game.language);
        spellings.iter().any(|it| typed.matches(&self.key_of(it)))
    }

    fn say_line(&mut self, verb: Option<Verb>, words: &Scalar) -> Effect {
        say(self.sentence(verb, vec![typable(words.text())], false))
    }

    fn basic_command(&mut self, basic: Basic, line: &Scalar, rest: &Scalar) -> Option<Effect> {
        if let Some(verb) = basic.standard() {
            if let Some(object) = self.things.find_typed(rest, self.game.language) {
                return Some(Effect::Perform(Command::Do(VerbPhrase::with_object(
                    verb, object,
                ))));
            } else if basic != Basic::Examine || !self.is_described(rest) {
                self.report.push(self.things.unknown(rest));
                return Some(self.print(&self.message("PAS_ICI"), line.whole_span()));
            }
        }
        match basic {
            Basic::Back => return Some(self.go_back()),
            Basic::Go if Basic::of(rest.text()) == Some(Basic::Back) => {
                return Some(self.go_back());
            }
            Basic::Go if !self.has_choice(rest) => self.warn_of_refusal(line),
            Basic::Refresh if !rest.text().is_empty() => {
                return self.basic_command(Basic::Examine, line, rest);
            }
            _ => {}
        }
        self.simple_command(basic).or_else(|| {
            let verb = self.basic_verb(basic);
            Some(self.say_line(Some(verb), rest))
        })
    }

    fn has_choice(&self, words: &Scalar) -> bool {
        self.rooms_in_reach().iter().any(|room| {
            let mut choices = room.choices.iter();
            choices.any(|choice| self.is_spelt(words, &self.choice_spellings(choice, room)))
        })
    }

    /// The effect of going back. It uses the room's `previous` choice if there is one. Otherwise it
    /// moves the player directly, which a typed command could not.
    fn go_back(&mut self) -> Effect {
        let mut choices = self.current_room().into_iter().flat_map(|it| &it.choices);
        match choices.find(|choice| self.document.is_previous(&choice.to)) {
            Some(choice) => say(self.going(typable(choice.word().text()))),
            None => self.move_back(),
        }
    }

    fn warn_of_refusal(&mut self, line: &Scalar) {
        let message = tr!(
            "`{line}` will be refused: no choice or action here has those words",
            "`{line}` sera refusé : aucun choix ni aucune action d'ici n'a ces mots"
        );
        self.report.push(Diagnostic::warning("command-refused", message).at(&line.span()).hint(tr!(
            "a command does what typing it would; `to` moves the player without a choice",
            "une commande fait ce qu'elle ferait tapée ; `vers` déplace le joueur sans passer par un choix"
        )));
    }
}
