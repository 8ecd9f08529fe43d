//! Sixteen playouts at once on boards up to 9x9, or 32 with 512-bit vectors, or eight on NEON.
//!
//! A row of nine points fits a 16-bit *lane*, so one vector holds the same row of sixteen games,
//! and a *plane* of nine vectors holds a point set for each:
//!
//! ```text
//!          game 0      game 1     ...  game 15
//! row 0    001000000   000000000       000010000
//! row 1    011000000   000000100       000000000
//! ```
//!
//! East and west are shifts, and north and south are just the next vector. Every game does the same
//! work at each step, and masks stand in for branches: draw a point, put the stone down, flood life
//! from the empty points, and remove what the flood did not reach.

use super::{Leaves, Playout, Playouts, move_limit};
use crate::AnyBackend;
use crate::common::random::SplitMix;
use crate::go::{Board, PointSet, Position, Size};
use crate::simd::{
    LaneArray, Lanes, NO_ARGUMENTS, Native, Of256, SHORT_LANES, Shorts, Simd, align_frame,
    draw_below, on_backend, three_way,
};

const SIDE: usize = 9;

pub(super) const fn fits(size: Size) -> bool {
    size.width() <= SIDE && size.height() <= SIDE
}

/// Plays the games whose leaves [`fit`](fits). A lane takes the next game as soon as it is free.
pub(super) fn run(
    backend: AnyBackend,
    batch: Playouts,
    count: usize,
    leaf: Leaves<'_, '_>,
    done: &mut dyn FnMut(usize, &Playout),
) {
    on_backend!(backend: AnyBackend, |s| run_widest(s, batch, (count, leaf), done));
}

/// Takes the widest vectors, unless the games would leave half of their lanes idle.
#[inline(always)]
fn run_widest<S: Simd>(
    s: S,
    batch: Playouts,
    games @ (count, _): (usize, Leaves<'_, '_>),
    done: &mut dyn FnMut(usize, &Playout),
) {
    if const { <S::Native as Native>::WORD_LANES > 4 } && count <= SHORT_LANES {
        run_in(s, Of256(s), batch, games, done);
    } else {
        run_in(s, s.native(), batch, games, done);
    }
}

#[inline(always)]
fn run_in<S: Simd>(
    s: S,
    vectors: impl Native,
    batch: Playouts,
    games: (usize, Leaves<'_, '_>),
    done: &mut dyn FnMut(usize, &Playout),
) {
    schedule(s.erased(), batch, games, done, &mut |games| {
        s.enter(
            NO_ARGUMENTS,
            #[inline(always)]
            |_| {
                align_frame();
                while !games.step(vectors, batch.first_plays) {}
            },
        );
    });
}

/// Keeps the lanes filled. `advance` plays until some game has ended.
#[inline(never)]
fn schedule<A: LaneArray<u16>>(
    backend: AnyBackend,
    batch: Playouts,
    (count, leaf): (usize, Leaves<'_, '_>),
    done: &mut dyn FnMut(usize, &Playout),
    advance: &mut dyn FnMut(&mut Games<A>),
) {
    let mut waiting = (0..count).filter(|&game| fits(leaf(game).size()));
    let mut games = Games::default();
    let mut playing = [0; u32::BITS as usize];
    let (mut free, mut busy) = (u32::MAX >> (playing.len() - A::LEN), 0u32);
    loop {
        while free != 0 {
            let lane = free.trailing_zeros() as usize;
            free &= free - 1;
            if busy & 1 << lane != 0 {
                done(playing[lane], &games.finish(backend, lane, leaf(playing[lane])));
                busy ^= 1 << lane;
            }
            if let Some(game) = waiting.next() {
                games.start(lane, leaf(game), batch.stream(game));
                (playing[lane], busy) = (game, busy | 1 << lane);
            }
        }
        if busy == 0 {
            return;
        }
        advance(&mut games);
        let left = games.moves_left.as_ref().iter();
        free = busy & left.rfold(0, |over, &left| over << 1 | u32::from(left == 0));
    }
}

