//! Splits a script into lines, each a directive with its arguments, and splices in the included
//! files.

use super::arguments::{after, before, split_list, split_once, trim, without_comment};
use super::keywords::{ArgumentKind, DIRECTIVES, Directive, Shape, Word};
use super::quotes::{self, is_quoted};
use crate::diagnostic::{Diagnostic, Language, Message, Source, Span, nearest, tr};
use crate::files::{self, Files, MAX_TEXT_BYTES};
use crate::script::{assets, report::Report};
use crate::text::folded;

/// Files that include one another many times over would otherwise fill memory.
const MAX_INCLUDES: usize = 2_000;
const MAX_INCLUDE_DEPTH: usize = 32;

/// V0.2 writes these two without their `#`.
const BARE_DIRECTIVES: [&str; 2] = ["TAILLE_MUSIQUE", "TAILLE_SON"];

pub struct Line {
    pub directive: &'static Directive,
    /// The line without its surrounding spaces and its comment.
    pub span: Span,
    pub keyword: Span,
    /// The arguments, padded or truncated to a number that the directive takes.
    pub arguments: Vec<Span>,
    /// Whether the directive was unknown or had the wrong number of arguments, which has been
    /// reported.
    pub is_broken: bool,
    /// What the line declares, unless an earlier line did: a number, or a name's index among its
    /// kind.
    pub declares: Option<usize>,
    /// The line's index among the lines of the script.
    pub index: usize,
    /// The index of the room, the object or the `#PARTOUT` that it belongs to.
    pub owner: Option<usize>,
    /// The index of the last `#SALLE` above it.
    pub room: Option<usize>,
}

#[derive(Default)]
pub struct Script {
    pub lines: Vec<Line>,
    /// Whether an included file is missing, and with it whatever it declares.
    pub is_partial: bool,
    /// The language in which messages spell keywords. It is English if the script has any English
    /// directive.
    pub spelling: Language,
}

impl Script {
    pub fn read(source: &Source, files: &dyn Files, report: &mut Report) -> Self {
        let mut splicer = Splicer {
            files,
            report,
            script: Self::default(),
            open: Vec::new(),
            includes: 0,
            bytes: 0,
        };
        splicer.splice(source);
        splicer.script.find_owners();
        splicer.script
    }

    /// A directive with its `#`, spelt as this script would spell it.
    pub fn spell(&self, directive: &str) -> String {
        format!("#{}", Directive::named(directive).spelling(self.spelling))
    }

    /// A hint that shows how to write a line.
    pub fn usage(&self, line: &Line) -> Message {
        line.directive.usage(self.spelling)
    }

    /// The lines of one directive, in order.
    pub fn all<'a>(&'a self, directive: &str) -> impl Iterator<Item = &'a Line> + use<'a> {
        let name = Directive::named(directive).name;
        (self.lines.iter()).filter(move |line| line.directive.name == name)
    }
}

struct Splicer<'a> {
    files: &'a dyn Files,
    report: &'a mut Report,
    script: Script,
    /// The stack of open files, with the one being read on top.
    open: Vec<Source>,
    includes: usize,
    bytes: usize,
}

impl Splicer<'_> {
    fn splice(&mut self, source: &Source) {
        self.open.push(source.clone());
        self.bytes += source.text().len();
        let mut read_up_to = 0;
        for text in source.lines() {
            // A quoted text may have taken this line.
            if text.range().start < read_up_to {
                continue;
            }
            if self.report.is_full() {
                self.script.is_partial = true;
                break;
            }
            let line = self.parse(&text);
            read_up_to = line.as_ref().map_or(0, |line| line.span.range().end);
            match line {
                Some(line) if line.directive.name == "INCLURE" => self.include(&line.arguments[0]),
                line => self.script.lines.extend(line),
            }
        }
        self.open.pop();
    }

    fn include(&mut self, name: &Span) {
        self.includes += 1;
        if self.includes > MAX_INCLUDES || self.open.len() > MAX_INCLUDE_DEPTH {
            return self.refuse_more(name);
        }
        let source =
            assets::open(self.files, name).and_then(|file| files::decode(&file.path, &file.bytes));
        match source {
            Ok(source) => match self.cycle(&source) {
                Some(fault) => self.report.push(fault.at(name)),
                None if self.bytes + source.text().len() > MAX_TEXT_BYTES => self.refuse_more(name),
                None => self.splice(&source),
            },
            Err(mut fault) => {
                self.script.is_partial = true;
                fault.span.get_or_insert_with(|| name.clone());
                self.report.push(fault);
            }
        }
    }

    fn refuse_more(&mut self, name: &Span) {
        (self.script.is_partial, self.includes) = (true, MAX_INCLUDES);
        let message = tr!(
            "too much is included: at most {MAX_INCLUDES} files, {MAX_INCLUDE_DEPTH} deep, of {} MB in all",
            "trop d'inclusions : au plus {MAX_INCLUDES} fichiers, sur {MAX_INCLUDE_DEPTH} niveaux, et {} Mo en tout",
            MAX_TEXT_BYTES >> 20
        );
        self.report
            .push(Diagnostic::error("too-many-includes", message).at(name));
    }

    /// The error for including a file that is already open. Files are compared by their text, since
    /// links and `..` give one file many paths.
    fn cycle(&self, source: &Source) -> Option<Diagnostic> {
        let start = (self.open.iter()).position(|open| open.text() == source.text())?;
        let chain = self.open[start..].iter().chain([&self.open[start]]);
        let names: Vec<_> = chain.map(|file| file.path().to_string_lossy()).collect();
        let message = tr!(
            "a file includes itself: {}",
            "un fichier s'inclut lui-même : {}",
            names.join(" -> ")
        );
        Some(Diagnostic::error("include-cycle", message))
    }
}

