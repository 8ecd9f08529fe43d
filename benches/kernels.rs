//! Prints one line a kernel and back end: both names, and the nanoseconds of one operation.

#[path = "support/fastest.rs"]
mod fastest;
#[path = "support/games.rs"]
mod games;
#[path = "support/kernels.rs"]
mod kernels;

use std::collections::HashMap;

use rowbits::AnyBackend;

use kernels::EachKernel;

fn main() {
    let (inputs, mut names, mut times) = (kernels::Inputs::new(400), Vec::new(), HashMap::new());
    // A kernel's back ends are seconds apart, so many sweeps even out the machine's load.
    for sweep in 0..if fastest::is_once() { 1 } else { 12 } {
        for backend in AnyBackend::available() {
            backend.dispatch(EachKernel(&inputs, &mut |name, pass| {
                if fastest::is_wanted(name) {
                    let key = format!("{name}\t{backend}");
                    names.extend((sweep == 0).then(|| key.clone()));
                    let best = times.entry(key).or_insert(f64::INFINITY);
                    *best = fastest::fastest(&mut [pass], 0)[0].min(*best);
                }
            }));
        }
    }
    for name in names {
        println!("{name}\t{:.2}", times[&name]);
    }
}
