//! Queries, scores and tactics.

use super::types::*;
use crate::Color;
use crate::capi::common::{ROWBITS_EMPTY, backend, choice, player, rowbits_color};
use crate::capi::pointers::{optional, output, shared};
use crate::capi::status::{ROWBITS_ERROR_POINT, Refusal, rowbits_status};
use crate::go::Compensation;

/// What White gets under area scoring for a handicap of N stones.
pub type rowbits_go_compensation = i32;
pub const ROWBITS_GO_COMPENSATION_NONE: rowbits_go_compensation = 0;
pub const ROWBITS_GO_COMPENSATION_N: rowbits_go_compensation = 1;
pub const ROWBITS_GO_COMPENSATION_N_MINUS_ONE: rowbits_go_compensation = 2;

/// One colour's stones, or the empty points.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn rowbits_go_points(
    position: *const rowbits_go_position,
    color: rowbits_color,
    out: *mut rowbits_go_set,
) -> rowbits_status {
    call!({
        let board = unsafe { position_ref(position) }?.board();
        let points =
            if color == ROWBITS_EMPTY { board.empty() } else { board.stones(player(color)?) };
        unsafe { output(out) }?.set(points.into());
    })
}

/// Every point where the player to move may play, under simple ko.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn rowbits_go_legal_moves(
    position: *const rowbits_go_position,
    out: *mut rowbits_go_set,
) -> rowbits_status {
    call!({
        let (out, position) = unsafe { (output(out)?, position_ref(position)?) };
        out.set(position.legal_moves_with(backend()).into());
    })
}

/// The chain on a point and its liberties; both are empty without a stone. Either may be null.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn rowbits_go_chain(
    position: *const rowbits_go_position,
    point: rowbits_go_point,
    stones: *mut rowbits_go_set,
    liberties: *mut rowbits_go_set,
) -> rowbits_status {
    call!({
        let (stones, liberties) = unsafe { (optional(stones)?, optional(liberties)?) };
        let board = unsafe { position_ref(position) }?.board();
        let chain = board.chain_with(backend(), point_on(board.size(), point)?);
        stones.set(chain.stones().into());
        liberties.set(chain.liberties().into());
    })
}

/// The liberties of the chain on a point, but at most `cap`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn rowbits_go_liberty_count(
    position: *const rowbits_go_position,
    point: rowbits_go_point,
    cap: usize,
    count: *mut usize,
) -> rowbits_status {
    call!({
        let board = unsafe { position_ref(position) }?.board();
        let count = unsafe { output(count) }?;
        count.set(board.liberty_count_with(backend(), point_on(board.size(), point)?, cap));
    })
}

/// The liberties that a legal move's chain would have.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn rowbits_go_liberties_after(
    position: *const rowbits_go_position,
    point: rowbits_go_point,
    count: *mut usize,
) -> rowbits_status {
    call!({
        let (count, position) = unsafe { (output(count)?, position_ref(position)?) };
        count.set(position.liberties_after_with(backend(), to_point(point)?)?);
    })
}

/// All stones of the enemy chains that touch the chain on a point.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn rowbits_go_adjacent_enemies(
    position: *const rowbits_go_position,
    point: rowbits_go_point,
    out: *mut rowbits_go_set,
) -> rowbits_status {
    call!({
        let board = unsafe { position_ref(position) }?.board();
        let out = unsafe { output(out) }?;
        out.set(board.adjacent_enemies_with(backend(), point_on(board.size(), point)?).into());
    })
}

/// The eight points around a point in reading order, two bits each from the low end: 0 empty,
/// 1 black, 2 white, 3 off the board.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn rowbits_go_pattern(
    position: *const rowbits_go_position,
    point: rowbits_go_point,
    pattern: *mut u16,
) -> rowbits_status {
    call!({
        let code = unsafe { position_ref(position) }?.board().pattern(to_point(point)?);
        unsafe { output(pattern) }?.set(code.ok_or(Refusal(ROWBITS_ERROR_POINT))?);
    })
}

/// The points that a light playout treats as a player's eyes.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn rowbits_go_eyes(
    position: *const rowbits_go_position,
    color: rowbits_color,
    out: *mut rowbits_go_set,
) -> rowbits_status {
    call!({
        let (out, position) = unsafe { (output(out)?, position_ref(position)?) };
        out.set(position.board().eyes_with(backend(), player(color)?).into());
    })
}

