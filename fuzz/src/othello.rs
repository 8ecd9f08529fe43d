use std::sync::LazyLock;

use rowbits::othello::{
    Batch, Board, Game, Images, Mailbox, Move, Patterns, Playout, Playouts, Position, Side,
    SolveLimits, Solver, Square, SquareSet, Weights, Window,
};
use rowbits::{Channels, Color, Outputs};

use crate::agreed;
use crate::in_task::in_task;

static STANDARD: LazyLock<Patterns> = LazyLock::new(Patterns::standard);
static WEIGHTS: LazyLock<Weights> = LazyLock::new(|| {
    let numbers = (0..STANDARD.weight_count()).map(|place| (place * 7919) as i16);
    Weights::new(&STANDARD, Vec::from_iter(numbers)).expect("one each")
});

/// Sixteen bytes give any board. Each later byte is a move to try.
pub fn othello_operations(data: &[u8]) {
    let Some((words, moves)) = data.split_first_chunk::<16>() else { return };
    let words = u128::from_le_bytes(*words);
    let (own, opponent) = (words as u64, (words >> 64) as u64);
    let mut boards = vec![Board::new(own, opponent & !own).expect("no overlap")];

    // The moves double as lists of squares. Too many, or a repeated square, leave the ready set.
    let list = |bytes: &[u8]| {
        (
            bytes.iter().filter_map(|&byte| Square::from_index(byte.into())).collect::<Vec<_>>(),
            Images::All,
        )
    };
    let given = Patterns::new(moves.chunks(10).take(8).map(list));
    let patterns = given.as_ref().unwrap_or(&STANDARD);

    let mut game = Game::starting_at(Position::from_board(boards[0], Color::Black));
    for &byte in moves.iter().take(100) {
        let board = boards[boards.len() - 1];
        let mut mailbox = Mailbox::from(Position::from_board(board, Color::Black));
        let legal = agreed(|b| board.legal_moves_with(b));
        assert!(legal.iter().map(Square::number).eq(mailbox.legal_moves(Color::Black)));
        let square = Square::from_index(byte.into()).or(legal.pick(u64::from(byte) << 58));
        let mv = square.map_or(Move::Pass, Move::Play);
        let (result, next) = agreed(|b| {
            let mut next = board;
            (next.play_with(b, mv), next)
        });
        assert_eq!((game.play(mv), game.position().board()), (result, next));
        if let Some(square) = square {
            assert_eq!(result.map(drop), mailbox.play(Color::Black, square.number()));
        }
        if !board.is_over() {
            let stepped = agreed(|b| {
                let mut batch = Batch::try_new(1, Channels::Last).unwrap().with_backend(b);
                batch
                    .set_position(0, &Position::from_board(board, Color::Black))
                    .expect("not over");
                batch.step(&[mv.index()], Outputs::new()).ok()?;
                Some(batch.position(0).expect("one game").board())
            });
            assert_eq!(
                stepped,
                result.ok().map(|_| if next.is_over() { Board::START } else { next })
            );
        }
        if let Ok(flips) = result {
            assert_eq!(mailbox.to_position(Color::White).board(), next);
            assert!((flips & agreed(|b| board.stable_with(b))).is_empty());
            let batch = agreed(|b| {
                let mut batch = [board; 5];
                Board::play_each_with(b, &mut batch, &[mv; 5]).map(|()| batch)
            });
            assert_eq!(batch, Ok([next; 5]));
            agreed(|b| (board.children_with(b).collect::<Vec<_>>(), board.perft_with(b, 2)));
            assert_eq!(agreed(|b| board.own_stable_with(b)), board.stable() & board.own());
            if let Some(square) = square {
                check_patterns(patterns, board, square, flips);
                let last = agreed(in_task!(|b, board: Board, square: Square| -> usize {
                    board.last_flip_count_with(b, square)
                }));
                assert!(board.empty().len() > 1 || last == flips.len());
            }
            boards.push(next);
        }
    }

    assert_eq!(Game::unpack(&game.pack()), Ok(game));
    check_solver(boards[boards.len() - 1], moves);

    let legal = agreed(|b| {
        let mut legal = vec![SquareSet::EMPTY; boards.len()];
        Board::legal_moves_each_with(b, &boards, &mut legal).expect("one each");
        legal
    });
    assert!(boards.iter().map(|board| board.legal_moves()).eq(legal));
    let games = agreed(|b| {
        let mut games = [Playout::default(); 5];
        Playouts::new(own).run_with(b, &Position::from_board(boards[0], Color::White), &mut games);
        games
    });
    assert!(games.iter().all(|game| game.board().is_over()));
}

