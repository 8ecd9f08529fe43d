use rowbits::Symmetry;
use rowbits::othello::{Board, Images, PatternError, Patterns, Side, Square, SquareSet, Weights};

use crate::support::agreed;
use crate::{any_move, arbitrary_board};

fn by_loop(patterns: &Patterns, board: Board) -> Vec<u16> {
    let digit = |square| {
        u16::from(board.own().contains(square)) + 2 * u16::from(board.opponent().contains(square))
    };
    patterns
        .lists()
        .map(|list| list.iter().rfold(0, |index, &square| 3 * index + digit(square)))
        .collect()
}

fn arbitrary_patterns(count: usize, random: &mut fastrand::Rng) -> Patterns {
    let list = |_| {
        let mut squares: Vec<Square> = (!SquareSet::EMPTY).iter().collect();
        random.shuffle(&mut squares);
        squares.truncate(random.usize(1..=10));
        (squares, Images::One)
    };
    Patterns::new((0..count).map(list)).unwrap()
}

fn squares(names: &str) -> Vec<Square> {
    names.split_whitespace().map(|name| name.parse().unwrap()).collect()
}

#[test]
fn indices_and_sums_equal_a_plain_loop() {
    let random = &mut fastrand::Rng::with_seed(1);
    for count in [0, 1, 16, 17, 47, 48, 49, 64] {
        let patterns = arbitrary_patterns(count, random);
        let weights: Vec<i16> = (0..patterns.weight_count()).map(|_| random.i16(..)).collect();
        let checked = Weights::new(&patterns, &weights[..]).unwrap();
        let mut boards: Vec<Board> = (0..100).map(|_| arbitrary_board(random)).collect();
        boards.push(Board::new(0, u64::MAX).unwrap());
        for &board in &boards {
            let (found, expected) =
                (agreed(|b| patterns.indices_with(b, board)), by_loop(&patterns, board));
            assert_eq!(found.as_array()[..], [&expected[..], &[0; 64][count..]].concat());
            let places = patterns
                .offsets()
                .iter()
                .zip(expected)
                .map(|(&start, index)| start as usize + usize::from(index));
            let sum = places.map(|place| i32::from(weights[place])).sum();
            assert_eq!(agreed(|b| patterns.evaluate_with(b, &found, &weights)), Ok(sum));
            assert_eq!(agreed(|b| checked.value_with(b, &found)), sum);
        }
        let batch = agreed(|b| {
            let mut batch = vec![0; boards.len() * count];
            patterns.indices_each_with(b, &boards, &mut batch).unwrap();
            batch
        });
        assert!(batch.into_iter().eq(boards.iter().flat_map(|&board| by_loop(&patterns, board))));
    }
}

#[test]
fn updates_equal_recomputation_through_whole_games() {
    let random = &mut fastrand::Rng::with_seed(2);
    for patterns in [Patterns::standard(), arbitrary_patterns(64, random)] {
        let numbers: Vec<i16> = (0..patterns.weight_count()).map(|_| random.i16(..)).collect();
        let weights = Weights::new(&patterns, numbers).unwrap();
        for _ in 0..20 {
            let mut board = Board::START;
            let mut views = [board, board.passed()].map(|view| patterns.indices(view));
            while !board.is_over() {
                let mv = any_move(board, random);
                let flips = board.play(mv).unwrap();
                let after = [board, board.passed()].map(|view| patterns.indices(view));
                let Some(at) = mv.square() else {
                    views.reverse();
                    continue;
                };
                for (view, mover, after) in
                    [(&views[1], Side::Opponent, after[0]), (&views[0], Side::Own, after[1])]
                {
                    assert_eq!(agreed(|b| patterns.after_with(b, view, mover, at, flips)), after);
                    let value =
                        agreed(|b| patterns.child_value_with(b, view, mover, at, flips, &weights));
                    assert_eq!(value, weights.value(&after));
                }
                views = agreed(|b| patterns.after_both_with(b, &views, at, flips));
                assert_eq!(views, after);
            }
        }
    }
}

