//! Boards that are hard on floods and on the gaps between rows.

use rowbits::Color;
use rowbits::go::{Board, Point, PointSet, Size};

pub fn every_size() -> impl Iterator<Item = Size> {
    let all = (1..=21).flat_map(|width| (1..=21).map(move |height| (width, height)));
    // The usual sizes have code of their own, so they stay however few the others are.
    let step = if std::env::var_os("ROWBITS_SPARSE").is_some() { 40 } else { 1 };
    all.enumerate()
        .filter(move |(index, size)| index % step == 0 || matches!(size, (9, 9) | (19, 19)))
        .map(|(_, (width, height))| Size::new(width, height).unwrap())
}

pub fn where_true(size: Size, test: impl Fn(usize, usize) -> bool) -> PointSet {
    size.iter().filter(|point| test(point.x(), point.y())).collect()
}

/// One line that winds inward, with a gap between its turns.
pub fn spiral(size: Size) -> PointSet {
    let (mut at, mut heading) = (Point::new(0, 0).unwrap(), (1, 0));
    let mut line = PointSet::from(at);
    loop {
        let ahead = |(dx, dy): (isize, isize), steps: isize| {
            Point::new(
                at.x().wrapping_add_signed(dx * steps),
                at.y().wrapping_add_signed(dy * steps),
            )
            .filter(|&point| size.contains(point))
        };
        let is_free = |&way: &(isize, isize)| {
            ahead(way, 1).is_some_and(|point| !line.contains(point))
                && !ahead(way, 2).is_some_and(|point| line.contains(point))
        };
        let Some(way) = [heading, (-heading.1, heading.0)].into_iter().find(is_free) else {
            return line;
        };
        (at, heading) = (ahead(way, 1).unwrap(), way);
        line.insert(at);
    }
}

pub fn shapes(size: Size) -> Vec<PointSet> {
    let (right, bottom) = (size.width() - 1, size.height() - 1);
    vec![
        PointSet::EMPTY,
        size.points(),
        spiral(size),
        where_true(size, |x, y| (x + y) % 2 == 0),
        where_true(size, |x, y| x % 2 == 0 || y == bottom),
        where_true(size, |x, y| y % 2 == 0 || x == right),
        where_true(size, |x, y| y % 2 == 0 || x == [0, right][y / 2 % 2]),
        where_true(size, |x, _| x == 0 || x == right),
        where_true(size, |x, y| (x, y) == (right, 0) || (x, y) == (0, bottom.min(8))),
    ]
}

/// Each shape against empty points, against stones, and as the empty points themselves.
pub fn shaped_boards(size: Size) -> Vec<Board> {
    let board = |black, white| Board::from_stones(size, black, white).unwrap();
    let top = where_true(size, |x, y| y <= 1 && x <= 1);
    let variants = |shape: PointSet| {
        let rest = shape.complement(size);
        [board(shape, PointSet::EMPTY), board(rest, shape), board(rest & top, rest - top)]
    };
    shapes(size).into_iter().flat_map(variants).collect()
}

/// Any arrangement, of any density.
pub fn random_board(size: Size, random: &mut fastrand::Rng) -> Board {
    let (filled, black) = (random.f32().sqrt(), random.f32());
    let mut board = Board::new(size);
    for point in size.iter() {
        let color = if random.f32() < black { Color::Black } else { Color::White };
        board.set(point, (random.f32() < filled).then_some(color)).unwrap();
    }
    board
}
