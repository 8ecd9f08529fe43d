//! Threads that share the parts of a job.
//!
//! A round of a search may take 50 microseconds, which is about what it takes to wake a thread, or to move its
//! trees to another core's cache. So each thread has the same run of parts in every job, and only helps the
//! others if they are well behind. It stays awake for a moment between jobs.

use alloc::{sync::Arc, vec::Vec};
use core::sync::atomic::Ordering::{Acquire, Relaxed, Release};
use core::sync::atomic::{AtomicBool, AtomicUsize};
use core::{hint::spin_loop, slice::IterMut, time::Duration};
use std::{mem, process, sync::Mutex, time::Instant};

use rayon_core::{ThreadPool, ThreadPoolBuilder, Yield};

use super::error::SearchError;

/// Games differ in cost, and a thread may wake late. Small parts even that out.
const PARTS_A_THREAD: usize = 8;

/// How often a thread's share is halved for [`Threads::part_lens`].
const HALVINGS: usize = 3;

/// How long a thread that is done waits for the others before it helps them.
const PATIENCE: Duration = Duration::from_micros(10);

/// A thread that waits spins for this long. Then it yields, in case another has to share its core.
const SPINNING: Duration = Duration::from_micros(2);

/// After this long it sleeps, since waking no longer adds much to the wait.
const AWAKE: Duration = Duration::from_micros(200);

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
    pool: Option<Pool>,
}

#[derive(Debug)]
struct Pool {
    /// The process that started it.
    owner: u32,
    threads: ThreadPool,
    /// How many of them [stay awake](Self::keep_awake) for the next job.
    awake: Arc<AtomicUsize>,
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

    /// The lengths of the parts to divide so many games into, for a job in which each part costs time of its own.
    /// A thread's share of 128 games is 64, 32, 16 and 16. It starts with the first, and helpers with the last.
    pub(super) fn part_lens(&self, games: usize) -> impl Iterator<Item = usize> + use<> {
        let (count, halvings) = (self.count, if self.count > 1 { HALVINGS } else { 0 });
        (0..count).flat_map(move |thread| {
            let share = games / count + usize::from(thread < games % count);
            let left_for = move |part| if part > halvings { 0 } else { share >> part };
            (0..=halvings).map(move |part| left_for(part) - left_for(part + 1))
        })
    }

    /// Starts the other threads, unless this process has them.
    ///
    /// # Errors
    ///
    /// If the system refuses one.
    pub fn start(&mut self) -> Result<(), SearchError> {
        self.forget_inherited();
        if self.count > 1 && self.pool.is_none() {
            let threads = ThreadPoolBuilder::new().num_threads(self.count - 1).build();
            let threads = threads.map_err(|_| SearchError::Memory)?;
            self.pool = Some(Pool { owner: process::id(), threads, awake: Arc::default() });
        }
        Ok(())
    }

    /// Calls `work` with each part. The calling thread does all of it unless this process has
    /// [started](Self::start) the others.
    pub fn run<P: Send>(&self, parts: impl Iterator<Item = P>, work: impl Fn(P) + Sync) {
        match self.own_pool() {
            Some(pool) => pool.share(parts, |parts| parts.each(&work)),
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
        let Some(pool) = self.own_pool() else {
            let mut parts: Vec<_> = parts.collect();
            if parts.iter_mut().all(check) {
                parts.into_iter().for_each(work);
            }
            return;
        };
        let has_failed = AtomicBool::new(false);
        pool.share(parts, |parts| {
            let mut checked = Vec::with_capacity(2 * (HALVINGS + 1));
            parts.each(|mut part| match check(&mut part) {
                true => checked.push(part),
                false => has_failed.store(true, Relaxed),
            });
            if !checked.is_empty() && parts.wait(Duration::MAX) && !has_failed.load(Relaxed) {
                checked.into_iter().for_each(&work);
            }
        });
    }

    fn own_pool(&self) -> Option<&Pool> {
        self.pool.as_ref().filter(|pool| pool.owner == process::id())
    }

    /// A forked process has its parent's pool but none of the threads, which may have held locks.
    fn forget_inherited(&mut self) {
        mem::forget(self.pool.take_if(|pool| pool.owner != process::id()));
    }
}

impl Pool {
    /// Calls `job` on each thread.
    fn share<P: Send>(&self, all: impl Iterator<Item = P>, job: impl Fn(Parts<'_, '_, P>) + Sync) {
        let others = self.threads.current_num_threads();
        let mut parts = Vec::with_capacity((others + 1) * PARTS_A_THREAD);
        parts.extend(all.map(Some));
        let progress = &Padded(Progress {
            unfinished: parts.len().into(),
            has_panicked: false.into(),
            busy: others.into(),
        });
        let each = parts.len().div_ceil(others + 1).max(1);
        let shares: Vec<_> =
            parts.chunks_mut(each).map(|share| Padded(Mutex::new(share.iter_mut()))).collect();
        let (shares, progress, job) = (&shares[..], &progress.0, &job);
        let busy = &progress.busy;
        self.threads.in_place_scope(|scope| {
            scope.spawn_broadcast(move |_, thread| {
                job(Parts { shares, progress, thread: 1 + thread.index() });
                busy.fetch_sub(1, Relaxed);
            });
            self.keep_awake();
            job(Parts { shares, progress, thread: 0 });
            if busy.load(Relaxed) > 0 && wait_until(|| busy.load(Relaxed) == 0, AWAKE) {
                // The scope puts this thread to sleep unless the last job has returned too.
                (0..16).for_each(|_| spin_loop());
            }
        });
    }

