//! Splits a script into lines, each a directive with its arguments, and splices in the included
//! files.

use super::arguments::{after, before, split_list, split_once, trim, without_comment};
use super::directives::{self, Directive, Shape};
use crate::diagnostic::{Diagnostic, Message, Source, Span, tr};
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
}

#[derive(Default)]
pub struct Script {
    pub lines: Vec<Line>,
    /// Whether an included file is missing, and with it whatever it declares.
    pub is_partial: bool,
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
        splicer.script
    }

    /// The lines of one directive, in order.
    pub fn all<'a>(&'a self, directive: &str) -> impl Iterator<Item = &'a Line> + use<'a> {
        let name = Directive::find(directive)
            .expect("a directive of the table")
            .name;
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
        for text in source.lines() {
            if self.report.is_full() {
                self.script.is_partial = true;
                break;
            }
            match parse(&text, self.report) {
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

fn parse(text: &Span, report: &mut Report) -> Option<Line> {
    let line = trim(text);
    if line.text().is_empty() || line.text().starts_with(';') {
        return None;
    }
    let has_hash = line.text().starts_with('#');
    let word = trim(&after(&line, usize::from(has_hash)));
    let is_in_word = |letter: char| letter.is_alphanumeric() || letter == '_';
    let word = before(&word, word.text().find(|letter| !is_in_word(letter)));
    let keyword = line.source().span(line.range().start..word.range().end);
    let known = Directive::find(&folded(word.text()));
    if !has_hash && !known.is_some_and(|known| BARE_DIRECTIVES.contains(&known.name)) {
        let hint = match known {
            Some(known) => tr!(
                "did you mean `#{}`?",
                "vouliez-vous dire `#{}` ?",
                known.name
            ),
            None => tr!(
                "a directive starts with `#`, and a comment with `;`",
                "une directive commence par `#`, et un commentaire par `;`"
            ),
        };
        return report.fail(
            Diagnostic::warning(
                "ignored-line",
                tr!("this line is ignored", "cette ligne est ignorée"),
            )
            .at(&line)
            .hint(hint),
        );
    }
    let directive = match known {
        Some(directive) => directive,
        None => guess(&keyword, word.text(), report)?,
    };
    if directive.is_extension {
        report.extension(&keyword, &tr!("`#{}`", directive.name));
    }
    let rest = text.source().span(word.range().end..text.range().end);
    let span = match directive.shape {
        Shape::List | Shape::Whole => without_comment(&line),
        Shape::Text | Shape::Verbatim => line,
    };
    let mut arguments = cut(directive, &rest);
    let fits = directive.arguments.contains(&arguments.len());
    if !fits {
        report.push_last_of_line(wrong_count(directive, &span, &arguments));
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
    })
}

/// Reports an unknown directive, and returns the one that was probably meant. Going on with that
/// one avoids follow-on errors.
fn guess(keyword: &Span, word: &str, report: &mut Report) -> Option<&'static Directive> {
    let names = directives::ALL.iter().map(|known| known.name);
    let likely = crate::diagnostic::nearest(word, names).and_then(Directive::find);
    let hint = match likely {
        Some(likely) => tr!(
            "did you mean `#{}`?",
            "vouliez-vous dire `#{}` ?",
            likely.name
        ),
        None => tr!(
            "a comment starts with `;`, and docs/language.md lists the directives",
            "un commentaire commence par `;`, et docs/language.md donne la liste des directives"
        ),
    };
    let message = tr!(
        "there is no directive `{}`",
        "la directive `{}` n'existe pas",
        keyword.text()
    );
    report.push_last_of_line(
        Diagnostic::error("unknown-directive", message)
            .at(keyword)
            .hint(hint),
    );
    likely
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

fn wrong_count(directive: &Directive, line: &Span, arguments: &[Span]) -> Diagnostic {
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
    let (name, found) = (directive.name, arguments.len());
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
    Diagnostic::error("wrong-argument-count", message)
        .at(place)
        .hint(directive.usage())
}
