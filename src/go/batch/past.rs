//! A batched game's history, in as few bytes as its encoders and superko need.
//!
//! Boards are kept as planes in reading order, which the encoders only have to join.
//!
//! Superko asks which earlier boards are one move away, rather than trying every move. A stone
//! that stays leaves its player's stones as they were plus one, whatever it captures. A suicide
//! leaves the opponent's as they were. So each colour's stones get a 16-bit sum, to which every
//! point adds some power of two, and 16 earlier boards are tested at a time:
//!
//! ```text
//! earlier own sum - own sum is a power of two     maybe one stone away
//! earlier opponent's sum == opponent's sum        maybe one suicide away
//! ```
//!
//! Few boards pass, and for those the move is played and the stones are compared.

use alloc::{collections::TryReserveError, vec::Vec};
use core::array::from_fn;

use crate::common::memory::with_room;
use crate::common::random::{congruent_step, mix};
use crate::go::kernel::{PLANE_WORDS, plane};
use crate::go::network::AGES;
use crate::go::{Ending, KoRule, Move, Point, PointSet, Position, Size, Visits};
use crate::simd::{Lanes, SHORT_LANES, Shorts, Simd};
use crate::{AnyBackend, Backend, Color};

/// The move that led to a position, and what [`Game`](crate::go::Game) would know of it.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Turn {
    pub(crate) played: (Color, Move),
    pub(crate) ending: Option<Ending>,
    pub(crate) to_move: Color,
    pub(crate) has_ko: bool,
}

impl Turn {
    #[inline(always)]
    pub(crate) const fn new(
        played: (Color, Move),
        ending: Option<Ending>,
        after: &Position,
    ) -> Self {
        Self { played, ending, to_move: after.to_move, has_ko: after.ko.is_some() }
    }

    /// The hash of a [line](Past::line) with this turn added.
    #[inline(always)]
    pub(crate) fn after_line(self, line: u64) -> u64 {
        let point = self.played.1.point().map_or(512, Point::bit) as u64;
        let players = (self.played.0 as u64) << 1 | self.to_move as u64;
        congruent_step(line.rotate_left(32) ^ (point << 3 | u64::from(self.has_ko) << 2 | players))
    }
}

/// The sums of 16 positions, by colour.
#[derive(Clone, Copy, Debug, Default)]
#[repr(align(64))]
struct Sums([[u16; SHORT_LANES]; 2]);

/// What the point with this index adds to a sum. 2^15 is left out: in 16 bits, subtracting it gives
/// the same as adding it, so a lost stone would pass for a new one.
#[inline(always)]
const fn weight(index: usize) -> u16 {
    1 << (index as u16 % 15)
}

/// The number of words in a plane.
#[inline(always)]
pub(crate) const fn plane_words(size: Size) -> usize {
    size.area().div_ceil(64)
}

/// [`plane`], compiled once for the callers that do not know the size.
#[inline(never)]
pub(crate) fn any_plane(set: &PointSet, size: Size) -> [u64; PLANE_WORDS + 1] {
    plane(set, size)
}

/// A position is added in two steps: its board, and after any questions about it, its turn.
#[derive(Debug, Default)]
pub(crate) struct Past {
    /// For each position, Black's plane and then White's. Empty boards come before the first, so
    /// that there are always [`AGES`].
    boards: Vec<u64>,
    /// For each position. The first one's move means nothing.
    turns: Vec<Turn>,
    sums: Vec<Sums>,
    /// The sums of the last board.
    current: [u16; 2],
    /// A hash of the first position and of all turns, by which a search tells one line of play from another.
    pub(crate) line: u64,
    /// The first position that ko and the endings know of. Taking the button forgets the others.
    pub(crate) first: u32,
}

/// The copy has the same room, so that playing on it allocates no sooner.
impl Clone for Past {
    fn clone(&self) -> Self {
        self.try_clone().expect("no memory for a game's history")
    }

    fn clone_from(&mut self, other: &Self) {
        self.boards.clone_from(&other.boards);
        self.turns.clone_from(&other.turns);
        self.sums.clone_from(&other.sums);
        (self.current, self.first, self.line) = (other.current, other.first, other.line);
    }
}

impl Past {
    pub(crate) fn try_clone(&self) -> Result<Self, TryReserveError> {
        let mut copy = Self {
            boards: with_room(self.boards.capacity())?,
            turns: with_room(self.turns.capacity())?,
            sums: with_room(self.sums.capacity())?,
            current: self.current,
            first: self.first,
            line: self.line,
        };
        copy.clone_from(self);
        Ok(copy)
    }

