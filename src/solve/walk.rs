//! Walkthroughs: concrete sequences of moves in the unsliced game, each with a seed that gives the
//! draws that it needs.

use super::act::{Act, openings, outcomes};
use super::budget::Bounded;
use super::layers::Leg;
use super::slot::Site;
use super::space::Space;
use crate::game::interpreter::Interpreter;
use crate::game::{Command, Game, Random, RoomId, SentenceId, State};
use rustc_hash::FxHashMap;

/// The number of seeds to try. A path that needs rarer draws gets no walkthrough.
const SEEDS: u32 = 50_000;
/// The number of seeds with which a win is played before it is checked against every draw.
const TRIAL_SEEDS: u32 = 32;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Step {
    Command(Command),
    /// Typing a sentence followed by a number.
    Answer(SentenceId, i16),
    /// Letting the timers run for this many seconds.
    Wait(u32),
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Walk {
    pub start: RoomId,
    pub seed: u32,
    pub steps: Vec<Step>,
}

impl Step {
    pub(super) fn of(act: Act, times: u32) -> Self {
        match act {
            Act::Command(command) => Self::Command(command),
            Act::Answer(sentence, number) => Self::Answer(sentence, number),
            Act::Second => Self::Wait(times),
        }
    }

    pub(super) fn acts(self) -> impl Iterator<Item = Act> {
        match self {
            Self::Command(command) => std::iter::repeat_n(Act::Command(command), 1),
            Self::Answer(id, number) => std::iter::repeat_n(Act::Answer(id, number), 1),
            Self::Wait(seconds) => std::iter::repeat_n(Act::Second, seconds as usize),
        }
    }

    pub fn take<'a>(self, game: &Game, play: &mut Interpreter<'a>) {
        self.acts().for_each(|act| _ = act.perform(game, play));
    }
}

impl Walk {
    pub(super) fn new(start: RoomId, seed: u32) -> Self {
        let steps = Vec::new();
        Self { start, seed, steps }
    }

    /// Starts the walkthrough's game, and returns the interpreter at the first prompt.
    pub fn begin<'a>(&self, game: &'a Game) -> Interpreter<'a> {
        let mut play =
            Interpreter::resume(game, State::initial(game, Random::from_seed(self.seed)));
        play.begin(Some(self.start));
        play
    }

    /// The state just before the last step.
    pub(super) fn last_prompt(&self, game: &Game) -> State {
        let mut play = self.begin(game);
        for step in &self.steps[..self.steps.len().saturating_sub(1)] {
            step.take(game, &mut play);
        }
        play.state
    }

    /// Turns the legs of a symbolic search into a walkthrough, by trying seeds until one lets the
    /// unsliced game follow them.
    pub(super) fn along(
        legs: &[Leg],
        starts: &[RoomId],
        whole: &Game,
        space: &mut Space,
    ) -> Bounded<Option<Self>> {
        let mut openings = starts
            .iter()
            .flat_map(|&it| openings(&space.slice.game, it));
        let is_chancy = space.routes.iter().any(|route| route.draws_numbers)
            || openings.nth(starts.len()).is_some();
        let mut last_acts = vec![None; legs.len()];
        for seed in 0..if is_chancy { SEEDS } else { 1 } {
            for &start in starts {
                let walk = Self::new(start, seed);
                if let Some(walk) = walk.follow((legs, &mut last_acts), whole, space)? {
                    return Ok(Some(walk));
                }
                space.diagrams.make_room_for(0)?;
            }
        }
        Ok(None)
    }

    /// Follows the legs with this walkthrough's start and seed. `last_acts` holds the act that
    /// worked for each leg in an earlier attempt, which is tried first.
    fn follow(
        mut self,
        (legs, last_acts): (&[Leg], &mut [Option<Act>]),
        whole: &Game,
        space: &Space,
    ) -> Bounded<Option<Self>> {
        let mut state = self.begin(whole).state;
        if !space.holds(&legs[0].end, &state)? {
            return Ok(None);
        }
        'legs: for (leg, last_act) in legs.iter().zip(last_acts).skip(1) {
            let acts = last_act.iter().copied().chain(space.acts(state.room));
            for act in Vec::from_iter(acts.filter(|&act| leg.act.is_none_or(|only| only == act))) {
                let mut play = Interpreter::resume(whole, state.clone());
                for times in 1..=i16::MAX as u32 {
                    if act.perform(whole, &mut play).is_none() {
                        break;
                    }
                    if space.holds(&leg.end, &play.state)? {
                        self.push(Step::of(act, times));
                        (state, *last_act) = (play.state, Some(act));
                        continue 'legs;
                    }
                    if act != Act::Second || !space.holds(&leg.waiting, &play.state)? {
                        break;
                    }
                }
            }
            return Ok(None);
        }
        Ok(Some(self))
    }

    pub(super) fn push(&mut self, step: Step) {
        match (self.steps.last_mut(), step) {
            (Some(Step::Wait(before)), Step::Wait(more)) => *before += more,
            _ => self.steps.push(step),
        }
    }

    /// Whether the same steps win whatever is drawn.
    pub(super) fn always_wins(&self, space: &mut Space) -> Bounded<bool> {
        let (game, layout) = (&space.slice.game, &space.slice.layout);
        for seed in 0..TRIAL_SEEDS {
            let mut play = Self::new(self.start, seed).begin(game);
            self.steps.iter().for_each(|it| it.take(game, &mut play));
            if Site::of(&play.state) != Site::Won {
                return Ok(false);
            }
            space.diagrams.make_room_for(0)?;
        }
        let distinct = |states: &mut dyn Iterator<Item = State>| {
            let mut distinct = FxHashMap::default();
            for state in states {
                distinct.insert((Site::of(&state), layout.encode(&state)?), state);
                (space.diagrams).make_room_for(distinct.len() * state_bytes(game))?;
            }
            Ok(distinct.into_values())
        };
        let mut states = distinct(&mut openings(game, self.start).map(|(state, _)| state))?;
        for act in self.steps.iter().flat_map(|step| step.acts()) {
            let after = |state| outcomes(game, state, move |play| act.perform(game, play));
            states = distinct(&mut states.flat_map(after).map(|(state, _)| state))?;
        }
        Ok(states.all(|state| Site::of(&state) == Site::Won))
    }
}

/// A rough size for a state together with its list of slot values.
pub(super) fn state_bytes(game: &Game) -> usize {
    512 + 32 * game.rooms.len() + 8 * (game.things.len() + game.variables.len() + game.once_count)
}
