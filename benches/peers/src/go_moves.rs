//! Playing moves, against `go_game_board`.

use std::hint::black_box;

use go_game_board::{Board as Peer, Vertex};
use rowbits::go::{Game, Move, Playout, Playouts, Position, Rules, Size, TrackedBoard, Weights};
use rowbits::{Backend, Color};

use crate::libego::{PEER, Script, script};
use crate::timing::{Jobs, Lengths, each};
use crate::{GoInputs, games, libego};

pub fn run<B: Backend>(b: B, jobs: &Jobs, inputs: &GoInputs) {
    replay(b, jobs, &inputs.whole);
    legal(b, jobs, &inputs.mid);
    for (size, name, length) in [(Size::S9, "9", 111.0), (Size::S19, "19", 455.4)] {
        playouts(b, jobs, size, name, length);
    }
    leaves(b, jobs, &inputs.mid);
    weighted(b, jobs, Size::S9, "9", 115.0);
    weighted(b, jobs, Size::S19, "19", 463.0);
}

fn replay<B: Backend>(b: B, jobs: &Jobs, games: &[Game]) {
    for game in games {
        let (position, peer) = (game.position(), libego::end(game));
        assert_eq!(position.ko().map_or(Vertex::none(), libego::vertex), peer.ko_vertex());
        for point in Size::S19.iter() {
            let stone = position.board().get(point).map(|color| libego::turn(color, Move::Pass).0);
            let expected = stone.map_or(go_game_board::Color::Empty, go_game_board::Color::from);
            assert_eq!(peer.color_at(libego::vertex(point)), expected);
        }
    }
    let scripts: Vec<Script> = games.iter().map(script).collect();
    let total = scripts.iter().map(|script| script.moves.len()).sum();
    let mut peer = Peer::new();
    jobs.compare(
        b,
        ["go-replay", PEER],
        #[inline(always)]
        || {
            for script in &scripts {
                let mut position = script.start;
                for &(color, mv) in &script.moves {
                    assert!(position.play_as_with(b, color, mv).is_ok());
                    black_box((position.stones_hash(), position.ko()));
                }
            }
            total
        },
        || libego::replay(&mut peer, &scripts),
    );
}

/// Mid-game positions for both sides, with the same player to move.
fn both_sides(games: &[Game]) -> (Vec<Position>, Vec<Peer>) {
    let follows_last_move = |game: &&Game| {
        game.moves().last().is_some_and(|&(color, _)| color != game.position().to_move())
    };
    games.iter().filter(follows_last_move).map(|game| (*game.position(), libego::end(game))).unzip()
}

fn legal<B: Backend>(b: B, jobs: &Jobs, games: &[Game]) {
    let (positions, peers) = both_sides(games);
    for (position, peer) in positions.iter().zip(&peers) {
        let (ours, theirs) = (position.legal_moves_with(b), libego::legal_mask(peer));
        assert!(
            Size::S19.iter().all(|at| ours.contains(at) == theirs[usize::from(libego::vertex(at))])
        );
    }
    jobs.compare(
        b,
        ["go-legal", PEER],
        each!(positions, |position| position.legal_moves_with(b)),
        each!(peers, |peer| libego::legal_mask(peer)),
    );
    let patterns = libego::Patterns::new();
    assert!(peers.iter().all(|peer| patterns.legal_mask(peer) == libego::legal_mask(peer)));
    jobs.compare(
        b,
        ["go-legal-table", "go_game_board+table"],
        each!(positions, |position| position.legal_moves_with(b)),
        each!(peers, |peer| patterns.legal_mask(peer)),
    );
}

/// Times playouts from each start in turn, by the move. `ours` plays from a game number on and
/// adds the lengths. Returns both sides' lengths.
#[inline(always)]
fn compare_playouts<B: Backend>(
    b: B,
    jobs: &Jobs,
    job: &str,
    starts: &[Game],
    mut ours: impl FnMut(&mut Lengths) -> usize,
) -> [Lengths; 2] {
    let peers: Vec<Peer> = starts.iter().map(libego::end).collect();
    let (mut peer, mut random) = (Peer::new(), fastrand::Rng::with_seed(4));
    let [mut our_lengths, mut peer_lengths] = [Lengths::default(), Lengths::default()];
    let patterns = libego::Patterns::new();
    let area = starts[0].position().size().area();
    let mut play_out = |start: &Peer| {
        peer.load(start);
        peer_lengths.add(libego::playout(&mut peer, &patterns, area, &mut random))
    };
    jobs.compare(
        b,
        [job, PEER],
        #[inline(always)]
        || ours(&mut our_lengths),
        || peers.iter().map(&mut play_out).sum(),
    );
    [our_lengths, peer_lengths]
}

