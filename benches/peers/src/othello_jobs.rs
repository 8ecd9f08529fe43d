//! Othello, against `magpie` and `othello`.

use std::hint::black_box;

use ::magpie::othello::{self as magpie, Stone};
use rowbits::Backend;
use rowbits::othello::{Board, Playout, Playouts, Position, SquareSet};

use crate::games;
use crate::timing::{Jobs, Lengths};

/// A side that writes one word for each input. Passing the input through `black_box` keeps the
/// compiler from turning single calls into a batch.
macro_rules! one_by_one {
    ($inputs:expr, |$input:pat_param| $word:expr) => {
        std::convert::identity(
            #[inline(always)]
            || {
                for input in &$inputs {
                    let $input = black_box(input);
                    black_box::<u64>($word);
                }
                $inputs.len()
            },
        )
    };
}

fn magpie_board(board: Board) -> magpie::Board {
    (board.own().bits(), board.opponent().bits()).try_into().expect("no overlap")
}

fn peer_game(board: Board) -> othello::Game {
    othello::Game::new(board.own().bits(), board.opponent().bits()).expect("no overlap")
}

#[inline]
fn peer_flips((game, at): &(othello::Game, usize)) -> u64 {
    game.make_move(*at).map_or(0, |next| next.get()[0] ^ game.get()[1])
}

pub fn run<B: Backend>(b: B, jobs: &Jobs) {
    let turns = games::othello_moves(200);
    let boards: Vec<Board> = turns.iter().map(|&(board, _)| board).collect();
    let magpies: Vec<_> = boards.iter().copied().map(magpie_board).collect();
    let peers: Vec<_> = turns.iter().map(|&(board, at)| (peer_game(board), at.index())).collect();
    let magpie_moves = |board: &magpie::Board| board.moves_for(Stone::Black).raw();
    for ((&(board, at), magpie), peer) in turns.iter().zip(&magpies).zip(&peers) {
        assert_eq!(board.legal_moves_with(b).bits(), magpie_moves(magpie));
        assert_eq!(board.flips_with(b, at).bits(), peer_flips(peer));
    }

    let their_moves = || one_by_one!(magpies, |board| magpie_moves(board));
    let moves = one_by_one!(boards, |board| board.legal_moves_with(b).bits());
    jobs.compare(b, ["othello-moves", "magpie"], moves, their_moves());
    // Called through `dyn`, the loop stays outside the back end's scope.
    let plain: &dyn Fn() -> usize = &one_by_one!(boards, |board| board.legal_moves().bits());
    jobs.compare(b, ["othello-moves-plain", "magpie"], black_box(plain), their_moves());

    let their_flips = || one_by_one!(peers, |peer| peer_flips(peer));
    let flips = one_by_one!(turns, |&(board, at)| board.flips_unchecked_with(b, at).bits());
    jobs.compare(b, ["othello-flips", "othello"], flips, their_flips());
    let plain: &dyn Fn() -> usize =
        &one_by_one!(turns, |&(board, at)| board.flips_unchecked(at).bits());
    jobs.compare(b, ["othello-flips-plain", "othello"], black_box(plain), their_flips());

    let (mut ours, mut theirs) = (vec![SquareSet::EMPTY; boards.len()], vec![0; boards.len()]);
    jobs.compare(
        b,
        ["othello-batch-moves", "magpie"],
        || {
            Board::legal_moves_each_with(b, black_box(&boards), black_box(&mut ours))
                .expect("one each");
            boards.len()
        },
        || {
            for (board, out) in black_box(&magpies).iter().zip(black_box(&mut theirs)) {
                *out = magpie_moves(board);
            }
            boards.len()
        },
    );
    assert!(ours.iter().map(|set| set.bits()).eq(theirs));

    let checked = |nodes: u64| {
        assert_eq!(nodes, 212_258_800);
        1
    };
    jobs.compare(
        b,
        ["othello-perft", "magpie"],
        || checked(black_box(Board::START).perft_with(b, 11)),
        || checked(magpie_perft(&magpie_board(black_box(Board::START)), Stone::Black, 11)),
    );
    playouts(b, jobs);
    endgames(b, jobs);
}

