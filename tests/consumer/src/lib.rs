//! Uses rowbits as an engine would. Without `std` it brings its own panic handler, which would
//! clash if anything linked `std` after all.

#![cfg_attr(not(feature = "std"), no_std)]

use rowbits::go::{Move, Playout, Playouts, Position, Size};
use rowbits::{AnyBackend, Backend, Task, othello};

#[cfg(all(not(feature = "std"), target_arch = "wasm32"))]
#[panic_handler]
fn trap(_: &core::panic::PanicInfo<'_>) -> ! {
    core::arch::wasm32::unreachable()
}

fn othello_leaves<B: Backend>(b: B, board: othello::Board, depth: u32) -> u64 {
    b.run(
        #[inline(always)]
        move || {
            let mut count = u64::from(depth == 0);
            for square in board.legal_moves_with(b).iter().take_while(|_| depth > 0) {
                count += othello_leaves(b, board.after_unchecked_with(b, square), depth - 1);
            }
            count
        },
    )
}

/// Folds many kernels' results over a random game into one number.
fn go_digest<B: Backend>(b: B, size: Size) -> u64 {
    b.run(
        #[inline(always)]
        move || {
            let (mut position, mut digest) = (Position::new(size), 1u64);
            for _ in 0..size.area() {
                let board = position.board();
                let sensible =
                    position.legal_moves_with(b) - board.eyes_with(b, position.to_move());
                let weak =
                    board.liberty_classes_with(b).sets()[1] | position.ladders_with(b).stones();
                let alive = position.pass_alive_with(b).owned(position.to_move());
                let counts = (weak.len() + 441 * alive.len()) as u64 ^ board.area_with(b) as u64;
                digest = (digest ^ counts ^ position.key()).wrapping_mul(0x9E37_79B9_7F4A_7C15);
                assert!(
                    position
                        .play_with(b, sensible.pick(digest).map_or(Move::Pass, Move::Play))
                        .is_ok()
                );
            }
            let mut games = [Playout::default(); 20];
            Playouts::new(digest).run_with(b, &Position::new(size), &mut games);
            games.iter().fold(digest, |digest, game| digest.rotate_left(9) ^ game.moves() as u64)
        },
    )
}

struct Digest;

impl Task for Digest {
    type Output = u64;

    fn run<B: Backend>(self, b: B) -> u64 {
        let start = othello::Board::START;
        assert!(othello_leaves(b, start, 6) == 8200 && start.perft_with(b, 8) == 390_216);
        let mut games = [othello::Playout::default(); 5];
        othello::Playouts::new(1).run_with(b, &othello::Position::START, &mut games);
        go_digest(b, Size::S9)
            ^ go_digest(b, Size::S19)
            ^ go_digest(b, Size::MAX)
            ^ games[4].board().key()
    }
}

/// A number that every back end agrees on, and that must be the same on every target.
#[unsafe(no_mangle)]
pub extern "C" fn self_test() -> u64 {
    let digest = AnyBackend::detect().dispatch(Digest);
    assert!(AnyBackend::available().all(|backend| backend.dispatch(Digest) == digest));
    digest
}

#[test]
fn the_longest_ladder_fits_a_small_stack_without_optimisation() {
    let read = || {
        let mut position = Position::new(Size::MAX);
        for (color, name) in [("w", "B20"), ("b", "A20"), ("b", "B21"), ("b", "C21"), ("b", "B19")]
        {
            position.play_as(color.parse().unwrap(), Size::MAX.parse_point(name).unwrap()).unwrap();
        }
        assert!(AnyBackend::available().all(|b| position.ladders_with(b).stones().len() == 1));
    };
    std::thread::Builder::new().stack_size(256 << 10).spawn(read).unwrap().join().unwrap();
}
