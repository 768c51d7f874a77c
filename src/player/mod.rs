//! The front end of a published page: the part of it that runs as WebAssembly.
//!
//! It plays discs, and has no script, compiler or assembler. What it must know of those is worked out
//! by `publish`, and given to it as a [`Manifest`]. The page's own code is in `src/publish/page`.

mod controls;
mod dialogue;
#[cfg(dedale_player)]
mod exports;
mod prompt;
mod saves;
mod screen;
#[cfg(dedale_player)]
mod tokens;

pub use prompt::{Button, Prompt};

use crate::compile::protocol::{self, Wait};
use crate::compile::saves::Header;
use crate::cpc::{self, CrtcType, Key, Model, Output, Roms};
use crate::firmware::{Firmware, Layout, Maker};
use crate::media::dsk::Disc;
use crate::session::{CarryTarget, SECOND, Session, Setup, Slot, Symbols};
use crate::studio::{HostKey, Keyboard};
use dialogue::Dialogue;
use screen::Screen;
use serde::{Deserialize, Serialize};
use std::collections::BTreeSet;
use std::sync::Arc;

/// The longest that a disc may take to start.
const BOOT_LIMIT: u64 = 60 * SECOND;

/// The symbols of the engine that the player uses. A game may lack some of them.
pub const SYMBOLS: &[&str] = &[
    protocol::BUTTON_COUNT,
    protocol::BUTTON_TABLE,
    protocol::CLOCK_TOGGLE,
    protocol::COMMAND,
    protocol::ECHO_WORDS,
    protocol::ENTER,
    protocol::INPUT_GIVEN[0],
    protocol::INPUT_GIVEN[1],
    protocol::LINE,
    protocol::MISUNDERSTOOD,
    protocol::POINTER,
    protocol::POINTER_FIRES,
    protocol::PRINT_TEXT,
    protocol::RESUME,
    protocol::SAVE_ADOPTED,
    protocol::SAVE_BUFFER,
    protocol::SAVE_READ,
    protocol::STATE,
    protocol::STATUS,
    protocol::TEXT_SINK,
];

#[derive(Serialize, Deserialize)]
pub struct Manifest {
    /// An index into [`Model::ALL`].
    pub model: usize,
    /// An index into [`CrtcType::ALL`].
    pub crtc: usize,
    /// See [`Firmware::read_key`].
    pub read_key: u16,
    /// What to type to start a disc that has no `DISC` file.
    pub start: String,
    /// The [`SYMBOLS`] that the engine defines. There are none unless a script was published.
    pub symbols: Symbols,
    /// The name of the file on the game's save disc.
    pub saves_name: String,
    pub target: Option<CarryTarget>,
}

/// Something that the page must show or record.
#[derive(Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "camelCase")]
pub enum Event {
    /// The game has printed this.
    Text(String),
    /// The game shows this on a screen of its own: its title, intro or ending.
    Screen(String),
    /// The player has given this command.
    Command(String),
    /// The next line of the replay.
    Step(String),
    /// The game waits for the player.
    Prompt(Prompt),
    /// The saved game that has this header has been loaded.
    Loaded(Header),
    /// This many parts of a state from another version found no place in this one.
    Lost(usize),
}

pub struct Player {
    session: Session,
    keyboard: Keyboard,
    screen: Screen,
    samples: Vec<[i16; 2]>,
    /// None for a program that does not run on our engine.
    dialogue: Option<Dialogue>,
    /// The keys that are down at the end of the replay's lines so far.
    logged_keys: cpc::Matrix,
    /// Each disc as the page last had it.
    known_discs: Vec<(Slot, Disc)>,
    target: Option<Arc<CarryTarget>>,
    start: String,
    saves_name: String,
    events: Vec<Event>,
}

impl Player {
    /// A player at power-on. `rom` is our firmware, and `seed` that of the game's random numbers.
    pub fn new(manifest: Manifest, rom: &[u8], sides: Vec<Disc>, seed: u32) -> Option<Self> {
        let firmware = Firmware {
            maker: Maker::Dedale,
            roms: Roms {
                lower: cpc::rom(rom)?,
                ..Roms::default()
            },
            layout: Layout::British,
            starts_disc: true,
            stop: None,
            read_key: manifest.read_key,
        };
        let setup = Setup {
            model: *Model::ALL.get(manifest.model)?,
            crtc: *CrtcType::ALL.get(manifest.crtc)?,
            seed: Some(seed),
            ..Setup::default()
        };
        let session = Session::standalone(sides, manifest.symbols, &setup, firmware);
        let disc = |slot| Some((slot, session.disc(slot)?.clone()));
        let mut player = Self {
            keyboard: Keyboard::default(),
            screen: Screen::new(session.has_engine()),
            samples: Vec::new(),
            dialogue: session.has_engine().then(Dialogue::default),
            logged_keys: cpc::Matrix::default(),
            known_discs: session.slots().filter_map(disc).collect(),
            target: manifest.target.map(Arc::new),
            start: manifest.start,
            saves_name: manifest.saves_name,
            events: Vec::new(),
            session,
        };
        player.set_hooks(Arc::default());
        Some(player)
    }

