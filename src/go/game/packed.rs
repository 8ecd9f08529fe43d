//! The stored form of a game. `docs/stored-forms.md` describes it, and every release must read it.

use alloc::{string::ToString, vec, vec::Vec};

use super::{Game, Given, Margin, Origin, Outcome};
use crate::common::error::error_messages;
use crate::go::{Move, Position, Rules, Scoring};
use crate::{AnyBackend, Color};

const VERSION: u8 = 2;

/// In version 1, added to the number of moves if a handicap follows it.
const HAS_HANDICAP: u32 = 1 << 31;

/// The flags of a game.
const ASSUMED_RULES: u8 = 1;
const FORGETS_EARLY_PRISONERS: u8 = 2;
const COUNTED_BY_BOARD: u8 = 4;

/// Outcomes by their codes, from 1. A margin in points follows the code.
const OUTCOMES: [Outcome; 12] = {
    use {Color::*, Margin::*, Outcome::*};
    [
        Draw,
        Void,
        Win(Black, Points(0.0)),
        Win(White, Points(0.0)),
        Win(Black, Resignation),
        Win(White, Resignation),
        Win(Black, Time),
        Win(White, Time),
        Win(Black, Forfeit),
        Win(White, Forfeit),
        Win(Black, Unknown),
        Win(White, Unknown),
    ]
};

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
    /// The rules, the starting position, the moves and a given outcome as bytes. They are the same on
    /// every target, and every later release reads them.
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
        bytes.extend((self.moves().len() as u32).to_le_bytes());
        bytes.extend(self.origin.handicap.to_le_bytes());
        let is_by_board = self.is_counted_by_board();
        bytes.push(
            (u8::from(self.origin.has_assumed_rules) * ASSUMED_RULES)
                | (u8::from(self.origin.forgets_early_prisoners) * FORGETS_EARLY_PRISONERS)
                | (u8::from(is_by_board) * COUNTED_BY_BOARD),
        );
        write_outcome(self.given_outcome(), &mut bytes);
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

        let rest = &mut { bytes };
        let [version] = take(rest)?;
        if !(1..=VERSION).contains(&version) {
            return Err(Version(version));
        }
        let mut part = || {
            let [len] = take(rest)?;
            rest.split_off(..usize::from(len)).ok_or(Field("length"))
        };
        let text = str::from_utf8(part()?).map_err(|_| Field("rules"))?;
        let start = Position::unpack(part()?).map_err(|_| Field("starting position"))?;
        let mut rules: Rules = text.parse().map_err(|_| Field("rules"))?;
        let mut count = u32::from_le_bytes(take(rest)?);
        let (origin, given) = if version == 1 {
            // There `tromp-taylor` had KataGo's count, unless it asked for the plain one.
            rules = rules.with_plain_scoring(text.contains("plain-scoring=yes"));
            let handicap = if count & HAS_HANDICAP == 0 { 0 } else { read_handicap(rest, 2)? };
            count &= !HAS_HANDICAP;
            let forgets_early_prisoners = start.prisoners != [0; 2];
            (Origin { handicap, has_assumed_rules: false, forgets_early_prisoners }, None)
        } else {
            read_origin_and_outcome(rest)?
        };
        if rest.len() as u64 != 2 * u64::from(count) {
            return Err(Field("length"));
        }
        let mut game = Self { origin, ..Self::with_rules(start, rules) };
        for &code in rest.as_chunks().0 {
            game.play_code(u16::from_le_bytes(code)).ok_or(Field("move"))?;
        }
        game.given = given;
        // Version 1 has no outcome: it was that of the board as it stood, unless that needed agreement.
        let is_settled = rules.scoring() == Scoring::Area || rules.encore();
        if version == 1 && is_settled && game.ending().is_some() {
            game.stop_with(game.score());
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

fn take<const N: usize>(rest: &mut &[u8]) -> Result<[u8; N], UnpackGameError> {
    let (first, later) = rest.split_first_chunk().ok_or(UnpackGameError::Field("length"))?;
    *rest = later;
    Ok(*first)
}

fn read_handicap(rest: &mut &[u8], least: u16) -> Result<u16, UnpackGameError> {
    let stones = u16::from_le_bytes(take(rest)?);
    if stones < least || stones == 1 { Err(UnpackGameError::Field("handicap")) } else { Ok(stones) }
}

fn write_outcome(outcome: Option<Outcome>, bytes: &mut Vec<u8>) {
    let kind = |outcome: Outcome| (outcome.winner(), outcome.reason());
    let index = OUTCOMES.into_iter().position(|known| Some(kind(known)) == outcome.map(kind));
    bytes.push(index.map_or(0, |index| index as u8 + 1));
    if let Some(Outcome::Win(_, Margin::Points(points))) = outcome {
        bytes.extend(points.to_le_bytes());
    }
}

fn read_origin_and_outcome(rest: &mut &[u8]) -> Result<(Origin, Option<Given>), UnpackGameError> {
    use UnpackGameError::Field;

    let (handicap, [flags, code]) = (read_handicap(rest, 0)?, take(rest)?);
    let is_by_board = flags & COUNTED_BY_BOARD != 0;
    if flags >= 2 * COUNTED_BY_BOARD || is_by_board && code == 0 {
        return Err(Field("flags"));
    }
    let origin = Origin {
        handicap,
        has_assumed_rules: flags & ASSUMED_RULES != 0,
        forgets_early_prisoners: flags & FORGETS_EARLY_PRISONERS != 0,
    };
    let Some(index) = code.checked_sub(1) else { return Ok((origin, None)) };
    let mut outcome = *OUTCOMES.get(usize::from(index)).ok_or(Field("outcome"))?;
    if let Outcome::Win(_, Margin::Points(points)) = &mut outcome {
        *points = f64::from_le_bytes(take(rest)?);
        if !(*points > 0.0 && points.is_finite()) {
            return Err(Field("margin"));
        }
    }
    Ok((origin, Some(Given { outcome, is_by_board })))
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
