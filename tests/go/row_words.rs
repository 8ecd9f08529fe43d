use rowbits::Color;
use rowbits::go::{
    Board, Direction, Packing, Plane, PointSet, RowBoard, RowPlanes, SetupError, Size,
};

use crate::support::shapes::{every_size, random_board, shapes};
use crate::support::{agreed, at};

/// Each plane must behave as a point set, which is itself held to the definitions.
#[test]
fn planes_stay_apart_on_every_size() {
    let random = &mut fastrand::Rng::with_seed(3);
    for size in every_size() {
        let mut pool = shapes(size);
        pool.extend([size, size, Size::MAX].map(|size| random_board(size, random).occupied()));
        for first in 0..pool.len() {
            let mut any = || pool[random.usize(..pool.len())];
            let (sets, others) = ([pool[first], any(), any()], [any(), any(), any()]);
            let (planes, other) = (RowPlanes::from_sets(&sets), RowPlanes::from_sets(&others));
            let check = |found: RowPlanes, expected: &dyn Fn(PointSet, PointSet) -> PointSet| {
                let expected = [0, 1, 2].map(|plane| expected(sets[plane], others[plane]));
                assert_eq!(found, RowPlanes::from_sets(&expected), "{size}");
            };
            assert_eq!(Plane::ALL.map(|plane| planes.points(plane)), sets);
            assert_eq!(agreed(|b| planes.counts_with(b)), sets.map(|set| set.len()));
            check(planes & other, &|a, b| a & b);
            check(planes | other, &|a, b| a | b);
            check(planes ^ other, &|a, b| a ^ b);
            check(planes - other, &|a, b| a - b);
            check(agreed(|b| planes.complement_with(b, size)), &|a, _| a.complement(size));
            check(agreed(|b| planes.dilated_with(b, size)), &|a, _| a.dilated(size));
            check(agreed(|b| planes.flood_with(b, &other)), &|a, b| a.flood(&b));
            for way in Direction::ALL {
                check(agreed(|b| planes.shifted_with(b, size, way)), &|a, _| a.shifted(size, way));
            }
            let reversed = RowPlanes::from_sets(&[sets[0], sets[2], sets[1]]);
            assert_eq!(agreed(|b| planes.colors_reversed_with(b)), reversed);

            let seeds = sets.map(|set| set.pick(random.u64(..)).into_iter().collect::<PointSet>());
            let expected = RowPlanes::from_sets(&[0, 1, 2].map(|i| sets[i].flood(&seeds[i])));
            assert_eq!(agreed(|b| planes.flood_with(b, &RowPlanes::from_sets(&seeds))), expected);
        }
    }
}

#[test]
fn packings_and_hash_follow_their_definitions_on_every_size() {
    const PRIME: u128 = (1 << 61) - 1;
    let random = &mut fastrand::Rng::with_seed(4);
    for size in every_size() {
        let board = random_board(size, random);
        let mut rows = RowBoard::new(size);
        size.iter().for_each(|point| rows.set(point, board.get(point)).unwrap());
        assert_eq!((rows, Board::from(rows)), (board.into(), board));
        assert_eq!(rows.colors_reversed(), board.colors_reversed().into());
        assert_eq!(rows.to_string().parse(), Ok(rows));
        assert!(size.iter().all(|point| rows.get(point) == board.get(point)));

        for (packing, stride) in [(Packing::Dense, 21), (Packing::Buffered, 20)] {
            let (mut words, mut expected) = (vec![0; size.height()], vec![0; size.height()]);
            let exported = rows.planes().export(size, packing, &mut words);
            if stride == 20 && size.width() > 19 {
                assert_eq!(exported, Err(SetupError::TooWide));
                continue;
            }
            for point in size.iter() {
                let plane = board.get(point).map_or(0, |color| color as usize + 1);
                expected[point.y()] |= 1 << (stride * plane + point.x());
            }
            assert_eq!((exported, &words), (Ok(()), &expected));
            assert_eq!(
                RowBoard::from_planes(size, RowPlanes::import(size, packing, &words).unwrap()),
                Ok(rows)
            );
            if packing == Packing::Dense {
                let hash = words
                    .iter()
                    .rfold(0, |sum, &row| (sum + u128::from(row)) * 0x0123_4567_89AB_CDEF % PRIME);
                assert_eq!(u128::from(rows.planes().row_hash()), hash);
            }
        }
    }
}

#[test]
fn what_is_not_a_board_is_refused() {
    let size = Size::new(2, 1).unwrap();
    let import = |packing, row| RowPlanes::import(size, packing, &[row]);
    let board = |row| RowBoard::from_planes(size, import(Packing::Dense, row).unwrap());
    assert_eq!(board(0b01), Err(SetupError::Unassigned(at("ba"), size)));
    assert_eq!(board(0b11 | 1 << 21), Err(SetupError::Overlap(at("aa"), size)));
    assert_eq!(board(0b10 | 1 << 21 | 1 << 42), Err(SetupError::Overlap(at("aa"), size)));
    for (packing, row) in
        [(Packing::Dense, 4), (Packing::Dense, 1 << 63), (Packing::Buffered, 1 << 19)]
    {
        assert_eq!(import(packing, row), Err(SetupError::StrayBits));
    }
    assert!(matches!(RowPlanes::import(size, Packing::Dense, &[]), Err(SetupError::Length(_))));

    let mut rows = RowBoard::new(size);
    assert_eq!(rows.set(at("ab"), Some(Color::Black)), Err(SetupError::OffBoard(at("ab"), size)));
    let (mut planes, mut words) = (*rows.planes(), [7]);
    planes.insert(Plane::Empty, at("ab"));
    assert_eq!(RowBoard::from_planes(size, planes), Err(SetupError::OffBoard(at("ab"), size)));
    assert_eq!(
        (planes.export(size, Packing::Dense, &mut words), words),
        (Err(SetupError::StrayBits), [7])
    );
}
