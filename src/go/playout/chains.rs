//! One playout at a time, on incremental chains.
//!
//! A random move is followed by nothing but the next one, so a flood's latency has nowhere to
//! hide. Keeping each chain's liberties up to date is faster here.

use core::hint::select_unpredictable as select;

use super::{Playout, move_limit};
use crate::go::layout::{MAX_AREA, SIDE};
use crate::go::{Board, Point, PointSet, Position, Size};
use crate::random::{SplitMix, below};
use crate::{AnyBackend, Color};

/// One border column serves as the left and the right edge.
const STRIDE: usize = SIDE + 1;
const ORIGIN: usize = STRIDE + 1;
/// A cell number is `ORIGIN` plus nine bits, which proves that it and its neighbours are in bounds.
const CELLS: usize = ORIGIN + 512 + ORIGIN;

/// Contents are counters in separate nibbles, so a sum over neighbours counts each kind.
const BLACK: u16 = 1;
const WHITE: u16 = 1 << 4;
const EMPTY: u16 = 1 << 8;
const BORDER: u16 = 1 << 12;

/// A cell, as its distance from `ORIGIN`.
#[derive(Clone, Copy, PartialEq, Eq)]
struct Cell(u16);

impl Cell {
    const NONE: Self = Self(u16::MAX);
    /// The chain of every border cell: a corner of the border that no stone touches.
    const OUTSIDE: Self = Self(511);

    const fn of(point: Point) -> Self {
        Self((point.y() * STRIDE + point.x()) as u16)
    }

    #[inline(always)]
    const fn at(index: usize) -> Self {
        Self(index.wrapping_sub(ORIGIN) as u16)
    }

    #[inline(always)]
    const fn index(self) -> usize {
        ORIGIN + self.0 as usize % 512
    }

    #[inline(always)]
    const fn neighbors(self) -> [usize; 4] {
        let at = self.index();
        [at - STRIDE, at - 1, at + 1, at + STRIDE]
    }
}

/// A liberty's count, index and squared index in one word. A chain holds their sum, with a liberty
/// counted once for each stone that it touches. Only a chain with one real liberty has a sum that
/// is a multiple of one such word.
static LIBERTY: [u64; CELLS] = {
    let mut words = [0; CELLS];
    let mut index = 0;
    while index < CELLS {
        words[index] = 1 | (index << 12) as u64 | ((index * index) as u64) << 32;
        index += 1;
    }
    words
};
const LIBERTY_COUNT: u64 = (1 << 12) - 1;

#[derive(Clone)]
pub(super) struct ChainBoard {
    content: [u16; CELLS],
    /// The stone that stands for each stone's chain. An empty cell stands for itself, so that
    /// updating all four neighbours needs no test.
    root: [Cell; CELLS],
    /// Each chain's stones form a ring.
    next: [Cell; CELLS],
    /// By root.
    stone_count: [u16; CELLS],
    /// By root: the sum of [`LIBERTY`] words.
    liberties: [u64; CELLS],
    empties: [Cell; MAX_AREA.next_power_of_two()],
    empty_count: usize,
    ko: Cell,
    /// The content of the next stone.
    mover: u16,
    size: Size,
}

impl ChainBoard {
    pub(super) fn new(position: &Position) -> Self {
        let (size, board) = (position.size(), position.board());
        let mut chains = Self {
            content: [BORDER; CELLS],
            root: [Cell::OUTSIDE; CELLS],
            next: [Cell::NONE; CELLS],
            stone_count: [0; CELLS],
            liberties: [0; CELLS],
            empties: [Cell::NONE; _],
            empty_count: 0,
            ko: position.ko().map_or(Cell::NONE, Cell::of),
            mover: [BLACK, WHITE][position.to_move() as usize],
            size,
        };
        for y in 0..size.height() {
            let occupied = board.stones[0].row(y) | board.stones[1].row(y);
            for x in 0..size.width() {
                let cell = Cell((y * STRIDE + x) as u16);
                chains.vacate(cell);
                chains.empty_count -= (occupied >> x & 1) as usize;
            }
        }
        // Every chain of the position has a liberty, so no part of one is ever captured here.
        for (stones, content) in board.stones.iter().zip([BLACK, WHITE]) {
            stones.iter().for_each(|point| chains.add_stone(Cell::of(point), content));
        }
        chains
    }

