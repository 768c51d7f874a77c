//! Keeping apart the saved games of scripts such as `g.avg` and `g.yaml`, which share a stem.

use super::disc_files::find_in_any_case;
use crate::compile::saves::{self, SavedGame};
use crate::diagnostic::{Diagnostic, tr};
use crate::files::{Files, HostFiles, file_name, folder_of};
use crate::media::dsk::Disc;
use crate::script;
use crate::session::read_disc;
use std::cmp::Ordering;
use std::ffi::{OsStr, OsString};
use std::path::{Path, PathBuf};

/// How the names of a script's save disc and quick saves start: with its stem, as in `g-saves.dsk`.
/// If that is or may become another script's, they start with its whole name, as in `g.yaml-saves.dsk`.
pub fn prefix_of_saves(script: &Path) -> Result<OsString, Diagnostic> {
    let (stem, name) = (script.file_stem().unwrap_or_default(), file_name(script));
    let folder = HostFiles.list(folder_of(script));
    let has_file = |prefix: &OsStr, suffix: &str| {
        let start = [prefix.as_encoded_bytes(), suffix.as_bytes()].concat();
        (folder.iter()).any(|it| file_name(it).as_encoded_bytes().starts_with(&start))
    };
    let has_own_files = |script: &Path| {
        has_file(file_name(script), "-saves.dsk") || has_file(file_name(script), "-quick")
    };
    if has_own_files(script) {
        return Ok(name.into());
    }
    let is_rival = |it: &&PathBuf| {
        let is_sibling = it.file_stem() == Some(stem) && file_name(it) != name;
        is_sibling && script::is_script(it) && !has_own_files(it)
    };
    let rivals = Vec::from_iter(folder.iter().filter(is_rival));
    if rivals.is_empty() {
        return Ok(stem.into());
    }
    let mut disc_name = stem.to_owned();
    disc_name.push("-saves.dsk");
    let disc = read_disc(
        &find_in_any_case(script.with_file_name(disc_name)),
        &HostFiles,
    )
    .ok();
    let disc = disc.filter(|disc| SavedGame::all(disc).next().is_some());
    if disc.is_none() && !has_file(stem, "-quick") {
        return Ok(name.into());
    }
    let claim_of = |script: &Path| disc.as_ref().map(|disc| claim(script, disc));
    let best_rival = rivals.iter().filter_map(|rival| claim_of(rival)).max();
    match claim_of(script).cmp(&best_rival) {
        Ordering::Greater => Ok(stem.into()),
        Ordering::Less => Ok(name.into()),
        Ordering::Equal => {
            let (stem, name, rival) = (
                stem.display(),
                name.display(),
                file_name(rivals[0]).display(),
            );
            let cause = tr!(
                "the games saved as `{stem}-saves` or `{stem}-quick` may be this script's or those of {rival}",
                "les parties sauvées sous `{stem}-saves` ou `{stem}-quick` peuvent être celles de ce script ou de {rival}"
            );
            Err(Diagnostic::in_file("ambiguous-saves", script, cause).hint(tr!(
                "start those files' names with their script's whole name, as in `{name}-saves.dsk`",
                "faites commencer le nom de ces fichiers par celui de leur script, comme dans `{name}-saves.dsk`"
            )))
        }
    }
}

/// Whether a save disc has a script's title, and whether it has a game that its present build saved.
fn claim(script: &Path, disc: &Disc) -> (bool, bool) {
    let (game, diagnostics) = script::read(script, &HostFiles, false);
    let mut retitled = disc.clone();
    saves::retitle(&mut retitled, &game);
    let stamp = (!diagnostics.has_errors()).then(|| saves::stamp(&game));
    let has_a_game = stamp.is_some_and(|stamp| SavedGame::all(disc).any(|it| it.has_stamp(&stamp)));
    (retitled == *disc, has_a_game)
}
