//! Reads a folder's `index.settings`.

use super::markup::{split_once, trimmed, unescaped};
use crate::diagnostic::{Diagnostic, Diagnostics, Source, Span, tr};

const KEYS: [&str; 7] = [
    "TITLE", "SYNOPSIS", "PICTURE", "LANGUAGE", "STYLE", "MENU", "FOOTER",
];

#[derive(Default)]
pub struct Settings(Vec<(&'static str, Span)>);

impl Settings {
    pub fn parse(source: &Source, faults: &mut Diagnostics) -> Self {
        let mut settings = Self::default();
        for line in meaningful_lines(source) {
            match settings.read(&line) {
                Ok(setting) => settings.0.push(setting),
                Err(fault) => faults.push(fault),
            }
        }
        settings
    }

    fn read(&self, line: &Span) -> Result<(&'static str, Span), Diagnostic> {
        let (name, value) = split_once(line, '=').ok_or_else(|| {
            Diagnostic::error(
                "invalid-setting",
                tr!("expected `KEY=VALUE`", "il faut `CLÉ=VALEUR`"),
            )
            .at(line)
        })?;
        let written = name.text();
        let key = KEYS
            .into_iter()
            .find(|it| it.eq_ignore_ascii_case(written))
            .ok_or_else(|| {
                let message = tr!(
                    "there is no setting `{written}`",
                    "le réglage `{written}` n'existe pas"
                );
                Diagnostic::warning("unknown-setting", message)
                    .at(&name)
                    .suggest(written, KEYS)
            })?;
        if self.0.iter().any(|(it, _)| *it == key) {
            let message = tr!("`{key}` is given twice", "`{key}` est donné deux fois");
            return Err(Diagnostic::error("duplicate-parameter", message).at(&name));
        }
        if key == "LANGUAGE" && !is_language_tag(value.text()) {
            let message = tr!(
                "expected a language's code, such as `en` or `fr`",
                "il faut un code de langue, comme `fr` ou `en`"
            );
            return Err(Diagnostic::error("invalid-setting", message).at(&value));
        }
        Ok((key, value))
    }

    /// A setting's value as it is written, unless it is missing or empty.
    pub fn span(&self, key: &str) -> Option<&Span> {
        let found = self
            .0
            .iter()
            .find(|(it, value)| *it == key && !value.text().is_empty());
        found.map(|(_, value)| value)
    }

    pub fn text(&self, key: &str) -> Option<String> {
        self.span(key).map(|value| unescaped(value.text()))
    }
}

fn is_language_tag(tag: &str) -> bool {
    let code = tag.split(['-', '_']).next().unwrap_or_default();
    (2..=3).contains(&code.len())
        && tag
            .split(['-', '_'])
            .all(|part| part.bytes().all(|it| it.is_ascii_alphanumeric()))
}

/// The trimmed lines of a file, without those that are blank or start with `#`.
pub fn meaningful_lines(source: &Source) -> impl Iterator<Item = Span> {
    let lines = source.lines().map(|line| trimmed(&line));
    lines.filter(|line| !line.text().is_empty() && !line.text().starts_with('#'))
}
