//! Renders a diagnostic as text: its message, the source line with a caret, and its hint.

use super::{Diagnostic, Diagnostics, Severity, Span, tr};
use crate::text::harmless;
use annotate_snippets::{Annotation, AnnotationKind, Group, Level, Renderer, Snippet};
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
        let excerpts: Vec<_> = (self.span.iter())
            .map(|span| (span, AnnotationKind::Primary, None))
            .chain(
                self.related
                    .iter()
                    .map(|(span, note)| (span, AnnotationKind::Context, Some(note))),
            )
            .map(|(span, kind, note)| excerpt(span, kind, note))
            .collect();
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

fn excerpt<'a>(
    span: &'a Span,
    kind: AnnotationKind,
    note: Option<&'a String>,
) -> Snippet<'a, Annotation<'a>> {
    let (text, lines) = (span.source().text(), span.whole_lines().range());
    let Range { start, end } = span.range();
    let end = text.floor_char_boundary(end.min(start + MAX_SHOWN));
    let shown_end = text.floor_char_boundary(lines.end.min(end + MAX_SHOWN));
    // The renderer counts the column from the start of what it is given.
    let shown_start =
        text.floor_char_boundary(lines.start.max(start.saturating_sub(10 * MAX_SHOWN)));
    Snippet::source(&text[shown_start..shown_end])
        .line_start(span.line())
        .path(harmless(&span.path().to_string_lossy()))
        .annotation(
            (kind.span(start - shown_start..end - shown_start))
                .label(note.map(|note| harmless(note))),
        )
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
