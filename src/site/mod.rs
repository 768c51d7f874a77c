//! A game's web site: pages in a small markup, built into static files or served with a private
//! area for testers. `docs/site.md` is its manual.
//!
//! `markup` parses a page. A [`Visit`] is the site as one reader sees it, and `resolve`, `render`
//! and `content` extend it. `build`, `check` and `serve` are the three uses of a visit.

pub mod accounts;
pub mod markup;
pub mod serve;

mod address;
mod build;
mod cache;
mod check;
mod content;
mod listing;
mod media;
mod output;
mod render;
mod reports;
mod resolve;
mod rights;
mod settings;
mod starter;
mod visit;

pub use build::{Built, build};
pub use check::check;
pub use starter::starter;

use crate::diagnostic::{Diagnostic, Diagnostics, tr};
use crate::media::music::Song;
use axum::body::Bytes;
use cache::Cache;
use media::games::PlayableGame;
use media::pictures::Picture;
use std::path::{Path, PathBuf};
use visit::Visit;

/// A site's folder, and what has been made from its files so far.
pub struct Site {
    /// The folder as the user named it, for messages.
    root: PathBuf,
    canonical_root: PathBuf,
    /// Whether pages reload by themselves when they are edited.
    is_live: bool,
    pictures: Cache<Result<Picture, Diagnostic>>,
    songs: Cache<Result<Song, Diagnostic>>,
    recordings: Cache<Option<Bytes>>,
    games: Cache<Result<PlayableGame, Diagnostics>>,
    maps: Cache<Result<Bytes, Diagnostics>>,
    /// Only the list of the files that each script reads is kept.
    scripts: Cache<()>,
}

impl Site {
    pub fn open(root: &Path) -> Result<Self, Diagnostic> {
        let entries =
            listing::list(root).map_err(|cause| Diagnostic::in_file("cannot-read", root, cause))?;
        if !entries.contains_key(visit::INDEX) {
            let cause = tr!(
                "this folder has no `index.page`, so it is not a site",
                "ce dossier n'a pas de fichier `index.page` : ce n'est pas un site"
            );
            let hint = tr!(
                "`dedale site new` starts one",
                "`dedale site new` en crée un"
            );
            return Err(Diagnostic::in_file("not-a-site", root, cause).hint(hint));
        }
        Ok(Self {
            root: root.to_owned(),
            canonical_root: root
                .canonicalize()
                .map_err(|cause| Diagnostic::in_file("cannot-read", root, cause))?,
            is_live: false,
            pictures: Cache::new(2048),
            songs: Cache::new(1024),
            recordings: Cache::new(16),
            games: Cache::new(16),
            maps: Cache::new(64),
            scripts: Cache::new(1024),
        })
    }
}
