//! Threads that wait for the parts of a job.

use alloc::{collections::VecDeque, vec::Vec};
use core::sync::atomic::Ordering::{Acquire, Relaxed, Release};
use core::sync::atomic::{AtomicBool, AtomicUsize};
use std::{mem, process, sync::Mutex};

use rayon_core::{ThreadPool, ThreadPoolBuilder};

use super::error::SearchError;

/// Games differ in cost, and a thread may wake late. Small parts even that out.
const PARTS_A_THREAD: usize = 8;

/// How often the caller yields to the others before it sleeps. Waking takes longer than their last part,
/// and spinning would hold up one that has to share its core.
const YIELDS: usize = 256;

/// The calling thread and some others, which share the parts of a job. A [`Search`](super::Search) has its
/// own; these are for [steps in parts](crate::go::Batch::step_in_parts). They survive a `fork`.
///
/// ```
/// use rowbits::{Channels, Outputs, othello, search::Threads};
///
/// let (mut batch, mut threads) = (othello::Batch::try_new(64, Channels::First)?, Threads::new(2));
/// threads.start()?;
/// threads.run(batch.step_in_parts(&[19; 64], Outputs::new(), threads.parts())?, |part| part.run());
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Debug)]
pub struct Threads {
    count: usize,
    /// With the process that started it.
    pool: Option<(u32, ThreadPool)>,
}

impl Threads {
    /// `count` threads with the caller's. The others are not started yet.
    #[must_use]
    pub const fn new(count: usize) -> Self {
        Self { count, pool: None }
    }

    /// A good number of parts to divide a job into.
    #[must_use]
    pub const fn parts(&self) -> usize {
        if self.count <= 1 { 1 } else { self.count.saturating_mul(PARTS_A_THREAD) }
    }

    /// Starts the other threads, unless this process has them.
    ///
    /// # Errors
    ///
    /// If the system refuses one.
    pub fn start(&mut self) -> Result<(), SearchError> {
        self.forget_inherited();
        if self.count > 1 && self.pool.is_none() {
            let pool = ThreadPoolBuilder::new().num_threads(self.count - 1).build();
            self.pool = Some((process::id(), pool.map_err(|_| SearchError::Memory)?));
        }
        Ok(())
    }

    /// Calls `work` with each part. The calling thread does all of it unless this process has
    /// [started](Self::start) the others.
    pub fn run<P: Send>(&self, parts: impl Iterator<Item = P>, work: impl Fn(P) + Sync) {
        match self.own_pool() {
            Some(pool) => self.share(pool, parts.collect(), |parts| parts.for_each(&work)),
            None => parts.for_each(work),
        }
    }

    /// Calls `check` with each part and then, if all have passed, `work`. Unlike two [runs](Self::run), it wakes
    /// the threads once, and each works on the parts that it has checked and still has in its cache.
    pub(super) fn run_checked<P: Send>(
        &self,
        mut parts: impl Iterator<Item = P>,
        check: impl Fn(&mut P) -> bool + Sync,
        work: impl Fn(P) + Sync,
    ) {
        if self.parts() == 1 {
            return parts
                .next()
                .into_iter()
                .filter_map(|mut it| check(&mut it).then_some(it))
                .for_each(work);
        }
        let parts: VecDeque<_> = parts.collect();
        let (unchecked, has_failed) = (AtomicUsize::new(parts.len()), AtomicBool::new(false));
        let job = |parts: &mut dyn Iterator<Item = P>| {
            let mut checked = Vec::with_capacity(2 * PARTS_A_THREAD);
            for mut part in parts {
                let mut verdict =
                    Verdict { has_passed: false, unchecked: &unchecked, has_failed: &has_failed };
                verdict.has_passed = check(&mut part);
                drop(verdict);
                checked.push(part);
            }
            wait_until(|| checked.is_empty() || unchecked.load(Acquire) == 0, usize::MAX);
            if !has_failed.load(Relaxed) {
                checked.into_iter().for_each(&work);
            }
        };
        match self.own_pool() {
            Some(pool) => self.share(pool, parts, job),
            None => job(&mut parts.into_iter()),
        }
    }

    fn own_pool(&self) -> Option<&ThreadPool> {
        self.pool.as_ref().filter(|(owner, _)| *owner == process::id()).map(|(_, pool)| pool)
    }

    /// Calls `job` on each thread, with the parts that this one gets to first.
    fn share<P: Send>(
        &self,
        pool: &ThreadPool,
        parts: VecDeque<P>,
        job: impl Fn(&mut dyn Iterator<Item = P>) + Sync,
    ) {
        let (queue, busy) = (Mutex::new(parts), AtomicUsize::new(self.count - 1));
        let drain = |take: fn(&mut VecDeque<P>) -> Option<P>| {
            job(&mut core::iter::from_fn(|| take(&mut *queue.lock().ok()?)));
        };
        // Working from both ends keeps most games in the cache of the core that had them last.
        pool.in_place_scope(|scope| {
            scope.spawn_broadcast(|_, _| {
                drain(VecDeque::pop_back);
                busy.fetch_sub(1, Relaxed);
            });
            drain(VecDeque::pop_front);
            wait_until(|| busy.load(Relaxed) == 0, YIELDS);
        });
    }

    /// A forked process has its parent's pool but none of the threads, which may have held locks.
    fn forget_inherited(&mut self) {
        mem::forget(self.pool.take_if(|(owner, _)| *owner != process::id()));
    }
}

/// Yields at most so many times.
fn wait_until(is_done: impl Fn() -> bool, yields: usize) {
    (0..yields).take_while(|_| !is_done()).for_each(|_| std::thread::yield_now());
}

/// Reports on a part's check when it is dropped, so that a panic leaves no other thread waiting.
struct Verdict<'a> {
    has_passed: bool,
    unchecked: &'a AtomicUsize,
    has_failed: &'a AtomicBool,
}

impl Drop for Verdict<'_> {
    fn drop(&mut self) {
        if !self.has_passed {
            self.has_failed.store(true, Relaxed);
        }
        self.unchecked.fetch_sub(1, Release);
    }
}

impl Drop for Threads {
    fn drop(&mut self) {
        self.forget_inherited();
    }
}
