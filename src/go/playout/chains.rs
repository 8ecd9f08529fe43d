//! One playout at a time, on incremental chains.
//!
//! Each move of a playout waits for the one before, so the CPU cannot overlap a flood with other
//! work, and keeping chains up to date is faster. Unlike [`TrackedBoard`](crate::go::TrackedBoard),
//! this keeps only what the light policy asks for: no exact counts, no sets and no hash.
//!
//! Late in a game most empty points are eyes that neither side can play. Once drawn, such an eye
//! is *parked*: it leaves the list until it is a chain's last liberty, or an enemy stone comes
//! down on one of its diagonals.

use core::hint::select_unpredictable as select;

use super::cells::*;
use super::{Playout, move_limit};
use crate::AnyBackend;
use crate::common::random::{SplitMix, below, congruent_step};
use crate::go::coords::cell::{CELLS, Cell};
use crate::go::{Board, PointSet, Position, Size};

#[derive(Clone)]
pub(super) struct ChainBoard {
    /// Each cell's flags, and the stone that stands for its chain. An empty cell stands for itself,
    /// so that updating all four neighbours needs no test and keeps its liberties ready.
    cells: [u16; CELLS],
    /// By root: the sum of [`LIBERTY`] words.
    liberties: [u64; CELLS],
    /// By root.
    stone_count: [u16; CELLS],
    /// Each chain's stones form a ring.
    next: [Cell; CELLS],
    /// The empty cells that are not parked.
    list: [Cell; 512],
    listed: usize,
    ko: Cell,
    /// The flag of the next stone.
    mover: u16,
    size: Size,
}

impl ChainBoard {
    pub(super) fn new(position: &Position) -> Self {
        let (size, board) = (position.size(), position.board());
        let mut chains = Self {
            cells: [OUTSIDE; CELLS],
            liberties: FOUR_LIBERTIES,
            stone_count: [0; CELLS],
            next: [Cell::NONE; CELLS],
            list: [Cell::NONE; 512],
            listed: 0,
            ko: position.ko().map_or(Cell::NONE, Cell::of),
            mover: [BLACK, WHITE][position.to_move() as usize],
            size,
        };
        let (right, bottom) = (size.width() - 1, size.height() - 1);
        let mut lose_liberty = |cell: Cell, side: usize| {
            chains.liberties[cell.index()] -= LIBERTY[cell.neighbors()[side]];
        };
        for x in 0..=right {
            lose_liberty(Cell::at(x, 0), 0);
            lose_liberty(Cell::at(x, bottom), 3);
        }
        for y in 0..=bottom {
            lose_liberty(Cell::at(0, y), 1);
            lose_liberty(Cell::at(right, y), 2);
        }
        for y in 0..=bottom {
            let occupied = board.stones[0].row(y) | board.stones[1].row(y);
            for x in 0..=right {
                let cell = Cell::at(x, y);
                (chains.cells[cell.index()], chains.list[chains.listed % 512]) = (cell.0, cell);
                chains.listed += (!occupied >> x & 1) as usize;
            }
        }
        // Every chain of the position has a liberty, so no part of one is ever captured here.
        for (stones, color) in board.stones.iter().zip([BLACK, WHITE]) {
            stones.iter().for_each(|point| _ = chains.add_stone(Cell::of(point), color));
        }
        chains
    }

    pub(super) fn play_out(
        &mut self,
        backend: AnyBackend,
        mut stream: SplitMix,
        record_first_plays: bool,
    ) -> Playout {
        let (mut first_player, mut random) = ([0; CELLS], stream.next());
        let (mut moves, mut passes, limit) = (0, 0, move_limit(self.size));
        while passes < 2 && moves < limit {
            let mover = self.mover;
            passes += 1;
            if let Some(cell) = self.step(&mut random) {
                passes = 0;
                if record_first_plays {
                    let first = &mut first_player[cell.index()];
                    *first = select(*first == 0, mover, *first);
                }
            }
            moves += 1;
        }
        let first_plays = if record_first_plays {
            by_color(self.size, &first_player)
        } else {
            [PointSet::EMPTY; 2]
        };
        Playout::ended(backend, self.board(), first_plays, moves)
    }

    pub(super) fn board(&self) -> Board {
        Board { stones: by_color(self.size, &self.cells), size: self.size }
    }

    #[cfg(test)]
    pub(super) fn lists(&self, point: crate::go::Point) -> bool {
        self.list[..self.listed].iter().filter(|&&cell| cell == Cell::of(point)).count() == 1
    }

