//! The stored form of a game. `docs/networks.md` describes it, and every release must read it.

use alloc::{string::ToString, vec, vec::Vec};

use super::Game;
use crate::error::error_messages;
use crate::go::{Move, Position};
use crate::{AnyBackend, Color};

const VERSION: u8 = 1;

/// Added to the number of moves if a handicap follows it.
const HAS_HANDICAP: u32 = 1 << 31;

/// The flags above a move's index.
const WHITE_MOVED: u16 = 1 << 9;
const WHITE_IS_NEXT: u16 = 1 << 10;
const LEFT_A_KO: u16 = 1 << 11;

/// The flags of a move. Those of the position matter after [`Game::set_to_move`].
fn flags(color: Color, after: &Position) -> u16 {
    (color as u16 * WHITE_MOVED)
        | (after.to_move as u16 * WHITE_IS_NEXT)
        | (u16::from(after.ko.is_some()) * LEFT_A_KO)
}

impl Game {
    /// The rules, the starting position and the moves as bytes. They are the same on every target,
    /// and every later release reads them.
    ///
    /// ```
    /// use rowbits::go::{Game, Move, Position, Rules, Size};
    ///
    /// let mut game = Game::with_rules(Position::new(Size::S9), Rules::AGA);
    /// game.play(Move::Pass)?;
    /// let copy = Game::unpack(&game.pack())?;
    /// assert_eq!((copy.rules(), copy.moves()), (game.rules(), game.moves()));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    #[must_use]
    pub fn pack(&self) -> Vec<u8> {
        let (size, mut bytes) = (self.position().size(), vec![VERSION]);
        for part in [self.rules.to_string().as_bytes(), &self.positions()[0].pack()] {
            bytes.push(part.len() as u8);
            bytes.extend(part);
        }
        let flag = if self.handicap > 0 { HAS_HANDICAP } else { 0 };
        bytes.extend((self.moves().len() as u32 | flag).to_le_bytes());
        if self.handicap > 0 {
            bytes.extend(self.handicap.to_le_bytes());
        }
        for (&(color, mv), after) in self.moves().iter().zip(&self.positions()[1..]) {
            let index = mv.index(size).unwrap_or(size.area()) as u16;
            bytes.extend((index | flags(color, after)).to_le_bytes());
        }
        bytes
    }

    /// Reads what [`pack`](Self::pack) wrote. Moves that broke a rule are played again.
    ///
    /// # Errors
    ///
    /// If the version is unknown, or a part is cut off or has a value that no game has.
    pub fn unpack(bytes: &[u8]) -> Result<Self, UnpackGameError> {
        use UnpackGameError::{Field, Version};

        let (&version, mut rest) = bytes.split_first().ok_or(Field("length"))?;
        if version != VERSION {
            return Err(Version(version));
        }
        let mut part = || {
            let len = rest.split_off_first().ok_or(Field("length"))?;
            rest.split_off(..usize::from(*len)).ok_or(Field("length"))
        };
        let rules = str::from_utf8(part()?).ok().and_then(|text| text.parse().ok());
        let start = Position::unpack(part()?).map_err(|_| Field("starting position"))?;
        let mut game = Self::with_rules(start, rules.ok_or(Field("rules"))?);

        let (count, mut moves) = rest.split_first_chunk().ok_or(Field("length"))?;
        let count = u32::from_le_bytes(*count);
        if count & HAS_HANDICAP != 0 {
            let (handicap, rest) = moves.split_first_chunk().ok_or(Field("length"))?;
            (game.handicap, moves) = (u16::from_le_bytes(*handicap), rest);
            if game.handicap < 2 {
                return Err(Field("handicap"));
            }
        }
        if moves.len() as u64 != 2 * u64::from(count & !HAS_HANDICAP) {
            return Err(Field("length"));
        }
        for &code in moves.as_chunks().0 {
            game.play_code(u16::from_le_bytes(code)).ok_or(Field("move"))?;
        }
        Ok(game)
    }

    fn play_code(&mut self, code: u16) -> Option<()> {
        let player = |flag| Color::ALL[usize::from(code & flag != 0)];
        let index = code % WHITE_MOVED;
        let mv = Move::from_index(self.position().size(), index.into())?;
        self.retrace((player(WHITE_MOVED), mv), player(WHITE_IS_NEXT), code & LEFT_A_KO != 0)?;
        (index | flags(player(WHITE_MOVED), self.position()) == code).then_some(())
    }

    /// Plays a move of another game again, with any change of turn that followed it.
    pub(crate) fn retrace(
        &mut self,
        (color, mv): (Color, Move),
        to_move: Color,
        keeps_ko: bool,
    ) -> Option<()> {
        self.force(AnyBackend::detect(), color, mv).ok()?;
        let position = self.history.current_mut();
        position.set_to_move(to_move);
        position.ko = position.ko.filter(|_| keeps_ko);
        Some(())
    }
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
    Self::Version(version) => "not a packed game: unknown version {version}";
    Self::Field(name) => "not a packed game: invalid {name}";
}
