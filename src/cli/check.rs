//! `dedale check`

use crate::compile;
use crate::diagnostic::{Diagnostic, Diagnostics, Message, Severity, Span, tr};
use crate::files::HostFiles;
use crate::host;
use crate::locale::{self, local};
use crate::script;
use serde_json::{Value, json};
use std::path::PathBuf;
use std::process::ExitCode;

/// Reports every error and warning in a script or a site, and writes nothing
#[derive(clap::Args)]
pub struct Args {
    /// The game's .avg or .yaml file, or a site's folder
    script: PathBuf,
    /// Refuse the extensions, and all else that V0.2 of the language does not allow
    #[arg(long)]
    strict: bool,
    /// Print a JSON list on standard output
    #[arg(long)]
    json: bool,
}

impl Args {
    pub fn run(self) -> Result<ExitCode, Diagnostics> {
        let diagnostics = self.diagnostics();
        let summary = if self.json {
            let list: Value = diagnostics
                .iter()
                .map(|found| self.to_json(found))
                .collect();
            format!("{list:#}")
        } else {
            super::report(&diagnostics);
            counts(&diagnostics)
        };
        super::print(summary + "\n")?;
        Ok(ExitCode::from(u8::from(diagnostics.has_errors())))
    }

    fn diagnostics(&self) -> Diagnostics {
        if crate::files::has_extension(&self.script, "page") {
            let cause = tr!(
                "a page is checked with its site: name the site's folder",
                "une page se vérifie avec son site : donnez le dossier du site"
            );
            return Diagnostic::in_file("not-a-site", &self.script, cause).into();
        }
        #[cfg(feature = "site")]
        if self.script.is_dir() {
            let site = crate::site::Site::open(&self.script);
            return site.map_or_else(Diagnostics::from, |site| crate::site::check(&site));
        }
        let (game, mut diagnostics) = script::read(&self.script, &HostFiles, self.strict);
        compile::build_noting(&game, &host::build_options(), &mut diagnostics);
        diagnostics
    }

    fn to_json(&self, diagnostic: &Diagnostic) -> Value {
        let place = |span: Option<&Span>, message: &Message| {
            json!({
                "file": span.map_or(&*self.script, Span::path).to_string_lossy(),
                "line": span.map(Span::line),
                "column": span.map(Span::column),
                "length": span.map(Span::length),
                "message": locale::text(message),
            })
        };
        let related = diagnostic.related.iter();
        let mut entry = place(diagnostic.span.as_ref(), &diagnostic.message);
        entry["severity"] = json!(match diagnostic.severity {
            Severity::Error => "error",
            Severity::Warning => "warning",
        });
        entry["code"] = json!(diagnostic.code);
        entry["hint"] = json!(diagnostic.hint.as_ref().map(locale::text));
        entry["related"] = related
            .map(|(span, note)| place(Some(span), note))
            .collect();
        entry
    }
}

/// `2 errors, no warning`
fn counts(diagnostics: &Diagnostics) -> String {
    let is_error = |found: &&Diagnostic| found.severity == Severity::Error;
    let error_count = diagnostics.iter().filter(is_error).count();
    let errors = match error_count {
        0 => local!("no error", "aucune erreur"),
        1 => local!("1 error", "1 erreur"),
        many => local!("{many} errors", "{many} erreurs"),
    };
    let warnings = match diagnostics.len() - error_count {
        0 => local!("no warning", "aucun avertissement"),
        1 => local!("1 warning", "1 avertissement"),
        many => local!("{many} warnings", "{many} avertissements"),
    };
    format!("{errors}, {warnings}")
}
