//! Zobrist hashes. Users store them, so no value here may change (`docs/stored-forms.md`).

use crate::go::coords::bit_layout::{MAX_AREA, SIDE};
use crate::go::{Board, Point, PointSet, Position, Size};
use crate::{Color, Symmetry};

mod keys {
    include!(concat!(env!("OUT_DIR"), "/zobrist.rs"));
}

/// The stone keys again, by a point's bit number.
static KEYS_BY_BIT: [[u64; 512]; 2] = {
    let mut by_bit = [[0; 512]; 2];
    let mut index = 0;
    while index < MAX_AREA {
        let bit = Point::at(index % SIDE, index / SIDE).bit();
        by_bit[0][bit] = keys::STONES[0][index];
        by_bit[1][bit] = keys::STONES[1][index];
        index += 1;
    }
    by_bit
};

#[inline(always)]
pub(crate) fn of_stone(color: Color, point: Point) -> u64 {
    KEYS_BY_BIT[color as usize][point.bit()]
}

#[inline(always)]
pub(crate) fn of_stones(color: Color, stones: &PointSet) -> u64 {
    let mut hash = 0;
    for point in stones {
        hash ^= of_stone(color, point);
    }
    hash
}

pub(crate) fn of(board: &Board) -> u64 {
    of_stones(Color::Black, &board.stones[0]) ^ of_stones(Color::White, &board.stones[1])
}

#[inline]
fn of_situation(size: Size, to_move: Color, ko: Option<Point>) -> u64 {
    keys::SIZES[(size.height() - 1) * SIDE + size.width() - 1]
        ^ if to_move == Color::White { keys::WHITE_TO_MOVE } else { 0 }
        ^ ko.map_or(0, |ko| keys::KOS[ko.y() * SIDE + ko.x()])
}

/// Hash values are the same in every release and on every target.
impl Position {
    /// The Zobrist hash of the stones alone. It is 0 for an empty board.
    #[inline]
    #[must_use]
    pub const fn stones_hash(&self) -> u64 {
        self.hash
    }

    /// The transposition key: the stones, the size, the player to move and the ko ban. Passes and
    /// prisoners are not in it, so a cache of a network's answers needs a game's `cache_key`.
    #[inline]
    #[must_use]
    pub fn key(&self) -> u64 {
        self.hash ^ of_situation(self.size(), self.to_move, self.ko)
    }

    /// The least [`key`](Self::key) among the position's eight images.
    #[must_use]
    pub fn canonical_key(&self) -> u64 {
        self.canonical_image().0
    }

    /// The image with the [canonical key](Self::canonical_key), and the first symmetry that gives it.
    #[must_use]
    pub fn canonical(&self) -> (Self, Symmetry) {
        let (_, symmetry) = self.canonical_image();
        (self.transformed(symmetry), symmetry)
    }

    pub(crate) fn canonical_image(&self) -> (u64, Symmetry) {
        let size = self.size();
        let mut images = Symmetry::ALL.map(|symmetry| {
            let ko = self.ko.and_then(|ko| size.transform_point(ko, symmetry));
            (of_situation(size.transformed(symmetry), self.to_move, ko), symmetry)
        });
        for (stones, keys) in self.board.stones.iter().zip(&keys::STONES) {
            for point in stones {
                for ((key, _), symmetry) in images.iter_mut().zip(Symmetry::ALL) {
                    let (x, y) =
                        symmetry.map((point.x(), point.y()), (size.width(), size.height()));
                    *key ^= keys[y * SIDE + x];
                }
            }
        }
        images
            .into_iter()
            .fold(images[0], |least, image| if image.0 < least.0 { image } else { least })
    }
}
