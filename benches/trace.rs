//! Runs each kernel between marks, for `scripts/*_estimates.py` to find in an emulator's trace.
//!
//! Usage: `trace [PATTERN [BACKEND...]]`. It runs the kernels whose names contain `PATTERN`, by
//! default on `scalar` and the detected back end.

#[path = "support/games.rs"]
mod games;
#[path = "support/kernels.rs"]
mod kernels;

use std::hint::black_box;

use rowbits::AnyBackend;

/// These take no back end, so every column would show the detected one.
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
    let mut arguments = std::env::args().skip(1);
    let (pattern, inputs) = (arguments.next().unwrap_or_default(), kernels::Inputs::new(8));
    let mut backends: Vec<_> = arguments.collect();
    if backends.is_empty() {
        backends = vec!["scalar".into(), AnyBackend::detect().to_string()];
    }
    // Printed last, or the interrupts of a serial port would be counted.
    let mut lines = Vec::new();
    for backend in backends {
        let backend: AnyBackend = backend.parse().expect("a back end that runs here");
        backend.dispatch(kernels::EachKernel(&inputs, &mut |name, pass| {
            let is_skipped = name == TOO_LONG || WITHOUT_BACKEND.split(' ').any(|it| it == name);
            if name.contains(&pattern) && !is_skipped {
                // A first pass takes the page faults, which Bochs would count and QEMU does not.
                if cfg!(target_arch = "x86_64") {
                    pass();
                }
                rowbits_trace_mark(0);
                let operations = pass();
                rowbits_trace_mark(1);
                lines.push(format!("{name} {backend} {operations}"));
            }
        }));
    }
    println!("{}", lines.join("\n"));
}
