use rowbits::go::{
    Content, Direction, Move, Pattern, Point, PointSet, Position, Size, TrackedBoard,
};
use rowbits::{AnyBackend, Color, Symmetry};

use crate::support::shapes::every_size;
use crate::support::tracked::{assert_tracks, changed_patterns, patterns};
use crate::support::{agreed, backends, random_position, thinned};

/// A random game with passes, refusals, moves out of turn and takebacks. Everything is compared
/// `checks` times or so, and the position and every count after each step.
fn play_with_takebacks(b: AnyBackend, size: Size, seed: u64, checks: usize) -> [usize; 3] {
    let mut random = fastrand::Rng::with_seed(seed);
    let mut line = vec![Position::new(size)];
    line[0].set_suicide(seed % 2 == 1);
    let (mut board, [mut captures, mut suicides, mut kos]) = (TrackedBoard::new(&line[0]), [0; 3]);
    let mut spare = TrackedBoard::new(&random_position(Size::S9, 1));
    for _ in 0..2 * size.area() {
        let before = *line.last().unwrap();
        let is_checked = random.usize(..2 * size.area()) < checks;
        if random.u8(..16) == 0 {
            line.truncate(line.len().saturating_sub(random.usize(1..4)).max(1));
            board.restore_with(b, line.last().unwrap());
        } else {
            let color = if random.u8(..16) == 0 { !before.to_move() } else { before.to_move() };
            let mv = match random.u8(..32) {
                0 => Move::Pass,
                1 => Point::new(random.usize(..21), random.usize(..21)).unwrap().into(),
                _ => before
                    .ko()
                    .unwrap_or(before.board().empty().pick(random.u64(..)).unwrap())
                    .into(),
            };
            let mut after = before;
            let removed = after.play_as(color, mv);
            assert_eq!(board.play_as_with(b, color, mv), removed, "{color} {mv:?}\n{before}");
            if let Ok(removed) = removed {
                if is_checked || !removed.is_empty() && checks > size.area() / 8 {
                    let expected = changed_patterns(&before, &after) | removed;
                    assert_eq!(board.changed_patterns_with(b), expected, "{mv:?}\n{before}");
                }
                assert_eq!(board.last_play(), mv.point());
                captures += usize::from(!removed.is_empty());
                suicides += usize::from(mv.point().is_some_and(|point| removed.contains(point)));
                kos += usize::from(after.ko().is_some());
                line.push(after);
            }
        }
        let position = line.last().unwrap();
        assert_eq!(board.position(), position);
        for (count, class) in (1..4).zip(position.board().liberty_classes().sets()) {
            assert!(class.iter().all(|point| board.liberty_count(point) == count), "\n{position}");
        }
        if is_checked {
            assert_tracks(b, &board, position);
            spare.clone_from(&board);
            std::mem::swap(&mut spare, &mut board);
        }
    }
    assert_tracks(b, &board, line.last().unwrap());
    [captures, suicides, kos]
}

#[test]
fn every_tracked_value_equals_recomputation_on_every_size() {
    let mut events = [0; 3];
    for (seed, size) in (0..).zip(every_size()).step_by(thinned(1, 11, 2)) {
        for (turn, b) in (0..).zip(backends()) {
            let found = play_with_takebacks(b, size, seed + turn, 1);
            events = [0, 1, 2].map(|kind| events[kind] + found[kind]);
        }
    }
    assert!(
        events.iter().all(|&count| count > thinned(50, 50, 5)),
        "captures, suicides and kos: {events:?}"
    );
}

#[test]
fn every_move_of_small_games_is_tracked() {
    for seed in 0..thinned(150, 20, 4) {
        let size = Size::new(2 + seed % 5, 2 + seed % 4).unwrap();
        backends().for_each(|b| _ = play_with_takebacks(b, size, seed as u64 / 3, usize::MAX));
    }
}

#[test]
fn any_position_can_be_restored_from_any_other() {
    let mut board = TrackedBoard::new(&Position::new(Size::S9));
    for (seed, b) in
        (0..90).step_by(thinned(1, 1, 10)).zip(backends().collect::<Vec<_>>().into_iter().cycle())
    {
        let position = random_position([Size::S9, Size::MAX, Size::S9][seed / 30], seed as u64);
        board.restore_with(b, &position);
        assert_tracks(b, &board, &position);
    }
}

