//! The bitboard, and the rules.

mod children;
mod each;
mod endgame;
mod evaluation;
mod perft;
mod stable;

pub use children::{Child, Children};
pub use each::BatchError;
#[cfg(feature = "alloc")]
pub(super) use evaluation::with_neighbors;

use crate::common::error::error_messages;
use crate::common::random::mix;
use crate::othello::{Move, Square, SquareSet, kernel::rays};
use crate::simd::on_backend;
use crate::{AnyBackend, Backend, Symmetry};

/// The discs of the player to move and of the opponent, in 16 bytes. It does not know their
/// colours; a [`Position`](crate::othello::Position) does.
///
/// ```
/// use rowbits::othello::{Board, Square};
///
/// let mut board = Board::START;
/// let square: Square = "d3".parse()?;
/// let flips = board.play(square)?;
/// assert_eq!(board.disc_difference(), -3); // It is the opponent's turn now.
/// board.undo(square, flips);
/// assert_eq!(board, Board::START);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
#[repr(C)]
pub struct Board {
    pub(crate) own: u64,
    pub(crate) opponent: u64,
}

impl Board {
    /// The start of a game, for Black.
    pub const START: Self = Self { own: 0x0000_0008_1000_0000, opponent: 0x0000_0010_0800_0000 };

    /// A board from two words whose bit 0 is `a1`, unless they overlap.
    ///
    /// # Errors
    ///
    /// If both words have the same square.
    #[inline]
    pub const fn new(own: u64, opponent: u64) -> Result<Self, SetupError> {
        match own & opponent {
            0 => Ok(Self { own, opponent }),
            both => Err(SetupError::Overlap(Square::lowest(both))),
        }
    }

    /// [`new`](Self::new) without the test. If the words overlap, results mean nothing, but
    /// nothing panics.
    #[inline]
    #[must_use]
    pub const fn new_unchecked(own: u64, opponent: u64) -> Self {
        Self { own, opponent }
    }

    /// The discs of the player to move.
    #[inline]
    #[must_use]
    pub const fn own(self) -> SquareSet {
        SquareSet(self.own)
    }

    /// The other player's discs.
    #[inline]
    #[must_use]
    pub const fn opponent(self) -> SquareSet {
        SquareSet(self.opponent)
    }

    /// The discs of both players.
    #[inline]
    #[must_use]
    pub const fn occupied(self) -> SquareSet {
        SquareSet(self.own | self.opponent)
    }

    /// The squares without a disc.
    #[inline]
    #[must_use]
    pub const fn empty(self) -> SquareSet {
        SquareSet(!(self.own | self.opponent))
    }

    /// Every square where the player to move may play.
    #[inline]
    #[must_use]
    pub fn legal_moves(self) -> SquareSet {
        self.legal_moves_with(AnyBackend::detect())
    }

    /// [`legal_moves`](Self::legal_moves) on back end `b`.
    #[inline(always)]
    #[must_use]
    pub fn legal_moves_with<B: Backend>(self, b: B) -> SquareSet {
        let Self { own, opponent } = self;
        SquareSet(on_backend!(b: B, |s| rays::legal_moves(s, own, opponent)))
    }

    /// The discs that a move on `square` would flip: none if it is not legal.
    #[inline]
    #[must_use]
    pub fn flips(self, square: Square) -> SquareSet {
        self.flips_with(AnyBackend::detect(), square)
    }

    /// [`flips`](Self::flips) on back end `b`.
    #[inline(always)]
    #[must_use]
    pub fn flips_with<B: Backend>(self, b: B, square: Square) -> SquareSet {
        if self.occupied().contains(square) {
            SquareSet::EMPTY
        } else {
            self.flips_unchecked_with(b, square)
        }
    }

    /// [`flips`](Self::flips) for a square that you know is empty.
    #[inline]
    #[must_use]
    pub fn flips_unchecked(self, square: Square) -> SquareSet {
        self.flips_unchecked_with(AnyBackend::detect(), square)
    }

