//! Word tricks that both games use.

/// At `[byte][n]`: where the byte's `n`th set bit is, counting from 0.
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

/// Where a word's set bit number `rank` is: rank 1 of `0b1010` is at 3. The word must have it.
///
/// PDEP is slow on older AMD. So each byte gets the count of ones up to and including itself, one
/// subtraction finds the first count above `rank`, and a table finishes within that byte.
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
