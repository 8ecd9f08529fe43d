//! All that the search knows of a game. `src/go/search/` and `src/othello/search/` implement it.

use alloc::{collections::TryReserveError, vec::Vec};
use core::fmt;

use super::form::{Form, GameResult, Moment, Worth};
use super::inputs::Inputs;
use super::tree::Path;
use crate::network::priors::Legal;
use crate::{AnyBackend, Color, Outputs, SlotError, StepError, Symmetry};

/// A batch that can be searched: [Go's](crate::go::Batch) or [Othello's](crate::othello::Batch).
#[expect(private_bounds, reason = "a public supertrait would leak its methods")]
pub trait Games: Batch {
    /// Why the game refuses a move.
    type MoveError;
    /// One game with its history.
    type Record: WholeGame;
}

/// A [`go::Game`](crate::go::Game) or an [`othello::Game`](crate::othello::Game).
#[expect(private_bounds, reason = "a public supertrait would leak its methods")]
pub trait WholeGame: Played + Clone + fmt::Debug + Send + Sync + 'static {}

/// All that an [`Episode`](super::Episode) knows of its game.
pub(crate) trait Played: Sized {
    /// The game's number in stored forms.
    const KIND: u8;

    fn move_count(&self) -> usize;

    /// The width and the height.
    fn board(&self) -> (usize, usize);

    /// The points or squares, and the pass.
    fn action_count(&self) -> usize {
        self.board().0 * self.board().1 + 1
    }

    fn resign(&mut self, loser: Color);

    fn to_bytes(&self) -> Vec<u8>;

    fn from_bytes(bytes: &[u8]) -> Option<Self>;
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

    /// The game as this batch would hold it, if it fits and goes on.
    fn slot_of(&self, game: &Self::Record) -> Result<Self::Slot, SlotError>
    where
        Self: Games;
}

pub(crate) type SetupOf<B> = <<B as Batch>::Slot as Game>::Setup;

/// What is at the end of a path.
pub(crate) enum Found {
    /// The game's end, or a solved position.
    End(Worth),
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

    fn scratch(setup: &Self::Setup) -> Result<Self::Scratch, TryReserveError>;

    fn mark(&self, setup: &Self::Setup) -> Self::Mark;

    /// The actions that have led here from `mark`, if the game has gone through it and goes on. A game that
    /// stands at the batch's start is a new one, and has gone through nothing.
    fn actions_since(
        &self,
        setup: &Self::Setup,
        mark: &Self::Mark,
    ) -> Option<impl Iterator<Item = usize>>;

    fn is_legal(&self, setup: &Self::Setup, action: usize) -> bool;

    /// Whether [`visit`](Self::visit) finds an exact result after every move from here.
    fn solves_all_moves(&self, _scratch: &Self::Scratch) -> bool {
        false
    }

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

    /// Plays a legal action for good. If that ends the game, it is left standing.
    fn advance(&mut self, b: AnyBackend, setup: &Self::Setup, action: usize) -> Option<GameResult>;

    /// Whether a step has ended it and left it standing.
    fn has_ended(&self) -> bool;

    /// Whether it is the batch's own start.
    fn is_new(&self, setup: &Self::Setup) -> bool;

    /// Becomes a copy of `start`, or else of the batch's own.
    fn restart(&mut self, setup: &Self::Setup, start: Option<&Self>);

    fn to_move(&self) -> Color;

    /// Writes an action as people name it.
    fn name(board: (usize, usize), action: usize, f: &mut fmt::Formatter<'_>) -> fmt::Result;
}
