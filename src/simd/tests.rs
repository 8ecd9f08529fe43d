//! Each vector operation, on each back end, against what it means for one lane.

use core::array::from_fn;

use wide::bytemuck::{cast, cast_slice, cast_slice_mut};

use super::{
    AnyBackend, Bytes, Floats, FourWords, LaneArray, Lanes, Native, Of256, Pair, Picks, Shorts,
    Simd, Words, on_backend, three_way,
};
use crate::common::random::SplitMix;

/// Random words, with the lanes that tend to go wrong well represented.
fn samples() -> impl Iterator<Item = [[u64; 8]; 2]> {
    let mut random = SplitMix::new(1);
    let mut word = move || match random.next() % 8 {
        0 => 0,
        1 => u64::MAX,
        2 => 1 << (random.next() % 64),
        3 => 0x8000_7FFF_8000_0001,
        _ => random.next(),
    };
    let one_bit =
        (0..512).map(|bit| [from_fn(|lane| u64::from(lane == bit / 64) << (bit % 64)), [0; 8]]);
    let extremes = [[[0; 8]; 2], [[u64::MAX; 8]; 2]];
    (0..600).map(move |_| from_fn(|_| from_fn(|_| word()))).chain(one_bit).chain(extremes)
}

/// Asserts that every lane of a vector is the expression's value for its number.
macro_rules! assert_lanes {
    ($vector:expr, |$i:ident| $lane:expr) => {
        for ($i, &found) in $vector.to_array().as_ref().iter().enumerate() {
            assert_eq!(found, $lane, "lane {} of {}", $i, stringify!($vector));
        }
    };
}

macro_rules! check_lanes {
    ($lane:ty, $a:ident, $b:ident, $x:ident, $y:ident, $shift:ident) => {
        let mask = |holds: bool| if holds { <$lane>::MAX } else { 0 };
        let mut lanes = 0..$x.to_array().as_ref().len();
        assert_lanes!($x, |i| $a[i]);
        assert_lanes!($x & $y, |i| $a[i] & $b[i]);
        assert_lanes!($x | $y, |i| $a[i] | $b[i]);
        assert_lanes!($x ^ $y, |i| $a[i] ^ $b[i]);
        assert_lanes!($x + $y, |i| $a[i].wrapping_add($b[i]));
        assert_lanes!($x - $y, |i| $a[i].wrapping_sub($b[i]));
        assert_lanes!($x << $shift, |i| $a[i] << $shift);
        assert_lanes!($x >> $shift, |i| $a[i] >> $shift);
        assert_lanes!($x.without($y), |i| $a[i] & !$b[i]);
        assert_lanes!($x.equals($y), |i| mask($a[i] == $b[i]));
        assert_lanes!($x.exceeds($y), |i| mask($a[i].cast_signed() > $b[i].cast_signed()));
        assert_lanes!($x.count_ones(), |i| $a[i].count_ones() as $lane);
        let z = $x + ($y >> 1);
        assert_lanes!(three_way!(|$x, $y, z| ($x & $y) | (z ^ ($x & z))), |i| {
            let c = $a[i].wrapping_add($b[i] >> 1);
            ($a[i] & $b[i]) | (c & !$a[i])
        });
        assert_lanes!($x.with_masked($x | $y, z), |i| $a[i]
            | ($b[i] & $a[i].wrapping_add($b[i] >> 1)));
        assert_lanes!($x.with_unmasked($x | $y, z), |i| $a[i]
            | ($b[i] & !$a[i].wrapping_add($b[i] >> 1)));
        assert_lanes!(z.replaced($x, $y), |i| ($a[i] & $b[i])
            | ($a[i].wrapping_add($b[i] >> 1) & !$b[i]));
        assert_eq!($x.is_zero(), lanes.clone().all(|i| $a[i] == 0));
        assert_eq!($x.is_subset($y), lanes.all(|i| $a[i] & !$b[i] == 0));
        assert!($x.is_subset($x | $y));
    };
}

fn ones(words: &[u64]) -> usize {
    words.iter().map(|word| word.count_ones() as usize).sum()
}

fn occupied(words: &[u64]) -> u32 {
    words.iter().rfold(0, |bits, &word| bits << 1 | u32::from(word != 0))
}

