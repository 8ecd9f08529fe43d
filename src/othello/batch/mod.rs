//! Many games stepped together, for self-play and batched tree search.

mod history;
pub(crate) mod observe;
mod step;

pub(crate) use history::History;
pub use step::BatchPart;

use alloc::{collections::TryReserveError, vec::Vec};

use super::network::PLANES;
use super::{Move, MoveError, Position, SquareSet};
use crate::common::memory::filled;
use crate::network::outputs::Shape;
use crate::network::step::{Outcome, widened};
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
/// let (mut batch, mut legal) = (Batch::try_new(2, Channels::First)?, [0u8; 2 * 65]);
/// batch.step(&[19, 37], Outputs::new().legal(&mut legal))?;
/// assert_eq!(legal.iter().sum::<u8>(), 2 * 3);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct Batch {
    pub(crate) backend: AnyBackend,
    pub(crate) setup: Setup,
    pub(crate) slots: Vec<Slot>,
}

/// What all games of a batch share.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Setup {
    pub(crate) channels: Channels,
    restarts_late: bool,
}

/// One game. The fields that every step reads come first, so that they share few cache lines.
#[derive(Clone, Copy, Debug)]
#[repr(C)]
pub(crate) struct Slot {
    pub(crate) position: Position,
    pub(crate) legal: SquareSet,
    /// The square that has been checked for the next step, or none for a pass.
    pending: SquareSet,
    outcome: Outcome,
    /// Whether it stands at its end, and waits to start again. No other game is over.
    pub(crate) has_ended: bool,
    pub(crate) history: History,
    /// How often this place has begun another game. A search tells games apart by it.
    pub(crate) restarts: u64,
}

impl Slot {
    pub(crate) fn new(position: Position) -> Self {
        let (legal, outcome) = (position.legal_moves(), Outcome::default());
        Self {
            position,
            legal,
            pending: SquareSet::EMPTY,
            outcome,
            has_ended: false,
            history: History::new(position),
            restarts: 0,
        }
    }

    /// The game of `moves` from `start`, which must go on.
    pub(crate) fn after(start: &Position, moves: &[Move]) -> Result<Self, SlotError> {
        let (mut position, mut history) = (*start, History::new(*start));
        for &mv in moves {
            position.play(mv).map_err(SlotError::Move)?;
            history.push(mv.square().map_or(SquareSet::EMPTY, SquareSet::from));
        }
        if position.is_over() {
            return Err(SlotError::GameOver);
        }
        Ok(Self { history, ..Self::new(position) })
    }

    /// Puts another game in this place.
    pub(crate) const fn replace(&mut self, game: Self) {
        *self = Self { restarts: self.restarts + 1, ..game };
    }
}

impl Batch {
    /// `games` games at the start.
    ///
    /// # Errors
    ///
    /// If the allocator refuses the memory.
    pub fn try_new(games: usize, channels: Channels) -> Result<Self, TryReserveError> {
        let slots = filled(Slot::new(Position::START), games)?;
        Ok(Self {
            backend: AnyBackend::detect(),
            setup: Setup { channels, restarts_late: false },
            slots,
        })
    }

    /// Leaves a game that ends standing, so that the step shows its last position and it can still be
    /// read or copied. Unless it is reset or replaced first, its next step ignores its action and
    /// only starts it again, with no reward and no flag. Meanwhile its mask has only the pass.
    #[must_use]
    pub const fn with_late_restart(mut self, is_late: bool) -> Self {
        self.setup.restarts_late = is_late;
        self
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
        self.setup.channels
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
        let BatchPart { backend, setup, slots, mut outputs } = self.prepare(actions, outputs)?;
        let each = slots.len().div_ceil(parts.max(1)).max(1);
        Ok(slots.chunks_mut(each).map(move |slots| BatchPart {
            backend,
            setup,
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
        let Self { backend, setup, slots } = self;
        let mut whole = BatchPart { backend: *backend, setup: *setup, slots, outputs };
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
        observe::write(self.backend, self.channels(), &self.slots, outputs);
        Ok(())
    }

    /// [`observe`](Self::observe) for one game, with buffers of one game's length.
    ///
    /// # Errors
    ///
    /// If a buffer has the wrong length.
    ///
    /// # Panics
    ///
    /// If there is no such game.
    pub fn observe_one(
        &self,
        index: usize,
        outputs: Outputs<'_>,
    ) -> Result<(), StepError<MoveError>> {
        outputs.check(1, SHAPE)?;
        observe::write(self.backend, self.channels(), &self.slots[index..=index], outputs);
        Ok(())
    }

    /// Whether a step has ended this game and [left it standing](Self::with_late_restart).
    ///
    /// # Errors
    ///
    /// If there is no such game.
    pub fn has_ended(&self, index: usize) -> Result<bool, SlotError> {
        Ok(self.slot(index)?.has_ended)
    }

    /// One game's current position.
    ///
    /// # Errors
    ///
    /// If there is no such game.
    pub fn position(&self, index: usize) -> Result<&Position, SlotError> {
        Ok(&self.slot(index)?.position)
    }

    /// One game's first position, and its moves since then with the passes.
    ///
    /// # Errors
    ///
    /// If there is no such game.
    pub fn game(
        &self,
        index: usize,
    ) -> Result<(Position, impl Iterator<Item = Move> + use<>), SlotError> {
        let Slot { history, position, .. } = *self.slot(index)?;
        Ok((history.start, history.moves(position)))
    }

    /// Starts every game again.
    pub fn reset_all(&mut self) {
        let start = Slot::new(Position::START);
        self.slots.iter_mut().for_each(|slot| slot.replace(start));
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
        self.set_game(index, position, &[])
    }

    /// Makes one game that of `moves` from `start`, passes included.
    ///
    /// # Errors
    ///
    /// If there is no such game, a move is illegal, or neither player has a move after the last.
    pub fn set_game(
        &mut self,
        index: usize,
        start: &Position,
        moves: &[Move],
    ) -> Result<(), SlotError> {
        self.slot(index)?;
        self.slots[index].replace(Slot::after(start, moves)?);
        Ok(())
    }

    /// Makes game `to` a copy of game `from`.
    ///
    /// # Errors
    ///
    /// If either is not a game of the batch.
    pub fn copy(&mut self, to: usize, from: usize) -> Result<(), SlotError> {
        self.position(to).and(self.position(from))?;
        if let Ok([to, from]) = self.slots.get_disjoint_mut([to, from]) {
            to.replace(*from);
        }
        Ok(())
    }

    /// Makes game `to` a copy of game `from` of another batch.
    ///
    /// # Errors
    ///
    /// If either game is not in its batch.
    pub fn copy_from(&mut self, to: usize, source: &Self, from: usize) -> Result<(), SlotError> {
        self.position(to).and(source.position(from))?;
        self.slots[to].replace(source.slots[from]);
        Ok(())
    }

    fn slot(&self, index: usize) -> Result<&Slot, SlotError> {
        Ok(&self.slots[SlotError::check_index(index, self.len())?])
    }
}
