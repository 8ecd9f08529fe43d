//! A sample's bits in the order of its buffer, with channels first or last.
//!
//! Channels last is a transposition: the planes are rows of a table of bits, and the buffer wants
//! its columns. A column of up to 32 planes is called a point's cell here. Cells are made for 256
//! points at a time, 64 in each lane, and joined end to end.

use super::planes::{
    Joiner, PLANE_WORDS, View, plane, swap_quarters, transpose_bytes, transpose_words,
};
use crate::go::coords::bit_layout::unrolled;
use crate::go::{PointSet, Size};
use crate::network::planes::Stream;
use crate::simd::{Simd, Token, Words, on_backend};
use crate::{AnyBackend, Channels};

/// The most planes that a cell holds.
const CELL: usize = 32;
/// The points whose cells are made together.
const POINTS: usize = 4 * 64;

/// Up to 32 planes, in fours as [`View::planes`] makes them.
type Planes<S> = [[<S as Simd>::Words; PLANE_WORDS + 1]; CELL / 4];

/// Pushes a plane for each set.
#[inline(never)]
pub(crate) fn push_planes(
    b: AnyBackend,
    stream: &mut Stream<'_>,
    (view, channels): (&View, Channels),
    sets: &[PointSet],
) {
    on_backend!(b: AnyBackend, |s| match channels {
        #[cfg(has_neon)]
        Channels::First if matches!(crate::simd::Sealed::token(s), Token::Neon(_)) && view.is_upright_19() => {
            super::plane_pairs::push_upright_19(stream, sets);
        }
        // Without vectors, four sets at once would only overflow the registers.
        Channels::First if is_tuned(s) && is_scalar(s) && view.is_upright_19() => {
            for four in sets.chunks(4) {
                stream.drain();
                for set in four {
                    stream.push_words(&plane(&(*set & Size::S19.points()), Size::S19)[..6], 361);
                }
            }
        }
        // The usual area gets its loops unrolled.
        Channels::First if is_tuned(s) && view.area() == 361 => push_first(s, stream, view, sets, 361),
        Channels::First => push_first(s, stream, view, sets, view.area()),
        Channels::Last if sets.len() <= CELL => push_last(s, stream, view, sets),
        Channels::Last => push_many_last(s, stream, view, sets),
    });
}

#[inline(always)]
const fn is_tuned<S: Simd>(_: S) -> bool {
    S::IS_TUNED
}

#[inline(always)]
fn is_scalar<S: Simd>(s: S) -> bool {
    matches!(s.token(), Token::Scalar(_))
}

/// [`View::planes`], compiled once for all its callers.
#[inline(always)]
fn four_planes<S: Simd>(
    s: S,
    view: &View,
    sets: &[PointSet],
    out: &mut [S::Words; PLANE_WORDS + 1],
) {
    s.enter_apart(
        #[inline(always)]
        move || view.planes(s, sets, out),
    );
}

/// Draining after every four planes lets the stores finish while the next four are made.
#[inline(always)]
fn push_first<S: Simd>(s: S, stream: &mut Stream<'_>, view: &View, sets: &[PointSet], area: usize) {
    let mut planes = [s.splat(0); PLANE_WORDS + 1];
    for four in sets.chunks(4) {
        stream.drain();
        four_planes(s, view, four, &mut planes);
        stream.push_lanes(s, &planes[..area.div_ceil(64)], area, four.len() * area);
    }
}

#[inline(always)]
fn push_last<S: Simd>(s: S, stream: &mut Stream<'_>, view: &View, sets: &[PointSet]) {
    let mut planes = [[s.splat(0); _]; _];
    for (four, out) in sets.chunks(4).zip(&mut planes) {
        four_planes(s, view, four, out);
    }
    push_cells(s, stream, &planes, (sets.len(), view.area()));
}

/// Pushes up to 32 planes that are in reading order already, with channels last.
#[cfg(feature = "alloc")]
#[inline(never)]
pub(crate) fn push_planes_last(
    b: AnyBackend,
    stream: &mut Stream<'_>,
    area: usize,
    ready: &[&[u64]],
) {
    on_backend!(b: AnyBackend, |s| {
        let mut planes = [[s.splat(0); _]; _];
        for (four, out) in ready.chunks(4).zip(&mut planes) {
            for (index, out) in out.iter_mut().enumerate().take(area.div_ceil(64)) {
                let word = |lane: usize| four.get(lane).map_or(0, |plane| plane[index]);
                *out = s.words([word(0), word(1), word(2), word(3)]);
            }
        }
        push_cells(s, stream, &planes, (ready.len(), area));
    });
}

/// [`join_cells`], compiled once for its callers.
#[inline(always)]
fn push_cells<S: Simd>(s: S, stream: &mut Stream<'_>, planes: &Planes<S>, shape: (usize, usize)) {
    s.enter_apart(
        #[inline(always)]
        move || join_cells(s, stream, planes, shape),
    );
}

