//! A caller's buffer, and the last step of writing planes: one number for each bit.

use core::mem::{MaybeUninit, take};
use core::ops::Range;

use super::{AnyBackend, Lanes, Shorts, Simd, on_backend};
use crate::{Bf16, F16, I8};

/// Elements are written in blocks of this many.
const BLOCK: usize = 32;

/// A type with the size and alignment of `T`.
///
/// # Safety
///
/// Any bits must be a value of both types.
pub(crate) unsafe trait SameLayout<T> {}

macro_rules! integer_wrappers {
    ($($from:ty => $to:ty),*) => {$(
        // SAFETY: each is an integer of the other's size, or a transparent wrapper of one.
        unsafe impl SameLayout<$to> for $from {}
    )*};
}

integer_wrappers!(i8 => I8, I8 => u8, u16 => F16, F16 => u16, u16 => Bf16, Bf16 => u16);

#[inline(always)]
pub(crate) fn same_layout<T: SameLayout<U>, U>(slice: &mut [T]) -> &mut [U] {
    // SAFETY: the trait promises it.
    unsafe { core::slice::from_raw_parts_mut(slice.as_mut_ptr().cast(), slice.len()) }
}

/// A buffer that may be uninitialised, as a C caller's is. It is never read, and only values are
/// written to it, so one that was initialised stays so.
#[derive(Debug, Default)]
pub(crate) struct WriteOnly<'a, T>(&'a mut [MaybeUninit<T>]);

impl<'a, T: Copy> From<&'a mut [T]> for WriteOnly<'a, T> {
    #[inline(always)]
    fn from(buffer: &'a mut [T]) -> Self {
        // SAFETY: the layouts are the same, and nothing here writes an uninitialised value.
        Self(unsafe { core::slice::from_raw_parts_mut(buffer.as_mut_ptr().cast(), buffer.len()) })
    }
}

impl<'a, T: Copy> WriteOnly<'a, T> {
    #[cfg(feature = "capi")]
    pub(crate) const fn uninitialized(buffer: &'a mut [MaybeUninit<T>]) -> Self {
        Self(buffer)
    }

    #[inline(always)]
    pub(crate) const fn len(&self) -> usize {
        self.0.len()
    }

    /// Splits off the first `len` elements.
    #[inline(always)]
    pub(crate) fn take(&mut self, len: usize) -> Self {
        let (front, rest) = take(&mut self.0).split_at_mut(len);
        self.0 = rest;
        Self(front)
    }

    /// Writes the first elements, and leaves them behind.
    #[inline(always)]
    pub(crate) fn push(&mut self, values: &[T]) {
        let out = self.take(values.len()).0;
        // SAFETY: the lengths are equal, and `out` is borrowed mutably, so they do not overlap.
        unsafe { values.as_ptr().copy_to_nonoverlapping(out.as_mut_ptr().cast(), values.len()) }
    }

