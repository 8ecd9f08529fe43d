//! Who owns what, and the area score under a rule set.

use crate::go::kernel::{Bits, Grid, on_grid};
use crate::go::{Compensation, PassAlive, PointSet, Position, Rules, Tax};
use crate::{AnyBackend, Color};

/// All that a game's score depends on.
#[derive(Clone, Copy)]
pub(crate) struct Standing<'a> {
    pub(crate) rules: Rules,
    pub(crate) start: &'a Position,
    pub(crate) position: &'a Position,
}

/// Each array is by colour.
pub(crate) struct Ownership {
    pub(crate) owned: [PointSet; 2],
    /// The number of groups that pay two points.
    taxed_groups: [usize; 2],
}

impl Standing<'_> {
    /// White's points for the handicap: a start of two or more stones, all of them black.
    pub(crate) fn handicap_bonus(self) -> i32 {
        let [black, white] = &self.start.board.stones;
        let handicap = || Some(black.len() as i32).filter(|&count| count >= 2 && white.is_empty());
        match self.rules.handicap_bonus() {
            Compensation::None => 0,
            Compensation::N => handicap().unwrap_or(0),
            Compensation::NMinusOne => handicap().map_or(0, |count| count - 1),
        }
    }

    pub(crate) fn ownership(self, b: AnyBackend) -> Ownership {
        let (position, tax) = (self.position, self.rules.tax());
        let alive = &position.pass_alive_with(b);
        let in_atari = &if tax == Tax::None { PointSet::EMPTY } else { in_atari(b, position) };
        on_grid!(
            b: AnyBackend, position.size().is_full_width(),
            |g, position: &Position, alive: &PassAlive, in_atari: &PointSet, tax: Tax| -> Ownership {
                let [black, white, empty] = position.board.load(g, Color::Black);
                let alive = [g.load(&alive.owned(Color::Black)), g.load(&alive.owned(Color::White))];
                let reach = Bits::sweep_both([black.beside(), white.beside()], empty);
                let held = [
                    alive[0] | ((black | (reach[0] - reach[1])) - alive[1]),
                    alive[1] | ((white | (reach[1] - reach[0])) - alive[0]),
                ];
                let mut found =
                    Ownership { owned: [held[0].store(), held[1].store()], taxed_groups: [0; 2] };
                if tax == Tax::None {
                    return found;
                }
                let beside_dame = (empty - (held[0] | held[1])).beside();
                for (color, stones) in [black, white].into_iter().enumerate() {
                    let in_seki = (beside_dame | (stones & g.load(in_atari))).flood(held[color]);
                    found.owned[color] = (held[color] - (in_seki - stones)).store();
                    if tax == Tax::All {
                        found.taxed_groups[color] = count_groups(held[color] - in_seki);
                    }
                }
                found
            }
        )
    }

    /// Black's lead.
    pub(crate) fn area_score(self, b: AnyBackend) -> f32 {
        let Ownership { owned, taxed_groups } = self.ownership(b);
        let points = |color: usize| owned[color].len() as i32 - 2 * taxed_groups[color] as i32;
        (points(0) - points(1) - self.handicap_bonus()) as f32 - self.rules.komi()
    }
}

/// Not inlined: only rules with a tax call it, and the others need not carry its code.
#[inline(never)]
fn in_atari(b: AnyBackend, position: &Position) -> PointSet {
    position.board.in_atari_with(b)
}

#[inline(always)]
fn count_groups<G: Grid>(mut points: Bits<G>) -> usize {
    let mut groups = 0;
    while !points.is_empty() {
        points = points - points.one_point().flood(points);
        groups += 1;
    }
    groups
}
