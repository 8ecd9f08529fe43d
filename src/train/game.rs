//! All that training knows of a game. `go/` and `othello.rs` implement it.

use alloc::{collections::TryReserveError, string::String, vec::Vec};

use super::error::TrainError;
use super::facts::{Counted, Facts};
use super::options::View;
use crate::go::Size;
use crate::search::WholeGame;
use crate::{Color, Outputs, Symmetry};

/// A [`go::Game`](crate::go::Game) or an [`othello::Game`](crate::othello::Game).
#[expect(private_bounds, reason = "a public supertrait would leak its methods")]
pub trait Game: WholeGame + Trainable {
    /// What its readers give.
    type Record;
}

pub(super) trait Trainable: Sized {
    type Move: Copy + Send + Sync;
    /// A set of points or squares.
    type Set: Copy + Send + Sync;
    /// A position as a network sees it, before any symmetry.
    type Encoded: Default + Send + Sync;
    /// What a buffer keeps of a game, beside its moves, to find any of its positions quickly.
    type Replay: Send + Sync;
    /// A sampler's place in a record, and its settings for this game alone.
    type Walk: Default + Send + Sync;

    const USUAL_SIZE: Size;

    /// The number of planes, and of global features.
    fn inputs(view: View) -> (usize, usize);

    /// The network's action for a move on `board`.
    fn action(view: View, board: Size, symmetry: Symmetry, mv: Self::Move) -> usize;

    /// The set of the points with these indices on `board`.
    fn set_of(board: Size, indices: impl Iterator<Item = usize>) -> Self::Set;

    /// Writes 1 on the first set and -1 on the second, and 0 on the network's other points.
    fn write_owners(view: View, seen: (Size, Symmetry), owned: &[Self::Set; 2], out: &mut [i8]);

    /// Writes the planes, features and legal moves. The buffers have a row for each position.
    fn write(view: View, positions: &[(&Self::Encoded, Symmetry)], outputs: Outputs<'_>);

    fn size(&self) -> Size;

    fn played(&self) -> impl ExactSizeIterator<Item = (Color, Self::Move)>;

    fn komi(&self) -> f32;

    /// The score and ownership that its end supports.
    fn counted(&self) -> Counted<Self::Set>;

    /// Whether [`counted`](Self::counted) may be slow, and gives the same for the [restored](Self::restored) game.
    fn count_can_wait(&self) -> bool;

    fn replay(&self) -> Result<Self::Replay, TryReserveError>;

    /// The game that `replay` was made from.
    fn restored(replay: &Self::Replay, moves: &[(Color, Self::Move)]) -> Self;

    /// The memory that `replay` owns outside itself.
    fn heap_bytes(replay: &Self::Replay) -> usize;

    /// Makes `out` the position before move `number`, from 0.
    fn encode(
        view: View,
        game: (&Self::Replay, &[(Color, Self::Move)]),
        number: usize,
        out: &mut Self::Encoded,
    );

    /// Starts on a record. Nothing changes if that fails.
    fn begin(
        walk: &mut Self::Walk,
        record: &Self::Record,
        wishes: (View, Wishes),
        warnings: &mut Vec<String>,
    ) -> Result<Begun<Self>, TrainError>
    where
        Self: Game;

    /// Makes `out` the position before the record's next move, which must exist.
    fn step(walk: &mut Self::Walk, view: View, out: &mut Self::Encoded, warnings: &mut Vec<String>);
}

/// What a record's samples share.
pub(super) type Begun<G> = (Facts<<G as Trainable>::Move>, Counted<<G as Trainable>::Set>);

/// The targets that a sampler is to work out. In Go they may take an estimate of the dead stones.
#[derive(Clone, Copy, Debug)]
pub(super) struct Wishes {
    pub(super) scores: bool,
    pub(super) ownership: bool,
}
