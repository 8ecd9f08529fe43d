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
#[expect(private_bounds, reason = "a public supertrait would leak its methods")]
pub trait Element: Expand + Copy {}

pub(crate) trait Expand: Copy {
    fn of_bit(bit: bool) -> Self;

    /// One element for each bit, lowest first.
    fn expand(byte: u8) -> [Self; 8];

    /// Expands a whole word if the back end has something better than [`expand`](Self::expand).
    fn expand_word<S: Simd>(s: S, word: u64, out: &mut [Self; 64]) -> bool;
}

/// Keeps each entry within a cache line.
#[repr(align(64))]
struct Aligned<T>(T);

macro_rules! element {
    ($type:ty, $expand_word:expr) => {
        impl Element for $type {}

        impl Expand for $type {
            #[inline(always)]
            fn of_bit(bit: bool) -> Self {
                u8::from(bit).into()
            }

            #[inline(always)]
            fn expand(byte: u8) -> [Self; 8] {
                static TABLE: Aligned<[[$type; 8]; 256]> = {
                    let mut table = [[0 as $type; 8]; 256];
                    let mut entry = 0;
                    while entry < 256 * 8 {
                        table[entry / 8][entry % 8] = (entry / 8 >> (entry % 8) & 1) as $type;
                        entry += 1;
                    }
                    Aligned(table)
                };
                TABLE.0[usize::from(byte)]
            }

            #[inline(always)]
            fn expand_word<S: Simd>(s: S, word: u64, out: &mut [Self; 64]) -> bool {
                $expand_word(s, word, out)
            }
        }
    };
}

element!(u8, |_, _, _| false);
element!(f32, S::expand_to_floats);

/// Takes one sample's bits, either in order or one by one.
pub(crate) trait Sink: Sized {
    fn pending(&mut self) -> &mut Pending;

    /// Writes the next 64 bits, or as many as there is room for.
    fn write(&mut self, word: u64);

    /// Appends the first `count` bits of `words`, whose other bits are zero.
    #[inline(always)]
    fn push(&mut self, words: &[u64], count: usize) {
        for &word in &words[..count / 64] {
            let full = self.pending().push_word(word);
            self.write(full);
        }
        if let Some(full) = self.pending().push_part(words[count / 64], count % 64) {
            self.write(full);
        }
    }

    /// Writes what [`push`](Self::push) has held back.
    #[inline(always)]
    fn finish(mut self) {
        let Pending { bits, count } = *self.pending();
        if count > 0 {
            self.write(bits);
        }
    }

    fn clear(&mut self);

    fn set(&mut self, index: usize);
}

/// Gathers bits into whole words.
#[derive(Default)]
pub(crate) struct Pending {
    bits: u64,
    count: usize,
}

impl Pending {
    #[inline(always)]
    fn push_word(&mut self, bits: u64) -> u64 {
        let word = self.bits | bits << self.count;
        self.bits = bits >> 1 >> (63 - self.count);
        word
    }

    #[inline(always)]
    fn push_part(&mut self, bits: u64, count: usize) -> Option<u64> {
        let word = self.push_word(bits);
        let is_full = self.count + count >= 64;
        self.count = (self.count + count) % 64;
        if !is_full {
            self.bits = word;
        }
        is_full.then_some(word)
    }
}

/// Writes an element for each bit, 64 at a time at aligned addresses: rows of 19 would otherwise
/// split most stores in two.
pub(crate) struct Elements<'a, S, T> {
    simd: S,
    out: &'a mut [T],
    /// Where the pending bits go. It starts before the buffer, and wraps, if that is not aligned.
    at: usize,
    pending: Pending,
}

impl<'a, S, T> Elements<'a, S, T> {
    #[inline(always)]
    pub(crate) fn new(simd: S, out: &'a mut [T]) -> Self {
        let count = out.as_ptr().addr() / size_of::<T>() % 8;
        Self { simd, out, at: count.wrapping_neg(), pending: Pending { bits: 0, count } }
    }
}

/// Writes what fits of a word at either end of the buffer.
#[cold]
#[inline(never)]
fn write_clipped<T: Expand>(out: &mut [T], at: usize, word: u64) {
    let skipped = if at > out.len() { at.wrapping_neg() } else { 0 };
    let (rest, mut word) = (&mut out[at.wrapping_add(skipped)..], word >> skipped);
    let len = rest.len().min(64 - skipped);
    let (eights, last) = rest[..len].as_chunks_mut::<8>();
    for eight in eights {
        *eight = T::expand(word as u8);
        word >>= 8;
    }
    for (place, element) in last.iter_mut().enumerate() {
        *element = T::of_bit(word >> place & 1 != 0);
    }
}

impl<S: Simd, T: Expand> Sink for Elements<'_, S, T> {
    #[inline(always)]
    fn pending(&mut self) -> &mut Pending {
        &mut self.pending
    }

    #[inline(always)]
    fn write(&mut self, word: u64) {
        match self.out.get_mut(self.at..).and_then(<[T]>::first_chunk_mut::<64>) {
            Some(window) => {
                if !T::expand_word(self.simd, word, window) {
                    for (eight, byte) in window.as_chunks_mut().0.iter_mut().zip(word.to_le_bytes())
                    {
                        *eight = T::expand(byte);
                    }
                }
            }
            None => write_clipped(self.out, self.at, word),
        }
        self.at = self.at.wrapping_add(64);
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
    pending: Pending,
}

impl<'a> PackedBits<'a> {
    #[inline(always)]
    pub(crate) fn new(out: &'a mut [u8]) -> Self {
        Self { out, pending: Pending::default() }
    }
}

impl Sink for PackedBits<'_> {
    #[inline(always)]
    fn pending(&mut self) -> &mut Pending {
        &mut self.pending
    }

    #[inline(always)]
    fn write(&mut self, word: u64) {
        let out = core::mem::take(&mut self.out);
        if out.len() >= 8 {
            out[..8].copy_from_slice(&word.to_le_bytes());
            self.out = &mut out[8..];
        } else {
            out.copy_from_slice(&word.to_le_bytes()[..out.len()]);
        }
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
