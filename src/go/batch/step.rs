//! Checking and playing an action in each game.

use super::slot::Slot;
use super::{Setup, observe};
use crate::go::{Ending, Move, MoveError};
use crate::network::step::Outcome;
use crate::simd::on_backend;
use crate::{AnyBackend, Outputs, StepError};

/// Some games of a [`Batch`](super::Batch), with their checked actions and their share of the
/// buffers. It can be sent to another thread.
#[derive(Debug)]
#[must_use = "its games are not stepped until it is run"]
pub struct BatchPart<'a> {
    pub(crate) backend: AnyBackend,
    pub(crate) setup: &'a Setup,
    pub(crate) slots: &'a mut [Slot],
    pub(crate) outputs: Outputs<'a>,
}

impl BatchPart<'_> {
    /// Checks the buffers and each game's action, which it keeps for [`run`](Self::run). Errors
    /// count games from `first`.
    #[inline]
    pub(crate) fn prepare(
        &mut self,
        first: usize,
        actions: impl ExactSizeIterator<Item = i64>,
    ) -> Result<(), StepError<MoveError>> {
        self.outputs.check_step(self.slots.len(), actions.len(), self.setup.shape)?;
        for (index, (slot, action)) in self.slots.iter_mut().zip(actions).enumerate() {
            let mv = usize::try_from(action).ok().and_then(|index| self.setup.moves.get(index));
            match mv.copied() {
                Some(mv) if mv.point().is_none_or(|at| slot.legal.contains(at)) => {
                    slot.pending = mv
                }
                _ if slot.has_ended => {}
                mv => {
                    return Err(StepError::Move {
                        game: first + index,
                        action,
                        error: reason(slot, mv),
                    });
                }
            }
        }
        Ok(())
    }

    /// Steps the games, and writes their outputs.
    pub fn run(self) {
        let Self { backend: b, setup, slots, mut outputs } = self;
        let (games, finals) = (&mut *slots, &mut outputs);
        on_backend!(b: AnyBackend, |s| {
            let mut skipped = 0;
            for index in 0..games.len() {
                if let Some(next) = games.get(index + 1) {
                    next.past.prefetch(s);
                }
                let slot = &mut games[index];
                if slot.has_ended {
                    restart(setup, slot);
                    skipped += 1;
                    continue;
                }
                let ending = slot.play(s, setup);
                if ending.is_some() || slot.past.moves().len() >= setup.move_limit {
                    finish(b, setup, slot, ending, finals.take_final(skipped, setup.shape));
                    skipped = 0;
                } else {
                    (slot.outcome, skipped) = (Outcome::default(), skipped + 1);
                }
            }
        });
        outputs.write_outcomes(b, slots, |slot| slot.outcome);
        observe::write(b, setup, slots, outputs);
    }
}

/// The reason for refusing a move that is not among the legal ones.
#[cold]
fn reason(slot: &Slot, mv: Option<Move>) -> MoveError {
    let repetition = if slot.phases.in_encore() { MoveError::Ko } else { MoveError::Superko };
    mv.map_or(MoveError::OffBoard, |mv| slot.position.check(mv).err().unwrap_or(repetition))
}

/// Scores a game, writes its last observation, and starts it again or leaves it standing.
#[inline(never)]
fn finish(
    b: AnyBackend,
    setup: &Setup,
    slot: &mut Slot,
    ending: Option<Ending>,
    last: Outputs<'_>,
) {
    slot.outcome = slot.final_outcome(b, ending);
    observe::write(b, setup, core::slice::from_ref(slot), last);
    if setup.restarts_late {
        slot.has_ended = true;
    } else {
        slot.copy_from(&setup.fresh);
    }
}

/// The step of a game that was left standing.
#[inline(never)]
fn restart(setup: &Setup, slot: &mut Slot) {
    slot.copy_from(&setup.fresh);
    slot.outcome = Outcome::default();
}
