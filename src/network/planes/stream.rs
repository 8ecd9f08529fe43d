//! Bits on their way into a buffer.

use core::cell::Cell;

use crate::AnyBackend;
#[cfg(has_neon)]
use crate::simd::TwoWords;
use crate::simd::{Cells, FourWords, Simd, Words};

/// The most bits that may be pushed between two calls of [`Stream::drain`].
const ROOM: usize = 128 * 64;

/// A queue of bits, each of which becomes the next element of a buffer.
///
/// The queue starts as far into its first word as the buffer starts into an aligned block of 32
/// elements. From then on each half of a word fills exactly one such block.
pub(crate) struct Stream<'a> {
    backend: AnyBackend,
    /// The part of the buffer that is still to be written.
    out: Cells<'a>,
    /// Little-endian. The word that holds bit `end` is zero from there on; later ones are stale.
    words: [[u8; 8]; ROOM / 64 + 4],
    start: usize,
    end: usize,
}

impl<'a> Stream<'a> {
    #[inline(always)]
    pub(crate) fn new(backend: AnyBackend, out: Cells<'a>) -> Self {
        let start = out.place_in_block();
        Self { backend, out, words: [[0; 8]; _], start, end: start }
    }

    /// Writes out all whole words.
    #[inline(always)]
    pub(crate) fn drain(&mut self) {
        let whole = self.end / 64;
        if whole > 0 {
            self.out.write(self.backend, &self.words, self.start..64 * whole);
            (self.words[0], self.start, self.end) = (self.words[whole], 0, self.end % 64);
        }
    }

    /// Drains, unless `bits` more fit already.
    #[cfg(feature = "alloc")]
    #[inline(always)]
    pub(crate) fn make_room(&mut self, bits: usize) {
        if self.end + bits > ROOM {
            self.drain();
        }
    }

    /// Writes out all that is left.
    #[inline(always)]
    pub(crate) fn finish(&mut self) {
        self.out.write(self.backend, &self.words, self.start..self.end);
    }

    /// Appends `count` bits, 64 at most. The higher ones of `bits` must be zero.
    #[inline(always)]
    pub(crate) fn push(&mut self, bits: u64, count: usize) {
        self.push_words(&[bits], count);
    }

    /// Appends the first `count` bits of `words`, which has no further word and no further one.
    #[inline(always)]
    pub(crate) fn push_words(&mut self, words: &[u64], count: usize) {
        let (shift, out) = (self.end % 64, &mut self.words[self.end / 64..][..=words.len()]);
        let (Some(first), Some(last)) = (words.first(), words.last()) else { return };
        let spill = |word: u64| word >> 1 >> (63 - shift);
        out[0] = (u64::from_le_bytes(out[0]) | first << shift).to_le_bytes();
        // No step waits for the one before, so a long run is shifted in vectors.
        for index in 1..words.len() {
            out[index] = (spill(words[index - 1]) | words[index] << shift).to_le_bytes();
        }
        out[words.len()] = spill(*last).to_le_bytes();
        self.end += count;
    }

    /// [`push_lanes`](Self::push_lanes) for the two lanes of six NEON registers.
    #[cfg(has_neon)]
    #[inline(always)]
    pub(crate) fn push_two(&mut self, words: &[TwoWords; 6], count: usize, total: usize) {
        let starts = [self.end, self.end + count];
        let up = TwoWords::new(starts.map(|start| start as u64 % 64));
        let down = up - TwoWords::new([64; 2]);
        let mut shifted = [words[5].shifted(down); 6];
        for index in 0..5 {
            shifted[index] = words[index].shifted(down) | words[index + 1].shifted(up);
        }
        let (first, [a, b, c, d, e, f]) = (words[0].shifted(up).to_array(), shifted);
        let rest = [a.interleave(b), c.interleave(d), e.interleave(f)];
        for lane in 0..2 {
            let out = &mut self.words[starts[lane] / 64..][..7];
            out[0] = (u64::from_le_bytes(out[0]) | first[lane]).to_le_bytes();
            for (out, two) in out[1..].as_chunks_mut().0.iter_mut().zip(&rest) {
                *out = two[lane].to_array().map(u64::to_le_bytes);
            }
        }
        self.end += total;
    }

    /// [`push_words`](Self::push_words) for each of the four lanes in turn. Only the first `total`
    /// of all those bits count, and the others must be zero.
    #[inline(always)]
    pub(crate) fn push_lanes<S: Simd>(
        &mut self,
        s: S,
        words: &[S::Words],
        count: usize,
        total: usize,
    ) {
        let starts = [self.end, self.end + count, self.end + 2 * count, self.end + 3 * count];
        let [a, b, c, d] = starts;
        let shifts = s.words([a as u64, b as u64, c as u64, d as u64]) & s.splat(63);
        let (up, down) = (shifts.to_array(), (shifts ^ s.splat(63)).to_array());
        let (all, len) = (Cell::from_mut(&mut self.words[..]).as_slice_of_cells(), words.len());
        let from = |start: usize| &all[start / 64..][..=len];
        let outs = [from(a), from(b), from(c), from(d)];
        // A lane's last words are where the next one starts. Going backwards, it writes them first.
        let mut later = s.splat(0);
        for index in (0..len).rev() {
            let word = words[index];
            let shifted = (later | (word >> 1).shr_each(down)).to_array();
            for lane in 0..4 {
                outs[lane][index + 1].set(shifted[lane].to_le_bytes());
            }
            later = word.shl_each(up);
        }
        for (out, first) in outs.into_iter().zip(later.to_array()) {
            out[0].set((u64::from_le_bytes(out[0].get()) | first).to_le_bytes());
        }
        self.end += total;
    }
}
