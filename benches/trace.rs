//! Runs each kernel once between marks, for `scripts/neon_estimates.py` to find in an emulator's trace.

#[path = "support/games.rs"]
mod games;
#[path = "support/kernels.rs"]
mod kernels;

use std::hint::black_box;

use rowbits::AnyBackend;

/// These take no back end, so both columns would show the detected one.
const WITHOUT_BACKEND: &str = "rows-from-sets rows-hash go-game-pack point-neighbors set-first \
    go-pattern tracked-chain tracked-enemies tracked-beside tracked-legal tracked-captures \
    tracked-pattern tracked-copy runs-one runs-many othello-parity othello-shift";

/// Thousands of playouts, which have rows of their own.
const TOO_LONG: &str = "go-dead-stones";

#[inline(never)]
#[unsafe(no_mangle)]
extern "C" fn rowbits_trace_mark(mark: usize) {
    black_box(mark);
}

fn main() {
    let inputs = kernels::Inputs::new(8);
    for backend in ["scalar".parse().expect("scalar"), AnyBackend::detect()] {
        backend.dispatch(kernels::EachKernel(&inputs, &mut |name, pass| {
            if name != TOO_LONG && WITHOUT_BACKEND.split(' ').all(|other| other != name) {
                rowbits_trace_mark(0);
                let operations = pass();
                rowbits_trace_mark(1);
                println!("{name} {backend} {operations}");
            }
        }));
    }
}
