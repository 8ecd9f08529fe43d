//! What is kept of a game or a board.

use alloc::{format, vec::Vec};

use crate::othello::game::Stated;
use crate::othello::{Game, Move, Outcome, Position};
use crate::records::Error;

/// Rules of GGF under which the discs alone do not tell the winner.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Variant {
    /// The player with fewer discs wins.
    Anti,
    /// One player gives the other some discs.
    Komi,
}

/// One game or one board. It prints as one line: a transcript, or OBF with any moves after it.
///
/// The line ends in the result, such as `34-30`, or `0-1` for a resignation. Only [GGF](Self::to_ggf) can say
/// that a finished board did not decide the game, so such a game prints as GGF.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Record {
    start: Position,
    end: Position,
    moves: Vec<Move>,
    pub(super) stated: Stated,
    scores: Vec<(Move, i32)>,
    pub(super) score: Option<i32>,
    pub(super) variant: Option<Variant>,
}

impl Record {
    pub(super) const fn new(start: Position) -> Self {
        Self {
            start,
            end: start,
            moves: Vec::new(),
            stated: Stated::NOTHING,
            scores: Vec::new(),
            score: None,
            variant: None,
        }
    }

    /// A game from the usual start. Forced passes may be left out.
    ///
    /// # Errors
    ///
    /// If a move is illegal.
    pub fn from_moves(moves: &[Move]) -> Result<Self, Error> {
        let mut record = Self::new(Position::START);
        moves.iter().try_for_each(|&mv| record.play(mv))?;
        Ok(record)
    }

    /// A board, with scores for any of its moves.
    ///
    /// # Errors
    ///
    /// If a move is illegal or has two scores, or a score is not from -64 to 64.
    pub fn from_position(position: Position, scores: &[(Move, i32)]) -> Result<Self, Error> {
        let mut record = Self::new(position);
        scores.iter().try_for_each(|&(mv, score)| record.add_score(mv, score))?;
        Ok(record)
    }

    /// The record of a game, with its result.
    #[must_use]
    pub fn from_game(game: &Game) -> Self {
        let (end, moves) = (*game.position(), game.moves().into());
        Self { end, moves, stated: game.stated, ..Self::new(game.positions()[0]) }
    }

    /// The game at the record's end, with its result.
    #[must_use]
    pub fn game(&self) -> Game {
        let mut game = Game::from_moves(self.start, self.moves.iter().copied())
            .unwrap_or_else(|_| unreachable!("a record has only legal moves"));
        game.stated = self.stated;
        game
    }

    /// The position before the moves.
    #[must_use]
    pub const fn start(&self) -> Position {
        self.start
    }

    /// The position after the moves. Its player may have to pass.
    #[must_use]
    pub const fn end(&self) -> Position {
        self.end
    }

    /// The moves, with the passes that a transcript may leave out.
    #[must_use]
    pub fn moves(&self) -> &[Move] {
        &self.moves
    }

    /// Black's and White's discs as the file states them, such as a transcript's trailing `34-30`.
    #[must_use]
    pub const fn result(&self) -> Option<[u32; 2]> {
        self.stated.discs
    }

    /// Who won, and by what. A resignation, a loss on time or an agreement decides. Otherwise the
    /// last board does if the game is over, then the [`result`](Self::result), then a bare `1-0`.
    /// A [`variant`](Self::variant) has none.
    ///
    /// ```
    /// use rowbits::Color;
    /// use rowbits::records::othello::{Margin, Outcome, Record};
    ///
    /// let record: Record = "(;GM[Othello]RE[-64.000:r]B[f5];)".parse()?;
    /// assert_eq!(record.outcome(), Some(Outcome::Win(Color::White, Margin::Resignation)));
    /// assert_eq!(record.result(), None);
    /// # Ok::<(), rowbits::records::Error>(())
    /// ```
    #[must_use]
    pub fn outcome(&self) -> Option<Outcome> {
        self.stated.outcome(&self.end).filter(|_| self.variant.is_none())
    }

    /// Black's lead, if a count of discs gives the [`outcome`](Self::outcome).
    #[must_use]
    pub fn lead(&self) -> Option<i32> {
        self.stated.lead(&self.end).filter(|_| self.variant.is_none())
    }

    /// How the game's rules differ from the usual ones. Only [GGF](Self::to_ggf) has a place for it.
    #[must_use]
    pub const fn variant(&self) -> Option<Variant> {
        self.variant
    }

    /// A board's moves with their scores for the player to move, in the file's order.
    #[must_use]
    pub fn scores(&self) -> &[(Move, i32)] {
        &self.scores
    }

    /// A board's own score for the player to move, as OBF's bare `+0;` states it.
    #[must_use]
    pub const fn score(&self) -> Option<i32> {
        self.score
    }

    /// The training pairs: each move, passes included, with the position that it was played from.
    pub fn pairs(&self) -> impl ExactSizeIterator<Item = (Position, Move)> + use<> {
        let mut position = self.start;
        self.moves.clone().into_iter().map(move |mv| {
            let before = position;
            position.play_unchecked(mv);
            (before, mv)
        })
    }

    pub(super) fn add_score(&mut self, mv: Move, score: i32) -> Result<(), Error> {
        if self.scores.iter().any(|&(earlier, _)| earlier == mv) {
            return Err(Error::new(format!("{mv} has two scores")));
        }
        { self.start }
            .play(mv)
            .map_err(|error| Error::new(format!("scored move {mv}: {error}")))?;
        if !(-64..=64).contains(&score) {
            return Err(Error::new(format!("the score of {mv} is not from -64 to 64")));
        }
        self.scores.push((mv, score));
        Ok(())
    }

    pub(super) fn set_result(&mut self, [black, white]: [u32; 2]) -> Result<(), Error> {
        if black.saturating_add(white) > 64 {
            return Err(Error::new(format!("the result {black}-{white} has over 64 discs")));
        }
        self.stated.discs = Some([black, white]);
        Ok(())
    }

    /// The number of discs placed so far.
    pub(super) fn placed(&self) -> usize {
        self.start.board().empty().len() - self.end.board().empty().len()
    }

    /// Plays a move, after the pass that it may need.
    pub(super) fn play(&mut self, mv: Move) -> Result<(), Error> {
        let (is_stuck, number) = (self.end.legal_moves().is_empty(), self.placed() + 1);
        if is_stuck && self.end.is_over() {
            // Some programs close a game with passes.
            let too_late = || Error::new(format!("move {number}, {mv}: the game is over"));
            return if mv == Move::Pass { Ok(()) } else { Err(too_late()) };
        }
        if is_stuck && mv != Move::Pass {
            self.play(Move::Pass)?;
        }
        let player = self.end.to_move();
        let played = self.end.play(mv);
        played.map_err(|error| Error::new(format!("move {number}, {player} {mv}: {error}")))?;
        self.moves.push(mv);
        Ok(())
    }
}
