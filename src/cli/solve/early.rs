//! Reports each answer of a long search as soon as it is known, on standard error.

use super::prose::moves;
use super::walkthrough::Walkthrough;
use crate::files::{Files, HostFiles, folder_of};
use crate::locale::local;
use crate::replay;
use crate::session::Compiled;
use crate::solve::Event;
use std::path::{Path, PathBuf};
use std::sync::mpsc::{Receiver, RecvTimeoutError};
use std::sync::{Arc, OnceLock};
use std::time::{Duration, Instant};

/// A search that ends sooner than this only gives its final report.
const PATIENCE: Duration = Duration::from_secs(1);
/// Replays are looked for in the script's folder, and this many levels below it.
const FOLDER_DEPTH: usize = 2;

pub struct EarlyReport<'a> {
    script: &'a Path,
    compiled: &'a Arc<Compiled>,
    winning_replay: OnceLock<Option<PathBuf>>,
}

impl<'a> EarlyReport<'a> {
    pub fn new(script: &'a Path, compiled: &'a Arc<Compiled>) -> Self {
        Self {
            script,
            compiled,
            winning_replay: OnceLock::new(),
        }
    }

    /// Tells of the events until the search ends. Returns the wins that it has played on the engine.
    pub fn follow(&self, events: Receiver<Event>, tell: impl Fn(String)) -> Vec<Walkthrough> {
        let (began, mut pending, mut wins) = (Instant::now(), Vec::new(), Vec::new());
        loop {
            match events.recv_timeout(PATIENCE.saturating_sub(began.elapsed())) {
                Ok(event) => pending.push(event),
                Err(RecvTimeoutError::Timeout) => break,
                Err(RecvTimeoutError::Disconnected) => return wins,
            }
        }
        // Of the wins from one start, the last is the shortest, and the quickest to play.
        pending.sort_by_key(|it| match it {
            Event::Win(walk) => walk.steps.len(),
            _ => usize::MAX,
        });
        if !matches!(pending.first(), Some(Event::Win(_)))
            && let Some(path) = self.winning_replay()
        {
            tell(won_by(path));
        }
        for event in pending.into_iter().chain(events) {
            self.worded(event, &mut wins).into_iter().for_each(&tell);
        }
        wins
    }

    fn worded(&self, event: Event, wins: &mut Vec<Walkthrough>) -> Option<String> {
        let name = |room| self.compiled.game.room_name(room);
        Some(match event {
            Event::Win(walk) if wins.iter().all(|it| it.walk.start != walk.start) => {
                wins.push(Walkthrough::confirm(&walk, self.compiled).ok()?);
                let (room, moves) = (name(walk.start), moves(walk.steps.len()));
                local!(
                    "Found a win from room {room} in {moves}, and played it on the Z80 engine.",
                    "Victoire trouvée depuis la salle {room} en {moves}, et jouée sur le moteur Z80."
                )
            }
            Event::Win(_) | Event::Working(..) => return None,
            Event::NoWin(room) => {
                let room = name(room);
                local!(
                    "There is no win from room {room}.",
                    "Il n'y a aucune victoire depuis la salle {room}."
                )
            }
            Event::Shortest(room, count) => {
                let (room, moves) = (name(room), moves(count));
                local!(
                    "The shortest win from room {room} has {moves}.",
                    "La victoire la plus courte depuis la salle {room} compte {moves}."
                )
            }
            Event::DeadEnds(0) => local!("There is no dead end.", "Il n'y a aucune impasse."),
            Event::DeadEnds(_) => local!("There are dead ends.", "Il y a des impasses."),
        })
    }

    /// One of the project's replays that wins the game on the engine.
    pub fn winning_replay(&self) -> Option<&Path> {
        let find = || {
            let mut paths = vec![folder_of(self.script).to_owned()];
            (0..=FOLDER_DEPTH).find_map(|_| {
                paths = Vec::from_iter(paths.iter().flat_map(|it| HostFiles.list(it)));
                let mut replays = paths
                    .iter()
                    .filter(|it| replay::is_replay(it) && it.is_file());
                replays
                    .find(|it| replay::wins(it, self.script, self.compiled, &HostFiles))
                    .cloned()
            })
        };
        self.winning_replay.get_or_init(find).as_deref()
    }
}

pub fn won_by(replay: &Path) -> String {
    let replay = replay::shortest(replay, &HostFiles);
    let replay = replay.display();
    local!(
        "The replay {replay} wins the game on the Z80 engine.",
        "Le replay {replay} gagne la partie sur le moteur Z80."
    )
}
