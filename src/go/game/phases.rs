//! KataGo's button and encore, for games, branches and batches alike.
//!
//! Until the encore opens, a game's own history judges its moves, and only passes come here. From
//! then on every move does. Its rules ask what has happened earlier on the same board, and the
//! [`Tree`] finds those moves without reading the others.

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
    /// The index of its phase's latest pass, which may be itself, or else the opening's.
    latest_pass: usize,
    tree: Tree,
}

/// An entry's place in a binary tree of its phase, whose root is the opening.
///
/// A new entry starts at the root, goes left or right by one bit of its board's hash after another, and hangs
/// itself on the first free branch. So all entries with one board lie on one path, whose length is about the
/// logarithm of the phase's. Taking a move back needs no work: a branch counts only while its entry points back.
#[derive(Clone, Copy, Debug)]
struct Tree {
    /// The indices of two later entries, or 0.
    children: [u32; 2],
    /// The parent's index, and which of its children this is.
    parent: (u32, bool),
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
        // A root is nobody's child.
        let (latest_pass, tree) = (opening, Tree { children: [0; 2], parent: (u32::MAX, false) });
        let position = *position;
        self.entries.push(Entry { position, blocked, cause, phase, opening, latest_pass, tree });
    }

    /// The [tree](Tree)'s path for a board's hash: each entry's index, with the side on which the path goes on.
    fn path(&self, mut hash: u64) -> impl Iterator<Item = (usize, bool)> {
        let root = self.entries.last().map(|entry| (entry.opening, hash & 1 != 0));
        core::iter::successors(root, move |&(index, side)| {
            let child = self.entries[index].tree.children[usize::from(side)] as usize;
            hash = hash.rotate_right(1);
            (self.entries.get(child)?.tree.parent == (index as u32, side))
                .then_some((child, hash & 1 != 0))
        })
    }

    /// The entries of this phase that have the board of `position`, with their indices.
    fn visits(&self, position: &Position) -> impl Iterator<Item = (usize, &Entry)> {
        let on_path = self.path(position.hash).map(|(index, _)| (index, &self.entries[index]));
        on_path.filter(|(_, entry)| entry.has_board_of(position))
    }

    fn push(&mut self, mut entry: Entry) {
        let index = self.len();
        if entry.cause == Cause::Pass {
            entry.latest_pass = index;
        }
        if let Some((parent, side)) = self.path(entry.position.hash).last() {
            self.entries[parent].tree.children[usize::from(side)] = index as u32;
            entry.tree = Tree { children: [0; 2], parent: (parent as u32, side) };
        }
        self.entries.push(entry);
    }

    /// The points where the player to move has already captured a ko on this board.
    pub(crate) fn banned(&self, position: &Position) -> PointSet {
        let followers = self.visits(position).filter_map(|(index, _)| self.entries.get(index + 1));
        let bans = followers.filter_map(|next| match next.cause {
            Cause::KoCapture(point) if next.position.to_move != position.to_move => Some(point),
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
        self.visits(position).any(|(_, entry)| {
            entry.cause == Cause::Pass
                && entry.position.to_move != position.to_move
                && entry.blocked == blocked
        })
    }

    /// Whether `next` has its board, player and blocks for the third time since the latest pass.
    fn is_third_visit(&self, next: &Entry) -> bool {
        let earlier = self.visits(&next.position).filter(|&(index, entry)| {
            index >= next.latest_pass
                && entry.position.to_move == next.position.to_move
                && entry.blocked == next.blocked
        });
        earlier.count() >= 2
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
            self.push(next);
        }
        Ok((removed, self.go_on(rules, position, ending)))
    }
}

#[test]
fn the_tree_finds_each_visit_that_a_scan_does() {
    use crate::common::random::{SplitMix, below};

    let (b, rules) = (AnyBackend::detect(), Rules::JAPANESE.with_encore(true));
    let (mut phases, mut random, mut most) = (Phases::default(), SplitMix::new(1), 0);
    phases.open(1, &mut Position::new(crate::go::Size::new(3, 2).unwrap()));
    for _ in 0..600 {
        if random.next().is_multiple_of(9) {
            phases.cut_back(phases.len().saturating_sub(below(random.next(), 6)).max(1));
        }
        let mut position = phases.entries[phases.len() - 1].position;
        let (point, color) = (position.legal_moves().pick(random.next()), position.to_move);
        phases
            .play(b, (rules, false), &mut position, (color, point.map_or(Move::Pass, Move::Play)))
            .unwrap();
        let first = phases.len() - phases.current().len();
        let scanned =
            (first..phases.len()).filter(|&index| phases.entries[index].has_board_of(&position));
        assert!(phases.visits(&position).map(|(index, _)| index).eq(scanned));
        most = most.max(phases.visits(&position).count());
    }
    assert!(most > 3);
}
