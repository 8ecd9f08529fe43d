//! Go's side of training.

mod encoded;
mod replay;
mod walk;

use alloc::{collections::TryReserveError, string::String, vec::Vec};

use encoded::Encoded;
use replay::Replay;
use walk::Walk;

use super::error::TrainError;
use super::facts::Counted;
use super::game::{self, Begun, Trainable, Wishes};
use super::options::View;
use crate::go::{Game, Layout, Move, PointSet, Sample, Size};
use crate::records::go::Record;
use crate::{Channels, Color, Outputs, Symmetry};

impl game::Game for Game {
    type Record = Record;
}

impl Trainable for Game {
    type Move = Move;
    type Set = PointSet;
    type Encoded = Encoded;
    type Replay = Replay;
    type Walk = Walk;

    const USUAL_SIZE: Size = Size::S19;

    fn inputs(view: View) -> (usize, usize) {
        (view.encoder.planes(), view.encoder.features())
    }

    fn action(view: View, board: Size, symmetry: Symmetry, mv: Move) -> usize {
        let seen = mv.point().and_then(|point| board.transform_point(point, symmetry));
        seen.and_then(|point| view.network.index(point)).unwrap_or(view.network.area())
    }

    fn set_of(board: Size, indices: impl Iterator<Item = usize>) -> PointSet {
        indices.filter_map(|index| Move::from_index(board, index)?.point()).collect()
    }

    fn write_owners(
        view: View,
        (board, symmetry): (Size, Symmetry),
        owned: &[PointSet; 2],
        out: &mut [i8],
    ) {
        let (mut both, area) = ([0u8; 2 * Size::MAX.area()], out.len());
        let sample = [Sample::new(board, owned).under(symmetry)];
        let written =
            Layout::new(view.network, Channels::First).write(&sample, &mut both[..2 * area]);
        debug_assert!(written.is_ok());
        for (out, (&own, &opponent)) in out.iter_mut().zip(both.iter().zip(&both[area..])) {
            *out = own as i8 - opponent as i8;
        }
    }

    fn write(view: View, positions: &[(&Encoded, Symmetry)], outputs: Outputs<'_>) {
        Encoded::write(view, positions, outputs);
    }

    fn size(&self) -> Size {
        self.position().size()
    }

    fn played(&self) -> impl ExactSizeIterator<Item = (Color, Move)> {
        self.moves().iter().copied()
    }

    fn komi(&self) -> f32 {
        self.rules().komi()
    }

    fn counted(&self) -> Counted<PointSet> {
        let targets = self.targets();
        Counted { score: targets.score, owned: targets.ownership }
    }

    fn count_can_wait(&self) -> bool {
        !self.is_counted_by_board()
    }

    fn replay(&self) -> Result<Replay, TryReserveError> {
        Replay::new(self)
    }

    fn restored(replay: &Replay, moves: &[(Color, Move)]) -> Self {
        replay.game(moves)
    }

    fn heap_bytes(replay: &Replay) -> usize {
        replay.heap_bytes()
    }

    fn encode(
        view: View,
        (replay, moves): (&Replay, &[(Color, Move)]),
        number: usize,
        out: &mut Encoded,
    ) {
        replay.encode(view.encoder, moves, number, out);
    }

    fn begin(
        walk: &mut Walk,
        record: &Record,
        wishes: (View, Wishes),
        warnings: &mut Vec<String>,
    ) -> Result<Begun<Self>, TrainError> {
        walk.begin(record, wishes, warnings)
    }

    fn step(walk: &mut Walk, view: View, out: &mut Encoded, warnings: &mut Vec<String>) {
        walk.step(view, out, warnings);
    }
}