/// `x` and `y` hold the first words of `a` and `b`.
fn check_words<V: Words>([x, y]: [V; 2], [a, b]: [[u64; 8]; 2], shift: u32) {
    check_lanes!(u64, a, b, x, y, shift);
    assert_lanes!(x.filled_with(b[0]), |i| b[0]);
    assert_lanes!(x.pinned(), |i| a[i]);
    if let Some(reversed) = x.reversed_bits() {
        assert_lanes!(reversed, |i| a[i].reverse_bits());
    }
    assert_lanes!(x.count_bytes(), |i| u64::from_le_bytes(
        a[i].to_le_bytes().map(|byte| byte.count_ones() as u8)
    ));
    let small = 0x1F1F_1F1F_1F1F_1F1F;
    assert_lanes!((x & x.filled_with(small)).sum_bytes(), |i| (a[i] & small)
        .to_le_bytes()
        .map(u64::from)
        .iter()
        .sum());
    assert_eq!(x.sum_lanes(), a.into_iter().take(V::Array::LEN).fold(0, u64::wrapping_add));
}

fn check_four_words<W: FourWords>(new: impl Fn([u64; 4]) -> W, words: [[u64; 8]; 2], shift: u32) {
    let [a, b]: [[u64; 4]; 2] = words.map(|words| from_fn(|i| words[i]));
    let (x, y) = (new(a), new(b));
    let counts = b.map(|word| word % 64);
    assert_lanes!(x.shl_each(counts), |i| a[i] << counts[i]);
    assert_lanes!(x.shr_each(counts), |i| a[i] >> counts[i]);
    assert_eq!(
        x.interleave(y).map(Words::to_array),
        [[a[0], b[0], a[2], b[2]], [a[1], b[1], a[3], b[3]]]
    );
    assert_eq!(x.rotate_up(shift).to_array(), [a[3] << shift, a[0], a[1], a[2]]);
    assert_eq!(x.rotate_down(shift).to_array(), [a[1], a[2], a[3], a[0] >> shift]);
    if let Some(highest) = x.highest_ones() {
        assert_lanes!(highest, |i| a[i].checked_ilog2().map_or(0, |bit| 1 << bit));
    }
    assert_eq!(x.occupied_lanes(), occupied(&a));
    assert_eq!(x.or_lanes(), a[0] | a[1] | a[2] | a[3]);
    assert_lanes!(x.count_ones_with(y), |i| u64::from(a[i].count_ones() + b[i].count_ones()));
    assert_eq!(x.count_both(y), ones(&a) + ones(&b));
    assert_eq!(FourWords::count_pairs([x, y], [y, y]), [ones(&a) + ones(&b), 2 * ones(&b)]);
}

fn check_back_end<S: Simd>(s: S, [a, b]: [[u64; 8]; 2]) {
    let four: [u64; 4] = from_fn(|i| a[i]);
    assert_eq!(s.or_across(s.words(four)).to_array(), [a[0] | a[1] | a[2] | a[3]; 4]);
    let bytes = four.map(u64::to_le_bytes);
    let zeros =
        bytes.as_flattened().iter().rfold(0, |bits, &byte| bits << 1 | u32::from(byte == 0));
    assert!(s.zero_bytes(s.words(four)).is_none_or(|found| found == zeros));
    check_picks(s, &a, cast(b));
    check_picks(s, &[a[0], a[1]], cast(b));
}

fn check_picks<S: Simd, const WORDS: usize>(s: S, source: &[u64; WORDS], bits: [u16; 32]) {
    let (mut picks, bits) = (Picks::NOTHING, bits.map(|bit| usize::from(bit) % (64 * WORDS)));
    (0..32).for_each(|place| picks.set(place, bits[place]));
    let expected = bits.map(|bit| (source[bit / 64] >> (bit % 64)) as u8 & 1);
    assert_eq!(s.pick_bytes(source, &picks), expected);
    assert_eq!(from_fn(|place| (s.pick_bits(source, &picks) >> place) as u8 & 1), expected);
}

fn pair<S: Simd>(s: S, [a, b, c, d, e, f, g, h]: [u64; 8]) -> Pair<S::SetWords> {
    Pair::new(s.set_words([a, b, c, d]), s.set_words([e, f, g, h]))
}

