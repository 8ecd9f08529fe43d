//! Boards and positions as text.

use core::{fmt, str::FromStr};

use crate::Color;
use crate::error::error_messages;
use crate::go::coords::COLUMN_LETTERS;
use crate::go::coords::bit_layout::SIDE;
use crate::go::{Board, Point, Position, SetupError, Size};

/// Writes a diagram with coordinates, `X` for Black and `O` for White.
impl fmt::Display for Board {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("  ")?;
        for &letter in &COLUMN_LETTERS[..self.size.width()] {
            write!(f, " {}", char::from(letter))?;
        }
        for point in self.size.iter() {
            if point.x() == 0 {
                write!(f, "\n{:2}", self.size.height() - point.y())?;
            }
            write!(f, " {}", Color::symbol(self.get(point)))?;
        }
        Ok(())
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

/// Reads a diagram: one line a row, with `X x # @ B` for Black, `O o W` for White and `. +` for
/// empty points. Spaces, coordinates and a frame are optional.
impl FromStr for Board {
    type Err = DiagramError;

    fn from_str(text: &str) -> Result<Self, DiagramError> {
        Diagram::read(text)?.board()
    }
}

/// Reads a diagram as [`Board`] does, with the last line that `Display` writes. Without that line
/// Black is to move.
impl FromStr for Position {
    type Err = DiagramError;

    fn from_str(text: &str) -> Result<Self, DiagramError> {
        let diagram = Diagram::read(text)?;
        let board = diagram.board()?;
        let (line, to_move, ko) = diagram.turn.unwrap_or((diagram.last_row, Color::Black, None));
        let fail = |line, fault| DiagramError { line, fault };
        let mut position = Self::from_board(board, to_move).map_err(|error| {
            let y = if let SetupError::NoLiberties(at, _) = error { at.y() } else { 0 };
            fail(diagram.rows[y].line, Fault::Setup(error))
        })?;
        let ko = ko.map(|name| board.size.parse_point(name)).transpose();
        let ko = ko.map_err(|_| fail(line, Fault::Turn))?;
        position.set_ko(ko).map_err(|error| fail(line, Fault::Setup(error)))?;
        Ok(position)
    }
}

#[derive(Clone, Copy, Default)]
struct Row {
    stones: [u32; 2],
    width: usize,
    number: Option<usize>,
    line: usize,
}

#[derive(Default)]
struct Diagram<'a> {
    rows: [Row; SIDE],
    height: usize,
    last_row: usize,
    /// The line of column letters, and how many it has.
    header: Option<(usize, usize)>,
    turn: Option<(usize, Color, Option<&'a str>)>,
}

impl<'a> Diagram<'a> {
    fn read(text: &'a str) -> Result<Self, DiagramError> {
        let text = text.trim_start_matches('\u{FEFF}');
        let line_end = if text.contains('\n') { '\n' } else { '\r' };
        let mut diagram = Self::default();
        for (line, text) in (1..).zip(text.split(line_end)) {
            diagram.read_line(line, text.trim()).map_err(|fault| DiagramError { line, fault })?;
        }
        Ok(diagram)
    }

    fn read_line(&mut self, line: usize, text: &'a str) -> Result<(), Fault> {
        let is_frame = text.contains("--") && text.chars().all(|c| "-+| ".contains(c));
        if text.is_empty() || is_frame {
            return Ok(());
        }
        if self.turn.is_some() {
            return Err(Fault::AfterEnd);
        }
        if let Some(columns) = count_column_letters(text) {
            self.header = Some((line, columns));
        } else if let Some((color, rest)) = split_player(text) {
            let ko = rest.strip_prefix(", ko at ");
            if ko.is_none() && !rest.is_empty() {
                return Err(Fault::Turn);
            }
            self.turn = Some((line, color, ko));
        } else {
            let row = read_row(line, text)?;
            // Without numbers, a gap may as well separate two diagrams.
            if self.height > 0 && row.number.is_none() && line != self.last_row + 1 {
                return Err(Fault::AfterEnd);
            }
            if self.height > 0 && row.width != self.rows[0].width {
                return Err(Fault::Width { expected: self.rows[0].width, found: row.width });
            }
            *self.rows.get_mut(self.height).ok_or(Fault::TooLarge)? = row;
            self.height += 1;
            self.last_row = line;
        }
        Ok(())
    }

