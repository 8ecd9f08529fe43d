//! Self-play's options and counts.

use super::options::{ROWBITS_SEARCH_GUMBEL, rowbits_search_options};
use crate::capi::pointers::output;
use crate::capi::status::{Checked, ROWBITS_ERROR_ARGUMENT, require, rowbits_status};
use crate::search::{Games, Resignations, SelfPlay};

/// The settings of self-play of either game. Start from `rowbits_self_play_options_init`.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct rowbits_self_play_options {
    /// Here the default policy is Gumbel, with a `gumbel_scale` of 1. PUCT has a `dirichlet_weight` of 0.25, with an
    /// alpha that suits the number of legal moves. For another weight above 0, give an alpha too. Without a
    /// `temperature` it has one of 1 in the opening. `leaves_per_game` must be 1.
    pub search: rowbits_search_options,
    /// A player resigns whose root value has been below this, such as -0.9, for three own moves in a row. The
    /// default is -1, for never.
    pub resign: f64,
    /// The share of the games that are played to their end regardless. The default is 0.1.
    pub play_out_share: f64,
    /// With `fast_simulations`, the share of the moves that get the whole search and its noise. Only their rows
    /// are trained. The default is 0.25.
    pub full_share: f64,
    /// The simulations of the other moves. The default is 0, which gives every move the whole search.
    pub fast_simulations: u32,
    /// Must be zero.
    pub reserved: [u32; 17],
}

const USUAL: rowbits_search_options = rowbits_search_options {
    policy: ROWBITS_SEARCH_GUMBEL,
    gumbel_scale: 1.0,
    dirichlet_weight: 0.25,
    ..rowbits_search_options::USUAL
};

impl rowbits_self_play_options {
    /// # Safety
    ///
    /// As for [`rowbits_search_options::checked`].
    pub(crate) unsafe fn self_play<B: Games>(&self, batch: &B) -> Checked<SelfPlay<B>> {
        require(self.reserved == [0; 17], ROWBITS_ERROR_ARGUMENT)?;
        // SAFETY: passed on to the caller.
        let options = unsafe { self.search.checked(&USUAL) }?;
        let play = SelfPlay::new(batch, options)?.with_resign(self.resign, self.play_out_share)?;
        Ok(match self.fast_simulations {
            0 => play,
            fast => play.with_fast_simulations(fast, self.full_share)?,
        })
    }
}

/// Fills in the defaults, with this many simulations a move. Give each worker a `seed` of its own, or
/// they all play the same games.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn rowbits_self_play_options_init(
    options: *mut rowbits_self_play_options,
    simulations: u32,
    seed: u64,
) -> rowbits_status {
    call!({
        unsafe { output(options) }?.set(rowbits_self_play_options {
            search: rowbits_search_options { seed, simulations, ..USUAL },
            resign: -1.0,
            play_out_share: 0.1,
            full_share: 0.25,
            fast_simulations: 0,
            reserved: [0; 17],
        });
    })
}

/// How resigning has gone. If `went_on_to_win` is more than about a twentieth of `played_out`, `resign` gives
/// away games, and should be nearer to -1.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct rowbits_resignations {
    /// The games that ended by resignation.
    pub resigned: u64,
    /// The games in which a player would have resigned, and which were played to their end instead.
    pub played_out: u64,
    /// Those of them that this player won.
    pub went_on_to_win: u64,
}

impl From<Resignations> for rowbits_resignations {
    fn from(Resignations { resigned, played_out, went_on_to_win }: Resignations) -> Self {
        Self { resigned, played_out, went_on_to_win }
    }
}