/// Pushes the cell of each of `area` points, for `count` planes.
#[inline(always)]
fn join_cells<S: Simd>(
    s: S,
    stream: &mut Stream<'_>,
    planes: &Planes<S>,
    (count, area): (usize, usize),
) {
    for first in (0..area).step_by(POINTS) {
        stream.drain();
        let points = POINTS.min(area - first);
        // The built-in encoders get their shifts as constants, and skip the planes that they lack.
        match count {
            17 if S::IS_TUNED => join_known::<S, 17>(s, stream, planes, first, points),
            18 if S::IS_TUNED => join_known::<S, 18>(s, stream, planes, first, points),
            22 if S::IS_TUNED => join_known::<S, 22>(s, stream, planes, first, points),
            _ => {
                let (cells, mut joined) = (any_cells(s, planes, first), [s.splat(0); CELL]);
                let mut joiner = Joiner::new(s.splat(0), &mut joined);
                for pair in 0..32 {
                    joiner.push(two_cells(s, &cells, pair, count), 2 * count);
                }
                stream.push_lanes(s, &joined[..count], 64 * count, points * count);
            }
        }
    }
}

#[inline(always)]
fn join_known<S: Simd, const COUNT: usize>(
    s: S,
    stream: &mut Stream<'_>,
    planes: &Planes<S>,
    first: usize,
    points: usize,
) {
    let (cells, mut joined) = (cells(s, planes, COUNT, first), [s.splat(0); COUNT]);
    let mut joiner = Joiner::new(s.splat(0), &mut joined);
    unrolled!(pair in [
        0 1 2 3 4 5 6 7 8 9 10 11 12 13 14 15 16 17 18 19 20 21 22 23 24 25 26 27 28 29 30 31
    ] {
        joiner.push(two_cells(s, &cells, pair, COUNT), 2 * COUNT);
    });
    stream.push_lanes(s, &joined, 64 * COUNT, points * COUNT);
}

/// The cells of points `2 * pair` and `2 * pair + 1` of each lane, `count` bits each.
#[inline(always)]
fn two_cells<S: Simd>(s: S, cells: &[S::Words; CELL], pair: usize, count: usize) -> S::Words {
    let (first, second) = (cells[2 * pair % 32], cells[2 * pair % 32 + 1]);
    let low = s.splat(u32::MAX.into());
    if pair < 16 {
        (first & low) | (second & low) << count as u32
    } else {
        first >> 32 | (second >> 32) << count as u32
    }
}

/// The cells of 256 points from `first` on, for the first `count` planes. In each lane, vector `i`
/// has the cell of point `i` in its low half and that of point `i + 32` in its high half.
#[inline(always)]
fn cells<S: Simd>(s: S, planes: &Planes<S>, count: usize, first: usize) -> [S::Words; CELL] {
    let (mut rows, word) = ([s.splat(0); CELL], first / POINTS % 2 * 4);
    unrolled!(eighth in [0 1 2 3] {
        if 8 * eighth < count {
            let mut eight = [s.splat(0); 8];
            for plane in 0..(count - 8 * eighth).min(8).div_ceil(4) {
                let words = &planes[2 * eighth + plane][word..];
                let [a, b, c, d] = [words[0], words[1], words[2], words[3]];
                let words = [&a.to_array(), &b.to_array(), &c.to_array(), &d.to_array()];
                eight[4 * plane..][..4].copy_from_slice(&transpose_words(s, words));
            }
            eight[(count - 8 * eighth).min(8)..].fill(s.splat(0));
            rows[8 * eighth..][..8].copy_from_slice(&transpose_bytes(s, eight));
        }
    });
    unrolled!(row in [0 1 2 3 4 5 6 7] {
        swap_quarters(s, &mut rows, row, row + 8, 8);
        swap_quarters(s, &mut rows, row + 16, row + 24, 8);
        swap_quarters(s, &mut rows, row, row + 16, 16);
        swap_quarters(s, &mut rows, row + 8, row + 24, 16);
    });
    rows
}

/// [`cells`] of all 32 planes, compiled once for its callers.
#[inline(always)]
fn any_cells<S: Simd>(s: S, planes: &Planes<S>, first: usize) -> [S::Words; CELL] {
    s.enter_apart(
        #[inline(always)]
        move || cells(s, planes, CELL, first),
    )
}

/// With more than 32 planes a point has several cells. They are put in their places one by one, in
/// a window on the sample's bits that holds 64 planes of the largest board.
#[inline(always)]
fn push_many_last<S: Simd>(s: S, stream: &mut Stream<'_>, view: &View, sets: &[PointSet]) {
    const WINDOW: usize = 64 * 64 * PLANE_WORDS;
    let total = sets.len() * view.area();
    for start in (0..total).step_by(WINDOW) {
        // A spare word at each end takes the parts of cells that stick out.
        let mut window = [0u64; WINDOW / 64 + 2];
        for (chunk, some) in sets.chunks(CELL).enumerate() {
            let mut planes = [[s.splat(0); _]; _];
            for (four, out) in some.chunks(4).zip(&mut planes) {
                four_planes(s, view, four, out);
            }
            for first in (0..view.area()).step_by(POINTS) {
                let cells = any_cells(s, &planes, first);
                for point in 0..POINTS.min(view.area() - first) {
                    let both = cells[point % 32].to_array()[point / 64];
                    let cell = u128::from((both >> (point & 32)) as u32);
                    let bit =
                        ((first + point) * sets.len() + CELL * chunk + 64).wrapping_sub(start);
                    if bit < WINDOW + 64 {
                        window[bit / 64] |= (cell << (bit % 64)) as u64;
                        window[bit / 64 + 1] |= (cell << (bit % 64) >> 64) as u64;
                    }
                }
            }
        }
        let bits = WINDOW.min(total - start);
        for (index, words) in window[1..=bits.div_ceil(64)].chunks(64).enumerate() {
            stream.drain();
            stream.push_words(words, (bits - 64 * 64 * index).min(64 * 64));
        }
    }
}
