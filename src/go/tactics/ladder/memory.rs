//! Reusing the ladders of the last board for the next one.
//!
//! A move changes few points, so most ladders come out as before. The result for each chain, a
//! *reading*, is kept with its *footprint*: all points that its search looked at. A chain is read again
//! only if a stone has come or gone inside its footprint.

use alloc::{collections::TryReserveError, vec::Vec};

use super::{Ladders, Reading, read};
use crate::common::memory::with_room;
use crate::go::{Board, LibertyClasses, PointSet, Position, Size};
use crate::simd::on_backend;
use crate::{AnyBackend, Color};

/// The most readings that are kept. Real games have fewer chains with one or two liberties than
/// this, and any beyond it are simply read every time.
const CAPACITY: usize = 64;

/// The last board, and its readings with their footprints.
#[derive(Clone, Debug)]
pub(crate) struct LadderMemory {
    board: Board,
    readings: Vec<(Reading, PointSet)>,
}

impl LadderMemory {
    pub(crate) fn new() -> Result<Self, TryReserveError> {
        Ok(Self { board: Board::new(Size::S19), readings: with_room(CAPACITY)? })
    }

    /// [`Position::ladders`], given the position's liberty classes.
    pub(crate) fn ladders(
        &mut self,
        b: AnyBackend,
        position: &Position,
        classes: &LibertyClasses,
    ) -> Ladders {
        let (board, hunted) = (position.board, !position.to_move);
        if board.size != self.board.size {
            self.readings.clear();
        }
        let changed = self.changed(&board);
        let ([one, two, ..], readings) = (*classes.sets(), &mut self.readings);
        let (known, unread) = on_backend!(b: AnyBackend, |_simd| {
            let (mut known, mut unread, mut index) = (Ladders::default(), one | two, 0);
            while let Some((reading, footprint)) = readings.get(index) {
                if (*footprint & changed).is_empty() {
                    known.add(reading, position, hunted);
                    (unread, index) = (unread - reading.chain, index + 1);
                } else {
                    readings.swap_remove(index);
                }
            }
            (known, unread)
        });
        let mut keep = |reading: &Reading, footprint: &PointSet| {
            if self.readings.len() < CAPACITY {
                self.readings.push((*reading, *footprint));
            }
        };
        let fresh = read(b, position, &[unread, one], hunted, Some(&mut keep));
        self.board = board;
        known.with(&fresh)
    }

    /// The points where a board differs from the remembered one.
    #[inline(always)]
    fn changed(&self, board: &Board) -> PointSet {
        let differs = |color| board.stones(color) ^ self.board.stones(color);
        differs(Color::Black) | differs(Color::White)
    }
}

/// A tree search's leaves differ less from their root than from each other. So it remembers the
/// root's readings, and compares every leaf with those.
#[cfg(feature = "search")]
impl LadderMemory {
    /// Makes this position the remembered one.
    #[inline]
    pub(crate) fn remember(&mut self, b: AnyBackend, position: &Position) {
        if self.board != position.board {
            self.ladders(b, position, &position.board.liberty_classes_with(b));
        }
    }

    /// [`ladders`](Self::ladders), but the memory stays as it is. The board must have the remembered size.
    pub(crate) fn ladders_nearby(
        &self,
        b: AnyBackend,
        position: &Position,
        classes: &LibertyClasses,
    ) -> Ladders {
        let ([one, two, ..], hunted) = (*classes.sets(), !position.to_move);
        let (known, unread) = on_backend!(b: AnyBackend, |_simd| {
            let (changed, mut known, mut unread) = (self.changed(&position.board), Ladders::default(), one | two);
            // `Ladders::add` without a branch, since each of its tests would often be mispredicted.
            let only_if = |set: PointSet, holds: bool| set & PointSet([u64::from(holds).wrapping_neg(); 8]);
            let allowed = Color::ALL.map(|color| PointSet([u64::MAX; 8]) - position.banned(!color));
            for (reading, footprint) in &self.readings {
                let holds = (*footprint & changed).is_empty();
                let (chain, working) = (only_if(reading.chain, holds), reading.working & allowed[reading.color as usize]);
                known.stones |= only_if(chain, reading.is_lost | !working.is_empty());
                known.moves |= only_if(working, holds & (reading.color == hunted));
                unread -= chain;
            }
            (known, unread)
        });
        known.with(&read(b, position, &[unread, one], hunted, None))
    }

    #[inline]
    pub(crate) fn prefetch(&self, b: AnyBackend) {
        for (reading, footprint) in &self.readings {
            for set in [&reading.chain, &reading.working, footprint] {
                crate::simd::prefetch_all(b, core::slice::from_ref(set));
            }
        }
    }
}

impl Ladders {
    fn with(&self, other: &Self) -> Self {
        Self { stones: self.stones | other.stones, moves: self.moves | other.moves }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::common::random::SplitMix;
    use crate::go::Move;

    #[test]
    fn remembered_ladders_equal_fresh_ones_through_whole_games() {
        let (b, mut memory, mut random) =
            (AnyBackend::detect(), LadderMemory::new().unwrap(), SplitMix::new(1));
        let games = if std::env::var_os("ROWBITS_EMULATED").is_some() { 6 } else { 60 };
        let mut kept = 0;
        for side in [5, 7, 9, 9, 13, 21].into_iter().cycle().take(games) {
            let mut position = Position::new(Size::new(side, side.min(13)).unwrap());
            for _ in 0..position.size().area() {
                let point = position.legal_moves().pick(random.next());
                position.play(point.map_or(Move::Pass, Move::Play)).unwrap();
                let stone = point.map_or(PointSet::EMPTY, PointSet::from);
                kept +=
                    memory.readings.iter().filter(|(_, seen)| (*seen & stone).is_empty()).count();
                let classes = position.board.liberty_classes();
                assert_eq!(
                    memory.ladders(b, &position, &classes),
                    position.ladders(),
                    "\n{position}"
                );
            }
        }
        assert!(kept > 100 * games, "only {kept} readings were put to the test");
    }
}
