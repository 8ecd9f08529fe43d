//! Each vector operation, on each back end, against what it means for one lane.

use core::array::from_fn;

use super::{AnyBackend, Lanes, Shorts, Simd, Words, on_backend};
use crate::random::SplitMix;

/// Random words, with the lanes that tend to go wrong well represented.
fn samples() -> impl Iterator<Item = [[u64; 4]; 2]> {
    let mut random = SplitMix::new(1);
    let mut word = move || match random.next() % 8 {
        0 => 0,
        1 => u64::MAX,
        2 => 1 << (random.next() % 64),
        3 => 0x8000_7FFF_8000_0001,
        _ => random.next(),
    };
    (0..2000).map(move |_| from_fn(|_| from_fn(|_| word()))).chain([[[0; 4]; 2]])
}

macro_rules! check_lanes {
    ($lane:ty, $a:ident, $b:ident, $x:ident, $y:ident, $shift:ident) => {
        let each = |op: &dyn Fn($lane, $lane) -> $lane| from_fn(|i| op($a[i], $b[i]));
        let mask = |holds: bool| if holds { <$lane>::MAX } else { 0 };
        assert_eq!($x.to_array(), $a);
        assert_eq!(($x & $y).to_array(), each(&|a, b| a & b));
        assert_eq!(($x | $y).to_array(), each(&|a, b| a | b));
        assert_eq!(($x ^ $y).to_array(), each(&|a, b| a ^ b));
        assert_eq!(($x + $y).to_array(), each(&<$lane>::wrapping_add));
        assert_eq!(($x - $y).to_array(), each(&<$lane>::wrapping_sub));
        assert_eq!(($x << $shift).to_array(), each(&|a, _| a << $shift));
        assert_eq!(($x >> $shift).to_array(), each(&|a, _| a >> $shift));
        assert_eq!($x.without($y).to_array(), each(&|a, b| a & !b));
        assert_eq!($x.equals($y).to_array(), each(&|a, b| mask(a == b)));
        assert_eq!(
            $x.exceeds($y).to_array(),
            each(&|a, b| mask(a.cast_signed() > b.cast_signed()))
        );
        assert_eq!($x.count_ones().to_array(), each(&|a, _| a.count_ones() as $lane));
        assert_eq!($x.is_zero(), $a.iter().all(|&lane| lane == 0));
        assert_eq!($x.is_subset($y), (0..$a.len()).all(|i| $a[i] & !$b[i] == 0));
        assert!($x.is_subset($x | $y));
    };
}

fn check_words<S: Simd>(s: S, [a, b]: [[u64; 4]; 2], shift: u32) {
    let (x, y) = (s.words(a), s.words(b));
    check_lanes!(u64, a, b, x, y, shift);
    let counts = b.map(|word| word % 64);
    assert_eq!(s.splat(a[0]).to_array(), [a[0]; 4]);
    assert_eq!(x.pinned().to_array(), a);
    assert_eq!(x.shl_each(counts).to_array(), from_fn(|i| a[i] << counts[i]));
    assert_eq!(x.shr_each(counts).to_array(), from_fn(|i| a[i] >> counts[i]));
    assert_eq!(
        x.interleave(y).map(Words::to_array),
        [[a[0], b[0], a[2], b[2]], [a[1], b[1], a[3], b[3]]]
    );
    assert_eq!(x.rotate_up(shift).to_array(), [a[3] << shift, a[0], a[1], a[2]]);
    assert_eq!(x.rotate_down(shift).to_array(), [a[1], a[2], a[3], a[0] >> shift]);
    let by_byte = a.map(|word| word.to_le_bytes().map(|byte| byte.count_ones() as u8));
    assert_eq!(x.count_bytes().to_array(), by_byte.map(u64::from_le_bytes));
    let small = a.map(|word| word & 0x1F1F_1F1F_1F1F_1F1F);
    let sums = small.map(|word| word.to_le_bytes().map(u64::from).iter().sum());
    assert_eq!(s.words(small).sum_bytes().to_array(), sums);
    assert_eq!(
        x.mul_low_halves(y).to_array(),
        from_fn(|i| u64::from(a[i] as u32) * u64::from(b[i] as u32))
    );
    assert_eq!(x.occupied_lanes(), (0..4).map(|i| u32::from(a[i] != 0) << i).sum());
    assert_eq!(x.sum_lanes(), a.into_iter().fold(0, u64::wrapping_add));
    assert_eq!(x.or_lanes(), a[0] | a[1] | a[2] | a[3]);
    assert_eq!(s.or_across(x).to_array(), [x.or_lanes(); 4]);
    let zeros = a
        .map(u64::to_le_bytes)
        .as_flattened()
        .iter()
        .rfold(0, |bits, &byte| bits << 1 | u32::from(byte == 0));
    assert!(s.zero_bytes(x).is_none_or(|found| found == zeros));
    let ones = |words: [u64; 4]| words.map(u64::count_ones).iter().sum::<u32>() as usize;
    assert_eq!(x.count_both(y), ones(a) + ones(b));
    assert_eq!(Words::count_pairs([x, y], [y, y]), [ones(a) + ones(b), 2 * ones(b)]);
}

fn check_shorts<S: Simd>(s: S, words: [[u64; 4]; 2], shift: u32) {
    let [a, b]: [[u16; 16]; 2] =
        words.map(|words| from_fn(|i| (words[i / 4] >> (i % 4 * 16)) as u16));
    let (x, y) = (s.shorts(a), s.shorts(b));
    check_lanes!(u16, a, b, x, y, shift);
    assert_eq!(s.splat_short(a[0]).to_array(), [a[0]; 16]);
    let products: [u32; 16] = from_fn(|i| u32::from(a[i]) * u32::from(b[i]));
    assert_eq!(x.mul_low(y).to_array(), products.map(|product| product as u16));
    assert_eq!(x.mul_high(y).to_array(), products.map(|product| (product >> 16) as u16));
}

#[test]
fn operations_mean_what_they_do_on_integers() {
    for b in AnyBackend::available() {
        let one_bit =
            (0..256).map(|bit| [from_fn(|lane| u64::from(lane == bit / 64) << (bit % 64)), [0; 4]]);
        for (shift, words) in (0..).zip(samples().chain(one_bit)) {
            on_backend!(b: AnyBackend, |s| {
                check_words(s, words, shift % 64);
                check_shorts(s, words, shift % 16);
            });
        }
    }
}
