use proptest::prelude::*;
use rowbits::Color;
use rowbits::go::{Board, Chain, Point, PointSet, Position, RowBoard, Size};

use crate::support::mailbox::{Mailbox, offset, set};
use crate::support::shapes::{every_size, random_board, shaped_boards};
use crate::support::{agreed, any_position, any_size, seeded};

fn check_whole_board(board: &Board) {
    let (mailbox, rows) = (Mailbox::new(board), RowBoard::from(*board));
    let reach = agreed(|b| board.reach_with(b));
    assert_eq!(agreed(|b| rows.reach_with(b)), reach, "{board:?}");
    assert_eq!(
        agreed(|b| [board.area_with(b), rows.area_with(b)]),
        [mailbox.area(); 2],
        "{board:?}"
    );
    let mut classes = [PointSet::EMPTY; 5];
    for color in Color::ALL {
        let expected = mailbox.reach(color);
        assert_eq!(
            (reach.count(color), reach.points(color)),
            (expected.len(), set(expected)),
            "{board:?}"
        );
        let eyes = set(board.size().iter().filter(|&point| mailbox.is_eye(color, point)));
        assert_eq!(agreed(|b| board.eyes_with(b, color)), eyes, "{board:?}");
        for chain in mailbox.chains(color) {
            classes[mailbox.around(&chain, None).len().min(4)].extend(chain);
        }
    }
    assert_eq!(agreed(|b| board.liberty_classes_with(b)).sets(), &classes[1..], "{board:?}");
    assert_eq!(agreed(|b| board.in_atari_with(b)), classes[1], "{board:?}");
}

fn check_point(board: &Board, point: Point) {
    let (mailbox, rows) = (Mailbox::new(board), RowBoard::from(*board));
    let check = |found: [Chain; 2], stones: Vec<Point>| {
        let liberties = mailbox.around(&stones, None);
        assert_eq!(found[0], found[1], "{point:?}{board:?}");
        assert_eq!(
            (found[0].stone_count(), found[0].liberty_count()),
            (stones.len(), liberties.len())
        );
        assert_eq!((found[0].stones(), found[0].liberties()), (set(stones), set(liberties)));
    };
    check(
        agreed(|b| [board.chain_with(b, point), rows.chain_with(b, point)]),
        mailbox.chain(point),
    );
    for color in Color::ALL {
        let found =
            agreed(|b| [board.chain_of_with(b, color, point), rows.chain_of_with(b, color, point)]);
        check(found, mailbox.chain_of(color, point));
    }
    let liberties = mailbox.liberties(point).len();
    for cap in [0, 1, 2, 5, usize::MAX] {
        assert_eq!(agreed(|b| board.liberty_count_with(b, point, cap)), liberties.min(cap));
    }
    assert_eq!(
        board.liberty_classes().get(point),
        Some(liberties.min(4)).filter(|&count| count > 0)
    );
    let mut enemies = PointSet::EMPTY;
    for stone in mailbox.around(&mailbox.chain(point), mailbox.get(point).map(Color::opponent)) {
        if !enemies.contains(stone) {
            enemies.extend(mailbox.chain(stone));
        }
    }
    assert_eq!(agreed(|b| board.adjacent_enemies_with(b, point)), enemies);

    let ring = [(-1, -1), (0, -1), (1, -1), (-1, 0), (1, 0), (-1, 1), (0, 1), (1, 1)];
    let code = |at: Point| mailbox.get(at).map_or(0, |color| color as u16 + 1);
    let codes = ring.map(|(dx, dy)| offset(board.size(), point, dx, dy).map_or(3, code));
    let pattern = codes.iter().rfold(0, |pattern, code| pattern << 2 | code);
    assert_eq!(board.pattern(point), board.size().contains(point).then_some(pattern));
}

#[test]
fn shapes_match_the_mailbox_on_every_size() {
    let mut random = fastrand::Rng::with_seed(2);
    for size in every_size() {
        for board in shaped_boards(size).into_iter().chain([random_board(size, &mut random)]) {
            check_whole_board(&board);
            check_point(&board, size.points().pick(random.u64(..)).unwrap());
        }
    }
}

/// The counts are John Tromp's (OEIS A094777).
#[test]
fn legal_positions_are_counted() {
    for (side, expected) in [(1, 1), (2, 57), (3, 12_675), (4, 24_318_165)] {
        if side == 4 && crate::support::is_emulated() {
            continue;
        }
        let size = Size::new(side, side).unwrap();
        let sets: Vec<PointSet> = (0..1u32 << size.area())
            .map(|bits| {
                set((0..size.area())
                    .filter(|i| bits >> i & 1 == 1)
                    .filter_map(|i| size.point_at(i)))
            })
            .collect();
        // Whether one colour's chains all breathe depends on its stones and the empty points alone.
        let mut legal = 0;
        for (occupied, stones) in sets.iter().enumerate() {
            let breathing = stones.complement(size).dilated(size);
            let breathes = |bits: usize| sets[bits].flood(&breathing) == sets[bits];
            let subsets = std::iter::successors(Some(occupied), |&black| {
                Some(black.checked_sub(1)? & occupied)
            });
            for black in subsets {
                let is_legal = breathes(black) && breathes(occupied ^ black);
                legal += usize::from(is_legal);
                if side < 4 {
                    let board =
                        Board::from_stones(size, sets[black], sets[occupied ^ black]).unwrap();
                    assert_eq!(Position::from_board(board, Color::Black).is_ok(), is_legal);
                }
            }
        }
        assert_eq!(legal, expected);
    }
}

proptest! {
    #![proptest_config(seeded(300))]

    #[test]
    fn arbitrary_boards_match_the_mailbox(size in any_size(), seed: u64) {
        let random = &mut fastrand::Rng::with_seed(seed);
        let board = random_board(size, random);
        check_whole_board(&board);
        for area in [size, size, size, Size::MAX] {
            check_point(&board, area.points().pick(random.u64(..)).unwrap());
        }
    }

    #[test]
    fn played_boards_match_the_mailbox(position in any_position(), draws: [u64; 4]) {
        check_whole_board(position.board());
        for draw in draws {
            check_point(position.board(), position.size().points().pick(draw).unwrap());
        }
    }
}
