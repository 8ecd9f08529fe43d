//! The number types that a caller's buffer can hold, besides Rust's own.

use wide::bytemuck::{Pod, Zeroable, cast_slice, cast_slice_mut};

/// An `i8` as an [`Element`](crate::Element).
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[repr(transparent)]
pub struct I8(pub i8);

/// The bits of an IEEE 754 half-precision float, as an [`Element`](crate::Element).
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[repr(transparent)]
pub struct F16(pub u16);

/// The bits of a bfloat16, as an [`Element`](crate::Element).
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[repr(transparent)]
pub struct Bf16(pub u16);

impl F16 {
    /// 1.0.
    pub const ONE: Self = Self(0x3C00);
}

impl Bf16 {
    /// 1.0.
    pub const ONE: Self = Self(0x3F80);
}

macro_rules! wrappers {
    ($($wrapper:ident($inner:ty)),*) => {$(
        // SAFETY: it is a transparent wrapper of an integer.
        unsafe impl Zeroable for $wrapper {}
        // SAFETY: likewise.
        unsafe impl Pod for $wrapper {}

        impl $wrapper {
            /// The same buffer, as elements.
            #[inline]
            pub fn wrap(buffer: &mut [$inner]) -> &mut [Self] {
                cast_slice_mut(buffer)
            }

            /// [`wrap`](Self::wrap) for a buffer that is only read, such as a network's logits.
            #[inline]
            #[must_use]
            pub fn view(buffer: &[$inner]) -> &[Self] {
                cast_slice(buffer)
            }
        }
    )*};
}

wrappers!(I8(i8), F16(u16), Bf16(u16));
