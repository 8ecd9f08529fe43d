//! A game's positions, with a hash table that tells in constant time whether a board has occurred.
//!
//! Superko and the endings ask that at every move. A board can come back many times, as in a long ko
//! fight, and a table with an entry for each visit would get slower each time. So the table lists only
//! the first position that had a board. That position points to the latest one with the same board,
//! which carries a summary of all earlier visits:
//!
//! ```text
//! position    0   1   2   3   4   5
//! board       A   B   C   B   D   B      The table lists 0, 1, 2 and 4, and 1 points to 5.
//! ```
//!
//! For undo, position 5 also remembers that the latest visit before it was 3.

use alloc::{vec, vec::Vec};

use super::ending::{Ending, Visits};
use super::phases::Phases;
use crate::go::{KoRule, Move, MoveError, PointSet, Position, Rules};
use crate::simd::Sealed;
use crate::{AnyBackend, Backend, Color};

/// In place of a position's index, at the end of a bucket's list.
const END: u32 = u32::MAX;

/// A position's links in the hash table.
#[derive(Clone, Copy, Debug)]
enum Place {
    /// The first position with its board. `next` is the next board in the same bucket, and `latest`
    /// the latest position with this board.
    First { next: u32, latest: u32 },
    /// A repeat of the board of position `first`. `previous` was the latest visit before this one.
    Again { first: u32, previous: u32 },
    /// Not in this table: a branch copied the position from its game, whose own table lists it, or
    /// the position is in the encore, which [`Phases`] searches.
    Unlisted,
}

/// What is kept beside each position.
#[derive(Clone, Copy, Debug)]
struct Entry {
    place: Place,
    /// The visits to its board before this one.
    visits: Visits,
    /// The number of passes since the start of the game.
    passes: u32,
    /// How the move that led here ended the game.
    ending: Option<Ending>,
    /// Whose stones that move removed.
    loser: Option<Color>,
}

/// The positions of a game or a branch, of which there is always at least one. A branch's history
/// continues its game's, which is called the *trunk*.
#[derive(Debug)]
pub(super) struct History {
    positions: Vec<Position>,
    entries: Vec<Entry>,
    moves: Vec<(Color, Move)>,
    /// Each list runs from newest to oldest, so that undo unlinks at the head.
    buckets: Vec<u32>,
    /// By colour, the points from which a stone of that colour has ever been removed.
    vacated: [PointSet; 2],
    /// For each move that removed stones, the loser's `vacated` set before it, for undo.
    vacated_before: Vec<PointSet>,
    /// A branch has a copy of its trunk's.
    pub(super) phases: Phases,
}

impl Clone for History {
    fn clone(&self) -> Self {
        Self {
            positions: self.positions.clone(),
            entries: self.entries.clone(),
            moves: self.moves.clone(),
            buckets: self.buckets.clone(),
            vacated: self.vacated,
            vacated_before: self.vacated_before.clone(),
            phases: self.phases.clone(),
        }
    }

    /// Not derived: that would drop the room that `self` has.
    fn clone_from(&mut self, source: &Self) {
        self.positions.clone_from(&source.positions);
        self.entries.clone_from(&source.entries);
        self.moves.clone_from(&source.moves);
        self.buckets.clone_from(&source.buckets);
        self.vacated = source.vacated;
        self.vacated_before.clone_from(&source.vacated_before);
        self.phases.clone_from(&source.phases);
    }
}

impl History {
    pub(super) fn new(start: &Position) -> Self {
        const ROOM: usize = 32;
        let mut history = Self::with_room(ROOM);
        history.positions.push(*start);
        let place = history.list(0);
        let visits = Visits::default();
        history.entries.push(Entry { place, visits, passes: 0, ending: None, loser: None });
        history
    }

    /// Starts a branch's history afresh, with the last `recent` positions of `trunk`.
    pub(super) fn rebase(&mut self, trunk: &Self, recent: usize) {
        // The table holds only the branch's own moves. Undoing those is faster than clearing every bucket.
        while self.undo().is_some() {}
        let first = trunk.positions.len().saturating_sub(recent);
        self.positions.clear();
        self.positions.extend(&trunk.positions[first..]);
        let copied = |&entry| Entry { place: Place::Unlisted, ..entry };
        self.entries.clear();
        self.entries.extend(trunk.entries[first..].iter().map(copied));
        self.vacated = trunk.vacated;
        self.phases.clone_from(&trunk.phases);
    }