    pub(super) fn play_out(
        &mut self,
        backend: AnyBackend,
        mut random: SplitMix,
        record_first_plays: bool,
    ) -> Playout {
        let mut first_player = [0; CELLS];
        let (mut moves, mut passes) = (0, 0);
        while passes < 2 && moves < move_limit(self.size) {
            let mover = self.mover;
            match self.step(&mut random) {
                Some(index) if record_first_plays => {
                    first_player[index] =
                        select(first_player[index] == 0, mover, first_player[index]);
                    passes = 0;
                }
                Some(_) => passes = 0,
                None => passes += 1,
            }
            moves += 1;
        }
        let first_plays =
            if record_first_plays { self.by_color(&first_player) } else { [PointSet::EMPTY; 2] };
        Playout::ended(backend, self.board(), first_plays, moves)
    }

    pub(super) fn board(&self) -> Board {
        Board { stones: self.by_color(&self.content), size: self.size }
    }

    fn by_color(&self, cells: &[u16; CELLS]) -> [PointSet; 2] {
        let mut rows = [[0; SIDE]; 2];
        for y in 0..self.size.height() {
            let row = &cells[ORIGIN + y * STRIDE..][..24];
            for quad in row.as_chunks::<4>().0[..self.size.width().div_ceil(4)].iter().rev() {
                let word = quad.iter().rfold(0, |word, &cell| word << 16 | u64::from(cell));
                // The product gathers bits 0, 16, 32 and 48 into bits 48 to 51.
                let gathered = (word & 0x0011_0011_0011_0011).wrapping_mul(0x0001_0002_0004_0008);
                rows[0][y] = rows[0][y] << 4 | (gathered >> 48 & 15) as u32;
                rows[1][y] = rows[1][y] << 4 | (gathered >> 52 & 15) as u32;
            }
        }
        // The last quad of a wide row runs on into the next row.
        let columns = (1 << self.size.width()) - 1;
        Color::ALL.map(|color| {
            PointSet::from_fitting_rows(&rows[color as usize].map(|row| row & columns))
        })
    }

    /// Makes one move of the policy, and returns the index of its cell unless it is a pass.
    #[inline(always)]
    pub(super) fn step(&mut self, random: &mut SplitMix) -> Option<usize> {
        let own = self.mover;
        self.mover ^= BLACK ^ WHITE;
        // Drawing without replacement until a cell is playable is uniform over the playable ones.
        for untried in (0..self.empty_count).rev() {
            let slot = below(random.next(), untried + 1) % self.empties.len();
            let cell = self.empties[slot];
            self.empties[slot] = self.empties[untried % 512];
            let around: u16 = cell.neighbors().map(|index| self.content[index]).iter().sum();
            let is_open = around & (7 * EMPTY) != 0;
            if is_open || self.may_fill_hole(cell, own, around) {
                self.empty_count -= 1;
                self.empties[untried % 512] = self.empties[self.empty_count % 512];
                self.play(cell, own, is_open);
                return Some(cell.index());
            }
            self.empties[untried % 512] = cell;
        }
        self.ko = Cell::NONE;
        None
    }

    /// Whether a cell without empty neighbours is legal and no own eye.
    #[inline(always)]
    fn may_fill_hole(&self, cell: Cell, own: u16, around: u16) -> bool {
        let (at, enemy) = (cell.index(), own ^ BLACK ^ WHITE);
        let diagonals = [at - STRIDE - 1, at - STRIDE + 1, at + STRIDE - 1, at + STRIDE + 1];
        let corners: u16 = diagonals.map(|index| self.content[index]).iter().sum();
        let spoilers = (corners & (7 * enemy)) + select(around >= BORDER, enemy, 0);
        let is_eye = (around & (7 * enemy) == 0) & (spoilers < 2 * enemy);

        let mut lives = false;
        for index in cell.neighbors() {
            let liberties = self.liberties[self.root[index].index()];
            let in_atari = liberties == (liberties & LIBERTY_COUNT).wrapping_mul(LIBERTY[at]);
            lives |= self.content[index] == select(in_atari, enemy, own);
        }
        lives & !is_eye & (cell != self.ko)
    }

