//! Reads objects. One with an article is a single thing, which its own lines describe. One with a
//! gender is only a name, of which rooms may each hold a thing.

use super::Reader;
use super::arguments::after;
use super::articles;
use super::keywords::{ArgumentKind, Context};
use super::lines::Line;
use super::symbols::Kind;
use crate::diagnostic::{Diagnostic, Language, Span, tr};
use crate::game::{Grammar, Object, ObjectId, Phrase};
use crate::script::checks::object_name;
use std::collections::BTreeMap;

impl<'a> Reader<'a> {
    /// Reads the name of each object, and the natures of those that have some.
    pub fn objects(&mut self) {
        self.rising_order("OBJET");
        for line in self.script.all("OBJET") {
            let (name, grammar) = match line.opens_block() {
                true => self.name_with_article(line),
                false => self.name_with_gender(line),
            };
            // An object whose name is at fault still exists, so that other lines can speak of it.
            let name = name.unwrap_or_else(|| Phrase {
                text: line.arguments[0].text().into(),
                span: line.arguments[0].clone(),
            });
            let object = Object {
                name,
                grammar,
                synonyms: Vec::new(),
                description: None,
            };
            self.game.objects.extend(line.id().map(|id| (id, object)));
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

    fn name_with_gender(&mut self, line: &Line) -> (Option<Phrase>, Grammar) {
        let (mut grammar, arguments) = (Grammar::default(), &line.arguments);
        let what = tr!("a gender", "un genre");
        let gender = self.keyword_among(ArgumentKind::Nature, &["M", "F"], &arguments[1], &what);
        grammar.feminine = gender == Some("F");
        for mark in arguments.iter().skip(3) {
            let what = tr!("a mark of grammar", "une marque grammaticale");
            let marks = ["PLURIEL", "PROPRE", "H_ASPIRE"];
            if let Some(word) = self.keyword_among(ArgumentKind::Nature, &marks, mark, &what) {
                self.report.extension(mark, &tr!("`{}`", mark.text()));
                mark_grammar(&mut grammar, word);
            }
        }
        let missing = after(&line.span, line.span.text().len());
        let name = self.plain_text(arguments.get(2).unwrap_or(&missing));
        if let Some(Phrase { text, span }) = &name
            && text.contains(|letter: char| letter.is_alphabetic() && !letter.is_ascii_uppercase())
        {
            let message = tr!(
                "V0.2 wants an object's name in capitals without accents",
                "la V0.2 exige le nom d'un objet en majuscules sans accents"
            );
            self.report.if_strict(span, message);
        }
        if let Some(name) = name.as_ref().filter(|_| !grammar.proper) {
            self.check_no_article(name);
            grammar.silent_h = articles::has_silent_h(&name.text, self.game.language);
        }
        (name, grammar)
    }

    /// Warns of an article in a name to which the engine adds its own.
    fn check_no_article(&mut self, name: &Phrase) {
        let phrase = articles::parse(&name.text, self.game.language);
        if !phrase.grammar.proper {
            let proper = self.spell(ArgumentKind::Nature, "PROPRE");
            let message = tr!(
                "this name starts with an article, and the engine will put another before it",
                "ce nom commence par un article, et le moteur en mettra un autre devant"
            );
            let hint = tr!(
                "write `{}` alone or, to keep the article, add `,{proper}` to the object's line",
                "écrivez seulement `{}` ou, pour garder l'article, ajoutez `,{proper}` à la ligne de l'objet",
                phrase.name
            );
            (self.report).push(
                Diagnostic::warning("double-article", message)
                    .at(&name.span)
                    .hint(hint),
            );
        }
    }

    fn name_with_article(&mut self, line: &'a Line) -> (Option<Phrase>, Grammar) {
        let what = tr!("an object without its gender", "un objet sans son genre");
        self.report.extension(&line.arguments[1], &what);
        if let Some(surplus) = line.arguments.get(2) {
            let is = self.script.spell("NATURE");
            let message = tr!(
                "nothing follows an object's name on this line",
                "rien ne doit suivre le nom de l'objet sur cette ligne"
            );
            let hint = tr!(
                "give its natures below, in a `{is}` line",
                "donnez ses natures au-dessous, sur une ligne `{is}`"
            );
            (self.report).push(
                Diagnostic::error("unexpected-text", message)
                    .at(surplus)
                    .hint(hint),
            );
        }
        let marks = self.natures(line);
        let Some(Phrase { text, span }) = self.plain_text(&line.arguments[1]) else {
            return (None, Grammar::default());
        };
        let phrase = articles::parse(&text, self.game.language);
        let mut grammar = phrase.grammar;
        for mark in &marks {
            mark_grammar(&mut grammar, mark);
        }
        let has = |mark| marks.contains(&mark);
        let is_sound = !phrase.grammar.proper || has("PROPRE") || self.check_article(&text, &span);
        if is_sound && phrase.lacks_gender && !has("M") && !has("F") {
            let is = self.script.spell("NATURE");
            let message = tr!(
                "nothing shows the gender of `{text}`, so it is taken as masculine",
                "rien n'indique le genre de `{text}`, qui est tenu pour masculin"
            );
            let hint = tr!(
                "add `{is} M` or `{is} F` below",
                "ajoutez au-dessous `{is} M` ou `{is} F`"
            );
            (self.report).push(
                Diagnostic::warning("unknown-gender", message)
                    .at(&span)
                    .hint(hint),
            );
        }
        let text = if has("PROPRE") {
            text.trim()
        } else {
            phrase.name
        }
        .to_owned();
        (Some(Phrase { text, span }), grammar)
    }

    /// Warns of a name that is taken as a proper name and does not look like one. Returns whether
    /// it does.
    fn check_article(&mut self, text: &str, span: &Span) -> bool {
        let (other, tag) = match self.game.language {
            Language::French => (Language::English, "EN"),
            Language::English => (Language::French, "FR"),
        };
        let hint = match articles::parse(text, other).grammar.proper {
            _ if !text.starts_with(char::is_lowercase) => return true,
            true if text.contains(' ') => return true,
            true => {
                let is = self.script.spell("NATURE");
                let proper = self.spell(ArgumentKind::Nature, "PROPRE");
                tr!(
                    "write its article before it, or add `{is} {proper}` below",
                    "écrivez son article devant, ou ajoutez au-dessous `{is} {proper}`"
                )
            }
            false => {
                let language = self.script.spell("LANGUE");
                tr!(
                    "its article is not in the game's language: is `{language} {tag}` missing?",
                    "son article n'est pas dans la langue du jeu : manque-t-il `{language} {tag}` ?"
                )
            }
        };
        let message = tr!(
            "`{text}` is taken as a proper name",
            "`{text}` est pris pour un nom propre"
        );
        (self.report).push(
            Diagnostic::warning("no-article", message)
                .at(span)
                .hint(hint),
        );
        false
    }

    /// Reads the descriptions of objects, and the other lines of each that has its own.
    pub fn object_details(&mut self) {
        let mut described = BTreeMap::new();
        for line in self.script.all("DESCRIPTION") {
            let id = match &line.arguments[..] {
                [object, _] => self.described_object(object),
                _ => match self.script.owner(line) {
                    Some(owner) if owner.directive.name == "OBJET" => owner.id(),
                    _ => continue,
                },
            };
            let text = self.text(&line.arguments[line.arguments.len() - 1]);
            let Some(id) = id else { continue };
            if let Some(first) = described.insert(id, line) {
                let name = self.object_name(id);
                let what = tr!(
                    "the description of object {name}",
                    "la description de l'objet {name}"
                );
                self.given_twice(&what, line, first);
            }
            if let Some(object) = self.game.objects.get_mut(&id) {
                object.description = text;
            }
        }
        for opening in self.script.all("OBJET").filter(|line| line.opens_block()) {
            let lines = self.script.owned_by(opening);
            let lines = Vec::from_iter(lines.filter(|it| it.directive.context == Context::Object));
            self.traits(opening, &lines);
        }
        self.check_starts();
    }

    fn described_object(&mut self, span: &Span) -> Option<ObjectId> {
        if !self.is_quoted_text(span) && !span.text().contains(' ') {
            return self.id(Kind::Object, span);
        }
        let message = tr!(
            "a description is one text, all of it between double quotes",
            "une description est un seul texte, tout entier entre guillemets"
        );
        (self.report).push_last_of_line(Diagnostic::error("expected-value", message).at(span));
        None
    }

    /// What the script calls an object: its name, or else its number.
    pub fn object_name(&self, id: ObjectId) -> String {
        object_name(&self.game, id)
    }
}

fn mark_grammar(grammar: &mut Grammar, mark: &str) {
    match mark {
        "M" | "F" => grammar.feminine = mark == "F",
        "PLURIEL" => (grammar.plural, grammar.mass) = (true, false),
        "PROPRE" => grammar.proper = true,
        _ => grammar.aspirated = true,
    }
}