/// How far bits go is the back end's choice, between one step and all the way.
fn check_columns<S: Simd>(s: S, [a, b]: [[u64; 8]; 2], shift: u32) {
    let (seeds, region) = (pair(s, a), pair(s, a) | pair(s, b));
    let crossed = |words: Pair<_>| words.halves_rotated::<true, true>(shift);
    let step = |words: Pair<_>| words | ((words.halves_swapped() | crossed(words)) & region);
    let filled = seeds.fill_columns(crossed(seeds), region);
    assert!(
        step(seeds).is_subset(filled)
            && filled.is_subset((0..5).fold(seeds, |words, _| step(words)))
    );
}

fn check_bytes<N: Native<Shorts: Bytes>>(n: N, words: [[u64; 8]; 2]) {
    let [a, b]: [[u8; 64]; 2] = cast(words);
    let [x, y] = [a, b].map(|bytes| {
        let mut lanes = <N::Shorts as Shorts>::Array::default();
        cast_slice_mut(lanes.as_mut()).iter_mut().zip(bytes).for_each(|(slot, byte)| *slot = byte);
        n.shorts(lanes)
    });
    let check = |name: &str, found: N::Shorts, byte: &dyn Fn(usize) -> u8| {
        for (i, &found) in cast_slice::<_, u8>(found.to_array().as_ref()).iter().enumerate() {
            assert_eq!(found, byte(i), "byte {i} of {name}");
        }
    };
    let mask = |holds: bool| if holds { u8::MAX } else { 0 };
    check("add", x.add_bytes(y), &|i| a[i].wrapping_add(b[i]));
    check("equals", x.equals_bytes(y), &|i| mask(a[i] == b[i]));
    check("exceeds", x.exceeds_bytes(y), &|i| mask(a[i].cast_signed() > b[i].cast_signed()));
    check("count", x.count_bytes(), &|i| a[i].count_ones() as u8);
    for (half, found) in x.interleave_bytes(y).into_iter().enumerate() {
        check("interleave", found, &|i| [a, b][i % 2][i / 16 * 16 + 8 * half + i % 16 / 2]);
    }
    if let Some(reversed) = x.reversed_bytes() {
        check("reversed", reversed, &|i| a[i].reverse_bits());
    }
}

fn check_pair<S: Simd>(s: S, words: [[u64; 8]; 2], shift: u32) {
    let [x, y] = words.map(|words| pair(s, words));
    check_words([x, y], words, shift);
    let [a, b, c, d, e, f, g, h] = words[0];
    assert_eq!(x.halves_swapped().to_array(), [e, f, g, h, a, b, c, d]);
    let (up, down) = (h << shift, a >> shift);
    assert_eq!(x.halves_rotated::<true, false>(shift).to_array(), [up, e, f, g, a, b, c, d]);
    assert_eq!(x.halves_rotated::<false, true>(shift).to_array(), [e, f, g, h, b, c, d, down]);
    assert_eq!(x.halves_rotated::<true, true>(shift).to_array(), [up, e, f, g, b, c, d, down]);
    assert_eq!(
        x.reversed_halves_rotated(shift.into()).to_array(),
        [h >> shift, e, f, g, b, c, d, a << shift]
    );
    assert_lanes!(x.halves_added(), |i| words[0][i].wrapping_add(words[0][i + 4]));
    assert_lanes!(x.halves_joined(), |i| words[0][i] | words[0][i ^ 4]);
    assert_eq!(x.occupied_words(), occupied(&words[0]));
    if let Some(marks) = x.mark_first_occupied() {
        assert_lanes!(marks, |i| u64::from(i as u32 == occupied(&words[0]).trailing_zeros()));
    }
    assert_eq!(x.count(), ones(&words[0]));
    assert_eq!(Pair::count_each([x, y]), [ones(&words[0]), ones(&words[1])]);
}

fn check_shorts<N: Native>(n: N, words: [[u64; 8]; 2], shift: u32) {
    let [a, b]: [[u16; 32]; 2] =
        words.map(|words| from_fn(|i| (words[i / 4] >> (i % 4 * 16)) as u16));
    let [x, y] = [a, b].map(|lanes| {
        let mut first = <N::Shorts as Shorts>::Array::default();
        first.as_mut().iter_mut().zip(lanes).for_each(|(slot, lane)| *slot = lane);
        n.shorts(first)
    });
    check_lanes!(u16, a, b, x, y, shift);
    assert_lanes!(n.splat_short(a[0]), |i| a[0]);
    #[cfg(feature = "alloc")]
    assert_eq!(Some(&x.least()), x.to_array().as_ref().iter().min());
    assert_lanes!(x.mul_low(y), |i| a[i].wrapping_mul(b[i]));
    assert_lanes!(x.mul_high(y), |i| ((u32::from(a[i]) * u32::from(b[i])) >> 16) as u16);
}

