//! Looking ahead in linear time.

/// Keeps the bytes that were looked at in vain in proportion to those that were used.
#[derive(Debug, Default)]
pub(super) struct Budget {
    wasted: usize,
}

impl Budget {
    /// How far to look ahead from `offset`, `most` at best. It is never more than half of what is
    /// left, so that one hopeless search leaves something for the next.
    pub(super) fn allowance(&self, offset: usize, most: usize) -> usize {
        let earned = offset.saturating_mul(4).saturating_add(4 * most);
        (earned.saturating_sub(self.wasted) / 2).min(most)
    }

    pub(super) const fn waste(&mut self, bytes: usize) {
        self.wasted = self.wasted.saturating_add(bytes);
    }
}

#[derive(Debug, Default)]
pub(super) struct Budgets {
    pub(super) value_ends: Budget,
    pub(super) game_ends: Budget,
}
