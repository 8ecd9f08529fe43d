//! The caller's buffers for one step of a batch.

use super::step::{Outcome, StepError, check_length};
use crate::simd::{Cells, WriteOnly};
use crate::{AnyBackend, Element};

/// The caller's buffers for one step of a [Go](crate::go::Batch) or [Othello](crate::othello::Batch) batch.
///
/// Name those that you want: the others cost nothing. Each holds the same number of elements for
/// every game, in the order of the games. A game that ends starts again within the step, so its
/// planes, features, legal moves and player are then the new game's, unless the batch has a
/// [late restart](crate::go::Batch::with_late_restart).
#[derive(Debug, Default)]
#[must_use]
pub struct Outputs<'a> {
    pub(crate) planes: Option<Cells<'a>>,
    pub(crate) features: Option<WriteOnly<'a, f32>>,
    pub(crate) legal: Option<Cells<'a>>,
    pub(crate) white_to_move: Option<Cells<'a>>,
    pub(crate) rewards: Option<WriteOnly<'a, f32>>,
    pub(crate) terminated: Option<Cells<'a>>,
    pub(crate) truncated: Option<Cells<'a>>,
    pub(crate) scores: Option<WriteOnly<'a, f32>>,
    pub(crate) final_planes: Option<Cells<'a>>,
    pub(crate) final_features: Option<WriteOnly<'a, f32>>,
}

/// The number of elements that a game takes in the buffers where it is not one.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Shape {
    pub(crate) planes: usize,
    pub(crate) features: usize,
    pub(crate) actions: usize,
}

/// Calls a macro with each buffer, and the number of its elements for each game.
macro_rules! each_buffer {
    ($then:ident, $shape:ident) => {
        $then! {
            planes: $shape.planes, features: $shape.features, legal: $shape.actions,
            white_to_move: 1, rewards: 1, terminated: 1, truncated: 1, scores: 1,
            final_planes: $shape.planes, final_features: $shape.features
        }
    };
}

impl<'a> Outputs<'a> {
    /// No buffers.
    pub fn new() -> Self {
        Self::default()
    }

    /// The observation: planes x area elements a game, from the side of the player to move.
    pub fn planes<T: Element>(mut self, out: &'a mut [T]) -> Self {
        self.planes = Some(T::cells(out));
        self
    }

    /// The observation's global [features](crate::go::Encoder::features), if its encoder has any.
    pub fn features(mut self, out: &'a mut [f32]) -> Self {
        self.features = Some(out.into());
        self
    }

    /// 1 for each legal action: area + 1 elements a game, with the pass last.
    pub fn legal<T: Element>(mut self, out: &'a mut [T]) -> Self {
        self.legal = Some(T::cells(out));
        self
    }

    /// 0 where Black is to move, and 1 where White is.
    pub fn white_to_move<T: Element>(mut self, out: &'a mut [T]) -> Self {
        self.white_to_move = Some(T::cells(out));
        self
    }

    /// 1 where the player who has just moved has won, -1 where that player has lost, and otherwise 0.
    pub fn rewards(mut self, out: &'a mut [f32]) -> Self {
        self.rewards = Some(out.into());
        self
    }

    /// 1 where the move has ended the game by its rules.
    pub fn terminated<T: Element>(mut self, out: &'a mut [T]) -> Self {
        self.terminated = Some(T::cells(out));
        self
    }

    /// 1 where the [move limit](crate::go::Batch::with_move_limit) has stopped a game that had not ended.
    pub fn truncated<T: Element>(mut self, out: &'a mut [T]) -> Self {
        self.truncated = Some(T::cells(out));
        self
    }

    /// Black's lead in each game that was terminated or truncated, and 0 in the others: Go's
    /// [score](crate::go::Game::score), or Othello's [final score](crate::othello::Position::final_score).
    pub fn scores(mut self, out: &'a mut [f32]) -> Self {
        self.scores = Some(out.into());
        self
    }

    /// The last [planes](Self::planes) of each game that was terminated or truncated. The other
    /// games' elements are left alone.
    pub fn final_planes<T: Element>(mut self, out: &'a mut [T]) -> Self {
        self.final_planes = Some(T::cells(out));
        self
    }

