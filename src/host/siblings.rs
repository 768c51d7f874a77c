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

/// Returns the prefix of the names of a script's save disc and quick saves. It is usually the
/// script's stem, as in `g-saves.dsk`. If another script's saves use that stem, or could come to
/// use it, the prefix is the whole file name, as in `g.yaml-saves.dsk`.
pub fn prefix_of_saves(script: &Path) -> Result<OsString, Diagnostic> {
    let (stem, name) = (script.file_stem().unwrap_or_default(), file_name(script));
    let folder = HostFiles.list(folder_of(script));
    let has_file = |prefix: &OsStr, suffix: &str| {
        let start = [prefix.as_encoded_bytes(), suffix.as_bytes()].concat();
        (folder.iter()).any(|it| file_name(it).as_encoded_bytes().starts_with(&start))
    };
    let uses_whole_name = |script: &Path| {
        has_file(file_name(script), "-saves.dsk") || has_file(file_name(script), "-quick")
    };
    if uses_whole_name(script) {
        return Ok(name.into());
    }
    let competes_for_stem = |it: &&PathBuf| {
        let is_sibling = it.file_stem() == Some(stem) && file_name(it) != name;
        is_sibling && script::is_script(it) && !uses_whole_name(it)
    };
    let competitors = Vec::from_iter(folder.iter().filter(competes_for_stem));
    if competitors.is_empty() {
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
    let evidence_for = |script: &Path| {
        disc.as_ref()
            .map(|disc| evidence_of_ownership(script, disc))
    };
    let best_other = competitors
        .iter()
        .filter_map(|rival| evidence_for(rival))
        .max();
    match evidence_for(script).cmp(&best_other) {
        Ordering::Greater => Ok(stem.into()),
        Ordering::Less => Ok(name.into()),
        Ordering::Equal => {
            let (stem, name, rival) = (
                stem.display(),
                name.display(),
                file_name(competitors[0]).display(),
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

/// Returns two signs that a save disc belongs to a script, the weightier first: the disc was made
/// for the script's title, and it holds a game saved by the script as it is now.
fn evidence_of_ownership(script: &Path, disc: &Disc) -> (bool, bool) {
    let (game, diagnostics) = script::read(script, &HostFiles, false);
    let mut retitled = disc.clone();
    saves::retitle(&mut retitled, &game);
    let stamp = (!diagnostics.has_errors()).then(|| saves::stamp(&game));
    let has_matching_save =
        stamp.is_some_and(|stamp| SavedGame::all(disc).any(|it| it.has_stamp(&stamp)));
    (retitled == *disc, has_matching_save)
}
