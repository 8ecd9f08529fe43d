//! A round of the search over all games: handing out leaves and taking answers, on any number of threads.

use alloc::collections::TryReserveError;
use core::mem::take;
use core::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::Mutex;

use super::game::{Game, SetupOf};
use super::inputs::Inputs;
use super::seat::{Plan, Seat};
use super::self_play::Log;
use super::{Games, Root, Search, SearchError};
use crate::priors::Logits;
use crate::{Outputs, StepError};

/// All that a search keeps for one place in the batch.
pub(super) struct Place<B: Games> {
    pub(super) seat: Seat,
    /// The game that the tree is for.
    pub(super) mark: Option<<B::Slot as Game>::Mark>,
    scratch: <B::Slot as Game>::Scratch,
    /// Only self-play writes it.
    pub(super) log: Log<B>,
}

impl<B: Games> Place<B> {
    pub(super) fn new(
        plan: &Plan,
        setup: &SetupOf<B>,
        game: usize,
    ) -> Result<Self, TryReserveError> {
        let (seat, scratch) = (Seat::new(plan, game)?, B::Slot::scratch(setup, &plan.options)?);
        Ok(Self { seat, mark: None, scratch, log: Log::default() })
    }

    pub(super) fn root<'a>(&'a self, plan: &'a Plan) -> Option<Root<'a>> {
        Some(Root { plan, seat: &self.seat, id: self.seat.answered_root()?, namer: B::Slot::name })
    }

    /// Drops what it has for another game than this one.
    #[inline]
    pub(super) fn catch_up(&mut self, setup: &SetupOf<B>, slot: &B::Slot) {
        let mark = Some(slot.mark(setup));
        if self.mark != mark {
            self.mark = mark;
            self.seat.clear();
            self.log.clear();
        }
    }

    pub(super) fn follow(&mut self, plan: &Plan, setup: &SetupOf<B>, slot: &B::Slot) {
        match self.mark.replace(slot.mark(setup)).and_then(|mark| slot.action_since(setup, &mark)) {
            Some(action) => self.seat.follow(plan, action, slot.moment()),
            None => self.seat.clear(),
        }
    }
}

impl<B: Games> Search<B> {
    /// [`leaves`](Self::leaves). If it `plays`, a game that is done makes its move and goes on.
    pub(super) fn gather(
        &mut self,
        batch: &mut B,
        mut outputs: Outputs<'_>,
        plays: bool,
    ) -> Result<usize, SearchError> {
        self.plan.backend = self.fitting(batch)?.slots().0;
        if let Err(StepError::<()>::Length { buffer, error }) =
            outputs.check(self.most_rows(), self.plan.form.shape)
        {
            return Err(SearchError::Length { buffer, error });
        }
        self.threads.start()?;
        self.games.clear();
        if plays {
            self.rows.fill(1);
        }
        let (setup, slots) = batch.slots_mut();
        // A further pass finds the leaves of an earlier one waiting, and only writes them again.
        while !self.gather_in_parts(setup, slots, outputs.reborrow(), plays)? {}
        for (game, &rows) in self.rows.iter().enumerate() {
            (0..rows).for_each(|_| self.games.push(game));
        }
        let (Plan { backend, options, form, .. }, rows) = (&self.plan, self.games.len());
        if options.fixed_rows && rows > 0 {
            _ = outputs.take(rows, form.shape);
            let mut spare = Inputs::new(*backend, form, false, outputs);
            spare.push_zero_rows(self.most_rows() - rows);
            spare.finish();
        }
        Ok(rows)
    }

    /// Each part gets as many rows as its games are [expected](Self::rows) to give. Nearly always they do. The
    /// result is false if a part left a gap or needed more, and the expectations are then the right ones.
    fn gather_in_parts(
        &mut self,
        setup: &SetupOf<B>,
        slots: &mut [B::Slot],
        mut outputs: Outputs<'_>,
        plays: bool,
    ) -> Result<bool, SearchError> {
        let (plan, each) = (&self.plan, self.part_len());
        let (misfit, has_failed, mut left) =
            (AtomicBool::new(false), AtomicBool::new(false), slots.len());
        let games = self.places.chunks_mut(each).zip(slots.chunks_mut(each));
        let parts = games.zip(self.rows.chunks_mut(each)).map(|(games, rows)| {
            left -= rows.len();
            // No row comes after the last part's, so it may give any number.
            let room = (left > 0).then(|| rows.iter().sum());
            let outputs = match room {
                Some(room) => outputs.take(room, plan.form.shape),
                None => take(&mut outputs),
            };
            (games, rows, room, outputs)
        });
        self.threads.run(parts, |((places, slots), rows, room, outputs)| {
            for ((place, slot), rows) in places.iter_mut().zip(&*slots).zip(&mut *rows) {
                place.catch_up(setup, slot);
                *rows = if plays { 1 } else { place.seat.most_rows(plan) };
            }
            if room.is_none_or(|room| rows.iter().sum::<usize>() <= room) {
                let mut inputs =
                    Inputs::new(plan.backend, &plan.form, plan.options.symmetries, outputs);
                if gather_part(plan, setup, (places, slots, rows), plays, &mut inputs).is_err() {
                    has_failed.store(true, Relaxed);
                }
                inputs.finish();
                if room.is_none_or(|room| rows.iter().sum::<usize>() == room) {
                    return;
                }
            }
            misfit.store(true, Relaxed);
        });
        if has_failed.into_inner() { Err(SearchError::Memory) } else { Ok(!misfit.into_inner()) }
    }

