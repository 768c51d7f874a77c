//! Finds the dialect of a source that does not name one, by assembling it in each.
//!
//! No guess is made between dialects that give different bytes. A source that is valid in dedale's
//! own dialect keeps its meaning, with a warning; any other is refused until it names its dialect.

use super::assembler::{Assembler, Attempt};
use super::{Dialect, Program};
use crate::diagnostic::{Diagnostic, Diagnostics, Span};
use crate::files::Files;
use std::path::Path;

/// Assembles a user's source, in `dialect`, or else in the one that it names or is found to be in.
pub fn assemble_any(
    entry: &Path,
    files: &dyn Files,
    symbols: &[(String, i64)],
    dialect: Option<Dialect>,
) -> Result<Program, Diagnostics> {
    let attempt = |dialect| Assembler::new(files, symbols, dialect).attempt(entry);
    if let Some(named) = dialect.or(Dialect::named_in(files.source(entry)?.text())) {
        return attempt(named).result;
    }
    let own = attempt(Dialect::Dedale);
    let never_ends = |error: &Diagnostic| error.code == "assembly-too-large";
    if (own.result.as_ref()).is_err_and(|errors| errors.iter().any(never_ends)) {
        return own.result;
    }
    let others = Dialect::FOREIGN.map(attempt);
    match own.result {
        Ok(program) => Ok(with_doubts(program, &others)),
        Err(errors) => choose(errors, others),
    }
}

/// Adds a warning if another assembler would accept this source too, and make other bytes of it.
fn with_doubts(mut program: Program, others: &[Attempt]) -> Program {
    let plausible = others.iter().filter(|it| it.unused_bare_labels.is_empty());
    let rival = (plausible.filter_map(|it| it.result.as_ref().ok()))
        .find(|other| !program.has_the_bytes_of(other));
    if let Some(rival) = rival {
        let dialect = rival.dialects[0];
        let message = format!("{dialect} would make other bytes of this");
        let warning = Diagnostic {
            span: first_difference(&program, rival),
            ..Diagnostic::warning("ambiguous-dialect", message)
        };
        program
            .warnings
            .push(warning.hint(how_to_name([Dialect::Dedale, dialect])));
    }
    program
}

/// Chooses among the foreign dialects, for a source in which dedale's own finds `errors`.
fn choose(errors: Diagnostics, others: [Attempt; 4]) -> Result<Program, Diagnostics> {
    // Most dialects take any unknown word for a label, so the fewer such words the likelier.
    let accepting = others.iter().filter(|it| it.result.is_ok());
    let Some(fewest) = accepting.map(|it| it.unused_bare_labels.len()).min() else {
        return Err(likeliest_errors(errors, others));
    };
    let mut programs = (others.into_iter())
        .filter(|it| it.unused_bare_labels.len() == fewest)
        .filter_map(|it| Some((it.result.ok()?, it.unused_bare_labels)));
    let (mut program, unused) = programs.next().expect("a dialect accepts the source");
    // If nothing else is foreign in the source, those words are misspelt instructions.
    let is_unused = |span: &Span| unused.iter().any(|it| is_same_place(it, span));
    if errors
        .iter()
        .all(|it| it.span.as_ref().is_some_and(is_unused))
    {
        return Err(errors);
    }
    for (other, _) in programs {
        let pair = [program.dialects[0], other.dialects[0]];
        if !program.has_the_bytes_of(&other) {
            let [one, another] = pair;
            let message = format!("{one} and {another} make different bytes of this source");
            let error = Diagnostic {
                span: first_difference(&program, &other),
                ..Diagnostic::error("ambiguous-dialect", message)
            };
            return Err(error.hint(how_to_name(pair)).into());
        }
        program.dialects.push(pair[1]);
    }
    program.warnings.extend(unused.iter().map(|span| {
        let message = format!("`{}` is taken for a label, which nothing uses", span.text());
        (Diagnostic::warning("unused-bare-label", message).at(span))
            .hint("if it is one, end it with a colon or name the source's dialect")
    }));
    Ok(program)
}

/// The errors of the dialect that understands most of the source. Dedale's own wins a tie.
fn likeliest_errors(own: Diagnostics, others: [Attempt; 4]) -> Diagnostics {
    let failures = (Dialect::FOREIGN.into_iter().zip(others))
        .filter(|(_, attempt)| !attempt.stopped_early)
        .filter_map(|(dialect, attempt)| {
            let errors = attempt.result.err()?;
            // A feature that dedale lacks has been understood all the same.
            let misread = errors
                .iter()
                .filter(|it| it.code != "unsupported-feature")
                .count();
            Some((misread + attempt.unused_bare_labels.len(), dialect, errors))
        });
    match failures.min_by_key(|&(count, ..)| count) {
        Some((count, dialect, mut errors)) if count < own.len() => {
            let message = format!("this was read as source for {dialect}, which suits it best");
            let note = Diagnostic::warning("guessed-dialect", message);
            errors.push(note.hint(how_to_name([dialect, Dialect::Dedale])));
            errors
        }
        _ => own,
    }
}

fn how_to_name([one, other]: [Dialect; 2]) -> String {
    format!("say which is meant, with a line `; dialect: {one}` or `; dialect: {other}`")
}

fn is_same_place(one: &Span, other: &Span) -> bool {
    (one.path(), one.line(), one.column()) == (other.path(), other.line(), other.column())
}

/// The statement at which two programs part. One whose size differs comes first, since it moves the
/// labels that earlier statements use.
fn first_difference(one: &Program, other: &Program) -> Option<Span> {
    let pairs = || one.statements.iter().zip(&other.statements);
    let found = pairs()
        .find(|(a, b)| (a.address, a.bytes.len()) != (b.address, b.bytes.len()))
        .or_else(|| {
            pairs().find(|(a, b)| one.bytes[a.bytes.clone()] != other.bytes[b.bytes.clone()])
        });
    let statement = found.map(|(ours, _)| ours).or(one.statements.last())?;
    Some(statement.span.clone())
}
