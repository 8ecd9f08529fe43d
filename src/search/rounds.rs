//! A round of the search over all games: handing out leaves and taking answers, on any number of threads.

use core::sync::atomic::{AtomicBool, Ordering::Relaxed};
use core::{hint::black_box, mem::take};
use std::sync::Mutex;

use super::error::SearchError;
use super::form::Worth;
use super::game::Game;
use super::game_search::{GameSearch, Stop};
use super::inputs::Inputs;
use super::plan::Plan;
use super::threads::Threads;
use crate::Outputs;
use crate::network::priors::Logits;

/// Values up to this size are taken for rounding or an unbounded output, and are clamped.
const GREATEST_VALUE: f32 = 1.5;
const GREATEST_SCORE: f32 = 1e6;

/// What becomes of a game whose search is done. `()` leaves it to the caller, and self-play moves.
pub(super) trait Player<G: Game>: Send {
    const PLAYS: bool = false;

    /// Takes on a game that something else has changed or ended.
    fn adopt(&mut self, _plan: &Plan, _search: &mut GameSearch<G>, _game: (&mut G, &G::Setup)) {}

    /// Plays the move of a search that is done, and starts the game again if that ends it.
    fn play(
        &mut self,
        _plan: &Plan,
        _search: &mut GameSearch<G>,
        _game: (&mut G, &G::Setup),
    ) -> Result<(), SearchError> {
        Ok(())
    }
}

impl<G: Game> Player<G> for () {}

/// The searches of all games, for one call.
pub(super) struct Round<'a, G: Game> {
    pub(super) plan: &'a Plan,
    pub(super) threads: &'a Threads,
    pub(super) searches: &'a mut [GameSearch<G>],
    /// By game, the rows that it has given or is expected to give next.
    pub(super) rows: &'a mut [usize],
}

/// Some games of a round that gathers leaves.
struct Part<'a, G: Game, P> {
    searches: &'a mut [GameSearch<G>],
    games: &'a mut [G],
    players: &'a mut [P],
    rows: &'a mut [usize],
}

impl<G: Game> Round<'_, G> {
    /// Writes each game's leaves, and sets its number of rows.
    pub(super) fn gather<P: Player<G>>(
        &mut self,
        (games, setup): (&mut [G], &G::Setup),
        players: &mut [P],
        outputs: &mut Outputs<'_>,
        stop: Stop<'_>,
    ) -> Result<(), SearchError> {
        if P::PLAYS {
            self.rows.iter_mut().for_each(|rows| set_rows(rows, 1));
        }
        // A further pass finds the leaves of an earlier one waiting, and only writes them again.
        while !self.gather_in_parts((games, setup), players, outputs.reborrow(), stop)? {}
        Ok(())
    }

    /// Each part gets as many rows as its games are [expected](Self::rows) to give. Nearly always they do. The
    /// result is false if a part left a gap or needed more, and the expectations are then the right ones.
    fn gather_in_parts<P: Player<G>>(
        &mut self,
        (mut games, setup): (&mut [G], &G::Setup),
        mut players: &mut [P],
        mut outputs: Outputs<'_>,
        stop: Stop<'_>,
    ) -> Result<bool, SearchError> {
        let (plan, mut searches, mut rows) = (self.plan, &mut *self.searches, &mut *self.rows);
        let (misfit, failure) = (AtomicBool::new(false), Mutex::new(None));
        let parts = self.threads.part_lens(games.len()).map(|len| {
            let part = Part {
                searches: cut(&mut searches, len),
                games: cut(&mut games, len),
                players: cut(&mut players, len),
                rows: cut(&mut rows, len),
            };
            // No row comes after the last part's, so it may give any number.
            let room = (!rows.is_empty()).then(|| part.rows.iter().sum());
            let outputs = match room {
                Some(room) => outputs.take(room, plan.form.shape),
                None => take(&mut outputs),
            };
            (part, room, outputs)
        });
        self.threads.run(parts, |(mut part, room, outputs)| {
            let most = part.catch_up(plan, setup);
            if room.is_none_or(|room| most <= room) {
                let mut inputs =
                    Inputs::new(plan.backend, &plan.form, plan.options.symmetries, outputs);
                if let Err(error) = part.gather(plan, setup, (&mut inputs, stop))
                    && let Ok(mut failure) = failure.lock()
                {
                    *failure = Some(error);
                }
                inputs.finish();
                if room.is_none_or(|room| part.rows.iter().sum::<usize>() == room) {
                    return;
                }
            }
            misfit.store(true, Relaxed);
        });
        failure.into_inner().ok().flatten().map_or(Ok(!misfit.into_inner()), Err)
    }

    /// Takes the answers for leaves of these `games`. None is backed up before all rows have passed.
    pub(super) fn answer(
        &mut self,
        games: &[usize],
        logits: Logits<'_>,
        answers: &[Worth],
    ) -> Result<(), SearchError> {
        let (plan, mut searches, mut rows) = (self.plan, &mut *self.searches, &mut *self.rows);
        let (all, first_error) = (searches.len(), Mutex::new(None));
        let parts = self.threads.part_lens(all).map(|len| {
            let first_row = games.partition_point(|&game| game < all - searches.len());
            (first_row, (cut(&mut searches, len), cut(&mut rows, len)))
        });
        self.threads.run_checked(
            parts,
            |(first_row, (searches, _))| {
                let Err(error @ (row, _)) = read(plan, searches, *first_row, logits, answers)
                else {
                    return true;
                };
                if let Ok(mut first) = first_error.lock()
                    && first.is_none_or(|(earlier, _)| row < earlier)
                {
                    *first = Some(error);
                }
                false
            },
            |(first_row, games)| back_up(plan, games, &answers[first_row..]),
        );
        first_error.into_inner().ok().flatten().map_or(Ok(()), |(_, error)| Err(error))
    }
}

