//! What the tracked board keeps for a cell, and for a chain.

use crate::Color;

/// The root of cells without a stone. Its halo stays empty, and its count 0.
pub(super) const NO_CHAIN: usize = 511;

/// A cell's root in the low nine bits, then flags, and in the top two its [`Content`](crate::go::Content).
#[derive(Clone, Copy, PartialEq, Eq)]
#[repr(transparent)]
pub(super) struct Label(pub(super) u16);

impl Label {
    pub(super) const EMPTY: Self = Self(NO_CHAIN as u16 | 1 << 11);
    pub(super) const OUTSIDE: Self = Self(NO_CHAIN as u16 | 1 << 12 | 3 << 14);

    #[inline(always)]
    pub(super) const fn of(color: Color, root: usize) -> Self {
        Self(root as u16 | (1 << 9 | 1 << 14) << color as u16)
    }

    #[inline(always)]
    pub(super) const fn flag(color: Color) -> u16 {
        1 << 9 << color as u16
    }

    #[inline(always)]
    pub(super) const fn is(self, color: Color) -> bool {
        self.0 & Self::flag(color) != 0
    }

    /// Black where there is no stone.
    #[inline(always)]
    pub(super) const fn color(self) -> Color {
        if self.is(Color::White) { Color::White } else { Color::Black }
    }

    #[inline(always)]
    pub(super) const fn has_empty(self) -> bool {
        self.0 & 1 << 11 != 0
    }

    #[inline(always)]
    pub(super) const fn has_outside(self) -> bool {
        self.0 & 1 << 12 != 0
    }

    #[inline(always)]
    pub(super) const fn root(self) -> usize {
        self.0 as usize % 512
    }
}

/// A chain's liberties, above one bit for its colour, so that one comparison finds an enemy in atari.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct Count(pub(super) u16);

impl Count {
    pub(super) const NONE: Self = Self(0);

    #[inline(always)]
    pub(super) const fn new(color: Color, liberties: usize) -> Self {
        Self(2 * liberties as u16 + color as u16)
    }

    #[inline(always)]
    pub(super) const fn liberties(self) -> usize {
        self.0 as usize / 2
    }

    #[inline(always)]
    pub(super) const fn plus(self, liberties: i16) -> Self {
        Self(self.0.wrapping_add_signed(2 * liberties))
    }

    /// 0 if they are equal, and 1 if only their colours differ. The least of several differences
    /// tells whether any count matches, with one branch.
    #[inline(always)]
    pub(super) const fn difference(self, other: Self) -> u32 {
        self.0 as u32 ^ other.0 as u32
    }
}
