//! Go records: SGF and diagrams.
//!
//! ```
//! use rowbits::records::go::{Reader, Record, ReplayOptions};
//!
//! let file = "(;SZ[9]KM[6.5]RE[B+R];B[ee];W[];B[cc])";
//! for record in Reader::new(file.as_bytes()) {
//!     let replay = record?.replay(ReplayOptions::new())?;
//!     assert_eq!(replay.game().position().board().area(), 81);
//!     let sgf = Record::from_game(replay.game()).to_string();
//!     assert!(sgf.contains(";B[ee];W[];B[cc]"));
//! }
//! # Ok::<(), rowbits::records::Error>(())
//! ```

mod properties;
mod reader;
mod replay;
mod syntax;
mod text;
mod write;

use alloc::{string::String, vec::Vec};
use core::str::FromStr;

pub use reader::Reader;
pub use replay::{Replay, ReplayOptions, Warning};

use super::Error;
use crate::Color;
use crate::go::{Game, Move, Point, PointSet, Size};

/// One game's main line, or one diagram. It prints as SGF.
#[derive(Clone, Debug)]
pub struct Record {
    size: Size,
    komi: Option<f64>,
    handicap: u32,
    result: Option<String>,
    players: [Option<String>; 2],
    /// Each step with the line that it was read from, or 0.
    steps: Vec<(usize, Step)>,
}

#[derive(Clone, Debug)]
enum Step {
    /// The points made black, white and empty. No point is in two.
    Setup(alloc::boxed::Box<[PointSet; 3]>),
    Player(Color),
    /// Only a diagram has one.
    Ko(Point),
    Move(Color, Move),
}

impl Record {
    fn new(size: Size) -> Self {
        Self {
            size,
            komi: None,
            handicap: 0,
            result: None,
            players: [None, None],
            steps: Vec::new(),
        }
    }

    /// The record of a game: its starting stones and player, and its moves. SGF has no place for
    /// the rules, or for the starting position's ko ban and prisoners.
    #[must_use]
    pub fn from_game(game: &Game) -> Self {
        let start = &game.positions()[0];
        let mut steps = Vec::new();
        if !start.board().occupied().is_empty() {
            let [black, white] = start.board().stones;
            steps.push(Step::Setup([black, white, PointSet::EMPTY].into()));
        }
        steps.push(Step::Player(start.to_move()));
        steps.extend(start.ko().map(Step::Ko));
        for (&(color, mv), after) in game.moves().iter().zip(&game.positions()[1..]) {
            steps.push(Step::Move(color, mv));
            steps.extend((after.to_move() == color).then_some(Step::Player(color)));
        }
        Self { steps: steps.into_iter().map(|step| (0, step)).collect(), ..Self::new(start.size()) }
    }

    /// The board's size.
    #[must_use]
    pub const fn size(&self) -> Size {
        self.size
    }

    /// The komi: 0 for SGF without `KM`, and `None` for a diagram or a new record.
    #[must_use]
    pub const fn komi(&self) -> Option<f64> {
        self.komi
    }

    /// Sets the komi, unless it is infinite or not a number.
    pub fn set_komi(&mut self, komi: f64) -> Result<(), Error> {
        if !komi.is_finite() {
            return Err(Error::new("the komi must be a finite number"));
        }
        self.komi = Some(komi);
        Ok(())
    }

    /// The number of handicap stones (`HA`), or 0.
    #[must_use]
    pub const fn handicap(&self) -> u32 {
        self.handicap
    }

    /// Sets the number of handicap stones. It places none.
    pub const fn set_handicap(&mut self, stones: u32) {
        self.handicap = stones;
    }

    /// The result as written (`RE`), such as `B+2.5`. It may hold control characters.
    #[must_use]
    pub fn result(&self) -> Option<&str> {
        self.result.as_deref()
    }

    /// Sets the result.
    pub fn set_result(&mut self, result: &str) {
        self.result = Some(result.into());
    }

    /// A player's name as written (`PB`, `PW`). It may hold control characters.
    #[must_use]
    pub fn player(&self, color: Color) -> Option<&str> {
        self.players[color as usize].as_deref()
    }

    /// Sets a player's name.
    pub fn set_player(&mut self, color: Color, name: &str) {
        self.players[color as usize] = Some(name.into());
    }

    /// The moves of the main line, each with its player.
    pub fn moves(&self) -> impl Iterator<Item = (Color, Move)> {
        self.steps.iter().filter_map(|(_, step)| match *step {
            Step::Move(color, mv) => Some((color, mv)),
            _ => None,
        })
    }
}

/// Reads text that holds exactly one game or diagram. Being text already, it ignores `CA`.
impl FromStr for Record {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        let mut reader = Reader::of_unicode(text.as_bytes());
        match (reader.next(), reader.next()) {
            (Some(first @ Err(_)), _) | (Some(first), None) => first,
            _ => Err(Error::new("expected exactly one game")),
        }
    }
}