    /// Makes one move of the policy, and returns its cell unless it is a pass.
    #[inline(always)]
    pub(super) fn step(&mut self, random: &mut u64) -> Option<Cell> {
        let own = self.mover;
        self.mover ^= BLACK | WHITE;
        // Drawing without replacement until a cell is playable is uniform over the playable ones.
        for last in (0..self.listed).rev() {
            let slot = below(*random, last + 1) % 512;
            *random = congruent_step(*random);
            let cell = self.list[slot];
            self.list[slot] = self.list[last % 512];
            let is_open = self.liberties[cell.index()] != 0;
            let verdict = if is_open { Hole::Playable } else { self.judge_hole(cell, own) };
            if verdict == Hole::Rejected {
                self.list[last % 512] = cell;
                continue;
            }
            self.listed -= 1;
            self.list[last % 512] = self.list[self.listed % 512];
            if let Hole::EyeOf(owner) = verdict {
                self.park(cell, owner);
            } else {
                self.play(cell, own, is_open);
                return Some(cell);
            }
        }
        self.ko = Cell::NONE;
        None
    }

    #[inline(always)]
    fn judge_hole(&self, cell: Cell, own: u16) -> Hole {
        let around = cell.neighbors().map(|index| self.cells[index]);
        let (mut in_atari, mut safe) = (0, 0);
        for neighbor in around {
            let is_last = is_only(self.liberties[Cell(neighbor).index()], LIBERTY[cell.index()]);
            in_atari |= select(is_last, neighbor, 0);
            safe |= select(is_last, 0, neighbor);
        }
        let owner = (in_atari | safe) & (BLACK | WHITE);
        // The edge spoils an eye as one enemy diagonal does.
        let diagonals = quad(cell.diagonals().map(|index| self.cells[index]));
        let spoilers =
            diagonals & each(owner ^ (BLACK | WHITE)) | u64::from((in_atari | safe) & BORDER);
        let is_eye = (owner != BLACK | WHITE) & (spoilers & spoilers.wrapping_sub(1) == 0);
        if is_eye & (in_atari & owner == 0) {
            return Hole::EyeOf(owner);
        }
        let lives = (safe & own | in_atari & (own ^ (BLACK | WHITE))) != 0;
        if lives & !(is_eye & (owner == own)) & (cell != self.ko) {
            Hole::Playable
        } else {
            Hole::Rejected
        }
    }

    #[inline(always)]
    fn park(&mut self, eye: Cell, owner: u16) {
        self.cells[eye.index()] = eye.0 | parked(owner);
        self.add_around(eye, TO_PARKED);
    }

    #[inline(always)]
    fn unpark(&mut self, eye: Cell) {
        self.enlist(eye);
        self.add_around(eye, TO_PARKED.wrapping_neg());
    }

    #[inline(always)]
    fn enlist(&mut self, cell: Cell) {
        (self.cells[cell.index()], self.list[self.listed % 512]) = (cell.0, cell);
        self.listed += 1;
    }

    /// Adds to each neighbour's liberties, and returns the flags of those left with none listed.
    #[inline(always)]
    fn add_around(&mut self, cell: Cell, change: u64) -> u16 {
        let mut exhausted = 0;
        for neighbor in cell.neighbors().map(|index| self.cells[index]) {
            let liberties = &mut self.liberties[Cell(neighbor).index()];
            *liberties = liberties.wrapping_add(change);
            exhausted |= select(*liberties & LISTED == 0, neighbor, 0);
        }
        exhausted
    }

    #[inline(always)]
    fn play(&mut self, cell: Cell, own: u16, is_open: bool) {
        let enemy = own ^ (BLACK | WHITE);
        let exhausted = self.add_stone(cell, own);
        self.ko = Cell::NONE;
        if exhausted & enemy != 0 {
            self.capture_around(cell, enemy, is_open);
        }
        let liberties = self.liberties[Cell(self.cells[cell.index()]).index()];
        if liberties & LISTED == 0 {
            self.unpark_last_liberty(liberties);
        }
        let mut touched =
            quad(cell.diagonals().map(|index| self.cells[index])) & each(parked(enemy));
        while touched != 0 {
            self.unpark(Cell::of_index(cell.diagonals()[touched.trailing_zeros() as usize / 16]));
            touched &= touched - 1;
        }
    }

