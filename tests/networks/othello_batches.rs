use rowbits::othello::{Batch, Board, Layout, Move, MoveError, Position};
use rowbits::{Channels, Color, Outputs, SlotError, StepError};

use crate::go_batches::Buffers;
use crate::support::backends;

const SHAPE: [usize; 3] = [192, 0, 65];

fn planes(position: &Position, channels: Channels) -> [u8; 192] {
    let mut planes = [0; 192];
    Layout::new(channels).write(&[position.board()], &mut planes).unwrap();
    planes
}

/// Plays a move in a lone game, and appends what a batch should write for it.
fn step_alone(position: &mut Position, mv: Move, channels: Channels, out: &mut Buffers) {
    let sign = if position.to_move() == Color::Black { 1 } else { -1 };
    position.play(mv).unwrap();
    let score = if position.is_over() { position.final_score() } else { 0 };
    out.rewards.push((sign * score.signum()) as f32);
    out.scores.push(score as f32);
    out.terminated.push(position.is_over().into());
    out.truncated.push(0);
    out.final_planes.extend(if position.is_over() { planes(position, channels) } else { [9; 192] });
    if position.is_over() {
        *position = Position::START;
    }
    out.planes.extend(planes(position, channels));
    out.legal.extend(
        (0..65).filter_map(Move::from_index).map(|mv| u8::from(position.check(mv).is_ok())),
    );
    out.white_to_move.push(position.to_move() as u8);
}

#[test]
fn whole_games_equal_lone_ones() {
    for (b, channels) in backends().flat_map(|b| [(b, Channels::First), (b, Channels::Last)]) {
        let (mut random, mut games) = (fastrand::Rng::with_seed(1), [Position::START; 70]);
        let (mut batch, mut passes, mut ended) =
            (Batch::try_new(70, channels).unwrap().with_backend(b), 0, 0);
        for step in 0..70 {
            let mut expected = Buffers::default();
            let actions = games.each_mut().map(|game| {
                let mv = game.legal_moves().pick(random.u64(..)).map_or(Move::Pass, Move::Play);
                step_alone(game, mv, channels, &mut expected);
                mv.index()
            });
            let mut found = Buffers::new(70, SHAPE);
            match step % 3 {
                0 => batch.step(&actions, found.outputs()).unwrap(),
                parts => batch
                    .step_in_parts(&actions, found.outputs(), 2 * parts)
                    .unwrap()
                    .for_each(|part| part.run()),
            }
            assert!(found == expected, "{b}, step {step}");
            passes += actions.iter().filter(|&&action| action == 64).count();
            ended += usize::from(found.terminated.iter().sum::<u8>());
        }
        assert!(passes > 0 && ended >= 70);
    }
}

#[test]
fn games_are_set_and_copied_and_refusals_change_nothing() {
    let position =
        |own, opponent| Position::from_board(Board::new(own, opponent).unwrap(), Color::White);
    let (mut batch, mut other) =
        (Batch::try_new(3, Channels::First).unwrap(), Batch::try_new(1, Channels::Last).unwrap());
    other.set_position(0, &position(2, 1)).unwrap();
    batch.copy_from(2, &other, 0).and(batch.copy(1, 2)).and(batch.reset(2)).unwrap();
    assert_eq!(batch.set_position(0, &position(1, 0)), Err(SlotError::GameOver));
    assert_eq!(batch.copy(3, 0), Err(SlotError::Index { index: 3, games: 3 }));
    for (action, error) in
        [(64, MoveError::PassNotForced), (0, MoveError::NoFlips), (65, MoveError::OffBoard)]
    {
        assert_eq!(
            batch.step(&[19, 64, action], Outputs::new()),
            Err(StepError::Move { game: 2, action, error })
        );
    }
    let positions = |batch: &Batch| [0, 1, 2].map(|index| *batch.position(index).unwrap());
    assert_eq!(positions(&batch), [Position::START, position(2, 1), Position::START]);
    let mut out = Buffers::new(3, SHAPE);
    batch.observe(out.outputs()).unwrap();
    assert_eq!((out.legal[65 + 64], out.white_to_move), (1, vec![0, 1, 0]));
    batch.reset_all();
    assert_eq!(positions(&batch), [Position::START; 3]);
}

#[test]
fn a_late_restart_leaves_an_ended_game_standing_with_its_moves() {
    for b in backends() {
        let mut batch =
            Batch::try_new(21, Channels::First).unwrap().with_backend(b).with_late_restart(true);
        let mut games = [(); 21].map(|()| (Position::START, Vec::new()));
        let (mut random, mut passes, mut ended) = (fastrand::Rng::with_seed(2), 0, 0);
        for _ in 0..70 {
            let actions = games.each_mut().map(|(position, moves)| {
                if position.is_over() {
                    (*position, *moves, ended) = (Position::START, Vec::new(), ended + 1);
                    return random.usize(..70);
                }
                let mv = position.legal_moves().pick(random.u64(..)).map_or(Move::Pass, Move::Play);
                position.play(mv).unwrap();
                moves.push(mv);
                passes += usize::from(mv == Move::Pass);
                mv.index()
            });
            let (mut found, mut copy) =
                (Buffers::new(21, SHAPE), Batch::try_new(1, Channels::First).unwrap());
            batch.step(&actions, found.outputs()).unwrap();
            for (index, (position, moves)) in games.iter().enumerate() {
                let (is_over, mut one) = (position.is_over(), [0u8; 192]);
                assert_eq!(
                    (batch.has_ended(index), found.terminated[index]),
                    (Ok(is_over), is_over.into())
                );
                assert_eq!(found.final_planes[192 * index] != 9, is_over);
                batch.observe_one(index, Outputs::new().planes(&mut one)).unwrap();
                assert_eq!(one, planes(position, Channels::First));
                let (start, played) = batch.game(index).unwrap();
                assert_eq!((start, &played.collect()), (Position::START, moves));
                match copy.set_game(0, &start, moves) {
                    Ok(()) => assert!(copy.game(0).unwrap().1.eq(moves.iter().copied())),
                    Err(error) => assert_eq!((error, is_over), (SlotError::GameOver, true)),
                }
            }
        }
        assert!(passes > 0 && ended >= 21);
        let refusal = batch.set_game(0, &Position::START, &[Move::Pass]);
        assert_eq!(refusal, Err(SlotError::Move(MoveError::PassNotForced)));
    }
}
