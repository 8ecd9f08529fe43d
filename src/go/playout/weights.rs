//! A caller's weight for every 3x3 pattern.

use alloc::{boxed::Box, vec};
use core::fmt;

use crate::Color;
use crate::go::Pattern;

/// How likely a [`Sampler`](super::Sampler) is to play each pattern. It takes 4 MB and some
/// milliseconds to build, so build it once and share it between threads.
///
/// ```
/// use rowbits::Color;
/// use rowbits::go::{Content, Direction, Pattern, Weights};
///
/// let captures = |pattern: Pattern| {
///     let takes = |way| pattern.side(way) == Content::White && pattern.is_in_atari(way);
///     Direction::ALL.into_iter().any(takes)
/// };
/// let weights = Weights::new(|pattern| match pattern {
///     _ if pattern.is_eye(Color::Black) => 0,
///     _ if captures(pattern) => 30,
///     _ => 1,
/// });
/// let weights = weights.near_last_move(10);
/// assert_eq!(weights.get(Color::White, Pattern::default()), 1);
/// ```
#[derive(Clone)]
#[must_use]
pub struct Weights {
    /// By code: Black's weight in the low half and White's in the high. A last 0 serves points
    /// that are not empty.
    table: Box<[u32; Pattern::CODES + 1]>,
    pub(super) factor: u16,
}

impl Weights {
    /// Asks `weight` about every pattern, with Black standing for the player to move. A suicide is
    /// not asked about, and gets 0, which is never played. Give own eyes 0 too, or games never end.
    pub fn new(mut weight: impl FnMut(Pattern) -> u16) -> Self {
        Self::tabulate(&mut weight)
    }

    fn tabulate(weight: &mut dyn FnMut(Pattern) -> u16) -> Self {
        let mut table = vec![0; Pattern::CODES + 1];
        for pattern in Pattern::all().filter(|pattern| pattern.is_playable(Color::Black)) {
            let weight = u32::from(weight(pattern));
            table[pattern.code() as usize] |= weight;
            table[pattern.colors_reversed().code() as usize] |= weight << 16;
        }
        let table = table.into_boxed_slice().try_into().unwrap_or_else(|_| unreachable!());
        Self { table, factor: 1 }
    }

    /// Multiplies the weights of the eight points around the last move by `factor`, in place of 1.
    pub fn near_last_move(self, factor: u16) -> Self {
        Self { factor, ..self }
    }

    /// The weight of a move by `color` in the middle of a pattern as it stands on the board.
    #[inline]
    #[must_use]
    pub fn get(&self, color: Color, pattern: Pattern) -> u16 {
        (self.both(pattern.code()) >> (32 * color as u32)) as u16
    }

    /// Black's weight in the low half of a word and White's in the high, so that one addition
    /// serves both. Any number that is no code gives 0.
    #[inline(always)]
    pub(super) fn both(&self, code: u32) -> u64 {
        let entry = u64::from(self.table[(code as usize).min(Pattern::CODES)]);
        (entry | entry << 16) & 0xFFFF_0000_FFFF
    }
}

impl fmt::Debug for Weights {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Weights").field("factor", &self.factor).finish_non_exhaustive()
    }
}
