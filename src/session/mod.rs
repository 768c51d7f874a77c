//! A machine with software on it, and its keys and discs.
//!
//! The files here work for any program: they boot it, type, swap discs, read the screen and log the
//! inputs. Those in `game` add what needs our engine: playing a command, and reading or changing the
//! game's state. None of them touches a file, a clock or a thread.

pub(crate) mod screen;

mod answers;
mod boot;
mod call;
mod checkpoints;
mod disc_set;
mod discs;
mod follow;
mod game;
mod input_log;
mod keys;
mod machine_change;
mod mismatch;
mod run;
mod setup;
mod software;
mod symbol_table;
mod typist;
mod warnings;
mod watch;

pub use call::CallFailure;
pub use checkpoints::Checkpoints;
pub use disc_set::{SectorPlace, Slot};
pub use game::buttons::{ShownButton, find_button, list_buttons};
pub use game::cheats::Cheat;
pub use game::coverage::{CoverageCounts, Visit};
pub use game::hooks::TraceEvent;
pub use game::live::{Carrier, CarryTarget, NamedState, SaveOrigins, StateNames, words};
pub use game::mouse::{Pixel, Target};
pub use game::moves::GamePosition;
pub use game::standalone::Symbols;
pub use input_log::{Input, InputLog};
pub use setup::{ProgramOptions, Setup};
pub use software::{Compiled, Software, game_name, read_disc, side_paths};
pub use symbol_table::{Bank, Symbol, SymbolTable};

pub(crate) use game::hooks::not_carried;
pub(crate) use game::live::Translation;

use crate::compile;
use crate::cpc::{Config, Frame, Machine, Model};
use crate::diagnostic::{Diagnostic, tr};
use crate::firmware::{Firmware, Maker};
use crate::media::sna::UNKNOWN_MACHINE;
use disc_set::DiscSet;
use game::hooks::HookState;
use typist::Typist;
use watch::Watch;

/// A frame and a second, in emulated microseconds, as every time in a session is.
pub const FRAME: u64 = crate::cpc::FRAME_MICROS;
pub const SECOND: u64 = 1_000_000;

/// A machine with its software, keys and discs. Like the machine, it is a value: a clone goes on from
/// the same instant.
#[derive(Clone)]
pub struct Session {
    machine: Machine,
    firmware: Firmware,
    software: Software,
    setup: Setup,
    watch: Watch,
    typist: Typist,
    /// When the firmware will be ready for keys.
    types_from: u64,
    discs: DiscSet,
    /// Whether the session itself inserts the disc that a game asks for, and turns a page that holds up
    /// a queued text.
    pub assists: bool,
    /// Whether [`Self::text`] leaves out the loader's words, and the disc requests that are answered.
    pub hides_disc_talk: bool,
    /// The time at which [`Self::run_until`] gives up, whatever its own limit.
    pub deadline: Option<u64>,
    /// The disc last given to the engine, and how many times in a row it was.
    answered: Option<(Slot, u8)>,
    /// Whether the engine has ever refused the save disc.
    pub has_refused_save_disc: bool,
    hook_state: HookState,
    log: InputLog,
    /// What is known of the engine if there is no compiled game: see [`Self::standalone`].
    symbols: std::sync::Arc<Symbols>,
}

impl Session {
    /// A session at power-on or, for Z80 source, at its first instruction.
    pub fn new(software: Software, setup: &Setup) -> Result<Self, Diagnostic> {
        let model = match &software {
            Software::Snapshot(snapshot) => match Maker::of_ram(&snapshot.ram) {
                // It does not name its model, but it needs that model's ROMs.
                Some((_, Some(model))) if snapshot.machine_type == UNKNOWN_MACHINE => model,
                _ => snapshot.model(),
            },
            _ => setup.model,
        };
        let firmware = Firmware::select(model, setup.roms.as_deref())?;
        let mut session = Self::switched_on(software.clone(), setup, model, firmware);
        match &software {
            Software::Snapshot(snapshot) => {
                (session.machine.restore(snapshot)).map_err(|cause| {
                    Diagnostic::error(
                        "invalid-snapshot",
                        tr!("cannot run the snapshot: {cause}"; cause),
                    )
                })?;
                session.check_firmware()?;
            }
            _ => session.boot()?,
        }
        Ok(session)
    }

