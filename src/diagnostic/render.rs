//! Diagnostics as text: the source line, a caret and a hint.

use super::{Diagnostic, Diagnostics, Severity, Span, tr};
use annotate_snippets::{Annotation, AnnotationKind, Group, Level, Renderer, Snippet};
use std::fmt;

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
        let group = Group::with_title(level.primary_title(&self.message)).elements(excerpts);
        // A title, unlike a message, has its control codes made harmless.
        let hint = self
            .hint
            .iter()
            .map(|hint| Group::with_title(help.clone().primary_title(hint)));
        renderer.render(&std::iter::once(group).chain(hint).collect::<Vec<_>>())
    }
}

fn excerpt<'a>(
    span: &'a Span,
    kind: AnnotationKind,
    note: Option<&'a String>,
) -> Snippet<'a, Annotation<'a>> {
    let lines = span.whole_lines().range();
    let marked = span.range().start - lines.start..span.range().end - lines.start;
    Snippet::source(&span.source().text()[lines])
        .line_start(span.line())
        .path(span.path().to_string_lossy())
        .annotation(kind.span(marked).label(note.map(String::as_str)))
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