/// The stones of both colours whose chains have one liberty.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn rowbits_go_in_atari(
    position: *const rowbits_go_position,
    out: *mut rowbits_go_set,
) -> rowbits_status {
    call!({
        let (out, position) = unsafe { (output(out)?, position_ref(position)?) };
        out.set(position.board().in_atari_with(backend()).into());
    })
}

/// Writes four sets: the stones with 1, 2, 3, and more liberties.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn rowbits_go_liberty_classes(
    position: *const rowbits_go_position,
    four_sets: *mut rowbits_go_set,
) -> rowbits_status {
    call!({
        let classes = unsafe { position_ref(position) }?.board().liberty_classes_with(backend());
        unsafe { output(four_sets.cast()) }?.set(classes.sets().map(rowbits_go_set::from));
    })
}

/// The empty points joined through empty points to Black's stones, and to White's.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn rowbits_go_reach(
    position: *const rowbits_go_position,
    black: *mut rowbits_go_set,
    white: *mut rowbits_go_set,
) -> rowbits_status {
    call!({
        let (black, white) = unsafe { (output(black)?, output(white)?) };
        let reach = unsafe { position_ref(position) }?.board().reach_with(backend());
        black.set(reach.points(Color::Black).into());
        white.set(reach.points(Color::White).into());
    })
}

/// The Tromp-Taylor score without komi: Black minus White.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn rowbits_go_area(
    position: *const rowbits_go_position,
    area: *mut i32,
) -> rowbits_status {
    call!({
        let (area, position) = unsafe { (output(area)?, position_ref(position)?) };
        area.set(position.board().area_with(backend()));
    })
}

/// Black's margin by area, after komi and handicap compensation.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn rowbits_go_area_score(
    position: *const rowbits_go_position,
    komi: f64,
    handicap: u32,
    compensation: rowbits_go_compensation,
    score: *mut f64,
) -> rowbits_status {
    call!({
        let rules = [Compensation::None, Compensation::N, Compensation::NMinusOne];
        let compensation = choice(&rules, compensation)?;
        let (score, position) = unsafe { (output(score)?, position_ref(position)?) };
        score.set(position.area_score(komi, handicap, compensation));
    })
}

/// The territory under Japanese rules, without points in seki and those that must be filled. `dead`
/// holds whole chains. The output is two sets, Black's first.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn rowbits_go_territory(
    position: *const rowbits_go_position,
    dead: *const rowbits_go_set,
    two_territories: *mut rowbits_go_set,
) -> rowbits_status {
    call!({
        let (out, position, dead) =
            unsafe { (output(two_territories.cast())?, position_ref(position)?, shared(dead)?) };
        out.set(position.territory_with(backend(), &dead.points())?.map(rowbits_go_set::from));
    })
}

/// Benson's pass-alive stones, and those with their territory, under the position's suicide rule.
/// Each output is two sets, Black's first, and may be null.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn rowbits_go_pass_alive(
    position: *const rowbits_go_position,
    two_stones: *mut rowbits_go_set,
    two_owned: *mut rowbits_go_set,
) -> rowbits_status {
    call!({
        let (stones, owned) =
            unsafe { (optional(two_stones.cast())?, optional(two_owned.cast())?) };
        let alive = unsafe { position_ref(position) }?.pass_alive_with(backend());
        stones.set(Color::ALL.map(|color| rowbits_go_set::from(alive.stones(color))));
        owned.set(Color::ALL.map(|color| rowbits_go_set::from(alive.owned(color))));
    })
}

/// The chain on a point if a ladder catches it, and the first moves that do. Either may be null.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn rowbits_go_ladder(
    position: *const rowbits_go_position,
    point: rowbits_go_point,
    stones: *mut rowbits_go_set,
    moves: *mut rowbits_go_set,
) -> rowbits_status {
    call!({
        let (position, stones, moves) =
            unsafe { (position_ref(position)?, optional(stones)?, optional(moves)?) };
        let ladder = position.ladder_with(backend(), point_on(position.size(), point)?);
        stones.set(ladder.stones().into());
        moves.set(ladder.moves().into());
    })
}

/// All stones that ladders catch, and the working moves of the player to move. Either may be null.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn rowbits_go_ladders(
    position: *const rowbits_go_position,
    stones: *mut rowbits_go_set,
    moves: *mut rowbits_go_set,
) -> rowbits_status {
    call!({
        let (stones, moves) = unsafe { (optional(stones)?, optional(moves)?) };
        let ladders = unsafe { position_ref(position) }?.ladders_with(backend());
        stones.set(ladders.stones().into());
        moves.set(ladders.moves().into());
    })
}
