//! What a search can be told.

use alloc::{vec, vec::Vec};

use super::SearchError;
use crate::names::names;

/// How a search chooses the action to try in a node.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Policy {
    /// AlphaZero's. It trains towards the visit counts.
    #[default]
    Puct,
    /// That of Danihelka and others (2022), which improves a network even with few simulations.
    /// It starts each search afresh, with one leaf a game.
    Gumbel,
}

names! { Policy: Puct "puct", Gumbel "gumbel" }

/// The settings of a [`Search`](super::Search). Each policy ignores those of the other.
///
/// ```
/// use rowbits::search::Options;
///
/// let self_play = Options::new(200).with_dirichlet(0.1, 0.25).with_temperature(&[1.0, 1.0, 0.0]);
/// ```
#[derive(Clone, Debug, PartialEq)]
#[must_use]
pub struct Options {
    pub(super) simulations: u32,
    pub(super) policy: Policy,
    pub(super) seed: u64,
    pub(super) symmetries: bool,
    pub(super) fixed_rows: bool,
    pub(super) threads: usize,
    pub(super) c_puct: f64,
    pub(super) fpu_reduction: f64,
    pub(super) dirichlet: Option<(f64, f64)>,
    pub(super) temperature: Vec<f64>,
    pub(super) reuse: bool,
    pub(super) leaves_per_game: usize,
    pub(super) gumbel_scale: f64,
    pub(super) considered: usize,
    pub(crate) solve_empty: usize,
}

macro_rules! setters {
    ($($(#[$doc:meta])* $method:ident($field:ident: $type:ty);)*) => {$(
        $(#[$doc])*
        pub const fn $method(mut self, $field: $type) -> Self {
            self.$field = $field;
            self
        }
    )*};
}

impl Options {
    /// PUCT with this many simulations a move, from 1 to 2^31 - 1.
    pub fn new(simulations: u32) -> Self {
        Self {
            simulations,
            policy: Policy::Puct,
            seed: 0,
            symmetries: false,
            fixed_rows: false,
            threads: 1,
            c_puct: 1.25,
            fpu_reduction: 0.2,
            dirichlet: None,
            temperature: vec![0.0],
            reuse: true,
            leaves_per_game: 1,
            gumbel_scale: 1.0,
            considered: 16,
            solve_empty: 0,
        }
    }

    setters! {
        /// The default is PUCT.
        with_policy(policy: Policy);
        /// What all draws follow from. The default is 0.
        with_seed(seed: u64);
        /// Shows each leaf under a random symmetry that keeps the board's shape, and turns its logits back.
        with_symmetries(symmetries: bool);
        /// Makes every batch [`most_rows`](super::Search::most_rows) long, for a network that is compiled for
        /// one shape. Spare rows come last and are zero, and their answers are not read.
        with_fixed_rows(fixed_rows: bool);
        /// The number of threads that share the games, the caller's included. It changes no result.
        with_threads(threads: usize);
        /// PUCT: the weight of the prior against the value. The default is 1.25.
        with_c_puct(c_puct: f64);
        /// PUCT: how much worse than its parent an action without visits is taken to be. The default is 0.2.
        with_fpu_reduction(fpu_reduction: f64);
        /// PUCT: whether a step keeps the subtree of its move, as it does by default.
        with_reuse(reuse: bool);
        /// PUCT: the most leaves that one game adds to a batch. The default is 1.
        with_leaves_per_game(leaves_per_game: usize);
        /// Gumbel: the factor on the root's noise. The default is 1, and 0 is for playing its best.
        with_gumbel_scale(gumbel_scale: f64);
        /// Gumbel: the most actions that the root tries. The default is 16.
        with_considered(considered: usize);
        /// Othello: a leaf with this many empty squares or fewer, up to 16, gets its exact result from the
        /// [solver](crate::othello::Solver) and never reaches the network. The default is 0, for none. Go ignores it.
        with_solve_empty(solve_empty: usize);
    }

    /// PUCT: takes `weight` of the root's prior from a Dirichlet distribution with this `alpha`.
    pub const fn with_dirichlet(mut self, alpha: f64, weight: f64) -> Self {
        self.dirichlet = Some((alpha, weight));
        self
    }

    /// PUCT: the temperature by move number, whose last entry holds from then on. Above 0, the move is drawn
    /// in proportion to `visits ^ (1 / temperature)`. Othello's move number is its discs less four.
    pub fn with_temperature(mut self, by_move: &[f64]) -> Self {
        self.temperature = by_move.to_vec();
        self
    }

    /// The same, with nothing left that its policy ignores.
    pub(super) fn checked(self) -> Result<Self, SearchError> {
        const FINITE: &str = "a finite number, 0 or more";
        let is_finite = |number: f64| (0.0..=f32::MAX.into()).contains(&number);
        let is_noise = |(alpha, weight): (f64, f64)| {
            is_finite(alpha) && alpha > 0.0 && (0.0..=1.0).contains(&weight)
        };
        let temperatures = || self.temperature.iter().copied();
        check_simulations(self.simulations)?;
        for (name, holds, expected) in [
            ("threads", (1..=1024).contains(&self.threads), "from 1 to 1024"),
            ("c_puct", is_finite(self.c_puct), FINITE),
            ("fpu_reduction", is_finite(self.fpu_reduction.abs()), "a finite number"),
            (
                "dirichlet",
                self.dirichlet.is_none_or(is_noise),
                "an alpha above 0 and a weight from 0 to 1",
            ),
            ("temperature", temperatures().len() > 0 && temperatures().all(is_finite), FINITE),
            ("leaves_per_game", self.leaves_per_game > 0, "1 or more"),
            ("gumbel_scale", is_finite(self.gumbel_scale), FINITE),
            ("solve_empty", self.solve_empty <= 16, "from 0 to 16"),
            ("considered", self.considered > 0, "1 or more"),
        ] {
            if !holds {
                return Err(SearchError::Option { name, expected });
            }
        }
        Ok(match self.policy {
            Policy::Puct => self,
            Policy::Gumbel => Self { dirichlet: None, reuse: false, leaves_per_game: 1, ..self },
        })
    }
}

pub(super) const fn check_simulations(simulations: u32) -> Result<(), SearchError> {
    match simulations.cast_signed() {
        1.. => Ok(()),
        _ => Err(SearchError::Option { name: "simulations", expected: "from 1 to 2147483647" }),
    }
}
