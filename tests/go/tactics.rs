use std::collections::HashSet;

use proptest::prelude::*;
use rowbits::go::{Board, PointSet, Position, Size};
use rowbits::{Color, Symmetry};

use crate::support::mailbox::{Mailbox, set};
use crate::support::shapes::{every_size, where_true};
use crate::support::{agreed, any_position, at, random_position, seeded, tactics, thinned};

fn check_pass_alive(mut position: Position) {
    for suicide in [false, true] {
        position.set_suicide(suicide);
        let found = agreed(|b| position.pass_alive_with(b));
        for color in Color::ALL {
            let expected = tactics::pass_alive(&Mailbox::new(position.board()), color, suicide);
            assert_eq!(
                [found.stones(color), found.territory(color)],
                expected,
                "{suicide}\n{position}"
            );
        }
    }
}

/// Returns how many chains the plain reader judged, and how many it found too long to read.
fn check_ladders(position: &Position) -> [usize; 2] {
    let mut counts = [0; 2];
    let (whole, mailbox) = (agreed(|b| position.ladders_with(b)), Mailbox::new(position.board()));
    let (mut stones, mut moves) = (PointSet::EMPTY, PointSet::EMPTY);
    for color in Color::ALL {
        for chain in mailbox.chains(color) {
            let (target, found) = (chain[0], agreed(|b| position.ladder_with(b, chain[0])));
            let plain = tactics::ladder(position, target);
            counts[usize::from(plain.is_none())] += 1;
            if let Some((caught, working)) = plain {
                let expected = if caught { set(chain) } else { PointSet::EMPTY };
                assert_eq!(
                    (found.stones(), found.moves()),
                    (expected, working),
                    "{target:?}\n{position}"
                );
            }
            stones |= found.stones();
            moves |= if color == position.to_move() { PointSet::EMPTY } else { found.moves() };
        }
    }
    assert_eq!((whole.stones(), whole.moves()), (stones, moves));
    counts
}

fn check_tactics(positions: impl Iterator<Item = Position>) {
    let [mut judged, mut skipped] = [0; 2];
    for position in positions {
        check_pass_alive(position);
        let counts = check_ladders(&position);
        (judged, skipped) = (judged + counts[0], skipped + counts[1]);
    }
    assert!(
        judged > thinned(1000, 1000, 100) && 200 * skipped < judged,
        "{skipped} chains skipped, {judged} judged"
    );
}

#[test]
fn tactics_match_the_plain_readers_on_every_size() {
    check_tactics((0..).zip(every_size()).map(|(seed, size)| random_position(size, seed)));
}

#[test]
fn tactics_match_on_crowded_small_boards() {
    let size = |seed: usize| Size::new(3 + seed % 5, 2 + seed % 4).unwrap();
    check_tactics(
        (0..thinned(3000, 3000, 120)).map(|seed| random_position(size(seed), seed as u64)),
    );
}

#[test]
fn no_run_of_enemy_moves_captures_a_pass_alive_stone() {
    let mut alive_stones = 0;
    for seed in 0..thinned(400, 60, 60) {
        let mut start = random_position(Size::new(4, 3).unwrap(), seed);
        start.set_suicide(seed % 2 == 0);
        let color = Color::ALL[seed as usize / 2 % 2];
        let (mut seen, mut stack) = (HashSet::new(), vec![start]);
        let mut survivors = start.board().stones(color);
        while let Some(mut position) = stack.pop() {
            position.pass();
            survivors &= position.board().stones(color);
            for point in position.board().empty() {
                let mut next = position;
                if next.play_as(color.opponent(), point).is_ok() && seen.insert(*next.board()) {
                    stack.push(next);
                }
            }
        }
        let alive = start.pass_alive().stones(color);
        assert!(alive.is_subset(&survivors), "\n{start}");
        alive_stones += alive.len();
    }
    assert!(alive_stones > thinned(100, 10, 10), "only {alive_stones} stones were put to the test");
}

fn on_a_small_stack(test: impl FnOnce() + Send + 'static) {
    std::thread::Builder::new().stack_size(256 << 10).spawn(test).unwrap().join().unwrap();
}

#[test]
fn a_ladder_across_the_largest_board_is_caught_on_a_small_stack() {
    on_a_small_stack(|| {
        let stones =
            |names: &[&str]| set(names.iter().map(|name| Size::MAX.parse_point(name).unwrap()));
        let (black, white) = (stones(&["A20", "B21", "C21", "B19"]), stones(&["B20"]));
        let position = |white| {
            Position::from_board(Board::from_stones(Size::MAX, black, white).unwrap(), Color::White)
                .unwrap()
        };
        assert_eq!(agreed(|b| position(white).ladders_with(b)).stones(), white);
        let breaker = white | stones(&["S4"]);
        assert!(agreed(|b| position(breaker).ladders_with(b)).stones().is_empty());
    });
}

#[test]
fn a_board_full_of_kos_finishes_on_a_small_stack() {
    on_a_small_stack(|| {
        // Rows of diamonds, each with a stone in atari at its side.
        let tile = [".XO.", "X.XO", ".XO."].map(str::as_bytes);
        let of = |symbol| where_true(Size::MAX, |x, y| tile[y % 2][x % 4] == symbol);
        let board = Board::from_stones(Size::MAX, of(b'X'), of(b'O')).unwrap();
        for to_move in Color::ALL {
            let position = Position::from_board(board, to_move).unwrap();
            assert!(board.in_atari().len() > 40);
            let [judged, skipped] = check_ladders(&position);
            assert!(judged > 4 * skipped, "{skipped} chains skipped, {judged} judged");
        }
    });
}

/// In some orders of search, the ladder on A7 is not found within the move limit.
#[test]
fn a_ladder_that_branches_widely_is_found_under_every_symmetry() {
    let stones =
        |names: &str| set(names.split(' ').map(|name| Size::S9.parse_point(name).unwrap()));
    let board = Board::from_stones(Size::S9, stones("E9 B8 A7 D5"), stones("A9 A8 D4 A2")).unwrap();
    let position = Position::from_board(board, Color::Black).unwrap();
    for symmetry in Symmetry::ALL {
        let caught = agreed(|b| position.transformed(symmetry).ladders_with(b)).stones();
        assert_eq!(caught, stones("A9 A8 A7").transformed(Size::S9, symmetry), "{symmetry}");
    }
}

#[test]
fn an_empty_point_has_no_ladder() {
    let position: Position = ". O .".parse().unwrap();
    assert_eq!([at("aa"), at("uu")].map(|point| position.ladder(point)), [Default::default(); 2]);
}

proptest! {
    #![proptest_config(seeded(60))]

    #[test]
    fn results_commute_with_symmetries_and_colours(position in any_position()) {
        let results = |position: &Position, color: Color| {
            let (alive, ladders) = (position.pass_alive(), position.ladders());
            let [one, two, three, more] = *position.board().liberty_classes().sets();
            [one, two, three, more, ladders.stones(), ladders.moves(), alive.owned(color), alive.stones(color.opponent())]
        };
        let expected = results(&position, Color::Black);
        prop_assert_eq!(results(&position.colors_reversed(), Color::White), expected);
        for symmetry in Symmetry::ALL {
            let image = expected.map(|points| points.transformed(position.size(), symmetry));
            prop_assert_eq!(results(&position.transformed(symmetry), Color::Black), image);
        }
    }
}
