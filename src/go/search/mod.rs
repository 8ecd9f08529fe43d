//! Go's side of the [search](crate::search): its moves and endings.

mod input;
pub(crate) mod leaf;

use alloc::{collections::TryReserveError, vec::Vec};
use core::{fmt, ops::Range};

use super::batch::past::{Turn, plane_words};
use super::batch::{Setup, slot::Slot};
use super::{
    Batch, Encoder, Ending, Game, LadderMemory, Margin, Move, MoveError, Origin, Outcome, Rules,
    Size,
};
use crate::search::form::{Form, GameResult, Moment, Worth};
use crate::search::game::{self, Found};
use crate::search::{self, inputs::Inputs, tree::Path};
use crate::simd::{on_backend, prefetch_all};
use crate::{AnyBackend, Color, Outputs, SlotError, StepError};

/// A tree search for each game of a [`Batch`].
pub type Search = search::Search<Batch>;

/// The games of a [`Batch`], playing themselves.
pub type SelfPlay = search::SelfPlay<Batch>;

impl search::Games for Batch {
    type MoveError = MoveError;
    type Record = Game;
}

impl search::WholeGame for Game {}

impl game::Played for Game {
    const KIND: u8 = 0;

    fn move_count(&self) -> usize {
        self.moves().len()
    }

    fn board(&self) -> (usize, usize) {
        (self.position().size().width(), self.position().size().height())
    }

    fn resign(&mut self, loser: Color) {
        self.set_outcome(Some(Outcome::Win(!loser, Margin::Resignation)));
    }

    fn to_bytes(&self) -> Vec<u8> {
        self.pack()
    }

    fn from_bytes(bytes: &[u8]) -> Option<Self> {
        Self::unpack(bytes).ok()
    }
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

    fn slot_of(&self, game: &Game) -> Result<Slot, SlotError> {
        let (board, batch, game) = (game.position().size(), self.setup.size, game.for_batch());
        match game.ending() {
            _ if board != batch => Err(SlotError::Size { board, batch }),
            Some(_) => Err(SlotError::GameOver),
            None => Ok(Slot::new(self.backend, self.setup.encoder, &game)),
        }
    }
}

/// All that a tree depends on. A batch may have been cloned, and gone another way since.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Mark {
    restarts: u64,
    line: u64,
    moves: usize,
    origin: Origin,
    rules: Rules,
    move_limit: usize,
}

/// The flag of a move that is known to remove nothing, and needs no flood from then on.
const IS_QUIET: u8 = 1;

impl game::Game for Slot {
    type Setup = Setup;
    type Mark = Mark;
    /// For KataGo's input. A leaf has most of its ladders in common with the root.
    type Scratch = Option<LadderMemory>;

    fn scratch(setup: &Setup) -> Result<Self::Scratch, TryReserveError> {
        (setup.encoder == Encoder::KataGo).then(LadderMemory::new).transpose()
    }

    #[inline]
    fn mark(&self, setup: &Setup) -> Mark {
        let (&Self { restarts, origin, rules, .. }, moves) = (self, self.past.moves().len());
        Mark { restarts, line: self.past.line, moves, origin, rules, move_limit: setup.move_limit }
    }

    fn actions_since(&self, setup: &Setup, mark: &Mark) -> Option<impl Iterator<Item = usize>> {
        let (turns, now) = (self.past.moves().get(mark.moves..)?, self.mark(setup));
        let line = turns.iter().fold(mark.line, |line, turn| turn.after_line(line));
        let has_passed_mark =
            now == Mark { restarts: now.restarts, line, moves: now.moves, ..*mark };
        // A tree has no moves out of turn.
        let alternates = turns.iter().all(|turn| turn.to_move != turn.played.0);
        let is_new = now.line == setup.fresh.past.line;
        let actions = turns.iter().filter_map(|turn| turn.played.1.index(setup.size));
        (has_passed_mark && alternates && !is_new && !self.has_ended).then_some(actions)
    }

