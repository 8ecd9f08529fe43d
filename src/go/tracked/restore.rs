//! Bringing the tracked board to any position, which is also how it takes moves back.

use super::{Count, Label, TrackedBoard};
use crate::go::coords::cell::{CELLS, Cell};
use crate::go::kernel::{Bits, Grid, on_grid};
use crate::go::{PointSet, Position, Size};
use crate::simd::Sealed;
use crate::{AnyBackend, Backend, Color};

impl TrackedBoard {
    /// Becomes `position`, and rebuilds only the chains that differ. To take one move or many
    /// back, keep a copy of the [`position`](Self::position) from before them.
    ///
    /// It leaves no last move until you [set one](Self::set_last_play), and
    /// [`changed_patterns`](Self::changed_patterns) does not report what it changed.
    ///
    /// ```
    /// use rowbits::go::{Position, Size, TrackedBoard};
    ///
    /// fn lines(board: &mut TrackedBoard, depth: u32) -> usize {
    ///     let before = *board.position();
    ///     let mut count = usize::from(depth == 0);
    ///     for point in before.legal_moves().iter().filter(|_| depth > 0) {
    ///         board.play(point).unwrap();
    ///         count += lines(board, depth - 1);
    ///         board.restore(&before);
    ///     }
    ///     count
    /// }
    ///
    /// assert_eq!(lines(&mut TrackedBoard::new(&Position::new(Size::S9)), 2), 81 * 80);
    /// ```
    #[doc(alias = "undo")]
    #[inline]
    pub fn restore(&mut self, position: &Position) {
        self.restore_with(AnyBackend::detect(), position);
    }

    /// [`restore`](Self::restore) on back end `b`.
    #[inline]
    pub fn restore_with<B: Backend>(&mut self, b: B, position: &Position) {
        self.catch_up(Sealed::erased(b), position);
    }

    /// Returns a set that holds every point whose pattern or stone has changed.
    pub(crate) fn catch_up(&mut self, b: AnyBackend, position: &Position) -> PointSet {
        if position.size() != self.size() {
            self.clear(position.size());
        }
        let board = self;
        on_grid!(
            b: AnyBackend, position.size().is_full_width(),
            |g, board: &mut TrackedBoard, position: &Position| -> PointSet {
                board.rebuild(g, position).store()
            }
        )
    }

    pub(super) fn clear(&mut self, size: Size) {
        (self.labels, self.empties.len) = ([Label::OUTSIDE; CELLS], 0);
        for point in size.iter() {
            self.labels[Cell::of(point).index()] = Label::EMPTY;
            self.empties.push(point);
        }
        self.position = Position::new(size);
    }

    #[inline(always)]
    fn rebuild<G: Grid>(&mut self, g: G, position: &Position) -> Bits<G> {
        let old = self.position.board.load(g, Color::Black);
        let new @ [_, _, empty] = position.board.load(g, Color::Black);
        let changed = (old[0] ^ new[0]) | (old[1] ^ new[1]);
        for point in (changed & empty).points() {
            self.labels[Cell::of(point).index()] = Label::EMPTY;
            self.empties.push(point);
        }
        for point in (changed & old[2]).points() {
            self.empties.remove(point);
        }
        let mut stale = changed.with_surroundings(g.board(position.size()));
        let mut touched = (changed | changed.beside()) & (new[0] | new[1]);
        while let Some(point) = touched.first() {
            let (color, label) = (position.board.color_or_black(point), self.label(point));
            let (before, stones) = (old[color as usize], new[color as usize]);
            let (mut root, mut halo) = (label.root(), g.load(&self.halos[label.root()]));
            // A chain that kept its stones only needs counting.
            if !label.is(color) || halo.intersects(before ^ stones) {
                let chain = g.point(point).patch(stones);
                let keeps_root =
                    label.is(color) && chain.points.intersects(g.point(Cell(label.0).point()));
                root = if keeps_root { root } else { Cell::of(point).number() };
                for stone in (chain.points - (halo & before).only_if(keeps_root)).points() {
                    self.labels[Cell::of(stone).index()] = Label::of(color, root);
                }
                halo = chain.points | chain.beside;
                self.halos[root] = halo.store();
            }
            self.counts[root] = Count::new(color, (halo & empty).count());
            (touched, stale) = (touched - (halo & stones), stale | (halo & empty));
        }
        (self.position, self.empty, self.last_play) = (*position, empty.store(), None);
        stale
    }
}
