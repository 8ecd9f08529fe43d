use std::cell::RefCell;
use std::collections::HashMap;

use proptest::prelude::*;
use rowbits::othello::{
    Board, Layout, Mailbox, Move, MoveError, Position, SetupError, Square, SquareSet,
};
use rowbits::{Channels, Color, Symmetry};

use crate::support::in_task::in_task;
use crate::support::{agreed, seeded};
use crate::{any_board, reachable_board};

fn squares(numbers: impl Iterator<Item = usize>) -> SquareSet {
    numbers.filter_map(Square::from_number).collect()
}

fn mailbox_of(board: Board) -> Mailbox {
    Position::from_board(board, Color::Black).into()
}

/// Which discs of an edge some order of filling it flips.
fn flippable(edge: [u8; 8], known: &mut HashMap<[u8; 8], u8>) -> u8 {
    if let Some(&flipped) = known.get(&edge) {
        return flipped;
    }
    let mut flipped = 0;
    for (at, player) in (0..8).filter(|&at| edge[at] == 0).flat_map(|at| [(at, 1), (at, 2)]) {
        let mut next = edge;
        next[at] = player;
        for way in [(at + 1..8).collect::<Vec<_>>(), (0..at).rev().collect()] {
            let run = way.iter().take_while(|&&x| edge[x] == 3 - player).count();
            if way.get(run).is_some_and(|&x| edge[x] == player) {
                way[..run].iter().for_each(|&x| (next[x], flipped) = (player, flipped | 1 << x));
            }
        }
        flipped |= flippable(next, known);
    }
    known.insert(edge, flipped);
    flipped
}

fn stable_by_definition(mailbox: &Mailbox) -> SquareSet {
    thread_local!(static KNOWN: RefCell<HashMap<[u8; 8], u8>> = RefCell::default());
    let (cells, mut stable) = (mailbox.cells(), [false; 100]);
    for (first, step) in [(11, 1), (81, 1), (11, 10), (18, 10)] {
        let edge = std::array::from_fn(|x| cells[first + step * x]);
        let flipped = KNOWN.with_borrow_mut(|known| flippable(edge, known));
        (0..8).for_each(|x| {
            stable[first + step * x] |= cells[first + step * x] != 0 && flipped >> x & 1 == 0
        });
    }
    let is_full = |cell: usize, way: isize| {
        let line = (1..).map(|steps| cells[cell.wrapping_add_signed(steps * way)]);
        line.take_while(|&content| content != Mailbox::OUTER).all(|content| content != 0)
    };
    for _ in 0..36 {
        for cell in (22..=77).filter(|cell| (2..=7).contains(&(cell % 10)) && cells[*cell] != 0) {
            stable[cell] = [1, 9, 10, 11].into_iter().all(|step| {
                let is_anchor = |other: usize| stable[other] && cells[other] == cells[cell];
                is_full(cell, step as isize) && is_full(cell, -(step as isize))
                    || is_anchor(cell + step)
                    || is_anchor(cell - step)
            });
        }
    }
    squares((0..100).filter(|&cell| stable[cell]))
}

