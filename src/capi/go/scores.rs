//! Who won: the scores, counts, outcomes and phases of games and branches.

use alloc::string::ToString;
use core::ffi::c_char;

use super::branch::{branch_ref, rowbits_go_branch};
use super::game::rowbits_go_game;
use super::types::rowbits_go_set;
use crate::Color;
use crate::capi::common::{ROWBITS_EMPTY, backend, color_code, rowbits_color};
use crate::capi::pointers::{output, shared, write_text};
use crate::capi::status::{Checked, rowbits_status};
use crate::go::{Count, Outcome, Parts, Reason};

/// What one side's points are made of. A part that the rules do not count is 0.
#[repr(C)]
pub struct rowbits_go_parts {
    /// Under area scoring, its living stones. Under territory scoring, those that it has played for
    /// free in the last phase of an unfinished encore.
    pub stones: i64,
    pub territory: i64,
    /// Under territory scoring, the stones that it has captured, and the opponent's dead ones.
    pub prisoners: i64,
    pub handicap_bonus: i64,
    /// What it pays for its groups.
    pub tax: i64,
    pub komi: f32,
    pub button: f32,
    /// The sum of the parts, less the tax.
    pub total: f32,
    pub reserved: [u32; 3],
}

/// A game's count by its own rules. Each array has Black's first.
#[repr(C)]
pub struct rowbits_go_count {
    /// The stones that were taken off.
    pub dead: rowbits_go_set,
    /// Each side's living stones and territory.
    pub owned: [rowbits_go_set; 2],
    pub parts: [rowbits_go_parts; 2],
    /// Black's total less White's.
    pub lead: f32,
    pub reserved: [u32; 15],
}

/// How a game's outcome came about. Later releases may add codes.
pub type rowbits_go_reason = i32;
/// The game goes on, and has no outcome.
pub const ROWBITS_GO_NO_OUTCOME: rowbits_go_reason = 0;
/// The board was counted, to a win or a draw.
pub const ROWBITS_GO_BY_COUNT: rowbits_go_reason = 1;
pub const ROWBITS_GO_BY_RESIGNATION: rowbits_go_reason = 2;
pub const ROWBITS_GO_BY_TIME: rowbits_go_reason = 3;
pub const ROWBITS_GO_BY_FORFEIT: rowbits_go_reason = 4;
/// The game's record names only the winner.
pub const ROWBITS_GO_BY_UNKNOWN: rowbits_go_reason = 5;
/// There is no result, as after a triple ko.
pub const ROWBITS_GO_VOID: rowbits_go_reason = 6;

/// Who won a game.
#[repr(C)]
pub struct rowbits_go_outcome {
    pub reason: rowbits_go_reason,
    /// ROWBITS_EMPTY if nobody has won.
    pub winner: rowbits_color,
    /// The winner's lead if the board was counted, and otherwise 0.
    pub margin: f64,
    pub reserved: [u64; 2],
}

impl From<Parts> for rowbits_go_parts {
    fn from(parts: Parts) -> Self {
        let Parts { stones, territory, prisoners, komi, handicap_bonus, button, tax } = parts;
        let (total, reserved) = (parts.total(), [0; 3]);
        Self { stones, territory, prisoners, handicap_bonus, tax, komi, button, total, reserved }
    }
}

const fn reason_code(reason: Reason) -> rowbits_go_reason {
    match reason {
        Reason::Count => ROWBITS_GO_BY_COUNT,
        Reason::Resignation => ROWBITS_GO_BY_RESIGNATION,
        Reason::Time => ROWBITS_GO_BY_TIME,
        Reason::Forfeit => ROWBITS_GO_BY_FORFEIT,
        Reason::Unknown => ROWBITS_GO_BY_UNKNOWN,
        Reason::NoResult => ROWBITS_GO_VOID,
    }
}

/// # Safety
///
/// As for [`shared`], but `dead` may be null.
unsafe fn count(game: *const rowbits_go_game, dead: *const rowbits_go_set) -> Checked<Count> {
    // SAFETY: passed on to the caller.
    let dead = (!dead.is_null()).then(|| unsafe { shared(dead) }).transpose()?;
    // SAFETY: passed on to the caller.
    let game = unsafe { shared(game) }?;
    Ok(game.game.count(dead.map(rowbits_go_set::points).as_ref())?)
}

/// The count by the game's rules, once the `dead` chains are off. With null they are estimated,
/// which takes about a millisecond; under Tromp-Taylor rules, and after an encore, there are then none.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn rowbits_go_game_count(
    game: *const rowbits_go_game,
    dead: *const rowbits_go_set,
    out: *mut rowbits_go_count,
) -> rowbits_status {
    call!({
        let (count, out) = unsafe { (count(game, dead)?, output(out)?) };
        out.set(rowbits_go_count {
            dead: count.dead().into(),
            owned: Color::ALL.map(|color| count.owned(color).into()),
            parts: Color::ALL.map(|color| count.parts(color).into()),
            lead: count.lead(),
            reserved: [0; 15],
        });
    })
}

/// Writes that count as a player would add it up, and a zero. 1,024 bytes are always enough.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn rowbits_go_game_count_text(
    game: *const rowbits_go_game,
    dead: *const rowbits_go_set,
    out: *mut c_char,
    capacity: usize,
) -> rowbits_status {
    call!({
        unsafe { write_text(out, capacity, &count(game, dead)?.to_string()) }?;
    })
}

/// Black's lead in `rowbits_go_game_count`. With null the dead stones are estimated.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn rowbits_go_game_final_score(
    game: *const rowbits_go_game,
    dead: *const rowbits_go_set,
    out: *mut f32,
) -> rowbits_status {
    call!({
        let (count, out) = unsafe { (count(game, dead)?, output(out)?) };
        out.set(count.lead());
    })
}

/// Who won, by how much and how. It is the result that an unpacked game was given, until a move is
/// played or undone. Otherwise, once the game has ended, it is that of its count.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn rowbits_go_game_outcome(
    game: *const rowbits_go_game,
    out: *mut rowbits_go_outcome,
) -> rowbits_status {
    call!({
        let (out, game) = unsafe { (output(out)?, shared(game)?) };
        let outcome = game.game.outcome();
        out.set(rowbits_go_outcome {
            reason: outcome.map_or(ROWBITS_GO_NO_OUTCOME, |outcome| reason_code(outcome.reason())),
            winner: outcome.and_then(Outcome::winner).map_or(ROWBITS_EMPTY, color_code),
            margin: outcome.and_then(Outcome::margin).unwrap_or(0.0),
            reserved: [0; 2],
        });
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

/// Black's lead by the game's rules as the board stands, when nobody agrees on anything. Batches and
/// searches end on this. For a game between people, use `rowbits_go_game_count`.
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
