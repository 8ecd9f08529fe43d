//! Status codes. Their numbers are part of the interface.

use alloc::collections::TryReserveError;
use core::ffi::{CStr, c_char};
use std::panic::{AssertUnwindSafe, catch_unwind};

use crate::search::SearchError;
use crate::{BackendError, LengthError, PriorError, SlotError, go, othello};

/// ROWBITS_OK, or why a call was refused. Later releases may add codes.
pub type rowbits_status = i32;

pub const ROWBITS_OK: rowbits_status = 0;
pub const ROWBITS_ERROR_POINTER: rowbits_status = 1;
pub const ROWBITS_ERROR_SIZE: rowbits_status = 2;
pub const ROWBITS_ERROR_POINT: rowbits_status = 3;
pub const ROWBITS_ERROR_LENGTH: rowbits_status = 4;
pub const ROWBITS_ERROR_ARGUMENT: rowbits_status = 5;
pub const ROWBITS_ERROR_UNINITIALIZED: rowbits_status = 6;
pub const ROWBITS_ERROR_BACKEND: rowbits_status = 7;
pub const ROWBITS_ERROR_OVERLAP: rowbits_status = 8;
pub const ROWBITS_ERROR_NO_LIBERTIES: rowbits_status = 9;
pub const ROWBITS_ERROR_NOT_A_KO: rowbits_status = 10;
pub const ROWBITS_ERROR_PACKED: rowbits_status = 11;
pub const ROWBITS_ERROR_DEAD_STONES: rowbits_status = 12;
pub const ROWBITS_ERROR_OCCUPIED: rowbits_status = 13;
pub const ROWBITS_ERROR_SUICIDE: rowbits_status = 14;
pub const ROWBITS_ERROR_KO: rowbits_status = 15;
pub const ROWBITS_ERROR_SUPERKO: rowbits_status = 16;
pub const ROWBITS_ERROR_NO_FLIPS: rowbits_status = 17;
pub const ROWBITS_ERROR_PASS: rowbits_status = 18;
pub const ROWBITS_ERROR_NO_MOVE: rowbits_status = 19;
pub const ROWBITS_ERROR_BRANCH_FULL: rowbits_status = 20;
pub const ROWBITS_ERROR_IN_USE: rowbits_status = 21;
pub const ROWBITS_ERROR_INTERNAL: rowbits_status = 22;
pub const ROWBITS_ERROR_ALIASED: rowbits_status = 23;
pub const ROWBITS_ERROR_MEMORY: rowbits_status = 24;
pub const ROWBITS_ERROR_LOGIT: rowbits_status = 25;
pub const ROWBITS_ERROR_NO_ACTION: rowbits_status = 26;
pub const ROWBITS_ERROR_VALUE: rowbits_status = 27;
pub const ROWBITS_ERROR_NO_LEAVES: rowbits_status = 28;
pub const ROWBITS_ERROR_NOT_SEARCHED: rowbits_status = 29;
pub const ROWBITS_ERROR_NODE_LIMIT: rowbits_status = 30;
pub const ROWBITS_ERROR_STOPPED: rowbits_status = 31;
pub const ROWBITS_ERROR_DETACHED: rowbits_status = 32;
pub const ROWBITS_ERROR_PASS_FOR_KO: rowbits_status = 33;
pub const ROWBITS_ERROR_TIME_LIMIT: rowbits_status = 34;
pub const ROWBITS_ERROR_SCORE: rowbits_status = 35;
pub const ROWBITS_ERROR_PUCT_OPTION: rowbits_status = 36;
pub const ROWBITS_ERROR_GUMBEL_OPTION: rowbits_status = 37;
pub const ROWBITS_ERROR_OTHELLO_OPTION: rowbits_status = 38;

