//! Looks for any way to a goal, one state at a time. Its failure proves nothing, but it wins games
//! that have far too many states to survey.
//!
//! It is a greedy best-first search, as in classical planners. `estimate` says how far a win seems,
//! and which acts look helpful. Several open lists take turns, as in LAMA (Richter and Westphal,
//! 2010), and some put *novel* states first, as in best-first width search (Lipovetzky and Geffner,
//! 2017). A search that fails is started again, with a higher limit and other tie-breaks. `shorten`
//! then takes the detours out of the path.

mod estimate;
mod formulas;
mod relax;
mod search;
mod shorten;

use super::act::Act;
use super::answers::expressions;
use super::budget::{Bounded, Meter};
use super::counters::{constant, step};
use super::mentions::{Mentions, applied};
use super::slice::Slice;
use super::slot::{Site, Slot};
use super::space::Space;
use super::states::States;
use super::walk::{Step, Walk};
use crate::game::interpreter::Interpreter;
use crate::game::{Effect, Game, RoomId, State, Trigger};
use estimate::Graph;
use search::Attempt;
use std::collections::BTreeMap;
use std::ops::Range;

/// The search gives up after this many attempts that each ran out of states. They differ in their draws.
const MOST_EXHAUSTED: usize = 8;

/// Where a state stands with regard to a goal.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Standing {
    There,
    OnTheWay,
    Hopeless,
}

impl Standing {
    fn of(state: &State) -> Self {
        match Site::of(state) {
            Site::Won => Self::There,
            Site::Room(_) => Self::OnTheWay,
            Site::Lost => Self::Hopeless,
        }
    }

    /// Where a state stands with regard to a win, given all the states that lead to one.
    pub fn within(winnable: &States, state: &State, space: &Space) -> Bounded<Self> {
        Ok(match space.holds(winnable, state)? {
            true => Self::of(state),
            false => Self::Hopeless,
        })
    }
}

type Judge<'a> = &'a dyn Fn(&State) -> Bounded<Standing>;

#[derive(Clone, Copy)]
pub enum Goal<'a> {
    Win,
    /// A win, with a function that knows the dead ends.
    WinWithin(Judge<'a>),
    /// Any other goal. The search then has only novelty to guide it.
    Other(Judge<'a>),
}

impl Goal<'_> {
    fn standing(self, state: &State) -> Bounded<Standing> {
        match self {
            Self::Win => Ok(Standing::of(state)),
            Self::WinWithin(judge) | Self::Other(judge) => judge(state),
        }
    }
}

/// How a slot changes as time passes, whatever the player does.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Drift {
    None,
    /// It changes at every turn, or at random. Its new values are no novelty.
    Clock,
    /// It is a clock that only runs at times, such as a lamp's oil. The search tries to spare it.
    Fuel,
}

pub struct Finder<'a> {
    /// The search plays the whole game, since a slice may draw fewer random numbers.
    whole: &'a Game,
    slice: &'a Slice,
    acts: BTreeMap<RoomId, Vec<Act>>,
    graph: Graph,
    /// The drift of the slot on each level.
    drifts: Vec<Drift>,
}

impl<'a> Finder<'a> {
    pub fn new(whole: &'a Game, slice: &'a Slice) -> Self {
        let mentions = Mentions::new(&slice.game);
        let acts = |&room| (room, Vec::from_iter(Act::all(slice, &mentions, room)));
        Self {
            whole,
            slice,
            acts: whole.rooms.keys().map(acts).collect(),
            graph: relax::graph(slice, &mentions),
            drifts: drifts(slice, &mentions),
        }
    }

    /// Looks for a path from a start. An attempt's number is its seed, and sets its limit.
    pub fn walk(
        &self,
        start: RoomId,
        goal: Goal,
        attempts: Range<u32>,
        meter: &Meter,
    ) -> Bounded<Option<Walk>> {
        let mut exhausted = 0;
        for number in attempts {
            let mut walk = Walk::new(start, number);
            let state = walk.begin(self.whole).state;
            let mut attempt = Attempt::new(self, goal, number);
            if let Some(steps) = attempt.run(&state, meter)? {
                let steps = self.shorten(&state, steps, goal, meter);
                steps.into_iter().for_each(|it| walk.push(it));
                return Ok(Some(walk));
            }
            exhausted += usize::from(attempt.is_exhausted());
            if exhausted == MOST_EXHAUSTED {
                break;
            }
        }
        Ok(None)
    }

    /// Makes one attempt to find a path from any state.
    pub fn steps(
        &self,
        state: &State,
        goal: Goal,
        attempt: u32,
        meter: &Meter,
    ) -> Bounded<Option<Vec<Step>>> {
        let steps = Attempt::new(self, goal, attempt).run(state, meter)?;
        Ok(steps.map(|it| self.shorten(state, it, goal, meter)))
    }

    /// The state after an act and the step that it makes, or `None` if it is refused. A wait lasts
    /// until the first timer runs out.
    fn after(&self, state: &State, act: Act) -> Option<(State, Step)> {
        if !act.names_things_at_hand(self.whole, state) {
            return None;
        }
        let mut play = Interpreter::resume(self.whole, state.clone());
        let times = match act {
            Act::Second => play.timers().map(|(_, left)| left as u32).min()?,
            Act::Command(_) | Act::Answer(..) => 1,
        };
        let done = (0..times).map_while(|_| act.perform(self.whole, &mut play));
        match done.count() as u32 {
            0 => None,
            times => Some((play.state, Step::of(act, times))),
        }
    }
}

fn drifts(Slice { game, layout, .. }: &Slice, mentions: &Mentions) -> Vec<Drift> {
    let mut drifts = vec![Drift::None; layout.slots.len()];
    let mut note = |slot, drift: Drift| {
        if let Some(level) = layout.level(slot) {
            drifts[level] = drift.max(drifts[level]);
        }
    };
    (mentions.clocks().concat().into_iter()).for_each(|slot| note(slot, Drift::Clock));
    let is_automatic = |trigger| matches!(trigger, Trigger::EachTurn | Trigger::Action);
    for (rule, room) in applied(game).filter(|it| is_automatic(it.0.trigger)) {
        let is_conditional =
            rule.condition.is_some() || rule.effects.iter().any(|it| matches!(it, Effect::If(..)));
        for (value, variable) in expressions(rule).filter(|it| constant(it.0).is_none()) {
            let Some(variable) = variable else { continue };
            match step(value, variable) {
                Some(_) if is_conditional => note(Slot::of(variable, room), Drift::Fuel),
                _ => note(Slot::of(variable, room), Drift::Clock),
            }
        }
    }
    drifts
}