/// A game's rows seldom change, and the calling thread reads them all. A write would take them from its cache.
#[inline(always)]
fn set_rows(rows: &mut usize, new: usize) {
    if *rows != new {
        // Without this, the compiler may drop the test.
        *rows = black_box(new);
    }
}

/// Takes the first `len` items off a slice.
fn cut<'a, T>(items: &mut &'a mut [T], len: usize) -> &'a mut [T] {
    items.split_off_mut(..len).unwrap_or_default()
}

impl<G: Game, P: Player<G>> Part<'_, G, P> {
    /// Follows the games that have changed, and returns the most rows that all can give.
    fn catch_up(&mut self, plan: &Plan, setup: &G::Setup) -> usize {
        for (index, (search, game)) in self.searches.iter_mut().zip(&mut *self.games).enumerate() {
            if search.catch_up(plan, setup, game) || P::PLAYS && game.has_ended() {
                self.players[index].adopt(plan, search, (game, setup));
            }
            set_rows(&mut self.rows[index], if P::PLAYS { 1 } else { search.most_rows(plan) });
        }
        self.rows.iter().sum()
    }

    /// With many games, each one's memory has left the cache since its last turn. So while one is written, the
    /// next descends and fetches its row, and the one after fetches its nodes.
    fn gather(
        &mut self,
        plan: &Plan,
        setup: &G::Setup,
        (inputs, stop): (&mut Inputs<'_>, Stop<'_>),
    ) -> Result<(), SearchError> {
        let Self { searches, games, players, rows } = self;
        let mut next_descent = None;
        for index in 0..searches.len() {
            let mut descent = next_descent.take();
            if let Some(next) = searches.get_mut(index + 1) {
                next_descent = next.look_ahead(plan);
                games[index + 1].prefetch(plan.backend, &next.scratch);
            }
            if let Some(later) = searches.get(index + 2) {
                later.prefetch_lists(plan.backend);
                later.tree.prefetch(plan.backend);
            }
            let (search, game) = (&mut searches[index], &mut games[index]);
            loop {
                search.gather(plan, (game, setup), descent.take(), (inputs, stop))?;
                if search.rows() > 0 || !P::PLAYS {
                    break;
                }
                players[index].play(plan, search, (game, setup))?;
            }
            set_rows(&mut rows[index], search.rows());
        }
        Ok(())
    }
}

/// Checks the answers from `row` on, and stores their logits. An error comes with its row.
fn read<G: Game>(
    plan: &Plan,
    searches: &mut [GameSearch<G>],
    mut row: usize,
    logits: Logits<'_>,
    answers: &[Worth],
) -> Result<(), (usize, SearchError)> {
    for index in 0..searches.len() {
        if let Some(next) = searches.get(index + 1) {
            next.prefetch_leaf(plan.backend);
        }
        if let Some(later) = searches.get(index + 3) {
            later.prefetch_lists(plan.backend);
        }
        let search = &mut searches[index];
        for leaf in 0..search.rows() {
            let read = search.read_logits(plan, leaf, logits.row(row, plan.form.shape.actions));
            read.map_err(|error| (row, SearchError::Logits { row, error }))?;
            if !(..=GREATEST_VALUE).contains(&answers[row].value.abs()) {
                return Err((row, SearchError::Value { row }));
            }
            if !(..=GREATEST_SCORE).contains(&answers[row].score.abs()) {
                return Err((row, SearchError::Score { row }));
            }
            row += 1;
        }
    }
    Ok(())
}

/// It also sets the rows that each game is expected to give next.
fn back_up<G: Game>(
    plan: &Plan,
    (searches, rows): (&mut [GameSearch<G>], &mut [usize]),
    mut answers: &[Worth],
) {
    for index in 0..searches.len() {
        if let Some(next) = searches.get(index + 2) {
            next.prefetch_path(plan.backend);
        }
        if let Some(later) = searches.get(index + 5) {
            later.prefetch_lists(plan.backend);
        }
        let (own, rest) = answers.split_at(searches[index].rows());
        searches[index].back_up(plan, own);
        set_rows(&mut rows[index], searches[index].most_rows(plan));
        answers = rest;
    }
}
