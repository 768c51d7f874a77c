//! Seeded random play on the Z80 engine, with the interpreter as the judge.

mod action;
mod differential;
mod player;
mod shrink;

pub use action::{Action, Fault, Intent, Watcher};

use super::syntax::{Replay, Step};
use super::write;
use crate::compile::{Move, Phrasebook};
use crate::diagnostic::{Diagnostic, Diagnostics};
use crate::files::Files;
use crate::game::interpreter::Interpreter;
use crate::game::{Command, Rule};
use crate::platform::Threads;
use crate::session::{Compiled, Setup};
use differential::DifferentialRun;
use fastrand::Rng;
use player::Player;
use std::collections::BTreeSet;
use std::fmt;
use std::path::Path;
use std::sync::{Arc, Mutex};

const OUTING_LENGTH: usize = 500;
const MOST_TRIES: usize = 20;

/// The start of a replay, from which random play goes on deep in the game.
#[derive(Clone, Default)]
pub struct Opening {
    seed: Option<u32>,
    start: Option<String>,
    moves: Vec<Move>,
}

impl Opening {
    /// Takes a replay's moves, up to its first line that is neither a move nor an expectation.
    pub(super) fn of(replay: &Replay) -> Self {
        let steps = replay.steps.iter().map(|step| &step.value);
        let moves =
            (steps.filter(|step| !matches!(step, Step::Expect { .. }))).map_while(
                |step| match step {
                    Step::Command(line) => Some(Move::Type(line.clone())),
                    Step::Press(label) => Some(Move::Press(label.clone())),
                    Step::Click(point) => Some(Move::Click(*point)),
                    _ => None,
                },
            );
        Self {
            seed: Some(replay.seed.as_ref().map_or(0, |seed| seed.value)),
            start: replay.start.as_ref().map(|start| start.value.clone()),
            moves: moves.collect(),
        }
    }
}

/// A crash, a hang or a disagreement, with a short way to it.
pub struct Discovery {
    pub fault: Fault,
    /// How many commands it first took.
    pub found_after: usize,
    /// The replay lines that lead to the fault, one item for each command.
    pub lines: Vec<String>,
    pub setup: Setup,
    /// The starting room, as a replay names it.
    start: Option<String>,
}

impl Discovery {
    pub fn account(&self) -> Diagnostics {
        let (summary, length) = (self.fault.summary(), self.lines.len());
        let plural = if length == 1 { "" } else { "s" };
        let mut account = format!(
            "{summary} after {length} command{plural}, shrunk from {}",
            self.found_after
        );
        account.extend(self.lines.iter().map(|line| format!("\n{line}")));
        let mut faults = Diagnostics::from(Diagnostic::error("exploring-found-fault", account));
        faults.push(self.fault.account().clone());
        faults
    }

    /// Names the discovery's files, so that two discoveries in one game do not share any.
    pub fn name(&self, script: &Path) -> String {
        let moves = self.lines.concat();
        let stem = script.file_stem().unwrap_or_default().to_string_lossy();
        format!("{stem}-{:08x}", crc32fast::hash(moves.as_bytes()))
    }

    /// A replay, for a file in `folder`, that fails until the fault is mended.
    pub fn replay(&self, script: &Path, folder: &Path, files: &dyn Files) -> String {
        let mut lines = vec![format!("# Found by exploring: {}.", self.fault.summary())];
        lines.push(format!("game {}", write::path(script, folder, files)));
        lines.extend(write::machine(&self.setup));
        lines.extend(self.setup.seed.map(|seed| format!("seed {seed}")));
        lines.extend(self.start.iter().map(|room| format!("start {room}")));
        lines.extend_from_slice(&self.lines);
        match &self.fault {
            Fault::Disagreement { expectations, .. } => lines.extend_from_slice(expectations),
            _ => lines.push(Step::WaitForPrompt.to_string()),
        }
        lines.join("\n") + "\n"
    }
}

/// One run of random play, from power-on.
#[derive(Clone, Copy)]
pub struct Outing {
    pub seed: u64,
    pub commands: usize,
}

/// Splits a number of commands into runs, each with a seed of its own.
pub fn outings(seed: u32, commands: usize) -> impl Iterator<Item = Outing> {
    (0..commands.div_ceil(OUTING_LENGTH)).map(move |rank| Outing {
        seed: u64::from(seed) << 32 | rank as u64,
        commands: OUTING_LENGTH.min(commands - rank * OUTING_LENGTH),
    })
}

/// What came of several outings. It displays as how much of the game they saw.
pub struct Survey {
    /// The fault found by the earliest outing that found one.
    pub discovery: Option<Discovery>,
    commands: usize,
    /// How many were seen, and how many there are.
    rooms: (usize, usize),
    rules: (usize, usize),
    has_native_code: bool,
}