    /// The bytes that a copy allocates.
    pub(crate) const fn heap_size(&self) -> usize {
        self.boards.capacity() * size_of::<u64>()
            + self.turns.capacity() * size_of::<Turn>()
            + self.sums.capacity() * size_of::<Sums>()
    }

    /// Makes room for this many positions in all.
    pub(crate) fn reserve(&mut self, size: Size, positions: usize) {
        let more = positions.saturating_sub(self.turns.len());
        self.boards.reserve_exact(2 * plane_words(size) * more);
        self.turns.reserve_exact(more);
        self.sums.reserve_exact(more.div_ceil(SHORT_LANES));
    }

    /// The last [`AGES`] boards, oldest first.
    #[inline(always)]
    pub(crate) fn latest_boards(&self, words: usize) -> &[u64] {
        &self.boards[self.boards.len() - 2 * words * AGES..][..2 * words * AGES]
    }

    fn board(&self, words: usize, position: usize) -> &[u64] {
        &self.boards[2 * words * (AGES - 1 + position)..][..2 * words]
    }

    /// Prefetches what the next move will read, since writing a step's outputs has pushed it out of
    /// the cache.
    #[inline(always)]
    pub(crate) fn prefetch<S: Simd>(&self, s: S) {
        self.boards.last().inspect(|word| s.prefetch(*word));
        self.turns.last().inspect(|turn| s.prefetch(*turn));
        self.sums.iter().take(8).for_each(|sums| s.prefetch(sums));
    }

    /// A turn for each move.
    #[inline(always)]
    pub(crate) fn moves(&self) -> &[Turn] {
        &self.turns[1..]
    }

    /// Forgets everything, and adds any board.
    pub(crate) fn restart(&mut self, position: &Position) {
        let size = position.size();
        let [black, white] = position.prisoners.map(u64::from);
        let line = mix(mix(position.key()) ^ black << 32 ^ white) ^ u64::from(position.passes);
        self.clone_from(&Self { line, ..Self::default() });
        self.boards.resize(2 * plane_words(size) * (AGES - 1), 0);
        for (stones, sum) in position.board.stones.iter().zip(&mut self.current) {
            self.boards.extend(&any_plane(stones, size)[..plane_words(size)]);
            let weights = stones.iter().filter_map(|point| size.index(point)).map(weight);
            *sum = weights.fold(0, u16::wrapping_add);
        }
    }

    /// Adds the board after a move, from the one before.
    #[inline(always)]
    pub(crate) fn push_move(&mut self, size: Size, (color, mv): (Color, Move), removed: &PointSet) {
        let (words, end) = (plane_words(size), self.boards.len());
        let Move::Play(point) = mv else {
            return self.boards.extend_from_within(end - 2 * words..);
        };
        self.push_stone(size, color, point.y() * size.width() + point.x());
        let (board, sums) = (&mut self.boards[end..], &mut self.current);
        if !removed.is_empty() {
            let loser = if removed.contains(point) { color } else { !color } as usize;
            for point in removed {
                let index = point.y() * size.width() + point.x();
                board[loser * words + index / 64] ^= 1 << (index % 64);
                sums[loser] = sums[loser].wrapping_sub(weight(index));
            }
        }
    }

    /// Adds the last board with one more stone, on the point with this index.
    #[inline(always)]
    pub(crate) fn push_stone(&mut self, size: Size, color: Color, index: usize) {
        /// Setting the bit during the copy keeps the next copy's wide loads from waiting for a narrow store.
        #[inline(always)]
        fn copy_with<const LEN: usize>(boards: &mut Vec<u64>, word: usize, bit: u64) {
            let last: [u64; LEN] = *boards.last_chunk().unwrap_or_else(|| unreachable!());
            let next: [u64; LEN] =
                from_fn(|at| last[at] | bit & u64::from(at == word).wrapping_neg());
            boards.extend_from_slice(&next);
        }

        let (words, end) = (plane_words(size), self.boards.len());
        let (word, bit) = (color as usize * words + index / 64, 1 << (index % 64));
        match words {
            // 9x9 and 19x19.
            2 => copy_with::<4>(&mut self.boards, word, bit),
            6 => copy_with::<12>(&mut self.boards, word, bit),
            _ => {
                self.boards.extend_from_within(end - 2 * words..);
                self.boards[end + word] |= bit;
            }
        }
        self.current[color as usize] = self.current[color as usize].wrapping_add(weight(index));
    }