    /// Gives a branch's history room for any line of `depth` moves after `recent` positions,
    /// whichever moves it has now.
    pub(super) fn reserve_branch(
        &mut self,
        trunk: &Self,
        rules: Rules,
        recent: usize,
        depth: usize,
    ) {
        self.reserve_quiet(recent + depth - self.positions.len());
        self.vacated_before.reserve_exact(depth - self.vacated_before.len());
        if rules.plays_encore() {
            self.phases.reserve(trunk.phases.len() + depth - self.phases.len());
        }
    }

    /// An empty history, into which the caller must put a first position.
    pub(super) fn with_room(positions: usize) -> Self {
        Self {
            positions: Vec::with_capacity(positions),
            entries: Vec::with_capacity(positions),
            moves: Vec::with_capacity(positions),
            buckets: vec![END; (2 * positions).next_power_of_two()],
            vacated: [PointSet::EMPTY; 2],
            vacated_before: Vec::new(),
            phases: Phases::default(),
        }
    }

    /// Makes room for `moves` more moves.
    pub(super) fn reserve(&mut self, rules: Rules, moves: usize) {
        if rules.plays_encore() {
            self.phases.reserve(moves);
        }
        self.vacated_before.reserve(moves);
        self.reserve_quiet(moves);
    }

    /// The same, for moves that capture nothing.
    fn reserve_quiet(&mut self, moves: usize) {
        self.positions.reserve(moves);
        self.entries.reserve(moves);
        self.moves.reserve(moves);
        let buckets = (2 * (self.positions.len() + moves)).next_power_of_two();
        if buckets > self.buckets.len() {
            self.buckets.clear();
            self.buckets.resize(buckets, END);
            for index in 0..self.entries.len() {
                let bucket = self.bucket(&self.positions[index]);
                if let Place::First { next, .. } = &mut self.entries[index].place {
                    *next = core::mem::replace(&mut self.buckets[bucket], index as u32);
                }
            }
        }
    }

    /// Growing copies every position, so it is done seldom: the room goes from 32 positions to 128
    /// and then to 512, which holds most games. Only after that does it merely double.
    #[cold]
    fn grow(&mut self) {
        let len = self.positions.len();
        self.reserve_quiet(if len <= 128 { 3 * len } else { len });
    }

    #[inline]
    pub(super) fn positions(&self) -> &[Position] {
        &self.positions
    }

    /// The moves, without the trunk's.
    #[inline]
    pub(super) fn moves(&self) -> &[(Color, Move)] {
        &self.moves
    }

    #[inline]
    pub(super) fn current(&self) -> &Position {
        &self.positions[self.positions.len() - 1]
    }

    /// The caller must not change its stones, because the table lists it by their hash.
    pub(super) fn current_mut(&mut self) -> &mut Position {
        let last = self.positions.len() - 1;
        &mut self.positions[last]
    }

    /// How the move that led to each position ended the game, from the current one back.
    #[inline]
    pub(super) fn endings(&self) -> impl Iterator<Item = Option<Ending>> {
        self.entries.iter().rev().map(|entry| entry.ending)
    }

    /// Its own moves from the last back, each with the position before it and how it ended the game.
    pub(super) fn steps(&self) -> impl Iterator<Item = (&Position, (Color, Move), Option<Ending>)> {
        let played = self.positions.iter().rev().skip(1).zip(self.moves.iter().rev());
        played.zip(self.endings()).map(|((before, &mv), ending)| (before, mv, ending))
    }

    /// The number of moves, played or not, that it has room for.
    pub(super) const fn room(&self) -> usize {
        self.positions.capacity() - 1
    }

    pub(super) fn ending_at(&self, position: usize) -> Option<Ending> {
        self.entries[position].ending
    }

    /// The points where a stone of `color` has ever been removed. On any other empty point that
    /// colour has never had a stone, so playing one there cannot repeat a board.
    #[inline]
    pub(super) const fn vacated(&self, color: Color) -> &PointSet {
        &self.vacated[color as usize]
    }