    /// Has each thread look for jobs until it has found none for a while.
    fn keep_awake(&self) {
        let others = self.threads.current_num_threads();
        if self.awake.compare_exchange(0, others, Relaxed, Relaxed).is_ok() {
            let awake = Arc::clone(&self.awake);
            self.threads.spawn_broadcast(move |_| {
                while wait_until(|| rayon_core::yield_local() == Some(Yield::Executed), AWAKE) {}
                awake.fetch_sub(1, Relaxed);
            });
        }
    }
}

/// In cache lines of its own.
#[repr(align(128))]
struct Padded<T>(T);

struct Progress {
    /// The parts that no thread has reported as done.
    unfinished: AtomicUsize,
    has_panicked: AtomicBool,
    /// The threads of the pool that are still in the job.
    busy: AtomicUsize,
}

/// The parts of a job, as one thread sees them.
struct Parts<'a, 'b, P> {
    /// By thread, the parts that none has taken yet.
    shares: &'a [Padded<Mutex<IterMut<'b, Option<P>>>>],
    progress: &'a Progress,
    thread: usize,
}

impl<'b, P> Parts<'_, 'b, P> {
    /// Works through this thread's share from the front, and then through those of late threads from the back.
    fn each(&self, mut work: impl FnMut(P)) {
        self.drain(self.thread, IterMut::next, &mut work);
        if !self.wait(PATIENCE) {
            for other in (self.thread + 1..self.shares.len()).chain(0..self.thread) {
                self.drain(other, IterMut::next_back, &mut work);
            }
        }
    }

    fn drain(
        &self,
        share: usize,
        next: fn(&mut IterMut<'b, Option<P>>) -> Option<&'b mut Option<P>>,
        work: impl FnMut(P),
    ) {
        let Some(Padded(share)) = self.shares.get(share) else { return };
        let alarm = SetOnDrop(&self.progress.has_panicked);
        let done = core::iter::from_fn(|| next(&mut *share.lock().ok()?)?.take()).map(work).count();
        mem::forget(alarm);
        if done > 0 {
            self.progress.unfinished.fetch_sub(done, Release);
        }
    }

    /// Whether all parts get done in this time.
    fn wait(&self, patience: Duration) -> bool {
        let Progress { unfinished, has_panicked, .. } = self.progress;
        let is_done = || unfinished.load(Acquire) == 0;
        wait_until(|| is_done() || has_panicked.load(Relaxed), patience) && is_done()
    }
}

/// Reports a panic, which must leave no other thread waiting.
struct SetOnDrop<'a>(&'a AtomicBool);

impl Drop for SetOnDrop<'_> {
    fn drop(&mut self) {
        self.0.store(true, Relaxed);
    }
}

/// It is false if it has given up.
fn wait_until(is_done: impl Fn() -> bool, patience: Duration) -> bool {
    let start = Instant::now();
    while !is_done() {
        match start.elapsed() {
            waited if waited < SPINNING => spin_loop(),
            waited if waited < patience => std::thread::yield_now(),
            _ => return false,
        }
    }
    true
}

impl Drop for Threads {
    fn drop(&mut self) {
        self.forget_inherited();
    }
}