proptest! {
    #![proptest_config(seeded(1500))]

    #[test]
    fn moves_match_the_mailbox(board in any_board()) {
        let (mailbox, player) = (mailbox_of(board), Color::Black);
        let legal = squares(mailbox.legal_moves(player));
        prop_assert_eq!(mailbox.to_position(player).board(), board);
        prop_assert_eq!(agreed(|b| (board.legal_moves_with(b), board.mobility_with(b))), (legal, legal.len()));
        for square in !SquareSet::EMPTY {
            let flips = squares(mailbox.flips(player, square.number()));
            prop_assert_eq!(agreed(|b| (board.flips_with(b, square), board.flip_count_with(b, square))), (flips, flips.len()));
            let mut expected = mailbox;
            let result = expected.play(player, square.number()).map(|()| flips);
            let (found, mut position) = agreed(|b| {
                let mut position = Position::from_board(board, player);
                (position.play_with(b, square), position)
            });
            prop_assert_eq!((found, Mailbox::from(position)), (result, expected));
            if result.is_ok() {
                prop_assert_eq!(agreed(|b| board.after_unchecked_with(b, square)), position.board());
                position.undo(square, flips);
            }
            prop_assert_eq!(position, Position::from_board(board, player));
        }
        let next = mailbox.next_to_play(Color::White);
        let pass = match next {
            Some(Color::Black) => Err(MoveError::PassNotForced),
            Some(Color::White) => Ok(SquareSet::EMPTY),
            None => Err(MoveError::GameOver),
        };
        prop_assert_eq!(agreed(|b| ({ board }.play_with(b, Move::Pass), board.is_over_with(b))), (pass, next.is_none()));
    }

    #[test]
    fn evaluation_matches_the_definitions(board in any_board()) {
        let mailbox = mailbox_of(board);
        let cells = mailbox.cells();
        let touches = |cell: usize, content| Mailbox::DIRECTIONS.iter().any(|&way| cells[cell.wrapping_add_signed(way)] == content);
        prop_assert_eq!(board.frontier(), squares(Mailbox::squares().filter(|&at| cells[at] != 0 && touches(at, 0))));
        prop_assert_eq!(board.potential_mobility(), Mailbox::squares().filter(|&at| cells[at] == 0 && touches(at, 2)).count());
        prop_assert_eq!(agreed(|b| board.stable_with(b)), stable_by_definition(&mailbox));
        prop_assert_eq!(agreed(|b| board.own_stable_with(b)), board.stable() & board.own());
        let quadrant = |square: Square| (square.x() / 4, square.y() / 4);
        let is_odd = |&at: &Square| board.empty().iter().filter(|&other| quadrant(other) == quadrant(at)).count() % 2 == 1;
        prop_assert_eq!(board.odd_quadrants(), board.empty().iter().filter(is_odd).collect());
        for square in !SquareSet::EMPTY {
            let own = board.own().without(square);
            let last = Board::new(own.bits(), (!own).without(square).bits()).unwrap();
            let count = agreed(in_task!(|b, last: Board, square: Square| -> usize { last.last_flip_count_with(b, square) }));
            prop_assert_eq!([last.last_flip_count(square), count], [last.flips(square).len(); 2]);
        }
        let (difference, empty) = (mailbox.disc_difference(Color::Black), board.empty().len() as i32);
        let score = match difference { 0 => 0, 1.. => difference + empty, _ => difference - empty };
        prop_assert_eq!((board.disc_difference(), board.final_score()), (difference, score));
        prop_assert_eq!(Position::from_board(board, Color::White).final_score(), -score);
    }

    #[test]
    fn symmetries_move_squares_and_share_one_canonical_form(board in any_board()) {
        let (canonical, symmetry) = board.canonical();
        prop_assert_eq!(board.transformed(symmetry), canonical);
        for symmetry in Symmetry::ALL {
            let image = board.transformed(symmetry);
            prop_assert_eq!(image.own(), board.own().iter().map(|at| at.transformed(symmetry)).collect());
            prop_assert_eq!(image.legal_moves(), board.legal_moves().transformed(symmetry));
            prop_assert!(canonical <= image && image.canonical_key() == canonical.key());
        }
    }

    #[test]
    fn planes_are_own_opponent_and_legal(boards in prop::collection::vec(any_board(), 0..3), last: bool, skip in 0..8usize) {
        let layout = Layout::new(if last { Channels::Last } else { Channels::First });
        let expected: Vec<u8> = boards.iter().flat_map(|board| {
            let planes = [board.own(), board.opponent(), board.legal_moves()];
            (0..192).map(move |i| if last { (i % 3, i / 3) } else { (i / 64, i % 64) })
                .map(move |(plane, bit)| (planes[plane].bits() >> bit & 1) as u8)
        }).collect();
        let (floats, bits) = agreed(|b| {
            let (mut floats, mut bits) = (vec![9.0f32; skip + expected.len()], vec![0xFF; expected.len() / 8]);
            layout.write_with(b, &boards, &mut floats[skip..]).unwrap();
            layout.write_bits_with(b, &boards, &mut bits).unwrap();
            (floats, bits)
        });
        prop_assert!((0..expected.len()).all(|i| floats[skip + i] == f32::from(expected[i]) && bits[i / 8] >> (i % 8) & 1 == expected[i]));
        prop_assert!(layout.write(&boards, &mut [0u8; 191]).is_err());
    }

    #[test]
    fn overlapping_words_never_panic(own: u64, opponent: u64, index in 0..64usize) {
        let (board, square) = (Board::new_unchecked(own, opponent), Square::from_index(index).unwrap());
        prop_assert_eq!(Board::new(own, opponent).is_ok(), own & opponent == 0);
        for b in crate::support::backends() {
            std::hint::black_box((board.after_unchecked_with(b, square), board.stable_with(b), board.perft_with(b, 2)));
        }
    }
}

