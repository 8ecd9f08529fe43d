//! The whole legal-move mask.

use crate::go::kernel::in_atari;
use crate::go::kernel::{Bits, Grid, on_grid};
use crate::go::{PointSet, Position};
use crate::{AnyBackend, Backend};

impl Position {
    /// Every point where the player to move may play, under simple ko.
    #[inline]
    #[must_use]
    pub fn legal_moves(&self) -> PointSet {
        self.legal_moves_with(AnyBackend::detect())
    }

    /// [`legal_moves`](Self::legal_moves) on back end `b`.
    #[inline(always)]
    #[must_use]
    pub fn legal_moves_with<B: Backend>(&self, b: B) -> PointSet {
        let position = self;
        on_grid!(
            b: B, position.size().is_full_width(),
            |g, position: &Position| -> PointSet {
                let legal = playable(position.board.load(g, position.to_move), position.suicide);
                (legal - g.load(&position.banned(position.to_move))).store()
            }
        )
    }
}

/// Only holes, the empty points without an empty neighbour, can be suicide.
#[inline(always)]
fn playable<G: Grid>([own, enemy, empty]: [Bits<G>; 3], suicide: bool) -> Bits<G> {
    let open = empty & empty.beside();
    let holes = empty - open;
    // A chain beside a hole has a second liberty if it also touches an open point.
    let (breathing, by_holes) = (open.beside(), holes.beside());
    let mut safe = [if suicide { own } else { own & breathing }, enemy & breathing];
    // Stones that are chains by themselves never become safe, so they need not be waited for.
    let wanted = by_holes & ((own & own.beside()) | (enemy & enemy.beside()));
    safe = [safe[0].spread(own), safe[1].spread(enemy)];
    loop {
        let before = safe[0] | safe[1];
        safe = [safe[0].spread(own), safe[1].spread(enemy)];
        let after = safe[0] | safe[1];
        if wanted.is_subset(after) || after.is_subset(before) {
            break;
        }
    }

    // The other chains have no liberties but holes. A lone stone is in atari unless it touches two
    // of them, and larger chains are counted one by one.
    let unsettled = (by_holes & (own | enemy)) - (safe[0] | safe[1]);
    let mut weak = (unsettled - wanted) - holes.beside_once_and_twice()[1];
    let joined = unsettled & wanted;
    if !joined.is_empty() {
        weak = weak | in_atari(joined & own, own, holes) | in_atari(joined & enemy, enemy, holes);
    }
    open | (holes & ((own - weak) | (enemy & weak)).beside())
}
