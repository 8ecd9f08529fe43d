//! What a network may learn from the end of a game.

use super::{Count, Ending, Game, Outcome, Reason, Standing};
use crate::go::{PointSet, Tax};
use crate::{AnyBackend, Color};

/// The score and ownership that all training samples of a game share.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Targets {
    /// Black's lead after komi.
    pub score: Option<f32>,
    /// Black's points and White's on the last board, by area, with the dead stones off.
    pub ownership: Option<[PointSet; 2]>,
}

impl Game {
    /// The targets that the end of this game supports.
    ///
    /// The score is the margin of its record or batch. Ownership, the score of a draw, and the score
    /// of a game without a margin need a game that was *played out*: a batch has counted it, or it
    /// ends in passes, or its last board is settled and counts close to the margin. A game that was
    /// lost by resignation, time or forfeit, or is void, has neither.
    #[must_use]
    pub fn targets(&self) -> Targets {
        let given = self.given_outcome();
        if given.is_some_and(|given| !matches!(given.reason(), Reason::Count | Reason::Unknown)) {
            return Targets::default();
        }
        let (b, standing) = (AnyBackend::detect(), self.referee().standing());
        let (stated, has_passed) =
            (given.and_then(Outcome::lead), self.ending().is_some_and(Ending::is_by_passes));
        let is_by_board = self.is_counted_by_board();
        if is_by_board || has_passed && stated.is_some() {
            // The margin has been rounded, and the score has not.
            let exact = Some(self.score()).filter(|&score| given == Some(Outcome::of_lead(score)));
            // A margin that the board gives as it stands shows that nothing was taken off as dead.
            if is_by_board || exact.is_some() {
                return Targets {
                    score: exact.or(stated),
                    ownership: Some(standing.ownership(b).owned),
                };
            }
        }
        if !has_passed && stated.is_none() {
            return Targets::default();
        }
        let all_live =
            self.count(&PointSet::EMPTY).ok().filter(|count| Some(count.lead()) == stated);
        let count = all_live.unwrap_or_else(|| self.estimated_count());
        let ownership = area_without_dead(b, standing, &count);
        if !has_passed && !self.confirms(&count, ownership, stated) {
            return Targets { score: stated.filter(|&lead| lead != 0.0), ownership: None };
        }
        let counted = Outcome::of_lead(count.lead());
        let agrees = given.is_none_or(|given| given.winner() == counted.winner());
        Targets { score: stated.or(agrees.then_some(count.lead())), ownership: Some(ownership) }
    }

    /// Whether the last board is settled, and counts close to the `stated` lead. Many records of a
    /// counted game leave out its passes, and a few its last small moves and neutral points.
    fn confirms(&self, count: &Count, [black, white]: [PointSet; 2], stated: Option<f32>) -> bool {
        let area = self.position().size().area();
        let is_settled = area - (black | white).len() <= area / 7;
        is_settled
            && stated.is_some_and(|lead| (count.lead() - lead).abs() <= 3.0 + area as f32 / 100.0)
    }
}

fn area_without_dead(b: AnyBackend, standing: Standing<'_>, count: &Count) -> [PointSet; 2] {
    let mut position = *standing.position;
    for color in Color::ALL {
        position.board.stones[color as usize] -= count.dead();
    }
    // A tax would take every group beside an unfilled neutral point for a seki.
    let rules = standing.rules.with_tax(Tax::None);
    Standing { rules, position: &position, ..standing }.ownership(b).owned
}