    #[inline(always)]
    fn unpark_last_liberty(&mut self, liberties: u64) {
        if let Some(eye) = only_parked(liberties) {
            self.unpark(eye);
        }
    }

    #[inline(always)]
    fn capture_around(&mut self, cell: Cell, enemy: u16, is_open: bool) {
        let (mut taken, mut last) = (0, Cell::NONE);
        let mut exhausted = self.exhausted_around(cell, enemy);
        while exhausted != 0 {
            let root = self.cells[cell.neighbors()[exhausted.trailing_zeros() as usize / 16]];
            exhausted &= differs(quad(cell.neighbors().map(|index| self.cells[index])), root);
            let (root, liberties) = (Cell(root % 512), self.liberties[Cell(root).index()]);
            if liberties == 0 {
                (taken, last) = (taken + self.stone_count[root.index()], root);
                self.remove_chain(root);
            } else {
                self.unpark_last_liberty(liberties);
            }
        }
        let is_ko = (taken == 1) & !is_open & (self.next[cell.index()] == cell);
        self.ko = select(is_ko, last, Cell::NONE);
    }

    /// The top bit of each lane whose neighbour is of `color` and has no listed liberty.
    #[inline(always)]
    fn exhausted_around(&self, cell: Cell, color: u16) -> u64 {
        quad(cell.neighbors().map(|index| {
            let neighbor = self.cells[index];
            let is_exhausted = self.liberties[Cell(neighbor).index()] & LISTED == 0;
            u16::from(is_exhausted & (neighbor & color != 0)) << 15
        }))
    }

    /// Joins one neighbouring chain without a branch; only a second one takes a loop. Returns what
    /// [`add_around`](Self::add_around) does.
    #[inline(always)]
    fn add_stone(&mut self, cell: Cell, own: u16) -> u16 {
        let at = cell.index();
        let around = quad(cell.neighbors().map(|index| self.cells[index]));
        let exhausted = self.add_around(cell, LIBERTY[at].wrapping_neg());
        let friends = around & each(own);
        let first = (around >> (friends.trailing_zeros() & 48)) as u16;
        let root = select(friends == 0, cell.0 | own, first);
        let (gained, joined) = (core::mem::take(&mut self.liberties[at]), Cell(root).index());
        (self.cells[at], self.next[at], self.stone_count[at]) = (root, cell, 0);
        self.liberties[joined] = self.liberties[joined].wrapping_add(gained);
        self.stone_count[joined] += 1;
        self.next.swap(at, joined);

        let mut others = !differs(friends, own) & differs(around, root);
        while others != 0 {
            let other = (around >> (others.trailing_zeros() & 48)) as u16;
            others &= differs(around, other);
            self.merge(self.cells[at], other);
        }
        exhausted
    }

    /// The smaller chain takes the larger one's root.
    #[inline(always)]
    fn merge(&mut self, a: u16, b: u16) {
        let is_larger = self.stone_count[Cell(a).index()] >= self.stone_count[Cell(b).index()];
        let root = select(is_larger, a, b);
        let (kept, lost) = (Cell(root).index(), Cell((a ^ b ^ root) % 512));
        self.liberties[kept] = self.liberties[kept].wrapping_add(self.liberties[lost.index()]);
        self.stone_count[kept] += self.stone_count[lost.index()];
        // Stones are relabelled four at a time, so that for most chains the loop runs once and its
        // end is predicted. Going round the ring a second time does no harm.
        let mut stone = lost;
        for _ in 0..self.stone_count[lost.index()].div_ceil(4) {
            for _ in 0..4 {
                self.cells[stone.index()] = root;
                stone = self.next[stone.index()];
            }
        }
        self.next.swap(kept, lost.index());
    }

    /// The root goes last, because its stones' neighbours still add to its liberties.
    #[inline(always)]
    fn remove_chain(&mut self, root: Cell) {
        let mut stone = root;
        loop {
            stone = self.next[stone.index()];
            self.add_around(stone, LIBERTY[stone.index()]);
            let open = |index: usize| select(self.cells[index] < BLACK, LIBERTY[index], 0);
            self.liberties[stone.index()] = stone.neighbors().map(open).iter().sum();
            self.enlist(stone);
            if stone == root {
                return;
            }
        }
    }
}

/// What an empty cell without empty neighbours is to the player to move.
#[derive(Clone, Copy, PartialEq)]
enum Hole {
    Playable,
    Rejected,
    /// Its owner will not fill it, and it is suicide for the other.
    EyeOf(u16),
}
