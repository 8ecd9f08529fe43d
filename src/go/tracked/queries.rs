//! Questions about one point of the tracked board.

use core::hint::select_unpredictable as select;

use super::{Count, Label, NO_CHAIN, TrackedBoard};
use crate::go::coords::cell::Cell;
use crate::go::kernel::{Bits, Grid, on_grid};
use crate::go::{MoveError, Pattern, Point, PointSet};
use crate::{AnyBackend, Backend, Color};

impl TrackedBoard {
    /// The colour of the stone on a point, if there is one.
    #[inline]
    #[must_use]
    pub fn get(&self, point: Point) -> Option<Color> {
        self.chain(point).map(|chain| chain.color())
    }

    /// The liberties of the chain on a point, or 0 without a stone.
    #[inline]
    #[must_use]
    pub fn liberty_count(&self, point: Point) -> usize {
        self.liberties(self.label(point))
    }

    /// Whether `color` may play on the point, under simple ko and the position's suicide rule.
    #[inline(always)]
    #[must_use]
    pub fn is_legal(&self, color: Color, point: Point) -> bool {
        let around = self.around(Cell::of(point));
        if self.label(point) != Label::EMPTY {
            return false;
        }
        if self.sides(Cell::of(point)).has_empty() {
            return true;
        }
        let (mut in_atari, mut safe) = (0, 0);
        for label in around {
            let is_last = self.liberties(label) == 1;
            in_atari |= select(is_last, label.0, 0);
            safe |= select(is_last & !self.position.suicide, 0, label.0);
        }
        let is_banned = (self.position.ko == Some(point)) & (self.position.to_move == color);
        (Label(safe).is(color) | Label(in_atari).is(!color)) & !is_banned
    }

    /// Why `color` may not play on the point, if there is a reason.
    ///
    /// # Errors
    ///
    /// The one that [`play_as`](Self::play_as) would give.
    #[inline]
    pub fn check(&self, color: Color, point: Point) -> Result<(), MoveError> {
        match self.label(point) {
            Label::EMPTY if self.is_legal(color, point) => Ok(()),
            Label::EMPTY if self.position.ko_for(color) == Some(point) => Err(MoveError::Ko),
            Label::EMPTY => Err(MoveError::Suicide),
            Label::OUTSIDE => Err(MoveError::OffBoard),
            _ => Err(MoveError::Occupied),
        }
    }

    /// Whether the point is one of `color`'s [eyes](crate::go::Board::eyes).
    #[inline(always)]
    #[must_use]
    pub fn is_eye(&self, color: Color, point: Point) -> bool {
        let cell = Cell::of(point);
        let sides = self.sides(cell);
        if sides.has_empty() {
            return false;
        }
        let enemies =
            cell.diagonals().into_iter().map(|index| self.labels[index].0 & Label::flag(!color));
        let allowed = select(sides.has_outside(), 0, Label::flag(!color));
        (enemies.sum::<u16>() <= allowed) & !sides.is(!color) & (self.label(point) == Label::EMPTY)
    }

    /// The number of stones that `color` would take on the point: 0 if the move is illegal.
    #[inline]
    #[must_use]
    pub fn capture_count(&self, color: Color, point: Point) -> usize {
        let taken = self
            .chains_beside(point)
            .filter(|chain| chain.color() != color && chain.liberty_count() == 1);
        let count = taken.map(|chain| chain.stone_count()).sum();
        if count > 0 && self.is_legal(color, point) { count } else { 0 }
    }

    /// Whether `color` may play on the point, and would leave its own chain one liberty.
    #[inline]
    #[must_use]
    pub fn is_self_atari(&self, color: Color, point: Point) -> bool {
        self.is_self_atari_with(AnyBackend::detect(), color, point)
    }

    /// [`is_self_atari`](Self::is_self_atari) on back end `b`.
    #[inline(always)]
    #[must_use]
    pub fn is_self_atari_with<B: Backend>(&self, b: B, color: Color, point: Point) -> bool {
        // Two empty neighbours settle most moves, or a friend with three liberties.
        let mut proof = 0;
        for label in self.around(Cell::of(point)) {
            let is_strong = label.is(color) & (self.liberties(label) > 2);
            proof += u32::from(label.has_empty()) + 2 * u32::from(is_strong);
        }
        proof < 2 && self.liberties_after_with(b, color, point) == Ok(1)
    }

    /// The liberties that `color`'s chain on the point would have after a move there. A permitted
    /// suicide has 0.
    ///
    /// # Errors
    ///
    /// If the move is illegal.
    #[inline]
    pub fn liberties_after(&self, color: Color, point: Point) -> Result<usize, MoveError> {
        self.liberties_after_with(AnyBackend::detect(), color, point)
    }

