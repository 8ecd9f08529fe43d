//! The other side of Smith's question: a conventional board, written to be fast.

use rowbits::Color;
use rowbits::go::{Board, Point};

const STRIDE: usize = 22;
const ORIGIN: usize = STRIDE + 1;
/// Indexes are masked to nine bits, and the slack keeps their neighbours in bounds without checks.
const CELLS: usize = 512 + 2 * STRIDE + 2;

/// Contents are flags, so that what a run touches is their union.
const BLACK: u8 = 1;
const WHITE: u8 = 2;
const EMPTY: u8 = 4;
const BORDER: u8 = 0;

/// A padded byte array.
#[derive(Clone)]
pub struct Mailbox {
    cells: [u8; CELLS],
    width: usize,
    height: usize,
}

/// Working memory and results, reused between queries.
pub struct Scratch {
    /// A cell is visited if it holds the current stamp, so nothing is cleared between queries.
    visited: [u32; CELLS],
    stamp: u32,
    /// The last chain's stones, each as the cell above it, and its liberties.
    stones: [u16; 512],
    liberties: [u16; 512],
    run_of: [u8; CELLS],
    /// The colours that each cell reaches.
    reach: [u8; CELLS],
}

impl Default for Scratch {
    fn default() -> Self {
        let (list, bytes) = ([0; 512], [0; CELLS]);
        Self {
            visited: [0; CELLS],
            stamp: 0,
            stones: list,
            liberties: list,
            run_of: bytes,
            reach: bytes,
        }
    }
}

pub fn cell(point: Point) -> usize {
    ORIGIN + point.y() * STRIDE + point.x()
}

impl Mailbox {
    pub fn new(board: &Board) -> Self {
        let mut cells = [BORDER; CELLS];
        for point in board.size().iter() {
            cells[cell(point)] = match board.get(point) {
                Some(Color::Black) => BLACK,
                Some(Color::White) => WHITE,
                None => EMPTY,
            };
        }
        Self { cells, width: board.size().width(), height: board.size().height() }
    }

    /// Lists the chain on a stone and its liberties, and returns both counts. Every neighbour is
    /// written to both lists, and only the lengths are conditional, so the queue has no branch.
    #[inline(always)]
    pub fn chain(&self, start: usize, scratch: &mut Scratch) -> [usize; 2] {
        scratch.stamp += 1;
        let (stamp, color) = (scratch.stamp, self.cells[start]);
        (scratch.visited[start], scratch.stones[0]) = (stamp, (start - STRIDE) as u16);
        let (mut next, mut stones, mut liberties) = (0, 1, 0);
        while next < stones {
            let above = usize::from(scratch.stones[next % 512]) % 512;
            next += 1;
            for at in [above, above + STRIDE - 1, above + STRIDE + 1, above + 2 * STRIDE] {
                let is_new = scratch.visited[at] != stamp;
                scratch.visited[at] = stamp;
                scratch.stones[stones % 512] = at.wrapping_sub(STRIDE) as u16;
                stones += usize::from(is_new & (self.cells[at] == color));
                scratch.liberties[liberties % 512] = at as u16;
                liberties += usize::from(is_new & (self.cells[at] == EMPTY));
            }
        }
        [stones, liberties]
    }

    /// Marks both colours' reach, and returns both counts. One branch-free pass numbers the runs of
    /// empty cells and lists those that touch; union-find then joins them.
    #[inline(always)]
    pub fn reach(&self, scratch: &mut Scratch) -> [usize; 2] {
        let (mut touches, mut joins) = ([0u8; 256], [[0u8; 2]; 256]);
        let (mut runs, mut join_count) = (0u8, 0u8);
        for y in 0..self.height {
            let (mut in_run, mut was_joined, mut touched) = (false, false, 0);
            for x in 0..self.width {
                let above = (y * STRIDE + x + 1) % 512;
                let at = above + STRIDE;
                let is_empty = self.cells[at] == EMPTY;
                let around = self.cells[above] | self.cells[at - 1] | self.cells[at + 1];
                runs += u8::from(is_empty & !in_run);
                touched =
                    (touched & u8::from(in_run).wrapping_neg()) | around | self.cells[at + STRIDE];
                // Stones belong to run 0.
                let run = runs & u8::from(is_empty).wrapping_neg();
                (scratch.run_of[at], touches[usize::from(run)]) = (run, touched);
                let is_joined = is_empty & (self.cells[above] == EMPTY);
                joins[usize::from(join_count)] = [run, scratch.run_of[above]];
                join_count += u8::from(is_joined & !was_joined);
                (in_run, was_joined) = (is_empty, is_joined);
            }
        }
        touches[0] = 0;

        let mut parent: [u8; 256] = std::array::from_fn(|run| run as u8);
        for pair in &joins[..usize::from(join_count)] {
            let [a, b] = pair.map(|mut run| {
                run = parent[usize::from(run)];
                while parent[usize::from(run)] != run {
                    run = parent[usize::from(run)];
                }
                run
            });
            let (root, other) = (a.min(b), a.max(b));
            for run in [other, pair[0], pair[1]] {
                parent[usize::from(run)] = root;
            }
            touches[usize::from(root)] |= touches[usize::from(other)];
        }
        // A parent has the lower number, so it is final by the time its children read it.
        for run in 1..=usize::from(runs) {
            touches[run] = touches[usize::from(parent[run])] & (BLACK | WHITE);
        }

        let used = ORIGIN..ORIGIN + self.height * STRIDE;
        for (reach, &run) in
            scratch.reach[used.clone()].iter_mut().zip(&scratch.run_of[used.clone()])
        {
            *reach = touches[usize::from(run)];
        }
        let count = |color: u8| {
            let flags = scratch.reach[used.clone()].iter().map(|&reach| u16::from(reach & color));
            usize::from(flags.sum::<u16>() / u16::from(color))
        };
        [count(BLACK), count(WHITE)]
    }
}
