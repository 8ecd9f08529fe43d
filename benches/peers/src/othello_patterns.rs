//! Pattern features, against a plain loop.

use rowbits::Backend;
use rowbits::othello::{Board, Patterns, Side, Weights};

use crate::timing::{Jobs, each};
use crate::{GoInputs, games, libego};

/// Each list's squares from its highest digit down, in runs of equal length, so that the inner
/// loops unroll.
struct PlainLoop {
    lists: Vec<[u8; 10]>,
    runs: Vec<(usize, usize)>,
}

impl PlainLoop {
    fn new(patterns: &Patterns) -> Self {
        let lengths: Vec<usize> = patterns.lists().map(<[_]>::len).collect();
        let runs = lengths.chunk_by(usize::eq).map(|run| (run[0], run.len())).collect();
        let reversed = |list: &[rowbits::othello::Square]| {
            std::array::from_fn(|place| {
                list.iter().rev().nth(place).map_or(0, |at| at.index() as u8)
            })
        };
        Self { lists: patterns.lists().map(reversed).collect(), runs }
    }

    #[inline]
    fn indices(&self, board: Board) -> [u16; 64] {
        // A product and a mask spread a row's bits over eight bytes.
        let spread = |row: u8| {
            (((u64::from(row) * 0x0101_0101_0101_0101) & 0x8040_2010_0804_0201)
                + 0x7F7F_7F7F_7F7F_7F7F)
                >> 7
                & 0x0101_0101_0101_0101
        };
        let mut cells = [0; 256];
        let rows =
            board.own().bits().to_le_bytes().into_iter().zip(board.opponent().bits().to_le_bytes());
        for (cells, (own, opponent)) in cells.as_chunks_mut().0.iter_mut().zip(rows) {
            *cells = (spread(own) + 2 * spread(opponent)).to_le_bytes();
        }
        let (mut indices, mut first) = ([0; 64], 0);
        for &(length, count) in &self.runs {
            let (lists, out) = (&self.lists[first..][..count], &mut indices[first..]);
            match length {
                4 => read::<4>(&cells, lists, out),
                5 => read::<5>(&cells, lists, out),
                6 => read::<6>(&cells, lists, out),
                7 => read::<7>(&cells, lists, out),
                8 => read::<8>(&cells, lists, out),
                9 => read::<9>(&cells, lists, out),
                _ => read::<10>(&cells, lists, out),
            }
            first += count;
        }
        indices
    }
}

#[inline(always)]
fn read<const LENGTH: usize>(cells: &[u8; 256], lists: &[[u8; 10]], out: &mut [u16]) {
    for (list, index) in lists.iter().zip(out) {
        *index = list[..LENGTH]
            .iter()
            .fold(0, |index, &at| 3 * index + u16::from(cells[usize::from(at)]));
    }
}

pub fn run<B: Backend>(b: B, jobs: &Jobs, go: &GoInputs) {
    let (patterns, turns) = (Patterns::standard(), games::othello_moves(200));
    let plain = PlainLoop::new(&patterns);
    jobs.compare(
        b,
        ["othello-patterns", "plain loop"],
        each!(turns, |&(board, _)| patterns.indices_with(b, board)),
        each!(turns, |&(board, _)| plain.indices(board)),
    );

    // A search has one parent at hand, and goes through its children. With fewer of them, a branch
    // predictor would learn them by heart.
    let families: Vec<_> = turns
        .iter()
        .map(|&(board, _)| {
            let moves: Vec<_> =
                board.legal_moves().iter().map(|at| (at, board.flips(at))).collect();
            (board, patterns.indices(board), moves)
        })
        .collect();
    let (mut steps, mut children) = (Vec::new(), Vec::new());
    for (board, parent, moves) in &families {
        assert_eq!(parent.as_array(), &plain.indices(*board));
        for &(at, flips) in moves {
            let child = board.after_unchecked(at).passed();
            assert_eq!(
                patterns.after_with(b, parent, Side::Own, at, flips).as_array(),
                &plain.indices(child)
            );
            steps.push((parent, at, flips));
            children.push(child);
        }
    }
    jobs.compare(
        b,
        ["othello-patterns-update", "plain loop"],
        each!(steps, |&(parent, at, flips)| patterns.after_with(b, parent, Side::Own, at, flips)),
        each!(children, |&child| plain.indices(child)),
    );

    let mut random = fastrand::Rng::with_seed(1);
    let numbers: Vec<i16> = (0..patterns.weight_count()).map(|_| random.i16(..)).collect();
    let weights = Weights::new(&patterns, &numbers[..]).expect("one each");
    for (&(parent, at, flips), &child) in steps.iter().zip(&children) {
        let places = patterns.offsets().iter().zip(plain.indices(child));
        let sum = places
            .map(|(&start, index)| i32::from(numbers[start as usize + usize::from(index)]))
            .sum();
        assert_eq!(patterns.child_value_with(b, parent, Side::Own, at, flips, &weights), sum);
    }
    jobs.compare(
        b,
        ["othello-child-value", "yardstick"],
        each!(steps, |&(parent, at, flips)| patterns.child_value_with(
            b,
            parent,
            Side::Own,
            at,
            flips,
            &weights
        )),
        libego::yardstick(&go.whole),
    );
}
