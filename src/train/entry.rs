//! One game of a replay buffer.

use super::error::TrainError;
use super::facts::{Counted, Facts, Target};
use super::game::Game;
use super::options::View;
use super::policies::Policies;
use crate::Symmetry;
use crate::common::memory::with_room;

/// A finished game, kept so that the sample of any row is quick to make.
pub(super) struct Entry<G: Game> {
    pub(super) facts: Facts<G::Move, G::Set>,
    pub(super) replay: G::Replay,
    pub(super) policies: Policies,
}

impl<G: Game> Entry<G> {
    /// `outcome` is Black's. A count is kept only if it gives that outcome: otherwise something else than the
    /// board has decided the game.
    pub(super) fn new(
        (game, id): (&G, i64),
        outcome: Option<i8>,
        counted: Option<Counted<G::Set>>,
        policies: Policies,
    ) -> Result<Self, TrainError> {
        let sign = |lead: f32| i8::from(lead > 0.0) - i8::from(lead < 0.0);
        let (score, owned) = counted.filter(|&(lead, _)| outcome == Some(sign(lead))).unzip();
        let mut moves = with_room(game.played().len())?;
        moves.extend(game.played());
        let (size, komi, owned) = (game.size(), game.komi(), owned.flatten());
        let facts = Facts { id, size, moves, outcome, score, komi, owned };
        Ok(Self { facts, replay: game.replay()?, policies })
    }

    /// The number of the move that a row belongs to, from 0.
    pub(super) fn move_of(&self, row: usize) -> usize {
        self.policies.move_of(row, self.facts.moves.len())
    }

    /// All but the root's value.
    pub(super) fn target(&self, view: View, row: usize, symmetry: Symmetry) -> Target {
        let action = |mv| G::action(view, self.facts.size, symmetry, mv);
        self.facts.target(self.move_of(row), symmetry, action)
    }

    pub(super) fn heap_bytes(&self) -> usize {
        size_of_val(&*self.facts.moves) + G::heap_bytes(&self.replay) + self.policies.heap_bytes()
    }
}
