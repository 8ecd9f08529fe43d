//! The hash tables. An entry holds its whole board, not just a hash, so a hit is never wrong.
//!
//! A new entry always replaces the old one in its slot, so entries need no age. But boards with few empty
//! squares are many and cheap to solve again, and would push out the rare, expensive ones. So each *band*, a
//! range of numbers of empty squares, has its own part of the memory. The cheapest band is in each thread's
//! own [`NearTable`], and the others are in the [`Table`] that threads share.

use alloc::{boxed::Box, collections::TryReserveError, vec::Vec};
use core::sync::atomic::Ordering::{Acquire, Relaxed, Release};
use core::sync::atomic::{AtomicU32, fence};

use crate::othello::{Board, Square};
use crate::simd::Simd;

/// A [`NearTable`] gets half of the memory, up to this much. It must fit the CPU's cache, because solving one of its
/// boards again takes about as long as a read from main memory.
const NEAR_BYTES: usize = 256 << 10;

/// For each band of a [`Table`], its eighths of the memory. They start at 10, 13, 16 and 19 empty squares.
const EIGHTHS: [usize; 4] = [4, 2, 1, 1];

/// What is known of one board: its value is in `least..=most`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Entry {
    least: i8,
    most: i8,
    /// The square of the move that gave `least`, or 64.
    cut: u8,
}

impl Entry {
    const UNKNOWN: Self = Self { least: -64, most: 64, cut: 64 };

    #[inline(always)]
    pub(super) fn cut(self) -> Option<Square> {
        Square::from_index(self.cut.into())
    }

    /// A bound, if the bar is outside what is known.
    #[inline(always)]
    pub(super) fn settles(self, bar: i32) -> Option<i32> {
        Some(bar.max(self.least.into()).min(self.most.into())).filter(|&bound| bound != bar)
    }

    /// This entry, narrowed by the `bound` that a search at `bar` found. If the bound is above the bar, `square` is
    /// the move that reached it.
    #[inline(always)]
    pub(super) fn with(self, bound: i32, bar: i32, square: Square) -> Self {
        if bound > bar {
            Self { least: bound as i8, cut: square.index() as u8, ..self }
        } else {
            Self { most: bound as i8, ..self }
        }
    }
}

/// Makes both tables in `bytes` of memory.
pub(super) fn tables(bytes: usize) -> Result<(NearTable, Table), TryReserveError> {
    let near = NEAR_BYTES.min(bytes / 2);
    Ok((NearTable::new(near)?, Table::new(bytes - near)?))
}

fn filled<T>(len: usize, make: impl FnMut() -> T) -> Result<Box<[T]>, TryReserveError> {
    let mut values = Vec::new();
    values.try_reserve_exact(len)?;
    values.resize_with(len, make);
    Ok(values.into())
}

/// The board's place among `len`.
#[inline(always)]
fn place_among(len: usize, board: Board) -> usize {
    let own = board.own.wrapping_mul(0x9E37_79B9_7F4A_7C15);
    let hash = (own.rotate_left(32) ^ board.opponent).wrapping_mul(0xBF58_476D_1CE4_E5B9);
    crate::common::random::below(hash, len)
}

/// The default has no room, and only stands in for one that is lent out.
#[derive(Clone, Default)]
pub(super) struct NearTable(Box<[(Board, Entry)]>);

impl NearTable {
    const VACANT: (Board, Entry) = (Board::START, Entry::UNKNOWN);

    pub(super) fn new(bytes: usize) -> Result<Self, TryReserveError> {
        filled((bytes / size_of::<(Board, Entry)>()).max(1), || Self::VACANT).map(Self)
    }

    pub(super) fn bytes(&self) -> usize {
        size_of_val(&*self.0)
    }

    pub(super) fn clear(&mut self) {
        self.0.fill(Self::VACANT);
    }

    #[inline(always)]
    pub(super) fn place(&self, board: Board) -> usize {
        place_among(self.0.len(), board)
    }

    #[inline(always)]
    pub(super) fn prefetch<S: Simd>(&self, s: S, board: Board) {
        s.prefetch(&self.0[self.place(board)]);
    }

    #[inline(always)]
    pub(super) fn get(&self, place: usize, board: Board) -> Entry {
        let (found, entry) = self.0[place];
        if found == board { entry } else { Entry::UNKNOWN }
    }

    #[inline(always)]
    pub(super) fn set(&mut self, place: usize, board: Board, entry: Entry) {
        self.0[place] = (board, entry);
    }
}

#[derive(Clone)]
pub(super) struct Table {
    slots: Box<[Slot]>,
    /// Where each band starts, and its length.
    bands: [(usize, usize); EIGHTHS.len()],
}

