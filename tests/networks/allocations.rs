use rowbits::go::{Batch, Encoder, Game, KataGo, Position, Rules, Size};
use rowbits::{Channels, othello};

use crate::allocator::{allocations, refuse};
use crate::games::any_move;
use crate::go_batches::Buffers;

fn any_actions(legal: &[u8], random: &mut fastrand::Rng) -> [usize; 4] {
    let mut masks = legal.chunks(legal.len() / 4);
    [(); 4].map(|()| {
        let mask = masks.next().unwrap();
        std::iter::repeat_with(|| random.usize(..mask.len())).find(|&at| mask[at] == 1).unwrap()
    })
}

#[test]
fn steps_and_copies_do_not_allocate() {
    let random = &mut fastrand::Rng::with_seed(1);
    for (rules, encoder) in
        [(Rules::TROMP_TAYLOR, Encoder::AlphaGoZero), (Rules::JAPANESE, Encoder::KataGo)]
    {
        let mut batch = Batch::try_new(4, Position::new(Size::S9), rules, encoder, Channels::Last)
            .unwrap()
            .clone();
        let mut out = Buffers::of(&batch);
        let play = || {
            for _ in 0..400 {
                batch.copy(0, random.usize(..4)).unwrap();
                batch.observe(out.outputs()).unwrap();
                batch.step(&any_actions(&out.legal, random), out.outputs()).unwrap();
            }
        };
        assert_eq!(allocations(play), 0);
    }
    let (mut batch, mut out) =
        (othello::Batch::try_new(4, Channels::First).unwrap(), Buffers::new(4, [192, 0, 65]));
    batch.observe(out.outputs()).unwrap();
    let step = |_| batch.step(&any_actions(&out.legal, random), out.outputs()).unwrap();
    assert_eq!(allocations(|| (0..100).for_each(step)), 0);
}

#[test]
fn a_game_with_room_plays_and_encodes_without_allocating() {
    let (random, mut encoder) = (&mut fastrand::Rng::with_seed(1), KataGo::with_capacity(16));
    let mut game = Game::with_rules(Position::new(Size::S9), Rules::TROMP_TAYLOR);
    game.reserve(300);
    let step = |_| {
        game.play(any_move(&game, 50, random)).unwrap();
        assert_eq!(encoder.encode(&game).legal_moves(), game.legal_moves());
    };
    assert_eq!(allocations(|| (0..300).for_each(step)), 0);
}

#[test]
fn a_batch_that_memory_cannot_hold_is_an_error() {
    let start = Position::new(Size::S9);
    let go = |games| Batch::try_new(games, start, Rules::AGA, Encoder::KataGo, Channels::First);
    for games in [usize::MAX, usize::MAX / 64] {
        assert!(go(games).is_err() && othello::Batch::try_new(games, Channels::First).is_err());
    }
    // Memory may also run out part of the way through the games.
    let [fixed, all] = [0, 4].map(|games| allocations(|| assert!(go(games).is_ok())));
    assert!(all > fixed + 4);
    for number in fixed + 1..=all {
        refuse(number);
        assert!(go(4).is_err(), "{number}");
    }
}
