//! Othello records: transcripts and OBF boards, one a line.
//!
//! ```
//! use rowbits::records::othello::{Reader, Record};
//!
//! let record = Reader::new("1. F5 D6 2. C3".as_bytes()).next().unwrap()?;
//! assert_eq!(record.to_string(), "f5d6c3");
//! let obf = Record::from_position(record.end(), &[])?.to_string();
//! assert_eq!(obf.parse::<Record>()?.end(), record.end());
//! # Ok::<(), rowbits::records::Error>(())
//! ```

use alloc::{format, string::String, vec::Vec};
use core::{fmt, iter::FusedIterator, str::FromStr};
use std::io::Read;

use super::{Error, error::quoted, input::Decoded};
use crate::Color;
use crate::othello::{Board, Move, Position, SquareSet};

const LINE_LIMIT: (usize, &str) = (1 << 20, "a line");

/// One game from the start, or one board. It prints as a transcript or as OBF.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Record {
    start: Position,
    end: Position,
    moves: Vec<Move>,
    discs: Option<[u32; 2]>,
    scores: Vec<(Move, i32)>,
}

impl Record {
    /// A game from the usual start. Forced passes may be left out; any illegal move is an error.
    pub fn from_moves(moves: &[Move]) -> Result<Self, Error> {
        let mut record = Self::from_position(Position::START, &[])?;
        moves.iter().try_for_each(|&mv| record.play(mv)).map_err(Error::new)?;
        Ok(record)
    }

    /// A board, with scores from -64 to 64 for any of its legal moves.
    pub fn from_position(position: Position, scores: &[(Move, i32)]) -> Result<Self, Error> {
        for (index, &(mv, score)) in scores.iter().enumerate() {
            if scores[..index].iter().any(|&(earlier, _)| earlier == mv) {
                return Err(Error::new(format!("{mv} has two scores")));
            }
            { position }
                .play(mv)
                .map_err(|error| Error::new(format!("scored move {mv}: {error}")))?;
            if !(-64..=64).contains(&score) {
                return Err(Error::new(format!("the score of {mv} is not from -64 to 64")));
            }
        }
        let scores = scores.into();
        Ok(Self { start: position, end: position, moves: Vec::new(), discs: None, scores })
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

    /// Black's and White's discs as a transcript's trailing `34-30` states them.
    #[must_use]
    pub const fn result(&self) -> Option<[u32; 2]> {
        self.discs
    }

    /// A board's moves with their scores for the player to move, in the file's order.
    #[must_use]
    pub fn scores(&self) -> &[(Move, i32)] {
        &self.scores
    }

    fn play(&mut self, mv: Move) -> Result<(), String> {
        let is_stuck = self.end.legal_moves().is_empty();
        let number = self.moves.iter().filter_map(|mv| mv.square()).count() + 1;
        if is_stuck && self.end.is_over() {
            // Some programs close a game with passes.
            return mv
                .square()
                .map_or(Ok(()), |_| Err(format!("move {number}, {mv}: the game is over")));
        }
        if is_stuck && mv != Move::Pass {
            self.play(Move::Pass)?;
        }
        let player = self.end.to_move();
        self.end.play(mv).map_err(|error| format!("move {number}, {player} {mv}: {error}"))?;
        self.moves.push(mv);
        Ok(())
    }
}

fn is_separator(character: char) -> bool {
    character.is_whitespace() || ",;\u{FEFF}".contains(character)
}

fn split_number(text: &str) -> Option<(u32, &str)> {
    let rest = text.trim_start_matches(|c: char| c.is_ascii_digit());
    Some((text[..text.len() - rest.len()].parse().ok()?, rest))
}

fn read_transcript(mut text: &str) -> Result<Record, Error> {
    let mut record = Record::from_moves(&[])?;
    loop {
        text = text.trim_start_matches(is_separator);
        if text.is_empty() {
            break;
        }
        let unexpected = || Error::new(format!("expected a move, found {}", quoted(text)));
        if let Some((number, rest)) = split_number(text) {
            if let Some(rest) = rest.strip_prefix('.') {
                text = rest.trim_start_matches('.');
                continue;
            }
            let second =
                rest.trim_start().strip_prefix('-').and_then(|t| split_number(t.trim_start()));
            let (white, _) =
                second.filter(|(_, rest)| rest.chars().all(is_separator)).ok_or_else(unexpected)?;
            if number.saturating_add(white) > 64 {
                return Err(Error::new(format!("the result {number}-{white} has over 64 discs")));
            }
            record.discs = Some([number, white]);
            break;
        }
        let mut spellings = [4, 2].into_iter().filter_map(|length| text.split_at_checked(length));
        let found = spellings.find_map(|(name, rest)| Some((name.parse().ok()?, rest)));
        let (mv, rest) = found.ok_or_else(unexpected)?;
        record.play(mv).map_err(Error::new)?;
        text = rest;
    }
    if record.moves.is_empty() { Err(Error::new("the line has no move")) } else { Ok(record) }
}

/// The content that an OBF character stands for.
fn cell(symbol: char) -> Option<Option<Color>> {
    match symbol {
        'X' | 'x' | 'B' | 'b' | '*' => Some(Some(Color::Black)),
        'O' | 'o' | 'W' | 'w' => Some(Some(Color::White)),
        '-' | '.' => Some(None),
        _ => None,
    }
}

fn read_board(text: &str) -> Result<Record, Error> {
    let (board, scores) = text.split_once(';').unwrap_or((text, ""));
    let cells = board.chars().filter(|&symbol| !is_separator(symbol)).map(|symbol| {
        cell(symbol)
            .ok_or_else(|| Error::new(format!("{symbol:?} is not a disc or an empty square")))
    });
    let cells = cells.collect::<Result<Vec<_>, _>>()?;
    let Some((&side, cells)) = cells.split_last().filter(|(_, cells)| cells.len() == 64) else {
        let found = cells.len();
        return Err(Error::new(format!(
            "a board has 65 symbols, 64 squares and the side to move; this has {found}"
        )));
    };
    let to_move = side.ok_or_else(|| Error::new("the side to move must be X or O"))?;
    let discs =
        |color| cells.iter().rfold(0, |bits, &cell| bits << 1 | u64::from(cell == Some(color)));
    let board = Board::new_unchecked(discs(to_move), discs(to_move.opponent()));

    let scores = scores.split(';').map(str::trim).filter(|entry| !entry.is_empty()).map(|entry| {
        let parts = entry.split_once(':');
        let parsed =
            parts.and_then(|(mv, score)| mv.trim().parse().ok().zip(score.trim().parse().ok()));
        parsed.ok_or_else(|| {
            Error::new(format!("expected a score such as G8:+18, found {}", quoted(entry)))
        })
    });
    Record::from_position(
        Position::from_board(board, to_move),
        &scores.collect::<Result<Vec<_>, _>>()?,
    )
}

/// Reads one line: a transcript or a board.
impl FromStr for Record {
    type Err = Error;

