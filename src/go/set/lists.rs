//! Listing a set's points as numbers, without a step for each point.
//!
//! A table has the places of the ones in each group of seven bits. All of an entry is written,
//! and the end of the list moves on by the number of ones, so the next entry covers the excess.
//!
//! ```text
//! bits 0100101 at 38    write 38 40 43 . . . . .    then move on by 3
//! ```

use wide::u16x8;

use crate::LengthError;
use crate::go::coords::bit_layout::{MAX_AREA, SIDE, unrolled};
use crate::go::{PointSet, Size};

/// A third of a row.
const GROUP: usize = 7;

/// By a group's bits: the places of its ones, and in the last element how many there are.
static ONES: [[u16; 8]; 1 << GROUP] = {
    let (mut table, mut index) = ([[0; 8]; 1 << GROUP], 0);
    while index < GROUP << GROUP {
        let (bits, place) = (index / GROUP, index % GROUP);
        if bits >> place & 1 != 0 {
            let entry = &mut table[bits];
            entry[entry[GROUP] as usize] = place as u16;
            entry[GROUP] += 1;
        }
        index += 1;
    }
    table
};

/// Room for any list, and for the excess of its last entry.
pub(crate) type ListRoom = [u16; MAX_AREA + 8];

impl PointSet {
    /// Lists the [`index`](Size::index) of each point that is on the board, in rising order, and
    /// returns their number. The rest of `out` is left as it was.
    ///
    /// ```
    /// use rowbits::go::{Position, Size};
    ///
    /// let position: Position = ". X .\nO . .".parse()?;
    /// let mut actions = [0usize; 6];
    /// let count = position.board().empty().write_indices(position.size(), &mut actions)?;
    /// assert_eq!(actions[..count], [0, 2, 4, 5]);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    ///
    /// If `out` is too short. The board's area is always enough.
    #[inline]
    pub fn write_indices<T: From<u16>>(
        &self,
        size: Size,
        out: &mut [T],
    ) -> Result<usize, LengthError> {
        let room = &mut [0; _];
        let indices = self.list_indices(size, room);
        LengthError::check(indices.len(), out.len().min(indices.len()))?;
        out.iter_mut().zip(indices).for_each(|(slot, &index)| *slot = index.into());
        Ok(indices.len())
    }

    pub(crate) fn list_indices<'a>(&self, size: Size, room: &'a mut ListRoom) -> &'a [u16] {
        (*self & size.points()).list(core::array::from_fn(|y| y), size.width(), room)
    }

    /// Lists `y * stride + x` for each point, with the rows in this order.
    #[inline(always)]
    pub(crate) fn list<'a>(
        &self,
        order: [usize; SIDE],
        stride: usize,
        room: &'a mut ListRoom,
    ) -> &'a [u16] {
        let mut len = 0;
        // Unrolled, every shift is a constant, and the compiler can see that the list fits.
        unrolled!(turn in [0 1 2 3 4 5 6 7 8 9 10 11 12 13 14 15 16 17 18 19 20] {
            let row = self.row(order[turn]) as usize;
            if row != 0 {
                let start = u16x8::splat((order[turn] * stride) as u16);
                for x in [0, GROUP, 2 * GROUP] {
                    let entry = &ONES[(row >> x) % (1 << GROUP)];
                    let numbers = start + u16x8::splat(x as u16) + u16x8::from(*entry);
                    room[len..len + 8].copy_from_slice(numbers.as_array());
                    len += usize::from(entry[GROUP] % 8);
                }
            }
        });
        &room[..len]
    }
}
