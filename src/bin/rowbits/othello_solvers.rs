//! The threads of `rowbits othello solve`. Each takes one board at a time, which wastes no work. When there are too
//! few boards for that, a long search takes over the cores of the idle threads.

use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::sync::mpsc::{Receiver, Sender, SyncSender, channel, sync_channel};
use std::sync::{Arc, Condvar, Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant};
use std::{io, thread};

use indicatif::ProgressBar;
use rowbits::AnyBackend;
use rowbits::othello::{Board, Bounds, SolveError, SolveLimits, Solver, Window};

use crate::arguments::OthelloSolve;

/// A search pauses after this long to look for idle cores, and then after twice as long each time. The table keeps
/// its work meanwhile.
const FIRST_PAUSE: Duration = Duration::from_millis(10);

/// A board's bounds, with the nodes and seconds that they took.
pub type Searched = Result<(Bounds, u64, f64), SolveError>;

type Job = (Board, SyncSender<Searched>);

pub struct Solvers {
    jobs: Sender<Job>,
    shared: Arc<Shared>,
}

struct Shared {
    backend: AnyBackend,
    window: Window,
    time: Option<Duration>,
    progress: ProgressBar,
    jobs: Mutex<Receiver<Job>>,
    /// The boards that wait or are being searched.
    unfinished: AtomicUsize,
    cores: usize,
    idle_cores: Mutex<usize>,
    core_freed: Condvar,
}

impl Solvers {
    pub fn start(
        backend: AnyBackend,
        options: &OthelloSolve,
        progress: ProgressBar,
    ) -> io::Result<Self> {
        let all_cores = || thread::available_parallelism().map_or(1, usize::from).min(1024);
        let (cores, (jobs, waiting)) =
            (options.threads.map_or_else(all_cores, usize::from), channel());
        let shared = Arc::new(Shared {
            backend,
            window: if options.outcome { Window::OUTCOME } else { Window::ALL },
            time: options.max_seconds,
            progress,
            jobs: Mutex::new(waiting),
            unfinished: AtomicUsize::new(0),
            cores,
            idle_cores: Mutex::new(cores),
            core_freed: Condvar::new(),
        });
        for shared in std::iter::repeat_n(shared.clone(), cores) {
            thread::Builder::new().spawn(move || shared.work())?;
        }
        Ok(Self { jobs, shared })
    }

    pub fn search(&self, board: Board) -> Receiver<Searched> {
        let (sender, searched) = sync_channel(1);
        self.shared.progress.inc_length(1);
        self.shared.unfinished.fetch_add(1, Relaxed);
        _ = self.jobs.send((board, sender));
        searched
    }
}

fn locked<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

impl Shared {
    fn work(&self) {
        let (next, mut solver) = (|| locked(&self.jobs).recv(), None);
        while let Ok((board, sender)) = next() {
            let made = solver.get_or_insert_with(|| {
                Solver::new(Solver::DEFAULT_TABLE_BYTES).map(|new| new.with_backend(self.backend))
            });
            let idle = self.core_freed.wait_while(locked(&self.idle_cores), |idle| *idle == 0);
            *idle.unwrap_or_else(PoisonError::into_inner) -= 1;
            let mut cores = 1;
            let searched = match made {
                Ok(solver) => self.search(solver, board, &mut cores),
                Err(error) => Err(*error),
            };
            self.unfinished.fetch_sub(1, Relaxed);
            *locked(&self.idle_cores) += cores;
            self.core_freed.notify_all();
            self.progress.inc(1);
            _ = sender.send(searched);
        }
    }

    /// It has `cores`, and counts there any more that it takes.
    fn search(&self, solver: &mut Solver, board: Board, cores: &mut usize) -> Searched {
        let (start, mut nodes, mut stretch) = (Instant::now(), 0, FIRST_PAUSE);
        let deadline = self.time.and_then(|time| start.checked_add(time));
        let mut proved: Option<Bounds> = None;
        loop {
            solver.set_threads(*cores)?;
            let may_grow = *cores < self.cores;
            let pause = may_grow.then(|| Instant::now() + stretch);
            let until = pause.into_iter().chain(deadline).min();
            let limits =
                until.map_or(SolveLimits::NONE, |until| SolveLimits::NONE.with_deadline(until));
            let found = solver.bounds(board, self.window, limits);
            nodes += solver.nodes();
            // A last stretch may be too short to get back to the bounds of the one before.
            let width = |bounds: &Bounds| bounds.most() - bounds.least();
            let narrower =
                proved.filter(|old| found.limit().is_some() && width(old) < width(&found));
            let bounds = *proved.insert(narrower.unwrap_or(found));
            if found.limit().is_none() || until == deadline {
                return Ok((bounds, nodes, start.elapsed().as_secs_f64()));
            }
            let share = self.cores.div_ceil(self.unfinished.load(Relaxed));
            let mut idle = locked(&self.idle_cores);
            let more = share.saturating_sub(*cores).min(*idle);
            (*idle, *cores, stretch) = (*idle - more, *cores + more, 2 * stretch);
        }
    }
}
