//! Reads a game's variables, verbs, synonyms, and replacements for the engine's messages.

use super::Reader;
use super::arguments::{direction, keyword};
use super::keywords::{ArgumentKind, Word};
use super::names::{custom_verb, verb_among};
use super::quotes;
use super::symbols::Kind;
use super::texts::with_line_breaks;
use crate::diagnostic::{Diagnostic, Span, tr};
use crate::game::words::CommandWord;
use crate::game::{ObjectId, Phrase, Verb};
use crate::script::{checks::has_standard_action, messages};
use std::collections::BTreeMap;

impl Reader<'_> {
    pub fn variables(&mut self) {
        for line in self.script.all("VARIABLE") {
            let initial = line
                .arguments
                .get(1)
                .and_then(|value| self.first_value(value));
            (self.game.variables).extend(line.declares.map(|_| initial.unwrap_or(0)));
        }
    }

    /// Reads a number, or the name of a room or of an object.
    fn first_value(&mut self, span: &Span) -> Option<i16> {
        match self.symbols.kind_of(span) {
            Some(kind @ (Kind::Room | Kind::Object)) => self.find(kind, span).map(|id| id as i16),
            _ => self.word(span),
        }
    }

    /// Reads a word that the player may type. Quotes round it are not part of it.
    pub fn player_word(&mut self, span: &Span) -> Phrase {
        self.report
            .wording(&quotes::inside(span).unwrap_or(span.clone()))
    }

    /// Reads the new verbs, and the synonyms of verbs and objects.
    pub fn verbs(&mut self) {
        for line in self.script.all("VERBE") {
            let name = &line.arguments[0];
            let has_prefix = keyword(name).starts_with("CMD_");
            let words = &line.arguments[usize::from(has_prefix)..];
            if words.is_empty() {
                let message = tr!(
                    "this verb has no word for the player to type",
                    "ce verbe n'a aucun mot que le joueur puisse taper"
                );
                let fault = Diagnostic::error("wrong-argument-count", message).at(&line.span);
                self.report.push(fault.hint(self.script.usage(line)));
            }
            let verb = line
                .declares
                .and_then(|rank| self.new_verb(name, rank, has_prefix));
            self.add_verb_words(verb, words);
        }
        for line in self.script.all("SYNONYME") {
            let (owner, words) = (&line.arguments[0], &line.arguments[1..]);
            // A verb's name with its prefix means the verb, whatever objects there are.
            let is_object = Kind::Object.is_number(owner)
                || self.symbols.kind_of(owner).is_some() && !keyword(owner).starts_with("CMD_");
            if let Some(command) = self.command_word(owner) {
                let words = words.iter().map(|word| (command, self.player_word(word)));
                let words = Vec::from_iter(words);
                self.game.command_words.extend(words);
            } else if !is_object {
                let verb = self.verb(owner);
                self.add_verb_words(verb, words);
            } else if let Some(id) = self.id(Kind::Object, owner) {
                self.add_nouns(id, words);
            }
        }
    }

    /// The direction or the command with no object that `span` names, unless the script has that name.
    fn command_word(&self, span: &Span) -> Option<CommandWord> {
        let kinds = [
            ArgumentKind::Verb,
            ArgumentKind::Direction,
            ArgumentKind::Command,
        ];
        let name = kinds
            .into_iter()
            .find_map(|kind| Word::find(kind, span.text()))?
            .name;
        let is_own = |kind| self.symbols.find(kind, span).is_some();
        Some(match name {
            _ if is_own(Kind::Verb) || is_own(Kind::Object) => return None,
            "ALLER" => CommandWord::Go,
            "REGARDER" => CommandWord::Look,
            "INVENTAIRE" => CommandWord::Inventory,
            "ATTENDRE" => CommandWord::Wait,
            "RETOUR" => CommandWord::Back,
            "ENCORE" => CommandWord::Again,
            "ANNULER" => CommandWord::Undo,
            "SAUVER" => CommandWord::Save,
            "CHARGER" => CommandWord::Load,
            "RECOMMENCER" => CommandWord::Restart,
            "AIDE" => CommandWord::Help,
            "OUI" => CommandWord::Yes,
            "NON" => CommandWord::No,
            "SCORE" => CommandWord::Score,
            "SORTIES" => CommandWord::Exits,
            "TRANSCRIPTION" => CommandWord::Transcript,
            "QUITTER" => CommandWord::Quit,
            "OUPS" => CommandWord::Oops,
            _ => CommandWord::Direction(direction(name)?),
        })
    }

    pub fn add_nouns(&mut self, id: ObjectId, words: &[Span]) {
        let words = Vec::from_iter(words.iter().map(|word| self.player_word(word)));
        if let Some(object) = self.game.objects.get_mut(&id) {
            object.synonyms.extend(words);
        }
    }

    fn new_verb(&mut self, name: &Span, rank: usize, has_prefix: bool) -> Option<Verb> {
        let (written, synonym) = (name.text(), self.script.spell("SYNONYME"));
        let hint = tr!(
            "give it more words with `{synonym} {written},word`",
            "donnez-lui d'autres mots avec `{synonym} {written},mot`"
        );
        if let Some(word) = Word::find(ArgumentKind::Verb, written) {
            // The script's own verb wins over any other name that is built in.
            let v02 = verb_among(&Verb::STANDARD, word);
            let verb = v02.or(verb_among(&Verb::ADDED, word));
            if v02.is_some() && keyword(name).trim_start_matches("CMD_") == word.name {
                let message = tr!(
                    "`{written}` is already a verb",
                    "`{written}` est déjà un verbe"
                );
                return (self.report).fail(
                    Diagnostic::error("duplicate-verb", message)
                        .at(name)
                        .hint(hint),
                );
            } else if !has_prefix && verb.is_none_or(has_standard_action) {
                let message = tr!(
                    "this new verb replaces the built-in `{written}`, and does not do what that does",
                    "ce nouveau verbe remplace le `{written}` du moteur, et n'en a pas les effets"
                );
                (self.report).push(
                    Diagnostic::warning("duplicate-verb", message)
                        .at(name)
                        .hint(hint),
                );
            }
        }
        custom_verb(rank).or_else(|| {
            let message = tr!(
                "a game has at most {} verbs of its own",
                "un jeu a au plus {} verbes à lui",
                Verb::MAX_CUSTOM
            );
            (self.report).fail(Diagnostic::error("too-many", message).at(name))
        })
    }

    fn add_verb_words(&mut self, verb: Option<Verb>, words: &[Span]) {
        if let Some(verb) = verb {
            let words = Vec::from_iter(words.iter().map(|word| self.player_word(word)));
            self.game.verb_words.entry(verb).or_default().extend(words);
        }
    }

    pub fn engine_messages(&mut self) {
        let mut replaced = BTreeMap::new();
        for line in self.script.all("LIBELLE_MOTEUR") {
            let wording = self.rest_of_line(&line.arguments[1], with_line_breaks);
            if let Some(name) =
                messages::replace(&mut self.game, &line.arguments[0], wording, self.report)
                && let Some(first) = replaced.insert(name, line)
            {
                self.given_twice(&tr!("`{name}`"), line, first);
            }
        }
    }
}
