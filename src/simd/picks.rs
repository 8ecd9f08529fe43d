//! Moving bits into any order that is known beforehand, such as a board's under a symmetry.
//!
//! A byte shuffle fetches, for each bit of the result, the byte that holds it. A mask then keeps that bit:
//!
//! ```text
//! wanted      bit 9      bit 2      bit 8
//! `bytes`     1          0          1
//! `masks`     00000010   00000100   00000001
//! ```

/// Where 32 bits come from.
#[derive(Clone, Copy)]
#[repr(C, align(64))]
pub(crate) struct Picks {
    pub(super) bytes: [u8; 32],
    pub(super) masks: [u8; 32],
}

impl Picks {
    pub(crate) const NOTHING: Self = Self { bytes: [0; 32], masks: [0; 32] };

    /// Makes bit `place` of the result bit `bit` of the source.
    pub(crate) const fn set(&mut self, place: usize, bit: usize) {
        (self.bytes[place], self.masks[place]) = ((bit / 8) as u8, 1 << (bit % 8));
    }

    pub(super) fn one_by_one(&self, source: &[u64]) -> u32 {
        self.bytes.iter().zip(self.masks).rfold(0, |bits, (&byte, mask)| {
            let found = source[usize::from(byte / 8)].to_le_bytes()[usize::from(byte % 8)];
            bits << 1 | u32::from(found & mask != 0)
        })
    }
}
