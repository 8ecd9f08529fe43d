//! Go's side of the [search](crate::search): its moves and endings.

mod input;

use alloc::collections::TryReserveError;
use core::{fmt, ops::Range};

use super::batch::past::{Turn, plane_words};
use super::batch::{Setup, slot::Slot};
use super::{Batch, Encoder, Ending, Game, LadderMemory, Move, MoveError, Rules, Size};
use crate::search::game::{self, Form, Found, Moment};
use crate::search::{self, inputs::Inputs, tree::Path};
use crate::simd::{on_backend, prefetch_all};
use crate::{AnyBackend, Color, Outputs, StepError};

/// A tree search for each game of a [`Batch`].
pub type Search = search::Search<Batch>;

/// The games of a [`Batch`], playing themselves.
pub type SelfPlay = search::SelfPlay<Batch>;

impl search::Games for Batch {
    type MoveError = MoveError;
    type Record = Game;
}

impl game::Batch for Batch {
    type Slot = Slot;

    fn form(&self) -> Form {
        let Setup { size, shape, encoder, .. } = self.setup;
        let memo_words = if encoder == Encoder::KataGo { plane_words(size) } else { 0 };
        Form { games: self.len(), shape, board: (size.width(), size.height()), memo_words }
    }

    fn slots(&self) -> (AnyBackend, &Setup, &[Slot]) {
        (self.backend, &self.setup, &self.slots)
    }

    fn slots_mut(&mut self) -> (&Setup, &mut [Slot]) {
        (&self.setup, &mut self.slots)
    }

    fn step_all<A: Copy + TryInto<i64>>(
        &mut self,
        actions: &[A],
        outputs: Outputs<'_>,
    ) -> Result<(), StepError<MoveError>> {
        self.step(actions, outputs)
    }

    fn record(slot: &Slot) -> Game {
        slot.to_game()
    }
}

/// All that a tree depends on. A batch may have been cloned, and gone another way since.
#[derive(Clone, Copy, PartialEq)]
pub(crate) struct Mark {
    restarts: u64,
    line: u64,
    rules: Rules,
    move_limit: usize,
}

impl game::Game for Slot {
    type Setup = Setup;
    type Mark = Mark;
    /// For KataGo's input. A leaf has most of its ladders in common with the root.
    type Scratch = Option<LadderMemory>;

    fn scratch(setup: &Setup, _: &search::Options) -> Result<Self::Scratch, TryReserveError> {
        (setup.encoder == Encoder::KataGo).then(LadderMemory::new).transpose()
    }

    #[inline]
    fn mark(&self, setup: &Setup) -> Mark {
        let (restarts, line) = (self.restarts, self.past.line);
        Mark { restarts, line, rules: self.rules, move_limit: setup.move_limit }
    }

    fn action_since(&self, setup: &Setup, mark: &Mark) -> Option<usize> {
        let last = self.past.moves().last().filter(|_| !self.has_ended)?;
        let is_next = self.mark(setup) == Mark { line: last.after_line(mark.line), ..*mark };
        last.played.1.index(setup.size).filter(|_| is_next)
    }

    #[inline]
    fn moment(&self) -> Moment {
        Moment {
            restarts: self.restarts,
            move_number: self.past.moves().len(),
            key: self.position.key(),
        }
    }

    #[inline]
    fn prefetch(&self, b: AnyBackend, memory: &Self::Scratch) {
        memory.iter().for_each(|memory| memory.prefetch(b));
        self.past.prefetch_with_planes(b, self.position.size());
        prefetch_all(b, &self.position.board.stones);
    }

    #[inline]
    fn make_room(&mut self, moves: usize) -> Result<(), TryReserveError> {
        if self.rules.plays_encore() {
            self.phases.try_reserve(moves)?;
        }
        self.past.try_reserve(self.position.size(), moves)
    }

