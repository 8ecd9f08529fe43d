//! The small value types of both games: their arithmetic, text and stored forms.

use rowbits::go::{self, Direction, Game, KoRule, MoveError, Point, PointSet, Rules, Size};
use rowbits::othello::{self, ParseBoardError, Square, SquareSet};
use rowbits::{Color, Symmetry};

fn sizes() -> [Size; 5] {
    ["1", "1x21", "5x3", "19", "21"].map(|size| size.parse().unwrap())
}

#[test]
fn a_point_steps_as_its_set_shifts() {
    for size in sizes() {
        for point in Size::MAX.iter() {
            let set = PointSet::from(point);
            for direction in Direction::ALL {
                assert_eq!(point.step(size, direction), set.shifted(size, direction).first());
            }
            assert_eq!(point.neighbors(size).collect::<PointSet>(), set.neighbors(size));
        }
    }
}

/// `.into()` here must keep compiling without a type: released programs are written so.
#[test]
fn sets_combine_with_points() {
    let (set, point) = (Size::S9.points(), Point::new(9, 9).unwrap());
    assert_eq!(set.with(point), set | point.into());
    assert_eq!((set.with(point).len(), set.with(point).without(point)), (82, set));
    let (set, square) = (SquareSet::from(0b110), Square::from_index(0).unwrap());
    assert_eq!(set.with(square), set | square.into());
    assert_eq!((set.with(square).first(), set.with(square).without(square)), (Some(square), set));
    assert_eq!(SquareSet::EMPTY.first(), None);
}

#[test]
fn moves_have_policy_indices_and_sort_by_them() {
    for size in sizes() {
        let moves: Vec<_> = (0..).map_while(|index| go::Move::from_index(size, index)).collect();
        assert!(moves.iter().copied().eq(size.iter().map(go::Move::Play).chain([go::Move::Pass])));
        assert!(moves.is_sorted() && (0..).zip(moves).all(|(i, mv)| mv.index(size) == Some(i)));
    }
    assert_eq!(go::Move::Play(Point::new(9, 0).unwrap()).index(Size::S9), None);
    let moves: Vec<_> = (0..).map_while(othello::Move::from_index).collect();
    assert_eq!(moves[63..], ["h8".parse().unwrap(), othello::Move::Pass]);
    assert!(moves.is_sorted() && (0..).zip(moves).all(|(i, mv)| mv.index() == i));
}

#[test]
fn symmetries_compose() {
    let square: Square = "b1".parse().unwrap();
    for first in Symmetry::ALL {
        for next in Symmetry::ALL {
            let stepwise = square.transformed(first).transformed(next);
            assert_eq!(square.transformed(first.then(next)), stepwise);
        }
    }
}

#[test]
fn square_sets_shift() {
    let steps = [(0, -1), (1, -1), (1, 0), (1, 1), (0, 1), (-1, 1), (-1, 0), (-1, -1)];
    for at in !SquareSet::EMPTY {
        for (direction, (dx, dy)) in othello::Compass::ALL.into_iter().zip(steps) {
            let to = Square::new(at.x().wrapping_add_signed(dx), at.y().wrapping_add_signed(dy));
            assert_eq!(SquareSet::from(at).shifted(direction), to.into_iter().collect());
        }
    }
}

#[test]
fn names_read_back() {
    assert_eq!(Color::ALL.map(|color| !color), [Color::White, Color::Black]);
    for symmetry in Symmetry::ALL {
        assert_eq!(symmetry.to_string().to_uppercase().parse(), Ok(symmetry));
    }
    assert_eq!(KoRule::Situational.to_string().parse(), Ok(KoRule::Situational));
    let error = "super".parse::<KoRule>().unwrap_err();
    assert_eq!(error.to_string(), "expected one of simple, positional, situational");
}

#[test]
fn othello_diagrams_read_back() {
    let (mut position, mut random) = (othello::Position::START, fastrand::Rng::with_seed(1));
    while let Some(square) = position.legal_moves().pick(random.u64(..)) {
        position.play(square).unwrap();
        assert_eq!(position.to_string().replace('\n', "\r\n").parse(), Ok(position));
        assert_eq!(position.board().to_string().parse(), Ok(position.board()));
    }
    let error = |text: String| text.parse::<othello::Position>().unwrap_err();
    assert_eq!(error("-".repeat(63)), ParseBoardError::TooFewCells);
    assert_eq!(error("-".repeat(65)), ParseBoardError::TooManyCells);
    assert_eq!(error("X".repeat(66)), ParseBoardError::TooManyCells);
    assert_eq!(error(position.to_string().replace('3', "4")), ParseBoardError::Symbol('4'));
}

#[test]
fn a_cloned_branch_goes_its_own_way() {
    let game =
        Game::with_rules(go::Position::new(Size::S9), Rules::BASIC.with_ko(KoRule::Positional));
    let [a, b] = [0, 1].map(|x| Point::new(x, 0).unwrap());
    let mut branch = game.branch(2);
    branch.play_as(Color::White, a).unwrap();
    let mut copy = branch.clone();
    copy.play_as(Color::White, b).unwrap();
    assert_eq!(copy.position().board().stones(Color::White).len(), 2);
    assert_eq!(copy.play(go::Move::Pass), Err(MoveError::BranchFull));
    assert_eq!(branch.moves(), [(Color::White, a.into())]);
}

#[cfg(feature = "serde")]
#[test]
fn stored_forms_are_fixed_and_checked() {
    macro_rules! stored {
        ($value:expr, $json:expr, not $bad:expr) => {{
            let mut read = $value;
            assert_eq!(serde_json::to_string(&read).unwrap(), $json);
            assert!(serde_json::from_str($bad).map(|bad| read = bad).is_err(), "{}", $bad);
            read = serde_json::from_str(&$json).unwrap();
            assert_eq!(read, $value);
        }};
    }
    let (point, position) = (Point::new(2, 1).unwrap(), "X . O".parse::<go::Position>().unwrap());
    let rows = |first: &str| format!("[{first}{}]", ",0".repeat(20));
    stored!(Color::White, r#""white""#, not r#""red""#);
    stored!(Symmetry::MirrorX, r#""mirror-x""#, not "1");
    stored!(KoRule::Positional, r#""positional""#, not r#""""#);
    stored!(Size::S9, r#""9x9""#, not r#""22x22""#);
    stored!(point, "[2,1]", not "[21,0]");
    stored!([go::Move::Play(point), go::Move::Pass], "[[2,1],null]", not "[[2],null]");
    stored!(position.board().occupied(), rows("5"), not & rows("2097152"));
    let board = |white| format!(r#"["3x1",{},{}]"#, rows("1"), rows(white));
    stored!(*position.board(), board("4"), not & board("1"));
    stored!(position, "[1,3,1,0,255,255,0,0,0,0,0,0,0,0,33]", not "[2]");
    stored!(Square::from_index(63).unwrap(), r#""h8""#, not r#""i9""#);
    stored!(othello::Move::Pass, r#""pass""#, not "null");
    stored!(SquareSet::from(6), "6", not "-1");
    stored!(othello::Board::new(1, 2).unwrap(), "[1,2]", not "[1,1]");
    stored!(othello::Position::START, r#"[[34628173824,68853694464],"black"]"#, not "[[1,2]]");
}
