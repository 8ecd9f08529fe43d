//! Expanding bits into a network's input buffer, for both games.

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
#[expect(private_bounds, reason = "a public supertrait would leak its table")]
pub trait Element: Expand + Copy {}

pub(crate) trait Expand: Copy + 'static {
    /// The eight elements for each byte, lowest bit first.
    fn table() -> &'static [[Self; 8]; 256];

    #[inline(always)]
    fn of_bit(bit: u64) -> Self {
        Self::table()[bit as usize & 1][0]
    }
}

/// Keeps each entry within a cache line.
#[repr(align(64))]
struct Aligned<T>(T);

macro_rules! element {
    ($type:ty) => {
        impl Element for $type {}

        impl Expand for $type {
            #[inline(always)]
            fn table() -> &'static [[Self; 8]; 256] {
                static TABLE: Aligned<[[$type; 8]; 256]> = {
                    let mut table = [[0 as $type; 8]; 256];
                    let mut entry = 0;
                    while entry < 256 * 8 {
                        table[entry / 8][entry % 8] = (entry / 8 >> (entry % 8) & 1) as $type;
                        entry += 1;
                    }
                    Aligned(table)
                };
                &TABLE.0
            }
        }
    };
}

element!(u8);
element!(f32);

/// Takes one sample's bits, either in order or one by one.
pub(crate) trait Sink {
    /// Appends the low `count` bits of `bits`, whose other bits are zero. `count` is at most
    /// `8 * BYTES`, and `BYTES` at most 7.
    fn push<const BYTES: usize>(&mut self, bits: u64, count: usize);

    /// Writes what [`push`](Self::push) has held back.
    fn finish(self);

    fn clear(&mut self);

    fn set(&mut self, index: usize);
}

/// Writes an element for each bit, eight at a time at aligned addresses: rows of 19 would
/// otherwise split most stores in two.
pub(crate) struct Elements<'a, T> {
    out: &'a mut [T],
    /// Where the pending bits go. It starts before the buffer, and wraps, if that is not aligned.
    at: usize,
    pending: u64,
    count: usize,
}

impl<'a, T: Expand> Elements<'a, T> {
    #[inline(always)]
    pub(crate) fn new(out: &'a mut [T]) -> Self {
        let count = out.as_ptr().addr() / size_of::<T>() % 8;
        Self { out, at: count.wrapping_neg(), pending: 0, count }
    }
}

/// The ends of the buffer, where a whole group of stores does not fit.
#[inline(never)]
fn write_one_by_one<T: Expand>(out: &mut [T], at: usize, bits: u64, count: usize) {
    for bit in 0..count {
        if let Some(element) = out.get_mut(at.wrapping_add(bit)) {
            *element = T::of_bit(bits >> bit);
        }
    }
}

impl<T: Expand> Sink for Elements<'_, T> {
    #[inline(always)]
    fn push<const BYTES: usize>(&mut self, bits: u64, count: usize) {
        self.pending |= bits << self.count;
        self.count += count;
        let complete = self.count & !7;
        // Always `BYTES` stores, to spare a branch. The next push overwrites any surplus.
        match self.out.get_mut(self.at..).and_then(|rest| rest.get_mut(..8 * BYTES)) {
            Some(window) => {
                for (byte, eight) in window.as_chunks_mut().0.iter_mut().enumerate() {
                    *eight = T::table()[(self.pending >> (8 * byte)) as usize & 255];
                }
            }
            None => write_one_by_one(self.out, self.at, self.pending, complete),
        }
        self.at = self.at.wrapping_add(complete);
        self.pending >>= complete;
        self.count -= complete;
    }

    #[inline(always)]
    fn finish(self) {
        write_one_by_one(self.out, self.at, self.pending, self.count);
    }

    #[inline(always)]
    fn clear(&mut self) {
        self.out.fill(T::of_bit(0));
    }

    #[inline(always)]
    fn set(&mut self, index: usize) {
        self.out[index] = T::of_bit(1);
    }
}

/// Writes eight bits a byte, lowest first.
pub(crate) struct PackedBits<'a> {
    out: &'a mut [u8],
    pending: u64,
    count: usize,
}

impl<'a> PackedBits<'a> {
    #[inline(always)]
    pub(crate) fn new(out: &'a mut [u8]) -> Self {
        Self { out, pending: 0, count: 0 }
    }
}

impl Sink for PackedBits<'_> {
    #[inline(always)]
    fn push<const BYTES: usize>(&mut self, bits: u64, count: usize) {
        self.pending |= bits << self.count;
        self.count += count;
        let (bytes, complete) = (self.pending.to_le_bytes(), self.count / 8);
        match self.out.first_chunk_mut() {
            Some(window) => *window = bytes,
            None => self.out[..complete].copy_from_slice(&bytes[..complete]),
        }
        self.out = &mut core::mem::take(&mut self.out)[complete..];
        self.pending >>= 8 * complete;
        self.count %= 8;
    }

    #[inline(always)]
    fn finish(self) {
        if let Some(last) = self.out.first_mut() {
            *last = self.pending as u8;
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
