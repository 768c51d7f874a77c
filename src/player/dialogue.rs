//! A game's side of the conversation: the page's text field is copied to the CPC's command line, and
//! what the game prints comes back a page at a time. Each command also becomes a line of a replay.

use super::{Event, Prompt};
use crate::compile::codes::CMD_PRESS;
use crate::compile::protocol::{self, MAX_LINE, POINTER_CELL, Wait};
use crate::cpc::{Key, Output};
use crate::session::{CarryTarget, FRAME, Session};
use crate::text::{quoted, unaccented};
use std::collections::VecDeque;

/// With more keys than this left to type, the player would be kept waiting.
const PATIENT_KEYS: usize = 8;
/// A replay takes this many frames to type a key.
const FRAMES_PER_KEY: usize = 2;
/// A replay waits this much longer for what a timer prints. The clock stops meanwhile, so those frames
/// cost nothing, and a replay that was a frame or two late catches up.
const TIMER_SLACK: isize = 3;
/// How often the prompt of a game with timers is read again.
const GLANCE: u64 = 10 * FRAME;
const CARRY: u8 = 1;

/// A line that waits for its turn.
struct Line {
    written: String,
    /// As the CPC's keyboard types it.
    typed: String,
}

#[derive(Default)]
pub struct Dialogue {
    /// The page's text field, as the CPC's keyboard types it.
    draft: String,
    lines: VecDeque<Line>,
    /// The command line and the wanted text, when keys were last queued to make them the same.
    last_correction: Option<(Vec<u8>, String)>,
    /// Whether the player has had to wait for the game since its last prompt.
    is_hurried: bool,
    /// Whether the last step is a typed command, of which the parser's verdict is not yet logged.
    awaits_verdict: bool,
    /// What was printed since the game last waited.
    text: String,
    was_asking_for_disc: bool,
    /// What the page was last told, unless it must be told again.
    prompt: Option<Prompt>,
    /// The prompt at which the next command is given. The engine's own changes as the command runs.
    offered: Prompt,
    /// Whether the game has been at its command line, and has not printed or been given anything since.
    is_prompt_open: bool,
    /// Whether the game has worked since its prompt was last read.
    may_have_changed: bool,
    /// How many frames the timers have counted that the replay has not.
    idle_frames: isize,
    /// Where the pointer has just fired.
    fired_at: Option<[u8; 2]>,
}

impl Dialogue {
    pub fn set_draft(&mut self, session: &Session, draft: &str) {
        self.draft = typable(session, draft);
        self.draft.truncate(MAX_LINE);
    }

    pub fn enter(&mut self, session: &Session, line: &str) -> bool {
        let typed = typable(session, line);
        if typed.len() > MAX_LINE {
            return false;
        }
        let unseen = typed.len() - shared_length(self.draft.as_bytes(), &typed);
        self.is_hurried |= !self.is_prompt_open || !self.lines.is_empty() || unseen > PATIENT_KEYS;
        self.draft.clear();
        let written = line.into();
        self.lines.push_back(Line { written, typed });
        true
    }

    pub fn click(&mut self, session: &mut Session, pixel: (usize, usize), events: &mut Vec<Event>) {
        let point = session.click_picture(pixel);
        // Without the engine's symbols, there is no hook to tell what the click has done.
        if let (Some((x, y)), None) = (point, session.address_of(protocol::COMMAND)) {
            events.push(Event::Step(format!("click {x},{y}")));
        }
    }

    pub fn is_behind(&self) -> bool {
        self.is_hurried
    }

    /// Whether the game waits, and the page has been told all that it has done.
    pub fn is_at_rest(&self, session: &Session) -> bool {
        let is_waiting = matches!(session.wait(), Wait::Command | Wait::More | Wait::Screen);
        is_waiting && !session.is_typing() && self.text.is_empty()
    }

