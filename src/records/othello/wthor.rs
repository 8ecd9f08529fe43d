//! WTHOR bases (`.wtb`): a header, then games of one length.

use alloc::format;

use super::record::Record;
use crate::othello::{Position, Square};
use crate::records::{Error, input::Input};

const HEADER: usize = 16;
const GAME: usize = 68;
/// What fills the unused moves of a game: 0, or 92 in the bases that Edax writes.
const ENDS: [u8; 2] = [0, 92];

/// The top byte of the game count is zero, as are others near it. Text has no zero bytes.
pub(super) fn is_base(input: &mut Input<'_>) -> bool {
    let zeros = (0..HEADER).filter(|&offset| input.get(offset) == Some(0)).count();
    !input.is_unicode && input.get(7) == Some(0) && zeros > 1
}

/// Reads the game at `offset` and moves past it. `stated` keeps the header's count of games.
/// A fault in the base as a whole is fatal.
pub(super) fn next(
    input: &mut Input<'_>,
    offset: &mut usize,
    stated: &mut u32,
) -> Option<Result<Record, Error>> {
    let fail = |cause: &str| Some(Err(Error::new(format!("WTHOR base: {cause}")).fatal()));
    if *offset == 0 {
        let Some(header) = input.array::<HEADER>(0) else { return fail("its header is cut off") };
        if !matches!(header[12], 0 | 8) {
            return fail(&format!("the board's size is {}, not 8", header[12]));
        }
        *stated = u32::from_le_bytes([header[4], header[5], header[6], header[7]]);
        *offset = HEADER;
    }
    input.release(*offset);
    let found = (*offset - HEADER) / GAME;
    if found == *stated as usize {
        input.get(*offset)?;
        return fail(&format!("the file goes on after the {stated} games that its header counts"));
    }
    let Some(game) = input.array(*offset) else {
        return fail(&format!("its header counts {stated} games, but the file ends after {found}"));
    };
    *offset += GAME;
    Some(read_game(&game))
}

fn read_game(game: &[u8; GAME]) -> Result<Record, Error> {
    let (black_discs, moves) = (u32::from(game[6]), &game[8..]);
    let mut record = Record::new(Position::START);
    for (number, &code) in (1..).zip(moves).take_while(|&(_, &code)| !ENDS.contains(&code)) {
        let square = Square::from_number(code.into());
        let square =
            square.ok_or_else(|| Error::new(format!("move {number}: {code} is no square")))?;
        record.play(square.into())?;
    }
    record.set_result([black_discs, 64u32.saturating_sub(black_discs)])?;
    Ok(record)
}
