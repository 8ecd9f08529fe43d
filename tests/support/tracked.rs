//! Every value of a tracked board, recomputed from its position.

use rowbits::go::{Direction, PointSet, Position, Size, TrackedBoard, TrackedChain};
use rowbits::{AnyBackend, Color};

/// Each point's code with its atari bits, in reading order.
pub fn patterns(position: &Position) -> Vec<u32> {
    let (board, size, weak) = (position.board(), position.size(), position.board().in_atari());
    let code = |point: rowbits::go::Point| {
        let is_weak = |way| point.step(size, way).is_some_and(|at| weak.contains(at));
        let ataris =
            Direction::ALL.into_iter().rfold(0, |bits, way| bits << 1 | u32::from(is_weak(way)));
        u32::from(board.pattern(point).unwrap()) | ataris << 16
    };
    size.iter().map(code).collect()
}

/// The empty points whose code differs.
pub fn changed_patterns(before: &Position, after: &Position) -> PointSet {
    let codes = after.size().iter().zip(patterns(before).into_iter().zip(patterns(after)));
    codes.filter(|(_, (old, new))| old != new).map(|(point, _)| point).collect::<PointSet>()
        & after.board().empty()
}

/// The chains' stones, none of which may come twice.
fn stones<'a>(chains: impl Iterator<Item = TrackedChain<'a>>) -> PointSet {
    chains.fold(PointSet::EMPTY, |all, chain| {
        assert!((all & chain.stones()).is_empty());
        all | chain.stones()
    })
}

pub fn assert_tracks(b: AnyBackend, tracked: &TrackedBoard, position: &Position) {
    let (board, size) = (position.board(), position.size());
    assert_eq!(tracked.position(), position);
    assert_eq!(PointSet::from_iter(tracked.empty_points().iter().copied()), board.empty());
    assert_eq!(tracked.empty_points().len(), board.empty().len());
    assert_eq!(stones(tracked.chains()), board.occupied());
    assert_eq!(tracked.in_atari(), board.in_atari());
    assert_eq!(tracked.liberty_classes(), board.liberty_classes());
    let eyes = Color::ALL.map(|color| board.eyes(color));
    for (point, code) in size.iter().zip(patterns(position)) {
        let pattern = tracked.pattern(point).unwrap();
        assert_eq!(
            (pattern.code(), tracked.get(point)),
            (code, board.get(point)),
            "{point:?}\n{position}"
        );
        let beside = PointSet::from(point).neighbors(size);
        let chains =
            board.stones(Color::Black).flood(&beside) | board.stones(Color::White).flood(&beside);
        assert_eq!(stones(tracked.chains_beside(point)), chains);
        if let Some(chain) = tracked.chain(point) {
            let expected = board.chain(point);
            assert_eq!(
                (chain.stones(), chain.liberties()),
                (expected.stones(), expected.liberties()),
                "{point:?}\n{position}"
            );
            assert_eq!(
                [chain.liberty_count(), tracked.liberty_count(point)],
                [expected.liberty_count(); 2]
            );
            assert_eq!(chain.stone_count(), expected.stone_count());
            assert_eq!(
                chain.last_liberty(),
                expected.liberties().first().filter(|_| expected.liberty_count() == 1)
            );
            assert!(expected.stones().contains(chain.id()));
            assert_eq!(tracked.chain(expected.stones().first().unwrap()).unwrap().id(), chain.id());
            assert_eq!(stones(chain.adjacent_enemies()), board.adjacent_enemies(point));
        } else {
            assert_eq!(tracked.liberty_count(point), 0);
        }
        for color in Color::ALL {
            let mut after = *position;
            let removed = after.play_as(color, point);
            let liberties = removed.map(|_| after.board().chain(point).liberty_count());
            let taken = removed.map_or(0, |removed| (removed & board.stones(!color)).len());
            assert_eq!(
                tracked.liberties_after_with(b, color, point),
                liberties,
                "{color} {point:?}\n{position}"
            );
            assert_eq!(tracked.is_legal(color, point), removed.is_ok());
            assert_eq!(tracked.is_self_atari_with(b, color, point), liberties == Ok(1));
            assert_eq!(tracked.capture_count(color, point), taken);
            assert_eq!(tracked.is_eye(color, point), eyes[color as usize].contains(point));
            if board.get(point).is_none() {
                assert_eq!(pattern.is_eye(color), tracked.is_eye(color, point));
                assert!(
                    position.ko() == Some(point)
                        || pattern.is_playable(color) == liberties.is_ok_and(|count| count > 0)
                );
            }
        }
    }
    for point in (Size::MAX.points() - size.points()).iter().step_by(5) {
        assert!(tracked.pattern(point).is_none() && tracked.chains_beside(point).next().is_none());
        assert!(!tracked.is_legal(Color::Black, point) && !tracked.is_eye(Color::Black, point));
    }
}
