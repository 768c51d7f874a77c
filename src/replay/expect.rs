//! The `expect` lines: what each looks at, and how it words what it found.

use super::references::References;
use super::state;
use super::syntax::{Check, Operand, Placed};
use super::z80::{self, CallHarness};
use crate::diagnostic::Diagnostic;
use crate::files::Files;
use crate::session::{Session, find_button, list_buttons};
use crate::text::{folded, folded_letters};

/// How much of a long transcript a failure quotes, from its end.
const QUOTED_CHARACTERS: usize = 600;

/// The result of a check. A failure is worded as "expected `wanted`, but `found`".
pub struct Finding {
    pub holds: bool,
    pub wanted: String,
    pub found: String,
}

/// Checks one `expect` line. Naming something that the game lacks is an error even after `not`,
/// where it would always pass.
pub fn verify(
    check: &Check,
    negated: bool,
    (session, harness): (&Session, &CallHarness),
    (references, files): (&mut References, &dyn Files),
) -> Result<(), Diagnostic> {
    let Finding {
        holds,
        wanted,
        found,
    } = match check {
        Check::State(check) => match session.compiled() {
            Some(compiled) if session.engine_has_started() => {
                state::verify(check, &compiled.game, &session.state())?
            }
            _ => {
                return Err(
                    Diagnostic::error("game-not-running", "the game is not running yet")
                        .hint("`wait prompt` lets it start"),
                );
            }
        },
        Check::Button(label) | Check::Greyed(label) => {
            let buttons = session.buttons()?;
            let found = find_button(&buttons, label).map(|rank| &buttons[rank]);
            let (holds, kind) = match check {
                Check::Greyed(_) => (found.is_some_and(|it| it.is_greyed), "greyed button"),
                _ => (found.is_some(), "button"),
            };
            Finding {
                holds,
                wanted: format!("a {kind} {label:?}"),
                found: list_buttons(&buttons),
            }
        }
        Check::Status(sought) => {
            let line = session.status_line();
            let line = line.ok_or_else(|| {
                Diagnostic::error("no-status-line", "this game has no status line")
            })?;
            Finding {
                holds: contains_text(&line, sought),
                wanted: format!("{sought:?} in the status line"),
                found: format!("it is {line:?}"),
            }
        }
        Check::Text(sought) => Finding {
            holds: contains_text(session.text(), sought),
            wanted: format!("the text {sought:?}"),
            found: printed(session.text()),
        },
        Check::Shown(sought) => Finding {
            holds: contains_text(&session.screen_text(), sought),
            wanted: format!("the screen to read {sought:?}"),
            found: "it reads as below".to_owned(),
        },
        Check::Memory(contents) => z80::in_memory(contents, session)?,
        Check::Register(register, comparison, value) => {
            z80::in_register(register, *comparison, value, session)?
        }
        Check::Time(comparison, micros) => harness.time(*comparison, *micros)?,
        Check::Reference(kind, path) => {
            references.verify((*kind, path), negated, session, files)?
        }
    };
    match (holds, negated) {
        (false, false) => Err(Diagnostic::error(
            "expectation-failed",
            format!("expected {wanted}, but {found}"),
        )),
        (true, true) => Err(Diagnostic::error(
            "expectation-failed",
            format!("did not expect {wanted}, but {found}"),
        )),
        _ => Ok(()),
    }
}

/// Whether `text` contains `sought`, ignoring case and accents. Each line break in `text` matches a
/// space, or nothing.
pub fn contains_text(text: &str, sought: &str) -> bool {
    let (text, sought) = (folded_letters(text), folded(sought));
    let is_at = |(at, _)| sought.chars().try_fold(&text[at..], after).is_some();
    (sought.chars().next()).is_none_or(|first| text.match_indices(first).any(is_at))
}

/// Strips `character` from the start of `text`, if it is there. A space matches any run of white
/// space.
fn after(text: &str, character: char) -> Option<&str> {
    match character {
        ' ' => text.strip_prefix(char::is_whitespace).map(str::trim_start),
        _ => text.trim_start_matches('\n').strip_prefix(character),
    }
}

pub fn printed(text: &str) -> String {
    let text = text.split_whitespace().collect::<Vec<_>>().join(" ");
    match text.char_indices().nth_back(QUOTED_CHARACTERS) {
        _ if text.is_empty() => "nothing was printed since the last input".to_owned(),
        Some((at, _)) => format!("what was printed ends \"…{}\"", &text[at..]),
        None => format!("what was printed is \"{text}\""),
    }
}

/// The value of an operand, which may not exceed `most`. `what` names it in the error.
pub fn resolve(
    operand: &Placed<Operand>,
    what: &str,
    most: u16,
    session: &Session,
) -> Result<u16, Diagnostic> {
    let (name, offset) = match &operand.value {
        Operand::Number(number) => return Ok(*number),
        Operand::Symbol(name, offset) => (name, offset),
    };
    let fault = |cause: String| Diagnostic::error("unknown-symbol", cause).at(&operand.span);
    let (program, imported) = (session.software().program(), session.imported_symbols());
    let value = program.and_then(|it| it.symbol(name));
    let value = (value.or_else(|| Some(imported.find(name)?.value))).ok_or_else(|| {
        let own = program.into_iter().flat_map(|it| it.symbols());
        let others = imported.symbols.iter().map(|it| it.name.as_str());
        match Vec::from_iter(own.map(|(name, _)| name).chain(others)) {
            known if known.is_empty() => fault("this program has no symbols".to_owned())
                .hint("give a file of them with --symbols"),
            known => fault(format!("there is no symbol `{name}`")).suggest(name, known),
        }
    })?;
    let value = value.saturating_add(i64::from(*offset));
    let fitting = u16::try_from(value).ok().filter(|&value| value <= most);
    fitting.ok_or_else(|| fault(format!("this is {value}, which is not {what}")))
}

#[cfg(test)]
mod tests {
    use super::contains_text;

    #[test]
    fn each_line_break_is_a_space_or_nothing() {
        let text = "Une  clé\nrouil\nlée \net la porte";
        for sought in ["une cle rouillee et", "CLÉROUIL LÉE", " porte ", ""] {
            assert!(contains_text(text, sought), "{sought}");
        }
        for sought in ["unecle", "leeet", "por te", "portes"] {
            assert!(!contains_text(text, sought), "{sought}");
        }
    }
}
