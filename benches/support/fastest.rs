//! Criterion, reporting the time of one operation of a pass over many inputs.

use std::time::{Duration, Instant};

use criterion::Criterion;

pub fn config() -> Criterion {
    let criterion = Criterion::default().sample_size(10).nresamples(2000);
    criterion.warm_up_time(Duration::from_millis(100)).measurement_time(Duration::from_millis(300))
}

/// `pass` returns how many operations it did.
pub fn measure(criterion: &mut Criterion, name: &str, pass: &mut dyn FnMut() -> usize) {
    criterion.bench_function(name, |bencher| {
        bencher.iter_custom(|wanted| {
            let (start, mut done) = (Instant::now(), 0);
            while done < wanted {
                done += pass() as u64;
            }
            start.elapsed().mul_f64(wanted as f64 / done as f64)
        });
    });
}