    fn board(&self) -> Result<Board, DiagramError> {
        let rows = &self.rows[..self.height];
        let width = self.rows[0].width;
        let size = Size::new(width, rows.len())
            .map_err(|_| DiagramError { line: self.last_row.max(1), fault: Fault::NoRows })?;
        if let Some((line, found)) = self.header.filter(|&(_, columns)| columns != width) {
            return Err(DiagramError { line, fault: Fault::Width { expected: width, found } });
        }
        let counts_up = rows[0].number == Some(1);
        let mut board = Board::new(size);
        for (y, row) in rows.iter().enumerate() {
            let expected = if counts_up { y + 1 } else { rows.len() - y };
            if row.number.is_some_and(|number| number != expected) {
                return Err(DiagramError { line: row.line, fault: Fault::Number { expected } });
            }
            for (stones, bits) in board.stones.iter_mut().zip(row.stones) {
                stones.extend((0..width).filter(|x| bits >> x & 1 != 0).map(|x| Point::at(x, y)));
            }
        }
        Ok(board)
    }
}

/// The length of a line that reads `A B C ...`, with or without `I`.
fn count_column_letters(text: &str) -> Option<usize> {
    let letters = || text.chars().filter(|c| !c.is_whitespace()).map(|c| c.to_ascii_uppercase());
    let count = letters().count();
    let alphabet = || ('A'..='Z').take(count + 1);
    let matches = letters().eq(alphabet().take(count))
        || letters().eq(alphabet().filter(|&letter| letter != 'I').take(count));
    matches.then_some(count)
}

/// The player that a line such as `Black to move` names, and the rest of the line.
pub(crate) fn split_player(text: &str) -> Option<(Color, &str)> {
    let (start, rest) = text.split_at_checked("Black to move".len())?;
    let names = [(Color::Black, "black to move"), (Color::White, "white to move")];
    let (color, _) = names.into_iter().find(|(_, name)| start.eq_ignore_ascii_case(name))?;
    Some((color, rest))
}

fn read_row(line: usize, text: &str) -> Result<Row, Fault> {
    let is_digit = |c: char| c.is_ascii_digit();
    let after_left = text.trim_start_matches(is_digit);
    let cells = after_left.trim_end_matches(is_digit);
    let (left, right) = (&text[..text.len() - after_left.len()], &after_left[cells.len()..]);
    let label = if left.is_empty() { right } else { left };
    // A stray `0` at a row's end is more likely a mistyped stone than a coordinate.
    if label.starts_with('0') && label.len() == 1 || !right.is_empty() && right != label {
        return Err(Fault::Symbol(right.chars().next().unwrap_or('0')));
    }
    let number = (!label.is_empty()).then(|| label.parse().unwrap_or(usize::MAX));
    let mut row = Row { line, number, ..Row::default() };
    for symbol in cells.chars().filter(|&c| !c.is_whitespace() && !"|()".contains(c)) {
        if row.width == SIDE {
            return Err(Fault::TooLarge);
        }
        match symbol {
            'X' | 'x' | '#' | '@' | 'B' => row.stones[0] |= 1 << row.width,
            'O' | 'o' | 'W' => row.stones[1] |= 1 << row.width,
            '.' | '+' => {}
            _ => return Err(Fault::Symbol(symbol)),
        }
        row.width += 1;
    }
    Ok(row)
}

/// Why text is not a diagram. It prints the line and the cause.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct DiagramError {
    pub(crate) line: usize,
    pub(crate) fault: Fault,
}

impl DiagramError {
    /// The line of the fault, from 1.
    #[must_use]
    pub const fn line(&self) -> usize {
        self.line
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Fault {
    NoRows,
    TooLarge,
    AfterEnd,
    Turn,
    Symbol(char),
    Width { expected: usize, found: usize },
    Number { expected: usize },
    Setup(SetupError),
}

impl fmt::Display for Fault {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::NoRows => f.write_str("the diagram has no points"),
            Self::TooLarge => f.write_str("the diagram is larger than 21x21"),
            Self::AfterEnd => f.write_str("more text after the end of the diagram"),
            Self::Turn => f.write_str("expected a line such as \"White to move, ko at D4\""),
            Self::Symbol(symbol) => write!(f, "{symbol:?} is not a stone or an empty point"),
            Self::Width { expected, found } => {
                write!(f, "{found} columns, where the first row has {expected}")
            }
            Self::Number { expected } => {
                write!(f, "expected row number {expected}: a row is missing or misnumbered")
            }
            Self::Setup(error) => error.fmt(f),
        }
    }
}

error_messages! { DiagramError:
    Self { line, fault } => "line {line}: {fault}";
}
