//! The terminal's line mode: it reads a line, types it on the CPC, and prints the answer.
//!
//! The machine is paused while the line is awaited, unless a person is typing it and a scenario's
//! timer is running.

use super::lines::{Lines, PROMPT};
use super::{Error, account, aids, keep_discs, print, tell};
use crate::compile::protocol::Wait;
use crate::host::{HostStudio, capture};
use crate::locale;
use crate::session::{SECOND, Session};
use crate::signals;
use crate::studio::{Command, Reload};
use crate::text::{harmless, unaccented};
use rustyline::{Config, DefaultEditor, ExternalPrinter};
use std::io;
use std::time::{Duration, Instant, SystemTime};

/// The most columns that text is wrapped to.
const MAX_WRAP_COLUMNS: usize = 80;
const RELOAD_POLL_INTERVAL: Duration = Duration::from_millis(10);
const TIMER_STEP: Duration = Duration::from_millis(100);
const LONGEST_TIMER_STEP: Duration = Duration::from_secs(2);

struct Dialogue<'a> {
    studio: &'a mut HostStudio,
    is_interactive: bool,
    /// For a program that draws its own text, the rows of its screen at the last answer.
    screen: Vec<String>,
    /// The last line that the player typed.
    line: String,
    /// All that has been typed and printed since the player asked for a transcript.
    transcript: Option<String>,
}

pub fn run(studio: &mut HostStudio, is_interactive: bool) -> Result<(), Error> {
    studio.session.hides_disc_talk = true;
    let mut editor = None;
    if is_interactive {
        let config = Config::builder().auto_add_history(true).build();
        editor = Some(DefaultEditor::with_config(config).map_err(io::Error::other)?);
        randomise_seed(&mut studio.session);
    }
    let mut printer = editor
        .as_mut()
        .and_then(|it| it.create_external_printer().ok());
    let mut dialogue = Dialogue {
        studio,
        is_interactive,
        screen: Vec::new(),
        line: String::new(),
        transcript: None,
    };
    // Write errors are ignored here. If the terminal is broken, the main loop's next print reports it.
    let mut show = |notice: String, answer: String| match &mut printer {
        Some(printer) => _ = printer.print(format!("{}\n{answer}", harmless(&notice))),
        None => {
            tell(&notice);
            _ = print(answer);
        }
    };
    let mut lines = Lines::new(editor);
    loop {
        let reached_prompt = dialogue.studio.session.run_to_prompt();
        // The discs are written first, so that a saved game is in its file before the answer says so.
        let kept = keep_discs(dialogue.studio);
        (dialogue.studio.session.take_notes().iter()).for_each(|note| tell(note));
        let printed = print(dialogue.answer());
        kept.iter().for_each(|notice| tell(notice));
        printed?;
        reached_prompt?;
        if dialogue.studio.session.has_quit() {
            return Ok(());
        }
        match dialogue.wait_for_line(&mut lines, &mut show)? {
            Some(line) => dialogue.handle_line(&line)?,
            None => return Ok(()),
        }
    }
}

impl Drop for Dialogue<'_> {
    fn drop(&mut self) {
        self.end_transcript();
    }
}

