//! The samples that wait for a batch.

use fastrand::Rng;
use pyo3::prelude::*;

use crate::memory::{collected, memory_error};

/// Items stay where they were written, since a Go sample is too large to move about.
pub struct Reservoir<T> {
    items: Vec<T>,
    waiting: Vec<usize>,
    free: Vec<usize>,
}

impl<T: Default> Reservoir<T> {
    pub const fn new() -> Self {
        Self { items: Vec::new(), waiting: Vec::new(), free: Vec::new() }
    }

    pub const fn len(&self) -> usize {
        self.waiting.len()
    }

    /// Makes room for `count` more calls of [`push`](Self::push).
    pub fn reserve(&mut self, count: usize) -> PyResult<()> {
        self.items.try_reserve(count.saturating_sub(self.free.len())).map_err(memory_error)?;
        self.waiting.try_reserve(count).map_err(memory_error)
    }

    /// The place of one more item, with any contents.
    pub fn push(&mut self) -> &mut T {
        let place = self.free.pop().unwrap_or_else(|| {
            self.items.push(T::default());
            self.items.len() - 1
        });
        self.waiting.push(place);
        &mut self.items[place]
    }

    /// Takes out `count` items that are there: random ones, or without a generator the oldest.
    pub fn draw(&mut self, count: usize, random: Option<&mut Rng>) -> PyResult<Vec<&T>> {
        self.free.try_reserve(count).map_err(memory_error)?;
        let (first, waiting) = (self.free.len(), &mut self.waiting);
        match random {
            // As `u32`, so that a seed means the same on every target.
            Some(random) => self.free.extend(
                (0..count)
                    .map(|_| waiting.swap_remove(random.u32(..waiting.len() as u32) as usize)),
            ),
            None => self.free.extend(waiting.drain(..count)),
        }
        collected(self.free[first..].iter().map(|&place| &self.items[place]))
    }
}