    fn from_str(line: &str) -> Result<Self, Error> {
        let line = line.split('%').next().unwrap_or(line);
        // At most half of a transcript's characters are also board symbols.
        let start = || line.chars().filter(|&symbol| !is_separator(symbol)).take(16);
        if 3 * start().filter(|&symbol| cell(symbol).is_some()).count() > 2 * start().count() {
            read_board(line)
        } else {
            read_transcript(line)
        }
    }
}

/// Writes a game as a transcript that leaves out all but a last pass, with its result if it is over. A record without
/// moves is written as OBF.
impl fmt::Display for Record {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if self.moves.is_empty() {
            for square in !SquareSet::EMPTY {
                write!(
                    f,
                    "{}",
                    self.start.get(square).map_or('-', |disc| Color::symbol(Some(disc)))
                )?;
            }
            write!(f, " {};", Color::symbol(Some(self.start.to_move())))?;
            return self.scores.iter().try_for_each(|&(mv, score)| match mv {
                Move::Play(square) => {
                    write!(f, " {}:{score:+};", format!("{square}").to_uppercase())
                }
                Move::Pass => write!(f, " PS:{score:+};"),
            });
        }
        self.moves
            .iter()
            .filter_map(|mv| mv.square())
            .try_for_each(|square| write!(f, "{square}"))?;
        if self.moves.last() == Some(&Move::Pass) {
            f.write_str("pa")?;
        }
        let black = (32 + self.end.final_score() / 2) as u32;
        match self.discs.or(self.end.is_over().then_some([black, 64 - black])) {
            Some([black, white]) => write!(f, " {black}-{white}"),
            None => Ok(()),
        }
    }
}

/// The records of a file, one a line. Blank lines and those that start with `%` or `#` are skipped.
///
/// It yields at least one item: input without a record is an error. It buffers for itself.
#[derive(Debug)]
pub struct Reader<R> {
    input: Decoded<R>,
    offset: usize,
    has_yielded: bool,
    is_done: bool,
}

impl<R: Read> Reader<R> {
    /// Reads from a file, a byte slice or any other source.
    pub fn new(source: R) -> Self {
        Self {
            input: Decoded::new(source, LINE_LIMIT),
            offset: 0,
            has_yielded: false,
            is_done: false,
        }
    }

    fn next_record(&mut self) -> Option<Result<Record, Error>> {
        while self.input.get(self.offset).is_some() {
            self.input.release(self.offset);
            let (start, line) = (self.offset, self.input.line(self.offset));
            let end = self.input.skip(start, |byte| !b"\r\n".contains(&byte));
            self.offset = end + 1;
            let text = String::from_utf8_lossy(self.input.slice(start..end));
            let text = text.trim_start_matches(is_separator);
            if !text.is_empty() && !text.starts_with(['%', '#']) {
                return Some(text.parse().map_err(|error: Error| Error::at(line, error.cause)));
            }
        }
        (!self.has_yielded).then(|| Err(Error::new("the input has no game or board")))
    }
}

impl<R: Read> Iterator for Reader<R> {
    type Item = Result<Record, Error>;

    fn next(&mut self) -> Option<Self::Item> {
        let item = if self.is_done { None } else { self.next_record() };
        let failure = self.input.take_failure();
        (self.has_yielded, self.is_done) = (true, item.is_none() || failure.is_some());
        failure.map(Err).or(item)
    }
}

impl<R: Read> FusedIterator for Reader<R> {}
