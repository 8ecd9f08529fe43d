use rowbits::go::{
    Batch, DetachedBranch, Direction, Encoder, Game, KataGo, KoRule, Layout, Move, Playout,
    Playouts, Point, PointSet, Position, RowBoard, Sample, Scoring, Size,
};
use rowbits::{AnyBackend, Channels, Color, Outputs, Symmetry};

use crate::agreed;
use crate::in_task::in_task;
use crate::mailbox::{Rules, offset, set};
use crate::training::check_sample;

/// Three bytes choose the size and rules. Each later three are an operation and its point.
pub fn go_operations(data: &[u8]) {
    let Some((&[width, height, rules], operations)) = data.as_chunks().0.split_first() else {
        return;
    };
    let size =
        Size::new(1 + usize::from(width % 21), 1 + usize::from(height % 21)).expect("a size");
    let ko_rule = [KoRule::Simple, KoRule::Positional, KoRule::Situational][usize::from(rules % 3)];
    let mut start = Position::new(size);
    start.set_suicide(rules >= 128);
    let (mut game, mut reference) = (
        Game::with_rules(
            start,
            rowbits::go::Rules::BASIC.with_ko(ko_rule).with_suicide(start.allows_suicide()),
        ),
        Rules::new(&start, ko_rule),
    );
    let mut katago = KataGo::with_capacity(4);
    let (mut copy, mut spare) = (game.clone(), game.branch(2).detach());

    for &[operation, x, y] in operations.iter().take(200) {
        let position = *game.position();
        let point = Point::new(usize::from(x) % size.width(), usize::from(y) % size.height())
            .expect("a point");
        let seed = u64::from(x) << 8 | u64::from(y);
        match operation % 16 {
            0 if game.undo().is_some() => drop(reference.states.pop()),
            1 => check_queries(&position, point, &reference),
            2 => check_tactics(&position, point),
            3 => {
                assert_eq!(agreed(|b| game.legal_moves_with(b)), reference.legal_moves());
                spare = check_reuse(&game, (&mut copy, spare), point, y);
            }
            4 => check_planes(&game, x),
            8 => check_networks(&game, &mut katago, point),
            9 => check_phases(&game, &mut katago, seed),
            5 => {
                // A playout's end, thinned out, reaches crowded boards in one step.
                let mut board = *check_playouts(&position, seed).board();
                for point in size.iter().step_by(2 + usize::from(y % 16)) {
                    board.set(point, None).expect("on the board");
                }
                let mut crowded =
                    Position::from_board(board, position.to_move()).expect("liberties");
                crowded.set_suicide(start.allows_suicide());
                (game, reference) = (
                    Game::with_rules(
                        crowded,
                        rowbits::go::Rules::BASIC
                            .with_ko(ko_rule)
                            .with_suicide(crowded.allows_suicide()),
                    ),
                    Rules::new(&crowded, ko_rule),
                );
            }
            kind => {
                let mv = if kind == 6 { Move::Pass } else { point.into() };
                let color =
                    if kind == 7 { position.to_move().opponent() } else { position.to_move() };
                agreed(|b| {
                    let mut next = position;
                    next.play_as_with(b, color, mv).ok().map(|removed| (removed, next))
                });
                assert_eq!(game.play_as(color, mv), reference.play(color, mv));
            }
        }
        reference.assert_matches(game.position());
        assert_eq!(Position::unpack(&game.position().pack()).as_ref(), Ok(game.position()));
    }
    check_sample(&game, &mut katago, operations.len() as u64);
}

/// A game and a branch that were used before, against the game that they now stand for.
fn check_reuse(
    game: &Game,
    (copy, spare): (&mut Game, DetachedBranch),
    point: Point,
    choice: u8,
) -> DetachedBranch {
    let (mut branch, recent) = (spare.rebase(game), usize::from(choice % 16));
    copy.clone_from(game);
    if choice >= 128 {
        copy.set_rules(game.rules().with_suicide(!game.rules().allows_suicide()))
            .expect("no encore");
        copy.set_rules(game.rules()).expect("no encore");
    }
    for mv in [point.into(), Move::Pass] {
        assert_eq!(branch.play(mv), copy.play(mv));
        assert_eq!(branch.legal_moves(), copy.legal_moves());
        assert_eq!(agreed(|b| branch.cache_key_with(b, recent)), copy.cache_key(recent));
    }
    branch.detach()
}

