//! The samples that wait for a batch.

use alloc::{collections::TryReserveError, vec::Vec};

use fastrand::Rng;

use crate::common::memory::with_room;

/// Items stay where they were written, since a Go sample is too large to move about.
pub(super) struct Reservoir<T> {
    items: Vec<T>,
    waiting: Vec<usize>,
    free: Vec<usize>,
}

impl<T: Default> Reservoir<T> {
    pub(super) const fn new() -> Self {
        Self { items: Vec::new(), waiting: Vec::new(), free: Vec::new() }
    }

    pub(super) const fn len(&self) -> usize {
        self.waiting.len()
    }

    /// Makes room for `count` more calls of [`push`](Self::push).
    pub(super) fn reserve(&mut self, count: usize) -> Result<(), TryReserveError> {
        self.items.try_reserve(count.saturating_sub(self.free.len()))?;
        self.waiting.try_reserve(count)
    }

    /// The place of one more item, with any contents.
    pub(super) fn push(&mut self) -> &mut T {
        let place = self.free.pop().unwrap_or_else(|| {
            self.items.push(T::default());
            self.items.len() - 1
        });
        self.waiting.push(place);
        &mut self.items[place]
    }

    /// Takes out `count` items that are there: random ones, or without a generator the oldest.
    pub(super) fn draw(
        &mut self,
        count: usize,
        random: Option<&mut Rng>,
    ) -> Result<Vec<&T>, TryReserveError> {
        self.free.try_reserve(count)?;
        let mut drawn = with_room(count)?;
        let (first, waiting) = (self.free.len(), &mut self.waiting);
        match random {
            // As `u32`, so that a seed means the same on every target.
            Some(random) => self.free.extend(
                (0..count)
                    .map(|_| waiting.swap_remove(random.u32(..waiting.len() as u32) as usize)),
            ),
            None => self.free.extend(waiting.drain(..count)),
        }
        drawn.extend(self.free[first..].iter().map(|&place| &self.items[place]));
        Ok(drawn)
    }
}
