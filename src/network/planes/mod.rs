//! Expanding bits into a network's input buffer, for both games.
//!
//! A buffer holds one number, 0 or 1, for each point of each plane. The work has two steps. First
//! the bits are put in the buffer's order, in a [`Stream`]. That is cheap, because one instruction
//! moves 64 bits or more. Then each bit becomes a number, 32 at a time:
//!
//! ```text
//! two planes of 3 points    X . X  and  . X X
//! channels first            101 011     ->  1.0 0.0 1.0 0.0 1.0 1.0
//! channels last             10 01 11    ->  1.0 0.0 0.0 1.0 1.0 1.0
//! ```
//!
//! So the first step knows nothing of element types, and the second nothing of boards, symmetries
//! or channel orders. The second can also keep its stores aligned, wherever a plane starts.

mod stream;

pub(crate) use stream::Stream;

use wide::bytemuck::cast_slice_mut;

use crate::common::names::names;
use crate::simd::{Bf16, Cells, F16, I8};

/// The order of a sample's elements in a buffer.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Channels {
    /// Plane by plane, each in reading order (NCHW).
    #[default]
    First,
    /// Point by point in reading order, each with all its planes (NHWC).
    Last,
}

names! { Channels: First "first", Last "last" }

/// A type that planes expand into, as 0 and 1: `u8`, `f32`, `bool`, [`I8`], [`F16`] or [`Bf16`].
///
/// Only one integer and one float type are elements themselves, so that a buffer made by
/// `vec![0; n]` or `vec![0.0; n]` needs no type. The others are wrapped, at no cost:
///
/// ```
/// use rowbits::{Channels, F16, othello::{Board, Layout}};
///
/// let mut halves = [0u16; 3 * 64];
/// Layout::new(Channels::First).write(&[Board::START], F16::wrap(&mut halves))?;
/// assert_eq!(halves[28], 0x3C00);
/// # Ok::<(), rowbits::LengthError>(())
/// ```
#[expect(private_bounds, reason = "a public supertrait would leak its methods")]
pub trait Element: Expand + Copy {}

pub(crate) trait Expand: Sized {
    /// The same buffer without its type, so that the writers are compiled only once.
    fn cells(buffer: &mut [Self]) -> Cells<'_>;
}

macro_rules! elements {
    ($($type:ty => |$buffer:ident| $cells:expr;)*) => {$(
        impl Element for $type {}

        impl Expand for $type {
            #[inline]
            fn cells($buffer: &mut [Self]) -> Cells<'_> {
                $cells
            }
        }
    )*};
}

elements! {
    u8 => |buffer| Cells::bytes(buffer.into());
    f32 => |buffer| Cells::floats(buffer.into());
    bool => |buffer| Cells::bools(buffer);
    I8 => |buffer| Cells::bytes(cast_slice_mut::<_, u8>(buffer).into());
    F16 => |buffer| Cells::halves(cast_slice_mut::<_, u16>(buffer).into(), Self::ONE.0);
    Bf16 => |buffer| Cells::halves(cast_slice_mut::<_, u16>(buffer).into(), Self::ONE.0);
}