fn check_queries(position: &Position, point: Point, reference: &Rules) {
    let (board, size, mailbox) = (position.board(), position.size(), &reference.now().board);
    let rows = RowBoard::from(*board);
    let [chain, from_rows] = agreed(|b| [board.chain_with(b, point), rows.chain_with(b, point)]);
    assert_eq!((chain, chain.liberties()), (from_rows, set(mailbox.liberties(point))));
    assert_eq!(agreed(|b| [board.area_with(b), rows.area_with(b)]), [mailbox.area(); 2]);
    assert_eq!(agreed(|b| board.reach_with(b)), agreed(|b| rows.reach_with(b)));
    agreed(|b| {
        (
            board.in_atari_with(b),
            board.eyes_with(b, Color::Black),
            board.adjacent_enemies_with(b, point),
        )
    });
    agreed(|b| Direction::ALL.map(|way| rows.planes().shifted_with(b, size, way)));
    let (mut indices, empty) = ([0usize; 441], board.empty());
    let count = empty.write_indices(size, &mut indices).expect("room");
    let places = size.iter().enumerate().filter(|&(_, at)| empty.contains(at));
    assert!(places.map(|(index, _)| index).eq(indices[..count].iter().copied()));
    agreed(|b| board.empty().components_with(b).collect::<Vec<_>>());
    check_steps(size, empty, point);
}

/// The point chooses the distances, from one corner of the board to the other.
fn check_steps(size: Size, points: PointSet, point: Point) {
    let dx = 2 * point.x() as i32 - size.width() as i32 + point.y() as i32 % 2;
    let dy = 2 * point.y() as i32 - size.height() as i32 + point.x() as i32 % 2;
    let [shifted, eroded, dilated] =
        agreed(in_task!(|b, points: PointSet, size: Size, dx: i32, dy: i32| -> [PointSet; 3] {
            let others = points.complement(size);
            [
                points.shifted_by_with(b, size, dx, dy),
                points.eroded_with(b, size),
                others.dilated_with(b, size),
            ]
        }));
    assert_eq!(
        shifted,
        set(points.iter().filter_map(|at| offset(size, at, dx as isize, dy as isize)))
    );
    assert_eq!(eroded, dilated.complement(size));
}

fn check_tactics(position: &Position, point: Point) {
    let classes = agreed(|b| position.board().liberty_classes_with(b));
    assert_eq!(
        classes.get(point).unwrap_or(0),
        agreed(|b| position.board().liberty_count_with(b, point, 4))
    );
    agreed(|b| position.pass_alive_with(b));
    let dead = position.board().chain(point).stones();
    agreed(|b| position.territory_with(b, &dead)).expect("a whole chain");
    assert!(
        agreed(|b| position.ladder_with(b, point)).stones().is_subset(&position.ladders().stones())
    );
}

fn check_planes(game: &Game, choice: u8) {
    let sample = Sample::leela_zero(game.positions()).expect("a history");
    let sample = sample.under(Symmetry::ALL[usize::from(choice % 8)]);
    let layout =
        Layout::new(Size::MAX, if choice < 128 { Channels::First } else { Channels::Last });
    let cells = agreed(|b| {
        let mut cells = vec![9u8; 18 * 441];
        layout.write_with(b, &[sample], &mut cells).expect("the right length");
        cells
    });
    let ones: usize = sample.sets().iter().map(|set| set.len()).sum();
    assert_eq!(cells.into_iter().map(usize::from).sum::<usize>(), ones);

    // The usual sizes have tables for their masks, so the points go on one of those, whatever the game's size.
    let size = [Size::S9, Size::S13, Size::S19][usize::from(choice / 8 % 3)];
    let (symmetry, points) = (Symmetry::ALL[usize::from(choice % 8)], game.legal_moves());
    let mask = agreed(|b| {
        let (layout, mut mask) = (Layout::new(size, Channels::First), vec![false; size.area() + 1]);
        layout.write_legal_with(b, size, symmetry, &points, &mut mask).expect("the right length");
        mask
    });
    let image = points.transformed(size, symmetry);
    assert!(size.iter().map(|point| image.contains(point)).chain([true]).eq(mask));
}