    /// Runs at once to a game's title, or until a program has been loaded.
    pub fn boot(&mut self) {
        let session = &mut self.session;
        if let Some(dialogue) = &mut self.dialogue {
            session.run_until(BOOT_LIMIT, Session::engine_has_started);
            session.take_text();
            session.run_until(BOOT_LIMIT, |it| it.wait() != Wait::Busy);
            dialogue.listen(session);
            return;
        }
        session.log_for_replay();
        session.type_text(&self.start);
        session.run_until(BOOT_LIMIT, |it| !it.is_typing() && it.machine().motor_on());
        session.run_until(BOOT_LIMIT, |it| !it.machine().motor_on());
        session.take_text();
    }

    /// The whole machine, unless the game is in the middle of a turn. The replay's lines up to this
    /// instant are then among the events.
    pub fn suspend(&mut self) -> Option<Vec<u8>> {
        match &mut self.dialogue {
            Some(dialogue) if !dialogue.is_at_rest(&self.session) => return None,
            Some(dialogue) => dialogue.log_idle_time(0, &mut self.events),
            None => self.log_controls(),
        }
        Some(self.session.suspend())
    }

    /// Goes on from what [`Self::suspend`] gave for the same build, in the place of [`Self::boot`].
    pub fn wake(&mut self, suspended: &[u8]) -> bool {
        let has_woken = self.session.wake(suspended).is_ok();
        if has_woken && self.dialogue.is_none() {
            self.session.log_for_replay();
        }
        has_woken
    }

    /// Runs a frame, with the keys that the pads hold down. The picture and the sound are only
    /// computed if `is_shown`.
    pub fn run_frame(&mut self, pad: BTreeSet<Key>, is_shown: bool) {
        let Self {
            session, events, ..
        } = self;
        self.keyboard.apply(session, pad);
        let mut output = Output {
            frame: is_shown.then(|| self.screen.frame()),
            samples: is_shown.then_some(&mut self.samples),
        };
        match &mut self.dialogue {
            Some(dialogue) => {
                dialogue.run_frame(session, &mut output, self.target.as_deref(), events);
            }
            None => {
                session.run_frame(&mut output);
                let text = session.take_text();
                events.extend((!text.is_empty()).then_some(Event::Text(text)));
            }
        }
    }

    /// Whether the player is ahead of the game, which may then be run faster than time passes.
    pub fn is_behind(&self) -> bool {
        self.dialogue.as_ref().is_some_and(Dialogue::is_behind)
    }

    /// The picture's width and height. Its pixels are twice as high as they are wide.
    pub fn picture_size(&self) -> (usize, usize) {
        self.screen.size()
    }

    /// The picture in RGBA, if it has changed since the last call.
    pub fn take_picture(&mut self) -> Option<&[[u8; 4]]> {
        self.screen.take_picture(self.session.screen_origin())
    }

    pub fn take_samples(&mut self) -> Vec<[i16; 2]> {
        std::mem::take(&mut self.samples)
    }

    pub fn take_events(&mut self) -> Vec<Event> {
        std::mem::take(&mut self.events)
    }

    /// Notes what the player has typed so far, which a game then shows on its own command line.
    pub fn set_draft(&mut self, draft: &str) {
        if let Some(dialogue) = &mut self.dialogue {
            dialogue.set_draft(&self.session, draft);
        }
    }

    /// Queues a line, for the next prompt. Returns false if it is too long for the game.
    pub fn enter(&mut self, line: &str) -> bool {
        match &mut self.dialogue {
            Some(dialogue) => return dialogue.enter(&self.session, line),
            None => self.keyboard.paste(&format!("{line}\n")),
        }
        true
    }

    /// Turns the page, or fires at the zone under this pixel of the picture.
    pub fn click(&mut self, pixel: (usize, usize)) {
        if let Some(dialogue) = &mut self.dialogue {
            let pixel = self.screen.in_frame(pixel, self.session.screen_origin());
            dialogue.click(&mut self.session, pixel, &mut self.events);
        }
    }

    /// Holds down the key of the CPC that has this name, or else those that type this text.
    pub fn press(&mut self, source: HostKey, key: &str) {
        match Key::from_name(key).filter(|_| key.len() > 1) {
            Some(key) => self.keyboard.press(&mut self.session, source, key.into()),
            None => self.keyboard.press_text(&self.session, source, key),
        }
    }

    pub fn release(&mut self, source: HostKey) {
        self.keyboard.release(source);
    }

    /// Puts a side in the drive, for a program that asks for it in its own words.
    pub fn insert(&mut self, side: u8) {
        self.session.insert(Slot::Side(side));
    }
}
