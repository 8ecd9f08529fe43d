use proptest::prelude::*;
use rowbits::go::{Board, Direction, Point, PointSet, SetupError, Size};
use rowbits::{Color, Symmetry};

use crate::support::in_task::in_task;
use crate::support::mailbox::{Points, components, flood, neighbors, offset, set};
use crate::support::shapes::{every_size, random_board, shapes};
use crate::support::{agreed, any_size, at, seeded};

fn random_set(size: Size, random: &mut fastrand::Rng) -> PointSet {
    random_board(size, random).stones(Color::Black)
}

fn check_geometry(size: Size, points: PointSet, seeds: PointSet) {
    let on_board = || points.iter().filter(|&point| size.contains(point));
    for (direction, (dx, dy)) in Direction::ALL.into_iter().zip([(0, -1), (1, 0), (0, 1), (-1, 0)])
    {
        let expected = set(on_board().filter_map(|point| offset(size, point, dx, dy)));
        let shifted =
            agreed(in_task!(|b, points: PointSet, size: Size, direction: Direction| -> PointSet {
                points.shifted_with(b, size, direction)
            }));
        assert_eq!(
            [shifted, points.shifted(size, direction)],
            [expected; 2],
            "{size} {direction:?}"
        );
    }
    let around = set(on_board().flat_map(|point| neighbors(size, point)));
    let is_inner = |&point: &Point| neighbors(size, point).all(|next| points.contains(next));
    let expected = [around | set(on_board()), around - points, set(on_board().filter(is_inner))];
    let steps = agreed(in_task!(|b, points: PointSet, size: Size| -> [PointSet; 3] {
        [points.dilated_with(b, size), points.neighbors_with(b, size), points.eroded_with(b, size)]
    }));
    assert_eq!(steps, expected, "{size}");
    assert_eq!([points.dilated(size), points.neighbors(size), points.eroded(size)], expected);
    assert_eq!(points.complement(size), set(size.iter().filter(|&point| !points.contains(point))));

    let inside = |point| points.contains(point);
    assert_eq!(agreed(|b| points.flood_with(b, &seeds)), set(flood(Size::MAX, seeds, inside)));
    let mut parts = agreed(|b| points.components_with(b).collect::<Vec<_>>());
    parts.sort_by_key(|part| part.iter().min());
    assert_eq!(parts, components(Size::MAX, inside).into_iter().map(set).collect::<Vec<_>>());
}

#[test]
fn geometry_matches_the_definitions_on_every_size() {
    let mut random = fastrand::Rng::with_seed(1);
    for size in every_size() {
        // The last set reaches off the board.
        for points in shapes(size).into_iter().chain([random_set(Size::MAX, &mut random)]) {
            check_geometry(size, points, set(points.pick(random.u64(..))));
        }
    }
}

fn check_shift(size: Size, points: PointSet, dx: i32, dy: i32) {
    let on_board = points.iter().filter(|&point| size.contains(point));
    let expected = set(on_board.filter_map(|point| offset(size, point, dx as isize, dy as isize)));
    let shifted =
        agreed(in_task!(|b, points: PointSet, size: Size, dx: i32, dy: i32| -> PointSet {
            points.shifted_by_with(b, size, dx, dy)
        }));
    assert_eq!([shifted, points.shifted_by(size, dx, dy)], [expected; 2], "{size} by ({dx}, {dy})");
}

#[test]
fn every_distance_shifts_as_defined() {
    let random = &mut fastrand::Rng::with_seed(2);
    let distances = || (-23..=23).chain([i32::MIN, -64, 64, i32::MAX]);
    for (dx, dy) in distances().flat_map(|dx| distances().map(move |dy| (dx, dy))) {
        let other = Size::new(random.usize(1..=21), random.usize(1..=21)).unwrap();
        check_shift(Size::MAX, random_set(Size::MAX, random), dx, dy);
        check_shift(other, Size::MAX.points(), dx, dy);
    }
}

#[test]
fn symmetries_move_each_point_as_named() {
    let (size, point) = (Size::new(5, 3).unwrap(), at("ba"));
    let images = Symmetry::ALL.map(|symmetry| size.transform_point(point, symmetry).unwrap());
    assert_eq!(images, ["ba", "da", "bc", "dc", "ab", "cb", "ad", "cd"].map(at));
    assert_eq!(size.transformed(Symmetry::RotateLeft), Size::new(3, 5).unwrap());
    assert_eq!(size.transform_point(at("ad"), Symmetry::Identity), None);
}

#[test]
fn arrays_that_do_not_fit_are_refused() {
    assert_eq!(PointSet::from_rows(&[1 << 21]), Err(SetupError::StrayBits));
    assert_eq!(PointSet::from_rows(&[1; 22]), Err(SetupError::StrayBits));
    assert_eq!(PointSet::from_cells(Size::S9, &[true; 80], |&cell| cell).unwrap_err().expected, 81);
    let mut cells = [7; 82];
    assert!(Size::S9.points().write_cells(Size::S9, &mut cells, 1, 0).is_err());
    assert_eq!(cells, [7; 82]);
    assert_eq!((Point::new(21, 0), Point::new(0, 21)), (None, None));
    assert!(Size::new(0, 9).is_err() && Size::new(9, 22).is_err() && Size::new(265, 9).is_err());
}