/// No crate has these, so the baselines are the peers' nearest kernels, on the same boards.
fn endgames<B: Backend>(b: B, jobs: &Jobs) {
    // A branch predictor learns a few thousand boards by heart, which halves the time.
    let late = games::othello_moves_where(3000, |_, board| (7..=20).contains(&board.empty().len()));
    let magpies: Vec<_> = late.iter().map(|&(board, _)| magpie_board(board)).collect();
    jobs.compare(
        b,
        ["othello-stable", "magpie's moves"],
        one_by_one!(late, |(board, _)| board.own_stable_with(b).bits()),
        one_by_one!(magpies, |board| board.moves_for(Stone::Black).raw()),
    );

    let last = games::othello_moves_where(3000, |_, board| board.empty().len() == 1);
    let peers: Vec<_> = last.iter().map(|&(board, at)| (peer_game(board), at.index())).collect();
    for (&(board, at), peer) in last.iter().zip(&peers) {
        assert_eq!(board.last_flip_count_with(b, at), peer_flips(peer).count_ones() as usize);
    }
    jobs.compare(
        b,
        ["othello-last-flip", "othello"],
        one_by_one!(last, |&(board, at)| board.last_flip_count_with(b, at) as u64),
        one_by_one!(peers, |peer| peer_flips(peer)),
    );
}

/// It counts the last move in bulk too.
fn magpie_perft(board: &magpie::Board, stone: Stone, depth: u32) -> u64 {
    let moves = board.moves_for(stone);
    if depth == 1 {
        return u64::from(moves.count_set()).max(1);
    }
    if moves.is_empty() {
        let is_over = board.moves_for(stone.flip()).is_empty();
        return if is_over { 1 } else { magpie_perft(board, stone.flip(), depth - 1) };
    }
    let below = |square| {
        let mut next = board.clone();
        next.play(stone, square);
        magpie_perft(&next, stone.flip(), depth - 1)
    };
    moves.hot_bits().map(below).sum()
}

fn playouts<B: Backend>(b: B, jobs: &Jobs) {
    let (mut ours, mut theirs) = (Lengths::default(), Lengths::default());
    let (mut batch, mut random) = ([Playout::default(); 256], fastrand::Rng::with_seed(7));
    jobs.compare(
        b,
        ["othello-playouts", "othello"],
        || {
            Playouts::new(1).starting_at(ours.games).run_with(b, &Position::START, &mut batch);
            batch.iter().map(|game| ours.add(game.moves())).sum()
        },
        || (0..16).map(|_| theirs.add(peer_playout(&mut random))).sum(),
    );
    ours.check(theirs.mean());

    let (mut ours, mut theirs) = (Lengths::default(), Lengths::default());
    let mut one = || {
        let playouts = Playouts::new(1).starting_at(ours.games);
        ours.add(black_box(playouts.one_with(b, &Position::START)).moves())
    };
    jobs.compare(
        b,
        ["othello-playout-one", "othello"],
        || (0..16).map(|_| one()).sum(),
        || (0..16).map(|_| theirs.add(peer_playout(&mut random))).sum(),
    );
    ours.check(theirs.mean());
}

fn peer_playout(random: &mut fastrand::Rng) -> usize {
    let (mut game, mut moves, mut passed) = (peer_game(Board::START), 0, false);
    loop {
        let legal = game.available_moves();
        if legal != 0 {
            let rank = (u64::from(random.u32(..)) * u64::from(legal.count_ones())) >> 32;
            game = game.make_move(nth_square(legal, rank)).expect("a legal move");
        } else if passed {
            black_box(game.get().map(u64::count_ones));
            return moves - 1;
        } else {
            game.pass_move();
        }
        (moves, passed) = (moves + 1, legal == 0);
    }
}

/// The peer uses PDEP itself, so its driver may too.
#[inline]
fn nth_square(set: u64, rank: u64) -> usize {
    #[cfg(target_feature = "bmi2")]
    // SAFETY: the build has BMI2.
    let rest = unsafe { std::arch::x86_64::_pdep_u64(1 << rank, set) };
    #[cfg(not(target_feature = "bmi2"))]
    let rest = (0..rank).fold(set, |rest, _| rest & (rest - 1));
    rest.trailing_zeros() as usize
}
