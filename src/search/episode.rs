//! A finished game with its training targets, and its stored form, which `docs/stored-forms.md` describes.

use alloc::{vec, vec::Vec};

use super::form::GameResult;
use super::game::WholeGame;
use crate::LengthError;
use crate::common::error::error_messages;

const VERSION: u8 = 1;
/// What a packed episode starts with. A packed buffer has other letters, so neither is taken for the other.
const MARK: [u8; 4] = *b"rbEp";

/// A finished game, with a row of targets for each of its last moves. Self-play gives it one for every move
/// that it has played itself.
///
/// ```
/// use rowbits::go::{Game, Move, Position, Rules, Size};
/// use rowbits::search::{Episode, GameResult};
///
/// let mut game = Game::with_rules(Position::new(Size::new(2, 1)?), Rules::TROMP_TAYLOR);
/// game.play(Move::Pass)?;
/// game.play(Move::Pass)?;
/// // One row, so it is that of the second pass.
/// let episode = Episode::new(game, vec![0.1, 0.1, 0.8], vec![0.9], GameResult::WhiteWins)?;
/// let copy = Episode::<Game>::unpack(&episode.pack()?)?;
/// assert_eq!((copy.start(), copy.policy), (1, episode.policy));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Episode<G> {
    /// The game.
    pub game: G,
    /// Row after row, the [training target](super::Root::write_policy) before the move: a number for each action.
    pub policy: Vec<f32>,
    /// For each row, the root's [value](super::Root::value) for the player to move.
    pub values: Vec<f32>,
    /// For each row, whether it is to be trained on. That of a [fast search](super::SelfPlay::with_fast_simulations)
    /// is not.
    pub trained: Vec<bool>,
    /// Who has won.
    pub outcome: GameResult,
    /// Whether the loser resigned. The last board then gives no score or ownership.
    pub resigned: bool,
}

impl<G: WholeGame> Episode<G> {
    /// An episode whose rows are all trained, and which nobody resigned.
    ///
    /// # Errors
    ///
    /// If there are more values than moves, or the policy has not one row for each value.
    pub fn new(
        game: G,
        policy: Vec<f32>,
        values: Vec<f32>,
        outcome: GameResult,
    ) -> Result<Self, EpisodeError> {
        let trained = vec![true; values.len()];
        let episode = Self { game, policy, values, trained, outcome, resigned: false };
        episode.check().map(|()| episode)
    }

    /// The number of moves before the first row. Row `r` belongs to the game as it stood after `start() + r`.
    #[must_use]
    pub fn start(&self) -> usize {
        self.game.move_count().saturating_sub(self.values.len())
    }

    /// All of it as bytes, without rounding. They are the same on every target and in every language, and
    /// every later release reads them.
    ///
    /// # Errors
    ///
    /// If its fields have been changed so that they disagree.
    pub fn pack(&self) -> Result<Vec<u8>, EpisodeError> {
        self.check()?;
        let (game, numbers) = (self.game.to_bytes(), self.values.iter().chain(&self.policy));
        let mut bytes =
            Vec::with_capacity(16 + game.len() + 5 * self.values.len() + 4 * self.policy.len());
        bytes.extend(MARK);
        bytes.extend([VERSION, G::KIND, self.outcome as u8, self.resigned.into()]);
        bytes.extend(
            [game.len(), self.values.len()].iter().flat_map(|&len| (len as u32).to_le_bytes()),
        );
        bytes.extend(game);
        bytes.extend(self.trained.iter().map(|&flag| u8::from(flag)));
        bytes.extend(numbers.flat_map(|number| number.to_le_bytes()));
        Ok(bytes)
    }

    /// Reads what [`pack`](Self::pack) wrote.
    ///
    /// # Errors
    ///
    /// If the bytes are no episode of this game, are cut off, or have an unknown version.
    pub fn unpack(mut bytes: &[u8]) -> Result<Self, EpisodeError> {
        use EpisodeError::{Field, OtherGame, Version};

        let mut take = |len: usize| bytes.split_off(..len).ok_or(Field("length"));
        let Some(&[version, kind, outcome, resigned]) = take(8)?.strip_prefix(&MARK) else {
            return Err(Field("first bytes"));
        };
        if version != VERSION {
            return Err(Version(version));
        }
        if kind != G::KIND {
            return Err(OtherGame);
        }
        let lengths = take(8)?.as_chunks().0;
        let [game_len, rows] = [0, 1].map(|index| u32::from_le_bytes(lengths[index]) as usize);
        let game = G::from_bytes(take(game_len)?).ok_or(Field("game"))?;
        let flag = |&byte: &u8| (byte < 2).then_some(byte == 1).ok_or(Field("flag"));
        let trained = take(rows)?.iter().map(flag).collect::<Result<_, _>>()?;
        let mut numbers = |each: usize| {
            let words = take(rows.saturating_mul(4 * each))?.as_chunks().0;
            Ok(words.iter().copied().map(f32::from_le_bytes).collect())
        };
        let (values, policy) = (numbers(1)?, numbers(game.action_count())?);
        if !bytes.is_empty() {
            return Err(Field("length"));
        }
        let outcome = *GameResult::BY_CODE.get(usize::from(outcome)).ok_or(Field("outcome"))?;
        let episode = Self { game, policy, values, trained, outcome, resigned: flag(&resigned)? };
        episode.check().map(|()| episode)
    }

    /// The fields are public, so whatever relies on them asks this first.
    pub(crate) fn check(&self) -> Result<(), EpisodeError> {
        let (rows, moves) = (self.values.len(), self.game.move_count());
        if rows > moves {
            return Err(EpisodeError::Rows { rows, moves });
        }
        if self.resigned && matches!(self.outcome, GameResult::Draw | GameResult::NoResult) {
            return Err(EpisodeError::NoWinner);
        }
        let length = |field, expected, found| {
            LengthError::check(expected, found)
                .map_err(|error| EpisodeError::Length { field, error })
        };
        length("policy", rows * self.game.action_count(), self.policy.len())?;
        length("trained", rows, self.trained.len())
    }
}

/// Why an [`Episode`] is refused.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum EpisodeError {
    /// It has more rows than its game has moves.
    Rows {
        /// The number of values.
        rows: usize,
        /// The number of moves.
        moves: usize,
    },
    /// A field has not one row for each value.
    Length {
        /// Its name.
        field: &'static str,
        /// The two lengths.
        error: LengthError,
    },
    /// It is resigned, and its outcome has no winner.
    NoWinner,
    /// The bytes name a version that this release does not know.
    Version(u8),
    /// The bytes are an episode of Go where one of Othello is expected, or the reverse.
    OtherGame,
    /// The named part of the bytes has a value that no episode has.
    Field(&'static str),
}

error_messages! { EpisodeError:
    Self::Rows { rows, moves } => "the episode has {rows} rows for {moves} moves";
    Self::Length { field, error } => "{field}: {error}";
    Self::NoWinner => "a resigned episode has a winner, and this one has none";
    Self::Version(version) => "not a packed episode: unknown version {version}";
    Self::OtherGame => "the packed episode is of the other game";
    Self::Field(name) => "not a packed episode: invalid {name}";
}
