//! What a new stone removes from the board.
//!
//! It looks for life, not for chains: stones beside an empty point live, and so does whatever is
//! joined to them. That flood usually reaches the new stone's neighbours in its first round.

use crate::go::kernel::{Bits, Grid};

pub(crate) enum Effect<G: Grid> {
    /// Every chain keeps a liberty.
    Quiet,
    /// These enemy stones go.
    Captures(Bits<G>),
    /// Nothing is captured and the new stone's chain, given here, has no liberty.
    Suicide(Bits<G>),
}

/// The effect of `stone`, which `own` and `empty` already reflect. Every chain had a liberty before,
/// and the `spared` enemy stones are known to keep one.
#[inline(always)]
pub(crate) fn effect<G: Grid>(
    stone: Bits<G>,
    [own, enemy, empty]: [Bits<G>; 3],
    spared: Bits<G>,
) -> Effect<G> {
    // Most neighbours are within a step or two of a liberty. One spread settles them without a
    // branch, and so without a misprediction.
    let breathing = empty.beside();
    let alive = ((enemy & breathing) | spared).spread(enemy);
    let touched = stone.beside() & enemy;
    if ((touched - alive) | (stone - breathing)).is_empty() {
        return Effect::Quiet;
    }
    if let Some(captured) = alive.cut_off(enemy, touched) {
        return Effect::Captures(captured);
    }
    match (own & breathing).cut_off(own, stone) {
        Some(chain) => Effect::Suicide(chain),
        None => Effect::Quiet,
    }
}

/// Whether `stone` took one stone and is now alone, with that point as its only liberty.
#[inline(always)]
pub(crate) fn is_ko<G: Grid>(stone: Bits<G>, captured: Bits<G>, not_enemy: Bits<G>) -> bool {
    !stone.beside().intersects(not_enemy) && captured.count() == 1
}
