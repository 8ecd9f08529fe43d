//! Runs each kernel once between marks, for `scripts/neon_estimates.py` to find in an emulator's trace.

#[path = "support/games.rs"]
mod games;
#[path = "support/kernels.rs"]
mod kernels;

use std::hint::black_box;

use rowbits::AnyBackend;

#[inline(never)]
#[unsafe(no_mangle)]
extern "C" fn rowbits_trace_mark(mark: usize) {
    black_box(mark);
}

fn main() {
    let inputs = kernels::Inputs::new(8);
    for backend in ["scalar".parse().expect("scalar"), AnyBackend::detect()] {
        backend.dispatch(kernels::EachKernel(&inputs, &mut |name, pass| {
            if name.starts_with("go-") || name.starts_with("othello-") {
                rowbits_trace_mark(0);
                let operations = pass();
                rowbits_trace_mark(1);
                println!("{name} {backend} {operations}");
            }
        }));
    }
}