fn check_width<N: Native>(n: N, words @ [a, b]: [[u64; 8]; 2], shift: u32) {
    check_words([n.words(|i| a[i]), n.words(|i| b[i])], words, shift % 64);
    check_shorts(n, words, shift % 16);
    assert_lanes!(n.splat(a[0]), |i| a[0]);
    let [x, y] = n.unzip(|i| [a[i], b[i]]);
    assert_lanes!(x, |i| a[i]);
    assert_lanes!(y, |i| b[i]);
    let mut pairs = [None; 8];
    n.zip([x, y], |i, pair| pairs[i] = Some(pair));
    assert_eq!(pairs, from_fn(|i| (i < N::WORD_LANES).then_some([a[i], b[i]])));
}

/// Any bits but a NaN's, whose sign and payload differ between CPUs. Every third lane is the same in both.
fn check_floats<S: Simd>(s: S, words: [[u64; 8]; 2]) {
    let [a, other]: [[f32; 16]; 2] = words.map(|words| {
        from_fn(|i| f32::from_bits((words[i / 2] >> (i % 2 * 32)) as u32))
            .map(|float| if float.is_nan() { f32::NEG_INFINITY } else { float })
    });
    let b: [f32; 16] = from_fn(|i| if i % 3 == 0 { a[i] } else { other[i] });
    let (x, y, lanes) = (s.floats(a), s.floats(b), words[1][0] as u16);
    let same = |found: f32, expected: f32| {
        found.to_bits() == expected.to_bits() || found.is_nan() && expected.is_nan()
    };
    let check = |name: &str, found: S::Floats, lane: &dyn Fn(usize) -> f32| {
        for (i, found) in found.to_array().into_iter().enumerate() {
            assert!(same(found, lane(i)), "lane {i} of {name}: {found} for {}", lane(i));
        }
    };
    check("floats", x, &|i| a[i]);
    check("splat", s.splat_float(a[1]), &|_| a[1]);
    check("+", x + y, &|i| a[i] + b[i]);
    check("-", x - y, &|i| a[i] - b[i]);
    check("*", x * y, &|i| a[i] * b[i]);
    check("only", x.only(lanes, y), &|i| if lanes >> i & 1 == 1 { a[i] } else { b[i] });
    check("marked", s.splat_float(7.0).marked_like(x, y), &|i| {
        if a[i] == b[i] { b[i] } else { 7.0 }
    });
    check("exponent", x.low_bits_as_exponent(), &|i| f32::from_bits(a[i].to_bits() << 23));
    assert_lanes!(x.max(y), |i| a[i].max(b[i]));
    assert_eq!(x.equal_lanes(y), (0..16).map(|i| u16::from(a[i] == b[i]) << i).sum());
    assert_eq!(x.greatest(), a.into_iter().fold(f32::NEG_INFINITY, f32::max));
    // Near each other in size, so that the order of the additions shows in the last bit.
    let near = a.map(|float| f32::from_bits(float.to_bits() & 0x80FF_FFFF | 0x3F00_0000));
    let four = |i: usize| (near[i] + near[i + 8]) + (near[i + 4] + near[i + 12]);
    assert!(same(s.floats(near).sum(), (four(0) + four(2)) + (four(1) + four(3))));
}

#[test]
fn operations_mean_what_they_do_on_plain_numbers() {
    for b in AnyBackend::available() {
        for (shift, words) in (0..).zip(samples()) {
            on_backend!(b: AnyBackend, |s| {
                check_four_words(|lanes| s.words(lanes), words, shift % 64);
                check_four_words(|lanes| s.set_words(lanes), words, shift % 64);
                check_back_end(s, words);
                check_columns(s, words, shift % 64);
                check_bytes(s.native(), words);
                check_pair(s, words, shift % 64);
                check_floats(s, words);
                check_width(Of256(s), words, shift);
                check_width(s.native(), words, shift);
            });
        }
    }
}
