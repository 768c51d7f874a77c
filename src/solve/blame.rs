//! Finds the line of the script that makes a move fatal, by replaying the move with one rule's
//! effects removed at a time.

use super::act::{Act, outcomes};
use super::budget::Bounded;
use super::jumps;
use super::slot::Site;
use super::space::Space;
use super::survey::Survey;
use super::traps::Trap;
use crate::diagnostic::Span;
use crate::game::{Command, Game, Rule, State};

/// The line to blame for a trap in this state: that of the last rule without whose effects the move
/// is harmless. If there is none, it is the line that allows the move.
pub fn line(trap: &Trap, state: &State, (space, survey): (&mut Space, &Survey)) -> Span {
    let game = &space.slice.game;
    let mut turns = outcomes(game, state.clone(), |play| trap.act.perform(game, play));
    let fatal = turns.find(|(after, _)| space.holds(&trap.after, after) == Ok(true));
    let mut suspects = fatal.and_then(|it| it.1).unwrap_or_default().fired;
    suspects.retain(|rule| rule.written().is_some());
    let answers = |rule: &&&Rule| matches!(trap.act, Act::Command(command) if space.mentions().answers(rule.trigger, command));
    let usual = (suspects.iter().find(answers).map(|rule| &rule.span))
        .or_else(|| allowing_line(&space.slice.game, trap))
        .or(suspects.first().map(|rule| &rule.span))
        .unwrap_or(&space.slice.game.rooms[&trap.room].span);
    for (rank, rule) in suspects.iter().enumerate().rev() {
        let is_usual = rank == 0 && std::ptr::eq(&rule.span, usual);
        if !is_usual && is_harmless_without(rule, trap.act, state, (space, survey)) == Ok(true) {
            return rule.span.clone();
        }
    }
    usual.clone()
}

/// The line of the exit, zone or thing that allows a command that no rule answers.
fn allowing_line<'a>(game: &'a Game, trap: &Trap) -> Option<&'a Span> {
    let Act::Command(command) = trap.act else {
        return None;
    };
    let room = &game.rooms[&trap.room];
    match (command, command.way()) {
        (_, Some(way)) => {
            let to = trap.entered.first().copied();
            let opens = |rule: &&Rule| {
                rule.footprints()
                    .any(|it| (it.exit(), it.leads_to) == (Some(way), to))
            };
            let opens_from_afar = |rule: &&Rule| {
                rule.footprints()
                    .any(|it| (it.exit_of(), it.leads_to) == (Some((trap.room, way)), to))
            };
            let written = room.exit_spans[way].as_ref();
            (written.filter(|_| room.exits[way] == to))
                .or_else(|| game.rules_in(trap.room).find(opens).map(|rule| &rule.span))
                .or_else(|| {
                    game.all_rules()
                        .find(opens_from_afar)
                        .map(|rule| &rule.span)
                })
        }
        (Command::Jump(_), _) => {
            let mut zones = jumps::zone_lists(game, trap.room).flatten();
            zones.find(|it| it.command == command).map(|it| &it.span)
        }
        (Command::Do(order), _) => {
            let mut things = game.things.iter();
            (things.find(|it| it.portable && Some(it.object) == order.first)).map(|it| &it.span)
        }
        _ => None,
    }
}

fn is_harmless_without(
    rule: &Rule,
    act: Act,
    state: &State,
    (space, survey): (&mut Space, &Survey),
) -> Bounded<bool> {
    let mut game = space.slice.game.clone();
    let rooms = game.rooms.values_mut().flat_map(|room| &mut room.rules);
    for copy in rooms.chain(&mut game.everywhere) {
        if copy.first_copy == rule.first_copy {
            copy.effects.clear();
        }
    }
    let mut may_win = false;
    for (after, _) in outcomes(&game, state.clone(), |play| _ = act.perform(&game, play)) {
        space.diagrams.step()?;
        if Site::of(&after) == Site::Lost {
            continue;
        }
        may_win = can_be_won(&after, space, survey)?;
        if !may_win {
            break;
        }
    }
    Ok(may_win)
}

/// Whether the game can be won from a state, which may be one that no play reaches.
fn can_be_won(state: &State, space: &mut Space, survey: &Survey) -> Bounded<bool> {
    // Play from such a state mostly comes back to the surveyed ones within a few moves.
    const MOVES: usize = 3;
    let mut states = space.single(state)?;
    for moves in 0..=MOVES {
        let winnable = states.within(&survey.winnable, &mut space.diagrams)?;
        states = states.without(&survey.reached, &mut space.diagrams)?;
        if !winnable.is_empty() || !states.at(Site::Won).is_empty() {
            return Ok(true);
        } else if moves < MOVES {
            (states.rooms()).try_for_each(|set| space.learn_room(set, |_| true))?;
            states = space.successors(&states, |_, _| true)?;
        }
    }
    Ok(!space.reachable(&states)?.at(Site::Won).is_empty())
}
