//! A walk as the lines of a replay, which the Z80 engine has played.

use crate::compile::{Move, Phrasebook};
use crate::diagnostic::{Diagnostic, Source};
use crate::files::HostFiles;
use crate::game::interpreter::Interpreter;
use crate::game::{Command, Game, State, TimerId};
use crate::locale::local;
use crate::replay::{self, write};
use crate::session::{Compiled, Session, Setup};
use crate::solve::{Step, Walk, answer_line, natural_move};
use crate::text::harmless;

use std::sync::Arc;

#[derive(Clone)]
pub struct Walkthrough {
    pub walk: Walk,
    /// As a replay spells each.
    pub moves: Vec<String>,
    /// What it shows, for the replay's first line.
    pub purpose: String,
    setup: String,
    /// The moves, with expectations between them.
    steps: String,
}

impl Walkthrough {
    /// Plays a walk in natural words or, if the parser misreads those, in the phrasebook's own.
    pub fn confirm(walk: &Walk, compiled: &Arc<Compiled>) -> Result<Self, Diagnostic> {
        Self::play(walk, true, compiled).or_else(|_| Self::play(walk, false, compiled))
    }

    fn play(walk: &Walk, is_natural: bool, compiled: &Arc<Compiled>) -> Result<Self, Diagnostic> {
        let (walkthrough, end) = Self::spell(walk, is_natural, &compiled.game)?;
        let setup = Setup {
            seed: Some(walk.seed),
            start: Some(walk.start),
            ..Setup::default()
        };
        let mut session = Session::at_first_prompt(compiled, &setup)?;
        let steps = Source::new(local!("walkthrough", "solution"), &*walkthrough.steps);
        if let Err(failure) = replay::go_on(&mut session, &steps, &HostFiles) {
            return Err(failure.faults[0].clone());
        }
        // Timers also run while the commands are typed, so their variables may differ.
        let has_timers = !compiled.game.timers.is_empty();
        let found = session.state();
        if found.things != end.things || !has_timers && found != end {
            return Err(Diagnostic::error(
                "walkthrough-differs",
                local!("it ends in another state", "il finit dans un autre état"),
            ));
        }
        Ok(walkthrough)
    }

    fn spell(walk: &Walk, is_natural: bool, game: &Game) -> Result<(Self, State), Diagnostic> {
        let (phrasebook, mut play) = (Phrasebook::new(game), walk.begin(game));
        let (mut moves, mut steps) = (Vec::new(), String::new());
        let room_name = |room| write::name(&game.room_name(room));
        for &step in &walk.steps {
            let room = play.state.room;
            let lines = match step {
                Step::Command(command) if is_natural => {
                    vec![line(natural_move(command, &play, &phrasebook))?]
                }
                Step::Command(command) => vec![line(phrasebook.plain(command, &play.state))?],
                Step::Answer(id, number) => {
                    let line = line(phrasebook.plain(Command::Say(id, 0), &play.state))?;
                    vec![answer_line(&line, &game.sentences[id], number)]
                }
                Step::Wait(seconds) => wait(seconds, game, play.clone()),
            };
            step.take(game, &mut play);
            steps.extend(lines.iter().map(|line| format!("{line}\n")));
            moves.push(lines.join("\n"));
            if play.state.room != room {
                steps += &format!("expect room {}\n", room_name(play.state.room));
            }
        }
        steps += &format!("expect {}\n", write::outcome(&play.state));
        let mut setup = format!("seed {}\n", walk.seed);
        if game.starts.len() > 1 {
            setup += &format!("start {}\n", room_name(walk.start));
        }
        let walkthrough = Self {
            walk: walk.clone(),
            moves,
            purpose: String::new(),
            setup,
            steps,
        };
        Ok((walkthrough, play.state))
    }

    /// `game` is as the replay names it.
    pub fn replay(&self, game: &str) -> String {
        let Self { setup, steps, .. } = self;
        let purpose = harmless(&self.purpose).replace('\n', " ");
        format!("# {purpose}\ngame {game}\n{setup}{steps}")
    }
}

fn line(wording: Option<Move>) -> Result<String, Diagnostic> {
    let words = wording.ok_or_else(|| {
        Diagnostic::error("cannot-be-typed", local!(
            "one of its commands cannot be typed: an object's name may be too long",
            "une de ses commandes ne peut pas être tapée : un nom d'objet est peut-être trop long"
        ))
    })?;
    Ok(words.to_string())
}

/// By a timer's name as far as one stops, which does not depend on how long the typing took.
fn wait(seconds: u32, game: &Game, mut play: Interpreter) -> Vec<String> {
    let (mut lines, mut unspent) = (Vec::new(), 0);
    for _ in 0..seconds {
        unspent += 1;
        let running = Vec::from_iter(play.timers());
        Step::Wait(1).take(game, &mut play);
        let has_stopped = |&(timer, left): &(TimerId, i16)| {
            left == 1 || play.timers().all(|(other, _)| other != timer)
        };
        let ending = (running.into_iter().filter(has_stopped)).min_by_key(|&(_, left)| left);
        if let Some((timer, _)) = ending {
            let name = &game.names[game.timers[timer]].text;
            lines.push(format!("wait timer {}", write::name(name)));
            unspent = 0;
        }
    }
    if unspent > 0 {
        // The engine may be a little late with the last second, and then has to answer it.
        lines.extend([format!("wait {unspent}.2 s"), "wait prompt".into()]);
    }
    lines
}
