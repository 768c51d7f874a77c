//! Splits a line into arguments, and reads the numbers and keywords in them.

use super::Reader;
use super::keywords::{ArgumentKind, Word};
use crate::diagnostic::{Diagnostic, Message, Span, tr};
use crate::game::{Colour, Direction, Status};
use crate::script::report::Report;
use crate::text::{folded, parse_number};
use std::fmt::Display;
use std::ops::RangeInclusive;

const LAST_COLOUR: Colour = 26;
/// A hint lists the keywords that may stand somewhere, unless they have more letters than this.
const MAX_LISTED_LETTERS: usize = 150;

pub fn is_in_word(letter: char) -> bool {
    letter.is_alphanumeric()
        || letter == '_'
        || unicode_normalization::char::is_combining_mark(letter)
}

/// The direction that has this French name.
pub fn direction(name: &str) -> Option<Direction> {
    Direction::ALL.into_iter().find(|way| way.keyword() == name)
}

pub fn trim(span: &Span) -> Span {
    // Concatenating files leaves their byte-order marks at the start of lines.
    let is_blank = |letter: char| letter.is_whitespace() || letter == '\u{feff}';
    let text = span.text();
    let start = text.len() - text.trim_start_matches(is_blank).len();
    span.slice(start..start + text.trim_matches(is_blank).len())
}

pub fn after(span: &Span, at: usize) -> Span {
    span.slice(at..span.text().len())
}

/// The part of a span before `end`, or all of it if `end` is `None`.
pub fn before(span: &Span, end: Option<usize>) -> Span {
    span.slice(0..end.unwrap_or(span.text().len()))
}

pub fn without_comment(span: &Span) -> Span {
    trim(&before(span, span.text().find(';')))
}

pub fn split_once(span: &Span, separator: char) -> Option<(Span, Span)> {
    let at = span.text().find(separator)?;
    let rest = after(span, at + separator.len_utf8());
    Some((trim(&span.slice(0..at)), trim(&rest)))
}

/// Splits a span at the commas that are outside brackets. A trailing comma is ignored.
pub fn split_list(span: &Span) -> Vec<Span> {
    let (mut items, mut start, mut in_brackets) = (Vec::new(), 0, false);
    for (at, letter) in span.text().char_indices() {
        match letter {
            '(' | ')' => in_brackets = letter == '(',
            ',' if !in_brackets => {
                items.push(trim(&span.slice(start..at)));
                start = at + 1;
            }
            _ => {}
        }
    }
    items.extend(Some(trim(&after(span, start))).filter(|last| !last.text().is_empty()));
    items
}

/// Splits `head(a,b,c)` into its head and its items.
pub fn split_call(span: &Span) -> Option<(Span, Vec<Span>)> {
    let (head, rest) = split_once(span, '(')?;
    let inside = rest.text().strip_suffix(')')?;
    Some((head, split_list(&rest.slice(0..inside.len()))))
}

/// Normalises a keyword for comparison.
pub fn keyword(span: &Span) -> String {
    folded(span.text())
}

pub fn expected(what: &Message, found: &Span) -> Diagnostic {
    let message = match found.text() {
        "" => tr!("{what} is missing here", "il manque ici {what}"; what),
        text => tr!(
            "expected {what}, found `{text}`",
            "il faut ici {what}, et non `{text}`"; what
        ),
    };
    Diagnostic::error("expected-value", message).at(found)
}

/// Reads a number within a range. `what` names it in errors, with its article: `a colour`.
pub fn number<T>(
    span: &Span,
    range: RangeInclusive<T>,
    what: &Message,
    report: &mut Report,
) -> Option<T>
where
    T: TryFrom<i64> + PartialOrd + Display,
{
    let (least, most) = (range.start(), range.end());
    let Some(value) = parse_number(span.text()) else {
        let hint = tr!(
            "write a number from {least} to {most}",
            "écrivez un nombre de {least} à {most}"
        );
        return report.fail(expected(what, span).hint(hint));
    };
    let fitting = T::try_from(value)
        .ok()
        .filter(|value| range.contains(value));
    fitting.or_else(|| {
        let message = tr!(
            "{what} is from {least} to {most}, not {}",
            "{what} va de {least} à {most}, et ne peut pas valoir {}",
            span.text(); what
        );
        report.fail(Diagnostic::error("out-of-range", message).at(span))
    })
}

