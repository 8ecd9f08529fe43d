//! How threads share the parts of a job.

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::time::{Duration, Instant};

use rowbits::search::Threads;

fn started(count: usize) -> Threads {
    let mut threads = Threads::new(count);
    threads.start().unwrap();
    threads
}

#[test]
fn each_part_is_worked_on_once() {
    for threads in [1, 2, 5].map(started) {
        for parts in [0, 1, 2, 3, 6, 41] {
            let mut calls = vec![0; parts];
            threads.run(calls.iter_mut(), |count| *count += 1);
            assert_eq!(calls, vec![1; parts]);
        }
    }
}

#[test]
fn the_parts_behind_a_slow_one_go_to_other_threads() {
    let threads = started(3);
    for slow in [0, 4, 8] {
        let (done, deadline) = (AtomicUsize::new(0), Instant::now() + Duration::from_secs(60));
        threads.run(0..12, |part| {
            while part == slow && done.load(Relaxed) < 11 {
                assert!(Instant::now() < deadline, "parts wait behind part {slow}");
                std::thread::sleep(Duration::from_millis(1));
            }
            done.fetch_add(1, Relaxed);
        });
    }
}

#[test]
fn a_panic_reaches_the_caller_and_the_threads_go_on() {
    let threads = started(2);
    for bad in [0, 3] {
        let run = || threads.run(0..4, |part| assert_ne!(part, bad));
        assert!(catch_unwind(AssertUnwindSafe(run)).is_err());
    }
    let sum = AtomicUsize::new(0);
    threads.run(0..4, |part| _ = sum.fetch_add(part, Relaxed));
    assert_eq!(sum.into_inner(), 6);
}
