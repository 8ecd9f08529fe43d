//! Othello's side of the [search](crate::search): its moves, endings and inputs.

use alloc::{collections::TryReserveError, vec::Vec};
use core::fmt;

use super::batch::{History, SHAPE, Setup, Slot};
use super::network::{legal_actions, plane_words};
use super::{
    Batch, Board, Game, Margin, Move, MoveError, Outcome, Position, SolveLimits, Solver, SquareSet,
};
use crate::search::form::{Form, GameResult, Moment, Worth};
use crate::search::game::{self, Found};
use crate::search::{self, SearchError, inputs::Inputs, tree::Path};
use crate::simd::on_backend;
use crate::{AnyBackend, Color, Outputs, SlotError, StepError, Symmetry};

/// A tree search for each game of a [`Batch`].
pub type Search = search::Search<Batch>;

/// The games of a [`Batch`], playing themselves.
pub type SelfPlay = search::SelfPlay<Batch>;

impl Search {
    /// Gives each position with this many empty squares or fewer, up to 16, its exact result from the
    /// [solver](Solver). Such a leaf never reaches the network. Such a root does, and then has all its moves
    /// solved, even if they are more than the simulations. The default is 0, for none.
    ///
    /// # Errors
    ///
    /// If `most` is above 16, or there is no memory for each game's table of `8 << most` bytes.
    pub fn with_solve_empty(mut self, most: usize) -> Result<Self, SearchError> {
        SearchError::check_options([("solve_empty", most <= 16, "from 0 to 16")])?;
        // The work doubles with each square, and so does the table that it fills.
        self.replace_scratch(|| {
            (most > 0).then(|| Ok((Solver::reserving(8 << most)?, most))).transpose()
        })?;
        Ok(self)
    }

    /// The position of the leaf in this row, as the network is to see it: under its
    /// [symmetry](search::Options::with_symmetries), if there are any.
    ///
    /// # Errors
    ///
    /// If no leaf waits in that row, or its game has changed.
    pub fn leaf(&self, batch: &Batch, row: usize) -> Result<Position, SearchError> {
        let leaf = self.waiting_leaf(batch, row)?;
        let mut position = leaf.root.position;
        leaf.actions
            .for_each(|action| _ = position.play_unchecked_with(batch.backend, move_of(action)));
        Ok(position.transformed(leaf.symmetry))
    }

    /// The whole game of that [`leaf`](Self::leaf).
    ///
    /// # Errors
    ///
    /// As for `leaf`.
    pub fn leaf_game(&self, batch: &Batch, row: usize) -> Result<Game, SearchError> {
        let leaf = self.waiting_leaf(batch, row)?;
        let Slot { history, position, .. } = *leaf.root;
        let turned =
            |mv: Move| mv.square().map_or(mv, |square| square.transformed(leaf.symmetry).into());
        let moves = history.moves(position).chain(leaf.actions.map(move_of)).map(turned);
        Ok(game_of(history.start.transformed(leaf.symmetry), moves))
    }

    /// The [key](Position::key) of that [`leaf`](Self::leaf), for a cache of the network's answers.
    ///
    /// # Errors
    ///
    /// As for `leaf`.
    pub fn leaf_key(&self, batch: &Batch, row: usize) -> Result<u64, SearchError> {
        self.leaf(batch, row).map(|position| position.key())
    }
}

impl SelfPlay {
    /// [`Search::with_solve_empty`].
    ///
    /// # Errors
    ///
    /// As for [`Search::with_solve_empty`].
    pub fn with_solve_empty(mut self, most: usize) -> Result<Self, SearchError> {
        self.search = self.search.with_solve_empty(most)?;
        Ok(self)
    }
}

impl search::Games for Batch {
    type MoveError = MoveError;
    type Record = Game;
}

impl search::WholeGame for Game {}

impl game::Played for Game {
    const KIND: u8 = 1;

    fn move_count(&self) -> usize {
        self.moves().len()
    }

    fn board(&self) -> (usize, usize) {
        (8, 8)
    }

    fn resign(&mut self, loser: Color) {
        self.set_outcome(Some(Outcome::Win(!loser, Margin::Resignation)));
    }

    fn to_bytes(&self) -> Vec<u8> {
        self.pack()
    }

    fn from_bytes(bytes: &[u8]) -> Option<Self> {
        Self::unpack(bytes).ok()
    }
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

