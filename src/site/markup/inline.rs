//! Parses the text within a line: styles, links and escapes.

use super::{Inline, Run, Style, Target, split_once};
use crate::diagnostic::{Diagnostic, Diagnostics, Span, tr};
use linkify::{LinkFinder, LinkKind};

const WEB_SCHEMES: [&str; 3] = ["http", "https", "mailto"];

pub fn parse(line: &Span, faults: &mut Diagnostics) -> Vec<Inline> {
    let mut parser = Parser {
        faults,
        open: Default::default(),
    };
    let inlines = parser.inlines(line);
    for tag in parser.open.iter().flatten() {
        let name = tag.text();
        let message = tr!(
            "`{name}` is not closed on its line",
            "`{name}` n'est pas fermé sur sa ligne"
        );
        parser
            .faults
            .push(Diagnostic::warning("unclosed-style", message).at(tag));
    }
    inlines
}

struct Parser<'a> {
    faults: &'a mut Diagnostics,
    /// The `<B>`, `<I>` and `<U>` tags that are open, in that order.
    open: [Option<Span>; 3],
}

impl Parser<'_> {
    fn inlines(&mut self, line: &Span) -> Vec<Inline> {
        let (text, mut inlines) = (line.text(), Vec::new());
        // The text from `start` up to the next piece of markup is yet to be added.
        let (mut start, mut at) = (0, 0);
        while let Some(character) = text[at..].chars().next() {
            let rest = line.slice(at..text.len());
            let style = self.style();
            let markup = match character {
                '\\' => escape(rest.text(), style),
                '<' => self.style_tag(&rest).map(|length| (length, Vec::new())),
                '[' => self.link(&rest),
                _ => None,
            };
            match markup {
                Some((length, found)) => {
                    add_text(&mut inlines, &text[start..at], style);
                    inlines.extend(found);
                    at += length;
                    start = at;
                }
                None => at += character.len_utf8(),
            }
        }
        add_text(&mut inlines, &text[start..], self.style());
        inlines
    }

    fn style(&self) -> Style {
        let [bold, italic, underlined] = self.open.each_ref().map(Option::is_some);
        Style {
            bold,
            italic,
            underlined,
        }
    }

    /// Applies the style tag at the start of `rest`, if there is one, and returns its length.
    fn style_tag(&mut self, rest: &Span) -> Option<usize> {
        let (letter, length) = match rest.text().as_bytes() {
            [b'<', letter, b'>', ..] => (letter, "<B>".len()),
            [b'<', b'/', letter, b'>', ..] => (letter, "</B>".len()),
            _ => return None,
        };
        let index = b"BIU"
            .iter()
            .position(|it| it.eq_ignore_ascii_case(letter))?;
        let tag = rest.slice(0..length);
        if length == "<B>".len() {
            self.open[index] = Some(tag);
        } else if self.open[index].take().is_none() {
            let name = tag.text();
            let message = tr!("`{name}` closes nothing", "`{name}` ne ferme rien");
            self.faults
                .push(Diagnostic::warning("unopened-style", message).at(&tag));
            return None;
        }
        Some(length)
    }

    /// Reads the `[text|target]` at the start of `rest`, if there is one, with its length.
    fn link(&mut self, rest: &Span) -> Option<(usize, Vec<Inline>)> {
        // Stopping at the next `[` keeps a line that is full of them from taking quadratic time.
        let mut signs = unescaped_characters(rest.text()).skip(1);
        let (end, ']') = signs.find(|(_, sign)| matches!(sign, '[' | ']'))? else {
            return None;
        };
        let (label, destination) = split_once(&rest.slice(1..end), '|')?;
        if label.text().is_empty() {
            let message = tr!("this link has no text", "ce lien n'a pas de texte");
            self.faults
                .push(Diagnostic::error("empty-link", message).at(&rest.slice(0..end + 1)));
            return Some((end + 1, Vec::new()));
        }
        let runs = self
            .inlines(&label)
            .into_iter()
            .flat_map(|inline| match inline {
                Inline::Text(run) => vec![run],
                Inline::Link(runs, _) => runs,
            });
        let inlines = match target(&destination) {
            Ok(target) => vec![Inline::Link(runs.collect(), target)],
            Err(fault) => {
                self.faults.push(fault);
                runs.map(Inline::Text).collect()
            }
        };
        Some((end + 1, inlines))
    }
}

/// Reads the backslash at the start of `rest` and the character after it, with their length.
fn escape(rest: &str, style: Style) -> Option<(usize, Vec<Inline>)> {
    let text = String::from(rest.chars().nth(1)?);
    Some((1 + text.len(), vec![Inline::Text(Run { text, style })]))
}

/// Adds text that has no markup, and makes a link of each web address in it.
fn add_text(inlines: &mut Vec<Inline>, text: &str, style: Style) {
    let mut finder = LinkFinder::new();
    for part in finder.kinds(&[LinkKind::Url]).spans(text) {
        let text = part.as_str().to_owned();
        let is_link = part.kind().is_some() && scheme(&text).is_some_and(is_web_scheme);
        let address = is_link.then(|| Target::Web(text.clone()));
        let run = Run { text, style };
        inlines.push(match address {
            Some(address) => Inline::Link(vec![run], address),
            None => Inline::Text(run),
        });
    }
}

pub fn target(span: &Span) -> Result<Target, Diagnostic> {
    let text = unescaped(span.text());
    match scheme(&text) {
        Some(scheme) if is_web_scheme(scheme) => Ok(Target::Web(text)),
        None if text.is_empty() => Err(Diagnostic::error(
            "empty-link",
            tr!("the target is missing", "il manque la cible"),
        )
        .at(span)),
        None if !text.starts_with("//") => Ok(Target::Local(span.clone())),
        _ => {
            let message = tr!(
                "a link leads to a page or a file of the site, or to `http:`, `https:` or `mailto:`",
                "un lien mène à une page ou un fichier du site, ou à `http:`, `https:` ou `mailto:`"
            );
            Err(Diagnostic::error("forbidden-scheme", message).at(span))
        }
    }
}

fn scheme(address: &str) -> Option<&str> {
    let (scheme, _) = address.split_once(':')?;
    let is_allowed = |letter: char| letter.is_ascii_alphanumeric() || "+-.".contains(letter);
    let starts_well = scheme.starts_with(|first: char| first.is_ascii_alphabetic());
    (starts_well && scheme.chars().all(is_allowed)).then_some(scheme)
}

fn is_web_scheme(scheme: &str) -> bool {
    WEB_SCHEMES.iter().any(|it| it.eq_ignore_ascii_case(scheme))
}

/// The characters that may be markup, with their offsets: all but the backslashes and what they escape.
pub fn unescaped_characters(text: &str) -> impl Iterator<Item = (usize, char)> {
    let mut is_escaped = false;
    text.char_indices().filter(move |&(_, character)| {
        let was_escaped = is_escaped;
        is_escaped = !was_escaped && character == '\\';
        !was_escaped && !is_escaped
    })
}

/// Removes each backslash, and keeps the character after it.
pub fn unescaped(text: &str) -> String {
    let mut characters = text.chars();
    let next = || match characters.next()? {
        '\\' => characters.next().or(Some('\\')),
        character => Some(character),
    };
    std::iter::from_fn(next).collect()
}

/// The text without its styles and links.
pub fn plain_text(inlines: &[Inline]) -> String {
    let runs = inlines.iter().flat_map(|inline| match inline {
        Inline::Text(run) => std::slice::from_ref(run),
        Inline::Link(runs, _) => runs,
    });
    runs.map(|run| run.text.as_str()).collect()
}