/// An `A` has a number for each lane. `own` belongs to whoever moves next in that lane.
#[derive(Default)]
#[repr(align(64))]
pub(super) struct Games<A> {
    own: [A; SIDE],
    enemy: [A; SIDE],
    board: [A; SIDE],
    edge: [A; SIDE],
    /// The ko point, and the points found to be suicide on this turn.
    banned: [A; SIDE],
    played: [A; SIDE],
    /// The points where the player who moves at even move numbers came first.
    first_of_starter: [A; SIDE],
    /// The state of [`draw_below`].
    random: [A; 4],
    pub(super) moves: A,
    /// Zero in a lane whose game is over.
    moves_left: A,
    /// All ones after a pass.
    passed: A,
}

/// The array of an expression's values for each row `$y`. A loop would stay rolled in a build
/// without flags, and keep the rows in memory.
macro_rules! plane {
    (|$y:ident| $row:expr) => {
        plane!($y, $row, 0 1 2 3 4 5 6 7 8)
    };
    ($y:ident, $row:expr, $($index:literal)*) => {
        [$({
            let $y: usize = $index;
            $row
        }),*]
    };
}

impl<A: LaneArray<u16>> Games<A> {
    pub(super) fn start(&mut self, lane: usize, position: &Position, mut random: SplitMix) {
        let (size, mover) = (position.size(), position.to_move());
        let columns = (1 << size.width()) - 1;
        let banned = position.banned(mover);
        for y in 0..SIDE {
            let is_inner = 0 < y && y + 1 < size.height();
            self.own[y][lane] = position.board().stones(mover).row(y) as u16;
            self.enemy[y][lane] = position.board().stones(mover.opponent()).row(y) as u16;
            self.board[y][lane] = if y < size.height() { columns } else { 0 };
            self.edge[y][lane] = if is_inner { 1 | 1 << (size.width() - 1) } else { columns };
            self.banned[y][lane] = banned.row(y) as u16;
            (self.played[y][lane], self.first_of_starter[y][lane]) = (0, 0);
        }
        let seed = random.next();
        for (index, word) in self.random.iter_mut().enumerate() {
            word[lane] = (seed >> (16 * index)) as u16;
        }
        (self.moves[lane], self.passed[lane]) = (0, 0);
        self.moves_left[lane] = move_limit(size) as u16;
    }

    pub(super) fn board(&self, lane: usize, start: &Position) -> Board {
        let mut stones = [points(&self.own, lane), points(&self.enemy, lane)];
        if (start.to_move() as u16 + self.moves[lane]) % 2 == 1 {
            stones.reverse();
        }
        Board { stones, size: start.size() }
    }

    fn finish(&self, backend: AnyBackend, lane: usize, start: &Position) -> Playout {
        let mut first_plays = [PointSet::EMPTY; 2];
        if self.played.iter().any(|row| row[lane] != 0) {
            let starter = points(&self.first_of_starter, lane);
            first_plays = [points(&self.played, lane) - starter; 2];
            first_plays[start.to_move() as usize] = starter;
        }
        Playout::ended(backend, self.board(lane, start), first_plays, self.moves[lane].into())
    }

