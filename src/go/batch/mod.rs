//! Many games stepped together, for self-play and batched tree search.

pub(crate) mod observe;
pub(crate) mod past;
pub(crate) mod slot;
mod step;

use alloc::{collections::TryReserveError, vec::Vec};

use slot::Slot;
pub use step::BatchPart;

use crate::go::kernel::PLANE_WORDS;
use crate::go::{Encoder, Game, Move, MoveError, Outcome, Position, Rules, Size};
use crate::network::outputs::Shape;
use crate::network::step::widened;
use crate::{AnyBackend, Channels, Outputs, SlotError, StepError};

/// Games of one size that take a move each at every step, and start again when they end.
///
/// An action is a move's [index](Move::index): `y * width + x`, and the pass last. Each game
/// behaves as a [`Game`] does, in a fraction of its memory. A step allocates nothing, unless a game
/// outgrows 2 x area moves for the first time.
///
/// ```
/// use rowbits::go::{Batch, Encoder, Position, Rules, Size};
/// use rowbits::{Channels, Outputs};
///
/// let start = Position::new(Size::S9);
/// let mut batch = Batch::try_new(2, start, Rules::TROMP_TAYLOR, Encoder::AlphaGoZero, Channels::First)?;
/// let (mut planes, mut legal, mut rewards) = ([0u8; 2 * 17 * 81], [false; 2 * 82], [0.0; 2]);
/// for actions in [[40, 81], [41, 81]] {
///     let outputs = Outputs::new().planes(&mut planes).legal(&mut legal).rewards(&mut rewards);
///     batch.step(&actions, outputs)?;
/// }
/// assert_eq!(rewards, [0.0, 1.0]); // White has ended the second game, and won by komi.
/// assert_eq!((legal[40], legal[82 + 40]), (false, true));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct Batch {
    pub(crate) backend: AnyBackend,
    pub(crate) setup: Setup,
    pub(crate) slots: Vec<Slot>,
}

/// What all games of a batch share.
#[derive(Clone, Debug)]
pub(crate) struct Setup {
    pub(crate) size: Size,
    pub(crate) encoder: Encoder,
    pub(crate) channels: Channels,
    pub(crate) move_limit: usize,
    restarts_late: bool,
    pub(crate) shape: Shape,
    /// Each action's move. Looking it up is faster than dividing by the width.
    pub(crate) moves: Vec<Move>,
    /// The plane of all points.
    board: [u64; PLANE_WORDS + 1],
    /// What a game is when it starts again.
    pub(crate) fresh: Slot,
}

impl Batch {
    /// `games` games that begin at `start`, and are observed through `encoder`.
    ///
    /// A game ends on its [`score`](Game::score). Under territory scoring it always plays the
    /// [encore](Rules::encore), because nobody is there to agree on dead stones.
    ///
    /// # Errors
    ///
    /// If the allocator refuses the memory for that many games of 2 x area moves.
    pub fn try_new(
        games: usize,
        start: Position,
        rules: Rules,
        encoder: Encoder,
        channels: Channels,
    ) -> Result<Self, TryReserveError> {
        let (backend, size, rules) = (AnyBackend::detect(), start.size(), rules.for_batch());
        let moves: Vec<_> = size.iter().map(Move::Play).chain([Move::Pass]).collect();
        let planes = encoder.planes() * size.area();
        let shape = Shape { planes, features: encoder.features(), actions: moves.len() };
        let move_limit = 2 * size.area();
        let mut fresh = Slot::new(backend, encoder, &Game::with_rules(start, rules));
        fresh.past.reserve(size, move_limit + 1);
        if rules.plays_encore() {
            fresh.phases.reserve(move_limit);
        }
        let slots = fresh.copies(games)?;
        let setup = Setup {
            size,
            encoder,
            channels,
            move_limit,
            restarts_late: false,
            shape,
            moves,
            board: past::any_plane(&size.points(), size),
            fresh,
        };
        Ok(Self { backend, setup, slots })
    }

    /// Truncates and scores a game once a step has brought it to this many moves or more. The
    /// default is 2 x area.
    #[must_use]
    pub const fn with_move_limit(mut self, moves: usize) -> Self {
        self.setup.move_limit = moves;
        self
    }

    /// Leaves a game that ends standing, so that the step shows its last position and it can still be
    /// read or copied. Unless it is reset or replaced first, its next step ignores its action and
    /// only starts it again, with no reward and no flag.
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

    /// The position at which games start again.
    #[must_use]
    pub const fn start(&self) -> &Position {
        &self.setup.fresh.start
    }

    /// The rules under which games start again.
    pub const fn rules(&self) -> Rules {
        self.setup.fresh.rules
    }

    /// The encoder of the observations.
    #[must_use]
    pub const fn encoder(&self) -> Encoder {
        self.setup.encoder
    }

    /// The order of the observations' elements.
    #[must_use]
    pub const fn channels(&self) -> Channels {
        self.setup.channels
    }

