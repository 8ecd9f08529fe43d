//! Othello's side of the [search](crate::search): its moves, endings and inputs.

use alloc::{collections::TryReserveError, vec::Vec};
use core::fmt;

use super::batch::{SHAPE, Setup, Slot};
use super::network::{legal_actions, plane_words};
use super::{Batch, Board, Move, MoveError, Position, Solver, SquareSet};
use crate::search::game::{self, Form, Found, Moment};
use crate::search::{self, inputs::Inputs, tree::Path};
use crate::simd::on_backend;
use crate::{AnyBackend, Color, Outputs, StepError, Symmetry};

/// A tree search for each game of a [`Batch`].
pub type Search = search::Search<Batch>;

/// The games of a [`Batch`], playing themselves.
pub type SelfPlay = search::SelfPlay<Batch>;

impl search::Games for Batch {
    type MoveError = MoveError;
    type Record = (Position, Vec<Move>);
}

impl game::Batch for Batch {
    type Slot = Slot;

    fn form(&self) -> Form {
        // Each node keeps its board, so a leaf is one move from its parent's.
        Form { games: self.len(), shape: SHAPE, board: (8, 8), memo_words: 2 }
    }

    fn slots(&self) -> (AnyBackend, &Setup, &[Slot]) {
        (self.backend, &self.setup, &self.slots)
    }

    fn slots_mut(&mut self) -> (&Setup, &mut [Slot]) {
        (&self.setup, &mut self.slots)
    }

    fn step_all<A: Copy + TryInto<i64>>(
        &mut self,
        actions: &[A],
        outputs: Outputs<'_>,
    ) -> Result<(), StepError<MoveError>> {
        self.step(actions, outputs)
    }

    fn record(slot: &Slot) -> (Position, Vec<Move>) {
        (slot.history.start, slot.history.moves(slot.position).collect())
    }
}

impl game::Game for Slot {
    type Setup = Setup;
    type Mark = (u64, Position);
    /// A solver, and the most empty squares that it is given.
    type Scratch = Option<(Solver, usize)>;

    fn scratch(_: &Setup, options: &search::Options) -> Result<Self::Scratch, TryReserveError> {
        let most = options.solve_empty;
        // The work doubles with each square, and so does the table that it fills.
        (most > 0).then(|| Ok((Solver::reserving(8 << most)?, most))).transpose()
    }

    #[inline]
    fn mark(&self, _: &Setup) -> Self::Mark {
        (self.restarts, self.position)
    }

    fn action_since(&self, _: &Setup, &(restarts, mut position): &Self::Mark) -> Option<usize> {
        let new_discs = self.position.board().occupied() - position.board().occupied();
        let mv = new_discs.first().map_or(Move::Pass, Move::Play);
        let is_next = position.play(mv).is_ok() && position == self.position;
        (is_next && restarts == self.restarts && !self.has_ended).then_some(mv.index())
    }

    #[inline]
    fn moment(&self) -> Moment {
        moment(self.restarts, &self.position)
    }

    fn visit(
        &mut self,
        b: AnyBackend,
        setup: &Setup,
        solver: &mut Self::Scratch,
        mut path: Path<'_>,
        inputs: &mut Inputs<'_>,
    ) -> Found {
        let (depth, mut position, mut legal) = (path.depth(), self.position, self.legal);
        if depth > 0 {
            let mut board = match depth {
                1 => position.board(),
                _ => Board::new_unchecked(path.memo(1)[0], path.memo(1)[1]),
            };
            let mv = move_of(path.action(depth - 1).0);
            (board, legal) = on_backend!(b: AnyBackend, |s| {
                board.play_unchecked_with(s, mv);
                (board, board.legal_moves_with(s))
            });
            path.memo(0)[..2].copy_from_slice(&[board.own().0, board.opponent().0]);
            let to_move = Color::ALL[(position.to_move() as usize + depth) % 2];
            position = Position::from_board(board, to_move);
        }
        if legal.is_empty() && depth > 0 && position.is_over_with(b) {
            return Found::End(position.board().final_score().signum().into());
        }
        if let Some((solver, most)) = solver
            && depth > 0
            && position.board().empty().len() <= *most
        {
            return Found::End(solver.sign_of_value(b, position.board()).into());
        }
        let symmetry = inputs.symmetry(|| moment(self.restarts, &position));
        let seen = match symmetry {
            Symmetry::Identity => (position.board(), legal),
            _ => turned(position.board(), legal, symmetry),
        };
        if let Some(stream) = &mut inputs.planes {
            stream.make_room(SHAPE.planes);
            stream.push_words(&plane_words(setup.channels, seen), SHAPE.planes);
        }
        inputs.push_turn(position.to_move(), || legal_actions(seen.1));
        Found::Leaf(legal_actions(legal), symmetry)
    }

    fn advance(&mut self, b: AnyBackend, _: &Setup, action: usize) -> Option<Option<i8>> {
        let mv = move_of(action);
        self.position.play_unchecked_with(b, mv);
        self.history.push(mv.square().map_or(SquareSet::EMPTY, SquareSet::from));
        (self.legal, self.has_ended) =
            (self.position.legal_moves_with(b), self.position.is_over_with(b));
        self.has_ended.then(|| Some(self.position.final_score().signum() as i8))
    }

    #[inline]
    fn has_ended(&self) -> bool {
        self.has_ended
    }

    fn restart(&mut self, _: &Setup) {
        self.replace(Self::new(Position::START));
    }

    fn name(_: (usize, usize), action: usize, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(&move_of(action), f)
    }
}

#[inline(always)]
fn move_of(action: usize) -> Move {
    Move::from_index(action).unwrap_or(Move::Pass)
}

#[inline]
fn moment(restarts: u64, position: &Position) -> Moment {
    let move_number = position.board().occupied().len().saturating_sub(4);
    Moment { restarts, move_number, key: position.key() }
}

fn turned(board: Board, legal: SquareSet, symmetry: Symmetry) -> (Board, SquareSet) {
    (board.transformed(symmetry), legal.transformed(symmetry))
}
