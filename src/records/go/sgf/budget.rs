//! Looking ahead in linear time.

/// Limits looking ahead, so that no file takes quadratic time. Each byte read earns four bytes of
/// looking ahead, and a search that finds nothing is charged for the bytes that it covered.
#[derive(Debug, Default)]
pub(super) struct Budget {
    wasted: usize,
}

impl Budget {
    /// How far to look ahead from `offset`: `most`, or half of the remaining budget if that is
    /// less, so that one fruitless search leaves something for the next.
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
