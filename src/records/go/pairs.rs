//! Training pairs: each position of a record, with the move played from it.

use alloc::{collections::BTreeMap, vec};
use core::iter::FusedIterator;

use super::record::{Record, Step};
use super::replay::{Replay, ReplayOptions, arrange, meant};
use crate::go::{Game, Move, Outcome, Point, Position};
use crate::records::Error;
use crate::{AnyBackend, Color};

/// A position and the move played from it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Pair {
    position: Position,
    mv: Move,
    number: usize,
    outcome: Option<Outcome>,
}

impl Pair {
    /// The position before the move. Its player to move is the one who played.
    #[must_use]
    pub const fn position(&self) -> &Position {
        &self.position
    }

    /// The move, with its player. It may break a rule, as in a [replay](Record::replay).
    #[must_use]
    pub const fn played(&self) -> (Color, Move) {
        (self.position.to_move(), self.mv)
    }

    /// The move's number, from 1.
    #[must_use]
    pub const fn move_number(&self) -> usize {
        self.number
    }

    /// The [game's outcome](Pairs::outcome).
    #[must_use]
    pub const fn outcome(&self) -> Option<Outcome> {
        self.outcome
    }
}

/// One [`Pair`] for each move of a record, passes included. It does not borrow the record.
///
/// ```
/// use rowbits::go::Sample;
/// use rowbits::records::go::{Record, ReplayOptions};
///
/// let record: Record = "(;SZ[9]RE[B+R];B[ee];B[cc];W[gg])".parse()?;
/// let mut pairs = record.pairs(ReplayOptions::new())?;
/// while let Some(pair) = pairs.next() {
///     let input = Sample::alphago_zero(pairs.game().positions())?;
///     let (player, target) = pair.played();
///     let has_won = pair.outcome().and_then(|outcome| outcome.winner()) == Some(player);
///     assert_eq!(has_won, pair.move_number() < 3);
/// }
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct Pairs {
    game: Game,
    steps: vec::IntoIter<(usize, Step)>,
    marked_passes: BTreeMap<usize, Point>,
    backend: AnyBackend,
    outcome: Option<Outcome>,
    /// The last pair's move, and whose turn it was by the record.
    unplayed: Option<(Move, Color)>,
    yielded: usize,
    total: usize,
}

impl Record {
    /// The training pairs of the moves that [`replay`](Self::replay) plays.
    ///
    /// # Errors
    ///
    /// Those of `replay`, so a broken game gives no pair at all.
    pub fn pairs(&self, options: ReplayOptions) -> Result<Pairs, Error> {
        let (pairs, end) = self.pairs_and_end(options)?;
        let counted = || end.game().outcome().filter(|_| end.moves() == self.move_count);
        Ok(Pairs { outcome: pairs.outcome.or_else(counted), ..pairs })
    }

    /// The pairs, with only a stated outcome, and the replay to their end.
    pub(crate) fn pairs_and_end(&self, options: ReplayOptions) -> Result<(Pairs, Replay), Error> {
        let replay = self.replay(options)?;
        let pairs = Pairs {
            total: replay.moves(),
            game: self.empty_game(options),
            steps: self.steps.clone().into_iter(),
            marked_passes: self.marked_passes.clone(),
            backend: options.chosen_backend(),
            outcome: self.outcome(),
            unplayed: None,
            yielded: 0,
        };
        Ok((pairs, replay))
    }
}

impl Pairs {
    /// The game at the last pair's position, with the history that encoders need. A setup restarts
    /// that history.
    #[must_use]
    pub const fn game(&self) -> &Game {
        &self.game
    }

    /// The [record's outcome](Record::outcome), or else that of the game at the record's end.
    #[must_use]
    pub const fn outcome(&self) -> Option<Outcome> {
        self.outcome
    }

    fn give_turn(&mut self, color: Color) {
        if self.game.position().to_move() != color {
            self.game.set_to_move(color);
        }
    }
}

impl Iterator for Pairs {
    type Item = Pair;

    // The replay in `Record::pairs` has shown that no step fails.
    fn next(&mut self) -> Option<Pair> {
        if self.yielded == self.total {
            return None;
        }
        if let Some((mv, turn)) = self.unplayed.take() {
            let player = self.game.position().to_move();
            // Superko must see the history that a replay would leave.
            self.give_turn(turn);
            self.game.force(self.backend, player, mv).ok()?;
        }
        loop {
            match self.steps.next()?.1 {
                Step::Move(player, mv) => {
                    let mark = || self.marked_passes.get(&(self.yielded + 1));
                    let mv = meant(self.backend, &self.game, (player, mv), mark);
                    self.unplayed = Some((mv, self.game.position().to_move()));
                    self.give_turn(player);
                    self.yielded += 1;
                    let position = *self.game.position();
                    return Some(Pair {
                        position,
                        mv,
                        number: self.yielded,
                        outcome: self.outcome,
                    });
                }
                step => arrange(&mut self.game, &step).ok()?,
            }
        }
    }

    fn size_hint(&self) -> (usize, Option<usize>) {
        (self.total - self.yielded, Some(self.total - self.yielded))
    }
}

impl ExactSizeIterator for Pairs {}

impl FusedIterator for Pairs {}
