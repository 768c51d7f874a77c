//! The lines of standard input. A thread reads them, so that the wait for one can be given up.

use super::Error;
use crate::diagnostic::Diagnostic;
use rustyline::DefaultEditor;
use rustyline::error::ReadlineError;
use std::collections::VecDeque;
use std::io::{self, BufRead, Read};
use std::sync::mpsc::{self, RecvTimeoutError};
use std::time::Duration;

pub const PROMPT: &str = "> ";
/// Input without line breaks must not fill memory.
const LONGEST_PIPED_LINE: u64 = 4096;

/// A line, or None at the end of the input.
type Line = Result<Option<String>, Error>;

pub struct Lines {
    /// The thread reads a line for each request, so that the prompt comes after the answer.
    requests: mpsc::Sender<()>,
    lines: mpsc::Receiver<Line>,
    is_reading: bool,
    /// The terminal's settings before the editor changed them.
    #[cfg(unix)]
    settings: Option<rustix::termios::Termios>,
}

impl Lines {
    /// Starts the reading thread. Without an editor, the input is a pipe or a file.
    pub fn new(mut editor: Option<DefaultEditor>) -> Self {
        let ((requests, inbox), (sender, lines)) = (mpsc::channel(), mpsc::channel());
        #[cfg(unix)]
        let settings = (editor.as_ref()).and_then(|_| rustix::termios::tcgetattr(io::stdin()).ok());
        std::thread::spawn(move || {
            let mut pasted = VecDeque::new();
            for () in inbox {
                _ = sender.send(match &mut editor {
                    Some(editor) => edited_line(editor, &mut pasted),
                    None => piped_line(),
                });
            }
        });
        Self {
            requests,
            lines,
            is_reading: false,
            #[cfg(unix)]
            settings,
        }
    }

    /// The next line, if it comes within `patience`.
    pub fn next_within(&mut self, patience: Duration) -> Option<Line> {
        if !self.is_reading {
            _ = self.requests.send(());
        }
        let line = self.lines.recv_timeout(patience);
        self.is_reading = matches!(line, Err(RecvTimeoutError::Timeout));
        (!self.is_reading).then(|| line.unwrap_or(Ok(None)))
    }
}

/// An editor that is left in the middle of a line cannot give the terminal back itself.
#[cfg(unix)]
impl Drop for Lines {
    fn drop(&mut self) {
        use crossterm::{event::DisableBracketedPaste, style::Print};
        use rustix::termios::{OptionalActions, tcsetattr};
        if let Some(settings) = self.settings.as_ref().filter(|_| self.is_reading) {
            // Nothing more can be done for a terminal that has gone.
            let _ = tcsetattr(io::stdin(), OptionalActions::Now, settings);
            let _ = crossterm::execute!(io::stdout(), DisableBracketedPaste, Print("\n"));
        }
    }
}

/// A paste may hold several lines. Those after the first wait in `pasted`.
fn edited_line(editor: &mut DefaultEditor, pasted: &mut VecDeque<String>) -> Line {
    if pasted.is_empty() {
        match editor.readline(PROMPT) {
            Ok(text) => pasted.extend(text.lines().map(String::from)),
            Err(ReadlineError::Eof | ReadlineError::Interrupted) => return Ok(None),
            Err(cause) => return Err(io::Error::other(cause).into()),
        }
    }
    Ok(Some(pasted.pop_front().unwrap_or_default()))
}

fn piped_line() -> Line {
    let mut bytes = Vec::new();
    let length = io::stdin()
        .lock()
        .take(LONGEST_PIPED_LINE)
        .read_until(b'\n', &mut bytes)?;
    if length as u64 == LONGEST_PIPED_LINE {
        let cause = format!("standard input has a line of {LONGEST_PIPED_LINE} bytes or more");
        return Err(Diagnostic::error("input-too-large", cause).into());
    }
    let line = crate::files::decode("standard input".as_ref(), &bytes)?;
    Ok((length > 0).then(|| line.text().trim_end_matches('\n').to_owned()))
}
