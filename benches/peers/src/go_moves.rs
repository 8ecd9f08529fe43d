//! Playing moves, against `go_game_board`.

use std::hint::black_box;

use go_game_board::{Board as Peer, Dir, Vertex};
use rowbits::go::{Direction, Game, KoRule, Move, Playout, Playouts, Point, Position, Size};
use rowbits::{Backend, Color};

use crate::libego::{Script, script};
use crate::timing::{Jobs, Lengths, each};
use crate::{GoInputs, games, libego};

const PEER: &str = "go_game_board";

pub fn run<B: Backend>(b: B, jobs: &Jobs, inputs: &GoInputs) {
    replay(b, jobs, &inputs.whole);
    legal(b, jobs, &inputs.mid);
    for (size, name, length) in [(Size::S9, "9", 111.0), (Size::S19, "19", 455.4)] {
        playouts(b, jobs, size, name, length);
    }
    leaves(b, jobs, &inputs.mid);
    for queries in [0, 1, 2, 3, 4, 8] {
        move_then_queries(b, jobs, &inputs.whole[..inputs.whole.len().min(100)], queries);
    }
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
    let starts = [Game::new(start, KoRule::Simple)];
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
    let mut random = fastrand::Rng::with_seed(5);
    check(compare_playouts(
        b,
        jobs,
        &format!("go-public-playout-{name}"),
        &starts,
        #[inline(always)]
        |lengths| lengths.add(playout_from_public_calls(b, start, &mut random)),
    ));
}

#[inline(always)]
fn playout_from_public_calls<B: Backend>(
    b: B,
    mut position: Position,
    random: &mut fastrand::Rng,
) -> usize {
    let mut moves = 0;
    while !position.is_over() && moves < 3 * position.size().area() {
        let mut candidates =
            position.board().empty() - position.board().eyes_with(b, position.to_move());
        loop {
            match candidates.pick(random.u64(..)) {
                Some(point) if position.play_with(b, point).is_err() => candidates.remove(point),
                Some(_) => break,
                None => break position.pass(),
            }
        }
        moves += 1;
    }
    black_box(position.board().area_with(b));
    moves
}

/// Batches of 16 different mid-game leaves.
fn leaves<B: Backend>(b: B, jobs: &Jobs, mid: &[Game]) {
    let small = |seed| {
        let (mut game, mut random) =
            (Game::new(Position::new(Size::S9), KoRule::Simple), fastrand::Rng::with_seed(seed));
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

/// The rest of Smith's question: each move of a real game, then `count` times "is this chain in
/// atari?" for a random stone. That is the liberty query that incremental chains keep ready, and the
/// peer shows it through one of the chain's liberties, which it is given for nothing.
fn move_then_queries<B: Backend>(b: B, jobs: &Jobs, games: &[Game], count: usize) {
    let job = format!("go-move-then-{count}");
    if !jobs.wants(&job) {
        return;
    }
    let mut random = fastrand::Rng::with_seed(6);
    let (mut ours, mut theirs): (Vec<Point>, Vec<(Vertex, Dir)>) = (Vec::new(), Vec::new());
    let scripts: Vec<Script> = games.iter().map(script).collect();
    for position in games.iter().flat_map(|game| &game.positions()[1..]) {
        let board = position.board();
        for _ in 0..count {
            let stone = board.occupied().pick(random.u64(..)).expect("a stone after each move");
            let chain = board.chain(stone);
            let liberty = chain.liberties().pick(random.u64(..)).expect("a liberty");
            let mut sides = Direction::ALL.into_iter().zip([Dir::N, Dir::E, Dir::S, Dir::W]);
            let (_, towards) = sides
                .find(|&(side, _)| {
                    liberty.step(Size::S19, side).is_some_and(|at| chain.stones().contains(at))
                })
                .expect("a liberty touches its chain");
            ours.push(stone);
            theirs.push((libego::vertex(liberty), towards));
        }
    }
    let total = scripts.iter().map(|script| script.moves.len()).sum();
    let (mut peer, mut ataris) = (Peer::new(), [0; 2]);
    let [our_ataris, peer_ataris] = &mut ataris;
    jobs.compare(
        b,
        [&job, PEER],
        #[inline(always)]
        || {
            let (mut queries, mut found) = (ours.iter(), 0);
            for script in &scripts {
                let mut position = script.start;
                for &(color, mv) in &script.moves {
                    assert!(position.play_as_with(b, color, mv).is_ok());
                    for &stone in queries.by_ref().take(count) {
                        found += usize::from(position.board().liberty_count_with(b, stone, 2) == 1);
                    }
                }
                black_box(&position);
            }
            *our_ataris = found;
            total
        },
        || {
            let (mut queries, mut found) = (theirs.iter(), 0);
            for script in &scripts {
                peer.load(&script.peer_start);
                for &(player, vertex) in &script.peer_moves {
                    peer.play_legal(player, vertex);
                    for &(from, towards) in queries.by_ref().take(count) {
                        found += usize::from(peer.hash3x3_at(from).is_in_atari(towards));
                    }
                }
            }
            *peer_ataris = found;
            total
        },
    );
    assert_eq!(ataris[0], ataris[1]);
}
