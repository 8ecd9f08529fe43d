//! 32 bits as 32 numbers, for back ends without a way of their own.

use super::{Lanes, Shorts, Simd, WriteOnly};

/// The number of bits that are expanded at once.
pub(super) const BLOCK: usize = 32;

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

pub(super) static EIGHT_FLOATS: Aligned<[[f32; 8]; 256]> = table!(f32);

#[inline(always)]
pub(super) fn floats_by_table(bits: u32, mut out: WriteOnly<'_, f32>) {
    for byte in bits.to_le_bytes() {
        out.push(&EIGHT_FLOATS.0[usize::from(byte)]);
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::simd::{AnyBackend, on_backend};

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
                    s.write_floats(&bits.to_le_bytes(), floats.as_mut_slice().into());
                    (s.bits_to_bytes(bits), s.bits_to_halves(bits, 7), floats)
                });
                assert_eq!(found, expected, "{b}");
                assert_eq!(found.2.map(f32::to_bits), expected.2.map(f32::to_bits), "{b}");
            }
        }
    }
}