    fn visit(
        &mut self,
        b: AnyBackend,
        setup: &Setup,
        scratch: &mut Self::Scratch,
        mut path: Path<'_>,
        inputs: &mut Inputs<'_>,
    ) -> Found {
        let (position, legal, end) = (self.position, self.legal, self.past.end());
        let phases = self.rules.has_phases().then(|| (self.phases.button, self.phases.len()));
        let found = match scratch {
            Some(memory) => self.visit_with_ladders(b, setup, memory, path, inputs),
            None => match self.play_on(b, setup, 0..path.depth(), &mut path) {
                Some(value) => Found::End(value),
                None => self.show_zero(b, setup, inputs),
            },
        };
        (self.position, self.legal) = (position, legal);
        self.past.cut_back(end);
        if let Some((button, len)) = phases {
            self.phases.button = button;
            self.phases.cut_back(len);
        }
        found
    }

    fn advance(&mut self, b: AnyBackend, setup: &Setup, action: usize) -> Option<Option<i8>> {
        let ending = self.play_in_phases(b, setup, setup.moves[action]);
        self.has_ended = self.stops(setup, ending);
        if setup.encoder == Encoder::KataGo {
            self.read_ladders(b);
        }
        let movers = self.has_ended.then(|| self.final_outcome(b, ending).reward)?;
        let blacks = if self.position.to_move == Color::White { movers } else { -movers };
        Some((ending != Some(Ending::NoResult)).then_some(blacks))
    }

    #[inline]
    fn has_ended(&self) -> bool {
        self.has_ended
    }

    fn restart(&mut self, setup: &Setup) {
        self.copy_from(&setup.fresh);
    }

    fn name(
        (width, height): (usize, usize),
        action: usize,
        f: &mut fmt::Formatter<'_>,
    ) -> fmt::Result {
        let size = Size::new(width, height).map_err(|_| fmt::Error)?;
        fmt::Display::fmt(&size.name(Move::from_index(size, action).ok_or(fmt::Error)?), f)
    }
}

impl Slot {
    /// Plays these moves of a path, of which only the last may end the game. If it does, the result is its
    /// [value](Self::end_value). The ladders are left as they were.
    #[inline(never)]
    fn play_on(
        &mut self,
        b: AnyBackend,
        setup: &Setup,
        moves: Range<usize>,
        path: &mut Path<'_>,
    ) -> Option<f64> {
        let (slot, last) = (&mut *self, moves.clone().next_back()?);
        let ending = if slot.rules.has_phases() {
            // Any of the moves may open a phase, so each is judged in full.
            moves.fold(None, |_, index| {
                slot.play_in_phases(b, setup, setup.moves[path.action(index).0])
            })
        } else {
            on_backend!(b: AnyBackend, |s| {
                let mut index = moves.start;
                loop {
                    // A move is flagged once it is known to remove nothing, and needs no flood from then on.
                    let (action, is_quiet) = path.action(index);
                    let played = (slot.position.to_move, setup.moves[action]);
                    if let (true, Move::Play(point)) = (is_quiet, played.1) {
                        slot.position.add_quiet_stone(point);
                        slot.past.push_stone(setup.size, played.0, action);
                    } else {
                        path.set_flag(index, slot.move_stones(s, setup, played.1));
                    }
                    if index == last {
                        return slot.complete(s, setup, played);
                    }
                    slot.past.push_turn(Turn::new(played, None, &slot.position));
                    index += 1;
                }
            })
        };
        self.end_value(b, setup, ending)
    }

    /// The value for the player who would move, if the game stops after a move with this ending.
    #[inline]
    fn end_value(&self, b: AnyBackend, setup: &Setup, ending: Option<Ending>) -> Option<f64> {
        self.stops(setup, ending).then(|| (-self.final_outcome(b, ending).reward).into())
    }

    /// Whether the game stops after a move with this ending.
    #[inline]
    fn stops(&self, setup: &Setup, ending: Option<Ending>) -> bool {
        ending.is_some() || self.past.moves().len() >= setup.move_limit
    }
}
