//! Threads that wait for the parts of a step.

use std::collections::VecDeque;
use std::sync::Mutex;
use std::{mem, process};

use pyo3::exceptions::PyRuntimeError;
use pyo3::prelude::*;
use rayon_core::{ThreadPool, ThreadPoolBuilder};

/// Games differ in cost, and a thread may wake late. Small parts even that out.
const PARTS_A_THREAD: usize = 16;

/// The calling thread and `threads - 1` others.
pub struct Workers {
    threads: usize,
    /// With the process that started it.
    pool: Option<(u32, ThreadPool)>,
}

impl Workers {
    pub const fn new(threads: usize) -> Self {
        Self { threads, pool: None }
    }

    pub const fn parts(&self) -> usize {
        if self.threads == 1 { 1 } else { self.threads * PARTS_A_THREAD }
    }

    /// Starts the threads, unless this process has them.
    pub fn start(&mut self) -> PyResult<()> {
        self.forget_inherited();
        if self.threads > 1 && self.pool.is_none() {
            let pool = ThreadPoolBuilder::new().num_threads(self.threads - 1).build();
            let pool = pool.map_err(|error| PyRuntimeError::new_err(error.to_string()))?;
            self.pool = Some((process::id(), pool));
        }
        Ok(())
    }

    /// A forked process has its parent's pool but none of the threads, which may have held locks.
    fn forget_inherited(&mut self) {
        mem::forget(self.pool.take_if(|(owner, _)| *owner != process::id()));
    }

    pub fn run<P: Send>(&self, parts: impl Iterator<Item = P>, run: fn(P)) {
        let Some((_, pool)) = &self.pool else { return parts.for_each(run) };
        let queue = Mutex::new(parts.collect::<VecDeque<_>>());
        let drain = |take: fn(&mut VecDeque<P>) -> Option<P>| {
            std::iter::from_fn(|| take(&mut *queue.lock().ok()?)).for_each(run);
        };
        // Working from both ends keeps most games in the cache of the core that had them last.
        pool.in_place_scope(|scope| {
            scope.spawn_broadcast(|_, _| drain(VecDeque::pop_back));
            drain(VecDeque::pop_front);
        });
    }
}

impl Drop for Workers {
    fn drop(&mut self) {
        self.forget_inherited();
    }
}