/// A status in words. The text is static, and any number has one.
#[unsafe(no_mangle)]
pub extern "C" fn rowbits_status_message(status: rowbits_status) -> *const c_char {
    let message: &CStr = match status {
        ROWBITS_OK => c"success",
        ROWBITS_ERROR_POINTER => c"a pointer is null or misaligned",
        ROWBITS_ERROR_SIZE => c"a side is not from 1 to 21, or the sizes do not fit together",
        ROWBITS_ERROR_POINT => c"that is not a point of the board",
        ROWBITS_ERROR_LENGTH => c"a buffer has the wrong length",
        ROWBITS_ERROR_ARGUMENT => c"an argument is not one of its allowed values",
        ROWBITS_ERROR_UNINITIALIZED => c"the position has not been initialised",
        ROWBITS_ERROR_BACKEND => c"no back end of that name runs here",
        ROWBITS_ERROR_OVERLAP => c"both players hold the same point",
        ROWBITS_ERROR_NO_LIBERTIES => c"a chain has no liberties",
        ROWBITS_ERROR_NOT_A_KO => c"the point is not a ko for the player to move",
        ROWBITS_ERROR_PACKED => c"the bytes are not a packed position, game or episode",
        ROWBITS_ERROR_DEAD_STONES => c"the dead stones are not whole chains",
        ROWBITS_ERROR_OCCUPIED => c"the point is occupied",
        ROWBITS_ERROR_SUICIDE => c"the move is suicide",
        ROWBITS_ERROR_KO => c"the move retakes a ko",
        ROWBITS_ERROR_SUPERKO => c"the move repeats an earlier board (superko)",
        ROWBITS_ERROR_NO_FLIPS => c"the move flips no disc",
        ROWBITS_ERROR_PASS => c"the pass is not forced, or the game is over",
        ROWBITS_ERROR_NO_MOVE => c"there is no move to take back",
        ROWBITS_ERROR_BRANCH_FULL => c"the search branch is full",
        ROWBITS_ERROR_IN_USE => c"the game still has branches",
        ROWBITS_ERROR_INTERNAL => c"internal error in rowbits",
        ROWBITS_ERROR_ALIASED => c"two arrays overlap",
        ROWBITS_ERROR_MEMORY => c"there is not enough memory",
        ROWBITS_ERROR_LOGIT => c"a legal action's logit is NaN or +inf",
        ROWBITS_ERROR_NO_ACTION => c"the logits of all legal actions are -inf",
        ROWBITS_ERROR_VALUE => c"a value is not a number from -1 to 1",
        ROWBITS_ERROR_NO_LEAVES => c"no leaves are waiting for answers",
        ROWBITS_ERROR_NOT_SEARCHED => c"the game has no answer for its position yet",
        ROWBITS_ERROR_NODE_LIMIT => c"the solver reached its limit on nodes",
        ROWBITS_ERROR_STOPPED => c"the solver or the search was stopped",
        ROWBITS_ERROR_DETACHED => c"the branch has no game until it is rebased",
        ROWBITS_ERROR_PASS_FOR_KO => {
            c"a move of the game is a pass for ko under only one of the two rule sets"
        }
        ROWBITS_ERROR_TIME_LIMIT => c"the solver ran out of time",
        ROWBITS_ERROR_SCORE => {
            c"a score is not a lead in points, or scores are missing, or earlier answers had none"
        }
        ROWBITS_ERROR_PUCT_OPTION => {
            c"c_puct, fpu_reduction, dirichlet_alpha, dirichlet_weight, temperature, reuse and leaves_per_game are options of PUCT, and the policy is Gumbel"
        }
        ROWBITS_ERROR_GUMBEL_OPTION => {
            c"gumbel_scale, considered and rescale_values are options of Gumbel, and the policy is PUCT"
        }
        ROWBITS_ERROR_OTHELLO_OPTION => c"solve_empty is an option of Othello, and the game is Go",
        _ => c"unknown status",
    };
    message.as_ptr()
}

/// A status other than success, so that `?` converts the library's errors.
pub(crate) struct Refusal(pub(super) rowbits_status);

pub(crate) type Checked<T> = Result<T, Refusal>;

#[inline(always)]
pub(crate) fn guard(body: impl FnOnce() -> Checked<()>) -> rowbits_status {
    match catch_unwind(AssertUnwindSafe(body)) {
        Ok(Ok(())) => ROWBITS_OK,
        Ok(Err(Refusal(status))) => status,
        Err(_) => ROWBITS_ERROR_INTERNAL,
    }
}

#[inline(always)]
pub(crate) const fn require(holds: bool, otherwise: rowbits_status) -> Checked<()> {
    if holds { Ok(()) } else { Err(Refusal(otherwise)) }
}

macro_rules! statuses {
    ($($error:ty { $($case:pat => $status:expr,)* })*) => {$(
        impl From<$error> for Refusal {
            #[inline]
            fn from(error: $error) -> Self {
                Self(match error { $($case => $status,)* })
            }
        }
    )*};
}

