//! Boards and positions as text.

mod error;
mod line;
mod turn;

use core::{fmt, str::FromStr};

pub use error::DiagramError;
use error::Fault;
use line::{Line, Row, Text};
use turn::Turn;

use crate::Color;
use crate::go::coords::bit_layout::SIDE;
use crate::go::{Board, Point, Position, SetupError, Size};

/// Writes a diagram with coordinates, `X` for Black and `O` for White.
impl fmt::Display for Board {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.size.draw(f, |point| Color::symbol(self.get(point)))
    }
}

impl fmt::Debug for Board {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "\n{self}")
    }
}

/// Writes the board, then a line such as `White to move, ko at D4`.
impl fmt::Display for Position {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let player = if self.to_move() == Color::Black { "Black" } else { "White" };
        write!(f, "{}\n{player} to move", self.board())?;
        self.ko().map_or(Ok(()), |ko| write!(f, ", ko at {}", self.size().name(ko)))
    }
}

/// Reads a diagram: one line a row, with `X x # @ B` for Black, `O o W` for White and `. + ,` for
/// empty points. Spaces, coordinates, a frame and text around the rows are optional, so the boards
/// of GNU Go, KataGo and Sensei's Library are read as they are.
impl FromStr for Board {
    type Err = DiagramError;

    fn from_str(text: &str) -> Result<Self, DiagramError> {
        Diagram::read(text)?.board()
    }
}

/// Reads a diagram as [`Board`] does. The line that `Display` writes, `Next player: White` or `$$W`
/// names the player. Otherwise Black is to move.
impl FromStr for Position {
    type Err = DiagramError;

    fn from_str(text: &str) -> Result<Self, DiagramError> {
        let diagram = Diagram::read(text)?;
        let board = diagram.board()?;
        let fail = |line, fault| DiagramError { line, fault };
        if let Some(line) = diagram.contradiction {
            return Err(fail(line, Fault::TwoPlayers));
        }
        let to_move = diagram.turn.map_or(Color::Black, |turn| turn.player);
        let mut position = Self::from_board(board, to_move).map_err(|error| {
            let y = if let SetupError::NoLiberties(at, _) = error { at.y() } else { 0 };
            fail(diagram.rows[y].0, Fault::Setup(error))
        })?;
        if let Some((line, name)) = diagram.ko {
            let ko = board.size.parse_point(name).map_err(|_| fail(line, Fault::Turn))?;
            position.set_ko(Some(ko)).map_err(|error| fail(line, Fault::Setup(error)))?;
        }
        Ok(position)
    }
}

/// Each `usize` beside a value is its line.
#[derive(Default)]
struct Diagram<'a> {
    rows: [(usize, Row); SIDE],
    height: usize,
    /// The line of column letters, and how many it has.
    letters: Option<(usize, usize)>,
    /// The lines of the edges above and below the rows.
    edges: [Option<usize>; 2],
    /// The text nearest to the rows, above and below them.
    above: Option<(usize, Text)>,
    below: Option<(usize, Text)>,
    /// The first text that does not name the player.
    remark: Option<(usize, Text)>,
    turn: Option<Turn<'a>>,
    ko: Option<(usize, &'a str)>,
    /// A line that names the other player.
    contradiction: Option<usize>,
}

impl<'a> Diagram<'a> {
    fn read(text: &'a str) -> Result<Self, DiagramError> {
        let text = text.trim_start_matches('\u{FEFF}');
        let line_end = if text.contains('\n') { '\n' } else { '\r' };
        let mut diagram = Self::default();
        for (line, text) in (1..).zip(text.split(line_end)) {
            let turn = Turn::find(text);
            if let Some(turn) = turn {
                diagram.add_turn(line, turn).map_err(|fault| DiagramError { line, fault })?;
            }
            match Line::read(text) {
                Line::Blank => {}
                Line::Edge => diagram.edges[usize::from(diagram.height > 0)] = Some(line),
                Line::Letters(columns) => diagram.letters = Some((line, columns)),
                Line::Row(row) => diagram.add_row(line, row)?,
                Line::Text(text) => diagram.add_text(line, text, turn.is_some())?,
            }
        }
        Ok(diagram)
    }

