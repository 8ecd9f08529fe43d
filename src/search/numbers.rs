//! Arithmetic for a descent. It takes no branch on its numbers, none of which is NaN.

use core::f64::consts::{LN_2, LOG2_E};

use super::tree::Id;

#[inline(always)]
pub(super) fn greater(a: f64, b: f64) -> f64 {
    if a > b { a } else { b }
}

#[inline(always)]
pub(super) fn lesser(a: f64, b: f64) -> f64 {
    if a < b { a } else { b }
}

/// The first child with the highest score, and that score.
///
/// Most nodes have one child. Since the first is taken without a comparison, the CPU can go on to the next
/// level while this one's divisions are still under way.
#[inline(always)]
pub(super) fn first_highest<T: Copy + PartialOrd>(
    mut scores: impl Iterator<Item = (Id, T)>,
) -> Option<(Id, T)> {
    let (mut best, mut highest) = scores.next()?;
    for (id, score) in scores {
        best = core::hint::select_unpredictable(score > highest, id, best);
        highest = if score > highest { score } else { highest };
    }
    Some((best, highest))
}

/// `e^x` for `x` from -inf to 0: the [priors' method](crate::network::priors::exp) in `f64`, with Taylor's series.
#[inline(always)]
pub(super) fn exp(x: f64) -> f64 {
    /// Adding this rounds to a whole number, and leaves that as a biased exponent in the low bits.
    const ROUNDER: f64 = (3u64 << 51) as f64 + 1023.0;
    const SERIES: [f64; 12] = {
        let (mut terms, mut power) = ([1.0; 12], 1);
        while power < terms.len() {
            terms[power] = terms[power - 1] * LN_2 / power as f64;
            power += 1;
        }
        terms
    };

    let t = greater(x * LOG2_E, -1023.0);
    let rounded = t + ROUNDER;
    let f = t - (rounded - ROUNDER);
    let (square, pair) = (f * f, |first: usize| SERIES[first] + f * SERIES[first + 1]);
    let (fourth, four) = (square * square, |first: usize| pair(first) + square * pair(first + 2));
    (four(0) + fourth * (four(4) + fourth * four(8))) * f64::from_bits(rounded.to_bits() << 52)
}

#[cfg(test)]
mod tests {
    use super::exp;

    #[test]
    fn the_exponential_is_close_to_libms() {
        assert_eq!([0.0, -720.0, -1e300, f64::NEG_INFINITY].map(exp), [1.0, 0.0, 0.0, 0.0]);
        for x in (0..70_000).map(|step| f64::from(step) / -100.0) {
            assert!((exp(x) / libm::exp(x) - 1.0).abs() < 2e-14 - 3e-16 * x, "{x}");
        }
    }
}
