//! Warren D. Smith's question: a mailbox against both bit layouts, on four kinds of board.

#[path = "support/games.rs"]
#[allow(dead_code, reason = "Othello is not needed")]
mod games;
#[path = "support/mailbox.rs"]
mod mailbox;
#[path = "support/per_operation.rs"]
mod per_operation;
#[path = "../tests/support/shapes.rs"]
#[allow(dead_code, reason = "only the spiral is needed")]
mod shapes;

use std::hint::black_box;

use criterion::{Criterion, criterion_group, criterion_main};
use rowbits::go::{Board, Point, PointSet, Position, RowBoard, Size};
use rowbits::{AnyBackend, Backend, Color, Symmetry, Task};

/// Boards for reach, and stones for chains.
struct Inputs {
    kind: &'static str,
    boards: Vec<Board>,
    stones: Vec<(usize, Point)>,
}

fn from_games(kind: &'static str, positions: &[Position]) -> Inputs {
    let boards = positions.iter().map(|position| *position.board()).collect();
    Inputs { kind, boards, stones: games::random_stones(positions, 16) }
}

/// A black spiral asked for from its outer end, and an empty one that White enters at its own.
fn spirals() -> Inputs {
    let (size, black) = (Size::S19, shapes::spiral(Size::S19));
    let [outer_end, entrance] = [0, 1].map(|y| Point::new(0, y).expect("a point"));
    let board = Board::from_stones(size, black, PointSet::from(entrance)).expect("no overlap");
    let ends =
        Symmetry::ALL.into_iter().filter_map(|symmetry| size.transform_point(outer_end, symmetry));
    let boards = Symmetry::ALL.map(|symmetry| board.transformed(symmetry)).to_vec();
    Inputs { kind: "worst", boards, stones: ends.enumerate().collect() }
}

/// Times one query over its inputs.
macro_rules! measure {
    ($criterion:expr, $name:expr, $b:expr, $inputs:expr, |$input:pat_param| $work:expr) => {
        per_operation::measure($criterion, &$name, &mut || {
            $b.run(
                #[inline(always)]
                || {
                    for $input in black_box(&$inputs) {
                        black_box(&$work);
                    }
                    $inputs.len()
                },
            )
        })
    };
}

struct BothLayouts<'a>(&'a mut Criterion, &'a Inputs);

impl Task for BothLayouts<'_> {
    type Output = ();

    fn run<B: Backend>(self, b: B) {
        let Self(criterion, Inputs { kind, boards, stones }) = self;
        let rows: Vec<RowBoard> = boards.iter().copied().map(RowBoard::from).collect();
        let name =
            |query: &str, layout: &str| format!("smith/{query}/{kind}/{layout} {}", b.name());
        measure!(criterion, name("chain", "row-words"), b, *stones, |&(i, at)| rows[i]
            .chain_with(b, at));
        measure!(criterion, name("reach", "row-words"), b, rows, |board| board.reach_with(b));
        measure!(criterion, name("chain", "point sets"), b, *stones, |&(i, at)| boards[i]
            .chain_with(b, at));
        measure!(criterion, name("reach", "point sets"), b, *boards, |board| board.reach_with(b));
    }
}

fn with_mailbox(criterion: &mut Criterion, Inputs { kind, boards, stones }: &Inputs) {
    let (b, scratch) = (AnyBackend::detect(), &mut mailbox::Scratch::default());
    let mailboxes: Vec<_> = boards.iter().map(mailbox::Mailbox::new).collect();
    let cells: Vec<_> = stones.iter().map(|&(i, at)| (&mailboxes[i], mailbox::cell(at))).collect();
    for (&(index, point), &(mailbox, cell)) in stones.iter().zip(&cells) {
        let (chain, reach) = (boards[index].chain(point), boards[index].reach());
        assert_eq!(mailbox.chain(cell, scratch), [chain.stone_count(), chain.liberty_count()]);
        assert_eq!(mailbox.reach(scratch), Color::ALL.map(|color| reach.count(color)));
    }
    let name = |query: &str| format!("smith/{query}/{kind}/mailbox");
    measure!(criterion, name("chain"), b, cells, |&(board, cell)| (
        board.chain(cell, scratch),
        &*scratch
    ));
    measure!(criterion, name("reach"), b, mailboxes, |board| (board.reach(scratch), &*scratch));
}

fn smith(criterion: &mut Criterion) {
    let all = games::go_games();
    let kinds = [("sparse", Some(30)), ("mid", Some(150)), ("finished", None)];
    let real = kinds
        .map(|(kind, moves)| from_games(kind, &games::positions(&games::cut(&all, moves, 400))));
    for inputs in real.iter().chain([&spirals()]) {
        with_mailbox(criterion, inputs);
        AnyBackend::available()
            .for_each(|backend| backend.dispatch(BothLayouts(criterion, inputs)));
    }
}

criterion_group! {
    name = benches;
    config = per_operation::config();
    targets = smith
}
criterion_main!(benches);