proptest! {
    #![proptest_config(seeded(300))]

    #[test]
    fn geometry_matches_with_many_seeds(size in any_size(), seed: u64) {
        let random = &mut fastrand::Rng::with_seed(seed);
        check_geometry(size, random_set(size, random), random_set(Size::MAX, random) & random_set(size, random));
    }

    #[test]
    fn shifts_match_on_any_size(size in any_size(), seed: u64, dx in -9..=9, dy in -9..=9) {
        check_shift(size, random_set(Size::MAX, &mut fastrand::Rng::with_seed(seed)), dx, dy);
    }

    #[test]
    fn a_set_prints_as_a_board_of_black_stones(size in any_size(), seed: u64) {
        let points = random_set(Size::MAX, &mut fastrand::Rng::with_seed(seed));
        let text = points.display(size).to_string();
        let board: Board = text.parse().unwrap();
        prop_assert_eq!((board.size(), board.stones(Color::Black)), (size, points & size.points()));
        prop_assert_eq!(board.to_string(), text);
    }

    #[test]
    fn operators_match_ordered_sets(size in any_size(), seed: u64) {
        let random = &mut fastrand::Rng::with_seed(seed);
        let (a, b) = (random_set(size, random), random_set(size, random));
        let [x, y] = [a, b].map(|set| size.iter().filter(|&at| set.contains(at)).collect::<Points>());
        prop_assert_eq!([a & b, a | b, a ^ b, a - b], [&x & &y, &x | &y, &x ^ &y, &x - &y].map(set));
        prop_assert_eq!((a.len(), a.iter().len(), a.iter().count()), (x.len(), x.len(), x.len()));
        prop_assert_eq!((a.is_empty(), a.is_subset(&b), a == b), (x.is_empty(), x.is_subset(&y), x == y));
        prop_assert_eq!(a.iter().collect::<Points>(), x);
    }

    #[test]
    fn evenly_spaced_draws_pick_each_member_once(size in any_size(), seed: u64) {
        let points = random_set(size, &mut fastrand::Rng::with_seed(seed));
        let count = points.len() as u128;
        let draws = (0..count).map(|index| (((2 * index + 1) << 63) / count) as u64);
        prop_assert_eq!(set(draws.filter_map(|draw| points.pick(draw))), points);
        prop_assert_eq!(points.pick(u64::MAX).is_some(), count > 0);
    }

    #[test]
    fn conversions_keep_every_point(size in any_size(), seed: u64) {
        let points = random_set(size, &mut fastrand::Rng::with_seed(seed));
        let (rows, mut cells) = (points.to_rows(), vec![2; size.area()]);
        points.write_cells(size, &mut cells, 1, 0).unwrap();
        for (index, point) in size.iter().enumerate() {
            prop_assert_eq!([rows[point.y()] >> point.x() & 1, cells[index]], [points.contains(point).into(); 2]);
            prop_assert_eq!((size.index(point), size.point_at(index)), (Some(index), Some(point)));
        }
        prop_assert_eq!(PointSet::from_rows(&rows[..size.height()]), Ok(points));
        prop_assert_eq!(PointSet::from_cells(size, &cells, |&cell| cell == 1), Ok(points));
        for symmetry in Symmetry::ALL {
            let image = points.transformed(size, symmetry);
            prop_assert_eq!(image, set(points.iter().filter_map(|at| size.transform_point(at, symmetry))));
            prop_assert_eq!(image.transformed(size.transformed(symmetry), symmetry.inverse()), points);
        }
    }
}

#[test]
fn indices_rise_and_a_fold_keeps_the_order() {
    let random = &mut fastrand::Rng::with_seed(1);
    for size in every_size() {
        for points in [PointSet::EMPTY, Size::MAX.points(), random_set(Size::MAX, random)] {
            let members = size.iter().enumerate().filter(|&(_, point)| points.contains(point));
            let mut expected: Vec<_> = members.map(|(index, _)| index).collect();
            let (count, mut found) = (expected.len(), vec![999; expected.len() + 1]);
            if count > 0 {
                assert!(points.write_indices(size, &mut found[..count - 1]).is_err());
                assert_eq!(found[0], 999);
            }
            expected.push(999);
            assert_eq!((points.write_indices(size, &mut found), found), (Ok(count), expected));

            let mut stepped = points.iter();
            stepped.nth(size.width());
            stepped.clone().for_each(|point| assert_eq!(stepped.next(), Some(point)));
            assert_eq!(stepped.next(), None);
        }
    }
}
