//! Prints a step as the line of a replay that `parse` reads back.

use super::references::Kind;
use super::syntax::{Check, Comparison, Contents, Insertion, Operand, StateCheck, Step};
use super::write::{name, word};
use crate::cpc::Key;
use crate::files::escaped;
use crate::game::Outcome;
use crate::session::{FRAME, SECOND};
use crate::text::quoted;
use base64::prelude::{BASE64_STANDARD, Engine};
use std::fmt::{Display, Formatter, Result};
use std::path::Path;

/// A path is printed as it stands, so it must be relative to the replay's folder. A command has no
/// escapes, so it must hold no line break, and no `#` at the start of a word.
impl Display for Step {
    fn fmt(&self, f: &mut Formatter) -> Result {
        match self {
            Self::Command(line) => f.write_str(format!("> {line}").trim_end()),
            Self::Type(text) => write!(f, "type {}", quoted(text)),
            Self::Key(keys) => write!(f, "key {}", chord(keys)),
            Self::Hold(keys, micros) => write!(f, "hold {} {}", chord(keys), duration(*micros)),
            Self::Insert(Insertion::File(file)) => write!(f, "insert {}", path(file)),
            Self::Insert(Insertion::Side(side)) => write!(f, "insert side {side}"),
            Self::Insert(Insertion::Saves) => write!(f, "insert saves"),
            Self::InsertInDriveB(file) => write!(f, "insert_b {}", path(file)),
            Self::Eject => write!(f, "eject"),
            Self::Protect(true) => write!(f, "protect"),
            Self::Protect(false) => write!(f, "unprotect"),
            Self::Damage(track, None) => write!(f, "damage {track}"),
            Self::Damage(track, Some(sector)) => write!(f, "damage {track},&{sector:02X}"),
            Self::Repair => write!(f, "repair"),
            Self::Reset => write!(f, "reset"),
            Self::Restore(file) => write!(f, "restore {}", path(file)),
            Self::Resume(json) => write!(f, "resume {}", BASE64_STANDARD.encode(json)),
            Self::Press(label) => write!(f, "press {}", quoted(label)),
            Self::Click((x, y)) => write!(f, "click {x},{y}"),
            Self::Wait(micros) => write!(f, "wait {}", duration(*micros)),
            Self::WaitForText(text, limit) => {
                write!(f, "wait text {} within {}", quoted(text), duration(*limit))
            }
            Self::WaitForMemory(contents, limit) => {
                write!(f, "wait {contents} within {}", duration(*limit))
            }
            Self::WaitForPrompt => write!(f, "wait prompt"),
            Self::WaitForTimer(timer) => write!(f, "wait timer {}", timer.text()),
            Self::WaitForWrite => write!(f, "wait write"),
            Self::Poke(contents) => {
                let text = contents.to_string();
                write!(f, "poke {}", text.strip_prefix("mem ").unwrap_or(&text))
            }
            Self::Set(register, value) => write!(f, "set {} = {}", register.name, value.value),
            Self::Call(call) => {
                let with = if call.takes_interrupts {
                    " with interrupts"
                } else {
                    ""
                };
                write!(f, "call {}{with}", call.address.value)?;
                (call.limit).map_or(Ok(()), |limit| write!(f, " within {}", duration(limit)))
            }
            Self::Expect { negated, check } => {
                write!(f, "expect {}{check}", if *negated { "not " } else { "" })
            }
        }
    }
}

impl Display for Check {
    fn fmt(&self, f: &mut Formatter) -> Result {
        match self {
            Self::State(check) => check.fmt(f),
            Self::Button(label) => write!(f, "button {}", quoted(label)),
            Self::Greyed(label) => write!(f, "greyed {}", quoted(label)),
            Self::Status(text) => write!(f, "hud {}", quoted(text)),
            Self::Text(text) => write!(f, "text {}", quoted(text)),
            Self::Shown(text) => write!(f, "shown {}", quoted(text)),
            Self::Memory(contents) => contents.fmt(f),
            Self::Register(register, comparison, value) => {
                write!(f, "reg {} {comparison} {}", register.name, value.value)
            }
            Self::Time(comparison, micros) => write!(f, "time {comparison} {micros} us"),
            Self::Reference(Kind::Screen, file) => write!(f, "screen {}", path(file)),
            Self::Reference(Kind::Transcript, file) => write!(f, "transcript {}", path(file)),
        }
    }
}

impl Display for StateCheck {
    fn fmt(&self, f: &mut Formatter) -> Result {
        match self {
            Self::Room(room) => write!(f, "room {}", name(&room.value)),
            Self::View(view) => write!(f, "view {}", view.value),
            Self::Has(object) => write!(f, "has {}", name(&object.value)),
            Self::Here(object) => write!(f, "here {}", name(&object.value)),
            Self::Status(object, status) => {
                write!(f, "state {} {}", word(&object.value), status.keyword())
            }
            Self::At(object, place) => {
                write!(f, "at {} {}", word(&object.value), name(&place.value))
            }
            Self::Score(Comparison::Equal, score) => write!(f, "score {}", score.value),
            Self::Score(comparison, score) => write!(f, "score {comparison} {}", score.value),
            Self::Exit(direction, room) => {
                let room = room
                    .as_ref()
                    .map_or("none".into(), |room| name(&room.value));
                write!(f, "exit {} {room}", direction.keyword())
            }
            Self::Variable(variable, comparison, value) => {
                write!(f, "var {} {comparison} {value}", variable.text())
            }
            Self::TextVariable(variable, text) => {
                write!(f, "var {} = {}", variable.text(), quoted(text))
            }
            Self::Outcome(Some(Outcome::Won)) => write!(f, "won"),
            Self::Outcome(Some(Outcome::Lost)) => write!(f, "lost"),
            Self::Outcome(None) => write!(f, "playing"),
        }
    }
}

impl Display for Contents {
    fn fmt(&self, f: &mut Formatter) -> Result {
        let keyword = if self.is_word { "word" } else { "mem" };
        let values = Vec::from_iter(self.values.iter().map(|it| it.value.to_string())).join(",");
        write!(
            f,
            "{keyword} {} {} {values}",
            self.address.value, self.comparison
        )
    }
}

impl Display for Comparison {
    fn fmt(&self, f: &mut Formatter) -> Result {
        let mut signs = Self::SIGNS.iter().filter(|(_, it)| it == self);
        signs.try_for_each(|(signs, _)| f.write_str(signs))
    }
}

impl Display for Operand {
    fn fmt(&self, f: &mut Formatter) -> Result {
        match self {
            Self::Number(number) => write!(f, "&{number:02X}"),
            Self::Symbol(symbol, 0) => write!(f, "{symbol}"),
            Self::Symbol(symbol, offset) => write!(f, "{symbol}+{offset}"),
        }
    }
}

fn chord(keys: &[Key]) -> String {
    Vec::from_iter(keys.iter().map(|key| key.name())).join("+")
}

/// Spells a time in frames if it is a whole number of them, and otherwise in seconds.
fn duration(micros: u64) -> String {
    match (micros / FRAME, micros % FRAME) {
        (1, 0) => "1 frame".into(),
        (frames, 0) => format!("{frames} frames"),
        _ => format!("{} s", micros as f64 / SECOND as f64),
    }
}

fn path(file: &Path) -> String {
    format!("\"{}\"", Vec::from_iter(file.iter().map(escaped)).join("/"))
}
