//! A game or a program as one web page, or as an archive of that page with its discs.
//!
//! The page holds the player (see [`crate::player`]), which `build.rs` compiles to WebAssembly, and the
//! code in `page/`, which is around it. This module works out beforehand all that would need the
//! compiler or the assembler, so that the player has neither.

mod archive;
mod cover;
mod html;

pub use archive::archive;
pub use html::page;

use crate::compile::saves;
use crate::cpc::{CrtcType, Model};
use crate::diagnostic::{Diagnostic, Language, tr};
use crate::game::About;
use crate::media::amsdos;
use crate::player::{self, Manifest};
use crate::session::{CarryTarget, Compiled, SECOND, Session, Setup, Software, game_name};
use std::path::{Path, PathBuf};
use std::sync::Arc;
use uuid::Uuid;

/// How long a disc is tried for, to see that our firmware starts it.
const TRIAL: u64 = 20 * SECOND;
/// What our firmware says when it has started nothing.
const LAUNCHER_PROMPT: &str = "Type the name of a program";
/// The namespace of the IFIDs that are made from titles. Players' saved games are kept under those, so
/// it can never change.
const TITLES: Uuid = uuid::uuid!("6d1f3c52-8b0e-4f6a-9c41-2e7a5d90b3c8");

/// What to publish, and what to say of it.
pub struct Publication {
    pub title: String,
    pub language: Language,
    pub about: About,
    /// Whether the page posts the replay to the page that frames it, and says so to the player.
    pub reports: bool,
    pub model: Model,
    pub crtc: CrtcType,
    path: PathBuf,
    software: Software,
}

impl Publication {
    /// A game, whose script is at `path`.
    pub fn of_game(path: &Path, compiled: &Arc<Compiled>) -> Self {
        Self {
            title: compiled.game.title.clone(),
            language: compiled.game.language,
            about: compiled.game.about.clone(),
            ..Self::of_program(path, Software::Game(compiled.clone()))
        }
    }

    /// Anything that `dedale run` takes, which is at `path`.
    pub fn of_program(path: &Path, software: Software) -> Self {
        Self {
            title: name_of(path, &software),
            language: Language::English,
            about: About::default(),
            reports: false,
            model: Model::default(),
            crtc: CrtcType::default(),
            path: path.into(),
            software,
        }
    }

    /// The author's IFID, or else [`Self::ifid_of_title`].
    pub fn ifid(&self) -> String {
        (self.about.ifid.clone()).unwrap_or_else(|| self.ifid_of_title())
    }

    /// An IFID that stays the same for as long as the title and the file's name do.
    pub fn ifid_of_title(&self) -> String {
        let names = format!("{}/{}", self.name(), self.title);
        format!("{:X}", Uuid::new_v5(&TITLES, names.as_bytes()))
    }

    /// What the names of its files start with.
    pub fn name(&self) -> String {
        name_of(&self.path, &self.software)
    }

    /// A session at the instant at which the page's own begins. It always has our firmware.
    fn session(&self) -> Result<Session, Diagnostic> {
        let setup = Setup {
            model: self.model,
            crtc: self.crtc,
            ..Setup::default()
        };
        Session::new(self.software.clone(), &setup).map_err(|fault| match fault.code {
            "wrong-firmware" => self.needs_amstrad_roms(),
            _ => fault,
        })
    }

    /// What must be typed to start the disc. Our firmware only starts a `DISC` file unasked.
    fn start(&self) -> String {
        let command = match &self.software {
            Software::Discs(sides) => sides.first().and_then(amsdos::start_command),
            _ => None,
        };
        let is_unasked = |it: &String| it.split('.').next() == Some("run\"disc");
        (command.filter(|it| !is_unasked(it))).map_or_else(String::new, |it| it + "\n")
    }

    /// Refuses a disc that the page could not start.
    fn try_disc(&self, session: &Session) -> Result<(), Diagnostic> {
        if !matches!(self.software, Software::Discs(_)) || session.has_engine() {
            return Ok(());
        }
        let mut trial = session.clone();
        trial.type_text(&self.start());
        trial.run_for(TRIAL);
        match trial.firmware_has_stopped() || trial.screen_text().contains(LAUNCHER_PROMPT) {
            true => Err(self.needs_amstrad_roms()),
            false => Ok(()),
        }
    }

    fn needs_amstrad_roms(&self) -> Diagnostic {
        let cause = tr!(
            "this does not start on dedale's own firmware, and a page never holds Amstrad's ROMs",
            "ceci ne démarre pas avec la ROM de dedale, et une page ne contient jamais celles d'Amstrad"
        );
        Diagnostic::in_file("needs-amstrad-roms", &self.path, cause).hint(tr!(
            "`dedale run` shows why, if it is given no --roms",
            "`dedale run` montre pourquoi, si on ne lui donne pas --roms"
        ))
    }

    fn manifest(&self, session: &Session, read_key: u16) -> Manifest {
        let game = session.compiled().map(|it| &it.game);
        let symbol = |&name: &&str| Some((name.to_owned(), session.address_of(name)?));
        let config = session.machine().config();
        Manifest {
            model: config.model as usize,
            crtc: config.crtc as usize,
            read_key,
            start: self.start(),
            symbols: player::SYMBOLS.iter().filter_map(symbol).collect(),
            saves_name: game.map(saves::file_name).unwrap_or_default(),
            target: session.compiled().and_then(target),
        }
    }
}

/// The game's target, with the layout that also knows where its engine keeps the state.
fn target(compiled: &Compiled) -> Option<CarryTarget> {
    let mut target = Arc::into_inner(CarryTarget::of(&compiled.game))?;
    target.layout = compiled.build.layout.clone();
    Some(target)
}

fn name_of(path: &Path, software: &Software) -> String {
    let of_sides = game_name(path).filter(|_| matches!(software, Software::Discs(_)));
    of_sides.unwrap_or_else(|| {
        path.file_stem()
            .unwrap_or_default()
            .to_string_lossy()
            .into()
    })
}
