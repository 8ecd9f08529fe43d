//! Runs each kernel's plain call between two marks, for `scripts/neon_counts.py` to find in an
//! emulator's trace. It prints a line for each: the name, and the number of operations.

#[path = "support/games.rs"]
mod games;

use std::hint::black_box;

use rowbits::go::{self, Direction, Game, Plane, Position, RowBoard, RowPlanes, Sample, Size};
use rowbits::{Channels, Color, F16, Symmetry, othello};

/// The emulator logs the making of the inputs too, so there are few.
const GAMES: usize = 16;

#[inline(never)]
#[unsafe(no_mangle)]
extern "C" fn rowbits_trace_mark() {
    black_box(());
}

/// `pass` returns how many operations it did.
#[inline(never)]
fn trace(name: &str, pass: &mut dyn FnMut() -> usize) {
    rowbits_trace_mark();
    let operations = pass();
    rowbits_trace_mark();
    println!("{name} {operations}");
}

/// Traces each expression, as one operation for each input.
macro_rules! each {
    ($inputs:expr => |$input:pat_param| $($name:literal: $work:expr;)*) => {$(
        trace($name, &mut || {
            for input in &$inputs[..] {
                #[allow(unused_variables)]
                let $input = black_box(input);
                black_box(&$work);
            }
            $inputs.len()
        });
    )*};
}

fn boards(positions: &[Position]) {
    let stones = games::random_stones(positions, 8).into_iter();
    let stones: Vec<_> = stones.map(|(index, point)| (positions[index], point)).collect();
    each! { stones => |(position, point)|
        "set-shift": position.board().occupied().shifted(Size::S19, Direction::North);
        "set-dilate": position.board().occupied().dilated(Size::S19);
        "set-flood": position.board().occupied().flood(&(*point).into());
        "go-chain": position.board().chain(*point);
        "go-liberty-count": position.board().liberty_count(*point, 2);
    }
    each! { positions => |position|
        "go-reach": position.board().reach();
        "go-area": position.board().area();
        "go-eyes": position.board().eyes(Color::Black);
        "go-atari": position.board().in_atari();
        "go-legal": position.legal_moves();
        "go-liberties": position.board().liberty_classes();
        "go-move-liberties": position.moves_by_liberties(Color::Black);
        "go-ladders": position.ladders();
    }
    let rows = stones.iter().take(2 * GAMES).map(|&(position, point)| {
        let rows = RowBoard::from(*position.board());
        let seed = |plane| rows.planes().points(plane).first().into_iter().collect();
        (rows, point, RowPlanes::from_sets(&Plane::ALL.map(seed)))
    });
    let rows: Vec<_> = rows.collect();
    each! { rows => |(board, point, seeds)|
        "rows-chain": board.chain(*point);
        "rows-reach": board.reach();
        "rows-area": board.area();
        "go-flood3": board.planes().flood(seeds);
    }
}

fn whole_games(games: &[Game]) {
    let finished = games::positions(games);
    each! { finished => |position| "go-pass-alive": position.pass_alive(); }
    each! { finished[..4] => |position| "go-territory": position.territory(&go::PointSet::EMPTY); }
    let (start, moves) = (games[0].positions()[0], games[0].moves());
    let (mut position, mut tracked) = (start, go::TrackedBoard::new(&start));
    each! { moves => |&(color, mv)|
        "go-replay": position.play_as(color, mv);
        "tracked-changed": (tracked.play_as(color, mv), tracked.changed_patterns());
    }
    let (mut game, mut katago) =
        (Game::with_rules(start, go::Rules::TROMP_TAYLOR), go::KataGo::with_capacity(4));
    each! { moves => |&(color, mv)| "go-katago-encode": (game.play_as(color, mv), katago.encode(&game)); }
}

fn networks(games: &[Game]) {
    let size = Size::S19;
    let [first, last] = [Channels::First, Channels::Last].map(|order| go::Layout::new(size, order));
    let (mut floats, mut halves) = (vec![0f32; 17 * 361], vec![F16::default(); 17 * 361]);
    let (mut mask, logits, mut priors) = ([false; 362], [0.5f32; 362], [0.0; 362]);
    let turned: Vec<_> = games.iter().zip(Symmetry::ALL).collect();
    let sample = |game: &Game| Sample::alphago_zero(game.positions()).expect("a position");
    each! { turned => |&(game, symmetry)|
        "go-planes": first.write(&[sample(game)], black_box(&mut floats));
        "go-planes-f16": first.write(&[sample(game)], black_box(&mut halves));
        "go-planes-last": last.write(&[sample(game)], black_box(&mut floats));
        "go-planes-turned": first.write(&[sample(game).under(symmetry)], black_box(&mut floats));
    }
    let legal: Vec<_> = turned.iter().map(|(game, turn)| (game.legal_moves(), *turn)).collect();
    each! { legal => |(points, symmetry)|
        "go-legal-mask": first.write_legal(size, *symmetry, points, black_box(&mut mask));
        "go-priors": first.priors(size, *symmetry, points, &logits, black_box(&mut priors));
    }
}

fn playouts() {
    let mut games = [go::Playout::default(); 128];
    trace("go-batch-9", &mut || {
        go::Playouts::new(1).run(&Position::new(Size::S9), &mut games);
        games.iter().map(go::Playout::moves).sum()
    });
    trace("go-playout-19", &mut || go::Playouts::new(1).one(&Position::new(Size::S19)).moves());
    let mut games = [othello::Playout::default(); 128];
    trace("othello-playouts", &mut || {
        othello::Playouts::new(1).run(&othello::Position::START, &mut games);
        games.iter().map(othello::Playout::moves).sum()
    });
    trace("othello-playout-one", &mut || {
        othello::Playouts::new(1).one(&othello::Position::START).moves()
    });
}

fn othello_boards() {
    let turns = &games::othello_moves(GAMES)[..256];
    each! { turns => |&(board, square)|
        "othello-moves": board.legal_moves();
        "othello-flips": board.flips_unchecked(square);
        "othello-both-stable": board.stable();
    }
    let (mut boards, moves): (Vec<_>, Vec<_>) =
        turns.iter().map(|&(board, square)| (board, othello::Move::Play(square))).unzip();
    let mut legal = vec![othello::SquareSet::EMPTY; boards.len()];
    trace("othello-batch-moves", &mut || {
        othello::Board::legal_moves_each(&boards, black_box(&mut legal)).map_or(0, |()| turns.len())
    });
    trace("othello-batch-play", &mut || {
        othello::Board::play_each_unchecked(black_box(&mut boards), &moves)
            .map_or(0, |()| turns.len())
    });
    trace("othello-perft-leaf", &mut || black_box(othello::Board::START).perft(6) as usize);
}

fn main() {
    #[cfg(feature = "force-backend")]
    if let Ok(name) = std::env::var("ROWBITS_FORCE_BACKEND") {
        rowbits::AnyBackend::force(Some(name.parse().expect("a back end")));
    }
    let mut whole = games::go_games();
    whole.truncate(GAMES);
    let mid = games::cut(&whole, Some(150), GAMES);
    boards(&games::positions(&mid));
    whole_games(&whole);
    networks(&mid);
    playouts();
    othello_boards();
}
