//! Word tricks that both games use.

/// At `[byte][n]`: the place of the byte's one number `n`.
static NTH_IN_BYTE: [[u8; 8]; 256] = {
    let mut places = [[0; 8]; 256];
    let mut entry = 0;
    while entry < 256 * 8 {
        let (byte, bit) = (entry / 8, entry % 8);
        if byte >> bit & 1 != 0 {
            places[byte][(byte & ((1 << bit) - 1)).count_ones() as usize] = bit as u8;
        }
        entry += 1;
    }
    places
};

/// The place of one number `rank`, from 0, in a word that has it. PDEP is slow on older AMD, so
/// this compares `rank` with all eight running byte counts in one subtraction.
#[inline]
pub(crate) const fn nth_one(word: u64, rank: u32) -> usize {
    const BYTES: u64 = u64::MAX / 255;
    let twos = word - ((word >> 1) & (0x55 * BYTES));
    let fours = (twos & (0x33 * BYTES)) + ((twos >> 2) & (0x33 * BYTES));
    let running = ((fours + (fours >> 4)) & (0x0F * BYTES)).wrapping_mul(BYTES);
    let beyond = !((rank as u64 | 0x80) * BYTES - running) & (0x80 * BYTES);
    let shift = beyond.trailing_zeros() & 56;
    let rank = rank as usize - ((running << 8 >> shift) & 255) as usize;
    shift as usize + NTH_IN_BYTE[(word >> shift) as usize & 255][rank % 8] as usize
}
