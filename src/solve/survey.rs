//! The *survey*: a full exploration that gives the reachable states, and those of them from which
//! the game can be won.

use super::budget::Bounded;
use super::drops::IdleDrops;
use super::space::Space;
use super::states::States;

pub struct Survey {
    pub starts: States,
    pub reached: States,
    /// The states from which the game can be won with the best draws, including those in which it
    /// has been won.
    pub winnable: States,
    pub idle_drops: IdleDrops,
    /// The states that are reachable without an idle drop.
    pub without_idle_drops: States,
}

impl Survey {
    pub fn new(space: &mut Space) -> Bounded<Self> {
        let starts = space.starts()?;
        let carrying = space.without_drops(&starts)?;
        let reached = space.with_drops(&carrying)?;
        let idle_drops = IdleDrops::find(space)?;
        let without_idle_drops = match idle_drops.levels().is_empty() {
            true => reached.clone(),
            false => space.grow(&[carrying], &|it| !idle_drops.contains(it.room, it.act))?,
        };
        Ok(Self {
            winnable: space.winnable(&reached)?,
            starts,
            reached,
            idle_drops,
            without_idle_drops,
        })
    }
}
