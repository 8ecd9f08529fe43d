//! Many boards, *sliced* by rows: a vector for each row, with that row of another board in each byte.
//!
//! ```text
//!          board 0    board 1    ...  board 15
//! row 3    00010000   00011100        00001000
//! row 4    00001000   00000100        00111000
//! ```
//!
//! A *run* is a line of the opponent's discs that starts beside an own disc. Along a column it is found
//! by going down the rows once, or up: a disc is in a run if the square in the row before has an own disc or
//! is in a run. For a diagonal, the row before is shifted by one. A move lies just past a run, and
//! flips it, so the flips are found by following the same runs back from the new disc.
//!
//! Shifts and sums work on 16 bits, since x86 has no shift of bytes. What crosses into another byte lands
//! on column a or h, and only a column's run can hold such a square.

use wide::bytemuck::{cast_slice, cast_slice_mut};

use super::lanes::Line;
use super::rays::INNER_COLUMNS;
use crate::simd::{Bytes, LaneArray, Lanes, Native, Shorts};

pub(crate) type Rows<V> = [V; 8];

/// The array of an expression's values for each row `$y`, in order. A loop might keep the rows in memory.
macro_rules! rows {
    (|$y:ident| $row:expr) => {
        rows!($y, $row, 0 1 2 3 4 5 6 7)
    };
    ($y:ident, $row:expr, $($index:literal)*) => {
        [$({
            let $y: usize = $index;
            $row
        }),*]
    };
}
pub(super) use rows;

/// The number of boards that are sliced together.
pub(crate) const fn boards_at_once<N: Native>() -> usize {
    2 * <N::Shorts as Shorts>::Array::LEN
}

/// Takes two lists of vectors as one list of bytes, and deals its two halves together like cards. That moves the
/// top bit of each byte's number to the bottom, so a few such shuffles exchange rows and boards.
#[inline(always)]
fn shuffle<V: Bytes>([first, second]: [Rows<V>; 2]) -> [Rows<V>; 2] {
    let pairs = rows!(|y| first[y].interleave_bytes(second[y]));
    [rows!(|y| pairs[y / 2][y % 2]), rows!(|y| pairs[4 + y / 2][y % 2])]
}

/// Transposes each square of 16 x 16 bytes.
#[inline(always)]
fn transpose<V: Bytes>(vectors: [Rows<V>; 2]) -> [Rows<V>; 2] {
    shuffle(shuffle(shuffle(shuffle(vectors))))
}

/// The rows of the first and of the second word of each of [`boards_at_once`] pairs, which `pair` gives by
/// number. Wide vectors have them in another order, which [`store`] undoes.
#[inline(always)]
pub(crate) fn load<N: Native<Shorts: Bytes>>(
    n: N,
    pair: impl Fn(usize) -> [u64; 2],
) -> [Rows<N::Shorts>; 2] {
    let each = boards_at_once::<N>() / 16;
    let mut vectors = [[n.splat_short(0); 8]; 2];
    for (index, vector) in vectors.as_flattened_mut().iter_mut().enumerate() {
        let mut lanes = <N::Shorts as Shorts>::Array::default();
        for (block, bytes) in
            cast_slice_mut::<_, [[u8; 8]; 2]>(lanes.as_mut()).iter_mut().enumerate()
        {
            *bytes = pair(each * index + block).map(u64::to_le_bytes);
        }
        *vector = n.shorts(lanes);
    }
    transpose(vectors)
}

/// The reverse of [`load`]: calls `take` with each pair's number and words.
#[inline(always)]
pub(crate) fn store<V: Bytes>(rows: [Rows<V>; 2], mut take: impl FnMut(usize, [u64; 2])) {
    for (index, vector) in transpose(rows).as_flattened().iter().enumerate() {
        let lanes = vector.to_array();
        for (block, bytes) in cast_slice::<_, [[u8; 8]; 2]>(lanes.as_ref()).iter().enumerate() {
            take(V::Array::LEN / 8 * index + block, bytes.map(u64::from_le_bytes));
        }
    }
}

/// [`store`] for one word of each board, from vectors of 16 bytes.
#[inline(always)]
pub(crate) fn store_sixteen<V: Bytes>(mut rows: Rows<V>, mut take: impl FnMut(usize, u64)) {
    for _ in 0..3 {
        rows = rows!(|y| rows[y / 2].interleave_bytes(rows[4 + y / 2])[y % 2]);
    }
    rows!(|index| {
        let lanes = rows[index].to_array();
        let words: &[[u8; 8]] = cast_slice(lanes.as_ref());
        take(2 * index, u64::from_le_bytes(words[0]));
        take(2 * index + 1, u64::from_le_bytes(words[1]));
    });
}

#[derive(Clone, Copy)]
pub(crate) struct Sliced<N: Native> {
    pub(crate) own: Rows<N::Shorts>,
    pub(crate) opponent: Rows<N::Shorts>,
    simd: N,
}

/// The runs that lead down the board and those that lead up, each going left, straight and right.
pub(crate) struct Runs<V>([[Rows<V>; 3]; 2]);

/// A move on each board.
pub(crate) struct Discs<V> {
    /// All ones in the move's row.
    pub(crate) in_row: Rows<V>,
    /// Its bit in that row, or zero for a pass.
    pub(crate) bit: V,
}

