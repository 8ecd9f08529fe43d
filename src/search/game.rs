//! All that the search knows of a game. `src/go/search/` and `src/othello/search/` implement it.

use alloc::collections::TryReserveError;
use core::fmt;

use super::Options;
use super::inputs::Inputs;
use super::tree::Path;
use crate::batch::Shape;
use crate::priors::Legal;
use crate::{AnyBackend, Outputs, StepError, Symmetry};

/// A batch that can be searched: [Go's](crate::go::Batch) or [Othello's](crate::othello::Batch).
#[expect(private_bounds, reason = "a public supertrait would leak its methods")]
pub trait Games: Batch {
    /// Why the game refuses a move.
    type MoveError;
    /// A whole game in an [`Episode`](super::Episode): a [`go::Game`](crate::go::Game), or Othello's first
    /// position and its moves.
    type Record: Clone + fmt::Debug + Send + Sync;
}

pub(crate) trait Batch: Sized {
    /// One of its games.
    type Slot: Game;

    fn form(&self) -> Form;

    fn slots(&self) -> (AnyBackend, &SetupOf<Self>, &[Self::Slot]);

    fn slots_mut(&mut self) -> (&SetupOf<Self>, &mut [Self::Slot]);

    /// The batch's own `step`.
    fn step_all<A: Copy + TryInto<i64>>(
        &mut self,
        actions: &[A],
        outputs: Outputs<'_>,
    ) -> Result<(), StepError<Self::MoveError>>
    where
        Self: Games;

    fn record(slot: &Self::Slot) -> Self::Record
    where
        Self: Games;
}

pub(crate) type SetupOf<B> = <<B as Batch>::Slot as Game>::Setup;

/// What the trees' layout depends on.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Form {
    pub(crate) games: usize,
    pub(crate) shape: Shape,
    /// The width and the height.
    pub(crate) board: (usize, usize),
    /// The words that the game would like to [keep in each node](Path::memo).
    pub(crate) memo_words: usize,
}

/// Where a game stands, as far as draws and temperatures depend on it.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Moment {
    /// How often its place in the batch has begun another game.
    pub(crate) restarts: u64,
    pub(crate) move_number: usize,
    /// The position's hash.
    pub(crate) key: u64,
}

/// What is at the end of a path.
pub(crate) enum Found {
    /// The game's end, or a solved position, with its value for the player who would move.
    End(f64),
    /// A position whose input has been written, under this symmetry.
    Leaf(Legal, Symmetry),
}

pub(crate) trait Game: Send + Sync {
    /// What all games of a batch share.
    type Setup: Sync;
    /// It is equal for as long as the game has not changed.
    type Mark: Copy + PartialEq + Send + Sync;
    /// What one tree's leaves are looked at with.
    type Scratch: Send + Sync;

    fn scratch(setup: &Self::Setup, options: &Options) -> Result<Self::Scratch, TryReserveError>;

    fn mark(&self, setup: &Self::Setup) -> Self::Mark;

    /// The action that has led here, if the game is one move past `mark` and goes on.
    fn action_since(&self, setup: &Self::Setup, mark: &Self::Mark) -> Option<usize>;

    fn moment(&self) -> Moment;

    /// Starts to fetch what [`visit`](Self::visit) will read.
    fn prefetch(&self, _b: AnyBackend, _scratch: &Self::Scratch) {}

    /// Makes sure that this many more moves will not allocate.
    fn make_room(&mut self, _moves: usize) -> Result<(), TryReserveError> {
        Ok(())
    }

    /// Plays the path's actions, which are legal, looks at the result, and takes them back. The game is
    /// never taken to have ended before the first.
    fn visit(
        &mut self,
        b: AnyBackend,
        setup: &Self::Setup,
        scratch: &mut Self::Scratch,
        path: Path<'_>,
        inputs: &mut Inputs<'_>,
    ) -> Found;

    /// Plays a legal action for good. If that ends the game, it is left standing, and the result is Black's:
    /// 1, -1, 0, or none.
    fn advance(&mut self, b: AnyBackend, setup: &Self::Setup, action: usize) -> Option<Option<i8>>;

    /// Whether a step has ended it and left it standing.
    fn has_ended(&self) -> bool;

    fn restart(&mut self, setup: &Self::Setup);

    /// Writes an action as people name it.
    fn name(board: (usize, usize), action: usize, f: &mut fmt::Formatter<'_>) -> fmt::Result;
}