    /// [`flips_unchecked`](Self::flips_unchecked) on back end `b`.
    #[inline(always)]
    #[must_use]
    pub fn flips_unchecked_with<B: Backend>(self, b: B, square: Square) -> SquareSet {
        let Self { own, opponent } = self;
        SquareSet(
            on_backend!(b: B, |s, own, opponent, square| rays::flips(s, own, opponent, square)),
        )
    }

    /// The number of [`flips`](Self::flips). For the last square, [`last_flip_count`](Self::last_flip_count)
    /// is faster.
    #[inline]
    #[must_use]
    pub fn flip_count(self, square: Square) -> usize {
        self.flip_count_with(AnyBackend::detect(), square)
    }

    /// [`flip_count`](Self::flip_count) on back end `b`.
    #[inline(always)]
    #[must_use]
    pub fn flip_count_with<B: Backend>(self, b: B, square: Square) -> usize {
        let board = self;
        on_backend!(b: B, |s, board, square| board.flips_with(s, square).len())
    }

    /// Plays a move, gives the turn to the opponent and returns the flipped discs. A pass is legal
    /// only if it is forced and the game is not over. A refused move changes nothing.
    ///
    /// # Errors
    ///
    /// If the square is occupied or flips nothing, or the pass is not forced.
    #[inline]
    pub fn play(&mut self, mv: impl Into<Move>) -> Result<SquareSet, MoveError> {
        self.play_with(AnyBackend::detect(), mv)
    }

    /// [`play`](Self::play) on back end `b`.
    #[inline(always)]
    pub fn play_with<B: Backend>(
        &mut self,
        b: B,
        mv: impl Into<Move>,
    ) -> Result<SquareSet, MoveError> {
        let mv = mv.into();
        let flips = match mv {
            Move::Play(square) if self.occupied().contains(square) => Err(MoveError::Occupied),
            Move::Play(square) => Some(self.flips_unchecked_with(b, square))
                .filter(|f| !f.is_empty())
                .ok_or(MoveError::NoFlips),
            Move::Pass if !self.legal_moves_with(b).is_empty() => Err(MoveError::PassNotForced),
            Move::Pass if self.is_over_with(b) => Err(MoveError::GameOver),
            Move::Pass => Ok(SquareSet::EMPTY),
        }?;
        *self = self.after(mv, flips);
        Ok(flips)
    }

    /// Why the player to move may not play `mv`, if there is a reason.
    ///
    /// # Errors
    ///
    /// The one that [`play`](Self::play) would give.
    #[inline]
    pub fn check(self, mv: impl Into<Move>) -> Result<(), MoveError> {
        self.check_with(AnyBackend::detect(), mv)
    }

    /// [`check`](Self::check) on back end `b`.
    #[inline(always)]
    pub fn check_with<B: Backend>(mut self, b: B, mv: impl Into<Move>) -> Result<(), MoveError> {
        self.play_with(b, mv).map(drop)
    }

    /// [`play`](Self::play) for a move that you know is legal. After any other, results mean
    /// nothing, but nothing panics.
    #[inline]
    pub fn play_unchecked(&mut self, mv: impl Into<Move>) -> SquareSet {
        self.play_unchecked_with(AnyBackend::detect(), mv)
    }

    /// [`play_unchecked`](Self::play_unchecked) on back end `b`.
    #[inline(always)]
    pub fn play_unchecked_with<B: Backend>(&mut self, b: B, mv: impl Into<Move>) -> SquareSet {
        let mv = mv.into();
        let flips = match mv {
            Move::Play(square) => self.flips_unchecked_with(b, square),
            Move::Pass => SquareSet::EMPTY,
        };
        *self = self.after(mv, flips);
        flips
    }

    /// A copy of the board after [`play_unchecked`](Self::play_unchecked).
    #[inline]
    #[must_use]
    pub fn after_unchecked(self, mv: impl Into<Move>) -> Self {
        self.after_unchecked_with(AnyBackend::detect(), mv)
    }

    /// [`after_unchecked`](Self::after_unchecked) on back end `b`.
    #[inline(always)]
    #[must_use]
    pub fn after_unchecked_with<B: Backend>(mut self, b: B, mv: impl Into<Move>) -> Self {
        self.play_unchecked_with(b, mv);
        self
    }

