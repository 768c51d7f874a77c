//! Warns of unquoted texts that YAML cuts short at a `#`, or reads as null.

use super::Reader;
use crate::diagnostic::{Diagnostic, Span, tr};
use crate::script::yaml::keys::Key;
use crate::script::yaml::scalar::Scalar;
use crate::script::yaml::tree::{Node, Value, quote_it};

/// The keys that hold what the player sees, or maps of it.
const SHOWN: &[Key] = &[
    Key::Title,
    Key::Text,
    Key::TextOk,
    Key::TextKo,
    Key::Description,
    Key::FurnitureDescription,
    Key::PickupText,
    Key::RemoveText,
    Key::Button,
    Key::FurnitureReaction,
    Key::PickupReaction,
    Key::ObjectReaction,
    Key::Hud,
    Key::Intro,
    Key::Ending,
    Key::Value,
    Key::TextVars,
    Key::GlobalAliases,
    Key::Messages,
    Key::Background,
    Key::TextColour,
    Key::AccentColour,
];

impl Reader<'_> {
    /// Checks one value. `written` is the key as the author spelt it, or a name in the map that the
    /// key holds.
    pub fn warn_of_lost_text(&mut self, key: Key, written: &Scalar, value: &Node) {
        let is_shown = SHOWN.contains(&key);
        if is_shown && value.is_null() {
            self.warn_of_null(written, value);
        }
        for node in value.items() {
            if let Value::Scalar(scalar) = &node.value
                && (is_shown || key == Key::Do && ends_with_description(scalar))
                && (key != Key::Value || scalar.whole_number().is_none())
                && let Some(comment) = comment_after(&node.span, " #")
                && goes_on(scalar.text(), &comment.text()[1..])
            {
                self.warn_of_comment(&comment);
            }
        }
    }

    fn warn_of_null(&mut self, written: &Scalar, value: &Node) {
        // Only `Null` could be a text that the author meant. `null` and `NULL` are taken as
        // deliberate.
        if value.span.text() == "Null" {
            let message = tr!(
                "`Null` is YAML's empty value, so `{written}` holds nothing",
                "`Null` est la valeur vide de YAML : `{written}` ne contient donc rien"
            );
            let fault = Diagnostic::warning("null-value", message).at(&value.span);
            self.report.push(fault.hint(quote_it()));
        } else if let Some(comment) = comment_after(written.whole_span(), ": #")
            && comment.text()[1..].starts_with(char::is_alphanumeric)
        {
            self.warn_of_comment(&comment);
        }
    }

    fn warn_of_comment(&mut self, comment: &Span) {
        let message = tr!(
            "this `#` starts a comment, so the rest of the line is left out",
            "ce `#` ouvre un commentaire : la fin de la ligne sera omise"
        );
        self.report.push(Diagnostic::warning("comment-cuts-text", message).at(comment).hint(tr!(
            "put the whole value in quotes; or, for a comment, leave two spaces before the `#`",
            "mettez toute la valeur entre guillemets ; ou, pour un commentaire, laissez deux espaces avant le `#`"
        )));
    }
}

fn ends_with_description(effect: &Scalar) -> bool {
    let parts = effect.split("&&");
    parts.len() > 2 && !parts[parts.len() - 1].is(&["null"])
}

/// The comment that follows a span, from its `#` to the end of the line, if `lead` comes right
/// after the span. `lead` ends with that `#`.
fn comment_after(span: &Span, lead: &str) -> Option<Span> {
    let (source, end) = (span.source(), span.range().end);
    let rest = source.text()[end..].strip_prefix(lead)?;
    let start = end + lead.len();
    let length = rest.lines().next().unwrap_or_default().trim_end().len();
    Some(source.span(start - 1..start + length))
}

/// Whether what follows a `#` reads as more of the text. An ordinary comment starts with a space
/// and a word, or comes after the end of a sentence.
fn goes_on(text: &str, comment: &str) -> bool {
    let is_digit = |it: char| it.is_ascii_digit();
    let is_finished = text.ends_with(['.', '!', '?', '…']);
    let ends_with_article =
        [" the", " a", " le", " la", " un", " une"].map(|it| text.ends_with(it));
    let is_unfinished = ends_with_article.contains(&true);
    comment.starts_with(is_digit)
        || is_unfinished
        || !is_finished
            && (comment.starts_with(char::is_alphabetic)
                || comment.trim_start().starts_with(is_digit))
}
