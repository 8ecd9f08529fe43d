//! Each kernel on each back end that runs here, timed by the operation.

#[path = "support/games.rs"]
mod games;
#[path = "support/kernels.rs"]
mod kernels;
#[path = "support/per_operation.rs"]
mod per_operation;

use criterion::{Criterion, criterion_group, criterion_main};
use rowbits::AnyBackend;

fn every_kernel(criterion: &mut Criterion) {
    let inputs = kernels::Inputs::new(400);
    for backend in AnyBackend::available() {
        backend.dispatch(kernels::EachKernel(&inputs, &mut |name, pass| {
            per_operation::measure(criterion, &format!("{name}/{backend}"), pass);
        }));
    }
}

criterion_group! {
    name = benches;
    config = per_operation::config();
    targets = every_kernel
}
criterion_main!(benches);