impl fmt::Display for Survey {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let (commands, rooms, rules) = (self.commands, self.rooms, self.rules);
        write!(
            f,
            "{commands} commands, in {} of {} rooms, ",
            rooms.0, rooms.1
        )?;
        write!(f, "fired {} of {} rules", rules.0, rules.1)?;
        if self.has_native_code {
            write!(f, "; the turns that called its Z80 code were assumed right")?;
        }
        Ok(())
    }
}

pub struct Explorer<'a> {
    compiled: &'a Arc<Compiled>,
    phrasebook: Phrasebook<'a>,
    openings: Vec<Opening>,
}

impl<'a> Explorer<'a> {
    pub fn new(compiled: &'a Arc<Compiled>, openings: Vec<Opening>) -> Self {
        Self {
            compiled,
            phrasebook: Phrasebook::with_conveniences(&compiled.game, compiled.build.conveniences),
            openings,
        }
    }

    /// Makes the outings in parallel, each on the next of the machines.
    pub fn survey(
        &self,
        outings: &[Outing],
        machines: &[Setup],
        threads: Threads,
    ) -> Result<Survey, Diagnostics> {
        let seen = Mutex::new((0, BTreeSet::new(), BTreeSet::new()));
        let discovery = threads.find_map_first(outings, |&outing| {
            let machine = &machines[outing.seed as u32 as usize % machines.len()];
            let watcher = &mut |intent: &Intent, _, play: &Interpreter| {
                let (commands, rooms, rules) = &mut *seen.lock().expect("counting does not panic");
                *commands += usize::from(!matches!(intent, Intent::Type(Command::Tick(_))));
                rooms.insert(play.state.room);
                rules.extend(play.fired.iter().copied().filter_map(Rule::written));
            };
            self.go_on(outing, machine, watcher).transpose()
        });
        let (commands, rooms, rules) = seen.into_inner().expect("counting does not panic");
        let game = &self.compiled.game;
        let written = BTreeSet::from_iter(game.all_rules().filter_map(Rule::written));
        Ok(Survey {
            discovery: discovery.transpose()?,
            commands,
            rooms: (rooms.len(), game.rooms.len()),
            rules: (rules.len(), written.len()),
            has_native_code: !game.natives().is_empty(),
        })
    }

    pub fn go_on(
        &self,
        Outing { seed, commands }: Outing,
        machine: &Setup,
        watcher: Watcher,
    ) -> Result<Option<Discovery>, Diagnostics> {
        let mut rng = Rng::with_seed(seed);
        let opening = rng.choice(&self.openings).filter(|_| rng.u8(..4) > 0);
        let opening = opening.cloned().unwrap_or_default();
        let setup = Setup {
            seed: opening.seed.or(Some(rng.u32(..))),
            start: (opening.start.as_ref()).and_then(|it| self.compiled.game.room_named(it).ok()),
            ..machine.clone()
        };
        let mut first = DifferentialRun::new(self.compiled, &self.phrasebook, &setup)?;
        let discovery = |fault, found_after, lines| {
            Ok(Some(Discovery {
                fault,
                found_after,
                lines,
                setup: setup.clone(),
                start: opening.start.as_deref().map(write::name),
            }))
        };
        if let Err(fault) = first.begin() {
            return discovery(fault, 0, Vec::new());
        }

        let given = &opening.moves[..rng.usize(..=opening.moves.len())];
        let mut given = given.iter().cloned().map(Intent::Given);
        let (mut game_run, mut player) = (first.clone(), Player::new(rng));
        let (mut actions, mut judged) = (Vec::new(), 0);
        // In a game that takes any line for a sentence, or whose timers never rest, few are judged.
        for _ in 0..opening.moves.len() + MOST_TRIES * commands {
            if judged == commands {
                break;
            }
            let action = given
                .next()
                .map_or_else(|| player.choose(&game_run), Action::plain);
            let played = game_run.perform(&action, &mut |intent, reply, play| {
                // The last line may hold more commands than are left to count.
                let counts = !matches!(intent, Intent::Type(Command::Tick(_)));
                if !counts || judged < commands {
                    judged += usize::from(counts);
                    watcher(intent, reply, play);
                }
            });
            if let Ok(false) = played {
                continue;
            }
            actions.push(action);
            if let Err(fault) = played {
                let found_after = actions.len();
                let (fault, lines) = shrink::shrink(&first, actions, (fault, game_run.lines));
                return discovery(fault, found_after, lines);
            }
        }
        Ok(None)
    }
}
