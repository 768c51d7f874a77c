//! Past states of a session, by time. Rewinding and the debugger both keep theirs here, and each
//! has its own rule for which to drop.

use super::Session;
use std::collections::BTreeMap;
use std::ops::RangeBounds;
use std::sync::Arc;

/// The machine's memory is kept in pages of this size, so that checkpoints can share most of it.
const PAGE_BYTES: usize = 2048;
/// A generous estimate of what a session takes without its memory and its text.
const SESSION_BYTES: usize = 16_000;

struct Checkpoint<T> {
    /// The session, with its machine's memory taken out.
    session: Session,
    /// That memory. A page that has not changed is shared with the checkpoint before.
    pages: Vec<Arc<[u8]>>,
    extra: T,
}

impl<T> Checkpoint<T> {
    /// How many bytes dropping this checkpoint would free.
    fn own_bytes(&self) -> usize {
        let own = (self.pages.iter()).filter(|page| Arc::strong_count(page) == 1);
        SESSION_BYTES + self.session.text().len() + own.count() * PAGE_BYTES
    }
}

/// Each checkpoint is a session, with a `T` for whatever else its user keeps about that time.
#[derive(Default)]
pub struct Checkpoints<T> {
    by_time: BTreeMap<u64, Checkpoint<T>>,
    bytes: usize,
}

impl<T: Clone> Checkpoints<T> {
    /// Adds a checkpoint, unless there is one at that time already.
    pub fn insert(&mut self, time: u64, mut session: Session, extra: T) {
        let earlier = match self.by_time.range(..=time).next_back() {
            Some((&found, _)) if found == time => return,
            Some((_, earlier)) => &earlier.pages[..],
            None => &[],
        };
        let memory = session.machine.swap_memory(Box::default());
        let share = |(index, page): (usize, &[u8])| {
            let same = earlier.get(index).filter(|&earlier| **earlier == *page);
            same.cloned().unwrap_or_else(|| page.into())
        };
        let checkpoint = Checkpoint {
            pages: memory.chunks(PAGE_BYTES).enumerate().map(share).collect(),
            session,
            extra,
        };
        self.bytes += checkpoint.own_bytes();
        self.by_time.insert(time, checkpoint);
    }

    /// The time, the session and the extra of the last checkpoint that is not after `time`. If all
    /// are after it, this gives the first.
    pub fn restore(&self, time: u64) -> Option<(u64, Session, T)> {
        let last = self.by_time.range(..=time).next_back();
        let (&time, checkpoint) = last.or(self.by_time.first_key_value())?;
        let mut session = checkpoint.session.clone();
        (session.machine).swap_memory(checkpoint.pages.concat().into());
        Some((time, session, checkpoint.extra.clone()))
    }

    /// The times of the checkpoints, the earliest first.
    pub fn times(&self) -> impl DoubleEndedIterator<Item = u64> + ExactSizeIterator {
        self.by_time.keys().copied()
    }

    /// The extra of the latest checkpoint.
    pub fn last_extra_mut(&mut self) -> Option<&mut T> {
        Some(&mut self.by_time.values_mut().next_back()?.extra)
    }

    /// Drops the checkpoints at these times, and returns their extras.
    pub fn remove(&mut self, times: impl RangeBounds<u64>) -> Vec<T> {
        let removed = self.by_time.extract_if(times, |_, _| true);
        let extras = removed.map(|(_, checkpoint)| {
            self.bytes -= checkpoint.own_bytes();
            checkpoint.extra
        });
        extras.collect()
    }

    /// An upper estimate of the memory that the sessions take.
    pub fn bytes(&self) -> usize {
        self.bytes
    }
}