#[test]
fn empty_points_are_drawn_uniformly() {
    let position: Position = "X . . O\n. . X .".parse().unwrap();
    let (mut board, mut counts) = (TrackedBoard::new(&position), [[0; 8]; 2]);
    for random in (0..600).map(|step| step * (u64::MAX / 600) + (1 << 40)) {
        counts[0][position.size().index(board.pick_empty(random)).unwrap()] += 1;
    }
    assert_eq!(counts[0], [0, 120, 120, 0, 120, 120, 0, 120]);
    let mut random = fastrand::Rng::with_seed(1);
    for _ in 0..9000 {
        let point = board.pick_empty_where(random.u64(..), |_, point| point.y() == 1).unwrap();
        counts[1][position.size().index(point).unwrap()] += 1;
    }
    // Four standard deviations.
    assert!([4, 5, 7].iter().all(|&index| (2820..3180).contains(&counts[1][index])), "{counts:?}");
    let mut tried = Vec::new();
    let refuse = |_: &TrackedBoard, point| {
        tried.push(point);
        false
    };
    assert_eq!(board.pick_empty_where(7, refuse), None);
    assert_eq!((tried.len(), PointSet::from_iter(tried)), (5, position.board().empty()));
}

#[test]
fn whole_board_kernels_equal_one_move_at_a_time() {
    let small =
        (0..thinned(1500, 1500, 40)).map(|seed| Size::new(3 + seed % 5, 3 + seed % 4).unwrap());
    for (seed, size) in (0..).zip(every_size().chain(small)).step_by(thinned(1, 7, 1)) {
        let mut position = random_position(size, seed);
        position.set_suicide(seed % 2 == 0);
        let found = agreed(|b| {
            let mut found = vec![Pattern::default(); size.area()];
            position.patterns_with(b, &mut found).unwrap();
            found
        });
        assert!(found.iter().map(|pattern| pattern.code()).eq(patterns(&position)), "\n{position}");
        for color in Color::ALL {
            let by_liberties = agreed(|b| position.moves_by_liberties_with(b, color));
            let by_captures = agreed(|b| position.moves_by_captures_with(b, color));
            let mut expected = [[PointSet::EMPTY; 5]; 2];
            for point in position.board().empty() {
                let mut after = position;
                if let Ok(removed) = after.play_as(color, point) {
                    expected[0][after.board().liberty_count(point, 4)].insert(point);
                    expected[1][(removed & position.board().stones(!color)).len().min(4)]
                        .insert(point);
                }
            }
            assert_eq!(by_liberties.sets(), &expected[0][1..], "{color}\n{position}");
            assert_eq!(by_captures.sets(), &expected[1][1..], "{color}\n{position}");
        }
    }
    assert!(Position::new(Size::S9).patterns(&mut [Pattern::default(); 80]).is_err());
}

#[test]
fn patterns_turn_with_their_boards() {
    for seed in 0..40 {
        let position = random_position(Size::new(1 + seed % 7, 5).unwrap(), seed as u64);
        let (board, size) = (TrackedBoard::new(&position), position.size());
        for symmetry in Symmetry::ALL {
            let image = TrackedBoard::new(&position.transformed(symmetry).colors_reversed());
            for point in size.iter() {
                let pattern = board.pattern(point).unwrap();
                let turned = image.pattern(size.transform_point(point, symmetry).unwrap());
                assert_eq!(Some(pattern.transformed(symmetry).colors_reversed()), turned);
                assert_eq!(Pattern::from_code(pattern.code()), Some(pattern));
                let north = point.step(size, Direction::North).map(|at| board.get(at));
                let north = north
                    .map_or(Content::OffBoard, |stone| stone.map_or(Content::Empty, Content::from));
                assert_eq!([pattern.side(Direction::North), pattern.rows()[0][1]], [north; 2]);
            }
        }
    }
    // A side has 5 states and a corner 3: no edge, one, two that meet, two opposite, three, four.
    assert_eq!(Pattern::all().count(), 625 * 81 + 4 * 125 * 9 + 4 * 25 * 3 + 2 * 25 + 4 * 5 + 1);
    assert_eq!([1 << 16, 3, 1 << 20].map(Pattern::from_code), [None; 3]);
}