    /// A line of its own outranks a mention in a title.
    fn add_turn(&mut self, line: usize, turn: Turn<'a>) -> Result<(), Fault> {
        self.ko = turn.ko()?.map(|name| (line, name)).or(self.ko);
        match self.turn {
            Some(known) if known.is_statement == turn.is_statement => {
                self.contradiction =
                    self.contradiction.or((known.player != turn.player).then_some(line));
            }
            Some(known) if known.is_statement => {}
            _ => (self.turn, self.contradiction) = (Some(turn), None),
        }
        Ok(())
    }

    fn add_text(
        &mut self,
        line: usize,
        text: Text,
        names_player: bool,
    ) -> Result<(), DiagramError> {
        if !names_player {
            self.remark.get_or_insert((line, text));
        }
        if self.height == 0 {
            self.above = Some((line, text));
        } else if self.below.is_none() {
            self.below = Some((line, text));
            self.refuse_bad_row(self.below)?;
        }
        Ok(())
    }

    /// Taking a mistyped first or last row for a remark would quietly shrink the board.
    fn refuse_bad_row(&self, text: Option<(usize, Text)>) -> Result<(), DiagramError> {
        match text.filter(|(_, text)| text.is_bad_row(self.rows[0].1.width)) {
            Some((line, text)) => Err(DiagramError { line, fault: text.fault }),
            None => Ok(()),
        }
    }

    fn add_row(&mut self, line: usize, row: Row) -> Result<(), DiagramError> {
        let fail = |fault| DiagramError { line, fault };
        if let Some(&(last_line, last)) = self.rows[..self.height].last() {
            // Without numbers, a gap may as well separate two diagrams.
            if self.below.is_some() || row.number.is_none() && line != last_line + 1 {
                return Err(fail(Fault::AfterEnd));
            }
            if row.width != last.width {
                return Err(fail(Fault::Width { expected: last.width, found: row.width }));
            }
        }
        *self.rows.get_mut(self.height).ok_or(fail(Fault::TooLarge))? = (line, row);
        self.height += 1;
        self.refuse_bad_row(self.above)
    }

    fn board(&self) -> Result<Board, DiagramError> {
        let (rows, first) = (&self.rows[..self.height], self.rows[0].1);
        // One bare line such as `...` among other text is no board.
        if let Some((line, text)) = self.remark
            && (rows.is_empty() || rows.len() == 1 && first.number.is_none() && !first.is_framed)
        {
            return Err(DiagramError { line, fault: text.fault });
        }
        let width = first.width;
        let size = Size::new(width, rows.len())
            .map_err(|_| DiagramError { line: 1, fault: Fault::NoRows })?;
        if let [Some(line), None] | [None, Some(line)] = self.edges {
            return Err(DiagramError { line, fault: Fault::Partial });
        }
        if let Some((line, found)) = self.letters.filter(|&(_, columns)| columns != width) {
            return Err(DiagramError { line, fault: Fault::Width { expected: width, found } });
        }
        let counts_up = first.number == Some(1);
        let mut board = Board::new(size);
        for (y, &(line, row)) in rows.iter().enumerate() {
            let expected = if counts_up { y + 1 } else { rows.len() - y };
            if row.number.is_some_and(|number| number != expected) && !row.may_be_mark {
                return Err(DiagramError { line, fault: Fault::Number { expected } });
            }
            for (stones, bits) in board.stones.iter_mut().zip(row.stones) {
                stones.extend((0..width).filter(|x| bits >> x & 1 != 0).map(|x| Point::at(x, y)));
            }
        }
        Ok(board)
    }
}

/// Whether a line is text that is nothing like a row.
#[cfg(feature = "records")]
pub(crate) fn is_prose(line: &str) -> bool {
    Line::read(line).is_prose()
}

#[cfg(feature = "records")]
pub(crate) fn names_player(line: &str) -> bool {
    Turn::find(line).is_some()
}

/// Whether a line starts by naming the player.
#[cfg(feature = "records")]
pub(crate) fn is_turn_line(line: &str) -> bool {
    Turn::find(line).is_some_and(|turn| turn.is_statement)
}
