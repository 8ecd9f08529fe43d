//! Boards and positions as text.

use core::{fmt, str::FromStr};

use super::{Board, Mailbox, Position};
use crate::Color;
use crate::common::error::error_messages;

/// Writes the board as a [`Mailbox`] does, then a line such as `Black to move`.
impl fmt::Display for Position {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let player = if self.to_move() == Color::Black { "Black" } else { "White" };
        write!(f, "{}\n{player} to move", Mailbox::from(*self))
    }
}

/// Writes a diagram with `X` for the player to move.
impl fmt::Display for Board {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        Mailbox::from(Position::from_board(*self, Color::Black)).fmt(f)
    }
}

/// Reads 64 cells from `a1`, with `X x B b *` for Black, `O o W w` for White and `- .` for empty
/// squares. White space, column letters and row numbers are optional. Then comes the player to
/// move, as one more disc or as `White to move`; without that it is Black.
///
/// ```
/// use rowbits::othello::Position;
///
/// let one_line = "---------------------------OX------XO--------------------------- X";
/// assert_eq!(one_line.parse(), Ok(Position::START));
/// assert_eq!(Position::START.to_string().parse(), Ok(Position::START));
/// ```
impl FromStr for Position {
    type Err = ParseBoardError;

    fn from_str(text: &str) -> Result<Self, ParseBoardError> {
        let (mut discs, mut cells, mut turn) = ([0; 2], 0, None);
        for line in text.trim_start_matches('\u{FEFF}').split(['\n', '\r']) {
            let symbols = || line.chars().filter(|symbol| !symbol.is_whitespace());
            let reads = |word: &str| symbols().map(|c| c.to_ascii_lowercase()).eq(word.chars());
            if reads("abcdefgh") {
                continue;
            }
            let named = [("blacktomove", "X"), ("whitetomove", "O")];
            let named = named.into_iter().find(|&(words, _)| cells == 64 && reads(words));
            for symbol in named.map_or(line, |(_, disc)| disc).chars() {
                let disc = match symbol {
                    'X' | 'x' | 'B' | 'b' | '*' => Some(Color::Black),
                    'O' | 'o' | 'W' | 'w' => Some(Color::White),
                    '-' | '.' => None,
                    // A number stands before or after its own row, so a slip cannot hide in one.
                    '1'..='8'
                        if cells % 8 == 0
                            && (cells / 8..=cells / 8 + 1).contains(&(symbol as u32 - 48)) =>
                    {
                        continue;
                    }
                    _ if symbol.is_whitespace() => continue,
                    _ => return Err(ParseBoardError::Symbol(symbol)),
                };
                match disc {
                    Some(color) if cells < 64 => discs[color as usize] |= 1 << cells,
                    None if cells < 64 => {}
                    Some(color) if turn.is_none() => turn = Some(color),
                    _ => return Err(ParseBoardError::TooManyCells),
                }
                cells = 64.min(cells + 1);
            }
        }
        if cells < 64 {
            return Err(ParseBoardError::TooFewCells);
        }
        let mut position = Self::from_board(Board::new_unchecked(discs[0], discs[1]), Color::Black);
        position.set_to_move(turn.unwrap_or(Color::Black));
        Ok(position)
    }
}

/// Reads a [`Position`], and keeps the discs from the side of its player to move.
impl FromStr for Board {
    type Err = ParseBoardError;

    fn from_str(text: &str) -> Result<Self, ParseBoardError> {
        text.parse().map(|position: Position| position.board())
    }
}

/// Why text is not a diagram.
// Not `DiagramError`, which would clash with Go's in a program that imports all of both modules.
#[doc(alias = "DiagramError")]
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum ParseBoardError {
    /// This character has no meaning where it stands.
    Symbol(char),
    /// There are fewer than 64 cells.
    TooFewCells,
    /// More than the player to move follows the 64 cells.
    TooManyCells,
}

error_messages! { ParseBoardError:
    Self::Symbol(symbol) => "{symbol:?} is not a disc, an empty square or this row's number";
    Self::TooFewCells => "the board has fewer than 64 cells";
    Self::TooManyCells => "only the player to move may follow the 64 cells";
}