impl Table {
    fn new(bytes: usize) -> Result<Self, TryReserveError> {
        let mut len = 0;
        let bands = EIGHTHS.map(|eighths| {
            let size = (bytes / 8 * eighths / size_of::<Slot>()).max(1);
            len += size;
            (len - size, size)
        });
        Ok(Self { slots: filled(len, Slot::vacant)?, bands })
    }

    pub(super) fn bytes(&self) -> usize {
        size_of_val(&*self.slots)
    }

    pub(super) fn clear(&mut self) {
        self.slots.fill_with(Slot::vacant);
    }

    #[inline(always)]
    pub(super) fn slot(&self, board: Board, empty: usize) -> &Slot {
        let (start, len) = self.bands[(empty.clamp(10, 19) - 10) / 3];
        &self.slots[start + place_among(len, board)]
    }
}

/// A board and its entry, behind a sequence lock, so that no thread sees parts of two of them. Nobody waits: a read
/// that meets a write is a miss, and a write that meets another is dropped. The words have 32 bits because some
/// targets have no wider atomics.
#[repr(C)]
pub(super) struct Slot {
    /// Goes up by one as a write starts, and again as it ends.
    version: AtomicU32,
    board: [AtomicU32; 4],
    entry: AtomicU32,
}

impl Slot {
    fn vacant() -> Self {
        let entry = Self::pack(Entry::UNKNOWN).into();
        Self { version: 0.into(), board: Default::default(), entry }
    }

    #[inline(always)]
    const fn halves(Board { own, opponent }: Board) -> [u32; 4] {
        [own as u32, (own >> 32) as u32, opponent as u32, (opponent >> 32) as u32]
    }

    #[inline(always)]
    const fn pack(Entry { least, most, cut }: Entry) -> u32 {
        u32::from_le_bytes([least as u8, most as u8, cut, 0])
    }

    /// A slot may lie on two cache lines.
    #[inline(always)]
    pub(super) fn prefetch<S: Simd>(&self, s: S) {
        s.prefetch(&self.version);
        s.prefetch(&self.entry);
    }

    #[inline(always)]
    pub(super) fn get(&self, board: Board) -> Entry {
        let version = self.version.load(Acquire);
        let mut difference = version & 1;
        for (word, half) in self.board.iter().zip(Self::halves(board)) {
            difference |= word.load(Relaxed) ^ half;
        }
        let [least, most, cut, _] = self.entry.load(Relaxed).to_le_bytes();
        fence(Acquire);
        match difference | (self.version.load(Relaxed) ^ version) {
            0 => Entry { least: least as i8, most: most as i8, cut },
            _ => Entry::UNKNOWN,
        }
    }

    #[inline(always)]
    pub(super) fn set(&self, board: Board, entry: Entry) {
        let version = self.version.load(Relaxed) & !1;
        // Without the feature only one thread can be here, and the target may lack this operation.
        #[cfg(feature = "parallel")]
        if self.version.compare_exchange(version, version + 1, Acquire, Relaxed).is_err() {
            return;
        }
        fence(Release);
        for (word, half) in self.board.iter().zip(Self::halves(board)) {
            word.store(half, Relaxed);
        }
        self.entry.store(Self::pack(entry), Relaxed);
        self.version.store(version.wrapping_add(2), Release);
    }
}

/// A search borrows its solver mutably, so no write is under way while that is cloned.
impl Clone for Slot {
    fn clone(&self) -> Self {
        let copy = |word: &AtomicU32| AtomicU32::new(word.load(Relaxed));
        Self { version: 0.into(), board: self.board.each_ref().map(copy), entry: copy(&self.entry) }
    }
}

#[cfg(all(test, feature = "parallel"))]
mod tests {
    use super::*;

    /// Threads fight over one slot. Their boards are all 16 mixtures of the same halves, so parts of two writes would
    /// make a board that somebody asks for, with the entry of another.
    #[test]
    fn threads_never_see_another_boards_entry() {
        let written = |number: u32| {
            let word = |bits: u32| u64::from(bits & 1) | u64::from(bits >> 1 & 1) << 32;
            let board = Board::new_unchecked(word(number), word(number >> 2) << 1);
            (board, Entry { least: -(number as i8), most: number as i8, cut: number as u8 })
        };
        let slot = &Slot::vacant();
        std::thread::scope(|scope| {
            for seed in 0..4 {
                scope.spawn(move || {
                    let (mut random, mut hits) = (fastrand::Rng::with_seed(seed), 0);
                    while hits < if cfg!(miri) { 20 } else { 100_000 } {
                        let (board, entry) = written(random.u32(..16));
                        slot.set(board, entry);
                        for (board, entry) in (0..16).map(written) {
                            let found = slot.get(board);
                            assert!(found == entry || found == Entry::UNKNOWN, "a wrong hit");
                            hits += u32::from(found == entry);
                        }
                    }
                });
            }
        });
    }
}