impl Reader<'_> {
    pub fn number<T>(&mut self, span: &Span, range: RangeInclusive<T>, what: &Message) -> Option<T>
    where
        T: TryFrom<i64> + PartialOrd + Display,
    {
        number(span, range, what, self.report)
    }

    pub fn byte(&mut self, span: &Span) -> Option<u8> {
        self.number(span, 0..=u8::MAX, &tr!("a byte", "un octet"))
    }

    /// Reads a signed 16-bit number. In binary or hexadecimal, any 16 bits are accepted.
    pub fn word(&mut self, span: &Span) -> Option<i16> {
        let is_decimal = span
            .text()
            .trim_start_matches(['+', '-', '–', '−'])
            .parse::<u64>()
            .is_ok();
        match parse_number(span.text()).map(u16::try_from) {
            Some(Ok(bits)) if !is_decimal => Some(bits.cast_signed()),
            _ => self.number(span, i16::MIN..=i16::MAX, &tr!("a value", "une valeur")),
        }
    }

    pub fn colour(&mut self, span: &Span) -> Option<Colour> {
        self.number(span, 0..=LAST_COLOUR, &tr!("a colour", "une couleur"))
    }

    /// Reads an offset in a file.
    pub fn offset(&mut self, span: &Span) -> Option<u64> {
        self.number(span, 0..=u32::MAX.into(), &tr!("an offset", "un offset"))
    }

    pub fn status(&mut self, span: &Span) -> Option<Status> {
        if Word::find(ArgumentKind::Nature, span.text()).is_some() {
            let is = self.script.spell("NATURE");
            let hint = tr!(
                "this is a nature, which `{is}` gives for the whole game; keep what changes in a variable",
                "ceci est une nature, que `{is}` donne pour toute la partie ; notez ce qui change dans une variable"
            );
            return self
                .report
                .fail(expected(&tr!("a state", "un état"), span).hint(hint));
        }
        let word = self.expect_keyword(ArgumentKind::State, span, &tr!("a state", "un état"))?;
        let status = (Status::ALL.into_iter()).find(|it| it.english_keyword() == word.english)?;
        if !Status::USUAL.contains(&status) {
            self.report.extension(span, &tr!("`{}`", span.text()));
            self.world();
        }
        Some(status)
    }

    pub fn direction(&mut self, span: &Span) -> Option<Direction> {
        let what = tr!("a direction", "une direction");
        let word = self.expect_keyword(ArgumentKind::Direction, span, &what)?;
        direction(word.name).map(|way| self.uses_direction(way))
    }

    /// Gives the game a world if it needs one to have this direction.
    pub fn uses_direction(&mut self, way: Direction) -> Direction {
        match Direction::USUAL.contains(&way) {
            true => way,
            false => self.in_world(way),
        }
    }

    /// A keyword as this script would spell it, given its French name.
    pub fn spell(&self, kind: ArgumentKind, name: &'static str) -> &'static str {
        Word::find(kind, name).map_or(name, |word| word.spelling(self.script.spelling))
    }

    /// The keyword of this kind that `span` spells, if any. `--strict` wants V0.2's spelling.
    pub fn keyword(&mut self, kind: ArgumentKind, span: &Span) -> Option<&'static Word> {
        let (word, written) = (Word::find(kind, span.text())?, keyword(span));
        let bare = written.strip_prefix(kind.prefix());
        if bare.is_none_or(|bare| bare == word.english && bare != word.name) {
            self.report.extension(span, &tr!("`{written}`"));
        }
        Some(word)
    }

    /// Reads a keyword of this kind. `what` names the kind in errors, with its article.
    pub fn expect_keyword(
        &mut self,
        kind: ArgumentKind,
        span: &Span,
        what: &Message,
    ) -> Option<&'static Word> {
        self.keyword(kind, span).or_else(|| {
            let fault = self.with_choices(expected(what, span), span, Word::all(kind));
            self.report.fail(fault)
        })
    }

    /// Reads one of a few keywords of a kind, given by their French names, and returns that name.
    pub fn keyword_among(
        &mut self,
        kind: ArgumentKind,
        names: &[&str],
        span: &Span,
        what: &Message,
    ) -> Option<&'static str> {
        let is_allowed = |word: &&Word| names.contains(&word.name);
        let word = self.keyword(kind, span).filter(is_allowed).or_else(|| {
            let allowed = Word::all(kind).filter(is_allowed);
            (self.report).fail(self.with_choices(expected(what, span), span, allowed))
        });
        word.map(|word| word.name)
    }

    /// Adds a hint that gives the keyword which was probably meant, or else all that may be.
    pub fn with_choices(
        &self,
        fault: Diagnostic,
        span: &Span,
        words: impl Iterator<Item = &'static Word> + Clone,
    ) -> Diagnostic {
        let names = Vec::from_iter(words.clone().map(|it| it.spelling(self.script.spelling)));
        let hint = match names[..] {
            [only] => {
                return fault.hint(tr!(
                    "only `{only}` may stand here",
                    "seul `{only}` est permis ici"
                ));
            }
            [one, other] => {
                return fault.hint(tr!(
                    "write `{one}` or `{other}`",
                    "écrivez `{one}` ou `{other}`"
                ));
            }
            _ if names.concat().len() <= MAX_LISTED_LETTERS => {
                tr!("write one of {}", "écrivez au choix {}", names.join(", "))
            }
            _ => tr!(
                "docs/language.md lists them",
                "docs/langage.md en donne la liste"
            ),
        };
        let written = keyword(span);
        let prefix = words
            .clone()
            .find(|it| written.starts_with(it.kind.prefix()));
        let bare = &written[prefix.map_or(0, |it| it.kind.prefix().len())..];
        (fault.hint(hint)).suggest(bare, words.flat_map(|word| [word.name, word.english]))
    }

    /// Reads a list, and returns `None` if any item fails. It goes on after a failure, so that
    /// every error is reported.
    pub fn each<T>(
        &mut self,
        spans: &[Span],
        mut read: impl FnMut(&mut Self, &Span) -> Option<T>,
    ) -> Option<Vec<T>> {
        let items: Vec<_> = spans.iter().map(|span| read(self, span)).collect();
        items.into_iter().collect()
    }
}
