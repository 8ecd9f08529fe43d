//! The phases and scores of games and branches.

use super::branch::{branch_ref, rowbits_go_branch};
use super::game::rowbits_go_game;
use super::types::rowbits_go_set;
use crate::capi::common::backend;
use crate::capi::pointers::{output, shared};
use crate::capi::status::rowbits_status;

/// Black's lead by area as the board stands, after the rules' tax, handicap bonus and komi. Stones
/// inside the other side's pass-alive territory count for that side, unless scoring is plain.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn rowbits_go_game_area_score(
    game: *const rowbits_go_game,
    out: *mut f32,
) -> rowbits_status {
    call!({
        let (out, game) = unsafe { (output(out)?, shared(game)?) };
        out.set(game.game.area_score_with(backend()));
    })
}

/// `rowbits_go_game_area_score` once the `dead` chains are taken off.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn rowbits_go_game_area_score_without(
    game: *const rowbits_go_game,
    dead: *const rowbits_go_set,
    out: *mut f32,
) -> rowbits_status {
    call!({
        let (out, game, dead) = unsafe { (output(out)?, shared(game)?, shared(dead)?) };
        out.set(game.game.area_score_without(&dead.points())?);
    })
}

/// Black's lead by the game's own rules, once the `dead` chains are taken off.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn rowbits_go_game_final_score(
    game: *const rowbits_go_game,
    dead: *const rowbits_go_set,
    out: *mut f32,
) -> rowbits_status {
    call!({
        let (out, game, dead) = unsafe { (output(out)?, shared(game)?, shared(dead)?) };
        out.set(game.game.final_score(&dead.points())?);
    })
}

/// `rowbits_go_game_area_score` on a branch.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn rowbits_go_branch_area_score(
    branch: *const rowbits_go_branch,
    out: *mut f32,
) -> rowbits_status {
    call!({
        let (out, branch) = unsafe { (output(out)?, branch_ref(branch)?) };
        out.set(branch.area_score_with(backend()));
    })
}

/// 0, or in the encore 1 or 2. There a legal move may be on a stone: it is a pass for ko.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn rowbits_go_game_phase(
    game: *const rowbits_go_game,
    out: *mut i32,
) -> rowbits_status {
    call!({
        let (out, game) = unsafe { (output(out)?, shared(game)?) };
        out.set(game.game.phase().into());
    })
}

/// Black's lead as the board stands, by the game's own scoring: area, or KataGo's territory score.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn rowbits_go_game_score(
    game: *const rowbits_go_game,
    out: *mut f32,
) -> rowbits_status {
    call!({
        let (out, game) = unsafe { (output(out)?, shared(game)?) };
        out.set(game.game.score_with(backend()));
    })
}

/// `rowbits_go_game_phase` on a branch.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn rowbits_go_branch_phase(
    branch: *const rowbits_go_branch,
    out: *mut i32,
) -> rowbits_status {
    call!({
        let (out, branch) = unsafe { (output(out)?, branch_ref(branch)?) };
        out.set(branch.phase().into());
    })
}

/// `rowbits_go_game_score` on a branch.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn rowbits_go_branch_score(
    branch: *const rowbits_go_branch,
    out: *mut f32,
) -> rowbits_status {
    call!({
        let (out, branch) = unsafe { (output(out)?, branch_ref(branch)?) };
        out.set(branch.score_with(backend()));
    })
}