/// A row moved one column left, not at all, or one right, for a `slant` of 0, 1 or 2.
#[inline(always)]
fn slanted<V: Lanes>(row: V, slant: usize) -> V {
    match slant {
        0 => row >> 1,
        1 => row,
        _ => row + row,
    }
}

impl<N: Native<Shorts: Bytes>> Sliced<N> {
    #[inline(always)]
    pub(crate) fn new(simd: N, [own, opponent]: [Rows<N::Shorts>; 2]) -> Self {
        Self { own, opponent, simd }
    }

    #[inline(always)]
    fn inner(&self, row: N::Shorts) -> N::Shorts {
        row & self.simd.splat_short(INNER_COLUMNS as u16)
    }

    #[inline(always)]
    pub(crate) fn legal_moves(&self) -> (Rows<N::Shorts>, Runs<N::Shorts>) {
        let mut moves = rows!(|y| past_runs_in_row(self.own[y], self.inner(self.opponent[y])));
        let runs = Runs([self.scan::<true>(&mut moves), self.scan::<false>(&mut moves)]);
        (rows!(|y| moves[y].without(self.own[y] | self.opponent[y])), runs)
    }

    /// Finds the runs that lead `DOWN`, or up, and adds the squares past them to `moves`.
    #[inline(always)]
    fn scan<const DOWN: bool>(&self, moves: &mut Rows<N::Shorts>) -> [Rows<N::Shorts>; 3] {
        let at = |step: usize| if DOWN { step } else { 7 - step };
        let zero = self.simd.splat_short(0);
        let (mut runs, mut past) = ([[zero; 8]; 3], [zero; 3]);
        rows!(|step| if (1..7).contains(&step) {
            let (y, own) = (at(step), self.own[at(step.saturating_sub(1))]);
            for slant in 0..3 {
                let prey = if slant == 1 { self.opponent[y] } else { self.inner(self.opponent[y]) };
                runs[slant][y] = prey & (past[slant] | slanted(own, slant));
                past[slant] = slanted(runs[slant][y], slant);
            }
            let next = &mut moves[at((step + 1) % 8)];
            *next = *next | past[0] | past[1] | past[2];
        });
        runs
    }

    /// The boards for the other player, after a legal move or a pass on each.
    #[inline(always)]
    pub(crate) fn after(&self, discs: &Discs<N::Shorts>, runs: &Runs<N::Shorts>) -> Self {
        // Only one row of each board has a move, so those rows are gathered into one vector.
        let zero = self.simd.splat_short(0);
        let (mut own, mut opponent) = (zero, zero);
        rows!(|y| {
            own = own.with_masked(self.own[y], discs.in_row[y]);
            opponent = opponent.with_masked(self.opponent[y], discs.in_row[y]);
        });
        let in_its_row = flips_in_row(own, self.inner(opponent), discs.bit, zero);

        let disc = rows!(|y| discs.bit & discs.in_row[y]);
        let mut flips = rows!(|y| in_its_row & discs.in_row[y]);
        scan_back::<_, true>(&runs.0[0], &disc, &mut flips, zero);
        scan_back::<_, false>(&runs.0[1], &disc, &mut flips, zero);
        let own = rows!(|y| self.opponent[y] ^ flips[y]);
        Self { own, opponent: rows!(|y| self.own[y] | flips[y] | disc[y]), simd: self.simd }
    }
}

/// Adds to `flips` those of the runs that lead `DOWN`, or up, which end at the new disc.
#[inline(always)]
fn scan_back<V: Lanes, const DOWN: bool>(
    runs: &[Rows<V>; 3],
    disc: &Rows<V>,
    flips: &mut Rows<V>,
    zero: V,
) {
    let at = |step: usize| if DOWN { 7 - step } else { step };
    let mut flipped = [zero; 3];
    rows!(|step| if (1..7).contains(&step) {
        let (y, disc) = (at(step), disc[at(step.saturating_sub(1))]);
        for slant in 0..3 {
            flipped[slant] = runs[slant][y] & slanted(flipped[slant] | disc, 2 - slant);
        }
        flips[y] = flips[y] | flipped[0] | flipped[1] | flipped[2];
    });
}

/// The squares past the runs within a row, and some of the row's own `prey`.
#[inline(always)]
fn past_runs_in_row<V: Bytes>(own: V, prey: V) -> V {
    /// A carry runs through the opponent's discs and lands on the move.
    #[inline(always)]
    fn to_the_right<V: Lanes>(own: V, prey: V) -> V {
        prey + (prey & (own + own))
    }

    if let (Some(own_image), Some(prey_image)) = (own.reversed_bytes(), prey.reversed_bytes())
        && let Some(to_the_left) = to_the_right(own_image, prey_image).reversed_bytes()
    {
        return to_the_right(own, prey) | to_the_left;
    }
    to_the_right(own, prey) | Line::new(prey, 1).runs_down(own) >> 1
}

/// What `disc` flips in its own row.
#[inline(always)]
fn flips_in_row<V: Bytes>(own: V, prey: V, disc: V, zero: V) -> V {
    let carried = prey + (prey & (disc + disc));
    let right = prey.without(carried).without((carried & own).equals_bytes(zero));
    let left = Line::new(prey, 1).runs_down(disc);
    right | left.without((left >> 1 & own).equals_bytes(zero))
}