statuses! {
    LengthError { _ => ROWBITS_ERROR_LENGTH, }
    TryReserveError { _ => ROWBITS_ERROR_MEMORY, }
    BackendError { _ => ROWBITS_ERROR_BACKEND, }
    SlotError {
        SlotError::Index { .. } | SlotError::Move(_) => ROWBITS_ERROR_ARGUMENT,
        SlotError::Size { .. } => ROWBITS_ERROR_SIZE,
        SlotError::GameOver => ROWBITS_ERROR_PASS,
    }
    PriorError {
        PriorError::Length(_) => ROWBITS_ERROR_LENGTH,
        PriorError::TooLarge => ROWBITS_ERROR_SIZE,
        PriorError::Logit { .. } => ROWBITS_ERROR_LOGIT,
        PriorError::NoAction => ROWBITS_ERROR_NO_ACTION,
    }
    SearchError {
        SearchError::Option { .. } | SearchError::Game(_) => ROWBITS_ERROR_ARGUMENT,
        SearchError::Start { error: SlotError::Size { .. }, .. } => ROWBITS_ERROR_SIZE,
        SearchError::Start { .. } => ROWBITS_ERROR_ARGUMENT,
        SearchError::Memory => ROWBITS_ERROR_MEMORY,
        SearchError::OtherBatch => ROWBITS_ERROR_SIZE,
        SearchError::Length { .. } => ROWBITS_ERROR_LENGTH,
        SearchError::Logits { error, .. } => Self::from(error).0,
        SearchError::Value { .. } => ROWBITS_ERROR_VALUE,
        SearchError::Score { .. } | SearchError::MissingScores | SearchError::UnexpectedScores => ROWBITS_ERROR_SCORE,
        SearchError::NoSuchRow { .. } | SearchError::Action { .. } => ROWBITS_ERROR_ARGUMENT,
        SearchError::Stopped => ROWBITS_ERROR_STOPPED,
        SearchError::NoLeaves => ROWBITS_ERROR_NO_LEAVES,
        SearchError::NotSearched { .. } => ROWBITS_ERROR_NOT_SEARCHED,
    }
    go::RulesError {
        go::RulesError::PassForKo => ROWBITS_ERROR_PASS_FOR_KO,
        _ => ROWBITS_ERROR_ARGUMENT,
    }
    go::UnpackGameError { _ => ROWBITS_ERROR_PACKED, }
    go::SizeError { _ => ROWBITS_ERROR_SIZE, }
    go::ParsePointError { _ => ROWBITS_ERROR_POINT, }
    go::ScoreError { _ => ROWBITS_ERROR_DEAD_STONES, }
    go::UnpackError {
        go::UnpackError::Length(_) => ROWBITS_ERROR_LENGTH,
        _ => ROWBITS_ERROR_PACKED,
    }
    go::SetupError {
        go::SetupError::Overlap(..) => ROWBITS_ERROR_OVERLAP,
        go::SetupError::NoLiberties(..) => ROWBITS_ERROR_NO_LIBERTIES,
        go::SetupError::NotAKo(..) => ROWBITS_ERROR_NOT_A_KO,
        _ => ROWBITS_ERROR_POINT,
    }
    go::MoveError {
        go::MoveError::Occupied => ROWBITS_ERROR_OCCUPIED,
        go::MoveError::OffBoard => ROWBITS_ERROR_POINT,
        go::MoveError::Suicide => ROWBITS_ERROR_SUICIDE,
        go::MoveError::Ko => ROWBITS_ERROR_KO,
        go::MoveError::Superko => ROWBITS_ERROR_SUPERKO,
        go::MoveError::BranchFull => ROWBITS_ERROR_BRANCH_FULL,
    }
    go::PlaneError {
        go::PlaneError::TooLarge { .. } | go::PlaneError::MixedSizes => ROWBITS_ERROR_SIZE,
        _ => ROWBITS_ERROR_LENGTH,
    }
    othello::SetupError { _ => ROWBITS_ERROR_OVERLAP, }
    othello::MoveError {
        othello::MoveError::Occupied => ROWBITS_ERROR_OCCUPIED,
        othello::MoveError::OffBoard => ROWBITS_ERROR_POINT,
        othello::MoveError::NoFlips => ROWBITS_ERROR_NO_FLIPS,
        othello::MoveError::PassNotForced | othello::MoveError::GameOver => ROWBITS_ERROR_PASS,
    }
    othello::BatchError {
        othello::BatchError::Length(_) => ROWBITS_ERROR_LENGTH,
        othello::BatchError::Move { error, .. } => Self::from(error).0,
    }
}
