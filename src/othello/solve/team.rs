//! One board on several threads.
//!
//! A board's first two children are searched one after the other, since they usually settle it. If they do not, the
//! others most likely all have to be searched, and the board is *split*: any idle thread of the pool may take the
//! next child. This is known as "young brothers wait". Once a child is above the bar, the work on its brothers is
//! dropped.

use alloc::{sync::Arc, vec::Vec};
use core::mem;
use core::sync::atomic::{AtomicI32, AtomicU64, AtomicUsize, Ordering::Relaxed};
use std::process;
use std::sync::{Mutex, OnceLock, PoisonError};

use rayon_core::{Scope, ThreadPool, ThreadPoolBuilder};

use super::family::Child;
use super::search::{Found, Search};
use super::table::{NearTable, Table};
use super::{SolveError, SolveLimits};
use crate::AnyBackend;

/// A smaller board is solved about as soon as the threads would wake.
pub(super) const FEWEST_EMPTY: usize = 16;

/// A thread that waits at a split starts other searches on top of its own. It touches only what it needs of this.
const STACK_BYTES: usize = 16 << 20;

/// Whether to split a board when some of its `children` are still `untried`.
#[inline(always)]
pub(super) const fn is_worth_splitting(empty: usize, children: usize, untried: usize) -> bool {
    empty >= 14 && children - untried >= 2 && untried >= 2
}

/// A pool, and a near table for each of its threads.
pub(super) struct Team {
    pool: Arc<Pool>,
    near: Vec<Mutex<NearTable>>,
}

struct Pool {
    threads: Option<ThreadPool>,
    /// A forked process has its parent's pool but none of the threads, which may have held locks.
    process: u32,
}

impl Drop for Pool {
    fn drop(&mut self) {
        mem::forget(self.threads.take_if(|_| self.process != process::id()));
    }
}

impl Team {
    pub(super) fn new(threads: usize, near_bytes: usize) -> Result<Self, SolveError> {
        let near = (0..threads).map(|_| NearTable::new(near_bytes).map(Mutex::new));
        let near = near.collect::<Result<_, _>>().map_err(|_| SolveError::OutOfMemory)?;
        let pool = ThreadPoolBuilder::new().num_threads(threads).stack_size(STACK_BYTES).build();
        let threads = Some(pool.map_err(|_| SolveError::ThreadRefused)?);
        Ok(Self { pool: Arc::new(Pool { threads, process: process::id() }), near })
    }

    /// Whether this process has the threads, and they are this many.
    pub(super) fn has(&self, threads: usize) -> bool {
        self.near.len() == threads && self.pool.process == process::id()
    }

    pub(super) fn clear(&mut self) {
        for near in &mut self.near {
            near.get_mut().unwrap_or_else(PoisonError::into_inner).clear();
        }
    }

    /// Does the work of `search`, which is new, on the pool. A forked process does it on the calling thread.
    pub(super) fn run<T: Send>(
        &self,
        search: &mut Search<'_>,
        work: impl FnOnce(&mut Search<'_>) -> T + Send,
    ) -> T {
        let Some(pool) = self.pool.threads.as_ref().filter(|_| self.pool.process == process::id())
        else {
            return work(search);
        };
        let Search { table, backend, limits, .. } = *search;
        let call = Call { team: self, table, backend, limits, nodes: AtomicU64::new(0) };
        let result = pool.install(|| call.searching(None, work));
        search.nodes = call.nodes.into_inner();
        result
    }

    /// Takes this thread's near table, or puts it back.
    fn swap_near(&self, near: &mut NearTable) {
        let own = &self.near[rayon_core::current_thread_index().unwrap_or_else(|| unreachable!())];
        mem::swap(near, &mut own.lock().unwrap_or_else(PoisonError::into_inner));
    }
}

impl Clone for Team {
    fn clone(&self) -> Self {
        let copy = |near: &Mutex<NearTable>| {
            Mutex::new(near.lock().unwrap_or_else(PoisonError::into_inner).clone())
        };
        // On shared threads, one solver's search would keep another's waiting past its deadline.
        let pool = Self::new(self.near.len(), 0).map_or_else(|_| self.pool.clone(), |own| own.pool);
        Self { pool, near: self.near.iter().map(copy).collect() }
    }
}

/// What the threads share during one call of the solver.
struct Call<'a> {
    team: &'a Team,
    table: &'a Table,
    backend: AnyBackend,
    limits: SolveLimits<'a>,
    nodes: AtomicU64,
}

