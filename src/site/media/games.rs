//! Builds the games that `GAME` and `MAP` name.

use crate::diagnostic::{Diagnostic, Diagnostics, Language, Span, tr};
use crate::files::{Files, HostFiles, Kind, locate, sealed};
use crate::publish::{self, Publication};
use crate::session::Compiled;
use crate::site::address::Address;
use crate::site::cache::Made;
use crate::site::markup::unescaped;
use crate::site::visit::Visit;
use crate::text::unquoted;
use crate::{host, script, solve};
use axum::body::Bytes;
use std::collections::HashMap;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, PoisonError};

pub struct PlayableGame {
    script: PathBuf,
    compiled: Arc<Compiled>,
    /// The `.dsk` file of each side.
    pub sides: Vec<Bytes>,
    /// The web pages that play the game, by the argument of [`Self::player`].
    players: Mutex<HashMap<Option<String>, Result<Bytes, Diagnostic>>>,
}

impl PlayableGame {
    fn build(script: &Path, files: &dyn Files) -> Result<Self, Diagnostics> {
        let compiled = Compiled::load_with(script, files, &host::build_options())?;
        let sides = compiled.build.sides.iter();
        let sides = sides
            .map(|side| sealed(Kind::Disc, side.to_bytes()).into())
            .collect();
        Ok(Self {
            script: script.to_owned(),
            compiled,
            sides,
            players: Default::default(),
        })
    }

    pub fn title(&self) -> &str {
        &self.compiled.game.title
    }

    /// The page that `dedale publish` would write. `test` names a private folder and a tester, whose
    /// page also posts their play.
    pub fn player(&self, test: Option<String>) -> Result<Bytes, Diagnostic> {
        let publish = |test: &Option<String>| {
            let mut publication = Publication::of_game(&self.script, &self.compiled);
            if let Some(test) = test {
                // A browser keeps play under the game's IFID, and else looks under that of its title.
                // Both are changed, so that no play passes between the public, testers or folders.
                publication.about.ifid = Some(format!("{}/{test}", publication.ifid()));
                publication.title += " (test)";
                publication.reports = true;
            }
            publish::page(&publication).map(Bytes::from)
        };
        let mut players = self.players.lock().unwrap_or_else(PoisonError::into_inner);
        players.entry(test).or_insert_with_key(publish).clone()
    }

    /// A room as the map names it, from its name in a replay.
    pub fn room_label(&self, name: &str) -> Option<String> {
        let game = &self.compiled.game;
        let room = game.room_named(unquoted(name)).ok()?;
        Some(format!(
            "{} · {}",
            game.room_name(room),
            solve::map::room_title(game, room)?
        ))
    }
}

/// What is made of a script, or its errors.
pub type OfScript<T> = Arc<Made<Result<T, Diagnostics>>>;

impl Visit<'_> {
    /// The script that a block names. It alone may lie outside the site.
    pub fn script(&self, folder: &Address, name: &Span) -> Option<PathBuf> {
        let text = unescaped(name.text());
        let start = if text.starts_with('/') {
            Address::default()
        } else {
            folder.clone()
        };
        let path = locate(
            &HostFiles,
            &self.folder(&start)?.path,
            text.trim_start_matches('/'),
        );
        let message = match () {
            _ if !script::is_script(&path) => tr!(
                "expected a script: an .avg or .yaml file",
                "il faut un script : un fichier .avg ou .yaml"
            ),
            _ if !path.is_file() => tr!(
                "there is no file `{}`",
                "le fichier `{}` n'existe pas",
                path.display()
            ),
            _ => return (!self.is_denied(&path)).then_some(path),
        };
        self.report([Diagnostic::error("missing-script", message).at(name)]);
        None
    }

    pub fn game(&self, script: &Path) -> Option<OfScript<PlayableGame>> {
        self.admitted(
            self.site
                .games
                .get(script, |files| PlayableGame::build(script, files)),
        )
    }

    /// The game's map, as an SVG file.
    pub fn map(&self, script: &Path, language: Language) -> Option<OfScript<Bytes>> {
        self.admitted(
            self.site
                .maps
                .get(&script.join(format!("{language:?}")), |files| {
                    let (game, faults) = script::load(script, files, false);
                    Ok(solve::map::svg(&game.ok_or(faults)?, language).into())
                }),
        )
    }

    /// Reports a script's errors. What is made of it is as private as any file that it reads.
    fn admitted<T>(&self, made: OfScript<T>) -> Option<OfScript<T>> {
        self.report(made.value.as_ref().err().cloned().unwrap_or_default());
        (!made.inputs.iter().any(|(path, _)| self.is_denied(path))).then_some(made)
    }
}