/// A used encoder against new ones, and a step of a batch against a move of its game.
fn check_networks(game: &Game, used: &mut KataGo, point: Point) {
    assert_eq!(used.encode(game), agreed(|b| KataGo::with_capacity(4).encode_with(b, game)));
    let (size, mut next) = (game.position().size(), Game::unpack(&game.pack()).expect("a game"));
    assert_eq!(next.positions(), game.positions());
    // Under territory scoring a batch plays the encore.
    let with_encore = game.rules().with_encore(true);
    if with_encore.scoring() == Scoring::Territory && next.set_rules(with_encore).is_err() {
        next = Game::with_rules(*game.position(), with_encore);
    }
    let mv = if next.check(point).is_ok() { point.into() } else { Move::Pass };
    next.play(mv).expect("a legal move");
    let layout = Layout::new(size, Channels::Last);
    let (mut planes, mut legal) = (vec![9u8; 22 * size.area()], vec![9u8; size.area() + 1]);
    let found = agreed(|b| {
        let batch =
            Batch::try_new(1, Position::new(size), game.rules(), Encoder::KataGo, Channels::Last)
                .unwrap();
        let mut batch = batch.with_backend(b).with_move_limit(usize::MAX);
        batch.set_game(0, game).expect("the same size");
        let (mut planes, mut legal, mut ended) = (planes.clone(), legal.clone(), [false]);
        let outputs = Outputs::new().planes(&mut planes).legal(&mut legal).terminated(&mut ended);
        batch.step(&[mv.index(size).expect("on the board")], outputs).expect("a legal move");
        (!ended[0]).then_some((planes, legal))
    });
    layout.write(&[used.encode(&next).sample()], &mut planes).expect("the right length");
    layout.write_legal(size, Symmetry::Identity, &next.legal_moves(), &mut legal).expect("a mask");
    assert_eq!(found, next.ending().is_none().then_some((planes, legal)));
}

/// Plays on with the encore, the button or both, in a game and on a branch.
fn check_phases(from: &Game, used: &mut KataGo, mut seed: u64) {
    let scoring = if seed & 12 == 0 { Scoring::Area } else { Scoring::Territory };
    let rules = from.rules().with_scoring(scoring).with_encore(seed & 3 != 0);
    let rules = rules.with_button(seed & 1 == 0).with_plain_scoring(seed & 16 != 0);
    let trunk = Game::with_rules(*from.position(), rules);
    let (mut game, mut branch) = (trunk.clone(), trunk.branch(24));
    let mut last = None;
    for _ in 0..24 {
        seed = seed.wrapping_mul(0x9E37_79B9_7F4A_7C15).wrapping_add(1);
        // Moves near the last one fight kos.
        let legal = agreed(|b| branch.legal_moves_with(b));
        assert_eq!(legal, game.legal_moves());
        let near =
            last.map_or(legal, |at| legal & PointSet::from(at).dilated(from.position().size()));
        let point = near.pick(seed).or(legal.pick(seed)).filter(|_| (seed >> 32) % 5 > 1);
        let mv = point.map_or(Move::Pass, Move::Play);
        assert_eq!(Ok(game.play(mv).expect("a legal move")), branch.play(mv));
        last = point.or(last);
    }
    assert_eq!((agreed(|b| branch.score_with(b)), branch.phase()), (game.score(), game.phase()));
    assert_eq!(used.encode_branch(&branch), used.encode(&game));
    assert_eq!(agreed(|b| branch.cache_key_with(b, 30)), game.cache_key(30));
    if let Some(point) = last {
        check_networks(&game, used, point);
    }
}

fn check_playouts(position: &Position, seed: u64) -> Playout {
    let playouts = Playouts::new(seed).first_plays(true);
    let [game] = agreed(|b: AnyBackend| {
        let mut games = [Playout::default()];
        playouts.run_with(b, position, &mut games);
        games
    });
    assert_eq!(game.score(), game.board().area());
    game
}
