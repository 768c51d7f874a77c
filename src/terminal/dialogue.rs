//! A line in, the answer out. The machine stands still while it waits for the line.

use super::{Error, keep_discs, tell};
use crate::compile::protocol::Wait;
use crate::diagnostic::Diagnostic;
use crate::playtest::{DiscFiles, SECOND, Session};
use crate::text::harmless;
use rustyline::error::ReadlineError;
use rustyline::{Config, DefaultEditor};
use std::io::{self, BufRead, Read, Write};
use std::time::SystemTime;

const PROMPT: &str = "> ";
/// Longer lines tire the eye.
const WIDEST: usize = 80;
/// Input without line breaks must not fill memory.
const LONGEST_PIPED_LINE: u64 = 4096;

pub fn run(
    session: &mut Session,
    files: &mut DiscFiles,
    is_interactive: bool,
) -> Result<(), Error> {
    session.hides_disc_talk = true;
    let mut editor = None;
    if is_interactive {
        let config = Config::builder().auto_add_history(true).build();
        editor = Some(DefaultEditor::with_config(config).map_err(io::Error::other)?);
        linger_on_the_title(session);
    }
    let mut screen = Vec::new();
    loop {
        let arrived = session.run_to_prompt();
        let answer = answer(session, &mut screen);
        print(&answer, is_interactive, session.has_engine())?;
        arrived?;
        keep_discs(session, files)
            .iter()
            .for_each(|notice| tell(notice));
        let line = match &mut editor {
            Some(editor) => edited_line(editor)?,
            None => piped_line()?,
        };
        let Some(line) = line else { return Ok(()) };
        if !is_interactive && session.has_engine() {
            writeln!(io::stdout(), "{PROMPT}{}", harmless(&line))?;
        }
        match session.check_line(&line) {
            Ok(()) => _ = session.type_text(&format!("{line}\n")),
            Err(fault) => tell(&format!("not typed: {}", fault.message)),
        }
    }
}

/// The time to the first key seeds the game, and here no person presses that key.
fn linger_on_the_title(session: &mut Session) {
    let now = SystemTime::UNIX_EPOCH.elapsed().unwrap_or_default();
    session.run_until(30 * SECOND, |session| session.wait() != Wait::Busy);
    session.run_for(4 * u64::from(now.subsec_micros()));
}

/// What was printed or, for a program that draws its own text, the rows that are new on its screen.
fn answer(session: &mut Session, screen: &mut Vec<String>) -> String {
    let printed = session.take_text();
    if session.has_engine() {
        return printed;
    }
    let before = std::mem::replace(screen, session.screen_rows());
    if !printed.trim().is_empty() {
        return printed;
    }
    let new_rows = screen
        .iter()
        .filter(|row| !row.is_empty() && !before.contains(row));
    new_rows.map(|row| format!("{row}\n")).collect()
}

fn print(answer: &str, wraps: bool, leaves_a_gap: bool) -> io::Result<()> {
    let mut text = harmless(answer.trim_matches('\n'));
    if text.is_empty() {
        return Ok(());
    }
    // A title is set in the middle of its screen.
    while text.contains("\n\n\n") {
        text = text.replace("\n\n\n", "\n\n");
    }
    if wraps {
        let columns = crossterm::terminal::size().map_or(0, |(columns, _)| usize::from(columns));
        let width = if columns > 1 {
            WIDEST.min(columns - 1)
        } else {
            WIDEST
        };
        // French sets a space before these marks, where no line may break.
        for (loose, glued) in [
            (" !", "\u{a0}!"),
            (" ?", "\u{a0}?"),
            (" :", "\u{a0}:"),
            (" ;", "\u{a0};"),
            (" »", "\u{a0}»"),
            ("« ", "«\u{a0}"),
        ] {
            text = text.replace(loose, glued);
        }
        text = textwrap::fill(&text, width).replace('\u{a0}', " ");
    }
    writeln!(
        io::stdout(),
        "{text}{}",
        if leaves_a_gap { "\n" } else { "" }
    )
}

fn edited_line(editor: &mut DefaultEditor) -> io::Result<Option<String>> {
    match editor.readline(PROMPT) {
        Ok(line) => Ok(Some(line)),
        Err(ReadlineError::Eof | ReadlineError::Interrupted) => Ok(None),
        Err(cause) => Err(io::Error::other(cause)),
    }
}

fn piped_line() -> Result<Option<String>, Error> {
    let mut bytes = Vec::new();
    let length = io::stdin()
        .lock()
        .take(LONGEST_PIPED_LINE)
        .read_until(b'\n', &mut bytes)?;
    if length as u64 == LONGEST_PIPED_LINE {
        let cause = format!("standard input has a line of {LONGEST_PIPED_LINE} bytes or more");
        return Err(Diagnostic::error(cause).into());
    }
    let line = crate::files::decode("standard input".as_ref(), &bytes)?;
    Ok((length > 0).then(|| line.text().trim_end_matches('\n').to_owned()))
}
