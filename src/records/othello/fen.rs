//! The board in PGN's `FEN` tag.

use alloc::{format, string::String};
use core::iter::repeat_n;

use super::obf::read_position;
use crate::othello::Position;
use crate::records::error::{Error, quoted};

/// Reads a board as in OBF, or as in chess: `8/8/8/3pP3/3Pp3/8/8/8 b - - 0 1`. There the rows run
/// from 8 to 1, a digit is so many empty squares, `p` is Black and `P` is White.
pub(super) fn read(text: &str) -> Result<Position, Error> {
    if !text.contains('/') {
        return read_position(text);
    }
    let mut fields = text.split_whitespace();
    let rows = fields.next().unwrap_or(text).rsplit('/');
    let count = rows.clone().count();
    if count != 8 {
        return Err(Error::new(format!("a FEN board has 8 rows; this has {count}")));
    }
    let cells: String = rows.map(read_row).collect::<Result<_, _>>()?;
    let side = fields.next().filter(|side| ["b", "w", "B", "W"].contains(side));
    let side = side.ok_or_else(|| Error::new("the side to move in FEN must be b or w"))?;
    read_position(&(cells + side))
}

/// The row in OBF's symbols.
fn read_row(row: &str) -> Result<String, Error> {
    let runs = row.bytes().map(|symbol| match symbol {
        b'p' => Some(repeat_n('X', 1)),
        b'P' => Some(repeat_n('O', 1)),
        b'1'..=b'8' => Some(repeat_n('-', usize::from(symbol - b'0'))),
        _ => None,
    });
    let cells: Option<String> = runs.map(|run| run.map(String::from_iter)).collect();
    cells.filter(|cells| cells.len() == 8).ok_or_else(|| {
        Error::new(format!("the FEN row {} is not 8 squares of p, P and digits", quoted(row)))
    })
}