impl Splicer<'_> {
    fn parse(&mut self, text: &Span) -> Option<Line> {
        let line = trim(text);
        if line.text().is_empty() || line.text().starts_with(';') {
            return None;
        }
        let has_hash = line.text().starts_with('#');
        let word = trim(&after(&line, usize::from(has_hash)));
        let is_in_word = |letter: char| letter.is_alphanumeric() || letter == '_';
        let with_hyphens = word
            .text()
            .find(|letter| !is_in_word(letter) && letter != '-');
        let word = match before(&word, with_hyphens) {
            whole if Directive::find(whole.text()).is_some() => whole,
            _ => before(&word, word.text().find(|letter| !is_in_word(letter))),
        };
        let keyword = line.source().span(line.range().start..word.range().end);
        let (written, known) = (
            folded(word.text()).replace('-', "_"),
            Directive::find(word.text()),
        );
        if !has_hash && !BARE_DIRECTIVES.contains(&written.as_str()) {
            return self
                .report
                .fail(ignored(&line, known.map(|_| &written[..])));
        }
        let directive = match known {
            Some(directive) => directive,
            None => guess(&keyword, word.text(), self.report)?,
        };
        let is_english = known.is_some() && written != directive.name;
        if is_english {
            self.script.spelling = Language::English;
        }
        if directive.is_extension || is_english {
            self.report.extension(&keyword, &tr!("`#{written}`"));
        }
        let rest = text.source().span(word.range().end..text.range().end);
        let (mut arguments, span) = match directive.shape {
            _ if directive.takes_text() => {
                let (arguments, all) = quotes::split_arguments(&rest);
                let whole = line.source().span(line.range().start..all.range().end);
                (arguments, trim(&whole))
            }
            _ if directive.name == "LIBELLE_MOTEUR" => {
                let mut arguments = cut(directive, &rest);
                if let Some(text) = arguments.get_mut(1) {
                    *text = quotes::with_next_lines(text);
                }
                let end = arguments.last().unwrap_or(&line).range().end;
                (arguments, line.source().span(line.range().start..end))
            }
            Shape::List | Shape::Whole => (cut(directive, &rest), without_comment(&line)),
            Shape::Text | Shape::Verbatim => (cut(directive, &rest), line),
        };
        if directive.name == "SALLE" {
            arguments = arguments.iter().flat_map(split_off_position).collect();
        }
        if let ("VARIABLE", [only]) = (directive.name, &arguments[..])
            && let Some((name, value)) = split_once(only, '=')
        {
            arguments = vec![name, value];
        }
        let fits = directive.arguments.contains(&arguments.len());
        if !fits {
            let fault = wrong_count(directive, self.script.spelling, &span, &arguments);
            self.report.push_last_of_line(fault);
            let (&least, &most) = (directive.arguments.start(), directive.arguments.end());
            arguments.resize(
                arguments.len().clamp(least, most),
                after(&span, span.text().len()),
            );
        }
        Some(Line {
            directive,
            span,
            keyword,
            arguments,
            is_broken: known.is_none() || !fits,
            declares: None,
            index: 0,
            owner: None,
            room: None,
        })
    }
}

/// The warning for a line without `#`. `directive` is its first word, if that is one.
fn ignored(line: &Span, directive: Option<&str>) -> Diagnostic {
    let message = tr!("this line is ignored", "cette ligne est ignorée");
    let warning = Diagnostic::warning("ignored-line", message).at(line);
    let hint = match directive {
        Some(name) => return warning.did_you_mean(name, &format!("#{name}")),
        None if is_quoted(line) => tr!(
            "a text that runs over several lines has one pair of quotes round them all",
            "un texte sur plusieurs lignes n'a qu'une paire de guillemets, autour du tout"
        ),
        None => tr!(
            "a directive starts with `#`, and a comment with `;`",
            "une directive commence par `#`, et un commentaire par `;`"
        ),
    };
    warning.hint(hint)
}

/// Makes a room's place on the map an argument of its own, since it needs no comma before it.
fn split_off_position(argument: &Span) -> Vec<Span> {
    let title = quotes::split_quoted(argument).map_or(0, |(title, _)| title.text().len());
    match argument.text()[title..].find('(').map(|at| title + at) {
        Some(at @ 1..) => vec![trim(&argument.slice(0..at)), after(argument, at)],
        _ => vec![argument.clone()],
    }
}

