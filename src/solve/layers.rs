//! Bidirectional breadth-first search for shortest paths. It advances a whole layer of states at a
//! time, from the starts and from the goal, until the two searches meet.
//!
//! A wait for timers is one move, however long it is.

use super::act::Act;
use super::budget::Bounded;
use super::drops::IdleDrops;
use super::route::Route;

use super::slot::Site;
use super::space::Space;
use super::states::States;
use super::survey::Survey;

/// The forward search from the starts. Its layers are kept, and reused for any number of goals.
pub struct Layers {
    forwards: Side,
    /// The drops to skip, and a set that contains every state that the other acts reach. It is
    /// `None` if there is no survey, and the search must then learn the routes as it goes.
    surveyed: Option<(IdleDrops, States)>,
}

/// One direction of the search.
struct Side {
    /// Layer `n` holds the states that are first reached after `n` moves.
    layers: Vec<States>,
    met: States,
    /// The number of diagram steps that the last layer took to compute.
    cost: u64,
}

/// All the shortest paths to a goal, from the layer where the two searches met.
pub struct Meeting {
    moves_before: usize,
    /// The states where the searches met, then the states after each further move.
    onwards: Vec<States>,
}

/// One move of the shortest paths to a goal, with the states in which it may end.
#[derive(Default)]
pub struct Leg {
    /// The act that the move must be, or `None` if any will do.
    pub act: Option<Act>,
    pub end: States,
    /// The states that a wait for timers may pass through on its way to `end`.
    pub waiting: States,
}

fn is_second(route: &Route) -> bool {
    route.act == Act::Second
}

impl Meeting {
    pub fn moves(&self) -> usize {
        self.moves_before + self.onwards.len() - 1
    }

    /// The goal states that the shortest paths reach.
    pub fn end(&self) -> &States {
        &self.onwards[self.onwards.len() - 1]
    }
}

impl Side {
    fn new(first: States) -> Self {
        Self {
            layers: vec![first.clone()],
            met: first,
            cost: 0,
        }
    }

    fn last(&self) -> &States {
        &self.layers[self.layers.len() - 1]
    }

    /// Adds a layer. `began` is the value that `Diagrams::work` had before the layer was computed.
    fn push(&mut self, layer: States, began: u64, space: &mut Space) -> Bounded<()> {
        let mut met = self.met.clone();
        met.add_all(&layer, &mut space.diagrams)?;
        (self.met, self.cost) = (met, space.diagrams.work() - began);
        self.layers.push(layer);
        Ok(())
    }
}

impl Layers {
    /// Starts a search that skips idle drops, except those of the things whose places are on the
    /// levels in `drops`.
    pub fn new(starts: States, survey: Option<&Survey>, drops: &[usize]) -> Self {
        let surveyed = survey.map(|it| match drops {
            [] => (it.idle_drops.clone(), it.without_idle_drops.clone()),
            _ => (it.idle_drops.except(drops), it.reached.clone()),
        });
        let forwards = Side::new(starts);
        Self { forwards, surveyed }
    }

    fn is_used(&self, route: &Route) -> bool {
        (self.surveyed.as_ref()).is_none_or(|(idle, _)| !idle.contains(route.room, route.act))
    }

    /// Finds the shortest paths to a goal, or `None` if it is unreachable. `goal` returns the goal
    /// states of any set.
    pub fn nearest(
        &mut self,
        space: &mut Space,
        goal: impl Fn(&States, &mut Space) -> Bounded<States>,
    ) -> Bounded<Option<Meeting>> {
        let mut backwards = match &self.surveyed {
            Some((_, within)) => Some(Side::new(goal(within, space)?)),
            None => None,
        };
        // A wait of any length is one move, which the backward search does not count in the same
        // way. So a game with timers is only searched forwards.
        let has_timers = space.routes.iter().any(is_second);
        let mut moves_before = 0;
        loop {
            let layer = &self.forwards.layers[moves_before];
            let found = match &backwards {
                Some(side) if side.last().is_empty() => return Ok(None),
                Some(side) => side.last().within(layer, &mut space.diagrams)?,
                None => goal(layer, space)?,
            };
            if !found.is_empty() {
                let mut onwards = vec![found];
                for layer in backwards
                    .iter()
                    .flat_map(|it| it.layers.iter().rev().skip(1))
                {
                    let here = &onwards[onwards.len() - 1];
                    let next = space.successors(here, |it, _| self.is_used(it))?;
                    onwards.push(next.within(layer, &mut space.diagrams)?);
                }
                return Ok(Some(Meeting {
                    moves_before,
                    onwards,
                }));
            }
            let is_last = moves_before + 1 == self.forwards.layers.len();
            match &mut backwards {
                _ if layer.is_empty() => return Ok(None),
                Some(side) if is_last && !has_timers && side.cost < self.forwards.cost => {
                    self.step_back(side, space)?
                }
                _ if is_last => {
                    self.step_forwards(space)?;
                    moves_before += 1;
                }
                _ => moves_before += 1,
            }
        }
    }