    #[inline(always)]
    pub(crate) fn after(self, mv: Move, flips: SquareSet) -> Self {
        Self { own: self.opponent ^ flips.0, opponent: self.own | flips.0 | mv.bit() }
    }

    /// Takes back the last move, given the discs that it flipped.
    #[inline]
    pub fn undo(&mut self, mv: impl Into<Move>, flips: SquareSet) {
        let own = self.opponent & !(flips.0 | mv.into().bit());
        *self = Self { own, opponent: self.own | flips.0 };
    }

    /// Gives the turn to the opponent, whether or not there is a move.
    #[inline]
    pub const fn pass(&mut self) {
        *self = self.passed();
    }

    /// The same discs, from the opponent's side.
    #[inline]
    #[must_use]
    pub const fn passed(self) -> Self {
        Self { own: self.opponent, opponent: self.own }
    }

    /// Whether neither player has a move.
    #[inline]
    #[must_use]
    pub fn is_over(self) -> bool {
        self.is_over_with(AnyBackend::detect())
    }

    /// [`is_over`](Self::is_over) on back end `b`.
    #[inline(always)]
    #[must_use]
    pub fn is_over_with<B: Backend>(self, b: B) -> bool {
        self.legal_moves_with(b).is_empty() && self.passed().legal_moves_with(b).is_empty()
    }

    /// Own discs minus the opponent's.
    #[inline]
    #[must_use]
    pub const fn disc_difference(self) -> i32 {
        self.own.count_ones() as i32 - self.opponent.count_ones() as i32
    }

    /// The margin of the player to move if the game ends here: the winner gets the empty squares.
    #[inline]
    #[must_use]
    pub const fn final_score(self) -> i32 {
        let difference = self.disc_difference();
        difference + difference.signum() * self.empty().len() as i32
    }

    /// The board's image under a symmetry.
    #[inline]
    #[must_use]
    pub const fn transformed(self, symmetry: Symmetry) -> Self {
        Self {
            own: self.own().transformed(symmetry).0,
            opponent: self.opponent().transformed(symmetry).0,
        }
    }

    /// The least of the eight images, by own word and then the opponent's, and the first symmetry
    /// that gives it.
    #[must_use]
    pub fn canonical(self) -> (Self, Symmetry) {
        Symmetry::ALL.into_iter().fold((self, Symmetry::Identity), |least, symmetry| {
            let image = self.transformed(symmetry);
            if image < least.0 { (image, symmetry) } else { least }
        })
    }

    /// The transposition key: a hash that is the same in every release and on every target.
    #[inline]
    #[must_use]
    pub const fn key(self) -> u64 {
        mix(mix(self.own ^ 0x9E37_79B9_7F4A_7C15) ^ self.opponent)
    }

    /// The [`key`](Self::key) of the [canonical](Self::canonical) image.
    #[must_use]
    pub fn canonical_key(self) -> u64 {
        self.canonical().0.key()
    }
}

/// Why a move was refused.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum MoveError {
    /// The square has a disc.
    Occupied,
    /// The mailbox number is not a square.
    OffBoard,
    /// The disc would flip nothing.
    NoFlips,
    /// The player has a move, and so may not pass.
    PassNotForced,
    /// Neither player has a move, so there is no turn to pass.
    GameOver,
}

error_messages! { MoveError:
    Self::Occupied => "the square is occupied";
    Self::OffBoard => "the square is off the board";
    Self::NoFlips => "the move flips no disc";
    Self::PassNotForced => "a player who has a move may not pass";
    Self::GameOver => "the game is over";
}

/// Why words or cells do not make a board.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum SetupError {
    /// Both players have a disc on this square.
    Overlap(Square),
    /// This mailbox cell has a value that does not belong there.
    Cell(usize),
}

error_messages! { SetupError:
    Self::Overlap(square) => "both players have a disc on {square}";
    Self::Cell(cell) => "cell {cell} must be 0, 1 or 2 on the board and 3 off it";
}