    /// Completes the last position.
    #[inline(always)]
    pub(crate) fn push_turn(&mut self, turn: Turn) {
        let (block, lane) = (self.turns.len() / SHORT_LANES, self.turns.len() % SHORT_LANES);
        if lane == 0 {
            self.sums.push(Sums::default());
        }
        let Sums([black, white]) = &mut self.sums[block];
        [black[lane], white[lane]] = self.current;
        self.line = turn.after_line(self.line);
        self.turns.push(turn);
    }

    /// Takes back the ending of the last move, which has opened the encore instead.
    pub(crate) fn reopen(&mut self) {
        self.turns.last_mut().into_iter().for_each(|turn| turn.ending = None);
    }

    /// The visits of all completed positions to the last board.
    #[inline(always)]
    pub(crate) fn visits<S: Simd>(&self, s: S, size: Size) -> Visits {
        let (black, white) = (s.splat_short(self.current[0]), s.splat_short(self.current[1]));
        let mut same = s.splat_short(0);
        for Sums(sums) in &self.sums {
            same = same | (s.shorts(sums[0]).equals(black) & s.shorts(sums[1]).equals(white));
        }
        if same.is_zero() { Visits::default() } else { self.count_visits(size) }
    }

    /// [`visits`](Self::visits), position by position.
    pub(crate) fn count_visits(&self, size: Size) -> Visits {
        let (mut visits, words) = (Visits::default(), 2 * plane_words(size));
        let last = &self.boards[self.boards.len() - words..];
        for (index, (turn, board)) in self
            .turns
            .iter()
            .zip(self.boards.chunks(words).skip(AGES - 1))
            .skip(self.first as usize)
            .enumerate()
        {
            let is_pass = index > 0 && turn.played.1 == Move::Pass;
            if is_pass {
                visits.restart_count();
            }
            if self.sums_at(self.first as usize + index) == self.current && board == last {
                visits.add_turn(turn.to_move);
                if is_pass {
                    visits.add_pass(turn.played.0);
                }
            }
        }
        visits
    }

    /// Takes out of `legal` the points that superko forbids in `position`, whose board is the last.
    #[inline(always)]
    pub(crate) fn forbid<S: Simd>(
        &self,
        s: S,
        ko: KoRule,
        position: &Position,
        legal: &mut PointSet,
    ) {
        let (own, opponent) = (position.to_move as usize, !position.to_move as usize);
        let (own_sum, opponent_sum) =
            (s.splat_short(self.current[own]), s.splat_short(self.current[opponent]));
        let (zero, one) = (s.splat_short(0), s.splat_short(1));
        let allows_suicide = s.splat_short(u16::from(position.suicide).wrapping_neg());
        for (block, Sums(sums)) in self.sums.iter().enumerate() {
            let gain = s.shorts(sums[own]) - own_sum;
            let by_stone = (gain & (gain - one)).equals(zero).without(gain.equals(zero));
            let by_suicide = s.shorts(sums[opponent]).equals(opponent_sum) & allows_suicide;
            let suspects = by_stone | by_suicide;
            if !suspects.is_zero() {
                let (lanes, legal) = (&suspects.to_array(), &mut *legal);
                self.examine_apart(s.erased(), ko, position, (block, lanes), legal);
            }
        }
    }

    #[cold]
    #[inline(never)]
    fn examine_apart(
        &self,
        b: AnyBackend,
        ko: KoRule,
        position: &Position,
        suspects: (usize, &[u16; SHORT_LANES]),
        legal: &mut PointSet,
    ) {
        b.run(
            #[inline(always)]
            move || self.examine(b, ko, position, suspects, legal),
        );
    }

