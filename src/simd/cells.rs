//! The last step of writing planes: one number for each bit, in a buffer of any type.

use core::ops::Range;

use super::expand::BLOCK;
use super::{AnyBackend, Picks, Simd, WriteOnly, on_backend};

impl<T: Copy + Default> WriteOnly<'_, T> {
    /// Writes an element for each bit from bit `start`, which is below 32. `expand` writes a block.
    #[inline(always)]
    fn fill(self, bits: &[[u8; 4]], start: usize, expand: impl Fn(&[u8; 4], WriteOnly<'_, T>)) {
        let from_bit = |bit: usize| {
            let [low, high] = [bits[bit / 32], bits[bit / 32 + 1]];
            let both =
                u64::from(u32::from_le_bytes(high)) << 32 | u64::from(u32::from_le_bytes(low));
            ((both >> (bit % 32)) as u32).to_le_bytes()
        };
        let (out, skipped) = (self.0, start.wrapping_neg() % BLOCK);
        let Some(last) = out.len().checked_sub(BLOCK) else {
            let (mut block, len) = ([T::default(); BLOCK], out.len());
            expand(&from_bit(start), block.as_mut_slice().into());
            return WriteOnly(out).push(&block[..len]);
        };
        // The two ends are stored where they fall, overlapping the aligned blocks between them.
        if let Some(block) = out.first_chunk_mut::<BLOCK>().filter(|_| skipped != 0) {
            expand(&from_bit(start), WriteOnly(block));
        }
        let (blocks, rest) = out[skipped..].as_chunks_mut::<BLOCK>();
        let is_ragged = !rest.is_empty();
        let (mut blocks, mut bits) = (blocks, &bits[usize::from(skipped != 0)..]);
        // The compiler leaves this loop rolled for AArch64, where counting is a fifth of its work.
        if cfg!(has_neon) {
            let (fours, rest) = blocks.as_chunks_mut::<4>();
            for ([a, b, c, d], bits) in fours.iter_mut().zip(bits.as_chunks::<4>().0) {
                expand(&bits[0], WriteOnly(a));
                expand(&bits[1], WriteOnly(b));
                expand(&bits[2], WriteOnly(c));
                expand(&bits[3], WriteOnly(d));
            }
            (bits, blocks) = (&bits[4 * fours.len()..], rest);
        }
        for (block, bits) in blocks.iter_mut().zip(bits) {
            expand(bits, WriteOnly(block));
        }
        if let Some(block) = out.last_chunk_mut::<BLOCK>().filter(|_| is_ragged) {
            expand(&from_bit(start + last), WriteOnly(block));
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

    /// The same buffer, for a while.
    #[cfg(feature = "search")]
    pub(crate) const fn reborrow(&mut self) -> Cells<'_> {
        Cells(match &mut self.0 {
            Typed::Bytes(out) => Typed::Bytes(out.reborrow()),
            Typed::Halves(out, one) => Typed::Halves(out.reborrow(), *one),
            Typed::Floats(out) => Typed::Floats(out.reborrow()),
            Typed::Bits(out) => Typed::Bits(out.reborrow()),
        })
    }

    /// Fills the buffer with `count` bits of `source` and then a 1. Each of `table` picks the next 32, and its
    /// last picks the last 32. There are 32 to 511.
    #[inline(always)]
    pub(crate) fn write_picked<S: Simd>(
        &mut self,
        s: S,
        source: &[u64; 8],
        table: &[Picks],
        count: usize,
    ) {
        let Some((last, whole)) = table.split_last() else { return };
        if let Typed::Bytes(WriteOnly(out)) = &mut self.0 {
            for (block, picks) in out.as_chunks_mut::<BLOCK>().0.iter_mut().zip(whole) {
                WriteOnly(block).push(&s.pick_bytes(source, picks));
            }
            let mut end = WriteOnly(&mut out[count - BLOCK..]);
            end.push(&s.pick_bytes(source, last));
            return end.push(&[1]);
        }
        let mut words = [[0; 8]; 10];
        let blocks = words.as_flattened_mut().as_chunks_mut().0;
        for (block, picks) in blocks.iter_mut().zip(whole) {
            *block = s.pick_bits(source, picks).to_le_bytes();
        }
        let end =
            (1 << BLOCK | u64::from(s.pick_bits(source, last))) >> (BLOCK * table.len() - count);
        blocks[whole.len()..][..2].as_flattened_mut().copy_from_slice(&end.to_le_bytes());
        self.write(s.erased(), &words, 0..count + 1);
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
                    block.push(&s.bits_to_bytes(u32::from_le_bytes(*bits)));
                });
            }
            Typed::Halves(out, one) => {
                let one = *one;
                out.take(len).fill(bits, start, #[inline(always)] |bits, mut block| {
                    block.push(&s.bits_to_halves(u32::from_le_bytes(*bits), one));
                });
            }
            Typed::Floats(out) => {
                out.take(len).fill(bits, start, #[inline(always)] |bits, block| s.write_floats(bits, block));
            }
            Typed::Bits(out) => out.push(&bytes[..len.div_ceil(8)]),
        });
    }
}
