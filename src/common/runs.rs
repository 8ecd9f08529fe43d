//! Runs of ones in a 64-bit word: the chains of one-dimensional Go.

/// The run of ones in `word` that holds bit number `bit`, or 0 if that bit is clear or above 63.
///
/// ```
/// use rowbits::runs::run_at;
///
/// assert_eq!(run_at(0b1101_1100, 3), 0b0001_1100);
/// assert_eq!(run_at(0xF << 60, 61), 0xF << 60);
/// assert_eq!(run_at(0b0110, 3), 0);
/// ```
#[inline]
#[must_use]
pub const fn run_at(word: u64, bit: u32) -> u64 {
    if bit > 63 || word >> bit & 1 == 0 {
        return 0;
    }
    // The run starts just above the highest zero below the bit.
    let zeros_below = !word & ((1 << bit) - 1);
    fill_up(word, 1 << (64 - zeros_below.leading_zeros()))
}

/// Every run of ones in `word` that shares a bit with `seeds`, in constant time.
///
/// ```
/// use rowbits::runs::runs_touching;
///
/// assert_eq!(runs_touching(0b1110_1101_0111, 0b0100_0010_0010), 0b1110_0000_0111);
/// ```
#[inline]
#[must_use]
pub const fn runs_touching(word: u64, seeds: u64) -> u64 {
    let seeds = seeds & word;
    // Carries only travel upward, so the other half of each run is filled in a mirror.
    fill_up(word, seeds) | fill_up(word.reverse_bits(), seeds.reverse_bits()).reverse_bits()
}

/// Adding a seed sends a carry through its run, which clears the run from there upward.
#[inline(always)]
const fn fill_up(word: u64, seeds: u64) -> u64 {
    seeds | (word & !word.wrapping_add(seeds))
}
