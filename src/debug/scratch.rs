//! Saying that what is written to a disc is not kept.
//!
//! `dedale debug` and `dedale dap` work on scratch copies of the discs. A run is then the same each
//! time, and a save that is being debugged cannot replace one of the player's.

use crate::media::dsk::Disc;
use crate::playtest::{SECOND, Session, Slot};

const WARNING: &str = "warning: what was written to the disc is NOT kept: the debugger works on \
    scratch discs. To keep it, use `dedale play` or `dedale run`, where F10 opens the debugger";

pub struct ScratchDiscs {
    /// The discs at the last look, and its time.
    discs: Vec<(Slot, Disc)>,
    looked_at: u64,
    written_at: Option<u64>,
}

impl ScratchDiscs {
    pub fn of(session: &Session) -> Self {
        let disc = |slot| Some((slot, session.disc(slot)?.clone()));
        Self {
            discs: session.slots().filter_map(disc).collect(),
            looked_at: session.micros(),
            written_at: None,
        }
    }

    /// The warning, if a disc has been written to since the last call. Writes that follow each
    /// other closely get only one.
    pub fn warning(&mut self, session: &Session) -> Option<&'static str> {
        let (now, mut has_changed) = (session.micros(), false);
        for (slot, seen) in &mut self.discs {
            if let Some(disc) = session.disc(*slot).filter(|&disc| disc != seen) {
                (*seen, has_changed) = (disc.clone(), true);
            }
        }
        let went_forwards = now > std::mem::replace(&mut self.looked_at, now);
        if !(has_changed && went_forwards) {
            return None;
        }
        let last = self.written_at.replace(now);
        (last.is_none_or(|last| !(last + 1..last + SECOND).contains(&now))).then_some(WARNING)
    }
}