    /// Plays a move and returns the stones that it removed. `CHECKED` enforces the rules.
    #[inline(always)]
    pub(super) fn play<B: Backend, const CHECKED: bool>(
        &mut self,
        b: B,
        (rules, trunk): (&Rules, Option<&Self>),
        color: Color,
        mv: Move,
    ) -> Result<PointSet, MoveError> {
        if rules.has_phases() {
            // The `|` makes a new value. Passed on as it is, the call's result would share its place in memory
            // with that of the usual path, which could then not stay in registers.
            let removed =
                self.play_in_phases(Sealed::erased(b), (rules, trunk), CHECKED, (color, mv))?;
            return Ok(removed | PointSet::EMPTY);
        }
        self.play_plainly::<B, CHECKED>(b, (rules.ko(), trunk), color, mv)
    }

    /// [`play`](Self::play) under rules with the button or the encore.
    #[cold]
    #[inline(never)]
    fn play_in_phases(
        &mut self,
        b: AnyBackend,
        (&rules, trunk): (&Rules, Option<&Self>),
        checked: bool,
        (color, mv): (Color, Move),
    ) -> Result<PointSet, MoveError> {
        if self.phases.in_encore() {
            let mut next = *self.current();
            let (removed, ending) =
                self.phases.play(b, (rules, checked), &mut next, (color, mv))?;
            let (place, visits, passes) = (Place::Unlisted, Visits::default(), self.passes());
            self.entries.push(Entry { place, visits, passes, ending, loser: None });
            self.positions.push(next);
            self.moves.push((color, mv));
            return Ok(removed);
        }
        let removed = if checked {
            self.play_plainly::<_, true>(b, (rules.ko(), trunk), color, mv)
        } else {
            self.play_plainly::<_, false>(b, (rules.ko(), trunk), color, mv)
        }?;
        let last = self.positions.len() - 1;
        let (position, entry) = (&mut self.positions[last], &mut self.entries[last]);
        if mv == Move::Pass && self.phases.button_is_free(rules) {
            self.phases.take_button(position);
            (entry.visits, entry.ending) = (Visits::default(), None);
        }
        entry.ending = self.phases.go_on(rules, position, entry.ending);
        Ok(removed)
    }

    /// [`play`](Self::play) without the button and the encore.
    #[inline(always)]
    fn play_plainly<B: Backend, const CHECKED: bool>(
        &mut self,
        b: B,
        (ko, trunk): (KoRule, Option<&Self>),
        color: Color,
        mv: Move,
    ) -> Result<PointSet, MoveError> {
        let index = self.positions.len();
        if 2 * index >= self.buckets.len() {
            self.grow();
        }
        // The move is played on the copy that has been pushed, so the position is copied only once.
        self.positions.extend_from_within(index - 1..index);
        let next = &mut self.positions[index];
        let removed = match next.apply::<B, CHECKED>(b, color, mv) {
            Ok(removed) => removed,
            Err(error) => {
                self.positions.pop();
                return Err(error);
            }
        };
        let is_new = mv.point().is_some_and(|point| !self.vacated(color).contains(point));
        if is_new && removed.is_empty() {
            let (place, passes) = (self.list(index), self.passes());
            let visits = Visits::default();
            self.entries.push(Entry { place, visits, passes, ending: None, loser: None });
        } else {
            self.enter((ko, trunk), CHECKED, (color, mv), &removed)?;
        }
        self.moves.push((color, mv));
        Ok(removed)
    }

    /// Makes the last position's entry when its board may have occurred before. If superko forbids
    /// the move, the position is taken off again instead.
    #[inline(never)]
    fn enter(
        &mut self,
        (ko, trunk): (KoRule, Option<&Self>),
        checked: bool,
        (color, mv): (Color, Move),
        removed: &PointSet,
    ) -> Result<(), MoveError> {
        let (index, next) = (self.entries.len(), self.current());
        let mut visits = self.visits(trunk, next);
        if checked && mv != Move::Pass && visits.forbid(ko, next.to_move) {
            self.positions.pop();
            return Err(MoveError::Superko);
        }
        let (ending, mut passes) = (visits.ending(ko, mv, next), self.passes());
        if mv == Move::Pass {
            visits.add_pass(color);
            visits.restart_count();
            passes += 1;
        }
        let place = match self.find(next) {
            Some((first, previous)) => {
                self.set_latest(first, index as u32);
                Place::Again { first, previous }
            }
            None => self.list(index),
        };
        let loser = mv.point().filter(|_| !removed.is_empty());
        let loser = loser.map(|point| if removed.contains(point) { color } else { !color });
        if let Some(loser) = loser {
            self.vacated_before.push(*self.vacated(loser));
            self.vacated[loser as usize] |= *removed;
        }
        self.entries.push(Entry { place, visits, passes, ending, loser });
        Ok(())
    }

