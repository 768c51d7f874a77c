//! Any other program's recording: the lines that were typed or, failing that, each key in its time.

use super::verification::Verification;
use crate::cpc::{Key, Matrix};
use crate::diagnostic::Diagnostic;
use crate::media::dsk::Disc;
use crate::replay::syntax::{Insertion, Step};
use crate::session::{FRAME, Input, InputLog, Session, Slot};
use std::collections::BTreeMap;

/// A frame ends between two instructions, so it lasts a few microseconds more or less.
const JITTER: u64 = 64;

struct Typed<'a> {
    text: String,
    /// The save disc as it went into the drive, by how many whole lines had been typed then.
    saves: BTreeMap<usize, &'a Disc>,
}

/// Writes the replay in the most readable form that leads where the player went: lines, or else keys.
pub fn verify(
    start: impl Fn() -> Result<Verification, Diagnostic>,
    log: &InputLog,
    played: &Session,
) -> Result<Verification, Diagnostic> {
    let screen = played.screenshot();
    let shows_alike = |it: &Verification| it.fault.is_none() && it.session.screenshot() == screen;
    let is_alike =
        |it: &Verification| shows_alike(it) && it.session.machine().ram() == played.machine().ram();
    let mut chosen = None;
    if let Some(mut typed) = typed_text(log, played) {
        // A blank save disc will do, unless a game was loaded that had been saved before.
        let saves = std::mem::take(&mut typed.saves);
        chosen = Some(by_lines(start()?, &typed)).filter(shows_alike);
        if chosen.is_none() && !saves.is_empty() {
            chosen = Some(by_lines(start()?, &Typed { saves, ..typed })).filter(shows_alike);
        }
    }
    if chosen.is_none() {
        chosen = Some(by_keys(start()?, log, JITTER)).filter(is_alike);
    }
    let mut verification = match chosen {
        Some(verification) => verification,
        None => by_keys(start()?, log, 0),
    };
    if !shows_alike(&verification) {
        (verification.fault).get_or_insert("it ends on another screen".into());
    }
    let name = verification.attach("png", screen.to_png());
    verification.expect_transcript();
    verification.lines.push(format!("expect screen {name}"));
    Ok(verification)
}

/// The lines of a draft: the keys, the waits, the changes of side and the resets.
pub fn draft(log: &InputLog) -> Vec<String> {
    let mut down = Matrix::default();
    let line = |input: &Input| match input {
        Input::Wait(micros) => Some(pass_time(&down, *micros)),
        Input::Keys { down: now, .. } => {
            down = now.clone();
            None
        }
        Input::Insert(Slot::Side(side), _) => {
            Some(Step::Insert(Insertion::Side(*side)).to_string())
        }
        Input::Reset => Some("reset".into()),
        _ => None,
    };
    log.inputs().filter_map(line).collect()
}

/// The text that the keys typed. None unless whole lines were typed, and nothing else was done.
fn typed_text<'a>(log: &'a InputLog, session: &Session) -> Option<Typed<'a>> {
    let (mut text, mut saves, mut before) = (String::new(), BTreeMap::new(), Matrix::default());
    for input in log.inputs() {
        let (down, is_paused) = match input {
            Input::Keys { down, is_paused } => (down, *is_paused),
            Input::Wait(_) => continue,
            // A command swaps a game's discs by itself.
            Input::Insert(Slot::Side(_), _) if session.engine_has_started() => continue,
            Input::Insert(Slot::Saves, disc) if session.engine_has_started() => {
                saves.insert(text.matches('\n').count(), disc);
                continue;
            }
            _ => return None,
        };
        let shift = down.holds(Key::SHIFT).then_some(Key::SHIFT);
        let is_fresh = |&key: &Key| down.holds(key) && !before.holds(key) && key != Key::SHIFT;
        for key in Key::all().filter(is_fresh) {
            let chord = Some(Vec::from_iter(shift.into_iter().chain([key])));
            match key {
                Key::RETURN | Key::SPACE | Key::ESC if is_paused => {}
                Key::RETURN => text.push('\n'),
                Key::DEL => _ = text.pop().filter(|&last| last != '\n')?,
                _ => text.push((' '..='~').find(|&it| session.keys_for(it) == chord)?),
            }
        }
        before = down.clone();
    }
    (text.contains('\n') && !text.contains('#')).then_some(Typed { text, saves })
}

fn by_lines(mut verification: Verification, typed: &Typed) -> Verification {
    let mut has_printed = false;
    for (count, line) in (1..).zip(typed.text.split_inclusive('\n')) {
        match (line.strip_suffix('\n'), typed.saves.get(&count)) {
            (Some(line), None) => verification.step(format!("> {line}").trim_end().into()),
            (_, saves) => {
                if saves.is_some() {
                    verification.step("wait prompt".into());
                }
                verification.step(Step::Type(line.into()).to_string());
                if let Some(disc) = saves {
                    let name = verification.attach("dsk", disc.to_bytes());
                    verification.step(format!("insert {name}"));
                    verification.step(Step::Type("\n".into()).to_string());
                }
                verification.step("wait prompt".into());
            }
        }
        has_printed |= !verification.session.text().is_empty();
    }
    if !has_printed {
        verification.fault = Some("the keys were not typed as text".into());
    }
    verification
}

/// Writes each key with its time. A time within `jitter` of a number of frames is written as that
/// number.
fn by_keys(mut verification: Verification, log: &InputLog, jitter: u64) -> Verification {
    let (mut down, mut ahead) = (Matrix::default(), 0);
    let count = log.inputs().count();
    for (index, input) in log.inputs().enumerate() {
        let line = match input {
            Input::Wait(micros) => {
                let (due, began) = (
                    micros.saturating_sub_signed(ahead),
                    verification.session.micros(),
                );
                let whole = (due + FRAME / 2) / FRAME * FRAME;
                let is_whole = whole.abs_diff(due) <= jitter && index + 1 < count;
                let time = if is_whole { whole } else { due }.max(1);
                verification.step(pass_time(&down, time));
                if verification.fault.is_none() {
                    ahead += (verification.session.micros() - began) as i64 - *micros as i64;
                }
                continue;
            }
            Input::Keys { down: now, .. } => {
                down = now.clone();
                continue;
            }
            Input::Move(..) | Input::Answer(_) | Input::Edit(_) => continue,
            Input::Insert(Slot::Side(side), _) => Step::Insert(Insertion::Side(*side)).to_string(),
            Input::Insert(Slot::Saves, disc)
                if verification.session.disc(Slot::Saves) == Some(disc) =>
            {
                "insert saves".into()
            }
            Input::Insert(_, disc) => {
                format!("insert {}", verification.attach("dsk", disc.to_bytes()))
            }
            Input::Eject => "eject".into(),
            Input::Protect(true) => "protect".into(),
            Input::Protect(false) => "unprotect".into(),
            Input::Reset => "reset".into(),
            Input::Restore(bytes) => {
                format!("restore {}", verification.attach("sna", bytes.to_vec()))
            }
        };
        verification.step(line);
    }
    verification
}

fn pass_time(down: &Matrix, micros: u64) -> String {
    match Vec::from_iter(Key::all().filter(|&key| down.holds(key))) {
        keys if keys.is_empty() => Step::Wait(micros).to_string(),
        keys => Step::Hold(keys, micros).to_string(),
    }
}
