//! Keeping apart the saved games of scripts such as `g.avg` and `g.yaml`, which share a stem.

use super::disc_files::find_in_any_case;
use crate::compile::saves::{self, SavedGame};
use crate::files::{Files, HostFiles, file_name, folder_of};
use crate::script;
use crate::session::read_disc;
use std::cmp::Reverse;
use std::ffi::OsString;
use std::path::Path;

/// How the names of a script's save disc and quick saves start: with its stem, as in `g-saves.dsk`.
/// If that is another script's, they start with its whole name, as in `g.yaml-saves.dsk`.
pub fn prefix_of_saves(script: &Path) -> OsString {
    let (stem, name) = (script.file_stem().unwrap_or_default(), file_name(script));
    let folder = HostFiles.list(folder_of(script));
    let has_own_files = |script: &Path| {
        let prefix = file_name(script).as_encoded_bytes();
        let rests = folder
            .iter()
            .filter_map(|it| file_name(it).as_encoded_bytes().strip_prefix(prefix));
        rests
            .into_iter()
            .any(|rest| rest == b"-saves.dsk" || rest.starts_with(b"-quick"))
    };
    let is_rival =
        |it: &Path| script::is_script(it) && it.file_stem() == Some(stem) && !has_own_files(it);
    let rivals = Vec::from_iter(folder.iter().filter(|it| is_rival(it)));
    let mut shared = stem.to_owned();
    shared.push("-saves.dsk");
    let shared = find_in_any_case(script.with_file_name(shared));
    // Of equal claims, the first in the folder wins.
    let owner = match rivals[..] {
        [only] => Some(only),
        _ => (rivals.into_iter()).min_by_key(|rival| Reverse(claim(rival, &shared))),
    };
    match has_own_files(script) || owner.is_some_and(|owner| file_name(owner) != name) {
        true => name.into(),
        false => stem.into(),
    }
}

/// Whether a save disc has a script's title, and whether it has a game that its present build saved.
fn claim(script: &Path, save_disc: &Path) -> (bool, bool) {
    let Ok(disc) = read_disc(save_disc, &HostFiles) else {
        return (false, false);
    };
    let (game, diagnostics) = script::read(script, &HostFiles, false);
    let mut retitled = disc.clone();
    saves::retitle(&mut retitled, &game);
    let stamp = (!diagnostics.has_errors()).then(|| saves::stamp(&game));
    let has_a_game =
        stamp.is_some_and(|stamp| SavedGame::all(&disc).any(|it| it.has_stamp(&stamp)));
    (retitled == disc, has_a_game)
}