impl Dialogue<'_> {
    /// Writes the transcript, if there is one, to a new file.
    fn end_transcript(&mut self) {
        match self
            .transcript
            .take()
            .map(|it| capture::keep("txt", it.as_bytes()))
        {
            Some(Ok(told)) => tell(&told),
            Some(Err(fault)) => tell(&locale::text(&fault.to_message())),
            None => {}
        }
    }

    fn handle_line(&mut self, line: &str) -> io::Result<()> {
        let is_a_game = self.studio.session.has_engine();
        line.clone_into(&mut self.line);
        if let Some(transcript) = &mut self.transcript {
            *transcript += &format!("{PROMPT}{line}\n");
        }
        if !self.is_interactive && is_a_game {
            print(format!("{PROMPT}{}\n", harmless(line)))?;
        }
        if line.starts_with('/') && self.studio.session.compiled().is_some() {
            match aids::obey(self.studio, line) {
                Ok(told) => told.lines().for_each(tell),
                Err(fault) => tell(&locale::text(&fault.to_message())),
            }
        } else {
            self.studio.refresh_saves();
            if let Err(fault) = self.studio.execute(Command::EnterLine(line.into())) {
                tell(&format!("not typed: {}", locale::text(&fault.message)));
            }
        }
        Ok(())
    }

    /// Waits for a line. Meanwhile it runs the game's timers and reloads new builds, and gives
    /// `show` each notice with the game's new output. Returns `None` at the end of the input, or
    /// after a signal.
    fn wait_for_line(
        &mut self,
        lines: &mut Lines,
        mut show: impl FnMut(String, String),
    ) -> Result<Option<String>, Error> {
        let mut timers_updated_at = Instant::now();
        while !signals::stop_requested() {
            if let Some(line) = lines.next_within(RELOAD_POLL_INTERVAL) {
                return line;
            }
            if let Some(notice) = self.let_timers_run(&mut timers_updated_at) {
                show(notice, self.answer());
            }
            let Some(reload) = self.studio.reload(Duration::ZERO) else {
                continue;
            };
            let mut notice = account(&reload);
            if matches!(reload, Reload::Done { .. })
                && let Err(fault) = self.studio.session.run_to_prompt()
            {
                notice += &format!("\n{}", locale::text(&fault.to_message()));
            }
            show(notice, self.answer());
        }
        Ok(None)
    }

    /// Lets the game's timers catch up with the real time since `timers_updated_at`. Returns `None`
    /// if there is nothing new to show. Otherwise it returns an error's message, which is empty if
    /// there was no error.
    fn let_timers_run(&mut self, timers_updated_at: &mut Instant) -> Option<String> {
        let (session, elapsed) = (&mut self.studio.session, timers_updated_at.elapsed());
        if !self.is_interactive || elapsed < TIMER_STEP {
            return None;
        }
        let mut step = elapsed;
        if session.has_running_timer() {
            let (before, since) = (session.buttons().ok(), session.micros());
            // The step is capped, so that time during which the computer was asleep does not count.
            let idled = session.idle(elapsed.min(LONGEST_TIMER_STEP).as_micros() as u64);
            if idled.is_err() || !session.text().is_empty() || session.buttons().ok() != before {
                *timers_updated_at = Instant::now();
                return Some(
                    idled
                        .err()
                        .map(|it| locale::text(&it.to_message()))
                        .unwrap_or_default(),
                );
            }
            step = step.max(Duration::from_micros(session.micros() - since));
        }
        *timers_updated_at += step;
        None
    }

    fn answer(&mut self) -> String {
        let session = &mut self.studio.session;
        let mut answer = answer(session, &mut self.screen);
        if !session.was_understood() {
            answer = with_accents(&answer, &self.line);
        }
        answer += &menu(session);
        let shown = format_answer(&answer, self.is_interactive, session.has_engine());
        match session.wants_transcript() {
            true => {
                *self.transcript.get_or_insert_default() += &format_answer(&answer, false, true)
            }
            false => self.end_transcript(),
        }
        shown
    }
}

/// Gives back their accents to the words of a line that a message quotes. The CPC's keys have none.
fn with_accents(message: &str, line: &str) -> String {
    let words = line
        .split(|it: char| !it.is_alphanumeric())
        .filter(|it| !it.is_ascii());
    words.fold(message.to_owned(), |message, word| {
        let plain = unaccented(word);
        let quoted = |opening: &str, word: &str| format!("{opening}{word}");
        (["« ", "\""].iter()).fold(message, |message, it| {
            message.replace(&quoted(it, &plain), &quoted(it, word))
        })
    })
}

/// Waits on the title for a random time. The time to the first key seeds the game, and here no person
/// presses that key.
fn randomise_seed(session: &mut Session) {
    let now = SystemTime::UNIX_EPOCH.elapsed().unwrap_or_default();
    session.run_until(30 * SECOND, |session| session.wait() != Wait::Busy);
    session.run_for(4 * u64::from(now.subsec_micros()));
}

/// Returns the text that was printed or, for a program that draws its own text, the rows that are
/// new on its screen.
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

/// A scenario's status line and buttons, which the engine draws apart from its prose.
fn menu(session: &Session) -> String {
    let status = session.status_line().map(|line| format!("\n[{line}]"));
    let buttons = session.buttons().unwrap_or_default();
    let buttons = (1..)
        .zip(buttons)
        .map(|(number, button)| match button.is_greyed {
            true => format!("\n{number}. ({})", button.label),
            false => format!("\n{number}. {}", button.label),
        });
    status.into_iter().chain(buttons).collect()
}

fn format_answer(answer: &str, wraps: bool, adds_blank_line: bool) -> String {
    let mut text = harmless(answer.trim_matches('\n'));
    if text.is_empty() {
        return text;
    }
    // Runs of blank lines, such as those that centre a title on the screen, shrink to one.
    while text.contains("\n\n\n") {
        text = text.replace("\n\n\n", "\n\n");
    }
    if wraps {
        let columns = crossterm::terminal::size().map_or(0, |(columns, _)| usize::from(columns));
        let width = if columns > 1 {
            MAX_WRAP_COLUMNS.min(columns - 1)
        } else {
            MAX_WRAP_COLUMNS
        };
        // French puts a space beside these marks, and a line must not break at it.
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
    text + if adds_blank_line { "\n\n" } else { "\n" }
}
