//! Parses the lines of a CSL script.

use crate::cpc::{CrtcType, Drive, Key};
use crate::firmware::Layout;

/// An hour, in microseconds.
const LONGEST_WAIT: u64 = 3_600_000_000;

#[derive(Debug, PartialEq)]
pub enum Instruction {
    Crtc(CrtcType),
    Reset {
        is_hard: bool,
    },
    Insert(Drive, String),
    /// Up to three times in microseconds: how long a key is held, the pause after it, and the pause
    /// after Return. A missing one is the same as the one before.
    KeyDelays(Vec<u64>),
    /// For each keystroke, the keys that are held together.
    Type(Vec<Vec<Key>>),
    Wait(u64),
    Screenshot,
    /// Names the script that comes next.
    Chain(String),
}

/// Parses one line. Returns `None` if it has nothing to execute.
pub fn instruction(line: &str, layout: Layout) -> Result<Option<Instruction>, String> {
    let words = words(line)?;
    let Some((keyword, arguments)) = words.split_first() else {
        return Ok(None);
    };
    Ok(Some(match (keyword.to_lowercase().as_str(), arguments) {
        ("csl_version", [_]) => return Ok(None),
        // CSL names two variants of type 1. Only the commoner one is emulated.
        ("crtc_select", ["1A" | "1B"]) => Instruction::Crtc(CrtcType::Type1),
        ("crtc_select", [crtc]) => Instruction::Crtc(crtc.parse()?),
        ("reset", [] | ["hard" | "H"]) => Instruction::Reset { is_hard: true },
        ("reset", ["soft" | "S"]) => Instruction::Reset { is_hard: false },
        ("disk_insert", [file] | ["A", file]) => Instruction::Insert(Drive::A, (*file).into()),
        ("disk_insert", ["B", file]) => Instruction::Insert(Drive::B, (*file).into()),
        ("key_delay", [_] | [_, _] | [_, _, _]) => {
            let delays = arguments.iter().map(|delay| micros(delay));
            Instruction::KeyDelays(delays.collect::<Result<_, _>>()?)
        }
        ("key_output", [text]) => Instruction::Type(strokes(text, layout)?),
        ("wait", [time]) => Instruction::Wait(micros(time)?),
        ("screenshot", [] | ["vsync"]) => Instruction::Screenshot,
        ("csl_load", [file]) => Instruction::Chain((*file).into()),
        _ => {
            return Err(format!(
                "dedale does not know {keyword:?} with these arguments"
            ));
        }
    }))
}

/// Splits a line into words, up to any comment. Single quotes make one word of several.
fn words(mut rest: &str) -> Result<Vec<&str>, String> {
    let mut words = Vec::new();
    loop {
        rest = rest.trim_start();
        if rest.is_empty() || rest.starts_with(';') {
            return Ok(words);
        }
        let ends_word = |next: char| next.is_whitespace() || next == ';';
        let (word, after) = match rest.strip_prefix('\'') {
            Some(quoted) => quoted.split_once('\'').ok_or("this quote is not closed")?,
            None => rest.split_at(rest.find(ends_word).unwrap_or(rest.len())),
        };
        words.push(word);
        rest = after;
    }
}

fn micros(word: &str) -> Result<u64, String> {
    let micros = word.parse().ok().filter(|&micros| micros <= LONGEST_WAIT);
    micros.ok_or_else(|| format!("expected microseconds, up to an hour, but found {word:?}"))
}

/// The keystrokes that type a text, in which `\(NAME)` stands for a named key.
fn strokes(mut rest: &str, layout: Layout) -> Result<Vec<Vec<Key>>, String> {
    let mut strokes = Vec::new();
    while let Some(next) = rest.chars().next() {
        if let Some((name, after)) = rest.strip_prefix("\\(").and_then(|it| it.split_once(')')) {
            strokes.push(vec![
                named_key(name).ok_or_else(|| format!("no key is named {name:?}"))?,
            ]);
            rest = after;
        } else {
            // A capital is typed without SHIFT, which a menu that scans the keyboard would see too.
            let stroke = layout.keys_for(next.to_ascii_lowercase());
            let stroke = stroke.ok_or_else(|| format!("no key types {next:?}"))?;
            let shift = stroke.shift.then_some(Key::SHIFT);
            strokes.push(shift.into_iter().chain([stroke.key]).collect());
            rest = &rest[next.len_utf8()..];
        }
    }
    Ok(strokes)
}

fn named_key(name: &str) -> Option<Key> {
    match name {
        "CAP" => Some(Key::CAPS_LOCK),
        "SHI" => Some(Key::SHIFT),
        "CTR" => Some(Key::CONTROL),
        "COP" => Some(Key::COPY),
        "RET" => Some(Key::RETURN),
        "ENT" => Some(Key::ENTER),
        "ARL" => Some(Key::LEFT),
        "ARR" => Some(Key::RIGHT),
        "ARU" => Some(Key::UP),
        "ARD" => Some(Key::DOWN),
        "ESC" | "TAB" | "CLR" | "DEL" => Key::from_name(name),
        _ => Key::from_name(&format!("F{}", name.strip_prefix("FN")?)),
    }
}
