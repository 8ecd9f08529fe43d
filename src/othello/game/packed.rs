//! The stored form of a game. `docs/stored-forms.md` describes it, and every release must read it.

use alloc::{vec, vec::Vec};

use super::{Game, Margin, Outcome, Stated};
use crate::Color;
use crate::common::error::error_messages;
use crate::othello::{Move, Position, SquareSet};

/// The versions: the second has a result between the start and the moves.
const PLAIN: u8 = 1;
const WITH_RESULT: u8 = 2;

/// Results that count no discs, by their codes.
const VERDICTS: [Option<Outcome>; 10] = {
    use {Color::*, Margin::*, Outcome::*};
    [
        None,
        Some(Draw),
        Some(Win(Black, Resignation)),
        Some(Win(White, Resignation)),
        Some(Win(Black, Time)),
        Some(Win(White, Time)),
        Some(Win(Black, Agreement)),
        Some(Win(White, Agreement)),
        Some(Win(Black, Unknown)),
        Some(Win(White, Unknown)),
    ]
};

const NO_DISCS: [u8; 2] = [u8::MAX; 2];

impl Game {
    /// The start, the moves and a given result as bytes. They are the same on every target, and every later
    /// release reads them.
    #[must_use]
    pub fn pack(&self) -> Vec<u8> {
        let (start, has_result) = (self.positions[0], self.stated != Stated::NOTHING);
        let mut bytes = vec![if has_result { WITH_RESULT } else { PLAIN }, start.to_move() as u8];
        bytes.extend(Color::ALL.iter().flat_map(|&color| start.discs(color).bits().to_le_bytes()));
        if has_result {
            let verdict = VERDICTS.iter().position(|&known| known == self.stated.verdict);
            bytes.push(verdict.unwrap_or(0) as u8);
            bytes.extend(self.stated.discs.map_or(NO_DISCS, |discs| discs.map(|side| side as u8)));
        }
        bytes.extend(self.moves.iter().map(|mv| mv.index() as u8));
        bytes
    }

    /// Reads what [`pack`](Self::pack) wrote.
    ///
    /// # Errors
    ///
    /// If the version is unknown, or a part is cut off or has a value that no game has.
    pub fn unpack(bytes: &[u8]) -> Result<Self, UnpackGameError> {
        use UnpackGameError::{Field, Version};

        let (&version, mut rest) = bytes.split_first().ok_or(Field("length"))?;
        if ![PLAIN, WITH_RESULT].contains(&version) {
            return Err(Version(version));
        }
        let start = read_start(&mut rest).ok_or(Field("starting position"))?;
        let stated = match version {
            PLAIN => Stated::NOTHING,
            _ => read_result(&mut rest).ok_or(Field("result"))?,
        };
        let mut game = Self::starting_at(start);
        for &action in rest {
            Move::from_index(action.into())
                .and_then(|mv| game.play(mv).ok())
                .ok_or(Field("move"))?;
        }
        Ok(Self { stated, ..game })
    }
}

fn read_start(rest: &mut &[u8]) -> Option<Position> {
    let to_move = *Color::ALL.get(usize::from(*rest.split_off_first()?))?;
    let mut discs = || Some(SquareSet(u64::from_le_bytes(*rest.split_off(..8)?.first_chunk()?)));
    Position::from_discs(discs()?, discs()?, to_move).ok()
}

fn read_result(rest: &mut &[u8]) -> Option<Stated> {
    let &[code, black, white] = rest.split_off(..3)? else { return None };
    let discs = ([black, white] != NO_DISCS).then_some([black, white].map(u32::from));
    let verdict = *VERDICTS.get(usize::from(code))?;
    discs.is_none_or(|[black, white]| black + white <= 64).then_some(Stated { discs, verdict })
}

/// Why bytes are not a packed game.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum UnpackGameError {
    /// The first byte names a version that this release does not know.
    Version(u8),
    /// The named part has a value that no game has.
    Field(&'static str),
}

error_messages! { UnpackGameError:
    Self::Version(version) => "not a packed Othello game: unknown version {version}";
    Self::Field(name) => "not a packed Othello game: invalid {name}";
}
