//! The rules of a ladder: what each side may try, and who has won.

use crate::go::kernel::Patch;
use crate::go::kernel::{Bits, Grid};
use crate::go::kernel::{Effect, effect, is_ko};
use crate::go::kernel::{in_atari, with_two};
use crate::simd::Simd;

/// Inlines a rule only on the back ends that detection is likely to choose. The others need several registers
/// for each vector. As one function their search takes minutes to compile, and `scalar`'s runs slower too.
macro_rules! apart_unless_likely {
    ($grid:expr, $rule:expr) => {
        if const { G::Simd::IS_LIKELY } {
            $rule
        } else {
            $grid.simd().enter_apart(
                #[inline(always)]
                || $rule,
            )
        }
    };
}

/// A board with a hunted chain on it.
#[derive(Clone, Copy)]
pub(super) struct Node<G: Grid> {
    defender: Bits<G>,
    attacker: Bits<G>,
    empty: Bits<G>,
    chain: Patch<G>,
    /// It holds a stone of each neighbouring chain that may be in atari.
    doubtful: Bits<G>,
}

/// What a move leads to.
pub(super) enum Outcome<G: Grid> {
    Escaped,
    Caught,
    /// The other side has these moves to try.
    Continues(Node<G>, Bits<G>),
}

impl<G: Grid> Node<G> {
    /// `weak` holds at least the stones in atari.
    #[cfg_attr(optimized, inline(always))]
    pub(super) fn root(
        [defender, attacker, empty]: [Bits<G>; 3],
        chain: Patch<G>,
        weak: Bits<G>,
    ) -> Self {
        Self { defender, attacker, empty, chain, doubtful: weak & chain.beside & attacker }
    }

    #[cfg_attr(optimized, inline(always))]
    pub(super) fn liberties(&self) -> Bits<G> {
        self.chain.beside & self.empty
    }

    /// Of the chain's two liberties, those worth filling. Filling one is useless if the chain gains
    /// three new liberties by extending at the other, since it has then escaped.
    #[cfg_attr(optimized, inline(always))]
    pub(super) fn attacks(&self) -> Bits<G> {
        let first = self.liberties().one_point();
        let second = self.liberties() - first;
        let (a, b) = (self.gained_at(first), self.gained_at(second));
        let [at_first, at_second] = Bits::count_each([a, b]);
        first.only_if(at_second < 3) | second.only_if(at_first < 3)
    }

    /// The move to try first, judged by the position so that every image of a board is searched
    /// alike. The defender captures, which escapes sooner than running, and the attacker blocks the
    /// more open exit. Then comes the move with more room. Only ties go by the bit layout.
    #[cfg_attr(optimized, inline(always))]
    pub(super) fn most_promising(&self, moves: Bits<G>, is_attackers: bool) -> Bits<G> {
        let wanted = if is_attackers { self.empty - self.liberties() } else { self.doubtful };
        let mut best = moves.one_point();
        let mut rest = moves - best;
        while !rest.is_empty() {
            let other = rest.one_point();
            rest = rest - other;
            let (a, b) = (best.beside(), other.beside());
            let [mut of_best, mut of_other] = Bits::count_each([a & wanted, b & wanted]);
            if of_best == of_other {
                let (a, b) = ((a & self.empty).beside(), (b & self.empty).beside());
                [of_best, of_other] = Bits::count_each([a & self.empty, b & self.empty]);
            }
            if of_other > of_best {
                best = other;
            }
        }
        best
    }

    /// New liberties that the chain is sure to gain by filling `exit`. A fixed number of spreads
    /// finds most without a branch, and the search finds the rest. They must find the same on every back
    /// end, because they steer a search that has a limit.
    #[cfg_attr(optimized, inline(always))]
    fn gained_at(&self, exit: Bits<G>) -> Bits<G> {
        let stones = self.defender | exit;
        let joined = (self.chain.points | exit)
            .fixed_spread(stones)
            .fixed_spread(stones)
            .fixed_spread(stones);
        joined.beside() & (self.empty - self.liberties())
    }

