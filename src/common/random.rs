//! Seeding and small generators. `build.rs` draws the Zobrist keys from here too.

/// SplitMix64's finaliser: a bijection in which every input bit reaches every output bit.
#[inline(always)]
pub(crate) const fn mix(mut word: u64) -> u64 {
    word = (word ^ (word >> 30)).wrapping_mul(0xBF58_476D_1CE4_E5B9);
    word = (word ^ (word >> 27)).wrapping_mul(0x94D0_49BB_1331_11EB);
    word ^ (word >> 31)
}

/// Steele, Lea and Flood's SplitMix64.
#[derive(Clone, Copy)]
pub(crate) struct SplitMix(u64);

impl SplitMix {
    #[inline(always)]
    pub(crate) const fn new(state: u64) -> Self {
        Self(state)
    }

    /// The stream of one game of a batch. It depends on nothing else, so batches split freely.
    #[inline(always)]
    pub(crate) const fn for_game(seed: u64, game: u64) -> Self {
        Self::new(mix(mix(seed ^ 0x5851_F42D_4C95_7F2D).wrapping_add(game)))
    }

    #[inline(always)]
    pub(crate) const fn next(&mut self) -> u64 {
        self.0 = self.0.wrapping_add(0x9E37_79B9_7F4A_7C15);
        mix(self.0)
    }
}

/// Maps 64 random bits to `0..count` by their high end, with a bias below `count / 2^64`.
#[inline(always)]
pub(crate) const fn below(random: u64, count: usize) -> usize {
    ((random as u128 * count as u128) >> 64) as usize
}

/// Knuth's 64-bit linear congruence. Only its high bits count, and it is ready at once after a
/// mispredicted branch.
#[inline(always)]
pub(crate) const fn congruent_step(state: u64) -> u64 {
    state.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1_442_695_040_888_963_407)
}
