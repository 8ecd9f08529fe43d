//! Every kernel on every back end that runs here, under Criterion, as `KERNEL/BACKEND`. Times and
//! throughputs are for one operation. `docs/performance.md` has the commands.

#[path = "support/games.rs"]
mod games;
#[path = "support/kernels.rs"]
mod kernels;

use std::time::{Duration, Instant};

use criterion::{Criterion, SamplingMode, Throughput, criterion_group, criterion_main};
use rowbits::{AnyBackend, Backend};

use kernels::{EachKernel, Inputs};

/// The time of so many operations. Only whole passes run, so that every input counts equally.
fn time(operations: u64, pass: &mut dyn FnMut() -> usize) -> Duration {
    let (start, mut done) = (Instant::now(), 0);
    while done < operations {
        done += pass() as u64;
    }
    start.elapsed().mul_f64(operations as f64 / done as f64)
}

fn each_kernel(criterion: &mut Criterion) {
    if cfg!(not(feature = "records")) && std::env::var_os("ROWBITS_CORPUS").is_some() {
        eprintln!("Using generated games: reading ROWBITS_CORPUS takes `--features records`.");
    }
    let (inputs, mut kernels) = (Inputs::new(400), Vec::new());
    AnyBackend::detect()
        .dispatch(EachKernel(&inputs, &mut |name, _| kernels.push(name.to_owned())));
    // A kernel's back ends run one after another, so that they meet the same load on the machine.
    for kernel in kernels {
        let mut group = criterion.benchmark_group(&kernel);
        group.throughput(Throughput::Elements(1)).sampling_mode(SamplingMode::Flat);
        for backend in AnyBackend::available() {
            backend.dispatch(EachKernel(&inputs, &mut |name, pass| {
                if name == kernel {
                    group.bench_function(backend.name(), |bencher| {
                        bencher.iter_custom(|operations| time(operations, pass));
                    });
                }
            }));
        }
        group.finish();
    }
}

criterion_group! {
    name = benches;
    // There are over 300 benchmarks with AVX-512, which Criterion's defaults would give 45 minutes.
    config = Criterion::default()
        .warm_up_time(Duration::from_millis(100))
        .measurement_time(Duration::from_millis(500))
        .sample_size(20)
        .nresamples(10_000);
    targets = each_kernel
}
criterion_main!(benches);
