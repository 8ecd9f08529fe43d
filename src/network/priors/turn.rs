//! Taking a network's row of numbers back to the board's order.

use wide::f32x4;

use crate::Symmetry;

/// How a network has seen a board: under a symmetry, in the top left corner of its own.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Turn {
    /// The width and the height.
    pub(crate) board: (usize, usize),
    /// The board's image must fit in it.
    pub(crate) network: (usize, usize),
    pub(crate) symmetry: Symmetry,
}

impl Turn {
    #[inline]
    pub(super) fn changes_nothing(&self) -> bool {
        self.symmetry == Symmetry::Identity && self.board == self.network
    }

    /// Where one of the board's actions is in the network's row. The pass is last in both.
    #[inline]
    pub(crate) const fn place(&self, action: usize) -> usize {
        let (width, height) = self.board;
        if action == width * height {
            return self.network.0 * self.network.1;
        }
        let (x, y) = self.symmetry.map((action % width, action / width), self.board);
        y * self.network.0 + x
    }

    /// Sets `out[action]` to `seen[place(action)]`. Wider vectors would not help: they need more
    /// shuffles, and overlap more at the end of a row.
    #[inline(never)]
    pub(super) fn undo(&self, seen: &[f32], out: &mut [f32]) {
        let (width, height) = self.board;
        // The usual sizes get their loops unrolled.
        match (width, height, self.network.0) {
            (19, 19, 19) => move_points(self.symmetry, (19, 19, 19), seen, out),
            (9, 9, 9) => move_points(self.symmetry, (9, 9, 9), seen, out),
            shape @ (4.., 4.., _) => move_points(self.symmetry, shape, seen, out),
            _ => (0..width * height).for_each(|action| out[action] = seen[self.place(action)]),
        }
        out[width * height] = seen[self.network.0 * self.network.1];
    }
}

/// Where fours start along a side of 4 or more. The last overlaps the one before: 0, 4 and 5 for 9.
#[inline(always)]
fn fours(side: usize) -> impl Iterator<Item = usize> {
    (0..side.div_ceil(4)).map(move |four| (4 * four).min(side - 4))
}

#[inline(always)]
fn load(row: &[f32], start: usize) -> [f32; 4] {
    *row[start..].first_chunk().unwrap_or_else(|| unreachable!())
}

/// `stride` is the network's width.
#[inline(always)]
fn move_points(
    symmetry: Symmetry,
    (width, height, stride): (usize, usize, usize),
    seen: &[f32],
    out: &mut [f32],
) {
    let out = &mut out[..width * height];
    // A mirror of the image's `y` only changes which of its rows is read.
    let (rows, row_len) = if symmetry.transposes() { (width, height) } else { (height, width) };
    let row =
        |y: usize| &seen[stride * if symmetry.mirrors_y() { rows - 1 - y } else { y }..][..row_len];
    if !symmetry.transposes() {
        for (y, out) in out.chunks_exact_mut(width).enumerate() {
            let row = row(y);
            if symmetry.mirrors_x() {
                for x in fours(width) {
                    let [a, b, c, d] = load(row, width - 4 - x);
                    out[x..x + 4].copy_from_slice(&[d, c, b, a]);
                }
            } else {
                out.copy_from_slice(row);
            }
        }
        return;
    }
    // Four of the image's rows are four of the board's columns, and go across in squares.
    for x in fours(width) {
        let rows = [row(x), row(x + 1), row(x + 2), row(x + 3)];
        if symmetry.mirrors_x() {
            move_columns::<true>(rows, (width, height), &mut out[x..]);
        } else {
            move_columns::<false>(rows, (width, height), &mut out[x..]);
        }
    }
}

/// Writes four rows as the first four columns of `out`, from the bottom up if `MIRRORED`.
#[inline(always)]
fn move_columns<const MIRRORED: bool>(
    [a, b, c, d]: [&[f32]; 4],
    (width, height): (usize, usize),
    out: &mut [f32],
) {
    let out = &mut out[..(height - 1) * width + 4];
    for start in fours(height) {
        let square = [load(a, start), load(b, start), load(c, start), load(d, start)];
        for (offset, four) in f32x4::transpose(square.map(f32x4::from)).iter().enumerate() {
            let y = if MIRRORED { height - 1 - (start + offset) } else { start + offset };
            out[y * width..][..4].copy_from_slice(four.as_array());
        }
    }
}
