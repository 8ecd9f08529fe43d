//! Expanding bits into a network's input buffer, for both games.

use crate::simd::Simd;

/// The order of a sample's elements in a buffer.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Channels {
    /// Plane by plane, each in reading order (NCHW).
    #[default]
    First,
    /// Point by point in reading order, each with all its planes (NHWC).
    Last,
}

/// A number type that planes expand into, as 0 and 1: `u8` or `f32`.
// Another primitive would change what callers' `vec![0; n]` infers. New types must be newtypes.
#[expect(private_bounds, reason = "a public supertrait would leak its methods")]
pub trait Element: Expand + Copy {}

pub(crate) trait Expand: Copy {
    fn of_bit(bit: bool) -> Self;

    /// One element for each of the eight bits from bit `first`, which is below 24.
    fn expand<S: Simd>(s: S, bits: u32, first: u32) -> [Self; 8];
}

/// Keeps each entry within a cache line.
#[repr(align(64))]
struct Aligned<T>(T);

macro_rules! element {
    ($type:ty, $without_table:expr) => {
        impl Element for $type {}

        impl Expand for $type {
            #[inline(always)]
            fn of_bit(bit: bool) -> Self {
                u8::from(bit).into()
            }

            #[inline(always)]
            fn expand<S: Simd>(s: S, bits: u32, first: u32) -> [Self; 8] {
                static TABLE: Aligned<[[$type; 8]; 256]> = {
                    let mut table = [[0 as $type; 8]; 256];
                    let mut entry = 0;
                    while entry < 256 * 8 {
                        table[entry / 8][entry % 8] = (entry / 8 >> (entry % 8) & 1) as $type;
                        entry += 1;
                    }
                    Aligned(table)
                };
                match $without_table(s, bits, first) {
                    Some(elements) => elements,
                    None => TABLE.0[usize::from((bits >> first) as u8)],
                }
            }
        }
    };
}

element!(u8, |_, _, _| None);
element!(f32, S::expand_to_floats);

/// A little-endian word, so that a slice of them can be read from any byte.
pub(crate) type Word = [u8; 8];

/// Takes one sample's bits, either in order or one by one.
pub(crate) trait Sink: Sized {
    /// Appends the first `count` bits of `words`. At least 32 zeros follow them.
    fn push(&mut self, words: &[Word], count: usize);

    /// Writes what [`push`](Self::push) has held back.
    #[inline(always)]
    fn finish(self) {}

    fn clear(&mut self);

    fn set(&mut self, index: usize);
}

/// Writes an element for each bit.
pub(crate) struct Elements<'a, S, T> {
    simd: S,
    out: &'a mut [T],
}

impl<'a, S, T> Elements<'a, S, T> {
    #[inline(always)]
    pub(crate) fn new(simd: S, out: &'a mut [T]) -> Self {
        Self { simd, out }
    }
}

#[inline(always)]
fn bits_from(bytes: &[u8], byte: usize) -> u32 {
    bytes[byte..].first_chunk().map_or(0, |&four| u32::from_le_bytes(four))
}

impl<S: Simd, T: Expand> Sink for Elements<'_, S, T> {
    /// A plane starts anywhere, and a store across two cache lines costs double. So only its ends
    /// are stored where they fall, overlapping the aligned stores between them.
    #[inline(always)]
    fn push(&mut self, words: &[Word], count: usize) {
        let (s, bytes) = (self.simd, words.as_flattened());
        let (plane, rest) = core::mem::take(&mut self.out).split_at_mut(count);
        self.out = rest;
        let Some(last) = count.checked_sub(8) else {
            for (place, element) in plane.iter_mut().enumerate() {
                *element = T::of_bit(bytes[0] >> place & 1 != 0);
            }
            return;
        };
        plane[..8].copy_from_slice(&T::expand(s, bits_from(bytes, 0), 0));
        let skip = 8 - plane.as_ptr().addr() / size_of::<T>() % 8;
        let (sixteens, _) = plane[skip..][..last / 16 * 16].as_chunks_mut::<16>();
        for (index, sixteen) in sixteens.iter_mut().enumerate() {
            let bits = bits_from(bytes, 2 * index);
            sixteen[..8].copy_from_slice(&T::expand(s, bits, skip as u32));
            sixteen[8..].copy_from_slice(&T::expand(s, bits, skip as u32 + 8));
        }
        // What is left lies within the last three eights, and on 19x19 within the last.
        for back in [16, 8, 0] {
            if last % 16 + 7 > back {
                let start = last.saturating_sub(back);
                let eight = T::expand(s, bits_from(bytes, start / 8), start as u32 % 8);
                plane[start..][..8].copy_from_slice(&eight);
            }
        }
    }

    #[inline(always)]
    fn clear(&mut self) {
        self.out.fill(T::of_bit(false));
    }

    #[inline(always)]
    fn set(&mut self, index: usize) {
        self.out[index] = T::of_bit(true);
    }
}

/// Writes eight bits a byte, lowest first.
pub(crate) struct PackedBits<'a> {
    out: &'a mut [u8],
    /// Less than a word of bits that are not written yet, and their number.
    pending: (u64, usize),
}

impl<'a> PackedBits<'a> {
    #[inline(always)]
    pub(crate) fn new(out: &'a mut [u8]) -> Self {
        Self { out, pending: (0, 0) }
    }
}

impl Sink for PackedBits<'_> {
    #[inline(always)]
    fn push(&mut self, words: &[Word], count: usize) {
        for (index, &word) in words[..count.div_ceil(64)].iter().enumerate() {
            let (bits, (held, held_count)) = (u64::from_le_bytes(word), self.pending);
            let (joined, total) =
                (held | bits << held_count, held_count + (count - 64 * index).min(64));
            self.pending = (joined, total % 64);
            if total >= 64 {
                let (full, rest) = core::mem::take(&mut self.out).split_at_mut(8);
                full.copy_from_slice(&joined.to_le_bytes());
                self.out = rest;
                self.pending.0 = bits >> 1 >> (63 - held_count);
            }
        }
    }

    #[inline(always)]
    fn finish(self) {
        self.out.copy_from_slice(&self.pending.0.to_le_bytes()[..self.out.len()]);
    }

    #[inline(always)]
    fn clear(&mut self) {
        self.out.fill(0);
    }

    #[inline(always)]
    fn set(&mut self, index: usize) {
        self.out[index / 8] |= 1 << (index % 8);
    }
}
