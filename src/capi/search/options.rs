//! A search's options as C holds them.

use crate::capi::common::choice;
use crate::capi::pointers::{array, output};
use crate::capi::status::*;
use crate::search::{Gumbel, Options, Policy, Puct};

/// How a search chooses the action to try in a node.
pub type rowbits_search_policy = i32;
/// AlphaZero's. It trains towards the visit counts.
pub const ROWBITS_SEARCH_PUCT: rowbits_search_policy = 0;
/// That of Danihelka and others (2022). It starts each search afresh, with one leaf a game.
pub const ROWBITS_SEARCH_GUMBEL: rowbits_search_policy = 1;

/// The settings of a search of either game. Start from `rowbits_search_options_init`. The options
/// of the other policy, or of the other game, must keep their defaults.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct rowbits_search_options {
    /// What all draws follow from. The default is 0. Give each worker that makes training data its own.
    pub seed: u64,
    /// For each move: from 1 to 2^31 - 1.
    pub simulations: u32,
    /// The default is PUCT.
    pub policy: rowbits_search_policy,
    /// The threads that share the games, with the caller's: from 1, the default, to 1024. Their
    /// number changes no result.
    pub threads: u32,
    /// 1 shows each leaf under a random symmetry, and turns its logits back. The default is 0.
    pub symmetries: u32,
    /// 1 gives the network the same number of rows each time. Spare rows come last and are zero, and
    /// their answers are not read. The default is 0.
    pub fixed_rows: u32,
    /// PUCT: 1, the default, keeps a tree when its game goes on, and 0 does not.
    pub reuse: u32,
    /// PUCT: the most leaves that one game gives the network at once. The default is 1.
    pub leaves_per_game: u32,
    /// Gumbel: the most actions that the root tries. The default, 0, is a quarter of the simulations,
    /// from 2 to 16.
    pub considered: u32,
    /// Gumbel: the factor on the root's noise. The default is 0, and in self-play 1.
    pub gumbel_scale: f64,
    /// PUCT: the weight of the prior against the value. The default is 0.65.
    pub c_puct: f64,
    /// PUCT: how much worse than its parent an action without visits is taken to be. The default
    /// is 0.5.
    pub fpu_reduction: f64,
    /// PUCT: the parameter of the root's Dirichlet noise, above 0.
    pub dirichlet_alpha: f64,
    /// PUCT: the noise's share of the root's prior, from 0 to 1. A weight of 0, the default of a search, is no noise.
    pub dirichlet_weight: f64,
    /// PUCT: the temperature by move number, whose last entry holds from then on. Above 0, the move
    /// is drawn in proportion to visits ^ (1 / temperature). Othello's move number is its discs less
    /// four. A new search copies the array.
    pub temperature: *const f64,
    /// Its number of entries, 65536 at most. The default is 0, for a temperature of 0 throughout.
    pub temperature_len: usize,
    /// Othello: a position with this many empty squares or fewer, up to 16, gets its exact result from the
    /// solver. Such a leaf never reaches the network. The default is 0, for none.
    pub solve_empty: u64,
    /// The weight of the lead in what the search compares. Above 0, the default, the answers need scores.
    pub score_weight: f64,
    /// Gumbel: 1 stretches each node's values to the full range, as mctx does. The default is 0.
    pub rescale_values: u64,
    /// Must be zero.
    pub reserved: [u64; 17],
}

impl rowbits_search_options {
    pub(crate) const USUAL: Self = Self::new(1);

    const fn new(simulations: u32) -> Self {
        Self {
            seed: 0,
            simulations,
            policy: ROWBITS_SEARCH_PUCT,
            threads: 1,
            symmetries: 0,
            fixed_rows: 0,
            reuse: 1,
            leaves_per_game: 1,
            considered: 0,
            gumbel_scale: 0.0,
            c_puct: Puct::C_PUCT,
            fpu_reduction: Puct::FPU_REDUCTION,
            dirichlet_alpha: 0.0,
            dirichlet_weight: 0.0,
            temperature: core::ptr::null(),
            temperature_len: 0,
            solve_empty: 0,
            score_weight: 0.0,
            rescale_values: 0,
            reserved: [0; 17],
        }
    }

    /// The search checks the numbers' ranges itself. An option that is as in `usual` counts as not given.
    ///
    /// # Safety
    ///
    /// As for [`array()`], for the temperatures.
    pub(crate) unsafe fn checked(&self, usual: &Self) -> Checked<Options> {
        // The temperatures are copied by an allocation that cannot report a failure.
        let is_known = self.reserved == [0; 17] && self.temperature_len <= 1 << 16;
        require(is_known, ROWBITS_ERROR_ARGUMENT)?;
        // SAFETY: passed on to the caller.
        let (puct, gumbel) = (unsafe { self.puct(usual) }?, self.gumbel(usual)?);
        let policy: Policy = if choice(&[true, false], self.policy)? {
            require(gumbel == Gumbel::new(), ROWBITS_ERROR_GUMBEL_OPTION)?;
            puct.into()
        } else {
            require(puct == Puct::new(), ROWBITS_ERROR_PUCT_OPTION)?;
            gumbel.into()
        };
        Ok(Options::new(self.simulations)
            .with_seed(self.seed)
            .with_policy(policy)
            .with_threads(self.threads as usize)
            .with_symmetries(flag(self.symmetries)?)
            .with_fixed_rows(flag(self.fixed_rows)?)
            .with_score_weight(self.score_weight))
    }

    /// # Safety
    ///
    /// As for [`checked`](Self::checked).
    unsafe fn puct(&self, usual: &Self) -> Checked<Puct> {
        let mut puct = Puct::new()
            .with_reuse(flag(self.reuse)?)
            .with_leaves_per_game(self.leaves_per_game as usize)
            .with_c_puct(self.c_puct)
            .with_fpu_reduction(self.fpu_reduction);
        puct = match (self.dirichlet_alpha, self.dirichlet_weight) {
            noise if noise == (usual.dirichlet_alpha, usual.dirichlet_weight) => puct,
            (0.0, 0.0) => puct.with_dirichlet(1.0, 0.0),
            (alpha, weight) => puct.with_dirichlet(alpha, weight),
        };
        // SAFETY: passed on to the caller.
        Ok(match unsafe { array(self.temperature, self.temperature_len) }? {
            [] => puct,
            by_move => puct.with_temperature(by_move),
        })
    }

    fn gumbel(&self, usual: &Self) -> Checked<Gumbel> {
        let mut gumbel = Gumbel::new().with_rescale_values(flag(self.rescale_values)?);
        if self.considered != 0 {
            gumbel = gumbel.with_considered(self.considered as usize);
        }
        Ok(if self.gumbel_scale == usual.gumbel_scale {
            gumbel
        } else {
            gumbel.with_gumbel_scale(self.gumbel_scale)
        })
    }
}

fn flag(number: impl TryInto<i32>) -> Checked<bool> {
    choice(&[false, true], number.try_into().unwrap_or(-1))
}

/// Fills in the defaults, with this many simulations a move.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn rowbits_search_options_init(
    options: *mut rowbits_search_options,
    simulations: u32,
) -> rowbits_status {
    call!({
        unsafe { output(options) }?.set(rowbits_search_options::new(simulations));
    })
}

#[test]
fn the_defaults_are_those_of_rust() {
    // SAFETY: there are no temperatures.
    let defaults =
        unsafe { rowbits_search_options::new(7).checked(&rowbits_search_options::USUAL) };
    assert_eq!(defaults.ok(), Some(Options::new(7).with_seed(0).with_policy(Puct::new())));
}
