//! Many games stepped together, for self-play and batched tree search.

pub(crate) mod observe;
mod step;

pub use step::BatchPart;

use alloc::{collections::TryReserveError, vec::Vec};

use super::network::PLANES;
use super::{MoveError, Position, SquareSet};
use crate::batch::{Outcome, Shape, widened};
use crate::memory::filled;
use crate::{AnyBackend, Channels, Outputs, SlotError, StepError};

pub(crate) const SHAPE: Shape = Shape { planes: PLANES * 64, features: 0, actions: 65 };

/// Games that take a move each at every step, and start again when they end.
///
/// An action is a move's [index](super::Move::index), so the pass is 64. It is legal only when it is
/// forced, and is a step of its own. The planes are those of [`Layout`](super::Layout). A step
/// allocates nothing, and truncates no game.
///
/// ```
/// use rowbits::{Channels, Outputs, othello::Batch};
///
/// let (mut batch, mut legal) = (Batch::new(2, Channels::First), [0u8; 2 * 65]);
/// batch.step(&[19, 37], Outputs::new().legal(&mut legal))?;
/// assert_eq!(legal.iter().sum::<u8>(), 2 * 3);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct Batch {
    pub(crate) backend: AnyBackend,
    pub(crate) channels: Channels,
    pub(crate) slots: Vec<Slot>,
}

/// One game, which is not over.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Slot {
    position: Position,
    legal: SquareSet,
    /// The square that has been checked for the next step, or none for a pass.
    pending: SquareSet,
    outcome: Outcome,
}

impl Slot {
    fn new(position: Position) -> Self {
        let (legal, outcome) = (position.legal_moves(), Outcome::default());
        Self { position, legal, pending: SquareSet::EMPTY, outcome }
    }
}

impl Batch {
    /// `games` games at the start.
    ///
    /// # Panics
    ///
    /// If there is not enough memory. [`try_new`](Self::try_new) returns an error instead.
    #[must_use]
    pub fn new(games: usize, channels: Channels) -> Self {
        Self::try_new(games, channels).expect("no memory for the batch")
    }

    /// [`new`](Self::new), for a number of games that may be too large.
    ///
    /// # Errors
    ///
    /// If the allocator refuses the memory.
    pub fn try_new(games: usize, channels: Channels) -> Result<Self, TryReserveError> {
        let slots = filled(Slot::new(Position::START), games)?;
        Ok(Self { backend: AnyBackend::detect(), channels, slots })
    }

    /// Forces a back end.
    #[must_use]
    pub const fn with_backend(mut self, backend: AnyBackend) -> Self {
        self.backend = backend;
        self
    }

    /// The number of games.
    #[must_use]
    pub const fn len(&self) -> usize {
        self.slots.len()
    }

    /// Whether there is no game.
    #[must_use]
    pub const fn is_empty(&self) -> bool {
        self.slots.is_empty()
    }

    /// The order of the observations' elements.
    #[must_use]
    pub const fn channels(&self) -> Channels {
        self.channels
    }

    /// Plays one action, of any integer type, in each game, and fills `outputs`.
    ///
    /// # Errors
    ///
    /// If an action is illegal or a slice has the wrong length. Then no game changes.
    #[inline]
    pub fn step<A: Copy + TryInto<i64>>(
        &mut self,
        actions: &[A],
        outputs: Outputs<'_>,
    ) -> Result<(), StepError<MoveError>> {
        self.prepare(actions, outputs).map(BatchPart::run)
    }

    /// Checks a [`step`](Self::step) and divides it into at most `parts` parts, but at least one,
    /// to be [run](BatchPart::run) on any threads. The results are those of the whole step.
    ///
    /// # Errors
    ///
    /// As for [`step`](Self::step).
    pub fn step_in_parts<'a, A: Copy + TryInto<i64>>(
        &'a mut self,
        actions: &[A],
        outputs: Outputs<'a>,
        parts: usize,
    ) -> Result<impl ExactSizeIterator<Item = BatchPart<'a>> + use<'a, A>, StepError<MoveError>>
    {
        let BatchPart { backend, channels, slots, mut outputs } = self.prepare(actions, outputs)?;
        let each = slots.len().div_ceil(parts.max(1)).max(1);
        Ok(slots.chunks_mut(each).map(move |slots| BatchPart {
            backend,
            channels,
            outputs: outputs.take(slots.len(), SHAPE),
            slots,
        }))
    }

    #[inline]
    fn prepare<'a, A: Copy + TryInto<i64>>(
        &'a mut self,
        actions: &[A],
        outputs: Outputs<'a>,
    ) -> Result<BatchPart<'a>, StepError<MoveError>> {
        let Self { backend, channels, slots } = self;
        let mut whole = BatchPart { backend: *backend, channels: *channels, slots, outputs };
        whole.prepare(0, actions.iter().copied().map(widened))?;
        Ok(whole)
    }

    /// Writes the planes, legal moves and players as they stand. It leaves the other buffers alone.
    ///
    /// # Errors
    ///
    /// If a buffer has the wrong length.
    pub fn observe(&self, outputs: Outputs<'_>) -> Result<(), StepError<MoveError>> {
        outputs.check(self.len(), SHAPE)?;
        observe::write(self.backend, self.channels, &self.slots, outputs);
        Ok(())
    }

    /// One game's current position.
    ///
    /// # Errors
    ///
    /// If there is no such game.
    pub fn position(&self, index: usize) -> Result<&Position, SlotError> {
        Ok(&self.slots[SlotError::check_index(index, self.len())?].position)
    }

    /// Starts every game again.
    pub fn reset_all(&mut self) {
        self.slots.fill(Slot::new(Position::START));
    }

    /// Starts one game again.
    ///
    /// # Errors
    ///
    /// If there is no such game.
    pub fn reset(&mut self, index: usize) -> Result<(), SlotError> {
        self.set_position(index, &Position::START)
    }

    /// Starts one game from `position`.
    ///
    /// # Errors
    ///
    /// If there is no such game, or neither player has a move.
    pub fn set_position(&mut self, index: usize, position: &Position) -> Result<(), SlotError> {
        self.position(index)?;
        if position.is_over() {
            return Err(SlotError::GameOver);
        }
        self.slots[index] = Slot::new(*position);
        Ok(())
    }

    /// Makes game `to` a copy of game `from`.
    ///
    /// # Errors
    ///
    /// If either is not a game of the batch.
    pub fn copy(&mut self, to: usize, from: usize) -> Result<(), SlotError> {
        self.position(to).and(self.position(from))?;
        self.slots[to] = self.slots[from];
        Ok(())
    }

    /// Makes game `to` a copy of game `from` of another batch.
    ///
    /// # Errors
    ///
    /// If either game is not in its batch.
    pub fn copy_from(&mut self, to: usize, source: &Self, from: usize) -> Result<(), SlotError> {
        self.position(to).and(source.position(from))?;
        self.slots[to] = source.slots[from];
        Ok(())
    }
}
