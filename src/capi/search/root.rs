//! Handing C what one game's search has found.

use alloc::string::ToString;
use core::ffi::c_char;

use crate::LengthError;
use crate::capi::logits::write_row;
use crate::capi::pointers::{array_out, output};
use crate::capi::status::{Checked, ROWBITS_ERROR_ARGUMENT, ROWBITS_ERROR_LENGTH, require};
use crate::search::{Candidate, Root};

/// One game's search as it stands, without the leaves that wait.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct rowbits_search_result {
    /// The action to play. Before the first simulation it is the policy's first choice.
    pub action: i32,
    /// The simulations so far, with those that a step has kept.
    pub simulations: u32,
    /// For the player to move, from -1 for a loss to 1 for a win.
    pub value: f64,
    /// That player's lead, or NaN if the answers have no scores.
    pub score: f64,
    /// 1 if `value` is the exact result, and otherwise 0.
    pub is_proved: u32,
    pub reserved: [u32; 9],
}

/// What a search knows of an action that it has visited.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct rowbits_search_candidate {
    pub action: i32,
    /// The simulations that began with it, and any requested visits.
    pub visits: u32,
    /// Their mean value, for the player to move.
    pub q: f64,
    /// Its prior, with any Dirichlet noise.
    pub prior: f32,
    /// Their mean lead, or NaN if the answers have no scores.
    pub score: f32,
    /// 1 if `q` is the action's exact result, and otherwise 0.
    pub is_proved: u32,
    pub reserved: [u32; 5],
}

impl From<Root<'_>> for rowbits_search_result {
    fn from(root: Root<'_>) -> Self {
        let (action, simulations) = (root.action() as i32, root.simulations());
        let (score, is_proved) = (root.score().unwrap_or(f64::NAN), root.is_proved().into());
        Self { action, simulations, value: root.value(), score, is_proved, reserved: [0; 9] }
    }
}

impl From<Candidate> for rowbits_search_candidate {
    fn from(Candidate { action, visits, q, score, prior, is_proved }: Candidate) -> Self {
        let (score, is_proved) = (score.map_or(f32::NAN, |score| score as f32), is_proved.into());
        Self { action: action as i32, visits, q, prior, score, is_proved, reserved: [0; 5] }
    }
}

/// An array for a list, its capacity, and where the list's length goes.
pub(crate) type List<T> = (*mut T, usize, *mut usize);

/// # Safety
///
/// As for [`write_row`].
pub(crate) unsafe fn target(root: Root<'_>, out: *mut f32, len: usize) -> Checked<()> {
    // SAFETY: passed on to the caller.
    unsafe { write_row(out, len, |row| Ok(root.write_policy(row)?)) }
}

/// # Safety
///
/// As for [`array_out`].
pub(crate) unsafe fn priors(root: Root<'_>, out: *mut f32, len: usize) -> Checked<()> {
    LengthError::check(root.priors().len(), len)?;
    // SAFETY: passed on to the caller.
    let out = unsafe { array_out(out, len) }?;
    out.iter_mut().zip(root.priors()).for_each(|(out, &prior)| _ = out.write(prior));
    Ok(())
}

/// # Safety
///
/// As for [`write_list`].
pub(crate) unsafe fn variation(root: Root<'_>, action: i32, out: List<i32>) -> Checked<()> {
    require((0..root.priors().len() as i32).contains(&action), ROWBITS_ERROR_ARGUMENT)?;
    // SAFETY: passed on to the caller.
    unsafe { write_list(out, || root.variation(action as usize).map(|action| action as i32)) }
}

/// # Safety
///
/// As for [`write_list`].
pub(crate) unsafe fn candidates(
    root: Root<'_>,
    out: List<rowbits_search_candidate>,
) -> Checked<()> {
    // SAFETY: passed on to the caller.
    unsafe { write_list(out, || root.candidates().map(Into::into)) }
}

/// # Safety
///
/// As for [`write_list`].
pub(crate) unsafe fn principal_variation(root: Root<'_>, out: List<i32>) -> Checked<()> {
    // SAFETY: passed on to the caller.
    unsafe { write_list(out, || root.principal_variation().map(|action| action as i32)) }
}

/// # Safety
///
/// As for [`write_list`].
pub(crate) unsafe fn table(root: Root<'_>, moves: usize, out: List<c_char>) -> Checked<()> {
    let text = root.table(moves).to_string();
    // SAFETY: passed on to the caller.
    unsafe { write_list(out, || text.bytes().chain([0]).map(|byte| byte as c_char)) }
}

/// Writes the items, if they fit, and their number. Null with no capacity asks only for the number.
///
/// # Safety
///
/// As for [`array_out`] and [`output`].
pub(super) unsafe fn write_list<T, I: Iterator<Item = T>>(
    (out, capacity, len): List<T>,
    items: impl Fn() -> I,
) -> Checked<()> {
    // SAFETY: passed on to the caller.
    let (len, count) = (unsafe { output(len) }?, items().count());
    if !out.is_null() || capacity != 0 {
        // SAFETY: passed on to the caller.
        let out = unsafe { array_out(out, capacity) }?;
        require(count <= capacity, ROWBITS_ERROR_LENGTH)?;
        out.iter_mut().zip(items()).for_each(|(slot, item)| _ = slot.write(item));
    }
    len.set(count);
    Ok(())
}
