//! A stack of positions that finds repetitions in constant time.

use alloc::{vec, vec::Vec};

use super::KoRule;
use crate::go::{PointSet, Position};

#[derive(Clone, Copy, Debug)]
struct Link {
    /// The previous position in the same bucket.
    earlier: Option<usize>,
    /// Every point that has lost a stone so far. Only a stone there can restore an earlier board.
    vacated: PointSet,
}

/// Never empty. Each bucket is a list from newest to oldest, so the last entry unlinks at once.
#[derive(Clone, Debug)]
pub(super) struct History {
    positions: Vec<Position>,
    links: Vec<Link>,
    buckets: Vec<Option<usize>>,
}

impl History {
    /// Holds `capacity` positions without allocating again.
    pub(super) fn new(start: &[Position], vacated: PointSet, capacity: usize) -> Self {
        let mut history = Self {
            positions: Vec::with_capacity(capacity),
            links: Vec::with_capacity(capacity),
            buckets: vec![None; (2 * capacity).next_power_of_two()],
        };
        start.iter().for_each(|position| history.push(position, vacated));
        history
    }

    pub(super) fn reserve(&mut self, more: usize) {
        self.positions.reserve_exact(more);
        self.links.reserve_exact(more);
        while self.buckets.len() < 2 * (self.positions.len() + more) {
            self.double_buckets();
        }
    }

    #[inline]
    pub(super) fn positions(&self) -> &[Position] {
        &self.positions
    }

    #[inline]
    pub(super) fn current(&self) -> &Position {
        &self.positions[self.positions.len() - 1]
    }

    /// The stones, which place it in a bucket, must not change.
    pub(super) fn current_mut(&mut self) -> &mut Position {
        let last = self.positions.len() - 1;
        &mut self.positions[last]
    }

    #[inline]
    pub(super) fn vacated(&self) -> PointSet {
        self.links.last().map_or(PointSet::EMPTY, |link| link.vacated)
    }

    #[inline]
    fn bucket(&self, position: &Position) -> usize {
        position.stones_hash() as usize & (self.buckets.len() - 1)
    }

    #[inline]
    pub(super) fn push(&mut self, position: &Position, removed: PointSet) {
        if 2 * self.positions.len() == self.buckets.len() {
            self.double_buckets();
        }
        let bucket = self.bucket(position);
        let earlier = self.buckets[bucket].replace(self.positions.len());
        self.links.push(Link { earlier, vacated: self.vacated() | removed });
        self.positions.push(*position);
    }

    /// The caller keeps the first position.
    #[inline]
    pub(super) fn pop(&mut self) {
        let bucket = self.bucket(self.current());
        self.buckets[bucket] = self.links.pop().and_then(|link| link.earlier);
        self.positions.pop();
    }

    #[cold]
    fn double_buckets(&mut self) {
        self.buckets = vec![None; 2 * self.buckets.len()];
        for index in 0..self.positions.len() {
            let bucket = self.bucket(&self.positions[index]);
            self.links[index].earlier = self.buckets[bucket].replace(index);
        }
    }

    /// Whether `rule` forbids reaching `position`. An equal hash is confirmed against the stones.
    #[inline]
    pub(super) fn forbids(&self, rule: KoRule, position: &Position) -> bool {
        let newest = self.buckets[self.bucket(position)].filter(|_| rule != KoRule::Simple);
        core::iter::successors(newest, |&index| self.links[index].earlier).any(|index| {
            let earlier = &self.positions[index];
            earlier.stones_hash() == position.stones_hash()
                && (rule == KoRule::Positional || earlier.to_move() == position.to_move())
                && earlier.board() == position.board()
        })
    }
}