/// Words that authors bring from other languages, each with the directive that does that job here.
const FOREIGN_DIRECTIVES: [(&str, &str); 26] = [
    ("PRINT", "SAY"),
    ("AFFICHER", "DIRE"),
    ("ECRIRE", "DIRE"),
    ("ENDIF", "END"),
    ("FINSI", "FIN"),
    ("FIN_SI", "FIN"),
    ("ELSEIF", "ELSE"),
    ("ELIF", "ELSE"),
    ("BEFORE", "INSTEAD"),
    ("AVANT", "AU_LIEU"),
    ("AU", "AU_LIEU"),
    ("TITLE", "GAME"),
    ("TITRE", "NOM_JEU"),
    ("ITEM", "OBJECT"),
    ("THING", "OBJECT"),
    ("PIECE", "SALLE"),
    ("DESC", "DESCRIPTION"),
    ("SCORE", "POINTS"),
    ("LET", "DO"),
    ("VAR", "VARIABLE"),
    ("CONSTANT", "VARIABLE"),
    ("CONSTANTE", "VARIABLE"),
    ("GOTO", "MOVE"),
    ("ALLER", "DEPLACER"),
    ("MUSIC", "TUNE"),
    ("MUSIQUE", "MUSIQUE_JEU"),
];

/// Reports an unknown directive, and returns the one that was probably meant. Going on with that
/// one avoids follow-on errors.
fn guess(keyword: &Span, word: &str, report: &mut Report) -> Option<&'static Directive> {
    let word = folded(word);
    let foreign = FOREIGN_DIRECTIVES.iter().find(|(name, _)| *name == word);
    let quality = Word::find(ArgumentKind::Nature, &word).filter(|_| word.len() > 1);
    let names = DIRECTIVES.iter().flat_map(|it| [it.name, it.english]);
    let likely = match (foreign, quality) {
        (Some(&(_, ours)), _) => Some(ours),
        (None, None) if word.len() > 2 => nearest(&word, names),
        _ => None,
    };
    let message = tr!(
        "there is no directive `{}`",
        "la directive `{}` n'existe pas",
        keyword.text()
    );
    let fault = Diagnostic::error("unknown-directive", message).at(keyword);
    report.push_last_of_line(match (likely, quality) {
        (Some(likely), _) => fault.did_you_mean(keyword.text(), &format!("#{likely}")),
        (_, Some(nature)) => {
            let directive = if nature.name == word { "NATURE" } else { "IS" };
            fault.hint(tr!(
                "write `#{directive} {word}`",
                "écrivez `#{directive} {word}`"
            ))
        }
        _ => fault.hint(tr!(
            "a comment starts with `;`, and docs/language.md lists the directives",
            "un commentaire commence par `;`, et docs/langage.md donne la liste des directives"
        )),
    });
    likely.and_then(Directive::find)
}

fn cut(directive: &Directive, rest: &Span) -> Vec<Span> {
    let mut last = match directive.shape {
        Shape::List => return split_list(&without_comment(rest)),
        Shape::Verbatim => return vec![rest.clone()],
        Shape::Whole => without_comment(rest),
        Shape::Text => trim(rest),
    };
    if last.text().is_empty() {
        return Vec::new();
    }
    let mut arguments = Vec::new();
    while arguments.len() + 1 < *directive.arguments.end()
        && let Some((argument, others)) = split_once(&last, ',')
    {
        arguments.push(argument);
        last = others;
    }
    arguments.push(last);
    arguments
}

fn wrong_count(
    directive: &Directive,
    spelling: Language,
    line: &Span,
    arguments: &[Span],
) -> Diagnostic {
    // A fault in a text's quotes is the likelier cause, since it exposes the text's commas.
    let mut texts = arguments.iter().filter(|it| is_quoted(it));
    if let Some(fault) = texts.find_map(|text| quotes::inside(text).err()) {
        return fault;
    }
    let (&least, &most) = (directive.arguments.start(), directive.arguments.end());
    let (count, bound, place) = match arguments.get(most) {
        Some(surplus) => (most, tr!("at most ", "au plus "), surplus),
        None => (least, tr!("at least ", "au moins "), line),
    };
    let bound = if least == most {
        Message::default()
    } else {
        bound
    };
    let plural = if count > 1 { "s" } else { "" };
    let (name, found) = (directive.spelling(spelling), arguments.len());
    let message = match count {
        0 => tr!(
            "`#{name}` takes no argument, not {found}",
            "`#{name}` ne prend aucun argument"
        ),
        _ => tr!(
            "`#{name}` takes {bound}{count} argument{plural}, not {found}",
            "`#{name}` prend {bound}{count} argument{plural}, et non {found}"; bound
        ),
    };
    let words = Directive::named("MOTS").spelling(spelling);
    let hint = match (directive.name, arguments) {
        ("SYNONYME", [word]) => tr!(
            "under an object, write `#{words} {}`; otherwise name the object or the verb first",
            "sous un objet, écrivez `#{words} {}` ; sinon, nommez d'abord l'objet ou le verbe",
            word.text()
        ),
        _ => directive.usage(spelling),
    };
    Diagnostic::error("wrong-argument-count", message)
        .at(place)
        .hint(hint)
}