    fn is_legal(&self, setup: &Setup, action: usize) -> bool {
        setup
            .moves
            .get(action)
            .is_some_and(|mv| mv.point().is_none_or(|at| self.legal.contains(at)))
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
        let found = match scratch.as_mut().filter(|_| inputs.wants_encoding()) {
            Some(memory) => self.visit_with_ladders(b, setup, memory, path, inputs),
            None => match self.play_on(b, setup, 0..path.depth(), &mut path) {
                Some(worth) => Found::End(worth),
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

    fn advance(&mut self, b: AnyBackend, setup: &Setup, action: usize) -> Option<GameResult> {
        let ending = self.play_in_phases(b, setup, setup.moves[action]);
        self.has_ended = self.stops(setup, ending);
        if setup.encoder == Encoder::KataGo {
            self.read_ladders(b);
        }
        let movers = self.has_ended.then(|| self.final_outcome(b, ending).reward)?;
        let blacks = if self.position.to_move == Color::White { movers } else { -movers };
        Some(match ending {
            Some(Ending::NoResult) => GameResult::NoResult,
            _ => GameResult::of_sign(blacks.into()),
        })
    }

    #[inline]
    fn has_ended(&self) -> bool {
        self.has_ended
    }

    fn is_new(&self, setup: &Setup) -> bool {
        let Self { position, rules, .. } = &setup.fresh;
        self.past.moves().is_empty() && (&self.position, &self.rules) == (position, rules)
    }

    fn restart(&mut self, setup: &Setup, start: Option<&Self>) {
        self.copy_from(start.unwrap_or(&setup.fresh));
    }

    fn to_move(&self) -> Color {
        self.position.to_move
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
    /// [worth](Self::end_worth). The ladders are left as they were.
    #[inline(never)]
    fn play_on(
        &mut self,
        b: AnyBackend,
        setup: &Setup,
        moves: Range<usize>,
        path: &mut Path<'_>,
    ) -> Option<Worth> {
        let (slot, last) = (&mut *self, moves.clone().next_back()?);
        let ending = if slot.rules.has_phases() {
            // Any of the moves may open a phase, so each is judged in full.
            moves.fold(None, |_, index| {
                slot.play_in_phases(b, setup, setup.moves[path.action(index)])
            })
        } else {
            on_backend!(b: AnyBackend, |s| {
                let mut index = moves.start;
                loop {
                    let (action, is_quiet) = (path.action(index), path.has_flag(index, IS_QUIET));
                    let played = (slot.position.to_move, setup.moves[action]);
                    if let (true, Move::Play(point)) = (is_quiet, played.1) {
                        slot.position.add_quiet_stone(point);
                        slot.past.push_stone(setup.size, played.0, action);
                    } else if slot.move_stones(s, setup, played.1) {
                        path.set_flag(index, IS_QUIET);
                    }
                    if index == last {
                        return slot.complete(s, setup, played);
                    }
                    slot.past.push_turn(Turn::new(played, None, &slot.position));
                    index += 1;
                }
            })
        };
        self.end_worth(b, setup, ending)
    }

    /// The result and the lead of the player who would move, if the game stops after a move with this ending.
    #[inline]
    fn end_worth(&self, b: AnyBackend, setup: &Setup, ending: Option<Ending>) -> Option<Worth> {
        let outcome = self.stops(setup, ending).then(|| self.final_outcome(b, ending))?;
        let score = match self.position.to_move {
            _ if ending == Some(Ending::NoResult) => 0.0,
            Color::Black => outcome.score,
            Color::White => -outcome.score,
        };
        Some(Worth { value: (-outcome.reward).into(), score })
    }

    /// Whether the game stops after a move with this ending.
    #[inline]
    fn stops(&self, setup: &Setup, ending: Option<Ending>) -> bool {
        ending.is_some() || self.past.moves().len() >= setup.move_limit
    }
}
