//! The hash table. An entry holds its whole board, so a hit is never wrong.
//!
//! A new entry always replaces the old one, and so nothing needs an age. To keep the many cheap boards
//! from pushing out the few dear ones, each band of empty squares has a part of its own.

use alloc::{boxed::Box, collections::TryReserveError, vec::Vec};

use crate::othello::Board;

/// For each band, its fewest empty squares and its 64ths of the table. The first is small so that it
/// stays in the cache: its boards are solved sooner than memory answers.
const BANDS: [(usize, usize); 5] = [(0, 1), (10, 31), (13, 16), (16, 8), (19, 8)];

/// What is known of one board.
#[derive(Clone, Copy)]
pub(super) struct Entry {
    pub(super) board: Board,
    /// The value is in `least..=most`.
    pub(super) least: i8,
    pub(super) most: i8,
    /// The square that gave `least`, or 64.
    pub(super) best: u8,
}

impl Entry {
    #[inline(always)]
    pub(super) const fn unknown(board: Board) -> Self {
        Self { board, least: -64, most: 64, best: 64 }
    }
}

#[derive(Clone)]
pub(super) struct Table {
    entries: Box<[Entry]>,
    /// By the number of empty squares: where that band starts, and its length.
    parts: [(usize, usize); 65],
}

impl Table {
    pub(super) fn new(bytes: usize) -> Result<Self, TryReserveError> {
        let (mut parts, mut len) = ([(0, 0); 65], 0);
        for (fewest, share) in BANDS {
            let size = (bytes / size_of::<Entry>() / 64 * share).max(1);
            parts[fewest..].fill((len, size));
            len += size;
        }
        let mut entries = Vec::new();
        entries.try_reserve_exact(len)?;
        entries.resize(len, Entry::unknown(Board::START));
        Ok(Self { entries: entries.into(), parts })
    }

    pub(super) fn bytes(&self) -> usize {
        size_of_val(&*self.entries)
    }

    pub(super) fn clear(&mut self) {
        self.entries.fill(Entry::unknown(Board::START));
    }

    #[inline(always)]
    pub(super) fn place(&self, board: Board, empty: usize) -> usize {
        let (start, len) = self.parts[empty];
        let own = board.own.wrapping_mul(0x9E37_79B9_7F4A_7C15);
        let hash = (own.rotate_left(32) ^ board.opponent).wrapping_mul(0xBF58_476D_1CE4_E5B9);
        start + ((u128::from(hash) * len as u128) >> 64) as usize
    }

    #[inline(always)]
    pub(super) fn at(&self, place: usize) -> &Entry {
        &self.entries[place]
    }

    #[inline(always)]
    pub(super) fn get(&self, place: usize, board: Board) -> Entry {
        let entry = self.entries[place];
        if entry.board == board { entry } else { Entry::unknown(board) }
    }

    #[inline(always)]
    pub(super) fn set(&mut self, place: usize, entry: Entry) {
        self.entries[place] = entry;
    }
}