    /// Draws a move in every lane and plays it, unless it proves to be suicide: that lane bans the
    /// point and draws again next time. Tells whether a game has just ended.
    #[inline(always)]
    pub(super) fn step<S: Native<Shorts: Shorts<Array = A>>>(
        &mut self,
        s: S,
        record_first_plays: bool,
    ) -> bool {
        let (zero, one) = (s.splat_short(0), s.splat_short(1));
        let idle = s.shorts(self.moves_left).equals(zero);
        let candidates = self.candidates(s);
        let [a, b, c, counter] = self.random;
        let mut random = [s.shorts(a), s.shorts(b), s.shorts(c), s.shorts(counter)];
        let (in_row, bit) = pick(s, &candidates, &mut random);
        let [a, b, c, counter] = random;
        self.random = [a.to_array(), b.to_array(), c.to_array(), counter.to_array()];
        let bit = bit.without(idle);
        let stone = plane!(|y| bit & in_row[y]);
        let near = plane!(|y| {
            let [up, down] = above_and_below(&stone, y, zero);
            ((bit | (bit + bit) | bit >> 1) & in_row[y]) | up | down
        });
        let own = plane!(|y| s.shorts(self.own[y]) | stone[y]);
        let enemy = plane!(|y| s.shorts(self.enemy[y]));
        let dead = self.without_liberties(s, &own, &enemy, &near);

        let taken = plane!(|y| dead[y] & enemy[y]);

        // A ko needs a capture of exactly one stone, and this finds that without counting bits. The
        // rows' union has one bit if all captured stones are in one column. The rows' sum then
        // equals the union only if just one row has that bit.
        let (mut taken_sum, mut taken_union, mut own_dead_sum) = (zero, zero, zero);
        for y in 0..SIDE {
            taken_sum = taken_sum + taken[y];
            taken_union = taken_union | taken[y];
            own_dead_sum = own_dead_sum + (dead[y] ^ taken[y]);
        }
        let took_one = taken_sum.equals(taken_union) & (taken_sum & (taken_sum - one)).equals(zero);
        let is_ko = took_one & own_dead_sum.equals(bit);
        // In these lanes the turn does not pass: the stone was a suicide, or the game is over.
        let stays = taken_union.equals(zero).without(own_dead_sum.equals(zero)) | idle;

        for y in 0..SIDE {
            // The sides swap, except in a lane that stays, which keeps its stones as they were.
            self.own[y] = (enemy[y] ^ taken[y]).replaced(s.shorts(self.own[y]), stays).to_array();
            self.enemy[y] = own[y].replaced(enemy[y], stays).to_array();
            let banned = ((s.shorts(self.banned[y]) | stone[y]) & stays) | (taken[y] & is_ko);
            self.banned[y] = banned.to_array();
        }
        if record_first_plays {
            let is_starter = (s.shorts(self.moves) & one).equals(zero);
            for (y, stone) in stone.iter().enumerate() {
                let fresh = stone.without(stays | s.shorts(self.played[y]));
                self.played[y] = (s.shorts(self.played[y]) | fresh).to_array();
                let first = s.shorts(self.first_of_starter[y]) | (fresh & is_starter);
                self.first_of_starter[y] = first.to_array();
            }
        }

        let (passes, passed) = (bit.equals(zero), s.shorts(self.passed));
        let moved = one.without(stays);
        let moves_left = (s.shorts(self.moves_left) - moved).without(passes & passed);
        self.passed = (passes | (passed & stays)).to_array();
        self.moves = (s.shorts(self.moves) + moved).to_array();
        self.moves_left = moves_left.to_array();
        !moves_left.equals(zero).is_subset(idle)
    }

    /// The empty points that are neither banned nor the mover's eyes, by the rule of `kernel/eyes.rs`.
    #[inline(always)]
    fn candidates<S: Native<Shorts: Shorts<Array = A>>>(&self, s: S) -> [S::Shorts; SIDE] {
        let zero = s.splat_short(0);
        let enemy = plane!(|y| s.shorts(self.enemy[y]));
        let not_own = plane!(|y| s.shorts(self.board[y]) ^ s.shorts(self.own[y]));
        plane!(|y| {
            let [up, down] = above_and_below(&enemy, y, zero);
            let (either, both) = (up | down, up & down);
            let (left, right) = (either + either, either >> 1);
            let on_edge = (left | right) & s.shorts(self.edge[y]);
            let spoiled = (left & right) | (both + both) | (both >> 1) | on_edge;
            not_own[y].without(enemy[y] | s.shorts(self.banned[y]))
                & (beside(&not_own, y, zero) | spoiled)
        })
    }

