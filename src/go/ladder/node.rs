//! The rules of a ladder: what each side may try, and who has won.

use crate::go::bits::{Bits, Grid};
use crate::go::capture::{Effect, effect, is_ko};
use crate::go::flood::Patch;
use crate::go::liberties::{beside_at_least, in_atari, with_two};

/// A board with a hunted chain on it.
#[derive(Clone, Copy)]
pub(super) struct Node<G: Grid> {
    defender: Bits<G>,
    attacker: Bits<G>,
    empty: Bits<G>,
    chain: Patch<G>,
}

/// What the defender's move leads to.
pub(super) enum Defence<G: Grid> {
    Escaped,
    /// The move is illegal, or the attacker wins at once.
    Failed,
    /// The attacker has these moves to try.
    Chased(Node<G>, Bits<G>),
}

impl<G: Grid> Node<G> {
    #[inline(always)]
    pub(super) fn root([defender, attacker, empty]: [Bits<G>; 3], chain: Patch<G>) -> Self {
        Self { defender, attacker, empty, chain }
    }

    #[inline(always)]
    pub(super) fn liberties(&self) -> Bits<G> {
        self.chain.beside & self.empty
    }

    /// Of two liberties, those worth filling. The chain must not be left one from which it gains
    /// three.
    #[inline(always)]
    pub(super) fn attacks(&self) -> Bits<G> {
        let liberties = self.liberties();
        let roomy = liberties & beside_at_least(self.empty - liberties)[2];
        // One roomy liberty must be filled. With two, filling either leaves the other.
        if roomy.is_empty() {
            liberties
        } else if liberties.is_subset(roomy) {
            roomy.grid.nothing()
        } else {
            roomy
        }
    }

    /// The node after the attacker fills one of two liberties, and whether that made a ko.
    #[inline(always)]
    pub(super) fn attacked(&self, stone: Bits<G>) -> Option<(Self, bool)> {
        let ([attacker, defender, empty], ko) =
            play(stone, [self.attacker, self.defender, self.empty])?;
        Some((Self { defender, attacker, empty, chain: self.chain }, !ko.is_empty()))
    }

    /// For a chain in atari: its liberty, and the moves that capture a neighbour.
    #[inline(always)]
    pub(super) fn defences(&self) -> Bits<G> {
        let prey = self.neighbors_in_atari();
        if prey.is_empty() {
            self.liberties()
        } else {
            (self.chain.beside | prey.beside()) & self.empty
        }
    }

    #[inline(always)]
    fn neighbors_in_atari(&self) -> Bits<G> {
        let [once, twice] = self.empty.beside_once_and_twice();
        let safe = with_two(self.attacker, once, twice).spread(self.attacker);
        in_atari((self.chain.beside & self.attacker) - safe, self.attacker, self.empty)
    }

    #[inline(always)]
    pub(super) fn defended(&self, stone: Bits<G>) -> Defence<G> {
        let Some(([defender, attacker, empty], ko)) =
            play(stone, [self.defender, self.attacker, self.empty])
        else {
            return Defence::Failed;
        };
        let chain = (self.chain.points | (self.chain.beside & stone)).patch(defender);
        let next = Self { defender, attacker, empty, chain };
        match next.liberties().count() {
            0 | 1 => Defence::Failed,
            2 if next.is_double_ko() => Defence::Failed,
            2 => Defence::Chased(next, next.attacks() - ko),
            _ => Defence::Escaped,
        }
    }

    /// Both liberties are ko captures for the attacker, and the defender gains nothing by filling
    /// one or by capturing.
    #[inline(always)]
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
            let [taken, filled_liberties] = taken.count_with(filled);
            if taken != 1 || filled_liberties > 2 {
                return false;
            }
        }
        self.neighbors_in_atari().is_empty()
    }
}

/// The sets after a move, and the point that it bans. Suicide gives `None`.
#[inline(always)]
fn play<G: Grid>(
    stone: Bits<G>,
    [own, enemy, empty]: [Bits<G>; 3],
) -> Option<([Bits<G>; 3], Bits<G>)> {
    let (own, empty, nothing) = (own | stone, empty - stone, stone.grid.nothing());
    match effect(stone, [own, enemy, empty]) {
        Effect::Quiet => Some(([own, enemy, empty], nothing)),
        Effect::Captures(taken) => {
            let ko = if is_ko(stone, taken, own | empty) { taken } else { nothing };
            Some(([own, enemy - taken, empty | taken], ko))
        }
        Effect::Suicide(_) => None,
    }
}
