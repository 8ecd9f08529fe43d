//! Summing one value from each of many tables, without a bounds check for each.

use super::{SHORT_LANES, Simd};

/// The most tables.
pub(crate) const MOST_TABLES: usize = 4 * SHORT_LANES;

/// The places in a slice of a vector's worth of values.
#[derive(Clone, Copy)]
#[repr(C, align(64))]
pub(crate) struct Places(pub(super) [u32; SHORT_LANES]);

/// Where tables lie in one slice of values. No place that it can give is beyond `len`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[repr(C, align(32))]
pub(crate) struct Lookups {
    /// By table: where it starts, and its greatest index. Both are 0 past `count`.
    offsets: [u32; MOST_TABLES],
    greatest: [u16; MOST_TABLES],
    count: usize,
    len: usize,
}

impl Lookups {
    pub(crate) const NONE: Self =
        Self { offsets: [0; MOST_TABLES], greatest: [0; MOST_TABLES], count: 0, len: 0 };

    /// Adds a table of `greatest + 1` values, unless there is no room. It may share those of an earlier one.
    pub(crate) fn push(&mut self, offset: u32, greatest: u16) -> Option<()> {
        // Gathers take signed places.
        assert!(offset < 1 << 30);
        *self.offsets.get_mut(self.count)? = offset;
        self.greatest[self.count] = greatest;
        self.count += 1;
        self.len = self.len.max(offset as usize + usize::from(greatest) + 1);
        Some(())
    }

    pub(crate) fn offsets(&self) -> &[u32] {
        &self.offsets[..self.count]
    }

    /// The number of values in all tables.
    pub(crate) const fn len(&self) -> usize {
        self.len
    }

    /// The sum of each table's value at its index, or at its last if that is less. It is 0 unless there are
    /// `len` values, and at least two.
    #[inline(always)]
    pub(crate) fn sum<S: Simd>(&self, s: S, indices: &[u16; MOST_TABLES], values: &[i16]) -> i32 {
        if values.len() != self.len || self.len < 2 {
            return 0;
        }
        let (mut sum, mut read) = (self.sum_of::<S, 0, 3>(s, indices, values), 48);
        if self.count > 48 {
            (sum, read) = (sum + self.sum_of::<S, 48, 1>(s, indices, values), MOST_TABLES);
        }
        // Lanes without a table have read the first value.
        sum - (read - self.count) as i32 * i32::from(values[0])
    }

    /// There are `len` values, and at least two.
    #[inline(always)]
    fn sum_of<S: Simd, const FIRST: usize, const VECTORS: usize>(
        &self,
        s: S,
        indices: &[u16; MOST_TABLES],
        values: &[i16],
    ) -> i32 {
        let mut places = [Places([0; SHORT_LANES]); VECTORS];
        for (vector, Places(places)) in places.iter_mut().enumerate() {
            for (lane, place) in (FIRST + vector * SHORT_LANES..).zip(places) {
                *place = self.offsets[lane] + u32::from(indices[lane].min(self.greatest[lane]));
            }
        }
        // SAFETY: `push` keeps `len` above each place, and `sum` has compared it with the values' length.
        unsafe { s.sum_at(&places, values) }
    }
}

/// [`Simd::sum_at`] without a gather.
///
/// # Safety
///
/// As there.
#[inline(always)]
pub(super) unsafe fn sum_one_by_one(places: &[Places], values: &[i16]) -> i32 {
    let mut sums = [0; 4];
    for Places(places) in places {
        for (pair, two) in places.as_chunks::<2>().0.iter().enumerate() {
            // SAFETY: `Places` aligns each pair, and the caller vouches for each place. Plain reads would
            // have the optimiser move lanes in and out of vectors, which is slower than loading them.
            unsafe {
                // One load for two places leaves the CPU more for the values.
                let two = two.as_ptr().cast::<u64>().read_volatile();
                for (half, place) in [two as u32, (two >> 32) as u32].into_iter().enumerate() {
                    let value = values.as_ptr().add(place as usize).read_volatile();
                    sums[pair % 2 * 2 + half] += i32::from(value);
                }
            }
        }
    }
    sums.iter().sum()
}
