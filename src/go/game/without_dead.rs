//! A game's score once its dead stones are agreed.

use super::{Game, Standing};
use crate::go::{PointSet, Position, ScoreError, Scoring, Tax};
use crate::{AnyBackend, Color};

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

    /// Black's lead once the players have agreed on the `dead` stones, by the game's own rules.
    ///
    /// Under area scoring it is [`area_score_without`](Self::area_score_without). Under territory
    /// scoring it counts the [`final_points`](Self::final_points) and the prisoners, less the
    /// handicap bonus and komi. With [`Tax::All`] each group that has territory pays two points.
    ///
    /// ```
    /// use rowbits::go::{Game, PointSet, Rules};
    ///
    /// let game = Game::with_rules(". O . X . . .".parse()?, Rules::JAPANESE);
    /// let dead = PointSet::EMPTY.with(game.position().size().parse_point("B1")?);
    /// assert_eq!(game.final_score(&dead)?, 6.0 + 1.0 - 6.5);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    ///
    /// If `dead` is not a set of whole chains.
    pub fn final_score(&self, dead: &PointSet) -> Result<f32, ScoreError> {
        if self.rules.scoring() == Scoring::Area {
            return self.area_score_without(dead);
        }
        let (position, territory) = (self.position(), self.final_points(dead)?);
        let standing = self.referee().standing();
        let mut whites_extra = standing.handicap_bonus();
        if let Some(base) = self.phases().base() {
            // Stones of the encore's last phase are free: they cost neither a point nor a prisoner.
            let played = |color: Color| {
                let stones = |at: &Position| at.board.stones(color).len() as i32;
                let lost = position.prisoners(!color) - base.prisoners(!color);
                stones(position) - stones(base) + lost as i32
            };
            whites_extra += played(Color::White) - played(Color::Black);
        }
        if self.rules.tax() == Tax::All {
            let living = position.without_dead(dead)?.board;
            let reach = living.reach();
            let [black, white] = Color::ALL.map(|color| {
                let held = living.stones(color) | reach.territory(color);
                held.flood(&territory[color as usize]).components().count() as i32
            });
            whites_extra += 2 * (black - white);
        }
        let lead = position.lead_with_prisoners(&territory, dead) - f64::from(whites_extra);
        Ok(lead as f32 - standing.button() - self.rules.komi())
    }

    /// The points that [`final_score`](Self::final_score) counts for Black and for White.
    ///
    /// Under area scoring they are the [`ownership`](Self::ownership). Under territory scoring they
    /// are the [`territory`](crate::go::Position::territory), or without a tax every surrounded point.
    ///
    /// # Errors
    ///
    /// If `dead` is not a set of whole chains.
    pub fn final_points(&self, dead: &PointSet) -> Result<[PointSet; 2], ScoreError> {
        match (self.rules.scoring(), self.rules.tax()) {
            (Scoring::Area, _) => self.ownership(dead),
            (Scoring::Territory, Tax::None) => {
                let reach = self.position().without_dead(dead)?.board.reach();
                Ok(Color::ALL.map(|color| reach.territory(color)))
            }
            (Scoring::Territory, _) => self.position().territory(dead),
        }
    }
}