    /// Takes the last move back, but never one of the trunk's.
    #[inline]
    pub(super) fn undo(&mut self) -> Option<(Color, Move)> {
        let (last, entry) = (self.moves.pop()?, self.entries.pop()?);
        if let Place::Again { first, previous } = entry.place {
            self.set_latest(first, previous);
        } else if let Place::First { next, .. } = entry.place {
            let bucket = self.bucket(self.current());
            self.buckets[bucket] = next;
        }
        if let Some(loser) = entry.loser {
            self.vacated[loser as usize] = self.vacated_before.pop()?;
        }
        if self.phases.in_encore() {
            self.phases.cut_back(self.phases.len() - 1);
        } else if last.1 == Move::Pass && entry.passes == 1 {
            self.phases.button = None;
        }
        self.positions.pop();
        Some(last)
    }

    /// All visits so far to the board of `position`, here and in the trunk.
    #[inline]
    pub(super) fn visits(&self, trunk: Option<&Self>, position: &Position) -> Visits {
        let latest = |history: &Self| {
            let latest = history.find(position)?.1 as usize;
            Some((history.entries[latest], history.positions[latest].to_move))
        };
        let Some((Entry { mut visits, passes, .. }, to_move)) =
            latest(self).or_else(|| latest(trunk?))
        else {
            return Visits::default();
        };
        // Taking the button, which the first pass does, makes the game forget what came before.
        if passes == 0 && self.phases.button.is_some() {
            return Visits::default();
        }
        visits.add_turn(to_move);
        if passes != self.passes() {
            visits.restart_count();
        }
        visits
    }

    /// Whether some board has this hash.
    #[inline]
    pub(super) fn has_hash(&self, hash: u64) -> bool {
        self.candidates(hash).any(|(first, _)| self.positions[first as usize].hash == hash)
    }

    /// The first and the latest position with this board. An equal hash is not taken for proof.
    #[inline]
    fn find(&self, position: &Position) -> Option<(u32, u32)> {
        self.candidates(position.hash).find(|&(first, _)| {
            let earlier = &self.positions[first as usize];
            earlier.hash == position.hash && earlier.board == position.board
        })
    }

    /// The first and the latest position of each board in the bucket of `hash`.
    #[inline]
    fn candidates(&self, hash: u64) -> impl Iterator<Item = (u32, u32)> {
        let mut index = self.buckets[hash as usize & (self.buckets.len() - 1)];
        core::iter::from_fn(move || match self.entries.get(index as usize)?.place {
            Place::First { next, latest } => Some((core::mem::replace(&mut index, next), latest)),
            _ => None,
        })
    }

    /// Adds a position with a new board to the table.
    #[inline]
    fn list(&mut self, index: usize) -> Place {
        let (bucket, latest) = (self.bucket(&self.positions[index]), index as u32);
        Place::First { next: core::mem::replace(&mut self.buckets[bucket], latest), latest }
    }

    #[inline]
    fn set_latest(&mut self, first: u32, index: u32) {
        if let Place::First { latest, .. } = &mut self.entries[first as usize].place {
            *latest = index;
        }
    }

    #[inline]
    fn bucket(&self, position: &Position) -> usize {
        position.hash as usize & (self.buckets.len() - 1)
    }

    #[inline]
    fn passes(&self) -> u32 {
        self.entries.last().map_or(0, |entry| entry.passes)
    }
}

#[cfg(test)]
mod tests {
    use crate::go::{Game, Move, Position, Rules, Size};

    #[test]
    fn a_board_that_keeps_coming_back_is_listed_once() {
        let size = Size::new(2, 1).unwrap();
        let [left, right] = [0, 1].map(|index| Move::from_index(size, index).unwrap());
        let mut game = Game::with_rules(Position::new(size), Rules::AGA);
        for mv in [left, right, Move::Pass, Move::Pass].into_iter().cycle().take(10_000) {
            game.play_unchecked(mv);
            // There are three boards, so no look-up may compare more.
            assert!(game.history.candidates(game.position().hash).count() <= 3);
        }
        assert_eq!(game.moves().len(), 10_000);
    }
}
