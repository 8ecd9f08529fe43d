//! The exponential, from additions and multiplications alone, so that every CPU gives the same bits.
//!
//! ```text
//! t = x / ln 2 = n + f        n is whole, and f is within a half of 0
//! e^x = 2^n * 2^f             n becomes a float's exponent, and 2^f is a polynomial
//! ```

use core::f32::consts::LOG2_E;

use crate::simd::{Floats, Simd};

/// From `2^-DEEPEST` down, results are 0. The rest stay normal floats even when a softmax divides
/// them by its sum. Subnormal ones are slow, and some programs have the CPU flush them.
const DEEPEST: f32 = 115.0;

/// Floats of this size are whole numbers. So adding it rounds, and leaves `n + DEEPEST` in the low bits.
const ROUNDER: f32 = 12_582_912.0 + DEEPEST;

/// As an exponent, `n + DEEPEST` gives 2^(n - 12), since a float's bias is 127. This makes up for it.
const LIFT: f32 = 4096.0;

/// `2^f` by rising powers, fitted for the least relative error. That is 1e-7.
#[expect(clippy::approx_constant, reason = "the fit moves it away from ln 2")]
const POLYNOMIAL: [f32; 6] =
    [1.0, 0.693_147, 0.240_222_42, 0.055_507_336, 0.009_671_516, 0.001_326_473_5];

/// `e^x` for `x` from -inf to 0. It is exactly 1 at 0, and never more.
#[inline(always)]
pub(crate) fn exp<S: Simd>(s: S, x: S::Floats) -> S::Floats {
    let t = (x * s.splat_float(LOG2_E)).max(s.splat_float(-DEEPEST));
    let rounded = t + s.splat_float(ROUNDER);
    let f = t - (rounded - s.splat_float(ROUNDER));
    // Taken in pairs, the terms need not wait for each other.
    let (low, middle, high, square) = (pair(s, f, 0), pair(s, f, 2), pair(s, f, 4), f * f);
    (low + square * (middle + square * high)) * rounded.low_bits_as_exponent()
}

/// Two terms of the polynomial from `first` on, without their common power of `f`.
#[inline(always)]
fn pair<S: Simd>(s: S, f: S::Floats, first: usize) -> S::Floats {
    s.splat_float(LIFT * POLYNOMIAL[first]) + f * s.splat_float(LIFT * POLYNOMIAL[first + 1])
}
