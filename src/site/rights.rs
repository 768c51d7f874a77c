//! Who reads a folder, as its `index.rights` says.

use super::markup::trimmed;
use super::settings::meaningful_lines;
use crate::diagnostic::{Diagnostic, Diagnostics, Source, Span, tr};

/// Whom a site is shown to.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Reader {
    /// Anyone, on a host of static files, where there is no signing in.
    Public,
    /// Someone who has not signed in to the server.
    Visitor,
    User(String),
    /// `dedale check`, which reads everything.
    Author,
}

/// What a reader may do in a folder. A subfolder of a private folder gives at least what that one does.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Access {
    /// The folder is not private.
    Public,
    /// The folder is private, and does not exist for this reader.
    Denied,
    Tester,
    /// The reader also sees the testers' reports.
    Admin,
}

/// The names in an `index.rights`, each with what it grants.
pub fn parse(source: &Source, faults: &mut Diagnostics) -> Vec<(Span, Access)> {
    let grant = |line: Span| {
        let text = line.text();
        let end = text.find(char::is_whitespace).unwrap_or(text.len());
        let role = trimmed(&line.slice(end..text.len()));
        let is_admin = role.text().eq_ignore_ascii_case("admin");
        if !is_admin && !role.text().is_empty() {
            let message = tr!(
                "a line has one name, and the only role that grants more is `admin`",
                "une ligne porte un seul nom, et seul le rôle `admin` donne plus de droits"
            );
            faults.push(Diagnostic::warning("unknown-role", message).at(&role));
        }
        (
            line.slice(0..end),
            if is_admin {
                Access::Admin
            } else {
                Access::Tester
            },
        )
    };
    meaningful_lines(source).map(grant).collect()
}
