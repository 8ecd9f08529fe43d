//! The games of a replay buffer, and the drawing of samples from them.

use std::collections::VecDeque;
use std::hint::black_box;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use fastrand::Rng;
use numpy::Element;
use pyo3::prelude::*;
use pyo3::sync::MutexExt;
use pyo3::types::{PyBytes, PyDict};
use rowbits::go::{Encoder, Size};
use rowbits::{Channels, Symmetry};

use super::targets::Targets;
use super::{Counted, Replay, SampleOf};
use crate::arguments::{Object, value_error};
use crate::arrays::{Writable, array_of};
use crate::memory::{collected, filled, memory_error, with_room};
use crate::recycled::Recycled;
use crate::samples::{Extras, Writer};

/// A game's stored bytes, Black's outcome, the game's number, its packed targets, and its count.
pub(super) type Stored<'py> = (Bound<'py, PyBytes>, Option<i8>, i64, Bound<'py, PyBytes>, Counted);

/// What a batch looks like, apart from the type of its planes.
#[derive(Clone, Copy, PartialEq)]
pub struct Form {
    pub encoder: Encoder,
    pub channels: Channels,
    pub extras: Extras,
}

pub struct Request<'a, 'py> {
    pub count: usize,
    pub form: Form,
    pub dtype: &'a Object<'py>,
    pub symmetries: bool,
    pub seed: u64,
}

/// A [`Store`] of either game.
pub(super) trait AnyStore: Send + Sync {
    fn samples(&self, py: Python<'_>) -> usize;

    fn games(&self, py: Python<'_>) -> usize;

    fn bytes(&self, py: Python<'_>) -> usize;

    /// `targets` makes those of the game's last moves, given its number of actions. Without an `id` the
    /// game gets the one after the newest's.
    fn add(
        &self,
        game: &Object<'_>,
        outcome: Option<i8>,
        id: Option<i64>,
        counted: Option<Counted>,
        targets: &dyn Fn(usize) -> PyResult<Targets>,
    ) -> PyResult<()>;

    fn stored<'py>(&self, py: Python<'py>) -> PyResult<Vec<Stored<'py>>>;

    fn sample<'py>(&self, request: &Request<'_, 'py>) -> PyResult<Bound<'py, PyDict>>;
}

/// One thread often adds while another samples. No Python object is made, called or dropped under
/// either lock: that could run a signal handler or a finalizer, which may use this buffer.
/// Nor is either lock held without the GIL, so a fork never leaves its child one that stays locked.
pub(super) struct Store<G: Replay> {
    capacity: usize,
    held: Mutex<Held<G>>,
    /// That of the last batch, since the next is likely to look the same. A call takes it out.
    workshop: Mutex<Option<Workshop<G>>>,
}

/// Once it has a game it always has one, and the board's size stays.
struct Held<G> {
    /// The oldest first.
    entries: VecDeque<Arc<(G, Targets)>>,
    /// For each entry, the samples that were added before it. They lie apart, for a quick search.
    firsts: VecDeque<u64>,
    added: u64,
    next_id: i64,
}

/// All that makes batches of one form.
struct Workshop<G: Replay> {
    form: Form,
    dtype: Py<PyAny>,
    format: G::Format,
    writer: Writer,
    samples: Vec<SampleOf<G>>,
    policies: Recycled,
    /// For each symmetry that keeps the board's shape, where it takes each action.
    places: Vec<Vec<u16>>,
}

impl<G: Replay> Workshop<G> {
    fn new(size: Size, &Request { form, dtype, .. }: &Request<'_, '_>) -> PyResult<Self> {
        let format = G::format(size, form.channels, form.encoder);
        let places = |symmetry| {
            let turned =
                size.iter().filter_map(|at| size.index(size.transform_point(at, symmetry)?));
            turned.chain([size.area()]).map(|action| action as u16).collect()
        };
        let symmetries = Symmetry::ALL.into_iter().filter(|&one| size.transformed(one) == size);
        Ok(Self {
            form,
            dtype: dtype.clone().unbind(),
            writer: Writer::new(&format, dtype, form.extras)?,
            format,
            samples: Vec::new(),
            policies: Recycled::new(f32::get_dtype(dtype.py()), vec![0, size.area() + 1]),
            places: symmetries.map(places).collect(),
        })
    }
}

impl<G: Replay> Store<G> {
    pub fn new(capacity: usize) -> Self {
        let (entries, firsts) = (VecDeque::new(), VecDeque::new());
        let held = Mutex::new(Held { entries, firsts, added: 0, next_id: 0 });
        Self { capacity, held, workshop: Mutex::new(None) }
    }
}

impl<G: Replay> Held<G> {
    fn size(&self) -> Option<Size> {
        self.entries.front().map(|entry| entry.0.size())
    }

    fn samples(&self) -> usize {
        self.firsts.front().map_or(0, |first| (self.added - first) as usize)
    }
}

fn locked<'a, T>(py: Python<'_>, mutex: &'a Mutex<T>) -> MutexGuard<'a, T> {
    mutex.lock_py_attached(py).unwrap_or_else(PoisonError::into_inner)
}

impl<G: Replay> AnyStore for Store<G> {
    fn samples(&self, py: Python<'_>) -> usize {
        locked(py, &self.held).samples()
    }

    fn games(&self, py: Python<'_>) -> usize {
        locked(py, &self.held).entries.len()
    }

    fn bytes(&self, py: Python<'_>) -> usize {
        // Beside an entry there are its pointer, its two counts and its first sample's number.
        let (held, each) =
            (locked(py, &self.held), size_of::<(G, Targets)>() + size_of::<[u64; 4]>());
        held.entries.iter().map(|entry| each + entry.0.heap_bytes() + entry.1.heap_bytes()).sum()
    }

    fn add(
        &self,
        game: &Object<'_>,
        outcome: Option<i8>,
        id: Option<i64>,
        counted: Option<Counted>,
        targets: &dyn Fn(usize) -> PyResult<Targets>,
    ) -> PyResult<()> {
        let (py, mut game) = (game.py(), G::read(game, outcome, counted)?);
        let (size, moves, capacity) = (game.size(), game.moves(), self.capacity);
        let targets = targets(size.area() + 1)?;
        let (rows, held) = (targets.len(), &mut *locked(py, &self.held));
        if let Some(held) = held.size().filter(|&held| held != size) {
            return Err(value_error(format!("the board is {size}, and the buffer holds {held}")));
        }
        if rows > moves {
            return Err(value_error(format!("the episode has {rows} rows for {moves} moves")));
        }
        if rows > capacity {
            return Err(value_error(format!(
                "the episode has {rows} rows, and capacity is {capacity}"
            )));
        }
        if rows == 0 {
            return Ok(());
        }
        held.entries.try_reserve(1).and(held.firsts.try_reserve(1)).map_err(memory_error)?;
        while held.samples() + rows > capacity {
            held.entries.pop_front();
            held.firsts.pop_front();
        }
        let id = id.unwrap_or(held.next_id);
        game.set_id(id);
        held.entries.push_back(Arc::new((game, targets)));
        held.firsts.push_back(held.added);
        (held.added, held.next_id) = (held.added + rows as u64, id.wrapping_add(1));
        Ok(())
    }

    fn stored<'py>(&self, py: Python<'py>) -> PyResult<Vec<Stored<'py>>> {
        let held = locked(py, &self.held);
        let mut packed = with_room(held.entries.len())?;
        for (game, targets) in held.entries.iter().map(Arc::as_ref) {
            packed.push((game.source()?, targets.pack()?));
        }
        drop(held);
        let bytes = |data: Vec<u8>| {
            PyBytes::new_with(py, data.len(), |out| {
                out.copy_from_slice(&data);
                Ok(())
            })
        };
        let mut stored = with_room(packed.len())?;
        for ((game, outcome, id, counted), rows) in packed {
            stored.push((bytes(game)?, outcome, id, bytes(rows)?, counted));
        }
        Ok(stored)
    }

