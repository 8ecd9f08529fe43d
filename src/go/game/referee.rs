//! Superko: the rules that need a history.

use super::KoRule;
use super::history::History;
use crate::go::{Move, MoveError, PointSet, Position};
use crate::{Backend, Color};

/// Judges moves at the end of `tip`, which continues `trunk` if there is one.
#[derive(Clone, Copy)]
pub(super) struct Referee<'a> {
    pub(super) rule: KoRule,
    pub(super) trunk: Option<&'a History>,
    pub(super) tip: &'a History,
}

impl Referee<'_> {
    /// The position after a legal move, and the stones that it removes.
    #[inline(always)]
    pub(super) fn after<B: Backend>(
        self,
        b: B,
        color: Color,
        mv: Move,
    ) -> Result<(Position, PointSet), MoveError> {
        let mut next = *self.tip.current();
        let removed = next.play_as_with(b, color, mv)?;
        let repeats = |history: &History| history.forbids(self.rule, &next);
        if mv != Move::Pass && (repeats(self.tip) || self.trunk.is_some_and(repeats)) {
            return Err(MoveError::Superko);
        }
        Ok((next, removed))
    }

    #[inline(always)]
    pub(super) fn check<B: Backend>(self, b: B, mv: Move) -> Result<(), MoveError> {
        self.after(b, self.tip.current().to_move(), mv).map(drop)
    }

    #[inline]
    pub(super) fn legal_moves<B: Backend>(self, b: B) -> PointSet {
        b.run(
            #[inline(always)]
            move || {
                let position = self.tip.current();
                let mut legal = position.legal_moves_with(b);
                if self.rule == KoRule::Simple {
                    return legal;
                }
                let mut suspects = self.tip.vacated();
                if position.allows_suicide() {
                    // A suicide leaves its own point empty, so it can repeat a board anywhere.
                    suspects |= surrounded(b, position);
                }
                for point in suspects & legal {
                    if self.check(b, point.into()).is_err() {
                        legal.remove(point);
                    }
                }
                legal
            },
        )
    }
}

/// The empty points without an empty neighbour.
#[inline(always)]
fn surrounded<B: Backend>(b: B, position: &Position) -> PointSet {
    crate::go::kernel::on_grid!(b: B, position.size().is_full_width(), |g| {
        let [_, _, empty] = position.board().load(g, Color::Black);
        (empty - empty.beside()).store()
    })
}
