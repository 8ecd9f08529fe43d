//! KataGo's button and encore, for games, branches and batches alike.
//!
//! Until the encore opens, a game's own history judges its moves, and only passes come here. From
//! then on every move does. The encore is short, so its positions are simply searched from the back.

use alloc::{collections::TryReserveError, vec::Vec};

use super::Ending;
use crate::common::memory::with_room;
use crate::go::{Move, MoveError, Point, PointSet, Position, Rules, Scoring};
use crate::{AnyBackend, Color};

impl Rules {
    /// Whether [`Phases`] may have a say. Other games never look at it.
    #[inline(always)]
    pub(crate) const fn has_phases(self) -> bool {
        self.encore() | self.button()
    }

    pub(crate) fn plays_encore(self) -> bool {
        self.encore() && self.scoring() == Scoring::Territory
    }
}

/// What led to a position of the encore.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Cause {
    /// The pass that ended the phase before.
    Opening,
    Pass,
    PassForKo,
    KoCapture(Point),
    Stone,
}

#[derive(Clone, Copy, Debug)]
struct Entry {
    /// Its player to move is the opponent of the one who moved.
    position: Position,
    /// The stones that have captured a ko. Before one is retaken, a pass for ko must free it.
    blocked: PointSet,
    cause: Cause,
    phase: u8,
    /// The index of the entry that opened its phase.
    opening: usize,
}

impl Entry {
    fn has_board_of(&self, position: &Position) -> bool {
        self.position.hash == position.hash && self.position.board == position.board
    }
}

/// Who has the button, and the encore so far.
#[derive(Debug, Default)]
pub(crate) struct Phases {
    pub(crate) button: Option<Color>,
    /// One for each move, from the pass that opened the encore.
    entries: Vec<Entry>,
}

/// The copy has the same room, so that playing on it allocates no sooner.
impl Clone for Phases {
    fn clone(&self) -> Self {
        self.try_clone().expect("no memory for a game's encore")
    }

    #[inline]
    fn clone_from(&mut self, other: &Self) {
        self.button = other.button;
        self.entries.clone_from(&other.entries);
    }
}

impl Phases {
    pub(crate) fn try_clone(&self) -> Result<Self, TryReserveError> {
        let mut copy = Self { button: None, entries: with_room(self.entries.capacity())? };
        copy.clone_from(self);
        Ok(copy)
    }

    pub(crate) fn reserve(&mut self, moves: usize) {
        self.entries.reserve(moves);
    }

    #[cfg(feature = "search")]
    pub(crate) fn try_reserve(&mut self, moves: usize) -> Result<(), TryReserveError> {
        self.entries.try_reserve(moves)
    }

    /// The bytes that a copy allocates.
    pub(crate) const fn heap_size(&self) -> usize {
        self.entries.capacity() * size_of::<Entry>()
    }

    /// The number of moves from the one that opened the encore.
    #[inline(always)]
    pub(crate) const fn len(&self) -> usize {
        self.entries.len()
    }

    /// Takes moves back until [`len`](Self::len) is this.
    #[inline(always)]
    pub(crate) fn cut_back(&mut self, len: usize) {
        self.entries.truncate(len);
    }

    #[inline(always)]
    pub(crate) const fn in_encore(&self) -> bool {
        !self.entries.is_empty()
    }

    #[inline]
    pub(crate) fn phase(&self) -> u8 {
        self.entries.last().map_or(0, |entry| entry.phase)
    }

    /// The entries of the current phase.
    fn current(&self) -> &[Entry] {
        &self.entries[self.entries.last().map_or(0, |entry| entry.opening)..]
    }

    /// The number of moves in this phase, if it is one of the encore.
    pub(crate) fn moves_in_phase(&self) -> Option<usize> {
        self.current().len().checked_sub(1)
    }

    /// In the last phase, the position at its start.
    pub(crate) fn base(&self) -> Option<&Position> {
        self.current().first().filter(|entry| entry.phase == 2).map(|entry| &entry.position)
    }

    pub(crate) fn blocked(&self) -> PointSet {
        self.entries.last().map_or(PointSet::EMPTY, |entry| entry.blocked)
    }

    /// Whether the move with this age was a pass for ko. The last move's age is 0.
    pub(crate) fn was_pass_for_ko(&self, age: usize) -> bool {
        self.entries.iter().nth_back(age).is_some_and(|entry| entry.cause == Cause::PassForKo)
    }

    pub(crate) const fn button_is_free(&self, rules: Rules) -> bool {
        rules.button() && self.button.is_none()
    }

    /// Completes a pass that has left `position`, and has taken the button.
    pub(crate) fn take_button(&mut self, position: &mut Position) {
        (self.button, position.passes) = (Some(!position.to_move), 0);
    }

    /// Opens the next phase in place of an `ending` by passes, if there is one to open. Returns the
    /// ending that still holds.
    pub(crate) fn go_on(
        &mut self,
        rules: Rules,
        position: &mut Position,
        ending: Option<Ending>,
    ) -> Option<Ending> {
        if !self.opens_phase(rules, ending) {
            return ending;
        }
        self.open(self.phase() + 1, position);
        None
    }

    fn opens_phase(&self, rules: Rules, ending: Option<Ending>) -> bool {
        ending.is_some_and(Ending::is_by_passes) && rules.plays_encore() && self.phase() < 2
    }

