//! What priors and scoring ask of a position: patterns, move classes and dead stones.

use super::types::*;
use crate::LengthError;
use crate::capi::common::{backend, player, rowbits_color, rowbits_symmetry, to_symmetry};
use crate::capi::pointers::{output, shared, write_only};
use crate::capi::status::{Checked, ROWBITS_ERROR_ARGUMENT, Refusal, rowbits_status};
use crate::go::{Pattern, Size};

fn to_pattern(code: u32) -> Checked<Pattern> {
    Pattern::from_code(code).ok_or(Refusal(ROWBITS_ERROR_ARGUMENT))
}

/// Writes every point's 3x3 code, in reading order. It has the 16 bits of `rowbits_go_pattern`, and
/// then bit 16 + direction is set if the neighbour that way is a stone in atari.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn rowbits_go_patterns(
    position: *const rowbits_go_position,
    patterns: *mut u32,
    len: usize,
) -> rowbits_status {
    call!({
        let (position, mut found) =
            (unsafe { position_ref(position) }?, [Pattern::default(); Size::MAX.area()]);
        LengthError::check(position.size().area(), len)?;
        position.patterns_with(backend(), &mut found[..len])?;
        unsafe { write_only(patterns.cast(), len) }?.push(&found[..len]);
    })
}

/// A code's image under a symmetry, with the colours exchanged if asked.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn rowbits_go_pattern_transform(
    pattern: u32,
    symmetry: rowbits_symmetry,
    reverse_colors: bool,
    out: *mut u32,
) -> rowbits_status {
    call!({
        let image = to_pattern(pattern)?.transformed(to_symmetry(symmetry)?);
        let out = unsafe { output(out) }?;
        out.set(if reverse_colors { image.colors_reversed() } else { image }.code());
    })
}

/// Whether the middle of a code is one of a player's eyes.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn rowbits_go_pattern_is_eye(
    pattern: u32,
    color: rowbits_color,
    is_eye: *mut bool,
) -> rowbits_status {
    call!({
        unsafe { output(is_eye) }?.set(to_pattern(pattern)?.is_eye(player(color)?));
    })
}

/// Writes four sets: a player's legal moves that leave their chain 1, 2, 3, and more liberties.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn rowbits_go_moves_by_liberties(
    position: *const rowbits_go_position,
    color: rowbits_color,
    four_sets: *mut rowbits_go_set,
) -> rowbits_status {
    call!({
        let classes =
            unsafe { position_ref(position) }?.moves_by_liberties_with(backend(), player(color)?);
        unsafe { output(four_sets.cast()) }?.set(classes.sets().map(rowbits_go_set::from));
    })
}

/// Writes four sets: a player's legal moves that take 1, 2, 3, and more stones.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn rowbits_go_moves_by_captures(
    position: *const rowbits_go_position,
    color: rowbits_color,
    four_sets: *mut rowbits_go_set,
) -> rowbits_status {
    call!({
        let classes =
            unsafe { position_ref(position) }?.moves_by_captures_with(backend(), player(color)?);
        unsafe { output(four_sets.cast()) }?.set(classes.sets().map(rowbits_go_set::from));
    })
}

/// Estimates the dead chains at the end of a game. A seed gives the same estimate within a release.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn rowbits_go_dead_stones(
    position: *const rowbits_go_position,
    seed: u64,
    dead: *mut rowbits_go_set,
) -> rowbits_status {
    call!({
        let (dead, position) = unsafe { (output(dead)?, position_ref(position)?) };
        dead.set(position.dead_stones_with(backend(), seed).into());
    })
}

/// The position once the `dead` chains are taken off as prisoners, for `rowbits_go_area_score`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn rowbits_go_without_dead(
    position: *const rowbits_go_position,
    dead: *const rowbits_go_set,
    out: *mut rowbits_go_position,
) -> rowbits_status {
    call!({
        let (out, position, dead) =
            unsafe { (position_out(out)?, position_ref(position)?, shared(dead)?) };
        out.set(position.without_dead(&dead.points())?.into());
    })
}
