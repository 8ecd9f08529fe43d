use std::sync::LazyLock;

use rowbits::go::{Move, Point, Position, Sampler, Size, TrackedBoard, Weights};

use crate::recomputed::{assert_tracks, changed_patterns};
use crate::{agreed, backends};

static WEIGHTS: LazyLock<Weights> =
    LazyLock::new(|| Weights::new(|pattern| (pattern.code() % 251) as u16));

/// Three bytes choose the size, the suicide rule and the back end. Each later three are an
/// operation and its point. A tracked board and a sampler must both follow a plain position.
pub fn tracked(data: &[u8]) {
    let Some((&[width, height, choice], operations)) = data.as_chunks().0.split_first() else {
        return;
    };
    let size =
        Size::new(1 + usize::from(width % 21), 1 + usize::from(height % 21)).expect("a size");
    let b = backends()[usize::from(choice % 4).min(backends().len() - 1)];
    let mut line = vec![Position::new(size)];
    line[0].set_suicide(choice >= 128);
    let (mut board, mut sampler) = (TrackedBoard::new(&line[0]), Sampler::new(&line[0], &WEIGHTS));

    for &[operation, x, y] in operations {
        let before = line[line.len() - 1];
        let point = Point::new(usize::from(x) % size.width(), usize::from(y) % size.height());
        let mv = match operation % 32 {
            0 => {
                line.truncate(line.len().saturating_sub(x.into()).max(1));
                board.restore_with(b, &line[line.len() - 1]);
                sampler.restore_with(b, &line[line.len() - 1]);
                continue;
            }
            1 => Move::Pass,
            2..8 => sampler.pick(u64::from(x) << 56 | u64::from(y) << 48),
            _ => point.expect("a point").into(),
        };
        let mut after = before;
        let removed = after.play(mv);
        assert_eq!(
            (board.play_with(b, mv), sampler.play_with(b, mv)),
            (removed, removed.map(drop))
        );
        if let Ok(removed) = removed {
            line.push(after);
            if operation >= 240 {
                assert_eq!(
                    board.changed_patterns_with(b),
                    changed_patterns(&before, &after) | removed
                );
            }
        }
        assert_eq!((board.position(), sampler.board().position()), (&after, &after));
    }

    let end = &line[line.len() - 1];
    assert_tracks(b, &board, end);
    let (fresh, color) = (Sampler::new(end, &WEIGHTS), end.to_move());
    let classes =
        agreed(|b| [end.moves_by_liberties_with(b, color), end.moves_by_captures_with(b, color)]);
    for point in size.iter() {
        assert_eq!(sampler.weight(point), fresh.weight(point));
        let counts =
            [board.liberties_after(color, point).unwrap_or(0), board.capture_count(color, point)];
        assert_eq!(
            classes.map(|class| class.get(point).unwrap_or(0)),
            counts.map(|count| count.min(4))
        );
    }
}
