//! Runs in a word, dispatch, and the promise not to allocate.

mod support;

use std::alloc::{GlobalAlloc, Layout, System};
use std::cell::Cell;
use std::hint::black_box;

use rowbits::go::{Game, KoRule, Move, Playout, Playouts, Position, Rules, Size};
use rowbits::runs::{run_at, runs_touching};
use rowbits::{AnyBackend, Backend, BackendError, Task, othello};

fn run_by_walking(word: u64, bit: u32) -> u64 {
    let is_set = |&bit: &u32| word >> bit & 1 == 1;
    let run = (bit..64).take_while(is_set).chain((0..=bit).rev().take_while(is_set));
    run.fold(0, |run, bit| run | 1 << bit)
}

#[test]
fn runs_are_right_for_all_12_bit_words_and_seeds_at_both_ends() {
    for shift in [0, 52] {
        for word in (0..1u64 << 12).map(|word| word << shift) {
            let runs: Vec<u64> = (0..64).map(|bit| run_by_walking(word, bit)).collect();
            assert!((0..64).all(|bit| run_at(word, bit) == runs[bit as usize]), "{word:#x}");
            let mut expected = [0; 1 << 12];
            for seeds in 1..1usize << 12 {
                expected[seeds] =
                    expected[seeds & (seeds - 1)] | runs[shift + seeds.trailing_zeros() as usize];
                assert_eq!(runs_touching(word, (seeds as u64) << shift), expected[seeds]);
            }
            assert_eq!(runs_touching(word, 0), 0);
        }
    }
}

#[test]
fn runs_mend_both_faults_of_smiths_formula() {
    assert_eq!(run_at(0xF << 60, 61), 0xF << 60);
    assert_eq!(run_at(0b0110, 3), 0);
    assert_eq!(
        [run_at(u64::MAX, 0), run_at(u64::MAX, 63), runs_touching(u64::MAX, 1 << 30)],
        [u64::MAX; 3]
    );
    assert_eq!(run_at(u64::MAX, 64), 0);
}

struct Name;

impl Task for Name {
    type Output = &'static str;

    fn run<B: Backend>(self, b: B) -> &'static str {
        b.run(|| b.name())
    }
}

#[test]
fn each_back_end_can_be_forced() {
    let available: Vec<_> = AnyBackend::available().map(Backend::name).collect();
    for name in ["scalar", "portable", "avx2", "avx512", "neon"] {
        let expected =
            if available.contains(&name) { Ok(name) } else { Err(BackendError::Unavailable) };
        assert_eq!(name.parse::<AnyBackend>().map(|backend| backend.dispatch(Name)), expected);
    }
    assert_eq!("sse9".parse::<AnyBackend>(), Err(BackendError::Unknown));
    assert_eq!(available[..2], ["scalar", "portable"]);
}

/// CI names the back end that each of its runs must use. Other runs expect the last available.
#[test]
fn the_expected_back_end_is_chosen() {
    let best = AnyBackend::available().map(Backend::name).last();
    let chosen = std::env::var("ROWBITS_FORCE_BACKEND").unwrap_or(best.unwrap().into());
    let expected = std::env::var("ROWBITS_EXPECT_BACKEND").unwrap_or(chosen.clone());
    assert_eq!([AnyBackend::detect().dispatch(Name), &chosen], [&expected; 2]);
    assert!(support::backends().any(|backend| backend.name() == expected));
}

thread_local!(static ALLOCATIONS: Cell<usize> = const { Cell::new(0) });

struct Counting;

// SAFETY: it only forwards to the system's allocator.
unsafe impl GlobalAlloc for Counting {
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        ALLOCATIONS.set(ALLOCATIONS.get() + 1);
        unsafe { System.alloc(layout) }
    }

    unsafe fn dealloc(&self, pointer: *mut u8, layout: Layout) {
        unsafe { System.dealloc(pointer, layout) }
    }
}

#[global_allocator]
static ALLOCATOR: Counting = Counting;

#[test]
fn a_search_on_a_branch_does_not_allocate() {
    let game = Game::with_rules(Position::new(Size::S9), Rules::BASIC.with_ko(KoRule::Positional));
    let (mut branch, mut random) = (game.branch(300).clone(), fastrand::Rng::with_seed(1));
    let before = ALLOCATIONS.get();
    assert!(before > 0);
    while branch
        .play(branch.legal_moves().pick(random.u64(..)).map_or(Move::Pass, Move::Play))
        .is_ok()
    {
        black_box((
            branch.position().ladders(),
            branch.position().pass_alive(),
            branch.position().pack(),
        ));
    }
    assert_eq!(branch.moves().len(), 300);
    Playouts::new(1).run(branch.position(), &mut [Playout::default(); 20]);
    black_box((Playouts::new(1).one(branch.position()), othello::Board::START.perft(5)));
    branch.clear();
    assert_eq!(ALLOCATIONS.get(), before);
}