    pub fn run_frame(
        &mut self,
        session: &mut Session,
        output: &mut Output,
        target: Option<&CarryTarget>,
        events: &mut Vec<Event>,
    ) {
        if !session.is_typing() && self.prompt.is_some() {
            self.type_next(session, events);
        }
        session.run_frame_with(output, |session| self.reach_hook(session, events));
        self.listen(session);
        let wait = session.wait();
        if self.is_prompt_open && !self.text.is_empty() {
            // Only a timer prints while the prompt is open.
            self.idle_frames += TIMER_SLACK;
            self.log_idle_time(0, events);
            events.push(Event::Step("wait prompt".into()));
            self.close_prompt();
        }
        let has_timers = session.address_of(protocol::CLOCK_TOGGLE).is_some();
        if self.is_prompt_open && has_timers && matches!(wait, Wait::Command | Wait::Busy) {
            self.idle_frames += 1;
        }
        self.may_have_changed |= wait == Wait::Busy || self.prompt.is_none();
        let is_waiting = match wait {
            Wait::Busy | Wait::Disc => false,
            // The Return that ends a line may not have been taken yet.
            Wait::Command => !session.is_typing(),
            _ => true,
        };
        // A timer's silent second may come and go between two frames.
        let is_due = self.may_have_changed || has_timers && session.micros() % GLANCE < FRAME;
        if is_waiting && is_due {
            self.report(session, target, events);
        }
    }

    /// Takes what the game has printed, except for its requests for discs, which the session answers.
    pub fn listen(&mut self, session: &mut Session) {
        self.text += &session.take_text();
        let is_asking = session.wait() == Wait::Disc;
        if is_asking && !self.was_asking_for_disc {
            let request = self.text.trim_end().rfind('\n').map_or(0, |at| at + 1);
            self.text.truncate(request);
        }
        self.was_asking_for_disc = is_asking;
    }

    /// Writes the time that the timers have counted in the replay, but for the time to type these keys.
    pub fn log_idle_time(&mut self, keys: usize, events: &mut Vec<Event>) {
        if self.idle_frames == 0 {
            return;
        }
        self.idle_frames -= (FRAMES_PER_KEY * keys) as isize;
        if self.idle_frames > 0 {
            let frames = std::mem::take(&mut self.idle_frames);
            events.push(Event::Step(format!("wait {frames} frames")));
        }
    }

    /// Tells the page what the game has printed, and what it now waits for.
    fn report(
        &mut self,
        session: &mut Session,
        target: Option<&CarryTarget>,
        events: &mut Vec<Event>,
    ) {
        self.may_have_changed = false;
        let has_printed = !self.text.is_empty();
        if has_printed {
            let text = std::mem::take(&mut self.text);
            events.push(match session.wait() {
                Wait::Screen => Event::Screen(text),
                _ => Event::Text(text),
            });
        }
        let lost = session.take_notes().len();
        events.extend((lost > 0).then_some(Event::Lost(lost)));
        let prompt = Prompt::read(session, target);
        if session.wait() == Wait::Command {
            // A site's page of testers' reports counts these comments.
            if std::mem::take(&mut self.awaits_verdict) && !session.was_understood() {
                events.push(Event::Step("# not understood".into()));
            }
            self.is_prompt_open = true;
            self.offered = prompt.clone();
        }
        self.is_hurried &= !self.lines.is_empty();
        if has_printed || self.prompt.as_ref() != Some(&prompt) {
            events.push(Event::Prompt(prompt.clone()));
            self.prompt = Some(prompt);
        }
    }

    /// Queues the keys that bring the game to the next line, or that show the draft.
    fn type_next(&mut self, session: &mut Session, events: &mut Vec<Event>) {
        let has_line = !self.lines.is_empty();
        match session.wait() {
            Wait::More | Wait::Screen if has_line => session.tap(&[Key::RETURN]),
            Wait::Menu | Wait::Pointer if has_line => session.tap(&[Key::ESC]),
            Wait::Command if self.is_prompt_open && !self.correct_line(session) => {
                let Some(Line { written, typed }) = self.lines.pop_front() else {
                    return;
                };
                if session.address_of(protocol::LINE).is_none() {
                    session.type_text(&typed);
                }
                session.type_text("\n");
                self.last_correction = None;
                match typed.trim().parse::<usize>() {
                    Ok(number @ 1..) if number <= self.offered.buttons.len() => {
                        self.log_button(number - 1, events);
                    }
                    _ => self.log_command(
                        written,
                        format!("> {}", typed.trim()),
                        typed.len(),
                        events,
                    ),
                }
            }
            _ => {}
        }
    }

