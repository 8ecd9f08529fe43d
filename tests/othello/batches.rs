use proptest::prelude::*;
use rowbits::Color;
use rowbits::othello::{BatchError, Board, Move, Playout, Playouts, Position, SquareSet};

use crate::support::{agreed, seeded};
use crate::{any_board, any_move, reachable_board};

fn plain_perft(board: Board, depth: u8) -> u64 {
    match board.legal_moves() {
        _ if depth == 0 || board.is_over() => 1,
        SquareSet::EMPTY => plain_perft(board.passed(), depth - 1),
        legal => {
            legal.iter().map(|square| plain_perft(board.after_unchecked(square), depth - 1)).sum()
        }
    }
}

proptest! {
    #![proptest_config(seeded(400))]

    #[test]
    fn batches_match_single_calls(mut boards in prop::collection::vec(any_board(), 0..40), seed: u64) {
        let legal = agreed(|b| {
            let mut legal = vec![!SquareSet::EMPTY; boards.len()];
            Board::legal_moves_each_with(b, &boards, &mut legal).unwrap();
            legal
        });
        prop_assert!(boards.iter().map(|board| board.legal_moves()).eq(legal));
        prop_assert!(Board::legal_moves_each(&boards, &mut [SquareSet::EMPTY; 40]).is_err());

        let random = &mut fastrand::Rng::with_seed(seed);
        boards.retain(|board| !board.is_over());
        let mut moves: Vec<Move> = boards.iter().map(|&board| any_move(board, random)).collect();
        let play = |moves: &[Move]| agreed(|b| {
            let mut played = boards.clone();
            (Board::play_each_with(b, &mut played, moves), played)
        });
        let expected = boards.iter().zip(&moves).map(|(board, &mv)| board.after_unchecked(mv)).collect();
        prop_assert_eq!(play(&moves), (Ok(()), expected));
        if let Some(index) = random.choice(0..boards.len()) {
            moves[index] = (!boards[index].legal_moves()).pick(random.u64(..)).unwrap().into();
            let error = { boards[index] }.play(moves[index]).unwrap_err();
            prop_assert_eq!(play(&moves), (Err(BatchError::Move { index, error }), boards.clone()));
            prop_assert!(matches!(play(&moves[1..]).0, Err(BatchError::Length(_))));
        }
    }

    #[test]
    fn children_and_perft_match_single_calls(board in any_board(), depth in 0..4u8) {
        let children = agreed(|b| board.children_with(b).collect::<Vec<_>>());
        prop_assert!(children.iter().map(|child| child.square()).eq(board.legal_moves()));
        for child in children {
            let expected = board.after_unchecked(child.square());
            prop_assert_eq!((child.board(), child.legal_moves(), child.mobility()), (expected, expected.legal_moves(), expected.mobility()));
        }
        prop_assert_eq!(agreed(|b| board.perft_with(b, depth)), plain_perft(board, depth));
    }
}

/// The counts are Aart Bik's.
#[test]
fn perft_gives_the_published_counts() {
    for (depth, nodes) in (1..)
        .zip([4, 12, 56, 244, 1396, 8200, 55092, 390216, 3005288])
        .take(crate::support::thinned(9, 9, 7))
    {
        assert_eq!(agreed(|b| Board::START.perft_with(b, depth)), nodes);
    }
}

#[test]
fn a_game_depends_only_on_its_seed_number_and_leaf() {
    let random = &mut fastrand::Rng::with_seed(2);
    let leaves: Vec<_> = (0..70)
        .map(|turns| Position::from_board(reachable_board(turns, random), Color::ALL[turns % 2]))
        .collect();
    let whole = agreed(|b| {
        let mut games = vec![Playout::default(); 70];
        Playouts::new(9).run_each_with(b, &leaves, &mut games).unwrap();
        games
    });
    for (number, (leaf, game)) in (0..).zip(leaves.iter().zip(&whole)) {
        let mut alone = [Playout::default()];
        Playouts::new(9).starting_at(number).run(leaf, &mut alone);
        assert_eq!(&alone[0], game);
        for game in [*game, agreed(|b| Playouts::new(number).one_with(b, leaf))] {
            assert!(
                game.board().is_over()
                    && game.moves() >= leaf.board().empty().len() - game.board().empty().len()
            );
            for color in Color::ALL {
                assert!((leaf.board().stable() & leaf.discs(color)).is_subset(game.owned(color)));
            }
        }
    }
    assert!(Playouts::new(9).run_each(&leaves[1..], &mut whole.clone()).is_err());
}

/// Late in a game the exact chance of every ending can be worked out. Sampled games must follow it.
#[test]
fn endings_come_with_their_exact_chances() {
    type Chances = std::collections::BTreeMap<(Board, usize), f64>;
    fn add(position: Position, moves: usize, chance: f64, chances: &mut Chances) {
        let legal = position.legal_moves();
        if position.is_over() {
            let mut end = position;
            end.set_to_move(Color::Black);
            *chances.entry((end.board(), moves)).or_default() += chance;
            return;
        }
        for mv in legal.iter().map(Move::Play).chain(legal.is_empty().then_some(Move::Pass)) {
            let mut next = position;
            next.play(mv).unwrap();
            add(next, moves + 1, chance / legal.len().max(1) as f64, chances);
        }
    }
    // Five moves in one row, and one elsewhere, reach every step of the choice.
    let crowded_row =
        Board::new(0x3FFF_FFFF_FF00_0000 | 0xFF_0000 | 0b1000_0011, 0x4000_0000_0000_FF00).unwrap();
    let random = &mut fastrand::Rng::with_seed(3);
    for board in [crowded_row, reachable_board(55, random), reachable_board(56, random)] {
        let (start, mut chances) = (Position::from_board(board, Color::White), Chances::new());
        add(start, 0, 1.0, &mut chances);
        let mut batch = vec![Playout::default(); 40_000];
        Playouts::new(4).run(&start, &mut batch);
        for games in [batch, (0..40_000).map(|seed| Playouts::new(seed).one(&start)).collect()] {
            let mut counts: Chances = chances.keys().map(|&ending| (ending, 0.0)).collect();
            games
                .iter()
                .for_each(|game| *counts.get_mut(&(game.board(), game.moves())).unwrap() += 1.0);
            for (count, chance) in counts.values().zip(chances.values()) {
                let expected = chance * games.len() as f64;
                assert!(
                    (count - expected).abs() < 5.0 * expected.sqrt() + 1.0,
                    "{count} for {expected}"
                );
            }
        }
    }
}
