//! Every state that play can reach, sorted by whether the game can still be won.

use super::budget::Bounded;
use super::drops::IdleDrops;
use super::slot::Site;
use super::space::Space;
use super::states::States;

pub struct Survey {
    pub starts: States,
    pub reached: States,
    /// With the best of luck. The states that have won are among them.
    pub winnable: States,
    pub idle_drops: IdleDrops,
    /// Those that are reached with no idle drop.
    pub thrifty: States,
}

impl Survey {
    pub fn new(space: &mut Space) -> Bounded<Self> {
        let starts = space.starts()?;
        let carrying = space.without_drops(&starts)?;
        let reached = space.with_drops(&carrying)?;
        let won = States::only(Site::Won, reached.at(Site::Won));
        let idle_drops = IdleDrops::find(space)?;
        let thrifty = space.grow(&[carrying], &|it| !idle_drops.contains(it.room, it.act))?;
        Ok(Self {
            winnable: space.leading_to(&won, &reached, &|_| true)?,
            starts,
            reached,
            idle_drops,
            thrifty,
        })
    }
}
