//! Random numbers for a game in each 16-bit lane.

use super::{Lanes, Native, Shorts};

/// A number below each lane's `count`, or 0 for a count of 0. It takes 32 random bits, so the bias is
/// below `count / 2^32`. `state` is that of Chris Doty-Humphrey's `sfc16`: three words and a counter.
#[inline(always)]
pub(crate) fn draw_below<N: Native>(
    n: N,
    state: &mut [N::Shorts; 4],
    count: N::Shorts,
) -> N::Shorts {
    let (high, low, sign) = (next(n, state), next(n, state), n.splat_short(1 << 15));
    // The top 16 bits of a 32 x 16-bit product. A comparison gives -1 for the carry.
    let fraction = high.mul_low(count);
    let carry = (fraction ^ sign).exceeds((fraction + low.mul_high(count)) ^ sign);
    high.mul_high(count) - carry
}

#[inline(always)]
fn next<N: Native>(n: N, state: &mut [N::Shorts; 4]) -> N::Shorts {
    let [a, b, c, counter] = *state;
    let output = a + b + counter;
    *state = [b ^ (b >> 5), c + (c << 3), (c << 6 | c >> 10) + output, counter + n.splat_short(1)];
    output
}
