//! Each kernel on each back end that runs here, timed by the operation.

#[path = "support/games.rs"]
mod games;
#[path = "support/kernels.rs"]
mod kernels;
#[path = "support/per_operation.rs"]
mod per_operation;

use criterion::{Criterion, criterion_group, criterion_main};
use rowbits::AnyBackend;

use kernels::EachKernel;

fn every_kernel(criterion: &mut Criterion) {
    let inputs = kernels::Inputs::new(400);
    let mut names = Vec::new();
    AnyBackend::detect().dispatch(EachKernel(&inputs, &mut |name, _| names.push(name.to_owned())));
    // One kernel's back ends are timed together, while the machine's load is the same.
    for wanted in &names {
        for backend in AnyBackend::available() {
            backend.dispatch(EachKernel(&inputs, &mut |name, pass| {
                if name == wanted {
                    per_operation::measure(criterion, &format!("{name}/{backend}"), pass);
                }
            }));
        }
    }
}

criterion_group! {
    name = benches;
    config = per_operation::config();
    targets = every_kernel
}
criterion_main!(benches);