    /// The attacker fills one of two liberties. A ko lets the chain escape, except on the first move.
    #[cfg_attr(optimized, inline(always))]
    pub(super) fn attacked(&self, stone: Bits<G>, is_first: bool) -> Option<Self> {
        let sets = [self.attacker, self.defender, self.empty];
        let ([attacker, defender, empty], ko) = play(stone, sets, self.chain.points)?;
        let doubtful = self.doubtful | stone;
        (is_first || ko.is_empty()).then_some(Self { defender, attacker, empty, doubtful, ..*self })
    }

    /// For a chain in atari: its liberty, and the moves that capture a neighbour.
    #[cfg_attr(optimized, inline(always))]
    pub(super) fn defences(&mut self) -> Bits<G> {
        self.doubtful = self.neighbors_in_atari();
        if self.doubtful.is_empty() {
            self.liberties()
        } else {
            (self.chain.beside | self.doubtful.beside()) & self.empty
        }
    }

    #[cfg_attr(optimized, inline(always))]
    fn neighbors_in_atari(&self) -> Bits<G> {
        apart_unless_likely!(self.empty.grid, {
            let [once, twice] = self.empty.beside_once_and_twice();
            let safe = with_two(self.attacker, once, twice).spread(self.attacker);
            in_atari(self.doubtful - safe, self.attacker, self.empty)
        })
    }

    #[cfg_attr(optimized, inline(always))]
    pub(super) fn defended(&self, stone: Bits<G>, seen: &mut Bits<G>) -> Outcome<G> {
        let sets = [self.defender, self.attacker, self.empty];
        let Some(([defender, attacker, empty], ko)) = play(stone, sets, stone.grid.nothing())
        else {
            return Outcome::Caught;
        };
        let chain = (self.chain.points | (self.chain.beside & stone)).patch(defender);
        *seen = *seen | chain.beside;
        // After an extension, only the chains that it touches or brings into contact need a look.
        let doubtful = if stone.is_subset(chain.points) {
            self.doubtful | stone.beside() | (chain.beside - self.chain.beside)
        } else {
            chain.beside
        };
        let next = Self { defender, attacker, empty, chain, doubtful: doubtful & attacker };
        match next.liberties().count() {
            0 | 1 => Outcome::Caught,
            2 if apart_unless_likely!(stone.grid, next.is_double_ko()) => Outcome::Caught,
            2 => Outcome::Continues(next, apart_unless_likely!(stone.grid, next.attacks()) - ko),
            _ => Outcome::Escaped,
        }
    }

    /// Both liberties are ko captures for the attacker, and the defender gains nothing by filling
    /// one or by capturing.
    #[cfg_attr(optimized, inline(always))]
    fn is_double_ko(&self) -> bool {
        let liberties = self.liberties();
        if liberties.beside().intersects(self.empty | self.attacker) {
            return false;
        }
        let mut rest = liberties;
        while !rest.is_empty() {
            let stone = rest.one_point();
            rest = rest - stone;
            let taken = in_atari(stone.beside() & self.defender, self.defender, self.empty);
            let filled = stone.patch(self.defender | stone).beside & (self.empty - stone);
            if taken.count() != 1 || filled.count() > 2 {
                return false;
            }
        }
        self.neighbors_in_atari().is_empty()
    }
}

/// The sets after a move, and the point that it bans. Suicide gives `None`.
#[cfg_attr(optimized, inline(always))]
fn play<G: Grid>(
    stone: Bits<G>,
    [own, enemy, empty]: [Bits<G>; 3],
    spared: Bits<G>,
) -> Option<([Bits<G>; 3], Bits<G>)> {
    let (own, empty, nothing) = (own | stone, empty - stone, stone.grid.nothing());
    match apart_unless_likely!(stone.grid, effect(stone, [own, enemy, empty], spared)) {
        Effect::Quiet => Some(([own, enemy, empty], nothing)),
        Effect::Captures(taken) => {
            let ko = if is_ko(stone, taken, own | empty) { taken } else { nothing };
            Some(([own, enemy - taken, empty | taken], ko))
        }
        Effect::Suicide(_) => None,
    }
}