fn check_patterns(patterns: &Patterns, board: Board, square: Square, flips: SquareSet) {
    let digit =
        |at| u16::from(board.own().contains(at)) + 2 * u16::from(board.opponent().contains(at));
    for (list, &index) in
        patterns.lists().zip(agreed(|b| patterns.indices_with(b, board)).as_array())
    {
        assert_eq!(index, list.iter().rfold(0, |index, &at| 3 * index + digit(at)));
    }
    let next = board.after_unchecked(square);
    let both = |board: Board| [board, board.passed()].map(|view| patterns.indices(view));
    assert_eq!(agreed(|b| patterns.after_both_with(b, &both(board), square, flips)), both(next));
    for (before, mover, after) in
        [(board, Side::Own, next.passed()), (board.passed(), Side::Opponent, next)]
    {
        let updated =
            agreed(|b| patterns.after_with(b, &patterns.indices(before), mover, square, flips));
        assert_eq!(updated, patterns.indices(after));
        // These are the standard patterns' weights, whichever patterns the indices are of.
        let parent = patterns.indices(before);
        let value =
            agreed(|b| patterns.child_value_with(b, &parent, mover, square, flips, &WEIGHTS));
        assert_eq!(value, agreed(|b| WEIGHTS.value_with(b, &updated)));
    }
}

/// Fills all empty squares but those that the first bytes name, and solves the rest.
fn check_solver(board: Board, bytes: &[u8]) {
    let kept = bytes.iter().take(10).fold(0, |bits, byte| bits | 1 << (byte % 64));
    let own = board.own().bits() | board.empty().bits() & board.key();
    let board = Board::new(own & !kept, !own & !kept).expect("no overlap");
    let (solution, _) = agreed(|b| {
        let mut solver = Solver::new(10_000).expect("memory").with_backend(b);
        (solver.solve(board, SolveLimits::NONE).expect("no limit"), solver.nodes())
    });
    let value = solution.value();
    assert_eq!(minimax(board, value - 1, value + 1), value);
    assert_eq!(solution.best().is_none(), board.is_over());
    let (bar, nodes) = (i32::from(kept as i8 / 2), u64::from(own as u8));
    let (bounds, line) = agreed(|b| {
        let mut solver = Solver::new(10_000).expect("memory").with_backend(b);
        let bounds = solver.bounds(board, Window::above(bar), SolveLimits::NONE.with_nodes(nodes));
        (bounds, solver.line(board, SolveLimits::NONE).expect("no limit"))
    });
    assert!((bounds.least()..=bounds.most()).contains(&value));
    assert!(bounds.limit().is_some() || (bounds.least() > bar) == (value > bar));
    let end = line.iter().fold(board, |board, &mv| board.after_unchecked(mv));
    assert_eq!(end.final_score(), if line.len() % 2 == 0 { value } else { -value });
    if let Some(best) = solution.best() {
        assert_eq!(board.check(best), Ok(()));
        assert_eq!(minimax(board.after_unchecked(best), -value - 1, -value + 1), -value);
    }
}

/// With plain alpha-beta cut-offs.
fn minimax(board: Board, mut alpha: i32, beta: i32) -> i32 {
    if board.legal_moves().is_empty() {
        return if board.is_over() {
            board.final_score()
        } else {
            -minimax(board.passed(), -beta, -alpha)
        };
    }
    for square in board.legal_moves() {
        if alpha < beta {
            alpha = alpha.max(-minimax(board.after_unchecked(square), -beta, -alpha));
        }
    }
    alpha
}
