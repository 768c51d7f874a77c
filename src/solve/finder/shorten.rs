//! Takes the detours out of a path, by greedy action elimination (Nakhost and Müller, 2010): it
//! leaves out a step or a round trip, skips the later steps that are then refused, and keeps the
//! result if it still reaches the goal.

use super::{Finder, Goal, Standing};
use crate::game::interpreter::Interpreter;
use crate::game::{Command, ObjectId, Place, RoomId, State, Verb};
use crate::solve::budget::Meter;
use crate::solve::walk::Step;

/// The most turns that are played in all.
const MOST_TURNS: usize = 150_000;
/// How many of the round trips from one step are tried.
const ROUND_TRIPS: usize = 2;

/// A step, with the room in which it is taken.
type Placed = (RoomId, Step);

impl Finder<'_> {
    pub(super) fn shorten(
        &self,
        start: &State,
        steps: Vec<Step>,
        goal: Goal,
        meter: &Meter,
    ) -> Vec<Step> {
        let mut play = Interpreter::resume(self.whole, start.clone());
        let mut path = Vec::from_iter(steps.into_iter().map(|step| {
            let room = play.state.room;
            step.take(self.whole, &mut play);
            (room, step)
        }));
        let (mut turns, mut length) = (0, usize::MAX);
        while std::mem::replace(&mut length, path.len()) > length {
            let (mut play, mut done) = (Interpreter::resume(self.whole, start.clone()), 0);
            while done < path.len() && turns < MOST_TURNS && meter.check(0).is_ok() {
                let shorter = variants(&path[done..]).into_iter().find_map(|variant| {
                    let rest = self.follow(play.clone(), &variant, goal, &mut turns)?;
                    (done + rest.len() < path.len()).then_some(rest)
                });
                match shorter {
                    Some(rest) => _ = path.splice(done.., rest),
                    None => {
                        path[done].1.take(self.whole, &mut play);
                        done += 1;
                    }
                }
            }
        }
        path.into_iter().map(|it| it.1).collect()
    }

    /// Plays a path, and returns the steps that were not refused if they reach the goal. It gives
    /// up as soon as the player is not in the expected room.
    fn follow(
        &self,
        mut play: Interpreter,
        path: &[Placed],
        goal: Goal,
        turns: &mut usize,
    ) -> Option<Vec<Placed>> {
        let mut kept = Vec::new();
        for &(room, step) in path {
            if play.state.room != room {
                return None;
            }
            *turns += 1;
            // A refusal takes a turn too, so it must be left out before it is played.
            if step
                .acts()
                .all(|it| it.names_things_at_hand(self.whole, &play.state))
                && !takes_what_is_carried(step, &play.state)
            {
                step.take(self.whole, &mut play);
                kept.push((room, step));
                match goal.standing(&play.state).ok()? {
                    Standing::There => return Some(kept),
                    Standing::Hopeless => return None,
                    Standing::OnTheWay => {}
                }
            }
        }
        None
    }
}

fn taken(step: Step) -> Option<ObjectId> {
    match step {
        Step::Command(Command::Do(it)) if it.verb == Verb::Take => it.first,
        _ => None,
    }
}

fn takes_what_is_carried(step: Step, state: &State) -> bool {
    taken(step).is_some_and(|it| state.holds(Place::Carried, it))
}

/// The paths to try instead of this one, which all differ from it at its first step.
fn variants(path: &[Placed]) -> Vec<Vec<Placed>> {
    let (room, first) = path[0];
    let returns = (1..path.len()).filter(|&index| path[index].0 == room);
    let mut variants = Vec::from_iter(returns.take(ROUND_TRIPS).map(|it| path[it..].to_vec()));
    if taken(first).is_some() && path.get(1).is_some_and(|it| taken(it.1).is_some()) {
        variants.push([&[(room, Step::Command(Command::TakeAll))], &path[1..]].concat());
    }
    variants
}