    fn step_back(&self, side: &mut Side, space: &mut Space) -> Bounded<()> {
        let (began, mut before) = (space.diagrams.work(), States::default());
        if let Some((_, within)) = &self.surveyed {
            before = space.predecessors(within, side.last(), |it, _| self.is_used(it))?;
        }
        side.push(
            before.without(&side.met, &mut space.diagrams)?,
            began,
            space,
        )
    }

    fn step_forwards(&mut self, space: &mut Space) -> Bounded<()> {
        let (began, last) = (space.diagrams.work(), self.forwards.last());
        let mut next = self.after(space, last, |it| self.is_used(it) && !is_second(it))?;
        let (mut waited, mut waiting) = (States::default(), last.clone());
        while !waiting.is_empty() {
            waiting = self.after(space, &waiting, is_second)?;
            waiting = waiting.without(&waited, &mut space.diagrams)?;
            waited.add_all(&waiting, &mut space.diagrams)?;
        }
        next.add_all(&waited, &mut space.diagrams)?;
        self.forwards.push(next, began, space)
    }

    /// The states, not reached before, that one of the chosen routes leads to.
    fn after(
        &self,
        space: &mut Space,
        states: &States,
        is_chosen: impl Fn(&Route) -> bool,
    ) -> Bounded<States> {
        for set in states.rooms().filter(|_| self.surveyed.is_none()) {
            space.learn_room(set, &is_chosen)?;
        }
        let successors =
            space.successors(states, |it, site| site != Site::Lost && is_chosen(it))?;
        successors.without(&self.forwards.met, &mut space.diagrams)
    }

    /// Keeps only those of the shortest paths that end in `goal`.
    pub fn narrow(&self, space: &mut Space, meeting: &mut Meeting, goal: &States) -> Bounded<()> {
        let mut later: Option<&States> = None;
        for states in meeting.onwards.iter_mut().rev() {
            *states = match later {
                None => states.within(goal, &mut space.diagrams)?,
                Some(later) => space.predecessors(states, later, |it, _| self.is_used(it))?,
            };
            later = Some(states);
        }
        Ok(())
    }

    /// Traces the shortest paths back to the starts, and returns their legs in order. The first leg
    /// is not a move: it ends at the first prompt.
    pub fn legs(&self, space: &mut Space, meeting: &Meeting) -> Bounded<Vec<Leg>> {
        let to = |end: &States| Leg {
            end: end.clone(),
            ..Leg::default()
        };
        let has_timers = space.routes.iter().any(is_second);
        let mut legs = Vec::from_iter(meeting.onwards.iter().rev().map(to));
        for pair in self.forwards.layers[..=meeting.moves_before]
            .windows(2)
            .rev()
        {
            let rank = legs.len() - 1;
            let Leg { end, waiting, .. } = &mut legs[rank];
            let mut before = space.predecessors(&pair[0], end, |it, _| self.is_used(it))?;
            if has_timers {
                *waiting = space.leading_to(end, &pair[1], &is_second)?;
                let waits = space.predecessors(&pair[0], waiting, |it, _| is_second(it))?;
                before.add_all(&waits, &mut space.diagrams)?;
            }
            legs.push(to(&before));
        }
        legs.reverse();
        Ok(legs)
    }
}
