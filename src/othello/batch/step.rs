//! Checking and playing an action in each game.

use super::{SHAPE, Setup, Slot, observe};
use crate::network::step::Outcome;
use crate::othello::kernel::lanes::Boards;
use crate::othello::{Board, Move, MoveError, Position, SquareSet};
use crate::simd::{Native, Simd, Words, on_backend};
use crate::{AnyBackend, Outputs, StepError};

/// Some games of a [`Batch`](super::Batch), with their checked actions and their share of the buffers. It can be
/// sent to another thread.
#[derive(Debug)]
#[must_use = "its games are not stepped until it is run"]
pub struct BatchPart<'a> {
    pub(crate) backend: AnyBackend,
    pub(crate) setup: Setup,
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
        self.outputs.check_step(self.slots.len(), actions.len(), SHAPE)?;
        for (index, (slot, action)) in self.slots.iter_mut().zip(actions).enumerate() {
            slot.pending = SquareSet(u64::from(action.cast_unsigned() < 64) << (action & 63));
            if (slot.legal & slot.pending).is_empty() {
                if slot.has_ended {
                    slot.pending = SquareSet::EMPTY;
                    continue;
                }
                let refusal = |error| StepError::Move { game: first + index, action, error };
                judge(&slot.position, action).map_err(refusal)?;
            }
        }
        Ok(())
    }

    /// Steps the games, and writes their outputs.
    pub fn run(self) {
        let Self { backend: b, setup, slots, mut outputs } = self;
        let games = &mut *slots;
        on_backend!(b: AnyBackend, |s| play(s, games));
        let mut unwritten = 0;
        for (index, slot) in slots.iter_mut().enumerate() {
            if slot.legal.is_empty() && slot.position.is_over_with(b) {
                finish(b, setup, slot, outputs.take_final(index - unwritten, SHAPE));
                unwritten = index + 1;
            }
        }
        outputs.write_outcomes(b, slots, |slot| slot.outcome);
        observe::write(b, setup.channels, slots, outputs);
    }
}

/// Plays the pending moves, one game in each lane.
#[inline(always)]
fn play<S: Simd>(s: S, slots: &mut [Slot]) {
    let mut groups = slots.chunks_exact_mut(S::Native::WORD_LANES);
    for group in &mut groups {
        let boards = Boards::from_fn(s.native(), |lane| group[lane].position.board());
        let discs = s.native().words(|lane| group[lane].pending.0);
        let after = boards.after(discs, boards.flips(discs));
        let legal = after.legal_moves().to_array();
        after.each(|lane, board| group[lane].move_on(board, SquareSet(legal[lane])));
    }
    for slot in groups.into_remainder() {
        let mut board = slot.position.board();
        board.play_unchecked_with(s, slot.pending.first().map_or(Move::Pass, Move::Play));
        slot.move_on(board, board.legal_moves_with(s));
    }
}

impl Slot {
    #[inline(always)]
    fn move_on(&mut self, board: Board, legal: SquareSet) {
        self.position = Position::from_board(board, !self.position.to_move());
        (self.legal, self.outcome) = (legal, Outcome::default());
        self.history.push(self.pending);
    }
}

/// Why an action that is no legal square is refused, unless it is a forced pass.
#[cold]
fn judge(position: &Position, action: i64) -> Result<(), MoveError> {
    let mv = usize::try_from(action).ok().and_then(Move::from_index);
    position.check(mv.ok_or(MoveError::OffBoard)?)
}

/// Scores a game that is over, writes its last observation, and starts it again or leaves it
/// standing. One that was left standing before only starts again.
#[inline(never)]
fn finish(b: AnyBackend, setup: Setup, slot: &mut Slot, last: Outputs<'_>) {
    if slot.has_ended {
        return slot.replace(Slot::new(Position::START));
    }
    observe::write(b, setup.channels, core::slice::from_ref(slot), last);
    let (score, mover) = (slot.position.final_score(), !slot.position.to_move());
    if setup.restarts_late {
        slot.has_ended = true;
    } else {
        slot.replace(Slot::new(Position::START));
    }
    slot.outcome = Outcome::of_end(score as f32, mover, false);
}
