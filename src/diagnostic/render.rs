//! Renders a diagnostic as text: its message, the source line with a caret, and its hint.

use super::{Diagnostic, Diagnostics, Severity, Span, tr};
use crate::text::harmless;
use annotate_snippets::{AnnotationKind, Element, Group, Level, Origin, Renderer, Snippet};
use std::borrow::Cow;
use std::fmt;
use std::ops::Range;

/// The most bytes shown of a span, or of the line after it. Without a limit, a file with no line
/// breaks would be printed whole with each error.
const MAX_SHOWN: usize = 1000;

impl Diagnostic {
    pub fn render_in_colour(&self) -> String {
        self.render(&Renderer::styled())
    }

    fn render(&self, renderer: &Renderer) -> String {
        // French has a space before the colon.
        let level = match self.severity {
            Severity::Warning => Level::WARNING.with_name(tr!("warning", "avertissement ")),
            Severity::Error => Level::ERROR.with_name(tr!("error", "erreur ")),
        };
        let help = Level::HELP.with_name(tr!("help", "aide "));
        // The excerpts show the file as the author's editor has it.
        let places: Vec<_> = (self.span.iter())
            .map(|span| (span, AnnotationKind::Primary, None))
            .chain(
                self.related
                    .iter()
                    .map(|(span, note)| (span, AnnotationKind::Context, Some(note))),
            )
            .map(|(span, kind, note)| (span.unedited(), kind, note))
            .collect();
        let excerpts = (places.iter()).flat_map(|(span, kind, note)| excerpt(span, *kind, *note));
        let group =
            Group::with_title(level.primary_title(shortened(&self.message))).elements(excerpts);
        // The hint is rendered as a title, because the renderer escapes control codes only in
        // titles.
        let hint = self
            .hint
            .iter()
            .map(|hint| Group::with_title(help.clone().primary_title(shortened(hint))));
        let text = renderer.render(&std::iter::once(group).chain(hint).collect::<Vec<_>>());
        // The renderer escapes ASCII's control codes, but not the C1 codes, which terminals also
        // obey.
        text.replace(|next| ('\u{80}'..='\u{9f}').contains(&next), "\u{fffd}")
    }
}

fn excerpt<'a>(span: &'a Span, kind: AnnotationKind, note: Option<&'a String>) -> Vec<Element<'a>> {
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
        .annotation(annotation.label(note.map(|note| harmless(note))));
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

impl fmt::Display for Diagnostic {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(&self.render(&Renderer::plain()))
    }
}

impl fmt::Display for Diagnostics {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        self.iter()
            .try_for_each(|diagnostic| writeln!(f, "{diagnostic}\n"))
    }
}

impl std::error::Error for Diagnostic {}
impl std::error::Error for Diagnostics {}
