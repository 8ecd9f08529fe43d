//! How `chains.rs` stores a board: a 16-bit *content* for each cell, and one word of liberties for each chain.
//!
//! A *cell* is a point of the board, or of a border around it. A chain's *root* is the one stone that
//! stands for it. An empty cell is *listed* while playouts may draw it, and *parked* once it has turned
//! out to be an eye that neither side can play.

use crate::Color;
use crate::go::coords::bit_layout::SIDE;
use crate::go::coords::cell::{CELLS, Cell, ORIGIN, STRIDE};
use crate::go::{PointSet, Size};

/// A cell's content is its chain's root in the low nine bits, and these flags.
pub(super) const BLACK: u16 = 1 << 9;
pub(super) const WHITE: u16 = 1 << 10;
pub(super) const BORDER: u16 = 1 << 11;
/// Every border cell belongs to a spare cell beyond the board.
pub(super) const OUTSIDE: u16 = BORDER | 511;

/// The flag of a parked eye.
#[inline(always)]
pub(super) const fn parked(owner: u16) -> u16 {
    owner << 3
}

/// A *quad*: four contents as the 16-bit lanes of a word, to be tested together.
#[inline(always)]
pub(super) const fn quad([a, b, c, d]: [u16; 4]) -> u64 {
    a as u64 | (b as u64) << 16 | (c as u64) << 32 | (d as u64) << 48
}

/// The quad with `content` in every lane.
#[inline(always)]
pub(super) const fn each(content: u16) -> u64 {
    content as u64 * 0x0001_0001_0001_0001
}

/// Compares four lanes at once, and sets the top bit of each that is not `content`. The XOR leaves
/// zero in an equal lane. Adding 0x7FFF to anything else carries into the top bit, which no content uses.
#[inline(always)]
pub(super) const fn differs(lanes: u64, content: u16) -> u64 {
    ((lanes ^ each(content)) + each(0x7FFF)) & each(0x8000)
}

/// For each cell, the word that it adds to a chain as a liberty. The word has four fields: a count of
/// listed liberties (1) at bit 0, a count of parked ones at bit 10, the cell's index at bit 20, and
/// the index squared at bit 32.
///
/// A chain keeps the sum of these words, and adds a liberty once for each of its stones that touches
/// it. So a move only adds and subtracts, and never checks whether a chain has a liberty already.
///
/// The sum gives no exact number of liberties, but it does show an atari: it is a multiple of one
/// cell's word only if that cell is the only liberty. The squares are what makes that true:
///
/// ```text
///                         count   indices   squares
/// cell 5, touched twice     2       10        50      twice the word of cell 5: atari
/// cells 4 and 6             2       10        52      no multiple of any word
/// ```
pub(super) static LIBERTY: [u64; CELLS] = {
    let mut words = [0; CELLS];
    let mut index = 0;
    while index < CELLS {
        words[index] = 1 | (index as u64) << 20 | ((index * index) as u64) << 32;
        index += 1;
    }
    words
};

/// The count of listed liberties. A chain touches at most the 840 edges of the grid.
pub(super) const LISTED: u64 = (1 << 10) - 1;
/// Parks a liberty when added to its word: 1 + 1023 clears the listed count, and carries into the parked one.
pub(super) const TO_PARKED: u64 = LISTED;

/// By cell: the sum of all four neighbours' words.
pub(super) static FOUR_LIBERTIES: [u64; CELLS] = {
    let mut sums = [0; CELLS];
    let mut at = ORIGIN;
    while at < CELLS - ORIGIN {
        sums[at] = LIBERTY[at - STRIDE] + LIBERTY[at - 1] + LIBERTY[at + 1] + LIBERTY[at + STRIDE];
        at += 1;
    }
    sums
};

/// Whether a chain has just this listed liberty, which up to four stones may touch.
#[inline(always)]
pub(super) const fn is_only(liberties: u64, liberty: u64) -> bool {
    liberties == (liberties & 7) * liberty
}

/// For a chain without listed liberties: its parked one, if it has no other.
#[inline(always)]
pub(super) fn only_parked(liberties: u64) -> Option<Cell> {
    let touches = liberties >> 10 & 7;
    let index = (liberties as u32 >> 20).checked_div(touches as u32)? as usize;
    (liberties == touches * (LIBERTY.get(index)? + TO_PARKED)).then_some(Cell::of_index(index))
}

/// The points whose cells have each colour's flag.
pub(super) fn by_color(size: Size, cells: &[u16; CELLS]) -> [PointSet; 2] {
    let mut rows = [[0; SIDE]; 2];
    for y in 0..size.height() {
        let quads = cells[ORIGIN + y * STRIDE..].as_chunks().0;
        for &four in quads[..size.width().div_ceil(4)].iter().rev() {
            for (rows, shift) in rows.iter_mut().zip([BLACK.ilog2(), WHITE.ilog2()]) {
                // The product gathers bits 0, 16, 32 and 48 into bits 60 to 63.
                let gathered = (quad(four) >> shift & each(1)).wrapping_mul(0x1000_2000_4000_8000);
                rows[y] = rows[y] << 4 | (gathered >> 60) as u32;
            }
        }
    }
    // The last quad of a wide row runs on into the next row.
    let columns = (1 << size.width()) - 1;
    Color::ALL
        .map(|color| PointSet::from_fitting_rows(&rows[color as usize].map(|row| row & columns)))
}
