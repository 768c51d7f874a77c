//! Random numbers that are dictated instead of generated, to try all that chance can do in a turn.

/// One combination of a turn's draws. Play the turn again after each [`Self::advance`].
#[derive(Clone, Debug, Default)]
pub struct Draws {
    /// Each value, with the count that it is below.
    picks: Vec<(u32, u32)>,
    made: usize,
}

impl Draws {
    pub(super) fn draw(&mut self, count: u32) -> u32 {
        if self.made == self.picks.len() {
            self.picks.push((0, count));
        }
        self.made += 1;
        self.picks[self.made - 1].0
    }

    /// Moves to the next combination. Returns false if this was the last.
    pub fn advance(&mut self) -> bool {
        self.made = 0;
        while let Some((value, count)) = self.picks.pop() {
            if value + 1 < count {
                self.picks.push((value + 1, count));
                return true;
            }
        }
        false
    }
}
