//! A position's area after komi, and taking dead stones off.

use crate::Color;
use crate::common::error::error_messages;
use crate::go::{Point, PointSet, Position, Size};

/// The points that White gets under area scoring for a handicap of N stones.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Compensation {
    /// None, as in Tromp-Taylor and New Zealand rules.
    #[default]
    None,
    /// N, as in Chinese rules.
    N,
    /// N - 1 but not below 0, as in AGA rules.
    NMinusOne,
}

impl Position {
    /// Black's margin by [area](crate::go::Board::area), after komi and handicap compensation. Every stone
    /// counts as alive: take the others off with [`without_dead`](Self::without_dead) first. A
    /// game's `count` does both, under its own rules.
    ///
    /// ```
    /// use rowbits::go::{Compensation, Position};
    ///
    /// let position: Position = ". . X O .".parse()?;
    /// assert_eq!(position.area_score(0.5, 2, Compensation::NMinusOne), -0.5);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    #[must_use]
    pub fn area_score(&self, komi: f64, handicap: u32, compensation: Compensation) -> f64 {
        let compensation = match compensation {
            Compensation::None => 0,
            Compensation::N => handicap,
            Compensation::NMinusOne => handicap.saturating_sub(1),
        };
        f64::from(self.board.area()) - komi - f64::from(compensation)
    }

    /// The position once the `dead` stones are taken off as prisoners, ready for
    /// [`area_score`](Self::area_score). [`dead_stones`](Self::dead_stones) estimates them.
    ///
    /// # Errors
    ///
    /// If `dead` is not a set of whole chains.
    pub fn without_dead(&self, dead: &PointSet) -> Result<Self, ScoreError> {
        let (size, [black, white]) = (self.size(), self.board.stones);
        let dead_chains = black.flood(dead) | white.flood(dead);
        if let Some(point) = (*dead - dead_chains).top_left() {
            return Err(ScoreError::NoStone(point, size));
        }
        if let Some(point) = (dead_chains - *dead).top_left() {
            return Err(ScoreError::PartOfChain(point, size));
        }
        let mut cleared = Self { ko: self.ko.filter(|_| dead.is_empty()), ..*self };
        for color in Color::ALL {
            cleared.take_prisoners(color, &(self.board.stones(color) & *dead));
            cleared.board.stones[color as usize] -= *dead;
        }
        Ok(cleared)
    }
}

/// Why a set is not a list of dead chains.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum ScoreError {
    /// The point is marked dead but has no stone.
    NoStone(Point, Size),
    /// The stone is not marked dead, but another of its chain is.
    PartOfChain(Point, Size),
}

error_messages! { ScoreError:
    Self::NoStone(at, size) => "{} is marked dead but has no stone", size.name(at);
    Self::PartOfChain(at, size) => "{} is joined to a dead stone but not marked dead", size.name(at);
}