    /// Writes an element for each bit from bit `start`, which is below 32. `expand` writes a block.
    #[inline(always)]
    fn fill(self, bits: &[[u8; 4]], start: usize, expand: impl Fn(u32, WriteOnly<'_, T>))
    where
        T: Default,
    {
        let from_bit = |bit: usize| {
            let [low, high] = [bits[bit / 32], bits[bit / 32 + 1]];
            let both =
                u64::from(u32::from_le_bytes(high)) << 32 | u64::from(u32::from_le_bytes(low));
            (both >> (bit % 32)) as u32
        };
        let (out, skipped) = (self.0, start.wrapping_neg() % BLOCK);
        let Some(last) = out.len().checked_sub(BLOCK) else {
            let (mut block, len) = ([T::default(); BLOCK], out.len());
            expand(from_bit(start), block.as_mut_slice().into());
            return WriteOnly(out).push(&block[..len]);
        };
        // The two ends are stored where they fall, overlapping the aligned blocks between them.
        if let Some(block) = out.first_chunk_mut::<BLOCK>().filter(|_| skipped != 0) {
            expand(from_bit(start), WriteOnly(block));
        }
        let (blocks, rest) = out[skipped..].as_chunks_mut::<BLOCK>();
        let is_ragged = !rest.is_empty();
        for (block, &bits) in blocks.iter_mut().zip(&bits[usize::from(skipped != 0)..]) {
            expand(u32::from_le_bytes(bits), WriteOnly(block));
        }
        if let Some(block) = out.last_chunk_mut::<BLOCK>().filter(|_| is_ragged) {
            expand(from_bit(start + last), WriteOnly(block));
        }
    }
}

/// A buffer of any element type. Only 0 and 1 are written to it.
#[derive(Debug)]
pub(crate) struct Cells<'a>(Typed<'a>);

#[derive(Debug)]
enum Typed<'a> {
    /// They may be `bool`s.
    Bytes(WriteOnly<'a, u8>),
    /// With the bits of 1.0.
    Halves(WriteOnly<'a, u16>, u16),
    Floats(WriteOnly<'a, f32>),
    /// Eight elements a byte.
    Bits(WriteOnly<'a, u8>),
}

impl<'a> Cells<'a> {
    #[inline(always)]
    pub(crate) const fn bytes(out: WriteOnly<'a, u8>) -> Self {
        Self(Typed::Bytes(out))
    }

    #[inline(always)]
    pub(crate) fn bools(out: &'a mut [bool]) -> Self {
        // SAFETY: a `bool` is a byte of 0 or 1, and nothing else is written to `Typed::Bytes`.
        let bytes = unsafe { core::slice::from_raw_parts_mut(out.as_mut_ptr().cast(), out.len()) };
        Self::bytes(WriteOnly(bytes))
    }

    #[inline(always)]
    pub(crate) const fn halves(out: WriteOnly<'a, u16>, one: u16) -> Self {
        Self(Typed::Halves(out, one))
    }

    #[inline(always)]
    pub(crate) const fn floats(out: WriteOnly<'a, f32>) -> Self {
        Self(Typed::Floats(out))
    }

    #[inline(always)]
    pub(crate) const fn bits(out: WriteOnly<'a, u8>) -> Self {
        Self(Typed::Bits(out))
    }

    /// The length of the caller's slice.
    #[inline(always)]
    pub(crate) const fn len(&self) -> usize {
        match &self.0 {
            Typed::Bytes(out) | Typed::Bits(out) => out.len(),
            Typed::Halves(out, _) => out.len(),
            Typed::Floats(out) => out.len(),
        }
    }

    /// The number of bits that one item of the caller's slice stands for.
    #[inline(always)]
    pub(crate) const fn bits_each(&self) -> usize {
        if matches!(self.0, Typed::Bits(_)) { 8 } else { 1 }
    }

    /// How far into an aligned block the buffer starts.
    #[inline(always)]
    pub(crate) fn place_in_block(&self) -> usize {
        match &self.0 {
            Typed::Bytes(out) => out.0.as_ptr().addr() % BLOCK,
            Typed::Halves(out, _) => out.0.as_ptr().addr() / 2 % BLOCK,
            Typed::Floats(out) => out.0.as_ptr().addr() / 4 % BLOCK,
            Typed::Bits(_) => 0,
        }
    }

    /// Splits off the first `len` items.
    #[cfg(feature = "alloc")]
    pub(crate) fn take(&mut self, len: usize) -> Self {
        Self(match &mut self.0 {
            Typed::Bytes(out) => Typed::Bytes(out.take(len)),
            Typed::Halves(out, one) => Typed::Halves(out.take(len), *one),
            Typed::Floats(out) => Typed::Floats(out.take(len)),
            Typed::Bits(out) => Typed::Bits(out.take(len)),
        })
    }

    /// Writes the first elements from a range of bits, and leaves them behind. The range starts
    /// below 32, and `words` has a spare one after it.
    #[inline(never)]
    pub(crate) fn write(&mut self, b: AnyBackend, words: &[[u8; 8]], range: Range<usize>) {
        let (bytes, start, len) = (words.as_flattened(), range.start, range.len());
        let bits = bytes.as_chunks().0;
        on_backend!(b: AnyBackend, |s| match &mut self.0 {
            Typed::Bytes(out) => {
                out.take(len).fill(bits, start, #[inline(always)] |bits, mut block| {
                    block.push(&s.bits_to_bytes(bits));
                });
            }
            Typed::Halves(out, one) => {
                let one = *one;
                out.take(len).fill(bits, start, #[inline(always)] |bits, mut block| {
                    block.push(&s.bits_to_halves(bits, one));
                });
            }
            Typed::Floats(out) => {
                out.take(len).fill(bits, start, #[inline(always)] |bits, block| s.write_floats(bits, block));
            }
            Typed::Bits(out) => out.push(&bytes[..len.div_ceil(8)]),
        });
    }
}

/// Every lane gets a copy of 16 bits, and tests its own.
#[inline(always)]
pub(super) fn halves_by_comparison<S: Simd>(s: S, bits: u32, one: u16) -> [u16; BLOCK] {
    let own = s.shorts(core::array::from_fn(|lane| 1 << lane));
    let mut halves = [0; BLOCK];
    for (index, sixteen) in halves.as_chunks_mut().0.iter_mut().enumerate() {
        let copies = s.splat_short((bits >> (16 * index)) as u16);
        *sixteen = ((copies & own).equals(own) & s.splat_short(one)).to_array();
    }
    halves
}

/// A value that starts a cache line.
#[repr(align(64))]
pub(super) struct Aligned<T>(pub(super) T);

/// A table of the eight numbers for each of the 256 bytes, for back ends that have nothing better.
macro_rules! table {
    ($type:ty) => {{
        let mut table = [[0 as $type; 8]; 256];
        let mut entry = 0;
        while entry < 256 * 8 {
            table[entry / 8][entry % 8] = (entry / 8 >> (entry % 8) & 1) as $type;
            entry += 1;
        }
        Aligned(table)
    }};
}

#[inline(always)]
pub(super) fn bytes_by_table(bits: u32) -> [u8; BLOCK] {
    static TABLE: Aligned<[[u8; 8]; 256]> = table!(u8);
    wide::bytemuck::cast(bits.to_le_bytes().map(|byte| TABLE.0[usize::from(byte)]))
}

#[inline(always)]
pub(super) fn floats_by_table(bits: u32, mut out: WriteOnly<'_, f32>) {
    static TABLE: Aligned<[[f32; 8]; 256]> = table!(f32);
    for byte in bits.to_le_bytes() {
        out.push(&TABLE.0[usize::from(byte)]);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_bit_becomes_its_own_element() {
        let mut random = fastrand::Rng::with_seed(1);
        let single_bits = (0..32).flat_map(|bit| [1 << bit, !(1 << bit)]);
        for bits in single_bits.chain(core::iter::repeat_with(|| random.u32(..)).take(200)) {
            let bytes: [u8; BLOCK] = core::array::from_fn(|bit| (bits >> bit & 1) as u8);
            let expected = (bytes, bytes.map(|bit| 7 * u16::from(bit)), bytes.map(f32::from));
            for b in AnyBackend::available() {
                let found = on_backend!(b: AnyBackend, |s| {
                    let mut floats = [0.5; BLOCK];
                    s.write_floats(bits, floats.as_mut_slice().into());
                    (s.bits_to_bytes(bits), s.bits_to_halves(bits, 7), floats)
                });
                assert_eq!(found, expected, "{b}");
                assert_eq!(found.2.map(f32::to_bits), expected.2.map(f32::to_bits), "{b}");
            }
        }
    }
}
