//! The hash table. An entry holds its whole board, so a hit is never wrong.
//!
//! A new entry always replaces the old one, and so nothing needs an age. To keep the many cheap boards
//! from pushing out the few dear ones, each band of empty squares has a part of its own.

use alloc::{boxed::Box, collections::TryReserveError, vec::Vec};

use crate::othello::Board;

/// Boards with under ten empty squares get half of the table, up to this much. That part stays in the cache:
/// they are solved about as soon as memory would answer.
const NEAR_BYTES: usize = 256 << 10;

/// For each further band, its fewest empty squares and its eighths of the rest.
const BANDS: [(usize, usize); 4] = [(10, 4), (13, 2), (16, 1), (19, 1)];

/// What is known of one board: its value is in `least..=most`.
#[derive(Clone, Copy)]
pub(super) struct Entry {
    board: Board,
    least: i8,
    most: i8,
}

impl Entry {
    #[inline(always)]
    const fn unknown(board: Board) -> Self {
        Self { board, least: -64, most: 64 }
    }

    #[inline(always)]
    pub(super) fn most(self) -> i32 {
        self.most.into()
    }

    /// A bound, if the bar is outside what is known.
    #[inline(always)]
    pub(super) fn settles(self, bar: i32) -> Option<i32> {
        Some(bar.max(self.least.into()).min(self.most.into())).filter(|&bound| bound != bar)
    }

    /// The same, with a bound for a bar that it did not settle.
    #[inline(always)]
    pub(super) fn with(self, bound: i32, bar: i32) -> Self {
        if bound > bar {
            Self { least: bound as i8, ..self }
        } else {
            Self { most: bound as i8, ..self }
        }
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
        let near = NEAR_BYTES.min(bytes / 2);
        let others = BANDS.map(|(fewest, eighths)| (fewest, (bytes - near) / 8 * eighths));
        let (mut parts, mut len) = ([(0, 0); 65], 0);
        for (fewest, bytes) in [(0, near)].into_iter().chain(others) {
            let size = (bytes / size_of::<Entry>()).max(1);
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
    pub(super) fn get(&self, place: usize, board: Board) -> Entry {
        let entry = self.entries[place];
        if entry.board == board { entry } else { Entry::unknown(board) }
    }

    #[inline(always)]
    pub(super) fn set(&mut self, place: usize, entry: Entry) {
        self.entries[place] = entry;
    }
}
