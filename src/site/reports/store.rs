//! Checks a tester's upload, and keeps it as a replay.

use super::{FOLDER, HEADER};
use crate::diagnostic::Diagnostic;
use crate::files::{self, Files, HostFiles, MemoryFiles, file_name};
use crate::replay;
use serde::Deserialize;
use std::path::Path;
use tower_sessions::cookie::time::OffsetDateTime;

/// The most sittings that one tester may keep in one folder.
const MAX_SITTINGS: usize = 200;
/// The most characters of a comment at the head of a report.
const MAX_COMMENT: usize = 80;
/// The emulated time that running a report may take: twelve hours.
const BUDGET_SECONDS: u32 = 12 * 60 * 60;
/// The first words of the lines that a report may have, besides commands and comments.
const KEYWORDS: [&str; 15] = [
    "model", "crtc", "seed", "start", "type", "key", "hold", "press", "click", "wait", "reset",
    "insert", "eject", "expect", "resume",
];

/// What the page sends after each command. None of it is trusted.
#[derive(Deserialize)]
pub struct Upload {
    /// Tells one sitting from the tester's others.
    sitting: String,
    /// All the play so far, without a `game` line.
    replay: String,
    /// Where the tester is.
    #[serde(default)]
    pub room: String,
    #[serde(default)]
    outcome: String,
}

pub enum Refusal {
    NotAReplay,
    TooManySittings,
    /// The fault is the server's, and is for the author to see.
    Failed(Diagnostic),
}

/// Keeps a sitting in the reports of `page_folder`, in the place of its earlier uploads.
pub fn store(
    page_folder: &Path,
    script: &Path,
    tester: &str,
    upload: &Upload,
) -> Result<(), Refusal> {
    let folder = page_folder.join(FOLDER);
    files::create_folder(&folder).map_err(Refusal::Failed)?;
    let game = replay::write::path(script, &folder, &HostFiles);
    let text = replay_of(upload, tester, script, &game).ok_or(Refusal::NotAReplay)?;

    // The upload chooses only eight hexadecimal digits of the name.
    let prefix = format!("{}-", file_safe(tester));
    let sitting = crc32fast::hash(format!("{game}\n{}", upload.sitting).as_bytes());
    let path = folder.join(format!("{prefix}{sitting:08x}.replay"));
    let is_theirs = |path: &&std::path::PathBuf| {
        file_name(path)
            .as_encoded_bytes()
            .starts_with(prefix.as_bytes())
    };
    if !path.exists() && HostFiles.list(&folder).iter().filter(is_theirs).count() >= MAX_SITTINGS {
        return Err(Refusal::TooManySittings);
    }
    files::update(&path, |_| Ok(Some(text.into()))).map_err(Refusal::Failed)
}

/// The text to keep, unless the upload is anything but play: above all, it may name no file.
fn replay_of(upload: &Upload, tester: &str, script: &Path, game: &str) -> Option<String> {
    let now = OffsetDateTime::now_utc();
    let (hour, minute, second) = now.time().as_hms();
    let date = format!("{} {hour:02}:{minute:02}:{second:02} UTC", now.date());
    let values = [
        tester,
        &file_name(script).to_string_lossy(),
        &date,
        &upload.room,
        &upload.outcome,
    ];
    let comments = HEADER
        .iter()
        .zip(values)
        .map(|(key, value)| format!("# {key}: {}\n", one_line(value)));
    let head = format!(
        "{}game {game}\nbudget {BUDGET_SECONDS} s\n",
        String::from_iter(comments)
    );

    // It is checked as `dedale test` will read it, since more characters than LF end a line there.
    let source = files::decode(
        "report".as_ref(),
        format!("{head}{}\n", upload.replay.trim_end()).as_bytes(),
    )
    .ok()?;
    let mut lines = source.text().lines().skip(head.lines().count());
    let is_play = |line: &str| {
        let first_word = line.split_whitespace().next().unwrap_or("#");
        !line.contains(char::is_control)
            && (first_word.starts_with(['>', '#']) || KEYWORDS.contains(&first_word))
    };
    if !lines.all(is_play) {
        return None;
    }
    let parsed = replay::parse(&source, &MemoryFiles::default()).ok()?;
    parsed
        .files_of_steps()
        .next()
        .is_none()
        .then(|| source.text().to_owned())
}

fn one_line(text: &str) -> String {
    let is_break = |it: char| it.is_control() || it.is_whitespace();
    text.chars()
        .take(MAX_COMMENT)
        .map(|it| if is_break(it) { ' ' } else { it })
        .collect()
}

/// Spells a name so that no file system takes it for a path, or for another tester's name.
fn file_safe(name: &str) -> String {
    let spelt = |byte: u8| match byte {
        b'a'..=b'z' | b'0'..=b'9' => char::from(byte).to_string(),
        _ => format!("_{byte:02x}"),
    };
    name.bytes().map(spelt).collect()
}