    /// See [`with_move_limit`](Self::with_move_limit).
    #[must_use]
    pub const fn move_limit(&self) -> usize {
        self.setup.move_limit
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
    /// ```
    /// # use rowbits::go::{Batch, Encoder, Position, Rules, Size};
    /// # use rowbits::{Channels, Outputs};
    /// let mut batch = Batch::try_new(64, Position::new(Size::S9), Rules::AGA, Encoder::KataGo, Channels::Last)?;
    /// let mut planes = vec![0.0; 64 * 22 * 81];
    /// let parts = batch.step_in_parts(&[40; 64], Outputs::new().planes(&mut planes), 2)?;
    /// std::thread::scope(|threads| parts.for_each(|part| _ = threads.spawn(|| part.run())));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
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
            outputs: outputs.take(slots.len(), setup.shape),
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
        let mut whole = BatchPart { backend: *backend, setup, slots, outputs };
        whole.prepare(0, actions.iter().copied().map(widened))?;
        Ok(whole)
    }

    /// Writes the planes, features, legal moves and players as they stand. It leaves the other
    /// buffers alone.
    ///
    /// # Errors
    ///
    /// If a buffer has the wrong length.
    pub fn observe(&self, outputs: Outputs<'_>) -> Result<(), StepError<MoveError>> {
        outputs.check(self.len(), self.setup.shape)?;
        observe::write(self.backend, &self.setup, &self.slots, outputs);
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
        outputs.check(1, self.setup.shape)?;
        observe::write(self.backend, &self.setup, &self.slots[index..=index], outputs);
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

    /// One game with its whole history, which this plays again. If it [has ended](Self::has_ended), its
    /// [outcome](Game::outcome) is the one that was rewarded.
    ///
    /// # Errors
    ///
    /// If there is no such game.
    pub fn game(&self, index: usize) -> Result<Game, SlotError> {
        Ok(self.slot(index)?.to_game())
    }

    /// Starts every game again.
    pub fn reset_all(&mut self) {
        self.slots.iter_mut().for_each(|slot| slot.copy_from(&self.setup.fresh));
    }

    /// Starts one game again.
    ///
    /// # Errors
    ///
    /// If there is no such game.
    pub fn reset(&mut self, index: usize) -> Result<(), SlotError> {
        self.slot(index)?;
        self.slots[index].copy_from(&self.setup.fresh);
        Ok(())
    }

    /// Starts one game from `position`, under the batch's rules.
    ///
    /// # Errors
    ///
    /// If there is no such game, or the position has another size.
    pub fn set_position(&mut self, index: usize, position: &Position) -> Result<(), SlotError> {
        self.set_game(index, &Game::with_rules(*position, self.rules()))
    }

    /// Makes one game a copy of `game`, with its history, and with its rules until it starts again.
    /// If `game` has ended, the next action reopens it. Under territory scoring the copy has the
    /// encore, as [`Game::set_rules`] gives it; where that would fail, it starts at the game's position.
    ///
    /// # Errors
    ///
    /// If there is no such game, or `game` has another size.
    pub fn set_game(&mut self, index: usize, game: &Game) -> Result<(), SlotError> {
        self.check_place(index, game.position().size())?;
        self.slots[index].set(self.backend, self.setup.encoder, &game.for_batch());
        Ok(())
    }

    /// Makes one game a copy of `game` that [stands at its end](Self::with_late_restart), as
    /// [`game`](Self::game) gave it. This restores a batch that was stored.
    ///
    /// # Errors
    ///
    /// If there is no such game, or `game` has another size.
    pub fn set_ended_game(&mut self, index: usize, game: &Game) -> Result<(), SlotError> {
        self.check_place(index, game.position().size())?;
        let slot = &mut self.slots[index];
        slot.set(self.backend, self.setup.encoder, game);
        let lead = game.given_outcome().and_then(Outcome::lead);
        (slot.has_ended, slot.stored_lead) = (true, lead);
        Ok(())
    }

    /// Makes game `to` a copy of game `from`, with its history.
    ///
    /// # Errors
    ///
    /// If either is not a game of the batch.
    pub fn copy(&mut self, to: usize, from: usize) -> Result<(), SlotError> {
        self.slot(to).and(self.slot(from))?;
        if let Ok([to, from]) = self.slots.get_disjoint_mut([to, from]) {
            to.copy_from(from);
        }
        Ok(())
    }

    /// Makes game `to` a copy of game `from` of another batch, as [`set_game`](Self::set_game) would.
    ///
    /// # Errors
    ///
    /// If either game is not in its batch, or the batches have different sizes.
    pub fn copy_from(&mut self, to: usize, source: &Self, from: usize) -> Result<(), SlotError> {
        let slot = source.slot(from)?;
        self.check_place(to, source.setup.size)?;
        if self.encoder() == Encoder::KataGo && source.encoder() != Encoder::KataGo {
            // The source has not kept the ladders of its earlier boards.
            let copy = &mut self.slots[to];
            copy.set(self.backend, Encoder::KataGo, &slot.to_game());
            (copy.has_ended, copy.stored_lead) = (slot.has_ended, slot.stored_lead);
        } else {
            self.slots[to].copy_from(slot);
        }
        Ok(())
    }

    fn slot(&self, index: usize) -> Result<&Slot, SlotError> {
        Ok(&self.slots[SlotError::check_index(index, self.len())?])
    }

    fn check_place(&self, index: usize, board: Size) -> Result<(), SlotError> {
        let batch = self.setup.size;
        self.slot(index)?;
        if board == batch { Ok(()) } else { Err(SlotError::Size { board, batch }) }
    }
}
