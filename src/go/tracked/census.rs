//! All chains of the tracked board at once, from its stored counts.
//!
//! A root is a cell whose label names itself. Comparing 16 labels at a time finds them all, and
//! visits no other stone.

use core::{array, iter};

use wide::i16x16;

use super::{Count, NO_CHAIN, TrackedBoard, TrackedChain};
use crate::Color;
use crate::go::coords::bit_layout::MAX_AREA;
use crate::go::coords::cell::{Cell, ORIGIN};
use crate::go::{LibertyClasses, PointSet};

impl TrackedBoard {
    /// The chains of both colours, each once, in no stated order.
    ///
    /// ```
    /// use rowbits::go::TrackedBoard;
    ///
    /// let board = TrackedBoard::new(&"X X O\n. O .".parse()?);
    /// assert_eq!((board.chains().count(), board.in_atari().len()), (3, 3));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    #[inline]
    pub fn chains(&self) -> impl Iterator<Item = TrackedChain<'_>> + Clone {
        self.chains_up_to(MAX_AREA)
    }

    /// The stones of both colours whose chains have one liberty.
    #[must_use]
    pub fn in_atari(&self) -> PointSet {
        self.chains_up_to(1).fold(PointSet::EMPTY, |stones, chain| stones | chain.stones())
    }

    /// Sorts all stones by their chains' liberties.
    #[must_use]
    pub fn liberty_classes(&self) -> LibertyClasses {
        let mut classes = [PointSet::EMPTY; 4];
        for chain in self.chains_up_to(3) {
            classes[chain.liberty_count() - 1] |= chain.stones();
        }
        classes[3] = self.position.board.occupied() - classes[0] - classes[1] - classes[2];
        LibertyClasses(classes)
    }

    /// The chains with at most this many liberties.
    #[inline]
    fn chains_up_to(&self, liberties: usize) -> impl Iterator<Item = TrackedChain<'_>> + Clone {
        let mut words = self.roots(liberties).into_iter().enumerate();
        let (mut index, mut word) = (0, 0u64);
        iter::from_fn(move || {
            while word == 0 {
                (index, word) = words.next()?;
            }
            let root = Cell((64 * index) as u16 + word.trailing_zeros() as u16);
            word &= word - 1;
            Some(TrackedChain { board: self, label: self.labels[root.index()] })
        })
    }

    /// A bit for the root of each such chain, by its cell's number.
    fn roots(&self, liberties: usize) -> [u64; 8] {
        let too_many = i16x16::splat(Count::new(Color::Black, liberties + 1).0 as i16);
        let mut numbers = i16x16::from(array::from_fn(|lane| lane as i16));
        let blocks =
            self.labels[ORIGIN..].as_chunks::<16>().0.iter().zip(self.counts.as_chunks::<16>().0);
        let (mut roots, end) = ([0; 8], Cell::at(0, self.size().height()).number());
        for (block, (labels, counts)) in blocks.take(end.div_ceil(16)).enumerate() {
            let named =
                i16x16::from(labels.map(|label| label.0 as i16)) & i16x16::splat(NO_CHAIN as i16);
            let counts = i16x16::from(counts.map(|count| count.0 as i16));
            let found = (named.simd_eq(numbers) & counts.simd_lt(too_many)).to_bitmask();
            roots[block / 4] |= u64::from(found) << (block % 4 * 16);
            numbers += i16x16::splat(16);
        }
        roots
    }
}