impl Call<'_> {
    /// Gives `work` a search on this thread of the pool.
    fn searching<T>(
        &self,
        split: Option<&Split<'_>>,
        work: impl FnOnce(&mut Search<'_>) -> T,
    ) -> T {
        let (&Self { team, table, backend, limits, .. }, near) = (self, &mut NearTable::default());
        team.swap_near(near);
        let member = Some(Member { call: self, split, reported: 0 });
        let mut search = Search { table, near, backend, limits, nodes: 0, next_look: 0, member };
        let result = work(&mut search);
        let reported = search.member.map_or(0, |member| member.reported);
        self.nodes.fetch_add(search.nodes - reported, Relaxed);
        team.swap_near(near);
        result
    }
}

/// A search's place in the team.
#[derive(Clone, Copy)]
pub(super) struct Member<'a> {
    call: &'a Call<'a>,
    /// The nearest split that it works for.
    split: Option<&'a Split<'a>>,
    /// Those of its nodes that the call has counted.
    reported: u64,
}

impl Member<'_> {
    /// Takes the search's count of nodes, and gives the whole team's.
    ///
    /// # Errors
    ///
    /// `Stopped`, if a split no longer needs this search. The error ends at that split.
    pub(super) fn report(&mut self, nodes: u64) -> Result<u64, SolveError> {
        if core::iter::successors(self.split, |split| split.parent).any(Split::is_settled) {
            return Err(SolveError::Stopped);
        }
        let more = nodes - mem::replace(&mut self.reported, nodes);
        Ok(self.call.nodes.fetch_add(more, Relaxed) + more)
    }
}

/// Children that any thread may search.
struct Split<'a> {
    parent: Option<&'a Split<'a>>,
    children: &'a [Child],
    bar: i32,
    /// The first child that no thread has taken.
    next: AtomicUsize,
    /// The greatest bound so far times 64, plus the place of its child.
    best: AtomicI32,
    error: OnceLock<SolveError>,
}

impl Split<'_> {
    fn is_settled(&self) -> bool {
        self.best.load(Relaxed) >> 6 > self.bar
    }

    fn take(&self) -> Option<usize> {
        let is_open = !self.is_settled() && self.error.get().is_none();
        Some(self.next.fetch_add(1, Relaxed))
            .filter(|&place| is_open && place < self.children.len())
    }

    /// Searches children until none is left. Each thread that joins in invites one more.
    fn work<'scope>(&'scope self, call: &'scope Call<'_>, scope: &Scope<'scope>) {
        let Some(first) = self.take() else { return };
        if first + 1 < self.children.len() {
            scope.spawn(move |scope| self.work(call, scope));
        }
        call.searching(Some(self), |search| {
            for place in core::iter::once(first).chain(core::iter::from_fn(|| self.take())) {
                let child = &self.children[place];
                match search.bound(child.board, child.replies, -self.bar) {
                    Ok(theirs) => _ = self.best.fetch_max(-theirs * 64 + place as i32, Relaxed),
                    Err(error) => _ = self.error.set(error),
                }
            }
        });
    }
}

impl Search<'_> {
    /// Searches these children with any idle threads. Their elder brothers have given `bound`.
    pub(super) fn split(
        &mut self,
        Member { call, split: parent, .. }: Member<'_>,
        children: &[Child],
        bound: i32,
        bar: i32,
    ) -> Result<Found, SolveError> {
        // Or a chain of short searches, each of which splits, would hide many nodes from the limit.
        self.look_at_limits()?;
        let (next, best) = (AtomicUsize::new(0), AtomicI32::new(bound * 64));
        let split = Split { parent, children, bar, next, best, error: OnceLock::new() };
        // While this thread waits for the others it takes on any work, and that needs its near table.
        call.team.swap_near(self.near);
        rayon_core::scope(|scope| split.work(call, scope));
        call.team.swap_near(self.near);
        let best = split.best.load(Relaxed);
        match split.error.get() {
            Some(&error) if !split.is_settled() => Err(error),
            _ => Ok((best >> 6, children[(best & 63) as usize].square)),
        }
    }
}
