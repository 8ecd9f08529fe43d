//! A game's area score once its dead stones are agreed.

use super::{Game, Standing};
use crate::AnyBackend;
use crate::go::{PointSet, ScoreError};

impl Game {
    /// The [`area_score`](Self::area_score) with the `dead` stones taken off, such as those that
    /// [`dead_stones`](crate::go::Position::dead_stones) estimates.
    ///
    /// ```
    /// use rowbits::go::{Game, PointSet, Rules};
    ///
    /// let game = Game::with_rules(". O . X . . .".parse()?, Rules::TROMP_TAYLOR);
    /// let dead = PointSet::EMPTY.with(game.position().size().parse_point("B1")?);
    /// assert_eq!((game.area_score(), game.area_score_without(&dead)?), (2.0 - 7.5, 7.0 - 7.5));
    /// assert_eq!(game.ownership(&dead)?.map(|owned| owned.len()), [7, 0]);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    ///
    /// If `dead` is not a set of whole chains.
    pub fn area_score_without(&self, dead: &PointSet) -> Result<f32, ScoreError> {
        let position = &self.position().without_dead(dead)?;
        Ok(Standing { position, ..self.referee().standing() }.area_score(AnyBackend::detect()))
    }

    /// The points that [`area_score_without`](Self::area_score_without) counts for Black and for White.
    ///
    /// # Errors
    ///
    /// If `dead` is not a set of whole chains.
    pub fn ownership(&self, dead: &PointSet) -> Result<[PointSet; 2], ScoreError> {
        let position = &self.position().without_dead(dead)?;
        Ok(Standing { position, ..self.referee().standing() }.ownership(AnyBackend::detect()).owned)
    }
}
