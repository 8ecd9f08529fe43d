//! Threads that wait for the parts of a job.

use alloc::collections::VecDeque;
use core::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::{mem, process, sync::Mutex};

use rayon_core::{ThreadPool, ThreadPoolBuilder};

use super::SearchError;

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
        let Some((_, pool)) = self.pool.as_ref().filter(|(owner, _)| *owner == process::id())
        else {
            return parts.for_each(work);
        };
        let (queue, busy) =
            (Mutex::new(parts.collect::<VecDeque<_>>()), AtomicUsize::new(self.count - 1));
        let drain = |take: fn(&mut VecDeque<P>) -> Option<P>| {
            core::iter::from_fn(|| take(&mut *queue.lock().ok()?)).for_each(&work);
        };
        // Working from both ends keeps most games in the cache of the core that had them last.
        pool.in_place_scope(|scope| {
            scope.spawn_broadcast(|_, _| {
                drain(VecDeque::pop_back);
                busy.fetch_sub(1, Relaxed);
            });
            drain(VecDeque::pop_front);
            (0..YIELDS)
                .take_while(|_| busy.load(Relaxed) > 0)
                .for_each(|_| std::thread::yield_now());
        });
    }

    /// A forked process has its parent's pool but none of the threads, which may have held locks.
    fn forget_inherited(&mut self) {
        mem::forget(self.pool.take_if(|(owner, _)| *owner != process::id()));
    }
}

impl Drop for Threads {
    fn drop(&mut self) {
        self.forget_inherited();
    }
}