    fn open(&mut self, phase: u8, position: &mut Position) {
        position.passes = 0;
        let (blocked, cause, opening) = (PointSet::EMPTY, Cause::Opening, self.len());
        self.entries.push(Entry { position: *position, blocked, cause, phase, opening });
    }

    /// The points where the player to move has already captured a ko on this board.
    pub(crate) fn banned(&self, position: &Position) -> PointSet {
        let steps = self.current().windows(2);
        let bans = steps.filter_map(|step| match step[1].cause {
            Cause::KoCapture(point) if step[1].position.to_move != position.to_move => {
                step[0].has_board_of(position).then_some(point)
            }
            _ => None,
        });
        bans.collect()
    }

    /// The blocked stone that a move on `point` would free, if that move is a pass for ko.
    pub(crate) fn freed_by(
        &self,
        b: AnyBackend,
        position: &Position,
        (color, point): (Color, Point),
    ) -> Option<Point> {
        let blocked = self.blocked() & position.board.stones(!color);
        if blocked.contains(point) {
            let chain = position.board.chain_with(b, point);
            return (chain.stones().len() == 1 && chain.liberty_count() == 1).then_some(point);
        }
        if !point.neighbors(position.size()).any(|next| blocked.contains(next)) {
            return None;
        }
        let mut after = *position;
        after.apply::<_, false>(b, color, point.into()).ok()?;
        after.ko.filter(|&taken| blocked.contains(taken))
    }

    /// The legal points in the encore. `playable` has those that the suicide rule allows.
    pub(crate) fn legal_moves(
        &self,
        b: AnyBackend,
        position: &Position,
        playable: &PointSet,
    ) -> PointSet {
        let (banned, color) = (self.banned(position), position.to_move);
        let mut legal = *playable - banned;
        let doubtful = banned | (self.blocked() & position.board.stones(!color));
        legal.extend(
            doubtful.iter().filter(|&at| self.freed_by(b, position, (color, at)).is_some()),
        );
        legal
    }

    /// Whether the player to move has passed in this phase on this board, with these blocks.
    pub(crate) fn pass_would_repeat(&self, position: &Position) -> bool {
        let blocked = self.blocked();
        self.current().iter().rev().any(|entry| {
            entry.cause == Cause::Pass
                && entry.position.to_move != position.to_move
                && entry.has_board_of(position)
                && entry.blocked == blocked
        })
    }

    /// Whether `next` has its board, player and blocks for the third time since the latest pass.
    fn is_third_visit(&self, next: &Entry) -> bool {
        let mut visits = 1;
        for entry in self.current().iter().rev() {
            let is_same = entry.has_board_of(&next.position)
                && entry.position.to_move == next.position.to_move
                && entry.blocked == next.blocked;
            visits += u8::from(is_same);
            if visits == 3 || entry.cause == Cause::Pass {
                break;
            }
        }
        visits == 3
    }

    /// The entry that a move of the encore makes, and the stones that it removes.
    fn after(
        &self,
        b: AnyBackend,
        position: &Position,
        checked: bool,
        (color, mv): (Color, Move),
    ) -> Result<(Entry, PointSet), MoveError> {
        let before = Position { to_move: color, ..*position };
        let mut next =
            Entry { position: before, cause: Cause::Pass, ..self.entries[self.len() - 1] };
        let Move::Play(point) = mv else {
            next.position.pass();
            return Ok((next, PointSet::EMPTY));
        };
        if let Some(stone) = self.freed_by(b, &before, (color, point)) {
            next.blocked.remove(stone);
            next.position.end_turn(color, 0);
            return Ok((Entry { cause: Cause::PassForKo, ..next }, PointSet::EMPTY));
        }
        let removed = if checked {
            next.position.apply::<_, true>(b, color, mv)
        } else {
            next.position.apply::<_, false>(b, color, mv)
        }?;
        (next.blocked, next.cause) = (next.blocked - removed, Cause::Stone);
        // A block takes the place of the simple ko ban.
        if next.position.ko.take().is_some() {
            if checked && self.banned(&before).contains(point) {
                return Err(MoveError::Ko);
            }
            (next.blocked, next.cause) = (next.blocked.with(point), Cause::KoCapture(point));
        }
        Ok((next, removed))
    }

    #[inline(never)]
    pub(crate) fn check(
        &self,
        b: AnyBackend,
        position: &Position,
        mv: Move,
    ) -> Result<(), MoveError> {
        self.after(b, position, true, (position.to_move, mv)).map(drop)
    }

    /// Plays a move of the encore on `position`. Returns the stones that it removed, and how it
    /// ended the game. `checked` enforces the rules.
    pub(crate) fn play(
        &mut self,
        b: AnyBackend,
        (rules, checked): (Rules, bool),
        position: &mut Position,
        (color, mv): (Color, Move),
    ) -> Result<(PointSet, Option<Ending>), MoveError> {
        let (next, removed) = self.after(b, position, checked, (color, mv))?;
        let ending = match mv {
            Move::Pass if next.position.is_over() => Some(Ending::TwoPasses),
            Move::Pass => self
                .pass_would_repeat(&Position { to_move: color, ..*position })
                .then_some(Ending::RepeatedPass),
            Move::Play(_) => self.is_third_visit(&next).then_some(Ending::NoResult),
        };
        *position = next.position;
        if !self.opens_phase(rules, ending) {
            self.entries.push(next);
        }
        Ok((removed, self.go_on(rules, position, ending)))
    }
}
