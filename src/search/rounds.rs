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
        let (seat, scratch) = (Seat::new(plan, game)?, B::Slot::scratch(setup)?);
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
        let (setup, slots) = batch.slots_mut();
        // A second pass finds all leaves waiting, and only writes them again.
        while !self.gather_in_parts(setup, slots, outputs.reborrow(), plays)? {}
        for (game, place) in self.places.iter().enumerate() {
            self.games.extend(core::iter::repeat_n(game, place.seat.rows()));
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

    /// Each part writes from the row that it would start at if the games before it gave all the leaves that
    /// they may. Nearly always they do. The result is false if one did not, and so left a gap.
    fn gather_in_parts(
        &mut self,
        setup: &SetupOf<B>,
        slots: &mut [B::Slot],
        mut outputs: Outputs<'_>,
        plays: bool,
    ) -> Result<bool, SearchError> {
        let (plan, each) = (&self.plan, self.part_len());
        let (has_gap, has_failed, mut left) =
            (AtomicBool::new(false), AtomicBool::new(false), slots.len());
        let parts =
            self.places.chunks_mut(each).zip(slots.chunks_mut(each)).map(|(places, slots)| {
                left -= slots.len();
                // No row comes after the last part's, so it need not know their number.
                let rows = (left > 0).then(|| most_rows(plan, setup, places, slots, plays));
                let outputs = match rows {
                    Some(rows) => outputs.take(rows, plan.form.shape),
                    None => take(&mut outputs),
                };
                (places, slots, outputs, rows)
            });
        self.threads.run(parts, |(places, slots, outputs, expected)| {
            let mut inputs =
                Inputs::new(plan.backend, &plan.form, plan.options.symmetries, outputs);
            match gather_part(plan, setup, (places, slots), plays, &mut inputs) {
                Ok(rows) if expected.is_some_and(|expected| rows < expected) => {
                    has_gap.store(true, Relaxed)
                }
                Ok(_) => {}
                Err(_) => has_failed.store(true, Relaxed),
            }
            inputs.finish();
        });
        if has_failed.into_inner() { Err(SearchError::Memory) } else { Ok(!has_gap.into_inner()) }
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
        self.threads.run(self.places.chunks_mut(each).enumerate(), |(part, places)| {
            let mut row = first_row(part);
            for Place { seat, .. } in places {
                let rows = row..row + seat.rows();
                row = rows.end;
                seat.back_up(plan, &values[rows]);
            }
        });
        self.games.clear();
        Ok(())
    }

    fn part_len(&self) -> usize {
        self.places.len().div_ceil(self.threads.parts()).max(1)
    }
}

fn most_rows<B: Games>(
    plan: &Plan,
    setup: &SetupOf<B>,
    places: &mut [Place<B>],
    slots: &[B::Slot],
    plays: bool,
) -> usize {
    if plays {
        return places.len();
    }
    let of_game = |(place, slot): (&mut Place<B>, _)| {
        place.catch_up(setup, slot);
        place.seat.most_rows(plan)
    };
    places.iter_mut().zip(slots).map(of_game).sum()
}

/// Returns the number of rows. With many games, each one's memory has left the cache since its last turn.
/// So while one is written, the next descends and fetches its row, and the one after fetches its nodes.
fn gather_part<B: Games>(
    plan: &Plan,
    setup: &SetupOf<B>,
    (places, slots): (&mut [Place<B>], &mut [B::Slot]),
    plays: bool,
    inputs: &mut Inputs<'_>,
) -> Result<usize, TryReserveError> {
    let (mut rows, mut next_descent) = (0, None);
    places.iter_mut().zip(&*slots).for_each(|(place, slot)| place.catch_up(setup, slot));
    for index in 0..places.len() {
        let mut descent = next_descent.take();
        if let Some(next) = places.get_mut(index + 1) {
            next_descent = next.seat.look_ahead(plan);
            slots[index + 1].prefetch(plan.backend);
        }
        if let Some(later) = places.get(index + 2) {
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
        rows += place.seat.rows();
    }
    Ok(rows)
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
            next.seat.prefetch_leaf(plan);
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
