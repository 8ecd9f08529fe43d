//! OBF: a board on one line, then scores or a transcript, each after a `;`. The first `;` may be
//! left out.

use alloc::format;
use core::fmt;

use super::record::Record;
use super::transcript::{self, is_separator, one_move};
use crate::Color;
use crate::othello::{Board, Move, Position, SquareSet};
use crate::records::error::{Error, quoted};

/// The content that a character stands for.
fn cell(symbol: char) -> Option<Option<Color>> {
    match symbol {
        'X' | 'x' | 'B' | 'b' | '*' => Some(Some(Color::Black)),
        'O' | 'o' | 'W' | 'w' => Some(Some(Color::White)),
        '-' | '.' => Some(None),
        _ => None,
    }
}

/// Whether over two thirds of the line's start are symbols of a board. In a transcript at most half
/// are, as in `b3b2`.
pub(super) fn is_board(line: &str) -> bool {
    let start = || line.chars().filter(|&symbol| !is_separator(symbol)).take(16);
    3 * start().filter(|&symbol| cell(symbol).is_some()).count() > 2 * start().count()
}

/// 64 cells from a1, and the side to move.
pub(super) fn read_position(text: &str) -> Result<Position, Error> {
    let (mut discs, mut count, mut side) = ([0; 2], 0, None);
    for symbol in text.chars().filter(|&symbol| !is_separator(symbol)) {
        side = cell(symbol)
            .ok_or_else(|| Error::new(format!("{symbol:?} is not a disc or an empty square")))?;
        if let Some(color) = side.filter(|_| count < 64) {
            discs[color as usize] |= 1 << count;
        }
        count += 1;
    }
    if count != 65 {
        return Err(Error::new(format!(
            "a board has 65 symbols, 64 squares and the side to move; this has {count}"
        )));
    }
    let to_move = side.ok_or_else(|| Error::new("the side to move must be X or O"))?;
    let board = Board::new_unchecked(discs[to_move as usize], discs[to_move.opponent() as usize]);
    Ok(Position::from_board(board, to_move))
}

/// The board that the text starts with, and the score or the moves after it.
fn split_position(text: &str) -> Result<(Position, &str), Error> {
    // The board ends before the first word that is not all cells, such as `b5` or `-4`.
    let stray = text.find(|symbol| !is_separator(symbol) && cell(symbol).is_none());
    let board = stray.map_or(text, |at| text[..at].trim_end_matches(|c| !is_separator(c)));
    let rest = text[board.len()..].trim_end_matches(is_separator);
    let words = || board.split(is_separator).filter(|word| !word.is_empty());
    let count: usize = words().map(str::len).sum();
    // A last symbol that stands apart from the others is the side to move, after a cell too few.
    let ends_with_side =
        words().next_back().is_some_and(|last| last.len() == 1) && words().count() < 64;
    let position = match count {
        // Egaroucid's training data gives the player to move as X.
        64 if !ends_with_side && rest.parse::<i32>().is_ok() => read_position(&format!("{board}X")),
        ..64 => read_position(text),
        _ => read_position(board),
    };
    Ok((position?, rest))
}

pub(super) fn read(line: &str) -> Result<Record, Error> {
    let (start, entries) = line.split_once(';').unwrap_or((line, ""));
    let (position, first_entry) = split_position(start)?;
    let mut record = Record::new(position);
    for entry in [first_entry].into_iter().chain(entries.split(';').map(str::trim)) {
        let malformed =
            || Error::new(format!("expected a score such as G8:+18, found {}", quoted(entry)));
        if let Some((mv, score)) = entry.split_once(':') {
            let (mv, score) = one_move(mv).zip(score.trim().parse().ok()).ok_or_else(malformed)?;
            record.add_score(mv, score)?;
        } else if let Ok(score) = entry.parse() {
            if !(-64..=64).contains(&score) || record.score.replace(score).is_some() {
                return Err(Error::new("a board has one score of its own, from -64 to 64"));
            }
        } else {
            transcript::play(&mut record, entry)?;
        }
    }
    Ok(record)
}

/// Writes a game from the usual start as a transcript that leaves out all but a last pass, with its
/// result if it is over. Any other record is written as OBF.
impl fmt::Display for Record {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if self.end().is_over() && self.stated.outranks_board() {
            return f.write_str(&self.to_ggf());
        }
        let (start, has_moves) = (self.start(), !self.moves().is_empty());
        let has_scores = self.score().is_some() || !self.scores().is_empty();
        if start == Position::START && has_moves && !has_scores {
            return transcript::write(f, self);
        }
        for square in !SquareSet::EMPTY {
            write!(f, "{}", start.get(square).map_or('-', |disc| Color::symbol(Some(disc))))?;
        }
        write!(f, " {};", Color::symbol(Some(start.to_move())))?;
        self.score().map_or(Ok(()), |score| write!(f, " {score:+};"))?;
        self.scores().iter().try_for_each(|&(mv, score)| match mv {
            Move::Play(square) => write!(f, " {}:{score:+};", format!("{square}").to_uppercase()),
            Move::Pass => write!(f, " PS:{score:+};"),
        })?;
        if has_moves {
            f.write_str(" ")?;
        }
        transcript::write(f, self)
    }
}
