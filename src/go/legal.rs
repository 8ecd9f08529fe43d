//! The whole legal-move mask.

use super::bits::{Bits, Grid, on_grid};
use super::liberties::in_atari;
use super::{PointSet, Position};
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
        on_grid!(b: B, self.size().is_full_width(), |g| {
            let legal = playable(self.board.load(g, self.to_move), self.suicide);
            (legal - g.load(&self.banned(self.to_move))).store()
        })
    }
}

/// Only holes, the empty points without an empty neighbour, can be suicide.
#[inline(always)]
fn playable<G: Grid>([own, enemy, empty]: [Bits<G>; 3], suicide: bool) -> Bits<G> {
    let open = empty & empty.beside();
    let holes = empty - open;
    // A chain beside a hole has a second liberty if it also touches an open point.
    let breathing = open.beside();
    let own_safe = if suicide { own } else { (own & breathing).spread(own) };
    let enemy_safe = (enemy & breathing).spread(enemy);
    let mut legal = open | (holes & own_safe.beside());

    let doubtful = (empty - legal).beside();
    let own_suspects = (doubtful & own) - own_safe;
    let enemy_suspects = (doubtful & enemy) - enemy_safe;
    if !(own_suspects | enemy_suspects).is_empty() {
        let connects = own_suspects - in_atari(own_suspects, own, empty);
        let captures = in_atari(enemy_suspects, enemy, empty);
        legal = legal | (holes & (connects | captures).beside());
    }
    legal
}