    /// The rest of [`update`](Self::update). No value is backed up before all rows have passed.
    pub(super) fn answer(&mut self, logits: Logits<'_>) -> Result<(), SearchError> {
        let (plan, games, values, each) = (&self.plan, &self.games, &self.values, self.part_len());
        let first_row = |part: usize| games.partition_point(|&game| game < part * each);
        let first_error = Mutex::new(None);
        self.threads.run(self.places.chunks_mut(each).enumerate(), |(part, places)| {
            if let Err(error @ (row, _)) = read_part(plan, places, first_row(part), logits, values)
                && let Ok(mut first) = first_error.lock()
                && first.is_none_or(|(earlier, _)| row < earlier)
            {
                *first = Some(error);
            }
        });
        if let Ok(Some((_, error))) = first_error.into_inner() {
            return Err(error);
        }
        let parts = self.places.chunks_mut(each).zip(self.rows.chunks_mut(each)).enumerate();
        self.threads
            .run(parts, |(part, games)| back_up_part(plan, games, &values[first_row(part)..]));
        self.games.clear();
        Ok(())
    }

    fn part_len(&self) -> usize {
        self.places.len().div_ceil(self.threads.parts()).max(1)
    }
}

/// Sets each game's number of rows. With many games, each one's memory has left the cache since its last turn.
/// So while one is written, the next descends and fetches its row, and the one after fetches its nodes.
fn gather_part<B: Games>(
    plan: &Plan,
    setup: &SetupOf<B>,
    (places, slots, rows): (&mut [Place<B>], &mut [B::Slot], &mut [usize]),
    plays: bool,
    inputs: &mut Inputs<'_>,
) -> Result<(), TryReserveError> {
    let mut next_descent = None;
    for index in 0..places.len() {
        let mut descent = next_descent.take();
        if let Some(next) = places.get_mut(index + 1) {
            next_descent = next.seat.look_ahead(plan);
            slots[index + 1].prefetch(plan.backend, &next.scratch);
        }
        if let Some(later) = places.get(index + 2) {
            later.seat.prefetch_lists(plan.backend);
            later.seat.tree.prefetch(plan.backend);
        }
        let (place, slot) = (&mut places[index], &mut slots[index]);
        loop {
            if plays && slot.has_ended() {
                slot.restart(setup);
                place.catch_up(setup, slot);
                descent = None;
            }
            place.seat.gather(plan, (slot, setup, &mut place.scratch), descent.take(), inputs)?;
            if place.seat.rows() > 0 || !plays {
                break;
            }
            place.play(plan, setup, slot)?;
        }
        rows[index] = place.seat.rows();
    }
    Ok(())
}

/// Checks and stores the logits from `row` on. An error comes with its row.
fn read_part<B: Games>(
    plan: &Plan,
    places: &mut [Place<B>],
    mut row: usize,
    logits: Logits<'_>,
    values: &[f64],
) -> Result<(), (usize, SearchError)> {
    for index in 0..places.len() {
        if let Some(next) = places.get(index + 1) {
            next.seat.prefetch_leaf(plan.backend);
        }
        if let Some(later) = places.get(index + 3) {
            later.seat.prefetch_lists(plan.backend);
        }
        let seat = &mut places[index].seat;
        for leaf in 0..seat.rows() {
            let read = seat.read_logits(plan, leaf, logits.row(row, plan.form.shape.actions));
            read.map_err(|error| (row, SearchError::Logits { row, error }))?;
            // Sums of such values stay finite.
            if !(values[row] as f32).is_finite() {
                return Err((row, SearchError::Value { row }));
            }
            row += 1;
        }
    }
    Ok(())
}

/// It also sets the rows that each game is expected to give next.
fn back_up_part<B: Games>(
    plan: &Plan,
    (places, rows): (&mut [Place<B>], &mut [usize]),
    mut values: &[f64],
) {
    for index in 0..places.len() {
        if let Some(next) = places.get(index + 2) {
            next.seat.prefetch_path(plan.backend);
        }
        if let Some(later) = places.get(index + 5) {
            later.seat.prefetch_lists(plan.backend);
        }
        let (own, rest) = values.split_at(places[index].seat.rows());
        places[index].seat.back_up(plan, own);
        (rows[index], values) = (places[index].seat.most_rows(plan), rest);
    }
}