    #[inline(always)]
    fn play(&mut self, cell: Cell, own: u16, is_open: bool) {
        self.add_stone(cell, own);
        self.ko = Cell::NONE;
        let enemy = own ^ BLACK ^ WHITE;
        let is_taken = |chains: &Self, index: usize| {
            (chains.content[index] == enemy) & (chains.liberties[chains.root[index].index()] == 0)
        };
        let neighbors = cell.neighbors();
        let mut taken =
            (0..4).fold(0, |bits, i| bits | u32::from(is_taken(self, neighbors[i])) << i);
        if taken != 0 {
            let before = self.empty_count;
            while taken != 0 {
                self.remove_chain(Cell::at(neighbors[taken.trailing_zeros() as usize % 4]));
                taken &= (0..4)
                    .fold(0, |bits, i| bits | u32::from(self.content[neighbors[i]] == enemy) << i);
            }
            let is_alone = self.next[cell.index()] == cell;
            let is_ko = is_alone & !is_open & (self.empty_count == before + 1);
            self.ko = select(is_ko, self.empties[before % 512], Cell::NONE);
        }
    }

    /// Joins one neighbouring chain without a branch; only a second one takes a loop.
    #[inline(always)]
    fn add_stone(&mut self, cell: Cell, own: u16) {
        let at = cell.index();
        let (mut gained, mut root) = (0, cell);
        let mut own_roots = [Cell::NONE; 4];
        for (own_root, index) in own_roots.iter_mut().zip(cell.neighbors()) {
            let (content, other) = (self.content[index], self.root[index]);
            let liberties = &mut self.liberties[other.index()];
            *liberties = liberties.wrapping_sub(LIBERTY[at]);
            gained += select(content == EMPTY, LIBERTY[index], 0);
            root = select(content == own, other, root);
            *own_root = select(content == own, other, root);
        }
        (self.content[at], self.root[at], self.next[at]) = (own, root, cell);
        (self.liberties[at], self.stone_count[at]) = (0, 0);
        self.liberties[root.index()] += gained;
        self.stone_count[root.index()] += 1;
        self.next.swap(at, root.index());

        let others =
            own_roots.iter().fold(false, |any, &other| any | ((other != root) & (other != cell)));
        if others {
            self.merge_around(cell, own);
        }
    }

    #[inline(always)]
    fn merge_around(&mut self, cell: Cell, own: u16) {
        loop {
            let root = self.root[cell.index()];
            let mut other = root;
            for index in cell.neighbors() {
                let is_apart = (self.content[index] == own) & (self.root[index] != root);
                other = select(is_apart, self.root[index], other);
            }
            if other == root {
                return;
            }
            let is_larger = self.stone_count[root.index()] >= self.stone_count[other.index()];
            let (kept, lost) = (select(is_larger, root, other), select(is_larger, other, root));
            self.liberties[kept.index()] += self.liberties[lost.index()];
            self.stone_count[kept.index()] += self.stone_count[lost.index()];
            let mut stone = lost;
            loop {
                self.root[stone.index()] = kept;
                stone = self.next[stone.index()];
                if stone == lost {
                    break;
                }
            }
            self.next.swap(kept.index(), lost.index());
        }
    }

    #[inline(always)]
    fn remove_chain(&mut self, first: Cell) {
        let mut stone = first;
        loop {
            self.vacate(stone);
            for index in stone.neighbors() {
                let liberties = &mut self.liberties[self.root[index].index()];
                *liberties = liberties.wrapping_add(LIBERTY[stone.index()]);
            }
            stone = self.next[stone.index()];
            if stone == first {
                return;
            }
        }
    }

    #[inline(always)]
    fn vacate(&mut self, cell: Cell) {
        (self.content[cell.index()], self.root[cell.index()]) = (EMPTY, cell);
        self.empties[self.empty_count % 512] = cell;
        self.empty_count += 1;
    }
}
