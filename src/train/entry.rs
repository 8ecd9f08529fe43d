//! One game of a replay buffer.

use std::sync::OnceLock;

use super::error::TrainError;
use super::facts::{Counted, Facts, Target};
use super::game::Game;
use super::options::View;
use super::policies::Policies;
use crate::Symmetry;
use crate::common::memory::with_room;

/// A finished game, kept so that the sample of any row is quick to make.
pub(super) struct Entry<G: Game> {
    pub(super) facts: Facts<G::Move>,
    pub(super) replay: G::Replay,
    pub(super) policies: Policies,
    /// An estimate of dead stones takes longer than all the rest, so it waits until somebody asks.
    counted: OnceLock<Counted<G::Set>>,
}

impl<G: Game> Entry<G> {
    /// `outcome` is Black's. Without `counted`, the game's own end counts.
    pub(super) fn new(
        (game, id): (&G, i64),
        outcome: Option<i8>,
        counted: Option<Counted<G::Set>>,
        policies: Policies,
    ) -> Result<Self, TrainError> {
        let counted = counted.or_else(|| (!game.count_can_wait()).then(|| game.counted()));
        let counted =
            counted.map_or_else(OnceLock::new, |counted| counted.explaining(outcome).into());
        let mut moves = with_room(game.played().len())?;
        moves.extend(game.played());
        let facts = Facts { id, size: game.size(), moves, outcome, komi: game.komi() };
        Ok(Self { facts, replay: game.replay()?, policies, counted })
    }

    pub(super) fn game(&self) -> G {
        G::restored(&self.replay, &self.facts.moves)
    }

    pub(super) fn counted(&self) -> &Counted<G::Set> {
        self.counted.get_or_init(|| self.game().counted().explaining(self.facts.outcome))
    }

    /// The number of the move that a row belongs to, from 0.
    pub(super) fn move_of(&self, row: usize) -> usize {
        self.policies.move_of(row, self.facts.moves.len())
    }

    /// All but the root's value.
    pub(super) fn target(
        &self,
        (view, scores): (View, bool),
        row: usize,
        symmetry: Symmetry,
    ) -> Target {
        let action = |mv| G::action(view, self.facts.size, symmetry, mv);
        let counted = if scores { self.counted() } else { &Counted::NOTHING };
        self.facts.target(counted, self.move_of(row), symmetry, action)
    }

    pub(super) fn heap_bytes(&self) -> usize {
        size_of_val(&*self.facts.moves) + G::heap_bytes(&self.replay) + self.policies.heap_bytes()
    }
}