    fn sample<'py>(&self, request: &Request<'_, 'py>) -> PyResult<Bound<'py, PyDict>> {
        let &Request { count, form, dtype, symmetries, seed } = request;
        let py = dtype.py();
        let size = locked(py, &self.held).size();
        let size = size.ok_or_else(|| value_error("the buffer is empty"))?;
        let kept = locked(py, &self.workshop).take();
        let kept = kept.filter(|kept| kept.form == form && kept.dtype.is(dtype));
        let mut workshop = kept.map_or_else(|| Workshop::new(size, request), Ok)?;
        let Workshop { format, writer, samples, policies, places, .. } = &mut workshop;
        samples.try_reserve_exact(count.saturating_sub(samples.len())).map_err(memory_error)?;
        samples.resize_with(count, Default::default);
        policies.set_leading(count);
        let (mut policy, mut values) = (Writable::unused(py, policies)?, filled(0.0, count)?);
        let (rows, mut draws) = (policy.slice()?.chunks_mut(size.area() + 1), with_room(count)?);
        let mut entries = with_room(count)?;
        {
            let (held, mut random) = (locked(py, &self.held), Rng::with_seed(seed));
            let (firsts, total) = (&held.firsts, held.samples() as u64);
            // A large buffer is not in the cache. In short loops, the CPU waits for several samples at once.
            for _ in 0..count {
                // The symmetry is drawn in any case, so that a seed picks the same moves with and without.
                let (drawn, turn) =
                    (firsts[0] + random.u64(..total), random.u8(..places.len() as u8));
                let turn = if symmetries { usize::from(turn) } else { 0 };
                let index = firsts.partition_point(|&first| first <= drawn) - 1;
                draws.push((index, (drawn - firsts[index]) as usize, turn));
            }
            // An atomic count waits for all loads before it, so the entries are fetched first.
            black_box(
                draws
                    .iter()
                    .fold(0, |all, &(index, ..)| all | Arc::strong_count(&held.entries[index])),
            );
            entries.extend(draws.iter().map(|&(index, ..)| Arc::clone(&held.entries[index])));
        }
        py.detach(|| {
            let drawn = || entries.iter().map(Arc::as_ref).zip(&draws);
            for (value, ((_, targets), &(_, row, _))) in values.iter_mut().zip(drawn()) {
                *value = targets.value(row);
            }
            drawn().for_each(|((_, targets), &(_, row, _))| targets.fetch(row));
            for ((sample, policy), ((game, targets), &(_, row, turn))) in
                samples.iter_mut().zip(rows).zip(drawn())
            {
                game.set(format, sample, game.moves() - targets.len() + row, Symmetry::ALL[turn]);
                targets.write_policy(row, &places[turn], policy);
            }
        });
        let batch = writer.write(py, format, &collected(samples.iter())?)?;
        batch.set_item("policy", policy.object())?;
        batch.set_item("root_value", array_of(py, &[count], values.into_iter())?)?;
        // Another call may have left its own, which must outlive the lock.
        let other = locked(py, &self.workshop).replace(workshop);
        drop(other);
        Ok(batch)
    }
}
