//! Warren D. Smith's question: a mailbox against both bit layouts, on three kinds of board. The
//! peer benchmark has the mid-game.
//! Each line has the query, the kind, the layout and the nanoseconds.

#[path = "support/fastest.rs"]
mod fastest;
#[path = "support/games.rs"]
#[allow(dead_code, reason = "Othello is not needed")]
mod games;
#[path = "support/mailbox.rs"]
mod mailbox;
#[path = "../tests/support/shapes.rs"]
#[allow(dead_code, reason = "only the spiral is needed")]
mod shapes;

use std::hint::black_box;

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

/// A pass of one query over its inputs.
macro_rules! pass {
    ($b:expr, $inputs:expr, |$input:pat_param| $work:expr) => {
        &mut || {
            $b.run(
                #[inline(always)]
                || {
                    for $input in black_box(&$inputs) {
                        black_box(&$work);
                    }
                    $inputs.len()
                },
            )
        }
    };
}

struct ThreeLayouts<'a>(&'a Inputs);

impl Task for ThreeLayouts<'_> {
    type Output = ();

    fn run<B: Backend>(self, b: B) {
        let Inputs { kind, boards, stones } = self.0;
        let rows: Vec<RowBoard> = boards.iter().copied().map(RowBoard::from).collect();
        let mailboxes: Vec<_> = boards.iter().map(mailbox::Mailbox::new).collect();
        let cells: Vec<_> =
            stones.iter().map(|&(i, at)| (&mailboxes[i], mailbox::cell(at))).collect();
        let scratch = &mut mailbox::Scratch::default();
        for (&(index, point), &(mailbox, cell)) in stones.iter().zip(&cells) {
            let (chain, reach) = (boards[index].chain(point), boards[index].reach());
            assert_eq!(mailbox.chain(cell, scratch), [chain.stone_count(), chain.liberty_count()]);
            assert_eq!(mailbox.reach(scratch), Color::ALL.map(|color| reach.count(color)));
        }
        let report = |query: &str, sides: &mut [fastest::Pass<'_>]| {
            if fastest::is_wanted(query) {
                let times = fastest::fastest(sides, 1000);
                for (layout, time) in ["mailbox", "row-words", "point sets"].iter().zip(times) {
                    println!("{query}\t{kind}\t{layout}\t{time:.2}");
                }
            }
        };
        report(
            "chain",
            &mut [
                pass!(b, cells, |&(board, cell)| (board.chain(cell, scratch), &*scratch)),
                pass!(b, *stones, |&(i, at)| rows[i].chain_with(b, at)),
                pass!(b, *stones, |&(i, at)| boards[i].chain_with(b, at)),
            ],
        );
        report(
            "reach",
            &mut [
                pass!(b, mailboxes, |board| (board.reach(scratch), &*scratch)),
                pass!(b, rows, |board| board.reach_with(b)),
                pass!(b, *boards, |board| board.reach_with(b)),
            ],
        );
    }
}

fn main() {
    let all = games::go_games();
    let kinds = [("sparse", Some(30)), ("finished", None)];
    let real = kinds
        .map(|(kind, moves)| from_games(kind, &games::positions(&games::cut(&all, moves, 400))));
    for inputs in real.iter().chain([&spirals()]) {
        AnyBackend::detect().dispatch(ThreeLayouts(inputs));
    }
}
