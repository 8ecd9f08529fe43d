//! Who owns what, and the scores under a rule set.

use super::Phases;
use crate::go::kernel::{Bits, Grid, on_grid};
use crate::go::{Compensation, PassAlive, PointSet, Position, Rules, Scoring, Tax};
use crate::{AnyBackend, Color};

/// What a game's record or stored form says about its count, beyond the rules and the moves.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Origin {
    /// The number of handicap stones that the record names, or 0.
    pub(crate) handicap: u16,
    pub(crate) has_assumed_rules: bool,
    /// In version 1 of packed games, the score leaves out the starting position's prisoners.
    pub(crate) forgets_early_prisoners: bool,
}

/// All that a game's score depends on.
#[derive(Clone, Copy)]
pub(crate) struct Standing<'a> {
    pub(crate) rules: Rules,
    pub(crate) start: &'a Position,
    pub(crate) position: &'a Position,
    pub(crate) origin: Origin,
    pub(crate) phases: &'a Phases,
}

/// Each array is by colour.
pub(crate) struct Ownership {
    pub(crate) owned: [PointSet; 2],
    /// The number of groups that pay two points.
    pub(crate) taxed_groups: [usize; 2],
}

impl Standing<'_> {
    /// A start of two or more stones, all of them black, or as many as the record names.
    pub(crate) fn handicap(self) -> u32 {
        let [black, white] = &self.start.board.stones;
        let set_up = if white.is_empty() { black.len() as u32 } else { 0 };
        Some(set_up.max(self.origin.handicap.into())).filter(|&count| count >= 2).unwrap_or(0)
    }

    /// White's points for the handicap.
    pub(crate) fn handicap_bonus(self) -> i32 {
        match self.rules.handicap_bonus() {
            Compensation::None => 0,
            Compensation::N => self.handicap() as i32,
            Compensation::NMinusOne => self.handicap().saturating_sub(1) as i32,
        }
    }

    /// KataGo knows no plain scoring, and takes no moves for a handicap.
    pub(crate) const fn as_katago_sees_it(self) -> Self {
        let origin = Origin { handicap: 0, ..self.origin };
        Self { rules: self.rules.with_plain_scoring(false), origin, ..self }
    }

    /// White's half point for the button, or the loss of it, once it has been taken.
    pub(crate) fn taken_button(self) -> f32 {
        self.phases.button.map_or(0.0, whites_half_point)
    }

    /// The same for a score, in which a free button goes to the player to move.
    pub(crate) fn button(self) -> f32 {
        if self.phases.button_is_free(self.rules) {
            return whites_half_point(self.position.to_move);
        }
        self.taken_button()
    }

    /// The stones of a colour that were on the board before the encore's last phase, captured or not.
    /// Territory scoring is area scoring in which each of them costs its player a point.
    pub(crate) fn paid_stones(self, color: Color) -> i64 {
        let position = self.phases.base().unwrap_or(self.position);
        let forgotten =
            if self.origin.forgets_early_prisoners { self.start.prisoners(!color) } else { 0 };
        position.board.stones(color).len() as i64
            + i64::from(position.prisoners(!color) - forgotten)
    }

    /// Black's [paid stones](Self::paid_stones) less White's.
    pub(crate) fn blacks_extra_stones(self) -> i64 {
        self.paid_stones(Color::Black) - self.paid_stones(Color::White)
    }

    /// Who owns what by area.
    pub(crate) fn ownership(self, b: AnyBackend) -> Ownership {
        if self.rules.plain_scoring() {
            return self.owners(b, &PassAlive::default(), None);
        }
        self.owners(b, &self.position.pass_alive_with(b), None)
    }

    /// Who owns what in KataGo's territory score.
    pub(crate) fn territory_ownership(self, b: AnyBackend) -> Ownership {
        // Stones of the last phase were free, so in seki they earn nothing either.
        let paid = &self.phases.base().unwrap_or(self.position).board.stones;
        self.owners(b, &self.position.pass_alive_with(b), Some(paid))
    }

    /// By area, or by territory if it is given the points where a stone has been `paid` for.
    fn owners(self, b: AnyBackend, alive: &PassAlive, paid: Option<&[PointSet; 2]>) -> Ownership {
        let (position, tax) = (self.position, self.rules.tax());
        let ignores_seki = tax == Tax::None && paid.is_none();
        let in_atari = &if ignores_seki { PointSet::EMPTY } else { in_atari(b, position) };
        on_grid!(
            b: AnyBackend, position.size().is_full_width(),
            |g, position: &Position, alive: &PassAlive, in_atari: &PointSet, tax: Tax, paid: Option<&[PointSet; 2]>| -> Ownership {
                let [black, white, empty] = position.board.load(g, Color::Black);
                let alive = [g.load(&alive.owned(Color::Black)), g.load(&alive.owned(Color::White))];
                let reach = Bits::sweep_both([black.beside(), white.beside()], empty);
                let held = [
                    alive[0] | ((black | (reach[0] - reach[1])) - alive[1]),
                    alive[1] | ((white | (reach[1] - reach[0])) - alive[0]),
                ];
                let mut found =
                    Ownership { owned: [held[0].store(), held[1].store()], taxed_groups: [0; 2] };
                if tax == Tax::None && paid.is_none() {
                    return found;
                }
                let beside_dame = (empty - (held[0] | held[1])).beside();
                for (color, stones) in [black, white].into_iter().enumerate() {
                    let in_seki = (beside_dame | (stones & g.load(in_atari))).flood(held[color]);
                    let owned = match paid {
                        None => held[color] - (in_seki - stones),
                        Some(_) if tax == Tax::None => held[color] - (in_seki & stones),
                        Some(_) => held[color] - in_seki,
                    };
                    found.owned[color] = owned.store();
                    if tax == Tax::All {
                        found.taxed_groups[color] = count_groups(held[color] - in_seki);
                    }
                }
                if let Some(paid) = paid {
                    let settled = g.load(&found.owned[0]) | g.load(&found.owned[1]);
                    for (color, stones) in [black, white].into_iter().enumerate() {
                        found.owned[color] |= ((stones & g.load(&paid[color])) - settled).store();
                    }
                }
                found
            }
        )
    }

    /// Black's lead by the rules' own scoring.
    pub(crate) fn score(self, b: AnyBackend) -> f32 {
        match self.rules.scoring() {
            Scoring::Area => self.lead(&self.ownership(b), 0),
            Scoring::Territory => {
                self.lead(&self.territory_ownership(b), self.blacks_extra_stones())
            }
        }
    }

    fn lead(self, Ownership { owned, taxed_groups }: &Ownership, stones: i64) -> f32 {
        let points = |color: usize| owned[color].len() as i64 - 2 * taxed_groups[color] as i64;
        let whole = points(0) - points(1) - stones - i64::from(self.handicap_bonus());
        whole as f32 - self.button() - self.rules.komi()
    }
}

fn whites_half_point(taker: Color) -> f32 {
    if taker == Color::White { 0.5 } else { -0.5 }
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