    fn record(slot: &Slot) -> Game {
        game_of(slot.history.start, slot.history.moves(slot.position))
    }

    fn slot_of(&self, game: &Game) -> Result<Slot, SlotError> {
        Slot::after(&game.positions()[0], game.moves())
    }
}

impl game::Game for Slot {
    type Setup = Setup;
    type Mark = (u64, Position);
    /// A solver, and the most empty squares that it is given.
    type Scratch = Option<(Solver, usize)>;

    fn scratch(_: &Setup) -> Result<Self::Scratch, TryReserveError> {
        Ok(None)
    }

    #[inline]
    fn mark(&self, _: &Setup) -> Self::Mark {
        (self.restarts, self.position)
    }

    fn actions_since(
        &self,
        _: &Setup,
        &(_, from): &Self::Mark,
    ) -> Option<impl Iterator<Item = usize>> {
        // The rules need no history, so any way from that position to this one will do.
        let new_discs = self.position.board().occupied() - from.board().occupied();
        let mut way = self.history.only(from, new_discs);
        if new_discs.len() == 1 {
            way = History::new(from);
            way.push(new_discs);
        }
        let mut end = from;
        way.moves(self.position).for_each(|mv| _ = end.play(mv));
        let goes_on = end == self.position && end != Position::START && !self.has_ended;
        goes_on.then(|| way.moves(end).map(Move::index))
    }

    fn is_legal(&self, _: &Setup, action: usize) -> bool {
        Move::from_index(action).is_some_and(|mv| {
            mv.square().map_or(self.legal.is_empty(), |at| self.legal.contains(at))
        })
    }

    fn solves_all_moves(&self, solver: &Self::Scratch) -> bool {
        solver.as_ref().is_some_and(|&(_, most)| self.position.board().empty().len() <= most)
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
            let mv = move_of(path.action(depth - 1));
            (board, legal) = on_backend!(b: AnyBackend, |s| {
                board.play_unchecked_with(s, mv);
                (board, board.legal_moves_with(s))
            });
            path.memo(0)[..2].copy_from_slice(&[board.own().0, board.opponent().0]);
            let to_move = Color::ALL[(position.to_move() as usize + depth) % 2];
            position = Position::from_board(board, to_move);
        }
        if legal.is_empty() && depth > 0 && position.is_over_with(b) {
            return end_with(position.board().final_score());
        }
        if let Some((solver, most)) = solver
            && depth > 0
            && position.board().empty().len() <= *most
        {
            return end_with(solved(b, solver, position.board(), path.wants_score));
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

    fn advance(&mut self, b: AnyBackend, _: &Setup, action: usize) -> Option<GameResult> {
        let mv = move_of(action);
        self.position.play_unchecked_with(b, mv);
        self.history.push(mv.square().map_or(SquareSet::EMPTY, SquareSet::from));
        (self.legal, self.has_ended) =
            (self.position.legal_moves_with(b), self.position.is_over_with(b));
        self.has_ended.then(|| GameResult::of_sign(self.position.final_score()))
    }

    #[inline]
    fn has_ended(&self) -> bool {
        self.has_ended
    }

    fn is_new(&self, _: &Setup) -> bool {
        self.position == Position::START
    }

    fn restart(&mut self, _: &Setup, start: Option<&Self>) {
        self.replace(start.copied().unwrap_or_else(|| Self::new(Position::START)));
    }

    fn to_move(&self) -> Color {
        self.position.to_move()
    }

    fn name(_: (usize, usize), action: usize, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(&move_of(action), f)
    }
}

fn game_of(start: Position, moves: impl Iterator<Item = Move>) -> Game {
    Game::from_moves(start, moves).unwrap_or_else(|_| unreachable!("a batch has only legal moves"))
}

fn end_with(discs: i32) -> Found {
    Found::End(Worth { value: discs.signum() as f32, score: discs as f32 })
}

/// The lead under perfect play, or only its sign, which is found sooner.
fn solved(b: AnyBackend, solver: &mut Solver, board: Board, wants_score: bool) -> i32 {
    // This also puts the solver on the back end.
    let sign = solver.sign_of_value(b, board);
    match wants_score && sign != 0 {
        true => solver.solve(board, SolveLimits::NONE).map_or(sign, |found| found.value()),
        false => sign,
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
