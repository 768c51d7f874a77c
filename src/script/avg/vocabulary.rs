//! Reads a game's variables, labels, objects, verbs and replacements for the engine's messages.

use super::arguments::{after, before, trim};
use super::names::{Kind, custom_verb, standard_verb};
use super::{Reader, expression};
use crate::diagnostic::{Diagnostic, Span, nearest, tr};
use crate::game::{Grammar, Object, Origin, Phrase, Piece, Text, Variable, Verb};
use crate::script::messages;
use crate::text::parse_number;
use std::collections::BTreeMap;

const V02_LABEL_NAME_LENGTH: usize = 30;
const LINE_BREAK: &str = "{/}";

impl Reader<'_> {
    pub fn variables(&mut self) {
        for line in self.script.all("VARIABLE") {
            let name = &line.arguments[0];
            if let Err(fault) = expression::check_variable_name(name) {
                self.report.push(fault);
            }
            let initial = line.arguments.get(1).and_then(|value| self.word(value));
            (self.game.variables).extend(line.declares.map(|_| initial.unwrap_or(0)));
        }
    }

    pub fn labels(&mut self) {
        for line in self.script.all("LIBELLE") {
            let (name, span) = (&line.arguments[0], line.arguments[1].clone());
            if name.text().chars().count() > V02_LABEL_NAME_LENGTH {
                let what = tr!(
                    "a label's name of over {V02_LABEL_NAME_LENGTH} characters",
                    "un nom de libellé de plus de {V02_LABEL_NAME_LENGTH} caractères"
                );
                self.report.extension(name, &what);
            }
            let pieces = self.pieces(&span);
            self.game.texts.extend(line.declares.map(|_| Text {
                pieces,
                origin: Origin::Author,
                span,
            }));
        }
    }

    fn pieces(&mut self, text: &Span) -> Vec<Piece> {
        let (mut pieces, mut literal, mut rest) = (Vec::new(), String::new(), text.clone());
        while let Some(close) = rest.text().find('}') {
            let stretch = rest.slice(0..close + 1);
            rest = after(&rest, close + 1);
            let open = stretch.text().rfind('{');
            let braces = open.map(|open| after(&stretch, open));
            let piece = braces.and_then(|braces| self.placeholder(&braces));
            let plain = before(&stretch, open.filter(|_| piece.is_some()));
            literal += &self.report.printable(plain.text(), &plain);
            match piece {
                Some(Piece::Literal(text)) => literal += &text,
                Some(value) => pieces.extend([Piece::Literal(std::mem::take(&mut literal)), value]),
                None => {}
            }
        }
        literal += &self.report.printable(rest.text(), &rest);
        pieces.push(Piece::Literal(literal));
        pieces.retain(|piece| !matches!(piece, Piece::Literal(text) if text.is_empty()));
        pieces
    }

    /// What a pair of braces stands for, unless it is plain text.
    fn placeholder(&mut self, braces: &Span) -> Option<Piece> {
        if braces.text() == LINE_BREAK {
            let what = tr!(
                "the line break `{LINE_BREAK}`",
                "le saut de ligne `{LINE_BREAK}`"
            );
            self.report.extension(braces, &what);
            return Some(Piece::Literal("\n".into()));
        }
        let name = trim(&braces.slice(1..braces.text().len() - 1));
        if let Some(index) = self.find(Kind::Variable, &name) {
            return Some(Piece::Value(Variable::Named(index.into())));
        }
        let likely = nearest(name.text(), self.names.all(Kind::Variable))?;
        let message = tr!(
            "there is no variable `{}`: this prints as it is",
            "la variable `{}` n'existe pas : ceci s'affichera tel quel",
            name.text()
        );
        let hint = tr!(
            "did you mean `{{{likely}}}`?",
            "vouliez-vous dire `{{{likely}}}` ?"
        );
        self.report.fail(
            Diagnostic::warning("unknown-variable", message)
                .at(braces)
                .hint(hint),
        )
    }

    pub fn objects(&mut self) {
        self.rising_order("OBJET");
        for line in self.script.all("OBJET") {
            let grammar = self.grammar(&line.arguments[1], &line.arguments[3..]);
            if let (Some(name), Some(id)) = (self.object_name(&line.arguments[2]), line.id()) {
                let object = Object {
                    name,
                    grammar,
                    synonyms: Vec::new(),
                    description: None,
                };
                self.game.objects.insert(id, object);
            }
        }
        let mut described = BTreeMap::new();
        for line in self.script.all("DESCRIPTION") {
            let id = self.id(Kind::Object, &line.arguments[0]);
            let label = self.label(&line.arguments[1]);
            let Some(id) = id else { continue };
            if let Some(first) = described.insert(id, line) {
                self.given_twice(
                    &tr!(
                        "the description of object {id}",
                        "la description de l'objet {id}"
                    ),
                    line,
                    first,
                );
            }
            if let Some(object) = self.game.objects.get_mut(&id) {
                object.description = label;
            }
        }
    }

    /// Checks that a directive's numbers are in ascending order, which V0.2 requires of objects and
    /// views.
    pub fn rising_order(&mut self, directive: &str) {
        let mut last = 0;
        for line in self.script.all(directive) {
            let Some(id) = line.id() else { continue };
            if id < last {
                let message = tr!(
                    "V0.2 wants rising numbers, and {id} comes after {last}",
                    "la V0.2 exige des numéros croissants, et {id} vient après {last}"
                );
                self.report.if_strict(&line.arguments[0], message);
            }
            last = id;
        }
    }

    fn grammar(&mut self, gender: &Span, marks: &[Span]) -> Grammar {
        let feminine = self.choice(
            gender,
            &[("M", false), ("F", true)],
            &tr!("a gender", "un genre"),
        );
        let mut marked = [false; 3];
        for mark in marks {
            let choices = [("PLURIEL", 0), ("PROPRE", 1), ("H_ASPIRE", 2)];
            if let Some(index) = self.choice(
                mark,
                &choices,
                &tr!("a mark of grammar", "une marque grammaticale"),
            ) {
                self.report.extension(mark, &tr!("`{}`", mark.text()));
                marked[index] = true;
            }
        }
        let [plural, proper, aspirated] = marked;
        Grammar {
            feminine: feminine.unwrap_or_default(),
            plural,
            proper,
            aspirated,
            ..Grammar::default()
        }
    }

    fn object_name(&mut self, label: &Span) -> Option<Phrase> {
        let id = self.label(label)?;
        let Text { pieces, span, .. } = self.game.texts[id].clone();
        let text = match &pieces[..] {
            [] => String::new(),
            [Piece::Literal(text)] if !text.contains('\n') => text.clone(),
            _ => {
                let message = tr!(
                    "an object's name cannot hold a variable or a line break",
                    "le nom d'un objet ne peut contenir ni variable ni saut de ligne"
                );
                let fault = Diagnostic::error("invalid-name", message).at(&span);
                return self.report.fail(fault.related(
                    label,
                    tr!("it names an object here", "il nomme un objet ici"),
                ));
            }
        };
        if text.contains(|letter: char| letter.is_alphabetic() && !letter.is_ascii_uppercase()) {
            let message = tr!(
                "V0.2 wants an object's name in capitals without accents",
                "la V0.2 exige le nom d'un objet en majuscules sans accents"
            );
            self.report.if_strict(&span, message);
        }
        Some(Phrase { text, span })
    }

    /// Reads the new verbs, and the synonyms of verbs and objects.
    pub fn verbs(&mut self) {
        for line in self.script.all("VERBE") {
            let name = &line.arguments[0];
            let verb = line.declares.and_then(|rank| self.new_verb(name, rank));
            self.add_verb_words(verb, &line.arguments[1..]);
        }
        for line in self.script.all("SYNONYME") {
            let (owner, words) = (&line.arguments[0], &line.arguments[1..]);
            if parse_number(owner.text()).is_none() {
                let verb = self.verb(owner);
                self.add_verb_words(verb, words);
            } else if let Some(id) = self.id(Kind::Object, owner)
                && let Some(object) = self.game.objects.get_mut(&id)
            {
                (object.synonyms).extend(words.iter().map(|word| self.report.wording(word)));
            }
        }
    }

    fn new_verb(&mut self, name: &Span, rank: usize) -> Option<Verb> {
        let written = name.text();
        let fault = if standard_verb(name).is_some() {
            Diagnostic::error(
                "duplicate-verb",
                tr!(
                    "`{written}` is already a verb",
                    "`{written}` est déjà un verbe"
                ),
            )
            .hint(tr!(
                "give it more words with `#SYNONYME {written},mot`",
                "donnez-lui d'autres mots avec `#SYNONYME {written},mot`"
            ))
        } else if !written.to_uppercase().starts_with("CMD_") {
            Diagnostic::error(
                "invalid-name",
                tr!(
                    "a verb's name starts with `CMD_`",
                    "le nom d'un verbe commence par `CMD_`"
                ),
            )
            .hint(tr!("write `CMD_{written}`", "écrivez `CMD_{written}`"))
        } else if let Some(verb) = custom_verb(rank) {
            return Some(verb);
        } else {
            Diagnostic::error(
                "too-many",
                tr!(
                    "a game has at most {} verbs of its own",
                    "un jeu a au plus {} verbes à lui",
                    Verb::MAX_CUSTOM
                ),
            )
        };
        self.report.fail(fault.at(name))
    }

    fn add_verb_words(&mut self, verb: Option<Verb>, words: &[Span]) {
        if let Some(verb) = verb {
            let words = words.iter().map(|word| self.report.wording(word));
            self.game.verb_words.entry(verb).or_default().extend(words);
        }
    }

    pub fn engine_messages(&mut self) {
        let mut replaced = BTreeMap::new();
        for line in self.script.all("LIBELLE_MOTEUR") {
            let (name, span) = (&line.arguments[0], line.arguments[1].clone());
            let text = (self.report).printable(&span.text().replace(LINE_BREAK, "\n"), &span);
            let wording = Phrase { text, span };
            if let Some(name) = messages::replace(&mut self.game, name, wording, self.report)
                && let Some(first) = replaced.insert(name, line)
            {
                self.given_twice(&tr!("`{name}`"), line, first);
            }
        }
    }
}
