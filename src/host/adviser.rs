//! The aid that tells a tester whether the game can still be won, and what to do next.

use super::CLOCK;
use crate::compile::{Move, Phrasebook};
use crate::diagnostic::Diagnostic;
use crate::game::interpreter::Interpreter;
use crate::game::{Command, Game, Outcome};
use crate::locale::local;
use crate::session::{Compiled, Session, Software};
use crate::solve::{self, Advice, Budget, Step, answer_line};
use std::sync::{Arc, Mutex, Weak};
use std::thread::JoinHandle;
use std::time::Duration;

const THINKING_TIME: Duration = Duration::from_secs(10);

/// The steps last advised, with the build that they are for.
type Plan = (Weak<Compiled>, Vec<Step>);

#[derive(Default)]
pub struct Adviser {
    plan: Arc<Mutex<Plan>>,
}

impl Adviser {
    /// Starts the search on another thread, which ends with what to tell the user.
    pub fn ask(&self, session: &Session) -> Result<JoinHandle<String>, Diagnostic> {
        let (session, plan) = (session.settled()?, self.plan.clone());
        Ok(std::thread::spawn(move || {
            let Software::Game(compiled) = session.software() else {
                unreachable!("only a game settles");
            };
            let (game, state) = (&compiled.game, session.state());
            match state.outcome {
                Some(Outcome::Won) => return local!("the game is won", "la partie est gagnée"),
                Some(Outcome::Lost) => return local!("the game is lost", "la partie est perdue"),
                None => {}
            }
            let (build, steps) = &mut *plan.lock().expect("the search does not panic");
            if !std::mem::replace(build, Arc::downgrade(compiled)).ptr_eq(build) {
                steps.clear();
            }
            let budget = Budget {
                time: THINKING_TIME,
                ..Budget::default()
            };
            let advice = solve::advise(game, &state, steps, budget, CLOCK);
            if let Advice::Steps(found) = &advice {
                steps.clone_from(found);
            }
            let words = worded(&advice, game, &session);
            match game.natives().is_empty() || advice == Advice::Unknown {
                true => words,
                false => local!(
                    "{words} (if the script's Z80 code changes no variable)",
                    "{words} (si le code Z80 du script ne change aucune variable)"
                ),
            }
        }))
    }
}

fn worded(advice: &Advice, game: &Game, session: &Session) -> String {
    match advice {
        Advice::Steps(steps) => {
            let (count, next) = (steps.len(), spelt(steps[0], game, session));
            match count {
                1 => local!(
                    "one move wins: {next}",
                    "un coup suffit pour gagner : {next}"
                ),
                _ => local!(
                    "the game can be won in {count} moves or fewer. Next: {next}",
                    "le jeu peut être gagné en {count} coups au plus. Le prochain : {next}"
                ),
            }
        }
        Advice::Winnable => local!(
            "the game can still be won, but no moves were found for the draws to come",
            "le jeu peut encore être gagné, mais aucun coup n'a été trouvé pour les tirages à venir"
        ),
        Advice::Hopeless => local!(
            "the game can no longer be won from here",
            "le jeu ne peut plus être gagné à partir d'ici"
        ),
        Advice::Unknown => local!(
            "no win was found from here, but there may be one",
            "aucune victoire n'a été trouvée à partir d'ici, mais il peut y en avoir une"
        ),
    }
}

/// A step as the player would give it at the session's prompt.
fn spelt(step: Step, game: &Game, session: &Session) -> String {
    let (phrasebook, play) = (
        Phrasebook::new(game),
        Interpreter::resume(game, session.state()),
    );
    let plain = |command| phrasebook.plain(command, &play.state);
    let does_the_step = |wording: &Move| {
        let (mut session, mut play) = (session.clone(), play.clone());
        step.take(game, &mut play);
        matches!(wording, Move::Type(line) if session.enter(line).is_ok() && session.state() == play.state)
    };
    let wording = match step {
        Step::Wait(seconds) => return local!("wait {seconds} s", "attendre {seconds} s"),
        Step::Answer(id, number) => match plain(Command::Say(id, 0)) {
            Some(Move::Type(line)) => {
                Some(Move::Type(answer_line(&line, &game.sentences[id], number)))
            }
            other => other,
        },
        Step::Command(it) => (solve::natural_move(it, &play, &phrasebook).filter(does_the_step))
            .or_else(|| plain(it)),
    };
    match wording {
        Some(Move::Type(line)) => line,
        Some(other) => other.to_string(),
        None => local!(
            "a command that cannot be typed",
            "une commande impossible à taper"
        ),
    }
}
