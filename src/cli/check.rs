//! `dedale check`

use crate::compile::{self, Options};
use crate::diagnostic::{Diagnostic, Diagnostics, Severity, Span};
use crate::files::HostFiles;
use crate::script;
use serde_json::{Value, json};
use std::io::Write;
use std::path::PathBuf;
use std::process::ExitCode;

/// Reports every error and warning in a script, and writes nothing
#[derive(clap::Args)]
pub struct Args {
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
        let (game, mut diagnostics) = script::load(&self.script, &HostFiles, self.strict);
        if let Some(game) = game {
            compile::build_noting(&game, &Options::default(), &mut diagnostics);
        }
        let summary = if self.json {
            let list: Value = diagnostics
                .iter()
                .map(|found| self.to_json(found))
                .collect();
            format!("{list:#}")
        } else {
            super::report(&diagnostics);
            let errors = count(&diagnostics, Severity::Error, "error");
            format!(
                "{errors}, {}",
                count(&diagnostics, Severity::Warning, "warning")
            )
        };
        // The exit status still tells a reader that has gone.
        let _ = writeln!(std::io::stdout(), "{summary}");
        Ok(ExitCode::from(u8::from(diagnostics.has_errors())))
    }

    fn to_json(&self, diagnostic: &Diagnostic) -> Value {
        let place = |span: Option<&Span>, message: &str| {
            json!({
                "file": span.map_or(&*self.script, Span::path).to_string_lossy(),
                "line": span.map(Span::line),
                "column": span.map(Span::column),
                "length": span.map(|span| span.text().chars().count()),
                "message": message,
            })
        };
        let related = diagnostic.related.iter();
        let mut entry = place(diagnostic.span.as_ref(), &diagnostic.message);
        entry["severity"] = json!(match diagnostic.severity {
            Severity::Error => "error",
            Severity::Warning => "warning",
        });
        entry["hint"] = json!(diagnostic.hint);
        entry["related"] = related
            .map(|(span, note)| place(Some(span), note))
            .collect();
        entry
    }
}

fn count(diagnostics: &Diagnostics, severity: Severity, noun: &str) -> String {
    match diagnostics
        .iter()
        .filter(|found| found.severity == severity)
        .count()
    {
        0 => format!("no {noun}"),
        1 => format!("1 {noun}"),
        many => format!("{many} {noun}s"),
    }
}