#[test]
fn no_stable_disc_is_flipped_in_an_exhaustive_search() {
    fn ever_flipped(board: Board) -> SquareSet {
        if board.legal_moves().is_empty() {
            return if board.is_over() { SquareSet::EMPTY } else { ever_flipped(board.passed()) };
        }
        let below = |square| board.flips(square) | ever_flipped(board.after_unchecked(square));
        board.legal_moves().iter().fold(SquareSet::EMPTY, |all, square| all | below(square))
    }
    let (random, mut stable_discs) = (&mut fastrand::Rng::with_seed(1), 0);
    for _ in 0..150 {
        let board = reachable_board(52, random);
        assert_eq!(board.stable() & ever_flipped(board), SquareSet::EMPTY, "{board:?}");
        stable_discs += board.stable().len();
    }
    assert!(stable_discs > 1500, "only {stable_discs} discs were put to the test");
}

#[test]
fn a_policy_follows_the_symmetry_and_comes_back() {
    let (layout, policy): (_, [usize; 65]) =
        (Layout::new(Channels::First), std::array::from_fn(|i| i));
    let (mut network, mut back) = ([0; 65], [0; 65]);
    layout.policy_to_network(Symmetry::RotateRight, &policy, &mut network).unwrap();
    layout.policy_from_network(Symmetry::RotateRight, &network, &mut back).unwrap();
    assert_eq!((network[7], network[15], network[64], back), (0, 1, 64, policy));
    assert!(layout.policy_to_network(Symmetry::Identity, &policy[1..], &mut network).is_err());
}

/// Users have stored these values. If this test fails, mend the code, not the test.
#[test]
fn stored_values_never_change() {
    assert_eq!(
        [Board::START.key(), Board::START.passed().key(), Board::START.canonical_key()],
        [0xC1D7_BAAA_B13F_C718, 0x2425_FC27_F128_6BFA, 0xC1D7_BAAA_B13F_C718]
    );
}

#[test]
fn a_position_adds_its_player_to_the_key() {
    let (black, white) = (Position::START, Position::START.colors_reversed());
    assert_eq!([black.key(), white.key()], [Board::START.key(), !Board::START.key()]);
    assert_eq!(white.transformed(Symmetry::MirrorX).canonical_key(), !black.canonical_key());
    assert_eq!(
        (white.discs(Color::White), white.check(Move::Pass)),
        (black.discs(Color::Black), Err(MoveError::PassNotForced))
    );
    assert_eq!(format!("{:>3}{:>5}", Square::new(0, 0).unwrap(), Move::Pass), " a1 pass");
}

#[test]
fn overlap_names_its_square() {
    assert_eq!(Board::new(0b110, 0b100), Err(SetupError::Overlap("c1".parse().unwrap())));
    assert_eq!(size_of::<Board>(), 16);
}