    /// [`liberties_after`](Self::liberties_after) on back end `b`.
    #[inline(always)]
    pub fn liberties_after_with<B: Backend>(
        &self,
        b: B,
        color: Color,
        point: Point,
    ) -> Result<usize, MoveError> {
        self.check(color, point)?;
        let board = self;
        Ok(on_grid!(
            brief b: B, board.size().is_full_width(),
            |g, board: &TrackedBoard, color: Color, point: Point| -> usize {
                let (mut halo, mut freed) = (g.point(point).beside(), g.nothing());
                for label in board.around(Cell::of(point)) {
                    let is_taken = label.is(!color) & (board.liberties(label) == 1);
                    halo = halo | board.halo_if(g, label, label.is(color));
                    freed = freed | board.halo_if(g, label, is_taken);
                }
                let freed = freed & g.load(&board.position.board.stones[!color as usize]);
                (halo & ((g.load(&board.empty) | freed) - g.point(point))).count()
            }
        ))
    }

    /// The 3x3 code around a point, with its atari bits, or `None` off the board.
    #[inline]
    #[must_use]
    pub fn pattern(&self, point: Point) -> Option<Pattern> {
        (self.label(point) != Label::OUTSIDE).then(|| self.pattern_at(Cell::of(point)))
    }

    /// The empty points whose [`pattern`](Self::pattern) the [last move](Self::last_play) changed,
    /// with those that it emptied.
    #[inline]
    #[must_use]
    pub fn changed_patterns(&self) -> PointSet {
        self.changed_patterns_with(AnyBackend::detect())
    }

    /// [`changed_patterns`](Self::changed_patterns) on back end `b`.
    #[inline(always)]
    #[must_use]
    pub fn changed_patterns_with<B: Backend>(&self, b: B) -> PointSet {
        let (board, Some(point)) = (self, self.last_play) else {
            return PointSet::EMPTY;
        };
        on_grid!(
            brief b: B, board.size().is_full_width(),
            |g, board: &TrackedBoard, point: Point| -> PointSet {
                board.changed_by(g, point).store()
            }
        )
    }

    /// The surroundings of what the last move, on `point`, put down and removed, and the liberty of
    /// each chain that it put in atari or relieved.
    #[inline(always)]
    pub(crate) fn changed_by<G: Grid>(&self, g: G, point: Point) -> Bits<G> {
        let (stone, removed, empty) = (g.point(point), g.load(&self.removed), g.load(&self.empty));
        // A suicide's own point was empty before too.
        let mut changed = (stone ^ removed).with_surroundings(g.board(self.size()));
        if let Some(halos) =
            self.ataris_beside(g, Cell::of(point)).filter(|_| !stone.intersects(removed))
        {
            changed = changed | halos;
        }
        let (mover, empty_before) = (self.label(point), (empty - removed) | stone);
        let mut relieved = removed.beside() & (g.board(self.size()) - empty);
        // What the new stone joined was in atari, if at all, on the point that it filled.
        relieved = relieved - self.halo_if(g, mover, true);
        while let Some(next) = relieved.first() {
            // These stones all have one colour, so taking a halo away takes just that chain's.
            let halo = self.halo_if(g, self.label(next), true);
            changed = changed | (halo & empty_before).only_if((halo & empty_before).count() == 1);
            relieved = relieved - halo;
        }
        changed & empty
    }

    /// The halos of the chains in atari on and beside a cell, if there is one.
    #[inline(always)]
    pub(crate) fn ataris_beside<G: Grid>(&self, g: G, cell: Cell) -> Option<Bits<G>> {
        let [north, west, east, south] = self.around(cell);
        let labels = [self.labels[cell.index()], north, west, east, south];
        let in_atari = Count::new(Color::Black, 1);
        let nearest = labels.iter().fold(u32::MAX, |least, label| {
            least.min(self.counts[label.root()].difference(in_atari))
        });
        if nearest > 1 {
            return None;
        }
        let mut halos = g.nothing();
        for label in labels {
            halos = halos | self.halo_if(g, label, self.liberties(label) == 1);
        }
        Some(halos)
    }

    #[inline(always)]
    pub(crate) fn pattern_at(&self, cell: Cell) -> Pattern {
        let content = |index: usize| u32::from(self.labels[index].0 >> 14);
        let side = |index: usize| {
            content(index) | u32::from(self.liberties(self.labels[index]) == 1) << 16
        };
        let ([n, w, e, s], [nw, ne, sw, se]) = (cell.neighbors(), cell.diagonals());
        Pattern::from_parts(
            [side(n), side(w), side(e), side(s)],
            [content(nw), content(ne), content(sw), content(se)],
        )
    }

    #[inline(always)]
    pub(super) fn halo_if<G: Grid>(&self, g: G, label: Label, wanted: bool) -> Bits<G> {
        g.load(&self.halos[select(wanted, label.root(), NO_CHAIN)])
    }
}