    /// Queues the keys that make the CPC's command line what it should be. False if there is none.
    fn correct_line(&mut self, session: &mut Session) -> bool {
        let Some(buffer) = session.peek_at::<MAX_LINE>(protocol::LINE) else {
            return false;
        };
        let shown = Vec::from_iter(buffer.into_iter().take_while(|&byte| byte != 0));
        let wanted = self.lines.front().map_or(&self.draft, |line| &line.typed);
        let kept = shared_length(&shown, wanted);
        let (extra, missing) = (shown.len() - kept, wanted.len() - kept);
        // The engine ignores a few characters, and to type them again would not help.
        let correction = Some((shown, wanted.clone()));
        if extra + missing == 0 || self.last_correction == correction {
            return false;
        }
        match extra > kept {
            true => session.type_text(&format!("\x1b{wanted}")),
            false => session.type_text(&("\x7f".repeat(extra) + &wanted[kept..])),
        };
        self.last_correction = correction;
        true
    }

    fn reach_hook(&mut self, session: &Session, events: &mut Vec<Event>) {
        let registers = session.machine().registers();
        let is_at = |name| session.address_of(name) == Some(registers.pc);
        if is_at(protocol::SAVE_ADOPTED) {
            events.extend(session.peek_at(protocol::SAVE_BUFFER).map(Event::Loaded));
        } else if is_at(protocol::POINTER_FIRES) {
            let is_on_zone = session.peek_at(protocol::COMMAND) != Some([0]);
            self.fired_at = session.peek_at(protocol::POINTER).filter(|_| is_on_zone);
        } else if protocol::INPUT_GIVEN.into_iter().any(is_at) && self.is_prompt_open {
            // The prompt is still open, so the command did not come from the text field.
            if registers.f & CARRY != 0 {
                self.log_chosen(session, events);
            }
            self.close_prompt();
        }
    }

    /// Logs a command that was given with the joystick: a button, a zone, or words from the menus.
    fn log_chosen(&mut self, session: &Session, events: &mut Vec<Event>) -> Option<()> {
        let [verb, low, high] = session.peek_at(protocol::COMMAND)?;
        if verb == CMD_PRESS {
            let rule = u16::from_le_bytes([low, high]);
            let index = self.offered.buttons.iter().position(|it| it.rule == rule)?;
            self.log_button(index, events);
            return Some(());
        }
        let words = session.printed_by(protocol::ECHO_WORDS, verb, 0);
        let words = words.unwrap_or_default().trim().to_lowercase();
        let step = match self.fired_at.take() {
            Some([column, row]) => {
                let (width, height) = POINTER_CELL;
                format!(
                    "click {},{}",
                    u16::from(column) * width,
                    u16::from(row) * height
                )
            }
            None => format!("> {words}"),
        };
        self.log_command(words.clone(), step, words.len(), events);
        Some(())
    }

    fn log_button(&mut self, index: usize, events: &mut Vec<Event>) {
        let buttons = &self.offered.buttons;
        let label = buttons[index].label.clone();
        let number = (index + 1).to_string();
        let step = match buttons.iter().filter(|it| it.label == label).count() {
            1 => format!("press {}", quoted(&label)),
            _ => format!("> {number}"),
        };
        self.log_command(label, step, number.len(), events);
    }

    fn log_command(&mut self, shown: String, step: String, keys: usize, events: &mut Vec<Event>) {
        self.log_idle_time(keys, events);
        self.awaits_verdict = step.starts_with('>');
        events.extend([Event::Command(shown), Event::Step(step)]);
        self.close_prompt();
    }

    fn close_prompt(&mut self) {
        (self.is_prompt_open, self.prompt) = (false, None);
    }
}

/// The text in ASCII, with a space for what no key types. In a replay, `#` would start a comment.
fn typable(session: &Session, text: &str) -> String {
    let is_typable =
        |it: char| it.is_ascii_graphic() && it != '#' && session.keys_for(it).is_some();
    let plain = unaccented(text);
    let characters = plain
        .chars()
        .map(|it| if is_typable(it) { it } else { ' ' });
    String::from_iter(characters).trim_start().into()
}

/// How many characters the two start with in common, whatever their case.
fn shared_length(shown: &[u8], wanted: &str) -> usize {
    let pairs = shown.iter().zip(wanted.as_bytes());
    pairs.take_while(|(a, b)| a.eq_ignore_ascii_case(b)).count()
}
