//! The games of a replay buffer, and the drawing of samples from them.

use std::collections::VecDeque;

use fastrand::Rng;
use numpy::Element;
use pyo3::prelude::*;
use pyo3::types::{PyBytes, PyDict};
use rowbits::go::{Encoder, Size};
use rowbits::{Channels, Symmetry};

use super::targets::Targets;
use super::{Replay, SampleOf};
use crate::arguments::{Object, value_error};
use crate::arrays::{Writable, array_of};
use crate::memory::{collected, filled, memory_error};
use crate::recycled::Recycled;
use crate::samples::{Extras, Writer};

/// A game's stored bytes, Black's outcome, the game's number and its packed targets.
pub type Stored<'py> = (Object<'py>, Option<i8>, i64, Bound<'py, PyBytes>);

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
pub trait AnyStore: Send {
    fn samples(&self) -> usize;

    fn games(&self) -> usize;

    fn bytes(&self) -> usize;

    /// `targets` makes those of the game's last moves, given its number of actions. Without an `id` the
    /// game gets the one after the newest's.
    fn add(
        &mut self,
        game: &Object<'_>,
        outcome: Option<i8>,
        id: Option<i64>,
        targets: &dyn Fn(usize) -> PyResult<Targets>,
    ) -> PyResult<()>;

    fn stored<'py>(&self, py: Python<'py>) -> PyResult<Vec<Stored<'py>>>;

    fn sample<'py>(&mut self, request: &Request<'_, 'py>) -> PyResult<Bound<'py, PyDict>>;
}

pub(super) struct Store<G: Replay> {
    capacity: usize,
    /// The oldest first.
    entries: VecDeque<(G, Targets)>,
    /// For each entry, the samples that were added before it. They lie apart, for a quick search.
    firsts: VecDeque<u64>,
    added: u64,
    next_id: i64,
    /// That of the last batch, since the next is likely to look the same.
    workshop: Option<Workshop<G>>,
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
        Self { capacity, entries, firsts, added: 0, next_id: 0, workshop: None }
    }

    fn size(&self) -> Option<Size> {
        self.entries.front().map(|(game, _)| game.size())
    }
}

impl<G: Replay> AnyStore for Store<G> {
    fn samples(&self) -> usize {
        self.firsts.front().map_or(0, |first| (self.added - first) as usize)
    }

    fn games(&self) -> usize {
        self.entries.len()
    }

    fn bytes(&self) -> usize {
        let each = size_of::<(G, Targets)>() + size_of::<u64>();
        self.entries.iter().map(|(game, rows)| each + game.heap_bytes() + rows.heap_bytes()).sum()
    }

    fn add(
        &mut self,
        game: &Object<'_>,
        outcome: Option<i8>,
        id: Option<i64>,
        targets: &dyn Fn(usize) -> PyResult<Targets>,
    ) -> PyResult<()> {
        let id = id.unwrap_or(self.next_id);
        let game = G::read(game, outcome, id)?;
        let (size, moves, capacity) = (game.size(), game.moves(), self.capacity);
        if let Some(held) = self.size().filter(|&held| held != size) {
            return Err(value_error(format!("the board is {size}, and the buffer holds {held}")));
        }
        let targets = targets(size.area() + 1)?;
        let rows = targets.len();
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
        self.entries.try_reserve(1).and(self.firsts.try_reserve(1)).map_err(memory_error)?;
        while self.samples() + rows > capacity {
            self.entries.pop_front();
            self.firsts.pop_front();
        }
        self.entries.push_back((game, targets));
        self.firsts.push_back(self.added);
        (self.added, self.next_id) = (self.added + rows as u64, id.wrapping_add(1));
        Ok(())
    }

    fn stored<'py>(&self, py: Python<'py>) -> PyResult<Vec<Stored<'py>>> {
        let stored = |(game, targets): &(G, Targets)| {
            let (game, outcome, id) = game.source(py)?;
            // Whole games, with all their positions, would take more memory than the buffer.
            let game = game.call_method0("__reduce__")?.get_item(1)?.get_item(0)?;
            let packed = targets.pack()?;
            let bytes = PyBytes::new_with(py, packed.len(), |out| {
                out.copy_from_slice(&packed);
                Ok(())
            });
            Ok((game, outcome, id, bytes?))
        };
        self.entries.iter().map(stored).collect()
    }

    fn sample<'py>(&mut self, request: &Request<'_, 'py>) -> PyResult<Bound<'py, PyDict>> {
        let &Request { count, form, dtype, symmetries, seed } = request;
        let size = self.size().ok_or_else(|| value_error("the buffer is empty"))?;
        let (py, held) = (dtype.py(), self.samples() as u64);
        let kept = self.workshop.take().filter(|kept| kept.form == form && kept.dtype.is(dtype));
        let workshop = self.workshop.insert(kept.map_or_else(|| Workshop::new(size, request), Ok)?);
        let Workshop { format, writer, samples, policies, places, .. } = workshop;
        samples.try_reserve_exact(count.saturating_sub(samples.len())).map_err(memory_error)?;
        samples.resize_with(count, Default::default);
        policies.set_leading(count);
        let (mut policy, mut values) = (Writable::unused(py, policies)?, filled(0.0, count)?);
        let rows = policy.slice()?.chunks_mut(size.area() + 1).zip(&mut values);
        let (entries, firsts, mut random) = (&self.entries, &self.firsts, Rng::with_seed(seed));
        py.detach(|| {
            for (sample, (policy, value)) in samples.iter_mut().zip(rows) {
                // The symmetry is drawn in any case, so that a seed picks the same moves with and without.
                let (drawn, turn) =
                    (firsts[0] + random.u64(..held), random.u8(..places.len() as u8));
                let turn = if symmetries { usize::from(turn) } else { 0 };
                let index = firsts.partition_point(|&first| first <= drawn) - 1;
                let ((game, targets), row) = (&entries[index], (drawn - firsts[index]) as usize);
                game.set(format, sample, game.moves() - targets.len() + row, Symmetry::ALL[turn]);
                targets.write_policy(row, &places[turn], policy);
                *value = targets.value(row);
            }
        });
        let batch = writer.write(py, format, &collected(samples.iter())?)?;
        batch.set_item("policy", policy.object())?;
        batch.set_item("root_value", array_of(py, &[count], values.into_iter())?)?;
        Ok(batch)
    }
}