fn playouts<B: Backend>(b: B, jobs: &Jobs, size: Size, name: &str, length: f64) {
    let start = Position::new(size);
    let starts = [Game::with_rules(start, Rules::BASIC)];
    let next = |lengths: &Lengths| Playouts::new(1).starting_at(lengths.games);
    let check = |lengths: [Lengths; 2]| lengths.iter().for_each(|side| side.check(length));

    check(compare_playouts(b, jobs, &format!("go-playout-{name}"), &starts, |lengths| {
        lengths.add(black_box(next(lengths).one_with(b, &start)).moves())
    }));
    let mut batch = vec![Playout::default(); 1024];
    check(compare_playouts(b, jobs, &format!("go-batch-{name}"), &starts, |lengths| {
        next(lengths).run_with(b, &start, &mut batch);
        batch.iter().map(|game| lengths.add(game.moves())).sum()
    }));
    let (tracked, mut random) = (TrackedBoard::new(&start), fastrand::Rng::with_seed(5));
    let mut board = tracked.clone();
    check(compare_playouts(
        b,
        jobs,
        &format!("go-public-playout-{name}"),
        &starts,
        #[inline(always)]
        |lengths| {
            board.clone_from(&tracked);
            lengths.add(playout_from_public_calls(b, &mut board, &mut random))
        },
    ));
}

#[inline(always)]
fn playout_from_public_calls<B: Backend>(
    b: B,
    board: &mut TrackedBoard,
    random: &mut fastrand::Rng,
) -> usize {
    let (mut moves, limit) = (0, 3 * board.size().area());
    while !board.position().is_over() && moves < limit {
        let color = board.to_move();
        let point = board.pick_empty_where(
            random.u64(..),
            #[inline(always)]
            |board, point| !board.is_eye(color, point) && board.is_legal(color, point),
        );
        assert!(board.play_with(b, point.map_or(Move::Pass, Move::Play)).is_ok());
        moves += 1;
    }
    black_box(board.position().board().area_with(b));
    moves
}

/// Both sides give weight 0 to own eyes and 1 elsewhere, times 10 around the last move.
fn weighted<B: Backend>(b: B, jobs: &Jobs, size: Size, name: &str, length: f64) {
    let job = format!("go-weighted-{name}");
    if !jobs.wants(&job) {
        return;
    }
    let weights =
        Weights::new(|pattern| u16::from(!pattern.is_eye(Color::Black))).near_last_move(10);
    let (start, mut batch) = (Position::new(size), [Playout::default(); 16]);
    let (mut ours, mut theirs) = (Lengths::default(), Lengths::default());
    let mut peer = libego::Weighted::new(size);
    jobs.compare(
        b,
        [&job, PEER],
        || {
            let playouts = Playouts::new(1).starting_at(ours.games).weighted(&weights);
            playouts.run_with(b, &start, &mut batch);
            batch.iter().map(|game| ours.add(game.moves())).sum()
        },
        || theirs.add(peer.playout()),
    );
    [ours, theirs].iter().for_each(|side| side.check(length));
}

/// Batches of 16 different mid-game leaves.
fn leaves<B: Backend>(b: B, jobs: &Jobs, mid: &[Game]) {
    let small = |seed| {
        let (mut game, mut random) = (
            Game::with_rules(Position::new(Size::S9), Rules::BASIC),
            fastrand::Rng::with_seed(seed),
        );
        for _ in 0..30 {
            game.play_unchecked(
                game.legal_moves().pick(random.u64(..)).map_or(Move::Pass, Move::Play),
            );
        }
        game
    };
    for (job, starts) in
        [("go-leaves-9", (0..64).map(small).collect()), ("go-leaves-19", mid[..64].to_vec())]
    {
        let (positions, mut batch) = (games::positions(&starts), [Playout::default(); 16]);
        let [ours, theirs] = compare_playouts(b, jobs, job, &starts, |lengths| {
            let mut moves = 0;
            for leaves in positions.chunks(16) {
                let playouts = Playouts::new(1).starting_at(lengths.games);
                playouts.run_each_with(b, leaves, &mut batch).expect("one game a leaf");
                moves += batch.iter().map(|game| lengths.add(game.moves())).sum::<usize>();
            }
            moves
        });
        ours.check(theirs.mean());
    }
}
