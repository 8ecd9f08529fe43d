//! A cache of the ladders of recent positions.
//!
//! KataGo's input shows the ladders of three positions in a row, so a game or a search asks for each
//! position several times.

use alloc::{collections::TryReserveError, vec::Vec};

use crate::AnyBackend;
use crate::common::memory::filled;
use crate::go::{LadderMemory, Ladders, LibertyClasses, Position, Size};

#[derive(Clone, Copy, Debug)]
struct Entry {
    /// The number of the previous reading in the same bucket.
    earlier: u64,
    position: Position,
    ladders: Ladders,
}

/// Readings are numbered from 1, and kept in a ring in which each new one overwrites the oldest. A
/// hash bucket has the number of its newest reading, and each reading that of the one before it.
///
/// Nothing is ever unlinked. If the ring has 4 places and 10 readings were made, numbers up to 6 have
/// been overwritten, so a lookup simply stops when it reaches one of those.
#[derive(Clone, Debug)]
pub(super) struct LadderCache {
    ring: Vec<Entry>,
    buckets: Vec<u64>,
    reads: u64,
    memory: LadderMemory,
}

impl LadderCache {
    pub(super) fn new(capacity: usize) -> Result<Self, TryReserveError> {
        let capacity = capacity.clamp(4, 1 << 30).next_power_of_two();
        let unused =
            Entry { earlier: 0, position: Position::new(Size::S19), ladders: Ladders::default() };
        Ok(Self {
            ring: filled(unused, capacity)?,
            buckets: filled(0, 2 * capacity)?,
            reads: 0,
            memory: LadderMemory::new()?,
        })
    }

    pub(super) const fn reads(&self) -> u64 {
        self.reads
    }

    /// The position's ladders. Pass its liberty `classes` if you have them, to save finding them again.
    pub(super) fn get(
        &mut self,
        b: AnyBackend,
        position: &Position,
        classes: Option<&LibertyClasses>,
    ) -> Ladders {
        let (bucket, mask) =
            (position.key() as usize & (self.buckets.len() - 1), self.ring.len() - 1);
        let forgotten = self.reads.saturating_sub(self.ring.len() as u64);
        let mut number = self.buckets[bucket];
        while number > forgotten {
            let Entry { earlier, position: known, ladders } = &self.ring[number as usize & mask];
            let facts = |position: &Position| (position.hash, position.ko, position.to_move);
            if facts(known) == facts(position) && known.board == position.board {
                return *ladders;
            }
            number = *earlier;
        }
        let classes = classes.copied().unwrap_or_else(|| position.board.liberty_classes_with(b));
        let ladders = self.memory.ladders(b, position, &classes);
        self.reads += 1;
        let earlier = core::mem::replace(&mut self.buckets[bucket], self.reads);
        self.ring[self.reads as usize & mask] = Entry { earlier, position: *position, ladders };
        ladders
    }
}
