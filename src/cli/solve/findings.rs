//! An analysis whose walks have been played on the Z80 engine. A win that fails there is not reported.

use super::walkthrough::Walkthrough;
use crate::diagnostic::{Diagnostic, Diagnostics, Severity, tr};
use crate::game::Game;
use crate::locale::local;
use crate::session::Compiled;
use crate::solve::{Analysis, DeadEnd, Start};
use rayon::prelude::*;
use std::path::Path;
use std::sync::Arc;

pub struct Findings<'a> {
    pub game: &'a Game,
    pub analysis: Analysis,
    /// By the rank of the start.
    pub wins: Vec<Option<Walkthrough>>,
    /// By the rank of the dead end.
    pub ways_in: Vec<Option<Walkthrough>>,
    /// One of the project's replays that wins, if the search has no win to show.
    pub winning_replay: Option<&'a Path>,
    /// Why walks failed.
    pub faults: Diagnostics,
}

impl<'a> Findings<'a> {
    /// `played` are the walks that the engine has played already.
    pub fn confirm(
        mut analysis: Analysis,
        played: &[Walkthrough],
        compiled: &'a Arc<Compiled>,
    ) -> Self {
        let game = &compiled.game;
        let wins = (analysis.starts.iter()).map(|start| (&start.walk, of_a_win(start, game)));
        let dead_ends = analysis.dead_ends.iter().flatten();
        let ways_in = dead_ends.map(|dead_end| (&dead_end.way_in, of_a_dead_end(dead_end)));
        let results: Vec<_> = Vec::from_iter(wins.chain(ways_in))
            .into_par_iter()
            .map(|(walk, purpose)| {
                let walk = walk.as_ref()?;
                let known = played.iter().find(|it| it.walk == *walk).cloned();
                let mut confirmed = known.map_or_else(|| Walkthrough::confirm(walk, compiled), Ok);
                confirmed
                    .iter_mut()
                    .for_each(|it| it.purpose.clone_from(&purpose));
                Some(confirmed)
            })
            .collect();
        let (mut wins, mut faults) = (Vec::new(), Diagnostics::default());
        for (rank, result) in results.into_iter().enumerate() {
            if let Some(Err(fault)) = &result {
                faults.push(unconfirmed(fault.clone()));
                if let Some(start) = analysis.starts.get_mut(rank) {
                    (start.winnable, start.needs_luck, start.shortest) = (None, None, None);
                }
            }
            wins.push(result.and_then(Result::ok));
        }
        Self {
            game,
            ways_in: wins.split_off(analysis.starts.len()),
            wins,
            analysis,
            winning_replay: None,
            faults,
        }
    }

    /// Takes a replay's win as a fact. It only settles a start if the game has no other.
    pub fn add_winning_replay(&mut self, path: &'a Path) {
        self.winning_replay = Some(path);
        let Analysis {
            starts,
            dead_ends,
            unreached,
            ..
        } = &mut self.analysis;
        if starts.iter().all(|it| it.winnable == Some(false)) {
            // The search has assumed something that is not so, as about the script's Z80 code.
            (*dead_ends, *unreached) = (None, None);
            (starts.iter_mut()).for_each(|it| (it.winnable, it.needs_luck) = (None, None));
        }
        if let [start] = &mut starts[..] {
            start.winnable = Some(true);
        }
    }

    pub fn longest_win(&self) -> Option<&Walkthrough> {
        let wins = self.wins.iter().flatten();
        wins.rev().max_by_key(|win| win.moves.len())
    }

    pub fn starts(&self) -> impl Iterator<Item = (&Start, Option<&Walkthrough>)> {
        (self.analysis.starts.iter()).zip(self.wins.iter().map(Option::as_ref))
    }

    pub fn dead_ends(&self) -> impl Iterator<Item = (&DeadEnd, Option<&Walkthrough>)> {
        let dead_ends = self.analysis.dead_ends.iter().flatten();
        dead_ends.zip(self.ways_in.iter().map(Option::as_ref))
    }

    /// Whether it is proved that only the player's death, or leaving things behind, can lose the game.
    pub fn is_fair(&self) -> bool {
        let is_sure =
            |start: &Start| (start.winnable, start.needs_luck) == (Some(true), Some(false));
        self.analysis.starts.iter().all(is_sure)
            && (self.analysis.dead_ends.as_ref())
                .is_some_and(|all| all.iter().all(|it| it.left_behind.is_some()))
    }
}

fn of_a_win(start: &Start, game: &Game) -> String {
    let room = game.room_name(start.room);
    match start.shortest == start.walk.as_ref().map(|walk| walk.steps.len()) {
        true => local!(
            "The shortest win from room {room}.",
            "La victoire la plus courte depuis la salle {room}."
        ),
        false => local!(
            "A win from room {room}, which may not be the shortest.",
            "Une victoire depuis la salle {room}, qui n'est peut-être pas la plus courte."
        ),
    }
}

fn of_a_dead_end(DeadEnd { blame, .. }: &DeadEnd) -> String {
    let file = blame.path().file_name().unwrap_or_default().display();
    let line = blame.line();
    local!(
        "After this the game cannot be won: see line {line} of {file}.",
        "Après cela, le jeu ne peut plus être gagné : voir la ligne {line} de {file}."
    )
}

fn unconfirmed(fault: Diagnostic) -> Diagnostic {
    let cause = &fault.message;
    Diagnostic {
        severity: Severity::Warning,
        message: tr!(
            "a walkthrough is left out, as it fails on the Z80 engine: {cause}",
            "un parcours est écarté, car il échoue sur le moteur Z80 : {cause}"; cause
        ),
        ..fault
    }
}
