//! One place of a batch in self-play: making its moves, ending its games and starting new ones.

use alloc::{sync::Arc, vec::Vec};
use core::mem::take;

use super::resignation::{Resign, Resignations};
use crate::Color;
use crate::search::chance::Purpose;
use crate::search::episode::Episode;
use crate::search::error::SearchError;
use crate::search::form::{GameResult, Moment};
use crate::search::game::{Game, Games, Played, SetupOf};
use crate::search::game_search::GameSearch;
use crate::search::plan::Plan;
use crate::search::rounds::Player;

/// The rows of a game that is being played, and the games before it that have not been collected.
pub(super) struct Log<B: Games> {
    pub(super) policy: Vec<f32>,
    pub(super) values: Vec<f32>,
    pub(super) trained: Vec<bool>,
    pub(super) finished: Vec<Episode<B::Record>>,
    pub(super) resignations: Resignations,
    pub(super) resign: Option<Resign>,
    pub(super) starts: Option<Arc<Vec<B::Slot>>>,
}

impl<B: Games> Default for Log<B> {
    fn default() -> Self {
        let (policy, values, trained, finished, resignations) = Default::default();
        Self { policy, values, trained, finished, resignations, resign: None, starts: None }
    }
}

impl<B: Games> Player<B::Slot> for Log<B> {
    const PLAYS: bool = true;

    #[inline(never)]
    fn adopt(
        &mut self,
        plan: &Plan,
        search: &mut GameSearch<B::Slot>,
        (game, setup): (&mut B::Slot, &SetupOf<B>),
    ) {
        self.policy.clear();
        self.values.clear();
        self.trained.clear();
        if game.has_ended() || self.starts.is_some() && game.is_new(setup) {
            self.restart(search, (game, setup));
            search.catch_up(plan, setup, game);
        }
    }

    #[inline(never)]
    fn play(
        &mut self,
        plan: &Plan,
        search: &mut GameSearch<B::Slot>,
        (game, setup): (&mut B::Slot, &SetupOf<B>),
    ) -> Result<(), SearchError> {
        let (actions, written) = (plan.form.shape.actions, self.policy.len());
        self.policy.try_reserve(actions)?;
        self.values.try_reserve(1)?;
        self.trained.try_reserve(1)?;
        self.finished.try_reserve(1)?;
        game.make_room(1)?;
        let root = search.root(plan).unwrap_or_else(|| unreachable!());
        let (value, mover) = (root.value() as f32, game.to_move());
        let resigns = self.resigns(search, game, value);
        let outcome = if resigns {
            self.resignations.resigned += 1;
            Some(GameResult::won_by(!mover))
        } else {
            self.policy.resize(written + actions, 0.0);
            root.write_target(&mut self.policy[written..]);
            self.values.push(value);
            self.trained.push(!search.is_fast);
            let outcome = game.advance(plan.backend, setup, root.action());
            outcome.inspect(|&outcome| self.count_played_out(outcome, mover))
        };
        if let Some(outcome) = outcome {
            let mut whole = B::record(game);
            if resigns {
                whole.resign(mover);
            }
            self.finished.push(Episode {
                game: whole,
                policy: take(&mut self.policy),
                values: take(&mut self.values),
                trained: take(&mut self.trained),
                outcome,
                resigned: resigns,
            });
            self.restart(search, (game, setup));
        }
        search.catch_up(plan, setup, game);
        Ok(())
    }
}

impl<B: Games> Log<B> {
    /// Whether the game is to be played out is drawn once, when a player first would resign.
    fn resigns(&self, search: &GameSearch<B::Slot>, game: &B::Slot, value: f32) -> bool {
        self.resign.is_some_and(|resign| {
            resign.gives_up(&self.values, value)
                && resign.first_row(&self.values).is_none()
                && draw(search, game, Choice::PlayOut) >= resign.play_out_share
        })
    }

    /// Counts a game that was played to its end, if somebody would have resigned it.
    fn count_played_out(&mut self, outcome: GameResult, last_mover: Color) {
        if let Some(row) = self.resign.and_then(|resign| resign.first_row(&self.values)) {
            let is_last_mover = (self.values.len() - row) % 2 == 1;
            let player = if is_last_mover { last_mover } else { !last_mover };
            self.resignations.played_out += 1;
            self.resignations.went_on_to_win += u64::from(outcome == GameResult::won_by(player));
        }
    }

    fn restart(
        &self,
        search: &mut GameSearch<B::Slot>,
        (game, setup): (&mut B::Slot, &SetupOf<B>),
    ) {
        let start = self.starts.as_deref().map(|starts| {
            let index = draw(search, game, Choice::Start) * starts.len() as f64;
            &starts[(index as usize).min(starts.len() - 1)]
        });
        game.restart(setup, start);
        // The new game may stand where the old one did. With the old tree it would only repeat it.
        search.clear();
    }
}

#[derive(Clone, Copy)]
enum Choice {
    PlayOut = 1,
    /// That of the next game.
    Start,
}

/// A number between 0 and 1 that is the same throughout a game.
fn draw<G: Game>(search: &GameSearch<G>, game: &G, choice: Choice) -> f64 {
    let moment = Moment { move_number: 0, key: choice as u64, ..game.moment() };
    search.notes.chance.draws(moment, Purpose::Schedule).uniform()
}