    /// The stones of both colours whose chains have no liberty now that a stone is down. `near` is
    /// that stone and the points beside it.
    #[inline(always)]
    fn without_liberties<S: Native<Shorts: Shorts<Array = A>>>(
        &self,
        s: S,
        own: &[S::Shorts; SIDE],
        enemy: &[S::Shorts; SIDE],
        near: &[S::Shorts; SIDE],
    ) -> [S::Shorts; SIDE] {
        let zero = s.splat_short(0);
        let stones = plane!(|y| own[y] | enemy[y]);
        let empty = plane!(|y| s.shorts(self.board[y]) ^ stones[y]);
        // Stones beside an empty point are alive, and life spreads from them through their chains.
        // It follows *links*, which join a stone to its east or north neighbour of the same colour.
        // No link joins two colours, so one flood serves both.
        let to_east = plane!(|y| (own[y] & (own[y] >> 1)) | (enemy[y] & (enemy[y] >> 1)));
        let to_north = plane!(|y| {
            let above = y.saturating_sub(1);
            (own[y] & own[above]) | (enemy[y] & enemy[above])
        });
        let watched = plane!(|y| near[y] & stones[y]);
        let mut alive = plane!(|y| stones[y] & beside(&empty, y, zero));
        loop {
            // Down the board while spreading along the rows, straight back up, and along again.
            alive[0] = along_row(alive[0], to_east[0]);
            for y in 1..SIDE {
                alive[y] = along_row(alive[y], to_east[y]) | (alive[y - 1] & to_north[y]);
            }
            for y in (0..SIDE - 1).rev() {
                alive[y] = alive[y] | (alive[y + 1] & to_north[y + 1]);
            }
            for y in 0..SIDE {
                alive[y] = along_row(alive[y], to_east[y]);
            }
            // The flood is unfinished where a link has just one end alive.
            let (mut growing, mut doubtful) = (zero, zero);
            for y in 0..SIDE {
                let across = half_alive(alive[y] >> 1, alive[y], to_east[y]);
                let up = half_alive(alive[y], alive[y.saturating_sub(1)], to_north[y]);
                growing = three_way!(|growing, across, up| growing | across | up);
                doubtful = doubtful | watched[y].without(alive[y]);
            }
            // A move can only kill its own chain or one that it touches. So a lane is done as soon
            // as the new stone and its neighbours are alive, even if its flood is unfinished.
            let settled = doubtful.equals(zero);
            if growing.is_subset(settled) {
                return plane!(|y| stones[y].without(alive[y] | settled));
            }
        }
    }
}

fn points<A: LaneArray<u16>>(plane: &[A; SIDE], lane: usize) -> PointSet {
    PointSet::from_fitting_rows(&plane.map(|row| u32::from(row[lane])))
}

#[inline(always)]
fn above_and_below<V: Shorts>(rows: &[V; SIDE], y: usize, zero: V) -> [V; 2] {
    [if y > 0 { rows[y - 1] } else { zero }, if y + 1 < SIDE { rows[y + 1] } else { zero }]
}

#[inline(always)]
fn beside<V: Shorts>(rows: &[V; SIDE], y: usize, zero: V) -> V {
    let [up, down] = above_and_below(rows, y, zero);
    (rows[y] + rows[y]) | (rows[y] >> 1) | up | down
}

/// The links that have just one of their two ends alive.
#[inline(always)]
fn half_alive<V: Shorts>(one_end: V, other_end: V, links: V) -> V {
    three_way!(|one_end, other_end, links| (one_end ^ other_end) & links)
}

/// Spreads life within a row: one step west, and all the way east. East is towards higher bits, so
/// adding a live stone to its run of links carries to the run's end. With links `0111` and the
/// stone `0001`, the sum is `1000`, and the bits that the addition changed, `1111`, are the chain.
#[inline(always)]
fn along_row<V: Shorts>(row: V, links: V) -> V {
    let (west, sum) = (row >> 1, (row & links) + links);
    let near = three_way!(|west, links, row| row | (west & links));
    three_way!(|sum, links, near| near | (sum ^ links))
}

/// Draws one point from each lane's plane, uniformly. It draws a rank below the number of points,
/// finds the row that holds that rank, and drops the row's lower points until the chosen one is lowest.
///
/// Returns, for each row, a mask of the lanes that chose it, and each lane's bit within its row.
/// That bit is zero if the plane is empty.
#[inline(always)]
fn pick<S: Native>(
    s: S,
    rows: &[S::Shorts; SIDE],
    random: &mut [S::Shorts; 4],
) -> ([S::Shorts; SIDE], S::Shorts) {
    let zero = s.splat_short(0);
    let mut before = [zero; SIDE + 1];
    for y in 0..SIDE {
        before[y + 1] = before[y] + rows[y].count_ones();
    }
    let rank = draw_below(s, random, before[SIDE]);

    let (mut row, mut skipped, mut done) = (zero, zero, zero);
    let in_row = plane!(|y| {
        let reached = before[y + 1].exceeds(rank);
        let here = reached ^ core::mem::replace(&mut done, reached);
        (row, skipped) = (row.with_masked(rows[y], here), skipped.with_masked(before[y], here));
        here
    });
    for dropped in 0..SIDE as u16 - 1 {
        // `row & (row - 1)` drops the lowest point. The comparison is -1 in lanes that have more to drop.
        row = row & (row + (rank - skipped).exceeds(s.splat_short(dropped)));
    }
    (in_row, row & (zero - row))
}