    /// The [features](Self::features) that go with the [final planes](Self::final_planes).
    pub fn final_features(mut self, out: &'a mut [f32]) -> Self {
        self.final_features = Some(out.into());
        self
    }

    pub(crate) fn check<E>(&self, games: usize, shape: Shape) -> Result<(), StepError<E>> {
        macro_rules! check {
            ($($buffer:ident: $each:expr),*) => {$(
                if let Some(out) = &self.$buffer {
                    check_length(stringify!($buffer), games.saturating_mul($each), out.len())?;
                }
            )*};
        }
        each_buffer!(check, shape);
        Ok(())
    }

    /// [`check`](Self::check) for a step, which takes an action for each game.
    #[inline]
    pub(crate) fn check_step<E>(
        &self,
        games: usize,
        actions: usize,
        shape: Shape,
    ) -> Result<(), StepError<E>> {
        check_length("actions", games, actions).and_then(|()| self.check(games, shape))
    }

    /// Splits off the parts for the first `games` games.
    pub(crate) fn take(&mut self, games: usize, shape: Shape) -> Self {
        macro_rules! take {
            ($($buffer:ident: $each:expr),*) => {
                Self { $($buffer: self.$buffer.as_mut().map(|out| out.take(games * $each))),* }
            };
        }
        each_buffer!(take, shape)
    }

    /// The same buffers, for a while.
    #[cfg(feature = "search")]
    pub(crate) fn reborrow(&mut self) -> Outputs<'_> {
        macro_rules! reborrow {
            ($($buffer:ident: $each:expr),*) => {
                Outputs { $($buffer: self.$buffer.as_mut().map(|out| out.reborrow())),* }
            };
        }
        each_buffer!(reborrow, unused)
    }

    /// Splits off what one game's ending is written to, as the planes and features of the result.
    /// The `skipped` games before it have not ended.
    pub(crate) fn take_final(&mut self, skipped: usize, shape: Shape) -> Self {
        let planes = self.final_planes.as_mut().map(|out| {
            out.take(skipped * shape.planes);
            out.take(shape.planes)
        });
        let features = self.final_features.as_mut().map(|out| {
            out.take(skipped * shape.features);
            out.take(shape.features)
        });
        Self { planes, features, ..Self::new() }
    }

    /// Writes how each game's step has turned out.
    pub(crate) fn write_outcomes<T>(
        &mut self,
        b: AnyBackend,
        slots: &[T],
        outcome: impl Fn(&T) -> Outcome,
    ) {
        for some in slots.chunks(64) {
            let (mut rewards, mut scores, mut flags) = ([0.0; 64], [0.0; 64], [0u64; 2]);
            for (game, outcome) in (0..64).zip(some.iter().map(&outcome)) {
                if outcome.terminated || outcome.truncated {
                    (rewards[game], scores[game]) = (outcome.reward.into(), outcome.score);
                    flags[usize::from(outcome.truncated)] |= 1 << game;
                }
            }
            for (out, values) in [(&mut self.rewards, &rewards), (&mut self.scores, &scores)] {
                out.iter_mut().for_each(|out| out.push(&values[..some.len()]));
            }
            for (out, flags) in [&mut self.terminated, &mut self.truncated].into_iter().zip(flags) {
                out.iter_mut().for_each(|out| write_word(b, out, flags, some.len()));
            }
        }
    }
}

pub(crate) fn write_flags<T>(
    b: AnyBackend,
    out: Option<Cells<'_>>,
    slots: &[T],
    flag: impl Fn(&T) -> bool,
) {
    let Some(mut out) = out else { return };
    for some in slots.chunks(64) {
        let word = some.iter().rfold(0, |word, slot| word << 1 | u64::from(flag(slot)));
        write_word(b, &mut out, word, some.len());
    }
}

fn write_word(b: AnyBackend, out: &mut Cells<'_>, word: u64, count: usize) {
    out.write(b, &[word.to_le_bytes(), [0; 8]], 0..count);
}