    /// Tries to reach each position of a block whose lane is not zero.
    #[inline(always)]
    fn examine(
        &self,
        b: AnyBackend,
        ko: KoRule,
        position: &Position,
        (block, lanes): (usize, &[u16; SHORT_LANES]),
        legal: &mut PointSet,
    ) {
        let (size, words) = (position.size(), plane_words(position.size()));
        const { assert!(SHORT_LANES <= 16, "each lane needs a bit of its own") };
        let mut suspects = (0..SHORT_LANES).fold(0, |bits, lane| bits | (lanes[lane] & 1 << lane));
        while suspects != 0 {
            let index = SHORT_LANES * block + suspects.trailing_zeros() as usize;
            suspects &= suspects - 1;
            let Some(turn) = self.turns.get(index) else { return };
            let is_forgotten = index < self.first as usize;
            if is_forgotten || ko == KoRule::Situational && turn.to_move == position.to_move {
                continue;
            }
            let earlier = self.board(words, index);
            let Some(point) = self.way_to(earlier, position).filter(|&point| legal.contains(point))
            else {
                continue;
            };
            let mut after = *position;
            after.play_unchecked_with(b, point);
            let is_same = |(stones, earlier): (&PointSet, &[u64])| {
                any_plane(stones, size)[..words] == *earlier
            };
            if after.board.stones.iter().zip(earlier.chunks(words)).all(is_same) {
                legal.remove(point);
            }
        }
    }

    /// The only point where a stone could turn the last board into `earlier`.
    #[inline(always)]
    fn way_to(&self, earlier: &[u64], position: &Position) -> Option<Point> {
        let (size, words) = (position.size(), earlier.len() / 2);
        let own = position.to_move as usize * words;
        let now = &self.boards[self.boards.len() - earlier.len()..][own..][..words];
        let pairs = || now.iter().zip(&earlier[own..]);
        let (word, (&now_word, &earlier_word)) = pairs().enumerate().find(|(_, (a, b))| a != b)?;
        let point =
            size.point_at(64 * word + (now_word ^ earlier_word).trailing_zeros() as usize)?;
        let gained: u32 = pairs().map(|(now, earlier)| (earlier & !now).count_ones()).sum();
        let has_lost = pairs().any(|(now, earlier)| now & !earlier != 0);
        match (gained, has_lost) {
            (1, false) => Some(point),
            // A suicide fills the last liberty of each chain that it removes.
            (0, true) if position.suicide => position.board.chain(point).liberties().first(),
            _ => None,
        }
    }

    fn sums_at(&self, index: usize) -> [u16; 2] {
        self.sums[index / SHORT_LANES].0.map(|sums| sums[index % SHORT_LANES])
    }
}

/// Where a [`Past`] once ended.
#[cfg(feature = "search")]
#[derive(Clone, Copy)]
pub(crate) struct End {
    boards: usize,
    turns: usize,
    current: [u16; 2],
    first: u32,
    line: u64,
}

/// For a search, which plays moves and takes them back.
#[cfg(feature = "search")]
impl Past {
    /// Makes room for this many more positions.
    #[inline]
    pub(crate) fn try_reserve(&mut self, size: Size, more: usize) -> Result<(), TryReserveError> {
        self.boards.try_reserve(2 * plane_words(size) * more)?;
        self.turns.try_reserve(more)?;
        self.sums.try_reserve((self.turns.len() + more).div_ceil(SHORT_LANES) - self.sums.len())
    }

    #[inline(always)]
    pub(crate) const fn end(&self) -> End {
        End {
            boards: self.boards.len(),
            turns: self.turns.len(),
            current: self.current,
            first: self.first,
            line: self.line,
        }
    }

    /// Forgets the positions that were added since.
    #[inline(always)]
    pub(crate) fn cut_back(&mut self, end: End) {
        self.boards.truncate(end.boards);
        self.turns.truncate(end.turns);
        self.sums.truncate(end.turns.div_ceil(SHORT_LANES));
        (self.current, self.first, self.line) = (end.current, end.first, end.line);
        // The sums that are left over would often pass for boards one move away.
        let kept = ((end.turns - 1) % SHORT_LANES) as u16;
        for sums in self.sums.last_mut().into_iter().flat_map(|Sums(sums)| sums) {
            *sums = from_fn(|lane| if lane as u16 <= kept { sums[lane] } else { 0 });
        }
    }

    /// [`prefetch`](Self::prefetch), and the earlier boards that the planes will show.
    #[inline(always)]
    pub(crate) fn prefetch_with_planes(&self, b: AnyBackend, size: Size) {
        crate::simd::prefetch_all(b, self.latest_boards(plane_words(size)));
        crate::simd::prefetch_all(b, &self.sums[..self.sums.len().min(16)]);
        crate::simd::prefetch_all(b, &self.turns[self.turns.len() - 1..]);
    }
}
