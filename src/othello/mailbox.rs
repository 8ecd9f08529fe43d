//! The board of Peter Norvig's "Paradigms of Artificial Intelligence Programming".

use core::fmt;

use super::{Board, MoveError, Position, SetupError, Square, SquareSet};
use crate::Color;

/// Peter Norvig's 10x10 board: slow, plain, and the reference for [`Board`].
///
/// Squares are the numbers 11 to 88, with the row in the tens and the column in the units. A ring
/// of outer cells stops every walk. [`Square`] converts between numbers and names such as `h8`.
///
/// ```
/// use rowbits::{Color, othello::Mailbox};
///
/// let mut board = Mailbox::START;
/// assert!(board.legal_moves(Color::Black).eq([34, 43, 56, 65]));
/// assert_eq!(board.bracketing_piece(Color::Black, 56, -1), Some(54));
/// board.play(Color::Black, 56)?;
/// assert_eq!(board.cells()[55], Mailbox::BLACK);
/// assert_eq!(board.next_to_play(Color::Black), Some(Color::White));
/// # Ok::<(), rowbits::othello::MoveError>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Mailbox([u8; 100]);

impl Mailbox {
    /// A square without a disc.
    pub const EMPTY: u8 = 0;
    /// A black disc.
    pub const BLACK: u8 = 1;
    /// A white disc.
    pub const WHITE: u8 = 2;
    /// A cell of the ring.
    pub const OUTER: u8 = 3;

    /// What to add to a square for each of its eight neighbours.
    pub const DIRECTIONS: [isize; 8] = [-11, -10, -9, -1, 1, 9, 10, 11];

    /// The start of a game: White on 44 and 55, Black on 45 and 54.
    pub const START: Self = {
        let mut cells = [Self::OUTER; 100];
        let mut cell = 0;
        while cell < 100 {
            cells[cell] = match cell {
                44 | 55 => Self::WHITE,
                45 | 54 => Self::BLACK,
                _ if Square::from_number(cell).is_some() => Self::EMPTY,
                _ => Self::OUTER,
            };
            cell += 1;
        }
        Self(cells)
    };

    /// A board with these cells, if the ring is outer and every square is empty or a disc.
    ///
    /// # Errors
    ///
    /// If a cell has a value that does not belong there.
    pub fn from_cells(cells: [u8; 100]) -> Result<Self, SetupError> {
        let is_wrong = |cell: &usize| match Square::from_number(*cell) {
            Some(_) => cells[*cell] > Self::WHITE,
            None => cells[*cell] != Self::OUTER,
        };
        (0..100).find(is_wrong).map_or(Ok(Self(cells)), |cell| Err(SetupError::Cell(cell)))
    }

    /// All 100 cells.
    #[must_use]
    pub const fn cells(&self) -> &[u8; 100] {
        &self.0
    }

    /// The 64 squares, from 11 to 88.
    pub fn squares() -> impl Iterator<Item = usize> {
        (11..=88).filter(|&cell| Square::from_number(cell).is_some())
    }

    /// `player`'s disc that ends a run of the opponent's discs starting next to `square`, along
    /// one of the [`DIRECTIONS`](Self::DIRECTIONS).
    #[must_use]
    pub fn bracketing_piece(
        &self,
        player: Color,
        square: usize,
        direction: isize,
    ) -> Option<usize> {
        if Square::from_number(square).is_none() || !Self::DIRECTIONS.contains(&direction) {
            return None;
        }
        let neighbor = square.wrapping_add_signed(direction);
        let mut cell = neighbor;
        while self.0[cell] == piece(player.opponent()) {
            cell = cell.wrapping_add_signed(direction);
        }
        (cell != neighbor && self.0[cell] == piece(player)).then_some(cell)
    }

    /// The squares that `player` would flip by moving on `square`: none if that is not legal.
    pub fn flips(&self, player: Color, square: usize) -> impl Iterator<Item = usize> + use<> {
        let board = *self;
        let is_empty = board.0.get(square) == Some(&Self::EMPTY);
        Self::DIRECTIONS.into_iter().filter(move |_| is_empty).flat_map(move |direction| {
            let bracket = board.bracketing_piece(player, square, direction);
            (1..)
                .map(move |steps| square.wrapping_add_signed(steps * direction))
                .take_while(move |&cell| bracket.is_some_and(|bracket| cell != bracket))
        })
    }

    /// Whether `player` may move on `square`.
    #[must_use]
    pub fn is_legal(&self, player: Color, square: usize) -> bool {
        self.flips(player, square).next().is_some()
    }

    /// The squares where `player` may move, in rising order.
    pub fn legal_moves(&self, player: Color) -> impl Iterator<Item = usize> + use<> {
        let board = *self;
        Self::squares().filter(move |&square| board.is_legal(player, square))
    }

    /// Puts `player`'s disc down and flips. A refused move changes nothing.
    ///
    /// # Errors
    ///
    /// If the square is off the board, is occupied or flips nothing.
    pub fn play(&mut self, player: Color, square: usize) -> Result<(), MoveError> {
        match self.0.get(square) {
            None | Some(&Self::OUTER) => return Err(MoveError::OffBoard),
            Some(&Self::EMPTY) if self.is_legal(player, square) => {}
            Some(&Self::EMPTY) => return Err(MoveError::NoFlips),
            Some(_) => return Err(MoveError::Occupied),
        }
        for cell in self.flips(player, square).chain([square]) {
            self.0[cell] = piece(player);
        }
        Ok(())
    }

    /// Who moves after `previous`: the opponent if it can, else `previous` again, else nobody.
    #[must_use]
    pub fn next_to_play(&self, previous: Color) -> Option<Color> {
        [previous.opponent(), previous].into_iter().find(|&p| self.legal_moves(p).next().is_some())
    }

    /// `player`'s discs minus the opponent's.
    #[must_use]
    pub fn disc_difference(&self, player: Color) -> i32 {
        let count = |color| self.0.iter().filter(|&&cell| cell == piece(color)).count() as i32;
        count(player) - count(player.opponent())
    }

    /// The same discs as bitboards.
    #[must_use]
    pub fn to_position(&self, to_move: Color) -> Position {
        let [own, opponent] = [to_move, to_move.opponent()].map(|color| {
            let squares = Self::squares().filter(|&square| self.0[square] == piece(color));
            squares.filter_map(Square::from_number).collect::<SquareSet>().bits()
        });
        Position::from_board(Board::new_unchecked(own, opponent), to_move)
    }
}

const fn piece(color: Color) -> u8 {
    match color {
        Color::Black => Mailbox::BLACK,
        Color::White => Mailbox::WHITE,
    }
}

impl From<Position> for Mailbox {
    fn from(position: Position) -> Self {
        Self(core::array::from_fn(|cell| match Square::from_number(cell) {
            Some(square) => position.get(square).map_or(Self::EMPTY, piece),
            None => Self::OUTER,
        }))
    }
}

/// Writes a diagram with coordinates, `X` for Black and `O` for White.
impl fmt::Display for Mailbox {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("  a b c d e f g h")?;
        for square in Self::squares() {
            if square % 10 == 1 {
                write!(f, "\n{}", square / 10)?;
            }
            let disc = Color::ALL.into_iter().find(|&color| piece(color) == self.0[square]);
            write!(f, " {}", Color::symbol(disc))?;
        }
        Ok(())
    }
}
