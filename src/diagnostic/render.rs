//! Renders a diagnostic as text: its message, the source line with a caret, and its hint.

use super::{Diagnostic, Diagnostics, Language, Localize, Message, Severity, Span, tr};
use crate::text::harmless;
use annotate_snippets::{AnnotationKind, Element, Group, Level, Origin, Renderer, Snippet};
use std::borrow::Cow;
use std::fmt;
use std::ops::Range;

/// The most bytes shown of a span, or of the line after it. Without a limit, a file with no line
/// breaks would be printed whole with each error.
const MAX_SHOWN: usize = 1000;

impl Diagnostic {
    pub fn render_in_colour(&self, language: Language) -> String {
        self.render(&Renderer::styled(), language)
    }

    /// The diagnostic as plain text, with its excerpts and its hint.
    pub fn to_message(&self) -> Message {
        Message::from_fn(|language| self.render(&Renderer::plain(), language))
    }

    fn render(&self, renderer: &Renderer, language: Language) -> String {
        let name = |name: Message| name.localize(language).to_owned();
        // French has a space before the colon.
        let level = match self.severity {
            Severity::Warning => Level::WARNING.with_name(name(tr!("warning", "avertissement "))),
            Severity::Error => Level::ERROR.with_name(name(tr!("error", "erreur "))),
        };
        let help = Level::HELP.with_name(name(tr!("help", "aide ")));
        // The excerpts show the file as the author's editor has it.
        let places: Vec<_> =
            (self.span.iter())
                .map(|span| (span, AnnotationKind::Primary, None))
                .chain(self.related.iter().map(|(span, note)| {
                    (span, AnnotationKind::Context, Some(note.localize(language)))
                }))
                .map(|(span, kind, note)| (span.unedited(), kind, note))
                .collect();
        let excerpts = (places.iter()).flat_map(|(span, kind, note)| excerpt(span, *kind, *note));
        let group =
            Group::with_title(level.primary_title(shortened(self.message.localize(language))))
                .elements(excerpts);
        // The hint is rendered as a title, because the renderer escapes control codes only in
        // titles.
        let hint = self.hint.iter().map(|hint| {
            Group::with_title(
                help.clone()
                    .primary_title(shortened(hint.localize(language))),
            )
        });
        let text = renderer.render(&std::iter::once(group).chain(hint).collect::<Vec<_>>());
        // The renderer escapes ASCII's control codes, but not the C1 codes, which terminals also
        // obey.
        text.replace(|next| ('\u{80}'..='\u{9f}').contains(&next), "\u{fffd}")
    }
}

fn excerpt<'a>(span: &'a Span, kind: AnnotationKind, note: Option<&'a str>) -> Vec<Element<'a>> {
    let (text, lines) = (span.source().text(), span.whole_lines().range());
    let Range { start, end } = span.range();
    let end = text.floor_char_boundary(end.min(start + MAX_SHOWN));
    let shown_end = text.floor_char_boundary(lines.end.min(end + MAX_SHOWN));
    let shown_start =
        text.floor_char_boundary(lines.start.max(start.saturating_sub(10 * MAX_SHOWN)));
    let shown = &text[shown_start..shown_end];
    // The line's CR is left out, unless the span covers it.
    let shown = (shown.strip_suffix('\r').filter(|_| end < shown_end)).unwrap_or(shown);
    let annotation = kind.span(start - shown_start..end - shown_start);
    let snippet = Snippet::source(shown)
        .line_start(span.line())
        .annotation(annotation.label(note.map(harmless)));
    let path = harmless(&span.path().to_string_lossy());
    if shown_start == lines.start {
        return vec![snippet.path(path).into()];
    }
    // The renderer would count the column from the start of the excerpt, and not of the line.
    let origin = Origin::path(path).line(span.line());
    vec![origin.char_column(span.column()).into(), snippet.into()]
}

/// Cuts the middle out of a very long message, since a message may quote a word of any length.
fn shortened(message: &str) -> Cow<'_, str> {
    if message.len() <= 2 * MAX_SHOWN {
        return message.into();
    }
    let [head, tail] =
        [MAX_SHOWN, message.len() - MAX_SHOWN].map(|at| message.floor_char_boundary(at));
    format!("{}…{}", &message[..head], &message[tail..]).into()
}

impl Diagnostics {
    /// Every diagnostic as plain text, each followed by an empty line.
    pub fn to_message(&self) -> Message {
        let texts = self.iter().map(|it| tr!("{}\n\n", it.to_message()));
        Message::join(texts, "")
    }
}

/// Writes it in English, for the library's errors and for tests. A front end uses `to_message`.
impl fmt::Display for Diagnostic {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(self.to_message().english())
    }
}

/// Writes them in English, as for a single diagnostic.
impl fmt::Display for Diagnostics {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(self.to_message().english())
    }
}

impl std::error::Error for Diagnostic {}
impl std::error::Error for Diagnostics {}
