//! Othello's side of training.

use alloc::{boxed::Box, collections::TryReserveError, string::String, vec::Vec};

use super::error::TrainError;
use super::facts::{Counted, Facts};
use super::game::{self, Begun, Trainable, Wishes};
use super::options::View;
use crate::go::Size;
use crate::othello::network::write_legal;
use crate::othello::{Board, Game, Layout, Move, Position, SquareSet};
use crate::records::othello::{Record, Variant};
use crate::{AnyBackend, Color, Outputs, Symmetry};

/// A buffer keeps the position before every so many moves.
const STRIDE: usize = 4;

pub(super) struct Encoded(Board);

impl Default for Encoded {
    fn default() -> Self {
        Self(Board::START)
    }
}

impl game::Game for Game {
    type Record = Record;
}

impl Trainable for Game {
    type Move = Move;
    type Set = SquareSet;
    type Encoded = Encoded;
    type Replay = Box<[Position]>;
    /// The boards that are still to come, the next one last.
    type Walk = Vec<Board>;

    const USUAL_SIZE: Size = match Size::new(8, 8) {
        Ok(size) => size,
        Err(_) => unreachable!(),
    };

    fn inputs(_: View) -> (usize, usize) {
        (3, 0)
    }

    fn action(_: View, _: Size, symmetry: Symmetry, mv: Move) -> usize {
        mv.square().map_or(mv.index(), |at| at.transformed(symmetry).index())
    }

    fn set_of(_: Size, indices: impl Iterator<Item = usize>) -> SquareSet {
        indices.fold(0, |bits, index| bits | 1u64 << index).into()
    }

    fn write_owners(
        _: View,
        (_, symmetry): (Size, Symmetry),
        owned: &[SquareSet; 2],
        out: &mut [i8],
    ) {
        let [own, opponent] = owned.map(|discs| discs.transformed(symmetry).bits());
        for (index, out) in out.iter_mut().enumerate().take(64) {
            *out = (own >> index & 1) as i8 - (opponent >> index & 1) as i8;
        }
    }

    fn write(view: View, positions: &[(&Encoded, Symmetry)], mut outputs: Outputs<'_>) {
        let boards: Vec<_> =
            positions.iter().map(|&(one, symmetry)| one.0.transformed(symmetry)).collect();
        let b = AnyBackend::detect();
        let planes =
            outputs.planes.map(|out| Layout::new(view.channels).write_cells(b, &boards, out));
        let legal = outputs
            .legal
            .as_mut()
            .map(|out| boards.iter().try_for_each(|&board| write_legal(b, board, out.take(65))));
        debug_assert!([planes, legal].into_iter().flatten().all(|written| written.is_ok()));
    }

    fn size(&self) -> Size {
        Self::USUAL_SIZE
    }

    fn played(&self) -> impl ExactSizeIterator<Item = (Color, Move)> {
        self.positions().iter().zip(self.moves()).map(|(before, &mv)| (before.to_move(), mv))
    }

    fn komi(&self) -> f32 {
        0.0
    }

    fn counted(&self) -> Counted<SquareSet> {
        let end = Some(self.position()).filter(|_| self.is_counted());
        Counted { score: end.map(|end| end.final_score() as f32), owned: end.map(discs) }
    }

    fn count_can_wait(&self) -> bool {
        false
    }

    fn replay(&self) -> Result<Box<[Position]>, TryReserveError> {
        Ok(self.positions()[..self.moves().len()].iter().step_by(STRIDE).copied().collect())
    }

    fn restored(checkpoints: &Box<[Position]>, moves: &[(Color, Move)]) -> Self {
        Self::from_moves(checkpoints[0], moves.iter().map(|&(_, mv)| mv))
            .unwrap_or_else(|_| unreachable!("the moves were played before"))
    }

    fn heap_bytes(checkpoints: &Box<[Position]>) -> usize {
        size_of_val(&**checkpoints)
    }

    fn encode(
        _: View,
        (checkpoints, moves): (&Box<[Position]>, &[(Color, Move)]),
        number: usize,
        out: &mut Encoded,
    ) {
        out.0 = checkpoints[number / STRIDE].board();
        moves[number - number % STRIDE..number]
            .iter()
            .for_each(|&(_, mv)| _ = out.0.play_unchecked(mv));
    }

    fn begin(
        boards: &mut Vec<Board>,
        record: &Record,
        (_, wishes): (View, Wishes),
        _: &mut Vec<String>,
    ) -> Result<Begun<Self>, TrainError> {
        if record.variant() == Some(Variant::Anti) {
            return Err(TrainError::AntiOthello);
        }
        let moves;
        (*boards, moves) =
            record.pairs().map(|(before, mv)| (before.board(), (before.to_move(), mv))).unzip();
        boards.reverse();
        let (end, score) = (record.end(), record.lead().map(|lead| lead as f32));
        let owned = (wishes.ownership && end.is_over() && score.is_some()).then(|| discs(&end));
        let outcome =
            record.outcome().map(|it| it.winner().map_or(0, |winner| [1, -1][winner as usize]));
        Ok((
            Facts { id: 0, size: Self::USUAL_SIZE, moves, outcome, komi: 0.0 },
            Counted { score, owned },
        ))
    }

    fn step(boards: &mut Vec<Board>, _: View, out: &mut Encoded, _: &mut Vec<String>) {
        out.0 = boards.pop().unwrap_or_else(|| unreachable!("each move has a board"));
    }
}

fn discs(position: &Position) -> [SquareSet; 2] {
    Color::ALL.map(|color| position.discs(color))
}
