use std::alloc::{GlobalAlloc, Layout, System};
use std::cell::Cell;

use rowbits::go::{Batch, Encoder, Game, KataGo, Position, Rules, Size};
use rowbits::{Channels, othello};

use crate::games::any_move;
use crate::go_batches::Buffers;

thread_local! {
    static ALLOCATIONS: Cell<usize> = const { Cell::new(0) };
    /// The number of the allocation that fails.
    static REFUSED: Cell<usize> = const { Cell::new(0) };
}

struct Counting;

// SAFETY: it hands every call on to the system's allocator, or reports a failure.
unsafe impl GlobalAlloc for Counting {
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        ALLOCATIONS.set(ALLOCATIONS.get() + 1);
        if ALLOCATIONS.get() == REFUSED.get() {
            return std::ptr::null_mut();
        }
        unsafe { System.alloc(layout) }
    }

    unsafe fn dealloc(&self, pointer: *mut u8, layout: Layout) {
        unsafe { System.dealloc(pointer, layout) }
    }
}

#[global_allocator]
static ALLOCATOR: Counting = Counting;

fn allocations(work: impl FnOnce()) -> usize {
    let before = ALLOCATIONS.get();
    assert!(before > 0);
    work();
    ALLOCATIONS.get() - before
}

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
        let mut batch =
            Batch::new(4, Position::new(Size::S9), rules, encoder, Channels::Last).clone();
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
        (othello::Batch::new(4, Channels::First), Buffers::new(4, [192, 0, 65]));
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
        REFUSED.set(ALLOCATIONS.get() + number);
        assert!(go(4).is_err(), "{number}");
    }
}