#[test]
fn images_share_a_table() {
    let patterns =
        Patterns::new([(squares("a1 b1"), Images::One), (squares("b2"), Images::All)]).unwrap();
    assert!(patterns.lists().eq(["a1 b1", "b2", "g2", "b7", "g7"].map(squares)));
    assert_eq!((patterns.offsets(), patterns.weight_count()), (&[0, 9, 9, 9, 9][..], 12));
    let standard = Patterns::standard();
    assert_eq!((standard.lists().len(), standard.weight_count()), (46, 167_265));
}

#[test]
fn nothing_is_read_outside_a_table() {
    let small =
        Patterns::new([(squares("a1"), Images::One), (squares("b1"), Images::One)]).unwrap();
    let foreign = Patterns::standard().indices(Board::new(0, u64::MAX).unwrap());
    assert_eq!(agreed(|b| small.evaluate_with(b, &foreign, &[0, 0, 1, 0, 0, -10])), Ok(-9));
    let (weights, standard) =
        (Weights::new(&small, [0, 0, 1, 0, 0, -10]).unwrap(), Patterns::standard());
    let (at, none) = (squares("h8")[0], SquareSet::EMPTY);
    assert_eq!(
        agreed(|b| standard.child_value_with(b, &foreign, Side::Own, at, none, &weights)),
        -9
    );
    assert!(Weights::new(&small, [0; 7]).is_err());
    assert!(
        small.evaluate(&foreign, &[0; 5]).is_err()
            && small.indices_each(&[Board::START], &mut [0]).is_err()
    );
    let error =
        |names, count| Patterns::new(vec![(squares(names), Images::All); count]).unwrap_err();
    assert_eq!(
        ["", "a1 a1", "a1 b1 c1 d1 e1 f1 g1 h1 a2 b2 c2"].map(|names| error(names, 1)),
        [PatternError::List(0); 3]
    );
    assert_eq!(error("a1", 17), PatternError::TooManyLists);
}

/// `malloc` and Python align an object to 16 bytes at most.
#[test]
fn patterns_and_weights_fit_a_foreign_object() {
    assert!(align_of::<Patterns>().max(align_of::<Weights>()) <= 16);
}

#[test]
fn tied_mirrors_give_every_image_of_a_board_one_value() {
    let random = &mut fastrand::Rng::with_seed(5);
    // These lists have seven, three, one and no other ways to be read.
    let lists = ["d4 e4 d5 e5", "a1 b2 g7 h8", "c1 a1 a3", "a1 b1"]
        .map(|names| (squares(names), Images::All));
    for patterns in [Patterns::standard(), Patterns::new(lists).unwrap()] {
        let (mirrors, untied) = (
            patterns.mirrors(),
            Vec::from_iter((0..patterns.weight_count()).map(|_| random.i16(..))),
        );
        let tied =
            mirrors.iter().enumerate().map(|(place, &mirror)| untied[place.min(mirror as usize)]);
        let weights = Weights::new(&patterns, Vec::from_iter(tied)).unwrap();
        for board in (0..200).map(|_| arbitrary_board(random)) {
            let values =
                Symmetry::ALL.map(|by| weights.value(&patterns.indices(board.transformed(by))));
            assert_eq!(values, [values[0]; 8]);
        }
    }
}

#[test]
fn a_rows_mirror_is_the_row_read_backwards() {
    let patterns =
        Patterns::new(["a1 b1", "c2 d2 e2 f2"].map(|names| (squares(names), Images::One)));
    let backwards = |index: u32| (0..4).fold(0, |sum, digit| 3 * sum + index / 3u32.pow(digit) % 3);
    let expected = (0..9).chain((0..81).map(|index| 9 + backwards(index)));
    assert_eq!(patterns.unwrap().mirrors(), Vec::from_iter(expected));
}