    /// A session at power-on, with its discs.
    fn switched_on(software: Software, setup: &Setup, model: Model, firmware: Firmware) -> Self {
        let mut session = Self {
            machine: Machine::new(Config {
                model,
                crtc: setup.crtc,
                roms: firmware.roms.clone(),
            }),
            firmware,
            setup: setup.clone(),
            watch: Watch::default(),
            typist: Typist::default(),
            types_from: 0,
            discs: DiscSet::new(setup.drive, software.sides()),
            assists: true,
            hides_disc_talk: false,
            deadline: None,
            answered: None,
            has_refused_save_disc: false,
            hook_state: HookState::default(),
            log: InputLog::default(),
            symbols: Default::default(),
            software,
        };
        session.watch.inspector = setup.warns.then(Default::default);
        session.watch.read_key = session.firmware.read_key;
        session.insert(Slot::Side(1));
        if session.watch.probes.is_some() {
            session.put_disc(Slot::Saves, compile::blank_save_disc());
        }
        session
    }

    pub fn machine(&self) -> &Machine {
        &self.machine
    }

    pub fn machine_mut(&mut self) -> &mut Machine {
        &mut self.machine
    }

    pub fn setup(&self) -> &Setup {
        &self.setup
    }

    pub fn software(&self) -> &Software {
        &self.software
    }

    /// The symbols that come from other toolchains: those of the user's files, then a snapshot's.
    pub fn imported_symbols(&self) -> SymbolTable {
        let mut table = SymbolTable::clone(&self.setup.program.symbols);
        if let Software::Snapshot(snapshot) = &self.software {
            table.add_snapshot(snapshot);
        }
        table
    }

    /// Takes another build of the same bytes, whose source lines may have moved.
    pub(crate) fn set_software(&mut self, software: Software) {
        self.software = software;
    }

    /// Adds lines to those that [`Self::take_notes`] returns.
    pub(crate) fn add_notes(&mut self, notes: impl IntoIterator<Item = String>) {
        self.hook_state.notes.extend(notes);
    }

    pub fn compiled(&self) -> Option<&Compiled> {
        match &self.software {
            // The web player has no compiled game. To say so lets the linker drop all that would use one.
            Software::Game(compiled) if !cfg!(dedale_player) => Some(compiled),
            _ => None,
        }
    }

    /// The microseconds since power-on.
    pub fn micros(&self) -> u64 {
        self.machine.micros()
    }

    /// Whether the program called an entry that our firmware lacks, which then said so and stopped.
    pub fn firmware_has_stopped(&self) -> bool {
        let pc = self.machine.registers().pc;
        // It halts there, and a halted Z80 points past its `halt`.
        let is_there = |stop: u16| (stop..=stop + 1).contains(&pc);
        self.firmware.stop.is_some_and(is_there) && self.machine.memory().is_rom(pc)
    }

    /// What was printed since the last input: by the engine, or else through the firmware.
    pub fn text(&self) -> &str {
        &self.watch.text
    }

    pub fn take_text(&mut self) -> String {
        std::mem::take(&mut self.watch.text)
    }

    /// The next whole frame, drawn by a copy of the machine so that no time passes here.
    pub fn screenshot(&self) -> Frame {
        screen::next_frame(&self.machine)
    }

    /// The top left corner of the 640×200 screen, within its border.
    pub fn screen_origin(&self) -> (usize, usize) {
        screen::origin(self.machine.crtc_registers())
    }

    /// The 25 rows of the screen, read from its pixels by font.
    pub fn screen_rows(&self) -> Vec<String> {
        screen::read(&self.screenshot(), self.screen_origin(), &self.firmware)
    }

    /// [`Self::screen_rows`] from the first that holds text to the last.
    pub fn screen_text(&self) -> String {
        self.screen_rows().join("\n").trim_matches('\n').to_owned()
    }
}
