//! Gathers the transcript of a replay: each input, and all that was printed after it.

use crate::files::TRANSCRIPT_MARK as MARK;
use crate::session::Session;
use crate::text::harmless;

#[derive(Clone, Default)]
pub struct Transcript {
    text: String,
    /// How many bytes of the session's text are in `text` already.
    noted: usize,
    has_output: bool,
}

impl Transcript {
    /// Adds an input. Call this before the input is played, since that clears the session's text.
    pub fn note_input(&mut self, line: &str, session: &Session) {
        self.note_output(session);
        self.add(line, "");
        self.noted = 0;
    }

    /// Adds what the session has printed since it was last looked at.
    pub fn note_output(&mut self, session: &Session) {
        let new = session.text().get(self.noted..).unwrap_or_default();
        self.has_output |= !new.trim().is_empty();
        self.text += new;
        self.noted = session.text().len();
    }

    /// Adds an input with an answer that is known already.
    pub fn add(&mut self, line: &str, answer: &str) {
        self.has_output |= !answer.trim().is_empty();
        self.text.extend(["\n\n", line, "\n", answer]);
    }

    /// Whether anything has been printed, as opposed to typed.
    pub fn has_output(&self) -> bool {
        self.has_output
    }

    /// An empty transcript that goes on from here, and that [`Self::append`] can take back.
    pub fn sequel(&self) -> Self {
        Self {
            text: String::new(),
            ..*self
        }
    }

    pub fn append(&mut self, sequel: Self) {
        self.text += &sequel.text;
        (self.noted, self.has_output) = (sequel.noted, sequel.has_output);
    }

    /// Removes and returns the lines so far.
    pub fn take_lines(&mut self) -> Vec<String> {
        tidy(&std::mem::take(&mut self.text))
    }
}

/// The file that dedale writes for these lines.
pub fn file(lines: &[String]) -> Vec<u8> {
    format!("{MARK}\n{}\n", lines.join("\n")).into_bytes()
}

/// The lines of a transcript's file, without the first if it is dedale's mark.
pub fn lines_of_file(text: &str) -> Vec<String> {
    let parts = text.split_once('\n');
    let rest = parts.and_then(|(first, rest)| (tidy(first) == [MARK]).then_some(rest));
    tidy(rest.unwrap_or(text))
}

/// Splits a transcript into lines, without trailing spaces or repeated empty lines.
fn tidy(text: &str) -> Vec<String> {
    let text = text.replace('\u{a0}', " ");
    let mut lines = Vec::from_iter(text.trim_end().lines().map(|it| harmless(it.trim_end())));
    lines.drain(..lines.iter().take_while(|it| it.is_empty()).count());
    lines.dedup_by(|one, other| one.is_empty() && other.is_empty());
    lines
}
