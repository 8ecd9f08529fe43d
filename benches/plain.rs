//! Times short calls that pick their own back end, against their `_with` forms inside a task.
//! Prints one line a call: its name, and the nanoseconds of each form.
//!
//! With `--any`, the second form is `_with` on an `AnyBackend`, outside a task.

#[path = "support/fastest.rs"]
mod fastest;
#[path = "support/games.rs"]
mod games;

use std::hint::black_box;

use rowbits::go::{Direction, Size, TrackedBoard};
use rowbits::{AnyBackend, Backend, Color, Task};

struct BothForms;

impl Task for BothForms {
    type Output = ();

    fn run<B: Backend>(self, b: B) {
        let any = black_box(AnyBackend::detect());
        let wants_any = std::env::args().any(|argument| argument == "--any");
        macro_rules! pass {
            ($inputs:ident, $input:pat_param, $call:expr) => {{
                for input in &$inputs {
                    #[allow(unused_variables)]
                    let $input = black_box(input);
                    black_box(&$call);
                }
                $inputs.len()
            }};
        }
        macro_rules! each {
            ($inputs:ident => |$input:pat_param|
             $($name:literal: $on:expr => $plain:ident | $with:ident($($argument:expr),*);)*) => {$(
                if fastest::is_wanted($name) {
                    for input in &$inputs {
                        #[allow(unused_variables)]
                        let $input = input;
                        assert_eq!($on.$plain($($argument),*), $on.$with(b $(, $argument)*), $name);
                    }
                    let mut plain = || pass!($inputs, $input, $on.$plain($($argument),*));
                    let mut with = || {
                        b.run(#[inline(always)] || pass!($inputs, $input, $on.$with(b $(, $argument)*)))
                    };
                    let mut with_any = || pass!($inputs, $input, $on.$with(any $(, $argument)*));
                    let second: fastest::Pass<'_> = if wants_any { &mut with_any } else { &mut with };
                    let times = fastest::fastest(&mut [&mut plain, second], 1500);
                    println!("{}\t{:.2}\t{:.2}", $name, times[0], times[1]);
                }
            )*};
        }

        let positions = games::positions(&games::cut(&games::go_games(), Some(150), 400));
        let mut random = fastrand::Rng::with_seed(3);
        let with_move = |(index, stone): (usize, _)| {
            let position = positions[index];
            (position, stone, position.legal_moves().pick(random.u64(..)).expect("a move"))
        };
        let points: Vec<_> =
            games::random_stones(&positions, 4).into_iter().map(with_move).collect();
        let size = Size::S19;
        each! { points => |(position, stone, free)|
            "set-shift": position.board().occupied() => shifted | shifted_with(size, Direction::North);
            "set-dilate": position.board().occupied() => dilated | dilated_with(size);
            "set-shift-by": position.board().occupied() => shifted_by | shifted_by_with(size, 2, -1);
            "set-erode": position.board().occupied() => eroded | eroded_with(size);
            "set-neighbors": position.board().occupied() => neighbors | neighbors_with(size);
            "set-flood": position.board().occupied() => flood | flood_with(&(*stone).into());
            "go-chain": position.board() => chain | chain_with(*stone);
            "go-eyes": position.board() => eyes | eyes_with(Color::Black);
            "go-liberty-count": position.board() => liberty_count | liberty_count_with(*stone, 2);
            "go-check": position => check | check_with(*free);
            "go-liberties-after": position => liberties_after | liberties_after_with(*free);
            // Slower than `go-replay` in both forms: wide loads wait for the copy's narrower stores.
            "go-copy-and-play": { *position } => play | play_with(*free);
        }

        let boards: Vec<_> = positions.iter().take(20).map(TrackedBoard::new).collect();
        let tracked: Vec<_> = boards
            .iter()
            .flat_map(|board| size.points().iter().map(move |point| (board, point)))
            .collect();
        each! { tracked => |&(board, point)|
            "tracked-liberties-after": board => liberties_after | liberties_after_with(Color::Black, point);
        }

        let turns = games::othello_moves(200);
        each! { turns => |&(board, square)|
            "othello-moves": board => legal_moves | legal_moves_with();
            "othello-flips": board => flips_unchecked | flips_unchecked_with(square);
            "othello-flip-count": board => flip_count | flip_count_with(square);
            "othello-last-flip-mid": board => last_flip_count | last_flip_count_with(square);
            "othello-play": { board } => play | play_with(square);
            "othello-both-stable": board => stable | stable_with();
        }
    }
}

fn main() {
    AnyBackend::detect().dispatch(BothForms);
}
