//! Smith's queries.

use rowbits::go::{Board, Plane, Point, PointSet, RowBoard, RowPlanes};
use rowbits::{Backend, Color};

use crate::mailbox::{self, Mailbox, Scratch};
use crate::timing::{Jobs, each};
use crate::{GoInputs, games};

pub fn run<B: Backend>(b: B, jobs: &Jobs, inputs: &GoInputs) {
    let positions = games::positions(&inputs.mid);
    let boards: Vec<Board> = positions.iter().map(|position| *position.board()).collect();
    let mailboxes: Vec<Mailbox> = boards.iter().map(Mailbox::new).collect();
    let scratch = &mut Scratch::default();

    let stones = games::random_stones(&positions, 16);
    let ours: Vec<_> = stones.iter().map(|&(index, point)| (&boards[index], point)).collect();
    let theirs: Vec<_> =
        stones.iter().map(|&(i, point)| (&mailboxes[i], mailbox::cell(point))).collect();
    for (&(board, point), &(mailbox, cell)) in ours.iter().zip(&theirs) {
        let chain = board.chain(point);
        assert_eq!([chain.stone_count(), chain.liberty_count()], mailbox.chain(cell, scratch));
    }
    jobs.compare(
        b,
        ["go-chain", "mailbox"],
        each!(ours, |&(board, point)| board.chain_with(b, point)),
        each!(theirs, |&(mailbox, cell)| (mailbox.chain(cell, scratch), &*scratch)),
    );

    for (board, mailbox) in boards.iter().zip(&mailboxes) {
        assert_eq!(
            Color::ALL.map(|color| board.reach_with(b).count(color)),
            mailbox.reach(scratch)
        );
    }
    jobs.compare(
        b,
        ["go-reach", "mailbox"],
        each!(boards, |board| board.reach_with(b)),
        each!(mailboxes, |mailbox| (mailbox.reach(scratch), &*scratch)),
    );

    let spooky: Vec<_> = boards.iter().map(spooky_game).collect();
    for (board, game) in boards.iter().zip(&spooky) {
        assert_eq!(board.area_with(b) as f32, game.score_margin_absolute());
    }
    jobs.compare(
        b,
        ["go-area", "spooky_go"],
        each!(boards, |board| board.area_with(b)),
        each!(spooky, |game| game.score()),
    );

    flood3(b, jobs, &boards);
}

/// Six words hold 361 points.
fn spooky_game(board: &Board) -> spooky_go::game::Game<6> {
    use spooky_go::{player::Player, position::Position};

    let mut game = spooky_go::game::Game::with_options(19, 19, 0.0, 0, 1000, false);
    for (color, player) in Color::ALL.into_iter().zip([Player::Black, Player::White]) {
        for point in board.stones(color) {
            game.set_piece(&Position::new(point.x() as u8, point.y() as u8), Some(player));
        }
    }
    game
}

fn flood3<B: Backend>(b: B, jobs: &Jobs, boards: &[Board]) {
    let mut random = fastrand::Rng::with_seed(3);
    let rows: Vec<RowPlanes> =
        boards.iter().map(|&board| *RowBoard::from(board).planes()).collect();
    let pick = |planes| {
        let [empty, black, white] =
            Plane::ALL.map(|plane| RowPlanes::points(planes, plane).pick(random.u64(..)));
        Some((planes, [empty?, black?, white?]))
    };
    let fills: Vec<(&RowPlanes, [Point; 3])> =
        rows.iter().cycle().take(8 * rows.len()).filter_map(pick).collect();
    for &(planes, points) in &fills {
        let [empty, black, white] = one_by_one(b, planes, points);
        assert_eq!(at_once(b, planes, points), empty | black | white);
        assert_eq!(empty.points(Plane::Black), PointSet::EMPTY);
    }
    let singly = each!(fills, |&(planes, points)| one_by_one(b, planes, points));
    jobs.compare(
        b,
        ["go-flood3", "one-by-one"],
        each!(fills, |&(planes, points)| at_once(b, planes, points)),
        || b.run(singly),
    );
}

#[inline(always)]
fn at_once<B: Backend>(b: B, planes: &RowPlanes, points: [Point; 3]) -> RowPlanes {
    let mut seeds = RowPlanes::EMPTY;
    for (plane, point) in Plane::ALL.into_iter().zip(points) {
        seeds.insert(plane, point);
    }
    planes.flood_with(b, &seeds)
}

#[inline(always)]
fn one_by_one<B: Backend>(b: B, planes: &RowPlanes, points: [Point; 3]) -> [RowPlanes; 3] {
    [
        fill(b, planes, Plane::Empty, points[0]),
        fill(b, planes, Plane::Black, points[1]),
        fill(b, planes, Plane::White, points[2]),
    ]
}

#[inline(always)]
fn fill<B: Backend>(b: B, planes: &RowPlanes, plane: Plane, point: Point) -> RowPlanes {
    let mut seeds = RowPlanes::EMPTY;
    seeds.insert(plane, point);
    planes.flood_with(b, &seeds)
}
